//! How states enter a best-first search: by a lookup in its visited set, or under a dominance by way of the fronts.

use std::hash::Hash;

use super::{BestFirst, Rules};
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Reason};

/// The parts of the loop that differ between the two. A reference to some [`Rules`] does lookups, and `dominance.rs` has the other.
pub(crate) trait Intake<S, C> {
    /// Lets the index catch up with its states, in a search that has been paused.
    fn grow_in_slices(
        &mut self,
        search: &mut BestFirst<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt>;

    fn add_starts(&mut self, search: &mut BestFirst<S, C>, monitor: &mut Monitor<C>) -> Result<(), Reason>;

    fn is_goal(&self, state: &S) -> bool;

    /// Expands the state of `id`.
    fn relax_steps(
        &mut self,
        search: &mut BestFirst<S, C>,
        id: usize,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason>;
}

impl<S: Clone + Eq + Hash, C: Cost, R: Rules<S, C>> Intake<S, C> for &R {
    fn grow_in_slices(
        &mut self,
        search: &mut BestFirst<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        search.visited.grow_in_slices(self.ranks(), monitor)
    }

    fn add_starts(&mut self, search: &mut BestFirst<S, C>, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        search.add_starts(*self, monitor)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.problem().is_goal(state)
    }

    #[inline(always)]
    fn relax_steps(
        &mut self,
        search: &mut BestFirst<S, C>,
        id: usize,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        search.relax_steps(id, *self, monitor)
    }
}
