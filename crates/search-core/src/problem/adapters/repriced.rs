//! The adapter that gives a problem other costs, which may be of another type.

use std::marker::PhantomData;

use crate::problem::failure::FailureCell;
use crate::problem::{Cost, Failure, Fallible, Problem, Reverse, forward, passable_steps};

/// A problem with other costs, made by [`Problem::with_cost`] and its kin. `Old` is the type of those it had.
#[derive(Clone)]
#[must_use]
pub struct Repriced<P, F, Old = u64> {
    inner: P,
    cost: F,
    failure: FailureCell,
    old: PhantomData<Old>,
}

opaque_debug!([P, F, Old] Repriced<P, F, Old>);

impl<P: Problem<Old>, F, Old: Cost> Repriced<P, F, Old> {
    pub(crate) fn new(inner: P, cost: F) -> Self {
        // Dropping an estimate only costs time, but dropping a ceiling would change the answer.
        let failure = FailureCell::holding(inner.max_cost().map(|_| Failure::CeilingBeforeCosts));
        Self { inner, cost, failure, old: PhantomData }
    }
}

impl<C, K, Old, P, F> Problem<C> for Repriced<P, F, Old>
where
    C: Cost,
    K: Cost<C>,
    Old: Cost,
    P: Problem<Old>,
    F: Fn(&P::State, &P::Label) -> K,
{
    type State = P::State;
    type Label = P::Label;

    forward!(inner: is_goal, ranking, keying, known_unsolvable, symmetric_hash, is_unknown_state);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.failure.report();
        self.inner.starts()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        if self.failure.report().is_none() {
            passable_steps(&self.inner, state, |label, next| {
                // Only a real cost can be infinite, so no other need be worked out here.
                if K::ROUNDING == 0.0 || self.failure.admit((self.cost)(state, &label)).is_some() {
                    emit(label, next);
                }
            });
        }
    }

    fn cost(&self, from: &P::State, label: &P::Label) -> C {
        self.failure.admit((self.cost)(from, label)).unwrap_or(C::INFINITY)
    }

    fn rounding(&self) -> f64 {
        K::ROUNDING
    }

    /// A step of infinite real cost is not taken. That could remove the very path that the move rule allows, or break a
    /// symmetry, so real costs drop both.
    fn move_rule(&self, history: u32, label: &P::Label) -> Option<u32> {
        if K::ROUNDING == 0.0 { self.inner.move_rule(history, label) } else { Some(0) }
    }

    fn representative(&self, state: &P::State) -> Option<P::State> {
        self.inner.representative(state).filter(|_| K::ROUNDING == 0.0)
    }

    /// A step of infinite cost is not taken, and the predecessors would still list it.
    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        self.inner.reverse().filter(|_| K::ROUNDING == 0.0).map(|_| self)
    }

    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.failure.get())
    }
}

impl<C: Cost, Old: Cost, P: Problem<Old>, F> Reverse<P::State, C> for Repriced<P, F, Old> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.inner.reverse().into_iter().flat_map(Reverse::goals)
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        if let Some(reverse) = self.inner.reverse() {
            reverse.predecessors(state, emit);
        }
    }

    forward!(reverse: is_undoable, is_complete, can_be_ranked);
    forward!(reverse rules_out(start: &P::State) -> bool);
}

impl<C: Cost, Old: Cost, P: Fallible<Old>, F> Fallible<C> for Repriced<P, F, Old>
where
    Self: Problem<C>,
{
    type Error = P::Error;

    forward!(inner: take_error);
}
