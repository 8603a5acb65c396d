//! Testing what a problem promises of its way back, on the states nearest to either end.
//!
//! A backward search cannot see a step that its problem leaves out. These tests catch the usual slips at once, and
//! `check` examines every state.

use crate::problem::{Cost, Problem, Reverse, passable_steps, priced_steps};
use crate::run::{Monitor, Reason};
use crate::store::Visited;

/// How many steps are looked at from each end before a search, which must stay quick.
pub(crate) const FIRST_STEPS: usize = 256;
/// The same before a verdict of `Unsolvable`, or a table that many searches will trust.
pub(crate) const MANY_STEPS: usize = 1 << 16;

/// Stops unless the goals that `reverse` lists are goals.
pub(crate) fn confirm_goal<C: Cost, P: Problem<C>>(problem: &P, listed: &P::State) -> Result<(), Reason> {
    if problem.is_goal(listed) { Ok(()) } else { Err(Reason::WrongGoals) }
}

/// Stops if an [undoable](Reverse::is_undoable) problem has a step that no step undoes, or lists the wrong goals.
pub(crate) fn test_undoable<C: Cost, P: Problem<C>>(
    problem: &P,
    steps: usize,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let Some(reverse) = problem.reverse().filter(|reverse| reverse.is_undoable()) else { return Ok(()) };
    for goal in reverse.goals() {
        confirm_goal(problem, &goal)?;
        monitor.tick()?;
    }
    test_first_steps(problem, steps, monitor, |from, to, _| {
        let (mut is_undone, mut work) = (false, 0);
        passable_steps(problem, to, |_, back| (is_undone, work) = (is_undone || back == *from, work + 1));
        if !is_undone {
            return Err(Reason::NotUndoable);
        }
        let is_listed = || reverse.goals().into_iter().inspect(|_| work += 1).any(|goal| goal == *to);
        if problem.is_goal(to) && !{ is_listed }() { Err(Reason::WrongGoals) } else { Ok(work) }
    })
}

/// Calls `test` on the steps nearest to the starts, and on those nearest to the goals, with their costs. It gives
/// the number of further steps that it looked at, and each end has `steps` in all.
pub(crate) fn test_first_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    steps: usize,
    monitor: &mut Monitor<impl Cost>,
    mut test: impl FnMut(&P::State, &P::State, C) -> Result<usize, Reason>,
) -> Result<(), Reason> {
    let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
    for is_backward in [false, true] {
        let tested: Result<(), Reason> = monitor.scoped(|monitor| {
            let (mut seen, mut left) = (Visited::<P::State>::compact(), steps);
            let mut add = |end| seen.insert(end, (), monitor).map(drop);
            if is_backward {
                reverse.goals().into_iter().take(steps).try_for_each(&mut add)?;
            } else {
                problem.starts().into_iter().take(steps).try_for_each(&mut add)?;
            }
            let mut id = 0;
            while let Some(from) = seen.states().get(id).filter(|_| left > 0).cloned() {
                let mut status = monitor.tick();
                priced_steps(problem, &from, |_, to, cost| {
                    if left > 0 && status.is_ok() {
                        status = test(&from, &to, cost).map(|work| left = left.saturating_sub(work + 1));
                        if !is_backward {
                            status = status.and_then(|()| seen.insert(to, (), monitor).map(drop));
                        }
                    }
                })?;
                if is_backward {
                    reverse.predecessors(&from, |previous| {
                        if seen.states().len() < steps {
                            status = status.and_then(|()| seen.insert(previous, (), monitor).map(drop));
                        }
                    });
                }
                status?;
                id += 1;
            }
            Ok(())
        });
        // A test gets as far as the memory allows.
        tested.or_else(|reason| if reason == Reason::Memory { Ok(()) } else { Err(reason) })?;
    }
    Ok(())
}
