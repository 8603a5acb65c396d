//! Short queries in large spaces, which must cost in proportion to what they visit.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use search_core::{AStar, Dijkstra, Engine, GraphProblem, Problem, weighted};

use crate::Optimum;
use crate::cases::Random;

const SIDE: i32 = 2048;

type Cell = (i32, i32);

/// A trip of 20 steps on an open grid of 2048 × 2048.
fn short_trip() -> impl Problem<State = Cell> {
    let is_inside = |&((x, y), _): &(Cell, u32)| (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
    let steps = move |&(x, y): &Cell| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|next| (next, 1)).into_iter().filter(is_inside)
    };
    weighted((1000, 1000), steps, |&at| at == (1010, 1010))
        .with_estimate(|&(x, y)| x.abs_diff(1010) + y.abs_diff(1010))
}

/// That trip by A*, hashed.
pub fn unranked_trip() -> Optimum {
    Some(AStar.solve(&short_trip()).into_solution().ok()?.cost())
}

/// The same with a ranking of the whole grid.
pub fn ranked_trip() -> Optimum {
    let trip = short_trip().with_ranking((SIDE * SIDE).unsigned_abs() as usize, |&(x, y)| {
        (y * SIDE + x).unsigned_abs() as usize
    });
    Some(AStar.solve(&trip).into_solution().ok()?.cost())
}

/// A road through two million towns, and from each a dear one to some other.
pub struct Towns(DiGraph<(), u32>);

impl Default for Towns {
    fn default() -> Self {
        const TOWNS: u32 = 2_000_000;
        let mut random = Random(2);
        let roads = |town| [(town, (town + 1) % TOWNS, 1), (town, random.below(TOWNS as usize) as u32, 20)];
        Self(DiGraph::from_edges((0..TOWNS).flat_map(roads)))
    }
}

impl Towns {
    /// Dijkstra's algorithm through `GraphProblem`, the making of which counts too.
    pub fn ours(&self, [from, to]: [u32; 2]) -> Optimum {
        let trip = GraphProblem::new(&self.0, from.into(), |town| town == to.into(), |road| *road.weight());
        Some(Dijkstra.solve(&trip).into_solution().ok()?.cost())
    }

    /// The same by `petgraph`, whose `astar` also gives the path.
    pub fn theirs(&self, [from, to]: [u32; 2]) -> Optimum {
        let found = petgraph::algo::astar(
            &self.0,
            from.into(),
            |town| town == NodeIndex::from(to),
            |road| *EdgeRef::weight(&road),
            |_| 0,
        );
        found.map(|(cost, _)| cost.into())
    }
}
