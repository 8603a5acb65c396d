//! The memory of one search: counted, and refused before it passes the limit.

use super::{Footprint, Resident, Slice};

/// The limit or the system has refused some memory. A search reports it as `Reason::Memory`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

/// A count of the bytes that one search holds. Everything that grows asks [`reserve`](Self::reserve) first.
pub(crate) struct Budget<'a> {
    limit: usize,
    /// All that is charged: the tables, `owned` and `unseen`.
    pub(super) used: usize,
    pub(crate) peak: usize,
    /// What the stored states own on the heap, as guessed by [`heap_bytes`](super::heap_bytes).
    pub(super) owned: usize,
    /// What the process has grown by beyond the tables and that guess.
    pub(crate) unseen: usize,
    /// It measures that growth, and is present only if states own heap memory.
    pub(crate) resident: Option<Box<Resident>>,
    /// Whether lists are to stay as small as they can, even where spare capacity would make the search quicker.
    pub(crate) is_frugal: bool,
    /// A limit that this search shares with searches on other threads.
    pub(crate) shared: Option<&'a dyn SharedMemory>,
}

/// One memory limit for searches that run at the same time.
///
/// The others can end a search but never steer it, so one that finishes did what it would do alone.
pub(crate) trait SharedMemory: Sync {
    /// Whether this search may hold `bytes` in all.
    fn allows(&self, bytes: usize) -> bool;
    /// The bytes that none of the searches has taken.
    fn undrawn(&self) -> usize;
    /// The process's resident bytes before any of the searches began.
    fn baseline(&self) -> Option<i64>;
}

/// What a budget had reserved at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    tables: usize,
    owned: usize,
}

impl<'a> Budget<'a> {
    #[inline]
    pub(crate) fn new(limit: usize, states: Footprint, shared: Option<&'a dyn SharedMemory>) -> Self {
        let resident = (states == Footprint::OnHeap)
            .then(|| Box::new(Resident::new(limit, shared.and_then(SharedMemory::baseline))));
        Self { limit, used: 0, peak: 0, owned: 0, unseen: 0, resident, is_frugal: false, shared }
    }

    /// Charges `bytes`, unless that would pass the limit. All that a search holds is charged here.
    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.available() || self.shared.is_some_and(|shared| !shared.allows(self.used + bytes)) {
            return Err(OutOfMemory);
        }
        self.used += bytes;
        self.peak = self.peak.max(self.used);
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }

    /// Charges `bytes` that a state owns on the heap.
    #[inline]
    pub(crate) fn reserve_owned(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.reserve(bytes).map(|()| self.owned += bytes)
    }

    #[inline]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        self.owned = self.owned.saturating_sub(bytes);
        self.release(bytes);
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { tables: self.table_bytes(), owned: self.owned }
    }

    /// Gives back all that was reserved since `mark`, which must have been dropped.
    pub(crate) fn release_to(&mut self, mark: Mark) {
        // The search may take that memory again at once, so no block of it can wait for a later slice.
        Slice::take_retired();
        self.release(self.table_bytes().saturating_sub(mark.tables));
        self.release_owned(self.owned.saturating_sub(mark.owned));
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    pub(crate) fn available(&self) -> usize {
        self.limit - self.used
    }

    /// The memory that may be spent on speed.
    pub(crate) fn spare(&self) -> usize {
        if self.is_frugal { 0 } else { self.available() }
    }

    /// What the search's own lists and tables take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.used.saturating_sub(self.owned + self.unseen)
    }
}
