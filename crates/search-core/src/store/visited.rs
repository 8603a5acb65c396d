//! The visited set: a list of states, and an [`Index`] that finds them by their keys.

use std::hash::Hash;
use std::mem::needs_drop;

use super::index::{BATCH, Index, Probe};
use super::{Needs, Parent, ROOT, Ranks, UNRANKED, hash};
use crate::problem::{Cost, Ranking};
use crate::run::{List, Monitor, Reason, try_with_capacity};

/// The most states in one set. Ids have 32 bits, and lists grow by a quarter.
const MOST_STATES: usize = ROOT as usize / 5 * 4;

/// The states that a search has seen, each once and with a note of type `T`, such as its parent.
///
/// This is the closed list of the built-in engines, for engines of your own. Ids count up from 0 in the
/// order of insertion. Its tables, and what its states own, count against
/// [`Limits::memory`](crate::Limits::memory) until it is [freed](Self::free) or the search ends. The `own_engine` example shows
/// it at work with a [`Frontier`](crate::Frontier).
pub struct Visited<S, T = ()> {
    states: List<S>,
    notes: List<T>,
    index: Index,
    /// The number of states at which the index or a list must grow.
    full_at: usize,
}

opaque_debug!([S, T] Visited<S, T>);

/// What [`Visited::insert`] did with a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// It was added, under this id.
    New(usize),
    /// It was already there, under this id, and keeps its note.
    Known(usize),
}

/// How a set would have the successors of the next state. Any way is right, and each has a loop of its own.
#[derive(PartialEq)]
pub(crate) enum Intake {
    /// Each as it comes, which takes a copy of the state that is expanded.
    ByRank,
    ByHash,
    /// From a [`Pending`](super::Pending) list, which lets the cache misses of a large table overlap.
    Pending,
}

impl<S, T> Default for Visited<S, T> {
    fn default() -> Self {
        Self::with(Needs::Ids)
    }
}

impl<S, T> Visited<S, T> {
    pub(crate) fn with(needs: Needs) -> Self {
        Self { states: List::new(), notes: List::new(), index: Index::new(needs), full_at: 0 }
    }

    /// The states and their notes, without the index.
    pub(crate) fn into_lists(self) -> (List<S>, List<T>) {
        (self.states, self.notes)
    }
}

impl<S: Eq + Hash, T> Visited<S, T> {
    /// The most that a state takes, apart from what it owns. Lists grow by a quarter.
    pub(crate) const STATE_BYTES: usize =
        (size_of::<S>() + size_of::<T>()) * 5 / 4 + super::bucket_table::BucketTable::STATE_BYTES;

    /// An empty set, which has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `state` with `note`, unless it is known. The error is for the engine to pass on.
    #[inline]
    pub fn insert(&mut self, state: S, note: T, monitor: &mut Monitor<impl Cost>) -> Result<Entry, Reason> {
        self.insert_with(state, note, &UNRANKED, monitor)
    }

    /// The same for a problem that may have a [`ranking`](crate::Problem::ranking), which every call must then give.
    /// The set moves from hashes to an array by rank as soon as it is large enough to repay that.
    #[inline]
    pub fn insert_ranked(
        &mut self,
        state: S,
        note: T,
        ranking: Option<&impl Ranking<S>>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        self.insert_with(state, note, &ranking, monitor)
    }

    /// The id of `state`, if it has been inserted. A set that has moved to an array is searched from end to end.
    #[inline]
    pub fn find(&self, state: &S) -> Option<usize> {
        self.find_with(state, &UNRANKED)
    }

    /// The same in constant time for a set that is filled by [`insert_ranked`](Self::insert_ranked).
    #[inline]
    pub fn find_ranked(&self, state: &S, ranking: Option<&impl Ranking<S>>) -> Option<usize> {
        self.find_with(state, &ranking)
    }

    /// The states, indexed by id.
    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Their notes, indexed by id.
    #[inline]
    pub fn notes(&self) -> &[T] {
        &self.notes
    }

    /// The notes, to be changed.
    #[inline]
    pub fn notes_mut(&mut self) -> &mut [T] {
        &mut self.notes
    }

    /// Drops it before the search ends, and gives its memory back to the limit.
    pub fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        self.states.iter().for_each(|state| monitor.discard(state));
        let memory = &mut monitor.memory;
        self.index.free(memory);
        memory.free(&mut self.states);
        memory.free(&mut self.notes);
    }

    #[inline(always)]
    pub(crate) fn intake(&self) -> Intake {
        match self.index.is_array {
            true => Intake::ByRank,
            false if !needs_drop::<S>() && self.index.buckets.is_cached() => Intake::ByHash,
            false => Intake::Pending,
        }
    }

    pub(crate) fn prefetch(&self, hash: u64) {
        self.index.buckets.prefetch(hash);
    }

    #[inline]
    pub(crate) fn find_with<R: Ranks<S>>(&self, state: &S, ranks: &R) -> Option<usize> {
        if !(R::MAY_EXIST && self.index.is_array && ranks.count().is_some()) {
            return self.find_by_hash(hash(state), state);
        }
        match self.index.probe_rank(ranks.rank(state), |_| true) {
            // A state that the starts cannot reach may share its rank with one that they can.
            Probe::Found(id) if self.states.get(id) == Some(state) => Some(id),
            _ => self.find_from(self.index.first_missing?, state),
        }
    }

    #[inline(always)]
    pub(crate) fn find_by_hash(&self, hash: u64, state: &S) -> Option<usize> {
        match self.index.buckets.probe(hash, |id| self.states[id] == *state) {
            Probe::Found(id) => Some(id),
            _ => self.find_from(if self.index.is_array { 0 } else { self.index.first_missing? }, state),
        }
    }

    #[inline(always)]
    fn find_from(&self, first: usize, state: &S) -> Option<usize> {
        self.states[first..].iter().position(|other| other == state).map(|offset| first + offset)
    }

    #[inline]
    pub(crate) fn insert_with<R: Ranks<S>>(
        &mut self,
        state: S,
        note: T,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        monitor.tick()?;
        if R::MAY_EXIST && self.index.is_array {
            self.insert_by_rank(state, note, ranks, monitor)
        } else {
            self.insert_by_hash(hash(&state), state, note, ranks, monitor)
        }
    }

    /// This and the way by rank are each right for any index, and quick for their own.
    #[inline(always)]
    pub(crate) fn insert_by_hash(
        &mut self,
        hash: u64,
        state: S,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        match self.index.buckets.probe(hash, |id| self.states[id] == state) {
            Probe::Found(id) => Ok(Entry::Known(id)),
            Probe::Vacant(place) if self.states.len() < self.full_at && !self.index.is_array => {
                monitor.keep(&state)?;
                self.index.buckets.fill(place, hash, self.states.len());
                Ok(self.append(state, note))
            }
            _ => self.grow_and_insert(state, note, ranks, monitor),
        }
    }

    #[inline(always)]
    pub(crate) fn insert_by_rank(
        &mut self,
        state: S,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        match self.index.probe_rank(ranks.rank(&state), |id| self.states[id] == state) {
            Probe::Found(id) => Ok(Entry::Known(id)),
            Probe::Vacant(rank) if self.states.len() < self.full_at => {
                monitor.keep(&state)?;
                self.index.fill_rank(rank, self.states.len());
                Ok(self.append(state, note))
            }
            Probe::Clash if self.index.is_array && self.full_at > 0 => {
                self.full_at = 0;
                self.index.clash().and_then(|()| self.grow_and_insert(state, note, ranks, monitor))
            }
            _ => self.grow_and_insert(state, note, ranks, monitor),
        }
    }

    #[inline(always)]
    fn append(&mut self, state: S, note: T) -> Entry {
        let is_kept =
            self.states.push_within_capacity(state).is_ok() && self.notes.push_within_capacity(note).is_ok();
        assert!(is_kept, "space has been made");
        Entry::New(self.states.len() - 1)
    }

    #[cold]
    #[inline(never)]
    fn grow_and_insert(
        &mut self,
        state: S,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let len = Some(self.states.len()).filter(|&len| len < MOST_STATES).ok_or(Reason::Memory)?;
        self.full_at = 0;
        self.index.make_space(len, ranks.count(), &mut monitor.memory)?;
        self.finish_index(ranks, monitor)?;
        // Small searches would otherwise spend much of their time on the first few doublings.
        let first = (monitor.memory.spare() / 64).min(8192) / (size_of::<S>() + size_of::<T>()).max(1);
        let more = if len == 0 { first.clamp(1, 64) } else { 1 };
        monitor.memory.grow(&mut self.states, more)?;
        monitor.memory.grow(&mut self.notes, more)?;
        self.full_at = self.index.capacity.min(self.states.capacity()).min(self.notes.capacity());
        self.insert_with(state, note, ranks, monitor)
    }

    /// Puts every state into the index. Until that is done, [`find`](Self::find) is right but slow.
    pub(crate) fn finish_index<R: Ranks<S>>(
        &mut self,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        while let Some(ids) =
            self.index.next_missing(self.states.len(), ranks.count(), &mut monitor.memory)?
        {
            monitor.tick()?;
            let mut keys = [0; BATCH];
            for (key, id) in keys.iter_mut().zip(ids.clone()) {
                *key = if R::MAY_EXIST && self.index.is_array {
                    ranks.rank(&self.states[id]) as u64
                } else {
                    hash(&self.states[id])
                };
            }
            self.index.restore(ids, &keys);
        }
        Ok(())
    }
}

impl<S> Visited<S, Parent> {
    /// The states from a start to `last`, where each parent comes before its child. A path can have most of the
    /// states, so their list shrinks as the path grows.
    pub(crate) fn into_path(self, last: usize) -> Result<Vec<S>, Reason> {
        let (mut states, parents) = self.into_lists();
        let ids = super::tree::ids_back(last, |id| parents[id].0);
        let mut path = try_with_capacity(ids.clone().count())?;
        for id in ids {
            states.truncate(id + 1);
            path.extend(states.pop());
            if (path.len() * size_of::<S>()) % (4 << 20) < size_of::<S>() {
                states.shrink_to_fit();
            }
        }
        path.reverse();
        Ok(path)
    }
}
