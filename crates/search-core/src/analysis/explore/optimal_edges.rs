//! The edges of a graph that lie on an optimal solution. This knows states only by their ids.

use std::collections::{HashMap, VecDeque};
use std::{fmt, iter, mem};

use num_bigint::BigUint;

use crate::analysis::distances::Distances;
use crate::analysis::graph::Edges;
use crate::problem::Cost;

/// A number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exact, however large.
    Finite(BigUint),
    /// A cycle lies on an optimal solution, and costs nothing, or so little that the total is rounded to the same.
    Infinite,
}

impl Count {
    /// The number, unless it is infinite or above `u64::MAX`.
    pub fn to_u64(&self) -> Option<u64> {
        match self {
            Self::Finite(count) => count.try_into().ok(),
            Self::Infinite => None,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(count) => count.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

/// A state of the solution being listed, and which of its optimal edges that solution takes.
struct Fork {
    edges: Vec<usize>,
    taken: usize,
}

#[derive(Clone, Copy)]
pub(super) struct OptimalEdges<'a, C> {
    pub(super) graph: &'a Edges<C>,
    pub(super) distances: &'a Distances<C>,
    /// A start from which a goal costs least.
    pub(super) best_start: Option<usize>,
}

impl<C: Cost> OptimalEdges<'_, C> {
    pub(super) fn best_start(graph: &Edges<C>, distances: &Distances<C>) -> Option<usize> {
        let starts = graph.starts().filter_map(|id| Some((id, distances.get(id)?)));
        starts.reduce(|a, b| if distances.slack().is_less(b.1, a.1) { b } else { a }).map(|(id, _)| id)
    }

    /// The starts of optimal solutions.
    fn starts(self) -> impl Iterator<Item = usize> {
        self.graph
            .starts()
            .filter(move |&id| self.best_start.is_some_and(|best| self.distances.ties(best, C::ZERO, id)))
    }

    /// The edges from `id` that lose nothing on the way to a goal.
    fn from(self, id: usize) -> impl Iterator<Item = usize> {
        let Self { graph, distances, .. } = self;
        let edges = if distances.is_goal(id) { 0..0 } else { graph.edges(id) };
        edges.filter(move |&edge| distances.ties(id, graph.cost(edge), graph.target(edge)))
    }

    fn targets(self, id: usize) -> impl Iterator<Item = usize> {
        self.from(id).map(move |edge| self.graph.target(edge))
    }

    /// The states on any optimal solution, in breadth-first order.
    pub(super) fn states(self) -> Vec<u32> {
        let mut is_listed = vec![false; self.graph.len()];
        let mut is_new = |&id: &usize| !mem::replace(&mut is_listed[id], true);
        let (mut ids, mut done): (Vec<u32>, _) =
            (self.starts().filter(&mut is_new).map(|id| id as u32).collect(), 0);
        while let Some(&id) = ids.get(done) {
            ids.extend(self.targets(id as usize).filter(&mut is_new).map(|id| id as u32));
            done += 1;
        }
        ids
    }

    pub(super) fn has_length(self, steps: usize) -> bool {
        let mut layer: Vec<usize> = self.starts().collect();
        for _ in 0..steps {
            layer = layer.iter().flat_map(|&id| self.targets(id)).collect();
            layer.sort_unstable();
            layer.dedup();
        }
        layer.iter().any(|&id| self.distances.is_goal(id))
    }

    /// Each solution as its start and its edges. They are listed like the digits of a counter: the last fork that has
    /// a further edge takes it, and those after it begin again with their first.
    pub(super) fn paths(self, has_cycle: bool) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let fork = move |id| {
            // Taking first edges must lead to a goal, and not round a cycle.
            let is_first = |&edge: &usize| !has_cycle || self.graph.target(edge) == self.distances.next(id);
            let (mut edges, later): (Vec<_>, Vec<_>) = self.from(id).partition(is_first);
            edges.extend(later);
            Fork { edges, taken: 0 }
        };
        self.starts().flat_map(move |start| {
            let mut forks = vec![fork(start)];
            iter::from_fn(move || {
                while let Some(&edge) = forks.last().map(|fork| fork.edges.get(fork.taken))? {
                    forks.push(fork(self.graph.target(edge)));
                }
                forks.pop();
                let edges = forks.iter().map(|fork| fork.edges[fork.taken]).collect();
                while forks.pop_if(|fork| fork.taken + 1 == fork.edges.len()).is_some() {}
                if let Some(fork) = forks.last_mut() {
                    fork.taken += 1;
                }
                Some((start, edges))
            })
        })
    }

    /// Counts the solutions, whose states have these `ids`.
    ///
    /// The number of paths to each state is passed on in topological order. Only states with some but not all of their ways
    /// in counted hold a number, and any left at the end lie on or behind a cycle.
    pub(super) fn count(self, ids: &[u32]) -> Count {
        // A start has one more way in, from outside the graph.
        let mut ways_in = vec![0_u32; self.graph.len()];
        self.starts()
            .chain(ids.iter().flat_map(|&id| self.targets(id as usize)))
            .for_each(|id| ways_in[id] += 1);
        let mut counting = HashMap::<usize, BigUint, foldhash::fast::FixedState>::default();
        let mut counted = VecDeque::new();
        let mut arrive = |id: usize, paths: &BigUint, counted: &mut VecDeque<_>| {
            *counting.entry(id).or_default() += paths;
            ways_in[id] -= 1;
            if ways_in[id] == 0 {
                counted.extend(counting.remove_entry(&id));
            }
        };
        self.starts().for_each(|id| arrive(id, &BigUint::from(1_u8), &mut counted));
        let mut total = BigUint::ZERO;
        while let Some((id, paths)) = counted.pop_front() {
            self.targets(id).for_each(|next| arrive(next, &paths, &mut counted));
            if self.distances.is_goal(id) {
                total += paths;
            }
        }
        if counting.is_empty() { Count::Finite(total) } else { Count::Infinite }
    }
}
