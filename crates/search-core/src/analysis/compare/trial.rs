//! Several engines on one case, and their answers held against each other.

use std::time::Duration;

use crate::problem::Problem;
use crate::run::{Engine, Guarantee, Limits, Outcome, Promise, Reason, ReplayError, Stats, Strategy, title};

/// A run is repeated until the repeats have taken this long, or are this many.
const ENOUGH_TIME: Duration = Duration::from_millis(5);
const ENOUGH_REPEATS: usize = 200;

/// The runs of several engines on one case.
#[derive(Clone, Debug)]
pub struct Trial {
    case: usize,
    runs: Vec<Run>,
    /// For each run, whether its solution replays.
    replays: Vec<Result<(), ReplayError>>,
}

impl Trial {
    /// A trial of the case with this index.
    pub fn new(case: usize) -> Self {
        Self { case, runs: Vec::new(), replays: Vec::new() }
    }

    /// Runs `engine`, and replays its solution. A short run is repeated, and its median time is kept.
    pub fn run<P: Problem<Label: PartialEq>>(
        &mut self,
        engine: &dyn Engine<P>,
        problem: &P,
        limits: &Limits,
    ) -> &mut Run {
        let report = engine.solve_within(problem, limits);
        let replay = report.solution().map_or(Ok(()), |solution| solution.replay(problem));
        let (answer, first) = (Answer::from(&report.outcome), report.stats);
        drop(report);
        let (mut times, mut spent) = (vec![first.elapsed], first.elapsed);
        while answer.is_finished() && spent < ENOUGH_TIME && times.len() < ENOUGH_REPEATS {
            spent += *times.push_mut(engine.solve_within(problem, limits).stats.elapsed);
        }
        times.sort_unstable();
        self.add(engine, answer, Stats { elapsed: times[(times.len() - 1) / 2], ..first }, replay)
    }

    /// Enters `engine` as stopped before it could begin.
    pub fn add_stopped(&mut self, engine: &dyn Strategy, reason: Reason) -> &mut Run {
        self.add(engine, Answer::Stopped(reason), Stats::default(), Ok(()))
    }

    fn add(
        &mut self,
        engine: &dyn Strategy,
        answer: Answer,
        stats: Stats,
        replay: Result<(), ReplayError>,
    ) -> &mut Run {
        self.replays.push(replay);
        self.runs.push_mut(Run {
            case: self.case,
            engine: engine.name(),
            promise: engine.promise(),
            guarantee: engine.guarantee(),
            variant: None,
            answer,
            stats,
        })
    }

    /// The length or cost of the solution of `run` over the best that any run found.
    pub fn quality(&self, run: &Run) -> Option<f64> {
        let (own, best) = (run.measure(run)?, self.runs.iter().filter_map(|other| run.measure(other)).min()?);
        Some(if own == best { 1.0 } else { own as f64 / best as f64 })
    }

    /// The runs so far.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The solutions that do not replay, and then the claims that a valid solution refutes.
    pub fn disagreements(&self) -> impl Iterator<Item = Disagreement> {
        let runs = || self.runs.iter().copied().zip(&self.replays);
        let trusted = move || runs().filter(|(_, replay)| replay.is_ok()).map(|(run, _)| run);
        let invalid =
            runs().filter_map(|(run, replay)| replay.err().map(|error| Disagreement::Invalid { run, error }));
        invalid.chain(trusted().filter_map(move |claim| {
            trusted()
                .find(|witness| claim.is_refuted_by(witness))
                .map(|witness| Disagreement::Refuted { claim, witness })
        }))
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
    /// How near to the optimum it promises to be.
    pub guarantee: Guarantee,
    /// The name of the problem's variant, such as its heuristic, where there are several.
    pub variant: Option<&'static str>,
    /// How the search ended.
    pub answer: Answer,
    /// The work done, with the median time of the repeats.
    pub stats: Stats,
}

impl Run {
    /// The engine's name, with its variant and weight if it has them.
    pub fn title(&self) -> String {
        title(self.engine, self.variant, self.guarantee)
    }

    /// The length or the cost of the solution of `other`, whichever this run minimises.
    pub(super) fn measure(&self, other: &Self) -> Option<u64> {
        let Answer::Solved { length, cost } = other.answer else { return None };
        Some(if self.promise == Promise::FewestSteps { length as u64 } else { cost })
    }

    /// Every run claims that nothing beats some figure, and any valid solution can prove it wrong.
    fn is_refuted_by(&self, witness: &Self) -> bool {
        let Some(measure) = self.measure(witness) else { return false };
        let is_too_dear = matches!((self.guarantee, self.measure(self)), (Guarantee::Within(weight), Some(own)) if own > weight.times(measure));
        self.answer == Answer::Unsolvable || measure < self.stats.bound || is_too_dear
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
    #[error("case {}: {} gave an invalid solution: {error}", run.case + 1, run.title())]
    Invalid {
        /// The run that gave it.
        run: Run,
        /// What is wrong with it.
        error: ReplayError,
    },
    /// One engine found a solution that another ruled out.
    #[error("case {}: {}, but {}", claim.case + 1, claim_of(claim), claim_of(witness))]
    Refuted {
        /// The run that ruled it out.
        claim: Run,
        /// The run that found it.
        witness: Run,
    },
}

pub(super) fn noun(promise: Promise) -> &'static str {
    match promise {
        Promise::FewestSteps => "length",
        Promise::LeastCost => "cost",
    }
}

/// What a run says of its case.
fn claim_of(run: &Run) -> String {
    let (engine, Run { promise, answer, stats, .. }) = (run.title(), run);
    match answer {
        Answer::Solved { length, cost } if run.guarantee != Guarantee::Optimal => {
            format!("{engine} found length {length} at cost {cost}, with a bound of {}", stats.bound)
        }
        Answer::Solved { length, cost } => format!("{engine} found length {length} at cost {cost}"),
        Answer::Unsolvable => format!("{engine} called it unsolvable"),
        Answer::Stopped(_) => format!("{engine} ruled out a {} below {}", noun(*promise), stats.bound),
    }
}
