//! A problem seen from either end.

use std::cell::Cell;

use super::{Arithmetic, Cost, Failure, Problem, Reverse, Witness, forward, priced_steps};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    /// The starts are the goals, and steps lead to predecessors.
    Backward,
}

impl Direction {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A problem as one side of a search from both ends sees it. A step's label is its cost, and no state is a goal.
pub(crate) struct Directed<'a, P, R> {
    pub(crate) direction: Direction,
    pub(crate) problem: &'a P,
    pub(crate) reverse: &'a R,
    /// The failure, if working out the cost of a backward step has met a negative cost or a NaN.
    pub(crate) failure: &'a Cell<Option<Failure>>,
}

/// The costs of the steps from one state.
pub(crate) struct StepCosts<C> {
    /// The least cost of a step to the state that was asked about, if there is such a step.
    pub(crate) to_target: Option<C>,
    /// The least cost of any step.
    pub(crate) least: C,
}

/// Finds the cost of the step from `from` to `target` by listing all successors of `from`.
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

impl<C: Cost, P: Problem<C>, R: Reverse<P::State, C>> Problem<C> for Directed<'_, P, R> {
    type State = P::State;
    type Label = C;

    forward!(problem: rounding, max_cost);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let is_forward = self.direction == Direction::Forward;
        let starts = is_forward.then(|| self.problem.starts()).into_iter().flatten();
        starts.chain((!is_forward).then(|| self.reverse.goals()).into_iter().flatten())
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    /// A listed predecessor that has no step here is left out.
    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(C, P::State)) {
        if self.direction == Direction::Forward {
            return self
                .problem
                .successors(state, |label, next| emit(self.problem.cost(state, &label), next));
        }
        self.reverse.predecessors(state, |previous| {
            let cost = self.reverse.step_cost(&previous, state).or_else(|| {
                let costs = step_costs(self.problem, &previous, state);
                if let Err(failure) = costs
                    && !Witness::absorbs(failure)
                {
                    self.failure.set(Some(failure));
                }
                costs.ok()?.to_target
            });
            if let Some(cost) = cost {
                emit(cost, previous);
            }
        });
    }

    fn cost(&self, _: &P::State, &cost: &C) -> C {
        cost
    }
}
