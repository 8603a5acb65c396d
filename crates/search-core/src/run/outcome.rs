//! How a search ends.

use std::time::Duration;

use super::Solution;
use crate::problem::Failure;

/// What a search found, and what it took.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<S, L> {
    /// How the search ended.
    pub outcome: Outcome<S, L>,
    /// The work done, whatever the outcome.
    pub stats: Stats,
}

impl<S, L> Report<S, L> {
    /// The solution, if one was found. Match on [`outcome`](Self::outcome) to tell a proof that
    /// there is none from a search that stopped.
    pub fn solution(&self) -> Option<&Solution<S, L>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable | Outcome::Stopped(_) => None,
        }
    }

    /// The same by value.
    pub fn into_solution(self) -> Option<Solution<S, L>> {
        match self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable | Outcome::Stopped(_) => None,
        }
    }
}

/// The three ways a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<S, L> {
    /// A solution that keeps the engine's [`Guarantee`](crate::Guarantee). It is proved optimal if
    /// [`Stats::bound`] equals its length or cost.
    Solved(Solution<S, L>),
    /// It is proved that no goal can be reached.
    Unsolvable,
    /// The search ended without an answer. [`Stats::bound`] says what it had proved by then.
    Stopped(Reason),
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    /// The answer depends on a cost above `u64::MAX`.
    #[error("a path's cost overflows 64 bits")]
    Overflow,
    /// The engine searches backwards, and the problem has no [`reverse`](crate::Problem::reverse).
    #[error("the engine needs a puzzle that lists its goals and predecessors")]
    NotReversible,
    /// The engine cannot run on this problem, for a reason of its own.
    #[error("the engine does not apply to this puzzle")]
    Unsupported,
    /// The problem's ranking gave a rank outside `0..count`.
    #[error("the problem's ranking gave a rank out of range; `check` finds the state")]
    RankOutOfRange,
    /// A step that the search took is not among the problem's successors.
    #[error("successors differ between calls, or predecessors do not mirror them; `check` finds the state")]
    MissingStep,
    /// The problem claims [consistent estimates](crate::Reverse::has_consistent_estimates), and a step shows otherwise.
    #[error("the estimates are not consistent, as the puzzle claims; `check` finds the state")]
    Inconsistent,
    /// The problem reported a [`failure`](crate::Problem::failure).
    #[error(transparent)]
    Failed(Failure),
}

/// The work of one search, counted alike for every engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many times a state's successors or predecessors were listed.
    pub expanded: u64,
    /// How many states those lists held, duplicates included.
    pub generated: u64,
    /// The most memory that the engine's tables and states held at once.
    pub peak_bytes: usize,
    /// Wall-clock time, without pauses.
    pub elapsed: Duration,
    /// No solution is better than this, in the measure of the engine's [`Promise`](crate::Promise).
    pub bound: u64,
}
