//! Keeping the goals' side from one search to the next.

use super::goal_side::GoalSide;
use super::walker::Hire;
use super::{Perimeter, PerimeterWork, resume};
use crate::engines::Bfs;
use crate::problem::{Adapted, Cost, FromStart, Problem, Reverse};
use crate::run::{
    Engine, Interrupt, Limits, Monitor, Reason, Report, Verdict, conclude, verdict_without_search,
};

/// Searches from any start to the goals of one problem. [`Perimeter::around`] makes it.
///
/// It keeps what it has learnt around the goals, and learns more once the searches so far have cost as much as that
/// would. A quick search never waits for a large filter. The memory limit covers all that it keeps, and the other
/// limits each search.
pub struct Around<P: Problem<C>, C: Cost = u64> {
    problem: Adapted<P, FromStart<P::State>>,
    limits: Limits,
    hire: Hire<Adapted<P, FromStart<P::State>>, C>,
    goals: Option<Box<GoalSide<P::State>>>,
}

opaque_debug!([P: Problem<C>, C: Cost] Around<P, C>);

impl<P: Problem<C>, C: Cost> Around<P, C> {
    pub(super) fn new(problem: P, limits: &Limits, hire: Hire<Adapted<P, FromStart<P::State>>, C>) -> Self {
        Self {
            problem: Adapted { inner: problem, change: FromStart(None) },
            limits: limits.clone(),
            hire,
            goals: None,
        }
    }

    /// The fewest steps from `start` to a goal.
    ///
    /// Unless the problem's [`Reverse`] [is complete](Reverse::is_complete), as it is after
    /// [`undoable`](Problem::undoable), it holds only for the problem's own starts. Any other is then searched by [`Bfs`].
    pub fn solve_from(&mut self, start: P::State) -> Report<P::State, P::Label, C> {
        let inner = &self.problem.inner;
        let is_ruled_out = inner.reverse().is_some_and(|reverse| reverse.rules_out(&start));
        let is_covered = inner.reverse().is_some_and(Reverse::is_complete)
            || inner.starts().into_iter().any(|own| own == start);
        self.problem.change.0 = Some(start);
        let (problem, monitor) = (&self.problem, &mut Monitor::new::<P::State>(&self.limits));
        let verdict = match verdict_without_search(&Perimeter, problem) {
            Some(verdict) => verdict,
            None if is_ruled_out => Ok(None),
            None if is_covered => search_beside(&mut self.goals, problem, self.hire, monitor),
            None => Bfs.search(problem, monitor),
        };
        conclude(&Perimeter, problem, verdict, monitor)
    }

    /// The problem that it was made with.
    pub fn problem(&self) -> &P {
        &self.problem.inner
    }
}

/// Searches with the goals' side that is `kept`, and leaves it there if it can be trusted.
pub(super) fn search_beside<P: Problem<C>, C: Cost>(
    kept: &mut Option<Box<GoalSide<P::State>>>,
    problem: &P,
    hire: Hire<P, C>,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let goals = kept.take().filter(|goals| monitor.reserve(goals.bytes).is_ok());
    let mut work = PerimeterWork { goals, ..PerimeterWork::default() };
    let verdict = resume(&mut work, problem, hire, monitor).map_err(Interrupt::into_reason);
    // After a failure or a cancel, the problem may have left steps out.
    if matches!(verdict, Ok(_) | Err(Reason::Time | Reason::Nodes | Reason::Depth))
        && monitor.confirm(problem).is_ok()
    {
        *kept = work.goals;
    }
    verdict
}
