//! A Bloom filter of states: it holds all that were put in, and seems to hold a few others.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{Budget, List, OutOfMemory};
use crate::problem::Cost;
use crate::store::prefetch_far;

/// The bits for each entry. With the most, one other state in 200 seems to be held. With the least, three in ten do.
const MOST_BITS: f64 = 16.0;
const LEAST_BITS: f64 = 3.0;

/// An entry is four bits of one word, so a lookup misses the cache once.
pub(crate) struct Filter(List<AtomicU64>);

/// The hash by which a filter knows a state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    /// A visited set compares the states themselves, and so gets by with a weaker hash than this.
    #[inline]
    pub(crate) fn of(state: &impl Hash) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(state))
    }

    /// A place below `len`, from the upper bits.
    #[inline]
    pub(crate) fn place(self, len: usize) -> usize {
        ((u128::from(self.0) * len as u128) >> 64) as usize
    }

    /// Its four bits within a word, each chosen by six of the lower bits.
    #[inline]
    fn bits(self) -> u64 {
        [0, 6, 12, 18].into_iter().fold(0, |bits, shift| bits | 1 << (self.0 >> shift & 63))
    }
}

impl Filter {
    /// The size for so many `entries`, if one of at most `most_bytes` is of any use.
    pub(crate) fn bytes_for(entries: f64, most_bytes: usize) -> Option<usize> {
        let bytes = u64::from_real(entries * MOST_BITS / 8.0).min(most_bytes as u64) as usize;
        (bytes as f64 * 8.0 >= entries * LEAST_BITS).then_some(bytes)
    }

    pub(crate) fn new(bytes: usize, memory: &mut Budget) -> Result<Self, OutOfMemory> {
        memory.zeroed((bytes / 8).max(1)).map(Self)
    }

    pub(crate) fn free(mut self, memory: &mut Budget) {
        memory.free(&mut self.0);
    }

    #[inline]
    pub(crate) fn prefetch(&self, digest: Digest) {
        prefetch_far(&self.0, digest.place(self.0.len()));
    }

    #[inline]
    pub(crate) fn insert(&self, digest: Digest) {
        self.0[digest.place(self.0.len())].fetch_or(digest.bits(), Relaxed);
    }

    /// Inserts without a locked instruction, which is right only while no other thread inserts.
    #[inline]
    pub(crate) fn insert_alone(&self, digest: Digest) {
        let word = &self.0[digest.place(self.0.len())];
        word.store(word.load(Relaxed) | digest.bits(), Relaxed);
    }

    #[inline]
    pub(crate) fn may_hold(&self, digest: Digest) -> bool {
        digest.bits() & !self.0[digest.place(self.0.len())].load(Relaxed) == 0
    }
}
