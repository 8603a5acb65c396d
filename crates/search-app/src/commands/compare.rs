//! `compare [FILE]`

use std::collections::VecDeque;
use std::io::{self, Write};
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use search_core::Cost;
use search_core::findings::{Scoreboard, Trial};

use super::Job;
use super::entrants::{ENTRANT_TIME, Entrant};
use super::group::Kind;
use crate::Case;
use crate::args::{Compare, CompareFormat};
use crate::console::{Status, WRITING};
use crate::input::Input;
use crate::plot::Plot;
use crate::records::RowWriter;

/// So many cases of a file are read ahead, to tell how many are left.
const CASES_AHEAD: usize = 2000;

/// A comparison so far.
pub struct Comparison<C: Cost> {
    out: Box<dyn Write>,
    format: CompareFormat,
    rows: RowWriter,
    scoreboard: Scoreboard<C>,
    plot: Plot,
    /// The engines that nobody named, and that do not apply to the first case.
    left_out: Vec<&'static str>,
    done: usize,
    read: usize,
    table_time: Duration,
}

impl<C: Cost> Job<'_, C> {
    pub(super) fn compare(mut self, args: &Compare) -> Result<()> {
        let input = Input::new(args.file.as_deref());
        let picture = args
            .plot
            .as_deref()
            .map(|path| self.output_ending_in(&["svg"], "--plot", path, input))
            .transpose()?;
        let mut comparison = Comparison {
            // With the plot on standard output, the figures go to standard error.
            out: match &picture {
                Some(picture) if picture.is_stdout() => Box::new(io::stderr()),
                _ => Box::new(io::stdout()),
            },
            format: args.format,
            rows: RowWriter::new(args.format),
            scoreboard: Scoreboard::default(),
            plot: Plot::default(),
            left_out: Vec::new(),
            done: 0,
            read: 0,
            table_time: Duration::ZERO,
        };
        // A pipe is not read ahead, since its writer may be waiting for a row.
        let ahead = if input.path().is_some_and(std::path::Path::is_file) { CASES_AHEAD } else { 1 };
        let (mut groups, mut waiting) = (self.groups(input)?.fuse(), VecDeque::new());
        loop {
            while comparison.read < comparison.done + ahead
                && waiting.back().is_none_or(Result::is_ok)
                && let Some(group) = groups.next()
            {
                comparison.read += group.as_ref().map_or(0, |group| group.len());
                waiting.push_back(group);
            }
            let Some(group) = waiting.pop_front() else { break };
            group?.compare(&mut self, &mut comparison)?;
        }
        self.console.clear();
        let Comparison { mut out, scoreboard, plot, table_time, .. } = comparison;
        if self.table_bytes > 0 {
            let size = ByteSize(self.table_bytes as u64);
            self.console.note(format_args!(
                "{size} of tables took {table_time:.1?} to build, apart from the searches"
            ));
        }
        // The table comes first, since it may have taken long to get and the plot may fail.
        if args.format == CompareFormat::Table {
            writeln!(out, "{scoreboard}").context(WRITING)?;
        }
        picture.map_or(Ok(()), |picture| picture.write(&plot.svg(&scoreboard.summaries())?))
    }
}

pub fn case<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    case: &mut P,
    job: &mut Job<C>,
    comparison: &mut Comparison<C>,
) -> Result<()> {
    job.console.count_cases(comparison.done, comparison.read);
    if comparison.done == 0 {
        comparison.admit(kind, case, job)?;
    }
    let (mut trial, mut table_times) = (Trial::new(comparison.done), Vec::new());
    let (mut prepared, mut unprepared) = (None, None);
    for entrant in
        kind.entrants.iter().filter(|entrant| !comparison.left_out.contains(&entrant.engine.name()))
    {
        let (&Entrant { engine, heuristic, .. }, variant) = (entrant, kind.heuristic_name(entrant));
        let (started, bytes) = (Instant::now(), job.table_bytes);
        if heuristic.is_some() && heuristic != prepared {
            (prepared, unprepared) = (heuristic, kind.prepare(entrant, slice::from_mut(case), job)?);
        }
        let table_time = (job.table_bytes > bytes).then(|| started.elapsed());
        if let Some((variant, time)) = variant.zip(table_time) {
            comparison.scoreboard.add_table_time(variant, time);
            comparison.table_time += time;
        }
        table_times.push(table_time.unwrap_or_default());
        let run = match unprepared.filter(|_| heuristic.is_some()) {
            Some(unprepared) => trial.add_stopped(engine, unprepared.reason),
            None => trial.run(engine, case, &entrant.timed(job.limits(), job.options, Some(ENTRANT_TIME))),
        };
        run.variant = variant;
    }
    comparison.add(&trial, &table_times, job)
}

impl<C: Cost> Comparison<C> {
    /// Refuses a named engine that does not apply to the first case, and leaves out any other.
    fn admit<P: Case<C>>(&mut self, kind: &Kind<P, C>, first: &P, job: &Job<C>) -> Result<()> {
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

    fn add(&mut self, trial: &Trial<C>, table_times: &[Duration], job: &mut Job<C>) -> Result<()> {
        self.done += 1;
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
        self.rows.write(&mut self.out, trial, table_times).context(WRITING)
    }
}
