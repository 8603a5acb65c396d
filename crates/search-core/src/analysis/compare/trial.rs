//! Several engines on one case, and their answers held against each other.

use std::fmt;
use std::num::NonZero;
use std::time::Duration;

use super::timing::{Runs, Stopwatch, Times};
use crate::problem::{Arithmetic, Cost, Problem, Slack};
use crate::run::{
    Engine, Guarantee, Limits, Outcome, Promise, Reason, ReplayError, Solution, Stats, Strategy, title,
};

/// The runs of several engines on one case.
#[derive(Clone, Debug)]
pub struct Trial<C = u64> {
    case: usize,
    name: Option<String>,
    repeats: Option<NonZero<usize>>,
    runs: Vec<Run<C>>,
    /// For each run, whether its solution replays.
    replays: Vec<Result<(), ReplayError>>,
    /// For each run that was read from a file and had stopped, its place among the runs and the file's words for the reason.
    saved_reasons: Vec<(usize, String)>,
    slack: Slack,
}

impl<C: Cost> Trial<C> {
    /// A trial of the case with this index.
    pub fn new(case: usize) -> Self {
        let (name, repeats, runs, replays, saved_reasons, slack) = Default::default();
        Self { case, name, repeats, runs, replays, saved_reasons, slack }
    }

    /// This trial with a name for its case, which messages give beside its number.
    #[must_use]
    pub fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// This trial with each run made `count` times. Without a count, it is made as often as is affordable.
    #[must_use]
    pub fn repeating(self, count: Option<NonZero<usize>>) -> Self {
        Self { repeats: count, ..self }
    }

    /// Runs `engine`, and replays its solution. The run is repeated and its median time is kept, unless the clock has ended it.
    pub fn run<P: Problem<C, Label: PartialEq>>(
        &mut self,
        engine: &dyn Engine<P, C>,
        problem: &P,
        limits: &Limits,
    ) -> &mut Run<C> {
        let timed = || {
            let (stopwatch, report) = (Stopwatch::start(), engine.solve_within(problem, limits));
            (stopwatch.stop(report.stats.elapsed), report)
        };
        let (first, report) = timed();
        let replay = report.solution().map_or(Ok(()), |solution| solution.replay(problem));
        let (answer, stats) = (Answer::from(&report.outcome), report.stats);
        let steps = report.solution().map_or(0, Solution::length);
        self.slack = self.slack.widest(Slack::of(problem, steps));
        drop(report);
        let is_cut_short = matches!(answer, Answer::Stopped(Reason::Time | Reason::Cancelled))
            || limits.max_time().is_some_and(|limit| first.elapsed >= limit);
        let runs = match self.repeats {
            _ if is_cut_short => Runs::Exactly(1),
            Some(count) => Runs::Exactly(count.get()),
            None if answer.is_finished() => Runs::Many,
            None => Runs::Few,
        };
        self.add(engine, answer, stats, first.repeated(runs, &mut || timed().0), replay)
    }

    /// Enters `engine` as stopped before it could begin.
    pub fn add_stopped(&mut self, engine: &dyn Strategy, reason: Reason) -> &mut Run<C> {
        self.add(engine, Answer::Stopped(reason), Stats::default(), Times::default(), Ok(()))
    }

    fn add(
        &mut self,
        engine: &dyn Strategy,
        answer: Answer<C>,
        stats: Stats<C>,
        Times { elapsed, cpu: cpu_time, spread }: Times,
        replay: Result<(), ReplayError>,
    ) -> &mut Run<C> {
        self.replays.push(replay);
        let (engine, promise, guarantee) = (engine.name(), engine.promise(), engine.guarantee());
        let (case, stats) = (self.case, Stats { elapsed, ..stats });
        self.runs.push_mut(Run {
            case,
            engine,
            promise,
            guarantee,
            variant: None,
            answer,
            stats,
            cpu_time,
            spread,
        })
    }

    /// Enters a run that was read from a file, whose costs have this [`rounding`](Problem::rounding). If it stopped, messages
    /// give `reason` in place of the one in its answer, since a file has only the words.
    #[doc(hidden)]
    pub fn add_saved(&mut self, run: Run<C>, replay: Result<(), ReplayError>, reason: &str, rounding: f64) {
        let steps = if let Answer::Solved { length, .. } = run.answer { length } else { 0 };
        self.slack = self.slack.widest(Slack::of_rounding::<C>(rounding, steps));
        self.saved_reasons.extend((!run.answer.is_finished()).then(|| (self.runs.len(), reason.to_owned())));
        self.replays.push(replay);
        self.runs.push(run);
    }

    /// The name of the case, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The case as messages give it, such as `case 2 (hard)`.
    #[doc(hidden)]
    pub fn subject(&self) -> String {
        format!("case {}{}", self.case + 1, self.name().map_or_else(String::new, |name| format!(" ({name})")))
    }

    /// Why the run at this place stopped, or why its solution is invalid.
    #[doc(hidden)]
    pub fn reason(&self, place: usize) -> Option<String> {
        match (self.saved_reasons.iter().find(|(own, _)| *own == place), self.runs[place].answer) {
            (Some((_, saved)), _) => Some(saved.clone()),
            (None, Answer::Stopped(reason)) => Some(reason.to_string()),
            (None, _) => self.replays[place].err().map(|error| error.to_string()),
        }
    }

    /// The disagreements as sentences, with the name of the case.
    #[doc(hidden)]
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.disagreements().map(|disagreement| format!("{}: {}", self.subject(), disagreement.finding()))
    }

    /// The length or cost of the solution of `run` over the best that any run found.
    pub fn quality(&self, run: &Run<C>) -> Option<f64> {
        let best = self.runs.iter().filter_map(|other| run.measure(other)).reduce(C::lesser)?;
        Some(excess(run.measure(run)?, best))
    }

    /// The runs so far.
    pub fn runs(&self) -> &[Run<C>] {
        &self.runs
    }

    /// The solutions that do not replay, and then the claims that a valid solution refutes.
    pub fn disagreements(&self) -> impl Iterator<Item = Disagreement<C>> {
        let runs = || self.runs.iter().copied().zip(&self.replays);
        let trusted = move || runs().filter(|(_, replay)| replay.is_ok()).map(|(run, _)| run);
        let invalid =
            runs().filter_map(|(run, replay)| replay.err().map(|error| Disagreement::Invalid { run, error }));
        invalid.chain(trusted().filter_map(move |claim| {
            trusted()
                .find(|witness| claim.is_refuted_by(witness, self.slack))
                .map(|witness| Disagreement::Refuted { claim, witness })
        }))
    }
}

/// One engine on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Run<C = u64> {
    /// The index of the case. Messages count from 1.
    pub case: usize,
    /// The engine's name.
    pub engine: &'static str,
    /// What it minimises.
    pub promise: Promise,
    /// How near to the optimum it promises to be.
    pub guarantee: Guarantee,
    /// The name of the problem's variant, such as its heuristic, where there are several.
    pub variant: Option<&'static str>,
    /// How the search ended.
    pub answer: Answer<C>,
    /// The work done, with the median time of the repeats.
    pub stats: Stats<C>,
    /// The median CPU time of the repeats, where the system tells it. It counts all threads of the process.
    pub cpu_time: Option<Duration>,
    /// The interquartile range of the repeats' times, if the run was repeated.
    pub spread: Option<Duration>,
}

impl<C: Cost> Run<C> {
    /// The engine's name, with its variant and weight if it has them.
    pub fn title(&self) -> String {
        title(self.engine, self.variant, self.guarantee)
    }

    /// The length or the cost of the solution of `other`, whichever this run minimises.
    pub(super) fn measure(&self, other: &Self) -> Option<C> {
        let Answer::Solved { length, cost } = other.answer else { return None };
        Some(if self.promise == Promise::FewestSteps { C::of_steps(length as u64) } else { cost })
    }

    /// Every run claims that nothing beats some figure, and any valid solution can prove it wrong.
    fn is_refuted_by(&self, witness: &Self, slack: Slack) -> bool {
        let Some(measure) = self.measure(witness) else { return false };
        let is_too_dear = match (self.guarantee, self.measure(self)) {
            (Guarantee::Within(weight), Some(own)) if C::IS_WHOLE => own > weight.times(measure),
            (Guarantee::Within(weight), Some(own)) => {
                slack.surely_exceeds(own.to_real(), weight.get() * measure.to_real())
            }
            _ => false,
        };
        self.answer == Answer::Unsolvable || slack.surely_exceeds(self.stats.bound, measure) || is_too_dear
    }
}

/// An [`Outcome`] without the states and labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Answer<C = u64> {
    /// A solution was found.
    Solved {
        /// Its number of steps.
        length: usize,
        /// Its cost.
        cost: C,
    },
    /// There is none.
    Unsolvable,
    /// The search stopped.
    Stopped(Reason),
}

impl<C: Cost> Answer<C> {
    /// Whether the search ran to its end, solved or unsolvable.
    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Stopped(_))
    }
}

impl<S, L, C: Cost> From<&Outcome<S, L, C>> for Answer<C> {
    fn from(outcome: &Outcome<S, L, C>) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Solved { length: solution.length(), cost: solution.cost() },
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped(reason) => Self::Stopped(*reason),
        }
    }
}

/// An answer that is wrong. The fault may be the problem's, which [`check`](crate::check()) can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disagreement<C: Cost = u64> {
    /// A solution does not replay.
    Invalid {
        /// The run that gave it.
        run: Run<C>,
        /// What is wrong with it.
        error: ReplayError,
    },
    /// One engine found a solution that another ruled out.
    Refuted {
        /// The run that ruled it out.
        claim: Run<C>,
        /// The run that found it.
        witness: Run<C>,
    },
}

impl<C: Cost> Disagreement<C> {
    /// What is wrong, without the case.
    fn finding(&self) -> String {
        match self {
            Self::Invalid { run, error } => format!("{} gave an invalid solution: {error}", run.title()),
            Self::Refuted { claim, witness } => format!("{}, but {}", claim_of(claim), claim_of(witness)),
        }
    }
}

impl<C: Cost> fmt::Display for Disagreement<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Invalid { run, .. } | Self::Refuted { claim: run, .. }) = self;
        write!(f, "case {}: {}", run.case + 1, self.finding())
    }
}

/// How many times as large `own` is as `least`. It is never below 1, and is 1 if both are zero.
pub(super) fn excess<C: Cost>(own: C, least: C) -> f64 {
    if own.to_real() <= least.to_real() { 1.0 } else { own.to_real() / least.to_real() }
}

pub(super) fn noun(promise: Promise) -> &'static str {
    match promise {
        Promise::FewestSteps => "length",
        Promise::LeastCost => "cost",
    }
}

/// What a run says of its case.
fn claim_of<C: Cost>(run: &Run<C>) -> String {
    let (engine, Run { promise, answer, stats, .. }) = (run.title(), run);
    // An optimal engine's bound goes without saying, unless its own solution belies it.
    let has_own_bound = !matches!(run.guarantee, Guarantee::Optimal | Guarantee::Any)
        || run.measure(run).is_some_and(|own| stats.bound > own);
    match answer {
        Answer::Solved { length, cost } if has_own_bound => {
            format!("{engine} found length {length} at cost {cost:?}, with a bound of {:?}", stats.bound)
        }
        Answer::Solved { length, cost } => format!("{engine} found length {length} at cost {cost:?}"),
        Answer::Unsolvable => format!("{engine} called it unsolvable"),
        Answer::Stopped(_) => format!("{engine} ruled out a {} below {:?}", noun(*promise), stats.bound),
    }
}
