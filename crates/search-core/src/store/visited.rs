//! The visited set: the states that a search has seen, in the order in which it saw them.
//!
//! A state's place in that order is its id. The set is a list of [`States`], a list with the engine's note on each, such as
//! its parent, and an [`Index`] that finds a state's id. The index is a hash table, or an array by rank if the problem has a
//! ranking and the search is large. If the search [needs](Needs) no ids of known states, that array has just a bit a rank.
//!
//! Inserting allocates nothing until the set is full. Then `grow_and_insert` asks the memory budget for more. What a new state
//! owns on the heap is charged as it is pushed. If the budget refuses either, the error is [`Reason::Memory`].

mod growth;
mod keys;
mod paths;
mod states;

use std::hash::Hash;
use std::hint::black_box;
use std::mem::needs_drop;

use super::index::{Index, MOST_STATES, Probe};
use super::{Needs, Ranks, UNRANKED, hash, prefetch};
use crate::memory::List;
use crate::problem::{Cost, Ranking};
use crate::run::{Monitor, Reason};
use states::States;

/// The states that a search has seen, each once and with a note of type `T`, such as its parent.
///
/// This is the closed list of the built-in engines, for engines of your own. Ids count up from 0 in the
/// order of insertion. Its tables, and what its states own, count against
/// [`Limits::memory`](crate::Limits::memory) until it is [freed](Self::free) or the search ends. The `own_engine` example shows
/// it at work with a [`Frontier`](crate::Frontier).
pub struct Visited<S, T = ()> {
    pub(crate) states: States<S>,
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

impl<S, T> Default for Visited<S, T> {
    fn default() -> Self {
        Self::with(Needs::Ids)
    }
}

impl<S, T> Visited<S, T> {
    pub(crate) fn with(needs: Needs) -> Self {
        Self { states: States::new(), notes: List::new(), index: Index::new(needs), full_at: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.notes.len()
    }

    /// Whether the index is an array by rank.
    pub(crate) fn is_ranked(&self) -> bool {
        self.index.is_array
    }

    /// Whether the hash table fits in the processor's cache.
    pub(crate) fn is_small(&self) -> bool {
        self.index.buckets.is_small()
    }

    /// Starts loading the state and the note of `id` into the cache. Any id is harmless.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, id: usize) {
        prefetch(&self.states.plain, id);
        prefetch(&self.notes, id);
    }

    /// Starts loading the place for `hash` into the cache, so that a later lookup need not wait for it.
    pub(crate) fn prefetch(&self, hash: u64) {
        self.index.buckets.prefetch(hash);
    }
}

impl<S: Eq + Hash, T> Visited<S, T> {
    /// An empty set, which has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The states, indexed by id.
    pub fn states(&self) -> &[S] {
        self.states.as_slice()
    }

    /// Their notes, indexed by id.
    pub fn notes(&self) -> &[T] {
        &self.notes
    }

    /// The notes, to be changed.
    pub fn notes_mut(&mut self) -> &mut [T] {
        &mut self.notes
    }

    /// Adds `state` with `note`, unless it is known. The error is for the engine to pass on.
    pub fn insert(&mut self, state: S, note: T, monitor: &mut Monitor<impl Cost>) -> Result<Entry, Reason> {
        self.insert_with(state, note, &UNRANKED, monitor)
    }

    /// [`insert`](Self::insert) for a problem that may have a [`ranking`](crate::Problem::ranking), which every call must
    /// then give. The set moves from hashes to an array by rank as soon as it is large enough to repay that.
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
    pub fn find(&self, state: &S) -> Option<usize> {
        self.find_with(state, &UNRANKED)
    }

    /// [`find`](Self::find) in constant time, for a set that is filled by [`insert_ranked`](Self::insert_ranked).
    pub fn find_ranked(&self, state: &S, ranking: Option<&impl Ranking<S>>) -> Option<usize> {
        self.find_with(state, &ranking)
    }

    /// Inserts `state` by its rank or by its hash, whichever the index uses. `ranks` is the problem's ranking, if any.
    pub(crate) fn insert_with<R: Ranks<S>>(
        &mut self,
        state: S,
        note: T,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        monitor.tick()?;
        if R::MAY_EXIST && self.is_ranked() {
            self.insert_by_rank(state, note, ranks, monitor)
        } else {
            self.insert_by_hash(hash(&state), state, None, note, ranks, monitor)
        }
    }

    /// Whether a search should look up each successor as it comes, with [`insert_directly`](Self::insert_directly). That
    /// is so if lookups stay in the cache, and copying the state that is expanded is cheap.
    pub(crate) fn is_direct<R: Ranks<S>>(&self, _: &R) -> bool {
        if R::MAY_EXIST {
            self.is_ranked()
        } else {
            !needs_drop::<S>() && !self.states.has_keys() && self.is_small()
        }
    }

    /// Inserts `state` into a set that [is direct](Self::is_direct). The type of `ranks` tells which index such a set has,
    /// so only the code for that one is compiled.
    #[inline(always)]
    pub(crate) fn insert_directly<R: Ranks<S>>(
        &mut self,
        state: S,
        note: T,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        if R::MAY_EXIST {
            self.insert_by_rank(state, note, ranks, monitor)
        } else {
            self.insert_by_hash(hash(&state), state, None, note, ranks, monitor)
        }
    }

    /// Inserts `state`, whose `hash` is known. Pass `bytes` if its size on the heap is known too.
    ///
    /// This and [`insert_by_rank`](Self::insert_by_rank) each find nothing in the other kind of index. They then go
    /// through `grow_and_insert`, which is slow but right.
    #[inline(always)]
    pub(crate) fn insert_by_hash(
        &mut self,
        hash: u64,
        state: S,
        bytes: Option<usize>,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        match self.index.buckets.probe(hash, |id| self.states.matches(id, &state)) {
            Ok(id) => Ok(Entry::Known(id)),
            Err(vacancy) if self.len() < self.full_at && !self.is_ranked() => {
                self.states.push_hashed(self.len(), state, hash, bytes, monitor)?;
                self.index.buckets.fill(vacancy, hash, self.len());
                Ok(self.push_note(note))
            }
            // `black_box` gives the slow path copies of its own, so that the fast path can keep these two in registers.
            Err(_) => self.grow_and_insert(black_box(state), black_box(note), ranks, monitor),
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
        let rank = ranks.rank(&state);
        match self.index.probe_rank(rank, |id| self.states()[id] == state) {
            Probe::Found(id) => Ok(Entry::Known(id)),
            Probe::Vacant if self.len() < self.full_at => {
                self.states.push(state, monitor)?;
                self.index.fill_rank(rank, self.len());
                Ok(self.push_note(note))
            }
            probe => {
                // A clash is a rank that is out of range, or that another state has. The set must then give up its array.
                if matches!(probe, Probe::Clash) && self.is_ranked() && self.full_at > 0 {
                    self.full_at = 0;
                    self.index.clash()?;
                }
                self.grow_and_insert(black_box(state), black_box(note), ranks, monitor)
            }
        }
    }

    /// Adds `state` without a lookup, for a search that has an index of its own. Such a set is only a list, and finds nothing.
    #[inline(always)]
    pub(crate) fn append(
        &mut self,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        if self.len() >= MOST_STATES {
            return Err(Reason::Memory);
        }
        monitor.keep(&state)?;
        monitor.memory.push(&mut self.states.plain, state)?;
        Ok(monitor.memory.push(&mut self.notes, note)?)
    }

    pub(crate) fn states_and_notes_mut(&mut self) -> (&[S], &mut [T]) {
        (self.states.as_slice(), &mut self.notes)
    }

    fn push_note(&mut self, note: T) -> Entry {
        self.notes.push_reserved(note);
        Entry::New(self.len() - 1)
    }

    #[inline]
    pub(crate) fn find_with<R: Ranks<S>>(&self, state: &S, ranks: &R) -> Option<usize> {
        let found = if !self.is_ranked() {
            self.find_by_hash(hash(state), state)
        } else if R::MAY_EXIST && ranks.count().is_some() {
            // A state that the starts cannot reach may share its rank with one that they can.
            self.index.id_at(ranks.rank(state)).filter(|&id| self.states().get(id) == Some(state))
        } else {
            return self.states.scan(0..self.len(), state);
        };
        found.or_else(|| self.states.scan(self.index.first_missing?..self.len(), state))
    }

    /// The id of `state`, whose `hash` is known. This and [`look_up`](Self::look_up) are for a search that is still running,
    /// whose index therefore has every state.
    #[inline(always)]
    pub(crate) fn find_by_hash(&self, hash: u64, state: &S) -> Option<usize> {
        self.index.buckets.probe(hash, |id| self.states.matches(id, state)).ok()
    }

    /// [`find_with`](Self::find_with) for a state that the starts reach, whose `hash` is known. An array with a bit a
    /// rank can tell only that the state is known, and gives `usize::MAX` for its id.
    pub(crate) fn look_up<R: Ranks<S>>(&self, hash: u64, state: &S, ranks: &R) -> Option<usize> {
        if R::MAY_EXIST && self.is_ranked() {
            self.index.id_at(ranks.rank(state))
        } else {
            self.find_by_hash(hash, state)
        }
    }
}
