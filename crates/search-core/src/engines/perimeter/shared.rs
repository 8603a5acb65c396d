//! Keeping the goals' side in an engine.

use std::sync::{Mutex, PoisonError};

use super::Perimeter;
use super::around::search_beside;
use super::goal_side::GoalSide;
use super::walker::all_threads;
use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Engine, Monitor, Promise, Reason, Strategy, Verdict};

/// An engine that is [`ParPerimeter::around`](crate::ParPerimeter::around) for cases that are problems of their own.
///
/// Whoever gives it several problems promises that they differ only in their starts. It keeps its filters between those
/// whose [`Reverse`] [is complete](Reverse::is_complete), and charges them to each search. Give it one at a time.
pub struct SharedPerimeter<S>(Mutex<Option<Box<GoalSide<S>>>>);

opaque_debug!([S] SharedPerimeter<S>);

impl<S> Default for SharedPerimeter<S> {
    fn default() -> Self {
        Self(None.into())
    }
}

impl<S: Send> Strategy for SharedPerimeter<S> {
    fn name(&self) -> &'static str {
        Perimeter.name()
    }

    fn promise(&self) -> Promise {
        Perimeter.promise()
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for SharedPerimeter<P::State> {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        if !problem.reverse().is_some_and(Reverse::is_complete) {
            return search_beside(&mut None, problem, all_threads, monitor);
        }
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut goals = kept().take();
        let verdict = search_beside(&mut goals, problem, all_threads, monitor);
        *kept() = goals;
        verdict
    }

    fn applies_to(&self, problem: &P) -> Result<(), Reason> {
        Perimeter.applies_to(problem)
    }
}
