//! A tree of cheapest paths through a network, with its costs counted in units.
//!
//! This is Dijkstra's algorithm once more, since building landmarks does little else. Unlike `Distances` it gives the order of the states,
//! and keeps a distance and a state as one number in a plain heap. On a real road map, where a few steps cost a thousand times what
//! most do, building takes a quarter longer with the buckets of `Distances`.

use super::network::Network;
use super::unit::{MOST_UNITS, Unit};
use crate::memory::List;
use crate::problem::{Cost, Direction};
use crate::run::{Monitor, Reason};
use crate::store::{Heap, ROOT};

/// The distance of a state that no root reaches.
pub(super) const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The units from the root of its island, up to the most.
    pub(super) distance: u32,
    /// The state before it on that way, or `ROOT`.
    pub(super) parent: u32,
}

pub(super) struct Tree {
    /// The way in which it follows the steps from its roots.
    pub(super) direction: Direction,
    /// A state of each island.
    pub(super) roots: List<u32>,
    /// A node for each state.
    pub(super) nodes: List<Node>,
    /// The states that are reached, each after its parent.
    pub(super) order: List<u32>,
}

impl Tree {
    pub(super) fn grow(
        network: &Network<impl Cost>,
        direction: Direction,
        roots: List<u32>,
        unit: Unit,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        let (neighbours, opposite) =
            (network.neighbours(direction), network.neighbours(direction.opposite()));
        let mut nodes =
            monitor.memory.filled(neighbours.len(), Node { distance: UNREACHED, parent: ROOT })?;
        let (mut order, mut open) = (List::new(), Heap { items: List::new() });
        monitor.memory.grow(&mut order, neighbours.len())?;
        for &root in roots.iter() {
            nodes[root as usize].distance = 0;
            open.push(u64::from(root), u64::lt, &mut monitor.memory)?;
        }
        // The states from this place in `order` on have their final distances, and wait to be expanded.
        let mut expanded = 0;
        loop {
            if expanded == order.len() {
                let Some(entry) = open.pop(u64::lt) else { break };
                if (entry >> 32) as u32 > nodes[entry as u32 as usize].distance {
                    continue;
                }
                order.push_reserved(entry as u32);
            }
            monitor.expand()?;
            let (id, so_far) = (order[expanded], nodes[order[expanded] as usize].distance);
            expanded += 1;
            for (next, cost) in neighbours.steps(id as usize) {
                let distance = (so_far + unit.count(cost)).min(MOST_UNITS);
                if distance < nodes[next].distance {
                    neighbours.prefetch(next);
                    nodes[next] = Node { distance, parent: id };
                    // If this is the only step to a state, as to a dead end, no cheaper way can come, and it need not wait in the heap.
                    if opposite.sources(next).len() == 1 {
                        order.push_reserved(next as u32);
                    } else {
                        open.push(u64::from(distance) << 32 | next as u64, u64::lt, &mut monitor.memory)?;
                    }
                }
            }
        }
        monitor.memory.free(&mut open.items);
        Ok(Self { direction, roots, nodes, order })
    }
}
