//! Telling the title of a file of scrambles from a scramble, and from the heading of a table.

use super::words;
use crate::cube::notation::PUNCTUATION;
use crate::error::Error;
use crate::names::{PRIMES, Turns};

/// A first line that is no case.
pub(super) struct Title {
    /// What separates its cells, if it has several.
    separator: Option<char>,
}

impl Title {
    /// The title that `line` is, if it is one. A scramble with a slip must not pass for one, since it would be skipped in silence.
    ///
    /// So a title has none of the puzzle's `own` moves. Of the further ones that are `written` in its scrambles, as `x` and `E` are
    /// for the cube, it has fewer than it has ordinary words.
    pub(super) fn read(line: &str, own: &Turns, written: &Turns) -> Option<Self> {
        let words = words(line);
        let parts = || words.iter().flat_map(|word| word.split(PUNCTUATION));
        let is_title = !parts().any(|word| is_move(word, own) || are_joined_moves(word, written))
            && parts().filter(|word| is_move(word, written)).count()
                < words.iter().filter(|word| is_prose(word)).count()
            && (words.len() > 1 || words[0].to_ascii_lowercase().starts_with("scramble"));
        let separator = ['\t', ';', ','].into_iter().find(|&separator| cells(line, separator).count() > 1);
        is_title.then_some(Self { separator })
    }

    /// Whether both it and `line` have several cells, so that they look like a table. Cells of one move each are a scramble.
    pub(super) fn is_heading_of(&self, line: &str) -> bool {
        self.separator.is_some_and(|separator| {
            let lengths: Vec<usize> = cells(line, separator).collect();
            lengths.len() > 1 && lengths.iter().any(|&words| words > 1)
        })
    }
}

/// The number of words in each cell of `line` that has any. A separator between square brackets belongs to a commutator.
fn cells(line: &str, separator: char) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    let is_between_cells = move |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == separator && depth == 0
    };
    let before_comment = line.split(['#', '/']).next().unwrap_or(line);
    before_comment.split(is_between_cells).map(|cell| words(cell).len()).filter(|&words| words > 0)
}

pub(super) fn is_move(word: &str, turns: &Turns) -> bool {
    !matches!(turns.find(word), Err(Error::UnknownMove { .. }))
}

/// Whether it looks like moves without spaces, as `RUR'` does. Without a prime it may well be a word, such as `FULL`.
fn are_joined_moves(word: &str, turns: &Turns) -> bool {
    let letters = || word.chars().filter(|c| !c.is_ascii_digit() && !PRIMES.contains(c));
    word.contains(PRIMES)
        && letters().count() > 1
        && letters().all(|letter| is_move(&letter.to_string(), turns))
}

/// Whether it looks like a word of a title, and not like moves that have run together or that this puzzle lacks.
fn is_prose(word: &str) -> bool {
    let letters = word.trim_end_matches(['.', ':']);
    letters.chars().count() >= 4
        && letters.chars().all(char::is_alphabetic)
        && letters.to_lowercase().contains(['a', 'e', 'i', 'o'])
}
