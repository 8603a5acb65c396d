//! `watch [FILE] --html PAGE`

use std::slice;

use anyhow::Result;
use search_core::{Cost, Outcome, Report, Stats};

use super::Job;
use super::entrants::ENTRANT_TIME;
use super::group::Kind;
use crate::Case;
use crate::args::Watch;
use crate::console::Status;
use crate::input::Input;
use crate::watch::{Page, Recorder};

/// The recording and the page made from it get this share of the memory.
const RECORDING_SHARE: usize = 2;

impl<C: Cost> Job<'_, C> {
    pub(super) fn watch(mut self, args: &Watch) -> Result<()> {
        let input = Input::new(args.file.as_deref());
        let output = self.output_ending_in(&["html", "htm"], "--html", &args.html, input)?;
        let page = self.only_case(input, "watch records")?.watch(&mut self)?;
        self.console.clear();
        output.write(&page.html()?)
    }
}

/// Each engine runs twice: as in any other command, for its answer and its counts, and then to be recorded.
pub fn case<P: Case<C>, C: Cost>(kind: &Kind<P, C>, case: P, job: &mut Job<C>) -> Result<Page> {
    kind.entrants.iter().try_for_each(|entrant| kind.require(entrant.engine, &case))?;
    let memory = job.options.working_memory() / RECORDING_SHARE;
    let mut recorder = Recorder::new(case, &kind.puzzle.style, memory, kind.entrants.len());
    let limits = |job: &Job<C>| job.console.watch(job.options.limits(job.table_bytes + memory));
    for entrant in &kind.entrants {
        let (engine, case) = (entrant.engine, recorder.case());
        let report = match kind.prepare(entrant, slice::from_mut(case), job)? {
            Some(unprepared) => {
                Report { outcome: Outcome::Stopped(unprepared.reason), stats: Stats::default() }
            }
            None => engine.solve_within(case, &entrant.timed(limits(job), job.options, Some(ENTRANT_TIME))),
        };
        let title = engine.title(kind.heuristic_name(entrant));
        if let Outcome::Stopped(reason) = report.outcome {
            job.console.note(format_args!("{title}: {reason}"));
            job.console.record(Status::Stopped);
        }
        if job.options.stats {
            job.console.stats(&title, &report.stats, Some(engine.promise()));
        }
        recorder.record(title, entrant.recordable, &report, engine.promise(), &limits(job));
    }
    Ok(recorder.into_page(kind.puzzle.name, &limits(job)))
}
