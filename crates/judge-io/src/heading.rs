//! Lines that may be a title or the names of columns.

/// A line that starts with a letter and holds fewer than two numbers.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    text: &'a str,
}

impl<'a> Heading<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        // A `#` inside a word may be part of a damaged case, which must stay in sight.
        let heading = Self { text: line.split(" #").next().unwrap_or(line) };
        let starts_with_letter = heading.words().next()?.starts_with(char::is_alphabetic);
        (starts_with_letter && heading.numbers() < 2).then_some(heading)
    }

    /// Its words, whatever separates them.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split([' ', '\t', ',', ';', '"', '=']).filter(|word| !word.is_empty())
    }

    pub(crate) fn numbers(&self) -> usize {
        self.words()
            .filter(|word| word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok())
            .count()
    }

    /// Whether it is cut into cells, as a row of a table is and a title is not.
    pub(crate) fn is_row(&self) -> bool {
        self.text.trim_matches([' ', '\t', ',', ';']).contains(['\t', ',', ';'])
    }
}
