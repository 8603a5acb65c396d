//! The states of a visited set, by id.
//!
//! As a rule they are a plain list. For a problem from [`merged_by`](crate::Problem::merged_by) they are in a
//! [`KeyList`](super::keys::KeyList) instead, which sheds each state once it is expanded, and keeps only its key.

use std::hash::Hash;
use std::hint::cold_path;
use std::mem::needs_drop;
use std::ops::{Index, Range};

use super::keys::Keys;
use crate::memory::{Budget, List, OutOfMemory, heap_bytes};
use crate::problem::{Cost, Problem};
use crate::run::{Monitor, Reason};
use crate::store::hashing::{hash, widened};

pub(crate) struct States<S> {
    pub(super) plain: List<S>,
    /// If it is present, it has the states, and the plain list stays empty.
    keys: Keys<S>,
    /// Half of each state's hash, if states own memory. Hashing such a state again, when the index grows, would miss the
    /// cache in each of its blocks. States that were inserted by rank, and all later ones, have none.
    pub(super) hashes: List<u32>,
}

impl<S> States<S> {
    pub(super) fn new() -> Self {
        Self { plain: List::new(), keys: Keys::NONE, hashes: List::new() }
    }

    pub(crate) fn has_keys(&self) -> bool {
        self.keys.get().is_some()
    }

    pub(super) fn as_slice(&self) -> &[S] {
        debug_assert!(!self.has_keys(), "a set with keys has no list of states");
        &self.plain
    }

    /// The state of `id`, if there is one and it has not been shed.
    pub(crate) fn get(&self, id: usize) -> Option<&S> {
        if id < self.plain.len() {
            return Some(&self.plain[id]);
        }
        cold_path();
        self.keys.get()?.held(id)
    }

    /// Says that the state of `id` is no longer needed. The caller may get it, to choose where it is dropped.
    pub(crate) fn shed(&mut self, id: usize, memory: &mut Budget) -> Option<S> {
        self.keys.get_mut()?.shed(id, memory)
    }

    /// Takes `state` for the equal state of `id`. A plain list is given only states that own nothing, so its charge stays right. A
    /// set with keys takes it only if its own has been shed.
    #[inline(always)]
    pub(crate) fn replace(&mut self, id: usize, state: S, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if let Some(old) = self.plain.get_mut(id) {
            *old = state;
            return Ok(());
        }
        let Some(keys) = self.keys.get_mut().filter(|keys| keys.held(id).is_none()) else { return Ok(()) };
        let bytes = keys.owned_bytes(&state);
        keys.hold(id, state, bytes, memory)
    }

    /// Hands each of the `len` states that has not been shed to `receive`, with its id.
    pub(crate) fn drain(mut self, len: usize, memory: &mut Budget, mut receive: impl FnMut(usize, S)) {
        self.plain.drain(..).enumerate().for_each(|(id, state)| receive(id, state));
        if let Some(keys) = self.keys.get_mut() {
            (0..len)
                .filter_map(|id| Some((id, keys.shed(id, memory)?)))
                .for_each(|(id, state)| receive(id, state));
        }
    }
}

impl<S> Index<usize> for States<S> {
    type Output = S;

    fn index(&self, id: usize) -> &S {
        self.get(id).expect("only expanded states are shed")
    }
}

impl<S: Eq + Hash> States<S> {
    /// Lets this empty list [`shed`](Self::shed) states, if `problem` has keys. A ranking needs whole states, so it
    /// rules that out.
    pub(crate) fn use_keys_of<C: Cost>(&mut self, problem: &impl Problem<C, State = S>) {
        if let Some(keying) = problem.keying().filter(|_| problem.ranking().is_none()) {
            self.keys = Keys::new(keying);
        }
    }

    #[inline(always)]
    pub(super) fn matches(&self, id: usize, state: &S) -> bool {
        let Some(other) = self.plain.get(id) else {
            cold_path();
            return self.keys.get().expect("each id has a state or a key").matches(id, state);
        };
        other == state
    }

    /// Compares `state` with each of the states that the index lacks, as it may if a limit interrupted its growth.
    #[cold]
    pub(super) fn scan(&self, mut ids: Range<usize>, state: &S) -> Option<usize> {
        ids.find(|&id| self.matches(id, state))
    }

    pub(super) fn hash(&self, id: usize) -> u64 {
        match (self.hashes.get(id), self.keys.get()) {
            (Some(&half), _) if needs_drop::<S>() => widened(half),
            (_, Some(keys)) => keys.hash(id),
            (_, None) => hash(&self.plain[id]),
        }
    }

    /// What the set is charged for the heap memory of `state`.
    pub(crate) fn owned_bytes(&self, state: &S) -> usize {
        match self.keys.get() {
            Some(keys) if needs_drop::<S>() => keys.owned_bytes(state),
            _ => heap_bytes(state),
        }
    }

    /// Appends `state` to the plain list, which must have space.
    #[inline(always)]
    pub(super) fn push(&mut self, state: S, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        monitor.keep(&state)?;
        self.plain.push_reserved(state);
        Ok(())
    }

    /// Appends `state` as `id`, for which there must be space. `bytes` is what it owns, if that is known.
    #[inline(always)]
    pub(super) fn push_hashed(
        &mut self,
        id: usize,
        state: S,
        hash: u64,
        bytes: Option<usize>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let bytes = if let Some(bytes) = bytes { bytes } else { self.owned_bytes(&state) };
        if let Some(keys) = self.keys.get_mut() {
            cold_path();
            monitor.tick()?;
            keys.hold(id, state, bytes, &mut monitor.memory)?;
        } else {
            monitor.keep_bytes::<S>(bytes)?;
            self.plain.push_reserved(state);
        }
        if needs_drop::<S>() && self.hashes.len() == id {
            self.hashes.push(hash as u32);
        }
        Ok(())
    }

    pub(super) fn free(mut self, monitor: &mut Monitor<impl Cost>) {
        self.plain.iter().for_each(|state| monitor.discard(state));
        monitor.memory.free(&mut self.plain);
        monitor.memory.free(&mut self.hashes);
    }
}
