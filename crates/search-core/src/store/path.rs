//! The path of a depth-first search, which can tell in constant time whether it holds a state.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use super::{footprint, hash, heap_bytes};
use crate::{Monitor, Reason};

pub(crate) struct Path<S> {
    /// The first `len` are the path. The rest are left over from longer ones.
    frames: Vec<Frame<S>>,
    len: usize,
    /// An open-addressing table of depths. A slot is in use only while the frame that it names is on
    /// the path and names it back, so backtracking has nothing to erase.
    slots: Vec<u32>,
}

struct Frame<S> {
    state: S,
    slot: usize,
}

impl<S: Eq + Hash> Path<S> {
    pub(crate) fn new() -> Self {
        Self { frames: Vec::new(), len: 0, slots: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// The last state and its parent. A start counts as its own parent.
    #[inline(always)]
    pub(crate) fn last_two(&self) -> (&S, &S) {
        (&self.frames[self.len - 1].state, &self.frames[self.len.saturating_sub(2)].state)
    }

    pub(crate) fn contains(&self, key: u64, state: &S) -> bool {
        self.free_slot(key, state).is_none()
    }

    /// Appends `state` unless it is on the path already, and says whether it did.
    #[inline(always)]
    pub(crate) fn push_new(&mut self, key: u64, state: S, monitor: &mut Monitor) -> Result<bool, Reason> {
        if self.len * 2 >= self.slots.len() {
            self.rebuild(monitor)?;
        }
        let Some(slot) = self.free_slot(key, &state) else { return Ok(false) };
        self.slots[slot] = self.len as u32;
        footprint::reserve(&state, monitor)?;
        match self.frames.get_mut(self.len) {
            Some(frame) => {
                if needs_drop::<S>() {
                    monitor.release(heap_bytes(&frame.state));
                }
                *frame = Frame { state, slot };
            }
            None => monitor.push(&mut self.frames, Frame { state, slot })?,
        }
        self.len += 1;
        Ok(true)
    }

    pub(crate) fn into_states(mut self) -> Vec<S> {
        self.frames.truncate(self.len);
        self.frames.into_iter().map(|frame| frame.state).collect()
    }

    /// Where `state` belongs, or `None` if it is on the path.
    #[inline(always)]
    fn free_slot(&self, key: u64, state: &S) -> Option<usize> {
        let mask = self.slots.len() - 1;
        let mut slot = key as usize & mask;
        let Some(last) = self.len.checked_sub(1) else { return Some(slot) };
        loop {
            // Clamping a stale depth is as good as testing for one, and needs no branch.
            let frame = &self.frames[last.min(self.slots[slot] as usize)];
            if frame.slot != slot {
                return Some(slot);
            }
            if frame.state == *state {
                return None;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[cold]
    fn rebuild(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        // A sparse table is quicker, so the first is generous if memory allows.
        let size = (self.slots.len() * 2).max((monitor.available() / 64).clamp(16, 2048).next_power_of_two());
        monitor.free(mem::take(&mut self.slots));
        self.slots = monitor.zeroed(size)?;
        self.slots.fill(u32::MAX);
        for (depth, frame) in self.frames[..self.len].iter_mut().enumerate() {
            frame.slot = hash(&frame.state) as usize & (size - 1);
            while self.slots[frame.slot] != u32::MAX {
                frame.slot = (frame.slot + 1) & (size - 1);
            }
            self.slots[frame.slot] = depth as u32;
        }
        Ok(())
    }
}
