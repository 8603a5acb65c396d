//! How states are hashed. The seeds are fixed so that timings repeat; no result depends on them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::needs_drop;

#[inline(always)]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    hash_as::<S>(state)
}

/// The hash of a state of type `S`, from the one `part` of it that its `Hash` reads.
///
/// `foldhash` packs a few integers into one multiplication, which the compiler can arrange only if it knows how many
/// there are. States that own memory have any number, and are quicker with one small step for each.
#[inline(always)]
#[allow(clippy::manual_hash_one, reason = "one more call can keep the state's `hash` from being inlined")]
pub(super) fn hash_as<S>(part: &impl Hash) -> u64 {
    if needs_drop::<S>() {
        let hash = rustc_hash::FxBuildHasher.hash_one(part);
        return widened((hash ^ hash >> 32) as u32);
    }
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    part.hash(&mut hasher);
    hasher.finish()
}

/// The hash of a state that owns memory follows from its lower half, so that a set can keep it in four bytes.
pub(super) fn widened(half: u32) -> u64 {
    u64::from(half.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(half)
}
