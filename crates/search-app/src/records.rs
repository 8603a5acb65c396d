//! The JSON and CSV forms of a search.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::Duration;

use search_core::{Answer, Guarantee, Promise, Report, Run, Stats, Trial};
use serde::{Serialize, Serializer};

use crate::args::CompareFormat;

/// What a search's figures are measured in.
#[derive(Clone, Copy)]
pub struct Units {
    pub promise: Promise,
    /// The cost that stands for 1, where costs are scaled real numbers.
    pub cost_scale: Option<f64>,
}

/// A length or a cost, in the puzzle's own unit.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Amount {
    Whole(u64),
    Real(f64),
}

impl Amount {
    pub fn of_cost(cost: u64, unit: Option<f64>) -> Self {
        unit.map_or(Self::Whole(cost), |unit| Self::Real(cost as f64 / unit))
    }
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(amount) => amount.fmt(f),
            Self::Real(amount) => ((amount * 1e6).round() / 1e6).fmt(f),
        }
    }
}

impl Units {
    pub fn bound(self, bound: u64) -> Amount {
        Amount::of_cost(bound, self.cost_scale.filter(|_| self.promise == Promise::LeastCost))
    }
}

/// Writes one object on one line.
pub fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

#[derive(Serialize)]
pub struct Ending {
    outcome: &'static str,
    length: Option<usize>,
    cost: Option<Amount>,
    reason: Option<String>,
}

impl Ending {
    pub fn new(answer: Answer, units: Units) -> Self {
        let plain = |outcome| Self { outcome, length: None, cost: None, reason: None };
        match answer {
            Answer::Solved { length, cost } => Self {
                length: Some(length),
                cost: Some(Amount::of_cost(cost, units.cost_scale)),
                ..plain("solved")
            },
            Answer::Unsolvable => plain("unsolvable"),
            Answer::Stopped(reason) => Self { reason: Some(reason.to_string()), ..plain("stopped") },
        }
    }
}

#[derive(Serialize)]
pub struct Work {
    expanded: u64,
    generated: u64,
    peak_bytes: usize,
    seconds: f64,
    bound: Amount,
}

impl Work {
    pub fn new(Stats { expanded, generated, peak_bytes, elapsed, bound, .. }: Stats, units: Units) -> Self {
        Self { expanded, generated, peak_bytes, seconds: elapsed.as_secs_f64(), bound: units.bound(bound) }
    }
}

/// Labels as strings, each made as it is written.
struct Labels<'a, L>(&'a [L]);

impl<L: Display> Serialize for Labels<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(ToString::to_string))
    }
}

/// A case of `--format json`.
pub fn solved<S, L: Display>(report: &Report<S, L>, units: Units) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<T> {
        #[serde(flatten)]
        ending: Ending,
        optimal: Option<bool>,
        labels: Option<T>,
        stats: Work,
    }
    let labels = report.solution().map(|solution| Labels(solution.labels()));
    Record {
        ending: Ending::new(Answer::from(&report.outcome), units),
        optimal: report.solution().map(|solution| units.promise.measure(solution) == report.stats.bound),
        labels,
        stats: Work::new(report.stats, units),
    }
}

#[derive(Serialize)]
struct Entrant {
    case: usize,
    engine: &'static str,
}

impl From<&Run> for Entrant {
    fn from(run: &Run) -> Self {
        Self { case: run.case + 1, engine: run.engine }
    }
}

#[derive(Serialize)]
struct JsonRow {
    #[serde(flatten)]
    entrant: Entrant,
    #[serde(flatten)]
    ending: Ending,
    stats: Work,
    #[serde(flatten)]
    variant: Variant,
}

#[derive(Serialize)]
struct Variant {
    heuristic: Option<&'static str>,
    weight: Option<f64>,
    /// The time taken to build tables just before this run.
    table_seconds: f64,
    quality: Option<f64>,
}

/// Writes the rows of `compare`, a case at a time, so that an interrupted run keeps what it has.
pub struct RowWriter {
    format: CompareFormat,
    has_heading: bool,
}

impl RowWriter {
    pub fn new(format: CompareFormat) -> Self {
        Self { format, has_heading: false }
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        trial: &Trial,
        table_times: &[Duration],
        cost_scale: Option<f64>,
    ) -> io::Result<()> {
        let rows = trial.runs().iter().zip(table_times).map(|(run, table_time)| {
            let units = Units { promise: run.promise, cost_scale };
            let variant = Variant {
                heuristic: run.variant,
                weight: if let Guarantee::Within(weight) = run.guarantee { Some(weight.get()) } else { None },
                table_seconds: table_time.as_secs_f64(),
                quality: trial.quality(run).filter(|_| run.guarantee != Guarantee::Optimal),
            };
            (Entrant::from(run), Ending::new(run.answer, units), Work::new(run.stats, units), variant)
        });
        let mut text = Vec::new();
        match self.format {
            CompareFormat::Table => return Ok(()),
            CompareFormat::Json => {
                for (entrant, ending, stats, variant) in rows {
                    write_json(&mut text, &JsonRow { entrant, ending, stats, variant })?;
                }
            }
            CompareFormat::Csv => {
                let mut writer =
                    csv::WriterBuilder::new().has_headers(!self.has_heading).from_writer(&mut text);
                self.has_heading = true;
                for row in rows {
                    writer.serialize(row)?;
                }
                writer.flush()?;
            }
        }
        out.write_all(&text)?;
        out.flush()
    }
}
