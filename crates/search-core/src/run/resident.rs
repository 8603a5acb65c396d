//! Measuring how much a search has made the process grow.
//!
//! Rust cannot say how much heap memory a value owns, and the estimate from `Hash` can be ten times
//! too low. So a search whose states own memory also reads the process's resident set now and then.

use std::time::Duration;

use super::system::{self, PageFaults};

/// Readings are spaced so that a search growing this fast gains a sixteenth of its limit between two.
const BYTES_PER_NANOSECOND: usize = 4;
/// A reading takes about 10 µs.
const SHORTEST_PERIOD: Duration = Duration::from_micros(100);
/// The most memory that one page fault can bring in.
const HUGE_PAGE: i64 = 2 << 20;

/// The process's resident bytes, where the system tells them.
pub(super) fn resident_bytes() -> Option<i64> {
    memory_stats::memory_stats().and_then(|stats| stats.physical_mem.try_into().ok())
}

#[derive(Clone, Copy)]
struct Reading {
    bytes: i64,
    faults: Option<PageFaults>,
}

impl Reading {
    fn now() -> Option<Self> {
        Some(Self { bytes: resident_bytes()?, faults: system::page_faults() })
    }
}

pub(super) struct Resident {
    period: Duration,
    next_reading: Duration,
    /// Taken a period into the search, so that short searches never ask, and again after each pause.
    baseline: Option<Reading>,
    /// The growth up to the last pause. What the program allocates during a pause is not the search's.
    before_pause: i64,
    /// The resident bytes before any of the searches that share the limit began.
    pub(super) shared_baseline: Option<i64>,
    /// Whether other threads work for this search, so that their growth is its own.
    pub(super) has_helpers: bool,
}

impl Resident {
    pub(super) fn new(limit: usize) -> Self {
        let period = Duration::from_nanos((limit / 16 / BYTES_PER_NANOSECOND) as u64).max(SHORTEST_PERIOD);
        Self {
            period,
            next_reading: period,
            baseline: None,
            before_pause: 0,
            shared_baseline: None,
            has_helpers: false,
        }
    }

    /// The search's growth, if a reading is due after `elapsed`. Its tables hold `table_bytes`.
    pub(super) fn growth(&mut self, elapsed: Duration, table_bytes: usize) -> Option<usize> {
        if elapsed < self.next_reading {
            return None;
        }
        self.next_reading = elapsed + self.period;
        Some(usize::try_from(self.before_pause + self.since_baseline(table_bytes)?).unwrap_or(0))
    }

    pub(super) fn pause(&mut self, table_bytes: usize) {
        if self.baseline.is_some() {
            self.before_pause += self.since_baseline(table_bytes).unwrap_or(0);
        }
    }

    pub(super) fn resume(&mut self) {
        self.baseline = self.baseline.and_then(|_| Reading::now());
    }

    fn since_baseline(&mut self, table_bytes: usize) -> Option<i64> {
        let now = Reading::now()?;
        let baseline = *self.baseline.get_or_insert(now);
        let growth = now.bytes - baseline.bytes;
        let Some((before, after)) = baseline.faults.zip(now.faults).filter(|_| !self.has_helpers) else {
            return Some(growth);
        };
        // Page faults tell this thread's growth from that of others, in two ways. It is the pages
        // that this thread touched, plus its tables, whose huge pages take few faults. And if the
        // allocator uses huge pages too, it is still whatever the others' faults cannot explain.
        let own_faults = after.this_thread - before.this_thread;
        let other_faults = (after.all_threads - before.all_threads - own_faults).max(0);
        let touched = own_faults * after.page_bytes + i64::try_from(table_bytes).ok()?;
        let own = touched.max(growth - other_faults * HUGE_PAGE);
        // A page can be touched, freed and touched again, so the process's growth is the most it can be.
        Some(own.min(now.bytes - self.shared_baseline.unwrap_or(baseline.bytes)))
    }
}
