//! How a visited set finds its states. Every engine's choice between hashes and ranks is made here.
//!
//! An index maps keys to ids, and holds no state. Whenever it is full, as it is at first, it is replaced: by an array if
//! the problem has a ranking and the search is large enough to repay clearing that, and otherwise by a larger
//! [`BucketTable`] of hashes.

use std::ops::Range;

use super::ROOT;
use super::bucket_table::BucketTable;
use crate::memory::{Budget, List, OutOfMemory};
use crate::problem::{Absent, Ranking, may_exist};
use crate::run::Reason;

/// Keys are worked out and prefetched this many at a time when an index is rebuilt.
pub(super) const BATCH: usize = 64;
/// The most states in one set. Ids have 32 bits, and lists grow by a quarter.
pub(super) const MOST_STATES: usize = ROOT as usize / 5 * 4;
/// An array of this size costs no more to clear than a hash table does.
const FREE_ARRAY_BYTES: usize = 16 << 10;
/// Clearing this much costs about what hashing adds to the search of one state.
const ARRAY_BYTES_PER_STATE: usize = 256;

/// A problem's ranking, which it may not have. A store borrows it for each call, since a paused search cannot keep it.
pub(crate) trait Ranks<S> {
    /// If the type rules out a ranking, no code is made for one.
    const MAY_EXIST: bool;

    fn count(&self) -> Option<usize>;

    /// The rank of `state`, or a number that is out of range if there is no ranking.
    fn rank(&self, state: &S) -> usize;
}

pub(crate) const UNRANKED: Option<Absent> = None;

impl<S, R: Ranking<S>> Ranks<S> for Option<R> {
    const MAY_EXIST: bool = may_exist::<R>();

    fn count(&self) -> Option<usize> {
        self.as_ref().map(R::count)
    }

    #[inline]
    fn rank(&self, state: &S) -> usize {
        self.as_ref().map_or(usize::MAX, |ranking| ranking.rank(state))
    }
}

/// What a search needs of its visited set.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Needs {
    /// Only whether a state is new. That takes a bit for each rank.
    Marks,
    /// The id of a known state too.
    #[default]
    Ids,
    /// The ids, in a search whose states may share a rank, as those that no start reaches can. Once two do, the set goes
    /// back to hashing.
    CheckedIds,
}

/// Whether an array of `bits` for each of `ranks` is within its share of the memory. That is a quarter of the limit, which leaves the
/// rest for the states themselves.
pub(crate) fn is_affordable(ranks: usize, bits: usize, memory: &Budget) -> bool {
    (ranks / 8).saturating_mul(bits) <= (memory.limit() / 4).min(memory.available())
}

/// What an array knows of a rank.
pub(super) enum Probe {
    /// The state has this id. Marks do not tell which.
    Found(usize),
    /// The state is new.
    Vacant,
    /// The rank is out of range, or another state's.
    Clash,
}

/// At most one of its tables is in use. The others are empty, but for an array that it [awaits](Self::awaits_array).
#[derive(Default)]
pub(super) struct Index {
    needs: Needs,
    pub(super) buckets: BucketTable,
    /// A bit for each rank.
    marks: List<u64>,
    /// For each rank an id plus 1, or 0.
    ids: List<u32>,
    pub(super) is_array: bool,
    has_clashed: bool,
    /// Whether the search runs in short slices, and so rebuilds a hash table between its expansions.
    pub(super) is_sliced: bool,
    /// The number of states at which it must be replaced.
    pub(super) capacity: usize,
    /// The states from this id on are missing, as when a limit interrupts rebuilding.
    pub(super) first_missing: Option<usize>,
}

impl Index {
    #[inline]
    pub(super) fn new(needs: Needs) -> Self {
        Self { needs, ..Self::default() }
    }

    /// An empty index, for a set that has states already.
    pub(super) fn lacking_all() -> Self {
        Self { first_missing: Some(0), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn probe_rank(&self, rank: usize, is_wanted: impl Fn(usize) -> bool) -> Probe {
        if let Some(word) = self.marks.get(rank / 64) {
            return if word >> (rank % 64) & 1 == 1 { Probe::Found(usize::MAX) } else { Probe::Vacant };
        }
        match self.ids.get(rank).map(|&id| id as usize) {
            Some(0) => Probe::Vacant,
            Some(id) if self.needs != Needs::CheckedIds || is_wanted(id - 1) => Probe::Found(id - 1),
            _ => Probe::Clash,
        }
    }

    /// The id of the state that has `rank`, if there is one.
    #[inline]
    pub(super) fn id_at(&self, rank: usize) -> Option<usize> {
        if let Probe::Found(id) = self.probe_rank(rank, |_| true) { Some(id) } else { None }
    }

    #[inline(always)]
    pub(super) fn fill_rank(&mut self, rank: usize, id: usize) {
        match self.marks.get_mut(rank / 64) {
            Some(word) => *word |= 1 << (rank % 64),
            None => self.ids[rank] = id as u32 + 1,
        }
    }

    /// Gives up the ranking after a [`Probe::Clash`]. That is an error unless the search has allowed for it.
    pub(super) fn clash(&mut self) -> Result<(), Reason> {
        self.stop_ranking();
        if self.needs == Needs::CheckedIds { Ok(()) } else { Err(Reason::RankOutOfRange) }
    }

    fn stop_ranking(&mut self) {
        (self.has_clashed, self.capacity, self.first_missing) = (true, 0, Some(0));
    }

    /// Makes space for one more than `len` states, of a problem that has so many `ranks`.
    pub(super) fn make_space(
        &mut self,
        len: usize,
        ranks: Option<usize>,
        memory: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if len >= MOST_STATES {
            return Err(OutOfMemory);
        }
        if self.is_array && ranks.is_none() {
            self.stop_ranking();
        }
        if len < self.capacity {
            return Ok(());
        }
        if self.awaits_array() {
            self.buckets.free(memory);
        } else if len >= self.buckets.capacity() {
            if let Some(ranks) = ranks.filter(|&ranks| self.suits_array(ranks, len, memory)) {
                return self.move_to_array(ranks, len, memory);
            }
            if self.buckets.bytes() > memory.available() {
                // The table cannot double, so it fills up instead.
                self.capacity = self.buckets.utmost_capacity();
                return if len < self.capacity { Ok(()) } else { Err(OutOfMemory) };
            }
            if self.is_array {
                self.free(memory);
            }
            self.buckets.grow(len, memory)?;
        }
        if self.is_sliced && self.buckets.is_short() && len < self.buckets.capacity_while_short() {
            self.capacity = self.buckets.capacity_while_short();
            return Ok(());
        }
        self.catch_up()
    }

    /// Makes an array for so many `ranks`, and charges for it in place of the hash table of `len` states.
    ///
    /// A search in slices keeps the real table until it [catches up](Self::catch_up). In three cases it moves at once instead:
    ///
    /// - The table is too small for that to matter, or too full to wait.
    /// - The states own memory. Their hashes would then be stored meanwhile, and charged.
    /// - States may share a rank. The array is then given up as it is filled, and that must not happen later than without slices.
    ///   Elsewhere only a faulty ranking has that effect.
    fn move_to_array(&mut self, ranks: usize, len: usize, memory: &mut Budget) -> Result<(), OutOfMemory> {
        let may_wait = self.is_sliced && memory.resident.is_none() && self.needs != Needs::CheckedIds;
        if may_wait && len < self.buckets.capacity_while_short() {
            self.buckets.discharge(memory);
            self.capacity = self.buckets.capacity_while_short();
        } else {
            self.free(memory);
        }
        match self.needs {
            // A slice has no time to touch all the pages of a large array.
            Needs::Marks if self.is_sliced => self.marks = memory.zeroed(ranks.div_ceil(64))?,
            Needs::Marks => self.marks = memory.filled(ranks.div_ceil(64), 0)?,
            _ if self.is_sliced => self.ids = memory.zeroed(ranks)?,
            _ => self.ids = memory.filled(ranks, 0)?,
        }
        // Only a table that is kept still has a capacity.
        if self.capacity == 0 {
            (self.is_array, self.capacity) = (true, usize::MAX);
        }
        Ok(())
    }

    /// Whether it has an array that it does not use yet.
    pub(super) fn awaits_array(&self) -> bool {
        !self.is_array && self.marks.len() + self.ids.len() > 0
    }

    /// Whether a set of `len` states repays an array for so many `ranks`, and may have one.
    fn suits_array(&self, ranks: usize, len: usize, memory: &Budget) -> bool {
        let bits = if self.needs == Needs::Marks { 1 } else { 32 };
        // Each side of a bidirectional search sees a small part of the space, and so gets a small share.
        let share = if self.needs == Needs::CheckedIds { 16 } else { 1 };
        let worth = len.saturating_mul(ARRAY_BYTES_PER_STATE).saturating_add(FREE_ARRAY_BYTES);
        !self.has_clashed && ranks / 8 <= worth / bits && is_affordable(ranks, bits * share, memory)
    }

    /// Goes over to the table that has been charged for. If that is a new one, all states are then missing.
    pub(super) fn catch_up(&mut self) -> Result<(), OutOfMemory> {
        if self.awaits_array() {
            (self.is_array, self.capacity, self.first_missing) = (true, usize::MAX, Some(0));
            return Ok(());
        }
        if self.buckets.is_short() {
            (self.capacity, self.first_missing) = (0, Some(0));
            self.buckets.replace()?;
        }
        self.capacity = self.buckets.capacity();
        Ok(())
    }

    pub(super) fn free(&mut self, memory: &mut Budget) {
        self.buckets.free(memory);
        memory.free(&mut self.marks);
        memory.free(&mut self.ids);
        (self.is_array, self.capacity, self.first_missing) = (false, 0, Some(0));
    }

    /// The next few ids that are missing from the index, of a set of `len` states. Their keys must be given to
    /// [`restore`](Self::restore). Each of them, and each bucket that is cleared first, uses up one of the `work`.
    pub(super) fn next_missing(
        &mut self,
        len: usize,
        ranks: Option<usize>,
        work: &mut usize,
        memory: &mut Budget,
    ) -> Result<Option<Range<usize>>, OutOfMemory> {
        let Some(first) = self.first_missing else { return Ok(None) };
        if self.capacity == 0 {
            self.make_space(len, ranks, memory)?;
        }
        *work -= self.buckets.clear(*work);
        let count = (len - first).min(BATCH).min(*work);
        *work -= count;
        self.first_missing.take_if(|_| first == len && !self.buckets.is_short());
        Ok((count > 0).then_some(first..first + count))
    }

    /// Adds the `ids` under their `keys`. Their states differ, so a rank that is taken shows the ranking to be no use.
    pub(super) fn restore(&mut self, ids: Range<usize>, keys: &[u64; BATCH]) {
        self.first_missing = Some(ids.end);
        let entries = keys.iter().copied().zip(ids);
        if !self.is_array {
            entries.clone().for_each(|(hash, _)| self.buckets.prefetch(hash));
            return entries.for_each(|(hash, id)| self.buckets.add_new(hash, id));
        }
        for (rank, id) in entries {
            let Probe::Vacant = self.probe_rank(rank as usize, |_| false) else {
                return self.stop_ranking();
            };
            self.fill_rank(rank as usize, id);
        }
    }
}
