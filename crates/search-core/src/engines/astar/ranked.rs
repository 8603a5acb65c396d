//! The fast path of best-first search for a visited set that is an array by rank. A lookup there needs no hash and is
//! usually near the last one, so each successor is relaxed as it comes.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{Arrival, BestFirst, Rules, relax};
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    #[inline(always)]
    pub(super) fn expand_ranked(
        &mut self,
        id: usize,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Self { visited, open, .. } = self;
        // The states are copied, since the set that holds them may grow.
        let (from, so_far) = (visited.states()[id].clone(), visited.notes()[id].cost);
        let parent = open.parent_to_skip(visited, id).filter(|_| !needs_drop::<S>()).cloned();
        monitor.each_priced_successor(
            rules.problem(),
            &from,
            #[inline(always)]
            |step, next, monitor| {
                if parent.as_ref() == Some(&next) {
                    return Ok(());
                }
                let arrival = Arrival { cost: step.plus(so_far), parent: id as u32 };
                let entry = visited.insert_by_rank(next, arrival.unreached(), rules.ranks(), monitor)?;
                let Some(id) = open.improved(visited.notes(), entry, arrival, monitor)? else {
                    return Ok(());
                };
                let total = rules.total(open.order, &visited.states()[id], arrival.cost);
                relax(visited, open, id, arrival, total, rules.problem(), monitor)
            },
        )
    }
}
