//! Some of a problem's states and steps, as a problem of their own.

use crate::analysis::graph::Graph;
use crate::engines::capped::Capped;
use crate::problem::{Arithmetic, Cost, Failure, Problem, Slack};
use crate::run::{Interrupt, Monitor, Reason};

pub(super) struct Part<'a, P, F, G> {
    pub(super) problem: &'a P,
    pub(super) has_state: F,
    /// The cost and the length of a path to a state, from which its steps must keep within the ceiling. A state
    /// without one has no steps.
    pub(super) path_to: G,
}

impl<C: Cost, P: Problem<C>, F, G> Problem<C> for Part<'_, P, F, G>
where
    F: Fn(&P::State) -> bool,
    G: Fn(&P::State) -> Option<(C, usize)>,
{
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts().into_iter().filter(&self.has_state)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        let (problem, Some((cost, steps))) = (self.problem, (self.path_to)(state)) else { return };
        let is_too_dear = |label: &P::Label| {
            Slack::of(problem, steps + 1)
                .exceeds_ceiling(problem, cost.saturating_plus(problem.cost(state, label)))
        };
        problem.successors(state, |label, next| {
            if (self.has_state)(&next) && (problem.max_cost().is_none() || !is_too_dear(&label)) {
                emit(label, next);
            }
        });
    }

    fn cost(&self, from: &P::State, label: &P::Label) -> C {
        self.problem.cost(from, label)
    }

    fn failure(&self) -> Option<Failure> {
        self.problem.failure()
    }
}

/// Walks to every state within the problem's ceiling, and adds the size of each layer that it completes to `sizes`.
pub(super) fn walk_within_ceiling<C: Cost, P: Problem<C>>(
    problem: &P,
    sizes: &mut Vec<u64>,
    monitor: &mut Monitor<C>,
) -> Result<Capped<P::State, C>, Reason> {
    let (mut walk, mut size) = (Capped::default(), 0);
    loop {
        let next = walk.next(problem, monitor).map_err(Interrupt::into_reason);
        let next = monitor.confirm(problem).and(next)?;
        if size > 0 && next.is_none_or(|id| walk.depth(id) > sizes.len()) {
            monitor.memory.push(sizes, std::mem::take(&mut size))?;
        }
        if next.is_none() {
            return Ok(walk);
        }
        size += 1;
    }
}

/// The graph of the steps that some path within the problem's ceiling takes.
pub(super) fn map_within_ceiling<C: Cost, P: Problem<C>>(
    problem: &P,
    walk: &Capped<P::State, C>,
    monitor: &mut Monitor<C>,
) -> (Graph<P::State, C>, Result<(), Reason>) {
    let path_to = |state: &P::State| walk.cheapest(state);
    Graph::of(&Part { problem, has_state: |state: &P::State| path_to(state).is_some(), path_to }, monitor)
}
