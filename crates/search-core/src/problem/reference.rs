//! A reference to a problem is a problem, so that whatever owns one can borrow it instead.

use super::{Failure, Fallible, Problem, Ranking, Reverse};

impl<P: Problem + ?Sized> Problem for &P {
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
    fn cost(&self, from: &P::State, label: &P::Label) -> u64 {
        P::cost(self, from, label)
    }

    #[inline(always)]
    fn cost_scale(&self) -> Option<f64> {
        P::cost_scale(self)
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> u64 {
        P::estimate(self, state)
    }

    #[inline(always)]
    fn ranking(&self) -> Option<impl Ranking<P::State>> {
        P::ranking(self)
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State>> {
        P::reverse(self)
    }

    fn known_unsolvable(&self) -> bool {
        P::known_unsolvable(self)
    }

    fn failure(&self) -> Option<Failure> {
        P::failure(self)
    }
}

impl<P: Fallible + ?Sized> Fallible for &P {
    type Error = P::Error;

    fn take_error(&self) -> Option<P::Error> {
        P::take_error(self)
    }
}
