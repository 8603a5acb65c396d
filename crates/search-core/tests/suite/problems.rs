//! The problems that the tests search.

use std::sync::OnceLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::{Engine, Engines, Problem, Promise, Ranking, Reverse, rank_by};

/// The optimal engines, and those for several threads on 1, 2 and 5.
pub fn conforming<'a, P: Problem<State: Send + Sync, Label: Send> + Sync>() -> Vec<&'a dyn Engine<P>> {
    let engines = Engines::builtin().to_vec();
    #[cfg(feature = "rayon")]
    let engines = [engines, crate::parallel::on_pools()].concat();
    engines
}

pub fn engines(promise: Promise) -> Vec<&'static dyn Engine<Graph>> {
    conforming().into_iter().filter(|engine| engine.promise() == promise).collect()
}

/// The engines that keep every state, and that apply to any problem.
pub const STORING: [&str; 3] = ["bfs", "dijkstra", "astar"];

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
    pub index: OnceLock<Index>,
}

/// The edges from and to each node.
#[derive(Clone, Debug)]
pub struct Index {
    outgoing: Vec<Vec<usize>>,
    incoming: Vec<Vec<usize>>,
}

impl Graph {
    /// From node 0 to `goal`, along edges given as (from, to, cost).
    pub fn new(edges: &[(usize, usize, u64)], goal: usize) -> Self {
        let nodes = edges.iter().map(|&(from, to, _)| from.max(to)).fold(goal, usize::max) + 1;
        let edges = edges.iter().map(|&(from, to, cost)| Edge { from, to, cost }).collect();
        Self { nodes, edges, starts: vec![0], goals: vec![goal], ..Self::default() }
    }

    /// Exactly `nodes` nodes, all reachable, with three edges each and no goal.
    pub fn tangle(nodes: usize, dearest: u64) -> Self {
        let mut random = 3414_u64;
        let mut below = |bound: u64| {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (random >> 20) % bound
        };
        let mut edges = Vec::new();
        for from in 0..nodes {
            for to in [(from + 1) % nodes, below(nodes as u64) as usize, below(nodes as u64) as usize] {
                edges.push(Edge { from, to, cost: 1 + below(dearest) });
            }
        }
        Self { nodes, edges, starts: vec![0], ..Self::default() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index =
                Index { outgoing: vec![Vec::new(); self.nodes], incoming: vec![Vec::new(); self.nodes] };
            for (number, edge) in self.edges.iter().enumerate() {
                index.outgoing[edge.from].push(number);
                index.incoming[edge.to].push(number);
            }
            index
        })
    }

    pub fn from(&self, node: usize) -> impl Iterator<Item = &Edge> {
        self.index().outgoing[node].iter().map(|&edge| &self.edges[edge])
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
        self.index().outgoing[node].iter().for_each(|&edge| emit(edge, self.edges[edge].to));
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
        self.index().incoming[node].iter().map(|&edge| self.edges[edge].from).for_each(emit);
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
                let graph = Graph { nodes, edges, starts, goals, ranks, ..Graph::default() };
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

type Neighbours<'a> = &'a (dyn Fn(i64, &mut dyn FnMut(i64)) + Sync);

/// A problem whose code is whatever a test needs. One type keeps the tests quick to build.
#[derive(Clone, Copy)]
pub struct Scripted<'a> {
    /// How many starts it has, from 0 up, and how many goals it lists, from -1 down.
    pub starts: i64,
    pub goals: i64,
    pub successors: Neighbours<'a>,
    pub predecessors: Neighbours<'a>,
    pub ranks: Option<usize>,
}

impl<'a> Scripted<'a> {
    /// One start and one goal. Without predecessors of its own, the goal is entered by an endless chain.
    pub fn new(successors: Neighbours<'a>) -> Self {
        Self { starts: 1, goals: 1, successors, predecessors: &|node, emit| emit(node - 1), ranks: None }
    }
}

impl Problem for Scripted<'_> {
    type State = i64;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = i64> {
        0..self.starts
    }

    fn is_goal(&self, node: &i64) -> bool {
        (-self.goals..0).contains(node)
    }

    fn successors(&self, &node: &i64, mut emit: impl FnMut((), i64)) {
        (self.successors)(node, &mut |next| emit((), next));
    }

    fn ranking(&self) -> Option<impl Ranking<i64>> {
        self.ranks.map(|count| rank_by(count, |&node: &i64| usize::try_from(node + self.goals).unwrap()))
    }

    fn reverse(&self) -> Option<&impl Reverse<i64>> {
        Some(self)
    }
}

impl Reverse<i64> for Scripted<'_> {
    fn goals(&self) -> impl IntoIterator<Item = i64> {
        (-self.goals..0).rev()
    }

    fn predecessors(&self, &node: &i64, mut emit: impl FnMut(i64)) {
        (self.predecessors)(node, &mut emit);
    }
}

/// A graph whose states are nodes with a disguise, which depends on the path there. It changes the order of the steps
/// and the estimate, so only the node is a right key.
pub struct Disguised<P>(pub P);

impl<P: Problem<State = usize, Label = usize>> Problem for Disguised<P> {
    type State = (usize, Box<usize>);
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.0.starts().into_iter().enumerate().map(|(place, node)| (node, Box::new(place % 3)))
    }

    fn is_goal(&self, (node, _): &Self::State) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, (node, disguise): &Self::State, mut emit: impl FnMut(usize, Self::State)) {
        let mut steps = Vec::new();
        self.0.successors(node, |edge, next| steps.push((edge, (next, Box::new((**disguise + edge) % 3)))));
        let turn = **disguise % steps.len().max(1);
        steps.rotate_left(turn);
        for (edge, next) in steps {
            emit(edge, next);
        }
    }

    fn cost(&self, (node, _): &Self::State, edge: &usize) -> u64 {
        self.0.cost(node, edge)
    }

    fn estimate(&self, (node, disguise): &Self::State) -> u64 {
        self.0.estimate(node) >> **disguise
    }

    fn reverse(&self) -> Option<&impl Reverse<Self::State>> {
        self.0.reverse().map(|_| self)
    }
}

impl<P: Problem<State = usize>> Reverse<(usize, Box<usize>)> for Disguised<P> {
    fn goals(&self) -> impl IntoIterator<Item = (usize, Box<usize>)> {
        self.0.reverse().unwrap().goals().into_iter().map(|node| (node, Box::new(2)))
    }

    fn predecessors(&self, (node, _): &(usize, Box<usize>), mut emit: impl FnMut((usize, Box<usize>))) {
        self.0.reverse().unwrap().predecessors(node, |previous| emit((previous, Box::new(1))));
    }
}

/// A graph whose states own memory, which takes other paths through the stores.
pub struct Owning<'a>(pub &'a Graph);

impl Problem for Owning<'_> {
    type State = Box<usize>;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = Box<usize>> {
        self.0.starts.iter().copied().map(Box::new)
    }

    fn is_goal(&self, node: &Box<usize>) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &Box<usize>, mut emit: impl FnMut(usize, Box<usize>)) {
        self.0.successors(node, |edge, next| emit(edge, Box::new(next)));
    }

    fn cost(&self, node: &Box<usize>, edge: &usize) -> u64 {
        self.0.cost(node, edge)
    }
}
