//! A problem with its steps turned round.

use std::cell::Cell;

use crate::problem::failure::FailureCell;
use crate::problem::{Cost, Directed, Direction, Failure, Fallible, Problem, Reverse, forward};

/// The problem that [`Problem::with_reversed_steps`] makes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reversed<P> {
    inner: P,
    failure: FailureCell,
}

impl<P> Reversed<P> {
    pub(crate) fn new(inner: P) -> Self {
        Self { inner, failure: FailureCell::default() }
    }
}

impl<C: Cost, P: Problem<C>> Problem<C> for Reversed<P> {
    type State = P::State;
    type Label = C;

    forward!(inner: max_cost, rounding, known_unsolvable, has_unit_costs);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        // A problem that has failed tells the search so when it is asked for its starts, as `witness.rs` explains.
        drop(self.inner.starts());
        self.failure.report();
        self.inner.reverse().into_iter().flat_map(Reverse::goals)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.inner.starts().into_iter().any(|start| start == *state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(C, P::State)) {
        let (Some(reverse), None) = (self.inner.reverse(), self.failure.report()) else { return };
        let failure = &Cell::new(None);
        Directed { direction: Direction::Backward, problem: &self.inner, reverse, failure }
            .successors(state, emit);
        failure.get().into_iter().for_each(|failure| self.failure.set(failure));
    }

    fn cost(&self, _: &P::State, &cost: &C) -> C {
        cost
    }

    fn estimate(&self, state: &P::State) -> C {
        self.inner.reverse().map_or(C::ZERO, |reverse| reverse.estimate_from_start(state))
    }

    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.failure.get())
    }
}

impl<C: Cost, P: Fallible<C>> Fallible<C> for Reversed<P> {
    type Error = P::Error;

    forward!(inner: take_error);
}
