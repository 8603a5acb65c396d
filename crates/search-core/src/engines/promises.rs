//! Testing what a problem promises, on the states nearest to its ends.
//!
//! A search cannot see a step that its problem leaves out. These tests catch the usual slips, and `check` examines
//! every state. Their calls of the problem are not counted as expansions, but they keep within the limits.

use std::hash::Hash;

use crate::memory::heap_bytes;
use crate::problem::{
    Arithmetic, Cost, Failure, Indirect, Problem, Reverse, Slack, passable_steps, priced_steps,
};
use crate::run::{Monitor, Promise, Reason, Solution, Verdict};
use crate::store::Visited;

/// How many steps are tested before a solution is returned, which must stay quick.
const FEW_STEPS: usize = 256;
/// How many are tested before `Unsolvable` is returned, or a table that many searches will trust.
pub(crate) const MANY_STEPS: usize = 1 << 14;

/// Stops unless a state that [`Reverse::goals`] lists is a goal.
pub(crate) fn confirm_goal<C: Cost, P: Problem<C>>(problem: &P, listed: &P::State) -> Result<(), Reason> {
    if problem.is_goal(listed) { Ok(()) } else { Err(Reason::WrongGoals) }
}

/// Stops if the starts, which have had steps, now have none.
///
/// That happens if the user's closure keeps a visited set of its own. A search that asks it twice about a state then finds
/// nothing, and would wrongly say that there is no solution.
#[cold]
pub(crate) fn confirm_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let mut has_steps = false;
    for start in problem.starts() {
        monitor.tick()?;
        Indirect(problem).successors(&start, |_, _| has_steps = true);
        if has_steps {
            return Ok(());
        }
    }
    Err(Reason::MissingStep)
}

/// What a search from both ends has `found`, unless a false promise of `undoable` may have hidden something better.
/// It looks only at states that a search from the starts would expand, since the problem may fail on others.
pub(crate) fn confirm_from_both_ends<C: Cost, P: Problem<C>>(
    problem: &P,
    found: Option<Solution<P::State, P::Label, C>>,
    promise: Promise,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let is_nearer = |path: Extent<C>| match (&found, promise) {
        (Some(best), Promise::FewestSteps) => path.steps < best.length(),
        (Some(best), Promise::LeastCost) => path.cost < best.cost(),
        (None, _) => true,
    };
    if let Some(best) = found.as_ref().filter(|_| problem.reverse().is_some_and(Reverse::is_undoable)) {
        best.states()
            .array_windows()
            .try_for_each(|[from, to]| confirm_undone(problem, from, to).map(drop))?;
    }
    test_undoable(problem, if found.is_some() { FEW_STEPS } else { MANY_STEPS }, &is_nearer, monitor)?;
    Ok(found)
}

/// Stops if an [undoable](Reverse::is_undoable) problem has a step that no step undoes, or a goal that it does not
/// list, on a path from a start that `is_near` accepts.
pub(crate) fn test_undoable<C: Cost, P: Problem<C>>(
    problem: &P,
    steps: usize,
    is_near: &dyn Fn(Extent<C>) -> bool,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let Some(reverse) = problem.reverse().filter(|reverse| reverse.is_undoable()) else { return Ok(()) };
    let is_near = |path: Extent<C>| {
        is_near(path) && !Slack::of(problem, path.steps).exceeds_ceiling(problem, path.cost)
    };
    let test = |from: &P::State, to: &P::State, _| {
        let mut looked_at = confirm_undone(problem, from, to)?;
        let is_unlisted = problem.is_goal(to)
            && !reverse.goals().into_iter().inspect(|_| looked_at += 1).any(|goal| goal == *to);
        if is_unlisted { Err(Reason::WrongGoals) } else { Ok(looked_at) }
    };
    let list = |state: &P::State, most| steps_from(problem, state, most);
    test_steps(problem.starts(), list, steps, is_near, test, monitor)
}

/// Stops unless `to` has a step back to `from`, and gives the number of its steps.
fn confirm_undone<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<usize, Reason> {
    let (mut is_undone, mut steps) = (false, 0);
    let note = |_, back| (is_undone, steps) = (is_undone || back == *from, steps + 1);
    passable_steps(&Indirect(problem), to, note);
    if is_undone { Ok(steps) } else { Err(Reason::NotUndoable) }
}

/// The length and the cost of a path.
#[derive(Clone, Copy)]
pub(crate) struct Extent<C> {
    pub(super) steps: usize,
    pub(super) cost: C,
}

/// The first steps from `state`, up to `most`, with their costs.
pub(crate) fn steps_from<C: Cost, P: Problem<C>>(
    problem: &P,
    state: &P::State,
    most: usize,
) -> Result<Vec<(P::State, C)>, Failure> {
    let mut steps = Vec::new();
    let keep = |_, next, cost| steps.extend((steps.len() < most).then_some((next, cost)));
    priced_steps(&Indirect(problem), state, keep).map(|()| steps)
}

/// Walks breadth-first from `ends` by the steps that `list` gives, and calls `test` on each with its cost.
///
/// It ends once it has looked at so many `steps`. `test` returns how many further steps it has looked at, which count too.
/// This is not the loop of `Bfs`, since it counts no expansions, and tests each step even if it leads to a known state.
pub(crate) fn test_steps<S: Clone + Eq + Hash, C: Cost>(
    ends: impl IntoIterator<Item = S>,
    list: impl Fn(&S, usize) -> Result<Vec<(S, C)>, Failure>,
    mut steps: usize,
    is_near: impl Fn(Extent<C>) -> bool,
    mut test: impl FnMut(&S, &S, C) -> Result<usize, Reason>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let mut calls = monitor.limits().nodes.saturating_sub(monitor.counts.expanded);
    let mut may_call = || calls.checked_sub(1).inspect(|&left| calls = left).is_some();
    let tested: Result<(), Reason> = monitor.scoped(|monitor| {
        let (mut seen, empty) = (Visited::new(), Extent { steps: 0, cost: C::ZERO });
        for end in ends.into_iter().take(if is_near(empty) { steps } else { 0 }) {
            seen.insert(end, empty, monitor)?;
        }
        let mut id = 0;
        while let Some(from) = seen.states().get(id).filter(|_| steps > 0 && may_call()).cloned() {
            monitor.tick()?;
            let before = seen.notes()[id];
            // A step is tested after the list is complete, since the problem need not allow a call within a call.
            let affordable = monitor.available() / 4 / (size_of::<(S, C)>() + heap_bytes(&from)).max(1);
            for (to, cost) in list(&from, steps.min(affordable))? {
                let path = Extent { steps: before.steps + 1, cost: cost.saturating_plus(before.cost) };
                steps = steps.saturating_sub(1);
                if steps > 0 && is_near(path) && monitor.descend(path.steps).is_ok() && may_call() {
                    steps = steps.saturating_sub(test(&from, &to, cost)?);
                    seen.insert(to, path, monitor)?;
                }
            }
            id += 1;
        }
        Ok(())
    });
    // A test gets as far as the memory allows.
    tested.or_else(|reason| if reason == Reason::Memory { Ok(()) } else { Err(reason) })
}
