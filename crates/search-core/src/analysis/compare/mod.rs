//! Several engines on the same cases.

mod scoreboard;
mod timing;
mod trial;

use std::{fmt, mem};

pub use scoreboard::{Scoreboard, Summary};
pub use trial::{Answer, Disagreement, Run, Trial};

use crate::problem::{Cost, Problem};
use crate::run::{Engine, Limits};

/// Runs each engine on each case under `limits`, one at a time, and cross-checks their answers.
///
/// Every solution is replayed. Runs of under a second are repeated, and their median time is kept. Problems come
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
pub fn compare<P: Problem<C, Label: PartialEq>, C: Cost>(
    engines: &[&dyn Engine<P, C>],
    cases: &[P],
    limits: &Limits,
) -> Comparison<C> {
    Comparison::of(engines, &[(None, cases)], limits)
}

/// One form of the cases of [`compare_variants`], such as with one heuristic.
#[derive(Debug)]
pub struct Variant<'a, P> {
    /// Its name in the table.
    pub name: &'static str,
    /// The same cases in the same order for every variant.
    pub cases: &'a [P],
}

/// [`compare()`] with each engine on each variant of the cases, and all rows cross-checked. The variants must have
/// the same solutions. An engine runs on only one of the variants whose estimates it does not use.
/// [`with_heuristic`](crate::with_heuristic) makes variants from different closures.
///
/// ```
/// use search_core::*;
///
/// let line = |per_step: u32| from_fn(0_u32, |&n| [('+', n + 1), ('-', n.saturating_sub(1))], |&n| n == 9)
///     .with_estimate(move |&n| n.abs_diff(9) * per_step);
/// let variants = [Variant { name: "blind", cases: &[line(0)] }, Variant { name: "exact", cases: &[line(1)] }];
/// let comparison = compare_variants(&[&Bfs, &IdaStar], &variants, &Limits::default());
/// let titles: Vec<_> = comparison.runs().iter().map(Run::title).collect();
/// assert_eq!(titles, ["bfs", "idastar (blind)", "idastar (exact)"]);
/// ```
pub fn compare_variants<P: Problem<C, Label: PartialEq>, C: Cost>(
    engines: &[&dyn Engine<P, C>],
    variants: &[Variant<P>],
    limits: &Limits,
) -> Comparison<C> {
    let variants: Vec<_> = variants.iter().map(|variant| (Some(variant.name), variant.cases)).collect();
    Comparison::of(engines, &variants, limits)
}

/// What [`compare()`] found. It displays as a table.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<C: Cost = u64> {
    scoreboard: Scoreboard<C>,
    trials: Vec<Trial<C>>,
    /// The runs and the disagreements of all the trials.
    runs: Vec<Run<C>>,
    disagreements: Vec<Disagreement<C>>,
}

impl<C: Cost> Default for Comparison<C> {
    fn default() -> Self {
        let (scoreboard, trials, runs, disagreements) = Default::default();
        Self { scoreboard, trials, runs, disagreements }
    }
}

impl<C: Cost> Comparison<C> {
    fn of<P: Problem<C, Label: PartialEq>>(
        engines: &[&dyn Engine<P, C>],
        variants: &[(Option<&'static str>, &[P])],
        limits: &Limits,
    ) -> Self {
        let mut comparison = Self::default();
        let mut entrants = Vec::new();
        for &engine in engines {
            let cases = variants.iter().flat_map(|(_, cases)| *cases);
            if let Some(Err(reason)) = cases.map(|case| engine.applies_to(case)).reduce(Result::or) {
                comparison.scoreboard.leave_out(engine.name(), reason);
                continue;
            }
            let mut has_unguided_row = false;
            for &(name, cases) in variants {
                if cases.iter().any(|case| engine.is_guided_on(case)) {
                    entrants.push((engine, name, cases));
                    continue;
                }
                if let Some(name) = name.filter(|_| engine.uses_estimate() && !cases.is_empty()) {
                    comparison.scoreboard.leave_out_pair(engine.name(), name);
                }
                if !mem::replace(&mut has_unguided_row, true) {
                    entrants.push((engine, None, cases));
                }
            }
        }
        for case in 0..variants.iter().map(|(_, cases)| cases.len()).min().unwrap_or(0) {
            let mut trial = Trial::new(case);
            for &(engine, name, cases) in &entrants {
                trial.run(engine, &cases[case], limits).variant = name;
            }
            comparison.scoreboard.add(&trial);
            comparison.runs.extend(trial.runs());
            comparison.disagreements.extend(trial.disagreements());
            comparison.trials.push(trial);
        }
        comparison
    }

    /// Each engine's run on the first case, then on the second, and so on.
    pub fn runs(&self) -> &[Run<C>] {
        &self.runs
    }

    /// The runs on each case.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = &[Run<C>]> {
        self.runs.chunks(self.summaries().len().max(1))
    }

    /// The trial of each case.
    #[doc(hidden)]
    pub fn trials(&self) -> &[Trial<C>] {
        &self.trials
    }

    /// A row for each engine that ran.
    pub fn summaries(&self) -> Vec<Summary> {
        self.scoreboard.summaries()
    }

    /// The answers shown to be wrong.
    pub fn disagreements(&self) -> &[Disagreement<C>] {
        &self.disagreements
    }
}

impl<C: Cost> fmt::Display for Comparison<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scoreboard.fmt(f)
    }
}
