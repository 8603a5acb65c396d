//! Rows as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use judge_io::Amount;

use crate::row::{Figure, Row};

/// Writes rows, with a heading before the first.
#[derive(Debug, Default)]
pub struct CsvRows {
    has_heading: bool,
}

impl CsvRows {
    /// Writes `rows` with one call of `out`, so that an interrupted program leaves whole cases.
    pub fn write(&mut self, out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
        let mut text = Vec::with_capacity(BUFFER);
        let mut writer = csv::WriterBuilder::new()
            .has_headers(!self.has_heading)
            .buffer_capacity(BUFFER)
            .from_writer(&mut text);
        for Row { mut head, mut ending, mut stats, mut details } in rows.iter().cloned() {
            let costs = ending.cost.iter_mut().chain([&mut stats.bound]).filter_map(|figure| match figure {
                Figure(Amount::Text(text)) => Some(text),
                Figure(_) => None,
            });
            let words = [&mut ending.reason, &mut details.heuristic, &mut details.name].into_iter().flatten();
            for text in costs.chain(words).chain([&mut head.engine]).filter(|text| is_like_formula(text)) {
                text.insert(0, '\'');
            }
            writer.serialize((head, ending, stats, details))?;
            self.has_heading = true;
        }
        writer.flush()?;
        drop(writer);
        out.write_all(&text)
    }
}

/// The bytes that a few rows take.
const BUFFER: usize = 512;

/// Whether a spreadsheet could run `text` as a formula, which an apostrophe before it prevents. Text that already has such
/// apostrophes gets one more, so that a reader can always take one off.
fn is_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// The text of a `cell`, without the apostrophe that kept it from being a formula.
pub fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_like_formula(text)).unwrap_or(cell)
}
