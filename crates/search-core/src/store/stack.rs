//! The states that a depth-first search has still to enter.

use std::hash::Hash;

use crate::problem::Cost;
use crate::run::{List, Monitor, Reason};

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
        monitor.memory.push(&mut self.0, visit)
    }

    /// Arranges the siblings from `first` on to be popped in the order in which they were pushed.
    #[inline(always)]
    pub(crate) fn order_from(&mut self, first: usize) {
        let mut siblings = &mut self.0[first..];
        // Field by field, since a wide load of values just stored would stall.
        while let [low, between @ .., high] = siblings {
            std::mem::swap(&mut low.state, &mut high.state);
            std::mem::swap(&mut low.cost, &mut high.cost);
            siblings = between;
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, monitor: &mut Monitor<impl Cost>) -> Option<Visit<S, C>> {
        let visit = self.0.pop()?;
        monitor.discard(&visit.state);
        Some(visit)
    }

    /// Drops the visits below the path's state at `depth`.
    pub(crate) fn abandon(&mut self, depth: usize, monitor: &mut Monitor<impl Cost>) {
        while self.0.last().is_some_and(|visit| visit.depth > depth) {
            self.pop(monitor);
        }
    }
}
