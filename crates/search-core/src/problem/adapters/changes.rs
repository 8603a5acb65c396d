//! The [`Change`] that each adapter makes to a problem.

use std::hash::Hash;

use super::Change;
use crate::problem::failure::FailureCell;
use crate::problem::{
    Absent, Arithmetic, Cost, CostBound, CostKind, Dominance, Failure, Problem, Ranking, Reverse, rank_by,
};

opaque_debug!([F] WithEstimate<F>, [F, G] WithEstimates<F, G>, [F] WithGoal<F>, [F] WithRanking<F>);
opaque_debug!([F] WithMoveRule<F>, [F] WithSymmetry<F>, [F] WithSymmetricHash<F>, [F, G] WithDominance<F, G>);

/// The change that [`Problem::with_max_cost`] makes.
#[derive(Clone, Debug)]
pub struct WithMaxCost<C> {
    ceiling: Result<C, Failure>,
}

impl<C: Cost> WithMaxCost<C> {
    /// `rounding` is that of the problem's costs.
    pub(crate) fn new<K: CostBound<C>>(ceiling: K, rounding: f64) -> Self {
        // `0.7_f32` is a little less than the `f64` cost 0.7, which it is meant to allow. So a ceiling that is coarser than
        // the costs is raised by the most that one rounding can have lowered it.
        let is_coarse = C::KIND == CostKind::Real && K::ERROR > rounding;
        let raised = |ceiling: C| C::from_real(ceiling.to_real() * (1.0 + K::ERROR / 2.0));
        Self {
            ceiling: ceiling.to_ceiling().map(|ceiling| if is_coarse { raised(ceiling) } else { ceiling }),
        }
    }
}

impl<C: Cost, P: Problem<C>> Change<P, C> for WithMaxCost<C> {
    fn max_cost(&self, inner: &P) -> Option<C> {
        let own = self.ceiling.ok()?;
        Some(inner.max_cost().map_or(own, |other| other.lesser(own)))
    }

    fn failure(&self) -> Option<Failure> {
        self.ceiling.err()
    }
}

/// The change that [`Problem::with_estimate`] makes.
pub struct WithEstimate<F> {
    estimate: F,
    failure: FailureCell,
}

impl<F> WithEstimate<F> {
    pub(crate) fn new(estimate: F) -> Self {
        Self { estimate, failure: FailureCell::default() }
    }
}

impl<C: Cost, P: Problem<C>, E: CostBound<C>, F: Fn(&P::State) -> E> Change<P, C> for WithEstimate<F> {
    const KEEPS_ESTIMATE: bool = false;

    fn rounding(&self) -> f64 {
        E::ERROR
    }

    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> C {
        self.failure.estimate((self.estimate)(state).to_bound())
    }

    fn failure(&self) -> Option<Failure> {
        // A whole estimate of whole costs cannot fail, so such a search need not look.
        if E::ERROR > 0.0 || !C::IS_WHOLE { self.failure.get() } else { None }
    }
}

/// The change that [`Problem::with_consistent_estimates`] makes.
pub struct WithEstimates<F, G>(pub(crate) WithEstimate<F>, pub(crate) WithEstimate<G>);

impl<C: Cost, P: Problem<C>, E: CostBound<C>, F, G> Change<P, C> for WithEstimates<F, G>
where
    F: Fn(&P::State) -> E,
    G: Fn(&P::State) -> E,
{
    fn rounding(&self) -> f64 {
        E::ERROR
    }

    fn estimate(&self, inner: &P, state: &P::State) -> C {
        self.0.estimate(inner, state)
    }

    fn estimate_from_start(&self, inner: &P, state: &P::State) -> C {
        self.1.estimate(inner, state)
    }

    fn has_consistent_estimates(&self, _: &P) -> bool {
        true
    }

    fn failure(&self) -> Option<Failure> {
        Change::<P, C>::failure(&self.0).or(Change::<P, C>::failure(&self.1))
    }
}

/// The change that [`Problem::with_starts`] makes. A [`Reverse`] need only hold for what the old starts reach, so it is
/// dropped, unless it is known to cover the new ones.
#[derive(Clone, Debug)]
pub struct WithStarts<S, const IS_COVERED: bool = false>(pub(crate) Vec<S>);

impl<C: Cost, P: Problem<C>, const IS_COVERED: bool> Change<P, C> for WithStarts<P::State, IS_COVERED> {
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_REVERSE: bool = IS_COVERED;
    const KEEPS_BACKWARD_COSTS: bool = false;

    fn starts(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.iter().cloned()
    }

    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        None::<Absent>
    }

    /// Its promise is about totals, which depend on where the paths begin.
    fn dominance(&self, _: &P) -> Option<impl Dominance<P::State>> {
        None::<Absent>
    }
}

/// The change that [`Problem::with_goal`] makes.
#[derive(Clone)]
pub struct WithGoal<F>(pub(crate) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> bool> Change<P, C> for WithGoal<F> {
    const KEEPS_ESTIMATE: bool = false;
    const KEEPS_UNSOLVABLE: bool = false;
    const KEEPS_SYMMETRY: bool = false;
    const KEEPS_REVERSE: bool = false;

    fn is_goal(&self, _: &P, state: &P::State) -> bool {
        self.0(state)
    }

    fn dominance(&self, _: &P) -> Option<impl Dominance<P::State>> {
        None::<Absent>
    }
}

/// The change that [`Problem::with_dominance`] makes.
#[derive(Clone)]
pub struct WithDominance<F, G> {
    pub(crate) key: F,
    pub(crate) is_as_good: G,
}

impl<C: Cost, P: Problem<C>, F, G> Change<P, C> for WithDominance<F, G>
where
    Self: Dominance<P::State>,
{
    fn dominance(&self, _: &P) -> Option<impl Dominance<P::State>> {
        Some(self)
    }
}

impl<S, K: Eq + Hash, F: Fn(&S) -> K, G: Fn(&S, &S) -> bool> Dominance<S> for WithDominance<F, G> {
    type Key = K;

    #[inline]
    fn key(&self, state: &S) -> K {
        (self.key)(state)
    }

    #[inline]
    fn is_as_good(&self, a: &S, b: &S) -> bool {
        (self.is_as_good)(a, b)
    }
}

/// The change that [`Problem::with_move_rule`] makes.
#[derive(Clone)]
pub struct WithMoveRule<F>(pub(crate) F);

impl<C: Cost, P: Problem<C>, F: Fn(u32, &P::Label) -> Option<u32>> Change<P, C> for WithMoveRule<F> {
    fn move_rule(&self, _: &P, history: u32, label: &P::Label) -> Option<u32> {
        self.0(history, label)
    }
}

/// The change that [`Problem::with_symmetry`] makes.
#[derive(Clone)]
pub struct WithSymmetry<F>(pub(crate) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> P::State> Change<P, C> for WithSymmetry<F> {
    const KEEPS_SYMMETRY: bool = false;

    fn representative(&self, _: &P, state: &P::State) -> Option<P::State> {
        Some(self.0(state))
    }
}

/// The change that [`Problem::with_symmetric_hash`] makes.
#[derive(Clone)]
pub struct WithSymmetricHash<F>(pub(crate) F);

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> u64> Change<P, C> for WithSymmetricHash<F> {
    fn symmetric_hash(&self, _: &P, state: &P::State) -> Option<u64> {
        Some(self.0(state))
    }
}

/// The change that [`Problem::with_ranking`] makes.
#[derive(Clone)]
pub struct WithRanking<F> {
    pub(crate) count: usize,
    pub(crate) rank: F,
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> usize> Change<P, C> for WithRanking<F> {
    /// The new ranking promises to cover only what the starts reach. That includes the goals' side only if steps can be undone.
    fn can_be_ranked(&self, inner: &P) -> bool {
        inner.reverse().is_some_and(|reverse| reverse.is_undoable() && reverse.can_be_ranked())
    }

    fn ranking(&self, _: &P) -> Option<impl Ranking<P::State>> {
        Some(rank_by(self.count, &self.rank))
    }
}

/// The change that [`Problem::undoable`] makes.
#[derive(Clone, Debug)]
pub struct Undoable<S>(pub(crate) Vec<S>);

impl<C: Cost, P: Problem<C>> Change<P, C> for Undoable<P::State> {
    const IS_UNDOABLE: bool = true;

    fn goals(&self, _: &P) -> impl IntoIterator<Item = P::State> {
        self.0.iter().cloned()
    }
}
