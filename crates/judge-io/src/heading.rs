//! Lines that may be a title or the names of columns.

use crate::Syntax;
use crate::cells::{PADDING, Splitter, separator};

/// A line that starts with a letter and is not a row of numbers.
///
/// If commas, semicolons or tabs cut it into cells, none of them is a number. Otherwise it holds at most
/// one number, or its numbers count its columns, as in `Jug 1 Jug 2 Target`.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    text: &'a str,
}

fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

impl<'a> Heading<'a> {
    /// `line`, if it is one.
    pub fn of(line: &'a str) -> Option<Self> {
        // A `#` inside a word may be part of a damaged case, which must stay in sight.
        let heading = Self { text: line.split(" #").next().unwrap_or(line) };
        let words: Vec<&str> = heading.words().collect();
        let numbers = || words.iter().filter(|word| is_number(word));
        let counts_columns = !heading.text.contains('=')
            && numbers().zip(1..).all(|(word, count)| word.parse() == Ok(count))
            && !words.array_windows().any(|pair: &[_; 2]| pair.iter().all(|word| is_number(word)));
        let is_row_of_names =
            heading.separator().is_none() || !heading.cells().iter().any(|cell| is_number(cell));
        let has_few_numbers = numbers().count() < 2 || counts_columns;
        // A column of indices is often called `#`.
        let has_index = heading.separator().is_some_and(|mark| line.as_bytes().starts_with(&[b'#', mark]));
        let first = words.get(usize::from(has_index))?;
        (first.starts_with(char::is_alphabetic) && is_row_of_names && has_few_numbers).then_some(heading)
    }

    /// Its words, whatever separates them.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split([' ', '\t', ',', ';', '"', '=']).filter(|word| !word.is_empty())
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text.trim()
    }

    /// Whether this is a row of the table that `above` heads, with a name and nothing in the other cells.
    pub(crate) fn is_bare_row(&self, above: &str) -> bool {
        let above = Heading { text: above };
        let heads_table = above.cells().iter().all(|cell| !cell.contains(' '));
        heads_table
            && self.separator().is_none()
            && above.separator().is_some_and(|mark| self.text.contains(char::from(mark)))
    }

    pub(crate) fn numbers(&self) -> usize {
        self.words().filter(|word| is_number(word)).count()
    }

    /// What cuts it into cells, as a row of a table is cut and a title is not.
    pub(crate) fn separator(&self) -> Option<u8> {
        Some(separator(self.text)).filter(|&separator| separator != b' ')
    }

    /// The text above each column. Between spaces, a number or a unit in brackets stays with its word.
    pub(crate) fn cells(&self) -> Vec<String> {
        let mut splitter = Splitter::default();
        let split =
            splitter.split(self.text.trim_end_matches(PADDING), Syntax::Columns(separator(self.text)), 0);
        let (mut cells, is_spaced) = (Vec::<String>::new(), self.separator().is_none());
        for cell in split.iter().flatten().flat_map(crate::Cells::words) {
            match cells.last_mut() {
                Some(last) if is_spaced && !cell.starts_with(char::is_alphabetic) => {
                    last.extend([" ", cell]);
                }
                _ => cells.push(cell.to_owned()),
            }
        }
        cells
    }
}

/// The part of a comment that could name columns: what follows its marks, and any words before a colon.
pub fn uncommented(comment: &str) -> &str {
    comment.rsplit(':').next().unwrap_or(comment).trim_start_matches(['#', '%', ' '])
}
