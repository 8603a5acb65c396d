//! Some of a problem's states and steps, as a problem of their own.

use crate::analysis::graph::Graph;
use crate::engines::Dijkstra;
use crate::engines::best_first::{BestFirst, Rules};
use crate::problem::{Arithmetic, Cost, Problem, Slack, delegate};
use crate::run::{Monitor, Reason};
use crate::store::Needs;

pub(super) struct Part<'a, P, F, G> {
    pub(super) problem: &'a P,
    pub(super) has_state: F,
    /// The cost of a path to a state, from which its steps must keep within the ceiling. A state
    /// without one has no steps.
    pub(super) cost_to: G,
    pub(super) slack: Slack,
}

impl<C: Cost, P: Problem<C>, F, G> Problem<C> for Part<'_, P, F, G>
where
    F: Fn(&P::State) -> bool,
    G: Fn(&P::State) -> Option<C>,
{
    type State = P::State;
    type Label = P::Label;

    delegate!(problem: is_goal, cost, failure);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts().into_iter().filter(&self.has_state)
    }

    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        let (problem, Some(cost)) = (self.problem, (self.cost_to)(state)) else { return };
        let is_too_dear = |label: &P::Label| {
            self.slack.exceeds_ceiling(problem, cost.saturating_plus(problem.cost(state, label)))
        };
        problem.successors(state, |label, next| {
            if (self.has_state)(&next) && (problem.max_cost().is_none() || !is_too_dear(&label)) {
                emit(label, next);
            }
        });
    }
}

/// [`Graph::of`] the steps that some path within the problem's ceiling takes, or of all if it has none.
pub(super) fn within_ceiling<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<C>,
) -> (Graph<P::State, C>, Result<(), Reason>) {
    if problem.max_cost().is_none() {
        return Graph::of(problem, monitor);
    }
    let ranks = &problem.ranking();
    let (mut search, rules) =
        (BestFirst::new(Needs::Ids, problem, monitor), Rules { problem, order: Dijkstra, ranks });
    let walked = search.add_starts(&rules, monitor).and_then(|()| {
        while let Some(id) = search.close_next(&rules, monitor)? {
            search.expand(id, &rules, monitor)?;
        }
        Ok(())
    });
    // After a stop no layer is known to be complete, so the graph is left empty.
    let cost_to = |state: &P::State| {
        walked
            .ok()
            .and_then(|()| search.visited().notes()[search.visited().find_with(state, ranks)?].closed_cost())
    };
    let part = Part {
        problem,
        has_state: |state: &P::State| cost_to(state).is_some(),
        cost_to,
        slack: search.slack(),
    };
    let (graph, mapped) = Graph::of(&part, monitor);
    (graph, walked.and(mapped))
}
