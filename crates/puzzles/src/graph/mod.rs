//! Trips through a graph that comes from a file: DIMACS, Matrix Market, an edge list of networkx, or rows of `from to [cost]`.
//!
//! ```
//! use puzzles::graph::{AnyGraph, Options};
//! use search_core::{Dijkstra, Engine};
//!
//! let edges = "from,to,km\nPort,Bridge,2\nBridge,Old Mill,3\nPort,Old Mill,9";
//! let AnyGraph::Whole(graph) = AnyGraph::read(edges.as_bytes(), Options::default())? else { panic!() };
//! let best = Dijkstra.solve(&graph.trip("Port", "Old Mill")?).into_solution()?;
//! assert_eq!((best.cost(), best.labels()[0].to_string()), (5, "Bridge".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a `petgraph` graph that your program already has, see `GraphProblem` in `search-core`.

mod columns;
mod costs;
mod counts;
mod edges;
mod error;
mod file;
mod names;
mod networkx;
mod numbered;
mod rows;
mod table;
mod top;
mod trips;

use std::fmt;

use judge_io::Notation;
use search_core::{Cost, Problem, Ranking, Reverse, rank_by};

pub use columns::Columns;
use edges::Adjacency;
pub use edges::{Options, Ways};
pub use error::GraphError;
use names::Names;
pub use names::Spelling;
pub use trips::format;

/// A graph with the type of cost that its file calls for.
#[derive(Debug)]
pub enum AnyGraph {
    /// Every cost is a whole number. An edge without a cost has 1.
    Whole(Graph<u64>),
    /// Some cost has a fraction.
    Real(Graph<f64>),
}

/// Named nodes and their edges. Of several edges from one node to another it has the cheapest.
pub struct Graph<C> {
    names: Names,
    forward: Adjacency<C>,
    /// The edges turned round, unless each has its way back.
    backward: Option<Adjacency<C>>,
    has_unit_costs: bool,
    bytes: usize,
}

impl<C> fmt::Debug for Graph<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("nodes", &self.names.len()).finish_non_exhaustive()
    }
}

impl<C> Graph<C> {
    /// The problem of getting from one node to another.
    pub fn trip(&self, from: &str, to: &str) -> Result<Trip<'_, C>, GraphError> {
        Ok(Trip { graph: self, from: self.node(from)?, to: self.node(to)? })
    }

    /// The node with this `name`, such as for [`Landmarks`](search_core::Landmarks) on any of the graph's trips.
    pub fn node(&self, name: &str) -> Result<Node, GraphError> {
        self.names.find(name).ok_or_else(|| GraphError::UnknownNode(name.to_owned()))
    }

    /// The problem of getting from one node to another, each of which `pick` chooses by giving a number below the count that it gets.
    ///
    /// # Panics
    ///
    /// If a number is not below the count.
    pub fn picked_trip(&self, mut pick: impl FnMut(usize) -> usize) -> Trip<'_, C> {
        let [from, to] = [(); 2].map(|()| pick(self.names.len()));
        assert!(from.max(to) < self.names.len(), "a node is picked by a number below the count");
        Trip { graph: self, from: Node(from as u32), to: Node(to as u32) }
    }

    /// All its nodes.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<C> {
        (0..self.names.len() as u32).map(Node)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    fn backward(&self) -> &Adjacency<C> {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}

/// A node, by its place among the graph's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(u32);

/// A start and a goal in a [`Graph`].
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a, C> {
    graph: &'a Graph<C>,
    from: Node,
    to: Node,
}

impl<C> Trip<'_, C> {
    /// This trip with another goal, which is a state that one of its own paths has reached.
    #[must_use]
    pub fn ending_at(self, goal: Node) -> Self {
        Self { to: goal, ..self }
    }
}

/// A step along an edge. It displays as the name of the node that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Hop<'a, C> {
    graph: &'a Graph<C>,
    to: Node,
    cost: C,
}

impl<C: Cost> PartialEq for Hop<'_, C> {
    fn eq(&self, other: &Self) -> bool {
        (self.to, self.cost) == (other.to, other.cost)
    }
}

impl<C> fmt::Display for Hop<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.graph.names.of(self.to))
    }
}

impl<'a, C: Cost> Problem<C> for Trip<'a, C> {
    type State = Node;
    type Label = Hop<'a, C>;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.from]
    }

    fn is_goal(&self, node: &Node) -> bool {
        *node == self.to
    }

    #[inline]
    fn successors(&self, &Node(node): &Node, mut emit: impl FnMut(Hop<'a, C>, Node)) {
        let (graph, (ends, costs)) = (self.graph, self.graph.forward.of(node));
        for (&to, &cost) in ends.iter().zip(costs) {
            emit(Hop { graph, to: Node(to), cost }, Node(to));
        }
    }

    fn cost(&self, _: &Node, hop: &Hop<'a, C>) -> C {
        hop.cost
    }

    fn has_unit_costs(&self) -> bool {
        self.graph.has_unit_costs
    }

    fn ranking(&self) -> Option<impl Ranking<Node>> {
        Some(rank_by(self.graph.names.len(), |&Node(node)| node as usize))
    }

    fn reverse(&self) -> Option<&impl Reverse<Node, C>> {
        Some(self)
    }
}

impl<C: Cost> Reverse<Node, C> for Trip<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = Node> {
        [self.to]
    }

    #[inline]
    fn predecessors(&self, &Node(node): &Node, emit: impl FnMut(Node)) {
        self.graph.backward().of(node).0.iter().copied().map(Node).for_each(emit);
    }

    #[inline]
    fn step_cost(&self, &Node(from): &Node, &Node(to): &Node) -> Option<C> {
        let (ends, costs) = self.graph.backward().of(to);
        Some(costs[ends.binary_search(&from).ok()?])
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}

impl<C: Cost> Notation<C> for Trip<'_, C> {
    fn caption(&self, &node: &Node) -> String {
        self.graph.names.of(node).into_owned()
    }

    fn picture(&self, node: &Node) -> String {
        self.caption(node)
    }
}
