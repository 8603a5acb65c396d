//! The one wrapper behind most adapters. Each of them is a [`Change`], which overrides what it changes, and drops
//! whatever that could make false.

use crate::problem::{
    Cost, Dominance, Failure, Fallible, Incident, Problem, Ranking, Reverse, forward, passable_steps,
};

/// A problem with one thing changed, made by an adapter such as [`Problem::with_estimate`].
#[derive(Clone)]
#[must_use]
pub struct Adapted<P, A> {
    pub(crate) inner: P,
    pub(crate) change: A,
}

opaque_debug!([P, A] Adapted<P, A>);

/// What an adapter does to a problem. Each method's default leaves that part as it is. It is public only to be named in
/// bounds: an [`Adapted`] problem is made by the methods of [`Problem`] alone.
#[allow(missing_docs, reason = "its items are those of `Problem` and `Reverse`")]
pub trait Change<P: Problem<C>, C: Cost> {
    /// Which of the problem's promises are still true.
    const KEEPS_ESTIMATE: bool = true;
    const KEEPS_UNSOLVABLE: bool = true;
    const KEEPS_SYMMETRY: bool = true;
    const KEEPS_REVERSE: bool = true;
    /// Whether the costs of backward steps, and the estimate back to the starts, are still true.
    const KEEPS_BACKWARD_COSTS: bool = true;
    /// Whether the change promises that every step can be undone, and lists the [goals](Self::goals) itself.
    const IS_UNDOABLE: bool = false;

    /// The rounding error of the change's own estimates or ceiling.
    fn rounding(&self) -> f64 {
        0.0
    }

    fn starts(&self, inner: &P) -> impl IntoIterator<Item = P::State> {
        inner.starts()
    }

    #[inline]
    fn is_goal(&self, inner: &P, state: &P::State) -> bool {
        inner.is_goal(state)
    }

    fn max_cost(&self, inner: &P) -> Option<C> {
        inner.max_cost()
    }

    #[inline]
    fn estimate(&self, inner: &P, state: &P::State) -> C {
        if Self::KEEPS_ESTIMATE { inner.estimate(state) } else { C::ZERO }
    }

    fn ranking(&self, inner: &P) -> Option<impl Ranking<P::State>> {
        inner.ranking()
    }

    fn dominance(&self, inner: &P) -> Option<impl Dominance<P::State>> {
        inner.dominance()
    }

    fn move_rule(&self, inner: &P, history: u32, label: &P::Label) -> Option<u32> {
        inner.move_rule(history, label)
    }

    fn representative(&self, inner: &P, state: &P::State) -> Option<P::State> {
        if Self::KEEPS_SYMMETRY { inner.representative(state) } else { None }
    }

    fn symmetric_hash(&self, inner: &P, state: &P::State) -> Option<u64> {
        if Self::KEEPS_SYMMETRY { inner.symmetric_hash(state) } else { None }
    }

    fn can_be_ranked(&self, inner: &P) -> bool {
        Self::IS_UNDOABLE || inner.reverse().is_some_and(Reverse::can_be_ranked)
    }

    fn goals(&self, inner: &P) -> impl IntoIterator<Item = P::State> {
        inner.reverse().into_iter().flat_map(Reverse::goals)
    }

    fn estimate_from_start(&self, inner: &P, state: &P::State) -> C {
        let reverse = inner.reverse().filter(|_| Self::KEEPS_BACKWARD_COSTS);
        reverse.map_or(C::ZERO, |reverse| reverse.estimate_from_start(state))
    }

    fn has_consistent_estimates(&self, inner: &P) -> bool {
        Self::KEEPS_ESTIMATE
            && Self::KEEPS_BACKWARD_COSTS
            && inner.reverse().is_some_and(Reverse::has_consistent_estimates)
    }

    /// What has gone wrong in the change itself, such as an estimate that was NaN.
    fn failure(&self) -> Option<Failure> {
        None
    }
}

impl<C: Cost, P: Problem<C>, A: Change<P, C>> Problem<C> for Adapted<P, A> {
    type State = P::State;
    type Label = P::Label;

    forward!(inner: cost, has_unit_costs, label_of_cost, keying, is_unknown_state);
    forward!(change: is_goal, estimate, ranking, dominance, max_cost, move_rule, representative, symmetric_hash);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        if let Some(failure) = self.failure() {
            Incident::lasting(failure).report();
        }
        self.change.starts(&self.inner)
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

    fn reverse(&self) -> Option<&impl Reverse<P::State, C>> {
        (A::IS_UNDOABLE || A::KEEPS_REVERSE && self.inner.reverse().is_some()).then_some(self)
    }

    fn known_unsolvable(&self) -> bool {
        A::KEEPS_UNSOLVABLE && self.inner.known_unsolvable()
    }

    fn failure(&self) -> Option<Failure> {
        self.inner.failure().or(self.change.failure())
    }
}

impl<C: Cost, P: Problem<C>, A: Change<P, C>> Reverse<P::State, C> for Adapted<P, A> {
    forward!(change goals() -> impl IntoIterator<Item = P::State>);
    forward!(change estimate_from_start(state: &P::State) -> C);
    forward!(change has_consistent_estimates() -> bool);
    forward!(change can_be_ranked() -> bool);
    forward!(reverse rules_out(start: &P::State) -> bool);

    #[inline(always)]
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::State)) {
        if let Some(failure) = self.failure() {
            Incident::lasting(failure).report();
        } else if A::IS_UNDOABLE {
            passable_steps(&self.inner, state, |_, previous| emit(previous));
        } else if let Some(reverse) = self.inner.reverse() {
            reverse.predecessors(state, emit);
        }
    }

    fn step_cost(&self, from: &P::State, to: &P::State) -> Option<C> {
        self.inner.reverse().filter(|_| A::KEEPS_BACKWARD_COSTS)?.step_cost(from, to)
    }

    fn estimate_to_goal(&self, state: &P::State) -> Option<C> {
        self.inner.reverse().filter(|_| A::KEEPS_ESTIMATE && A::KEEPS_BACKWARD_COSTS)?.estimate_to_goal(state)
    }

    fn is_undoable(&self) -> bool {
        A::IS_UNDOABLE || self.inner.reverse().is_some_and(Reverse::is_undoable)
    }

    fn is_complete(&self) -> bool {
        A::IS_UNDOABLE || self.inner.reverse().is_some_and(Reverse::is_complete)
    }
}

impl<C: Cost, P: Fallible<C>, A: Change<P, C>> Fallible<C> for Adapted<P, A> {
    type Error = P::Error;

    forward!(inner: take_error);
}
