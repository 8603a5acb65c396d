//! What can be wrong with input.

use std::error::Error;
use std::{fmt, io};

/// Input that was refused, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct InputError {
    /// Counted from 1.
    pub line: u64,
    /// What was wrong, and what was expected.
    pub cause: Cause,
}

/// Why input was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Cause {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is over the limit.
    #[error("the line is longer than 64 KiB; expected one case or a few to a line")]
    LongLine,
    /// The bytes are binary, or in another encoding.
    #[error("this is not readable text; expected UTF-8, or UTF-16 with a byte-order mark")]
    Encoding,
    /// The input ended before any case.
    #[error("the input holds no case; expected {expected}")]
    NoCase { expected: String },
    /// One line uses two kinds of separator.
    #[error(
        "{first} and {second} both separate cells; expected one kind to a line, and no thousands separators"
    )]
    MixedSeparators { first: &'static str, second: &'static str },
    /// Two separators have nothing between them.
    #[error("cell {position} is empty; expected a value between separators")]
    EmptyCell { position: usize },
    /// A quote is not closed, or is in the middle of a cell.
    #[error("a quote is out of place; expected one on each side of a cell")]
    StrayQuote,
    /// A cell is not a number that the puzzle can take.
    #[error("{} {problem}; expected a whole number, in digits", Excerpt(cell))]
    NotANumber { cell: String, problem: &'static str },
    /// A case has too few numbers by the end of the input.
    #[error("the input ends inside the case that begins on line {began}; expected {expected}")]
    CutShort { began: u64, expected: String },
    /// A line has numbers left over after its whole cases.
    #[error("the line has {found} numbers; expected {expected}")]
    LeftOver { found: usize, expected: String },
    /// A case that runs over several lines ends in the middle of one.
    #[error(
        "the case that begins on line {began} would end in the middle of this line; expected {expected} \
         (is a number missing on line {began}, or is that line a count of cases?)"
    )]
    Shifted { began: u64, expected: String },
    /// The cells are readable, but the puzzle refuses them.
    #[error(transparent)]
    Case(Box<dyn Error + Send + Sync>),
}

impl Cause {
    /// Wraps a puzzle's own error.
    pub fn case(error: impl Error + Send + Sync + 'static) -> Self {
        Self::Case(Box::new(error))
    }
}

/// Input as a message quotes it: short, and with no control characters.
pub(crate) struct Excerpt<'a>(pub(crate) &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.floor_char_boundary(40);
        write!(f, "'{}{}'", self.0[..end].escape_debug(), if end < self.0.len() { "…" } else { "" })
    }
}
