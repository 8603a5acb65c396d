//! Weighted A* (Pohl, 1970).

use super::{BestFirst, BestFirstWork, BestPath, Order};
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

crate::engines::builtin!(WeightedAStar, "weighted-astar", LeastCost, uses_estimate: true, guarantee: |engine: &Self| Guarantee::Within(engine.0));

impl<C: Cost, P: Problem<C>> Pausable<P, C> for WeightedAStar {
    type Work = BestFirstWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, Order::Weighted(self.0), monitor)
    }
}

/// Raises the bound, once the search has closed `goal`. Some state of an optimal path is still open, or that path is the
/// one found. So no solution costs less than the least unweighted total.
pub(super) fn prove_bound<C: Cost, P: Problem<C>>(
    search: &BestFirst<P::State, C>,
    goal: usize,
    problem: &P,
    monitor: &mut Monitor<C>,
) {
    let (paths, states) = (search.visited.notes(), &search.visited.states);
    let total = |(id, path): (usize, &BestPath<C>)| {
        Some(path.unexpanded_cost()?.saturating_plus(safe_estimate(problem, &states[id])))
    };
    let totals = paths.iter().enumerate().filter_map(total).chain(paths[goal].known_cost());
    monitor.proved(search.open.slack.least_of(totals).unwrap_or(C::ZERO).greater(monitor.counts.bound));
}
