//! Measuring how much a search has made the process grow.
//!
//! Rust cannot say how much heap memory a value owns, and the guess from `Hash` can be ten times too low. So a search
//! whose states own memory also reads the process's resident set now and then, and is charged for the growth that its
//! counts do not explain.
//!
//! States may first fill pages that the program had freed earlier, which does not make the process grow. So once it does
//! grow, the search works out what its latest states took, and stops if all its states at that rate would be over the limit.

use std::time::Duration;

use super::system::{self, PageFaults, resident_bytes};
use super::{Budget, OutOfMemory};

/// Differences between counted and real memory below this, or below a sixteenth of the limit, are
/// left alone. So the figures of most searches are the same on every run.
const LEAST_TOLERANCE: usize = 1 << 20;
/// Any state may turn out to own this much, whatever the earlier ones did.
const LARGE_STATE: usize = 4 << 20;
/// Readings are spaced so that a search growing this fast gains a sixteenth of its limit between two.
const BYTES_PER_NANOSECOND: usize = 4;
/// A reading takes about 10 µs.
const SHORTEST_PERIOD: Duration = Duration::from_micros(100);
/// The least growth from which a rate is worked out.
const SHORTEST_STRETCH: usize = 64 << 10;
/// The least such growth once other threads help. They list hundreds of kilobytes of successors before any is counted, which
/// over a shorter stretch would look like states that are many times as large as they are.
const SHORTEST_HELPED_STRETCH: usize = 1 << 20;
/// The most memory that one page fault can bring in.
const HUGE_PAGE: i64 = 2 << 20;

impl Budget<'_> {
    /// How many states, of at `most` so many, may be stored before [`measure`](Self::measure) is called again.
    pub(crate) fn states_unmeasured(&self, most: u32) -> u32 {
        self.resident
            .as_ref()
            .map_or(most, |_| (self.available() / LARGE_STATE).clamp(1, most as usize) as u32)
    }

    /// Charges the growth of the process that the counts do not explain.
    pub(crate) fn measure(&mut self, elapsed: Duration, expanded: u64) -> Result<(), OutOfMemory> {
        let counts = Counts { tables: self.table_bytes(), owned: self.owned, expanded };
        let growth = self.resident.as_mut().and_then(|resident| resident.holding(elapsed, counts));
        let Some(growth) = growth else { return Ok(()) };
        self.release(self.unseen);
        let excess = growth.saturating_sub(self.used);
        let unseen = if excess < LEAST_TOLERANCE.max(self.limit() / 16) { 0 } else { excess };
        if unseen > 0 && self.resident.as_mut().is_some_and(|resident| resident.doubt_growth(self.used)) {
            self.unseen = 0;
            return Ok(());
        }
        self.unseen = unseen.min(self.available());
        self.reserve(self.unseen)?;
        if self.unseen < unseen { Err(OutOfMemory) } else { Ok(()) }
    }

    /// Says that the search will pause after every step.
    pub(crate) fn expect_frequent_pauses(&mut self) {
        self.resident.iter_mut().for_each(|resident| resident.pauses = Pauses::Frequent);
    }

    /// Stops charging growth to the search, since the program's own code runs next.
    #[inline]
    pub(crate) fn pause(&mut self) {
        let table_bytes = self.table_bytes();
        if let Some(resident) = self.resident.as_mut().filter(|resident| resident.measures_pauses()) {
            // A reading that was reused may have missed what the program freed, and that is no credit to the search.
            let least = if resident.pauses == Pauses::Rare { i64::MIN } else { 0 };
            resident.before_pause += resident.since_baseline(table_bytes).unwrap_or(0).max(least);
        }
    }

    /// Measures growth from here on, after a pause.
    #[inline]
    pub(crate) fn resume(&mut self) {
        if let Some(resident) = self.resident.as_mut().filter(|resident| resident.measures_pauses()) {
            resident.baseline = resident.read();
        }
    }
}

/// The size of the process at some moment.
#[derive(Clone, Copy)]
struct Reading {
    bytes: i64,
    /// The counts just before the bytes were read, and just after. Other threads go on meanwhile.
    faults: Option<PageFaults>,
    later_faults: Option<PageFaults>,
}

impl Reading {
    /// A new reading, or `last` if there has been no page fault since. A process grows only by page faults, and counting
    /// those is quicker than reading its size.
    fn after(last: Option<Self>, faults_of_helpers: i64) -> Option<Self> {
        let count = || {
            system::page_faults()
                .map(|faults| PageFaults { this_thread: faults.this_thread + faults_of_helpers, ..faults })
        };
        let faults = count();
        let is_unchanged = |last: &Self| {
            last.faults.zip(faults).is_some_and(|(old, new)| old.all_threads == new.all_threads)
        };
        last.filter(is_unchanged)
            .or_else(|| Some(Self { bytes: resident_bytes()?, faults, later_faults: count() }))
    }
}

/// How a search's pauses are measured. What the program allocates during them is not the search's.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pauses {
    /// Each pause is measured.
    #[default]
    Rare,
    /// They come after every step, so they are left unmeasured for as long as the counts explain all growth.
    Frequent,
    /// They come after every step, but some growth was unexplained, so each is measured after all.
    FrequentAndMeasured,
}

/// What a search has counted at some moment.
#[derive(Clone, Copy, Default)]
struct Counts {
    tables: usize,
    /// The guess at what its states own.
    owned: usize,
    expanded: u64,
}

/// The beginning of a stretch of the search, in which the process grows by a set amount.
#[derive(Clone, Copy, Default)]
struct Stretch {
    growth: usize,
    /// The bytes of this thread's page faults, as if all pages were small. So huge pages of tables do not show.
    touched: usize,
    counts: Counts,
}

impl Stretch {
    /// What all the search's states would take, if each took as much as those between this moment and `end`. It is `None`
    /// until the process has grown by `length` bytes since this moment.
    #[allow(clippy::cast_sign_loss, reason = "no factor is negative")]
    fn projection(self, end: Self, length: usize) -> Option<usize> {
        let bytes = end.growth.saturating_sub(self.growth).min(end.touched.wrapping_sub(self.touched));
        let whole_over_part = |now: f64, then: f64| if now > then { now / (now - then) } else { 0.0 };
        let stretches = whole_over_part(end.counts.owned as f64, self.counts.owned as f64)
            .min(whole_over_part(end.counts.expanded as f64, self.counts.expanded as f64));
        (bytes >= length).then_some((bytes as f64 * stretches) as usize)
    }
}

/// The measurements of one search.
#[derive(Default)]
pub(crate) struct Resident {
    limit: usize,
    stretch: Stretch,
    /// How many stretches in a row have put the search over its limit. One alone may be a burst.
    stretches_over: u32,
    period: Duration,
    next_reading: Duration,
    /// Taken a period into the search, so that short searches never ask, and again after each pause.
    baseline: Option<Reading>,
    latest: Option<Reading>,
    pauses: Pauses,
    /// The growth up to the last pause. What the program allocates during a pause is not the search's.
    before_pause: i64,
    /// The resident bytes before any of the searches that share the limit began.
    shared_baseline: Option<i64>,
    /// Whether other threads work for this search, so that their growth is its own.
    pub(crate) has_helpers: bool,
    /// The page faults that other threads have counted for it, where they can tell.
    pub(crate) faults_of_helpers: i64,
}

impl Resident {
    pub(super) fn new(limit: usize, shared_baseline: Option<i64>) -> Self {
        let period = Duration::from_nanos((limit / 16 / BYTES_PER_NANOSECOND) as u64).max(SHORTEST_PERIOD);
        Self { limit, period, next_reading: period, shared_baseline, ..Self::default() }
    }

    /// The memory that the search holds, if a reading is due after `elapsed`.
    fn holding(&mut self, elapsed: Duration, counts: Counts) -> Option<usize> {
        if elapsed < self.next_reading {
            return None;
        }
        self.next_reading = elapsed + self.period;
        let growth = usize::try_from(self.before_pause + self.since_baseline(counts.tables)?).unwrap_or(0);
        let touched = self
            .latest?
            .faults
            .map_or(0, |faults| (faults.this_thread * faults.page_bytes).cast_unsigned() as usize);
        let now = Stretch { growth, touched, counts };
        let shortest = if self.faults_of_helpers > 0 { SHORTEST_HELPED_STRETCH } else { SHORTEST_STRETCH };
        if let Some(projection) = self.stretch.projection(now, (self.limit / 256).max(shortest)) {
            // The search cannot have reused more freed memory than the process had when it began.
            let reusable = usize::try_from(self.baseline?.bytes).unwrap_or(0);
            // The growth may come from filling the tables, so the projection counts only if it is above all that is charged.
            let is_over = projection > counts.owned + counts.tables
                && projection.saturating_add(counts.tables).min(growth + reusable) > self.limit;
            // A stretch in which the tables have grown much says nothing of what the states take.
            if std::mem::replace(&mut self.stretch, now).counts.tables.abs_diff(counts.tables) < shortest / 2
            {
                self.stretches_over = if is_over { self.stretches_over + 1 } else { 0 };
            }
        }
        Some(if self.stretches_over >= 2 { usize::MAX } else { growth })
    }

    /// Whether growth beyond the `counted` bytes may be the program's. If so it is forgotten, and from now on
    /// every pause is measured.
    fn doubt_growth(&mut self, counted: usize) -> bool {
        let is_in_doubt = self.pauses == Pauses::Frequent;
        if is_in_doubt {
            (self.baseline, self.before_pause) = (self.latest, counted.try_into().unwrap_or(i64::MAX));
            (self.pauses, self.stretch) = (Pauses::FrequentAndMeasured, Stretch::default());
        }
        is_in_doubt
    }

    fn measures_pauses(&self) -> bool {
        self.baseline.is_some() && self.pauses != Pauses::Frequent
    }

    fn read(&mut self) -> Option<Reading> {
        let reusable = self.latest.filter(|_| self.pauses == Pauses::FrequentAndMeasured);
        self.latest = Reading::after(reusable, self.faults_of_helpers);
        self.latest
    }

    /// The growth since the baseline that is this search's own.
    fn since_baseline(&mut self, table_bytes: usize) -> Option<i64> {
        let now = self.read()?;
        let baseline = *self.baseline.get_or_insert(now);
        let growth = now.bytes - baseline.bytes;
        let Some((before, after)) = baseline.faults.zip(now.later_faults).filter(|_| !self.has_helpers)
        else {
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
