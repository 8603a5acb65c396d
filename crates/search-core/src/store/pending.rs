//! Successors that wait to be added to a visited set.
//!
//! In a large set each lookup misses the cache. While a successor waits, its place in the set is
//! fetched, so the misses of many successors overlap.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use crate::problem::Cost;
use crate::run::{List, Monitor, Reason};

/// So many successors are enough to keep the memory system busy.
const BATCH: usize = 48;
/// Up to this many successors wait without being charged for what they own. Most are duplicates that
/// are gone a moment later.
const UNCHARGED: usize = 8;

pub(crate) struct Pending<S, N> {
    successors: List<Successor<S, N>>,
    /// What they were charged for their heap memory.
    owned_bytes: usize,
    /// The callback of `successors` cannot return an error, so the first one is kept here.
    status: Result<(), Reason>,
}

/// The size of a pending list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) successors: usize,
    #[cfg_attr(not(feature = "rayon"), expect(dead_code, reason = "only helpers pass a load on"))]
    pub(crate) owned_bytes: usize,
}

impl Load {
    /// Whether to add these before another state is expanded. States that own memory never wait for
    /// more, since the allocator is quickest at reusing the blocks that it has just been given back.
    pub(crate) fn is_due<S>(self) -> bool {
        needs_drop::<S>() || self.successors >= BATCH
    }

    /// Counts the memory of successors that waited on another thread, as if they had waited for this search.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn charge(self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        monitor.reserve(self.owned_bytes).map(|()| monitor.release(self.owned_bytes))
    }
}

struct Successor<S, N> {
    key: u64,
    state: S,
    note: N,
}

impl<S: Hash, N> Pending<S, N> {
    pub(crate) fn new() -> Self {
        Self { successors: List::new(), owned_bytes: 0, status: Ok(()) }
    }

    pub(crate) fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        monitor.memory.free(&mut self.successors);
    }

    /// Whether to work on further successors. After an error they are dropped.
    pub(crate) fn is_open(&self) -> bool {
        self.status.is_ok()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, state: S, note: N, monitor: &mut Monitor<impl Cost>) {
        if let Err(reason) = self.try_push(Successor { key, state, note }, monitor) {
            std::hint::cold_path();
            self.status = Err(reason);
        }
    }

    #[inline(always)]
    fn try_push(
        &mut self,
        successor: Successor<S, N>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        if needs_drop::<S>() && self.successors.len() >= UNCHARGED {
            self.owned_bytes += monitor.keep(&successor.state)?;
        } else if self.successors.len() >= 2 * BATCH {
            monitor.tick()?;
        }
        monitor.memory.push(&mut self.successors, successor)
    }

    pub(crate) fn load(&self) -> Load {
        Load { successors: self.successors.len(), owned_bytes: self.owned_bytes }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.load().is_due::<S>() || self.status.is_err()
    }

    /// Whether this empty list would take `load` without growing.
    #[cfg(feature = "rayon")]
    pub(crate) fn has_space_for(&self, load: Load) -> bool {
        load.successors <= self.successors.capacity()
    }

    /// Hands each successor to `receive`, with its key and note, up to the first error.
    #[inline(always)]
    pub(crate) fn flush<C: Cost, E: From<Reason>>(
        &mut self,
        monitor: &mut Monitor<C>,
        mut receive: impl FnMut(u64, S, N, &mut Monitor<C>) -> Result<(), E>,
    ) -> Result<(), E> {
        if needs_drop::<S>() {
            monitor.memory.release_owned(mem::take(&mut self.owned_bytes));
        }
        let is_wide = self.successors.len() >= 2 * BATCH;
        self.successors.try_drain(
            #[inline(always)]
            |Successor { key, state, note }| {
                if is_wide {
                    monitor.tick()?;
                }
                receive(key, state, note, monitor)
            },
        )?;
        Ok(self.status?)
    }
}
