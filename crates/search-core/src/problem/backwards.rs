//! A problem seen from its goals, as a problem of its own.

use super::{Problem, Reverse};

/// Its starts are the goals, and its steps lead to predecessors. A step's label is its cost.
pub(crate) struct Backwards<'a, P, R> {
    pub(crate) problem: &'a P,
    pub(crate) reverse: &'a R,
}

/// The costs of the steps from one state.
pub(crate) struct StepCosts {
    /// The least of those to the state that was asked about.
    pub(crate) to_target: Option<u64>,
    /// The least of all.
    pub(crate) least: u64,
}

pub(crate) fn step_costs<P: Problem>(problem: &P, from: &P::State, target: &P::State) -> StepCosts {
    let mut costs = StepCosts { to_target: None, least: u64::MAX };
    problem.successors(from, |label, next| {
        let cost = problem.cost(from, &label);
        costs.least = costs.least.min(cost);
        if next == *target {
            costs.to_target = Some(costs.to_target.map_or(cost, |other| other.min(cost)));
        }
    });
    costs
}

impl<P: Problem, R: Reverse<P::State>> Problem for Backwards<'_, P, R> {
    type State = P::State;
    type Label = u64;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.reverse.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    /// A listed predecessor that has no step here is left out.
    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(u64, P::State)) {
        self.reverse.predecessors(state, |previous| {
            let cost = self
                .reverse
                .step_cost(&previous, state)
                .or_else(|| step_costs(self.problem, &previous, state).to_target);
            if let Some(cost) = cost {
                emit(cost, previous);
            }
        });
    }

    #[inline(always)]
    fn cost(&self, _: &P::State, &cost: &u64) -> u64 {
        cost
    }
}
