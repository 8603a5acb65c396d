//! Cases with their type put away, so that one input can have cases of two types.

use std::iter::{self, Peekable};
use std::rc::Rc;
use std::vec;

use anyhow::{Context, Result, anyhow};
use search_core::{Cost, Engine, Reason};

use super::compare::Comparison;
use super::entrants::{Entrant, entrants};
use super::explore::Exploration;
use super::solve::Answers;
use super::verify::Verification;
use super::{Job, compare, explore, solve, verify, watch};
use crate::args::Args;
use crate::puzzle::{Form, Suits};
use crate::watch::Page;
use crate::{Case, Preparation, Puzzle, TableError};

/// Some consecutive cases, of one type. Each command keeps what it must remember between groups in a value.
pub trait Group<C: Cost> {
    fn len(&self) -> usize;
    fn solve(&mut self, job: &mut Job<C>, answers: &mut Answers) -> Result<()>;
    fn verify(&mut self, job: &mut Job<C>, verification: &mut Verification) -> Result<()>;
    fn compare(&mut self, job: &mut Job<C>, comparison: &mut Comparison<C>) -> Result<()>;
    fn explore(&mut self, job: &mut Job<C>, exploration: &mut Exploration) -> Result<()>;
    fn watch(&mut self, job: &mut Job<C>) -> Result<Page>;
}

/// A puzzle, and what the options ask to run on it.
pub struct Kind<P: Case<C>, C: Cost> {
    pub puzzle: Puzzle<P, C>,
    pub entrants: Vec<Entrant<P, C>>,
}

struct Cases<P: Case<C>, C: Cost> {
    kind: Rc<Kind<P, C>>,
    cases: Vec<P>,
}

impl<P: Case<C>, C: Cost> Group<C> for Cases<P, C> {
    fn len(&self) -> usize {
        self.cases.len()
    }

    fn solve(&mut self, job: &mut Job<C>, answers: &mut Answers) -> Result<()> {
        solve::cases(&self.kind, &mut self.cases, job, answers)
    }

    fn verify(&mut self, job: &mut Job<C>, verification: &mut Verification) -> Result<()> {
        self.cases.iter_mut().try_for_each(|case| verify::case(&self.kind, case, job, verification))
    }

    fn compare(&mut self, job: &mut Job<C>, comparison: &mut Comparison<C>) -> Result<()> {
        self.cases.iter_mut().try_for_each(|case| compare::case(&self.kind, case, job, comparison))
    }

    fn explore(&mut self, job: &mut Job<C>, exploration: &mut Exploration) -> Result<()> {
        self.cases.iter().try_for_each(|case| explore::case(&self.kind.puzzle, case, job, exploration))
    }

    fn watch(&mut self, job: &mut Job<C>) -> Result<Page> {
        watch::case(&self.kind, self.cases.pop().context("the input has no case")?, job)
    }
}

/// Takes the cases at the front that can be converted to another type.
pub type Narrow<P, C> = Box<dyn Fn(&mut Peekable<vec::IntoIter<P>>) -> Option<Box<dyn Group<C>>>>;
/// Makes that, once the options are known.
pub type Narrowing<P, C> = Box<dyn FnOnce(&Args) -> Result<Narrow<P, C>>>;

pub fn narrowing<P: Case<C>, Q: Case<C>, C: Cost>(
    convert: fn(&P) -> Option<Q>,
    puzzle: Puzzle<Q, C>,
) -> Narrowing<P, C> {
    Box::new(move |args| {
        let kind = Kind::new(puzzle, args)?;
        Ok(Box::new(move |cases| {
            let cases: Vec<Q> =
                iter::from_fn(|| convert(cases.peek()?).inspect(|_| _ = cases.next())).collect();
            (!cases.is_empty()).then(|| kind.group(cases))
        }))
    })
}

/// A case whose tables could not be built.
#[derive(Clone, Copy)]
pub struct Unprepared {
    pub index: usize,
    pub reason: Reason,
}

impl<P: Case<C>, C: Cost> Kind<P, C> {
    pub fn new(puzzle: Puzzle<P, C>, args: &Args) -> Result<Rc<Self>> {
        Ok(Rc::new(Self { entrants: entrants(&puzzle, args)?, puzzle }))
    }

    /// The form of the first engine that `suits`, if it has one. Their counts differ, so a node limit allows none.
    pub fn form(&self, suits: Suits, job: &Job<C>) -> Option<&'static dyn Engine<P, C>> {
        let is_wanted =
            |form: &&Form<P, C>| form.suits == suits && form.engine.name() == self.entrants[0].engine.name();
        self.puzzle
            .forms
            .iter()
            .find(is_wanted)
            .filter(|_| job.options.max_nodes.is_none())
            .map(|form| form.engine)
    }

    /// The first engine, in the form for one thread that suits the cases prepared so far.
    pub fn engine(&self, job: &Job<C>) -> &'static dyn Engine<P, C> {
        self.form(Suits::Tables, job).filter(|_| job.table_bytes > 0).unwrap_or(self.entrants[0].engine)
    }

    fn group(self: &Rc<Self>, cases: Vec<P>) -> Box<dyn Group<C>> {
        Box::new(Cases { kind: Rc::clone(self), cases })
    }

    /// `cases` in their order, in groups of one type.
    pub fn groups(self: &Rc<Self>, cases: Vec<P>, narrow: Option<&Narrow<P, C>>) -> Vec<Box<dyn Group<C>>> {
        let Some(narrow) = narrow else { return vec![self.group(cases)] };
        let (mut cases, mut groups) = (cases.into_iter().peekable(), Vec::new());
        while cases.peek().is_some() {
            let (mut own, mut converted) = (Vec::new(), narrow(&mut cases));
            while converted.is_none()
                && let Some(case) = cases.next()
            {
                own.push(case);
                converted = narrow(&mut cases);
            }
            groups.extend((!own.is_empty()).then(|| self.group(own)).into_iter().chain(converted));
        }
        groups
    }

    /// Refuses an engine that was asked for and cannot run.
    pub fn require(&self, engine: &dyn Engine<P, C>, case: &P) -> Result<()> {
        engine
            .applies_to(case)
            .with_context(|| format!("{} cannot search {}", engine.name(), self.puzzle.name))
    }

    pub fn heuristic_name(&self, entrant: &Entrant<P, C>) -> Option<&'static str> {
        entrant.heuristic.map(|place| self.puzzle.heuristics[place].name)
    }

    /// Gives `cases` the entrant's heuristic, up to the first for which building its tables is stopped.
    pub fn prepare(
        &self,
        entrant: &Entrant<P, C>,
        cases: &mut [P],
        job: &mut Job<C>,
    ) -> Result<Option<Unprepared>> {
        let Some(heuristic) = entrant.heuristic else { return Ok(None) };
        let mut prepare = self.puzzle.heuristics[heuristic].prepare.borrow_mut();
        let Job { options, console, table_bytes, .. } = job;
        let preparation =
            Preparation { memory: options.working_memory(), limits: console.watch(options.limits(0)) };
        console.while_busy("building tables", || {
            for (index, case) in cases.iter_mut().enumerate() {
                match prepare(case, &preparation) {
                    Ok(tables) => *table_bytes = tables.bytes.max(*table_bytes),
                    Err(TableError::Stopped(reason)) => return Ok(Some(Unprepared { index, reason })),
                    Err(TableError::Refused(error)) => return Err(anyhow!(error)),
                }
            }
            Ok(None)
        })
    }
}
