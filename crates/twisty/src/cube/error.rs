//! What can be wrong with cube notation, or with a cube's facelets.

use judge_io::plumbing::Excerpt;

use crate::limits::{DEEPEST_NESTING, MOST_REPEATS};

/// Why a scramble or the facelets of a [`cube`](crate::cube) or a [`pocket_cube`](crate::pocket_cube) were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum CubeError {
    /// A word is no move in cube notation.
    #[error(
        "{} is not a move; expected such as R, R', R2, Rw, r, M, x, (R U)2 or [R, U], with spaces between, or else facelets, face by face",
        Excerpt(word)
    )]
    UnknownMove { word: String },
    /// A wide move or a slice was given for the pocket cube.
    #[error("{} turns a middle layer, which the pocket cube lacks", Excerpt(word))]
    NoMiddleLayer { word: String },
    /// A bracket has no partner.
    #[error("the bracket {bracket} has no partner")]
    Unmatched { bracket: char },
    /// A colon stands outside square brackets, or one pair of them has a semicolon, two separators or an empty part.
    #[error("expected a commutator as [A, B] or a conjugate as [A: B], where A and B are moves")]
    BadSeparator,
    /// Square brackets hold a single move, or only moves in lower case.
    #[error(
        "in square brackets, one move or only lower-case ones are rotations to some cubers; write x, y or z, or leave the brackets out"
    )]
    MovesOrRotations,
    /// An `x` with a number may mean "times".
    #[error("{word} may be a repeat or a rotation; write (R U)2 for one, and (R U) x2 or x' for the other")]
    RepeatOrRotation { word: String },
    /// What follows a group is no repeat, or too large a one.
    #[error("{} is not a repeat; expected a number up to {MOST_REPEATS}, a prime, or both", Excerpt(suffix))]
    BadRepeat { suffix: String },
    /// Brackets are nested too deeply.
    #[error("brackets are nested more than {DEEPEST_NESTING} deep")]
    TooDeep,
    /// Facelets were given for another puzzle.
    #[error("only the 3×3×3 cube can be given by its facelets")]
    NotTheCube,
    /// Some lines could be scrambles, and could be facelets.
    #[error(
        "the letters up to here may be moves or the facelets of one cube; write facelets without spaces, or moves in round brackets"
    )]
    MovesOrFacelets,
    /// There are too few facelets or too many.
    #[error("there are {found} facelets; expected 54, or else moves with spaces between")]
    FaceletCount { found: usize },
    /// Two centres have one letter.
    #[error("two centres are {letter}; expected the faces in the order U R F D L B, each row by row")]
    SameCentres { letter: char },
    /// A letter is too frequent or too rare, or is that of no centre.
    #[error("{letter:?} is on {found} of the facelets; expected each of the six centres' letters on 9")]
    LetterCount { letter: char, found: usize },
    /// No piece has these colours, in this order.
    #[error(
        "the piece at {place} reads {letters}, which no piece of this cube does; expected the faces in the order U R F D L B, each row by row"
    )]
    NoSuchPiece { place: String, letters: String },
    /// Two places show the same piece.
    #[error("the piece {letters} is there twice, the second time at {place}")]
    RepeatedPiece { place: String, letters: String },
}
