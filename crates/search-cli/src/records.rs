//! The JSON and CSV forms of a search.

use std::fmt::Display;
use std::io::{self, Write};

use search_core::{Answer, Report, Run, Stats};
use serde::{Serialize, Serializer};

/// Writes one object on one line.
pub fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

#[derive(Serialize)]
struct Verdict {
    outcome: &'static str,
    length: Option<usize>,
    cost: Option<u64>,
    reason: Option<String>,
}

impl From<Answer> for Verdict {
    fn from(answer: Answer) -> Self {
        let plain = |outcome| Self { outcome, length: None, cost: None, reason: None };
        match answer {
            Answer::Solved { length, cost } => {
                Self { length: Some(length), cost: Some(cost), ..plain("solved") }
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
    bound: u64,
}

impl From<Stats> for Work {
    fn from(Stats { expanded, generated, peak_bytes, elapsed, bound, .. }: Stats) -> Self {
        Self { expanded, generated, peak_bytes, seconds: elapsed.as_secs_f64(), bound }
    }
}

/// Labels as strings, each made as it is written.
struct Labels<'a, L>(&'a [L]);

impl<L: Display> Serialize for Labels<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(ToString::to_string))
    }
}

/// A case of `shortest --format json`.
pub fn solved<S, L: Display>(report: &Report<S, L>) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<T> {
        #[serde(flatten)]
        verdict: Verdict,
        labels: Option<T>,
        stats: Work,
    }
    let labels = report.solution().map(|solution| Labels(solution.labels()));
    Record { verdict: Answer::from(&report.outcome).into(), labels, stats: report.stats.into() }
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

/// A row of `shortest compare --format json`.
pub fn compared(run: &Run) -> impl Serialize {
    #[derive(Serialize)]
    struct Record {
        #[serde(flatten)]
        entrant: Entrant,
        #[serde(flatten)]
        verdict: Verdict,
        stats: Work,
    }
    Record { entrant: run.into(), verdict: run.answer.into(), stats: run.stats.into() }
}

/// All of `shortest compare --format csv`.
pub fn compared_csv(runs: &[Run]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for run in runs {
        writer.serialize((Entrant::from(run), Verdict::from(run.answer), Work::from(run.stats)))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
