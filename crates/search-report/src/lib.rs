//! A [`Comparison`] as the CSV rows and the SVG plots that `shortest compare` writes.
//!
//! ```
//! use search_core::{Bfs, Iddfs, Limits, compare, from_fn};
//! use search_report::{Measure, PlotKind, plot, write_csv};
//!
//! let cases = [10, 99].map(|goal| from_fn(1_u64, |&n| [("+1", n + 1), ("×2", n * 2)], move |&n| n == goal));
//! let comparison = compare(&[&Bfs, &Iddfs], &cases, &Limits::default());
//! let mut csv = Vec::new();
//! write_csv(&comparison, &mut csv)?;
//! assert!(csv.starts_with(b"case,engine,outcome"));
//! assert!(plot(&comparison, PlotKind::Depth, Measure::Expansions)?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv_rows;
mod plot;
mod row;

use std::io::{self, Write};

use search_core::{Comparison, Cost};

pub use plot::{Measure, PlotError, PlotKind};

/// What `search-app` needs to write rows and plots a case at a time, and to read rows back.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::csv_rows::{CsvRows, unescaped};
    pub use crate::plot::Plot;
    pub use crate::row::{Details, Ending, Figure, Head, Row, Word, Work, bound};
}

/// Writes a row for each case and engine, with a heading above the first. `out` needs no buffering.
pub fn write_csv<C: Cost>(comparison: &Comparison<C>, out: impl Write) -> io::Result<()> {
    let (mut out, mut csv) = (io::BufWriter::new(out), csv_rows::CsvRows::default());
    for trial in comparison.trials() {
        csv.write(&mut out, &row::Row::all_of(trial))?;
    }
    out.flush()
}

/// Draws `comparison`, and gives the text of an SVG file.
pub fn plot<C: Cost>(comparison: &Comparison<C>, kind: PlotKind, by: Measure) -> Result<String, PlotError> {
    let mut plot = plot::Plot::new(kind, by);
    for trial in comparison.trials() {
        plot.add(trial.runs(), trial.name());
    }
    plot.svg(&comparison.summaries())
}
