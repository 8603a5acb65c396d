//! A space as a `petgraph` graph.

use petgraph::graph::{DiGraph, NodeIndex};

use super::Space;
use crate::problem::{Cost, Problem};

impl<P: Problem<C>, C: Cost> Space<P, C> {
    /// The space as a graph with states on its nodes and labels on its edges. Node `i` holds
    /// `self.states()[i]`.
    pub fn to_petgraph(&self) -> DiGraph<P::State, P::Label> {
        let mut copy = DiGraph::with_capacity(self.graph.len(), self.graph.len());
        for state in self.states() {
            copy.add_node(state.clone());
        }
        for id in 0..self.graph.len() {
            for (edge, label) in self.graph.edges(id).zip(self.graph.labels(&self.problem, id)) {
                copy.add_edge(NodeIndex::new(id), NodeIndex::new(self.graph.target(edge)), label);
            }
        }
        copy
    }
}
