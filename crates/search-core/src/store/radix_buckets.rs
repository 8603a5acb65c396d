//! The part of a [`Frontier`](super::Frontier) whose turn has not come: a radix heap.
//!
//! Totals are read as digits in base 64, and compared with a floor that is below them all and only
//! rises. Those that differ from the floor only in the last digit have a bucket each, so small costs
//! get a plain bucket queue. The others are grouped by the highest digit that differs, and a group is
//! sorted further when it is the lowest. An id moves at most ten times, however large the totals.

use std::{array, mem};

use super::Queued;
use crate::run::{Budget, Reason};

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
/// A group of up to this many is not worth sorting into further buckets.
const FEW: usize = 4;

pub(super) struct RadixBuckets {
    floor: u64,
    near: Level<u32>,
    /// `far[i]` is for totals that first differ from the floor in digit `i + 1`.
    far: Vec<Level<Far>>,
}

/// Packed, since these are most of the queue where costs are large.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Far {
    total: u64,
    id: u32,
}

struct Level<T> {
    /// One bit for each bucket in use.
    filled: u64,
    buckets: [Vec<T>; BASE],
}

impl<T> Level<T> {
    fn new() -> Self {
        Self { filled: 0, buckets: array::from_fn(|_| Vec::new()) }
    }

    #[inline(always)]
    fn push(&mut self, digits: u64, item: T, memory: &mut Budget) -> Result<(), Reason> {
        let digit = digits as usize % BASE;
        self.filled |= 1 << digit;
        memory.push(&mut self.buckets[digit], item)
    }

    /// The digit of the lowest bucket in use, which the caller must empty.
    #[inline(always)]
    fn take_lowest(&mut self) -> usize {
        let digit = self.filled.trailing_zeros() as usize % BASE;
        self.filled &= self.filled - 1;
        digit
    }
}

impl RadixBuckets {
    pub(super) fn above(floor: u64) -> Self {
        Self { floor, near: Level::new(), far: Vec::new() }
    }

    /// `total` must be above the floor.
    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, id: u32, memory: &mut Budget) -> Result<(), Reason> {
        let digit = ((total ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        if digit == 0 {
            return self.near.push(total, id, memory);
        }
        if self.far.len() < digit as usize {
            self.add_levels(digit as usize, memory)?;
        }
        self.far[digit as usize - 1].push(total >> (digit * DIGIT_BITS), Far { total, id }, memory)
    }

    #[cold]
    fn add_levels(&mut self, count: usize, memory: &mut Budget) -> Result<(), Reason> {
        (self.far.len()..count).try_for_each(|_| memory.push(&mut self.far, Level::new()))
    }

    /// Raises the floor, takes out all that is no longer above it, and gives the new floor. That is
    /// either the ids of one total, oldest first, which go into the empty `ties`; or a few ids with
    /// various totals, which go to `receive`.
    #[inline(always)]
    pub(super) fn take_lowest(
        &mut self,
        ties: &mut Vec<u32>,
        memory: &mut Budget,
        mut receive: impl FnMut(Queued, &mut Budget) -> Result<(), Reason>,
    ) -> Result<Option<u64>, Reason> {
        free_if_large(ties, memory);
        if self.near.filled != 0 {
            let digit = self.near.take_lowest();
            self.floor = self.floor / BASE as u64 * BASE as u64 + digit as u64;
            mem::swap(ties, &mut self.near.buckets[digit]);
            return Ok(Some(self.floor));
        }
        let Some(level) = self.far.iter().position(|level| level.filled != 0) else { return Ok(None) };
        let digit = self.far[level].take_lowest();
        let mut group = mem::take(&mut self.far[level].buckets[digit]);
        let totals = group.iter().map(|item| item.total);
        let (least, greatest) =
            totals.fold((u64::MAX, 0), |(low, high), total| (low.min(total), high.max(total)));
        let is_few = group.len() <= FEW && least != greatest;
        self.floor = if is_few { greatest } else { least };
        for Far { total, id } in group.drain(..) {
            if is_few {
                receive(Queued { total, id: id as usize }, memory)?;
            } else if total == least {
                memory.push(ties, id)?;
            } else {
                self.push(total, id, memory)?;
            }
        }
        free_if_large(&mut group, memory);
        self.far[level].buckets[digit] = group;
        Ok(Some(self.floor))
    }
}

/// Frees an emptied bucket, unless it is small enough to keep for its next turn.
#[inline(always)]
fn free_if_large<T>(bucket: &mut Vec<T>, memory: &mut Budget) {
    if bucket.capacity() > 4096 {
        memory.free(mem::take(bucket));
    }
}
