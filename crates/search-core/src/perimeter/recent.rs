//! The states of a perimeter search's walk, and its table of those that it has kept lately.

use std::hash::Hash;

use super::filter::Digest;
use crate::engines::walk::WalkNode;
use crate::memory::{List, heap_bytes};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

const LOOKUPS_PER_DUPLICATE: usize = 16;

/// A state in a walk.
#[derive(Clone)]
pub(crate) struct Outbound<S> {
    pub(super) state: S,
    /// What the move rule remembers of the path here.
    pub(super) history: u32,
    /// The steps that are still to go.
    pub(super) left: u32,
    pub(super) root: u32,
}

impl<S: Hash> WalkNode for Outbound<S> {
    fn root(&self) -> usize {
        self.root as usize
    }

    fn states(&self) -> impl Iterator<Item = &impl Hash> {
        std::iter::once(&self.state)
    }
}

/// Some of the states that a walk has kept lately. That drops most duplicates, since those mostly
/// come from steps that undo each other or can be swapped.
pub(crate) struct Recent<S> {
    slots: List<Option<Outbound<S>>>,
    owned_bytes: usize,
    /// How many more it will look up. Each duplicate earns more, so it rests where a move rule leaves it nothing to do.
    lookups: usize,
}

impl<S: Clone + Eq + Hash> Recent<S> {
    /// A table of about so many `bytes`, for states that are like `sample`.
    pub(super) fn new(
        bytes: usize,
        sample: Option<&S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Self, Reason> {
        let owned = sample.map_or(0, heap_bytes);
        let (len, mut slots) = (bytes / (size_of::<Outbound<S>>() + owned), List::new());
        monitor.reserve(len * owned)?;
        monitor.memory.grow(&mut slots, len)?;
        slots.resize_with(len, || None);
        Ok(Self { slots, owned_bytes: len * owned, lookups: len })
    }

    pub(super) fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        monitor.release(self.owned_bytes);
        monitor.memory.free(&mut self.slots);
    }

    /// Notes `node`, and says whether to keep it. It is dropped if the same state was noted under the same root or an earlier
    /// one, with more steps to go, or with as many and the same history. Anything beneath it is then found there first.
    pub(super) fn admit(&mut self, node: &Outbound<S>) -> bool {
        let Outbound { ref state, history, left, root } = *node;
        let Some(lookups) = self.lookups.checked_sub(1) else { return true };
        let place = Digest::of(state).place(self.slots.len());
        let Some(slot) = self.slots.get_mut(place) else { return true };
        let covers = |known: &Outbound<S>| {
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
