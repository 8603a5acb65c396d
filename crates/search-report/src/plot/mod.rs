//! The plots of a comparison. Each kind sums up the cases as they come, in memory that does not grow with their number, and then
//! describes a [`Chart`].

mod axis;
mod chart;

mod cactus;
mod depth;
mod scatter;

use search_core::findings::{Answer, Summary};
use search_core::{Cost, Guarantee, Run};

use chart::{Chart, Key};

/// What a plot shows. A row is an engine with one heuristic and one weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotKind {
    /// For each row, how many cases it answers with a given amount of work for each.
    Cactus,
    /// Each case as a point, with the work of the first row across and that of each other row upwards.
    Scatter,
    /// For each row, its mean work on the cases of each solution length.
    Depth,
}

/// How a plot counts work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The time of a search.
    Time,
    /// The states that it expanded.
    Expansions,
}

/// Why a plot cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlotError {
    /// A scatter plot was asked for, and there are not two rows.
    #[error("a scatter plot sets one row against another, so it needs two engines, heuristics or weights")]
    TooFewRows,
    /// The drawing library failed, with this message.
    #[error("cannot draw the plot: {0}")]
    Drawing(String),
}

/// What the plots need to know of a run.
#[derive(Clone, Copy, Debug)]
struct Sample {
    /// Seconds or expansions.
    work: f64,
    is_finished: bool,
    /// The length of its solution.
    length: Option<usize>,
    is_optimal: bool,
}

/// The totals of one kind of plot.
trait Tally: std::fmt::Debug {
    /// Adds a case, with a sample for each row.
    fn add(&mut self, samples: &[Sample], name: Option<&str>);

    /// The picture of so many `cases`. There is a key for each row.
    fn chart(&self, keys: Vec<Key>, cases: usize) -> Result<Chart, PlotError>;
}

/// A plot to which cases are added one by one.
#[derive(Debug)]
pub struct Plot {
    measure: Measure,
    tally: Box<dyn Tally>,
    titles: Vec<String>,
    cases: usize,
}

impl Plot {
    /// A plot of no case.
    pub fn new(kind: PlotKind, measure: Measure) -> Self {
        let tally: Box<dyn Tally> = match kind {
            PlotKind::Cactus => Box::new(cactus::Cactus::new(measure)),
            PlotKind::Scatter => Box::new(scatter::Scatter::new(measure)),
            PlotKind::Depth => Box::new(depth::Depth::new(measure)),
        };
        Self { measure, tally, titles: Vec::new(), cases: 0 }
    }

    /// Adds the runs of one case. Every case must have the same rows in the same order.
    pub fn add(&mut self, runs: &[Run<impl Cost>], name: Option<&str>) {
        self.cases += 1;
        self.titles.extend(runs.iter().skip(self.titles.len()).map(Run::title));
        let samples = runs.iter().map(|run| Sample {
            work: match self.measure {
                Measure::Time => run.stats.elapsed.as_secs_f64(),
                Measure::Expansions => run.stats.expanded as f64,
            },
            is_finished: run.answer.is_finished(),
            length: if let Answer::Solved { length, .. } = run.answer { Some(length) } else { None },
            is_optimal: run.guarantee == Guarantee::Optimal,
        });
        self.tally.add(&samples.collect::<Vec<_>>(), name);
    }

    /// The text of its SVG file. `summaries` are the rows of the comparison's table.
    pub fn svg(&self, summaries: &[Summary]) -> Result<String, PlotError> {
        let keys = self
            .titles
            .iter()
            .zip(summaries)
            .map(|(title, summary)| Key { title: title.clone(), note: note(summary) });
        self.tally
            .chart(keys.collect(), self.cases)?
            .svg()
            .map_err(|error| PlotError::Drawing(error.to_string()))
    }
}

/// What the work of a row leaves out.
fn note(summary: &Summary) -> String {
    let tables = summary.table_time.map(|time| format!("tables {time:.1?}"));
    let quality = summary.quality.map(|quality| format!("quality {quality:.3}"));
    tables.into_iter().chain(quality).collect::<Vec<_>>().join(", ")
}

impl Measure {
    fn noun(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Expansions => "expansions",
        }
    }

    /// The power of ten that `work` is. A logarithm has no zero, so work counts as at least a nanosecond or one expansion.
    fn power(self, work: f64) -> f64 {
        work.max(if self == Self::Time { 1e-9 } else { 1.0 }).log10()
    }
}
