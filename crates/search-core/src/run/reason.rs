//! Why a search can stop without an answer.

use crate::memory::OutOfMemory;
use crate::problem::Failure;

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    /// [`Limits::nodes`](crate::Limits::nodes) states were expanded.
    #[error("the node limit was reached")]
    Nodes,
    /// Going on needs paths longer than [`Limits::depth`](crate::Limits::depth).
    #[error("the depth limit was reached")]
    Depth,
    /// [`Limits::time`](crate::Limits::time) has passed.
    #[error("the time limit was reached")]
    Time,
    /// Going on needs more than [`Limits::memory`](crate::Limits::memory), or than the system gives.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// An earlier call of this paused search or iterator panicked, and may have left a state half expanded.
    #[error("the search cannot go on after a panic")]
    Panicked,
    /// The answer depends on a cost that its type cannot hold.
    #[error("a path's cost overflows its type")]
    Overflow,
    /// The engine searches backwards, and the problem has no [`reverse`](crate::Problem::reverse).
    #[error("the engine needs a puzzle that lists its goals and predecessors")]
    NotReversible,
    /// The engine cannot run on this problem, for a reason of its own.
    #[error("the engine does not apply to this puzzle")]
    Unsupported,
    /// A [`Search`](crate::Search) was started with an engine that only runs from start to end.
    #[error("the engine cannot be paused")]
    CannotPause,
    /// The problem's ranking gave a rank outside `0..count`, once the search had begun to use it.
    #[error("the problem's ranking gave a rank out of range; `check` finds the state")]
    RankOutOfRange,
    /// A step that the search took is not among the problem's successors.
    #[error("successors differ between calls, or predecessors do not mirror them; `check` finds the state")]
    MissingStep,
    /// The problem claims [consistent estimates](crate::Reverse::has_consistent_estimates), and a step shows otherwise.
    #[error("the estimates are not consistent, as the puzzle claims; `check` finds the state")]
    Inconsistent,
    /// A state that [`undoable`](crate::Problem::undoable) or [`Reverse::goals`](crate::Reverse::goals) lists is no
    /// goal, or a goal is not listed.
    #[error("the listed goals are not those of the goal test; `check` finds the state")]
    WrongGoals,
    /// The problem claims to be [`undoable`](crate::Problem::undoable), and no step undoes one of its steps.
    #[error("a step cannot be undone, as the puzzle claims; `check` finds the state")]
    NotUndoable,
    /// The [move rule](crate::Problem::move_rule) forbids a path that it promises to allow.
    #[error("the move rule forbids the first of the shortest paths to a state; `check` finds the state")]
    BadMoveRule,
    /// The blur of a [`PatternDatabase`](crate::PatternDatabase::blurred) loses a step, so its table would overestimate.
    #[error("the blur loses a step: blurred states must have the steps of the states that they stand for")]
    BadBlur,
    /// A solution was to be ranked among others, and the estimate on its path is more than the rest of that path costs.
    #[error("the estimate is too high; `check` finds the state")]
    Overestimate,
    /// The key of [`merged_by`](crate::Problem::merged_by) merges two states that are not alike.
    #[error(
        "`merged_by` merges states that are not alike; `check` finds them, and if one is just better than the other, use `with_dominance`"
    )]
    FalseSymmetry,
    /// A path of [`best_reward`](crate::best_reward()) gains more than its bound allows, or a cycle gains without end.
    #[error("`most_left` is less than a path can still gain, or a cycle gains without end")]
    Underestimate,
    /// The problem reported a [`failure`](crate::Problem::failure).
    #[error(transparent)]
    Failed(#[from] Failure),
}

impl From<OutOfMemory> for Reason {
    fn from(_: OutOfMemory) -> Self {
        // An error ends the search, so the compiler should lay out its loops for the other case.
        std::hint::cold_path();
        Self::Memory
    }
}
