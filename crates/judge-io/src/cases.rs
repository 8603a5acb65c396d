//! A stream of cases.

use std::io::Read;
use std::ops::Range;

use crate::lines::Lines;
use crate::{Cause, Cells, Heading, InputError};

/// How a puzzle's cases are written.
pub trait Format {
    /// What a case becomes.
    type Case;

    /// What a case looks like, to follow the word "expected" in a message.
    fn expected(&self) -> String;

    /// Adds the cases that this line completes.
    fn read(&mut self, cells: Cells, cases: &mut Vec<Self::Case>) -> Result<(), Cause>;

    /// Sees a line that looks like a heading, and says whether to skip it. If not, it is read as a case.
    fn skips(&mut self, _heading: &Heading) -> bool {
        true
    }

    /// Called at the end of the input, to refuse an unfinished case.
    fn finish(&self) -> Result<(), Cause> {
        Ok(())
    }
}

/// Reads cases in constant memory.
///
/// Each item holds the cases that have arrived so far, at least one, so that they can be answered
/// before the reader waits again. An error comes after all the cases before it, and ends the stream.
pub struct Cases<R, F> {
    lines: Lines<R>,
    format: F,
    spans: Vec<Range<usize>>,
    progress: Progress,
}

enum Progress {
    BeforeFirstCase,
    AmongCases,
    Failed(InputError),
    Done,
}

impl<R: Read, F: Format> Cases<R, F> {
    /// Reads `reader`, which needs no buffering.
    pub fn new(reader: R, format: F) -> Self {
        Self { lines: Lines::new(reader), format, spans: Vec::new(), progress: Progress::BeforeFirstCase }
    }

    /// All the cases, or the first error.
    pub fn read_all(mut self) -> Result<Vec<F::Case>, InputError> {
        self.try_fold(Vec::new(), |mut all, cases| {
            all.append(&mut cases?);
            Ok(all)
        })
    }

    fn read_some(&mut self, cases: &mut Vec<F::Case>) -> Result<(), InputError> {
        while cases.is_empty() {
            if !self.lines.fill()? {
                let ending = match std::mem::replace(&mut self.progress, Progress::Done) {
                    Progress::BeforeFirstCase => Err(Cause::NoCase { expected: self.format.expected() }),
                    _ => self.format.finish(),
                };
                return ending.map_err(|cause| InputError { line: self.lines.number().max(1), cause });
            }
            self.read_ready(cases)?;
        }
        Ok(())
    }

    fn read_ready(&mut self, cases: &mut Vec<F::Case>) -> Result<(), InputError> {
        let mut line = self.lines.number();
        while let Some(text) = self.lines.ready()? {
            line += 1;
            if matches!(self.progress, Progress::BeforeFirstCase)
                && Heading::of(&text).is_some_and(|heading| self.format.skips(&heading))
            {
                continue;
            }
            let before = cases.len();
            let read = Cells::split(&text, line, &mut self.spans).and_then(|cells| {
                let Some(cells) = cells else { return Ok(()) };
                self.progress = Progress::AmongCases;
                self.format.read(cells, cases)
            });
            if let Err(cause) = read {
                cases.truncate(before);
                let unreadable = text.contains(['\0', char::REPLACEMENT_CHARACTER]);
                return Err(InputError { line, cause: if unreadable { Cause::Encoding } else { cause } });
            }
        }
        Ok(())
    }
}

impl<R: Read, F: Format> Iterator for Cases<R, F> {
    type Item = Result<Vec<F::Case>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cases = Vec::new();
        if matches!(self.progress, Progress::BeforeFirstCase | Progress::AmongCases)
            && let Err(error) = self.read_some(&mut cases)
        {
            self.progress = Progress::Failed(error);
        }
        if !cases.is_empty() {
            return Some(Ok(cases));
        }
        match std::mem::replace(&mut self.progress, Progress::Done) {
            Progress::Failed(error) => Some(Err(error)),
            _ => None,
        }
    }
}
