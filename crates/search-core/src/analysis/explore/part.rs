//! Some of a problem's states, as a problem of their own.

use crate::analysis::graph::Graph;
use crate::engines::capped::Capped;
use crate::problem::{Cost, Failure, Problem};
use crate::run::{Interrupt, Monitor, Reason};

pub(super) struct Part<'a, P, F, G> {
    pub(super) problem: &'a P,
    pub(super) has_state: F,
    /// Whether a state keeps its steps.
    pub(super) has_steps: G,
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> bool, G: Fn(&P::State) -> bool> Problem<C>
    for Part<'_, P, F, G>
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
        if (self.has_steps)(state) {
            self.problem.successors(state, |label, next| {
                if (self.has_state)(&next) {
                    emit(label, next);
                }
            });
        }
    }

    fn cost(&self, from: &P::State, label: &P::Label) -> C {
        self.problem.cost(from, label)
    }

    fn failure(&self) -> Option<Failure> {
        self.problem.failure()
    }
}

/// [`Graph::of`] the states that the starts reach within the problem's ceiling, if it has one.
pub(super) fn within_ceiling<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<C>,
) -> (Graph<P::State, C>, Result<(), Reason>) {
    if problem.max_cost().is_none() {
        return Graph::of(problem, monitor);
    }
    let mut within = Capped::default();
    let walked = loop {
        match within.next(problem, monitor) {
            Ok(Some(_)) => {}
            ended => break ended.map(drop).map_err(Interrupt::into_reason),
        }
    };
    // After a stop no layer is known to be complete, so the graph is left empty.
    let has_state = |state: &P::State| walked.is_ok() && within.visited.find(state).is_some();
    let (graph, mapped) = Graph::of(&Part { problem, has_state, has_steps: |_: &P::State| true }, monitor);
    (graph, walked.and(mapped))
}
