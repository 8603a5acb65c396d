//! Dijkstra's algorithm and A* with helpers, who [look ahead](super::lookahead) in the frontier.
//!
//! The order of the frontier can change. So a listed expansion waits under the id of its state, and is used only if that
//! state still has the cost that it was listed with. Any other state the loop expands itself.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::helpers::{Helpers, ListedAt};
use super::intake::{ListedIntake, ListedStep};
use super::lookahead::{Lookahead, Note};
use crate::engines::astar::{Arrival, BestFirst, LabelSetting, Order, Plain, Rules};
use crate::engines::strategy;
use crate::problem::{Cost, Dominance, Problem, may_exist};
use crate::run::{Engine, Monitor, Promise, Reason, Solution, Verdict};
use crate::store::{Fronts, Load, Needs, UNRANKED};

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
        solve(problem, problem.dominance(), Order::Dijkstra, monitor)
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParAStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        solve(problem, problem.dominance(), Order::AStar, monitor)
    }
}

fn solve<C: Cost, P: Problem<C, State: Send + Sync> + Sync, D: Dominance<P::State>>(
    problem: &P,
    dominance: Option<D>,
    order: Order,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let begin = if dominance.is_some() { BestFirst::new } else { BestFirst::to_goal };
    let (search, listed) = (begin(problem, order, Needs::Ids, monitor), FxHashMap::default());
    let mut helped = Helped { search, helpers: Helpers::new(), listed, fresh: 0, next_round: 0 };
    let found = match dominance {
        Some(dominance) if const { may_exist::<D>() } => helped.find_goal(
            &mut LabelSetting { fronts: &mut Fronts::default(), problem, dominance },
            problem,
            monitor,
        ),
        _ => helped.find_goal(&mut &Plain { problem, ranks: &problem.ranking() }, problem, monitor),
    };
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
        intake: &mut impl ListedIntake<S, C>,
        problem: &(impl Problem<C, State = S> + Sync),
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Reason> {
        intake.add_starts(&mut self.search, monitor)?;
        while let Some(id) = self.search.open.close_next(self.search.visited.notes_mut(), monitor)? {
            // The helpers list no goal.
            if self.listed.is_empty() || !self.take(id, intake, problem, monitor)? {
                if problem.is_goal(&self.search.visited.states[id]) {
                    return Ok(Some(id));
                }
                intake.relax_steps(&mut self.search, id, monitor)?;
            }
            if monitor.counts.expanded >= self.next_round && self.helpers.expansions_alone(monitor) == 0 {
                self.run_round(problem, monitor)?;
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn run_round(
        &mut self,
        problem: &(impl Problem<C, State = S> + Sync),
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let rules = Plain { problem, ranks: &UNRANKED };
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
        intake: &mut impl ListedIntake<S, C>,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        let Some(place) = self.listed.remove(&(id as u32)) else { return Ok(false) };
        self.fresh -= usize::from(self.helpers.is_latest(place));
        if self.fresh == 0 {
            self.next_round = 0;
        }
        // A problem that has failed since then gives no more successors.
        let listed = self.helpers.expansion(place).filter(|_| problem.failure().is_none());
        let BestFirst { visited, pending, .. } = &self.search;
        let Some(listed) = listed.filter(|listed| listed.note.cost == visited.notes()[id].known_cost())
        else {
            return Ok(false);
        };
        // The loop grows its pending list itself, so that the peak of the memory is the same.
        let load = if intake.is_direct(&self.search) { Load::default() } else { listed.load };
        if load.successors > pending.capacity() {
            return Ok(false);
        }
        monitor.expand()?;
        monitor.generated(listed.generated);
        load.charge(monitor)?;
        for successor in listed.successors {
            let Note { cost, total, expansion } = self.helpers.successor(place, successor).note;
            let step = ListedStep { place, successor, arrival: Arrival { cost, parent: id as u32 }, total };
            let new = intake.relax_listed(&mut self.search, &mut self.helpers, step, monitor)?;
            if let (Some(next), Some(expansion)) = (new, expansion) {
                self.note_listed(next as u32, ListedAt { expansion, ..place });
            }
        }
        self.helpers.shed(id, &mut self.search.visited, &mut monitor.memory);
        Ok(true)
    }
}
