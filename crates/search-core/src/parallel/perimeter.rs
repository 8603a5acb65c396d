//! Perimeter search on all threads, which share the roots of each walk.

use std::ops::Range;
use std::sync::Mutex;

use crate::engines::{needs_reverse, strategy, with_reverse};
use crate::perimeter::Around;
use crate::perimeter::around::search_beside;
use crate::perimeter::goal_side::GoalSide;
use crate::perimeter::outward::{Outward, WalkJob};
use crate::perimeter::walker::Threads;
use crate::problem::source::lock;
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Engine, Limits, Monitor, Reason, Verdict};

/// [`Perimeter`](crate::Perimeter) on the threads of the current `rayon` pool.
///
/// It gives the same solution, but its counts vary from run to run, and it cannot be paused. Under a node limit it stays
/// on one thread, to keep that exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParPerimeter;

strategy!(ParPerimeter, "perimeter", FewestSteps, uses_estimate: true);

impl ParPerimeter {
    /// [`Perimeter::around`](crate::Perimeter::around) on all threads.
    pub fn around<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
        problem: P,
        limits: &Limits,
    ) -> Around<P, C> {
        Around::new(problem, limits, all_threads)
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParPerimeter {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        with_reverse(problem.reverse(), |_| search_beside(&mut None, problem, all_threads, monitor))
    }

    fn applies_to(&self, problem: &P) -> Result<(), Reason> {
        needs_reverse(problem)
    }
}

/// The threads of the current pool. Under a node limit there are none, to keep that exact.
fn all_threads<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
    monitor: &Monitor<C>,
) -> Option<Threads<P, C>> {
    let walk = |job: &WalkJob<P, C>, roots: Range<usize>, monitor: &mut Monitor<C>| {
        let memory = monitor.available() / rayon::current_num_threads();
        let guide = |monitor: &mut Monitor<C>| {
            Ok(Outward { job, recent: job.recent(memory, monitor)?, is_shared: true })
        };
        Ok(super::walk::on_all_threads(roots, guide, monitor)?.0)
    };
    let count = rayon::current_num_threads();
    (count > 1 && monitor.limits().max_nodes().is_none()).then_some(Threads { count, walk })
}

/// An engine that is [`ParPerimeter::around`](crate::ParPerimeter::around) for cases that are problems of their own.
///
/// Whoever gives it several problems promises that they differ only in their starts. It keeps its filters between those
/// whose [`Reverse`] [is complete](Reverse::is_complete), and charges them to each search. Give it one at a time.
pub struct SharedPerimeter<S>(Mutex<Option<Box<GoalSide<S>>>>);

opaque_debug!([S] SharedPerimeter<S>);

impl<S> Default for SharedPerimeter<S> {
    fn default() -> Self {
        Self(None.into())
    }
}

strategy!(SharedPerimeter<S>, "perimeter", FewestSteps, uses_estimate: true, for [S: Send]);

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for SharedPerimeter<P::State> {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        if !problem.reverse().is_some_and(Reverse::is_complete) {
            return ParPerimeter.search(problem, monitor);
        }
        let mut goals = lock(&self.0).take();
        let verdict = search_beside(&mut goals, problem, all_threads, monitor);
        *lock(&self.0) = goals;
        verdict
    }

    fn applies_to(&self, problem: &P) -> Result<(), Reason> {
        needs_reverse(problem)
    }
}
