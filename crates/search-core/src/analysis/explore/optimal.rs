//! All optimal solutions, as the graph of the edges that lie on one.

use std::collections::{HashMap, VecDeque};
use std::ops::Deref;
use std::sync::OnceLock;
use std::{fmt, iter, mem};

use num_bigint::BigUint;

use super::Space;
use crate::problem::{Cost, Problem};
use crate::run::{NamedStep, Reason, Solution, Stats};

/// The solutions of least cost, from [`all_optimal`](crate::all_optimal) or [`Space::optimal`].
///
/// A solution ends at the first goal that it meets, and
/// two steps between the same states make two solutions. Real costs tie if the rounding of their steps can explain
/// the difference.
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
pub struct Optimal<'s, P: Problem<C>, C: Cost = u64> {
    space: Held<'s, P, C>,
    /// A start from which they cost least.
    best_start: Option<usize>,
    /// The states on any optimal solution.
    ids: Vec<u32>,
    /// Counted when first asked for.
    count: OnceLock<Count>,
}

opaque_debug!([P: Problem<C>, C: Cost] Optimal<'_, P, C>);

enum Held<'s, P: Problem<C>, C: Cost> {
    Borrowed(&'s Space<P, C>),
    Owned(Box<Space<P, C>>),
}

impl<P: Problem<C>, C: Cost> Deref for Held<'_, P, C> {
    type Target = Space<P, C>;

    fn deref(&self) -> &Space<P, C> {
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

impl<'s, P: Problem<C>, C: Cost> Optimal<'s, P, C> {
    pub(super) fn borrowing(space: &'s Space<P, C>) -> Self {
        Self::new(Held::Borrowed(space))
    }

    pub(super) fn owning(space: Space<P, C>) -> Self {
        Self::new(Held::Owned(Box::new(space)))
    }

    fn new(space: Held<'s, P, C>) -> Self {
        let starts = space.graph.starts().filter_map(|id| Some((id, space.distances.get(id)?)));
        let best_start = starts
            .reduce(|a, b| if space.distances.slack().is_less(b.1, a.1) { b } else { a })
            .map(|(id, _)| id);
        let mut optimal = Self { space, best_start, ids: Vec::new(), count: OnceLock::new() };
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
    pub fn cost(&self) -> Option<C> {
        self.space.distances.get(self.best_start?)
    }

    /// The same as [one real number](Cost::to_real).
    pub fn real_cost(&self) -> Option<f64> {
        self.cost().map(C::to_real)
    }

    /// The work that finding them took.
    pub fn stats(&self) -> Stats<C> {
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

    /// Whether one of them has so many steps. Where steps differ in cost, equally cheap solutions can differ in length.
    /// Lengths that need more steps than there are [`states`](Self::states) are not tried.
    pub fn has_length(&self, steps: usize) -> bool {
        let mut layer: Vec<usize> = self.starts().filter(|_| steps < self.ids.len()).collect();
        for _ in 0..steps.min(self.ids.len()) {
            layer = layer
                .iter()
                .flat_map(|&id| self.edges(id))
                .map(|edge| self.space.graph.target(edge))
                .collect();
            layer.sort_unstable();
            layer.dedup();
        }
        layer.iter().any(|&id| self.space.is_goal(id))
    }

    /// Each of them, made on demand, in the order of `successors`. If they are infinitely many, the
    /// order is only fixed, and the iterator never ends.
    ///
    /// # Panics
    ///
    /// If the problem no longer gives a step that it gave before.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<P::State, P::Label, C>> {
        let unstable = "successors differ between calls; `check` finds the state";
        self.paths().map(move |(start, edges)| self.play(start, &edges).expect(unstable))
    }

    fn play(&self, start: usize, edges: &[usize]) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let (Space { problem, graph, .. }, mut id) = (&*self.space, start);
        let steps = edges.iter().map(|&edge| {
            let (target, cost) = (graph.target(edge), graph.cost(edge));
            let is_parallel = |&other: &usize| graph.target(other) == target && graph.cost(other) == cost;
            let earlier =
                (graph.edges(mem::replace(&mut id, target)).start..edge).filter(is_parallel).count();
            NamedStep { to: &graph.states()[target], cost, earlier }
        });
        Solution::along(problem, graph.states()[start].clone(), steps)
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
            .filter(|&id| self.best_start.is_some_and(|best| self.space.distances.ties(best, C::ZERO, id)))
    }

    /// The edges from `id` that lose nothing on the way to a goal.
    fn edges(&self, id: usize) -> impl Iterator<Item = usize> {
        let Space { graph, distances, .. } = &*self.space;
        let edges = if self.space.is_goal(id) { 0..0 } else { graph.edges(id) };
        edges.filter(move |&edge| distances.ties(id, graph.cost(edge), graph.target(edge)))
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
