//! The best-first loop with [helpers](crate::engines::helpers), who [look ahead](super::lookahead) in the frontier.
//!
//! Its order can change, so an expansion waits by the id of its state, and is used only if the state still has the cost
//! that it was listed with. Any other state the loop expands itself.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::lookahead::{Lookahead, Note};
use super::{Arrival, BestFirst, Expander, Node, Order, Paths, Rules, Total};
use crate::engines::helpers::{Helpers, Place};
use crate::problem::{Cost, Problem};
use crate::run::{Monitor, Reason};
use crate::store::{Entry, Intake, Load, Ranks, Visited};

pub(crate) struct Helped<S, C> {
    helpers: Helpers<S, Note<C>>,
    /// The expansions of the last two rounds that have not been used, by id.
    listed: FxHashMap<u32, Place>,
    /// How many of those are from the latest round.
    fresh: usize,
    /// While some are, the count of expansions before which no round begins. So the helpers never run far ahead.
    next_round: u64,
}

impl<S: Clone + Eq + Hash + Send + Sync, C: Cost> Helped<S, C> {
    pub(crate) fn new() -> Self {
        Self { helpers: Helpers::new(), listed: FxHashMap::default(), fresh: 0, next_round: 0 }
    }

    #[inline(never)]
    fn run_round<P: Problem<C, State = S> + Sync, O: Order<P, C> + Copy + Sync>(
        &mut self,
        paths: &Paths<S, C>,
        problem: &P,
        order: O,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Self { helpers, listed, fresh, .. } = self;
        // The roots include some that are listed or closed, and the round may get further than the last.
        let expected = helpers.expected_roots() + *fresh / 2;
        let roots: Vec<u32> = paths.frontier.upcoming().take(expected * 3 / 2 + 8).collect();
        if !helpers.is_worthwhile(roots.len()) {
            // Looking costs time in proportion to what it finds.
            self.next_round = monitor.expanded() + 4 * roots.len() as u64;
            return Ok(());
        }
        let total = |&id: &u32| {
            let (state, node) = (paths.visited.held(id as usize)?, paths.visited.notes()[id as usize]);
            let Total::At { total, .. } = order.total(problem, state, Some(node.unexpanded_cost()?)) else {
                return None;
            };
            Some(total)
        };
        let horizon = roots.iter().take(expected).rev().find_map(total).unwrap_or(paths.bound);
        listed.retain(|_, &mut place| helpers.is_latest(place));
        let most_steps = monitor.limits().depth;
        helpers.run(roots.len(), &paths.visited, monitor, |lister| {
            let rules = Rules { problem, order, ranks: &problem.ranking() };
            let mut lookahead = Lookahead { paths, rules, horizon, most_steps, stack: Vec::new() };
            while let Some(id) = lister.next_root().map(|root| roots[root]) {
                if !listed.contains_key(&id) {
                    lookahead.list_from(id, lister)?;
                }
            }
            Ok(())
        })?;
        (self.fresh, self.next_round) = (0, monitor.expanded());
        for mut place in self.helpers.latest() {
            while let Some(expansion) = self.helpers.expansion(place) {
                if let Some(id) = expansion.id {
                    self.note_listed(id, place);
                }
                place.expansion += 1;
                self.next_round += 1;
            }
        }
        Ok(())
    }

    fn note_listed(&mut self, id: u32, place: Place) {
        let earlier = self.listed.insert(id, place);
        self.fresh += usize::from(self.helpers.is_latest(place));
        self.fresh -= usize::from(earlier.is_some_and(|earlier| self.helpers.is_latest(earlier)));
    }

    /// Does with a listed expansion what [`BestFirst::expand`] does, if there is one and it is not out of date.
    fn take<P: Problem<C, State = S>, O: Order<P, C>, R: Ranks<S>>(
        &mut self,
        BestFirst { paths, pending, .. }: &mut BestFirst<S, C>,
        id: usize,
        rules: &Rules<P, O, R>,
        monitor: &mut Monitor<C>,
    ) -> Option<Result<(), Reason>> {
        let place = self.listed.remove(&(id as u32))?;
        self.fresh -= usize::from(self.helpers.is_latest(place));
        if self.fresh == 0 {
            self.next_round = 0;
        }
        // A problem that has failed since then gives no more successors.
        let expansion = self.helpers.expansion(place).filter(|_| rules.problem.failure().is_none())?;
        let is_current = expansion.note.cost == paths.visited.notes()[id].known_cost();
        let load = if paths.visited.intake() == Intake::ByRank { Load::default() } else { expansion.load };
        // The loop grows its pending list itself, so that the peak of the memory is the same.
        (is_current && pending.has_space_for(load)).then(|| {
            monitor.expand()?;
            monitor.generated(expansion.generated);
            load.charge(monitor)?;
            for successor in expansion.successors {
                let Note { cost, total, expansion, .. } = self.helpers.successor(place, successor).note;
                let arrival = Arrival { cost, parent: id as u32 };
                let visited = &mut paths.visited;
                let entry = self.helpers.insert(
                    place,
                    successor,
                    visited,
                    arrival.unreached(),
                    rules.ranks,
                    monitor,
                )?;
                match (entry, expansion) {
                    (Entry::New(id), Some(expansion)) => {
                        self.note_listed(id as u32, Place { expansion, ..place });
                    }
                    (Entry::Known(id), _) if paths.visited.has_keys() && paths.is_improved(id, arrival) => {
                        let state = self.helpers.successor(place, successor).state.take();
                        state.map_or(Ok(()), |state| paths.visited.restore(id, state, monitor))?;
                    }
                    _ => {}
                }
                // A known state may be a symmetric one, with another estimate.
                paths.relax(
                    entry,
                    arrival,
                    total.filter(|_| matches!(entry, Entry::New(_))),
                    rules,
                    monitor,
                )?;
            }
            self.helpers.shed(id, &mut paths.visited, monitor);
            Ok(())
        })
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync, O: Order<P, C> + Copy + Sync> Expander<P, O, C>
    for Helped<P::State, C>
{
    #[inline(always)]
    fn visit(
        &mut self,
        search: &mut BestFirst<P::State, C>,
        id: usize,
        rules: &Rules<P, O, impl Ranks<P::State>>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        if !self.listed.is_empty()
            && let Some(taken) = self.take(search, id, rules, monitor)
        {
            taken?;
        } else if let Some(goal) = search.visit(id, rules, monitor)? {
            return Ok(Some(goal));
        }
        if monitor.expanded() >= self.next_round && self.helpers.expansions_alone(monitor) == 0 {
            self.run_round(&search.paths, rules.problem, rules.order, monitor)?;
        }
        Ok(None)
    }

    fn drop_states(&mut self, visited: Visited<P::State, Node<C>>, monitor: &mut Monitor<C>) {
        self.helpers.drop_states(visited, monitor);
    }
}
