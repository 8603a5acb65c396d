//! An answer of `--format json`.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use search_core::findings::Answer;
use search_core::{Cost, Promise, Report, Solution};
use search_report::plumbing::{Ending, Work};
use serde::{Serialize, Serializer};

/// Writes one object on one line.
pub fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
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
    ending: Ending,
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
        ending: Ending::new(Answer::from(&report.outcome)),
        optimal: labels.map(|_| is_optimal),
        measure: if promise == Promise::FewestSteps { "steps" } else { "cost" },
        labels: labels.map(|_| Labels(&label)),
        stats: Work::new(&report.stats, promise),
    };
    record.write(out)
}
