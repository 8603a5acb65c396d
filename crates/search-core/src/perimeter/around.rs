//! Keeping the goals' side from one search to the next.

use super::goal_side::GoalSide;
use super::walker::ChooseThreads;
use super::{Perimeter, PerimeterWork, resume};
use crate::engines::Bfs;
use crate::problem::adapters::{Adapted, WithStarts};
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{
    Claims, Engine, Interrupt, Limits, Monitor, Reason, Report, Verdict, verdict_without_search,
};

/// A problem with another start, and its own reverse.
type Restarted<P, C> = Adapted<P, WithStarts<<P as Problem<C>>::State, true>>;

/// Searches from any start to the goals of one problem. [`Perimeter::around`] makes it.
///
/// It keeps what it has learnt around the goals, and learns more once the searches so far have cost as much as that
/// would. A quick search never waits for a large filter. The memory limit covers all that it keeps, and the other
/// limits each search. A search that reaches the memory limit, is cancelled or fails leaves nothing behind.
pub struct Around<P: Problem<C>, C: Cost = u64> {
    problem: Restarted<P, C>,
    limits: Limits,
    choose_threads: ChooseThreads<Restarted<P, C>, C>,
    goals: Option<Box<GoalSide<P::State>>>,
}

opaque_debug!([P: Problem<C>, C: Cost] Around<P, C>);

impl<P: Problem<C>, C: Cost> Around<P, C> {
    pub(crate) fn new(
        problem: P,
        limits: &Limits,
        choose_threads: ChooseThreads<Restarted<P, C>, C>,
    ) -> Self {
        let problem = Adapted { inner: problem, change: WithStarts(Vec::new()) };
        Self { problem, limits: limits.clone(), choose_threads, goals: None }
    }

    /// The fewest steps from `start` to a goal.
    ///
    /// Unless the problem's [`Reverse`] [is complete](Reverse::is_complete), as it is after
    /// [`undoable`](Problem::undoable), it holds only for the problem's own starts. Any other is then searched by [`Bfs`].
    /// So `undoable` must list every goal here, even those that the problem's starts cannot reach, which `check` does not see.
    pub fn solve_from(&mut self, start: P::State) -> Report<P::State, P::Label, C> {
        let (inner, monitor) = (&self.problem.inner, &mut Monitor::new::<P::State>(&self.limits));
        let is_covered = inner.reverse().is_some_and(Reverse::is_complete)
            || inner.starts().into_iter().any(|own| own == start);
        self.problem.change.0 = vec![start];
        let problem = &self.problem;
        let verdict = match verdict_without_search(problem, Perimeter.applies_to(problem)) {
            Some(verdict) => verdict,
            None if is_covered => search_beside(&mut self.goals, problem, self.choose_threads, monitor),
            None if problem.starts().into_iter().all(|start| problem.rules_out(&start)) => Ok(None),
            None => Bfs.search(problem, monitor),
        };
        Claims::of(&Perimeter).conclude(problem, verdict, monitor)
    }

    /// The problem that it was made with.
    pub fn problem(&self) -> &P {
        &self.problem.inner
    }
}

/// Searches with the goals' side that is `kept`, and leaves it there if it can be trusted.
pub(crate) fn search_beside<P: Problem<C>, C: Cost>(
    kept: &mut Option<Box<GoalSide<P::State>>>,
    problem: &P,
    choose_threads: ChooseThreads<P, C>,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let (mut work, mut goals) = (PerimeterWork::default(), kept.take());
    let is_of_use = goals.as_mut().map_or(Ok(false), |goals| goals.take_up(problem, monitor));
    work.own = (None, goals.filter(|_| is_of_use != Ok(false)));
    let verdict = is_of_use
        .and_then(|_| resume(&mut work, problem, choose_threads, monitor).map_err(Interrupt::into_reason));
    // After a failure or a cancel, the problem may have left steps out.
    if matches!(verdict, Ok(_) | Err(Reason::Time | Reason::Nodes | Reason::Depth))
        && monitor.confirm_at_end(problem).is_ok()
    {
        *kept = work.own.1;
    }
    verdict
}
