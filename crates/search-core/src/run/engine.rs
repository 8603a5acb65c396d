//! What an engine is.

use super::{Guarantee, Limits, Monitor, Outcome, Reason, Report, Solution};
use crate::problem::{Fallible, Problem};

/// What an engine minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Promise {
    /// The solution's [`length`](Solution::length).
    FewestSteps,
    /// The solution's [`cost`](Solution::cost).
    LeastCost,
}

impl Promise {
    /// The length or the cost of `solution`, whichever this promise is about.
    pub fn measure<S, L>(self, solution: &Solution<S, L>) -> u64 {
        match self {
            Self::FewestSteps => solution.length() as u64,
            Self::LeastCost => solution.cost(),
        }
    }
}

/// What is known of an [`Engine`] without naming a problem.
pub trait Strategy: Sync {
    /// The name that selects it in [`Engines`](crate::Engines) and heads its row in a comparison.
    fn name(&self) -> &'static str;

    /// What its solutions minimise.
    fn promise(&self) -> Promise;

    /// How near to the optimum they are. An engine that is not optimal reports its own lower bound, with
    /// [`Monitor::proved`].
    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    /// Its name, with its weight if it has one, and with the name of a problem's `variant`.
    fn title(&self, variant: Option<&str>) -> String {
        super::title(self.name(), variant, self.guarantee())
    }

    /// Whether it may call [`Problem::estimate`]. If not, nobody need build tables for one.
    fn uses_estimate(&self) -> bool {
        true
    }
}

/// What [`Engine::search`] returns: a solution, `None` if it proved that there is none, or why it
/// stopped.
pub type Verdict<P> = Result<Option<Solution<<P as Problem>::State, <P as Problem>::Label>>, Reason>;

/// A way to search. Call [`solve`](Self::solve); implement [`search`](Self::search).
///
/// `dyn Engine<P>` costs one virtual call a search. An engine may serve every problem or just one:
///
/// ```
/// use search_core::{Engine, Monitor, Problem, Promise, Solution, Strategy, Verdict, from_fn};
///
/// /// For problems that never offer a choice.
/// struct Follow;
///
/// impl Strategy for Follow {
///     fn name(&self) -> &'static str { "follow" }
///     fn promise(&self) -> Promise { Promise::FewestSteps }
/// }
///
/// impl<P: Problem> Engine<P> for Follow {
///     fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
///         let mut path = Vec::new();
///         let mut next = problem.starts().into_iter().next();
///         while let Some(state) = next.take() {
///             path.push(state.clone());
///             if problem.is_goal(&state) {
///                 return Solution::through(problem, path).map(Some);
///             }
///             monitor.expand()?;
///             problem.successors(&state, |_, successor| next = Some(successor));
///         }
///         Ok(None)
///     }
/// }
///
/// let report = Follow.solve(&from_fn(0, |&n| [("up", n + 1)], |&n| n == 3));
/// assert_eq!(report.stats.expanded, 3);
/// ```
pub trait Engine<P: Problem>: Strategy {
    /// The algorithm. It reports its work to `monitor`, and stops when that says so.
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P>;

    /// Whether this engine can run on `problem`, and if not, why.
    fn applies_to(&self, _problem: &P) -> Result<(), Reason> {
        Ok(())
    }

    /// Searches under the default [`Limits`].
    fn solve(&self, problem: &P) -> Report<P::State, P::Label> {
        self.solve_within(problem, &Limits::default())
    }

    /// Searches under `limits`.
    fn solve_within(&self, problem: &P, limits: &Limits) -> Report<P::State, P::Label> {
        run(self, problem, &mut Monitor::new::<P::State>(limits))
    }

    /// Searches a problem whose own code can fail, under the default [`Limits`], and gives its error if it did.
    fn try_solve(&self, problem: &P) -> Result<Report<P::State, P::Label>, P::Error>
    where
        P: Fallible,
    {
        let report = self.solve(problem);
        problem.take_error().map_or(Ok(report), Err)
    }
}

#[inline]
pub(super) fn run<P: Problem>(
    engine: &(impl Engine<P> + ?Sized),
    problem: &P,
    monitor: &mut Monitor,
) -> Report<P::State, P::Label> {
    let verdict = verdict_without_search(engine, problem).unwrap_or_else(|| engine.search(problem, monitor));
    conclude(engine, problem, verdict, monitor)
}

/// The verdict, if the problem or the engine settles it before any search.
#[inline]
pub(super) fn verdict_without_search<P: Problem>(
    engine: &(impl Engine<P> + ?Sized),
    problem: &P,
) -> Option<Verdict<P>> {
    if let Some(failure) = problem.failure() {
        return Some(Err(Reason::Failed(failure)));
    }
    match engine.applies_to(problem) {
        Err(reason) => Some(Err(reason)),
        Ok(()) => problem.known_unsolvable().then_some(Ok(None)),
    }
}

#[inline]
pub(super) fn conclude<P: Problem>(
    engine: &(impl Engine<P> + ?Sized),
    problem: &P,
    verdict: Verdict<P>,
    monitor: &mut Monitor,
) -> Report<P::State, P::Label> {
    let verdict = match (monitor.confirm(problem), &verdict) {
        // A solution that claims only to be the best found is as true after a cancel as before.
        (Err(Reason::Cancelled), Ok(Some(_))) if engine.guarantee() == Guarantee::BestFound => verdict,
        (confirmed, _) => confirmed.and(verdict),
    };
    let outcome = match verdict {
        Ok(Some(solution)) => {
            let measure = engine.promise().measure(&solution);
            let is_proved = engine.guarantee() == Guarantee::Optimal;
            monitor.proved(if is_proved { measure } else { monitor.stats_at_pause().bound.min(measure) });
            Outcome::Solved(solution.scaled_as(problem))
        }
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::Stopped(reason),
    };
    Report { outcome, stats: monitor.stats() }
}
