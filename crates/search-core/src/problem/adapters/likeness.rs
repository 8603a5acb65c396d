//! What [`merged_by`](Problem::merged_by) promises of the steps of two states. `check` and the searches both test it here.

use rustc_hash::FxHashMap;

use crate::problem::{Arithmetic, Cost, Failure, Indirect, Problem, Slack, priced_steps};

/// What must be the same in the steps of two merged states.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compared {
    /// Only where they lead, as for a search that counts steps.
    Targets,
    /// Their costs too, apart from the rounding of a few operations. This is what `check` asks for.
    Costs,
    /// Their costs, to half of their digits. A search must never refuse a true symmetry, and symmetric states may work out a real cost
    /// in different ways, as from coordinates that were rotated.
    RoughCosts,
}

/// The least cost of a step from `from` to each other key.
fn cheapest_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
) -> Result<FxHashMap<P::State, C>, Failure> {
    let (mut costs, slack) = (FxHashMap::default(), Slack::of(problem, 0));
    priced_steps(&Indirect(problem), from, |_, next, cost: C| {
        if next != *from {
            let least = costs.entry(next).or_insert(cost);
            *least = slack.least(Some(*least), cost);
        }
    })?;
    Ok(costs)
}

/// Whether two states have steps to the same other keys, and the cheapest step to each costs the same from both.
pub(crate) fn have_like_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    [one, other]: [&P::State; 2],
    compared: Compared,
) -> Result<bool, Failure> {
    let (ones, others) = (cheapest_steps(problem, one)?, cheapest_steps(problem, other)?);
    let dearest = ones.values().copied().fold(C::ZERO, C::greater);
    let slack = Slack::of(problem, 0);
    let ties = |a: C, b: C| match compared {
        Compared::Targets => true,
        Compared::Costs => slack.may_tie(a, b),
        // A cost that should be zero may be a mere rounding error of the others, and then has no right digit.
        Compared::RoughCosts => {
            C::compare(a, b, problem.rounding().sqrt()).is_eq()
                || !C::IS_EXACT && slack.may_tie(a.greater(b).saturating_plus(dearest), dearest)
        }
    };
    let has_twin = |(next, &cost)| others.get(next).is_some_and(|&same| ties(cost, same));
    Ok(ones.len() == others.len() && ones.iter().all(has_twin))
}
