//! Many cases at once, on several threads, under one memory limit.
//!
//! Threads claim chunks of consecutive cases, in what is here called a shift. When a case finds the memory taken by other
//! threads, the shift ends there: earlier cases finish, later work is dropped, that case runs alone, and a new shift
//! begins after it. No thread ever waits for another's search.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_utils::CachePadded;
use web_time::Instant;

use super::delivery::{Chunk, Delivery};
use super::pool::{Lease, Pool};
use super::standby::{Rationing, each_number};
use crate::memory::{Footprint, heap_bytes};
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Limits, Monitor, Outcome, Reason, Report, run};

/// Chunks of quick cases grow until they take this long, or hold this many.
const CHUNK_TIME: Duration = Duration::from_micros(200);
const CHUNK_CASES: usize = 128;
/// The longest that a search may keep finished reports of its chunk from being delivered.
const LONGEST_DELAY: Duration = Duration::from_millis(20);
/// The most that finished solutions may take while they wait for an earlier case.
const WAITING_BYTES: usize = 8 << 20;

type ReportOf<P, C> = Report<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>;

/// Solves `problems` on the current `rayon` pool, and hands over their reports in order.
///
/// `deliver` gets the index of a problem, and the reports of it and perhaps some that follow, as soon
/// as they are ready. Its first error ends the batch, and so does a panic in any case.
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
pub fn solve_batch<P, E: Send, C: Cost>(
    engine: &dyn Engine<P, C>,
    problems: &[P],
    limits: &Limits,
    mut deliver: impl FnMut(usize, &[ReportOf<P, C>]) -> Result<(), E> + Send,
) -> Result<(), E>
where
    P: Problem<C, State: Send, Label: Send> + Sync,
{
    let mut done = 0;
    while done < problems.len() {
        let shift = Shift {
            engine,
            problems,
            limits,
            pool: Pool::new(limits.memory, Footprint::of::<P::State>()),
            end: CachePadded::new(problems.len().into()),
            unclaimed: AtomicUsize::new(done),
            delivery: Mutex::new(Delivery::new(done, &mut deliver)),
        };
        let threads = rayon::current_num_threads().min(problems.len() - done);
        each_number(Rationing::Unrationed, threads, &|_| shift.work());
        // Results that still wait for an earlier case are dropped.
        let Delivery { status, next, .. } =
            shift.delivery.into_inner().unwrap_or_else(PoisonError::into_inner);
        done = status.map(|()| next)?;
        if let Some(crowded) = problems.get(done) {
            deliver(done, &[engine.solve_within(crowded, limits)])?;
            done += 1;
        }
    }
    Ok(())
}

struct Shift<'a, P: Problem<C>, C: Cost, D, E> {
    engine: &'a dyn Engine<P, C>,
    problems: &'a [P],
    limits: &'a Limits,
    pool: Pool,
    /// The first case that is no longer part of the shift. It has a cache line of its own, since it is
    /// read often and written seldom.
    end: CachePadded<AtomicUsize>,
    unclaimed: AtomicUsize,
    delivery: Mutex<Delivery<ReportOf<P, C>, D, E>>,
}

/// Ends every search of the shift if its thread panics, since the panic waits for them all.
struct EndOnPanic<'a>(&'a AtomicUsize);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.fetch_min(0, Relaxed);
        }
    }
}

impl<P: Problem<C>, C: Cost, D: FnMut(usize, &[ReportOf<P, C>]) -> Result<(), E>, E> Shift<'_, P, C, D, E> {
    fn work(&self) {
        let _guard = EndOnPanic(&self.end);
        let lease = self.pool.lease();
        let mut size = 1;
        loop {
            let first = self.unclaimed.fetch_add(size, Relaxed);
            let (mut cases, mut time) = (first..first + size, Duration::ZERO);
            while !cases.is_empty() {
                if cases.start >= self.end.load(Relaxed) {
                    return;
                }
                let chunk = self.solve(cases.clone(), &lease, &mut time);
                cases.start += chunk.results.len();
                self.post(chunk);
                lease.hold(0);
            }
            size = if time < CHUNK_TIME { (size * 2).min(CHUNK_CASES) } else { size.div_ceil(4) };
        }
    }

    /// Solves `cases` in turn. It ends early if its reports grow large, or if a slow search would keep finished ones from
    /// being delivered. That search is then begun again by the next call.
    fn solve(&self, cases: Range<usize>, lease: &Lease, time: &mut Duration) -> Chunk<ReportOf<P, C>> {
        let mut chunk = Chunk { first: cases.start, results: Vec::with_capacity(cases.len()), bytes: 0 };
        // A search begins when the last one ends, which saves reading the clock.
        let (mut began, states) = (Instant::now(), Footprint::of::<P::State>());
        for case in cases {
            let (end, delays_nothing) = (&self.end, chunk.results.is_empty());
            let wanted = |elapsed| case < end.load(Relaxed) && (delays_nothing || elapsed < LONGEST_DELAY);
            if chunk.bytes > WAITING_BYTES || !wanted(Duration::ZERO) {
                break;
            }
            let mut monitor = Monitor::with(Cow::Borrowed(self.limits), states, began, Some(lease));
            monitor.polling.go_on_while(&wanted);
            let report = run(self.engine, &self.problems[case], &mut monitor);
            (*time, began) = (*time + report.stats.elapsed, began + report.stats.elapsed);
            // Measured memory may include some of other threads', so a stop that rests on it is retried.
            let stopped_by_measure =
                monitor.memory.unseen > 0 && matches!(report.outcome, Outcome::Stopped(Reason::Memory));
            if lease.was_refused() || stopped_by_measure {
                self.end.fetch_min(case, Relaxed);
            }
            if !wanted(report.stats.elapsed) {
                break;
            }
            let states = report.solution().map_or(&[][..], |solution| solution.states());
            chunk.bytes += states.len() * (size_of::<P::State>() + size_of::<P::Label>());
            chunk.bytes += states.iter().map(heap_bytes).sum::<usize>();
            chunk.results.push(report);
            lease.hold(chunk.bytes);
        }
        chunk
    }

    fn post(&self, chunk: Chunk<ReportOf<P, C>>) {
        // A poisoned lock means that `deliver` panicked, and it must not be called again.
        let Ok(mut delivery) = self.delivery.lock() else { return };
        self.pool.add(chunk.bytes);
        self.pool.remove(delivery.post(chunk));
        if delivery.status.is_err() {
            self.end.fetch_min(0, Relaxed);
        } else if delivery.waiting_bytes > WAITING_BYTES {
            self.end.fetch_min(self.unclaimed.load(Relaxed), Relaxed);
        }
    }
}
