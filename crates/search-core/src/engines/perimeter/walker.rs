//! Running a walk, alone or on all threads.

use std::hash::Hash;
use std::mem;
use std::ops::Range;

use super::outward::{Course, Outward, Recent, Stop};
use crate::engines::walk::{Finding, Walk};
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Reason};

/// A walk is made in lots of roots, each of about this many states for each thread. Between two, progress is reported
/// and a filter can be left unfinished.
const LOT: f64 = 1e6;
/// The most for each thread's table of recent states, which is to stay in the processor's cache.
const RECENT_BYTES: usize = 256 << 10;

/// How a search uses other threads.
pub(super) struct Threads<P: Problem<C>, C: Cost> {
    pub(super) count: usize,
    walk: SharedWalk<P, C>,
}

type SharedWalk<P, C> = fn(&Course<P, C>, Range<usize>, &mut Monitor<C>) -> Result<Finding, Reason>;

/// Gives the threads for a search, or `None` if it is to stay on one.
pub(super) type Hire<P, C> = fn(&Monitor<C>) -> Option<Threads<P, C>>;

/// Those of the current pool. Under a node limit there are none, to keep that exact.
#[cfg(feature = "rayon")]
pub(super) fn all_threads<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
    monitor: &Monitor<C>,
) -> Option<Threads<P, C>> {
    let walk: SharedWalk<P, C> = |course, roots, monitor| {
        let guide = |monitor: &mut Monitor<C>| {
            Ok(Outward { course, recent: Recent::new(course, monitor)?, is_shared: true })
        };
        Ok(Walk::on_all_threads::<P::State, _, _>(roots, guide, monitor)?.0)
    };
    let count = rayon::current_num_threads();
    (count > 1 && monitor.limits().max_nodes().is_none()).then_some(Threads { count, walk })
}

pub(super) struct Walker<S> {
    walk: Walk<Stop<S>>,
    recent: Recent<S>,
    /// The roots of a lot that has been paused.
    lot: Option<Range<usize>>,
}

/// The size of each thread's table, for a walk that is expected to generate `work` states.
pub(super) fn recent_bytes(work: f64, threads: usize, monitor: &Monitor<impl Cost>) -> usize {
    RECENT_BYTES.min(u64::from_real(work) as usize).min(monitor.available() / 4 / threads)
}

impl<S: Clone + Eq + Hash> Walker<S> {
    pub(super) fn new() -> Self {
        Self { walk: Walk::new(), recent: Recent::empty(), lot: None }
    }

    /// Walks beneath the roots from `done` on, and keeps that up to date. All of them take about `work` states.
    pub(super) fn run<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        course: &Course<P, C>,
        done: &mut usize,
        work: f64,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Finding, Interrupt> {
        let (roots, threads) = (course.roots.len(), threads.filter(|_| work > LOT / 32.0));
        let count = threads.map_or(1, |threads| threads.count);
        let size = (u64::from_real(roots as f64 * LOT / work) as usize).max(16).saturating_mul(count);
        while *done < roots {
            let lot = *done..done.saturating_add(size).min(roots);
            let (finding, end) = match threads {
                Some(threads) => ((threads.walk)(course, lot.clone(), monitor)?, lot.end),
                None => self.run_alone(course, lot, monitor)?,
            };
            if finding != Finding::Nothing {
                return Ok(finding);
            }
            *done = end;
        }
        Ok(Finding::Nothing)
    }

    /// Walks beneath all the roots at once, on this thread.
    pub(super) fn run_whole<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        course: &Course<P, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Finding, Interrupt> {
        Ok(self.run_alone(course, 0..course.roots.len(), monitor)?.0)
    }

    /// Walks beneath `lot`, or goes on with the one that was paused. It also gives the end of that.
    fn run_alone<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        course: &Course<P, C>,
        lot: Range<usize>,
        monitor: &mut Monitor<C>,
    ) -> Result<(Finding, usize), Interrupt> {
        if self.lot.is_none() {
            self.recent = Recent::new(course, monitor)?;
            self.walk.begin(lot.clone(), monitor);
        }
        let end = self.lot.get_or_insert(lot).end;
        let mut guide =
            Outward { course, recent: mem::replace(&mut self.recent, Recent::empty()), is_shared: false };
        let finding = self.walk.resume(&mut guide, monitor);
        self.recent = guide.recent;
        let finding = finding?;
        self.recent.free(monitor);
        self.lot = None;
        Ok((finding, end))
    }
}
