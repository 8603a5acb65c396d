//! Dial's bucket queue, for totals that lie close together: a bucket for each total, in a ring.
//!
//! An entry is just its id, so this is the queue for huge searches with small costs.

use std::{array, mem};

use super::Queued;
use crate::memory::{Budget, List, OutOfMemory};

const BUCKETS: usize = 64;

pub(super) struct Dial {
    /// Every total is above this, by at most `BUCKETS`.
    floor: u64,
    /// One bit for each bucket in use.
    filled: u64,
    buckets: [List<u32>; BUCKETS],
}

impl Dial {
    pub(super) fn above(floor: u64) -> Self {
        Self { floor, filled: 0, buckets: array::from_fn(|_| List::new()) }
    }

    /// Whether it can hold `total`, which must be above the floor.
    #[inline(always)]
    pub(super) fn reaches(&self, total: u64) -> bool {
        total - self.floor <= BUCKETS as u64
    }

    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, id: u32, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let bucket = total as usize % BUCKETS;
        self.filled |= 1 << bucket;
        memory.push(&mut self.buckets[bucket], id)
    }

    /// Raises the floor to the least total, swaps its ids into the empty `ids`, and gives that total.
    #[inline(always)]
    pub(super) fn take_least(&mut self, ids: &mut List<u32>, memory: &mut Budget) -> Option<u64> {
        if self.filled == 0 {
            return None;
        }
        self.floor += 1;
        self.floor += u64::from(self.filled.rotate_right(self.floor as u32 % u64::BITS).trailing_zeros());
        let bucket = self.floor as usize % BUCKETS;
        self.filled &= !(1 << bucket);
        // A small vector is kept for the bucket's next turn.
        if ids.capacity() > 4096 {
            memory.free(ids);
        }
        mem::swap(ids, &mut self.buckets[bucket]);
        Some(self.floor)
    }

    /// The ids by their totals, and the newest first.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = u32> {
        let bucket = |rise: usize| &self.buckets[(self.floor as usize % BUCKETS + rise) % BUCKETS];
        (1..=BUCKETS).flat_map(move |rise| bucket(rise).iter().rev().copied())
    }

    /// Hands every entry to `receive`, and frees the buckets.
    pub(super) fn drain(
        &mut self,
        memory: &mut Budget,
        mut receive: impl FnMut(Queued, &mut Budget) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let mut ids = List::new();
        while let Some(total) = self.take_least(&mut ids, memory) {
            ids.drain(..).try_for_each(|id| receive(Queued { total, id: id as usize }, memory))?;
        }
        self.buckets.iter_mut().chain([&mut ids]).for_each(|bucket| memory.free(bucket));
        Ok(())
    }
}
