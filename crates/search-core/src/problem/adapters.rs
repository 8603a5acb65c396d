//! Problems made from other problems. The methods of [`Problem`] that make them say what each does.
//!
//! An adapter is a [`Change`]: it overrides what it changes, and drops whatever that could make false.

use super::failure::FailureCell;
use super::witness::Incident;
use super::{
    Absent, Arithmetic, Cost, CostBound, Failure, Fallible, Problem, Ranking, Reverse, delegate,
    passable_steps, rank_by,
};

/// A problem with one thing changed, made by an adapter such as [`Problem::with_estimate`].
#[derive(Clone)]
#[must_use]
pub struct Adapted<P, A> {
    pub(crate) inner: P,
    pub(crate) change: A,
}

opaque_debug!([P, A] Adapted<P, A>, [F] WithEstimate<F>, [F, G] WithEstimates<F, G>, [F] WithGoal<F>, [F] WithRanking<F>);
opaque_debug!([F] WithMoveRule<F>, [F] WithSymmetry<F>, [F] WithSymmetricHash<F>);

/// What an adapter does to a problem. Each method's default leaves that part as it is. It is public only to be named in
/// bounds: an [`Adapted`] problem is made by the methods of [`Problem`] alone.
#[allow(missing_docs, reason = "its items are those of `Problem` and `Reverse`")]
pub trait Change<P: Problem<C>, C: Cost> {
    /// Which of the problem's promises are still true.
    const KEEPS_ESTIMATE: bool = true;
    const KEEPS_UNSOLVABLE: bool = true;
    const KEEPS_REVERSE: bool = true;
    /// The costs of backward steps, and the estimate back to the starts.
    const KEEPS_BACKWARD_COSTS: bool = true;

    /// The rounding error of its own estimates or ceiling.
    fn rounding(&self) -> f64 {
        0.0
    }

    fn starts(&self, inner: &P) -> impl IntoIterator<Item = P::State> {
        inner.starts()
    }

    #[inline(always)]
    fn is_goal(&self, inner: &P, state: &P::State) -> bool {
        inner.is_goal(state)
    }

    #[inline(always)]
    fn max_cost(&self, inner: &P) -> Option<C> {
        inner.max_cost()
    }

    #[inline(always)]
    fn estimate(&self, inner: &P, state: &P::State) -> C {
        if Self::KEEPS_ESTIMATE { inner.estimate(state) } else { C::ZERO }
    }

    #[inline(always)]
    fn ranking(&self, inner: &P) -> Option<impl Ranking<P::State>> {
        inner.ranking()
    }

    #[inline(always)]
    fn move_rule(&self, inner: &P, history: u32, label: &P::Label) -> Option<u32> {
        inner.move_rule(history, label)
    }

    #[inline(always)]
    fn representative(&self, inner: &P, state: &P::State) -> Option<P::State> {
        inner.representative(state)
    }

    #[inline(always)]
    fn symmetric_hash(&self, inner: &P, state: &P::State) -> Option<u64> {
        inner.symmetric_hash(state)
    }

    fn is_complete(&self, inner: &P) -> bool {
        inner.reverse().is_some_and(Reverse::is_complete)
    }

    fn is_reversible(&self, inner: &P) -> bool {
        Self::KEEPS_REVERSE && inner.reverse().is_some()
    }

    fn is_undoable(&self, inner: &P) -> bool {
        inner.reverse().is_some_and(Reverse::is_undoable)
    }

    fn can_be_ranked(&self, inner: &P) -> bool {
        inner.reverse().is_some_and(Reverse::can_be_ranked)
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
    fn estimate_from_start(&self, inner: &P, state: &P::State) -> C {
        inner
            .reverse()
            .filter(|_| Self::KEEPS_BACKWARD_COSTS)
            .map_or(C::ZERO, |reverse| reverse.estimate_from_start(state))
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

impl<C: Cost, P: Problem<C>, A: Change<P, C>> Problem<C> for Adapted<P, A> {
    type State = P::State;
    type Label = P::Label;

    delegate!(inner: cost, has_unit_costs, keying);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        if let Some(failure) = self.failure() {
            Incident::lasting(failure).report();
        }
        self.change.starts(&self.inner)
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.change.is_goal(&self.inner, state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        match self.change.failure() {
            None => self.inner.successors(state, emit),
            Some(failure) => Incident::lasting(failure).report(),
        }
    }

    fn rounding(&self) -> f64 {
        self.inner.rounding().max(self.change.rounding())
    }

    #[inline(always)]
    fn max_cost(&self) -> Option<C> {
        self.change.max_cost(&self.inner)
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> C {
        self.change.estimate(&self.inner, state)
    }

    #[inline(always)]
    fn ranking(&self) -> Option<impl Ranking<P::State>> {
        self.change.ranking(&self.inner)
    }

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        self.change.is_reversible(&self.inner).then_some(self)
    }

    #[inline(always)]
    fn move_rule(&self, history: u32, label: &P::Label) -> Option<u32> {
        self.change.move_rule(&self.inner, history, label)
    }

    #[inline(always)]
    fn representative(&self, state: &P::State) -> Option<P::State> {
        self.change.representative(&self.inner, state)
    }

    #[inline(always)]
    fn symmetric_hash(&self, state: &P::State) -> Option<u64> {
        self.change.symmetric_hash(&self.inner, state)
    }

    fn known_unsolvable(&self) -> bool {
        A::KEEPS_UNSOLVABLE && self.inner.known_unsolvable()
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.change.failure())
    }
}

impl<C: Cost, P: Problem<C>, A: Change<P, C>> Reverse<P::State, C> for Adapted<P, A> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.change.goals(&self.inner)
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        match self.failure() {
            None => self.change.predecessors(&self.inner, state, emit),
            Some(failure) => Incident::lasting(failure).report(),
        }
    }

    #[inline(always)]
    fn step_cost(&self, from: &P::State, to: &P::State) -> Option<C> {
        self.inner.reverse().filter(|_| A::KEEPS_BACKWARD_COSTS)?.step_cost(from, to)
    }

    #[inline(always)]
    fn estimate_from_start(&self, state: &P::State) -> C {
        self.change.estimate_from_start(&self.inner, state)
    }

    #[inline(always)]
    fn estimate_to_goal(&self, state: &P::State) -> Option<C> {
        self.inner.reverse().filter(|_| A::KEEPS_ESTIMATE && A::KEEPS_BACKWARD_COSTS)?.estimate_to_goal(state)
    }

    fn has_consistent_estimates(&self) -> bool {
        self.change.has_consistent_estimates(&self.inner)
    }

    fn is_undoable(&self) -> bool {
        self.change.is_undoable(&self.inner)
    }

    fn is_complete(&self) -> bool {
        self.change.is_complete(&self.inner)
    }

    fn rules_out(&self, start: &P::State) -> bool {
        self.inner.reverse().is_some_and(|reverse| reverse.rules_out(start))
    }

    fn can_be_ranked(&self) -> bool {
        self.change.can_be_ranked(&self.inner)
    }
}

impl<C: Cost, P: Fallible<C>, A: Change<P, C>> Fallible<C> for Adapted<P, A> {
    type Error = P::Error;

    fn take_error(&self) -> Option<P::Error> {
        self.inner.take_error()
    }
}

/// The change that [`Problem::with_max_cost`] makes.
#[derive(Clone, Debug)]
pub struct WithMaxCost<C> {
    pub(super) ceiling: Result<C, Failure>,
    pub(super) rounding: f64,
}

impl<C: Cost, P: Problem<C>> Change<P, C> for WithMaxCost<C> {
    #[inline(always)]
    fn max_cost(&self, inner: &P) -> Option<C> {
        let own = self.ceiling.ok()?;
        Some(inner.max_cost().map_or(own, |other| other.lesser(own)))
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        self.ceiling.err()
    }

    fn rounding(&self) -> f64 {
        self.rounding
    }
}

/// The change that [`Problem::with_estimate`] makes.
pub struct WithEstimate<F> {
    estimate: F,
    failure: FailureCell,
}

impl<F> WithEstimate<F> {
    pub(super) fn new(estimate: F) -> Self {
        Self { estimate, failure: FailureCell::default() }
    }
}

impl<C: Cost, P: Problem<C>, E: CostBound<C>, F: Fn(&P::State) -> E> Change<P, C> for WithEstimate<F> {
    const KEEPS_ESTIMATE: bool = false;

    fn rounding(&self) -> f64 {
        E::ERROR
    }

    #[inline(always)]
    fn estimate(&self, _: &P, state: &P::State) -> C {
        (self.estimate)(state).to_bound().unwrap_or_else(|failure| {
            self.failure.set(failure);
            C::INFINITY
        })
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        if E::ERROR > 0.0 || !C::IS_WHOLE { self.failure.get() } else { None }
    }
}

/// The change that [`Problem::with_consistent_estimates`] makes.
pub struct WithEstimates<F, G>(pub(super) WithEstimate<F>, pub(super) WithEstimate<G>);

impl<C: Cost, P: Problem<C>, E: CostBound<C>, F, G> Change<P, C> for WithEstimates<F, G>
where
    F: Fn(&P::State) -> E,
    G: Fn(&P::State) -> E,
{
    fn rounding(&self) -> f64 {
        E::ERROR
    }

    #[inline(always)]
    fn estimate(&self, inner: &P, state: &P::State) -> C {
        self.0.estimate(inner, state)
    }

    #[inline(always)]
    fn estimate_from_start(&self, inner: &P, state: &P::State) -> C {
        self.1.estimate(inner, state)
    }

    fn has_consistent_estimates(&self, _: &P) -> bool {
        true
    }

    #[inline(always)]
    fn failure(&self) -> Option<Failure> {
        Change::<P, C>::failure(&self.0).or(Change::<P, C>::failure(&self.1))
    }
}

/// The change that [`Problem::with_starts`] makes.
#[derive(Clone, Debug)]
pub struct WithStarts<S>(pub(super) Vec<S>);

impl<C: Cost, P: Problem<C>> Change<P, C> for WithStarts<P::State> {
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

/// Another start, for a caller that has made sure that the [`Reverse`] covers it.
pub(crate) struct FromStart<S>(pub(crate) Option<S>);

impl<C: Cost, P: Problem<C>> Change<P, C> for FromStart<P::State> {
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_BACKWARD_COSTS: bool = false;

    fn starts(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.clone()
    }

    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        None::<Absent>
    }
}

/// The change that [`Problem::with_goal`] makes.
#[derive(Clone)]
pub struct WithGoal<F>(pub(super) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> bool> Change<P, C> for WithGoal<F> {
    const KEEPS_ESTIMATE: bool = false;
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_REVERSE: bool = false;

    #[inline(always)]
    fn is_goal(&self, _: &P, state: &P::State) -> bool {
        self.0(state)
    }

    fn representative(&self, _: &P, _: &P::State) -> Option<P::State> {
        None
    }

    fn symmetric_hash(&self, _: &P, _: &P::State) -> Option<u64> {
        None
    }
}

/// The change that [`Problem::with_move_rule`] makes.
#[derive(Clone)]
pub struct WithMoveRule<F>(pub(super) F);

impl<C: Cost, P: Problem<C>, F: Fn(u32, &P::Label) -> Option<u32>> Change<P, C> for WithMoveRule<F> {
    #[inline(always)]
    fn move_rule(&self, _: &P, history: u32, label: &P::Label) -> Option<u32> {
        self.0(history, label)
    }
}

/// The change that [`Problem::with_symmetry`] makes.
#[derive(Clone)]
pub struct WithSymmetry<F>(pub(super) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> P::State> Change<P, C> for WithSymmetry<F> {
    #[inline(always)]
    fn representative(&self, _: &P, state: &P::State) -> Option<P::State> {
        Some(self.0(state))
    }

    fn symmetric_hash(&self, _: &P, _: &P::State) -> Option<u64> {
        None
    }
}

/// The change that [`Problem::with_symmetric_hash`] makes.
#[derive(Clone)]
pub struct WithSymmetricHash<F>(pub(super) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> u64> Change<P, C> for WithSymmetricHash<F> {
    #[inline(always)]
    fn symmetric_hash(&self, _: &P, state: &P::State) -> Option<u64> {
        Some(self.0(state))
    }
}

/// The change that [`Problem::with_ranking`] makes.
#[derive(Clone)]
pub struct WithRanking<F> {
    pub(super) count: usize,
    pub(super) rank: F,
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> usize> Change<P, C> for WithRanking<F> {
    fn can_be_ranked(&self, inner: &P) -> bool {
        inner.reverse().is_some_and(|reverse| reverse.is_undoable() && reverse.can_be_ranked())
    }

    #[inline(always)]
    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        Some(rank_by(self.count, &self.rank))
    }
}

/// The change that [`Problem::undoable`] makes.
#[derive(Clone, Debug)]
pub struct Undoable<S>(pub(super) Vec<S>);

impl<C: Cost, P: Problem<C>> Change<P, C> for Undoable<P::State> {
    fn is_reversible(&self, _: &P) -> bool {
        true
    }

    fn is_undoable(&self, _: &P) -> bool {
        true
    }

    fn is_complete(&self, _: &P) -> bool {
        true
    }

    fn can_be_ranked(&self, _: &P) -> bool {
        true
    }

    fn goals(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.iter().cloned()
    }

    #[inline(always)]
    fn predecessors(&self, inner: &P, state: &P::State, mut emit: impl FnMut(P::State)) {
        passable_steps(inner, state, |_, previous| emit(previous));
    }
}
