//! A problem seen from its goals, as a problem of its own.

use std::cell::Cell;

use super::{Arithmetic, Cost, Failure, Problem, Reverse, priced_steps};

/// Its starts are the goals, and its steps lead to predecessors. A step's label is its cost.
pub(crate) struct Backwards<'a, P, R> {
    pub(crate) problem: &'a P,
    pub(crate) reverse: &'a R,
    /// That of a bad cost which it met.
    pub(crate) failure: Cell<Option<Failure>>,
}

/// The costs of the steps from one state.
pub(crate) struct StepCosts<C> {
    /// The least of those to the state that was asked about.
    pub(crate) to_target: Option<C>,
    /// The least of all.
    pub(crate) least: C,
}

pub(crate) fn step_costs<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
    target: &P::State,
) -> Result<StepCosts<C>, Failure> {
    let (mut costs, slack) =
        (StepCosts { to_target: None, least: C::INFINITY }, super::Slack::of(problem, 0));
    priced_steps(problem, from, |_, next, cost| {
        costs.least = costs.least.lesser(cost);
        if next == *target {
            costs.to_target = Some(slack.least(costs.to_target, cost));
        }
    })?;
    Ok(costs)
}

impl<C: Cost, P: Problem<C>, R: Reverse<P::State, C>> Problem<C> for Backwards<'_, P, R> {
    type State = P::State;
    type Label = C;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.reverse.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    /// A listed predecessor that has no step here is left out.
    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(C, P::State)) {
        self.reverse.predecessors(state, |previous| {
            let cost = self.reverse.step_cost(&previous, state).or_else(|| {
                let costs = step_costs(self.problem, &previous, state);
                costs.inspect_err(|&failure| self.failure.set(Some(failure))).ok()?.to_target
            });
            if let Some(cost) = cost {
                emit(cost, previous);
            }
        });
    }

    #[inline(always)]
    fn cost(&self, _: &P::State, &cost: &C) -> C {
        cost
    }

    fn rounding(&self) -> f64 {
        self.problem.rounding()
    }

    #[inline(always)]
    fn max_cost(&self) -> Option<C> {
        self.problem.max_cost()
    }
}
