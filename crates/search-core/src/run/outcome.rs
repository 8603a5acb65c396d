//! How a search ends, and what it took.

use std::any::Any;
use std::time::Duration;

use super::{Reason, Solution};
use crate::problem::Cost;

/// The three ways a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome<S, L, C = u64> {
    /// A solution that is as near to the optimum as the engine's [`Guarantee`](crate::Guarantee) says. It is proved optimal if
    /// [`Stats::bound`] equals its length or cost. If its own path shows the estimate to be too high, nothing
    /// is proved, and the bound is zero.
    Solved(Solution<S, L, C>),
    /// It is proved that no goal can be reached, or none within the problem's [ceiling](crate::Problem::with_max_cost).
    Unsolvable,
    /// The search ended without an answer. [`Stats::bound`] says what it had proved by then.
    Stopped(Reason),
}

/// What a search found, and what it took.
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<S, L, C = u64> {
    /// How the search ended.
    pub outcome: Outcome<S, L, C>,
    /// The work done, whatever the outcome.
    pub stats: Stats<C>,
}

impl<S, L, C> Report<S, L, C> {
    /// The solution, if one was found. Match on [`outcome`](Self::outcome) to tell a proof that
    /// there is none from a search that stopped.
    pub fn solution(&self) -> Option<&Solution<S, L, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable | Outcome::Stopped(_) => None,
        }
    }

    /// The solution by value, or why there is none.
    pub fn into_solution(self) -> Result<Solution<S, L, C>, NoSolution> {
        match self.outcome {
            Outcome::Solved(solution) => Ok(solution),
            Outcome::Unsolvable => Err(NoSolution::Unsolvable),
            Outcome::Stopped(reason) => Err(NoSolution::Stopped(reason)),
        }
    }
}

/// Why [`Report::into_solution`] has no solution to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSolution {
    /// It is proved that there is none.
    #[error("there is no solution")]
    Unsolvable,
    /// The search ended without an answer, so there may be one.
    #[error("the search stopped: {0}")]
    Stopped(Reason),
}

/// The work of one search, counted alike for every engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats<C = u64> {
    /// How many times a state was expanded: its successors or predecessors were listed, and the search went on with them.
    pub expanded: u64,
    /// How many states those lists held, duplicates included.
    pub generated: u64,
    /// The most memory that the engine's tables and states held at once.
    pub peak_bytes: usize,
    /// Wall-clock time, without pauses.
    pub elapsed: Duration,
    /// No solution is better than this, in steps or in cost, whichever the engine [minimises](crate::Promise).
    /// A number of steps is given as the cost whose [`to_real`](Cost::to_real) is that number.
    pub bound: C,
    /// The fraction that [`rounded`](Self::rounded) has cut off a real bound. It is kept as the bits of an `f64`, so that `Stats` can be `Eq`.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) fraction: u64,
}

impl<C: Cost> Default for Stats<C> {
    fn default() -> Self {
        let (expanded, generated, peak_bytes, elapsed, fraction) = Default::default();
        Self { expanded, generated, peak_bytes, elapsed, bound: C::ZERO, fraction }
    }
}

impl<C: Cost> Stats<C> {
    /// The bound as a real number. In a [progress](crate::Limits::progress) call, it is not rounded down.
    pub fn real_bound(&self) -> f64 {
        self.bound.to_real() + f64::from_bits(self.fraction)
    }

    /// These statistics with a whole number as the bound, for code that serves every type of cost.
    pub fn rounded(self) -> Stats {
        let Self { expanded, generated, peak_bytes, elapsed, .. } = self;
        let whole = (&self.bound as &dyn Any).downcast_ref().copied();
        let bound: u64 = whole.unwrap_or_else(|| u64::from_real(self.real_bound()));
        let fraction = (self.real_bound() - bound as f64).to_bits();
        Stats { expanded, generated, peak_bytes, elapsed, bound, fraction }
    }
}
