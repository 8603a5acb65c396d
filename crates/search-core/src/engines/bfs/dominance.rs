//! Breadth-first search under a [`Dominance`].
//!
//! A state dominates another only if it has been reached for no more cost, and here it must have taken no more steps either. Every
//! kept state has taken no more than a new one. But a new state spares only those of its own layer their expansion.

use std::hash::Hash;

use crate::problem::{Arithmetic, Cost, Dominance, Problem, Slack, may_exist};
use crate::run::{Interrupt, Monitor, Promise, Reason, Resumed, Solution};
use crate::store::{Fronts, HasParent, Newcomer, ROOT, Reopening, Visited, key_hash};

/// A breadth-first search with a dominance, under way. As in the plain one, the list of states is also the queue.
pub(super) struct DominatingBfs<S, C> {
    visited: Visited<S, LastStep<C>>,
    fronts: Fronts<C>,
    /// The states below this id have had their turn.
    next: usize,
    /// The id after the last state of the layer that is being expanded.
    layer_end: usize,
    /// The steps to the successors of that layer.
    depth: usize,
    goal: Option<usize>,
}

#[derive(Clone, Copy)]
struct LastStep<C> {
    cost: C,
    parent: u32,
    is_dominated: bool,
}

impl<C: Copy> HasParent for LastStep<C> {
    fn parent(self) -> u32 {
        self.parent
    }
}

impl<S, C> Default for DominatingBfs<S, C> {
    fn default() -> Self {
        let (visited, fronts) = Default::default();
        Self { visited, fronts, next: 0, layer_end: 0, depth: 0, goal: None }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> DominatingBfs<S, C> {
    /// Goes on with the search in `work`, if there is a `dominance`.
    #[inline(always)]
    pub(super) fn resume_under<P: Problem<C, State = S>, D: Dominance<S>>(
        dominance: Option<D>,
        work: &mut Option<Box<Self>>,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Option<Resumed<P, C>> {
        match dominance {
            Some(dominance) if const { may_exist::<D>() } => {
                Some(work.get_or_insert_default().resume(problem, &dominance, monitor))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn resume<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        dominance: &impl Dominance<S>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        let Some(goal) = self.find_goal(problem, dominance, monitor)? else { return Ok(None) };
        // Of several steps between two states, only the cheapest is sure to keep within a ceiling.
        Ok(Some(Solution::played(problem, self.visited.path_to(goal, problem)?, Promise::LeastCost)?))
    }

    fn find_goal(
        &mut self,
        problem: &impl Problem<C, State = S>,
        dominance: &impl Dominance<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        self.fronts.grow_in_slices(monitor)?;
        if self.visited.len() == 0 {
            for start in problem.starts() {
                monitor.tick()?;
                self.offer(start, C::ZERO, ROOT, problem, dominance, monitor)?;
            }
        }
        while self.goal.is_none() && self.next < self.visited.len() {
            if self.next == self.layer_end {
                (self.layer_end, self.depth) = (self.visited.len(), self.depth + 1);
                monitor.proved_steps(self.depth);
                monitor.descend(self.depth)?;
            }
            let (id, LastStep { cost, is_dominated, .. }) = (self.next, self.visited.notes()[self.next]);
            if is_dominated {
                monitor.tick()?;
            } else {
                monitor.pause_or_expand()?;
                let from = self.visited.states()[id].clone();
                monitor.each_priced_successor(problem, &from, |step, next, monitor| {
                    self.offer(next, step.saturating_plus(cost), id as u32, problem, dominance, monitor)
                })?;
            }
            self.next += 1;
        }
        Ok(self.goal)
    }

    /// Queues `state`, unless a kept one dominates it.
    #[inline(always)]
    fn offer(
        &mut self,
        state: S,
        cost: C,
        parent: u32,
        problem: &impl Problem<C, State = S>,
        dominance: &impl Dominance<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (id, slack) = (self.visited.len(), Slack::of(problem, self.depth));
        if self.goal.is_some() || slack.exceeds_ceiling(problem, cost) {
            return Ok(());
        }
        let (states, notes) = self.visited.states_and_notes_mut();
        // More steps to a known state are of use only if they leave more room below a ceiling.
        let reopening = if problem.max_cost().is_some() { Reopening::IfCheaper } else { Reopening::Never };
        let spare = |beaten: usize| notes[beaten].is_dominated |= beaten >= self.layer_end;
        let newcomer = Newcomer {
            state: &state,
            key_hash: key_hash(dominance, &state),
            cost,
            dominance,
            states,
            slack,
            reopening,
        };
        if self.fronts.admit(&newcomer, id, spare, monitor)? {
            self.goal = problem.is_goal(&state).then_some(id);
            self.visited.append(state, LastStep { cost, parent, is_dominated: false }, monitor)?;
        }
        Ok(())
    }
}
