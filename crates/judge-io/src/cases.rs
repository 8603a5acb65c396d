//! A stream of cases.

use std::io::Read;

use crate::cells::unquoted;
use crate::lines::{Lines, Source};
use crate::plumbing::{Splitter, plain, uncommented};
use crate::{Cause, Cells, Heading, InputError, Syntax};

/// How a puzzle's cases are written. Most puzzles need only one of the [ready-made formats](crate).
pub trait Format {
    /// What a case becomes.
    type Case;

    /// What a case looks like, to follow the word "expected" in a message.
    fn expected(&self) -> String;

    /// Adds the cases that this line completes.
    fn read(&mut self, cells: Cells, cases: &mut Vec<Self::Case>) -> Result<(), Cause>;

    /// The name of the case at this `place` among those that the last call of [`read`](Self::read),
    /// [`read_empty`](Self::read_empty) or [`settle`](Self::settle) added, if the input gives it one.
    fn name(&self, _place: usize) -> Option<&str> {
        None
    }

    /// How the next line is cut into cells.
    fn syntax(&self) -> Syntax {
        Syntax::Cells
    }

    /// Whether each `#` in this line is part of a case, so that none begins a comment.
    fn takes_hashes(&self, _line: &str) -> bool {
        false
    }

    /// Sees a line that looks like a heading, and says whether to skip it. If not, it is read as a case.
    fn skips(&mut self, _heading: &Heading) -> bool {
        true
    }

    /// Sees a comment above the first case that could be a heading, as `numpy` writes one.
    fn notes_comment(&mut self, _heading: &Heading, _line: u64) {}

    /// Adds the cases that a line without cells completes.
    fn read_empty(&mut self, _cases: &mut Vec<Self::Case>) -> Result<(), Cause> {
        Ok(())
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
    splitter: Splitter,
    source: Source,
    stage: Stage,
    has_case: bool,
    names: Names,
    /// About what the lines since the last case take while they are held, and the most that they may.
    held_bytes: usize,
    most_bytes: usize,
}

opaque_debug!([R, F] Cases<R, F>);

/// The names of some cases, by their places. The list ends with the last case that has one.
#[derive(Default)]
struct Names(Vec<Option<String>>);

impl Names {
    /// Makes a `call` of `format`, and keeps the names of the cases that this adds.
    #[inline]
    fn note<F: Format>(
        &mut self,
        format: &mut F,
        cases: &mut Vec<F::Case>,
        call: impl FnOnce(&mut F, &mut Vec<F::Case>) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let before = cases.len();
        call(format, cases)?;
        for place in before..cases.len() {
            if let Some(name) = format.name(place - before).filter(|name| !name.is_empty()) {
                self.0.resize(place, None);
                self.0.push(Some(name.to_owned()));
            }
        }
        Ok(())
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

    /// Reads what someone types. A case is given out as soon as its line ends, where it could end there.
    pub fn typed(reader: R, format: F) -> Self {
        Self::from_source(reader, format, Source::Keyboard)
    }

    fn from_source(reader: R, format: F, source: Source) -> Self {
        Self {
            lines: Lines::new(reader, source),
            format,
            splitter: Splitter::default(),
            source,
            stage: Stage::BeforeFirstCase(None),
            has_case: false,
            names: Names::default(),
            held_bytes: 0,
            most_bytes: usize::MAX,
        }
    }

    /// Refuses input whose lines would take more than about `bytes` before they give a case.
    #[must_use]
    pub fn holding_at_most(self, bytes: usize) -> Self {
        Self { most_bytes: bytes, ..self }
    }

    /// The name that the input gives the case at this `place` of the last item, such as `easy` for `easy 3 5 4`.
    pub fn name(&self, place: usize) -> Option<&str> {
        self.names.0.get(place)?.as_deref()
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
                    _ => self.finish(cases),
                };
                return ending.map_err(|cause| InputError::new(self.lines.number().max(1), cause));
            }
            self.read_ready(cases)?;
        }
        self.has_case = true;
        Ok(())
    }

    fn finish(&mut self, cases: &mut Vec<F::Case>) -> Result<(), Cause> {
        self.names.note(&mut self.format, cases, |format, cases| format.settle(Lull::End, cases))?;
        self.format.finish()?;
        // Only the format knows which whole lines were comments.
        if !self.has_case && cases.is_empty() && self.format.syntax() == Syntax::WholeLine {
            return Err(Cause::NoCase { expected: self.format.expected() });
        }
        Ok(())
    }

    fn read_ready(&mut self, cases: &mut Vec<F::Case>) -> Result<(), InputError> {
        let mut line = self.lines.number();
        while let Some(written) = self.lines.ready()? {
            line += 1;
            let (mut syntax, whole) = (self.format.syntax(), plain(written));
            let mut text = written;
            if syntax != Syntax::WholeLine {
                if matches!(syntax, Syntax::Columns(separator) if !whole.contains(char::from(separator))) {
                    syntax = Syntax::Cells;
                }
                let has_remark = whole.bytes().any(|byte| matches!(byte, b'#' | b'`'));
                text = if has_remark && !self.format.takes_hashes(&whole) {
                    content(&whole, syntax)
                } else {
                    &whole
                };
                if has_remark
                    && !self.has_case
                    && cases.is_empty()
                    && let Some(heading) = Heading::of(uncommented(&whole[text.len()..]))
                {
                    self.format.notes_comment(&heading, line);
                }
                if let Stage::BeforeFirstCase(last) = &mut self.stage
                    && let Some(heading) = Heading::of(&whole)
                    && !last.as_deref().is_some_and(|above| heading.is_bare_row(above))
                    && self.format.skips(&heading)
                {
                    *last = Some(heading.text().to_owned());
                    continue;
                }
            }
            let (before, format, names) = (cases.len(), &mut self.format, &mut self.names);
            let read = self.splitter.split(text, syntax, line).and_then(|cells| {
                if let Some(cells) = cells {
                    self.stage = Stage::AmongCases;
                    names.note(format, cases, |format, cases| format.read(cells, cases))?;
                    let bytes = 2 * text.len() + 32 * cells.columns();
                    self.held_bytes = if cases.len() > before { 0 } else { self.held_bytes + bytes };
                    if self.held_bytes > self.most_bytes {
                        return Err(Cause::TooMuchHeld);
                    }
                } else {
                    names.note(format, cases, F::read_empty)?;
                    self.held_bytes = if cases.len() > before { 0 } else { self.held_bytes };
                }
                let lull = if cells.is_some() { Lull::TypedLine } else { Lull::TypedBlankLine };
                match self.source {
                    Source::Keyboard => names.note(format, cases, |format, cases| format.settle(lull, cases)),
                    Source::File => Ok(()),
                }
            });
            if let Err(cause) = read {
                cases.truncate(before);
                return Err(InputError::on(line, written, cause));
            }
        }
        Ok(())
    }
}

/// Whether `text` begins with what a spreadsheet writes in place of a value. Such a row is not a comment.
#[inline]
pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    text.starts_with('#') && errors.iter().any(|error| text.starts_with(error))
}

/// `line` without its comment. The fence of a block that was copied from Markdown is one.
fn content(line: &str, syntax: Syntax) -> &str {
    let indent = line.len() - line.trim_start().len();
    let last_cell =
        if let Syntax::Columns(mark) = syntax { line.rfind(char::from(mark)).unwrap_or(0) } else { 0 };
    let begins_comment = |&(at, byte): &(usize, u8)| {
        let (before, rest) = (|| &line[..at], || &line[at..]);
        byte == b'#'
            && !is_spreadsheet_error(rest())
            && match syntax {
                // A name in a table may hold one.
                Syntax::Columns(_) if at > indent => before().ends_with(' ') && at > last_cell,
                _ => true,
            }
    };
    let end =
        if line.starts_with("```") { Some(0) } else { unquoted(line).find(begins_comment).map(|(at, _)| at) };
    &line[..end.unwrap_or(line.len())]
}

impl<R: Read, F: Format> Iterator for Cases<R, F> {
    type Item = Result<Vec<F::Case>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cases = Vec::new();
        self.names.0.clear();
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
