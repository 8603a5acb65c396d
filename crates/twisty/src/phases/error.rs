//! What phases cannot serve.

/// Why [`Phases`](crate::Phases) cannot be made for a puzzle, or cannot solve one of its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PhasesError {
    /// The puzzle has illegal positions, so those that some moves can solve are no subgroup.
    #[error("phases cannot solve a puzzle that has Illegal positions")]
    Illegal,
    /// Some phase would be too large to search, whichever subsets of the moves are chosen.
    #[error(
        "phases found no chain of subgroups whose steps are small enough to search; if the memory limit is low, a higher one may help"
    )]
    NoChain,
    /// Working out the subgroups would take too long.
    #[error("the puzzle has too many pieces and moves for phases to work out its subgroups")]
    TooLarge,
    /// The tables do not fit in the memory that they may take.
    #[error("phases needs more memory for its tables than the limit leaves")]
    NoRoom,
    /// The case was given as a position, which does not show which piece is which.
    #[error(
        "where pieces are identical or have the orientation ?, phases needs a scramble and not a position"
    )]
    NoScramble,
    /// The puzzle's moves cannot undo the case piece by piece, or it is a case of another puzzle.
    #[error("phases takes each piece back to its own place, and the puzzle's moves cannot do that here")]
    NotByMoves,
}
