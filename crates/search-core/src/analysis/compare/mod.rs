//! Several engines on the same cases.

mod scoreboard;
mod trial;

use std::fmt;

pub use scoreboard::{Scoreboard, Summary};
pub use trial::{Answer, Disagreement, Run, Trial};

use crate::problem::Problem;
use crate::run::{Engine, Limits};

/// Runs each engine on each case under `limits`, one at a time, and cross-checks their answers.
///
/// Every solution is replayed. Short runs are repeated and their median time is kept. Problems come
/// ready-made, so building their tables is not timed. Set [`Limits::time`] unless every engine is
/// sure to end. For more cases than fit in memory, use a [`Trial`] for each and one [`Scoreboard`].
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
            Some(Err(reason)) => comparison.scoreboard.leave_out(engine.name(), reason),
            _ => entrants.push(engine),
        }
    }
    for (case, problem) in cases.iter().enumerate() {
        let mut trial = Trial::new(case);
        for &engine in &entrants {
            trial.run(engine, problem, limits);
        }
        comparison.add(&trial);
    }
    comparison
}

/// What [`compare()`] found. It displays as a table.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Comparison {
    scoreboard: Scoreboard,
    runs: Vec<Run>,
    disagreements: Vec<Disagreement>,
}

impl Comparison {
    fn add(&mut self, trial: &Trial) {
        self.scoreboard.add(trial);
        self.runs.extend(trial.runs());
        self.disagreements.extend(trial.disagreements());
    }

    /// Each engine's run on the first case, then on the second, and so on.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The runs on each case.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = &[Run]> {
        self.runs.chunks(self.summaries().len().max(1))
    }

    /// A row for each engine that ran.
    pub fn summaries(&self) -> Vec<Summary> {
        self.scoreboard.summaries()
    }

    /// The answers shown to be wrong.
    pub fn disagreements(&self) -> &[Disagreement] {
        &self.disagreements
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scoreboard.fmt(f)
    }
}
