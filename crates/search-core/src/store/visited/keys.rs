//! The states of a visited set that keeps only the key of an expanded state, for [`merged_by`](crate::Problem::merged_by).
//!
//! A `Keyed` cannot simply drop its state in place. Its `state` is a public field, and the gap would still take the
//! state's whole inline size, where a fingerprint is promised to take 16 bytes. So keys are kept in a list of their own.
//!
//! An engine that is generic in the problem cannot name the type of the key, and a paused search must name all that it
//! keeps. So that list is a trait object. It claims the lifetime and the thread safety of the states, which is sound
//! because each key is a field of a state.
#![allow(unsafe_code)]

use std::hash::Hash;
use std::marker::PhantomData;
use std::mem::{self, needs_drop};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::ptr::NonNull;

use crate::memory::{Budget, List, OutOfMemory, heap_bytes};
use crate::problem::adapters::Keying;
use crate::problem::may_exist;
use crate::store::hashing::hash_as;
use crate::store::prefetch;

/// A list of states, by id. Each is held whole until it is shed, and then only its key is left.
pub(super) trait KeyList<S> {
    /// Whether `state` has the key of `id`.
    fn matches(&self, id: usize, state: &S) -> bool;

    fn hash(&self, id: usize) -> u64;

    fn held(&self, id: usize) -> Option<&S>;

    /// What `state` and its key own on the heap.
    fn owned_bytes(&self, state: &S) -> usize;

    /// Holds a state that owns so many `bytes`, under the next id or under one that has been shed.
    fn hold(&mut self, id: usize, state: S, bytes: usize, memory: &mut Budget) -> Result<(), OutOfMemory>;

    /// Gives the state to the caller to drop, unless that would take a copy of a key that owns memory.
    fn shed(&mut self, id: usize, memory: &mut Budget) -> Option<S>;
}

enum Slot<K> {
    /// The state is at this place among the held ones.
    Held(u32),
    Shed(K),
}

struct Held<S> {
    state: S,
    bytes: usize,
}

struct KeyTable<S, T, K> {
    keying: Keying<S, T, K>,
    slots: List<Slot<K>>,
    held: List<Option<Held<S>>>,
    /// The empty places among the held states. It has space for all of them, so shedding cannot fail.
    vacant: List<u32>,
}

impl<S, T, K> KeyTable<S, T, K> {
    fn key(&self, id: usize) -> &K {
        match &self.slots[id] {
            Slot::Shed(key) => key,
            Slot::Held(place) => {
                self.keying.key(&self.held[*place as usize].as_ref().expect("its place is taken").state)
            }
        }
    }
}

impl<S: Hash, T: Hash, K: Clone + Eq + Hash> KeyList<S> for KeyTable<S, T, K> {
    fn matches(&self, id: usize, state: &S) -> bool {
        self.key(id) == self.keying.key(state)
    }

    fn hash(&self, id: usize) -> u64 {
        hash_as::<S>(self.key(id))
    }

    fn held(&self, id: usize) -> Option<&S> {
        let Slot::Held(place) = *self.slots.get(id)? else { return None };
        self.held[place as usize].as_ref().map(|held| &held.state)
    }

    fn owned_bytes(&self, state: &S) -> usize {
        heap_bytes(self.keying.real(state)) + heap_bytes(self.keying.key(state))
    }

    fn hold(&mut self, id: usize, state: S, bytes: usize, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if self.vacant.is_empty() {
            memory.push(&mut self.held, None)?;
            if self.vacant.capacity() < self.held.len() {
                memory.grow(&mut self.vacant, self.held.capacity())?;
            }
            self.vacant.push(self.held.len() as u32 - 1);
        }
        let place = self.vacant[self.vacant.len() - 1];
        memory.reserve_owned(bytes)?;
        if let Some(slot) = self.slots.get_mut(id) {
            if let Slot::Shed(key) = mem::replace(slot, Slot::Held(place)) {
                memory.release_owned(heap_bytes(&key));
            }
        } else {
            memory.push(&mut self.slots, Slot::Held(place))?;
        }
        self.vacant.pop();
        self.held[place as usize] = Some(Held { state, bytes });
        Ok(())
    }

    fn shed(&mut self, id: usize, memory: &mut Budget) -> Option<S> {
        let Slot::Held(place) = self.slots[id] else { return None };
        let Held { state, bytes } = self.held[place as usize].take()?;
        self.vacant.push(place);
        // A breadth-first search expands states in the order of their ids.
        if let Some(&Slot::Held(later)) = self.slots.get(id + 4) {
            prefetch(&self.held, later as usize);
        }
        let (key, state) = if needs_drop::<K>() {
            (self.keying.take_key(state), None)
        } else {
            (self.keying.key(&state).clone(), Some(state))
        };
        memory.release_owned(bytes.saturating_sub(heap_bytes(&key)));
        self.slots[id] = Slot::Shed(key);
        state
    }
}

/// A [`KeyList`] in a box, or none. Its destructor is not generic in `S`, for the reason that [`List`] gives: `Owner` frees
/// the box without naming its type, and the marker tells the compiler that states are dropped.
pub(super) struct Keys<S> {
    list: Option<(NonNull<dyn KeyList<S>>, Owner)>,
    marker: PhantomData<S>,
}

trait Anything {}
impl<T> Anything for T {}

struct Owner(NonNull<dyn Anything>);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: `Keys::new` took the pointer from a box, and its other copy is dropped with this one.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

impl<S> Keys<S> {
    pub(super) const NONE: Self = Self { list: None, marker: PhantomData };
    /// No key is worth keeping for a small, plain state, so its searches get none of this code.
    pub(super) const MAY_EXIST: bool = needs_drop::<S>() || size_of::<S>() > 2 * size_of::<Slot<u32>>();

    /// An empty list, unless the keys alone would save little.
    pub(super) fn new<'a, T: Hash + 'a, K: Clone + Eq + Hash + 'a>(keying: Keying<S, T, K>) -> Self
    where
        S: Hash + 'a,
    {
        let is_little = const { !needs_drop::<T>() && size_of::<S>() <= 2 * size_of::<Slot<K>>() };
        if !const { Self::MAY_EXIST && may_exist::<K>() } || is_little {
            return Self::NONE;
        }
        let table = KeyTable { keying, slots: List::new(), held: List::new(), vacant: List::new() };
        let table = NonNull::from(Box::leak(Box::new(table)));
        // SAFETY: only the lifetime bounds change. A `Keying` shows that `T` and `K` are fields of `S`, so they are
        // valid wherever `S` is.
        let list = unsafe {
            (
                mem::transmute::<NonNull<dyn KeyList<S> + 'a>, NonNull<dyn KeyList<S>>>(table),
                Owner(mem::transmute::<NonNull<dyn Anything + 'a>, NonNull<dyn Anything>>(table)),
            )
        };
        Self { list: Some(list), marker: PhantomData }
    }

    pub(super) fn get(&self) -> Option<&dyn KeyList<S>> {
        let (list, _) = if Self::MAY_EXIST { self.list.as_ref()? } else { return None };
        // SAFETY: the list lives as long as its owner.
        Some(unsafe { list.as_ref() })
    }

    pub(super) fn get_mut(&mut self) -> Option<&mut dyn KeyList<S>> {
        let (list, _) = if Self::MAY_EXIST { self.list.as_mut()? } else { return None };
        // SAFETY: the same, and only this pointer is used before then.
        Some(unsafe { list.as_mut() })
    }
}

// SAFETY: the list owns only states and keys, and a key is a field of a state.
unsafe impl<S: Send> Send for Keys<S> {}
// SAFETY: the same.
unsafe impl<S: Sync> Sync for Keys<S> {}
impl<S: UnwindSafe> UnwindSafe for Keys<S> {}
impl<S: RefUnwindSafe> RefUnwindSafe for Keys<S> {}
