//! Making the path through a root that has a solution beneath it.
//!
//! The walk keeps no path. So it is asked again about the successors of that root, and so on, until the exact layers
//! around the goals lead the rest of the way. Each time the first step that will do is taken.

use std::mem;

use super::iterations::Iterating;
use super::outward::{Aim, WalkJob};
use super::side::{Root, with_key};
use crate::engines::walk::Finding;
use crate::memory::try_with_capacity;
use crate::problem::{Cost, Indirect, Problem, passable_steps};
use crate::run::{Interrupt, Monitor, Reason};

pub(super) struct Descent<S> {
    /// The real states so far, and the move rule's history after them.
    path: Vec<S>,
    history: u32,
    /// The successors of the last, while a walk beneath them is paused.
    choices: Vec<Root<S>>,
}

impl<P: Problem<C>, C: Cost> Iterating<'_, '_, P, C> {
    /// The beginning of a solution of the bound, up to the root at `place`.
    pub(super) fn begin_descent(&mut self, place: usize) -> Result<Descent<P::State>, Reason> {
        let (problem, starts, steps) = (self.problem, &self.search.starts, self.search.bound);
        let (ids, keys, mut path) = (starts.ids_to(place)?, starts.keys(), try_with_capacity(steps + 1)?);
        let is_first = |start: &P::State| with_key(problem, start, |key| *key == keys[ids[0]]);
        path.extend(problem.starts().into_iter().find(is_first));
        for &id in &ids[1..] {
            step(&mut path, &|key| *key == keys[id], problem, self.monitor)?;
        }
        Ok(Descent { path, history: starts.roots[place].history, choices: Vec::new() })
    }

    /// Goes on with a descent, and gives the states of the whole solution.
    pub(super) fn descend(&mut self, descent: &mut Descent<P::State>) -> Result<Vec<P::State>, Interrupt> {
        let Self { ref mut search, ref goals, problem, ref mut monitor, .. } = *self;
        let Descent { path, history, choices } = descent;
        loop {
            let last = path.last().ok_or(Reason::MissingStep)?;
            match with_key(problem, last, |key| goals.side.distance(key)) {
                Some(0) if problem.is_goal(last) => return Ok(mem::take(path)),
                Some(0) => return Err(Reason::WrongGoals.into()),
                Some(far) => step(path, &|key| goals.side.distance(key) == Some(far - 1), problem, monitor)?,
                None => {
                    if choices.is_empty() {
                        passable_steps(&Indirect(problem), last, |label, state| {
                            let allowed = problem.move_rule(*history, &label);
                            choices.extend(allowed.map(|history| Root { state, history }));
                        });
                    }
                    let steps = search.bound.checked_sub(path.len()).ok_or(Reason::MissingStep)?;
                    let work = search.starts.growth().powf((steps + 1).saturating_sub(goals.depth()) as f64);
                    let job = WalkJob { problem, roots: choices, steps, aim: Aim::Meet(goals), work };
                    let finding = search.walker.run_alone(&job, 0..choices.len(), monitor)?;
                    let Finding::GoalUnder(place) = finding else { return Err(Reason::MissingStep.into()) };
                    let next = mem::take(choices).swap_remove(place);
                    path.push(next.state);
                    *history = next.history;
                }
            }
        }
    }
}

/// Extends `path` by the first successor whose key `is_next`.
fn step<C: Cost, P: Problem<C>>(
    path: &mut Vec<P::State>,
    is_next: &dyn Fn(&P::State) -> bool,
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    monitor.tick()?;
    let mut next = None;
    passable_steps(&Indirect(problem), path.last().ok_or(Reason::MissingStep)?, |_, state| {
        if next.is_none() && with_key(problem, &state, is_next) {
            next = Some(state);
        }
    });
    next.map(|next| path.push(next)).ok_or(Reason::MissingStep)
}
