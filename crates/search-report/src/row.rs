//! One run as a row of CSV or JSON. Users keep these rows, so a column never changes its meaning, and new ones come last.
#![allow(missing_docs, reason = "each field is the column of its name, which `docs/compare.md` describes")]

use judge_io::Amount;
use search_core::findings::{Answer, Trial};
use search_core::{Cost, Guarantee, Promise, Run, Stats};
use serde::{Serialize, Serializer};

/// A row. It is in parts, since JSON nests one of them, and an answer of `--format json` shares two.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub head: Head,
    #[serde(flatten)]
    pub ending: Ending,
    pub stats: Work,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Clone, Debug, Serialize)]
pub struct Head {
    pub case: usize,
    pub engine: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ending {
    pub outcome: &'static str,
    pub length: Option<usize>,
    pub cost: Option<Figure>,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Work {
    pub expanded: u64,
    pub generated: u64,
    pub peak_bytes: usize,
    pub seconds: f64,
    pub bound: Figure,
}

#[derive(Clone, Debug, Serialize)]
pub struct Details {
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    /// The time taken to build tables just before this run.
    pub table_seconds: f64,
    pub quality: Option<f64>,
    pub name: Option<String>,
    pub cpu_seconds: Option<f64>,
    pub spread_seconds: Option<f64>,
    pub minimises: &'static str,
    pub guarantee: &'static str,
}

impl Row {
    /// A row for each run of `trial`, with no time for tables.
    pub fn all_of<C: Cost>(trial: &Trial<C>) -> Vec<Self> {
        let rows = trial.runs().iter().enumerate().map(|(place, run)| Self {
            head: Head { case: run.case + 1, engine: engine_of(run, &trial.runs()[..place]) },
            ending: Ending { reason: trial.reason(place), ..Ending::new(run.answer) },
            stats: Work::new(&run.stats, run.promise),
            details: Details {
                heuristic: run.variant.map(str::to_owned),
                weight: if let Guarantee::Within(weight) = run.guarantee { Some(weight.get()) } else { None },
                table_seconds: 0.0,
                quality: trial.quality(run).filter(|_| run.guarantee != Guarantee::Optimal),
                name: trial.name().map(str::to_owned),
                cpu_seconds: run.cpu_time.map(|time| time.as_secs_f64()),
                spread_seconds: run.spread.map(|time| time.as_secs_f64()),
                minimises: run.promise.word(),
                guarantee: run.guarantee.word(),
            },
        });
        rows.collect()
    }
}

/// The name of the engine of `run`. It gets a number if `earlier` runs look the same, as those of `Bfs` and `ParBfs` do, since a reader
/// would take it for the start of another case.
fn engine_of<C>(run: &Run<C>, earlier: &[Run<C>]) -> String {
    let is_twin = |other: &&Run<C>| {
        (other.engine, other.variant, other.guarantee) == (run.engine, run.variant, run.guarantee)
    };
    match earlier.iter().filter(is_twin).count() {
        0 => run.engine.to_owned(),
        twins => format!("{} #{}", run.engine, twins + 1),
    }
}

impl Ending {
    pub fn new(answer: Answer<impl Cost>) -> Self {
        let plain = Self { outcome: answer.word(), length: None, cost: None, reason: None };
        match answer {
            Answer::Solved { length, cost } => {
                Self { length: Some(length), cost: Some(Figure::of(cost)), ..plain }
            }
            Answer::Unsolvable => plain,
            Answer::Stopped(reason) => Self { reason: Some(reason.to_string()), ..plain },
        }
    }
}

impl Work {
    pub fn new(stats: &Stats<impl Cost>, promise: Promise) -> Self {
        let Stats { expanded, generated, peak_bytes, elapsed, .. } = *stats;
        Self {
            expanded,
            generated,
            peak_bytes,
            seconds: elapsed.as_secs_f64(),
            bound: Figure(bound(stats, promise)),
        }
    }
}

/// A value that a row gives as one of a few words.
pub trait Word {
    fn word(&self) -> &'static str;
}

impl<C> Word for Answer<C> {
    fn word(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped(_) => "stopped",
        }
    }
}

impl Word for Promise {
    fn word(&self) -> &'static str {
        match self {
            Self::FewestSteps => "length",
            Self::LeastCost => "cost",
        }
    }
}

impl Word for Guarantee {
    fn word(&self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Within(_) => "within",
            Self::BestFound => "best-found",
            Self::Any => "any",
        }
    }
}

/// An [`Amount`] in JSON and CSV: a number, or text if it has several parts.
#[derive(Clone, Debug)]
pub struct Figure(pub Amount);

impl Figure {
    pub fn of(cost: impl Cost) -> Self {
        Self(Amount::of(cost))
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Amount::Whole(whole) => whole.serialize(serializer),
            Amount::Real(real) => real.serialize(serializer),
            Amount::Text(own) => own.serialize(serializer),
        }
    }
}

/// The bound of an engine with this `promise`. The `stats` of a search under way may have it rounded.
pub fn bound<C: Cost>(stats: &Stats<C>, promise: Promise) -> Amount {
    match (Amount::of(stats.bound), stats.real_bound()) {
        (whole @ Amount::Whole(_), real) if real.fract() == 0.0 => whole,
        (_, steps) if promise == Promise::FewestSteps => Amount::Whole(u64::from_real(steps)),
        (Amount::Whole(_), real) => Amount::Real(real),
        (amount, _) => amount,
    }
}
