//! The memory of one search: counted, and refused before it passes the limit.

use std::time::Duration;

use bytemuck::Zeroable;

use super::resident::{Pauses, Resident};
use super::{Reason, system};

/// Differences between counted and real memory below this, or below a sixteenth of the limit, are
/// left alone. So the figures of most searches are the same on every run.
const LEAST_TOLERANCE: usize = 1 << 20;
/// glibc gives a block of this size a mapping of its own, which goes back to the system when it is freed.
const ALWAYS_MAPPED: usize = 32 << 20;

/// Searches of this size are often run many times, and faulting their pages in anew takes a third of each.
const WORTH_KEEPING: std::ops::Range<usize> = 256 << 10..8 << 20;

/// Memory that a search shares with others that run at the same time.
///
/// The others can end the search but never steer it, so one that finishes did what it would do alone.
pub(super) trait SharedMemory: Sync {
    /// Whether this search may hold `bytes` in all.
    fn allows(&self, bytes: usize) -> bool;
    /// The process's resident bytes before any of the searches began.
    fn baseline(&self) -> Option<i64>;
}

pub(crate) struct Budget<'a> {
    limit: usize,
    /// All that is charged: tables, `owned` and `unseen`.
    used: usize,
    peak: usize,
    /// The estimate of what the stored states own on the heap.
    owned: usize,
    /// What the process has grown by, beyond the tables and the estimate.
    unseen: usize,
    /// Freed blocks whose pages the allocator may still hold.
    idle: usize,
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
        let resident = std::mem::needs_drop::<S>().then(|| {
            let mut resident = Box::new(Resident::new(limit));
            resident.shared_baseline = shared.and_then(SharedMemory::baseline);
            resident
        });
        Self { limit, used: 0, peak: 0, owned: 0, unseen: 0, idle: 0, shared, resident }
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

    #[inline]
    pub(super) fn peak(&self) -> usize {
        self.peak
    }
}

/// What states own on the heap.
impl Budget<'_> {
    #[inline]
    pub(super) fn reserve_owned(&mut self, bytes: usize) -> Result<(), Reason> {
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

    /// Charges the growth of the process that the counts do not explain.
    pub(super) fn measure(&mut self, elapsed: Duration) -> Result<(), Reason> {
        let table_bytes = self.table_bytes();
        let growth = self.resident.as_mut().and_then(|resident| resident.growth(elapsed, table_bytes));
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
        self.resident.iter_mut().for_each(|resident| resident.resume());
    }

    #[cfg(feature = "rayon")]
    pub(super) fn include_other_threads(&mut self) {
        self.resident.iter_mut().for_each(|resident| resident.has_helpers = true);
    }

    fn table_bytes(&self) -> usize {
        self.used.saturating_sub(self.owned + self.unseen)
    }
}

/// Vectors whose memory is counted. If the system refuses it, that is an error like the limit's.
impl Budget<'_> {
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, vec: &mut Vec<T>, item: T) -> Result<(), Reason> {
        if vec.len() == vec.capacity() {
            self.grow(vec, 1)?;
        }
        vec.push(item);
        Ok(())
    }

    /// Makes space for `additional` items. Large vectors grow by a quarter, and near the limit by half
    /// of what is left, so that several of them can use all of it between them.
    #[cold]
    pub(crate) fn grow<T>(&mut self, vec: &mut Vec<T>, additional: usize) -> Result<(), Reason> {
        let size = size_of::<T>().max(1);
        let needed = additional.saturating_sub(vec.capacity() - vec.len());
        if needed == 0 {
            return Ok(());
        }
        let usual = (vec.capacity() / 4).max(vec.capacity().min((1 << 20) / size)).max(256 / size);
        let extra = usual.min(self.available() / 2 / size).max(needed);
        self.reserve(extra.saturating_mul(size))?;
        let old = vec.capacity();
        // Growing a block copies it, and for a moment takes its memory twice, unless the allocator has
        // given it a mapping of its own. So a block that matters to the limit is first made large enough
        // for one. Those pages are never touched, and it keeps the mapping when it is cut back.
        let significant = LEAST_TOLERANCE.max(self.limit / 32);
        if (old * size..(old + extra) * size).contains(&significant)
            && vec.try_reserve_exact(ALWAYS_MAPPED / size).is_ok()
        {
            vec.shrink_to(old + extra);
        }
        vec.try_reserve_exact(old - vec.len() + extra).map_err(|_| Reason::Memory)?;
        self.note_freed(old * size);
        system::advise_huge_pages(vec);
        Ok(())
    }

    /// An array of zeros whose pages cost nothing until they are touched.
    #[inline]
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Reason> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        bytemuck::try_zeroed_vec(len).map_err(|()| Reason::Memory)
    }

    /// An array of zeros that will be used all over.
    pub(crate) fn table<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Reason> {
        let mut table = self.zeroed(len)?;
        system::advise_huge_pages(&mut table);
        Ok(table)
    }

    /// An array of `len` copies of `blank`.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, blank: T) -> Result<Vec<T>, Reason> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        let mut table = super::try_with_capacity(len)?;
        system::advise_huge_pages(&mut table);
        table.resize(len, blank);
        Ok(table)
    }

    pub(crate) fn free<T>(&mut self, vec: Vec<T>) {
        let bytes = vec.capacity() * size_of::<T>();
        drop(vec);
        self.release(bytes);
        self.note_freed(bytes);
    }

    /// Follows the freeing or moving of a block. Its pages may stay with the allocator, uncounted,
    /// which does no harm until they and the counted memory together come near the limit.
    fn note_freed(&mut self, bytes: usize) {
        if bytes < ALWAYS_MAPPED {
            self.idle += bytes;
        }
        if self.idle > LEAST_TOLERANCE.max(self.limit / 16) && self.idle > self.available() / 2 {
            system::return_idle_pages(std::mem::take(&mut self.idle));
        }
    }
}

impl Drop for Budget<'_> {
    /// A search's tables and states are freed before its budget. If the allocator kept their pages, the next
    /// search would reuse them without seeming to grow, and so take the limit on top of them.
    #[inline]
    fn drop(&mut self) {
        if self.peak > (2 * LEAST_TOLERANCE).max(self.limit / 4) {
            system::return_idle_pages(self.peak);
        } else if WORTH_KEEPING.contains(&self.peak) {
            system::keep_idle_pages(self.peak);
        }
    }
}
