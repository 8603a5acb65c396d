//! The visited set for any state: a list of states, and a hash table of their ids.

use std::hash::Hash;
use std::mem::needs_drop;

use super::bucket_table::BucketTable;
use super::sparse_table::SparseTable;
use super::tree::{Parent, into_path};
use super::{NumberedSet, StateSet, hash, make_space};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// Keys are worked out and prefetched this many at a time when a large table is rebuilt.
const REBUILD_BATCH: usize = 64;

/// The states that a search has seen, each once and with a note of type `T`, such as its parent.
///
/// This is the closed list of the built-in engines, for engines of your own. Ids count up from 0 in the
/// order of insertion. Its tables, and what its states own, count against
/// [`Limits::memory`](crate::Limits::memory) until it is [freed](Self::free) or the search ends. The `own_engine` example shows
/// it at work with a [`Frontier`](crate::Frontier).
pub struct Visited<S, T = ()> {
    states: Vec<S>,
    notes: Vec<T>,
    /// Kept for states that own memory, since hashing those again would mean a cache miss for each.
    short_keys: Vec<u32>,
    /// At most one of the tables is in use: the sparse one for as long as the set is small.
    sparse: SparseTable,
    buckets: BucketTable,
    may_be_sparse: bool,
    /// The states from this id on are in no table, because a limit interrupted its rebuilding.
    first_unindexed: Option<usize>,
    /// The number of states at which the table must grow, and at which it or a list must.
    table_full_at: usize,
    full_at: usize,
}

/// What [`Visited::insert`] did with a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// It was added, under this id.
    New(usize),
    /// It was already there, under this id, and keeps its note.
    Known(usize),
}

/// What a hash table knows of a state: its id, or the place where that would go.
pub(super) enum Probe {
    Found(usize),
    Vacant(usize),
}

impl<S, T> Default for Visited<S, T> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            notes: Vec::new(),
            short_keys: Vec::new(),
            sparse: SparseTable::default(),
            buckets: BucketTable::default(),
            may_be_sparse: true,
            first_unindexed: None,
            table_full_at: 0,
            full_at: 0,
        }
    }
}

impl<S: Eq + Hash, T> Visited<S, T> {
    /// The most that a state takes in a set that is not sparse, apart from what it owns. Lists grow by
    /// a quarter.
    pub(crate) const STATE_BYTES: usize =
        (size_of::<S>() + size_of::<T>() + if needs_drop::<S>() { 4 } else { 0 }) * 5 / 4
            + BucketTable::STATE_BYTES;

    /// An empty set, which has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A set that never spends memory on speed.
    pub(crate) fn compact() -> Self {
        Self { may_be_sparse: false, ..Self::default() }
    }

    /// Adds `state` with `note`, unless it is known. The error is for the engine to pass on.
    #[inline]
    pub fn insert(&mut self, state: S, note: T, monitor: &mut Monitor<impl Cost>) -> Result<Entry, Reason> {
        monitor.tick()?;
        self.insert_by_key(hash(&state), state, note, monitor)
    }

    /// The id of `state`, if it has been inserted.
    #[inline]
    pub fn find(&self, state: &S) -> Option<usize> {
        self.find_by_key(hash(state), state)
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
        for state in &self.states {
            monitor.discard(state);
        }
        let memory = &mut monitor.memory;
        self.sparse.free(memory);
        self.buckets.free(memory);
        memory.free(self.states);
        memory.free(self.notes);
        memory.free(self.short_keys);
    }

    #[inline(always)]
    pub(crate) fn find_by_key(&self, key: u64, state: &S) -> Option<usize> {
        match self.probe(table_key::<S>(key), state) {
            Probe::Found(id) => Some(id),
            Probe::Vacant(_) => {
                let first = self.first_unindexed?;
                self.states[first..].iter().position(|other| other == state).map(|offset| first + offset)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn insert_by_key(
        &mut self,
        key: u64,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let key = table_key::<S>(key);
        let mut place = match self.probe(key, &state) {
            Probe::Found(id) => return Ok(Entry::Known(id)),
            Probe::Vacant(place) => place,
        };
        let id = self.states.len();
        if id >= self.full_at {
            match self.grow_for(key, &state, monitor)? {
                Probe::Found(id) => return Ok(Entry::Known(id)),
                Probe::Vacant(moved) => place = moved,
            }
        }
        monitor.keep(&state)?;
        self.states.push(state);
        self.notes.push(note);
        if needs_drop::<S>() {
            self.short_keys.push(key as u32);
        }
        if self.is_sparse() {
            self.sparse.fill(place, key, id);
        } else {
            self.buckets.fill(place, key, id);
        }
        Ok(Entry::New(id))
    }

    #[inline(always)]
    fn is_sparse(&self) -> bool {
        self.buckets.bytes() == 0
    }

    #[inline(always)]
    fn probe(&self, key: u64, state: &S) -> Probe {
        let is_wanted = |id: usize| self.states[id] == *state;
        if self.is_sparse() { self.sparse.probe(key, is_wanted) } else { self.buckets.probe(key, is_wanted) }
    }

    /// Makes space for `state`, and looks for it again.
    #[cold]
    #[inline(never)]
    fn grow_for(&mut self, key: u64, state: &S, monitor: &mut Monitor<impl Cost>) -> Result<Probe, Reason> {
        self.full_at = 0;
        if self.states.len() >= self.table_full_at {
            self.grow_table(monitor)?;
        }
        self.finish_index(monitor)?;
        if self.states.is_empty() && self.is_sparse() {
            // Small searches would otherwise spend much of their time on the first few doublings.
            let first = self.table_full_at.min(8192 / size_of::<S>().max(1));
            monitor.memory.grow(&mut self.states, first)?;
            monitor.memory.grow(&mut self.notes, first.min(8192 / size_of::<T>().max(1)))?;
        }
        make_space(&mut self.states, monitor)?;
        make_space(&mut self.notes, monitor)?;
        let mut full_at = self.table_full_at.min(self.states.capacity()).min(self.notes.capacity());
        if needs_drop::<S>() {
            make_space(&mut self.short_keys, monitor)?;
            full_at = full_at.min(self.short_keys.capacity());
        }
        self.full_at = full_at;
        Ok(self.probe(key, state))
    }

    /// Replaces the table by a larger, empty one. If memory is too short for that, lets it fill up instead.
    fn grow_table(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        let (len, memory) = (self.states.len(), &mut monitor.memory);
        if self.buckets.bytes() > memory.available() {
            self.table_full_at = self.buckets.utmost_capacity();
            return if len < self.table_full_at { Ok(()) } else { Err(Reason::Memory) };
        }
        // The states are enough to rebuild from, so two tables never exist together.
        self.sparse.free(memory);
        self.buckets.free(memory);
        (self.first_unindexed, self.table_full_at) = (Some(0), 0);
        if self.may_be_sparse
            && let Some(sparse) = SparseTable::larger_than(len, memory)?
        {
            (self.table_full_at, self.sparse) = (sparse.capacity(), sparse);
        } else {
            self.may_be_sparse = false;
            self.buckets = BucketTable::larger_than(len, memory)?;
            self.table_full_at = self.buckets.capacity();
        }
        Ok(())
    }

    /// Puts every state into the table. Until that is done, [`find`](Self::find) is right but slow.
    pub(crate) fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        if self.first_unindexed.is_some() && self.table_full_at == 0 {
            self.grow_table(monitor)?;
        }
        let Some(first) = self.first_unindexed else { return Ok(()) };
        if self.is_sparse() {
            for id in 0..self.states.len() {
                let key = self.key_of(id);
                if let Probe::Vacant(place) = self.sparse.probe(key, |_| false) {
                    self.sparse.fill(place, key, id);
                }
            }
        } else {
            for first in (first..self.states.len()).step_by(REBUILD_BATCH) {
                self.first_unindexed = Some(first);
                monitor.tick()?;
                let ids = first..self.states.len().min(first + REBUILD_BATCH);
                let mut keys = [0; REBUILD_BATCH];
                for (key, id) in keys.iter_mut().zip(ids.clone()) {
                    *key = self.key_of(id);
                    self.buckets.prefetch(*key);
                }
                keys.into_iter().zip(ids).for_each(|(key, id)| self.buckets.add_new(key, id));
            }
        }
        self.first_unindexed = None;
        Ok(())
    }

    #[inline(always)]
    fn key_of(&self, id: usize) -> u64 {
        table_key::<S>(if needs_drop::<S>() { self.short_keys[id].into() } else { hash(&self.states[id]) })
    }
}

/// The key that the tables use. For a state that owns memory it depends only on the low half of `key`,
/// which is all that is kept; the tables take their tags from the high half.
#[inline(always)]
fn table_key<S>(key: u64) -> u64 {
    if !needs_drop::<S>() {
        return key;
    }
    let short = key as u32;
    u64::from(short.wrapping_mul(0x9e37_79b1)) << 32 | u64::from(short)
}

impl<S> Visited<S, Parent> {
    /// The states from a start to `id`.
    pub(crate) fn into_path(self, id: usize) -> Vec<S> {
        drop((self.sparse, self.buckets, self.short_keys));
        into_path(self.states, id, |_, id| self.notes[id].0, |state| state)
    }
}

impl<S: Clone + Eq + Hash, T> StateSet for Visited<S, T> {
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
        key: u64,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&S>, Reason> {
        Ok(match self.insert_by_key(key, state, note, monitor)? {
            Entry::New(id) => Some(&self.states[id]),
            Entry::Known(_) => None,
        })
    }

    #[inline(always)]
    fn is_scattered(&self) -> bool {
        !self.is_sparse()
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        let key = table_key::<S>(key);
        if self.is_sparse() { self.sparse.prefetch(key) } else { self.buckets.prefetch(key) }
    }
}

impl<S: Clone + Eq + Hash, T> NumberedSet for Visited<S, T> {
    #[inline(always)]
    fn intern(
        &mut self,
        key: u64,
        state: S,
        note: T,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        self.insert_by_key(key, state, note, monitor)
    }

    #[inline(always)]
    fn id_of(&self, key: u64, state: &S) -> Option<usize> {
        self.find_by_key(key, state)
    }

    fn finish_index(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        Self::finish_index(self, monitor)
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
