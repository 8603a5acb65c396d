//! What one thread does in a round: it lists the successors of some states, and drops those that are of no use.

use std::hash::Hash;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use super::round::Round;
use crate::memory::List;
use crate::problem::{Cost, Incident, Witness};
use crate::run::{Limits, Monitor, Reason};
use crate::store::{Load, Pending, Visited, prefetch};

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
    /// The id of the expanded state. It has none if it is itself only a successor in this listing.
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

impl Load {
    /// Counts the memory of successors that waited on another thread, as if they had waited in the search's own list. So
    /// the peak of its memory is that of its twin.
    pub(super) fn charge(self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        monitor.reserve(self.owned_bytes).map(|()| monitor.release(self.owned_bytes))
    }
}

/// A thread has given up an expansion, which the search must then make itself.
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
    /// The successors that have not been looked up yet, each with the place of its expansion.
    pending: Pending<S, (usize, N)>,
    /// Places among the successors, by hash. Most duplicates within a round come from neighbouring states.
    recent: [u32; RECENT],
    /// The roots that it has taken on, and not yet begun.
    chunk: Range<usize>,
    /// The place of the latest root.
    root: usize,
    /// The expansions before this place have all their successors.
    complete: usize,
}

impl<S: Eq + Hash, N, C: Cost> Lister<'_, S, N, C> {
    /// Has `list` fill the `listing`, within `limits` that ran from the beginning of the round. Where it gives up, the
    /// round ends for the later roots too.
    pub(super) fn fill(
        listing: &mut Listing<S, N>,
        round: &Round,
        limits: &Limits,
        list: impl FnOnce(&mut Lister<S, N, C>) -> Result<(), GivenUp>,
    ) {
        let limits = limits.after(round.elapsed());
        let mut monitor = Monitor::new::<S>(&limits);
        if monitor.reserve(listing.bytes()).is_err() {
            return;
        }
        Witness::speculate();
        let (pending, recent) = (Pending::new(), [0; RECENT]);
        let mut lister =
            Lister { listing, round, monitor, pending, recent, chunk: 0..0, root: 0, complete: 0 };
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
    pub(crate) fn next_root(&mut self) -> Option<usize> {
        if self.chunk.is_empty() && (self.listing.expansions.is_empty() || self.has_time()) {
            self.chunk = self.round.next_chunk();
        }
        self.root = self.chunk.next().filter(|&root| self.round.includes(root))?;
        Some(self.root)
    }

    /// Makes one expansion, whose state has this `id` and `note`.
    ///
    /// `list` is to add the successors to the pending list, each with the place that it is given. It also gets the
    /// successors that were kept so far, one of which may be the state to expand.
    pub(crate) fn expand(
        &mut self,
        id: Option<u32>,
        note: N,
        list: impl FnOnce(
            usize,
            &mut Pending<S, (usize, N)>,
            &[Successor<S, N>],
            &mut Monitor<C>,
        ) -> Result<(), GivenUp>,
    ) -> Result<(), GivenUp> {
        let Self { listing: Listing { expansions, successors, .. }, monitor, pending, .. } = self;
        monitor.expand()?;
        let (before, waiting) = (monitor.counts.generated, pending.load().successors);
        list(expansions.len(), pending, successors, monitor)?;
        let load = Load { successors: pending.load().successors - waiting, ..pending.load() };
        let generated = monitor.counts.generated - before;
        Ok(monitor.push(expansions, Expansion { id, note, generated, load, successors: 0..0 })?)
    }

    /// Whether to [`keep_useful`](Self::keep_useful) before another expansion.
    pub(crate) fn is_due(&self) -> bool {
        self.pending.is_due()
    }

    /// Keeps the offered successors for which `judge` gives a note. It gets the hash, the state and its note, and may
    /// ask for the note of an equal successor that this thread has lately kept.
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
        let unless_failed = || if Incident::reported().is_some() { Err(GivenUp) } else { Ok(()) };
        unless_failed()?;
        self.pending.flush(0, &mut self.monitor, |hash, state, (place, note), monitor| {
            *complete = place;
            let latest = &mut recent[(hash >> 32) as usize % RECENT];
            let earlier = || {
                let other = successors.get(*latest as usize).filter(|other| other.hash == hash)?;
                (other.state.as_ref() == Some(&state)).then_some(other.note)
            };
            let Some(note) = judge(hash, &state, note, &earlier)? else { return Ok(()) };
            let (bytes, kept) = (visited.states.owned_bytes(&state), successors.len());
            monitor.keep_bytes::<S>(bytes)?;
            monitor.push(successors, Successor { hash, owned_bytes: bytes, state: Some(state), note })?;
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
