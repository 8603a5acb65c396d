//! A key of 128 bits for any state.

use std::hash::Hash;
use std::num::NonZeroU64;

use xxhash_rust::xxh3::Xxh3Default;

/// The key of [`Problem::fingerprinted`](super::Problem::fingerprinted): the XXH3 hash of what `Hash` reads.
///
/// One half is never zero, so that a table can tell a fingerprint from a state's place without a further word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(NonZeroU64, u64);

impl Fingerprint {
    #[inline]
    pub(super) fn of<S: Hash>(state: &S) -> Self {
        let mut hasher = Xxh3Default::new();
        state.hash(&mut hasher);
        let bits = hasher.digest128();
        Self(NonZeroU64::new((bits >> 64) as u64).unwrap_or(NonZeroU64::MAX), bits as u64)
    }
}
