//! A*, and Dijkstra's algorithm as A* without an estimate.

use std::hash::Hash;

use super::best_first::{BestFirst, Node, Order, Rules, Total};
use crate::problem::{Problem, Ranking};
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

impl<P: Problem> Pausable<P> for Dijkstra {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume(problem, *self, monitor)
    }
}

impl<P: Problem> Pausable<P> for AStar {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume(problem, *self, monitor)
    }
}

impl<P: Problem> Order<P> for Dijkstra {
    /// Equal totals are equal costs, so none need be looked up.
    #[inline(always)]
    fn precedence(_: u64) -> u64 {
        0
    }

    #[inline(always)]
    fn total(&self, _: &P, _: &P::State, cost: Option<u64>) -> Total {
        Total::of(cost, 0)
    }
}

impl<P: Problem> Order<P> for AStar {
    #[inline(always)]
    fn total(&self, problem: &P, state: &P::State, cost: Option<u64>) -> Total {
        Total::of(cost, problem.estimate(state))
    }
}

pub struct Work<S: Clone + Eq + Hash>(Option<Tree<S>>);

/// The search, over the visited set that suits its problem.
enum Tree<S: Clone + Eq + Hash> {
    Ranked(BestFirst<RankedSet<S, Node>>),
    Hashed(BestFirst<Visited<S, Node>>),
}

impl<S: Clone + Eq + Hash> Default for Work<S> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S: Clone + Eq + Hash> Work<S> {
    pub(super) fn resume<P: Problem<State = S>, O: Order<P>>(
        &mut self,
        problem: &P,
        order: O,
        monitor: &mut Monitor,
    ) -> Resumed<P> {
        let ranking = problem.ranking();
        let tree = match (&mut self.0, ranking.as_ref().map(Ranking::count)) {
            (Some(tree), _) => tree,
            (none, Some(ranks)) if is_affordable(ranks, u32::BITS, monitor) => {
                none.insert(Tree::Ranked(BestFirst::new(RankedSet::new(ranks, monitor)?, monitor)))
            }
            (none, _) => none.insert(Tree::Hashed(BestFirst::new(Visited::new(), monitor))),
        };
        let found = match (tree, ranking) {
            (Tree::Hashed(search), _) => search.find_goal(&Rules { problem, order, key: hash }, monitor),
            (Tree::Ranked(search), Some(ranking)) => {
                search.find_goal(&Rules { problem, order, key: super::rank_key(ranking) }, monitor)
            }
            (Tree::Ranked(_), None) => Err(Reason::RankOutOfRange.into()),
        };
        let Some(goal) = found? else { return Ok(None) };
        let (states, nodes) = match self.0.take() {
            Some(Tree::Ranked(search)) => search.into_lists(),
            Some(Tree::Hashed(search)) => search.into_lists(),
            None => unreachable!("the search has begun"),
        };
        if !O::IS_OPTIMAL {
            // Some state of an optimal path is still open, or that path is the one found.
            let open = states.iter().zip(&nodes).filter_map(|(state, node)| {
                Some(node.unexpanded_cost()?.saturating_add(problem.estimate(state)))
            });
            let least = open.chain(nodes[goal].known_cost()).min().unwrap_or(0);
            monitor.proved(least.max(monitor.stats_at_pause().bound));
        }
        let path = path_to(goal, |id| nodes[id].parent, |id| &states[id])?;
        drop((states, nodes));
        Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
    }
}
