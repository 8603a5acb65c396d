//! A comparison summed up, and as text.

use std::time::Duration;
use std::{array, fmt};

use bytesize::ByteSize;

use super::trial::noun;
use super::{Answer, Disagreement, Run, Trial};
use crate::run::{Promise, Reason};

/// The table names no more disagreements than this.
const MOST_DISAGREEMENTS: usize = 20;

/// One engine's row in a comparison. The totals are over all cases, stopped ones included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The engine's name.
    pub engine: &'static str,
    /// What it minimises.
    pub promise: Promise,
    /// Cases solved.
    pub solved: usize,
    /// Cases proved unsolvable.
    pub unsolvable: usize,
    /// Cases on which it stopped.
    pub stopped: usize,
    /// States expanded.
    pub expanded: u64,
    /// States generated.
    pub generated: u64,
    /// The most memory that any one case took.
    pub peak_bytes: usize,
    /// Time spent searching.
    pub time: Duration,
    /// Its time over the fastest engine's, on the cases that every engine finished, if there are any.
    pub ratio: Option<f64>,
}

/// The running totals of a comparison, in memory that does not grow with the cases. It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    rows: Vec<Row>,
    cases: usize,
    /// The cases that every engine finished.
    common_cases: usize,
    disagreements: Vec<Disagreement>,
    unnamed_disagreements: usize,
    left_out: Vec<(&'static str, Reason)>,
}

#[derive(Clone, Debug)]
struct Row {
    summary: Summary,
    common_time: Duration,
    /// The first case that it stopped on, for each reason.
    stops: Vec<(Reason, usize)>,
}

impl Row {
    fn new(&Run { engine, promise, .. }: &Run) -> Self {
        let summary = Summary {
            engine,
            promise,
            solved: 0,
            unsolvable: 0,
            stopped: 0,
            expanded: 0,
            generated: 0,
            peak_bytes: 0,
            time: Duration::ZERO,
            ratio: None,
        };
        Self { summary, common_time: Duration::ZERO, stops: Vec::new() }
    }

    fn add(&mut self, run: &Run) {
        let summary = &mut self.summary;
        match run.answer {
            Answer::Solved { .. } => summary.solved += 1,
            Answer::Unsolvable => summary.unsolvable += 1,
            Answer::Stopped(reason) => {
                summary.stopped += 1;
                if self.stops.iter().all(|&(other, _)| other != reason) {
                    self.stops.push((reason, run.case));
                }
            }
        }
        summary.expanded += run.stats.expanded;
        summary.generated += run.stats.generated;
        summary.peak_bytes = summary.peak_bytes.max(run.stats.peak_bytes);
        summary.time += run.stats.elapsed;
    }
}

impl Scoreboard {
    /// Adds a case. Every trial must have the same engines in the same order.
    pub fn add(&mut self, trial: &Trial) {
        let runs = trial.runs();
        self.rows.extend(runs.iter().skip(self.rows.len()).map(Row::new));
        let is_common = runs.iter().all(|run| run.answer.is_finished());
        self.cases += 1;
        self.common_cases += usize::from(is_common);
        for (row, run) in self.rows.iter_mut().zip(runs) {
            row.add(run);
            if is_common {
                row.common_time += run.stats.elapsed;
            }
        }
        for disagreement in trial.disagreements() {
            if self.disagreements.len() < MOST_DISAGREEMENTS {
                self.disagreements.push(disagreement);
            } else {
                self.unnamed_disagreements += 1;
            }
        }
    }

    /// Notes under the table that an engine does not apply.
    pub fn leave_out(&mut self, engine: &'static str, reason: Reason) {
        self.left_out.push((engine, reason));
    }

    /// A row for each engine that ran.
    pub fn summaries(&self) -> Vec<Summary> {
        let fastest = self.rows.iter().map(|row| row.common_time).min().filter(|time| !time.is_zero());
        let ratio = |row: &Row| fastest.map(|fastest| row.common_time.div_duration_f64(fastest));
        self.rows.iter().map(|row| Summary { ratio: ratio(row), ..row.summary }).collect()
    }
}

const HEADINGS: [&str; 10] = [
    "engine",
    "minimises",
    "solved",
    "unsolvable",
    "stopped",
    "expanded",
    "generated",
    "peak memory",
    "time",
    "ratio",
];

fn cells(row: &Summary) -> [String; 10] {
    [
        row.engine.to_owned(),
        noun(row.promise).to_owned(),
        row.solved.to_string(),
        row.unsolvable.to_string(),
        row.stopped.to_string(),
        row.expanded.to_string(),
        row.generated.to_string(),
        ByteSize(row.peak_bytes as u64).to_string(),
        format!("{:.1?}", row.time),
        row.ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.1}×")),
    ]
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![HEADINGS.map(str::to_owned)];
        rows.extend(self.summaries().iter().map(cells));
        let widths: [usize; 10] =
            array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        for row in &rows {
            write!(f, "{:2$}  {:3$}", row[0], row[1], widths[0], widths[1])?;
            for (cell, width) in row.iter().zip(widths).skip(2) {
                write!(f, "  {cell:>width$}")?;
            }
            writeln!(f)?;
        }
        let (common, all) = (self.common_cases, self.cases);
        write!(
            f,
            "\nRatios to the fastest use only the cases that every engine finished: {common} of {all}."
        )?;
        for Row { summary, stops, .. } in &self.rows {
            for (reason, case) in stops {
                write!(f, "\n{} stopped, first on case {}: {reason}.", summary.engine, case + 1)?;
            }
        }
        for (engine, reason) in &self.left_out {
            write!(f, "\n{engine} was left out: {reason}.")?;
        }
        self.disagreements
            .iter()
            .try_for_each(|disagreement| write!(f, "\nDisagreement on {disagreement}."))?;
        match self.unnamed_disagreements {
            0 => Ok(()),
            more => write!(f, "\nThere are {more} more disagreements."),
        }
    }
}
