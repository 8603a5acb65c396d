//! Dijkstra's algorithm and A* with helpers, who [look ahead](super::lookahead) in the frontier.
//!
//! The order of the frontier can change. So a listed expansion waits under the id of its state, and is used only if that
//! state still has the cost that it was listed with. Any other state the loop expands itself.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::helpers::{Helpers, ListedAt};
use super::lookahead::{Lookahead, Note};
use crate::engines::astar::{Arrival, BestFirst, Order, Plain, Rules, Step, plain_copy, relax};
use crate::engines::strategy;
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Monitor, Promise, Reason, Solution, Verdict};
use crate::store::{Entry, Load, Needs};

/// [`Dijkstra`](crate::Dijkstra) on all threads, with the same solution and counts. See [`ParBfs`](crate::ParBfs).
#[derive(Clone, Copy, Debug, Default)]
pub struct ParDijkstra;

/// [`AStar`](crate::AStar) on all threads, with the same solution and counts. The threads work out the estimates too. See [`ParBfs`](crate::ParBfs).
#[derive(Clone, Copy, Debug, Default)]
pub struct ParAStar;

strategy!(ParDijkstra, "dijkstra", LeastCost, uses_estimate: false);
strategy!(ParAStar, "astar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParDijkstra {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        solve(problem, Order::Dijkstra, monitor)
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParAStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        solve(problem, Order::AStar, monitor)
    }
}

fn solve<C: Cost, P: Problem<C, State: Send + Sync> + Sync>(
    problem: &P,
    order: Order,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let (search, listed) = (BestFirst::to_goal(problem, order, Needs::Ids, monitor), FxHashMap::default());
    let mut helped = Helped { search, helpers: Helpers::new(), listed, fresh: 0, next_round: 0 };
    let found = helped.find_goal(problem, monitor);
    let path = helped.helpers.finish(found, helped.search.visited, problem, monitor)?;
    path.map(|path| Solution::played(problem, path, Promise::LeastCost)).transpose()
}

/// A best-first search with its helpers.
struct Helped<S, C> {
    search: BestFirst<S, C>,
    helpers: Helpers<S, Note<C>>,
    /// The expansions of the last two rounds that have not been used, by id.
    listed: FxHashMap<u32, ListedAt>,
    /// How many of those are from the latest round.
    fresh: usize,
    /// While some are, the count of expansions before which no round begins. So the helpers never run far ahead.
    next_round: u64,
}

impl<S: Clone + Eq + Hash + Send + Sync, C: Cost> Helped<S, C> {
    /// The loop of A*, which takes an expansion from a listing wherever it can.
    fn find_goal(
        &mut self,
        problem: &(impl Problem<C, State = S> + Sync),
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        let rules = &Plain { problem, ranks: &problem.ranking() };
        self.search.add_starts(rules, monitor)?;
        while let Some(id) = self.search.open.close_next(self.search.visited.notes_mut(), monitor)? {
            // The helpers list no goal.
            if self.listed.is_empty() || !self.take(id, rules, monitor)? {
                if problem.is_goal(&self.search.visited.states[id]) {
                    return Ok(Some(id));
                }
                self.search.relax_steps(id, rules, monitor)?;
            }
            if monitor.counts.expanded >= self.next_round && self.helpers.expansions_alone(monitor) == 0 {
                self.run_round(problem, rules, monitor)?;
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn run_round(
        &mut self,
        problem: &(impl Problem<C, State = S> + Sync),
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let Self { search: BestFirst { visited, open, .. }, helpers, listed, fresh, .. } = self;
        // The roots include some that are listed or closed, and the round may get further than the last.
        let expected = helpers.expected_roots() + *fresh / 2;
        let roots = open.frontier.upcoming(expected * 3 / 2 + 8);
        if !helpers.is_worthwhile(roots.len()) {
            // Listing the frontier takes time for each entry, so the search waits that much longer before it tries again.
            self.next_round = monitor.counts.expanded + 4 * roots.len() as u64;
            return Ok(());
        }
        let total = |&id: &u32| {
            let cost = visited.notes()[id as usize].unexpanded_cost()?;
            rules.total(open.order, visited.states.get(id as usize)?, Some(cost)).place()
        };
        let horizon = roots.iter().take(expected).rev().find_map(total).unwrap_or(open.bound);
        listed.retain(|_, &mut place| helpers.is_latest(place));
        let most_steps = monitor.limits().depth;
        helpers.run(roots.len(), visited, monitor, |lister| {
            // Each thread asks for the ranking, so that it need not be `Sync`.
            let rules = Plain { problem, ranks: &problem.ranking() };
            let mut lookahead = Lookahead { visited, open, rules, horizon, most_steps, stack: Vec::new() };
            while let Some(id) = lister.next_root().map(|root| roots[root]) {
                if !listed.contains_key(&id) {
                    lookahead.list_from(id as usize, lister)?;
                }
            }
            Ok(())
        })?;
        (self.fresh, self.next_round) = (0, monitor.counts.expanded);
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

    fn note_listed(&mut self, id: u32, place: ListedAt) {
        let earlier = self.listed.insert(id, place);
        self.fresh += usize::from(self.helpers.is_latest(place));
        self.fresh -= usize::from(earlier.is_some_and(|earlier| self.helpers.is_latest(earlier)));
    }

    /// Does with the listed expansion of `id` what [`BestFirst::relax_steps`] would do, and says whether it did. There may be
    /// none, or it may be out of date.
    fn take(
        &mut self,
        id: usize,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        let Some(place) = self.listed.remove(&(id as u32)) else { return Ok(false) };
        self.fresh -= usize::from(self.helpers.is_latest(place));
        if self.fresh == 0 {
            self.next_round = 0;
        }
        // A problem that has failed since then gives no more successors.
        let listed = self.helpers.expansion(place).filter(|_| rules.problem().failure().is_none());
        let BestFirst { visited, pending, .. } = &self.search;
        let Some(listed) = listed.filter(|listed| listed.note.cost == visited.notes()[id].known_cost())
        else {
            return Ok(false);
        };
        // The loop grows its pending list itself, so that the peak of the memory is the same.
        let load = if visited.is_direct(rules.ranks()) { Load::default() } else { listed.load };
        if load.successors > pending.capacity() {
            return Ok(false);
        }
        monitor.expand()?;
        monitor.generated(listed.generated);
        load.charge(monitor)?;
        for successor in listed.successors {
            let (BestFirst { visited, open, .. }, helpers) = (&mut self.search, &mut self.helpers);
            let Note { cost, total, expansion } = helpers.successor(place, successor).note;
            let arrival = Arrival { cost, parent: id as u32 };
            let mut copy = helpers.successor(place, successor).state.as_ref().and_then(plain_copy);
            let entry =
                helpers.insert(place, successor, visited, arrival.unreached(), rules.ranks(), monitor)?;
            // If only the key of a known state is left, and this step reopens it, the set needs the state back.
            if let Entry::Known(next) = entry
                && open.is_improved(visited.notes(), next, arrival)
                && visited.states.get(next).is_none()
            {
                copy = helpers.successor(place, successor).state.take();
            }
            // The helper's total holds only for a new state. A known one may be symmetric to it, with another estimate.
            let total = total.filter(|_| matches!(entry, Entry::New(_)));
            relax(visited, open, Step { entry, arrival, copy, total }, rules, monitor)?;
            if let (Entry::New(next), Some(expansion)) = (entry, expansion) {
                self.note_listed(next as u32, ListedAt { expansion, ..place });
            }
        }
        self.helpers.shed(id, &mut self.search.visited, &mut monitor.memory);
        Ok(true)
    }
}
