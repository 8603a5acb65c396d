//! The steps of a space between numbered states, which can be followed either way, and the islands into which they fall.

use crate::analysis::distances::Incoming;
use crate::memory::List;
use crate::problem::{Cost, Direction};
use crate::run::{Monitor, Reason};

/// An island is a weakly connected component: a set of states that steps join, whichever way those lead.
pub(super) struct Network<C> {
    /// The edges that come into a state of the reversed graph are those that leave it here. So its "sources" are its successors.
    successors: Incoming<C>,
    predecessors: Incoming<C>,
    /// The number of each state's island.
    island_of: List<u32>,
    /// The states, island by island, and the place in that list where each island ends.
    members: List<u32>,
    ends: List<u32>,
}

impl<C: Cost> Network<C> {
    pub(super) fn new(predecessors: Incoming<C>, monitor: &mut Monitor) -> Result<Self, Reason> {
        const UNSEEN: u32 = u32::MAX;
        let (len, successors) = (predecessors.len(), predecessors.reversed(monitor)?);
        let (mut island_of, mut members, mut ends) =
            (monitor.memory.filled(len, UNSEEN)?, List::new(), List::new());
        monitor.memory.grow(&mut members, len)?;
        for first in 0..len {
            let (island, begin) = (ends.len() as u32, members.len());
            let is_new = |id: usize| {
                let is_unseen = island_of[id] == UNSEEN;
                island_of[id] = island_of[id].min(island);
                is_unseen
            };
            flood(first, &[&successors, &predecessors], is_new, &mut members, monitor)?;
            if members.len() > begin {
                monitor.push(&mut ends, members.len() as u32)?;
            }
        }
        Ok(Self { successors, predecessors, island_of, members, ends })
    }

    /// The number of states.
    pub(super) fn len(&self) -> usize {
        self.island_of.len()
    }

    /// Each state's neighbours in this `direction`, with the costs of the steps.
    pub(super) fn neighbours(&self, direction: Direction) -> &Incoming<C> {
        match direction {
            Direction::Forward => &self.successors,
            Direction::Backward => &self.predecessors,
        }
    }

    pub(super) fn island_of(&self, id: usize) -> usize {
        self.island_of[id] as usize
    }

    pub(super) fn islands(&self) -> usize {
        self.ends.len()
    }

    /// A state of `island`. Successive values of `turn` give states that are spread evenly over it, and the same ones on every run.
    pub(super) fn sample(&self, island: usize, turn: usize) -> u32 {
        // The fractional parts of the multiples of the golden ratio never bunch together.
        let fraction = u64::from((turn as u32 + 1).wrapping_mul(0x9E37_79B9));
        let begin = island.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        let place = begin + ((u64::from(self.ends[island] - begin) * fraction) >> 32) as u32;
        self.members[place as usize]
    }
}

/// Appends to `found` the states that `edges` lead to from `first`, breadth-first. It goes only through states that are new. `is_new`
/// tells that, and must mark the state, so that it is not new the next time.
pub(super) fn flood<C: Cost>(
    first: usize,
    edges: &[&Incoming<C>],
    mut is_new: impl FnMut(usize) -> bool,
    found: &mut List<u32>,
    monitor: &mut Monitor,
) -> Result<(), Reason> {
    let mut next = found.len();
    if is_new(first) {
        monitor.push(found, first as u32)?;
    }
    while let Some(&id) = found.get(next) {
        monitor.tick()?;
        for &neighbour in edges.iter().flat_map(|edges| edges.sources(id as usize)) {
            if is_new(neighbour as usize) {
                monitor.memory.push(found, neighbour)?;
            }
        }
        next += 1;
    }
    Ok(())
}
