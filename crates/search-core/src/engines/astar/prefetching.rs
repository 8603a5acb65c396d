//! The fast path of best-first search for a hash table that has outgrown the cache.
//!
//! The plain loop would wait for memory at every successor. Here a state's successors wait in a [`Pending`] list while their places
//! in the table are fetched. That never copies the state that is expanded, so it also serves states that own memory.
//!
//! One state has too few successors to keep the memory busy. So those of the next few states of the same total are listed
//! [`Ahead`] too, which gains 1.2 to 1.6 times. They are relaxed and counted only when their state has its turn. So the search
//! takes just the steps of the plain loop, in the same order.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use super::{Arrival, BestFirst, BestPath, OpenList, Rules, plain_copy, relax_entry};
use crate::engines::promises::confirm_steps;
use crate::problem::{Cost, Incident, Problem, Witness};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Pending, Visited};

/// A smaller set stays in the outer cache, where listing ahead costs as much as it gains.
const FEWEST_STATES: usize = 1 << 18;
/// The most successors that are listed ahead, and the largest state for which they are. The memory limit does not count these
/// few kilobytes, since the parallel engines list ahead in their own way and must come to the same peak.
const MOST_SUCCESSORS: usize = 128;
const LARGEST_STATE: usize = 128;

/// The successors of states whose turn is about to come. Like the front of the frontier it is a stack. So a state that is
/// queued later and comes sooner just leaves it as it is.
pub(super) struct Ahead<S, C> {
    successors: Pending<S, Arrival<C>>,
    states: Vec<Listed<C>>,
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
        let mut taken = None;
        if const { !needs_drop::<S>() && size_of::<S>() <= LARGEST_STATE }
            && visited.len() >= FEWEST_STATES
            && !visited.states.has_keys()
        {
            let ahead = match ahead {
                Some(ahead) => ahead,
                None => ahead.insert(Ahead::new(rules.problem(), monitor)?),
            };
            // A problem that has failed since then gives no more successors.
            if let Some(listed) =
                ahead.take(id, visited.notes()).filter(|_| rules.problem().failure().is_none())
            {
                monitor.generated(listed.generated);
                taken = Some((&mut ahead.successors, listed.first, Ok(())));
            } else if ahead.states.is_empty() {
                ahead.list_next(visited, open, pending.capacity(), rules.problem(), monitor);
            }
        }
        let (waiting, first, listed) = if let Some(taken) = taken {
            taken
        } else {
            let listed = list(id, pending, usize::MAX, visited, open, rules.problem(), monitor);
            (pending, 0, listed)
        };
        let relaxed = waiting.flush(first, monitor, |hash, state, arrival, monitor| {
            let copy = plain_copy(&state);
            // If only the key of a known state is left, and this step reopens it, the set needs the state back.
            let entry = if visited.states.has_keys()
                && let Some(id) = visited.find_by_hash(hash, &state)
            {
                if open.is_improved(visited.notes(), id, arrival) {
                    visited.states.restore(id, state, &mut monitor.memory)?;
                }
                Entry::Known(id)
            } else {
                visited.insert_by_hash(hash, state, None, arrival.unreached(), rules.ranks(), monitor)?
            };
            relax_entry(visited, open, entry, copy, arrival, rules, monitor)
        });
        visited.states.shed(id, &mut monitor.memory);
        listed.and(relaxed)
    }
}

impl<S: Eq + Hash, C: Cost> Ahead<S, C> {
    /// A listing may be dropped and made again. That would lose steps of a closure that skips the states it has given before, and
    /// could end in a false `Unsolvable`. So such a problem gets no space to list in.
    #[cold]
    fn new(problem: &impl Problem<C, State = S>, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        let space = match confirm_steps(problem, monitor) {
            Err(Reason::MissingStep) => 0,
            confirmed => confirmed.map(|()| MOST_SUCCESSORS)?,
        };
        Ok(Self { successors: Pending::uncharged(space)?, states: Vec::new() })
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
    ) {
        let (expanded, before) = (monitor.expanded(), monitor.counts.generated);
        let most = self.successors.capacity();
        let next = open.frontier.next_ties(open.bound, most / (before / expanded + 2) as usize);
        next.clone().for_each(|id| visited.prefetch_entry(id));
        let _witness = Witness::begin();
        Witness::speculate();
        for id in next.filter(|&id| visited.notes()[id].is_open() && !problem.is_goal(&visited.states[id])) {
            let first = self.successors.len();
            let listed =
                list(id, &mut self.successors, most.min(first + space), visited, open, problem, monitor);
            let generated = mem::replace(&mut monitor.counts.generated, before) - before;
            if listed.is_ok() && Incident::reported().is_none() {
                self.states.push(Listed { id, cost: visited.notes()[id].cost, first, generated });
            } else {
                self.successors.truncate(first);
            }
        }
    }
}

/// Adds the successors of `id` to those that are `waiting`. It is an error if that makes more than the `most`.
#[inline(always)]
fn list<S: Eq + Hash, C: Cost>(
    id: usize,
    waiting: &mut Pending<S, Arrival<C>>,
    most: usize,
    visited: &Visited<S, BestPath<C>>,
    open: &OpenList<C>,
    problem: &impl Problem<C, State = S>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    let (so_far, parent) = (visited.notes()[id].cost, open.parent_to_skip(visited, id));
    monitor.each_priced_successor(
        problem,
        &visited.states[id],
        #[inline(always)]
        move |step, next, monitor| {
            if parent == Some(&next) {
                Ok(())
            } else if waiting.len() < most {
                waiting.offer(next, Arrival { cost: step.plus(so_far), parent: id as u32 }, visited, monitor)
            } else {
                Err(Reason::Memory)
            }
        },
    )
}
