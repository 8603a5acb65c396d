//! What happens before and after every engine's search, which turns its verdict into a report that can be trusted.

use super::{
    Engine, Guarantee, Monitor, Outcome, Promise, Reason, Report, Searched, Solution, Strategy, Verdict,
};
use crate::problem::{Cost, Problem, Slack};

/// The verdict, if the problem settles it before any search, or the engine has said that it does not apply.
pub(crate) fn verdict_without_search<C: Cost, P: Problem<C>>(
    problem: &P,
    applies: Result<(), Reason>,
) -> Option<Verdict<P, C>> {
    match problem.failure().map(Reason::Failed).or(applies.err()) {
        Some(reason) => Some(Err(reason)),
        None => problem.known_unsolvable().then_some(Ok(None)),
    }
}

/// One whole search by `engine`.
pub(crate) fn run<C: Cost, P: Problem<C>>(
    engine: &(impl Engine<P, C> + ?Sized),
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Report<P::State, P::Label, C> {
    let verdict = verdict_without_search(problem, engine.applies_to(problem));
    let verdict = verdict.unwrap_or_else(|| engine.search(problem, monitor));
    Claims::of(engine).conclude(problem, verdict, monitor)
}

/// What an engine says of its solutions. As a plain value it lets all engines share the code that follows a search.
#[derive(Clone, Copy)]
pub(crate) struct Claims {
    promise: Promise,
    guarantee: Guarantee,
    uses_estimate: bool,
}

impl Claims {
    pub(crate) fn of(engine: &(impl Strategy + ?Sized)) -> Self {
        Self {
            promise: engine.promise(),
            guarantee: engine.guarantee(),
            uses_estimate: engine.uses_estimate(),
        }
    }

    /// The report of a search that has ended in `verdict`. A failure of the problem, or a cancel, overrules that.
    pub(crate) fn conclude<C: Cost, P: Problem<C>>(
        self,
        problem: &P,
        verdict: Verdict<P, C>,
        monitor: &mut Monitor<C>,
    ) -> Report<P::State, P::Label, C> {
        let verdict = self.unless_falsely_merged(problem, verdict, monitor);
        let verdict = match (monitor.confirm_at_end(problem), &verdict) {
            // A solution that claims only to be the best found is as true after a cancel as before.
            (Err(Reason::Cancelled), Ok(Some(_))) if self.guarantee == Guarantee::BestFound => verdict,
            (confirmed, _) => confirmed.and(verdict),
        };
        // The engine's tolerance for rounding depends on the longest path that it saw. That is unknown here, so the widest is used.
        let exceeds = |cost, ceiling| Slack::of(problem, 0).covering_any().surely_exceeds(cost, ceiling);
        let is_too_dear = |cost| problem.max_cost().is_some_and(|ceiling| exceeds(cost, ceiling));
        let outcome = match verdict {
            // An engine of the user's may not know of the ceiling.
            Ok(Some(solution)) if is_too_dear(solution.cost()) => Outcome::Stopped(Reason::Unsupported),
            Ok(Some(solution)) => {
                monitor.proved(self.proved_by(&solution, problem, monitor.counts.bound));
                Outcome::Solved(solution)
            }
            Ok(None) => Outcome::Unsolvable,
            Err(reason) => Outcome::Stopped(reason),
        };
        Report { outcome, stats: monitor.stats() }
    }

    /// The `verdict`, unless the key of `merged_by` turns out to be false. Such a key may also be why a path could not be played.
    fn unless_falsely_merged<C: Cost, P: Problem<C>>(
        self,
        problem: &P,
        verdict: Verdict<P, C>,
        monitor: &mut Monitor<C>,
    ) -> Verdict<P, C> {
        if monitor.counts.expanded > 0 && matches!(verdict, Ok(_) | Err(Reason::MissingStep)) {
            let best = verdict.iter().flatten().next().map(|solution| self.promise.measure(solution));
            let searched =
                Searched { promise: self.promise, best, uses_estimate: self.uses_estimate, uses_goals: true };
            match monitor.confirm_merging(problem, searched) {
                Ok(()) => {}
                Err(Reason::FalseSymmetry) => {
                    monitor.proved(C::ZERO);
                    return Err(Reason::FalseSymmetry);
                }
                // An engine like `Beam` runs until its time is up, and then still gives what it has.
                Err(_) if self.guarantee == Guarantee::BestFound => {}
                Err(limit) => return Err(limit),
            }
        }
        verdict
    }

    /// What is proved once the engine has found `solution`, and has itself reported `bound`.
    fn proved_by<C: Cost, P: Problem<C>>(
        self,
        solution: &Solution<P::State, P::Label, C>,
        problem: &P,
        bound: C,
    ) -> C {
        let (measure, slack) = (self.promise.measure(solution), Slack::of(problem, solution.length()));
        if self.guarantee == Guarantee::Any
            || self.promise == Promise::LeastCost
                && self.uses_estimate
                && solution.overestimate(problem).is_some()
        {
            C::ZERO
        } else if self.guarantee == Guarantee::Optimal || !slack.exceeds(measure, bound) {
            measure
        } else if bound > measure {
            // Rounding has put the first part of the bound just above that of the solution's cost.
            C::from_real(measure.to_real())
        } else {
            bound
        }
    }
}
