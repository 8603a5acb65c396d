//! Problems made from other problems. The methods of [`Problem`] that make them say what each does.
//!
//! An adapter is a [`Change`]: it overrides what it changes, and drops whatever that could make false.

use super::cost::sealed::Convert;
use super::cost::{Cost, FailureCell, choose_scale};
use super::{Absent, DEAD_END, Failure, Fallible, Problem, Ranking, Reverse, rank_by};

/// A problem with one thing changed, made by an adapter such as [`Problem::with_cost`].
#[derive(Clone)]
#[must_use]
pub struct Adapted<P, A> {
    pub(super) inner: P,
    pub(super) change: A,
}

/// What an adapter does to a problem. Each method's default leaves that part as it is.
pub trait Change<P: Problem> {
    /// Which of the problem's promises are still true.
    const KEEPS_ESTIMATE: bool = true;
    const KEEPS_UNSOLVABLE: bool = true;
    const KEEPS_REVERSE: bool = true;
    /// The costs of backward steps, and the estimate back to the starts.
    const KEEPS_BACKWARD_COSTS: bool = true;

    fn starts(&self, inner: &P) -> impl IntoIterator<Item = P::State> {
        inner.starts()
    }

    #[inline(always)]
    fn is_goal(&self, inner: &P, state: &P::State) -> bool {
        inner.is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, inner: &P, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        inner.successors(state, emit);
    }

    #[inline(always)]
    fn cost(&self, inner: &P, from: &P::State, label: &P::Label) -> u64 {
        inner.cost(from, label)
    }

    #[inline(always)]
    fn cost_scale(&self, inner: &P) -> Option<f64> {
        inner.cost_scale()
    }

    #[inline(always)]
    fn estimate(&self, inner: &P, state: &P::State) -> u64 {
        if Self::KEEPS_ESTIMATE { inner.estimate(state) } else { 0 }
    }

    #[inline(always)]
    fn ranking(&self, inner: &P) -> Option<impl Ranking<P::State>> {
        inner.ranking()
    }

    fn is_reversible(&self, inner: &P) -> bool {
        Self::KEEPS_REVERSE && inner.reverse().is_some()
    }

    fn goals(&self, inner: &P) -> impl IntoIterator<Item = P::State> {
        inner.reverse().into_iter().flat_map(Reverse::goals)
    }

    #[inline(always)]
    fn predecessors(&self, inner: &P, state: &P::State, emit: impl FnMut(P::State)) {
        if let Some(reverse) = inner.reverse() {
            reverse.predecessors(state, emit);
        }
    }

    #[inline(always)]
    fn estimate_from_start(&self, inner: &P, state: &P::State) -> u64 {
        inner
            .reverse()
            .filter(|_| Self::KEEPS_BACKWARD_COSTS)
            .map_or(0, |reverse| reverse.estimate_from_start(state))
    }

    fn has_consistent_estimates(&self, inner: &P) -> bool {
        Self::KEEPS_ESTIMATE
            && Self::KEEPS_BACKWARD_COSTS
            && inner.reverse().is_some_and(Reverse::has_consistent_estimates)
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        None
    }
}

impl<P: Problem, A: Change<P>> Problem for Adapted<P, A> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.change.starts(&self.inner)
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.change.is_goal(&self.inner, state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        if self.change.failure().is_none() {
            self.change.successors(&self.inner, state, emit);
        }
    }

    #[inline(always)]
    fn cost(&self, from: &P::State, label: &P::Label) -> u64 {
        self.change.cost(&self.inner, from, label)
    }

    #[inline(always)]
    fn cost_scale(&self) -> Option<f64> {
        self.change.cost_scale(&self.inner)
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> u64 {
        self.change.estimate(&self.inner, state)
    }

    #[inline(always)]
    fn ranking(&self) -> Option<impl Ranking<P::State>> {
        self.change.ranking(&self.inner)
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State>> {
        self.change.is_reversible(&self.inner).then_some(self)
    }

    fn known_unsolvable(&self) -> bool {
        A::KEEPS_UNSOLVABLE && self.inner.known_unsolvable()
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.change.failure())
    }
}

impl<P: Problem, A: Change<P>> Reverse<P::State> for Adapted<P, A> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.change.goals(&self.inner)
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        if self.failure().is_none() {
            self.change.predecessors(&self.inner, state, emit);
        }
    }

    #[inline(always)]
    fn step_cost(&self, from: &P::State, to: &P::State) -> Option<u64> {
        self.inner.reverse().filter(|_| A::KEEPS_BACKWARD_COSTS)?.step_cost(from, to)
    }

    #[inline(always)]
    fn estimate_from_start(&self, state: &P::State) -> u64 {
        self.change.estimate_from_start(&self.inner, state)
    }

    #[inline(always)]
    fn estimate_to_goal(&self, state: &P::State) -> Option<u64> {
        self.inner.reverse().filter(|_| A::KEEPS_ESTIMATE && A::KEEPS_BACKWARD_COSTS)?.estimate_to_goal(state)
    }

    fn has_consistent_estimates(&self) -> bool {
        self.change.has_consistent_estimates(&self.inner)
    }
}

impl<P: Fallible, A: Change<P>> Fallible for Adapted<P, A> {
    type Error = P::Error;

    fn take_error(&self) -> Option<P::Error> {
        self.inner.take_error()
    }
}

#[derive(Clone)]
pub struct WithCost<F>(pub(super) F);

impl<P: Problem, F: Fn(&P::State, &P::Label) -> u64> Change<P> for WithCost<F> {
    const KEEPS_ESTIMATE: bool = false;
    const KEEPS_BACKWARD_COSTS: bool = false;

    #[inline(always)]
    fn cost(&self, _: &P, from: &P::State, label: &P::Label) -> u64 {
        self.0(from, label)
    }

    #[inline(always)]
    fn cost_scale(&self, _: &P) -> Option<f64> {
        None
    }
}

pub struct WithRealCost<F> {
    cost: F,
    scale: f64,
    failure: FailureCell,
}

impl<F> WithRealCost<F> {
    pub(super) fn new<P: Problem>(inner: &P, cost: F) -> Self
    where
        F: Fn(&P::State, &P::Label) -> f64,
    {
        let scale = choose_scale(inner.starts(), |state, emit| {
            if !inner.is_goal(state) {
                inner.successors(state, |label, next| emit(cost(state, &label), next));
            }
        });
        Self { cost, scale, failure: FailureCell::default() }
    }
}

impl<P: Problem, F: Fn(&P::State, &P::Label) -> f64> Change<P> for WithRealCost<F> {
    const KEEPS_ESTIMATE: bool = false;
    /// A step of infinite cost is left out, and the predecessors would still list it.
    const KEEPS_REVERSE: bool = false;
    const KEEPS_BACKWARD_COSTS: bool = false;

    #[inline(always)]
    fn successors(&self, inner: &P, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        inner.successors(state, |label, next| {
            if self.failure.admits(&(self.cost)(state, &label)) {
                emit(label, next);
            }
        });
    }

    #[inline(always)]
    fn cost(&self, _: &P, from: &P::State, label: &P::Label) -> u64 {
        (self.cost)(from, label).to_cost(self.scale)
    }

    #[inline(always)]
    fn cost_scale(&self, _: &P) -> Option<f64> {
        Some(self.scale)
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        self.failure.get()
    }
}

pub struct WithEstimate<F> {
    estimate: F,
    failure: FailureCell,
}

impl<F> WithEstimate<F> {
    pub(super) fn new(estimate: F) -> Self {
        Self { estimate, failure: FailureCell::default() }
    }
}

impl<P: Problem, C: Cost, F: Fn(&P::State) -> C> Change<P> for WithEstimate<F> {
    const KEEPS_ESTIMATE: bool = false;

    #[inline(always)]
    fn estimate(&self, inner: &P, state: &P::State) -> u64 {
        (self.estimate)(state).to_estimate(inner.cost_scale()).unwrap_or_else(|failure| {
            self.failure.set(failure);
            DEAD_END
        })
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        if C::IS_REAL { self.failure.get() } else { None }
    }
}

/// The estimate to the goals, and the one from the starts.
pub struct WithEstimates<F, G>(pub(super) WithEstimate<F>, pub(super) WithEstimate<G>);

impl<P: Problem, C: Cost, F: Fn(&P::State) -> C, G: Fn(&P::State) -> C> Change<P> for WithEstimates<F, G> {
    #[inline(always)]
    fn estimate(&self, inner: &P, state: &P::State) -> u64 {
        self.0.estimate(inner, state)
    }

    #[inline(always)]
    fn estimate_from_start(&self, inner: &P, state: &P::State) -> u64 {
        self.1.estimate(inner, state)
    }

    fn has_consistent_estimates(&self, _: &P) -> bool {
        true
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        Change::<P>::failure(&self.0).or(Change::<P>::failure(&self.1))
    }
}

#[derive(Clone)]
pub struct WithStarts<S>(pub(super) Vec<S>);

impl<P: Problem> Change<P> for WithStarts<P::State> {
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_REVERSE: bool = false;
    const KEEPS_BACKWARD_COSTS: bool = false;

    fn starts(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.iter().cloned()
    }

    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        None::<Absent>
    }
}

#[derive(Clone)]
pub struct WithGoal<F>(pub(super) F);

impl<P: Problem, F: Fn(&P::State) -> bool> Change<P> for WithGoal<F> {
    const KEEPS_ESTIMATE: bool = false;
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_REVERSE: bool = false;

    #[inline(always)]
    fn is_goal(&self, _: &P, state: &P::State) -> bool {
        self.0(state)
    }
}

#[derive(Clone)]
pub struct WithRanking<F> {
    pub(super) count: usize,
    pub(super) rank: F,
}

impl<P: Problem, F: Fn(&P::State) -> usize> Change<P> for WithRanking<F> {
    #[inline(always)]
    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        Some(rank_by(self.count, &self.rank))
    }
}

#[derive(Clone)]
pub struct Undoable<S>(pub(super) Vec<S>);

impl<P: Problem> Change<P> for Undoable<P::State> {
    fn is_reversible(&self, _: &P) -> bool {
        true
    }

    fn goals(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.iter().cloned()
    }

    #[inline(always)]
    fn predecessors(&self, inner: &P, state: &P::State, mut emit: impl FnMut(P::State)) {
        inner.successors(state, |_, previous| emit(previous));
    }
}
