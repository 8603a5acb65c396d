//! The format of puzzles that are drawn in several lines.

use std::{fmt, mem};

use judge_io::{CaseError, Cause, Cells, Format, Lull, Syntax};

use crate::titles::{Side, Titles};

/// A case in each block of lines, with empty lines between blocks.
///
/// Lines arrive as written: none is trimmed, and none is a comment or a title unless [`with_comments`](Self::with_comments) or
/// [`with_titles`](Self::with_titles) says so. A line of only spaces is a row if it is as long as the row beside it, and otherwise
/// counts as empty.
///
/// ```
/// use search_app::{Blocks, Cases};
///
/// let mazes = Blocks::new("a maze", |rows| Ok::<_, String>(rows.join("/")));
/// let text = "# ### #\n  S  G\n\n#G#\n";
/// assert_eq!(Cases::new(text.as_bytes(), mazes).read_all()?, ["# ### #/  S  G", "#G#"]);
/// # Ok::<(), search_app::InputError>(())
/// ```
pub struct Blocks<B> {
    expected: &'static str,
    build: B,
    is_comment: fn(&str) -> bool,
    titles: Titles,
    rows: Vec<String>,
    /// The line of the first of them.
    began: u64,
    /// Where the next comment or title stands. Once that is not above the rows, they are a whole block, which waits for its titles.
    side: Side,
}

impl<B> fmt::Debug for Blocks<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blocks").finish_non_exhaustive()
    }
}

impl<B> Blocks<B> {
    /// `expected` says what a block holds, and `build` turns its lines into a case or refuses them.
    pub fn new<C, E>(expected: &'static str, build: B) -> Self
    where
        B: Fn(&[&str]) -> Result<C, E>,
    {
        let (titles, rows, began, side) = Default::default();
        Self { expected, build, is_comment: |_| false, titles, rows, began, side }
    }

    /// Skips each line that `is_comment` accepts. Such a line ends a block, as an empty one does.
    #[must_use]
    pub fn with_comments(self, is_comment: fn(&str) -> bool) -> Self {
        Self { is_comment, ..self }
    }

    /// Takes what follows one of these `marks` at the start of a line, in any letter case, as the name of a block.
    ///
    /// A title names the block that it touches, above or below, with only comments between them. A title that stands apart names the
    /// next block, or the one before it if no block so far has had a title above. Of several titles for one block, the nearest
    /// paragraph wins, then the earlier of the `marks`, then a plain number above the block, and then the earlier line.
    ///
    /// ```
    /// use search_app::{Blocks, Cases};
    ///
    /// let levels = Blocks::new("a level", |rows| Ok::<_, String>(rows.len()))
    ///     .with_titles(&["Title:", ";"])
    ///     .with_comments(|line| !line.trim_start_matches([' ', '-', '_']).starts_with(['#', '*']));
    /// let mut cases = Cases::new("; 1\n\n#@$.#\n\n#@ $.#\nTitle: Long\nAuthor: me\n\n".as_bytes(), levels);
    /// assert_eq!(cases.next().unwrap()?, [1, 1]);
    /// assert_eq!([cases.name(0), cases.name(1)], [Some("1"), Some("Long")]);
    /// # Ok::<(), search_app::InputError>(())
    /// ```
    #[must_use]
    pub fn with_titles(mut self, marks: &[&'static str]) -> Self {
        self.titles.marks = marks.to_vec();
        self
    }
}

fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

impl<B: Fn(&[&str]) -> Result<C, E>, C, E: Into<CaseError>> Format for Blocks<B> {
    type Case = C;

    fn expected(&self) -> String {
        format!("{}, with an empty line after each", self.expected)
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        let row: String = cells.words().collect();
        let has_block = !self.rows.iter().all(|row| is_blank(row));
        if !is_blank(&row) && (self.titles.mark_of(&row).is_some() || (self.is_comment)(&row)) {
            if !has_block && !self.rows.is_empty() {
                self.read_empty(cases)?;
            } else if has_block && self.side == Side::Above {
                self.side = Side::Below;
            }
            self.titles.read(&row, self.side);
            return Ok(());
        }
        Cause::check_encoding(&row)?;
        let is_other_width =
            self.rows.last().is_some_and(|above| above.chars().count() != row.chars().count());
        if is_blank(&row) && self.side != Side::Above || is_other_width && (is_blank(&row) || !has_block) {
            self.read_empty(cases)?;
        }
        if self.side != Side::Above {
            if is_blank(&row) {
                return Ok(());
            }
            self.end_block(cases)?;
        }
        if self.rows.is_empty() {
            self.began = cells.line();
        }
        self.rows.push(row);
        Ok(())
    }

    fn read_empty(&mut self, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.titles.settle_below();
        if self.titles.may_follow() && !self.rows.iter().all(|row| is_blank(row)) {
            self.side = Side::FarBelow;
            return Ok(());
        }
        self.end_block(cases)?;
        self.titles.end_paragraph();
        Ok(())
    }

    fn name(&self, _: usize) -> Option<&str> {
        self.titles.last.as_deref()
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        if lull == Lull::End || lull == Lull::TypedBlankLine && self.side == Side::FarBelow {
            self.titles.settle_below();
            self.end_block(cases)?;
        }
        Ok(())
    }
}

impl<B: Fn(&[&str]) -> Result<C, E>, C, E: Into<CaseError>> Blocks<B> {
    /// Makes a case of the rows so far, unless they are all blank.
    fn end_block(&mut self, cases: &mut Vec<C>) -> Result<(), Cause> {
        let rows = mem::take(&mut self.rows);
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        self.side = Side::Above;
        if !rows.iter().copied().all(is_blank) {
            cases.push((self.build)(&rows).map_err(|error| Cause::case(error).at(self.began))?);
            self.titles.end_block();
        }
        Ok(())
    }
}
