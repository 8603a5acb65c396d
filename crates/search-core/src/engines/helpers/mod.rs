//! Threads that work out successors ahead of a search.
//!
//! They work in rounds. In each, the visited set stands still, and every thread [lists](listing) the successors of some
//! of the states that are next in turn. It runs the problem's code, hashes, and drops the states that are known. Then the
//! search's own loop takes what is left, in its own order, and counts it as if it had done the work. So the report does
//! not depend on the threads, and their work can be thrown away at any time.

mod listing;
mod makers;
mod pace;

use std::any::Any;
use std::hash::Hash;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::problem::Cost;
use crate::run::{Crew, Limits, List, Monitor, Reason};
use crate::store::{Entry, Ranks, Visited};
use listing::{CHUNKS, Expansion, Listing, Round, Successor};
pub(super) use listing::{GivenUp, Lister};
use pace::{Mode, Pace};

/// A round is planned to be much longer than it takes to start. A longer one would list more that is out of date.
const ROUND: Duration = Duration::from_micros(300);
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

/// A panic of the problem's code in a round.
struct Panic {
    /// The place of the root that was in hand.
    root: usize,
    /// That of the state, unless it was itself only a successor.
    id: Option<usize>,
    payload: Box<dyn Any + Send>,
}

pub(crate) struct Helpers<S, N> {
    pace: Pace,
    crew: Option<Crew>,
    /// One for each thread of the pool, and a last one for a caller outside it. There are none before the first round.
    threads: Vec<Mutex<Helper<S, N>>>,
    /// By id, the helper that made a state that owns memory.
    makers: List<u16>,
    round: u64,
    /// How many roots the last round had time for.
    roots: usize,
    /// The search may end before it comes to the state at which a helper panicked. So the panic waits.
    panic: Option<Panic>,
}

fn own<T>(helper: &mut Mutex<T>) -> &mut T {
    helper.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Clone + Eq + Hash + Send, N: Copy + Send> Helpers<S, N> {
    pub(super) fn new() -> Self {
        Self {
            pace: Pace::new(),
            crew: None,
            threads: Vec::new(),
            makers: List::new(),
            round: 0,
            roots: 0,
            panic: None,
        }
    }

    /// How many expansions the search is to make by itself before it asks again. At 0, it is time for a round.
    #[inline(always)]
    pub(super) fn expansions_alone(&mut self, monitor: &Monitor<impl Cost>) -> u64 {
        if self.pace.mode == Mode::Helped || monitor.expanded() >= self.pace.next_look {
            self.look(monitor);
        }
        if self.pace.mode == Mode::Helped { 0 } else { self.pace.next_look - monitor.expanded() }
    }

    #[inline(never)]
    fn look(&mut self, monitor: &Monitor<impl Cost>) {
        self.pace.update(monitor);
        self.crew.take_if(|_| !self.pace.needs_helpers());
        if self.pace.mode == Mode::Alone && self.threads.is_empty() {
            return;
        }
        let (threads, share) = (rayon::current_num_threads(), self.share(monitor));
        let fits = |helper: &mut Mutex<Helper<S, N>>| {
            own(helper).listings.iter().all(|listing| listing.bytes() <= share)
        };
        let is_possible = threads > 1 && monitor.limits().trace.is_none() && self.panic.is_none();
        if !(is_possible && share >= LEAST_SHARE && self.threads.iter_mut().all(fits)) {
            (self.threads, self.makers, self.crew) = (Vec::new(), List::new(), None);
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
        let threads = rayon::current_num_threads();
        let helper = || Mutex::new(Helper { listings: [Listing::new(), Listing::new()], spent: Vec::new() });
        self.threads.resize_with(threads + 1, helper);
        self.round += 1;

        let roots = roots.min(monitor.nodes_left().try_into().unwrap_or(usize::MAX));
        let round = Round {
            roots,
            expected: roots.min(self.expected_roots()),
            threads,
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(roots),
            began: Instant::now(),
            length: ROUND.max(self.pace.time_of(CHUNKS)),
        };
        let (number, limits, panics) =
            (self.round, monitor.limits_of_helper(self.share(monitor)), Mutex::new(Vec::new()));
        self.on_all_threads(|helper| {
            let listing = &mut helper.listings[number as usize % 2];
            if listing.round != number {
                listing.clear(number);
                let panic = fill(listing, &round, &limits, &list);
                panics.lock().unwrap_or_else(PoisonError::into_inner).extend(panic);
            }
        });
        self.roots = round.next.into_inner().min(roots);
        self.panic = panics
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .min_by_key(|panic| panic.root);
        let latest = self.latest();
        if latest.len() > 1 {
            monitor.memory.include_other_threads();
        }
        for place in latest {
            self.listing(place).prefetch(visited);
        }
        monitor.poll()
    }

    /// Each thread drops its spent states first. A thread of the pool that is busy elsewhere is not waited for.
    fn on_all_threads(&mut self, job: impl Fn(&mut Helper<S, N>) + Sync) {
        let helpers = &self.threads;
        self.crew.get_or_insert_default().run(&|| {
            let thread = rayon::current_thread_index().unwrap_or(helpers.len() - 1);
            // The problem's own code may use the pool, and so bring this thread back here while it is at work.
            if let Ok(mut helper) = helpers[thread].try_lock() {
                helper.spent.clear();
                job(&mut helper);
            }
        });
        self.threads.iter_mut().for_each(|helper| own(helper).spent.clear());
    }

    /// The id of the state that a helper panicked at.
    pub(super) fn panicked_at(&self) -> Option<usize> {
        self.panic.as_ref()?.id
    }

    /// Passes a helper's panic on, if the search has gone past the state with its id.
    #[inline(always)]
    pub(super) fn resume_panic_if(&mut self, is_past: impl FnOnce(Option<usize>) -> bool) {
        if let Some(Panic { payload, .. }) = self.panic.take_if(|panic| is_past(panic.id)) {
            panic::resume_unwind(payload);
        }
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

/// Lists successors until the round ends. Where a thread gives up, the round ends for the later roots too.
fn fill<S: Eq + Hash, N, C: Cost>(
    listing: &mut Listing<S, N>,
    round: &Round,
    limits: &Limits,
    list: &impl Fn(&mut Lister<S, N, C>) -> Result<(), GivenUp>,
) -> Option<Panic> {
    let limits =
        Limits { time: limits.time.map(|time| time.saturating_sub(round.began.elapsed())), ..limits.clone() };
    let mut lister = Lister::new(listing, round, Monitor::new::<S>(&limits));
    lister.reserve_listing().ok()?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| list(&mut lister)));
    lister.listing.expansions.truncate(lister.complete);
    if !matches!(outcome, Ok(Ok(()))) {
        round.end.fetch_min(lister.root, Relaxed);
    }
    outcome.err().map(|payload| Panic { root: lister.root, id: lister.latest.map(|id| id as usize), payload })
}
