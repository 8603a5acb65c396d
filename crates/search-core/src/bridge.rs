//! The bridge to `petgraph`, in both directions.

use std::hash::Hash;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoEdges, NodeIndexable};

use crate::{Problem, Ranking, Space, rank_by};

impl<P: Problem> Space<'_, P> {
    /// The space as a graph with states on its nodes and labels on its edges. Node `i` holds
    /// `self.states()[i]`.
    pub fn to_petgraph(&self) -> DiGraph<P::State, P::Label> {
        let mut copy = DiGraph::with_capacity(self.graph.len(), self.graph.len());
        for state in self.states() {
            copy.add_node(state.clone());
        }
        for id in 0..self.graph.len() {
            for (edge, label) in self.graph.edges(id).zip(self.graph.labels(self.problem, id)) {
                copy.add_edge(NodeIndex::new(id), NodeIndex::new(self.graph.target(edge)), label);
            }
        }
        copy
    }
}

/// Any `petgraph` graph as a [`Problem`]: its nodes are the states, ranked by their indices.
///
/// ```
/// use petgraph::{graph::DiGraph, visit::EdgeRef};
/// use search_core::{Dijkstra, Engine, GraphProblem};
///
/// let roads = DiGraph::<(), u64>::from_edges([(0, 1, 2), (1, 2, 2), (0, 2, 5)]);
/// let trip = GraphProblem::new(&roads, 0.into(), |town| town.index() == 2, |road| *road.weight());
/// assert_eq!(Dijkstra.solve(&trip).solution().unwrap().cost(), 4);
/// ```
pub struct GraphProblem<G: IntoEdges, F, C> {
    graph: G,
    start: G::NodeId,
    is_goal: F,
    cost: C,
}

/// The label of a [`GraphProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphStep<E> {
    /// The edge taken.
    pub edge: E,
    /// Its cost.
    pub cost: u64,
}

impl<G: IntoEdges, F: Fn(G::NodeId) -> bool, C: Fn(G::EdgeRef) -> u64> GraphProblem<G, F, C> {
    /// A search of `graph` from `start`. For an unweighted graph, `cost` is `|_| 1`.
    pub fn new(graph: G, start: G::NodeId, is_goal: F, cost: C) -> Self {
        Self { graph, start, is_goal, cost }
    }
}

impl<G, F, C> Problem for GraphProblem<G, F, C>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::NodeId) -> bool,
    C: Fn(G::EdgeRef) -> u64,
{
    type State = G::NodeId;
    type Label = GraphStep<G::EdgeId>;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        [self.start]
    }

    fn is_goal(&self, &node: &G::NodeId) -> bool {
        (self.is_goal)(node)
    }

    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(Self::Label, G::NodeId)) {
        for edge in self.graph.edges(node) {
            emit(GraphStep { edge: edge.id(), cost: (self.cost)(edge) }, edge.target());
        }
    }

    fn cost(&self, _: &G::NodeId, step: &Self::Label) -> u64 {
        step.cost
    }

    fn ranking(&self) -> Option<impl Ranking<G::NodeId>> {
        Some(rank_by(self.graph.node_bound(), |&node| self.graph.to_index(node)))
    }
}
