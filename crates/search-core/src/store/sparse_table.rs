//! The hash table of a small [`Visited`](super::Visited) set.
//!
//! While a table fits the cache, a lookup's cost is its unpredictable branches. So this one is kept
//! nearly empty, and the first slot that is tried almost always settles the question.

use super::prefetch::prefetch;
use super::visited::Probe;
use crate::run::{Budget, Reason};

/// A slot holds an id plus 1 in this many bits, and above them some bits of the key. An empty one is 0.
const ID_BITS: u32 = 17;
const MOST_STATES: usize = 1 << (ID_BITS - 1);
const FEWEST_SLOTS: usize = 256;
const SLOTS_PER_STATE: usize = 4;

#[derive(Default)]
pub(super) struct SparseTable {
    /// A power of two of them, or none.
    slots: Vec<u32>,
}

impl SparseTable {
    /// A table with space for more than `states`, unless they are too many or memory is short.
    pub(super) fn larger_than(states: usize, memory: &mut Budget) -> Result<Option<Self>, Reason> {
        // Rebuilding is most of the cost of a table, so it grows fourfold.
        let slots = (4 * states * SLOTS_PER_STATE).next_power_of_two().max(FEWEST_SLOTS);
        if states >= MOST_STATES || slots * size_of::<u32>() > memory.available() / 16 {
            return Ok(None);
        }
        Ok(Some(Self { slots: memory.zeroed(slots.min(MOST_STATES * SLOTS_PER_STATE))? }))
    }

    /// The most states that it takes.
    pub(super) fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_STATE
    }

    pub(super) fn free(&mut self, memory: &mut Budget) {
        memory.free(std::mem::take(&mut self.slots));
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.slots, key as usize & self.slots.len().wrapping_sub(1));
    }

    /// Looks for the id that `is_wanted`, among those whose key may be `key`.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, is_wanted: impl Fn(usize) -> bool) -> Probe {
        let mask = self.slots.len().wrapping_sub(1);
        let mut place = key as usize & mask;
        while let Some(&slot) = self.slots.get(place)
            && slot != 0
        {
            let id = (slot ^ tag(key)).wrapping_sub(1) as usize;
            if id < MOST_STATES && is_wanted(id) {
                return Probe::Found(id);
            }
            place = (place + 1) & mask;
        }
        Probe::Vacant(place)
    }

    /// Fills the place that a probe for `key` found vacant.
    #[inline(always)]
    pub(super) fn fill(&mut self, place: usize, key: u64, id: usize) {
        self.slots[place] = tag(key) | (id as u32 + 1);
    }
}

#[inline(always)]
fn tag(key: u64) -> u32 {
    (key >> (32 + ID_BITS) << ID_BITS) as u32
}
