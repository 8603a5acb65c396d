//! The states that a depth-first search has still to enter.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{footprint, heap_bytes};
use crate::{Monitor, Reason};

pub(crate) struct Stack<S> {
    /// The first `len` are the stack. The rest are there to be overwritten.
    items: Vec<Pending<S>>,
    len: usize,
    /// A successor callback cannot fail, so its failure waits here.
    status: Result<(), Reason>,
}

struct Pending<S> {
    state: S,
    cost: u64,
    depth: usize,
}

impl<S: Clone + Hash> Stack<S> {
    pub(crate) fn new() -> Self {
        Self { items: Vec::new(), len: 0, status: Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Writes the item either way, since a branch on `wanted` would often be mispredicted.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, state: S, cost: u64, depth: usize, monitor: &mut Monitor) {
        let stored = footprint::reserve(&state, monitor).and_then(|()| {
            let item = Pending { state, cost, depth };
            let Some(place) = self.items.get_mut(self.len) else {
                return monitor.push(&mut self.items, item);
            };
            if needs_drop::<S>() {
                monitor.release(heap_bytes(&place.state));
            }
            *place = item;
            Ok(())
        });
        match stored {
            Ok(()) => self.len += usize::from(wanted),
            Err(reason) => self.status = Err(reason),
        }
    }

    /// Arranges the items from `first` on to be popped in the order in which they were pushed.
    #[inline(always)]
    pub(crate) fn order_from(&mut self, first: usize) -> Result<(), Reason> {
        self.items[first..self.len].reverse();
        self.status
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(S, u64, usize)> {
        self.len = self.len.checked_sub(1)?;
        let item = &self.items[self.len];
        Some((item.state.clone(), item.cost, item.depth))
    }
}
