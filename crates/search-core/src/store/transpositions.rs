//! The transposition table of a depth-first engine: the least cost at which it has entered each state.

use std::hash::Hash;

use super::{Entry, UNRANKED, Visited, hash};
use crate::memory::heap_bytes;
use crate::problem::{Arithmetic, Cost, Slack};
use crate::run::{Monitor, Reason};

/// A full table takes no more states. It then holds those nearest the start, which prune the most.
pub(crate) struct Transpositions<S, C> {
    entered: Visited<S, BestEntry<C>>,
    iteration: u64,
    /// What is left for new states.
    free_bytes: usize,
}

#[derive(Clone, Copy)]
struct BestEntry<C> {
    cost: C,
    iteration: u64,
}

impl<C: Cost> BestEntry<C> {
    /// Whether `iteration` may rely on this cost. Under a loose order it may rely only on its own, since it may prefer
    /// another way to an earlier state, and so never come here at this cost.
    fn holds_in(self, iteration: u64) -> bool {
        !C::HAS_LOOSE_ORDER || self.iteration == iteration
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Transpositions<S, C> {
    const STATE_BYTES: usize = Visited::<S, BestEntry<C>>::STATE_BYTES;

    pub(crate) fn new(monitor: &mut Monitor<impl Cost>) -> Self {
        let free_bytes = monitor.limits().table_size.min(monitor.memory.available() / 2);
        monitor.memory.is_frugal = free_bytes < 64 << 20;
        Self { entered: Visited::new(), iteration: 0, free_bytes }
    }

    pub(crate) fn next_iteration(&mut self) {
        self.iteration += 1;
    }

    /// Whether it can never hold a state.
    pub(crate) fn is_absent(&self) -> bool {
        self.entered.states().is_empty() && self.free_bytes < Self::STATE_BYTES
    }

    /// Whether a path to `state` is known that costs less than `cost`.
    pub(crate) fn knows_cheaper(&self, state: &S, cost: C, slack: Slack) -> bool {
        let known = self.entered.find(state).map(|id| self.entered.notes()[id]);
        known.is_some_and(|known| known.holds_in(self.iteration) && slack.is_less(known.cost, cost))
    }

    /// Whether `state` is worth entering at `cost`. It is not if a cheaper path is known, or if this
    /// iteration has already been there at the same cost.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        state: &S,
        cost: C,
        slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        let (key, visit) = (hash(state), BestEntry { cost, iteration: self.iteration });
        let Some(id) = self.entered.find_by_hash(key, state) else {
            // Heap memory that only measuring the process reveals counts against this table, which holds most of the states.
            let bytes = Self::STATE_BYTES + heap_bytes(state);
            if bytes + monitor.memory.unseen <= self.free_bytes
                && let Entry::New(_) =
                    self.entered.insert_by_hash(key, state.clone(), None, visit, &UNRANKED, monitor)?
            {
                self.free_bytes -= bytes;
            }
            return Ok(true);
        };
        let known = &mut self.entered.notes_mut()[id];
        let worthwhile = if known.iteration == self.iteration {
            slack.is_less(cost, known.cost)
        } else {
            !known.holds_in(self.iteration) || cost <= known.cost
        };
        if worthwhile {
            *known = visit;
        }
        Ok(worthwhile)
    }
}
