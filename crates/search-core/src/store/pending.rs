//! Successors that wait to be added to a visited set.
//!
//! In a large set each lookup misses the cache. While a successor waits, its place in the set is
//! fetched, so the misses of many successors overlap.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use super::{Visited, hash};
use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// So many successors are enough to keep the memory system busy.
const BATCH: usize = 48;
/// Up to this many successors wait without being charged for what they own. Most are duplicates that
/// are gone a moment later.
const UNCHARGED: usize = 8;

/// Each successor has a note of type `N`, such as its parent.
pub(crate) struct Pending<S, N> {
    successors: List<Waiting<S, N>>,
    /// What they were charged for their heap memory.
    owned_bytes: usize,
}

struct Waiting<S, N> {
    /// The hash or the rank of the state.
    key: u64,
    state: S,
    note: N,
}

/// The size of a pending list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) successors: usize,
    pub(crate) owned_bytes: usize,
}

impl Load {
    /// Whether to add these before another state is expanded. States that own memory never wait for
    /// more, since the allocator is quickest at reusing the blocks that it has just been given back.
    pub(crate) fn is_due<S>(self) -> bool {
        needs_drop::<S>() || self.successors >= BATCH
    }
}

impl<S: Hash, N> Pending<S, N> {
    pub(crate) fn new() -> Self {
        Self { successors: List::new(), owned_bytes: 0 }
    }

    /// Gives it a small `capacity` that no limit counts.
    pub(crate) fn reserve_uncharged(&mut self, capacity: usize) -> Result<(), Reason> {
        Ok(self.successors.grow_to(capacity)?)
    }

    pub(crate) fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        monitor.memory.free(&mut self.successors);
    }

    /// Adds a successor that is bound for `visited`, and starts to fetch its place there.
    #[inline(always)]
    pub(crate) fn offer<T>(
        &mut self,
        state: S,
        note: N,
        visited: &Visited<S, T>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let hash = hash(&state);
        visited.prefetch(hash);
        self.push(hash, state, note, monitor)
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        key: u64,
        state: S,
        note: N,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        if needs_drop::<S>() && self.successors.len() >= UNCHARGED {
            self.owned_bytes += monitor.keep(&state)?;
        }
        Ok(monitor.memory.push(&mut self.successors, Waiting { key, state, note })?)
    }

    pub(crate) fn load(&self) -> Load {
        Load { successors: self.successors.len(), owned_bytes: self.owned_bytes }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.successors.capacity()
    }

    /// Drops all but the first `len`. It is only for states that own nothing, since it gives no charge back.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.successors.truncate(len);
    }

    pub(crate) fn is_due(&self) -> bool {
        self.load().is_due::<S>()
    }

    /// Hands each successor from the place `first` on to `receive`, with its key and note, up to the first error.
    #[inline(always)]
    pub(crate) fn flush<C: Cost, E: From<Reason>>(
        &mut self,
        first: usize,
        monitor: &mut Monitor<C>,
        mut receive: impl FnMut(u64, S, N, &mut Monitor<C>) -> Result<(), E>,
    ) -> Result<(), E> {
        if needs_drop::<S>() {
            monitor.memory.release_owned(mem::take(&mut self.owned_bytes));
        }
        // One state may have millions of successors, and the time limit must hold among them too.
        let is_wide = self.successors.len() >= first + 2 * BATCH;
        self.successors.drain(first..).try_for_each(|Waiting { key, state, note }| {
            if is_wide {
                monitor.tick()?;
            }
            receive(key, state, note, monitor)
        })
    }
}
