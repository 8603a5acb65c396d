//! The least cost from every state of a graph to a goal: Dijkstra's algorithm on the reversed edges.

use std::hash::Hash;
use std::ops::Range;

use super::graph::Graph;
use crate::run::{Monitor, Reason};
use crate::store::{Frontier, Queued, ROOT};

/// A graph's edges, grouped by target.
pub(crate) struct Incoming {
    starts: Vec<u32>,
    sources: Vec<u32>,
    /// Empty if every edge costs 1.
    costs: Vec<u64>,
}

impl Incoming {
    pub(crate) fn of<S: Clone + Eq + Hash>(graph: &Graph<S>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut starts = monitor.memory.table::<u32>(graph.len() + 1)?;
        for edge in (0..graph.expanded()).flat_map(|id| graph.edges(id)) {
            monitor.tick()?;
            starts[graph.target(edge)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut sources = monitor.memory.table(total as usize)?;
        let mut costs = monitor.memory.table(if graph.has_costs() { total as usize } else { 0 })?;
        for id in (0..graph.expanded()).rev() {
            for edge in graph.edges(id) {
                monitor.tick()?;
                let place = &mut starts[graph.target(edge)];
                *place -= 1;
                sources[*place as usize] = id as u32;
                if let Some(cost) = costs.get_mut(*place as usize) {
                    *cost = graph.cost(edge);
                }
            }
        }
        Ok(Self { starts, sources, costs })
    }

    fn edges(&self, id: usize) -> Range<usize> {
        self.starts[id] as usize..self.starts[id + 1] as usize
    }

    /// The states with an edge to `id`, in ascending order.
    pub(crate) fn sources(&self, id: usize) -> &[u32] {
        &self.sources[self.edges(id)]
    }
}

pub(crate) struct Distances {
    costs: Vec<u64>,
    /// The next state on a cheapest path to a goal. A goal has itself, and a state with no such path
    /// has `ROOT`. Following these never loops, even where steps are free.
    next: Vec<u32>,
    /// Whether some state reaches a goal, but only at a cost that overflows.
    pub(crate) overflowed: bool,
}

impl Distances {
    pub(crate) fn to_goals(
        incoming: &Incoming,
        is_goal: impl Fn(usize) -> bool,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        let len = incoming.starts.len() - 1;
        let (mut costs, mut next) = (monitor.memory.table::<u64>(len)?, monitor.memory.table::<u32>(len)?);
        next.fill(ROOT);
        let mut frontier = Frontier::new();
        for (id, next) in next.iter_mut().enumerate() {
            monitor.tick()?;
            if is_goal(id) {
                *next = id as u32;
                frontier.push(id, 0, 0, monitor)?;
            }
        }
        let mut out_of_reach = Vec::new();
        while let Some(Queued { total: cost, id }) = frontier.pop(|_| Some(0), monitor)? {
            if costs[id] < cost {
                continue;
            }
            for edge in incoming.edges(id) {
                monitor.tick()?;
                let source = incoming.sources[edge] as usize;
                match cost.checked_add(incoming.costs.get(edge).copied().unwrap_or(1)) {
                    Some(total) if next[source] == ROOT || total < costs[source] => {
                        (costs[source], next[source]) = (total, id as u32);
                        frontier.push(source, total, 0, monitor)?;
                    }
                    Some(_) => {}
                    None => monitor.memory.push(&mut out_of_reach, source)?,
                }
            }
        }
        let overflowed = out_of_reach.iter().any(|&id| next[id] == ROOT);
        Ok(Self { costs, next, overflowed })
    }

    #[inline]
    pub(crate) fn get(&self, id: usize) -> Option<u64> {
        (self.next[id] != ROOT).then(|| self.costs[id])
    }

    #[cfg(feature = "explore")]
    pub(crate) fn next(&self, id: usize) -> usize {
        self.next[id] as usize
    }
}
