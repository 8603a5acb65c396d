//! A ring of buckets, each for a range of totals, as in a calendar queue (Brown, 1988).
//!
//! The ranges are just wide enough for the ring to span all that is queued. So an entry is placed once, and is sorted among a few
//! when its bucket's turn comes. With small whole costs each total has a bucket of its own, as in Dial's algorithm.
//!
//! A bucket is a stack: a linked list of chunks, of which all but the top one are full. All chunks are in one vector, so a new bucket
//! allocates nothing, and a long one is read with few misses of the cache.

use std::iter::successors;
use std::mem;
use std::ops::Range;

use crate::memory::{Budget, List, OutOfMemory};

const BUCKETS: usize = 1024;
const WORDS: usize = BUCKETS / 64;
/// The entries of a chunk.
const CHUNK: usize = 16;
/// The top of an empty stack. It looks like the last slot of a chunk, so one test tells whether a stack needs another.
const EMPTY: u32 = u32::MAX;

/// There are many of these, so it has no padding.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    pub(super) total: u64,
    pub(super) id: u32,
}

struct Chunk {
    entries: [Entry; CHUNK],
    /// The top of the rest of its stack.
    beneath: u32,
}

pub(super) struct Ring {
    /// The greatest total that has been taken out. None here is below it.
    pub(super) floor: u64,
    /// The greatest total that has been put in.
    greatest: u64,
    /// A bucket is for the totals that are equal without this many low bits.
    shift: u32,
    /// A bit for each bucket that is not empty.
    filled: [u64; WORDS],
    /// The place of each bucket's top entry: the number of its chunk times `CHUNK`, plus its slot there.
    tops: List<[u32; 64]>,
    chunks: List<Chunk>,
    /// The top of the stack of unused chunks. That one was used last, and so is likely to be in the cache.
    unused: u32,
}

impl Default for Ring {
    #[inline]
    fn default() -> Self {
        let (tops, chunks) = Default::default();
        Self { floor: u64::MAX, greatest: 0, shift: 0, filled: [0; WORDS], tops, chunks, unused: EMPTY }
    }
}

impl Ring {
    pub(super) fn is_set_up(&self) -> bool {
        !self.tops.is_empty()
    }

    /// Makes the buckets, for about this span of `totals`.
    pub(super) fn set_up(&mut self, totals: Range<u64>, memory: &mut Budget) -> Result<(), OutOfMemory> {
        memory.grow(&mut self.chunks, 16)?;
        self.tops = memory.filled(WORDS, [EMPTY; 64])?;
        (self.floor, self.greatest) = (totals.start, totals.end);
        self.shift = self.least_shift();
        Ok(())
    }

    /// Whether each bucket is for a single total.
    pub(super) fn is_exact(&self) -> bool {
        self.shift == 0
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry, memory: &mut Budget) -> Result<(), OutOfMemory> {
        self.greatest = self.greatest.max(entry.total);
        if (entry.total >> self.shift) - (self.floor >> self.shift) >= BUCKETS as u64 {
            self.refit(memory)?;
        }
        let bucket = (entry.total >> self.shift) as usize % BUCKETS;
        let top = self.tops.as_flattened()[bucket];
        let mut place = top.wrapping_add(1) as usize;
        if place.is_multiple_of(CHUNK) {
            if self.unused == EMPTY {
                self.add_chunk(memory)?;
            }
            place = self.unused as usize / CHUNK * CHUNK;
            self.unused = mem::replace(&mut self.chunks[place / CHUNK].beneath, top);
            self.filled[bucket / 64] |= 1 << (bucket % 64);
        }
        self.tops.as_flattened_mut()[bucket] = place as u32;
        self.chunks[place / CHUNK].entries[place % CHUNK] = entry;
        Ok(())
    }

    #[inline(never)]
    fn add_chunk(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let end = u32::try_from((self.chunks.len() + 1) * CHUNK).map_err(|_| OutOfMemory)?;
        memory.push(&mut self.chunks, Chunk { entries: [Entry::default(); CHUNK], beneath: EMPTY })?;
        self.unused = end - 1;
        Ok(())
    }

    /// The bucket that has the least total.
    #[inline(always)]
    pub(super) fn lowest(&self) -> Option<usize> {
        let first = (self.floor >> self.shift) as usize % BUCKETS;
        let (mut word, mut bits) = (first / 64, self.filled[first / 64] & u64::MAX << (first % 64));
        while bits == 0 && word < first / 64 + WORDS {
            word += 1;
            bits = self.filled[word % WORDS];
        }
        (bits != 0).then(|| word % WORDS * 64 + bits.trailing_zeros() as usize)
    }

    /// Takes the top chunk out of `bucket`, unless that is empty.
    #[inline(always)]
    pub(super) fn take_chunk(&mut self, bucket: usize) -> Option<&[Entry]> {
        let top = &mut self.tops.as_flattened_mut()[bucket];
        let (len, chunk) = (*top as usize % CHUNK + 1, self.chunks.get_mut(*top as usize / CHUNK)?);
        (*top, chunk.beneath, self.unused) = (chunk.beneath, self.unused, *top);
        // Whether anything is left cannot be predicted, so the bit is cleared without a branch.
        self.filled[bucket / 64 % WORDS] ^= u64::from(*top == EMPTY) << (bucket % 64);
        Some(&chunk.entries[..len])
    }

    /// Narrows the buckets if they are far wider than they need be. That happens to the bits of real totals as those grow.
    pub(super) fn narrow(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if self.least_shift() + 2 <= self.shift { self.refit(memory) } else { Ok(()) }
    }

    /// The narrowest buckets with which the ring reaches from the floor to the greatest total.
    fn least_shift(&self) -> u32 {
        u64::BITS - ((self.greatest - self.floor) / (BUCKETS as u64 - 1)).leading_zeros()
    }

    /// Moves every entry to such buckets. Their width at least doubles or falls to a quarter, so that is seldom needed.
    #[cold]
    fn refit(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let old: [_; WORDS] = std::array::from_fn(|word| mem::replace(&mut self.tops[word], [EMPTY; 64]));
        (self.filled, self.shift) = ([0; WORDS], self.least_shift());
        for mut top in old.as_flattened().iter().copied().filter(|&top| top != EMPTY) {
            while let Some(chunk) = self.chunks.get_mut(top as usize / CHUNK) {
                let (entries, len) = (chunk.entries, top as usize % CHUNK + 1);
                (top, chunk.beneath, self.unused) = (chunk.beneath, self.unused, top);
                entries[..len].iter().try_for_each(|&entry| self.push(entry, memory))?;
            }
        }
        Ok(())
    }

    /// The ids, bucket by bucket.
    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        let chunk = |top: u32| Some((self.chunks.get(top as usize / CHUNK)?, top as usize % CHUNK));
        let (before, after) = self.tops.as_flattened().split_at(self.lowest().unwrap_or(0));
        let chunks = after
            .iter()
            .chain(before)
            .flat_map(move |&top| successors(chunk(top), move |(last, _)| chunk(last.beneath)));
        chunks.flat_map(|(chunk, slot)| chunk.entries[..=slot].iter().rev().map(|entry| entry.id))
    }
}
