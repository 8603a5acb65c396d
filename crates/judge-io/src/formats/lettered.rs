//! The format of puzzles whose case is a board of characters.

use std::fmt;

use super::readings::{Fit, Layout, Readings};
use crate::{CaseError, Cause, Cells, Format, Heading, Lull};

/// Boards of one size with a character in each cell, on one line or in rows, with or without separators.
///
/// A count of cases or the board's side may come first. A board on one line may follow a name, and numbers
/// beside it are ignored.
pub struct LetteredBoards<B> {
    readings: Readings<Size>,
    build: B,
}

impl<B> fmt::Debug for LetteredBoards<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LetteredBoards").finish_non_exhaustive()
    }
}

struct Size {
    width: usize,
    height: usize,
}

#[derive(Clone, Default, PartialEq)]
struct Rows {
    letters: String,
    began: u64,
}

#[derive(Clone, Copy, Default)]
enum Way {
    #[default]
    Board,
    /// Only the first line may be taken for a title, so that a damaged board is never skipped whole.
    Title,
    Side,
}

impl<B> LetteredBoards<B> {
    /// `build` gets the characters row by row, and turns them into a case or refuses them.
    pub fn new<C, E>(width: usize, height: usize, build: B) -> Self
    where
        B: Fn(&str) -> Result<C, E>,
    {
        Self { readings: Readings::new(Size { width, height }), build }
    }
}

impl<B: Fn(&str) -> Result<C, E>, C, E: Into<CaseError>> Format for LetteredBoards<B> {
    type Case = C;

    fn expected(&self) -> String {
        self.readings.layout.expected()
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.read(cells, |letters| (self.build)(letters).map_err(Cause::case), cases)
    }

    /// What could be a board or a row, even a damaged one, is not skipped unseen.
    fn skips(&mut self, heading: &Heading) -> bool {
        let size = &self.readings.layout;
        let lengths: Vec<usize> = heading.words().map(|word| word.chars().count()).collect();
        let is_even = lengths.iter().all(|&length| length == lengths[0]);
        let total: usize = lengths.iter().sum();
        let is_row = total == size.width && (lengths.len() == 1 || lengths[0] == 1 && is_even);
        !(is_row
            || heading.words().any(|word| size.is_most_of_board(word))
            || (is_even && total == size.cells()))
    }

    fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
        self.readings.settle(lull, |letters| (self.build)(letters).map_err(Cause::case), cases)
    }
}

impl Size {
    fn cells(&self) -> usize {
        self.width * self.height
    }

    fn expected(&self) -> String {
        format!(
            "a board of {} characters on one line, or {} rows of {}",
            self.cells(),
            self.height,
            self.width
        )
    }

    fn is_most_of_board(&self, word: &str) -> bool {
        word.chars().count() * 3 > self.cells() * 2
    }
}

impl Layout for Size {
    type Partial = Rows;
    type Raw = String;
    type Way = Way;

    fn ways(&self, rows: &Rows, cells: Cells) -> &'static [Way] {
        if rows.letters.is_empty() && cells.lone_number() == Some(self.width as u64) {
            &[Way::Side]
        } else if cells.is_first() && cells.words().all(|word| word.chars().all(char::is_alphabetic)) {
            &[Way::Board, Way::Title]
        } else {
            &[]
        }
    }

    fn read(
        &self,
        way: Way,
        rows: &mut Rows,
        cells: Cells,
        mut done: impl FnMut(String) -> Result<(), Cause>,
    ) -> Result<Fit, Cause> {
        let is_one_line = cells.words().any(|word| self.is_most_of_board(word));
        let is_figure = |word: &&str| {
            is_one_line && !self.is_most_of_board(word) && word.parse::<f64>().is_ok_and(f64::is_finite)
        };
        let letters: String = cells.words().filter(|word| !is_figure(word)).collect();
        let found = letters.chars().count();
        match way {
            Way::Side => return Ok(Fit::Natural),
            Way::Title => return Ok(if found == self.width { Fit::Strained } else { Fit::None }),
            Way::Board if found == self.width || (found == self.cells() && rows.letters.is_empty()) => {}
            Way::Board => return Err(Cause::BoardLine { found, expected: self.expected() }),
        }
        if rows.letters.is_empty() {
            rows.began = cells.line();
        }
        rows.letters += &letters;
        if rows.letters.chars().count() == self.cells() {
            done(std::mem::take(rows).letters)?;
        }
        Ok(Fit::Natural)
    }

    fn can_be_name(&self, cell: &str) -> bool {
        !self.is_most_of_board(cell)
    }

    fn proves_index(&self, _: Cells) -> bool {
        true
    }

    fn finish(&self, rows: &Rows) -> Result<(), Cause> {
        if rows.letters.is_empty() {
            Ok(())
        } else {
            Err(Cause::CutShort { began: rows.began, expected: self.expected() })
        }
    }
}
