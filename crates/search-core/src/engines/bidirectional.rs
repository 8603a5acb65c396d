//! Bidirectional breadth-first search.

use std::hash::Hash;
use std::mem;

use super::breadth_first::{self, BreadthFirst, Steps};
use super::capped::Capped;
use super::promises::{confirm_from_both_ends, confirm_goal, confirm_steps};
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Needs, ROOT, Ranks};

/// Breadth-first search from the starts and the goals at once: fewest steps.
///
/// Each side goes about half as deep as [`Bfs`](crate::Bfs), a large saving where states branch
/// widely and goals are few. It needs [`Problem::reverse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

super::builtin!(Bidirectional, "bidirectional", FewestSteps, uses_estimate: false, applies_to: super::needs_reverse);

/// The [work](Pausable::Work) of [`Bidirectional`].
pub struct BidirectionalWork<S, C> {
    /// Under a ceiling on the cost, this searches in place of the two sides.
    capped: Option<Box<Capped<S, C>>>,
    forward: BreadthFirst<S>,
    backward: BreadthFirst<S>,
}

opaque_debug!([S, C] BidirectionalWork<S, C>);

impl<S: Clone + Eq + Hash, C> Default for BidirectionalWork<S, C> {
    fn default() -> Self {
        Self {
            capped: None,
            forward: BreadthFirst::new(Needs::CheckedIds),
            backward: BreadthFirst::new(Needs::CheckedIds),
        }
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bidirectional {
    type Work = BidirectionalWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let reverse = problem.reverse().ok_or(Reason::NotReversible)?;
        if problem.max_cost().is_some() {
            return work.capped.get_or_insert_default().solve(problem, monitor);
        }
        let BidirectionalWork { forward, backward, .. } = work;
        let (ahead, behind) = (&mut breadth_first::forward(problem), &mut breadth_first::backward(reverse));
        let ranks = &super::ranking_of_both_sides(problem);
        if forward.visited.len() == 0 {
            forward.visited.use_keys_of(problem);
            backward.visited.use_keys_of(problem);
            let starts = forward.along(ahead, ranks, |state| problem.is_goal(state));
            if let Some(start) = starts.add_starts(problem.starts(), monitor)? {
                let path = vec![forward.visited.state(start).clone()];
                return Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?));
            }
            backward.along(behind, ranks, |_| false).add_starts(reverse.goals(), monitor)?;
            (0..backward.visited.len())
                .try_for_each(|id| confirm_goal(problem, backward.visited.state(id)))?;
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
                let steps = forward.depth + backward.depth;
                monitor.proved_steps(steps);
                monitor.descend(steps)?;
            }
            if let Some(meeting) = expand_towards(forward, ahead, backward, ranks, monitor)? {
                break (meeting.own, meeting.other);
            }
            if let Some(meeting) = expand_towards(backward, behind, forward, ranks, monitor)? {
                break (meeting.other, meeting.own);
            }
        };
        let BidirectionalWork { forward, backward, .. } = mem::take(work);
        let mut path = forward.visited.into_path(from_start, problem)?;
        backward.visited.without_index().follow_back(&mut path, from_goal, |parent| parent.0, problem)?;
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
    side: &mut BreadthFirst<S>,
    steps: &mut impl Steps<S, Label = ()>,
    other: &BreadthFirst<S>,
    ranks: &impl Ranks<S>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<Option<Meeting>, Interrupt> {
    let found = side
        .along(steps, ranks, |state| other.visited.find_with(state, ranks).is_some())
        .expand_layer(monitor)?;
    Ok(found.and_then(|own| {
        Some(Meeting { own, other: other.visited.find_with(side.visited.state(own), ranks)? })
    }))
}
