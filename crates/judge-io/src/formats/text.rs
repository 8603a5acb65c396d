//! The format of puzzles whose case is a line of text.

use std::fmt;

use super::readings::{Fit, Layout, Readings};
use crate::{CaseError, Cause, Cells, Format, Lull, Syntax};

/// A case on each line, which the puzzle parses itself. A count of cases may come first.
///
/// Lines are trimmed. Blank ones are skipped, and so are comments, which here begin with `#` and a space.
///
/// ```
/// use judge_io::{Cases, TextLines};
///
/// let pairs = TextLines::new("two words", |line| {
///     line.split_once(' ').map(|(from, to)| from.len() + to.len()).ok_or("the line has one word")
/// });
/// assert_eq!(Cases::new("2\ncold warm\nhead tail\n".as_bytes(), pairs).read_all()?, [8, 8]);
/// # Ok::<(), judge_io::InputError>(())
/// ```
pub struct TextLines<B> {
    expected: &'static str,
    readings: Readings<WholeLines>,
    build: B,
}

impl<B> fmt::Debug for TextLines<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextLines").finish_non_exhaustive()
    }
}

struct WholeLines;

impl<B> TextLines<B> {
    /// `expected` says what a line holds, and `build` turns one into a case or refuses it.
    pub fn new<C, E>(expected: &'static str, build: B) -> Self
    where
        B: Fn(&str) -> Result<C, E>,
    {
        Self { expected, readings: Readings::new(WholeLines), build }
    }
}

impl<B: Fn(&str) -> Result<C, E>, C, E: Into<CaseError>> Format for TextLines<B> {
    type Case = C;

    fn expected(&self) -> String {
        format!("{} on each line", self.expected)
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.read(cells, |line| (self.build)(line).map_err(Cause::case), cases)
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.settle(lull, |line| (self.build)(line).map_err(Cause::case), cases)
    }
}

impl Layout for WholeLines {
    type Partial = ();
    type Raw = String;
    type Way = ();

    fn read(
        &self,
        (): (),
        (): &mut (),
        cells: Cells,
        mut done: impl FnMut(String) -> Result<(), Cause>,
    ) -> Result<Fit, Cause> {
        done(cells.words().collect()).map(|()| Fit::Natural)
    }

    fn finish(&self, (): &()) -> Result<(), Cause> {
        Ok(())
    }

    fn may_be_labelled(&self) -> bool {
        false
    }
}
