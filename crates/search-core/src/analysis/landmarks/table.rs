//! A copy of a space with its landmarks, and the search of that copy.
//!
//! The copy has the steps both ways, so a search from both ends needs no reverse from the problem. Its states are numbers, so it
//! needs no ranking either, and the problem's own code is called only to label the solution.

use std::hash::Hash;

use super::bounds::Bounds;
use super::network::Network;
use super::payoff::Guidance;
use super::reachability::Reachability;
use crate::analysis::distances::Incoming;
use crate::analysis::graph::Graph;
use crate::engines::BidirectionalAStar;
use crate::problem::{Cost, Direction, Problem, Ranking, Reverse, Witness, rank_by};
use crate::run::{Engine, Limits, Monitor, Promise, Reason, Solution, Verdict};
use crate::store::{Parent, Visited};

/// A table is kept only if so many more bytes are left for each state. That is enough to build landmarks, and for both sides of a search to see every state.
const WORKING_BYTES: usize = 128;

pub(super) struct Table<S, C> {
    /// Its ids are the numbers of the states. With a state it has all that this one reaches.
    states: Visited<S, Parent>,
    network: Network<C>,
    reachability: Reachability,
    bounds: Bounds,
    pub(super) bytes: usize,
}

impl<S: Clone + Eq + Hash, C: Cost> Table<S, C> {
    /// Copies all that the starts of `space` reach. It has no landmark yet.
    pub(super) fn new(space: &impl Problem<C, State = S>, limits: &Limits) -> Result<Self, Reason> {
        let monitor = &mut Monitor::new::<S>(limits);
        // If the problem fails at a state that no query needs, later queries must not fail for that.
        Witness::speculate();
        let (graph, walked) = Graph::of(space, None, monitor);
        let predecessors = walked.and_then(|()| Incoming::of(&graph, monitor))?;
        let (states, network) = (graph.into_states(monitor), Network::new(predecessors, monitor)?);
        let (reachability, bounds) = (Reachability::new(&network, monitor)?, Bounds::new(&network, monitor)?);
        let bytes = limits.memory - monitor.available();
        monitor.reserve(network.len() * WORKING_BYTES)?;
        Ok(Self { states, network, reachability, bounds, bytes })
    }

    /// The number of states.
    pub(super) fn len(&self) -> usize {
        self.network.len()
    }

    pub(super) fn has(&self, state: &S) -> bool {
        self.states.find(state).is_some()
    }

    pub(super) fn landmarks(&self) -> usize {
        self.bounds.count()
    }

    pub(super) fn add_four_landmarks(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        self.bounds.add_four(&self.network, monitor)
    }

    /// A lower bound on the cost between two states, if it has the first.
    pub(super) fn estimate(&self, from: &S, to: &S) -> Option<C> {
        let from = self.states.find(from)?;
        Some(self.unless_ruled_out(from, to).map_or(C::INFINITY, |to| self.bounds.between(from, to)))
    }

    /// The verdict on `problem`, whose only start is `from` and whose only goal is `to`, if it has the first.
    pub(super) fn search<P: Problem<C, State = S>>(
        &self,
        problem: &P,
        from: &S,
        to: &S,
        guidance: Guidance,
        monitor: &mut Monitor<C>,
    ) -> Option<Verdict<P, C>> {
        let start = self.states.find(from)?;
        let Some(goal) = self.unless_ruled_out(start, to) else { return Some(Ok(None)) };
        let (network, bounds, ceiling, rounding) =
            (&self.network, &self.bounds, problem.max_cost(), problem.rounding());
        let query =
            Query { network, bounds, start: start as u32, goal: goal as u32, guidance, ceiling, rounding };
        let label = |found: Solution<u32, C, C>| {
            let later = found.states()[1..].iter().map(|&id| &self.states.states()[id as usize]);
            Solution::played(problem, [from].into_iter().chain(later).cloned().collect(), Promise::LeastCost)
        };
        Some(BidirectionalAStar.search(&query, monitor).and_then(|found| found.map(label).transpose()))
    }

    /// The number of `to`, unless it is sure that the state with the number `from` has no route there.
    fn unless_ruled_out(&self, from: usize, to: &S) -> Option<usize> {
        self.states.find(to).filter(|&to| !self.reachability.rules_out(from, to, &self.network))
    }
}

/// A search between two states of the copy. A step's label is its cost.
struct Query<'a, C> {
    network: &'a Network<C>,
    bounds: &'a Bounds,
    start: u32,
    goal: u32,
    guidance: Guidance,
    ceiling: Option<C>,
    rounding: f64,
}

impl<C: Cost> Query<'_, C> {
    /// Starts loading what the search in this `direction` will need of a state that it has just found. A large copy does not fit in
    /// the cache, and without this a search takes a third longer.
    #[inline]
    fn prefetch(&self, id: usize, direction: Direction) {
        if self.guidance == Guidance::Landmarks {
            self.bounds.prefetch(id);
        }
        self.network.neighbours(direction).prefetch(id);
    }
}

impl<C: Cost> Problem<C> for Query<'_, C> {
    type State = u32;
    type Label = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.start]
    }

    fn is_goal(&self, &id: &u32) -> bool {
        id == self.goal
    }

    #[inline]
    fn successors(&self, &id: &u32, mut emit: impl FnMut(C, u32)) {
        for (next, cost) in self.network.neighbours(Direction::Forward).steps(id as usize) {
            self.prefetch(next, Direction::Forward);
            emit(cost, next as u32);
        }
    }

    fn cost(&self, _: &u32, &cost: &C) -> C {
        cost
    }

    #[inline]
    fn estimate(&self, &id: &u32) -> C {
        self.bounds.between(id as usize, self.goal as usize)
    }

    fn ranking(&self) -> Option<impl Ranking<u32>> {
        Some(rank_by(self.network.len(), |&id| id as usize))
    }

    fn reverse(&self) -> Option<&impl Reverse<u32, C>> {
        Some(self)
    }

    fn max_cost(&self) -> Option<C> {
        self.ceiling
    }

    fn rounding(&self) -> f64 {
        self.rounding
    }
}

impl<C: Cost> Reverse<u32, C> for Query<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, &id: &u32, mut emit: impl FnMut(u32)) {
        for &previous in self.network.neighbours(Direction::Backward).sources(id as usize) {
            self.prefetch(previous as usize, Direction::Backward);
            emit(previous);
        }
    }

    #[inline]
    fn step_cost(&self, &from: &u32, &to: &u32) -> Option<C> {
        self.network.neighbours(Direction::Backward).least_cost(from, to as usize)
    }

    #[inline]
    fn estimate_from_start(&self, &id: &u32) -> C {
        self.bounds.between(self.start as usize, id as usize)
    }

    /// The bounds are always consistent, but the search reads them only if this says so. So this turns them on and off.
    fn has_consistent_estimates(&self) -> bool {
        self.guidance == Guidance::Landmarks
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}
