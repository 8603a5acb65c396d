//! The order in which a best-first search expands states.

use crate::problem::{Arithmetic, Cost, Problem, safe_estimate};
use crate::run::Weight;
use crate::store::Ranks;

/// Which algorithm a best-first search is.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Dijkstra,
    AStar,
    Weighted(Weight),
    /// By the estimate alone, which may be too high.
    Greedy,
    /// A*, which also notes each further step that reaches a state at its best cost so far.
    AllOptimal,
    /// One side of bidirectional A*, whose [`Rules`] give the totals.
    OneSide,
}

impl Order {
    /// Among equal totals, the state whose path has the `cost` of the highest precedence goes first.
    #[inline(always)]
    pub(super) fn precedence<C: Cost>(self, cost: C) -> u64 {
        match self {
            // The dearer path has the lower estimate, and so is likely to be nearer to a goal.
            Self::AStar | Self::OneSide => cost.key(),
            // Of two equal weighted totals, that with the lower cost so far has the lower plain total. In a greedy search
            // that rule crosses a plateau of equal estimates breadth-first, and so cannot get lost on an endless one.
            Self::Weighted(_) | Self::Greedy => !cost.key(),
            // Here equal totals are equal costs, or are all expanded.
            Self::Dijkstra | Self::AllOptimal => 0,
        }
    }

    /// Whether a cheaper path opens a state again that has been expanded.
    pub(super) fn reopens(self) -> bool {
        !matches!(self, Self::Greedy)
    }

    /// What is proved of the optimal cost, once `total` has been the least in the frontier.
    pub(super) fn bound<C: Cost>(self, total: C) -> Option<C> {
        match self {
            // Some state of an optimal path is open, at a total of at most the weight times the optimum.
            Self::Weighted(weight) => Some(weight.divide(total)),
            // It takes the totals of both sides to prove anything, and a greedy estimate proves nothing.
            Self::OneSide | Self::Greedy => None,
            _ => Some(total),
        }
    }
}

/// The place of a state in the frontier.
#[derive(Clone, Copy)]
pub(crate) enum Total<C> {
    /// It waits at `total`. No solution by this path costs less than `least`, which for A* is the same.
    At {
        total: C,
        least: C,
    },
    Overflow,
    /// The estimate says that it leads to no goal.
    DeadEnd,
}

impl<C: Cost> Total<C> {
    /// The sum of `estimate` and a path's `cost`, which is `None` if it overflows.
    pub(crate) fn of(cost: Option<C>, estimate: C) -> Self {
        match cost.and_then(|cost| cost.plus(estimate)) {
            _ if estimate == C::INFINITY => Self::DeadEnd,
            Some(total) => Self::At { total, least: total },
            None => Self::Overflow,
        }
    }

    /// The total at which the state waits, if it can lead to a solution.
    pub(crate) fn place(self) -> Option<C> {
        if let Self::At { total, .. } = self { Some(total) } else { None }
    }
}

/// What a best-first search asks about states. A paused search cannot keep these, so it is given them for each call.
pub(crate) trait Rules<S, C: Cost> {
    fn problem(&self) -> &impl Problem<C, State = S>;

    fn ranks(&self) -> &impl Ranks<S>;

    /// The total of `state`, reached by a path of this `cost`, which is `None` if it overflows.
    #[inline(always)]
    fn total(&self, order: Order, state: &S, cost: Option<C>) -> Total<C> {
        let estimate =
            if matches!(order, Order::Dijkstra) { C::ZERO } else { safe_estimate(self.problem(), state) };
        match (Total::of(cost, estimate), order, cost) {
            // A total that saturates is still between the plain one and its multiple.
            (Total::At { least, .. }, Order::Weighted(weight), Some(cost)) => {
                Total::At { total: cost.saturating_plus(weight.times(estimate)), least }
            }
            (Total::At { .. } | Total::Overflow, Order::Greedy, Some(cost)) => {
                Total::At { total: estimate, least: cost }
            }
            (total, ..) => total,
        }
    }
}

/// The rules of every search but a bidirectional one.
pub(crate) struct Plain<'a, P, R> {
    pub(crate) problem: &'a P,
    pub(crate) ranks: &'a R,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> Rules<P::State, C> for Plain<'_, P, R> {
    fn problem(&self) -> &impl Problem<C, State = P::State> {
        self.problem
    }

    fn ranks(&self) -> &impl Ranks<P::State> {
        self.ranks
    }
}
