//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): buckets for keys that are never below a rising floor.
//!
//! Keys are read as digits of six bits. An entry waits on the level of the highest digit in which its key differs from the
//! floor, in the bucket for its own value of that digit. With decimal digits and a floor of 4217, the key 4219 would be in
//! bucket 9 of level 0, and both 4530 and 4581 in bucket 5 of level 2. So the lowest bucket of the lowest level has the least
//! key, and a bucket of level 0 has only one key. If the floor rises to a key in that lowest bucket, no other bucket changes.
//!
//! Nothing has to be tuned to the size of the keys, and the bits of real numbers serve as well as whole numbers.

use super::chunks::{CHUNK, Chunks, Entry, Top};
use crate::memory::{Budget, List, OutOfMemory};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

#[derive(Clone)]
struct Level {
    /// A bit for each bucket that is not empty.
    filled: u64,
    /// Each bucket is a stack in the queue's [`Chunks`].
    tops: [Top; DIGITS],
}

#[derive(Clone, Copy)]
pub(super) struct Bucket {
    pub(super) level: usize,
    digit: usize,
}

#[derive(Default)]
pub(super) struct Radix {
    pub(super) floor: u64,
    /// A bit for each level that is not empty.
    filled: u32,
    levels: List<Level>,
}

impl Radix {
    pub(super) fn is_set_up(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Makes the buckets, unless it has them already.
    pub(super) fn set_up(&mut self, memory: &mut Budget) -> Result<(), OutOfMemory> {
        if !self.is_set_up() {
            self.levels = memory.filled(LEVELS, Level { filled: 0, tops: [Top::EMPTY; DIGITS] })?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.filled == 0
    }

    /// Adds an entry, whose key must not be below the floor.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        entry: Entry,
        chunks: &mut Chunks,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let level = ((entry.key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.key >> (level * DIGIT_BITS)) as usize % DIGITS;
        let Level { filled, tops } = &mut self.levels[level as usize];
        if tops[digit] == Top::EMPTY {
            self.filled |= 1 << level;
            *filled |= 1 << digit;
        }
        chunks.push(&mut tops[digit], entry, memory)
    }

    /// The bucket that has the least key, and its stack.
    #[inline]
    pub(super) fn lowest(&self) -> Option<(Bucket, Top)> {
        let level = self.filled.trailing_zeros() as usize;
        let Level { filled, tops } = self.levels.get(level)?;
        let digit = filled.trailing_zeros() as usize % DIGITS;
        Some((Bucket { level, digit }, tops[digit]))
    }

    /// Leaves in `bucket` only the `rest` of its stack.
    #[inline]
    pub(super) fn cut(&mut self, Bucket { level, digit }: Bucket, rest: Top) {
        let Level { filled, tops } = &mut self.levels[level];
        tops[digit] = rest;
        // Whether anything is left cannot be predicted, so the bits are cleared without a branch.
        *filled ^= u64::from(rest == Top::EMPTY) << digit;
        self.filled ^= u32::from(*filled == 0) << level;
    }

    /// Adds the entries of a stack, and makes their least key the floor. That key must be below all that are here already.
    pub(super) fn spread(
        &mut self,
        mut top: Top,
        chunks: &mut Chunks,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.floor = chunks.entries(top).map(|entry| entry.key).fold(u64::MAX, u64::min);
        while let Some((entries, rest)) = chunks.split(top) {
            // The entries are copied out, so that their chunk can be used again at once.
            let (mut copy, len) = ([Entry::default(); CHUNK], entries.len());
            copy[..len].copy_from_slice(entries);
            chunks.free(std::mem::replace(&mut top, rest));
            copy[..len].iter().try_for_each(|&entry| self.push(entry, chunks, memory))?;
        }
        Ok(())
    }

    /// The ids, from the lowest bucket to the highest.
    pub(super) fn ids(&self, chunks: &Chunks) -> impl Iterator<Item = u32> {
        self.levels
            .iter()
            .flat_map(|level| level.tops)
            .flat_map(|top| chunks.entries(top))
            .map(|entry| entry.id)
    }
}
