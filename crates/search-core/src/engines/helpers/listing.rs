//! What one thread does in a round: it lists the successors of some states, and drops those that are of no use.

use std::hash::Hash;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use super::round::Round;
use crate::problem::{Cost, Tentative};
use crate::run::{Limits, List, Monitor, Reason};
use crate::store::{Load, Pending, Visited, hash, prefetch};

/// A thread takes no further states once its successors fill this much, so that they are still in a cache when used.
const FULL_BYTES: usize = 1 << 18;
/// The places in the table of a thread's latest successors.
const RECENT: usize = 1 << 11;

/// One thread's expansions of one round. `N` is what the engine notes of a state.
pub(crate) struct Listing<S, N> {
    pub(super) round: u64,
    pub(crate) expansions: List<Expansion<N>>,
    pub(crate) successors: List<Successor<S, N>>,
    /// What the successors own on the heap.
    owned_bytes: usize,
}

#[derive(Clone)]
pub(crate) struct Expansion<N> {
    /// That of the state, unless it was itself only a successor.
    pub(crate) id: Option<u32>,
    pub(crate) note: N,
    pub(crate) generated: u64,
    /// What its successors would have added to the search's own pending list.
    pub(crate) load: Load,
    pub(crate) successors: Range<usize>,
}

pub(crate) struct Successor<S, N> {
    pub(super) hash: u64,
    pub(super) owned_bytes: usize,
    /// Unless the search takes it, the thread that made it drops it.
    pub(crate) state: Option<S>,
    pub(crate) note: N,
}

impl<S, N> Listing<S, N> {
    pub(super) fn new() -> Self {
        Self { round: 0, expansions: List::new(), successors: List::new(), owned_bytes: 0 }
    }

    pub(super) fn clear(&mut self, round: u64) {
        self.expansions.clear();
        self.successors.clear();
        (self.round, self.owned_bytes) = (round, 0);
    }

    /// Loads all that the search will read for these successors. Much of it is in the cache of another core, and
    /// this lets the misses overlap.
    pub(super) fn prefetch<T>(&self, visited: &Visited<S, T>)
    where
        S: Eq + Hash,
    {
        (0..self.expansions.len()).for_each(|place| prefetch(&self.expansions, place));
        for successor in self.successors.iter() {
            prefetch(std::slice::from_ref(&successor.note), 0);
            visited.prefetch(successor.hash);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.expansions.capacity() * size_of::<Expansion<N>>()
            + self.successors.capacity() * size_of::<Successor<S, N>>()
            + self.owned_bytes
    }
}

/// Why a thread gives up an expansion, which the search must then make itself.
pub(crate) struct GivenUp;

impl From<Reason> for GivenUp {
    fn from(_: Reason) -> Self {
        Self
    }
}

/// A thread at work in a round.
pub(crate) struct Lister<'a, S, N, C> {
    pub(crate) listing: &'a mut Listing<S, N>,
    round: &'a Round,
    /// It holds this thread to its share of the memory, and sees the search's time limit and cancellation.
    monitor: Monitor<'a, C>,
    /// Each is noted with the place of its expansion.
    pending: Pending<S, (usize, N)>,
    /// Places among the successors, by hash. Most duplicates within a round come from neighbouring states.
    recent: [u32; RECENT],
    chunk: Range<usize>,
    /// The place of the latest root.
    root: usize,
    /// The expansions before this place have all their successors.
    complete: usize,
    tentative: Tentative,
}

/// Takes the successors of one expansion.
pub(crate) struct Offers<'a, 'm, S, N, C> {
    place: usize,
    expansion: &'a mut Expansion<N>,
    pending: &'a mut Pending<S, (usize, N)>,
    monitor: &'a mut Monitor<'m, C>,
}

impl<S: Eq + Hash, N, C: Cost> Offers<'_, '_, S, N, C> {
    #[inline(always)]
    pub(crate) fn offer<T>(&mut self, state: S, note: N, parent: Option<&S>, visited: &Visited<S, T>) {
        self.expansion.generated += 1;
        if self.pending.is_open() && parent != Some(&state) {
            let hash = hash(&state);
            visited.prefetch(hash);
            self.pending.push(hash, state, (self.place, note), self.monitor);
            self.expansion.load =
                Load { successors: self.expansion.load.successors + 1, ..self.pending.load() };
        }
    }
}

impl<'a, S: Eq + Hash, N, C: Cost> Lister<'a, S, N, C> {
    /// Has `list` fill the `listing`, within `limits` that ran from the beginning of the round. Where it gives up, the
    /// round ends for the later roots too.
    pub(super) fn fill(
        listing: &mut Listing<S, N>,
        round: &Round,
        limits: &Limits,
        list: impl FnOnce(&mut Lister<S, N, C>) -> Result<(), GivenUp>,
    ) {
        let limits =
            Limits { time: limits.time.map(|time| time.saturating_sub(round.elapsed())), ..limits.clone() };
        let mut monitor = Monitor::new::<S>(&limits);
        if monitor.reserve(listing.bytes()).is_err() {
            return;
        }
        let (pending, recent, tentative) = (Pending::new(), [0; RECENT], Tentative::new());
        let mut lister =
            Lister { listing, round, monitor, pending, recent, chunk: 0..0, root: 0, complete: 0, tentative };
        match panic::catch_unwind(AssertUnwindSafe(|| list(&mut lister))) {
            Ok(Ok(())) => {}
            Ok(Err(GivenUp)) => round.end_before(lister.root),
            Err(payload) => {
                round.end_before(0);
                panic::resume_unwind(payload);
            }
        }
        lister.listing.expansions.truncate(lister.complete);
    }

    /// Whether the round has time and space for more than this thread has taken on.
    pub(crate) fn has_time(&self) -> bool {
        let Listing { successors, owned_bytes, .. } = &*self.listing;
        let bytes = size_of_val(&successors[..]) + owned_bytes;
        bytes < FULL_BYTES.min(self.monitor.memory.limit() / 4)
            && self.round.includes(self.root)
            && self.round.has_time()
    }

    /// The place of the next root for this thread.
    #[inline]
    pub(crate) fn next_root(&mut self) -> Option<usize> {
        if self.chunk.is_empty() && (self.listing.expansions.is_empty() || self.has_time()) {
            self.chunk = self.round.next_chunk();
        }
        self.root = self.chunk.next().filter(|&root| self.round.includes(root))?;
        Some(self.root)
    }

    /// Begins an expansion. It also gives the successors so far, one of which may be the state to expand.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would be as long")]
    pub(crate) fn begin(
        &mut self,
        id: Option<u32>,
        note: N,
    ) -> Result<(Offers<'_, 'a, S, N, C>, &[Successor<S, N>]), GivenUp> {
        let Self { listing: Listing { expansions, successors, .. }, monitor, pending, tentative, .. } = self;
        tentative.begin();
        monitor.expand()?;
        let (place, load) = (expansions.len(), Load::default());
        monitor.memory.push(expansions, Expansion { id, note, generated: 0, load, successors: 0..0 })?;
        Ok((Offers { place, expansion: &mut expansions[place], pending, monitor }, successors))
    }

    /// Whether to [`keep_useful`](Self::keep_useful) before another expansion.
    pub(crate) fn is_due(&self) -> bool {
        self.pending.is_due()
    }

    /// Keeps the offered successors for which `judge` gives a note. It gets the hash, the state and its note, and may
    /// ask for the note of an equal successor that this thread has lately kept.
    #[inline(always)]
    pub(crate) fn keep_useful<T>(
        &mut self,
        visited: &Visited<S, T>,
        mut judge: impl FnMut(u64, &S, N, &dyn Fn() -> Option<N>) -> Result<Option<N>, GivenUp>,
    ) -> Result<(), GivenUp>
    where
        N: Copy,
    {
        let Self { listing: Listing { expansions, successors, owned_bytes, .. }, recent, complete, .. } =
            self;
        let unless_failed = || if self.tentative.has_failed() { Err(GivenUp) } else { Ok(()) };
        unless_failed()?;
        self.pending.flush(&mut self.monitor, |hash, state, (place, note), monitor| {
            *complete = place;
            let latest = &mut recent[(hash >> 32) as usize % RECENT];
            let earlier = || {
                let other = successors.get(*latest as usize).filter(|other| other.hash == hash)?;
                (other.state.as_ref() == Some(&state)).then_some(other.note)
            };
            let Some(note) = judge(hash, &state, note, &earlier)? else { return Ok(()) };
            let (bytes, kept) = (visited.owned_bytes(&state), successors.len());
            monitor.keep_bytes::<S>(bytes)?;
            monitor
                .memory
                .push(successors, Successor { hash, owned_bytes: bytes, state: Some(state), note })?;
            (*owned_bytes, *latest) = (*owned_bytes + bytes, kept as u32);
            let range = &mut expansions[place].successors;
            *range = if range.end == 0 { kept } else { range.start }..kept + 1;
            Ok::<(), GivenUp>(())
        })?;
        unless_failed()?;
        *complete = expansions.len();
        Ok(())
    }
}
