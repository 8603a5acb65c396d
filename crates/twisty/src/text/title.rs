//! Telling the title of a file of scrambles from a scramble, and from the heading of a table.

use super::words;
use crate::cube::notation::PUNCTUATION;
use crate::error::Error;
use crate::names::{PRIMES, Turns, is_comment};

/// A first line that is no case.
pub(super) struct Title {
    /// What separates its cells, if it has several.
    separator: Option<char>,
}

impl Title {
    /// The title that `line` is, if it is one. A scramble with a slip must not pass for one, since it would be skipped in silence.
    ///
    /// So a title has none of the puzzle's `own` moves. Of the further ones that are `written` in its scrambles, as `x` and `E` are
    /// for the cube, it has fewer than it has other words.
    pub(super) fn read(line: &str, own: &Turns, written: &Turns) -> Option<Self> {
        let words = words(line);
        let parts = || words.iter().flat_map(|word| word.split(PUNCTUATION));
        let (moves, others): (Vec<_>, Vec<_>) = parts()
            .filter(|word| word.contains(char::is_alphabetic))
            .partition(|word| is_move(word, written));
        let is_title = !parts().any(|word| is_move(word, own) || are_joined_moves(word, written))
            && moves.len() < others.len()
            && words.iter().any(|word| is_prose(word))
            && (words.len() > 1 || words[0].to_ascii_lowercase().starts_with("scramble"));
        // The name of a column may look like a comment, as in `Case #`, so the whole line counts.
        let separator = ['\t', ';', ','].into_iter().find(|&separator| cells(line, separator).len() > 1);
        is_title.then_some(Self { separator })
    }

    /// Whether both it and `line` have several cells, so that they look like a table. A comment in the first cell of `line` hides the others.
    pub(super) fn is_heading_of(&self, line: &str) -> bool {
        let cells = self.separator.map(|separator| cells(line, separator)).unwrap_or_default();
        cells.len() > 1 && !cells[0].split_whitespace().any(is_comment)
    }
}

/// The cells of `line` that have a letter or a digit. A separator between square brackets belongs to a commutator.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_between_cells = move |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == separator && depth == 0
    };
    line.split(is_between_cells).filter(|cell| cell.contains(char::is_alphanumeric)).collect()
}

pub(super) fn is_move(word: &str, turns: &Turns) -> bool {
    !matches!(turns.find(word), Err(Error::UnknownMove { .. }))
}

/// Whether it looks like moves without spaces, as `RUR'` does. Without a prime or a 2 it may well be a word, such as `FULL`.
fn are_joined_moves(word: &str, turns: &Turns) -> bool {
    let is_suffix = |c: char| c == '2' || PRIMES.contains(&c);
    let letters = || word.chars().filter(|&c| !is_suffix(c));
    word.contains(is_suffix)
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
