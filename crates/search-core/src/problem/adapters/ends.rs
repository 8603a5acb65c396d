//! A problem's steps, between two other states.

use crate::problem::{Cost, Failure, Fallible, Incident, Problem, Reverse, forward};

/// The problem that [`Problem::with_ends`] makes.
#[derive(Clone, Debug)]
#[must_use]
pub struct WithEnds<P, S> {
    pub(crate) inner: P,
    pub(crate) from: S,
    pub(crate) to: S,
    pub(crate) is_start_unknown: bool,
}

impl<C: Cost, P: Problem<C>> Problem<C> for WithEnds<P, P::State> {
    type State = P::State;
    type Label = P::Label;

    forward!(inner: cost, ranking, max_cost, rounding, has_unit_costs, label_of_cost, move_rule, keying, is_unknown_state);
    forward!(inner successors(state: &P::State, emit: impl FnMut(P::Label, P::State)) -> ());

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        // A problem that has failed tells the search so when it is asked for its starts, as `witness.rs` explains.
        drop(self.inner.starts());
        if self.is_start_unknown {
            Incident::lasting(Failure::UnknownStart).report();
        }
        [self.from.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        *state == self.to
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        self.inner.reverse().filter(|reverse| reverse.is_complete()).map(|_| self)
    }

    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.is_start_unknown.then_some(Failure::UnknownStart))
    }
}

impl<C: Cost, P: Problem<C>> Reverse<P::State, C> for WithEnds<P, P::State> {
    forward!(reverse: is_undoable, is_complete, can_be_ranked);

    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        [self.to.clone()]
    }

    #[inline]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        if let Some(reverse) = self.inner.reverse() {
            reverse.predecessors(state, emit);
        }
    }

    #[inline]
    fn step_cost(&self, from: &P::State, to: &P::State) -> Option<C> {
        self.inner.reverse()?.step_cost(from, to)
    }
}

impl<C: Cost, P: Fallible<C>> Fallible<C> for WithEnds<P, P::State> {
    type Error = P::Error;

    forward!(inner: take_error);
}
