//! The problems that the tests search.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::{Engine, Engines, Problem, Promise, Ranking, Reverse, rank_by};

pub fn engines<'a, P: Problem>(promise: Promise) -> Vec<&'a dyn Engine<P>> {
    Engines::builtin().iter().copied().filter(|engine| engine.promise() == promise).collect()
}

/// The engines that keep every state, and that apply to any problem.
pub const STORING: [&str; 3] = ["bfs", "dijkstra", "astar"];
pub const DEPTH_FIRST: [&str; 2] = ["iddfs", "idastar"];

pub fn named<'a, P: Problem>(name: &str) -> &'a dyn Engine<P> {
    Engines::builtin().named(name).unwrap()
}

/// A value of [`Graph::ranks`] for each kind of store.
pub const RANKS: [Option<usize>; 3] = [None, Some(100), Some(5000)];

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: u64,
}

/// An explicit graph. An edge's label is its index.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: usize,
    pub edges: Vec<Edge>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<u64>,
    /// How many ranks it claims, if it has a ranking. The number decides which store a search gets.
    pub ranks: Option<usize>,
}

impl Graph {
    /// From node 0 to `goal`, along edges given as (from, to, cost).
    pub fn new(edges: &[(usize, usize, u64)], goal: usize) -> Self {
        let nodes = edges.iter().map(|&(from, to, _)| from.max(to)).fold(goal, usize::max) + 1;
        let edges = edges.iter().map(|&(from, to, cost)| Edge { from, to, cost }).collect();
        Self { nodes, edges, starts: vec![0], goals: vec![goal], ..Self::default() }
    }

    pub fn from(&self, node: usize) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.from == node)
    }

    /// The least cost from `node` to a goal, by `pathfinding`.
    pub fn distance(&self, node: usize) -> Option<u64> {
        let successors = |&node: &usize| self.from(node).map(|edge| (edge.to, edge.cost));
        pathfinding::prelude::dijkstra(&node, successors, |node| self.goals.contains(node))
            .map(|(_, cost)| cost)
    }
}

impl Problem for Graph {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize)) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.from == node)
            .for_each(|(index, edge)| emit(index, edge.to));
    }

    fn cost(&self, _: &usize, &edge: &usize) -> u64 {
        self.edges[edge].cost
    }

    fn estimate(&self, &node: &usize) -> u64 {
        self.estimates.get(node).copied().unwrap_or(0)
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        self.ranks.map(|count| rank_by(count, |&node| node))
    }

    fn reverse(&self) -> Option<&impl Reverse<usize>> {
        Some(self)
    }
}

impl Reverse<usize> for Graph {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &usize, emit: impl FnMut(usize)) {
        self.edges.iter().filter(|edge| edge.to == node).map(|edge| edge.from).for_each(emit);
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() }
}

/// Graphs with cycles, self-loops, parallel edges, free steps, small or huge costs, any number of
/// starts and goals, and an estimate that is admissible and seldom consistent.
pub fn graphs(most_nodes: usize) -> impl Strategy<Value = Graph> {
    (1..=most_nodes, prop_oneof![Just(1_u64), Just(3), Just(200), Just(1 << 50)]).prop_flat_map(|(nodes, dearest)| {
        let edge = (0..nodes, 0..nodes, 0..=dearest).prop_map(|(from, to, cost)| Edge { from, to, cost });
        let some_nodes = || prop_oneof![1 => prop::collection::vec(0..nodes, 0..4), 2 => prop::collection::vec(0..nodes, 1)];
        let shares = prop::collection::vec(0..=4_u64, nodes);
        (prop::collection::vec(edge, 0..=3 * nodes), some_nodes(), some_nodes(), shares, prop::sample::select(&RANKS[..])).prop_map(
            move |(edges, starts, goals, shares, ranks)| {
                let graph = Graph { nodes, edges, starts, goals, estimates: Vec::new(), ranks };
                let estimates = (0..nodes).map(|node| graph.distance(node).unwrap_or(dearest) * shares[node] / 4).collect();
                Graph { estimates, ..graph }
            },
        )
    })
}

/// The states 0 to `length` in a row, with an exact estimate.
pub struct Line {
    pub length: u64,
}

impl Problem for Line {
    type State = u64;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn is_goal(&self, &at: &u64) -> bool {
        at == self.length
    }

    fn successors(&self, &at: &u64, mut emit: impl FnMut((), u64)) {
        self.predecessors(&at, |next| emit((), next));
    }

    fn estimate(&self, &at: &u64) -> u64 {
        self.length - at
    }

    fn reverse(&self) -> Option<&impl Reverse<u64>> {
        Some(self)
    }
}

impl Reverse<u64> for Line {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [self.length]
    }

    fn predecessors(&self, &at: &u64, emit: impl FnMut(u64)) {
        at.checked_sub(1).into_iter().chain((at < self.length).then_some(at + 1)).for_each(emit);
    }
}

/// A binary tree that no search can exhaust grows from the start, and another leads into the goal.
pub struct Endless;

impl Problem for Endless {
    type State = i64;
    type Label = bool;

    fn starts(&self) -> impl IntoIterator<Item = i64> {
        [1]
    }

    fn is_goal(&self, &node: &i64) -> bool {
        node == -1
    }

    fn successors(&self, &node: &i64, mut emit: impl FnMut(bool, i64)) {
        if node > 0 {
            emit(false, 2 * node);
            emit(true, 2 * node + 1);
        } else {
            emit(false, node / 2);
        }
    }

    fn reverse(&self) -> Option<&impl Reverse<i64>> {
        Some(self)
    }
}

impl Reverse<i64> for Endless {
    fn goals(&self) -> impl IntoIterator<Item = i64> {
        [-1]
    }

    fn predecessors(&self, &node: &i64, mut emit: impl FnMut(i64)) {
        emit(2 * node);
        emit(2 * node - 1);
    }
}
