//! A priority queue of ids, for searches whose least key never falls.
//!
//! Keys are read as digits in base 64. Those that differ from the least key only in the last digit
//! have a bucket each, so small costs get a plain bucket queue. The others are grouped by the
//! highest digit that differs, and are sorted further when their turn comes. An id moves at most
//! ten times, however large the keys.

use std::{array, mem};

use crate::{Monitor, Reason};

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;

pub(crate) struct BucketQueue {
    least: u64,
    near: Level<u32>,
    /// `far[i]` is for keys that first differ from `least` in digit `i + 1`.
    far: Vec<Level<Keyed>>,
}

#[derive(Clone, Copy)]
struct Keyed {
    key: u64,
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
    fn push(&mut self, digits: u64, item: T, monitor: &mut Monitor) -> Result<(), Reason> {
        let digit = digits as usize % BASE;
        self.filled |= 1 << digit;
        monitor.push(&mut self.buckets[digit], item)
    }
}

impl BucketQueue {
    pub(crate) fn new() -> Self {
        Self { least: 0, near: Level::new(), far: Vec::new() }
    }

    /// A key below the current one, as an inconsistent estimate gives, counts as the current one.
    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, id: u32, monitor: &mut Monitor) -> Result<(), Reason> {
        let key = key.max(self.least);
        let digit = ((key ^ self.least) | 1).ilog2() / DIGIT_BITS;
        if digit == 0 {
            return self.near.push(key, id, monitor);
        }
        if self.far.len() < digit as usize {
            self.add_levels(digit as usize, monitor)?;
        }
        self.far[digit as usize - 1].push(key >> (digit * DIGIT_BITS), Keyed { key, id }, monitor)
    }

    #[cold]
    fn add_levels(&mut self, count: usize, monitor: &mut Monitor) -> Result<(), Reason> {
        (self.far.len()..count).try_for_each(|_| monitor.push(&mut self.far, Level::new()))
    }

    /// The newest id with the current key. Newest first leads A* straight down its last bound.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        self.near.buckets[self.least as usize % BASE].pop()
    }

    /// Makes the least key in the queue the current one, and returns it.
    #[inline(always)]
    pub(crate) fn advance(&mut self, monitor: &mut Monitor) -> Result<Option<u64>, Reason> {
        let digit = self.least as usize % BASE;
        if self.near.buckets[digit].is_empty() {
            self.near.filled &= !(1 << digit);
            trim(&mut self.near.buckets[digit], monitor);
        }
        if self.near.filled != 0 {
            self.least = self.least - digit as u64 + u64::from(self.near.filled.trailing_zeros());
            return Ok(Some(self.least));
        }
        let Some(level) = self.far.iter().position(|level| level.filled != 0) else { return Ok(None) };
        let digit = self.far[level].filled.trailing_zeros() as usize;
        self.far[level].filled &= !(1 << digit);
        let mut bucket = mem::take(&mut self.far[level].buckets[digit]);
        self.least = bucket.iter().fold(u64::MAX, |least, item| least.min(item.key));
        for Keyed { key, id } in bucket.drain(..) {
            self.push(key, id, monitor)?;
        }
        trim(&mut bucket, monitor);
        self.far[level].buckets[digit] = bucket;
        Ok(Some(self.least))
    }
}

/// Frees an emptied bucket, unless it is small enough to keep for its next turn.
#[inline(always)]
fn trim<T>(bucket: &mut Vec<T>, monitor: &mut Monitor) {
    if bucket.capacity() > 4096 {
        monitor.free(mem::take(bucket));
    }
}
