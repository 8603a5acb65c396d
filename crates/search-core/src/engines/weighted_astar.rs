//! Weighted A* (Pohl, 1970).

use super::astar::Work;
use super::best_first::{Order, Total};
use crate::problem::{DEAD_END, Problem};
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

impl<P: Problem> Pausable<P> for WeightedAStar {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume(problem, *self, monitor)
    }
}

impl<P: Problem> Order<P> for WeightedAStar {
    const IS_OPTIMAL: bool = false;
    const TUNES_SMALL_SETS: bool = false;

    /// Of two equal weighted totals, that with the lower cost so far has the lower plain total.
    #[inline(always)]
    fn precedence(cost: u64) -> u64 {
        !cost
    }

    #[inline(always)]
    fn total(&self, problem: &P, state: &P::State, cost: Option<u64>) -> Total {
        let estimate = problem.estimate(state);
        match (Total::of(cost, estimate), cost) {
            // A total that is cut short is still between the plain one and its multiple.
            (Total::At(_), Some(cost)) if estimate != DEAD_END => {
                Total::At(cost.saturating_add(self.0.times(estimate)))
            }
            (total, _) => total,
        }
    }

    /// Some state of an optimal path is open, at a total of at most the weight times the optimum.
    fn bound(&self, total: u64) -> Option<u64> {
        Some(self.0.divide(total))
    }
}
