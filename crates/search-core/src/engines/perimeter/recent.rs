//! The transposition table of a walk.

use std::hash::Hash;

use super::outward::WalkNode;
use crate::problem::Cost;
use crate::run::{List, Monitor, Reason, heap_bytes};
use crate::store::Digest;

const LOOKUPS_PER_DUPLICATE: usize = 16;

/// Some of the states that a walk has kept lately. That drops most duplicates, since those mostly
/// come from steps that undo each other or can be swapped.
pub(super) struct Recent<S> {
    slots: List<Option<WalkNode<S>>>,
    owned_bytes: usize,
    /// How many more it will look up. Each duplicate earns more, so it rests where a move rule leaves it nothing to do.
    lookups: usize,
}

impl<S: Clone + Eq + Hash> Recent<S> {
    pub(super) fn empty() -> Self {
        Self { slots: List::new(), owned_bytes: 0, lookups: 0 }
    }

    /// A table of about so many `bytes`, for states that are like `sample`.
    pub(super) fn new(
        bytes: usize,
        sample: Option<&S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Self, Reason> {
        let owned = sample.map_or(0, heap_bytes);
        let (len, mut slots) = (bytes / (size_of::<WalkNode<S>>() + owned), List::new());
        monitor.reserve(len * owned)?;
        monitor.memory.grow(&mut slots, len)?;
        slots.resize_with(len, || None);
        Ok(Self { slots, owned_bytes: len * owned, lookups: len })
    }

    pub(super) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        monitor.release(std::mem::take(&mut self.owned_bytes));
        monitor.memory.free(&mut self.slots);
    }

    /// Notes `node`, unless all that lies beneath it is also found beneath one that was noted, and no later.
    #[inline]
    pub(super) fn admit(
        &mut self,
        node @ &WalkNode { ref state, history, left, root }: &WalkNode<S>,
    ) -> bool {
        let Some(lookups) = self.lookups.checked_sub(1) else { return true };
        let place = Digest::of(state).place(self.slots.len());
        let Some(slot) = self.slots.get_mut(place) else { return true };
        let covers = |known: &WalkNode<S>| {
            let is_as_good = known.left > left || known.left == left && known.history == history;
            known.state == *state && known.root <= root && is_as_good
        };
        let is_new = !slot.as_ref().is_some_and(covers);
        self.lookups = lookups + if is_new { 0 } else { LOOKUPS_PER_DUPLICATE };
        if is_new {
            *slot = Some(node.clone());
        }
        is_new
    }
}
