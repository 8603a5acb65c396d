//! `pathfinding` and `petgraph`, called directly. They get the problem's own states and successor
//! code, collected on the stack in arrays of `N`, and 32-bit costs, which are their fastest.

use std::hint::black_box;

use arrayvec::ArrayVec;
use petgraph::csr::Csr;
use petgraph::visit::EdgeRef;
use search_core::{Limits, Problem, explore};

use crate::Optimum;

/// The problem's only start.
pub fn start<P: Problem>(problem: &P) -> P::State {
    problem.starts().into_iter().next().expect("a case has a start")
}

/// The steps of a path.
pub fn steps<S>(path: Option<Vec<S>>) -> Optimum {
    black_box(path).map(|path| path.len() as u64 - 1)
}

fn cost<S>(found: Option<(Vec<S>, u32)>) -> Optimum {
    black_box(found).map(|(_, cost)| cost.into())
}

#[inline(always)]
fn successors<const N: usize, P: Problem>(problem: &P, state: &P::State) -> ArrayVec<P::State, N> {
    let mut all = ArrayVec::new();
    problem.successors(state, |_, next| all.push(next));
    all
}

#[inline(always)]
fn priced<const N: usize, P: Problem>(problem: &P, state: &P::State) -> ArrayVec<(P::State, u32), N> {
    let mut all = ArrayVec::new();
    problem.successors(state, |label, next| all.push((next, problem.cost(state, &label) as u32)));
    all
}

/// `pathfinding::bfs`
pub fn bfs<const N: usize, P: Problem>(problem: &P) -> Optimum {
    steps(pathfinding::prelude::bfs(
        &start(problem),
        |s| successors::<N, P>(problem, s),
        |s| problem.is_goal(s),
    ))
}

/// `pathfinding::dijkstra`
pub fn dijkstra<const N: usize, P: Problem>(problem: &P) -> Optimum {
    cost(pathfinding::prelude::dijkstra(
        &start(problem),
        |s| priced::<N, P>(problem, s),
        |s| problem.is_goal(s),
    ))
}

/// `pathfinding::astar`
pub fn astar<const N: usize, P: Problem>(problem: &P) -> Optimum {
    let estimate = |s: &P::State| problem.estimate(s) as u32;
    cost(pathfinding::prelude::astar(
        &start(problem),
        |s| priced::<N, P>(problem, s),
        estimate,
        |s| problem.is_goal(s),
    ))
}

/// `pathfinding::idastar`
pub fn idastar<const N: usize, P: Problem>(problem: &P) -> Optimum {
    let estimate = |s: &P::State| problem.estimate(s) as u32;
    cost(pathfinding::prelude::idastar(
        &start(problem),
        |s| priced::<N, P>(problem, s),
        estimate,
        |s| problem.is_goal(s),
    ))
}

/// A space as `petgraph`'s most compact graph. Building it is not timed.
pub struct Explicit<S> {
    graph: Csr<S, u32>,
    nodes: std::collections::HashMap<S, u32>,
}

impl<S: Copy + Eq + std::hash::Hash + Default> Explicit<S> {
    /// All that `problem` reaches, with its costs.
    pub fn of<P: Problem<State = S>>(problem: &P) -> Self {
        let copy = explore(problem, &Limits::default()).expect("the space fits").to_petgraph();
        let priced = copy.edge_references().map(|edge| {
            let cost = problem.cost(&copy[edge.source()], edge.weight()) as u32;
            (edge.source().index() as u32, edge.target().index() as u32, cost)
        });
        let mut edges: Vec<_> = priced.collect();
        edges.sort_unstable();
        let mut graph: Csr<S, u32> =
            Csr::from_sorted_edges(&edges).expect("the edges are sorted and distinct");
        let nodes: std::collections::HashMap<_, _> = copy.node_weights().copied().zip(0..).collect();
        for (&state, &node) in &nodes {
            graph[node] = state;
        }
        Self { graph, nodes }
    }

    /// `petgraph::algo::dijkstra`, which gives only the cost, to the state `goal`.
    pub fn dijkstra<P: Problem<State = S>>(&self, problem: &P, goal: S) -> Optimum {
        let (start, goal) = (self.nodes[&start(problem)], self.nodes[&goal]);
        petgraph::algo::dijkstra(&self.graph, start, Some(goal), |edge| *edge.weight())
            .get(&goal)
            .map(|&cost| cost.into())
    }

    /// `petgraph::algo::astar`
    pub fn astar<P: Problem<State = S>>(&self, problem: &P) -> Optimum {
        let found = petgraph::algo::astar(
            &self.graph,
            self.nodes[&start(problem)],
            |node| problem.is_goal(&self.graph[node]),
            |edge| *edge.weight(),
            |node| problem.estimate(&self.graph[node]) as u32,
        );
        cost(found.map(|(cost, path)| (path, cost)))
    }
}
