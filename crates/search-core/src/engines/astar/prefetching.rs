//! The fast path of best-first search for a hash table that has outgrown the cache.
//!
//! The plain loop would wait for memory at every successor. Here a state's successors wait in a [`Pending`] list while their places
//! in the table are fetched. That never copies the state that is expanded, so it also serves states that own memory.
//!
//! One state has too few successors to keep the memory busy. So those of the next few states of the same total are listed
//! [`Ahead`] too. That gains 1.2 to 1.6 times on some processors, and nothing on others. They are relaxed and counted only when
//! their state has its turn. So the search takes just the steps of the plain loop, in the same order.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use super::{Arrival, BestFirst, BestPath, OpenList, Rules, Step, plain_copy, relax};
use crate::problem::{Cost, Incident, Indirect, Problem, Witness};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Pending, Visited};

/// A smaller set stays in the outer cache, where listing ahead costs as much as it gains.
const FEWEST_STATES: usize = 1 << 18;
/// The most successors that are listed ahead, and the largest state for which they are. The memory limit does not count these
/// few kilobytes, since the parallel engines list ahead in their own way and must come to the same peak.
const MOST_SUCCESSORS: usize = 128;
const LARGEST_STATE: usize = 128;

/// The successors of states whose turn is about to come. Like the front of the frontier it is a stack. If a newer state
/// takes its turn before them, they just wait.
pub(crate) struct Ahead<S, C> {
    successors: Pending<S, Arrival<C>>,
    states: Vec<Listed<C>>,
    /// Whether goals are left out, since the search may end at one. `reach` clears it, and so never calls the goal test.
    pub(crate) stops_at_goal: bool,
}

/// A state whose successors begin at the place `first`. They hold only while its best path has this `cost`.
#[derive(Clone, Copy)]
struct Listed<C> {
    id: usize,
    cost: C,
    first: usize,
    generated: u64,
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    #[inline(never)]
    pub(super) fn expand_prefetching(
        &mut self,
        id: usize,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Self { visited, open, pending, ahead } = self;
        let (mut taken, problem) = (None, rules.problem());
        // A depth limit may be what keeps the problem from states that it cannot handle, so nothing is listed ahead under one.
        if const { !needs_drop::<S>() && size_of::<S>() <= LARGEST_STATE }
            && visited.len() >= FEWEST_STATES
            && !visited.states.has_keys()
            && monitor.limits().depth.is_none()
        {
            // A problem that has failed since then gives no more successors.
            taken = ahead.take(id, visited.notes()).filter(|_| problem.failure().is_none());
            if taken.is_none() && ahead.states.is_empty() {
                ahead.list_next(visited, open, pending.capacity(), problem, monitor)?;
            }
        }
        let (listed, waiting, first) = if let Some(Listed { first, generated, .. }) = taken {
            monitor.generated(generated);
            (Ok(()), &mut ahead.successors, first)
        } else {
            (list(id, pending, usize::MAX, visited, open, problem, monitor), pending, 0)
        };
        let relaxed = waiting.flush(first, monitor, |hash, state, arrival, monitor| {
            let known = if visited.states.has_keys() { visited.find_by_hash(hash, &state) } else { None };
            let (copy, entry) = if let Some(id) = known {
                (Some(state), Entry::Known(id))
            } else {
                let (copy, note) = (plain_copy(&state), arrival.unreached());
                (copy, visited.insert_by_hash(hash, state, None, note, rules.ranks(), monitor)?)
            };
            relax(visited, open, Step { entry, arrival, copy, total: None }, rules, monitor)
        });
        visited.states.shed(id, &mut monitor.memory);
        listed.and(relaxed)
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Ahead<S, C> {
    pub(super) fn new() -> Self {
        Self { successors: Pending::new(), states: Vec::new(), stops_at_goal: true }
    }

    /// The listing of `id`, if that is on top. Those that a cheaper path has put out of date are dropped first.
    #[inline(always)]
    fn take(&mut self, id: usize, paths: &[BestPath<C>]) -> Option<Listed<C>> {
        while let Some(&listed) = self.states.last() {
            let is_current = { paths[listed.id].cost } == listed.cost;
            if is_current && listed.id != id && paths[listed.id].is_open() {
                return None;
            }
            self.states.pop();
            if is_current && listed.id == id {
                return Some(listed);
            }
            self.successors.truncate(listed.first);
        }
        None
    }

    /// Lists the successors of the next states that tie with the current one.
    ///
    /// The search may end before their turn, so a failure here must not count, and its state is just left for its turn. So is one
    /// with more successors than the pending list has `space` for, since that list must grow as it does in a parallel engine.
    #[inline(never)]
    fn list_next(
        &mut self,
        visited: &Visited<S, BestPath<C>>,
        open: &OpenList<C>,
        space: usize,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        self.successors.reserve_uncharged(MOST_SUCCESSORS)?;
        let (expanded, before) = (monitor.counts.expanded, monitor.counts.generated);
        let next = open.frontier.next_ties(open.bound, MOST_SUCCESSORS / (before / expanded + 2) as usize);
        next.clone().for_each(|id| visited.prefetch_entry(id));
        let _witness = Witness::begin();
        Witness::speculate();
        let stops_at_goal = self.stops_at_goal;
        let is_final = |id: usize| stops_at_goal && problem.is_goal(&visited.states[id]);
        for id in next.filter(|&id| visited.notes()[id].is_open() && !is_final(id)) {
            let first = self.successors.load().successors;
            let most = MOST_SUCCESSORS.min(first + space);
            let listed = list(id, &mut self.successors, most, visited, open, problem, monitor);
            let generated = mem::replace(&mut monitor.counts.generated, before) - before;
            if listed.is_err() || Incident::reported().is_some() {
                self.successors.truncate(first);
                // A closure that skips the states it has given before would never give these again, and could hide a solution.
                let mut again = 0;
                Indirect(problem).successors(&visited.states[id], |_, _| again += 1);
                return if again < generated { Err(Reason::MissingStep) } else { Ok(()) };
            }
            self.states.push(Listed { id, cost: visited.notes()[id].cost, first, generated });
        }
        Ok(())
    }
}

/// Adds the successors of `id` to those that are `waiting`. It is an error if that makes more than the `most`.
#[inline(always)]
fn list<S: Clone + Eq + Hash, C: Cost>(
    id: usize,
    waiting: &mut Pending<S, Arrival<C>>,
    most: usize,
    visited: &Visited<S, BestPath<C>>,
    open: &OpenList<C>,
    problem: &impl Problem<C, State = S>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    let (so_far, parent) = (visited.notes()[id].cost, visited.parent_of(id).filter(|_| open.skips_parents()));
    monitor.each_priced_successor(
        problem,
        &visited.states[id],
        #[inline(always)]
        move |step, next, monitor| {
            if parent == Some(&next) {
                Ok(())
            } else if waiting.load().successors < most {
                waiting.offer(next, Arrival { cost: step.plus(so_far), parent: id as u32 }, visited, monitor)
            } else {
                Err(Reason::Memory)
            }
        },
    )
}
