//! Weighted A* (Pohl, 1970).

use super::Alone;
use super::astar::resume;
use super::best_first::{BestFirst, Order, Total};
use crate::problem::{Arithmetic, Cost, Problem, safe_estimate};
use crate::run::{Guarantee, Monitor, Pausable, Resumed, Weight};

/// A* with its estimate multiplied by a weight: a solution of at most that many times the least cost.
///
/// With a good estimate it expands far fewer states than [`AStar`](crate::AStar). The default weight is 2. The
/// report's [`bound`](crate::Stats::bound) tells how far from optimal the solution can be.
///
/// ```
/// use search_core::*;
///
/// let line = weighted(0, |&n| [(n + 1, 2), (n + 5, 11)], |&n| n == 10).with_estimate(|&n| 2 * (10 - n));
/// let report = WeightedAStar(Weight::new(1.5)?).solve(&line);
/// assert_eq!((report.solution().unwrap().cost(), report.stats.bound), (22, 20));
/// # Ok::<(), BadWeight>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(pub Weight);

impl Default for WeightedAStar {
    fn default() -> Self {
        Self(Weight::TWO)
    }
}

super::builtin!(WeightedAStar, "weighted-astar", LeastCost, uses_estimate: true, guarantee: |engine: &Self| Guarantee::Within(engine.0));

impl<C: Cost, P: Problem<C>> Pausable<P, C> for WeightedAStar {
    type Work = Option<BestFirst<P::State, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, *self, &mut Alone, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Order<P, C> for WeightedAStar {
    const IS_OPTIMAL: bool = false;

    /// Of two equal weighted totals, that with the lower cost so far has the lower plain total.
    #[inline(always)]
    fn precedence(cost: C) -> u64 {
        !cost.key()
    }

    #[inline(always)]
    fn total(&self, problem: &P, state: &P::State, cost: Option<C>) -> Total<C> {
        let estimate = safe_estimate(problem, state);
        match (Total::of(cost, estimate), cost) {
            // A total that is cut short is still between the plain one and its multiple.
            (Total::At { least, .. }, Some(cost)) => {
                Total::At { total: cost.saturating_plus(self.0.times(estimate)), least }
            }
            (total, _) => total,
        }
    }

    /// Some state of an optimal path is open, at a total of at most the weight times the optimum.
    fn bound(&self, total: C) -> Option<C> {
        Some(self.0.divide(total))
    }
}
