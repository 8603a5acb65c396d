//! The rows that every saved case must have, and such a case as a trial.
//!
//! A file does not say what type its costs had, so all become `f64`. A tuple becomes its first part.

use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use judge_io::plumbing::Excerpt;
use judge_io::{Amount, Cause, InputError};
use search_core::findings::{Answer, Trial};
use search_core::{Guarantee, Promise, Run, Stats};
use search_report::plumbing::{Details, Figure, Head, Row};

use super::table::SavedRow;
use crate::args::Options;
use crate::input::Input;

pub struct Roster<'a> {
    /// Their engines, heuristics and weights choose among the rows.
    options: &'a Options,
    /// A run of the first case for each chosen row, to copy the names from.
    entrants: Vec<Run<f64>>,
    costs: Option<Costs>,
    /// The first cost, and where it stands.
    first_cost: String,
    cases: usize,
}

/// How the costs are written. All rows must agree on that.
#[derive(Clone, Copy, PartialEq)]
enum Costs {
    Numbers,
    /// Tuples that begin with a number.
    Tuples,
    /// The text of a type whose order only its program knows.
    Opaque,
}

impl Costs {
    /// How `figure` is written, and the number that it begins with.
    fn of(Figure(amount): &Figure) -> (Self, Option<f64>) {
        match amount {
            Amount::Whole(whole) => (Self::Numbers, Some(*whole as f64)),
            Amount::Real(real) => (Self::Numbers, Some(*real)),
            Amount::Text(text) => {
                let first = text.strip_prefix('(').and_then(|parts| parts.split_once(',')?.0.parse().ok());
                (if first.is_some() { Self::Tuples } else { Self::Opaque }, first)
            }
        }
    }
}

/// The place of a row's own value among the `asked` values of an option. Any value is first if the option is not given.
fn rank<T>(asked: &[T], is_own: impl Fn(&T) -> bool) -> Option<usize> {
    if asked.is_empty() { Some(0) } else { asked.iter().position(is_own) }
}

fn is_called(name: &str, asked: &str) -> bool {
    name.eq_ignore_ascii_case(asked.trim())
}

impl<'a> Roster<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, entrants: Vec::new(), costs: None, first_cost: String::new(), cases: 0 }
    }

    /// What the cross-check could not do.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.costs? {
            Costs::Numbers => None,
            Costs::Tuples => Some("Only the first part of each saved cost was cross-checked"),
            Costs::Opaque => Some("The saved costs are not numbers, so they were not cross-checked"),
        }
    }

    /// The next case, from its `saved` rows in `input`. The rows come back in the order of its runs, with its new number.
    pub fn trial(&mut self, mut saved: Vec<SavedRow>, input: Input) -> Result<(Trial<f64>, Vec<Row>)> {
        let refusal = |line, message: String| input.locate(&InputError::new(line, Cause::case(message)));
        let (line, name) = (saved[0].line, saved[0].row.details.name.clone());
        for left_out in saved.extract_if(.., |row| self.rank(row).is_none()).collect::<Vec<_>>() {
            // Only one row of a heuristic has the time for the tables that all of them share.
            let Details { heuristic, table_seconds, .. } = left_out.row.details;
            if let Some(heir) = saved.iter_mut().find(|heir| heir.row.details.heuristic == heuristic) {
                heir.row.details.table_seconds += table_seconds;
            }
        }
        if self.cases == 0 {
            saved.sort_by_key(|row| self.rank(row));
            self.enrol(&saved).map_err(|error| anyhow!("{input}: {error}"))?;
        }
        let name = name.map_or_else(String::new, |name| name + ", ");
        let (mut trial, mut rows) =
            (Trial::new(self.cases).named(Some(format!("{name}{input}, line {line}"))), Vec::new());
        for place in 0..self.entrants.len() {
            let entrant @ Run { engine, variant, guarantee, promise, .. } = self.entrants[place];
            let is_own =
                |row: &SavedRow| row.entrant() == (engine, variant, guarantee) && row.promise == promise;
            let Some(own) = saved.iter().position(is_own).map(|place| saved.swap_remove(place)) else {
                return Err(refusal(
                    line,
                    format!(
                        "the case has no row for {}, as the first case has; {SAME_ROWS}",
                        entrant.title()
                    ),
                ));
            };
            self.admit_costs(&own, input).map_err(|error| refusal(own.line, error.to_string()))?;
            add_run(&mut trial, &own, Run { case: self.cases, ..entrant });
            rows.push(Row { head: Head { case: self.cases + 1, ..own.row.head }, ..own.row });
        }
        if let Some(extra) = saved.first() {
            let title = blank_run(extra).title();
            return Err(refusal(
                extra.line,
                format!("the first case has no row for {title}, as this one has; {SAME_ROWS}"),
            ));
        }
        // Quality is over the best solution among the chosen rows, as it is in the table.
        for (row, run) in rows.iter_mut().zip(trial.runs()) {
            row.details.quality = row.details.quality.and(trial.quality(run));
        }
        self.cases += 1;
        Ok((trial, rows))
    }

    /// Where the options put `row` in the table, unless they leave it out.
    fn rank(&self, row: &SavedRow) -> Option<[usize; 3]> {
        let (Options { engines, heuristics, weights, .. }, (engine, heuristic, guarantee)) =
            (self.options, row.entrant());
        Some([
            rank(engines, |asked| is_called(engine, asked))?,
            heuristic.map_or(Some(0), |own| rank(heuristics, |asked| is_called(own, asked)))?,
            if let Guarantee::Within(own) = guarantee { rank(weights, |&asked| asked == own)? } else { 0 },
        ])
    }

    /// Takes the chosen rows of the first case as those of all. Whatever the options name must be among them.
    fn enrol(&mut self, rows: &[SavedRow]) -> Result<()> {
        self.entrants = rows.iter().map(blank_run).collect();
        let Options { engines, heuristics, weights, .. } = self.options;
        let has = |is_it: &dyn Fn(&Run<f64>) -> bool| self.entrants.iter().any(is_it);
        if let Some(asked) =
            heuristics.iter().find(|asked| !has(&|run| run.variant.is_some_and(|own| is_called(own, asked))))
        {
            bail!("no chosen row has the heuristic {}", Excerpt(asked));
        } else if let Some(asked) =
            weights.iter().find(|&&asked| !has(&|run| run.guarantee == Guarantee::Within(asked)))
        {
            bail!("no chosen row has the weight {asked}");
        } else if let Some(asked) = engines.iter().find(|asked| !has(&|run| is_called(run.engine, asked))) {
            bail!("no chosen row has the engine {}", Excerpt(asked));
        }
        Ok(())
    }

    /// Refuses a row whose costs are written unlike those before it, as a damaged number is.
    fn admit_costs(&mut self, SavedRow { row, promise, line, .. }: &SavedRow, input: Input) -> Result<()> {
        for figure in
            row.ending.cost.iter().chain((*promise == Promise::LeastCost).then_some(&row.stats.bound))
        {
            let ((own, _), quoted) = (Costs::of(figure), || Excerpt(&figure.0.to_string()).to_string());
            if self.costs.is_none() {
                (self.costs, self.first_cost) = (Some(own), format!("{} in {input}, line {line}", quoted()));
            }
            ensure!(
                self.costs == Some(own),
                "the cost or bound {} is unlike {}, so one of them is damaged",
                quoted(),
                self.first_cost
            );
        }
        Ok(())
    }
}

const SAME_ROWS: &str = "all cases need the same rows, with those of one case together";

/// A run with the names of `saved` and no figures. The names last until the program ends, as those of real engines do.
fn blank_run(saved: &SavedRow) -> Run<f64> {
    let (engine, heuristic, guarantee) = saved.entrant();
    let lasting = |name: &str| &*name.to_owned().leak();
    Run {
        case: 0,
        engine: lasting(engine),
        promise: saved.promise,
        guarantee,
        variant: heuristic.map(lasting),
        answer: Answer::Unsolvable,
        stats: Stats::default(),
        cpu_time: None,
        spread: None,
    }
}

/// Enters `saved` in `trial`, as `run` with its figures filled in.
fn add_run(trial: &mut Trial<f64>, SavedRow { row, answer, replay, .. }: &SavedRow, mut run: Run<f64>) {
    let Row { ending, stats, details, .. } = row;
    // An opaque cost is counted in units of the best that was found, which is its quality. Its bound claims nothing.
    let in_units_of_best = details.quality.filter(|_| run.promise == Promise::LeastCost).unwrap_or(1.0);
    let cost = ending.cost.as_ref().and_then(|cost| Costs::of(cost).1).unwrap_or(in_units_of_best);
    run.answer = match *answer {
        Answer::Solved { length, .. } => Answer::Solved { length, cost },
        Answer::Unsolvable => Answer::Unsolvable,
        Answer::Stopped(reason) => Answer::Stopped(reason),
    };
    (run.stats.expanded, run.stats.generated, run.stats.peak_bytes) =
        (stats.expanded, stats.generated, stats.peak_bytes);
    (run.stats.elapsed, run.stats.bound) =
        (Duration::from_secs_f64(stats.seconds), Costs::of(&stats.bound).1.unwrap_or(0.0));
    [run.cpu_time, run.spread] =
        [details.cpu_seconds, details.spread_seconds].map(|time| time.map(Duration::from_secs_f64));
    // Real steps may have been worked out in `f32`, so they are allowed its rounding.
    let is_whole = matches!(ending.cost, None | Some(Figure(Amount::Whole(_))));
    let rounding = if is_whole { 0.0 } else { f32::EPSILON.into() };
    trial.add_saved(run, *replay, ending.reason.as_deref().unwrap_or_default(), rounding);
}
