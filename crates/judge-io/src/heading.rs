//! Lines that may be a title or the names of columns.

use crate::cells::columns;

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
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        // A `#` inside a word may be part of a damaged case, which must stay in sight.
        let heading = Self { text: line.split(" #").next().unwrap_or(line) };
        let words: Vec<&str> = heading.words().collect();
        let numbers = || words.iter().filter(|word| is_number(word));
        let counts_columns = !heading.text.contains('=')
            && numbers().zip(1..).all(|(word, count)| word.parse() == Ok(count))
            && !words.array_windows().any(|pair: &[_; 2]| pair.iter().all(|word| is_number(word)));
        let is_row_of_names = heading.separator().is_none() || !heading.cells().into_iter().any(is_number);
        let has_few_numbers = numbers().count() < 2 || counts_columns;
        (words.first()?.starts_with(char::is_alphabetic) && is_row_of_names && has_few_numbers)
            .then_some(heading)
    }

    /// Its words, whatever separates them.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split([' ', '\t', ',', ';', '"', '=']).filter(|word| !word.is_empty())
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text.trim()
    }

    pub(crate) fn numbers(&self) -> usize {
        self.words().filter(|word| is_number(word)).count()
    }

    /// What cuts it into cells, as a row of a table is cut and a title is not.
    pub(crate) fn separator(&self) -> Option<u8> {
        let inside = self.text.trim_matches([' ', '\t', ',', ';']);
        [b';', b',', b'\t'].into_iter().find(|&separator| columns(inside, separator).len() > 1)
    }

    /// The text above each column. Between spaces, a number or a unit in brackets stays with its word.
    pub(crate) fn cells(&self) -> Vec<&'a str> {
        if let Some(separator) = self.separator() {
            let text = self.text.trim_end_matches([' ', '\t', ',', ';']);
            return columns(text, separator).into_iter().map(|span| &text[span]).collect();
        }
        let text = self.text.trim_matches([' ', '\t', ',', ';']);
        let begins_cell = |&at: &usize| text[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '"');
        let gaps: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).filter(begins_cell).collect();
        let ends = gaps.iter().copied().chain([text.len()]);
        [0].into_iter()
            .chain(gaps.iter().copied())
            .zip(ends)
            .map(|(start, end)| text[start..end].trim())
            .collect()
    }
}
