//! The format of puzzles that are drawn in several lines.

use std::{fmt, mem};

use judge_io::{CaseError, Cause, Cells, Format, Lull, Syntax};

/// A case in each block of lines, with empty lines between blocks.
///
/// Lines arrive as written: none is trimmed, and none is a comment or a heading. A line of only spaces is a row if
/// it is as long as the row beside it, and otherwise counts as empty.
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
    rows: Vec<String>,
    /// The line of the first of them.
    began: u64,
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
        Self { expected, build, rows: Vec::new(), began: 0 }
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
        Cause::check_encoding(&row)?;
        if self.rows.last().is_some_and(|above| above.chars().count() != row.chars().count())
            && (is_blank(&row) || self.rows.iter().all(|row| is_blank(row)))
        {
            self.read_empty(cases)?;
        }
        if self.rows.is_empty() {
            self.began = cells.line();
        }
        self.rows.push(row);
        Ok(())
    }

    fn read_empty(&mut self, cases: &mut Vec<C>) -> Result<(), Cause> {
        let rows = mem::take(&mut self.rows);
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        if !rows.iter().copied().all(is_blank) {
            cases.push((self.build)(&rows).map_err(|error| Cause::case(error).at(self.began))?);
        }
        Ok(())
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        if lull == Lull::End { self.read_empty(cases) } else { Ok(()) }
    }
}
