//! The containers behind the engines. All of them count their memory with the [`Monitor`].

mod bit_marks;
mod bucket_table;
mod byte_marks;
mod frontier;
mod path;
mod pending;
mod prefetch;
mod queue;
mod ranked;
mod sparse_table;
mod stack;
mod transpositions;
mod tree;
mod visited;

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::needs_drop;

pub(crate) use bit_marks::BitMarks;
pub(crate) use byte_marks::{ByteMarks, Labelled};
pub use frontier::{Frontier, Queued};
pub(crate) use path::Path;
pub(crate) use pending::Pending;
pub(crate) use prefetch::prefetch;
pub(crate) use queue::Queue;
pub(crate) use ranked::{RankedSet, is_affordable};
pub(crate) use stack::{Stack, Visit};
pub(crate) use transpositions::Transpositions;
pub(crate) use tree::{Parent, ROOT, closes_cycle, path_to};
pub use visited::{Entry, Visited};

use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// The most states in one set. Ids have 32 bits, and lists grow by a quarter.
const MOST_STATES: usize = ROOT as usize / 5 * 4;

/// A visited set: each state once, with a note, under ids that count up from 0.
///
/// A state is looked up by a key. That is its rank for the sets that need a ranking, and [`hash`]
/// for the others. The caller works it out, since a ranking borrows from its problem and so cannot
/// be kept by a paused search.
pub(crate) trait StateSet {
    type State: Clone + Eq + Hash;
    type Note;

    /// Whether a step back to a state that is plainly known may go without a lookup.
    const SKIPS_KNOWN_STEPS: bool = true;

    fn len(&self) -> usize;

    fn state(&self, id: usize) -> &Self::State;

    fn note(&self, id: usize) -> Option<&Self::Note>;

    /// Adds `state` unless it is known, and gives it back if it was new.
    fn add(
        &mut self,
        key: u64,
        state: Self::State,
        note: Self::Note,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<&Self::State>, Reason>;

    /// Whether lookups miss the cache, so that it pays to [`prefetch`](Self::prefetch) many at once.
    fn is_scattered(&self) -> bool {
        false
    }

    fn prefetch(&self, _key: u64) {}

    /// Whether successors should wait in a [`Pending`] list. The other way is to add each as it comes,
    /// which takes a copy of the state being expanded.
    #[inline(always)]
    fn prefers_pending(&self) -> bool {
        needs_drop::<Self::State>() || self.is_scattered()
    }
}

/// A visited set that can also tell the id of a known state. Marks alone cannot.
pub(crate) trait NumberedSet: StateSet {
    fn intern(
        &mut self,
        key: u64,
        state: Self::State,
        note: Self::Note,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason>;

    fn id_of(&self, key: u64, state: &Self::State) -> Option<usize>;

    /// Makes [`id_of`](Self::id_of) quick again after a stop.
    fn finish_index(&mut self, _monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        Ok(())
    }

    fn notes(&self) -> &[Self::Note];

    fn notes_mut(&mut self) -> &mut [Self::Note];

    /// The states and their notes, without the table that finds them.
    fn into_lists(self) -> (Vec<Self::State>, Vec<Self::Note>);
}

/// The key of a state without a ranking. The seed is fixed so that timings repeat; no result depends on it.
///
/// `foldhash` packs a few integers into one multiplication, which the compiler can arrange only if it knows
/// how many there are. States that own memory have any number, and are quicker with one small step for each.
#[inline(always)]
#[allow(clippy::manual_hash_one, reason = "one more call can keep the state's `hash` from being inlined")]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    if needs_drop::<S>() {
        return rustc_hash::FxBuildHasher.hash_one(state);
    }
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    state.hash(&mut hasher);
    hasher.finish()
}

/// Makes space for one more item in a list that ids index.
#[inline(always)]
fn make_space<T>(items: &mut Vec<T>, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
    if items.len() == items.capacity() {
        std::hint::cold_path();
        if items.len() > MOST_STATES {
            return Err(Reason::Memory);
        }
        monitor.memory.grow(items, 1)?;
    }
    Ok(())
}
