//! The store for ranked states: a list of states, and their ids in an array indexed by rank.

use std::hash::Hash;

use super::{Entry, Store, append};
use crate::{Monitor, Problem, Ranking, Reason};

/// The problem's ranking, unless an array of `bits` a rank would take over a quarter of the memory.
#[inline]
pub(crate) fn affordable_ranking<'p, P: Problem>(
    problem: &'p P,
    bits: u32,
    monitor: &Monitor,
) -> Option<impl Ranking<P::State> + use<'p, P>> {
    let room = monitor.available() / 4;
    problem.ranking().filter(|ranking| (ranking.count() / 8).saturating_mul(bits as usize) <= room)
}

pub(crate) struct RankedStore<S, R> {
    ranking: R,
    states: Vec<S>,
    /// An id plus 1, or 0 for a state not yet seen.
    ids: Vec<u32>,
}

impl<S, R: Ranking<S>> RankedStore<S, R> {
    pub(crate) fn new(ranking: R, monitor: &mut Monitor) -> Result<Self, Reason> {
        Ok(Self { ids: monitor.zeroed(ranking.count())?, states: Vec::new(), ranking })
    }
}

impl<S: Clone + Hash, R: Ranking<S>> Store<S> for RankedStore<S, R> {
    const SCATTERED: bool = false;

    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.ranking.rank(state) as u64
    }

    #[inline(always)]
    fn intern(&mut self, key: u64, state: &S, monitor: &mut Monitor) -> Result<Entry, Reason> {
        let slot = self.ids.get_mut(key as usize).ok_or(Reason::RankOutOfRange)?;
        if *slot != 0 {
            return Ok(Entry::Known(*slot - 1));
        }
        let id = append(&mut self.states, state, |state| state, monitor)?;
        *slot = id + 1;
        Ok(Entry::New(id))
    }

    #[inline(always)]
    fn states(&self) -> &[S] {
        &self.states
    }

    fn into_states(self) -> Vec<S> {
        self.states
    }
}
