//! How a visited set grows, and gives its memory back.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{Entry, Visited};
use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use crate::store::bucket_table::BucketTable;
use crate::store::index::{BATCH, Index};
use crate::store::{ROOT, Ranks};

/// The most states in one set. Ids have 32 bits, and lists grow by a quarter.
const MOST_STATES: usize = ROOT as usize / 5 * 4;

impl<S: Eq + Hash, T> Visited<S, T> {
    /// The most that a state takes, apart from what it owns. Lists grow by a quarter.
    pub(crate) const STATE_BYTES: usize =
        (size_of::<S>() + size_of::<T>() + if needs_drop::<S>() { 4 } else { 0 }) * 5 / 4
            + BucketTable::STATE_BYTES;

    /// Drops it before the search ends, and gives its memory back to the limit.
    pub fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        self.states.free(monitor);
        self.index.free(&mut monitor.memory);
        monitor.memory.free(&mut self.notes);
    }

    /// This set without its index. That makes space for a path, once nothing more is to be looked up.
    pub(crate) fn without_index(mut self) -> Self {
        (self.index, self.states.hashes, self.full_at) = (Index::default(), List::new(), 0);
        self
    }

    /// Makes space in the index and in each list, and then inserts `state`.
    #[cold]
    #[inline(never)]
    pub(super) fn grow_and_insert(
        &mut self,
        state: S,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let len = Some(self.len()).filter(|&len| len < MOST_STATES).ok_or(Reason::Memory)?;
        // If any of this fails, the next insertion must come here again.
        self.full_at = 0;
        self.index.make_space(len, ranks.count(), &mut monitor.memory)?;
        self.finish_index(ranks, monitor)?;
        // Small searches would otherwise spend much of their time on the first few doublings.
        let first = (monitor.memory.spare() / 64).min(8192) / (size_of::<S>() + size_of::<T>()).max(1);
        let more = if len == 0 { first.clamp(1, 64) } else { 1 };
        let capacity = self.states.grow(len, more, !self.is_ranked(), &mut monitor.memory)?;
        monitor.memory.grow(&mut self.notes, more)?;
        self.full_at = capacity.min(self.index.capacity).min(self.notes.capacity());
        self.insert_with(state, note, ranks, monitor)
    }

    /// Puts every state into the index, after that has been replaced. Until then [`find`](Self::find) is right but slow.
    pub(crate) fn finish_index<R: Ranks<S>>(
        &mut self,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        while let Some(ids) = self.index.next_missing(self.len(), ranks.count(), &mut monitor.memory)? {
            monitor.tick()?;
            let (mut keys, is_ranked) = ([0; BATCH], R::MAY_EXIST && self.is_ranked());
            for (key, id) in keys.iter_mut().zip(ids.clone()) {
                *key = if is_ranked { ranks.rank(&self.states()[id]) as u64 } else { self.states.hash(id) };
            }
            self.index.restore(ids, &keys);
        }
        Ok(())
    }
}
