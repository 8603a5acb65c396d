//! How the threads share out the states of one round.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

/// A round is planned to be much longer than it takes to start. A longer one would list more that is out of date.
const LENGTH: Duration = Duration::from_micros(300);
/// The shortest chunk of roots is this part of a thread's work in a round.
const CHUNKS: u32 = 24;

/// One round. The states to expand are its roots, which it knows only by their places, from 0 up.
pub(super) struct Round {
    /// How many roots it is likely to have time for.
    expected: usize,
    next: AtomicUsize,
    /// No thread begins a root from this place on.
    end: AtomicUsize,
    began: Instant,
    length: Duration,
}

impl Round {
    /// One thread takes a `step` for each expansion.
    pub(super) fn new(roots: usize, expected: usize, step: Duration) -> Self {
        let (next, end, length) = (0.into(), roots.into(), LENGTH.max(step * CHUNKS));
        Self { expected: expected.min(roots), next, end, began: Instant::now(), length }
    }

    /// Long chunks keep the duplicates of neighbouring states on one thread. They shrink, so that the threads end together.
    pub(super) fn next_chunk(&self) -> Range<usize> {
        let threads = rayon::current_num_threads();
        let least = (self.expected / threads / CHUNKS as usize).max(1);
        let size = (self.expected.saturating_sub(self.next.load(Relaxed)) / threads / 2).max(least);
        let first = self.next.fetch_add(size, Relaxed);
        first..first + size
    }

    pub(super) fn includes(&self, root: usize) -> bool {
        root < self.end.load(Relaxed)
    }

    pub(super) fn end_before(&self, root: usize) {
        self.end.fetch_min(root, Relaxed);
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub(super) fn has_time(&self) -> bool {
        self.elapsed() < self.length
    }

    /// How many roots the threads took on.
    pub(super) fn taken(self) -> usize {
        self.next.into_inner().min(self.end.into_inner())
    }
}
