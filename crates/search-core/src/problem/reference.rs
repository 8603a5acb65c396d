//! A reference to a problem is a problem, so that whatever owns one can borrow it instead.

use super::{Cost, Failure, Fallible, Problem, Ranking, Reverse};

impl<C: Cost, P: Problem<C> + ?Sized> Problem<C> for &P {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        P::successors(self, state, emit);
    }

    #[inline(always)]
    fn cost(&self, from: &P::State, label: &P::Label) -> C {
        P::cost(self, from, label)
    }

    #[inline(always)]
    fn rounding(&self) -> f64 {
        P::rounding(self)
    }

    #[inline(always)]
    fn max_cost(&self) -> Option<C> {
        P::max_cost(self)
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> C {
        P::estimate(self, state)
    }

    #[inline(always)]
    fn ranking(&self) -> Option<impl Ranking<P::State>> {
        P::ranking(self)
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        P::reverse(self)
    }

    fn known_unsolvable(&self) -> bool {
        P::known_unsolvable(self)
    }

    fn failure(&self) -> Option<Failure> {
        P::failure(self)
    }
}

impl<C: Cost, P: Fallible<C> + ?Sized> Fallible<C> for &P {
    type Error = P::Error;

    fn take_error(&self) -> Option<P::Error> {
        P::take_error(self)
    }
}
