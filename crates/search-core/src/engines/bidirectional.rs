//! Bidirectional breadth-first search: two breadth-first searches that take turns, until one finds a state of the other.

use super::bfs::BreadthFirst;
use super::ceiling::OrCapped;
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::problem::{Cost, Direction, Problem, Reverse, passable_steps};
use crate::run::{Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Needs, Parent, ROOT, Ranks, Visited};

/// Breadth-first search from the starts and the goals at once: fewest steps.
///
/// Each side goes about half as deep as [`Bfs`](crate::Bfs), a large saving where states branch
/// widely and goals are few. It needs [`Problem::reverse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

super::builtin!(Bidirectional, "bidirectional", FewestSteps, uses_estimate: false, applies_to: super::needs_reverse);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bidirectional {
    /// The side of the starts, and that of the goals.
    type Work = OrCapped<Option<[BreadthFirst<P::State>; 2]>, P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        super::with_reverse(problem.reverse(), |reverse| {
            work.unless_capped(problem, monitor, |sides, monitor| meet(sides, problem, reverse, monitor))
        })
    }
}

fn meet<C: Cost, P: Problem<C>>(
    sides: &mut Option<[BreadthFirst<P::State>; 2]>,
    problem: &P,
    reverse: &impl Reverse<P::State, C>,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    let side = || BreadthFirst::to_goal(problem, Needs::CheckedIds);
    let ([forward, backward], ranks) =
        (sides.get_or_insert_with(|| [side(), side()]), &super::ranking_of_both_sides(problem));
    [&mut *forward, backward].into_iter().try_for_each(|side| side.visited.grow_in_slices(ranks, monitor))?;
    if forward.visited.len() == 0 {
        if let Some(start) = forward.add_starts(problem, ranks, monitor)? {
            let path = vec![forward.visited.states[start].clone()];
            return Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?));
        }
        for goal in reverse.goals() {
            backward.visited.insert_with(goal, Parent(ROOT), ranks, monitor)?;
        }
        (0..backward.visited.len()).try_for_each(|id| confirm_goal(problem, &backward.visited.states[id]))?;
    }

    // While the sides share no state, no solution is as short as their depths together. So the
    // first state that they share lies on a shortest one.
    let [from_start, from_goal] = loop {
        if forward.is_between_layers() && backward.is_between_layers() {
            if forward.queued() == 0 || backward.queued() == 0 {
                if forward.visited.notes().last().is_some_and(|parent| parent.0 != ROOT) {
                    confirm_steps(problem, monitor)?;
                }
                return Ok(confirm_from_both_ends(problem, None, Promise::FewestSteps, monitor)?);
            }
            let smaller = if forward.queued() <= backward.queued() { &mut *forward } else { &mut *backward };
            smaller.begin_layer();
            monitor.proved_steps(forward.depth + backward.depth);
            monitor.descend(forward.depth + backward.depth)?;
        }
        let (direction, own, other) = if backward.is_between_layers() {
            (Direction::Forward, &mut *forward, &backward.visited)
        } else {
            (Direction::Backward, &mut *backward, &forward.visited)
        };
        let towards = Towards { direction, problem, reverse, other, ranks };
        if let Some(id) = own.expand_up_to(own.layer_end, &towards, ranks, monitor)? {
            let twin = other.find_with(&own.visited.states[id], ranks).ok_or(Reason::MissingStep)?;
            break if direction == Direction::Forward { [id, twin] } else { [twin, id] };
        }
    };
    let [ahead, behind] = [forward, backward].map(|side| std::mem::take(&mut side.visited).without_index());
    let path = behind.follow_back(ahead.into_path(from_start, problem)?, from_goal, problem)?;
    drop(behind);
    let found = Solution::played(problem, path, Promise::FewestSteps)?;
    Ok(confirm_from_both_ends(problem, Some(found), Promise::FewestSteps, monitor)?)
}

/// The problem that one side solves: its steps lead in one direction, and its goals are the states of the other side.
struct Towards<'a, P: Problem<C>, C: Cost, R, K> {
    direction: Direction,
    problem: &'a P,
    reverse: &'a R,
    other: &'a Visited<P::State, Parent>,
    ranks: &'a K,
}

impl<P: Problem<C>, C: Cost, R: Reverse<P::State, C>, K: Ranks<P::State>> Problem
    for Towards<'_, P, C, R, K>
{
    type State = P::State;
    type Label = ();

    /// The side has its first states already.
    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        []
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.other.find_with(state, self.ranks).is_some()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut((), P::State)) {
        match self.direction {
            Direction::Forward => passable_steps(self.problem, state, |_, next| emit((), next)),
            Direction::Backward => self.reverse.predecessors(state, |previous| emit((), previous)),
        }
    }
}
