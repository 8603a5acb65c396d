//! Several engines on the same cases.

mod table;

use std::time::Duration;

pub use table::Summary;

use crate::{Engine, Limits, Outcome, Problem, Promise, Reason, ReplayError, Stats};

/// A run is repeated until the repeats have taken this long, or are this many.
const ENOUGH_TIME: Duration = Duration::from_millis(5);
const ENOUGH_REPEATS: usize = 200;

/// Runs each engine on each case under `limits`, one at a time, and cross-checks their answers.
///
/// Every solution is replayed. Short runs are repeated and their median time is kept. Problems come
/// ready-made, so building their tables is not timed. Set [`Limits::time`] unless every engine is
/// sure to end.
///
/// ```
/// use search_core::{Engines, Limits, compare, from_fn};
///
/// let cases = [10, 99].map(|goal| from_fn(1_u64, |&n| [("+1", n + 1), ("×2", n * 2)], move |&n| n == goal));
/// let comparison = compare(&Engines::builtin(), &cases, &Limits::default());
/// assert!(comparison.disagreements().is_empty());
/// println!("{comparison}");
/// ```
pub fn compare<P: Problem<Label: PartialEq>>(
    engines: &[&dyn Engine<P>],
    cases: &[P],
    limits: &Limits,
) -> Comparison {
    let mut comparison = Comparison::default();
    let mut entrants = Vec::new();
    for &engine in engines {
        match cases.iter().map(|case| engine.applies_to(case)).reduce(Result::or) {
            Some(Err(reason)) => comparison.left_out.push((engine.name(), reason)),
            _ => entrants.push(engine),
        }
    }
    comparison.engines = entrants.len();
    for (case, problem) in cases.iter().enumerate() {
        let mut trusted = Vec::new();
        for &engine in &entrants {
            let (run, replay) = measure(engine, case, problem, limits);
            comparison.runs.push(run);
            match replay {
                Ok(()) => trusted.push(run),
                Err(error) => comparison.disagreements.push(Disagreement::Invalid { run, error }),
            }
        }
        for &claim in &trusted {
            if let Some(&witness) = trusted.iter().find(|witness| claim.is_refuted_by(witness)) {
                comparison.disagreements.push(Disagreement::Refuted { claim, witness });
            }
        }
    }
    comparison
}

fn measure<P>(
    engine: &dyn Engine<P>,
    case: usize,
    problem: &P,
    limits: &Limits,
) -> (Run, Result<(), ReplayError>)
where
    P: Problem<Label: PartialEq>,
{
    let report = engine.solve_within(problem, limits);
    let replay = report.solution().map_or(Ok(()), |solution| solution.replay(problem));
    let answer = Answer::from(&report.outcome);
    let mut times = vec![report.stats.elapsed];
    let mut spent = report.stats.elapsed;
    while answer.is_finished() && spent < ENOUGH_TIME && times.len() < ENOUGH_REPEATS {
        let elapsed = engine.solve_within(problem, limits).stats.elapsed;
        spent += elapsed;
        times.push(elapsed);
    }
    times.sort_unstable();
    let stats = Stats { elapsed: times[(times.len() - 1) / 2], ..report.stats };
    (Run { case, engine: engine.name(), promise: engine.promise(), answer, stats }, replay)
}

/// What [`compare()`] found. It displays as a table.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Comparison {
    engines: usize,
    runs: Vec<Run>,
    disagreements: Vec<Disagreement>,
    /// The engines that apply to none of the cases.
    left_out: Vec<(&'static str, Reason)>,
}

impl Comparison {
    /// Each engine's run on the first case, then on the second, and so on.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The answers shown to be wrong.
    pub fn disagreements(&self) -> &[Disagreement] {
        &self.disagreements
    }
}

/// One engine on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The index of the case. Messages count from 1.
    pub case: usize,
    /// The engine's name.
    pub engine: &'static str,
    /// What it minimises.
    pub promise: Promise,
    /// How the search ended.
    pub answer: Answer,
    /// The work done, with the median time of the repeats.
    pub stats: Stats,
}

impl Run {
    /// Every run claims that nothing beats some figure, and any valid solution can prove it wrong.
    fn is_refuted_by(&self, witness: &Self) -> bool {
        let Answer::Solved { length, cost } = witness.answer else { return false };
        let measure = match self.promise {
            Promise::FewestSteps => length as u64,
            Promise::LeastCost => cost,
        };
        self.answer == Answer::Unsolvable || measure < self.stats.bound
    }
}

/// An [`Outcome`] without the states and labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A solution was found.
    Solved {
        /// Its number of steps.
        length: usize,
        /// Its cost.
        cost: u64,
    },
    /// There is none.
    Unsolvable,
    /// The search stopped.
    Stopped(Reason),
}

impl Answer {
    /// Whether the search ran to its end, solved or unsolvable.
    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Stopped(_))
    }
}

impl<S, L> From<&Outcome<S, L>> for Answer {
    fn from(outcome: &Outcome<S, L>) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Solved { length: solution.length(), cost: solution.cost() },
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped(reason) => Self::Stopped(*reason),
        }
    }
}

/// An answer that is wrong. The fault may be the problem's, which [`check`](crate::check()) can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disagreement {
    /// A solution does not replay.
    #[error("case {}: {} gave an invalid solution: {error}", run.case + 1, run.engine)]
    Invalid {
        /// The run that gave it.
        run: Run,
        /// What is wrong with it.
        error: ReplayError,
    },
    /// One engine found a solution that another ruled out.
    #[error("case {}: {}, but {}", claim.case + 1, table::claim(claim), table::claim(witness))]
    Refuted {
        /// The run that ruled it out.
        claim: Run,
        /// The run that found it.
        witness: Run,
    },
}
