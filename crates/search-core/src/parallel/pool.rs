//! One memory limit for several threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::memory::{Footprint, SharedMemory, resident_bytes};

/// Threads draw on a pool in steps of this size, so that they seldom write to the same cache line.
const STEP_BYTES: usize = 64 << 10;

#[repr(align(128))]
pub(super) struct Pool {
    limit: usize,
    used: AtomicUsize,
    baseline: Option<i64>,
}

impl Pool {
    pub(super) fn new(limit: usize, states: Footprint) -> Self {
        let baseline = (states == Footprint::OnHeap).then(resident_bytes).flatten();
        Self { limit, used: AtomicUsize::new(0), baseline }
    }

    pub(super) fn lease(&self) -> Lease<'_> {
        Lease { pool: self, drawn: 0.into(), held: 0.into(), refused: false.into() }
    }

    /// Counts memory that exists already, whether or not it fits.
    pub(super) fn add(&self, bytes: usize) {
        self.used.fetch_add(bytes, Relaxed);
    }

    pub(super) fn remove(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    fn draw(&self, bytes: usize) -> bool {
        let fitting = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, fitting).is_ok()
    }
}

/// One thread's part of a [`Pool`], kept from search to search. Only that thread uses it; its fields
/// are atomic so that a monitor that refers to it can still be `Send`.
pub(super) struct Lease<'a> {
    pool: &'a Pool,
    drawn: AtomicUsize,
    /// What the thread holds apart from its current search.
    held: AtomicUsize,
    refused: AtomicBool,
}

impl Lease<'_> {
    /// Says that between searches the thread holds `bytes`, and returns most of the rest to the pool.
    pub(super) fn hold(&self, bytes: usize) {
        self.held.store(bytes, Relaxed);
        self.shrink_to(bytes + 4 * STEP_BYTES);
    }

    /// Whether a search was ever denied memory because the pool had too little left.
    pub(super) fn was_refused(&self) -> bool {
        self.refused.load(Relaxed)
    }

    fn shrink_to(&self, bytes: usize) {
        let drawn = self.drawn.load(Relaxed);
        if drawn > bytes {
            self.pool.remove(drawn - bytes);
            self.drawn.store(bytes, Relaxed);
        }
    }
}

impl SharedMemory for Lease<'_> {
    fn allows(&self, bytes: usize) -> bool {
        let drawn = self.drawn.load(Relaxed);
        let short = (bytes + self.held.load(Relaxed)).saturating_sub(drawn);
        if short == 0 {
            return true;
        }
        let granted = [short.max(STEP_BYTES), short].into_iter().find(|&step| self.pool.draw(step));
        match granted {
            Some(step) => self.drawn.store(drawn + step, Relaxed),
            None => self.refused.store(true, Relaxed),
        }
        granted.is_some()
    }

    fn undrawn(&self) -> usize {
        self.pool.limit.saturating_sub(self.pool.used.load(Relaxed))
    }

    fn baseline(&self) -> Option<i64> {
        self.pool.baseline
    }
}

impl Drop for Lease<'_> {
    /// What the thread holds outlives the lease, and stays counted.
    fn drop(&mut self) {
        self.shrink_to(self.held.load(Relaxed));
    }
}
