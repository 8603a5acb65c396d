//! A problem's goals and predecessors, for the searches that run backwards.

use super::Cost;
#[cfg(doc)]
use super::{Problem, Ranking};

/// A problem seen from its goals. [`Problem::reverse`] hands it to the engines.
///
/// Steps need no inverse: emptying a jug cannot be undone, yet an empty jug has predecessors.
/// States that no start can reach may be listed or left out, unless it says that it [is complete](Self::is_complete).
pub trait Reverse<S, C: Cost = u64> {
    /// The goal states.
    fn goals(&self) -> impl IntoIterator<Item = S>;

    /// Calls `emit` with each state that has a step to `state`.
    fn predecessors(&self, state: &S, emit: impl FnMut(S));

    /// The least cost of a step from a predecessor `from` to `to`. Without it, a backward search by cost
    /// finds that out from the successors of `from`, which is slower by as many times as `from` has steps.
    fn step_cost(&self, _from: &S, _to: &S) -> Option<C> {
        None
    }

    /// A lower bound on the cost from the nearest start to `state`, for a backward search by cost.
    fn estimate_from_start(&self, _state: &S) -> C {
        C::ZERO
    }

    /// A consistent estimate to stand in for [`Problem::estimate`] in a search from both ends, where that one is not.
    fn estimate_to_goal(&self, _state: &S) -> Option<C> {
        None
    }

    /// Whether the estimates from the start and to the goal are both consistent: no step makes the one fall, or the other
    /// rise, by more than it costs. [`BidirectionalAStar`](crate::BidirectionalAStar) uses them only then, since
    /// no search could rule out an inconsistency among the steps that it never takes. `check` tests the claim.
    fn has_consistent_estimates(&self) -> bool {
        false
    }

    /// Whether the predecessors are just the successors, as after [`Problem::undoable`]. Engines then test
    /// that on the first steps.
    fn is_undoable(&self) -> bool {
        false
    }

    /// Whether it lists all goals and predecessors, even those that the problem's own starts cannot reach, as it does after
    /// [`Problem::undoable`]. Only then does it serve [other starts](crate::Around::solve_from).
    fn is_complete(&self) -> bool {
        false
    }

    /// Whether an argument, such as parity, proves that `start` reaches no goal. It is [`Problem::known_unsolvable`] for
    /// a start that is not the problem's own. A search asks only once it has run for a while.
    fn rules_out(&self, _start: &S) -> bool {
        false
    }

    /// Whether the problem's [`Ranking`] may be asked about the goals and all their predecessors, so that the
    /// bidirectional engines can use it. Those that no start reaches may get any number, but must not cause a panic.
    fn can_be_ranked(&self) -> bool {
        self.is_undoable()
    }
}
