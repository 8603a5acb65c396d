//! What can be wrong with a definition or a position.

use judge_io::plumbing::Excerpt;

use crate::cube::CubeError;
use crate::limits::{LONGEST_NAME, MOST_ORIENTATIONS, MOST_PIECES, MOST_VALUES};

/// Why a definition, a scramble or a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Error {
    /// The sets are too large together.
    #[error("the puzzle has more than {MOST_PIECES} pieces")]
    TooManyPieces,
    /// The puzzle needs [`Twisty::large`](crate::Twisty::large).
    #[error("the puzzle has {pieces} pieces, and `Twisty::new` takes 64; use `Twisty::large`")]
    NotSmall { pieces: usize },
    /// A set is empty, or has no orientation or too many.
    #[error("a set needs at least one piece, and 1 to {MOST_ORIENTATIONS} orientations")]
    BadSet,
    /// A piece of the set does not fit in a byte.
    #[error(
        "the distinct pieces of {} times their orientations are {values}; expected at most {MOST_VALUES}",
        Excerpt(set)
    )]
    TooManyValues { set: String, values: usize },
    /// There are too many moves, or one has too high an order.
    #[error("with the powers of {}, the moves, aliases and rotations are more than {most}", Excerpt(name))]
    TooManyMoves { name: String, most: usize },
    /// There is nothing to search with.
    #[error("the puzzle has no move that changes anything; a rotation, such as x or Uv in a file, is none")]
    NoMoves,
    /// The name of a set or a move is too long.
    #[error("the name {} has more than {LONGEST_NAME} bytes", Excerpt(name))]
    LongName { name: String },
    /// The definition does not fit in the memory that it may take.
    #[error("the definition needs more than the {} MiB that the memory limit leaves", allowed >> 20)]
    TooLarge { allowed: usize },
    /// Two sets have one name, or two moves that differ.
    #[error("{} is defined twice", Excerpt(name))]
    Repeated { name: String },
    /// A move's name could not be told from the rest of a scramble.
    #[error(
        "{} cannot be the name of a move; expected one word, which does not begin a comment",
        Excerpt(name)
    )]
    BadName { name: String },
    /// A part of a definition comes too early or too late.
    #[error("{what} is out of place; expected the sets, then the solved position, then the moves")]
    OutOfPlace { what: &'static str },
    /// No set has this name.
    #[error("no set is called {}", Excerpt(name))]
    UnknownSet { name: String },
    /// No move has this name.
    #[error(
        "{} is not a move; expected some of {known}, or their powers, with spaces between",
        Excerpt(name)
    )]
    UnknownMove { name: String, known: String },
    /// A move has this name in other letter case, which in cube notation means another move.
    #[error(
        "{} is not a move; letter case tells moves apart, so it is not read as {}, which may mean another",
        Excerpt(name),
        Excerpt(other)
    )]
    OtherCase { name: String, other: String },
    /// A row or a list of twists is too long or too short.
    #[error("there are {found} values; expected {expected}")]
    WrongLength { found: usize, expected: usize },
    /// A slot, a piece or an orientation does not exist.
    #[error("{} is not {what}; expected a number from {least} to {most}", Excerpt(found))]
    OutOfRange { found: String, what: &'static str, least: usize, most: usize },
    /// A move is no permutation.
    #[error("slot {slot} comes twice; expected each at most once")]
    RepeatedSlot { slot: usize },
    /// The solved position has no such piece.
    #[error("{} has no piece {piece}", Excerpt(set))]
    UnknownPiece { set: String, piece: usize },
    /// A position is not made of the puzzle's pieces.
    #[error("the pieces of {} are not those of the solved position", Excerpt(set))]
    OtherPieces { set: String },
    /// A piece has `?` in one place and an orientation in another.
    #[error("a piece of {} has the orientation ?, and the same piece has a number elsewhere", Excerpt(set))]
    MixedWildcards { set: String },
    /// A position is one that the definition forbids.
    #[error("{what} has a piece in slot {slot} of {} that the definition makes illegal", Excerpt(set))]
    Illegal { what: String, set: String, slot: usize },
    /// A scramble or the facelets of a ready-made cube are wrong.
    #[error(transparent)]
    Cube(#[from] CubeError),
    /// The title and a row have several cells, so some of them may be no part of the scramble.
    #[error(
        "this line and the title have several columns; give only the column of scrambles, or put # before the title"
    )]
    Columns,
    /// A line is not what the format has there.
    #[error("found {}; expected {expected}", Excerpt(found))]
    Unexpected { found: String, expected: &'static str },
    /// The text ends too soon.
    #[error("the text ends too soon; expected {expected}")]
    CutShort { expected: &'static str },
}

impl From<Error> for judge_io::Cause {
    fn from(error: Error) -> Self {
        Self::case(error)
    }
}

/// `value`, if it is one of `count` numbers from `least` on.
pub(crate) fn within(value: usize, what: &'static str, least: usize, count: usize) -> Result<usize, Error> {
    if (least..least + count).contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfRange { found: value.to_string(), what, least, most: least + count - 1 })
    }
}

pub(crate) fn of_length(found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::WrongLength { found, expected }) }
}

pub(crate) fn short_enough(name: &str) -> Result<(), Error> {
    if name.len() <= LONGEST_NAME { Ok(()) } else { Err(Error::LongName { name: name.to_owned() }) }
}
