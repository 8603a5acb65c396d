//! Estimates whose closures differ, behind one type of problem.

use std::sync::Arc;

use super::{Adapted, Change};
use crate::problem::failure::FailureCell;
use crate::problem::{Cost, CostBound, Failure, Problem};

/// Gives each of `cases` the estimate `heuristic`, which gets the case and a state.
///
/// The type of the result does not depend on the closure, so [`compare_variants`](crate::compare_variants()) takes
/// several such lists together. That costs a virtual call for each estimate, which [`Problem::with_estimate`] does not.
///
/// ```
/// use search_core::*;
///
/// let cases = [from_fn(0_u32, |&n| [('+', n + 1), ('-', n.saturating_sub(1))], |&n| n == 9)];
/// let variants = [
///     Variant { name: "blind", cases: &with_heuristic(&cases, |_, _| 0) },
///     Variant { name: "exact", cases: &with_heuristic(&cases, |_, &n| n.abs_diff(9)) },
/// ];
/// let rows = compare_variants(&[&IdaStar], &variants, &Limits::default()).summaries();
/// assert!(rows[1].expanded < rows[0].expanded);
/// ```
pub fn with_heuristic<'a, P: Problem<C>, C: Cost, E: CostBound<C>>(
    cases: &'a [P],
    heuristic: impl Fn(&P, &P::State) -> E + Send + Sync + 'a,
) -> Vec<Adapted<&'a P, WithHeuristic<'a, P, C>>> {
    let shared: Arc<Heuristic<P, P::State, C>> =
        Arc::new(move |case, state| heuristic(case, state).to_bound());
    let change = || WithHeuristic {
        heuristic: Arc::clone(&shared),
        rounding: E::ERROR,
        failure: FailureCell::default(),
    };
    cases.iter().map(|inner| Adapted { inner, change: change() }).collect()
}

type Heuristic<'a, P, S, C> = dyn Fn(&P, &S) -> Result<C, Failure> + Send + Sync + 'a;

/// The change that [`with_heuristic`] makes.
pub struct WithHeuristic<'a, P: Problem<C>, C: Cost = u64> {
    heuristic: Arc<Heuristic<'a, P, P::State, C>>,
    rounding: f64,
    failure: FailureCell,
}

opaque_debug!([P: Problem<C>, C: Cost] WithHeuristic<'_, P, C>);

impl<P: Problem<C>, C: Cost> Change<&P, C> for WithHeuristic<'_, P, C> {
    const KEEPS_ESTIMATE: bool = false;

    fn rounding(&self) -> f64 {
        self.rounding
    }

    fn estimate(&self, case: &&P, state: &P::State) -> C {
        self.failure.estimate((self.heuristic)(case, state))
    }

    fn failure(&self) -> Option<Failure> {
        self.failure.get()
    }
}
