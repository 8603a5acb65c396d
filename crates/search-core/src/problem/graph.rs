//! A `petgraph` graph as a problem.

use std::hash::Hash;
use std::iter::{once, successors};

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
    /// Whether a node is not in the graph.
    lacks: fn(G, G::NodeId) -> bool,
    failure: FailureCell,
    is_goal: F,
    cost: W,
}

opaque_debug!([G: IntoEdges, F, W] GraphProblem<G, F, W>);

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
    /// If `start` is not in the graph, every search stops with [`Failure::UnknownStart`]. Telling that takes a few
    /// steps as a rule where it has an edge, and otherwise a look through the nodes.
    pub fn new(graph: G, start: G::NodeId, is_goal: F, cost: W) -> Self
    where
        G: IntoNodeIdentifiers<NodeId: PartialOrd> + NodeIndexable,
    {
        let lacks: fn(G, G::NodeId) -> bool = |graph, node| {
            let has_edge = !may_be_past_the_end(graph, node) && graph.edges(node).next().is_some();
            !has_edge && graph.node_identifiers().all(|other| other != node)
        };
        let failure = FailureCell::holding(lacks(graph, start).then_some(Failure::UnknownStart));
        Self { graph, start, lacks, failure, is_goal, cost }
    }
}

/// Whether it could be unsafe to ask for the edges of `node`.
///
/// A `Csr` or a `List` panics if it is asked about a node past its last. Comparing indices would tell, but a `GraphMap`
/// panics if it is asked for the index of an unknown node. So this compares ids, which in the first two graphs rise with
/// the index. It reads a few ids, from the last back to the first, in strides that double. If `node` is not above the
/// last, it is within range. If the ids that it reads are out of order, the graph is neither of those two.
fn may_be_past_the_end<G: NodeIndexable<NodeId: PartialOrd>>(graph: G, node: G::NodeId) -> bool {
    let bound = graph.node_bound();
    let earlier = |&index: &usize| (index > 0).then(|| index.saturating_sub(bound - index));
    let ids = successors(bound.checked_sub(1), earlier).map(|index| graph.from_index(index));
    once(node).chain(ids).is_sorted_by(|later, earlier| later > earlier)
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
        self.failure.report();
        [self.start]
    }

    fn is_goal(&self, &node: &G::NodeId) -> bool {
        (self.is_goal)(node)
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(Self::Label, G::NodeId)) {
        if self.failure.report().is_some() {
            return;
        }
        for edge in self.graph.edges(node) {
            // Taking its other end would not do, since the user's closure may read the ends too.
            if edge.source() != node {
                return self.failure.set(Failure::BackwardEdge);
            }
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

    fn is_unknown_state(&self, &node: &G::NodeId) -> bool {
        (self.lacks)(self.graph, node)
    }
}
