//! The bounded table of a depth-first engine: the least cost at which it has entered each state.

use std::hash::Hash;

use super::{Entry, HashedStore, Store, heap_bytes};
use crate::{Monitor, Reason};

/// A full table takes no more states. It then holds those nearest the start, which prune the most.
pub(crate) struct BestCosts<S> {
    store: HashedStore<S>,
    visits: Vec<Visit>,
    iteration: u64,
    /// The bytes left for new states.
    room: usize,
}

struct Visit {
    cost: u64,
    iteration: u64,
}

impl<S: Clone + Eq + Hash> BestCosts<S> {
    /// The most that a state takes: its place in two lists that grow by a quarter, and four slots.
    const STATE_BYTES: usize = (size_of::<S>() + size_of::<Visit>()) * 5 / 4 + 4 * size_of::<u32>();

    pub(crate) fn new(monitor: &Monitor) -> Self {
        let room = monitor.limits().table_size.min(monitor.available() / 2);
        Self { store: HashedStore::new(), visits: Vec::new(), iteration: 0, room }
    }

    pub(crate) fn next_iteration(&mut self) {
        self.iteration += 1;
    }

    pub(crate) fn best(&self, key: u64, state: &S) -> Option<u64> {
        self.store.find(key, state).map(|id| self.visits[id as usize].cost)
    }

    /// Whether `state` is worth entering at `cost`. It is not if a cheaper path is known, or if this
    /// iteration has already been there at the same cost.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        key: u64,
        state: &S,
        cost: u64,
        monitor: &mut Monitor,
    ) -> Result<bool, Reason> {
        let visit = Visit { cost, iteration: self.iteration };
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
