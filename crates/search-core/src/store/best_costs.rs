//! The bounded table of a depth-first engine: the least cost at which it has entered each state.

use std::hash::Hash;

use super::{Entry, HashedStore, Store, hash, heap_bytes};
use crate::{Monitor, Reason};

/// A full table takes no more states. It then holds those nearest the start, which prune the most.
pub(crate) struct BestCosts<S> {
    store: HashedStore<S>,
    visits: Vec<Best>,
    iteration: u64,
    /// The bytes left for new states.
    room: usize,
}

struct Best {
    cost: u64,
    iteration: u64,
}

impl<S: Clone + Eq + Hash> BestCosts<S> {
    /// The most that a state takes: its place in two lists that grow by a quarter, and its share of the table.
    const STATE_BYTES: usize = (size_of::<S>() + size_of::<Best>()) * 5 / 4 + HashedStore::<S>::TABLE_BYTES;

    pub(crate) fn new(monitor: &Monitor) -> Self {
        let room = monitor.limits().table_size.min(monitor.available() / 2);
        Self { store: HashedStore::new(), visits: Vec::new(), iteration: 0, room }
    }

    pub(crate) fn next_iteration(&mut self) {
        self.iteration += 1;
    }

    /// Whether a new table has no room even for one state.
    pub(crate) fn is_absent(&self) -> bool {
        self.room < Self::STATE_BYTES
    }

    /// Readies the cache for [`enter`](Self::enter).
    #[inline(always)]
    pub(crate) fn prefetch(&self, state: &S) {
        self.store.prefetch(hash(state));
    }

    /// Whether `cost` is less than any known for `state`.
    pub(crate) fn improves(&self, state: &S, cost: u64) -> bool {
        let known = self.store.find(hash(state), state);
        known.is_none_or(|id| cost < self.visits[id as usize].cost)
    }

    /// Whether `state` is worth entering at `cost`. It is not if a cheaper path is known, or if this
    /// iteration has already been there at the same cost.
    #[inline(always)]
    pub(crate) fn enter(&mut self, state: &S, cost: u64, monitor: &mut Monitor) -> Result<bool, Reason> {
        let key = hash(state);
        let visit = Best { cost, iteration: self.iteration };
        let bytes = Self::STATE_BYTES + heap_bytes(state);
        let id = if bytes <= self.room {
            match self.store.intern(key, state, monitor)? {
                Entry::Known(id) => id,
                Entry::New(_) => {
                    self.room -= bytes;
                    return monitor.push(&mut self.visits, visit).map(|()| true);
                }
            }
        } else {
            let Some(id) = self.store.find(key, state) else { return Ok(true) };
            id
        };
        let known = &mut self.visits[id as usize];
        let worthwhile = cost < known.cost || (cost == known.cost && known.iteration != self.iteration);
        if worthwhile {
            *known = visit;
        }
        Ok(worthwhile)
    }
}
