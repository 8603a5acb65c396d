//! The visited set: a list of states, and an [`Index`] that finds them by their keys.

#[cfg(feature = "rayon")]
mod helped;
mod keys;
mod paths;

use std::hash::Hash;
use std::mem::needs_drop;

use super::index::{BATCH, Index, Probe};
use super::{Needs, ROOT, Ranks, UNRANKED, hash, widened};
use crate::problem::{Cost, Problem, Ranking};
use crate::run::{List, Monitor, Reason, heap_bytes};
use keys::Keys;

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
    /// If present, it has the states, and the plain list stays empty.
    keys: Keys<S>,
    /// Those of the first states, if they own memory. Hashing such a state again would miss the cache in each of its blocks.
    hashes: List<u32>,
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
        Self {
            states: List::new(),
            keys: Keys::NONE,
            hashes: List::new(),
            notes: List::new(),
            index: Index::new(needs),
            full_at: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn has_keys(&self) -> bool {
        self.keys.get().is_some()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        if self.has_keys() { self.notes.len() } else { self.states.len() }
    }

    /// Makes space for a path, once nothing more is to be looked up.
    pub(crate) fn without_index(self) -> Self {
        Self { index: Index::new(Needs::Ids), hashes: List::new(), full_at: 0, ..self }
    }
}

impl<S: Eq + Hash, T> Visited<S, T> {
    /// The most that a state takes, apart from what it owns. Lists grow by a quarter.
    pub(crate) const STATE_BYTES: usize =
        (size_of::<S>() + size_of::<T>() + if needs_drop::<S>() { 4 } else { 0 }) * 5 / 4
            + super::bucket_table::BucketTable::STATE_BYTES;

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
        debug_assert!(!self.has_keys(), "a set with keys has no list of states");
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
        memory.free(&mut self.hashes);
        memory.free(&mut self.notes);
    }

    /// The state of `id`, which must not have been shed.
    #[inline(always)]
    pub(crate) fn state(&self, id: usize) -> &S {
        self.held(id).expect("only expanded states are shed")
    }

    /// The state of `id`, if there is one and this set has no keys.
    #[inline(always)]
    pub(crate) fn plain(&self, id: usize) -> Option<&S> {
        self.states.get(id)
    }

    #[inline(always)]
    pub(crate) fn held(&self, id: usize) -> Option<&S> {
        self.states.get(id).or_else(|| {
            std::hint::cold_path();
            self.keys.get()?.held(id)
        })
    }

    #[inline(always)]
    fn matches(&self, id: usize, state: &S) -> bool {
        let Some(other) = self.states.get(id) else {
            std::hint::cold_path();
            return self.keys.get().expect("each id has a state or a key").matches(id, state);
        };
        other == state
    }

    /// What the set is charged for the heap memory of `state`.
    #[inline(always)]
    pub(crate) fn owned_bytes(&self, state: &S) -> usize {
        self.keys
            .get()
            .filter(|_| needs_drop::<S>())
            .map_or_else(|| heap_bytes(state), |keys| keys.owned_bytes(state))
    }

    #[inline(always)]
    pub(crate) fn intake(&self) -> Intake {
        match self.index.is_array {
            true => Intake::ByRank,
            false if !needs_drop::<S>() && !self.has_keys() && self.index.buckets.is_cached() => {
                Intake::ByHash
            }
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
        match self.index.buckets.probe(hash, |id| self.matches(id, state)) {
            Probe::Found(id) => Some(id),
            _ => self.find_from(if self.index.is_array { 0 } else { self.index.first_missing? }, state),
        }
    }

    #[inline(always)]
    fn find_from(&self, first: usize, state: &S) -> Option<usize> {
        (first..self.len()).find(|&id| self.matches(id, state))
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
        self.insert_owning(hash, state, None, note, ranks, monitor)
    }

    /// The same for a state whose [`owned_bytes`](Self::owned_bytes) may be known.
    #[inline(always)]
    fn insert_owning(
        &mut self,
        hash: u64,
        state: S,
        bytes: Option<usize>,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        match self.index.buckets.probe(hash, |id| self.matches(id, &state)) {
            Probe::Found(id) => Ok(Entry::Known(id)),
            Probe::Vacant(place) if self.len() < self.full_at && !self.index.is_array => {
                let (id, bytes) = (self.len(), bytes.unwrap_or_else(|| self.owned_bytes(&state)));
                let entry = if let Some(keys) = self.keys.get_mut() {
                    std::hint::cold_path();
                    monitor.tick()?;
                    keys.hold(id, state, bytes, &mut monitor.memory)?;
                    self.notes.push(note);
                    Entry::New(id)
                } else {
                    monitor.keep_bytes::<S>(bytes)?;
                    self.append(state, note)
                };
                self.index.buckets.fill(place, hash, id);
                if needs_drop::<S>() && self.hashes.len() == id {
                    self.hashes.push(hash as u32);
                }
                Ok(entry)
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
        let len = Some(self.len()).filter(|&len| len < MOST_STATES).ok_or(Reason::Memory)?;
        self.full_at = 0;
        self.index.make_space(len, ranks.count(), &mut monitor.memory)?;
        self.finish_index(ranks, monitor)?;
        // Small searches would otherwise spend much of their time on the first few doublings.
        let first = (monitor.memory.spare() / 64).min(8192) / (size_of::<S>() + size_of::<T>()).max(1);
        let more = if len == 0 { first.clamp(1, 64) } else { 1 };
        let mut capacity = self.index.capacity;
        if !self.has_keys() {
            monitor.memory.grow(&mut self.states, more)?;
            capacity = capacity.min(self.states.capacity());
        }
        if needs_drop::<S>() && !self.index.is_array && self.hashes.len() == len {
            monitor.memory.grow(&mut self.hashes, more)?;
            capacity = capacity.min(self.hashes.capacity());
        }
        monitor.memory.grow(&mut self.notes, more)?;
        self.full_at = capacity.min(self.notes.capacity());
        self.insert_with(state, note, ranks, monitor)
    }

    /// Puts every state into the index. Until that is done, [`find`](Self::find) is right but slow.
    pub(crate) fn finish_index<R: Ranks<S>>(
        &mut self,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        while let Some(ids) = self.index.next_missing(self.len(), ranks.count(), &mut monitor.memory)? {
            monitor.tick()?;
            let mut places = [0; BATCH];
            for (place, id) in places.iter_mut().zip(ids.clone()) {
                *place = if R::MAY_EXIST && self.index.is_array {
                    ranks.rank(&self.states[id]) as u64
                } else if let Some(&half) = self.hashes.get(id).filter(|_| needs_drop::<S>()) {
                    widened(half)
                } else if let Some(keys) = self.keys.get() {
                    keys.hash(id)
                } else {
                    hash(&self.states[id])
                };
            }
            self.index.restore(ids, &places);
        }
        Ok(())
    }
}

/// Keeping only the keys of expanded states. Such a set has no [`states`](Self::states).
impl<S: Clone + Eq + Hash, T> Visited<S, T> {
    /// Lets this empty set [`shed`](Self::shed) states, if `problem` has keys. Ranks are made from whole states.
    #[inline]
    pub(crate) fn use_keys_of<C: Cost>(&mut self, problem: &impl Problem<C, State = S>) {
        if let Some(keying) = problem.keying().filter(|_| problem.ranking().is_none()) {
            self.keys = Keys::new(keying);
        }
    }

    /// Says that the state of `id` is no longer needed. The caller may get it, to choose where it is dropped.
    #[inline(always)]
    pub(crate) fn shed(&mut self, id: usize, monitor: &mut Monitor<impl Cost>) -> Option<S> {
        self.keys.get_mut()?.shed(id, &mut monitor.memory)
    }

    /// Takes `state` for that of `id`, if that has been shed. It must have the same key.
    pub(crate) fn restore(
        &mut self,
        id: usize,
        state: S,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let Some(keys) = self.keys.get_mut().filter(|keys| keys.held(id).is_none()) else { return Ok(()) };
        let bytes = keys.owned_bytes(&state);
        keys.hold(id, state, bytes, &mut monitor.memory)
    }
}
