//! The store for any state: a list of states, and an open-addressing table of their ids.

use std::hash::Hash;
use std::mem;

use super::{Entry, Store, append, hash, hint};
use crate::{Monitor, Reason};

const FIRST_BUCKETS: usize = 32;
const SLOTS: usize = 6;
/// The table doubles when its buckets average this many states.
const USUAL_LOAD: usize = 4;

pub(crate) struct HashedStore<S> {
    states: Vec<S>,
    /// A power of two of them. A state whose bucket is full goes to the next.
    buckets: Vec<Bucket>,
    /// The number of states at which the table is rebuilt.
    crowded_at: usize,
}

/// Half a cache line. All its slots are tested at once, so most lookups take one unpredictable branch.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    /// Ten bits of hash for each slot in use, never all 0, and on top the number in use. A false match
    /// costs a cache miss, so tags are as long as they can be.
    tags: u64,
    ids: [u32; SLOTS],
}

const TAG_BITS: usize = 10;
/// The lowest bit of each tag.
const ONES: u64 = ((1 << (SLOTS * TAG_BITS)) - 1) / ((1 << TAG_BITS) - 1);

impl Bucket {
    #[inline(always)]
    fn tag(key: u64) -> u64 {
        (key >> (64 - TAG_BITS)).max(1)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.tags >> (SLOTS * TAG_BITS)) as usize
    }

    /// The top bit of each tag that matches `key`, and rarely of a later one.
    #[inline(always)]
    fn candidates(&self, key: u64) -> u64 {
        let differences = self.tags ^ (Self::tag(key) * ONES);
        differences.wrapping_sub(ONES) & !differences & ONES << (TAG_BITS - 1)
    }

    #[inline(always)]
    fn push(&mut self, key: u64, id: u32) {
        let slot = self.len();
        self.ids[slot] = id;
        self.tags += Self::tag(key) << (TAG_BITS * slot) | 1 << (SLOTS * TAG_BITS);
    }
}

impl<S: Clone + Eq + Hash> HashedStore<S> {
    /// The most table that a state accounts for, just after a doubling.
    pub(crate) const TABLE_BYTES: usize = 2 * size_of::<Bucket>() / USUAL_LOAD;

    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), buckets: Vec::new(), crowded_at: 0 }
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, state: &S) -> Option<u32> {
        if self.buckets.is_empty() { None } else { self.probe(key, state).ok() }
    }

    /// The id of `state`, or the bucket with room where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64, state: &S) -> Result<u32, usize> {
        let mask = self.buckets.len() - 1;
        let mut index = key as usize & mask;
        loop {
            let bucket = &self.buckets[index];
            let mut candidates = bucket.candidates(key);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize / TAG_BITS];
                if self.states[id as usize] == *state {
                    return Ok(id);
                }
                candidates &= candidates - 1;
            }
            if bucket.len() < SLOTS {
                return Err(index);
            }
            index = (index + 1) & mask;
        }
    }

    /// Doubles the table. If memory is too short for that, lets it fill up instead.
    #[cold]
    fn make_room(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        let old = self.buckets.len();
        let new = (old * 2).max(FIRST_BUCKETS);
        if (new - old) * size_of::<Bucket>() > monitor.available() {
            self.crowded_at = old * SLOTS / 20 * 19;
            return if self.states.len() < self.crowded_at { Ok(()) } else { Err(Reason::Memory) };
        }
        // The states are enough to rebuild from, so the two tables never exist together.
        monitor.resize_table(&mut self.buckets, new, Bucket::default())?;
        self.crowded_at = new * USUAL_LOAD;

        let mask = new - 1;
        let mut keys = [0; 32];
        for (id, state) in self.states.iter().map(Some).chain([None; 32]).enumerate() {
            // Each key waits its turn in a ring while its bucket is fetched.
            let key = mem::replace(&mut keys[id % 32], state.map_or(0, hash));
            hint::prefetch(&self.buckets, keys[id % 32] as usize & mask);
            if let Some(id) = id.checked_sub(32) {
                let mut index = key as usize & mask;
                while self.buckets[index].len() == SLOTS {
                    index = (index + 1) & mask;
                }
                self.buckets[index].push(key, id as u32);
            }
        }
        Ok(())
    }
}

impl<S: Clone + Eq + Hash> Store<S> for HashedStore<S> {
    const SCATTERED: bool = true;

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        hash(state)
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        hint::prefetch(&self.buckets, key as usize & self.buckets.len().wrapping_sub(1));
    }

    #[inline(always)]
    fn intern(&mut self, key: u64, state: &S, monitor: &mut Monitor) -> Result<Entry, Reason> {
        if self.states.len() >= self.crowded_at {
            self.make_room(monitor)?;
        }
        match self.probe(key, state) {
            Ok(id) => Ok(Entry::Known(id)),
            Err(index) => {
                let id = append(&mut self.states, state, |state| state, monitor)?;
                self.buckets[index].push(key, id);
                Ok(Entry::New(id))
            }
        }
    }

    #[inline(always)]
    fn states(&self) -> &[S] {
        &self.states
    }

    fn into_states(self) -> Vec<S> {
        self.states
    }
}
