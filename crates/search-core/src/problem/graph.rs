//! A `petgraph` graph as a problem.

use std::hash::Hash;

use petgraph::visit::{EdgeRef, IntoEdges, IntoNodeIdentifiers, NodeIndexable};

use super::failure::FailureCell;
use super::{Cost, Failure, Problem, Ranking, rank_by};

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
pub struct GraphProblem<G: IntoEdges, F, W> {
    graph: G,
    start: G::NodeId,
    failure: FailureCell,
    is_goal: F,
    cost: W,
}

/// The label of a [`GraphProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphStep<E, C = u64> {
    /// The edge taken.
    pub edge: E,
    /// Its cost.
    pub cost: C,
}

impl<G: IntoEdges, F: Fn(G::NodeId) -> bool, K, W: Fn(G::EdgeRef) -> K> GraphProblem<G, F, W> {
    /// A search of `graph` from `start`. `cost` may give any [`Cost`], and for an unweighted graph is `|_| 1`.
    ///
    /// This looks through the nodes for `start`. If it is not there, every search stops with
    /// [`Failure::UnknownStart`].
    pub fn new(graph: G, start: G::NodeId, is_goal: F, cost: W) -> Self
    where
        G: IntoNodeIdentifiers,
    {
        let failure = FailureCell::default();
        if graph.node_identifiers().all(|node| node != start) {
            failure.set(Failure::UnknownStart);
        }
        Self { graph, start, failure, is_goal, cost }
    }
}

impl<C: Cost, K: Cost<C>, G, F, W> Problem<C> for GraphProblem<G, F, W>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::NodeId) -> bool,
    W: Fn(G::EdgeRef) -> K,
{
    type State = G::NodeId;
    type Label = GraphStep<G::EdgeId, C>;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        [self.start]
    }

    fn is_goal(&self, &node: &G::NodeId) -> bool {
        (self.is_goal)(node)
    }

    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(Self::Label, G::NodeId)) {
        for edge in self.graph.edges(node) {
            if let Some(cost) = self.failure.admit((self.cost)(edge)) {
                emit(GraphStep { edge: edge.id(), cost }, edge.target());
            }
        }
    }

    fn cost(&self, _: &G::NodeId, step: &Self::Label) -> C {
        step.cost
    }

    fn rounding(&self) -> f64 {
        K::ROUNDING
    }

    fn ranking(&self) -> Option<impl Ranking<G::NodeId>> {
        Some(rank_by(self.graph.node_bound(), |&node| self.graph.to_index(node)))
    }

    fn failure(&self) -> Option<Failure> {
        self.failure.get()
    }
}
