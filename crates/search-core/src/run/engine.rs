//! What an engine is.

use super::{Guarantee, Limits, Monitor, Reason, Report, Resume, Search, Solution, run};
use crate::problem::{Cost, Fallible, Problem};

/// What an engine minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Promise {
    /// The solution's [`length`](Solution::length).
    FewestSteps,
    /// The solution's [`cost`](Solution::cost).
    LeastCost,
}

impl Promise {
    /// The length or the cost of `solution`, whichever this promise is about, in the form of [`Stats::bound`](crate::Stats::bound).
    pub fn measure<S, L, C: Cost>(self, solution: &Solution<S, L, C>) -> C {
        match self {
            Self::FewestSteps => C::of_steps(solution.length() as u64),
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

    /// Whether it may call an [estimate](Problem::estimate) that its user supplies. If not, nobody need build tables for one, and
    /// its solutions are not tested against one.
    fn uses_estimate(&self) -> bool {
        true
    }
}

/// What [`Engine::search`] returns: a solution, `None` if it proved that there is none, or why it
/// stopped.
pub type Verdict<P, C = u64> =
    Result<Option<Solution<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>>, Reason>;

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
///
/// That one serves integer costs. To serve all, write `impl<C: Cost, P: Problem<C>> Engine<P, C>`, with
/// `Monitor<C>` and `Verdict<P, C>`.
pub trait Engine<P: Problem<C>, C: Cost = u64>: Strategy {
    /// The algorithm. It reports its work to `monitor`, and stops when that says so.
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C>;

    /// Whether this engine can run on `problem`, and if not, why.
    fn applies_to(&self, _problem: &P) -> Result<(), Reason> {
        Ok(())
    }

    /// Whether [`Problem::estimate`] guides its search of this `problem`. If not, a comparison names no heuristic in its row.
    fn is_guided_on(&self, _problem: &P) -> bool {
        self.uses_estimate()
    }

    /// A search that has not begun, for a caller that has chosen the engine at run time. A
    /// [`Pausable`](super::Pausable) engine gives [`Some(self.boxed())`](super::Pausable::boxed).
    fn pausable<'a>(&'a self) -> Option<Resume<'a, P, C>>
    where
        P: 'a,
    {
        None
    }

    /// Searches under the default [`Limits`].
    fn solve(&self, problem: &P) -> Report<P::State, P::Label, C> {
        self.solve_within(problem, &Limits::default())
    }

    /// Searches under `limits`.
    fn solve_within(&self, problem: &P, limits: &Limits) -> Report<P::State, P::Label, C> {
        run(self, problem, &mut Monitor::new::<P::State>(limits))
    }

    /// Searches a problem whose own code can fail, under the default [`Limits`], and gives its error if it did.
    fn try_solve(&self, problem: &P) -> Result<Report<P::State, P::Label, C>, P::Error>
    where
        P: Fallible<C>,
    {
        let report = self.solve(problem);
        problem.take_error().map_or(Ok(report), Err)
    }
}

impl<P: Problem<C>, C: Cost> dyn Engine<P, C> + '_ {
    /// A search of `problem` that runs as it is [advanced](Search::advance). It is not `Send`, and stops with
    /// [`Reason::CannotPause`] if the engine is not [`pausable`](Engine::pausable).
    pub fn start(&self, problem: P, limits: &Limits) -> Search<&dyn Engine<P, C>, P, C> {
        Search::new(self, problem, limits)
    }
}
