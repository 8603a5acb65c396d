//! The path of a depth-first search, which can find a cycle in itself.

use std::hash::Hash;

use super::hash;
use crate::memory::{List, try_with_capacity};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// The gap between two checks for a cycle is counted in eighths of a step, up to this many.
const LONGEST_GAP: u32 = 4096;

pub(crate) struct Path<S> {
    /// The first `len` are the path. The rest are left over from longer ones.
    states: List<S>,
    len: usize,
    /// The first `distinct` states are known to differ, and are in the table `slots`.
    distinct: usize,
    /// For each depth, the slot that holds it.
    places: List<usize>,
    /// An open-addressing table of depths. A slot is in use only while the depth that it names is
    /// below `distinct` and names it back, so backtracking has nothing to erase.
    slots: List<u32>,
    gap: u32,
    until_check: u32,
}

impl<S: Clone + Eq + Hash> Path<S> {
    pub(crate) fn new() -> Self {
        let (states, places, slots) = Default::default();
        Self { states, len: 0, distinct: 0, places, slots, gap: 0, until_check: 0 }
    }

    /// Backtracks to `depth` states, and appends `state`.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        depth: usize,
        state: &S,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.len = depth + 1;
        self.distinct = self.distinct.min(depth);
        monitor.keep(state)?;
        let Some(place) = self.states.get_mut(depth) else {
            return monitor.push(&mut self.states, state.clone());
        };
        monitor.discard(place);
        place.clone_from(state);
        Ok(())
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.states[..self.len]
    }

    /// The state before the last. A start counts as its own parent.
    pub(crate) fn parent(&self) -> &S {
        &self.states[self.len.saturating_sub(2)]
    }

    /// Whether it is time to call [`first_repeat`](Self::first_repeat). A cycle only wastes time, so
    /// checks grow rarer while they find none, and more frequent when they do.
    pub(crate) fn cycle_check_is_due(&mut self) -> bool {
        let due;
        (self.until_check, due) = self.until_check.overflowing_sub(1);
        due
    }

    /// The depth of the first state that occurs earlier on the path. Each state is hashed once.
    #[inline(never)]
    pub(crate) fn first_repeat(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<Option<usize>, Reason> {
        if self.len > self.places.len() {
            monitor.memory.free(&mut self.slots);
            monitor.memory.free(&mut self.places);
            self.slots = monitor.memory.zeroed((self.len * 4).next_power_of_two())?;
            self.places = monitor.memory.zeroed(self.slots.len() / 2)?;
            self.distinct = 0;
        }
        while self.distinct < self.len
            && let Some(slot) = self.free_slot(&self.states[self.distinct])
        {
            self.slots[slot] = self.distinct as u32;
            self.places[self.distinct] = slot;
            self.distinct += 1;
        }
        let repeat = (self.distinct < self.len).then_some(self.distinct);
        self.gap =
            if repeat.is_some() { self.gap / 4 } else { (self.gap + self.gap / 4 + 1).min(LONGEST_GAP) };
        self.until_check = self.gap / 8;
        Ok(repeat)
    }

    /// Whether the path, with `next` appended, would hold no state twice.
    ///
    /// It is inlined so that the caller can keep `next` in registers. Otherwise IDA* takes a tenth longer.
    #[inline(always)]
    pub(crate) fn stays_simple(
        &mut self,
        next: &S,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        Ok(self.first_repeat(monitor)?.is_none() && self.free_slot(next).is_some())
    }

    pub(crate) fn into_states(mut self) -> Result<Vec<S>, Reason> {
        let mut states = try_with_capacity(self.len)?;
        states.extend(self.states.drain(..self.len));
        Ok(states)
    }

    /// Where `state` belongs, or `None` if it is among the distinct states.
    #[inline(always)]
    fn free_slot(&self, state: &S) -> Option<usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash(state) as usize & mask;
        loop {
            let depth = self.slots[slot] as usize;
            if depth >= self.distinct || self.places[depth] != slot {
                return Some(slot);
            }
            if self.states[depth] == *state {
                return None;
            }
            slot = (slot + 1) & mask;
        }
    }
}
