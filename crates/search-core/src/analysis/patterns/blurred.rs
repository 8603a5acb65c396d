//! A problem whose states are blurred after every step.

use crate::problem::{Cost, Problem, Reverse, forward};

/// It has no ranking, since the original one need not cover blurred states.
pub(super) struct Blurred<'a, P, F> {
    pub(super) problem: &'a P,
    pub(super) blur: &'a F,
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> P::State> Problem<C> for Blurred<'_, P, F> {
    type State = P::State;
    type Label = P::Label;

    forward!(problem: cost, rounding, failure);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts().into_iter().map(|start| (self.blur)(&start))
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.goals().into_iter().any(|goal| goal == *state)
    }

    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        self.problem.successors(state, |label, next| emit(label, (self.blur)(&next)));
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        Some(self)
    }
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> P::State> Reverse<P::State, C> for Blurred<'_, P, F> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.reverse().into_iter().flat_map(Reverse::goals).map(|goal| (self.blur)(&goal))
    }

    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::State)) {
        if let Some(reverse) = self.problem.reverse() {
            reverse.predecessors(state, |previous| emit((self.blur)(&previous)));
        }
    }
}
