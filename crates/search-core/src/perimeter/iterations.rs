//! The iterations of one search.
//!
//! Each looks for a solution of exactly `bound` steps, once all shorter ones are ruled out. Every state on such a
//! solution is then exactly as far from the goals as the steps that follow it.

use std::hash::Hash;

use super::descent::Descent;
use super::goal_side::GoalSide;
use super::outward::{Aim, WalkJob};
use super::plan::{LastIteration, Task};
use super::side::Side;
use super::walker::{Threads, Walker};
use crate::engines::promises::{confirm_from_both_ends, confirm_steps};
use crate::engines::walk::Finding;
use crate::problem::{Cost, Direction, Problem, Reverse, Slack};
use crate::run::{Interrupt, Monitor, Promise, Reason, Resumed, Solution};

/// A search that has taken more expansions than this asks whether its starts are [ruled out](Reverse::rules_out).
const SHORT_SEARCH: u64 = 256;

pub struct Iterations<S> {
    pub(super) starts: Side<S>,
    pub(super) bound: usize,
    pub(super) last: LastIteration,
    task: Option<UnderWay>,
    pub(super) walker: Walker<S>,
    /// It is present once a root is known to have a solution beneath it.
    descent: Option<Descent<S>>,
    has_asked_rules_out: bool,
    /// Whether an iteration has gone beyond the exact layers, where the estimate prunes.
    has_walked: bool,
}

/// The iterations, with all that they work on until the search ends or pauses.
pub(super) struct Iterating<'a, 'm, P: Problem<C>, C: Cost> {
    pub(super) search: &'a mut Iterations<P::State>,
    pub(super) goals: &'a mut GoalSide<P::State>,
    pub(super) problem: &'a P,
    pub(super) threads: Option<Threads<P, C>>,
    pub(super) monitor: &'a mut Monitor<'m, C>,
}

/// A task that has begun. It is kept here while the search is paused.
struct UnderWay {
    task: Task,
    /// The roots that a walk from the starts has done, and the states that have been generated.
    done: usize,
    spent: f64,
}

impl<S: Clone + Eq + Hash> Iterations<S> {
    pub(super) fn new<C: Cost>(
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        Ok(Self {
            starts: Side::new(Direction::Forward, problem.starts().into_iter().map(Ok), problem, monitor)?,
            bound: 0,
            last: LastIteration { reach: 0, work: 0.0, growth: 1.0 },
            task: None,
            walker: Walker::new(),
            descent: None,
            has_asked_rules_out: false,
            has_walked: false,
        })
    }
}

impl<P: Problem<C>, C: Cost> Iterating<'_, '_, P, C> {
    pub(super) fn resume(mut self) -> Resumed<P, C> {
        let problem = self.problem;
        let path = loop {
            if let Some(mut descent) = self.search.descent.take() {
                // After a pause the descent goes on, so it is put back.
                break self.descend(&mut descent).inspect_err(|_| self.search.descent = Some(descent))?;
            }
            let mut under_way = if let Some(under_way) = self.search.task.take() {
                under_way
            } else if self.is_unsolvable()? {
                return Ok(confirm_from_both_ends(problem, None, Promise::FewestSteps, self.monitor)?);
            } else {
                self.monitor.proved_steps(self.search.bound);
                self.monitor.descend(self.search.bound)?;
                UnderWay { task: self.plan().ok_or(Reason::Memory)?, done: 0, spent: 0.0 }
            };
            let before = self.monitor.counts.generated;
            let finding = self.run(&mut under_way);
            let spent = (self.monitor.counts.generated - before) as f64;
            under_way.spent += spent;
            self.book(under_way.task, spent);
            match finding {
                Ok(Finding::GoalUnder(root)) => self.search.descent = Some(self.begin_descent(root)?),
                Ok(_) => self.finish(&under_way),
                Err(interrupt) => {
                    self.search.task = Some(under_way);
                    return Err(interrupt);
                }
            }
        };
        let found = Solution::played(problem, path, Promise::FewestSteps)?;
        if self.search.has_walked && problem.has_unit_costs() && found.overestimate(problem).is_some() {
            return Err(Reason::Overestimate.into());
        }
        Ok(confirm_from_both_ends(problem, Some(found), Promise::FewestSteps, self.monitor)?)
    }

    fn run(&mut self, UnderWay { task, done, .. }: &mut UnderWay) -> Result<Finding, Interrupt> {
        let Self { ref mut search, ref mut goals, problem, ref threads, ref mut monitor } = *self;
        match *task {
            Task::GrowStarts => search.starts.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::GrowGoals => goals.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::Fill { bytes, work } => {
                let steps = goals.filters.len() + 1;
                let (roots, filling) = goals.filling(bytes, monitor)?;
                let job = WalkJob { problem, roots, steps, aim: Aim::Fill(&filling.filter), work };
                search.walker.run(&job, &mut filling.done, threads.as_ref(), monitor)
            }
            Task::Meet { work } => {
                let (roots, steps) = (&search.starts.roots, search.bound - search.starts.depth());
                search.has_walked |= steps > goals.side.depth();
                let job = WalkJob { problem, roots, steps, aim: Aim::Meet(goals), work };
                search.walker.run(&job, done, threads.as_ref(), monitor)
            }
        }
    }

    /// The steps from the starts to the furthest layer around the goals, on a solution of the bound.
    pub(super) fn reach(&self) -> usize {
        self.search.bound.saturating_sub(self.goals.depth())
    }

    /// Counts `work` for one of the two sides, which the plan keeps in balance.
    fn book(&mut self, task: Task, work: f64) {
        match task {
            Task::GrowStarts => self.goals.credit += work,
            Task::Meet { .. } if self.reach() > self.search.last.reach => self.goals.credit += work,
            // An iteration that reaches no further than the last is part of the price of a new layer around the goals.
            Task::Meet { .. } | Task::GrowGoals => self.goals.credit -= work,
            Task::Fill { .. } => self.goals.book_filling(work),
        }
    }

    /// Ends a task that has found no solution.
    fn finish(&mut self, &UnderWay { task, spent, .. }: &UnderWay) {
        match task {
            Task::GrowStarts | Task::GrowGoals => {}
            Task::Fill { .. } => self.goals.finish_filter(),
            Task::Meet { .. } => {
                let roots = self.search.starts.roots.len() as f64;
                self.book(task, roots);
                self.search.last = self.search.last.after(self.reach(), spent + roots);
                self.search.bound += 1;
            }
        }
    }

    /// Whether there is no solution from the bound on. It stops if a broken promise may be why a side has run out.
    fn is_unsolvable(&mut self) -> Result<bool, Reason> {
        let Self { ref mut search, ref goals, problem, ref mut monitor, .. } = *self;
        if !search.starts.roots.is_empty() && (!goals.side.roots.is_empty() || search.bound < goals.depth()) {
            let asks = monitor.counts.expanded > SHORT_SEARCH
                && !std::mem::replace(&mut search.has_asked_rules_out, true);
            let is_ruled_out =
                |reverse: &_| problem.starts().into_iter().all(|start| Reverse::rules_out(reverse, &start));
            let least = C::of_steps(search.bound as u64);
            return Ok(Slack::of(problem, search.bound).exceeds_ceiling(problem, least)
                || asks && problem.reverse().is_some_and(is_ruled_out));
        }
        // A side has run out. If the two sides share a state all the same, then the estimate has cut a solution off.
        for key in search.starts.keys() {
            monitor.tick()?;
            match goals.side.distance(key) {
                Some(_) => return Err(Reason::Overestimate),
                None if problem.is_goal(key) => return Err(Reason::WrongGoals),
                None => {}
            }
        }
        if search.starts.depth() > 1 {
            confirm_steps(problem, monitor)?;
        }
        Ok(true)
    }
}
