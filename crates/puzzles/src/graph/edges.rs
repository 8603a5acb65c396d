//! Gathering edges within a memory limit, and packing them as a graph.

use std::mem::swap;

use judge_io::Cause;
use search_core::Cost;

use super::{AnyGraph, Columns, Graph, GraphError, Names, Spelling};
use crate::too_large::{TooLarge, out_of_memory};

/// How to read a graph.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Which ways an edge leads, unless the file is a symmetric matrix or has Gephi's `Type`.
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

/// From, to and cost.
type Edge = (u32, u32, f64);

/// The edges as the file has given them so far.
pub(super) struct Edges {
    pub(super) names: Names,
    pub(super) options: Options,
    /// The columns that the user has chosen.
    pub(super) chosen: Option<Columns>,
    pub(super) list: Vec<Edge>,
}

impl Edges {
    pub(super) fn add(&mut self, from: &str, to: &str, cost: f64) -> Result<(), Cause> {
        let edge = (self.names.add(from)?.0, self.names.add(to)?.0, cost);
        self.list.try_reserve(1).map_err(out_of_memory)?;
        self.list.push(edge);
        self.check_room(self.list.len() as u64, 0)
    }

    /// Refuses a title or a comment that calls the graph undirected, unless it is read so.
    pub(super) fn refuse_undirected(&self, text: &str) -> Result<(), GraphError> {
        let is_called_so = text.to_ascii_lowercase().contains("undirected");
        if is_called_so && self.options.ways == Ways::One { Err(GraphError::Undirected) } else { Ok(()) }
    }

    /// Refuses a graph of so many `edges` that would not fit beside the list that it is made from, and `other_bytes`.
    pub(super) fn check_room(&self, edges: u64, other_bytes: u64) -> Result<(), Cause> {
        let listed = edges.saturating_mul(if self.options.ways == Ways::Both { 2 } else { 1 });
        let needed = listed.saturating_mul(size_of::<Edge>() as u64).saturating_add(other_bytes);
        let needed = needed.saturating_add(self.packed_bytes(listed)).try_into().unwrap_or(usize::MAX);
        TooLarge::check(needed, self.options.memory).map_err(Cause::case)
    }

    fn packed_bytes(&self, listed: u64) -> u64 {
        let sides = if self.options.ways == Ways::Both { 1 } else { 2 };
        let nodes = self.names.len() as u64 * sides * size_of::<usize>() as u64 + self.names.bytes() as u64;
        listed.saturating_mul(sides * (size_of::<u32>() + size_of::<f64>()) as u64).saturating_add(nodes)
    }

    pub(super) fn into_graph(self) -> Result<AnyGraph, Cause> {
        let is_whole = self.list.iter().all(|edge| edge.2.fract() == 0.0);
        Ok(if is_whole { AnyGraph::Whole(self.pack()?) } else { AnyGraph::Real(self.pack()?) })
    }

    fn pack<C: Cost>(mut self) -> Result<Graph<C>, Cause> {
        let (given, nodes, ways) = (self.list.len(), self.names.len(), self.options.ways);
        let turn_round = |edges: &mut [Edge]| edges.iter_mut().for_each(|(from, to, _)| swap(from, to));
        if ways == Ways::Both {
            self.list.try_reserve_exact(given).map_err(out_of_memory)?;
            self.list.extend_from_within(..);
            turn_round(&mut self.list[given..]);
        }
        let forward = Adjacency::new(&mut self.list, nodes)?;
        turn_round(&mut self.list);
        let backward = (ways == Ways::One).then(|| Adjacency::new(&mut self.list, nodes)).transpose()?;
        let has_unit_costs = forward.costs.iter().all(|&cost| cost == C::from_real(1.0));
        let bytes = self.packed_bytes(self.list.len() as u64) as usize;
        Ok(Graph { names: self.names, forward, backward, has_unit_costs, bytes })
    }
}

/// Each node's edges, as compressed sparse rows. The `Csr` of `petgraph` would abort if the system refused it memory.
pub(super) struct Adjacency<C> {
    /// Where each node's edges begin in the other two lists, and where the last node's end.
    offsets: Vec<usize>,
    ends: Vec<u32>,
    costs: Vec<C>,
}

impl<C: Cost> Adjacency<C> {
    /// Sorts `list`, and leaves it only the cheapest of parallel edges.
    fn new(list: &mut Vec<Edge>, nodes: usize) -> Result<Self, Cause> {
        // The bits of costs that are not negative have the order of the costs.
        list.sort_unstable_by_key(|&(from, to, cost)| (from, to, cost.to_bits()));
        list.dedup_by_key(|&mut (from, to, _)| (from, to));
        let mut offset = 0;
        let offsets = collected(nodes + 1, |node| {
            offset += list[offset..].iter().take_while(|edge| (edge.0 as usize) < node).count();
            offset
        })?;
        let ends = collected(list.len(), |edge| list[edge].1)?;
        Ok(Self { offsets, ends, costs: collected(list.len(), |edge| C::from_real(list[edge].2))? })
    }

    /// The nodes that the edges of `node` lead to, in order, and their costs.
    #[inline]
    pub(super) fn of(&self, node: u32) -> (&[u32], &[C]) {
        let edges = self.offsets[node as usize]..self.offsets[node as usize + 1];
        (&self.ends[edges.clone()], &self.costs[edges])
    }
}

fn collected<T>(count: usize, item: impl FnMut(usize) -> T) -> Result<Vec<T>, Cause> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(out_of_memory)?;
    items.extend((0..count).map(item));
    Ok(items)
}
