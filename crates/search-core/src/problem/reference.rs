//! A reference to a problem is a problem, so that whatever owns one can borrow it instead.

use super::{Cost, Fallible, Problem, Reverse, delegate};

impl<C: Cost, P: Problem<C> + ?Sized> Problem<C> for &P {
    type State = P::State;
    type Label = P::Label;

    delegate!(*: starts, is_goal, cost, rounding, max_cost, estimate, ranking, keying, known_unsolvable, failure);
    delegate!(*: has_unit_costs, move_rule, representative, symmetric_hash);

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        P::successors(self, state, emit);
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        P::reverse(self)
    }
}

impl<C: Cost, P: Fallible<C> + ?Sized> Fallible<C> for &P {
    type Error = P::Error;

    fn take_error(&self) -> Option<P::Error> {
        P::take_error(self)
    }
}
