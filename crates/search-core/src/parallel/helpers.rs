//! The threads that help one breadth-first or best-first search, and their listings. The [module](super) explains the rounds.

use std::hash::Hash;
use std::mem::needs_drop;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::listing::{Expansion, GivenUp, Lister, Listing, Successor};
use super::round::Round;
use super::speeds::{Mode, Speeds};
use super::standby::Standby;
use crate::memory::{List, SharedMemory, faults_of_thread};
use crate::problem::Cost;
use crate::problem::source::lock;
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Ranks, Visited};

/// Less work than this is not worth a round.
const SHORTEST_ROUND: Duration = Duration::from_micros(20);
/// With less memory than this for each listing, the search goes on alone.
const LEAST_SHARE: usize = 64 << 10;

/// Where an expansion is listed.
#[derive(Clone, Copy)]
pub(super) struct ListedAt {
    pub(super) helper: u16,
    /// A listing outlasts one further round, so each helper has two.
    pub(super) parity: u8,
    pub(super) expansion: u32,
}

/// What belongs to one thread.
#[repr(align(128))]
pub(super) struct Helper<S, N> {
    listings: [Listing<S, N>; 2],
    /// States that it made, and is to drop.
    pub(super) spent: Vec<S>,
}

/// `N` is what the engine notes of each successor.
pub(super) struct Helpers<S, N> {
    speeds: Speeds,
    standby: Option<Standby>,
    /// One for each thread of the pool, and a last one for a caller outside it. There are none before the first round.
    pub(super) threads: Vec<Mutex<Helper<S, N>>>,
    /// By id, the helper that made a state that owns memory.
    pub(super) makers: List<u16>,
    /// The number of the latest round.
    round: u64,
    /// How many roots the last round had time for.
    roots: usize,
}

/// The contents of a lock that no other thread can be holding.
pub(super) fn own<T>(helper: &mut Mutex<T>) -> &mut T {
    helper.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Clone + Eq + Hash + Send, N: Copy + Send> Helpers<S, N> {
    pub(super) fn new() -> Self {
        let (standby, threads, makers) = Default::default();
        Self { speeds: Speeds::new(), standby, threads, makers, round: 0, roots: 0 }
    }

    /// How many expansions the search is to make by itself before it asks again. At 0, it is time for a round.
    pub(super) fn expansions_alone(&mut self, monitor: &Monitor<impl Cost>) -> u64 {
        if self.speeds.mode == Mode::Shared || monitor.counts.expanded >= self.speeds.next_look {
            self.look(monitor);
        }
        if self.speeds.mode == Mode::Shared { 0 } else { self.speeds.next_look - monitor.counts.expanded }
    }

    /// Chooses the mode anew, and dismisses the helpers for good if they cannot work or the memory is running out.
    fn look(&mut self, monitor: &Monitor<impl Cost>) {
        self.speeds.update(monitor.elapsed(), monitor.counts.expanded);
        self.standby.take_if(|_| !self.speeds.needs_helpers());
        if self.speeds.mode == Mode::Alone && self.threads.is_empty() {
            return;
        }
        let (threads, share) = (rayon::current_num_threads(), self.share(monitor));
        let fits = |helper: &mut Mutex<Helper<S, N>>| {
            own(helper).listings.iter().all(|listing| listing.bytes() <= share)
        };
        let is_possible = threads > 1 && monitor.limits().trace.is_none();
        if !(is_possible && share >= LEAST_SHARE && self.threads.iter_mut().all(fits)) {
            (self.threads, self.makers, self.standby) = (Vec::new(), List::new(), None);
            (self.speeds.mode, self.speeds.next_look) = (Mode::Alone, u64::MAX);
        }
    }

    /// The memory for one listing. It comes from what the search cannot need soon, and so never steers that.
    fn share(&self, monitor: &Monitor<impl Cost>) -> usize {
        let available =
            monitor.available().min(monitor.memory.shared.map_or(usize::MAX, SharedMemory::undrawn));
        // Each list may grow once more, and the hash table may double.
        let next_growth = monitor.memory.table_bytes() / 4 * 3;
        let spare = available.saturating_sub(next_growth + size_of::<u16>() * self.makers.room());
        spare / 8 / (rayon::current_num_threads() + 1)
    }

    /// How many roots a round is likely to have time for. It starts low, and grows from round to round.
    pub(super) fn expected_roots(&self) -> usize {
        let worthwhile = (SHORTEST_ROUND.as_nanos() / self.speeds.time_of(1).as_nanos().max(1)) as usize;
        self.roots.max(worthwhile).max(rayon::current_num_threads())
    }

    /// Whether so many states are worth a round.
    pub(super) fn is_worthwhile(&self, roots: usize) -> bool {
        self.speeds.always_shares || roots > 1 && self.speeds.time_of(roots) >= SHORTEST_ROUND
    }

    /// Has all threads `list` successors, from as many of the `roots` as they have time for.
    pub(super) fn run<T, C: Cost>(
        &mut self,
        roots: usize,
        visited: &Visited<S, T>,
        monitor: &mut Monitor<C>,
        list: impl Fn(&mut Lister<S, N, C>) -> Result<(), GivenUp> + Sync,
    ) -> Result<(), Reason> {
        let helper = || Mutex::new(Helper { listings: [Listing::new(), Listing::new()], spent: Vec::new() });
        self.threads.resize_with(rayon::current_num_threads() + 1, helper);
        self.round += 1;
        let roots =
            roots.min((monitor.limits().nodes - monitor.counts.expanded).try_into().unwrap_or(usize::MAX));
        let round = Round::new(roots, self.expected_roots(), self.speeds.time_of(1));
        let (number, limits) = (self.round, monitor.limits_of_helper(self.share(monitor)));
        // The memory limit tells this search's growth from that of other threads by page faults, so the helpers count theirs.
        let (caller, faults) = (rayon::current_thread_index(), AtomicI64::new(0));
        self.on_all_threads(&|helper| {
            let listing = &mut helper.listings[number as usize % 2];
            if listing.round != number {
                let before =
                    (needs_drop::<S>() && rayon::current_thread_index() != caller).then(faults_of_thread);
                listing.clear(number);
                Lister::fill(listing, &round, &limits, &list);
                faults.fetch_add(before.map_or(0, |before| faults_of_thread() - before), Relaxed);
            }
        });
        self.roots = round.taken();
        if let Some(resident) = &mut monitor.memory.resident {
            resident.faults_of_helpers += faults.into_inner();
        }
        for place in self.latest() {
            self.listing(place).prefetch(visited);
        }
        monitor.poll()
    }

    /// Runs `job` on each thread that is free, with that thread's own data. Each drops its spent states first.
    pub(super) fn on_all_threads(&mut self, job: &(dyn Fn(&mut Helper<S, N>) + Sync)) {
        let helpers = &self.threads;
        self.standby.get_or_insert_with(Standby::new).run(&|| {
            let thread = rayon::current_thread_index().unwrap_or(helpers.len() - 1);
            let mut helper = lock(&helpers[thread]);
            helper.spent.clear();
            job(&mut helper);
        });
        self.threads.iter_mut().for_each(|helper| own(helper).spent.clear());
    }

    /// The first place in each listing of the latest round.
    pub(super) fn latest(&mut self) -> Vec<ListedAt> {
        let (round, parity) = (self.round, self.round as usize % 2);
        let took_part = self.threads.iter_mut().map(|helper| own(helper).listings[parity].round == round);
        let helpers = (0..).zip(took_part).filter(|&(_, took_part)| took_part);
        helpers.map(|(helper, _)| ListedAt { helper, parity: parity as u8, expansion: 0 }).collect()
    }

    pub(super) fn is_latest(&self, place: ListedAt) -> bool {
        u64::from(place.parity) == self.round % 2
    }

    fn listing(&mut self, place: ListedAt) -> &mut Listing<S, N> {
        &mut own(&mut self.threads[usize::from(place.helper)]).listings[usize::from(place.parity)]
    }

    /// The expansion at `place`. There is none past the end of a listing, or once the search has dismissed its helpers.
    pub(super) fn expansion(&mut self, place: ListedAt) -> Option<Expansion<N>> {
        let listing = (!self.threads.is_empty()).then(|| self.listing(place))?;
        listing.expansions.get(place.expansion as usize).cloned()
    }

    pub(super) fn successor(&mut self, place: ListedAt, successor: usize) -> &mut Successor<S, N> {
        &mut self.listing(place).successors[successor]
    }

    /// Adds a `successor` of the listing at `place` to `visited`.
    pub(super) fn insert<T, R: Ranks<S>>(
        &mut self,
        place: ListedAt,
        successor: usize,
        visited: &mut Visited<S, T>,
        note: T,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let Successor { hash, owned_bytes, state, .. } = self.successor(place, successor);
        // A known state stays in the listing, for its maker to drop, or for the set to take back if it has shed its own copy.
        if (needs_drop::<S>() || visited.states.has_keys())
            && let Some(id) = state.as_ref().and_then(|state| visited.look_up(*hash, state, ranks))
        {
            return Ok(Entry::Known(id));
        }
        let state = state.take().expect("a successor is inserted once");
        let entry = if R::MAY_EXIST && visited.is_ranked() {
            visited.insert_by_rank(state, note, ranks, monitor)?
        } else {
            visited.insert_by_hash(*hash, state, Some(*owned_bytes), note, ranks, monitor)?
        };
        if let Entry::New(id) = entry {
            self.note_maker(id, place.helper);
        }
        Ok(entry)
    }
}
