//! Best-first search under a [`Dominance`], which is known as label-setting.
//!
//! The open list, the limits and the notes are those of the plain search. But a successor is held against the [`Fronts`] in place
//! of being looked up, so a dominated one is never stored or estimated. A cheaper path to a known state is stored as a new state,
//! which dominates the old one.

use std::hash::Hash;

use super::{Arrival, BestFirst, BestPath, Intake, OpenList, Plain, Status, Step, Total, relax};
use crate::problem::{Cost, Dominance, Problem};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Entry, Fronts, Newcomer, ROOT, Reopening, UNRANKED, Visited, key_hash};

/// What a best-first search uses in place of its visited set's index.
pub(crate) struct LabelSetting<'a, C, P, D> {
    pub(crate) fronts: &'a mut Fronts<C>,
    pub(crate) problem: &'a P,
    pub(crate) dominance: D,
}

/// A path to a state that has not been held against its front yet.
pub(crate) struct Offer<S, C> {
    pub(crate) state: S,
    pub(crate) key_hash: u64,
    pub(crate) arrival: Arrival<C>,
    /// Its total, if another thread has worked that out.
    pub(crate) total: Option<Total<C>>,
}

impl<S: Clone + Eq + Hash, C: Cost, P: Problem<C, State = S>, D: Dominance<S>> Intake<S, C>
    for LabelSetting<'_, C, P, D>
{
    fn grow_in_slices(&mut self, _: &mut BestFirst<S, C>, monitor: &mut Monitor<C>) -> Result<(), Interrupt> {
        self.fronts.grow_in_slices(monitor)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.problem.is_goal(state)
    }

    fn add_starts(&mut self, search: &mut BestFirst<S, C>, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        self.problem.starts().into_iter().try_for_each(|state| {
            monitor.tick()?;
            let (key_hash, arrival) =
                (key_hash(&self.dominance, &state), Arrival { cost: Some(C::ZERO), parent: ROOT });
            self.offer(
                &mut search.visited,
                &mut search.open,
                Offer { state, key_hash, arrival, total: None },
                monitor,
            )
        })
    }

    /// The successors are all listed before any is offered, so that their fronts are fetched from memory together.
    #[inline(always)]
    fn relax_steps(
        &mut self,
        BestFirst { visited, open, pending, .. }: &mut BestFirst<S, C>,
        id: usize,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let (so_far, parent) = (visited.notes()[id].cost, visited.parent_of(id));
        monitor.each_priced_successor(
            self.problem,
            &visited.states()[id],
            #[inline(always)]
            |step, next, monitor| {
                if parent == Some(&next) {
                    return Ok(());
                }
                let key_hash = key_hash(&self.dominance, &next);
                self.fronts.prefetch(key_hash);
                pending.push(key_hash, next, Arrival { cost: step.plus(so_far), parent: id as u32 }, monitor)
            },
        )?;
        pending.flush(0, monitor, |key_hash, state, arrival, monitor| {
            self.offer(visited, open, Offer { state, key_hash, arrival, total: None }, monitor)
        })
    }
}

impl<S: Clone + Eq + Hash, C: Cost, P: Problem<C, State = S>, D: Dominance<S>> LabelSetting<'_, C, P, D> {
    /// Stores and opens a state, unless a kept one dominates it. The open states that it dominates are closed unexpanded.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        visited: &mut Visited<S, BestPath<C>>,
        open: &mut OpenList<C>,
        Offer { state, key_hash, arrival, total }: Offer<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (&mut Self { ref mut fronts, problem, ref dominance }, id) = (self, visited.len());
        // A path whose cost overflows competes with none. It is stored, so that the search knows that it has met one.
        if let Some(cost) = arrival.cost {
            let reopening = match problem.max_cost() {
                _ if !open.order.reopens() => Reopening::Never,
                Some(_) => Reopening::IfCheaper,
                None => Reopening::IfClearlyCheaper,
            };
            let (states, paths) = visited.states_and_notes_mut();
            let newcomer =
                Newcomer { state: &state, key_hash, cost, dominance, states, slack: open.slack, reopening };
            let close = |beaten: usize| {
                if paths[beaten].is_open() {
                    paths[beaten].status = Status::Closed;
                }
            };
            if !fronts.admit(&newcomer, id, close, monitor)? {
                return Ok(());
            }
        }
        visited.append(state, arrival.unreached(), monitor)?;
        let step = Step { entry: Entry::New(id), arrival, copy: None, total };
        relax(visited, open, step, &Plain { problem, ranks: &UNRANKED }, monitor)
    }
}
