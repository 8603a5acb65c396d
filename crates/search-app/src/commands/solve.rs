//! Solving each case: the command without a name.

use std::slice;
use std::time::Instant;

use anyhow::{Context, Result};
use search_core::findings::Answer;
use search_core::{
    Cost, Guarantee, Limits, Outcome, Reason, Report, Solution, Stats, best_solutions, solve_batch,
};

use super::answers::{Answers, Presentation};
use super::job::Job;
use super::kind::{Burden, Kind};
use crate::case::Case;
use crate::console::{WRITING, measure_of_bound};
use crate::setup::Suits;

pub fn cases<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    mut cases: &mut [P],
    job: &mut Job,
    answers: &mut Answers,
) -> Result<()> {
    let Kind { puzzle, entrants } = kind;
    let (entrant, engine) = (&entrants[0], entrants[0].engine);
    kind.require(engine, &cases[0])?;
    let slow_hint = puzzle.slow_hint.filter(|_| engine.guarantee() == Guarantee::Optimal);
    let parallel = kind.form(Suits::AllThreads, job).filter(|_| cases.len() < rayon::current_num_threads());
    let in_turn = kind.form(Suits::SameGoals, job).or(parallel);
    let presentation = &Presentation::new(puzzle, engine);
    while !cases.is_empty() {
        let waiting = cases.len();
        let prepared = entrant.learn(cases, job).with_context(|| format!("case {}", answers.count + 1))?;
        let round = prepared.map_or(waiting, |prepared| prepared.cases.min(waiting));
        let burdened = kind.prepare(entrant, &mut cases[..round], waiting, job)?;
        let ready = &*cases.split_off_mut(..burdened.map_or(round, |(index, _)| index)).unwrap_or_default();
        let engine = kind.engine(ready.len(), job);
        let limits = entrant.timed(job.limits_beside(0), job.options, None);
        let limits = job.console.watch_with(limits, measure_of_bound(engine), slow_hint);
        let console = &mut *job.console;
        let mut solve = |cases: &[P], limits: Result<Limits, Reason>| {
            let (learns, mut results) = (entrant.learning.is_some(), Vec::new());
            let mut write = |cases: &[P], reports: &[Report<_, _, C>]| {
                if learns {
                    results
                        .extend(reports.iter().map(|report| (Answer::from(&report.outcome), report.stats)));
                }
                answers.write(cases, reports, presentation, console)
            };
            let written = match (limits, in_turn) {
                (Err(reason), _) => {
                    write(cases, &[Report { outcome: Outcome::Stopped(reason), stats: Stats::default() }])
                }
                (Ok(limits), Some(engine)) => cases
                    .iter()
                    .try_for_each(|case| write(slice::from_ref(case), &[engine.solve_within(case, &limits)])),
                (Ok(limits), None) => {
                    solve_batch(engine, cases, &limits, |first, reports| write(&cases[first..], reports))
                }
            };
            cases
                .iter()
                .zip(results)
                .for_each(|(case, (answer, stats))| entrant.record(case, &answer, &stats));
            written
        };
        solve(ready, Ok(limits.clone())).context(WRITING)?;
        if let Some((_, burden)) = burdened
            && let Some(case) = cases.split_off_mut(..1)
        {
            solve(case, Burden::remaining(Some(burden), limits)).context(WRITING)?;
        }
    }
    Ok(())
}

/// Whether the solution of `case` has so many `steps`. A search that stops is an error.
///
/// An engine that learns hears only of the cases that do, since only those are written. So it is in the same state for each of them
/// when they are read back, and picks the same of several equally cheap solutions.
pub fn has_length<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    case: &mut P,
    steps: Option<usize>,
    job: &mut Job,
) -> Result<bool> {
    let entrant = &kind.entrants[0];
    kind.require(entrant.engine, case)?;
    entrant.learn(slice::from_ref(case), job)?;
    let Report { outcome, stats } = match kind.prepare_apart(entrant, case, 1, job)? {
        Some(reason) => Report { outcome: Outcome::Stopped(reason), stats: Stats::default() },
        None => kind.engine(1, job).solve_within(case, &job.limits()),
    };
    let length = match &outcome {
        Outcome::Solved(solution) => Some(solution.length()),
        Outcome::Unsolvable => None,
        Outcome::Stopped(reason) => return Err(*reason).context("cannot solve a case to see how deep it is"),
    };
    if length == steps {
        entrant.record(case, &Answer::from(&outcome), &stats);
    }
    Ok(length == steps)
}

/// Writes up to `most` solutions of `case`, each as soon as it is found. So many cases are `waiting`, this one included.
pub fn best<P: Case<C>, C: Cost>(
    kind: &Kind<P, C>,
    mut case: P,
    most: usize,
    waiting: usize,
    job: &mut Job,
    answers: &mut Answers,
) -> Result<()> {
    let entrant = &kind.entrants[0];
    let burden = kind.prepare(entrant, slice::from_mut(&mut case), waiting, job)?.map(|(_, burden)| burden);
    let limits = entrant.timed(job.limits_beside(0), job.options, None);
    let limits = job.console.watch_with(limits, measure_of_bound(entrant.engine), kind.puzzle.slow_hint);
    let presentation = &Presentation::new(&kind.puzzle, entrant.engine);
    let mut write = |case: &P, report: &_, rank| {
        answers.write_ranked(case, report, rank, presentation, job.console).context(WRITING)
    };
    let limits = match Burden::remaining(burden, limits) {
        Ok(limits) => limits,
        Err(reason) => {
            return write(&case, &Report { outcome: Outcome::Stopped(reason), stats: Stats::default() }, 1);
        }
    };
    let (mut search, mut least, began) = (best_solutions(case, &limits), None, Instant::now());
    // Writing many solutions can take longer than finding them.
    let is_late = || limits.max_time().is_some_and(|time| began.elapsed() > time);
    for rank in 1..=most {
        let outcome = match search.next() {
            Some(Ok(_)) if rank > 1 && is_late() => Outcome::Stopped(Reason::Time),
            Some(Ok(solution)) => Outcome::Solved(solution),
            Some(Err(reason)) => Outcome::Stopped(reason),
            None if rank == 1 => Outcome::Unsolvable,
            None => break,
        };
        let mut report = Report { outcome, stats: search.stats() };
        least = least.or(report.solution().map(Solution::cost));
        report.stats.bound = least.unwrap_or(report.stats.bound);
        write(search.problem(), &report, rank)?;
        if report.solution().is_none() {
            break;
        }
    }
    Ok(())
}
