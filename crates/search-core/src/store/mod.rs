//! The containers behind the engines. All of them count their memory with the `Monitor`.

mod bucket_table;
mod filter;
mod frontier;
mod heap;
mod index;
mod large_table;
mod path;
mod pending;
mod prefetch;
mod queue;
mod stack;
mod transpositions;
mod tree;
mod visited;

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::needs_drop;

pub(crate) use filter::{Digest, Filter};
pub use frontier::{Frontier, Queued};
pub(crate) use index::{Needs, Ranks, UNRANKED, is_affordable};
pub use large_table::LargeTable;
pub(crate) use path::Path;
#[cfg(feature = "rayon")]
pub(crate) use pending::Load;
pub(crate) use pending::Pending;
pub(crate) use prefetch::prefetch;
pub(crate) use queue::Queue;
pub(crate) use stack::{Stack, Visit};
pub(crate) use transpositions::Transpositions;
pub(crate) use tree::{Parent, ROOT, closes_cycle, path_to};
pub(crate) use visited::Intake;
pub use visited::{Entry, Visited};

/// The key of a state without a ranking. The seed is fixed so that timings repeat; no result depends on it.
///
/// `foldhash` packs a few integers into one multiplication, which the compiler can arrange only if it knows
/// how many there are. States that own memory have any number, and are quicker with one small step for each.
#[inline(always)]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    hash_as::<S>(state)
}

/// The same from the one part of a state that its `Hash` reads.
#[inline(always)]
#[allow(clippy::manual_hash_one, reason = "one more call can keep the state's `hash` from being inlined")]
fn hash_as<S>(state: &impl Hash) -> u64 {
    if needs_drop::<S>() {
        let hash = rustc_hash::FxBuildHasher.hash_one(state);
        return widened((hash ^ hash >> 32) as u32);
    }
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    state.hash(&mut hasher);
    hasher.finish()
}

/// The hash of a state that owns memory follows from its lower half, so that a set can keep it in four bytes.
#[inline(always)]
fn widened(half: u32) -> u64 {
    u64::from(half.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(half)
}
