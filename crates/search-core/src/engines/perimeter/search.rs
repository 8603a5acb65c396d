//! The iterations of one search.
//!
//! Each looks for a solution of exactly `bound` steps, once all shorter ones are ruled out. Every state on such a
//! solution is then exactly as far from the goals as the steps that follow it.

use std::hash::Hash;
use std::marker::PhantomData;

use super::goal_side::GoalSide;
use super::outward::{Aim, Course};
use super::plan::{Pace, Task, plan};
use super::side::{End, Root, Side, steps, with_key};
use super::walker::{Threads, Walker, recent_bytes};
use crate::engines::promises::{confirm_from_both_ends, confirm_steps};
use crate::engines::walk::Finding;
use crate::problem::{Cost, Problem, Slack, passable_steps};
use crate::run::{Interrupt, Monitor, Promise, Reason, Resumed, Solution, try_with_capacity};

pub(super) struct Search<S> {
    starts: Side<S>,
    bound: usize,
    pace: Pace,
    task: Option<Underway>,
    walker: Walker<S>,
    /// It is present once a root is known to have a solution beneath it.
    descent: Option<Descent<S>>,
}

#[derive(Clone, Copy)]
struct Underway {
    task: Task,
    /// The roots that a walk from the starts has done.
    done: usize,
    work: f64,
}

/// The walk keeps no path. So it is asked again about the successors of the root that it found, and so on.
struct Descent<S> {
    path: Vec<S>,
    choices: Vec<Root<S>>,
}

impl<S: Clone + Eq + Hash> Search<S> {
    pub(super) fn new<C: Cost, P: Problem<C, State = S>>(
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let starts = Side::new(End::Starts, problem.starts().into_iter().map(Ok), problem, monitor)?;
        let pace = Pace { reach: 0, work: 0.0, growth: f64::INFINITY };
        Ok(Self { starts, bound: 0, pace, task: None, walker: Walker::new(), descent: None })
    }

    pub(super) fn resume<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        goals: &mut GoalSide<S>,
        problem: &P,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        while self.descent.is_none() {
            if self.task.is_none() {
                let has_run_out = self.starts.roots.is_empty()
                    || goals.side.roots.is_empty() && self.bound >= goals.depth();
                if has_run_out {
                    return Ok(self.confirm_unsolvable(goals, problem, monitor).map(|()| None)?);
                }
                if Slack::of(problem, self.bound).exceeds_ceiling(problem, C::of_steps(self.bound as u64)) {
                    return Ok(confirm_from_both_ends(problem, None, Promise::FewestSteps, monitor)?);
                }
                monitor.proved_steps(self.bound);
                monitor.descend(self.bound)?;
                let task = plan(&self.starts, goals, self.bound, self.pace, monitor.available());
                self.task = Some(Underway { task: task.ok_or(Reason::Memory)?, done: 0, work: 0.0 });
            }
            self.work_on_task(goals, problem, threads, monitor)?;
        }
        let path = self.descend(goals, problem, threads, monitor)?;
        let found = Solution::played(problem, path, Promise::FewestSteps)?;
        Ok(confirm_from_both_ends(problem, Some(found), Promise::FewestSteps, monitor)?)
    }

    fn work_on_task<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        goals: &mut GoalSide<S>,
        problem: &P,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        let Self { starts, bound, walker, task: Some(Underway { task, done, work }), .. } = self else {
            return Ok(());
        };
        let before = monitor.stats_at_pause().generated;
        let result = match task {
            Task::GrowStarts => starts.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::GrowGoals => goals.grow(problem, monitor).map(|()| Finding::Nothing),
            Task::Fill { bytes, work } => {
                bytes.take().map_or(Ok(()), |bytes| goals.begin_filter(bytes, monitor))?;
                let (side, steps) = (&goals.side, goals.filters.len() + 1);
                goals.filling.as_mut().map_or(Ok(Finding::Nothing), |filling| {
                    let course =
                        course(problem, side, steps, Aim::Fill(&filling.filter), *work, threads, monitor);
                    walker.run(&course, &mut filling.done, *work, threads, monitor)
                })
            }
            Task::Meet { work } => {
                let course = course(
                    problem,
                    starts,
                    *bound - starts.depth(),
                    Aim::Meet(goals),
                    *work,
                    threads,
                    monitor,
                );
                walker.run(&course, done, *work, threads, monitor)
            }
        };
        let spent = (monitor.stats_at_pause().generated - before) as f64;
        let (task, reach) = (*task, bound.saturating_sub(goals.depth()));
        // An iteration that reaches no further than the last is part of the price of a new layer around the goals.
        let is_ahead =
            matches!(task, Task::GrowStarts) || matches!(task, Task::Meet { .. }) && reach > self.pace.reach;
        let sign = if is_ahead { 1.0 } else { -1.0 };
        (*work, goals.credit) = (*work + spent, goals.credit + sign * spent);
        if let (Task::Fill { .. }, Some(filling)) = (task, &mut goals.filling) {
            filling.work += spent;
        }
        let (finding, roots, work) = (result?, starts.roots.len() as f64, *work);
        match (task, finding) {
            (Task::Meet { .. }, Finding::GoalUnder(root)) => {
                self.descent =
                    Some(Descent { path: self.path_to(root, problem, monitor)?, choices: Vec::new() });
            }
            (Task::Meet { .. }, _) => {
                let work = work + roots;
                let growth = if reach > self.pace.reach { work / self.pace.work } else { self.pace.growth };
                (self.pace, self.bound) = (Pace { reach, work, growth }, self.bound + 1);
                goals.credit += sign * roots;
            }
            (Task::Fill { .. }, _) => goals.finish_filter(),
            _ => {}
        }
        self.task = None;
        Ok(())
    }

    /// The real states from a start to the root at `place`.
    fn path_to<C: Cost, P: Problem<C, State = S>>(
        &self,
        place: usize,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<Vec<S>, Reason> {
        let (keys, mut path) = (self.starts.keys_to(place)?, try_with_capacity(self.bound + 1)?);
        path.extend(
            problem.starts().into_iter().find(|start| with_key(problem, start, |key| key == keys[0])),
        );
        keys[1..].iter().try_for_each(|&next| step(&mut path, |key| key == next, problem, monitor))?;
        Ok(path)
    }

    /// Extends the path from the root to a goal, by the first step that leads there each time.
    fn descend<C: Cost, P: Problem<C, State = S>>(
        &mut self,
        goals: &GoalSide<S>,
        problem: &P,
        threads: Option<&Threads<P, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Vec<S>, Interrupt> {
        let Descent { path, choices } = self.descent.as_mut().ok_or(Reason::MissingStep)?;
        loop {
            let last = path.last().ok_or(Reason::MissingStep)?;
            match with_key(problem, last, |key| goals.side.distance(key)) {
                Some(0) if problem.is_goal(last) => return Ok(std::mem::take(path)),
                Some(0) => return Err(Reason::WrongGoals.into()),
                Some(far) => step(path, |key| goals.side.distance(key) == Some(far - 1), problem, monitor)?,
                None => {
                    if choices.is_empty() {
                        steps(problem, End::Starts, last, 0, |state, _| {
                            choices.push(Root { state, history: 0 });
                        });
                    }
                    let left = self.bound.checked_sub(path.len()).ok_or(Reason::MissingStep)?;
                    let work =
                        self.starts.growth().powf((left + 1).saturating_sub(goals.depth()) as f64).max(1.0);
                    let course =
                        course(problem, &self.starts, left, Aim::Meet(goals), work, threads, monitor);
                    let course = Course { roots: choices, ..course };
                    let Finding::GoalUnder(next) = self.walker.run_whole(&course, monitor)? else {
                        return Err(Reason::MissingStep.into());
                    };
                    path.extend(std::mem::take(choices).into_iter().nth(next).map(|root| root.state));
                }
            }
        }
    }

    /// Stops if a broken promise may be why a side has run out.
    fn confirm_unsolvable<C: Cost, P: Problem<C, State = S>>(
        &self,
        goals: &GoalSide<S>,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        for key in self.starts.keys() {
            monitor.tick()?;
            if goals.side.distance(key).is_some() {
                return Err(Reason::Overestimate);
            }
        }
        if self.starts.depth() > 1 {
            confirm_steps(problem, monitor)?;
        }
        confirm_from_both_ends(problem, None, Promise::FewestSteps, monitor).map(drop)
    }
}

/// A walk of so many `steps` from the roots of `side`.
fn course<'a, C: Cost, P: Problem<C>>(
    problem: &'a P,
    side: &'a Side<P::State>,
    steps: usize,
    aim: Aim<'a, P::State>,
    work: f64,
    threads: Option<&Threads<P, C>>,
    monitor: &Monitor<C>,
) -> Course<'a, P, C> {
    let recent_bytes = recent_bytes(work, threads.map_or(1, |threads| threads.count), monitor);
    Course { problem, side, roots: &side.roots, steps, aim, recent_bytes, cost: PhantomData }
}

/// Extends `path` by the first successor whose key `is_next`.
fn step<C: Cost, P: Problem<C>>(
    path: &mut Vec<P::State>,
    is_next: impl Fn(&P::State) -> bool,
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    monitor.tick()?;
    let mut next = None;
    passable_steps(problem, path.last().ok_or(Reason::MissingStep)?, |_, state| {
        if next.is_none() && with_key(problem, &state, &is_next) {
            next = Some(state);
        }
    });
    next.map(|next| path.push(next)).ok_or(Reason::MissingStep)
}
