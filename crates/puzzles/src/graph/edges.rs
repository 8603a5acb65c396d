//! Gathering edges within a memory limit, and packing them as a graph.

use judge_io::Cause;
use search_core::Cost;

use super::{Adjacency, AnyGraph, Graph, GraphError, Names, Spelling};
use crate::TooLarge;

/// How to read a graph.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Which ways an edge leads.
    pub ways: Ways,
    /// Which names are one node.
    pub spelling: Spelling,
    /// The most bytes that it may take, even while it is read. By default there is no limit.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { ways: Ways::default(), spelling: Spelling::default(), memory: usize::MAX }
    }
}

/// Which ways an edge leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ways {
    /// From its first node to its second.
    #[default]
    One,
    /// Back too.
    Both,
}

pub(super) struct Edges {
    pub(super) names: Names,
    pub(super) options: Options,
    /// As `petgraph` takes them: from, to and cost.
    list: Vec<(u32, u32, f64)>,
    /// How many the file has given.
    pub(super) count: u64,
}

impl Edges {
    pub(super) fn new(options: Options) -> Self {
        Self { names: Names::new(options.spelling), options, list: Vec::new(), count: 0 }
    }

    pub(super) fn add(&mut self, from: &str, to: &str, cost: f64) -> Result<(), Cause> {
        let (from, to) = (self.names.add(from)?.0, self.names.add(to)?.0);
        self.list.push((from, to, cost));
        self.list.extend((self.options.ways == Ways::Both).then_some((to, from, cost)));
        self.count += 1;
        self.check_room(self.count)
    }

    /// Refuses a file that says that it is undirected, unless it is read so.
    pub(super) fn require_both_ways(&self) -> Result<(), Cause> {
        if self.options.ways == Ways::Both { Ok(()) } else { Err(GraphError::Undirected.into()) }
    }

    /// Refuses a graph with the nodes so far and so many edges, if it would not fit beside the list that it is made from.
    pub(super) fn check_room(&self, edges: u64) -> Result<(), Cause> {
        let ways = if self.options.ways == Ways::Both { 2 } else { 1 };
        let listed = usize::try_from(edges).unwrap_or(usize::MAX).saturating_mul(ways);
        let needed =
            self.packed_bytes(listed).saturating_add(listed.saturating_mul(size_of::<(u32, u32, f64)>()));
        TooLarge::check(needed, self.options.memory).map_err(Cause::case)
    }

    fn packed_bytes(&self, listed: usize) -> usize {
        let sides = if self.options.ways == Ways::Both { 1 } else { 2 };
        let edges = listed.saturating_mul(sides * (size_of::<u32>() + size_of::<f64>()));
        edges
            .saturating_add(self.names.len().saturating_mul(sides * size_of::<usize>()))
            .saturating_add(self.names.bytes())
    }

    pub(super) fn into_graph(mut self) -> AnyGraph {
        let is_whole = self.list.iter().all(|edge| edge.2.fract() == 0.0);
        self.list.sort_unstable_by_key(|&(from, to, cost)| (from, to, cost.to_bits()));
        self.list.dedup_by_key(|&mut (from, to, _)| (from, to));
        if is_whole { AnyGraph::Whole(self.pack()) } else { AnyGraph::Real(self.pack()) }
    }

    fn pack<C: Cost>(self) -> Graph<C> {
        let (bytes, Self { names, options, list, .. }) = (self.packed_bytes(self.list.len()), self);
        // Both types of cost have one size, so the list is rewritten in place.
        let mut list: Vec<(u32, u32, C)> =
            list.into_iter().map(|(from, to, cost)| (from, to, C::from_real(cost))).collect();
        let adjacency = |list: &[(u32, u32, C)]| {
            let mut packed = Adjacency::from_sorted_edges(list).expect("the edges are sorted and distinct");
            (packed.node_count()..names.len()).for_each(|_| _ = packed.add_node(()));
            packed
        };
        let forward = adjacency(&list);
        let backward = (options.ways == Ways::One).then(|| {
            for (from, to, _) in &mut list {
                std::mem::swap(from, to);
            }
            list.sort_unstable_by_key(|&(from, to, _)| (from, to));
            adjacency(&list)
        });
        Graph { names, forward, backward, bytes }
    }
}
