//! The `.tws` format of twsearch, which `docs/architecture.md` of that project specifies.

mod block;
mod cases;
mod definition;
mod title;

pub use cases::format;

use crate::error::Error;
use crate::names::is_comment;

/// The words of a line, up to any comment.
fn words(line: &str) -> Vec<&str> {
    let words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.take_while(|word| !is_comment(word)).collect()
}

fn number(word: &str) -> Result<usize, Error> {
    word.parse().map_err(|_| unexpected(&[word], "a whole number"))
}

fn unexpected(words: &[&str], expected: &'static str) -> Error {
    Error::Unexpected { found: words.join(" "), expected }
}
