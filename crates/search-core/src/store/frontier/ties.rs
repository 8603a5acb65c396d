//! The ids in a [`Frontier`](super::Frontier) that share its least total.

use crate::memory::{Budget, List, OutOfMemory};

#[derive(Default)]
pub(super) struct Ties {
    /// A stack, with the highest cost on top.
    pub(super) ids: List<u32>,
    /// Scratch space for sorting.
    keys: List<u64>,
}

impl Ties {
    /// Drops the ids that are no longer open, and sorts the rest. Among equal costs the newest is on top.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        open_cost: impl Fn(usize) -> Option<u64>,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (mut least, mut greatest, mut is_sorted, mut kept) = (u64::MAX, 0, true, 0);
        // Whether an id is open cannot be predicted, so this loop has no branch on it.
        for place in 0..self.ids.len() {
            let id = self.ids[place];
            let cost = open_cost(id as usize);
            is_sorted &= cost.unwrap_or(u64::MAX) >= greatest;
            (least, greatest) = (least.min(cost.unwrap_or(u64::MAX)), greatest.max(cost.unwrap_or(0)));
            self.ids[kept] = id;
            kept += usize::from(cost.is_some());
        }
        self.ids.truncate(kept);
        if is_sorted {
            return Ok(());
        }
        self.sort_by_excess(&|id| open_cost(id as usize).unwrap_or(least) - least, greatest - least, memory)
    }

    /// `excess` is how much more than the cheapest an id costs, and is at most `span`.
    #[inline(never)]
    fn sort_by_excess(
        &mut self,
        excess: &dyn Fn(u32) -> u64,
        span: u64,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let Self { ids, keys } = self;
        if span.leading_zeros() > ids.len().ilog2() {
            // Plain integers sort several times as fast as anything that needs a lookup.
            let place_bits = ids.len().ilog2() + 1;
            keys.clear();
            memory.grow(keys, ids.len())?;
            keys.extend(ids.iter().zip(0..).map(|(&id, place)| excess(id) << place_bits | place));
            keys.sort_unstable();
            for key in keys.iter_mut() {
                *key = ids[(*key & ((1 << place_bits) - 1)) as usize].into();
            }
            ids.clear();
            ids.extend(keys.iter().map(|&id| id as u32));
        } else {
            ids.sort_unstable_by_key(|&id| (excess(id), id));
        }
        Ok(())
    }
}
