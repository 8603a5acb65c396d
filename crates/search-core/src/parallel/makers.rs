//! Which thread drops a state. Allocators are slow to free a block on another thread than made it, so each state that owns
//! memory goes back to its maker.

use std::hash::Hash;
use std::mem::needs_drop;

use super::helpers::{Helpers, own};
use crate::memory::Budget;
use crate::problem::{Cost, Problem};
use crate::run::{Monitor, Reason};
use crate::store::{HasParent, Visited};

/// The maker of the states that the search made by itself.
const NO_HELPER: u16 = u16::MAX;
/// When a search ends, each thread drops states of about this size at a time, so that their blocks stay in its cache.
const BATCH_BYTES: usize = 12 << 10;

impl<S: Clone + Eq + Hash + Send, N: Copy + Send> Helpers<S, N> {
    /// Notes who made the newest state, which has this `id`.
    pub(super) fn note_maker(&mut self, id: usize, helper: u16) {
        let missing = id + 1 - self.makers.len();
        if needs_drop::<S>() && self.makers.try_reserve(missing).is_ok() {
            self.makers.resize(id, NO_HELPER);
            self.makers.push(helper);
        }
    }

    /// Whether any state is another thread's to drop.
    pub(crate) fn have_made_states(&self) -> bool {
        !self.makers.is_empty()
    }

    fn give_back(&mut self, id: usize, state: S) {
        if let Some(helper) = self.makers.get(id).and_then(|&maker| self.threads.get_mut(usize::from(maker)))
        {
            own(helper).spent.push(state);
        }
    }

    /// Sheds the state of `id`, if the set keeps only the keys of expanded states.
    pub(super) fn shed<T>(&mut self, id: usize, visited: &mut Visited<S, T>, memory: &mut Budget) {
        if let Some(state) = visited.states.shed(id, memory) {
            self.give_back(id, state);
        }
    }

    /// Gives the path to the goal, if one was `found`, and has the states dropped. On one thread that can be a fifth of the time.
    pub(super) fn finish<C: Cost>(
        &mut self,
        found: Result<Option<usize>, Reason>,
        visited: Visited<S, impl HasParent>,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<Vec<S>>, Reason> {
        let visited = visited.without_index();
        let path = found.and_then(|goal| goal.map(|goal| visited.path_to(goal, problem)).transpose());
        if !const { needs_drop::<S>() } || !self.have_made_states() {
            return path;
        }
        let (batch, mut waiting) = (BATCH_BYTES.div_ceil(size_of::<S>().max(1)), 0);
        let len = visited.len();
        visited.states.drain(len, &mut monitor.memory, |id, state| {
            self.give_back(id, state);
            waiting += 1;
            if waiting == batch * self.threads.len() {
                // Each thread makes the list for its next batch. glibc then merges the blocks that the thread has just freed,
                // which it would otherwise do later, on one thread and out of the cache.
                self.on_all_threads(&|helper| helper.spent = Vec::with_capacity(2 * batch));
                waiting = 0;
            }
        });
        self.on_all_threads(&|_| {});
        path
    }
}
