//! The states that a depth-first search has still to enter.

use std::hash::Hash;

use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

pub(crate) struct Stack<S, C>(List<Visit<S, C>>);

/// A state, with the cost and the steps of the path to it.
pub(crate) struct Visit<S, C> {
    pub(crate) state: S,
    pub(crate) cost: C,
    pub(crate) depth: usize,
}

impl<S: Hash, C> Stack<S, C> {
    pub(crate) fn new() -> Self {
        Self(List::new())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        visit: Visit<S, C>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        monitor.keep(&visit.state)?;
        Ok(monitor.memory.push(&mut self.0, visit)?)
    }

    /// Reverses the siblings from the place `first` on, so that they are popped in the order in which they were pushed.
    pub(crate) fn reverse_from(&mut self, first: usize) {
        let mut siblings = &mut self.0[first..];
        // Siblings have the same depth. The other fields are swapped one at a time, since the processor stalls if it loads
        // in one piece what it has just stored in several.
        while let [low, between @ .., high] = siblings {
            std::mem::swap(&mut low.state, &mut high.state);
            std::mem::swap(&mut low.cost, &mut high.cost);
            siblings = between;
        }
    }

    pub(crate) fn pop(&mut self, monitor: &mut Monitor<impl Cost>) -> Option<Visit<S, C>> {
        let visit = self.0.pop()?;
        monitor.discard(&visit.state);
        Some(visit)
    }

    /// Drops the visits beneath the path's state at `depth`.
    pub(crate) fn abandon(&mut self, depth: usize, monitor: &mut Monitor<impl Cost>) {
        while self.0.last().is_some_and(|visit| visit.depth > depth) {
            self.pop(monitor);
        }
    }
}
