//! A key of 128 bits for any state.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use xxhash_rust::xxh3::xxh3_128;

/// The key of [`Problem::fingerprinted`](crate::Problem::fingerprinted): the XXH3 hash of what `Hash` reads.
///
/// One half is never zero, so an enum that may hold a fingerprint needs no tag, and takes 16 bytes too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(NonZeroU64, u64);

opaque_debug!([] Fingerprint);

impl Fingerprint {
    #[inline]
    pub(crate) fn of<S: Hash>(state: &S) -> Self {
        let mut hasher = Gatherer { bytes: [0; 512], len: 0 };
        state.hash(&mut hasher);
        let bits = hasher.digest();
        Self(NonZeroU64::new((bits >> 64) as u64).unwrap_or(NonZeroU64::MAX), bits as u64)
    }
}

/// Gathers the bytes, to hash them in one go. XXH3's own stream takes three times as long over the small fields of a state.
struct Gatherer {
    bytes: [u8; 512],
    len: usize,
}

impl Gatherer {
    fn digest(&self) -> u128 {
        xxh3_128(&self.bytes[..self.len])
    }

    /// Replaces the bytes so far, and these that do not fit, by their two hashes.
    #[cold]
    fn condense(&mut self, bytes: &[u8]) {
        let hashes = [self.digest(), xxh3_128(bytes)].map(u128::to_le_bytes);
        self.len = 0;
        self.write(hashes.as_flattened());
    }
}

impl Hasher for Gatherer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let Some(space) = self.bytes.get_mut(self.len..self.len + bytes.len()) else {
            return self.condense(bytes);
        };
        space.copy_from_slice(bytes);
        self.len += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.digest() as u64
    }
}
