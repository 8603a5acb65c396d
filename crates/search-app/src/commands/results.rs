//! What `compare` writes, whether its cases run now or come from saved rows: a table or rows, and a plot.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use search_core::Cost;
use search_core::findings::{Scoreboard, Trial};
use search_report::plumbing::{CsvRows, Plot, Row};

use super::job::Job;
use crate::args::{Compare, CompareFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::output::Output;
use crate::records::write_json;

pub struct Results<C: Cost> {
    pub scoreboard: Scoreboard<C>,
    format: CompareFormat,
    out: Box<dyn Write>,
    csv: CsvRows,
    picture: Option<Picture>,
}

struct Picture {
    plot: Plot,
    file: Output,
}

impl<C: Cost> Results<C> {
    pub fn new(args: &Compare, input: Input, job: &Job) -> Result<Self> {
        let file = args.plot.as_deref().map(|path| job.output_ending_in(&["svg"], "--plot", path, input));
        let file = file.transpose()?;
        Ok(Self {
            scoreboard: Scoreboard::default(),
            format: args.format,
            // With the plot on standard output, the figures go to standard error.
            out: if file.as_ref().is_some_and(Output::is_stdout) {
                Box::new(io::stderr())
            } else {
                Box::new(io::stdout())
            },
            csv: CsvRows::default(),
            picture: file
                .map(|file| Picture { plot: Plot::new(args.plot_kind(), args.plot_measure()), file }),
        })
    }

    /// Cross-checks a case, and keeps its totals. Its `rows` are written at once, so that an interrupted run keeps what it has.
    pub fn add(&mut self, trial: &Trial<C>, rows: &[Row], job: &mut Job) -> Result<()> {
        for complaint in trial.complaints() {
            job.console.note(complaint);
            job.console.record(Status::Wrong);
        }
        if trial.runs().iter().all(|run| !run.answer.is_finished()) {
            job.console.note(format_args!("{}: every engine stopped", trial.subject()));
            job.console.record(Status::Stopped);
        }
        self.scoreboard.add(trial);
        if let Some(Picture { plot, .. }) = &mut self.picture {
            plot.add(trial.runs(), rows.first().and_then(|row| row.details.name.as_deref()));
        }
        if self.format == CompareFormat::Table {
            return Ok(());
        }
        job.console.clear();
        let written = write_rows(&mut self.out, self.format, &mut self.csv, rows);
        self.check(written)
    }

    pub fn finish(mut self) -> Result<()> {
        // The table comes first, since it may have taken long to get and the plot may fail.
        if self.format == CompareFormat::Table {
            let written = writeln!(self.out, "{}", self.scoreboard);
            self.check(written)?;
        }
        let Some(Picture { plot, file }) = self.picture else { return Ok(()) };
        file.write(&plot.svg(&self.scoreboard.summaries())?)
    }

    /// A reader that has had enough of the figures does not end a comparison whose plot is still wanted.
    fn check(&self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.picture.is_some() => Ok(()),
            written => written.context(WRITING),
        }
    }
}

fn write_rows(out: &mut dyn Write, format: CompareFormat, csv: &mut CsvRows, rows: &[Row]) -> io::Result<()> {
    if format == CompareFormat::Csv {
        csv.write(out, rows)?;
    } else {
        let mut text = Vec::new();
        rows.iter().try_for_each(|row| write_json(&mut text, row))?;
        out.write_all(&text)?;
    }
    out.flush()
}
