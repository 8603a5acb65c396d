//! The format of puzzles whose case is a line of text.

use super::grammar::{Grammar, Layout};
use crate::plumbing::{Splitter, plain};
use crate::{CaseError, Cause, Cells, Format, Lull, Syntax};

/// A case on each line, which the puzzle parses itself. A count of cases may come first.
///
/// Lines are trimmed. Blank ones are skipped, and so are comments, which here begin with `#` and a space. A line
/// such as `# ### #`, which also ends with `#`, is a case if the puzzle takes it.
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
    grammar: Grammar<WholeLines>,
    splitter: Splitter,
    build: B,
}

opaque_debug!([B] TextLines<B>);

/// With what a line holds.
#[derive(Clone)]
struct WholeLines(&'static str);

impl<B> TextLines<B> {
    /// `expected` says what a line holds, and `build` turns one into a case or refuses it.
    pub fn new<C, E>(expected: &'static str, build: B) -> Self
    where
        B: Fn(&str) -> Result<C, E>,
    {
        Self { grammar: Grammar::new(WholeLines(expected)), splitter: Splitter::default(), build }
    }
}

impl<B: Fn(&str) -> Result<C, E>, C, E: Into<CaseError>> Format for TextLines<B> {
    type Case = C;

    fn expected(&self) -> String {
        self.grammar.body.layout.expected()
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        let line = plain(cells.first());
        let line = line.trim();
        let is_comment = line.starts_with("# ") && !(line.ends_with('#') && (self.build)(line).is_ok());
        let is_skipped = is_comment || line == "#" || line.starts_with("```");
        let Some(cells) = self.splitter.split(line, Syntax::WholeLine, cells.line())?.filter(|_| !is_skipped)
        else {
            return Ok(());
        };
        self.grammar.read(cells, |line| (self.build)(line).map_err(Cause::case), cases)
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.grammar.settle(lull, |line| (self.build)(line).map_err(Cause::case), cases)
    }
}

impl Format for WholeLines {
    type Case = String;

    fn expected(&self) -> String {
        format!("{} on each line", self.0)
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<String>) -> Result<(), Cause> {
        Cause::check_encoding(cells.first()).map(|()| cases.push(cells.first().to_owned()))
    }
}

impl Layout for WholeLines {}
