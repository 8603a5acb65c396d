//! `watch [FILE] --html PAGE`

use std::slice;

use anyhow::Result;
use search_core::findings::Answer;
use search_core::{Cost, Outcome, Report, Stats};

use super::entrants::ENTRANT_TIME;
use super::job::Job;
use super::kind::Kind;
use crate::case::Case;
use crate::console::Status;
use crate::console::measure_of_bound;
use crate::watch::{Page, Recorder};

/// The recording and the page made from it get this share of the memory.
const RECORDING_SHARE: usize = 2;

/// Each engine runs twice: as in any other command, for its answer and its counts, and then to be recorded.
pub fn case<P: Case<C>, C: Cost>(kind: &Kind<P, C>, case: P, job: &mut Job) -> Result<Page> {
    for entrant in &kind.entrants {
        kind.require(entrant.engine, &case)?;
        entrant.learn(slice::from_ref(&case), job)?;
    }
    let memory = job.limits_beside(0).max_memory() / RECORDING_SHARE;
    let mut recorder = Recorder::new(case, &kind.puzzle, memory, kind.entrants.len());
    let limits = |job: &Job| job.console.watch(job.limits_beside(memory));
    let mut least = None;
    for entrant in &kind.entrants {
        let (engine, case) = (entrant.engine, recorder.case());
        let report = match kind.prepare_apart(entrant, case, 1, job)? {
            Some(reason) => Report { outcome: Outcome::Stopped(reason), stats: Stats::default() },
            None => engine.solve_within(case, &entrant.timed(limits(job), job.options, Some(ENTRANT_TIME))),
        };
        least = least.or(kind.least_cost(engine, Answer::from(&report.outcome)));
        let title = engine.title(kind.heuristic_name(entrant).filter(|_| engine.is_guided_on(case)));
        if let Outcome::Stopped(reason) = report.outcome {
            job.console.note(format_args!("{title}: {reason}"));
            job.console.record(Status::Stopped);
        }
        if job.options.stats {
            job.console.stats(format_args!("{title}"), &report.stats, measure_of_bound(engine));
        }
        recorder.record(title, engine, entrant.recordable, &report, &limits(job));
    }
    kind.cross_check(recorder.case(), least, 1, job);
    recorder.into_page(job.table_bytes > 0, &limits(job))
}
