//! The visited set for ranked states that must be found again: their ids in an array indexed by rank.

use std::hash::Hash;

use super::{Entry, NumberedSet, StateSet, make_space};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// Whether an array of `bits` for each of `ranks` takes at most a quarter of the memory.
#[inline]
pub(crate) fn is_affordable(ranks: usize, bits: u32, monitor: &Monitor<impl Cost>) -> bool {
    (ranks / 8).saturating_mul(bits as usize) <= monitor.memory.available() / 4
}

pub(crate) struct RankedSet<S, T> {
    states: Vec<S>,
    notes: Vec<T>,
    /// An id plus 1, or 0 for a state not yet seen.
    ids: Vec<u32>,
}

impl<S, T> RankedSet<S, T> {
    pub(crate) fn new(ranks: usize, monitor: &mut Monitor<impl Cost>) -> Result<Self, Reason> {
        Ok(Self { ids: monitor.memory.zeroed(ranks)?, states: Vec::new(), notes: Vec::new() })
    }
}

impl<S: Clone + Eq + Hash, T> StateSet for RankedSet<S, T> {
    type State = S;
    type Note = T;

    #[inline(always)]
    fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    fn state(&self, id: usize) -> &S {
        &self.states[id]
    }

    #[inline(always)]
    fn note(&self, id: usize) -> Option<&T> {
        self.notes.get(id)
    }

    #[inline(always)]
    fn add(
        &mut self,
        rank: u64,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        Ok(match self.intern(rank, state, note, monitor)? {
            Entry::New(id) => Some(&self.states[id]),
            Entry::Known(_) => None,
        })
    }
}

impl<S: Clone + Eq + Hash, T> NumberedSet for RankedSet<S, T> {
    #[inline(always)]
    fn intern(
        &mut self,
        rank: u64,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let slot = self.ids.get_mut(rank as usize).ok_or(Reason::RankOutOfRange)?;
        if *slot != 0 {
            return Ok(Entry::Known(*slot as usize - 1));
        }
        let id = self.states.len();
        make_space(&mut self.states, monitor)?;
        monitor.keep(&state)?;
        monitor.memory.push(&mut self.notes, note)?;
        self.states.push(state);
        *slot = id as u32 + 1;
        Ok(Entry::New(id))
    }

    #[inline(always)]
    fn id_of(&self, rank: u64, state: &S) -> Option<usize> {
        // A state that the starts cannot reach may share its rank with one that they can.
        (*self.ids.get(rank as usize)? as usize).checked_sub(1).filter(|&id| self.states[id] == *state)
    }

    #[inline(always)]
    fn notes(&self) -> &[T] {
        &self.notes
    }

    #[inline(always)]
    fn notes_mut(&mut self) -> &mut [T] {
        &mut self.notes
    }

    fn into_lists(self) -> (Vec<S>, Vec<T>) {
        (self.states, self.notes)
    }
}
