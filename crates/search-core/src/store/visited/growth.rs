//! How a visited set grows, and gives its memory back.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{Entry, States, Visited};
use crate::memory::{List, short_slice};
use crate::problem::Cost;
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::bucket_table::BucketTable;
use crate::store::index::{BATCH, Index, Probe};
use crate::store::{Ranks, UNRANKED};

/// About so many states are put back into an index in the time of one expansion.
const REBUILDING_PER_EXPANSION: usize = 6;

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

    /// This set without its notes, and with an index that needs no ranking.
    pub(crate) fn into_hashed_set(self, monitor: &mut Monitor<impl Cost>) -> Result<Visited<S>, Reason> {
        let (len, index) = (self.len(), if self.is_ranked() { Index::lacking_all() } else { self.index });
        let mut set = Visited { states: self.states, notes: List::new(), index, full_at: 0 };
        set.notes.resize(len, ());
        set.finish_index(&UNRANKED, monitor).map(|()| set)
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
        // Successors that were pending as the set moved to its array come here even if they are known. Those need no space.
        if self.full_at > 0
            && self.is_ranked()
            && let Probe::Found(id) =
                self.index.probe_rank(ranks.rank(&state), |id| self.states()[id] == state)
        {
            return Ok(Entry::Known(id));
        }
        // If any of this fails, the next insertion must come here again.
        self.full_at = 0;
        let (len, item_bytes) = (self.len(), size_of::<S>() + size_of::<T>());
        let Room { capacity, more } =
            self.states.make_space(&mut self.index, len, item_bytes, ranks, monitor)?;
        monitor.memory.grow(&mut self.notes, more)?;
        self.full_at = capacity.min(self.notes.capacity());
        self.insert_with(state, note, ranks, monitor)
    }

    /// Puts every state into the index, after that has been replaced. Until then [`find`](Self::find) is right but slow.
    pub(crate) fn finish_index(
        &mut self,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.states.fill(&mut self.index, self.notes.len(), usize::MAX, ranks, monitor)
    }

    /// Keeps the slices of a paused search short. An engine calls it whenever it is resumed, and before any lookup.
    ///
    /// Rebuilding a large hash table takes as long as many thousands of expansions. So a set that calls this lets its table fill a
    /// little further, until the slice ends. The next slices then rebuild it, and pause without an expansion until that is done.
    /// The move to an array by rank is spread in the same way. The memory is charged just when it would have been, so no count changes.
    pub(crate) fn grow_in_slices(
        &mut self,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Interrupt> {
        self.index.is_sliced = short_slice().is_some();
        let is_behind = self.index.buckets.is_short() && self.index.first_missing.is_none();
        if self.index.is_sliced && is_behind || self.index.awaits_array() {
            self.index.buckets.retire();
            self.index.catch_up().map_err(Reason::from)?;
            // The pause lets the old table be freed before the new one is touched. A long slice has freed it already.
            if self.index.is_sliced {
                return Err(Interrupt::Paused);
            }
        }
        let work = short_slice().map_or(usize::MAX, |slice| (slice * REBUILDING_PER_EXPANSION).max(BATCH));
        self.states.fill(&mut self.index, self.notes.len(), work, ranks, monitor)?;
        if self.index.first_missing.is_some() { Err(Interrupt::Paused) } else { Ok(()) }
    }
}

/// The states that a set can now hold, and how many more it has asked space for.
struct Room {
    capacity: usize,
    more: usize,
}

/// This part of growing does not depend on the notes, so all engines share its code.
impl<S: Eq + Hash> States<S> {
    /// Makes space here and in `index` for at least one more than `len` states, which take `item_bytes` each.
    #[inline(never)]
    fn make_space(
        &mut self,
        index: &mut Index,
        len: usize,
        item_bytes: usize,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Room, Reason> {
        index.make_space(len, ranks.count(), &mut monitor.memory)?;
        if index.awaits_array() {
            // A search by rank keeps no successors pending, so the next expansion must have the array to be charged the same.
            monitor.pause_after(0);
        }
        self.fill(index, len, usize::MAX, ranks, monitor)?;
        let memory = &mut monitor.memory;
        // Small searches would otherwise spend much of their time on the first few doublings.
        let more = if len == 0 {
            ((memory.spare() / 64).min(16 << 10) / item_bytes.max(1)).clamp(1, 256)
        } else {
            1
        };
        let mut capacity = index.capacity;
        if !self.has_keys() {
            memory.grow(&mut self.plain, more)?;
            capacity = capacity.min(self.plain.capacity());
        }
        if needs_drop::<S>() && !index.is_array && self.hashes.len() == len {
            memory.grow(&mut self.hashes, more)?;
            capacity = capacity.min(self.hashes.capacity());
        }
        Ok(Room { capacity, more })
    }

    /// Puts into `index` those of the `len` states that it lacks, as far as so much [`work`](Index::next_missing) goes.
    fn fill<R: Ranks<S>>(
        &self,
        index: &mut Index,
        len: usize,
        mut work: usize,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        while let Some(ids) = index.next_missing(len, ranks.count(), &mut work, &mut monitor.memory)? {
            monitor.tick()?;
            let (mut keys, is_ranked) = ([0; BATCH], R::MAY_EXIST && index.is_array);
            for id in ids.clone() {
                keys[id - ids.start] =
                    if is_ranked { ranks.rank(&self.plain[id]) as u64 } else { self.hash(id) };
            }
            index.restore(ids, &keys);
        }
        Ok(())
    }
}
