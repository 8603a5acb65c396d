//! A stream of cases.

use std::fmt;
use std::io::Read;
use std::ops::Range;

use crate::lines::{Lines, Source};
use crate::{Cause, Cells, Heading, InputError, Syntax};

/// How a puzzle's cases are written. Most puzzles need only one of the [ready-made formats](crate).
pub trait Format {
    /// What a case becomes.
    type Case;

    /// What a case looks like, to follow the word "expected" in a message.
    fn expected(&self) -> String;

    /// Adds the cases that this line completes.
    fn read(&mut self, cells: Cells, cases: &mut Vec<Self::Case>) -> Result<(), Cause>;

    /// How the next line is cut into cells.
    fn syntax(&self) -> Syntax {
        Syntax::Cells
    }

    /// Sees a line that looks like a heading, and says whether to skip it. If not, it is read as a case.
    fn skips(&mut self, _heading: &Heading) -> bool {
        true
    }

    /// Adds the cases that were held back to see the next line, which is not coming for now.
    fn settle(&mut self, _lull: Lull, _cases: &mut Vec<Self::Case>) -> Result<(), Cause> {
        Ok(())
    }

    /// Called at the end of the input, to refuse an unfinished case.
    fn finish(&self) -> Result<(), Cause> {
        Ok(())
    }
}

/// Why no more input is coming for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lull {
    /// Someone has typed a line, and waits for its answer.
    TypedLine,
    /// Someone has typed an empty line.
    TypedBlankLine,
    /// The input has ended.
    End,
}

/// Reads cases in constant memory, apart from those held back while the first lines are ambiguous.
///
/// Each item holds the cases that have arrived so far, at least one, so that they can be answered
/// before the reader waits again. An error comes after all the cases before it, and ends the stream.
pub struct Cases<R, F> {
    lines: Lines<R>,
    format: F,
    spans: Vec<Range<usize>>,
    source: Source,
    stage: Stage,
}

impl<R, F> fmt::Debug for Cases<R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").finish_non_exhaustive()
    }
}

enum Stage {
    /// With the last line that was skipped as a heading.
    BeforeFirstCase(Option<String>),
    AmongCases,
    Failed(InputError),
    Done,
}

impl<R: Read, F: Format> Cases<R, F> {
    /// Reads `reader`, which needs no buffering.
    pub fn new(reader: R, format: F) -> Self {
        Self::from_source(reader, format, Source::File)
    }

    /// Reads what someone types. A case is given out as soon as its line ends, in its likeliest reading.
    pub fn typed(reader: R, format: F) -> Self {
        Self::from_source(reader, format, Source::Keyboard)
    }

    fn from_source(reader: R, format: F, source: Source) -> Self {
        Self {
            lines: Lines::new(reader, source),
            format,
            spans: Vec::new(),
            source,
            stage: Stage::BeforeFirstCase(None),
        }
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
                let ending = match std::mem::replace(&mut self.stage, Stage::Done) {
                    Stage::BeforeFirstCase(None) => Err(Cause::NoCase { expected: self.format.expected() }),
                    Stage::BeforeFirstCase(Some(heading)) => {
                        Err(Cause::OnlyHeading { heading, expected: self.format.expected() })
                    }
                    _ => self.format.settle(Lull::End, cases).and_then(|()| self.format.finish()),
                };
                return ending.map_err(|cause| InputError::new(self.lines.number().max(1), cause));
            }
            self.read_ready(cases)?;
        }
        Ok(())
    }

    fn read_ready(&mut self, cases: &mut Vec<F::Case>) -> Result<(), InputError> {
        let mut line = self.lines.number();
        while let Some(text) = self.lines.ready()? {
            line += 1;
            let (is_first, syntax) = (matches!(self.stage, Stage::BeforeFirstCase(_)), self.format.syntax());
            if is_first
                && syntax != Syntax::WholeLine
                && let Some(heading) = Heading::of(&text).filter(|heading| self.format.skips(heading))
            {
                self.stage = Stage::BeforeFirstCase(Some(heading.text().to_owned()));
                continue;
            }
            let before = cases.len();
            let read = Cells::split(&text, syntax, line, &mut self.spans).and_then(|cells| {
                if let Some(cells) = cells {
                    self.stage = Stage::AmongCases;
                    self.format.read(if is_first { cells.marked_first() } else { cells }, cases)?;
                }
                let lull = if cells.is_some() { Lull::TypedLine } else { Lull::TypedBlankLine };
                if self.source == Source::Keyboard { self.format.settle(lull, cases) } else { Ok(()) }
            });
            if let Err(cause) = read {
                cases.truncate(before);
                let unreadable = text.contains(['\0', char::REPLACEMENT_CHARACTER]);
                return Err(InputError::new(line, if unreadable { Cause::Encoding } else { cause }));
            }
        }
        Ok(())
    }
}

impl<R: Read, F: Format> Iterator for Cases<R, F> {
    type Item = Result<Vec<F::Case>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cases = Vec::new();
        if matches!(self.stage, Stage::BeforeFirstCase(_) | Stage::AmongCases)
            && let Err(error) = self.read_some(&mut cases)
        {
            self.stage = Stage::Failed(error);
        }
        if !cases.is_empty() {
            return Some(Ok(cases));
        }
        match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Failed(error) => Some(Err(error)),
            _ => None,
        }
    }
}
