//! `compare --from ROWS.csv...`

use std::time::Duration;

use anyhow::{Result, ensure};
use same_file::Handle;
use search_core::Strategy;

use super::job::Job;
use super::results::Results;
use crate::args::Compare;
use crate::input::Input;
use crate::saved::{Roster, read_cases};

/// Treats the cases of all the files as one comparison, and numbers them anew. `engines` are those of the puzzle.
pub fn saved_rows(args: &Compare, engines: &[&dyn Strategy], job: &mut Job) -> Result<()> {
    let inputs: Vec<Input> = args.from.iter().map(|path| Input::new(Some(path))).collect();
    for input in &inputs {
        // A pattern such as `*.csv` easily takes in the file that the merged rows go to.
        let file = input.path().filter(|path| path.is_file()).and_then(|path| Handle::from_path(path).ok());
        ensure!(
            file.is_none() || file != Handle::stdout().ok(),
            "{input} is standard output too; leave it out of --from"
        );
    }
    let files = [job.files, &args.from].concat();
    let job = &mut Job { files: &files, console: job.console, ..*job };
    let (mut results, mut roster) = (Results::new(args, inputs[0], job)?, Roster::new(job.options));
    for input in inputs {
        read_cases(input, engines, &mut |saved| {
            let (trial, rows) = roster.trial(saved, input)?;
            for (run, row) in trial.runs().iter().zip(&rows) {
                if row.details.table_seconds > 0.0 {
                    results.scoreboard.add_table_time(
                        run.variant.unwrap_or(run.engine),
                        Duration::from_secs_f64(row.details.table_seconds),
                    );
                }
            }
            results.add(&trial, &rows, job)
        })?;
    }
    if let Some(note) = roster.caveat() {
        results.scoreboard.note(note.to_owned());
    }
    results.finish()
}
