//! What can go wrong in a problem itself.

use crossbeam_utils::atomic::AtomicCell;

use super::{Cost, Incident, Problem, Witness};

/// Why a [`Problem`] cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Failure {
    /// A start is no state of the problem, such as a node that was removed from its graph.
    #[error("the start is not in the graph")]
    UnknownStart,
    /// Among the edges of a node, a graph lists one that starts at another. A `MatrixGraph` of `petgraph` 0.8.3 does
    /// so when it is reversed or made undirected.
    #[error(
        "the graph lists an edge the wrong way round, as a reversed `MatrixGraph` does; copy it into a `Graph`"
    )]
    BackwardEdge,
    /// A step costs less than nothing.
    #[error("a step has a negative cost")]
    NegativeCost,
    /// The ceiling of [`with_max_cost`](Problem::with_max_cost) is below zero.
    #[error("the ceiling on the cost is negative")]
    NegativeCeiling,
    /// A step's cost is an integer above `u64::MAX`.
    #[error("a step's cost does not fit in 64 bits")]
    HugeCost,
    /// A cost, an estimate or a ceiling is NaN.
    #[error("a cost or an estimate is not a number")]
    NotANumber,
    /// The problem's own code returned an error, which [`Fallible::take_error`] gives.
    #[error("listing a state's successors failed")]
    Closure,
    /// A problem with a ceiling was given other costs, so it is not known which of the two the ceiling is about.
    #[error("the costs were changed after `with_max_cost`; set the ceiling after the costs")]
    CeilingBeforeCosts,
}

/// A problem whose own code can fail with an error. Adapters keep this.
pub trait Fallible<C: Cost = u64>: Problem<C> {
    /// What it fails with.
    type Error;

    /// The error behind [`Failure::Closure`]. Until it is taken, every search of the problem stops at once.
    fn take_error(&self) -> Option<Self::Error>;
}

/// The first failure of a problem, which may be shared among threads.
#[derive(Debug, Default)]
pub(super) struct FailureCell(AtomicCell<Option<Failure>>);

impl Clone for FailureCell {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl FailureCell {
    /// The cell of a problem that may have failed from the outset.
    pub(super) fn holding(failure: Option<Failure>) -> Self {
        Self(failure.into())
    }

    #[inline]
    pub(super) fn get(&self) -> Option<Failure> {
        self.0.load()
    }

    #[cold]
    pub(super) fn set(&self, failure: Failure) {
        if !Witness::absorbs(failure) {
            // An earlier failure stands.
            let _ = self.0.compare_exchange(None, Some(failure));
            self.report();
        }
    }

    /// Tells the running search of the failure, if there is one, and gives it. A problem calls this before it withholds
    /// its steps, and when it is asked for its starts.
    #[inline]
    pub(super) fn report(&self) -> Option<Failure> {
        self.get().inspect(|&failure| Incident::of(self, failure).report())
    }

    pub(super) fn clear(&self) {
        self.0.store(None);
        Incident::withdraw(self);
    }

    /// An estimate. One that has failed is recorded, and marks a dead end so that the search soon ends.
    #[inline]
    pub(super) fn estimate<C: Cost>(&self, estimate: Result<C, Failure>) -> C {
        estimate.unwrap_or_else(|failure| {
            self.set(failure);
            C::INFINITY
        })
    }

    /// The cost of a step, or `None` if the step cannot be taken. A negative cost or a NaN is also recorded as the failure.
    #[inline]
    pub(super) fn admit<C: Cost>(&self, cost: impl Cost<C>) -> Option<C> {
        cost.to_step().unwrap_or_else(|failure| {
            self.set(failure);
            None
        })
    }
}
