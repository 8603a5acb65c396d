//! What a visited set does for a search whose successors other threads make and hash.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{Entry, Visited};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};
use crate::store::Ranks;
use crate::store::index::Probe;

impl<S: Eq + Hash, T> Visited<S, T> {
    /// The id of a state that the starts reach, if it is known. Marks tell only that it is.
    #[inline(always)]
    pub(crate) fn look_up<R: Ranks<S>>(&self, hash: u64, state: &S, ranks: &R) -> Option<usize> {
        if !(R::MAY_EXIST && self.index.is_array) {
            return self.find_by_hash(hash, state);
        }
        let Probe::Found(id) = self.index.probe_rank(ranks.rank(state), |_| true) else { return None };
        Some(id)
    }

    /// Adds the `state`, which owns so many `bytes`. A known one is left where it is, if anyone could care.
    #[inline(always)]
    pub(crate) fn insert_if_new<R: Ranks<S>>(
        &mut self,
        hash: u64,
        state: &mut Option<S>,
        bytes: usize,
        note: T,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let is_cared_for = needs_drop::<S>() || self.has_keys();
        if let Some(id) =
            state.as_ref().filter(|_| is_cared_for).and_then(|state| self.look_up(hash, state, ranks))
        {
            return Ok(Entry::Known(id));
        }
        let state = state.take().expect("a successor is inserted once");
        if R::MAY_EXIST && self.index.is_array {
            self.insert_by_rank(state, note, ranks, monitor)
        } else {
            self.insert_owning(hash, state, Some(bytes), note, ranks, monitor)
        }
    }

    /// Hands each state that it holds to `receive`, with its id.
    pub(crate) fn drain(mut self, monitor: &mut Monitor<impl Cost>, mut receive: impl FnMut(usize, S)) {
        self.states.drain(..).enumerate().for_each(|(id, state)| receive(id, state));
        if let Some(keys) = self.keys.get_mut() {
            let held = (0..self.notes.len()).filter_map(|id| Some((id, keys.shed(id, &mut monitor.memory)?)));
            held.for_each(|(id, state)| receive(id, state));
        }
    }
}
