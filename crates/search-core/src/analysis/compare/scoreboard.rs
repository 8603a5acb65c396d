//! A comparison summed up, and as text.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use bytesize::ByteSize;

use super::trial::{excess, noun};
use super::{Answer, Run, Trial};
use crate::problem::Cost;
use crate::run::{Guarantee, Promise, Reason, title};

/// The table names no more disagreements than this.
const MOST_DISAGREEMENTS: usize = 20;
const ABOUT_RATIOS: &str = "Ratios to the fastest use only the cases that every engine finished";
const ABOUT_QUALITY: &str =
    "Quality is the mean of a solution over the best one found, and at most that over its own bound";

/// One engine's row in a comparison. The totals are over all cases, stopped ones included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The engine's name.
    pub engine: &'static str,
    /// What it minimises.
    pub promise: Promise,
    /// How near to the optimum it promises to be.
    pub guarantee: Guarantee,
    /// The name of the problem's variant, where there are several.
    pub variant: Option<&'static str>,
    /// For an engine that is not optimal, the mean of its solutions over the best that any engine found.
    pub quality: Option<f64>,
    /// The same over its own lower bounds, which needs no other engine. The truth lies between the two.
    pub proved_quality: Option<f64>,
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
    /// Time spent building the tables of its variant, which all rows of that variant share.
    pub table_time: Option<Duration>,
    /// Time spent searching.
    pub time: Duration,
    /// Its time over the fastest engine's, on the cases that every engine finished, if there are any.
    pub ratio: Option<f64>,
}

/// The running totals of a comparison, in memory that does not grow with the cases. It displays as a table.
#[derive(Clone, Debug)]
pub struct Scoreboard<C: Cost = u64>(Totals, PhantomData<C>);

impl<C: Cost> Default for Scoreboard<C> {
    fn default() -> Self {
        Self(Totals::default(), PhantomData)
    }
}

/// The contents of a scoreboard. They hold no cost, so their code is compiled once.
#[derive(Clone, Debug, Default)]
struct Totals {
    rows: Vec<Row>,
    cases: usize,
    /// The cases that every engine finished.
    common_cases: usize,
    disagreements: Vec<String>,
    unnamed_disagreements: usize,
    left_out: Vec<(&'static str, Reason)>,
    table_times: BTreeMap<&'static str, Duration>,
}

#[derive(Clone, Debug)]
struct Row {
    summary: Summary,
    common_time: Duration,
    /// The sums behind the two qualities.
    quality: f64,
    proved_quality: f64,
    /// The first case that it stopped on, for each reason.
    stops: Vec<(Reason, usize)>,
}

impl Row {
    fn new(&Run { engine, promise, guarantee, variant, .. }: &Run<impl Cost>) -> Self {
        let summary = Summary {
            engine,
            promise,
            guarantee,
            variant,
            quality: None,
            proved_quality: None,
            solved: 0,
            unsolvable: 0,
            stopped: 0,
            expanded: 0,
            generated: 0,
            peak_bytes: 0,
            table_time: None,
            time: Duration::ZERO,
            ratio: None,
        };
        Self { summary, common_time: Duration::ZERO, quality: 0.0, proved_quality: 0.0, stops: Vec::new() }
    }

    fn add(&mut self, run: &Run<impl Cost>) {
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

impl<C: Cost> Scoreboard<C> {
    /// Adds a case. Every trial must have the same engines in the same order.
    pub fn add(&mut self, trial: &Trial<C>) {
        let (runs, table) = (trial.runs(), &mut self.0);
        table.rows.extend(runs.iter().skip(table.rows.len()).map(Row::new));
        let is_common = runs.iter().all(|run| run.answer.is_finished());
        table.cases += 1;
        table.common_cases += usize::from(is_common);
        for (row, run) in table.rows.iter_mut().zip(runs) {
            row.add(run);
            row.quality += trial.quality(run).unwrap_or(0.0);
            row.proved_quality += run.measure(run).map_or(0.0, |own| excess(own, run.stats.bound));
            if is_common {
                row.common_time += run.stats.elapsed;
            }
        }
        for disagreement in trial.disagreements() {
            if table.disagreements.len() < MOST_DISAGREEMENTS {
                table.disagreements.push(disagreement.to_string());
            } else {
                table.unnamed_disagreements += 1;
            }
        }
    }

    /// Notes under the table that an engine does not apply.
    pub fn leave_out(&mut self, engine: &'static str, reason: Reason) {
        self.0.left_out.push((engine, reason));
    }

    /// Adds to the time that the tables of a variant took to build, which the table shows apart.
    pub fn add_table_time(&mut self, variant: &'static str, time: Duration) {
        *self.0.table_times.entry(variant).or_default() += time;
    }

    /// A row for each engine that ran.
    pub fn summaries(&self) -> Vec<Summary> {
        self.0.summaries()
    }
}

impl<C: Cost> fmt::Display for Scoreboard<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Totals {
    fn summaries(&self) -> Vec<Summary> {
        let fastest = self.rows.iter().map(|row| row.common_time).min().filter(|time| !time.is_zero());
        let ratio = |row: &Row| fastest.map(|fastest| row.common_time.div_duration_f64(fastest));
        let summary = |row: &Row| {
            let Summary { guarantee, solved, variant, .. } = row.summary;
            let mean =
                |sum: f64| (guarantee != Guarantee::Optimal && solved > 0).then(|| sum / solved as f64);
            let (quality, proved_quality) = (mean(row.quality), mean(row.proved_quality));
            let table_time = variant.and_then(|variant| self.table_times.get(variant).copied());
            Summary { ratio: ratio(row), table_time, quality, proved_quality, ..row.summary }
        };
        self.rows.iter().map(summary).collect()
    }
}

/// A column of the table. One that is empty in every row is left out.
struct Column {
    heading: &'static str,
    is_text: bool,
    cells: Vec<Option<String>>,
}

impl Totals {
    fn columns(&self) -> Vec<Column> {
        let rows = self.summaries();
        let column = |heading, is_text, cell: &dyn Fn(&Summary) -> Option<String>| Column {
            heading,
            is_text,
            cells: rows.iter().map(cell).collect(),
        };
        let count =
            |heading, cell: fn(&Summary) -> u64| column(heading, false, &|row| Some(cell(row).to_string()));
        let mut columns = vec![
            column("engine", true, &|row| Some(title(row.engine, None, row.guarantee))),
            column("heuristic", true, &|row| row.variant.map(str::to_owned)),
            column("minimises", true, &|row| Some(noun(row.promise).to_owned())),
            count("solved", |row| row.solved as u64),
            count("unsolvable", |row| row.unsolvable as u64),
            count("stopped", |row| row.stopped as u64),
            column("quality", false, &|row| {
                Some(format!("{:.3} (≤ {:.3})", row.quality?, row.proved_quality?))
            }),
            count("expanded", |row| row.expanded),
            count("generated", |row| row.generated),
            column("peak memory", false, &|row| Some(ByteSize(row.peak_bytes as u64).to_string())),
            column("tables", false, &|row| row.table_time.map(|time| format!("{time:.1?}"))),
            column("time", false, &|row| Some(format!("{:.1?}", row.time))),
            column("ratio", false, &|row| {
                Some(row.ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.1}×")))
            }),
        ];
        columns.retain(|column| rows.is_empty() || column.cells.iter().any(Option::is_some));
        columns
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![Vec::new(); self.rows.len() + 1];
        let columns = self.columns();
        for Column { heading, is_text, cells } in &columns {
            let texts =
                || [*heading].into_iter().chain(cells.iter().map(|cell| cell.as_deref().unwrap_or("-")));
            let width = texts().map(|text| text.chars().count()).max().unwrap_or(0);
            for (line, text) in lines.iter_mut().zip(texts()) {
                line.push(if *is_text { format!("{text:width$}") } else { format!("{text:>width$}") });
            }
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.join("  ")))?;
        let (common, all) = (self.common_cases, self.cases);
        write!(f, "\n{ABOUT_RATIOS}: {common} of {all}.")?;
        if columns.iter().any(|column| column.heading == "quality") {
            write!(f, "\n{ABOUT_QUALITY}.")?;
        }
        for Row { summary, stops, .. } in &self.rows {
            let title = title(summary.engine, summary.variant, summary.guarantee);
            for (reason, case) in stops {
                write!(f, "\n{title} stopped, first on case {}: {reason}.", case + 1)?;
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
