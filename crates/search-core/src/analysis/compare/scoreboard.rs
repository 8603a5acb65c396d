//! A comparison summed up, and as text.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::once;
use std::marker::PhantomData;
use std::time::Duration;

use bytesize::ByteSize;

use super::trial::{excess, noun};
use super::{Answer, Run, Trial};
use crate::problem::Cost;
use crate::run::{Guarantee, Promise, Reason, title};

/// The table names no more disagreements than this.
const MOST_DISAGREEMENTS: usize = 20;
/// A row gives no more reasons for its stops than this, however many a file has.
const MOST_REASONS: usize = 30;
const ABOUT_RATIOS: &str = "Ratios to the fastest use only the cases that every engine finished";
const ABOUT_SPREAD: &str =
    "Times are medians, and spread is their interquartile range, where runs were repeated";
const ABOUT_QUALITY: &str = "Quality is the mean of a solution over the best one found";
const ABOUT_PROVED_QUALITY: &str = ", and at most that over its own bound";

/// One engine's row in a comparison. The totals are over all cases, stopped ones included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
    /// For such an engine, the mean of its solutions over its own lower bounds, which needs no other engine. The true factor lies between
    /// `quality` and this. There is none if a bound was zero.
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
    /// Time spent building the tables of its variant, which all rows of that variant share, or else its own.
    pub table_time: Option<Duration>,
    /// Time spent searching.
    pub time: Duration,
    /// The interquartile range of the runs that were repeated, as a share of their time.
    pub spread: Option<f64>,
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
    /// The first few disagreements, and the number of all.
    disagreements: Vec<String>,
    disagreement_count: usize,
    notes: Vec<String>,
    table_times: BTreeMap<&'static str, Duration>,
}

#[derive(Clone, Debug)]
struct Row {
    summary: Summary,
    common_time: Duration,
    /// The sums behind the two qualities.
    quality: f64,
    proved_quality: f64,
    /// The sums behind the spread, over the runs that were repeated.
    spread: Duration,
    repeated_time: Duration,
    stops: Vec<Stop>,
}

/// The first case on which a row stopped for some reason.
#[derive(Clone, Debug)]
struct Stop {
    reason: String,
    case: String,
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
            spread: None,
            ratio: None,
        };
        let (common_time, quality, proved_quality, spread, repeated_time, stops) = Default::default();
        Self { summary, common_time, quality, proved_quality, spread, repeated_time, stops }
    }

    /// Adds the run at this place of `trial`.
    fn add(&mut self, trial: &Trial<impl Cost>, place: usize) {
        let (summary, run) = (&mut self.summary, &trial.runs()[place]);
        match run.answer {
            Answer::Solved { .. } => summary.solved += 1,
            Answer::Unsolvable => summary.unsolvable += 1,
            Answer::Stopped(_) => {
                summary.stopped += 1;
                let reason = trial.reason(place).unwrap_or_default();
                if self.stops.len() < MOST_REASONS && self.stops.iter().all(|stop| stop.reason != reason) {
                    self.stops.push(Stop { reason, case: trial.subject() });
                }
            }
        }
        summary.expanded = summary.expanded.saturating_add(run.stats.expanded);
        summary.generated = summary.generated.saturating_add(run.stats.generated);
        summary.peak_bytes = summary.peak_bytes.max(run.stats.peak_bytes);
        summary.time += run.stats.elapsed;
        if let Some(spread) = run.spread {
            self.spread += spread;
            self.repeated_time += run.stats.elapsed;
        }
        self.quality += trial.quality(run).unwrap_or(0.0);
        self.proved_quality += run.measure(run).map_or(0.0, |own| excess(own, run.stats.bound));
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
        for (place, (row, run)) in table.rows.iter_mut().zip(runs).enumerate() {
            row.add(trial, place);
            if is_common {
                row.common_time += run.stats.elapsed;
            }
        }
        for disagreement in trial.complaints() {
            table.disagreement_count += 1;
            if table.disagreement_count <= MOST_DISAGREEMENTS {
                table.disagreements.push(disagreement);
            }
        }
    }

    /// Notes under the table that an engine does not apply.
    pub fn leave_out(&mut self, engine: &'static str, reason: Reason) {
        self.note(format!("{engine} was left out: {reason}"));
    }

    /// Notes under the table that an engine makes no use of a heuristic.
    #[doc(hidden)]
    pub fn leave_out_pair(&mut self, engine: &str, heuristic: &str) {
        self.note(format!("{engine} cannot use the heuristic {heuristic}, so no row has that pair"));
    }

    /// Puts a sentence under the table, unless it is there already.
    #[doc(hidden)]
    pub fn note(&mut self, sentence: String) {
        if !self.0.notes.contains(&sentence) {
            self.0.notes.push(sentence);
        }
    }

    /// Adds to the time that the tables of a variant took to build, which the table shows apart. An engine that has tables
    /// of its own, and no variant, gives its name in that place.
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
            let Summary { engine, guarantee, solved, variant, .. } = row.summary;
            let mean =
                |sum: f64| (guarantee != Guarantee::Optimal && solved > 0).then(|| sum / solved as f64);
            let (quality, proved_quality) =
                (mean(row.quality), mean(row.proved_quality).filter(|mean| mean.is_finite()));
            let table_time = self.table_times.get(variant.unwrap_or(engine)).copied();
            let spread =
                (!row.repeated_time.is_zero()).then(|| row.spread.div_duration_f64(row.repeated_time));
            Summary { ratio: ratio(row), spread, table_time, quality, proved_quality, ..row.summary }
        };
        self.rows.iter().map(summary).collect()
    }
}

/// The text in one row of a column, if that row has any.
type Cell = fn(&Summary) -> Option<String>;

/// The columns of the table, with their headings. One that is empty in every row is left out.
const COLUMNS: &[(&str, Cell)] = &[
    ("engine", |row| Some(title(row.engine, None, row.guarantee))),
    ("heuristic", |row| row.variant.map(str::to_owned)),
    ("minimises", |row| {
        Some(if row.guarantee == Guarantee::Any { "nothing" } else { noun(row.promise) }.to_owned())
    }),
    ("solved", |row| Some(row.solved.to_string())),
    ("unsolvable", |row| Some(row.unsolvable.to_string())),
    ("stopped", |row| Some(row.stopped.to_string())),
    ("quality", |row| {
        let proved = row.proved_quality.map_or_else(String::new, |proved| format!(" (≤ {proved:.3})"));
        Some(format!("{:.3}{proved}", row.quality?))
    }),
    ("expanded", |row| Some(row.expanded.to_string())),
    ("generated", |row| Some(row.generated.to_string())),
    ("peak memory", |row| Some(ByteSize(row.peak_bytes as u64).to_string())),
    ("tables", |row| row.table_time.map(|time| format!("{time:.1?}"))),
    ("time", |row| Some(format!("{:.1?}", row.time))),
    ("spread", |row| row.spread.map(|spread| format!("{:.0}%", 100.0 * spread))),
    ("ratio", |row| Some(row.ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.1}×")))),
];
/// So many of the first columns hold words, which are aligned left. The others hold numbers, which are aligned right.
const TEXT_COLUMNS: usize = 3;

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, mut lines) = (self.summaries(), vec![Vec::new(); self.rows.len() + 1]);
        let is_shown = |cell: Cell| rows.is_empty() || rows.iter().any(|row| cell(row).is_some());
        for (place, &(heading, cell)) in COLUMNS.iter().enumerate().filter(|(_, (_, cell))| is_shown(*cell)) {
            let cells = rows.iter().map(|row| cell(row).unwrap_or("-".to_owned()));
            let texts = once(heading.to_owned()).chain(cells);
            let width = texts.clone().map(|text| text.chars().count()).max().unwrap_or(0);
            for (line, text) in lines.iter_mut().zip(texts) {
                line.push(if place < TEXT_COLUMNS {
                    format!("{text:width$}")
                } else {
                    format!("{text:>width$}")
                });
            }
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.join("  ")))?;
        let (common, all) = (self.common_cases, self.cases);
        write!(f, "\n{ABOUT_RATIOS}: {common} of {all}.")?;
        if rows.iter().any(|row| row.spread.is_some()) {
            write!(f, "\n{ABOUT_SPREAD}.")?;
        }
        if lines[0].iter().any(|heading| heading.trim() == "quality") {
            let proved =
                if rows.iter().any(|row| row.proved_quality.is_some()) { ABOUT_PROVED_QUALITY } else { "" };
            write!(f, "\n{ABOUT_QUALITY}{proved}.")?;
        }
        for Row { summary, stops, .. } in &self.rows {
            let title = title(summary.engine, summary.variant, summary.guarantee);
            for Stop { reason, case } in stops {
                write!(f, "\n{title} stopped, first on {case}: {reason}.")?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}."))?;
        self.disagreements
            .iter()
            .try_for_each(|disagreement| write!(f, "\nDisagreement on {disagreement}."))?;
        match self.disagreement_count - self.disagreements.len() {
            0 => Ok(()),
            more => write!(f, "\nThere are {more} more disagreements."),
        }
    }
}
