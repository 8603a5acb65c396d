//! The iterations of one search.
//!
//! Each looks for a solution of exactly `bound` steps, once all shorter ones are ruled out. Every state on such a
//! solution is then exactly as far from the goals as the steps that follow it.

use std::hash::Hash;

use super::descent::Descent;
use super::goal_side::GoalSide;
use super::outward::{Aim, WalkJob};
use super::plan::{LastIteration, Task, plan};
use super::side::Side;
use super::walker::{Threads, Walker};
use crate::engines::promises::{confirm_from_both_ends, confirm_steps};
use crate::engines::walk::Finding;
use crate::problem::{Cost, Direction, Problem, Reverse, Slack};
use crate::run::{Interrupt, Monitor, Promise, Reason, Resumed, Solution};

/// A search that has taken more expansions than this asks whether its starts are [ruled out](Reverse::rules_out).
const SHORT_SEARCH: u64 = 256;

pub struct Iterations<S> {
    starts: Side<S>,
    bound: usize,
    last: LastIteration,
    task: Option<UnderWay>,
    walker: Walker<S>,
    /// It is present once a root is known to have a solution beneath it.
    descent: Option<Descent<S>>,
    has_asked_rules_out: bool,
    /// Whether an iteration has gone beyond the exact layers, where the estimate prunes.
    has_walked: bool,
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

    pub(super) fn resume<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        goals: &mut GoalSide<S>,
        problem: &P,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        let path = loop {
            if let Some(descent) = &mut self.descent {
                break descent.resume(goals, problem, &mut self.walker, monitor)?;
            }
            let mut under_way = if let Some(under_way) = self.task.take() {
                under_way
            } else if self.is_unsolvable(goals, problem, monitor)? {
                return Ok(confirm_from_both_ends(problem, None, Promise::FewestSteps, monitor)?);
            } else {
                monitor.proved_steps(self.bound);
                monitor.descend(self.bound)?;
                let task = plan(&self.starts, goals, self.bound, self.last, monitor.available());
                UnderWay { task: task.ok_or(Reason::Memory)?, done: 0, spent: 0.0 }
            };
            let before = monitor.counts.generated;
            let finding = self.run(&mut under_way, goals, problem, threads, monitor);
            let spent = (monitor.counts.generated - before) as f64;
            under_way.spent += spent;
            self.book(under_way.task, spent, goals);
            match finding {
                Ok(Finding::GoalUnder(root)) => {
                    self.descent = Some(Descent::new(&self.starts, root, self.bound, problem, monitor)?);
                }
                Ok(_) => self.finish(&under_way, goals),
                Err(interrupt) => {
                    self.task = Some(under_way);
                    return Err(interrupt);
                }
            }
        };
        let found = Solution::played(problem, path, Promise::FewestSteps)?;
        if self.has_walked && problem.has_unit_costs() && found.overestimate(problem).is_some() {
            return Err(Reason::Overestimate.into());
        }
        Ok(confirm_from_both_ends(problem, Some(found), Promise::FewestSteps, monitor)?)
    }

    fn run<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        UnderWay { task, done, .. }: &mut UnderWay,
        goals: &mut GoalSide<S>,
        problem: &P,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Finding, Interrupt> {
        match *task {
            Task::GrowStarts => self.starts.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::GrowGoals => goals.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::Fill { bytes, work } => {
                let steps = goals.filters.len() + 1;
                let (roots, filling) = goals.filling(bytes, monitor)?;
                let job = WalkJob { problem, roots, steps, aim: Aim::Fill(&filling.filter), work };
                self.walker.run(&job, &mut filling.done, threads, monitor)
            }
            Task::Meet { work } => {
                let (roots, steps) = (&self.starts.roots, self.bound - self.starts.depth());
                self.has_walked |= steps > goals.side.depth();
                let job = WalkJob { problem, roots, steps, aim: Aim::Meet(goals), work };
                self.walker.run(&job, done, threads, monitor)
            }
        }
    }

    /// The steps from the starts to the furthest layer around the goals, on a solution of the bound.
    fn reach(&self, goals: &GoalSide<S>) -> usize {
        self.bound.saturating_sub(goals.depth())
    }

    /// Counts `work` for one of the two sides, which the plan keeps in balance.
    fn book(&self, task: Task, work: f64, goals: &mut GoalSide<S>) {
        match task {
            Task::GrowStarts => goals.credit += work,
            Task::Meet { .. } if self.reach(goals) > self.last.reach => goals.credit += work,
            // An iteration that reaches no further than the last is part of the price of a new layer around the goals.
            Task::Meet { .. } | Task::GrowGoals => goals.credit -= work,
            Task::Fill { .. } => goals.book_filling(work),
        }
    }

    /// Ends a task that has found no solution.
    fn finish(&mut self, &UnderWay { task, spent, .. }: &UnderWay, goals: &mut GoalSide<S>) {
        match task {
            Task::GrowStarts | Task::GrowGoals => {}
            Task::Fill { .. } => goals.finish_filter(),
            Task::Meet { .. } => {
                let roots = self.starts.roots.len() as f64;
                self.book(task, roots, goals);
                self.last = self.last.after(self.reach(goals), spent + roots);
                self.bound += 1;
            }
        }
    }

    /// Whether there is no solution from the bound on. It stops if a broken promise may be why a side has run out.
    fn is_unsolvable<C: Cost>(
        &mut self,
        goals: &GoalSide<S>,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        if !self.starts.roots.is_empty() && (!goals.side.roots.is_empty() || self.bound < goals.depth()) {
            let asks =
                monitor.expanded() > SHORT_SEARCH && !std::mem::replace(&mut self.has_asked_rules_out, true);
            let is_ruled_out =
                |reverse: &_| problem.starts().into_iter().all(|start| Reverse::rules_out(reverse, &start));
            let least = C::of_steps(self.bound as u64);
            return Ok(Slack::of(problem, self.bound).exceeds_ceiling(problem, least)
                || asks && problem.reverse().is_some_and(is_ruled_out));
        }
        // A side has run out. If the two sides share a state all the same, then the estimate has cut a solution off.
        for key in self.starts.keys() {
            monitor.tick()?;
            match goals.side.distance(key) {
                Some(_) => return Err(Reason::Overestimate),
                None if problem.is_goal(key) => return Err(Reason::WrongGoals),
                None => {}
            }
        }
        if self.starts.depth() > 1 {
            confirm_steps(problem, monitor)?;
        }
        Ok(true)
    }
}
