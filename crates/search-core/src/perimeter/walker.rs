//! Running a walk, alone or on all threads.

use std::hash::Hash;
use std::ops::Range;

use super::outward::{Outward, WalkJob};
use super::recent::{Outbound, Recent};
use crate::engines::walk::{Finding, Walk};
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Reason};

/// A walk is made in lots of roots, each of about this many states for each thread. Between two, progress is reported
/// and a filter can be left unfinished.
const LOT: f64 = 1e6;
const LEAST_ROOTS: usize = 16;
/// A walk of fewer states is not worth waking other threads for.
const LEAST_SHARED: f64 = 3e4;

/// How a search uses other threads. `parallel/perimeter.rs` supplies it.
pub(crate) struct Threads<P: Problem<C>, C: Cost> {
    pub(crate) count: usize,
    pub(crate) walk: SharedWalk<P, C>,
}

type SharedWalk<P, C> = fn(&WalkJob<P, C>, Range<usize>, &mut Monitor<C>) -> Result<Finding, Reason>;

/// Gives the threads for a search, or `None` if it is to stay on one.
pub(crate) type ChooseThreads<P, C> = fn(&Monitor<C>) -> Option<Threads<P, C>>;

pub(super) struct Walker<S> {
    walk: Walk<Outbound<S>>,
    /// It is present if the walk has begun and not ended, as during a pause.
    recent: Option<Recent<S>>,
}

impl<S: Clone + Eq + Hash> Walker<S> {
    pub(super) fn new() -> Self {
        Self { walk: Walk::new(), recent: None }
    }

    /// Walks beneath the roots from `done` on, and keeps that up to date.
    pub(super) fn run<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        job: &WalkJob<P, C>,
        done: &mut usize,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Finding, Interrupt> {
        let (roots, threads) = (job.roots.len(), threads.filter(|_| job.work > LEAST_SHARED));
        let size = (u64::from_real(roots as f64 * LOT / job.work) as usize).max(LEAST_ROOTS);
        let size = size.saturating_mul(threads.map_or(1, |threads| threads.count));
        while *done < roots {
            let lot = *done..done.saturating_add(size).min(roots);
            let shared = threads.map(|threads| (threads.walk)(job, lot.clone(), monitor));
            // The memory may be enough for the states of one thread, and not for those of all.
            let finding = match shared {
                None | Some(Err(Reason::Memory)) => self.run_alone(job, lot.clone(), monitor)?,
                Some(finding) => finding?,
            };
            if finding != Finding::Nothing {
                return Ok(finding);
            }
            *done = lot.end;
        }
        Ok(Finding::Nothing)
    }

    /// Walks beneath `lot`, or goes on if it was paused there.
    pub(super) fn run_alone<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        job: &WalkJob<P, C>,
        lot: Range<usize>,
        monitor: &mut Monitor<C>,
    ) -> Result<Finding, Interrupt> {
        let recent = if let Some(recent) = self.recent.take() {
            recent
        } else {
            let recent = job.recent(monitor.available(), monitor)?;
            self.walk.begin(lot, monitor);
            recent
        };
        let mut guide = Outward { job, recent, is_shared: false };
        let finding = self.walk.resume(&mut guide, monitor);
        match finding {
            Ok(_) => guide.recent.free(monitor),
            Err(_) => self.recent = Some(guide.recent),
        }
        finding
    }
}
