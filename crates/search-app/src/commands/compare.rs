//! `compare [FILE]`

use std::collections::BTreeMap;
use std::num::NonZero;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use search_core::findings::Trial;
use search_core::{Cost, Reason, Run};
use search_report::plumbing::Row;
use search_report::{PlotError, PlotKind};

use super::entrants::{ENTRANT_TIME, Entrant};
use super::job::Job;
use super::kind::Kind;
use super::results::Results;
use crate::args::Compare;
use crate::case::Case;
use crate::input::Input;

/// A comparison so far.
pub struct Comparison<C: Cost> {
    results: Results<C>,
    repeats: Option<NonZero<usize>>,
    needs_two_rows: bool,
    /// The engines that nobody named, and that do not apply to the first case.
    left_out: Vec<&'static str>,
    /// The engines that make no use of some heuristic on the first case, each with that heuristic.
    unguided: Vec<(&'static str, &'static str)>,
    done: usize,
    /// The cases that have been read and not yet run.
    pub waiting: usize,
    /// The time spent on all tables.
    table_time: Duration,
    /// For each heuristic or engine, the time spent on its tables since its last row. Its next row gives that time.
    unreported: BTreeMap<&'static str, Duration>,
}

impl<C: Cost> Comparison<C> {
    pub fn new(args: &Compare, input: Input, job: &Job) -> Result<Self> {
        Ok(Self {
            results: Results::new(args, input, job)?,
            repeats: args.repeat.and_then(|count| NonZero::new(count.into())),
            needs_two_rows: args.plot_kind() == PlotKind::Scatter,
            left_out: Vec::new(),
            unguided: Vec::new(),
            done: 0,
            waiting: 0,
            table_time: Duration::ZERO,
            unreported: BTreeMap::new(),
        })
    }

    pub fn finish(self, job: &Job) -> Result<()> {
        job.console.clear();
        if job.table_bytes > 0 {
            let (size, time) = (ByteSize(job.table_bytes as u64), self.table_time);
            job.console
                .note(format_args!("{size} of tables took {time:.1?} to build, apart from the searches"));
        }
        self.results.finish()
    }

    /// A trial for the next case, which has this `name`.
    pub fn next_trial(&self, name: Option<String>, job: &Job) -> Trial<C> {
        job.console.count_cases(self.done, self.done + self.waiting);
        Trial::new(self.done).named(name).repeating(self.repeats)
    }

    /// Runs each engine on the next case.
    pub fn try_case<P: Case<C>>(
        &mut self,
        kind: &Kind<P, C>,
        case: &mut P,
        trial: &mut Trial<C>,
        job: &mut Job,
    ) -> Result<()> {
        if self.done == 0 {
            self.admit(kind, case, job)?;
        }
        let (mut prepared, mut unprepared, mut least) = (None, None, None);
        for entrant @ &Entrant { engine, .. } in &kind.entrants {
            if self.left_out.contains(&engine.name()) {
                continue;
            }
            let mut variant = kind.heuristic_name(entrant);
            if let Some(heuristic) = variant {
                if variant != prepared {
                    let waiting = self.waiting;
                    let prepare = &mut |job: &mut Job| kind.prepare_apart(entrant, case, waiting, job);
                    (prepared, unprepared) = (variant, self.prepare(heuristic, prepare, job)?);
                }
                if self.done == 0 && unprepared.is_none() && !engine.is_guided_on(case) {
                    self.results.scoreboard.leave_out_pair(engine.name(), heuristic);
                    self.unguided.push((engine.name(), heuristic));
                }
                // An engine gets one row for all the heuristics that it does not use, and that row names none.
                variant.take_if(|_| self.unguided.contains(&(engine.name(), heuristic)));
                let is_twin = |run: &Run<C>| {
                    (run.engine, run.guarantee, run.variant) == (engine.name(), engine.guarantee(), variant)
                };
                if trial.runs().iter().any(is_twin) {
                    continue;
                }
            }
            let started = Instant::now();
            let learnt = entrant.learn(slice::from_ref(case), job);
            if learnt
                .with_context(|| format!("case {}", self.done + 1))?
                .is_some_and(|prepared| prepared.has_built)
            {
                self.add_table_time(variant.unwrap_or(engine.name()), started.elapsed());
            }
            let run = match unprepared.filter(|_| entrant.heuristic.is_some()) {
                Some(reason) => trial.add_stopped(engine, reason),
                None => {
                    trial.run(engine, case, &entrant.timed(job.limits(), job.options, Some(ENTRANT_TIME)))
                }
            };
            run.variant = variant;
            entrant.record(case, &run.answer, &run.stats);
            least = least.or(kind.least_cost(engine, run.answer));
        }
        kind.cross_check(case, least, self.done + 1, job);
        Ok(())
    }

    /// Refuses a named engine that does not apply to the first case, and leaves out any other.
    fn admit<P: Case<C>>(&mut self, kind: &Kind<P, C>, first: &P, job: &Job) -> Result<()> {
        for &Entrant { engine, .. } in &kind.entrants {
            if !job.options.engines.is_empty() {
                kind.require(engine, first)?;
            } else if let Err(reason) = engine.applies_to(first) {
                self.results.scoreboard.leave_out(engine.name(), reason);
                self.left_out.push(engine.name());
            }
        }
        for swap in &kind.puzzle.basics.swaps {
            if kind.entrants.iter().any(|entrant| entrant.engine.name() == swap.engine)
                && job.options.heuristics.iter().any(|asked| asked.trim().eq_ignore_ascii_case(swap.asked))
            {
                self.results.scoreboard.leave_out_pair(swap.engine, swap.asked);
            }
        }
        Ok(())
    }

    /// Has `prepare` give a case `heuristic`, and notes what that took. It gives the reason if building tables was stopped.
    fn prepare(
        &mut self,
        heuristic: &'static str,
        prepare: &mut dyn FnMut(&mut Job) -> Result<Option<Reason>>,
        job: &mut Job,
    ) -> Result<Option<Reason>> {
        let (started, bytes) = (Instant::now(), job.table_bytes);
        let stop = prepare(job)?;
        if job.table_bytes > bytes {
            self.add_table_time(heuristic, started.elapsed());
        }
        Ok(stop)
    }

    /// Notes `time` for the tables of `owner`, which is a heuristic or an engine.
    fn add_table_time(&mut self, owner: &'static str, time: Duration) {
        self.results.scoreboard.add_table_time(owner, time);
        self.table_time += time;
        *self.unreported.entry(owner).or_default() += time;
    }

    /// Writes the rows of a case, and keeps its totals.
    pub fn add(&mut self, trial: &Trial<C>, job: &mut Job) -> Result<()> {
        if self.needs_two_rows && trial.runs().len() < 2 {
            return Err(PlotError::TooFewRows.into());
        }
        (self.done, self.waiting) = (self.done + 1, self.waiting - 1);
        let mut rows = Row::all_of(trial);
        for (row, run) in rows.iter_mut().zip(trial.runs()) {
            let time = self.unreported.remove(run.variant.unwrap_or(run.engine));
            row.details.table_seconds = time.unwrap_or_default().as_secs_f64();
        }
        self.results.add(trial, &rows, job)
    }
}
