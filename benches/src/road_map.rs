//! A graph like a road map, loaded from the text of an edge list as the command loads it.

use std::fmt::Write;

use petgraph::Directed;
use petgraph::csr::Csr;
use petgraph::graph::DiGraph;
use petgraph::visit::{EdgeRef, IntoEdges, Visitable};
use puzzles::graph::{AnyGraph, Graph, Options};
use search_core::{Landmarks, Limits};

use crate::Optimum;
use crate::cases::Random;

/// Junctions on a square lattice. A quarter of the streets are missing, and every 25th is a highway, which is whole
/// and three times as quick. Each road is listed both ways.
pub struct RoadMap {
    side: u32,
    roads: Vec<(u32, u32, u32)>,
}

impl RoadMap {
    /// A map of `side` × `side` junctions.
    pub fn new(side: u32) -> Self {
        let (mut random, mut roads) = (Random(17), Vec::new());
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let from = row * side + column;
            for (along, across, to) in [(column, row, from + 1), (row, column, from + side)] {
                let (is_highway, seconds) = (across % 25 == 0, 30 + random.below(300) as u32);
                if along + 1 < side && (is_highway || random.below(4) > 0) {
                    let seconds = if is_highway { seconds / 3 } else { seconds };
                    roads.extend([(from, to, seconds), (to, from, seconds)]);
                }
            }
        }
        roads.sort_unstable();
        Self { side, roads }
    }

    /// Rows of `from,to,seconds`.
    pub fn text(&self) -> String {
        let mut text = "from,to,seconds\n".to_owned();
        for (from, to, seconds) in &self.roads {
            writeln!(text, "{from},{to},{seconds}").expect("a string takes any text");
        }
        text
    }

    /// The text of a DIMACS file with these roads. That format numbers the junctions from 1.
    pub fn dimacs(&self) -> String {
        let mut text = format!("p sp {} {}\n", self.side * self.side, self.roads.len());
        for (from, to, seconds) in &self.roads {
            writeln!(text, "a {} {} {seconds}", from + 1, to + 1).expect("a string takes any text");
        }
        text
    }

    /// So many pairs of junctions, drawn at random from those that have a road.
    pub fn queries(&self, count: usize) -> Vec<[u32; 2]> {
        let mut random = Random(self.side.into());
        (0..count).map(|_| [(); 2].map(|()| self.roads[random.below(self.roads.len())].0)).collect()
    }

    /// The map as `petgraph`'s most compact graph.
    pub fn compact(&self) -> Csr<(), u32, Directed, u32> {
        Csr::from_sorted_edges(&self.roads).expect("they are sorted")
    }

    /// The map as its usual one.
    pub fn linked(&self) -> DiGraph<(), u32> {
        DiGraph::from_edges(&self.roads)
    }
}

/// The graph of an edge list.
pub fn load(text: &str) -> Graph<u64> {
    match AnyGraph::read(text.as_bytes(), Options::default()) {
        Ok(AnyGraph::Whole(graph)) => graph,
        other => panic!("{other:?}"),
    }
}

/// The sum of the least costs, by landmarks, as the command finds them.
pub fn ours(graph: &Graph<u64>, queries: &[[u32; 2]]) -> Optimum {
    let mut landmarks = Landmarks::new(graph.picked_trip(|_| 0), &Limits::default());
    let cost = |ends: &[u32; 2]| {
        let [from, to] = ends.map(|end| graph.node(&end.to_string()).ok());
        Some(landmarks.solve(from?, to?).solution().map_or(0, search_core::Solution::cost))
    };
    queries.iter().map(cost).sum()
}

/// The same by `petgraph`. An edge list has no coordinates, so neither side has an estimate.
pub fn theirs<G>(graph: G, queries: &[[u32; 2]]) -> u64
where
    G: IntoEdges<EdgeWeight = u32, NodeId: From<u32> + Eq + std::hash::Hash> + Visitable,
{
    let cost = |&[from, to]: &[u32; 2]| {
        let found =
            petgraph::algo::astar(graph, from.into(), |at| at == to.into(), |road| *road.weight(), |_| 0);
        found.map_or(0, |(cost, _)| u64::from(cost))
    };
    queries.iter().map(cost).sum()
}

/// A line with the least cost of each of `queries`, by the contraction hierarchy of `fast_paths`, for a graph in a DIMACS file.
pub fn by_fast_paths(dimacs: &str, queries: &str) -> String {
    fn numbers<const COUNT: usize>(line: &str) -> [usize; COUNT] {
        let mut words = line.split(' ');
        std::array::from_fn(|_| words.next().and_then(|word| word.parse().ok()).expect("it is a number"))
    }
    let mut roads = fast_paths::InputGraph::new();
    for [from, to, cost] in dimacs.lines().filter_map(|line| line.strip_prefix("a ")).map(numbers) {
        roads.add_edge(from - 1, to - 1, cost);
    }
    roads.freeze();
    let hierarchy = fast_paths::prepare(&roads);
    let (mut calculator, mut costs) = (fast_paths::create_calculator(&hierarchy), String::new());
    for [from, to] in queries.lines().map(numbers) {
        match calculator.calc_path(&hierarchy, from - 1, to - 1) {
            Some(path) => writeln!(costs, "{}", path.get_weight()).expect("a string takes any text"),
            None => costs.push_str("impossible\n"),
        }
    }
    costs
}
