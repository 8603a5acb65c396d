//! Reading the CSV rows of `compare` back, in memory that does not grow with their number.
//!
//! `table` turns a line into a row, this file gathers rows into cases, and `roster` turns a case into the same kind of trial
//! that running it gave. There are two stored formats. The first has the columns up to `quality`, and the second has five more.

mod roster;
mod table;

use anyhow::{Result, bail};
use judge_io::plumbing::Splitter;
use judge_io::{Cause, InputError, read_lines};
use search_core::Strategy;

pub use roster::Roster;
use table::{SavedRow, Table};

use crate::input::Input;

/// A case has at most this many rows. The cross-check sets each against every other.
const MOST_ROWS: usize = 1000;

/// Hands the rows of each case in `input` to `take`. `engines` say what the rows of the first format leave out.
pub fn read_cases(
    input: Input,
    engines: &[&dyn Strategy],
    take: &mut dyn FnMut(Vec<SavedRow>) -> Result<()>,
) -> Result<()> {
    let (mut table, mut splitter) = (None::<Table>, Splitter::default());
    let (mut case, mut failure) = (Vec::<SavedRow>::new(), None);
    // Shards that were joined each count from 1, so a number alone does not tell one case from the next. A heading begins a new
    // case too, and so does another name, or a second row for one engine.
    let (mut is_after_heading, mut lines) = (false, 0);
    let read = read_lines(input.open()?, |line, text| {
        lines = line;
        let row = match table.as_ref().map(|table| table.row(text, line, &mut splitter, engines)) {
            Some(Ok(None)) => return Ok(()),
            Some(Ok(Some(row))) => row,
            no_row => {
                match Table::under(text, &mut splitter)? {
                    Some(next) => (table, is_after_heading) = (Some(next), true),
                    None => no_row.map_or_else(|| table::refuse_headless(text), |row| row.map(drop))?,
                }
                return Ok(());
            }
        };
        let is_new =
            std::mem::take(&mut is_after_heading) || !case.iter().all(|other| other.shares_case_with(&row));
        let (number, previous) = (row.row.head.case, case.first().map_or(0, |first| first.row.head.case));
        if is_new && !case.is_empty() {
            // The error of `take` is about some earlier line or about the output, so it is passed on as it is.
            take(std::mem::take(&mut case))
                .map_err(|error| Cause::case(failure.insert(error).to_string()))?;
        } else if case.len() == MOST_ROWS {
            return Err(Cause::case(format!("the case has more than {MOST_ROWS} rows")));
        }
        if case.is_empty() && number != 1 && number.checked_sub(1) != Some(previous) {
            return Err(Cause::case(format!(
                "case {number} is out of turn, so rows were lost or repeated; expected the cases of each shard to count from 1"
            )));
        }
        case.push(row);
        Ok(())
    });
    failure.map_or(Ok(()), Err)?;
    read.map_err(|error| input.locate(&error))?;
    if case.is_empty() || is_after_heading {
        let early_end = Cause::case("the file ends where the rows of `compare --format csv` were expected");
        bail!(input.locate(&InputError::new(lines.max(1), early_end)));
    }
    take(case)
}
