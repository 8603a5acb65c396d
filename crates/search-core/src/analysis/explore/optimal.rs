//! All optimal solutions, as the graph of the edges that lie on one.

use std::collections::{HashMap, VecDeque};
use std::ops::Deref;
use std::sync::OnceLock;
use std::{fmt, iter, mem};

use num_bigint::BigUint;

use super::Space;
use crate::{Problem, Solution};

/// The solutions of least cost, from [`all_optimal`](crate::all_optimal) or [`Space::optimal`].
///
/// A solution ends at the first goal that it meets, and
/// two steps between the same states make two solutions.
///
/// ```
/// use search_core::{Limits, explore, from_fn};
///
/// let forks = from_fn(0, |&n| [('l', n + 1), ('r', n + 1)].into_iter().filter(move |_| n < 100), |&n| n == 100);
/// let space = explore(&forks, &Limits::default())?;
/// let optimal = space.optimal();
/// assert_eq!(optimal.count().to_string(), "1267650600228229401496703205376");
/// assert_eq!(optimal.solutions().nth(1).unwrap().labels()[98..], ['l', 'r']);
/// # Ok::<(), search_core::Partial>(())
/// ```
pub struct Optimal<'s, P: Problem> {
    space: Held<'s, P>,
    cost: Option<u64>,
    /// The states on any optimal solution.
    ids: Vec<u32>,
    /// Counted when first asked for.
    count: OnceLock<Count>,
}

enum Held<'s, P: Problem> {
    Borrowed(&'s Space<P>),
    Owned(Box<Space<P>>),
}

impl<P: Problem> Deref for Held<'_, P> {
    type Target = Space<P>;

    fn deref(&self) -> &Space<P> {
        match self {
            Self::Borrowed(space) => space,
            Self::Owned(space) => space,
        }
    }
}

/// A number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exact, however large.
    Finite(BigUint),
    /// A cycle of zero cost lies on an optimal solution.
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

impl<'s, P: Problem> Optimal<'s, P> {
    pub(super) fn borrowing(space: &'s Space<P>) -> Self {
        Self::new(Held::Borrowed(space))
    }

    pub(super) fn owning(space: Space<P>) -> Self {
        Self::new(Held::Owned(Box::new(space)))
    }

    fn new(space: Held<'s, P>) -> Self {
        let cost = space.graph.starts().filter_map(|id| space.distances.get(id)).min();
        let mut optimal = Self { space, cost, ids: Vec::new(), count: OnceLock::new() };
        let mut is_listed = vec![false; optimal.space.graph.len()];
        let mut is_new = |&id: &usize| !mem::replace(&mut is_listed[id], true);
        let mut ids: Vec<u32> = optimal.starts().filter(&mut is_new).map(|id| id as u32).collect();
        let mut done = 0;
        while let Some(&id) = ids.get(done) {
            let targets = optimal.edges(id as usize).map(|edge| optimal.space.graph.target(edge));
            ids.extend(targets.filter(&mut is_new).map(|id| id as u32));
            done += 1;
        }
        optimal.ids = ids;
        optimal
    }

    /// Their cost, or `None` if there are none.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// The same in the problem's own unit, where its costs are real numbers.
    pub fn real_cost(&self) -> Option<f64> {
        self.cost.map(|cost| cost as f64 / self.space.problem.cost_scale().unwrap_or(1.0))
    }

    /// The work that finding them took.
    pub fn stats(&self) -> crate::Stats {
        self.space.stats
    }

    /// How many there are.
    pub fn count(&self) -> &Count {
        self.count.get_or_init(|| self.count_paths())
    }

    /// The states that lie on any of them.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.ids.iter().map(|&id| &self.space.states()[id as usize])
    }

    /// Each of them, made on demand, in the order of `successors`. If they are infinitely many, the
    /// order is only fixed, and the iterator never ends.
    ///
    /// # Panics
    ///
    /// If the problem no longer gives a step that it gave before.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<P::State, P::Label>> {
        let unstable = "successors differ between calls; `check` finds the state";
        self.paths().map(move |(start, edges)| self.play(start, &edges).expect(unstable))
    }

    /// Follows `edges` with the states that the problem gives. Where `Eq` merges symmetric states, one
    /// of those may list its steps in another order than the stored state did. So an edge stands for
    /// "the n-th step of this cost to this state".
    fn play(&self, start: usize, edges: &[usize]) -> Option<Solution<P::State, P::Label>> {
        let Space { problem, graph, .. } = &*self.space;
        let (mut states, mut labels, mut id) = (vec![graph.states()[start].clone()], Vec::new(), start);
        for &edge in edges {
            let (target, cost) = (graph.target(edge), graph.cost(edge));
            let is_parallel = |&other: &usize| graph.target(other) == target && graph.cost(other) == cost;
            let earlier = (graph.edges(id).start..edge).filter(is_parallel).count();
            let (from, mut parallel) = (states.last()?, Vec::new());
            problem.successors(from, |label, next| {
                if next == graph.states()[target] && problem.cost(from, &label) == cost {
                    parallel.push((label, next));
                }
            });
            let (label, next) = parallel.into_iter().nth(earlier)?;
            labels.push(label);
            states.push(next);
            id = target;
        }
        Some(
            Solution::new(states, labels, edges.iter().map(|&edge| graph.cost(edge)).sum())
                .scaled_as(problem),
        )
    }

    /// Each solution as its start and its edges.
    pub(super) fn paths(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        self.starts().flat_map(move |start| {
            let mut forks = vec![self.fork(start)];
            iter::from_fn(move || {
                while let Some(&edge) = forks.last().map(|fork| fork.edges.get(fork.taken))? {
                    forks.push(self.fork(self.space.graph.target(edge)));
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

    fn fork(&self, id: usize) -> Fork {
        let mut edges: Vec<_> = self.edges(id).collect();
        if *self.count() == Count::Infinite {
            // Taking first edges must lead to a goal, not round a cycle.
            edges.sort_by_key(|&edge| self.space.graph.target(edge) != self.space.distances.next(id));
        }
        Fork { edges, taken: 0 }
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        self.space
            .graph
            .starts()
            .filter(|&id| self.cost.is_some() && self.space.distances.get(id) == self.cost)
    }

    /// The edges from `id` that lose nothing on the way to a goal.
    fn edges(&self, id: usize) -> impl Iterator<Item = usize> {
        let Space { graph, distances, .. } = &*self.space;
        let edges = if self.space.is_goal(id) { 0..0 } else { graph.edges(id) };
        edges.filter(move |&edge| {
            let rest = distances.get(graph.target(edge));
            rest.and_then(|rest| rest.checked_add(graph.cost(edge))) == distances.get(id)
        })
    }

    /// Passes counts forward in topological order. Only states with some but not all of their ways
    /// in counted hold a number, and any left at the end lie on or behind a cycle.
    fn count_paths(&self) -> Count {
        // A start has one more way in, from outside the graph.
        let mut ways_in = vec![0_u32; self.space.graph.len()];
        let edges = self.ids.iter().flat_map(|&id| self.edges(id as usize));
        self.starts().chain(edges.map(|edge| self.space.graph.target(edge))).for_each(|id| ways_in[id] += 1);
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
            self.edges(id).for_each(|edge| arrive(self.space.graph.target(edge), &paths, &mut counted));
            if self.space.is_goal(id) {
                total += paths;
            }
        }
        if counting.is_empty() { Count::Finite(total) } else { Count::Infinite }
    }
}
