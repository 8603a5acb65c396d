//! How states are hashed. The seeds are fixed so that timings repeat; no result depends on them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::needs_drop;

#[inline(always)]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    hash_as::<S>(state)
}

/// The hash of a state of type `S`, from the one `part` of it that its `Hash` reads.
///
/// States that own memory have long runs of bytes, which `rustc_hash` is quick at. Others have a few parts of known sizes.
#[inline(always)]
#[allow(clippy::manual_hash_one, reason = "one more call can keep the state's `hash` from being inlined")]
pub(super) fn hash_as<S>(part: &impl Hash) -> u64 {
    if needs_drop::<S>() {
        let hash = rustc_hash::FxBuildHasher.hash_one(part);
        return widened((hash ^ hash >> 32) as u32);
    }
    let mut hasher = PlainHasher(0x243F_6A88_85A3_08D3);
    part.hash(&mut hasher);
    hasher.finish()
}

/// The hash of a state that owns memory follows from its lower half, so that a set can keep it in four bytes.
pub(super) fn widened(half: u32) -> u64 {
    u64::from(half.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(half)
}

/// This is 2⁶⁴ over the golden ratio, the usual multiplier for hashing.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The two halves of the product of `word` and the multiplier, combined. Each bit of the result depends on all of `word`.
#[inline(always)]
fn mixed(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

/// A hasher that spends one multiplication on each part of a state. It keeps nothing but the hash so far, so the compiler inlines
/// even the `Hash` of an array around it. With `foldhash` it does not, which costs a search of arrays about a quarter of its time.
struct PlainHasher(u64);

impl Hasher for PlainHasher {
    #[inline(always)]
    fn write_u8(&mut self, part: u8) {
        self.write_u32(part.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, part: u16) {
        self.write_u32(part.into());
    }

    /// A plain multiplication carries bits only upwards. That is enough here, where the new bits are all low ones.
    #[inline(always)]
    fn write_u32(&mut self, part: u32) {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(part.into());
    }

    #[inline(always)]
    fn write_u64(&mut self, part: u64) {
        self.0 = mixed(self.0) ^ part;
    }

    #[inline(always)]
    fn write_usize(&mut self, part: usize) {
        self.write_u64(part as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (long, rest) = bytes.as_chunks::<8>();
        let (short, rest) = rest.as_chunks::<4>();
        for &part in long {
            self.write_u64(u64::from_le_bytes(part));
        }
        for &part in short {
            self.write_u32(u32::from_le_bytes(part));
        }
        for &part in rest {
            self.write_u8(part);
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        mixed(self.0)
    }
}
