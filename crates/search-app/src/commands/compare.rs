//! `compare [FILE]`

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use search_core::Cost;
use search_core::findings::{Scoreboard, Trial};

use super::entrants::{ENTRANT_TIME, Entrant};
use super::job::Job;
use super::kind::Kind;
use crate::args::{Compare, CompareFormat};
use crate::case::Case;
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::output::Output;
use crate::plot::Plot;
use crate::records::RowWriter;

/// A comparison so far.
pub struct Comparison<C: Cost> {
    out: Box<dyn Write>,
    format: CompareFormat,
    rows: RowWriter,
    scoreboard: Scoreboard<C>,
    plot: Plot,
    picture: Option<Output>,
    /// The engines that nobody named, and that do not apply to the first case.
    left_out: Vec<&'static str>,
    done: usize,
    /// The cases that have been read and not yet run.
    pub waiting: usize,
    table_time: Duration,
}

/// The runs on one case, each with the time that was spent on tables just before it.
pub struct Tried<C> {
    trial: Trial<C>,
    table_times: Vec<Duration>,
}

impl<C: Cost> Comparison<C> {
    pub fn new(args: &Compare, input: Input, job: &Job) -> Result<Self> {
        let picture = args
            .plot
            .as_deref()
            .map(|path| job.output_ending_in(&["svg"], "--plot", path, input))
            .transpose()?;
        Ok(Self {
            // With the plot on standard output, the figures go to standard error.
            out: if picture.as_ref().is_some_and(Output::is_stdout) {
                Box::new(io::stderr())
            } else {
                Box::new(io::stdout())
            },
            format: args.format,
            rows: RowWriter::new(args.format),
            scoreboard: Scoreboard::default(),
            plot: Plot::default(),
            picture,
            left_out: Vec::new(),
            done: 0,
            waiting: 0,
            table_time: Duration::ZERO,
        })
    }

    pub fn finish(mut self, job: &Job) -> Result<()> {
        job.console.clear();
        if job.table_bytes > 0 {
            let (size, time) = (ByteSize(job.table_bytes as u64), self.table_time);
            job.console
                .note(format_args!("{size} of tables took {time:.1?} to build, apart from the searches"));
        }
        // The table comes first, since it may have taken long to get and the plot may fail.
        if self.format == CompareFormat::Table {
            let written = writeln!(self.out, "{}", self.scoreboard);
            self.check(written)?;
        }
        self.picture.map_or(Ok(()), |picture| picture.write(&self.plot.svg(&self.scoreboard.summaries())?))
    }

    /// A reader that has had enough of the figures does not end a comparison whose plot is still wanted.
    fn check(&self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.picture.is_some() => Ok(()),
            written => written.context(WRITING),
        }
    }

    /// Runs each engine on the next case.
    pub fn try_case<P: Case<C>>(
        &mut self,
        kind: &Kind<P, C>,
        case: &mut P,
        job: &mut Job,
    ) -> Result<Tried<C>> {
        job.console.count_cases(self.done, self.done + self.waiting);
        if self.done == 0 {
            self.admit(kind, case, job)?;
        }
        let (mut trial, mut table_times) = (Trial::new(self.done), Vec::new());
        let (mut prepared, mut unprepared, mut least) = (None, None, None);
        for entrant in kind.entrants.iter().filter(|entrant| !self.left_out.contains(&entrant.engine.name()))
        {
            let (&Entrant { engine, heuristic, .. }, variant) = (entrant, kind.heuristic_name(entrant));
            let (started, bytes) = (Instant::now(), job.table_bytes);
            if heuristic.is_some() && heuristic != prepared {
                (prepared, unprepared) = (heuristic, kind.prepare_apart(entrant, case, self.waiting, job)?);
            }
            let table_time = (job.table_bytes > bytes).then(|| started.elapsed());
            if let Some((variant, time)) = variant.zip(table_time) {
                self.scoreboard.add_table_time(variant, time);
                self.table_time += time;
            }
            table_times.push(table_time.unwrap_or_default());
            let run = match unprepared.filter(|_| heuristic.is_some()) {
                Some(reason) => trial.add_stopped(engine, reason),
                None => {
                    trial.run(engine, case, &entrant.timed(job.limits(), job.options, Some(ENTRANT_TIME)))
                }
            };
            run.variant = variant;
            least = least.or(kind.least_cost(engine, run.answer));
        }
        kind.cross_check(case, least, self.done + 1, job);
        Ok(Tried { trial, table_times })
    }

    /// Refuses a named engine that does not apply to the first case, and leaves out any other.
    fn admit<P: Case<C>>(&mut self, kind: &Kind<P, C>, first: &P, job: &Job) -> Result<()> {
        for &Entrant { engine, .. } in &kind.entrants {
            if !job.options.engines.is_empty() {
                kind.require(engine, first)?;
            } else if let Err(reason) = engine.applies_to(first)
                && !self.left_out.contains(&engine.name())
            {
                self.scoreboard.leave_out(engine.name(), reason);
                self.left_out.push(engine.name());
            }
        }
        Ok(())
    }

    /// Writes the rows of a case, and keeps its totals.
    pub fn add(&mut self, Tried { trial, table_times }: &Tried<C>, job: &mut Job) -> Result<()> {
        (self.done, self.waiting) = (self.done + 1, self.waiting - 1);
        for disagreement in trial.disagreements() {
            job.console.note(disagreement);
            job.console.record(Status::Wrong);
        }
        if trial.runs().iter().all(|run| !run.answer.is_finished()) {
            job.console.note(format_args!("case {}: every engine stopped", self.done));
            job.console.record(Status::Stopped);
        }
        self.scoreboard.add(trial);
        self.plot.add(trial.runs());
        if self.format != CompareFormat::Table {
            job.console.clear();
        }
        let written = self.rows.write(&mut self.out, trial, table_times);
        self.check(written)
    }
}
