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
    let mut hasher = PlainHasher { hash: 0x243F_6A88_85A3_08D3, has_wide_part: false };
    part.hash(&mut hasher);
    hasher.finish()
}

/// The hash of a state that owns memory follows from its lower half, so that a set can keep it in four bytes.
pub(super) fn widened(half: u32) -> u64 {
    u64::from(half.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(half)
}

/// This is 2⁶⁴ over the golden ratio, the usual multiplier for hashing.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The two halves of the product of `word` and `factor`, combined. Each bit of the result depends on all of `word`.
#[inline(always)]
fn mixed(word: u64, factor: u64) -> u64 {
    let product = u128::from(word) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

/// A hasher that spends one multiplication on each part of a state. It keeps no buffer, so the compiler inlines
/// even the `Hash` of an array around it. With `foldhash` it does not, and a search of arrays pays for a call at each lookup.
struct PlainHasher {
    hash: u64,
    has_wide_part: bool,
}

impl Hasher for PlainHasher {
    #[inline(always)]
    fn write_u16(&mut self, part: u16) {
        self.write_u32(part.into());
    }

    /// A plain multiplication carries bits only upwards. That is enough here, where the new bits are all low ones.
    #[inline(always)]
    fn write_u32(&mut self, part: u32) {
        self.hash = self.hash.wrapping_mul(MULTIPLIER).wrapping_add(part.into());
    }

    #[inline(always)]
    fn write_u64(&mut self, part: u64) {
        (self.hash, self.has_wide_part) = (mixed(self.hash, MULTIPLIER) ^ part, true);
    }

    /// The other integers come here by default, with a length that the compiler knows.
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
            self.write_u32(part.into());
        }
    }

    /// A fixed factor spreads small numbers that lie close together even better than chance would. But under any such factor,
    /// 64-bit parts that differ only in some run of bits crowd into a few buckets. So after one, the factor comes from the hash itself.
    #[inline(always)]
    fn finish(&self) -> u64 {
        mixed(self.hash, if self.has_wide_part { self.hash.rotate_left(32) ^ MULTIPLIER } else { MULTIPLIER })
    }
}

#[cfg(test)]
mod tests {
    use super::hash;

    /// 2¹⁶ states go into 2¹⁴ buckets by the low bits of their hashes. With random hashes a state shares its bucket with 4
    /// others on average, and its tag, which is the top ten bits, with 64.
    fn assert_spread<S: std::hash::Hash>(family: &str, state: impl Fn(u8, u8) -> S) {
        let (mut buckets, mut tags, mut shared) = (vec![0; 1 << 14], vec![0; 1 << 10], [0, 0]);
        for hash in (0..=u16::MAX).map(|n| hash(&state((n >> 8) as u8, n as u8))) {
            for (shared, count) in shared
                .iter_mut()
                .zip([&mut buckets[hash as usize % (1 << 14)], &mut tags[(hash >> 54) as usize]])
            {
                (*shared, *count) = (*shared + 2 * *count, *count + 1);
            }
        }
        assert!(
            shared[0] >> 16 < 6 && shared[1] >> 16 < 96,
            "{family}: {:?}",
            shared.map(|sum: u64| sum >> 16)
        );
    }

    #[test]
    fn regular_states_are_spread_about_as_well_as_random_ones() {
        assert_spread("pairs", |x, y| (i32::from(x) - 128, i32::from(y) - 128));
        assert_spread("wide pairs", |x, y| (usize::from(x), i64::from(y) - 128));
        assert_spread("far cells of a board", |x, y| [x, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, y]);
        assert_spread("reals", |x, y| [x, y].map(|part| f64::from(part).to_bits()));
        for shift in (0..=48).step_by(4) {
            assert_spread("bitboards", |x, y| u64::from(u16::from_le_bytes([x, y])) << shift);
            assert_spread("two bitboards", |x, y| (u64::from(x) << (shift + 8), u64::from(y) << shift));
            assert_spread("narrow pairs", |x, y| (u32::from(x) << (shift / 2), u32::from(y) << (shift / 2)));
            assert_spread("narrow boards", |x, y| u32::from(u16::from_le_bytes([x, y])) << (shift / 3));
            assert_spread("packed pairs", |x, y| u64::from(x) << (shift + 8) | u64::from(y));
        }
    }
}
