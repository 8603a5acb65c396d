//! A puzzle with what the options ask to run on it, and the preparing of its cases.

use std::cell::Cell;
use std::rc::Rc;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use search_core::findings::Answer;
use search_core::{Cost, Engine, Guarantee, Limits, Reason};

use super::entrants::{Entrant, entrants};
use super::job::Job;
use crate::args::Args;
use crate::case::Case;
use crate::setup::{Form, Setup, Suits};
use crate::tables::{Preparation, TableError};

/// Preparing a case counts against it once that takes this share of its time.
const NOTICEABLE: u32 = 100;

pub struct Kind<P: Case<C>, C: Cost> {
    pub puzzle: Setup<P, C>,
    pub entrants: Vec<Entrant<P, C>>,
}

/// What preparing a case has cost it.
#[derive(Clone, Copy)]
pub enum Burden {
    Charged { time: Duration, nodes: u64 },
    Stopped(Reason),
}

impl Burden {
    /// What is left of `limits` for the search.
    pub fn remaining(burden: Option<Self>, limits: Limits) -> Result<Limits, Reason> {
        match burden {
            None => Ok(limits),
            Some(Self::Stopped(reason)) => Err(reason),
            Some(Self::Charged { time, nodes }) => {
                let nodes = limits.max_nodes().map_or(u64::MAX, |all| all.saturating_sub(nodes));
                let time = limits.max_time().map(|all| all.saturating_sub(time));
                Ok(time.into_iter().fold(limits.nodes(nodes), Limits::time))
            }
        }
    }
}

impl<P: Case<C>, C: Cost> Kind<P, C> {
    pub fn new(puzzle: Setup<P, C>, args: &Args) -> Result<Rc<Self>> {
        Ok(Rc::new(Self { entrants: entrants(&puzzle, args)?, puzzle }))
    }

    /// The form of the first engine that `suits`, if it has one. A node limit allows only one with that engine's counts.
    pub fn form(&self, suits: Suits, job: &Job) -> Option<&'static dyn Engine<P, C>> {
        let is_wanted =
            |form: &&Form<P, C>| form.suits == suits && form.engine.name() == self.entrants[0].engine.name();
        self.puzzle
            .forms
            .iter()
            .find(is_wanted)
            .filter(|_| {
                matches!(suits, Suits::SpareThreads | Suits::SameGoals) || job.options.max_nodes.is_none()
            })
            .map(|form| form.engine)
    }

    /// The first engine, in the form that suits, when so many `cases` run side by side.
    pub fn engine(&self, cases: usize, job: &Job) -> &'static dyn Engine<P, C> {
        let helped = self.form(Suits::SpareThreads, job).filter(|_| cases < rayon::current_num_threads());
        helped.or(self.form(Suits::SameGoals, job)).unwrap_or(self.entrants[0].engine)
    }

    /// Refuses an engine that was asked for and cannot run.
    pub fn require(&self, engine: &dyn Engine<P, C>, case: &P) -> Result<()> {
        engine
            .applies_to(case)
            .with_context(|| format!("{} cannot search {}", engine.name(), self.puzzle.basics.name))
    }

    pub fn heuristic_name(&self, entrant: &Entrant<P, C>) -> Option<&'static str> {
        entrant.heuristic.map(|place| self.puzzle.heuristics[place].name)
    }

    /// The least cost, if `engine` has proved it by giving `answer`. It is infinite if there is no solution.
    pub fn least_cost(&self, engine: &dyn Engine<P, C>, answer: Answer<C>) -> Option<C> {
        let counts_cost = self.puzzle.basics.counts_cost(engine.promise());
        match answer {
            Answer::Solved { cost, .. } => {
                Some(cost).filter(|_| counts_cost && engine.guarantee() == Guarantee::Optimal)
            }
            Answer::Unsolvable => Some(C::INFINITY),
            Answer::Stopped(_) => None,
        }
    }

    /// Says what the puzzle has against a case, whose `least` cost may be known.
    pub fn cross_check(&self, case: &P, least: Option<C>, number: usize, job: &mut Job) {
        if let Some(doubt) = (self.puzzle.cross_check)(case, least) {
            job.console.doubt(number, doubt);
        }
    }

    /// Gives `cases` the entrant's heuristic, up to the first that this burdens, whose index it gives. So many
    /// cases are `waiting`, these included.
    pub fn prepare(
        &self,
        entrant: &Entrant<P, C>,
        cases: &mut [P],
        waiting: usize,
        job: &mut Job,
    ) -> Result<Option<(usize, Burden)>> {
        let Some(heuristic) = entrant.heuristic else { return Ok(None) };
        let mut prepare = self.puzzle.heuristics[heuristic].prepare.borrow_mut();
        let Job { options, console, table_bytes, held_bytes, engine_bytes, .. } = job;
        let limits = console.watch(options.limits(*held_bytes + *engine_bytes));
        let mut preparation =
            Preparation { memory: limits.max_memory(), limits, cases: waiting, charged: Cell::new(None) };
        console.while_busy("building tables", || {
            for (index, case) in cases.iter_mut().enumerate() {
                let (began, before) = (Instant::now(), *table_bytes);
                match prepare(case, &preparation) {
                    Ok(tables) => *table_bytes = tables.bytes.max(before),
                    Err(TableError::Stopped(reason)) => return Ok(Some((index, Burden::Stopped(reason)))),
                    Err(TableError::Refused(error)) => return Err(anyhow!(error)),
                }
                let is_shared = *table_bytes > before && preparation.cases > 1;
                if let Some(nodes) = preparation.charged.take().or((!is_shared).then_some(0)) {
                    let time = began.elapsed();
                    if options.max_time.is_some_and(|all| time > all / NOTICEABLE)
                        || (options.max_nodes.is_some() && nodes > 0)
                    {
                        return Ok(Some((index, Burden::Charged { time, nodes })));
                    }
                }
                preparation.cases = preparation.cases.saturating_sub(1);
            }
            Ok(None)
        })
    }

    /// The same for `compare` and `watch`, where tables stand apart from the searches that are compared. It gives the
    /// reason if building them was stopped.
    pub fn prepare_apart(
        &self,
        entrant: &Entrant<P, C>,
        case: &mut P,
        waiting: usize,
        job: &mut Job,
    ) -> Result<Option<Reason>> {
        let waiting = if job.options.heuristics.is_empty() { waiting } else { usize::MAX };
        Ok(match self.prepare(entrant, slice::from_mut(case), waiting, job)? {
            Some((_, Burden::Stopped(reason))) => Some(reason),
            _ => None,
        })
    }
}
