//! The format of puzzles whose case is a board of characters.

use std::mem;

use super::grammar::{Grammar, Layout, ready_format};
use crate::cells::PADDING;
use crate::{Cause, Cells, Format, Heading, Lull};

/// Boards of one size with a character in each cell, on one line or in rows, with or without separators.
///
/// A count of cases or the board's side may come first. A board on one line may follow a name, and numbers
/// beside it are ignored. A `#` in what could be a board or a row is a cell, and begins no comment.
pub struct LetteredBoards<B> {
    grammar: Grammar<Rows>,
    build: B,
}

opaque_debug!([B] LetteredBoards<B>);

#[derive(Clone)]
struct Rows {
    width: usize,
    height: usize,
    /// Whether a row can hold a `#`.
    has_hashes: bool,
    /// The characters of an unfinished board, and the line of its first row.
    letters: String,
    began: u64,
}

impl<B> LetteredBoards<B> {
    /// `build` gets the characters row by row, and turns them into a case or refuses them.
    pub fn new<C, E>(width: usize, height: usize, build: B) -> Self
    where
        B: Fn(&str) -> Result<C, E>,
    {
        Self {
            grammar: Grammar::new(Rows { width, height, has_hashes: true, letters: String::new(), began: 0 }),
            build,
        }
    }

    /// Says that `#` is no cell of this puzzle, so that a comment such as `######` is not taken for a row. A whole
    /// board that has one still goes to `build`.
    #[must_use]
    pub fn without_hashes(mut self) -> Self {
        self.grammar.body.layout.has_hashes = false;
        self
    }
}

ready_format!([] LetteredBoards<B>, (&str), |build, letters| build(letters).map_err(Cause::case));

impl Rows {
    fn cells(&self) -> usize {
        self.width * self.height
    }

    fn is_most_of_board(&self, word: &str) -> bool {
        word.chars().count() * 3 > self.cells() * 2
    }

    /// Whether the words are the cells of a row or a board, or its rows, with up to `slips` too few or too many.
    fn is_row_or_board<'a>(&self, words: impl Iterator<Item = &'a str>, slips: usize) -> bool {
        let lengths: Vec<usize> = words.map(|word| word.chars().count()).collect();
        let are = |each: usize, count: usize| {
            lengths.iter().all(|&length| length == each) && lengths.len().abs_diff(count) <= slips
        };
        lengths == [self.width] || are(1, self.width) || are(1, self.cells()) || are(self.width, self.height)
    }

    /// Whether `line` could be a row or a board whose empty cells are spaces, or are empty in a spreadsheet. Such a line
    /// is single letters, or has a piece that covers two cells side by side. A board may follow a name.
    fn may_have_blank_cells(&self, line: &Heading) -> bool {
        let has_pair =
            |text: &str| text.chars().zip(text.chars().skip(1)).any(|(a, b)| a == b && a.is_alphabetic());
        let is_row = |text: &str| {
            text.chars().count() <= self.width
                && line.numbers() == 0
                && (has_pair(text) || text.contains(' '))
        };
        let is_board = |text: &str| {
            (self.width + 1..=2 * self.cells()).contains(&text.chars().count())
                && has_pair(text)
                && lone_letters(text) < 2
        };
        line.words().all(|word| word.chars().count() == 1)
            || is_row(line.text())
            || is_board(line.text())
            || line.text().split_once(PADDING).is_some_and(|(_name, rest)| is_board(rest))
    }
}

/// How many letters `text` has only once, in either case. A word has several, and a board of cars has none.
fn lone_letters(text: &str) -> usize {
    let text = text.to_lowercase();
    text.chars().filter(|&letter| letter.is_alphabetic() && text.matches(letter).count() == 1).count()
}

impl Format for Rows {
    type Case = String;

    fn expected(&self) -> String {
        let (cells, Self { width, height, .. }) = (self.cells(), self);
        format!("a board of {cells} characters on one line, or {height} rows of {width}")
    }

    fn takes_hashes(&self, line: &str) -> bool {
        let words = || line.split(PADDING).map(|word| word.trim_matches('"')).filter(|word| !word.is_empty());
        let is_board = |word: &str| word.chars().count() == self.cells() && word.contains(|c| c != '#');
        let may_be_cells =
            self.has_hashes || words().count() > 1 && words().map(str::len).sum::<usize>() > self.width;
        (may_be_cells && self.is_row_or_board(words(), 0))
            || words().find(|word| word.contains('#')).is_some_and(is_board)
    }

    /// What could be a board or a row, even a damaged one, is not skipped unseen.
    fn skips(&mut self, heading: &Heading) -> bool {
        let is_row = |word: &str| word.chars().count() == self.width && word.contains("..");
        !(self.is_row_or_board(heading.words(), 1)
            || self.may_have_blank_cells(heading)
            || heading.words().any(|word| self.is_most_of_board(word) || is_row(word)))
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<String>) -> Result<(), Cause> {
        let is_one_line = cells.words().any(|word| self.is_most_of_board(word));
        let is_figure = |word: &&str| {
            is_one_line && !self.is_most_of_board(word) && word.parse::<f64>().is_ok_and(f64::is_finite)
        };
        let letters: String =
            cells.words().filter(|word| !is_figure(word)).flat_map(str::split_whitespace).collect();
        let found = letters.chars().count();
        if self.letters.is_empty() {
            if cells.lone_number() == Some(self.width as u64) {
                return Ok(());
            }
            self.began = cells.line();
        }
        if found != self.width && (found != self.cells() || !self.letters.is_empty()) {
            return Err(Cause::BoardLine { found, expected: self.expected() });
        }
        self.letters += &letters;
        if self.letters.chars().count() == self.cells() {
            cases.push(mem::take(&mut self.letters));
        }
        Ok(())
    }

    fn settle(&mut self, lull: Lull, _: &mut Vec<String>) -> Result<(), Cause> {
        if lull == Lull::End && !self.letters.is_empty() {
            return Err(Cause::CutShort { began: self.began, expected: self.expected() });
        }
        Ok(())
    }
}

impl Layout for Rows {
    /// A name among rows or cells of its own length could be one of them.
    fn can_spare_first(&self, cells: Cells) -> bool {
        let first = cells.first();
        !self.is_most_of_board(first)
            && (cells.words().any(|word| word.chars().count() != first.chars().count())
                || first.contains(char::is_numeric))
    }

    /// A word such as `Puzzle` has several small letters once each.
    fn may_be_title(&self, cells: Cells) -> bool {
        let line: String = cells.words().collect();
        let is_single = |&letter: &char| !letter.is_uppercase() && line.matches(letter).count() == 1;
        line.chars().count() == self.width
            && line.chars().all(char::is_alphabetic)
            && line.chars().filter(is_single).count() >= 3
    }
}
