//! Bidirectional breadth-first search.

use std::hash::Hash;
use std::mem;

use super::breadth_first::{self, BreadthFirst, Rules, Steps};
use super::capped::Capped;
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Parent, ROOT, StateSet, Visited, hash};

/// Breadth-first search from the starts and the goals at once: fewest steps.
///
/// Each side goes about half as deep as [`Bfs`](crate::Bfs), a large saving where states branch
/// widely and goals are few. It needs [`Problem::reverse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

super::builtin!(Bidirectional, "bidirectional", FewestSteps, uses_estimate: false, applies_to: super::needs_reverse);

type Side<S> = BreadthFirst<Visited<S, Parent>>;

pub struct Work<S: Clone + Eq + Hash, C> {
    /// Under a ceiling on the cost, this searches in place of the two sides.
    capped: Option<Box<Capped<S, C>>>,
    forward: Side<S>,
    backward: Side<S>,
}

impl<S: Clone + Eq + Hash, C> Default for Work<S, C> {
    fn default() -> Self {
        Self { capped: None, forward: Side::new(Visited::new()), backward: Side::new(Visited::new()) }
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bidirectional {
    type Work = Work<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        if problem.max_cost().is_some() {
            return work.capped.get_or_insert_default().solve(problem, monitor);
        }
        let Work { forward, backward, .. } = work;
        if forward.visited.len() == 0 {
            let rules = Rules {
                steps: breadth_first::forward(problem),
                key: hash,
                is_wanted: |state: &_| problem.is_goal(state),
            };
            if let Some(start) = forward.add_starts(problem.starts(), &rules, monitor)? {
                let path = vec![forward.visited.state(start).clone()];
                return Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?));
            }
            let rules =
                Rules { steps: breadth_first::backward(reverse), key: hash, is_wanted: |_: &_| false };
            backward.add_starts(reverse.goals(), &rules, monitor)?;
            backward.visited.states().iter().try_for_each(|goal| confirm_goal(problem, goal))?;
        }

        // While the sides share no state, no solution is as short as their depths together. So the
        // first state that they share lies on a shortest one.
        let (from_start, from_goal) = loop {
            if forward.is_between_layers() && backward.is_between_layers() {
                if forward.queued() == 0 || backward.queued() == 0 {
                    if forward.visited.notes().last().is_some_and(|parent| parent.0 != ROOT) {
                        confirm_steps(problem, monitor)?;
                    }
                    return Ok(confirm_from_both_ends(problem, None, Promise::FewestSteps, monitor)?);
                }
                if forward.queued() <= backward.queued() {
                    forward.begin_layer();
                } else {
                    backward.begin_layer();
                }
                let steps = forward.depth() + backward.depth();
                monitor.proved_steps(steps);
                monitor.descend(steps)?;
            }
            if let Some(meeting) =
                expand_towards(forward, breadth_first::forward(problem), backward, monitor)?
            {
                break (meeting.own, meeting.other);
            }
            if let Some(meeting) =
                expand_towards(backward, breadth_first::backward(reverse), forward, monitor)?
            {
                break (meeting.other, meeting.own);
            }
        };
        let Work { forward, backward, .. } = mem::take(work);
        let mut path = forward.visited.into_path(from_start);
        let rest = backward.visited.into_path(from_goal);
        path.try_reserve_exact(rest.len()).map_err(|_| Reason::Memory)?;
        path.extend(rest.into_iter().rev().skip(1));
        let found = Solution::played(problem, path, Promise::FewestSteps)?;
        Ok(confirm_from_both_ends(problem, Some(found), Promise::FewestSteps, monitor)?)
    }
}

/// The ids of one state on the two sides.
struct Meeting {
    own: usize,
    other: usize,
}

/// Expands what is left of the layer of `side`, up to the first state that `other` has too.
fn expand_towards<S: Clone + Eq + Hash>(
    side: &mut Side<S>,
    steps: impl Steps<S>,
    other: &Side<S>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<Option<Meeting>, Interrupt> {
    let rules = Rules { steps, key: hash, is_wanted: |state: &S| other.visited.find(state).is_some() };
    let found = side.expand_layer(&rules, monitor)?;
    Ok(found.and_then(|own| Some(Meeting { own, other: other.visited.find(side.visited.state(own))? })))
}
