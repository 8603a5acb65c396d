//! A `petgraph` graph as a problem.

use std::hash::Hash;

use petgraph::visit::{EdgeRef, IntoEdges, IntoNodeIdentifiers, NodeIndexable};

use super::{Failure, Problem, Ranking, rank_by};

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
    failure: Option<Failure>,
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
    ///
    /// This looks through the nodes for `start`. If it is not there, every search stops with
    /// [`Failure::UnknownStart`].
    pub fn new(graph: G, start: G::NodeId, is_goal: F, cost: C) -> Self
    where
        G: IntoNodeIdentifiers,
    {
        let is_missing = graph.node_identifiers().all(|node| node != start);
        Self { graph, start, failure: is_missing.then_some(Failure::UnknownStart), is_goal, cost }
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

    fn failure(&self) -> Option<Failure> {
        self.failure
    }
}
