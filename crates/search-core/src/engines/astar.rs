//! A*, and Dijkstra's algorithm as A* without an estimate.

use super::Alone;
use super::best_first::{BestFirst, Expander, Order, Rules, Total};
use crate::problem::{Arithmetic, Cost, Problem, safe_estimate};
use crate::run::{Monitor, Pausable, Promise, Resumed, Solution};
use crate::store::Needs;

/// Dijkstra's algorithm: least cost, for problems with costs and no estimate.
///
/// It keeps every state that it sees, and finds them faster if the problem has a ranking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

/// A*: least cost, guided by [`Problem::estimate`].
///
/// It keeps every state that it sees, like [`Dijkstra`], but sees fewer. It reopens a state when it
/// finds a cheaper path there, so any estimate that never overestimates will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

super::builtin!(Dijkstra, "dijkstra", LeastCost, uses_estimate: false);
super::builtin!(AStar, "astar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Dijkstra {
    type Work = Option<BestFirst<P::State, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, *self, &mut Alone, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for AStar {
    type Work = Option<BestFirst<P::State, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, *self, &mut Alone, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Order<P, C> for Dijkstra {
    const IS_GUIDED: bool = false;

    /// Equal totals are equal costs, so none need be looked up.
    #[inline(always)]
    fn precedence(_: C) -> u64 {
        0
    }

    #[inline(always)]
    fn total(&self, _: &P, _: &P::State, cost: Option<C>) -> Total<C> {
        Total::of(cost, C::ZERO)
    }
}

impl<C: Cost, P: Problem<C>> Order<P, C> for AStar {
    const SPARES_REOPENING: bool = true;

    #[inline(always)]
    fn total(&self, problem: &P, state: &P::State, cost: Option<C>) -> Total<C> {
        Total::of(cost, safe_estimate(problem, state))
    }
}

pub(super) fn resume<C: Cost, P: Problem<C>, O: Order<P, C>>(
    work: &mut Option<BestFirst<P::State, C>>,
    problem: &P,
    order: O,
    expander: &mut impl Expander<P, O, C>,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    let search =
        work.get_or_insert_with(|| BestFirst::new(Needs::Ids, problem, monitor).with_keys_of(problem));
    let Some(goal) =
        search.find_goal(&Rules { problem, order, ranks: &problem.ranking() }, expander, monitor)?
    else {
        return Ok(None);
    };
    let (slack, visited) = (search.slack(), search.take_visited());
    *work = None;
    if !O::IS_OPTIMAL {
        // Some state of an optimal path is still open, or that path is the one found.
        let nodes = visited.notes();
        let open = nodes.iter().enumerate().filter_map(|(id, node)| {
            Some(node.unexpanded_cost()?.saturating_plus(safe_estimate(problem, visited.state(id))))
        });
        let least = slack.least_of(open.chain(nodes[goal].known_cost()));
        monitor.proved(least.unwrap_or(C::ZERO).greater(monitor.stats_at_pause().bound));
    }
    let path = visited.path_to(goal, |node| node.parent, problem)?;
    expander.drop_states(visited, monitor);
    Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
}
