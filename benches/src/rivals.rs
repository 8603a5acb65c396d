//! `pathfinding` and `petgraph`, called directly. They get the problem's own states and successor
//! code, with 32-bit costs. Successors reach them through one reused buffer of `N`, which they run
//! faster on than on an array returned by value.

use std::array;
use std::cell::Cell;
use std::hint::black_box;

use arrayvec::ArrayVec;
use petgraph::csr::Csr;
use petgraph::visit::EdgeRef;
use search_core::{Cost, Limits, Problem, explore};

use crate::Optimum;

/// The problem's only start.
pub fn start<P: Problem<C>, C: Cost>(problem: &P) -> P::State {
    problem.starts().into_iter().next().expect("a case has a start")
}

/// The steps of a path.
pub fn steps<S>(path: Option<Vec<S>>) -> Optimum {
    black_box(path).map(|path| path.len() as u64 - 1)
}

fn cost<S>(found: Option<(Vec<S>, u32)>) -> Optimum {
    black_box(found).map(|(_, cost)| cost.into())
}

struct Buffer<T, const N: usize>([Cell<T>; N]);

impl<T: Copy, const N: usize> Buffer<T, N> {
    fn new(filler: T) -> Self {
        Self(array::from_fn(|_| Cell::new(filler)))
    }

    #[inline(always)]
    fn fill<P: Problem<C>, C: Cost>(
        &self,
        problem: &P,
        state: &P::State,
        item: impl Fn(P::Label, P::State) -> T,
    ) -> &[Cell<T>] {
        let mut count = 0;
        problem.successors(
            state,
            #[inline(always)]
            |label, next| {
                self.0[count].set(item(label, next));
                count += 1;
            },
        );
        &self.0[..count]
    }
}

impl<S: Copy, const N: usize> Buffer<(S, u32), N> {
    #[inline(always)]
    fn priced<'a, P: Problem<C, State = S>, C: Cost>(
        &'a self,
        problem: &P,
        state: S,
    ) -> impl Iterator<Item = (S, u32)> + use<'a, S, N, P, C> {
        self.fill(problem, &state, |label, next| (next, problem.cost(&state, &label).to_units() as u32))
            .iter()
            .map(Cell::get)
    }
}

/// `pathfinding::bfs`
pub fn bfs<const N: usize, P: Problem<State: Copy>>(problem: &P) -> Optimum {
    let buffer = Buffer::<_, N>::new(start(problem));
    let successors = |state: &P::State| buffer.fill(problem, state, |_, next| next).iter().map(Cell::get);
    steps(pathfinding::prelude::bfs(&start(problem), successors, |state| problem.is_goal(state)))
}

/// `pathfinding::bfs` on states that are not `Copy`, collected on the stack.
pub fn bfs_owned<const N: usize, P: Problem>(problem: &P) -> Optimum {
    let successors = |state: &P::State| {
        let mut all = ArrayVec::<_, N>::new();
        problem.successors(state, |_, next| all.push(next));
        all
    };
    steps(pathfinding::prelude::bfs(&start(problem), successors, |state| problem.is_goal(state)))
}

/// `pathfinding::dijkstra`
pub fn dijkstra<const N: usize, P: Problem<C, State: Copy>, C: Cost>(problem: &P) -> Optimum {
    let buffer = Buffer::<_, N>::new((start(problem), 0));
    cost(pathfinding::prelude::dijkstra(
        &start(problem),
        |&state| buffer.priced(problem, state),
        |state| problem.is_goal(state),
    ))
}

/// `pathfinding::astar`
pub fn astar<const N: usize, P: Problem<C, State: Copy>, C: Cost>(problem: &P) -> Optimum {
    let (buffer, estimate) = (Buffer::<_, N>::new((start(problem), 0)), |state: &P::State| {
        problem.estimate(state).to_units() as u32
    });
    cost(pathfinding::prelude::astar(
        &start(problem),
        |&state| buffer.priced(problem, state),
        estimate,
        |state| problem.is_goal(state),
    ))
}

/// `pathfinding::idastar`
pub fn idastar<const N: usize, P: Problem<State: Copy>>(problem: &P) -> Optimum {
    let (buffer, estimate) =
        (Buffer::<_, N>::new((start(problem), 0)), |state: &P::State| problem.estimate(state) as u32);
    cost(pathfinding::prelude::idastar(
        &start(problem),
        |&state| buffer.priced(problem, state),
        estimate,
        |state| problem.is_goal(state),
    ))
}

/// A space as `petgraph`'s most compact graph. Building it is not timed.
pub struct Explicit<S> {
    graph: Csr<S, u32>,
    nodes: std::collections::HashMap<S, u32>,
}

impl<S: Copy + Eq + std::hash::Hash + Default> Explicit<S> {
    /// All that `problem` reaches, with its costs.
    pub fn of<P: Problem<C, State = S>, C: Cost>(problem: &P) -> Self {
        let copy = explore(problem, &Limits::default()).expect("the space fits").to_petgraph();
        let priced = copy.edge_references().map(|edge| {
            let cost = problem.cost(&copy[edge.source()], edge.weight()).to_units() as u32;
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
    pub fn dijkstra<P: Problem<C, State = S>, C: Cost>(&self, problem: &P, goal: S) -> Optimum {
        let (start, goal) = (self.nodes[&start(problem)], self.nodes[&goal]);
        petgraph::algo::dijkstra(&self.graph, start, Some(goal), |edge| *edge.weight())
            .get(&goal)
            .map(|&cost| cost.into())
    }

    /// `petgraph::algo::astar`
    pub fn astar<P: Problem<C, State = S>, C: Cost>(&self, problem: &P) -> Optimum {
        let found = petgraph::algo::astar(
            &self.graph,
            self.nodes[&start(problem)],
            |node| problem.is_goal(&self.graph[node]),
            |edge| *edge.weight(),
            |node| problem.estimate(&self.graph[node]).to_units() as u32,
        );
        cost(found.map(|(cost, path)| (path, cost)))
    }
}
