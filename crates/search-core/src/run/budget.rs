//! The memory of one search: counted, and refused before it passes the limit.

use std::time::Duration;

use bytemuck::Zeroable;

use super::pages::{HUGE_PAGE, is_copied};
use super::resident::{Counts, Pauses, Resident};
use super::{List, Reason};
use crate::problem::end_tentative_calls;

/// Differences between counted and real memory below this, or below a sixteenth of the limit, are
/// left alone. So the figures of most searches are the same on every run.
const LEAST_TOLERANCE: usize = 1 << 20;
/// Any state may turn out to own this much, whatever the earlier ones did.
const LARGE_STATE: usize = 4 << 20;

/// Memory that a search shares with others that run at the same time.
///
/// The others can end the search but never steer it, so one that finishes did what it would do alone.
pub(super) trait SharedMemory: Sync {
    /// Whether this search may hold `bytes` in all.
    fn allows(&self, bytes: usize) -> bool;
    /// The bytes that none of the searches has drawn.
    #[cfg(feature = "rayon")]
    fn undrawn(&self) -> usize;
    /// The process's resident bytes before any of the searches began.
    fn baseline(&self) -> Option<i64>;
}

pub(crate) struct Budget<'a> {
    limit: usize,
    /// All that is charged: tables, `owned` and `unseen`.
    used: usize,
    peak: usize,
    /// Whether no memory is to be spent on speed.
    pub(crate) is_frugal: bool,
    /// The estimate of what the stored states own on the heap.
    owned: usize,
    /// What the process has grown by, beyond the tables and the estimate.
    unseen: usize,
    shared: Option<&'a dyn SharedMemory>,
    /// Present if states own heap memory.
    resident: Option<Box<Resident>>,
}

/// What was reserved at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    tables: usize,
    owned: usize,
}

impl<'a> Budget<'a> {
    /// A budget for a search whose states are of type `S`.
    #[inline]
    pub(super) fn new<S>(limit: usize, shared: Option<&'a dyn SharedMemory>) -> Self {
        end_tentative_calls();
        let resident = std::mem::needs_drop::<S>().then(|| {
            let mut resident = Box::new(Resident::new(limit));
            resident.shared_baseline = shared.and_then(SharedMemory::baseline);
            resident
        });
        Self { limit, used: 0, peak: 0, is_frugal: false, owned: 0, unseen: 0, shared, resident }
    }

    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes > self.available() || self.shared.is_some_and(|shared| !shared.allows(self.used + bytes)) {
            return Err(Reason::Memory);
        }
        self.used += bytes;
        self.peak = self.peak.max(self.used);
        Ok(())
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { tables: self.table_bytes(), owned: self.owned }
    }

    /// Gives back all that was reserved since `mark`.
    pub(crate) fn release_to(&mut self, mark: Mark) {
        self.release(self.table_bytes().saturating_sub(mark.tables));
        self.release_owned(self.owned.saturating_sub(mark.owned));
    }

    #[inline]
    pub(crate) fn available(&self) -> usize {
        self.limit - self.used
    }

    /// The memory that is left, unless none is to be spent on speed.
    pub(crate) fn spare(&self) -> usize {
        if self.is_frugal { 0 } else { self.available() }
    }

    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.peak
    }
}

/// What states own on the heap.
impl Budget<'_> {
    #[inline]
    pub(crate) fn reserve_owned(&mut self, bytes: usize) -> Result<(), Reason> {
        self.reserve(bytes)?;
        self.owned += bytes;
        Ok(())
    }

    #[inline]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        self.owned = self.owned.saturating_sub(bytes);
        self.release(bytes);
    }

    /// What states turned out to own beyond their estimate.
    #[inline]
    pub(crate) fn unseen(&self) -> usize {
        self.unseen
    }

    /// How many states, of at `most` so many, may come before [`measure`](Self::measure) is called again.
    pub(super) fn states_unmeasured(&self, most: u32) -> u32 {
        if self.resident.is_none() {
            most
        } else {
            (self.available() / LARGE_STATE).clamp(1, most as usize) as u32
        }
    }

    /// Charges the growth of the process that the counts do not explain.
    pub(super) fn measure(&mut self, elapsed: Duration, expanded: u64) -> Result<(), Reason> {
        let counts = Counts { tables: self.table_bytes(), owned: self.owned, expanded };
        let growth = self.resident.as_mut().and_then(|resident| resident.holding(elapsed, counts));
        let Some(growth) = growth else { return Ok(()) };
        self.release(self.unseen);
        let excess = growth.saturating_sub(self.used);
        let unseen = if excess < LEAST_TOLERANCE.max(self.limit / 16) { 0 } else { excess };
        if unseen > 0 && self.resident.as_mut().is_some_and(|resident| resident.doubt_growth(self.used)) {
            self.unseen = 0;
            return Ok(());
        }
        self.unseen = unseen.min(self.available());
        self.reserve(self.unseen)?;
        if self.unseen < unseen { Err(Reason::Memory) } else { Ok(()) }
    }

    /// Says that the search will pause after every step.
    pub(crate) fn expect_frequent_pauses(&mut self) {
        self.resident.iter_mut().for_each(|resident| resident.pauses = Pauses::Frequent);
    }

    #[inline]
    pub(crate) fn pause(&mut self) {
        let table_bytes = self.table_bytes();
        self.resident.iter_mut().for_each(|resident| resident.pause(table_bytes));
    }

    #[inline]
    pub(crate) fn resume(&mut self) {
        end_tentative_calls();
        self.resident.iter_mut().for_each(|resident| resident.resume());
    }

    #[cfg(feature = "rayon")]
    pub(super) fn include_other_threads(&mut self) {
        self.resident.iter_mut().for_each(|resident| resident.has_helpers = true);
    }

    /// Counts so many page faults of other threads as this search's own.
    #[cfg(feature = "rayon")]
    pub(crate) fn add_faults_of_helpers(&mut self, faults: i64) {
        self.resident.iter_mut().for_each(|resident| resident.faults_of_helpers += faults);
    }

    /// The memory that is left even if each list grows once more, and the hash table doubles.
    #[cfg(feature = "rayon")]
    pub(crate) fn beyond_next_growth(&self) -> usize {
        let available = self.available().min(self.shared.map_or(usize::MAX, SharedMemory::undrawn));
        available.saturating_sub(self.table_bytes() / 4 * 3)
    }

    fn table_bytes(&self) -> usize {
        self.used.saturating_sub(self.owned + self.unseen)
    }
}

/// Lists whose memory is counted. If the system refuses it, that is an error like the limit's.
impl Budget<'_> {
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, list: &mut List<T>, item: T) -> Result<(), Reason> {
        if list.len() == list.capacity() {
            self.grow(list, 1)?;
        }
        list.push_within_capacity(item).map_err(|_| Reason::Memory)
    }

    /// Makes space for `additional` items.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow<T>(&mut self, list: &mut List<T>, additional: usize) -> Result<(), Reason> {
        let (needed, capacity) = (list.len().saturating_add(additional), list.capacity());
        if needed <= capacity {
            return Ok(());
        }
        let spare = self.reserve_growth(capacity, needed, size_of::<T>())? - list.len();
        list.try_reserve_exact(spare).map_err(|_| Reason::Memory)
    }

    /// Gives the new capacity of a list of items of `size` bytes. Small lists double, and large ones grow by a quarter.
    /// Near the limit they take half of what is left, so that several can use all of it.
    fn reserve_growth(&mut self, capacity: usize, needed: usize, size: usize) -> Result<usize, Reason> {
        let bytes = capacity * size;
        let step = (bytes / 4).max(bytes.min(self.spare()).min(1 << 20)).max(256);
        let usual = self.in_huge_pages(bytes.saturating_add(step));
        let fitting =
            |copied| (usual.min(bytes + self.available().saturating_sub(copied) / 2) / size).max(needed);
        let copied = |grown: usize| if is_copied(bytes, grown.saturating_mul(size)) { bytes } else { 0 };
        let grown = fitting(copied(fitting(0)));
        let copied = copied(grown);
        self.reserve((grown - capacity).saturating_mul(size).saturating_add(copied))?;
        self.release(copied);
        Ok(grown)
    }

    /// Where memory is plentiful, a block takes whole huge pages, which are quicker to get than a fifth as much in small
    /// ones. Only large blocks do in a search that has many, or that spends its time on what its states own.
    fn in_huge_pages(&self, bytes: usize) -> usize {
        let least =
            if self.used < 16 * HUGE_PAGE && self.resident.is_none() { HUGE_PAGE / 4 } else { 2 * HUGE_PAGE };
        let is_worthwhile = cfg!(target_os = "linux") && bytes >= least && self.spare() >= 32 * HUGE_PAGE;
        bytes.checked_next_multiple_of(HUGE_PAGE).filter(|_| is_worthwhile).unwrap_or(bytes)
    }

    /// Gives the capacity for a table of `len` items of `size` bytes.
    fn reserve_table(&mut self, len: usize, size: usize) -> Result<usize, Reason> {
        let bytes = len.checked_mul(size).ok_or(Reason::Memory)?;
        let capacity =
            self.in_huge_pages(bytes).min(self.available()).checked_div(size).unwrap_or(0).max(len);
        self.reserve(capacity * size).map(|()| capacity)
    }

    /// A list of zeros whose pages cost nothing until they are touched.
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<List<T>, Reason> {
        List::zeroed(len, self.reserve_table(len, size_of::<T>())?)
    }

    /// A list of `len` copies of `blank`.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, blank: T) -> Result<List<T>, Reason> {
        let mut list = List::with_capacity(self.reserve_table(len, size_of::<T>())?)?;
        list.resize(len, blank);
        Ok(list)
    }

    /// Leaves `list` empty, and gives its memory back.
    pub(crate) fn free<T>(&mut self, list: &mut List<T>) {
        self.release(list.capacity() * size_of::<T>());
        *list = List::new();
    }
}
