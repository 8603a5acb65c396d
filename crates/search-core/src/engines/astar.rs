//! A*, and Dijkstra's algorithm as A* without an estimate.

use std::hash::Hash;

use super::best_first::{BestFirst, Node, Order, Rules, Total};
use crate::problem::{Arithmetic, Cost, Problem, Ranking, usable};
use crate::run::{Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{RankedSet, Visited, hash, is_affordable, path_to};

/// Dijkstra's algorithm: least cost, for problems with costs and no estimate.
///
/// It keeps every state that it sees, in an array if the problem has a ranking.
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
    type Work = Work<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, *self, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for AStar {
    type Work = Work<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, *self, monitor)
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
        Total::of(cost, usable(problem.estimate(state)))
    }
}

pub struct Work<S: Clone + Eq + Hash, C: Cost>(Option<Tree<S, C>>);

/// The search, over the visited set that suits its problem.
enum Tree<S: Clone + Eq + Hash, C: Cost> {
    Ranked(BestFirst<RankedSet<S, Node<C>>, C>),
    Hashed(BestFirst<Visited<S, Node<C>>, C>),
}

impl<S: Clone + Eq + Hash, C: Cost> Default for Work<S, C> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Work<S, C> {
    pub(super) fn resume<P: Problem<C, State = S>, O: Order<P, C>>(
        &mut self,
        problem: &P,
        order: O,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        let ranking = problem.ranking();
        let tree = match (&mut self.0, ranking.as_ref().map(Ranking::count)) {
            (Some(tree), _) => tree,
            (none, Some(ranks)) if is_affordable(ranks, u32::BITS, monitor) => {
                none.insert(Tree::Ranked(BestFirst::new(RankedSet::new(ranks, monitor)?, problem, monitor)))
            }
            (none, _) => none.insert(Tree::Hashed(BestFirst::new(Visited::new(), problem, monitor))),
        };
        let found = match (tree, ranking) {
            (Tree::Hashed(search), _) => search.find_goal(&Rules { problem, order, key: hash }, monitor),
            (Tree::Ranked(search), Some(ranking)) => {
                search.find_goal(&Rules { problem, order, key: super::rank_key(ranking) }, monitor)
            }
            (Tree::Ranked(_), None) => Err(Reason::RankOutOfRange.into()),
        };
        let Some(goal) = found? else { return Ok(None) };
        let (slack, (states, nodes)) = match self.0.take() {
            Some(Tree::Ranked(search)) => (search.slack(), search.into_lists()),
            Some(Tree::Hashed(search)) => (search.slack(), search.into_lists()),
            None => unreachable!("the search has begun"),
        };
        if !O::IS_OPTIMAL {
            // Some state of an optimal path is still open, or that path is the one found.
            let open = states.iter().zip(&nodes).filter_map(|(state, node)| {
                Some(node.unexpanded_cost()?.saturating_plus(usable(problem.estimate(state))))
            });
            let least = slack.least_of(open.chain(nodes[goal].known_cost()));
            monitor.proved(least.unwrap_or(C::ZERO).greater(monitor.stats_at_pause().bound));
        }
        let path = path_to(goal, |id| nodes[id].parent, |id| &states[id])?;
        drop((states, nodes));
        Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
    }
}
