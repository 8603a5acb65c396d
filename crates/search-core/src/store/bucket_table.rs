//! The hash table of a [`Visited`](super::Visited) set.
//!
//! A large search waits on memory. So this table is compact, and nearly every lookup reads one cache
//! line, which can be prefetched.

use super::prefetch::prefetch;
use crate::memory::{Budget, List, OutOfMemory};

const FEWEST_BUCKETS: usize = 16;
/// A table of up to this size stays in the cache.
const CACHED_BYTES: usize = 512 << 10;
const SLOTS: usize = 6;
/// The table doubles when its buckets average this many states.
const USUAL_LOAD: usize = 4;

const TAG_BITS: usize = 10;
/// The lowest bit of each tag.
const ONES: u64 = ((1 << (SLOTS * TAG_BITS)) - 1) / ((1 << TAG_BITS) - 1);

/// Six slots in 32 bytes. A large table begins at a page, so no bucket straddles two cache lines. All slots are tested at
/// once, so most lookups take only one unpredictable branch.
#[derive(Clone, Copy, Default)]
struct Bucket {
    /// For each slot in use, a tag: ten bits of its state's hash, never all 0. The top four bits are the number of slots
    /// in use. A tag that matches by chance costs a cache miss, so tags are as long as they can be.
    tags: u64,
    ids: [u32; SLOTS],
}

impl Bucket {
    fn len(&self) -> usize {
        (self.tags >> (SLOTS * TAG_BITS)) as usize
    }

    /// A mask with the top bit of each tag that matches `key`.
    ///
    /// A matching tag leaves a field of zeros in `differences`, and subtracting 1 from that field borrows into its top
    /// bit. The borrow may rarely mark the next field too, which is harmless, since the states are compared afterwards.
    #[inline]
    fn candidates(&self, key: u64) -> u64 {
        let differences = self.tags ^ (tag(key) * ONES);
        differences.wrapping_sub(ONES) & !differences & ONES << (TAG_BITS - 1)
    }
}

#[inline]
fn tag(key: u64) -> u64 {
    (key >> (64 - TAG_BITS)).max(1)
}

/// The number of a bucket that has a free slot.
#[derive(Clone, Copy)]
pub(super) struct Vacancy(usize);

#[derive(Default)]
pub(super) struct BucketTable {
    /// A power of two of them, or none. A state whose bucket is full goes to the next.
    buckets: List<Bucket>,
}

impl BucketTable {
    /// The bytes of table for each state when the table is emptiest, which is just after a doubling.
    pub(super) const STATE_BYTES: usize = 2 * size_of::<Bucket>() / USUAL_LOAD;

    /// An empty table with space for more than `states`.
    pub(super) fn larger_than(states: usize, memory: &mut Budget) -> Result<Self, OutOfMemory> {
        let buckets = (states / USUAL_LOAD + 1).next_power_of_two().max(FEWEST_BUCKETS);
        // Rebuilding is most of the cost of a small table, so that grows fourfold.
        let is_small =
            states > 0 && 2 * buckets * size_of::<Bucket>() <= CACHED_BYTES.min(memory.spare() / 64);
        let buckets = if is_small { 2 * buckets } else { buckets };
        Ok(Self { buckets: memory.filled(buckets, Bucket::default())? })
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.bytes() <= CACHED_BYTES
    }

    /// The states that it takes before it should double.
    pub(super) fn capacity(&self) -> usize {
        self.buckets.len() * USUAL_LOAD
    }

    /// The states that it takes, more slowly, if there is no memory for doubling.
    pub(super) fn utmost_capacity(&self) -> usize {
        self.buckets.len() * SLOTS / 20 * 19
    }

    pub(super) fn free(&mut self, memory: &mut Budget) {
        memory.free(&mut self.buckets);
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.buckets, key as usize & self.buckets.len().wrapping_sub(1));
    }

    /// Looks for the id that `is_wanted`, among those whose key may be `key`. If there is none, it gives the place for it.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, is_wanted: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let mask = self.buckets.len().wrapping_sub(1);
        let mut place = key as usize & mask;
        while let Some(bucket) = self.buckets.get(place) {
            let mut candidates = bucket.candidates(key);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize / TAG_BITS] as usize;
                if is_wanted(id) {
                    return Ok(id);
                }
                candidates &= candidates - 1;
            }
            if bucket.len() < SLOTS {
                break;
            }
            place = (place + 1) & mask;
        }
        Err(Vacancy(place))
    }

    /// Fills the place that a probe for `key` found vacant.
    #[inline]
    pub(super) fn fill(&mut self, Vacancy(place): Vacancy, key: u64, id: usize) {
        let bucket = &mut self.buckets[place];
        let slot = bucket.len();
        bucket.ids[slot] = id as u32;
        bucket.tags += tag(key) << (TAG_BITS * slot) | 1 << (SLOTS * TAG_BITS);
    }

    /// Adds an id that is known not to be there.
    #[inline]
    pub(super) fn add_new(&mut self, key: u64, id: usize) {
        let mask = self.buckets.len() - 1;
        let mut place = key as usize & mask;
        while self.buckets[place].len() == SLOTS {
            place = (place + 1) & mask;
        }
        self.fill(Vacancy(place), key, id);
    }
}
