//! The JSON and CSV forms of a search.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::time::Duration;

use judge_io::Amount;
use search_core::findings::{Answer, Trial};
use search_core::{Cost, Guarantee, Promise, Report, Run, Solution, Stats};
use serde::{Serialize, Serializer};

use crate::args::CompareFormat;

/// An [`Amount`] in JSON and CSV: a number, or text if it has several parts.
#[derive(Clone)]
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

/// Writes one object on one line.
pub fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

#[derive(Serialize)]
struct AnswerFields {
    outcome: &'static str,
    length: Option<usize>,
    cost: Option<Figure>,
    reason: Option<String>,
}

impl AnswerFields {
    fn new(answer: Answer<impl Cost>) -> Self {
        let plain = |outcome| Self { outcome, length: None, cost: None, reason: None };
        match answer {
            Answer::Solved { length, cost } => {
                Self { length: Some(length), cost: Some(Figure::of(cost)), ..plain("solved") }
            }
            Answer::Unsolvable => plain("unsolvable"),
            Answer::Stopped(reason) => Self { reason: Some(reason.to_string()), ..plain("stopped") },
        }
    }
}

#[derive(Serialize)]
struct Work {
    expanded: u64,
    generated: u64,
    peak_bytes: usize,
    seconds: f64,
    bound: Figure,
}

impl Work {
    fn new(stats: &Stats<impl Cost>, promise: Promise) -> Self {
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

/// Labels as strings, each made as it is written. The function gives the label at a place, if there is one.
struct Labels<'a>(&'a dyn Fn(usize) -> Option<&'a dyn Display>);

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..).map_while(self.0).map(ToString::to_string))
    }
}

/// Which of a case's several solutions a record is. Both count from 1.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub case: usize,
    pub rank: usize,
}

/// A case of `--format json`.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(flatten)]
    ending: AnswerFields,
    optimal: Option<bool>,
    measure: &'static str,
    labels: Option<Labels<'a>>,
    stats: Work,
}

impl Record<'_> {
    fn write(self, out: &mut BufWriter<Stdout>) -> io::Result<()> {
        write_json(out, &self)
    }
}

/// Writes a case of `--format json`. `is_optimal` says whether a solution is proved best, its cost included.
pub fn write_solved<S, L: Display, C: Cost>(
    out: &mut BufWriter<Stdout>,
    report: &Report<S, L, C>,
    promise: Promise,
    is_optimal: bool,
    place: Option<Place>,
) -> io::Result<()> {
    let labels = report.solution().map(Solution::labels);
    let label = |place: usize| Some(labels?.get(place)? as &dyn Display);
    let record = Record {
        place,
        ending: AnswerFields::new(Answer::from(&report.outcome)),
        optimal: labels.map(|_| is_optimal),
        measure: if promise == Promise::FewestSteps { "steps" } else { "cost" },
        labels: labels.map(|_| Labels(&label)),
        stats: Work::new(&report.stats, promise),
    };
    record.write(out)
}

#[derive(Serialize)]
struct RunFields {
    case: usize,
    engine: &'static str,
}

impl<C> From<&Run<C>> for RunFields {
    fn from(run: &Run<C>) -> Self {
        Self { case: run.case + 1, engine: run.engine }
    }
}

#[derive(Serialize)]
struct JsonRow {
    #[serde(flatten)]
    entrant: RunFields,
    #[serde(flatten)]
    ending: AnswerFields,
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
        trial: &Trial<impl Cost>,
        table_times: &[Duration],
    ) -> io::Result<()> {
        let rows = trial.runs().iter().zip(table_times).map(|(run, table_time)| {
            let variant = Variant {
                heuristic: run.variant,
                weight: if let Guarantee::Within(weight) = run.guarantee { Some(weight.get()) } else { None },
                table_seconds: table_time.as_secs_f64(),
                quality: trial.quality(run).filter(|_| run.guarantee != Guarantee::Optimal),
            };
            (RunFields::from(run), AnswerFields::new(run.answer), Work::new(&run.stats, run.promise), variant)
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
