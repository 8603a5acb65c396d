//! Threads that work out successors ahead of a search.
//!
//! They work in rounds. In each, the visited set stands still, and every thread [lists](listing) the successors of some
//! of the states that are next in turn. It runs the problem's code, hashes, and drops the states that are known. Then the
//! search's own loop takes what is left, in its own order, and counts it as if it had done the work. So the report does
//! not depend on the threads, and their work can be thrown away at any time.

mod listing;
mod makers;
mod pace;
mod round;

use std::hash::Hash;
use std::mem::needs_drop;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::problem::Cost;
use crate::run::{List, Monitor, Reason, Standby, faults_of_thread};
use crate::store::{Entry, Ranks, Visited};
use listing::{Expansion, Listing, Successor};
pub(super) use listing::{GivenUp, Lister};
use pace::{Mode, Pace};
use round::Round;

/// Less work than this is not worth a round.
const SHORTEST_ROUND: Duration = Duration::from_micros(20);
/// With less memory than this for each listing, the search goes on alone.
const LEAST_SHARE: usize = 64 << 10;

/// Where an expansion is listed.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) helper: u16,
    /// A listing outlasts one further round, so each helper has two.
    pub(super) parity: u8,
    pub(super) expansion: u32,
}

/// What belongs to one thread.
#[repr(align(128))]
struct Helper<S, N> {
    listings: [Listing<S, N>; 2],
    /// States that it made, and is to drop.
    spent: Vec<S>,
}

pub(crate) struct Helpers<S, N> {
    pace: Pace,
    standby: Option<Standby>,
    /// One for each thread of the pool, and a last one for a caller outside it. There are none before the first round.
    threads: Vec<Mutex<Helper<S, N>>>,
    /// By id, the helper that made a state that owns memory.
    makers: List<u16>,
    round: u64,
    /// How many roots the last round had time for.
    roots: usize,
}

fn own<T>(helper: &mut Mutex<T>) -> &mut T {
    helper.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Clone + Eq + Hash + Send, N: Copy + Send> Helpers<S, N> {
    pub(super) fn new() -> Self {
        Self {
            pace: Pace::new(),
            standby: None,
            threads: Vec::new(),
            makers: List::new(),
            round: 0,
            roots: 0,
        }
    }

    /// How many expansions the search is to make by itself before it asks again. At 0, it is time for a round.
    #[inline(always)]
    pub(super) fn expansions_alone(&mut self, monitor: &Monitor<impl Cost>) -> u64 {
        if self.pace.mode == Mode::Shared || monitor.expanded() >= self.pace.next_look {
            self.look(monitor);
        }
        if self.pace.mode == Mode::Shared { 0 } else { self.pace.next_look - monitor.expanded() }
    }

    #[inline(never)]
    fn look(&mut self, monitor: &Monitor<impl Cost>) {
        self.pace.update(monitor);
        self.standby.take_if(|_| !self.pace.needs_helpers());
        if self.pace.mode == Mode::Alone && self.threads.is_empty() {
            return;
        }
        let (threads, share) = (rayon::current_num_threads(), self.share(monitor));
        let fits = |helper: &mut Mutex<Helper<S, N>>| {
            own(helper).listings.iter().all(|listing| listing.bytes() <= share)
        };
        let is_possible = threads > 1 && monitor.limits().trace.is_none();
        if !(is_possible && share >= LEAST_SHARE && self.threads.iter_mut().all(fits)) {
            (self.threads, self.makers, self.standby) = (Vec::new(), List::new(), None);
            (self.pace.mode, self.pace.next_look) = (Mode::Alone, u64::MAX);
        }
    }

    /// The memory for one listing. It comes from what the search cannot need soon, and so never steers that.
    fn share(&self, monitor: &Monitor<impl Cost>) -> usize {
        let spare =
            monitor.memory.beyond_next_growth().saturating_sub(size_of::<u16>() * self.makers.capacity());
        spare / 8 / (rayon::current_num_threads() + 1)
    }

    /// How many roots a round is likely to have time for. It starts low, and grows from round to round.
    pub(super) fn expected_roots(&self) -> usize {
        let worthwhile = (SHORTEST_ROUND.as_nanos() / self.pace.time_of(1).as_nanos().max(1)) as usize;
        self.roots.max(worthwhile).max(rayon::current_num_threads())
    }

    /// Whether so many states are worth a round.
    pub(super) fn is_worthwhile(&self, roots: usize) -> bool {
        roots > 1 && self.pace.time_of(roots) >= SHORTEST_ROUND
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
        let roots = roots.min(monitor.nodes_left().try_into().unwrap_or(usize::MAX));
        let round = Round::new(roots, self.expected_roots(), self.pace.time_of(1));
        let (number, limits) = (self.round, monitor.limits_of_helper(self.share(monitor)));
        // Page faults tell the memory limit what the states own.
        let (caller, faults) = (rayon::current_thread_index(), AtomicI64::new(0));
        self.on_all_threads(|helper| {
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
        monitor.memory.add_faults_of_helpers(faults.into_inner());
        for place in self.latest() {
            self.listing(place).prefetch(visited);
        }
        monitor.poll()
    }

    /// Each thread drops its spent states first. A thread of the pool that is busy elsewhere is not waited for.
    fn on_all_threads(&mut self, job: impl Fn(&mut Helper<S, N>) + Sync) {
        let helpers = &self.threads;
        self.standby.get_or_insert_with(Standby::new).run(&|| {
            let thread = rayon::current_thread_index().unwrap_or(helpers.len() - 1);
            let mut helper = helpers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            helper.spent.clear();
            job(&mut helper);
        });
        self.threads.iter_mut().for_each(|helper| own(helper).spent.clear());
    }

    /// The first place in each listing of the latest round.
    pub(super) fn latest(&mut self) -> Vec<Place> {
        let (round, parity) = (self.round, self.round as usize % 2);
        let took_part = self.threads.iter_mut().map(|helper| own(helper).listings[parity].round == round);
        let helpers = (0..).zip(took_part).filter(|&(_, took_part)| took_part);
        helpers.map(|(helper, _)| Place { helper, parity: parity as u8, expansion: 0 }).collect()
    }

    pub(super) fn is_latest(&self, place: Place) -> bool {
        u64::from(place.parity) == self.round % 2
    }

    #[inline(always)]
    fn listing(&mut self, place: Place) -> &mut Listing<S, N> {
        &mut own(&mut self.threads[usize::from(place.helper)]).listings[usize::from(place.parity)]
    }

    /// There is none past the end of a listing, or once the search has dismissed its helpers.
    #[inline(always)]
    pub(super) fn expansion(&mut self, place: Place) -> Option<Expansion<N>> {
        if self.threads.is_empty() {
            None
        } else {
            self.listing(place).expansions.get(place.expansion as usize).cloned()
        }
    }

    #[inline(always)]
    pub(super) fn successor(&mut self, place: Place, successor: usize) -> &mut Successor<S, N> {
        &mut self.listing(place).successors[successor]
    }

    /// Adds a `successor` of the listing at `place` to `visited`.
    #[inline(always)]
    pub(super) fn insert<T>(
        &mut self,
        place: Place,
        successor: usize,
        visited: &mut Visited<S, T>,
        note: T,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Entry, Reason> {
        let successor = self.successor(place, successor);
        let entry = visited.insert_if_new(
            successor.hash,
            &mut successor.state,
            successor.owned_bytes,
            note,
            ranks,
            monitor,
        )?;
        if let Entry::New(id) = entry {
            self.note_maker(id, place.helper);
        }
        Ok(entry)
    }
}
