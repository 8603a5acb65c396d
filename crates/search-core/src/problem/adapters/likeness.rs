//! What [`merged_by`](Problem::merged_by) promises of the steps of two states. `check` and the searches both test it here.

use rustc_hash::FxHashMap;

use crate::problem::{Arithmetic, Cost, Failure, Indirect, Problem, priced_steps};

/// What must be the same in the steps of two merged states.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compared {
    /// Only where they lead, as for a search that counts steps.
    Targets,
    Costs,
}

/// The least cost of a step from `from` to each other key.
fn cheapest_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
) -> Result<FxHashMap<P::State, C>, Failure> {
    let mut costs = FxHashMap::default();
    priced_steps(&Indirect(problem), from, |_, next, cost: C| {
        if next != *from {
            costs.entry(next).and_modify(|least: &mut C| *least = least.lesser(cost)).or_insert(cost);
        }
    })?;
    Ok(costs)
}

/// Whether two states have steps to the same other keys, and the cheapest step to each costs the same from both.
///
/// Symmetric states may work out a real cost in different ways, as from coordinates that were rotated. Subtracting those can lose
/// many digits. So two costs need agree only in the first half of the digits of the dearest step.
pub(crate) fn have_like_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    [one, other]: [&P::State; 2],
    compared: Compared,
) -> Result<bool, Failure> {
    let (ones, others) = (cheapest_steps(problem, one)?, cheapest_steps(problem, other)?);
    let dearest = ones.values().copied().fold(C::ZERO, C::greater);
    let ties = |a: C, b: C| {
        let [near_a, near_b] = [a, b].map(|cost| cost.saturating_plus(dearest));
        a == b || !C::IS_EXACT && C::compare(near_a, near_b, problem.rounding().sqrt()).is_eq()
    };
    let has_twin = |(next, &cost)| {
        others.get(next).is_some_and(|&same| compared == Compared::Targets || ties(cost, same))
    };
    Ok(ones.len() == others.len() && ones.iter().all(has_twin))
}
