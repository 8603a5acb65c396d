//! Comparing sums of real numbers, which rounding has moved.
//!
//! `0.1 + 0.2` is not `0.3`, yet paths of those costs should tie. A [`Slack`] is the tolerance that makes them do so.
//! Where costs are exact, every comparison here compiles to the plain one.

use std::cmp::Ordering;

use super::{Arithmetic, Cost, Problem};

/// The order of two costs of `problem`, for paths of at most this many `steps`. Real numbers are equal if the
/// rounding of those steps can explain their difference. Inside a tuple, only that of adding them up counts.
///
/// ```
/// use search_core::{compare_costs, weighted};
///
/// let tenths = weighted(0, |&n| [(n + 1, 0.1)], |&n| n == 3);
/// assert!(compare_costs(&tenths, 0.1 + 0.1 + 0.1, 0.3, 3).is_eq());
/// assert!(compare_costs(&tenths, 0.300001, 0.3, 3).is_gt());
/// ```
pub fn compare_costs<C: Cost>(problem: &impl Problem<C>, a: C, b: C, steps: usize) -> Ordering {
    C::compare(a, b, Slack::of(problem, steps).share::<C>())
}

/// How far rounding could have moved two totals apart, as a share of their size. Exact costs ignore it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slack {
    /// The error in the steps' own costs. A step is allowed two roundings, as a square root of a sum has.
    steps: f64,
    /// The error from adding the steps up. Each addition moves each total by at most half an epsilon.
    sums: f64,
}

impl Slack {
    /// The slack for paths of `problem` of at most this many steps.
    pub(crate) fn of<C: Cost>(problem: &impl Problem<C>, steps: usize) -> Self {
        Self::of_rounding::<C>(problem.rounding(), steps)
    }

    /// The slack for paths of at most this many steps, whose costs have this [`rounding`](Problem::rounding).
    pub(crate) fn of_rounding<C: Cost>(rounding: f64, steps: usize) -> Self {
        Self { steps: 2.0 * rounding, sums: 0.0 }.covering(steps.max(Self::least_steps::<C>()))
    }

    /// The steps that are always allowed for. Near the start a total is nearly all estimate, which may be a sum of
    /// the steps still to come, and its rounding must not decide an order.
    pub(crate) const fn least_steps<C: Cost>() -> usize {
        if C::HAS_LOOSE_ORDER { 256 } else { 0 }
    }

    /// This slack, widened if need be to cover paths of this many steps.
    pub(crate) fn covering(self, steps: usize) -> Self {
        Self { sums: self.sums.max((steps + 1) as f64 * f64::EPSILON), ..self }
    }

    /// This slack, widened to cover any path that a search can hold. Ids have 32 bits, which bounds its length.
    pub(crate) fn covering_any(self) -> Self {
        self.covering(u32::MAX as usize - 1)
    }

    /// A slack that covers the paths of both.
    pub(crate) fn widest(self, other: Self) -> Self {
        Self { steps: self.steps.max(other.steps), sums: self.sums.max(other.sums) }
    }

    /// The slack for a path that this one covers, followed by a path that `other` covers.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { sums: self.sums + other.sums, ..self }
    }

    /// The narrower slack by which a search chooses among paths. The lower of two real totals should win even if they are
    /// close, so only the error from adding is forgiven.
    pub(crate) fn of_choices<C: Cost>(self) -> Self {
        if C::IS_REAL { self.within_share(0.0) } else { self }
    }

    /// The slack for two paths that differ in only this share of their cost. The steps that both take are rounded alike,
    /// so their error cancels.
    pub(crate) fn within_share(self, share: f64) -> Self {
        Self { steps: self.steps * share, ..self }
    }

    /// The share by which two totals of type `C` may differ, and still tie.
    ///
    /// In a tuple the rounding of the steps' own type is left out. A later part settles a tie wherever two paths meet,
    /// so a path could lose that much of its whole total again at every step.
    pub(crate) fn share<C: Cost>(self) -> f64 {
        if C::HAS_LOOSE_ORDER { self.sums } else { self.steps + self.sums }
    }

    pub(crate) fn ties<C: Cost>(self, a: C, b: C) -> bool {
        if C::IS_EXACT { a == b } else { C::compare(a, b, self.share::<C>()).is_eq() }
    }

    /// Whether `a` is above `b` by more than rounding explains.
    pub(crate) fn exceeds<C: Cost>(self, a: C, b: C) -> bool {
        if C::IS_EXACT { a > b } else { C::compare(a, b, self.share::<C>()).is_gt() }
    }

    /// Whether `a` is so far above `b` that a problem or an engine has broken a promise. It forgives more than `exceeds`,
    /// since an estimate is the result of several operations. A tuple whose first part is lower never exceeds, whatever follows.
    pub(crate) fn surely_exceeds<C: Cost>(self, a: C, b: C) -> bool {
        a > b && self.widened().merged().exceeds(a, b)
    }

    /// Whether `a` and `b` tie under the wider tolerance of `surely_exceeds`.
    pub(crate) fn may_tie<C: Cost>(self, a: C, b: C) -> bool {
        self.widened().merged().ties(a, b)
    }

    /// Whether a step of this cost may lower an estimate from `before` to `after`. `step` and `after` come from
    /// subtracting sums of about the size of `total`, and carry their rounding.
    pub(crate) fn is_consistent(self, before: f64, step: f64, after: f64, total: f64) -> bool {
        let Self { steps, sums } = self.widened();
        before - step - after <= steps * before + sums * total
    }

    fn widened(self) -> Self {
        Self { steps: 4.0 * self.steps, sums: 2.0 * self.sums }
    }

    /// Counts the rounding of the steps among that of the sums, so that tuples are allowed it too.
    fn merged(self) -> Self {
        Self { steps: 0.0, sums: self.steps + self.sums }
    }

    /// Whether a path of this cost is above the ceiling of `problem`, if it has one.
    pub(crate) fn exceeds_ceiling<C: Cost>(self, problem: &impl Problem<C>, cost: C) -> bool {
        problem.max_cost().is_some_and(|ceiling| self.exceeds(cost, ceiling))
    }

    /// Whether no solution that costs at least `least` is within `ceiling`. That may rest on an estimate, which
    /// stands for steps that nobody has counted. So this allows for as many as a search can hold.
    pub(crate) fn rules_out<C: Cost>(self, least: C, ceiling: Option<C>) -> bool {
        ceiling.is_some_and(|ceiling| {
            let slack = self.covering_any();
            if C::IS_EXACT {
                least > ceiling
            } else {
                slack.surely_exceeds(least.to_real(), ceiling.to_real())
            }
        })
    }

    /// Whether `estimate` is too high for the `rest` of a solution of the `whole` cost. An excess that vanishes when it is
    /// added to the whole cost cannot have misled a search, and is forgiven.
    pub(crate) fn overestimates<C: Cost>(self, estimate: C, rest: C, whole: C) -> bool {
        let exceeds =
            |base: C| self.surely_exceeds(estimate.saturating_plus(base), rest.saturating_plus(base));
        exceeds(C::ZERO) && (C::IS_EXACT || exceeds(whole))
    }

    /// The order of paths. It is exact for a number, and lets a tuple's later parts settle a tie of its first.
    pub(crate) fn order<C: Cost>(self, a: C, b: C) -> Ordering {
        C::compare(a, b, if C::HAS_LOOSE_ORDER { self.share::<C>() } else { 0.0 })
    }

    pub(crate) fn is_less<C: Cost>(self, a: C, b: C) -> bool {
        if C::HAS_LOOSE_ORDER { self.order(a, b).is_lt() } else { a < b }
    }

    pub(crate) fn least_of<C: Cost>(self, costs: impl Iterator<Item = C>) -> Option<C> {
        costs.reduce(|a, b| self.least(Some(a), b))
    }

    /// The less of `a`, if there is one, and `b`.
    pub(crate) fn least<C: Cost>(self, a: Option<C>, b: C) -> C {
        a.filter(|&a| !self.is_less(b, a)).unwrap_or(b)
    }
}
