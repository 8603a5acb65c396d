//! Telling in constant time that one state has no route to another.
//!
//! Each island has a few probes, which are states spread over it. Every state knows which of them it can reach, and which can reach it.
//! If `a` has a route to `b`, then `a` reaches all that `b` does, and whatever reaches `a` reaches `b`. That test is exact if either
//! state is in the strongly connected component of a probe, and a large component is all but sure to have one.

use std::mem::replace;

use super::network::{Network, flood};
use crate::memory::List;
use crate::problem::{Cost, Direction};
use crate::run::{Monitor, Reason};

/// Both lists have an entry for each state, with a bit for each probe of its island.
pub(super) struct Reachability {
    reaches: List<u32>,
    is_reached_by: List<u32>,
}

impl Reachability {
    pub(super) fn new(network: &Network<impl Cost>, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut reaches: List<u32> = monitor.memory.zeroed(network.len())?;
        let (mut is_reached_by, mut found) = (monitor.memory.zeroed::<u32>(network.len())?, List::new());
        for (island, turn) in
            (0..network.islands()).flat_map(|island| (0..32).map(move |turn| (island, turn)))
        {
            monitor.tick()?;
            let (probe, bit) = (network.sample(island, turn) as usize, 1 << turn);
            // A second probe in one component would tell nothing new.
            if reaches[probe] & is_reached_by[probe] != 0 {
                continue;
            }
            for (direction, marks) in
                [(Direction::Forward, &mut is_reached_by), (Direction::Backward, &mut reaches)]
            {
                let is_new = |id: usize| {
                    let marked = marks[id] | bit;
                    replace(&mut marks[id], marked) != marked
                };
                found.clear();
                flood(probe, &[network.neighbours(direction)], is_new, &mut found, monitor)?;
            }
        }
        monitor.memory.free(&mut found);
        Ok(Self { reaches, is_reached_by })
    }

    /// Whether it is sure that `from` has no route to `to`.
    pub(super) fn rules_out(&self, from: usize, to: usize, network: &Network<impl Cost>) -> bool {
        network.island_of(from) != network.island_of(to)
            || self.reaches[to] & !self.reaches[from] != 0
            || self.is_reached_by[from] & !self.is_reached_by[to] != 0
    }
}
