//! A comparison summed up, and as text.

use std::time::Duration;
use std::{array, fmt};

use bytesize::ByteSize;

use super::{Answer, Comparison, Run};
use crate::Promise;

/// One engine's row in a [`Comparison`]. The totals are over all cases, stopped ones included.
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

impl Comparison {
    /// A row for each engine that ran.
    pub fn summaries(&self) -> Vec<Summary> {
        let common_time =
            |engine: usize| self.common_cases().map(|runs| runs[engine].stats.elapsed).sum::<Duration>();
        let fastest = (0..self.engines).map(common_time).min().filter(|time| !time.is_zero());
        let rows = self.runs.iter().take(self.engines).enumerate().map(|(index, first)| {
            let runs = || self.cases().map(|runs| &runs[index]);
            Summary {
                engine: first.engine,
                promise: first.promise,
                solved: runs().filter(|run| matches!(run.answer, Answer::Solved { .. })).count(),
                unsolvable: runs().filter(|run| run.answer == Answer::Unsolvable).count(),
                stopped: runs().filter(|run| !run.answer.is_finished()).count(),
                expanded: runs().map(|run| run.stats.expanded).sum(),
                generated: runs().map(|run| run.stats.generated).sum(),
                peak_bytes: runs().map(|run| run.stats.peak_bytes).max().unwrap_or(0),
                time: runs().map(|run| run.stats.elapsed).sum(),
                ratio: fastest.map(|fastest| common_time(index).div_duration_f64(fastest)),
            }
        });
        rows.collect()
    }

    /// The runs on each case.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = &[Run]> {
        self.runs.chunks(self.engines.max(1))
    }

    fn common_cases(&self) -> impl Iterator<Item = &[Run]> {
        self.cases().filter(|runs| runs.iter().all(|run| run.answer.is_finished()))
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

impl fmt::Display for Comparison {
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
        let (common, all) = (self.common_cases().count(), self.cases().len());
        write!(
            f,
            "\nRatios to the fastest use only the cases that every engine finished: {common} of {all}."
        )?;
        let mut stops = Vec::new();
        for run in &self.runs {
            if let Answer::Stopped(reason) = run.answer
                && !stops.contains(&(run.engine, reason))
            {
                stops.push((run.engine, reason));
                write!(f, "\n{} stopped, first on case {}: {reason}.", run.engine, run.case + 1)?;
            }
        }
        for (engine, reason) in &self.left_out {
            write!(f, "\n{engine} was left out: {reason}.")?;
        }
        self.disagreements.iter().try_for_each(|disagreement| write!(f, "\nDisagreement on {disagreement}."))
    }
}

fn noun(promise: Promise) -> &'static str {
    match promise {
        Promise::FewestSteps => "length",
        Promise::LeastCost => "cost",
    }
}

/// What a run says of its case.
pub(super) fn claim(run: &Run) -> String {
    let Run { engine, promise, answer, stats, .. } = run;
    match answer {
        Answer::Solved { length, cost } => format!("{engine} found length {length} at cost {cost}"),
        Answer::Unsolvable => format!("{engine} called it unsolvable"),
        Answer::Stopped(_) => format!("{engine} ruled out a {} below {}", noun(*promise), stats.bound),
    }
}
