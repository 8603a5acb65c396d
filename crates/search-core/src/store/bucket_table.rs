//! The hash table of a [`Visited`](super::Visited) set.
//!
//! A large search waits on memory. So this table is compact, and nearly every lookup reads one cache
//! line, which can be prefetched.
//!
//! The size that a search is charged for, and that steers it, follows from its states and its limit alone. The real table may
//! be larger, if the thread has kept one, so that the search need not rebuild it as it grows. It may also be smaller for a while,
//! in a search that [grows in slices](super::Visited::grow_in_slices).

use std::cell::Cell;

use super::prefetch::prefetch;
use crate::memory::{Budget, List, OutOfMemory, SMALL_BLOCK};

const FEWEST_BUCKETS: usize = 16;
/// A table of up to so many buckets, or 512 KiB, stays in the cache.
const CACHED_BUCKETS: usize = 1 << 14;
/// A table of fewer buckets is rebuilt in a few microseconds, so that is never put off.
const FEWEST_TO_PUT_OFF: usize = SMALL_BLOCK / size_of::<Bucket>();
const SLOTS: usize = 6;
/// The table doubles when its buckets average this many states.
const USUAL_LOAD: usize = 4;

const TAG_BITS: usize = 10;
/// The lowest bit of each tag.
const ONES: u64 = ((1 << (SLOTS * TAG_BITS)) - 1) / ((1 << TAG_BITS) - 1);

/// Six slots in 32 bytes. A large table begins at a page, so no bucket straddles two cache lines. All slots are tested at
/// once, so most lookups take only one unpredictable branch.
struct Bucket {
    /// For each slot in use, a tag: ten bits of its state's hash, never all 0. The top four bits are the number of slots
    /// in use. A tag that matches by chance costs a cache miss, so tags are as long as they can be.
    tags: u64,
    ids: [u32; SLOTS],
}

// SAFETY: it holds only integers.
#[allow(unsafe_code, reason = "deriving this would add a macro crate to every user's build")]
unsafe impl bytemuck::Zeroable for Bucket {}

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

thread_local! {
    /// The buckets that this thread's next search is likely to need.
    static EXPECTED: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
pub(super) struct BucketTable {
    /// A power of two of them, or none. A state whose bucket is full goes to the next.
    buckets: List<Bucket>,
    /// The buckets that it is meant to have, and the bytes that are charged for those.
    size: usize,
    charged: usize,
}

impl BucketTable {
    /// The bytes of table for each state when the table is emptiest, which is just after a doubling.
    pub(super) const STATE_BYTES: usize = 2 * size_of::<Bucket>() / USUAL_LOAD;

    /// Charges for a size that takes more than `states`. The real table may then be [short](Self::is_short).
    pub(super) fn grow(&mut self, states: usize, memory: &mut Budget) -> Result<(), OutOfMemory> {
        // The states are enough to rebuild from, so two tables never exist together.
        memory.release(std::mem::take(&mut self.charged));
        let size = (states / USUAL_LOAD + 1).next_power_of_two().max(FEWEST_BUCKETS);
        // Rebuilding is most of the cost of a small table, so that grows fourfold.
        let is_small = 2 * size <= CACHED_BUCKETS.min(memory.spare() / 64 / size_of::<Bucket>());
        let size = if !is_small {
            size
        } else if states == 0 {
            4 * size
        } else {
            2 * size
        };
        self.charged = memory.reserve_table(size, size_of::<Bucket>())? * size_of::<Bucket>();
        self.size = size;
        Ok(())
    }

    /// Whether the real table is below its size, because it has still to be replaced or cleared.
    pub(super) fn is_short(&self) -> bool {
        self.buckets.len() < self.size
    }

    /// The states up to which replacing a short table can be put off.
    pub(super) fn capacity_while_short(&self) -> usize {
        if self.buckets.len() < FEWEST_TO_PUT_OFF { 0 } else { self.buckets.len() * (USUAL_LOAD + 1) }
    }

    /// Drops the table, whose block is then kept or retired as any other list's is.
    pub(super) fn retire(&mut self) {
        self.buckets = List::new();
    }

    /// Drops all entries, and gets a block for its size. It cannot be used until it has been [cleared](Self::clear).
    pub(super) fn replace(&mut self) -> Result<(), OutOfMemory> {
        if self.size > self.buckets.room() {
            self.buckets.free();
            self.buckets = List::with_capacity(self.size.max(self.charged / size_of::<Bucket>()))?;
        }
        self.buckets.clear();
        // A block that the thread has kept may have room for as large a table as the last searches needed.
        let expected = EXPECTED.get().min(1 << self.buckets.room().ilog2());
        if expected > self.size {
            self.buckets.extend_zeroed(expected);
        }
        Ok(())
    }

    /// Clears up to `most` more buckets of a new table, and says how many that were.
    pub(super) fn clear(&mut self, most: usize) -> usize {
        let count = self.size.saturating_sub(self.buckets.len()).min(most);
        self.buckets.extend_zeroed(count);
        count
    }

    pub(super) fn bytes(&self) -> usize {
        self.size * size_of::<Bucket>()
    }

    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.size <= CACHED_BUCKETS
    }

    /// The states that it takes before it should double.
    pub(super) fn capacity(&self) -> usize {
        self.size * USUAL_LOAD
    }

    /// The states that it takes, more slowly, if there is no memory for doubling.
    pub(super) fn utmost_capacity(&self) -> usize {
        self.size * SLOTS / 20 * 19
    }

    /// Gives back its charge. The real table can be used until it is retired or freed.
    pub(super) fn discharge(&mut self, memory: &mut Budget) {
        memory.release(self.charged);
        (self.size, self.charged) = (0, 0);
    }

    pub(super) fn free(&mut self, memory: &mut Budget) {
        self.discharge(memory);
        self.buckets.free();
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

impl Drop for BucketTable {
    fn drop(&mut self) {
        // The guess only halves after a smaller search, since searches of all sizes may be mixed.
        if self.size > 0 && !self.is_short() {
            EXPECTED.set(self.size.max(self.buckets.len() / 2).min(CACHED_BUCKETS));
        }
    }
}
