//! Many cases at once, on several threads, under one memory limit.
//!
//! Threads claim stretches of consecutive cases. When a case finds the memory taken by its
//! neighbours, the round is cut there: earlier cases finish, later work is dropped, that case runs
//! alone, and a new round begins after it. No thread ever waits for another's search.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::engine::run;
use crate::monitor::Neighbours;
use crate::{Engine, Limits, Monitor, Problem, Report};

/// Stretches of quick cases grow until they take this long, or hold this many.
const STRETCH_TIME: Duration = Duration::from_micros(200);
const STRETCH_CASES: usize = 128;
/// The longest that a search may keep finished reports of its stretch from being delivered.
const PATIENCE: Duration = Duration::from_millis(20);
/// The most that finished solutions may take while they wait for an earlier case.
const WAITING_BYTES: usize = 8 << 20;
/// Threads draw on the shared memory in steps of this size, to keep off each other's cache lines.
const LEASE_BYTES: usize = 64 << 10;

type Reports<P> = [Report<<P as Problem>::State, <P as Problem>::Label>];

/// Solves `problems` on the current `rayon` pool, and hands over their reports in order.
///
/// `deliver` gets the index of a problem, and the reports of it and perhaps some that follow, as soon
/// as they are ready. Its first error ends the batch.
///
/// [`Limits::memory`] bounds all the searches together, and the other limits each one. Even so,
/// every outcome and count is what the problem would get alone.
///
/// ```
/// use search_core::{Bfs, Limits, from_fn, solve_batch};
///
/// let cases = [2, 4, 8].map(|goal| from_fn(1, |&n| [("×2", n * 2)], move |&n| n == goal));
/// let mut lengths = Vec::new();
/// solve_batch(&Bfs, &cases, &Limits::default(), |_, reports| {
///     lengths.extend(reports.iter().map(|report| report.solution().unwrap().length()));
///     Ok::<(), ()>(())
/// })?;
/// assert_eq!(lengths, [1, 2, 3]);
/// # Ok::<(), ()>(())
/// ```
pub fn solve_batch<P, E: Send>(
    engine: &dyn Engine<P>,
    problems: &[P],
    limits: &Limits,
    mut deliver: impl FnMut(usize, &Reports<P>) -> Result<(), E> + Send,
) -> Result<(), E>
where
    P: Problem<State: Send, Label: Send> + Sync,
{
    let mut done = 0;
    while done < problems.len() {
        let round = Round {
            engine,
            problems,
            limits,
            commons: Commons {
                memory: limits.memory,
                used: AtomicUsize::new(0),
                cut: AtomicUsize::new(problems.len()),
            },
            unclaimed: AtomicUsize::new(done),
            outbox: Mutex::new(Outbox {
                deliver: &mut deliver,
                done,
                waiting: BTreeMap::new(),
                bytes: 0,
                status: Ok(()),
            }),
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(problems.len() - done) {
                scope.spawn(|_| round.work());
            }
            round.work();
        });
        let outbox = round.outbox.into_inner().unwrap_or_else(PoisonError::into_inner);
        outbox.status?;
        done = outbox.done;
        drop(outbox.waiting);
        if let Some(crowded) = problems.get(done) {
            deliver(done, &[engine.solve_within(crowded, limits)])?;
            done += 1;
        }
    }
    Ok(())
}

struct Round<'a, P: Problem, D, E> {
    engine: &'a dyn Engine<P>,
    problems: &'a [P],
    limits: &'a Limits,
    commons: Commons,
    unclaimed: AtomicUsize,
    outbox: Mutex<Outbox<P, D, E>>,
}

/// On a cache line of its own, since it is read often and written seldom.
#[repr(align(128))]
struct Commons {
    memory: usize,
    used: AtomicUsize,
    /// The first case that is no longer part of this round.
    cut: AtomicUsize,
}

struct Outbox<P: Problem, D, E> {
    deliver: D,
    done: usize,
    waiting: BTreeMap<usize, Stretch<P>>,
    bytes: usize,
    status: Result<(), E>,
}

struct Stretch<P: Problem> {
    reports: Vec<Report<P::State, P::Label>>,
    bytes: usize,
}

impl<P: Problem, D: FnMut(usize, &Reports<P>) -> Result<(), E>, E> Round<'_, P, D, E> {
    fn work(&self) {
        let seat = Seat {
            commons: &self.commons,
            case: Cell::new(0),
            held: Cell::new(0),
            leased: Cell::new(0),
            patience: Cell::new(None),
        };
        let mut size = 1;
        loop {
            let first = self.unclaimed.fetch_add(size, Relaxed);
            let (mut cases, mut time) = (first..first + size, Duration::ZERO);
            while !cases.is_empty() {
                if cases.start >= self.commons.cut.load(Relaxed) {
                    return;
                }
                let (first, stretch) = (cases.start, self.solve(cases.clone(), &seat, &mut time));
                cases.start += stretch.reports.len();
                self.post(first, stretch);
                seat.keep_only(0);
            }
            size = if time < STRETCH_TIME { (size * 2).min(STRETCH_CASES) } else { size.div_ceil(4) };
        }
    }

    /// Solves some first of `cases`. It ends early rather than hold reports that are large, or hold
    /// any through a slow search, which is then begun again.
    fn solve(&self, cases: Range<usize>, seat: &Seat, time: &mut Duration) -> Stretch<P> {
        let mut stretch = Stretch { reports: Vec::with_capacity(cases.len()), bytes: 0 };
        for case in cases {
            seat.case.set(case);
            seat.held.set(stretch.bytes);
            seat.patience.set((!stretch.reports.is_empty()).then_some(PATIENCE));
            if stretch.bytes > WAITING_BYTES || !seat.wanted(Duration::ZERO) {
                break;
            }
            let report = run(self.engine, &self.problems[case], Monitor::new(self.limits, Some(seat)));
            *time += report.stats.elapsed;
            if !seat.wanted(report.stats.elapsed) {
                break;
            }
            let steps = report.solution().map_or(0, |solution| solution.states().len());
            stretch.bytes += steps * (size_of::<P::State>() + size_of::<P::Label>());
            stretch.reports.push(report);
            seat.keep_only(stretch.bytes);
        }
        stretch
    }

    /// Delivers `stretch` if its turn has come, and then whatever waited for it.
    fn post(&self, first: usize, stretch: Stretch<P>) {
        let outbox = &mut *self.outbox.lock().unwrap_or_else(PoisonError::into_inner);
        self.commons.used.fetch_add(stretch.bytes, Relaxed);
        outbox.bytes += stretch.bytes;
        outbox.waiting.insert(first, stretch);
        while outbox.status.is_ok()
            && let Some(Stretch { reports, bytes }) = outbox.waiting.remove(&outbox.done)
            && !reports.is_empty()
        {
            outbox.status = (outbox.deliver)(outbox.done, &reports);
            outbox.done += reports.len();
            outbox.bytes -= bytes;
            self.commons.used.fetch_sub(bytes, Relaxed);
        }
        if outbox.status.is_err() {
            self.commons.cut.store(0, Relaxed);
        } else if outbox.bytes > WAITING_BYTES {
            self.commons.cut.fetch_min(self.unclaimed.load(Relaxed), Relaxed);
        }
    }
}

/// One thread's claim on the shared memory.
struct Seat<'a> {
    commons: &'a Commons,
    case: Cell<usize>,
    /// The bytes of the solutions that it has not posted yet.
    held: Cell<usize>,
    leased: Cell<usize>,
    /// How long the current search may take, if reports wait for it.
    patience: Cell<Option<Duration>>,
}

impl Seat<'_> {
    /// Returns what a finished search no longer needs.
    fn keep_only(&self, bytes: usize) {
        let surplus = self.leased.get().saturating_sub(bytes + 4 * LEASE_BYTES);
        if surplus > 0 {
            self.commons.used.fetch_sub(surplus, Relaxed);
            self.leased.set(self.leased.get() - surplus);
        }
    }
}

impl Neighbours for Seat<'_> {
    fn allow(&self, bytes: usize) -> bool {
        let short = (bytes + self.held.get()).saturating_sub(self.leased.get());
        if short == 0 {
            return true;
        }
        let lease = short.next_multiple_of(LEASE_BYTES);
        let Commons { memory, used, cut } = self.commons;
        let granted =
            used.fetch_update(Relaxed, Relaxed, |used| used.checked_add(lease).filter(|sum| sum <= memory));
        match granted {
            Ok(_) => self.leased.set(self.leased.get() + lease),
            Err(_) => drop(cut.fetch_min(self.case.get(), Relaxed)),
        }
        granted.is_ok()
    }

    fn wanted(&self, elapsed: Duration) -> bool {
        self.case.get() < self.commons.cut.load(Relaxed)
            && self.patience.get().is_none_or(|patience| elapsed < patience)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.commons.used.fetch_sub(self.leased.get(), Relaxed);
    }
}
