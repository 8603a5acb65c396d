//! Cases with their type put away, so that one input can have cases of two types.

use std::rc::Rc;
use std::{iter, mem};

use anyhow::{Context, Result};
use search_core::Cost;
use search_core::findings::Trial;

use super::answers::Answers;
use super::compare::Comparison;
use super::explore::Exploration;
use super::job::Job;
use super::kind::Kind;
use super::verify::Verification;
use super::{solve, watch};
use crate::args::Args;
use crate::case::Case;
use crate::setup::Setup;
use crate::watch::Page;

/// Some consecutive cases, of one type. Each command keeps what it must remember between groups in a value.
pub trait Group<C: Cost> {
    fn len(&self) -> usize;
    fn solve(&mut self, job: &mut Job, answers: &mut Answers) -> Result<()>;
    fn verify(&mut self, job: &mut Job, verification: &mut Verification) -> Result<()>;
    fn compare(
        &mut self,
        case: usize,
        job: &mut Job,
        comparison: &mut Comparison<C>,
        trial: &mut Trial<C>,
    ) -> Result<()>;
    /// Whether the solution of its first case has so many `steps`.
    fn has_length(&mut self, steps: Option<usize>, job: &mut Job) -> Result<bool>;
    fn explore(&mut self, job: &mut Job, exploration: &mut Exploration) -> Result<()>;
    fn watch(&mut self, job: &mut Job) -> Result<Page>;
}

struct Cases<P: Case<C>, C: Cost> {
    kind: Rc<Kind<P, C>>,
    cases: Vec<P>,
}

/// What a command does with one case.
type PerCase<'a, P, C> = &'a mut dyn FnMut(&Kind<P, C>, P, usize) -> Result<()>;

impl<P: Case<C>, C: Cost> Cases<P, C> {
    /// Gives each case to `command`, with the number that are waiting, that one included.
    ///
    /// The analyses take a case by value. A reference would be another type of problem, and the loops that they share with the
    /// engines would be compiled once more for it.
    fn each(&mut self, command: PerCase<P, C>) -> Result<()> {
        let mut cases = mem::take(&mut self.cases).into_iter();
        while let Some(case) = cases.next() {
            command(&self.kind, case, cases.len() + 1)?;
        }
        Ok(())
    }
}

impl<P: Case<C>, C: Cost> Group<C> for Cases<P, C> {
    fn len(&self) -> usize {
        self.cases.len()
    }

    fn solve(&mut self, job: &mut Job, answers: &mut Answers) -> Result<()> {
        match answers.solutions {
            None => solve::cases(&self.kind, &mut self.cases, job, answers),
            Some(most) => self
                .each(&mut |kind, case, waiting| solve::best(kind, case, most.get(), waiting, job, answers)),
        }
    }

    fn verify(&mut self, job: &mut Job, verification: &mut Verification) -> Result<()> {
        self.each(&mut |kind, case, waiting| verification.judge(kind, case, waiting, job))
    }

    fn compare(
        &mut self,
        case: usize,
        job: &mut Job,
        comparison: &mut Comparison<C>,
        trial: &mut Trial<C>,
    ) -> Result<()> {
        comparison.try_case(&self.kind, &mut self.cases[case], trial, job)
    }

    fn has_length(&mut self, steps: Option<usize>, job: &mut Job) -> Result<bool> {
        solve::has_length(&self.kind, &mut self.cases[0], steps, job)
    }

    fn explore(&mut self, job: &mut Job, exploration: &mut Exploration) -> Result<()> {
        self.each(&mut |kind, case, _| exploration.survey(kind, case, job))
    }

    fn watch(&mut self, job: &mut Job) -> Result<Page> {
        watch::case(&self.kind, self.cases.pop().context("the input has no case")?, job)
    }
}

/// Puts cases into groups of one type, in their order.
pub type Grouping<P, C> = Box<dyn Fn(&Rc<Kind<P, C>>, Vec<P>) -> Vec<Box<dyn Group<C>>>>;
/// Makes the grouping of a puzzle that has a second type, once the options are known.
pub type Narrowing<P, C> = Box<dyn FnOnce(&Args) -> Result<Grouping<P, C>>>;

/// The cases that `convert` takes become cases of `puzzle`.
pub fn narrowing<P: Case<C>, Q: Case<C>, C: Cost>(
    convert: fn(&P) -> Option<Q>,
    puzzle: Setup<Q, C>,
) -> Narrowing<P, C> {
    Box::new(move |args| {
        let narrow = Kind::new(puzzle, args)?;
        Ok(Box::new(move |wide, cases| {
            let mut cases = cases.into_iter().map(|case| convert(&case).ok_or(case)).peekable();
            let mut groups = Vec::new();
            while let Some(first) = cases.peek() {
                groups.push(if first.is_ok() {
                    group(&narrow, iter::from_fn(|| cases.next_if(Result::is_ok)?.ok()).collect())
                } else {
                    group(wide, iter::from_fn(|| cases.next_if(Result::is_err)?.err()).collect())
                });
            }
            groups
        }))
    })
}

pub fn group<P: Case<C>, C: Cost>(kind: &Rc<Kind<P, C>>, cases: Vec<P>) -> Box<dyn Group<C>> {
    Box::new(Cases { kind: Rc::clone(kind), cases })
}
