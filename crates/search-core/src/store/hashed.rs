//! The store for any state: a list of states, and an open-addressing table of their ids.

use std::hash::Hash;
use std::mem;

use super::{Entry, Store, append, hash, hint};
use crate::{Monitor, Reason};

const FIRST_SLOTS: usize = 256;
const MOST_SLOTS: u64 = 1 << 32;

pub(crate) struct HashedStore<S> {
    states: Vec<S>,
    /// A power of two of slots. One is 0 if empty. Otherwise the bits that would index the table
    /// hold an id plus 1, and the rest hold bits of the hash, which spare most comparisons.
    slots: Vec<u32>,
    /// The number of states at which the table is rebuilt.
    crowded_at: usize,
}

impl<S: Clone + Eq + Hash> HashedStore<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), slots: Vec::new(), crowded_at: 0 }
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: u64, state: &S) -> Option<u32> {
        if self.slots.is_empty() { None } else { self.probe(key, state).ok() }
    }

    /// The id of `state`, or the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64, state: &S) -> Result<u32, usize> {
        let mask = self.slots.len() - 1;
        let tag = tag(key, mask);
        let mut index = key as usize & mask;
        loop {
            let slot = self.slots[index];
            if slot == 0 {
                return Err(index);
            }
            let id = (slot ^ tag).wrapping_sub(1);
            if self.states.get(id as usize) == Some(state) {
                return Ok(id);
            }
            index = (index + 1) & mask;
        }
    }

    /// Doubles the table. If memory is too short for that, lets it fill up instead.
    #[cold]
    fn make_room(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        let old = self.slots.len();
        let new = (old * 2).max(FIRST_SLOTS);
        if new as u64 > MOST_SLOTS || (new - old) * size_of::<u32>() > monitor.available() {
            self.crowded_at = old / 10 * 9;
            return if self.states.len() < self.crowded_at { Ok(()) } else { Err(Reason::Memory) };
        }
        // The states are enough to rebuild from, so the two tables never exist together.
        monitor.free(mem::take(&mut self.slots));
        self.slots = monitor.table(new)?;
        self.crowded_at = new / 2;

        let mask = new - 1;
        let mut keys = [0; 64];
        let mut id = 0;
        for states in self.states.chunks(keys.len()) {
            for (key, state) in keys.iter_mut().zip(states) {
                *key = hash(state);
                hint::prefetch(&self.slots, *key as usize & mask);
            }
            for &key in &keys[..states.len()] {
                let mut index = key as usize & mask;
                while self.slots[index] != 0 {
                    index = (index + 1) & mask;
                }
                id += 1;
                self.slots[index] = tag(key, mask) | id;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn tag(key: u64, mask: usize) -> u32 {
    (key >> 32) as u32 & !(mask as u32)
}

impl<S: Clone + Eq + Hash> Store<S> for HashedStore<S> {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        hash(state)
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        hint::prefetch(&self.slots, key as usize & self.slots.len().wrapping_sub(1));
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
                self.slots[index] = tag(key, self.slots.len() - 1) | (id + 1);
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
