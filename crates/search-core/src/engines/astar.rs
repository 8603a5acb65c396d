//! A*: expand the state of least total, which is the cost of the path there plus the estimate of what is left.
//!
//! Dijkstra's algorithm is the same loop without an estimate, weighted A* multiplies the estimate, and greedy search leaves out
//! the cost. They differ only in their [`Order`], so a program that uses several compiles the loop once. `BidirectionalAStar`,
//! `reach`, `all_optimal` and `best_solutions` run it too.
//!
//! `astar/open_list.rs` keeps the frontier and the limits on paths, `astar/rounding.rs` deals with real costs, and
//! `astar/prefetching.rs` is the fast path for large sets and for states that own memory.

mod approach;
mod dominance;
mod greedy;
mod intake;
mod open_list;
mod order;
mod prefetching;
mod rounding;
mod weighted;

use std::hash::Hash;
use std::mem::{self, needs_drop};

use crate::problem::{Arithmetic, Cost, Dominance, Problem, may_exist};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, Fronts, Needs, Pending, ROOT, Visited, ids_to};
pub use approach::Approach;
pub(crate) use dominance::{LabelSetting, Offer};
pub use greedy::Greedy;
pub(crate) use intake::Intake;
use open_list::Status;
pub(crate) use open_list::{Arrival, BestPath, OpenList, Tie};
pub(crate) use order::{Order, Plain, Rules, Total};
use prefetching::Ahead;
pub use weighted::WeightedAStar;

/// Dijkstra's algorithm: least cost, for problems with costs and no estimate.
///
/// It keeps every state that it sees, and finds them faster if the problem has a ranking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

/// A*: least cost, guided by [`Problem::estimate`].
///
/// It keeps every state that it sees, like [`Dijkstra`], but sees fewer. It reopens a state when it
/// finds a cheaper path there, so any estimate that never overestimates will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

super::builtin!(Dijkstra, "dijkstra", LeastCost, uses_estimate: false);
super::builtin!(AStar, "astar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Dijkstra {
    type Work = BestFirstWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, Order::Dijkstra, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for AStar {
    type Work = BestFirstWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, Order::AStar, monitor)
    }
}

/// The [work](Pausable::Work) of each best-first engine.
pub struct BestFirstWork<S, C> {
    search: Option<BestFirst<S, C>>,
    /// Only a search under a dominance has them.
    fronts: Option<Box<Fronts<C>>>,
    /// Whether every state is to stay whole, even if the problem has keys.
    keeps_states: bool,
}

opaque_debug!([S, C] BestFirstWork<S, C>);

impl<S, C> Default for BestFirstWork<S, C> {
    fn default() -> Self {
        Self { search: None, fronts: None, keeps_states: false }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirstWork<S, C> {
    fn resume<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        order: Order,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        let found = self.find_goal(problem, problem.dominance(), order, monitor)?;
        let Some((goal, search)) = found.zip(self.search.as_mut()) else { return Ok(None) };
        if let Order::Weighted(_) = order {
            weighted::prove_bound(search, goal, problem, monitor);
        }
        // Each stored state is the one that its parent gave, unless it owns memory or some state has been reopened.
        let knows_steps = C::IS_WHOLE && !needs_drop::<S>() && !search.open.has_reopened;
        // All but the states and their costs is dropped first, to make space for the path.
        let visited = mem::take(&mut search.visited).without_index();
        *self = Self::default();
        let ids = ids_to(visited.notes(), goal)?;
        // A cheaper path may have made the way to the goal longer since its steps were counted.
        monitor.descend(ids.len() - 1)?;
        let path = visited.states.extend_path(Vec::new(), &ids, problem)?;
        let costs: Vec<C> = ids.into_iter().map(|id| visited.notes()[id].cost).collect();
        drop(visited);
        let known_cost = |place: usize| knows_steps.then(|| costs[place].saturating_minus(costs[place - 1]));
        Ok(Some(Solution::played_with(problem, path, Promise::LeastCost, &known_cost)?))
    }

    /// Goes on with the plain search, or with that of `astar/dominance.rs` if the problem has a `dominance`.
    fn find_goal<D: Dominance<S>>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        dominance: Option<D>,
        order: Order,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        let keeps_states = self.keeps_states || dominance.is_some();
        let begin = if keeps_states { BestFirst::new } else { BestFirst::to_goal };
        let search = self.search.get_or_insert_with(|| begin(problem, order, Needs::Ids, monitor));
        match dominance {
            Some(dominance) if const { may_exist::<D>() } => search.find_goal(
                LabelSetting { fronts: self.fronts.get_or_insert_default(), problem, dominance },
                monitor,
            ),
            _ => search.find_goal(&Plain { problem, ranks: &problem.ranking() }, monitor),
        }
    }
}

/// A best-first search under way.
pub struct BestFirst<S, C> {
    /// Every state that it has seen, with the best path there so far.
    pub(crate) visited: Visited<S, BestPath<C>>,
    /// Those that wait to be expanded.
    pub(crate) open: OpenList<C>,
    /// These two hold successors that have been listed and not yet relaxed. The plain loop leaves them empty.
    pub(crate) pending: Pending<S, Arrival<C>>,
    pub(crate) ahead: Ahead<S, C>,
}

opaque_debug!([S, C] BestFirst<S, C>);

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    pub(crate) fn new(problem: &impl Problem<C>, order: Order, needs: Needs, monitor: &Monitor<C>) -> Self {
        let (visited, open) = (Visited::with(needs), OpenList::new(problem, order, monitor));
        Self { visited, open, pending: Pending::new(), ahead: Ahead::new() }
    }

    /// A search for one solution. Under [`merged_by`](Problem::merged_by) it keeps only the key of an expanded state.
    pub(crate) fn to_goal(
        problem: &impl Problem<C, State = S>,
        order: Order,
        needs: Needs,
        monitor: &Monitor<C>,
    ) -> Self {
        let mut search = Self::new(problem, order, needs, monitor);
        search.visited.states.use_keys_of(problem);
        search
    }

    /// Goes on until a goal has the least total, and gives its id, or until no state is open.
    ///
    /// The compiler takes each way out of a loop for a likely one. With as many as this loop has, it would judge the body to be
    /// seldom reached, and inline little there. So the loop is a function of its own, and its ways out are marked as cold.
    #[inline(never)]
    pub(crate) fn find_goal(
        &mut self,
        mut intake: impl Intake<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        intake.grow_in_slices(self, monitor)?;
        if self.visited.len() == 0 {
            intake.add_starts(self, monitor)?;
        }
        loop {
            monitor.pause_point().inspect_err(|_| std::hint::cold_path())?;
            let Some(id) = self.open.close_next(self.visited.notes_mut(), monitor)? else { return Ok(None) };
            if intake.is_goal(&self.visited.states[id]) {
                std::hint::cold_path();
                return Ok(Some(id));
            }
            intake.relax_steps(self, id, monitor)?;
        }
    }

    pub(crate) fn add_starts(
        &mut self,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (Self { visited, open, .. }, arrival) = (self, Arrival { cost: Some(C::ZERO), parent: ROOT });
        for start in rules.problem().starts() {
            let entry = visited.insert_with(start, arrival.unreached(), rules.ranks(), monitor)?;
            relax(visited, open, Step { entry, arrival, copy: None, total: None }, rules, monitor)?;
        }
        Ok(())
    }

    /// Relaxes each step from the state of `id`, as the problem gives it.
    #[inline(always)]
    pub(crate) fn relax_steps(
        &mut self,
        id: usize,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        if !self.visited.is_direct(rules.ranks()) {
            return self.expand_prefetching(id, rules, monitor);
        }
        let Self { visited, open, .. } = self;
        // The states are copied, since the set that holds them may grow.
        let (from, so_far) = (visited.states()[id].clone(), visited.notes()[id].cost);
        let parent = visited.parent_of(id).filter(|_| open.skips_parents()).and_then(plain_copy);
        monitor.each_priced_successor(
            rules.problem(),
            &from,
            #[inline(always)]
            |step, next, monitor| {
                if parent.as_ref() == Some(&next) {
                    return Ok(());
                }
                let arrival = Arrival { cost: step.plus(so_far), parent: id as u32 };
                let copy = plain_copy(&next);
                let entry = visited.insert_directly(next, arrival.unreached(), rules.ranks(), monitor)?;
                relax(visited, open, Step { entry, arrival, copy, total: None }, rules, monitor)
            },
        )
    }
}

/// A copy of `state` to outlast its lookup, if copying is cheap.
#[inline(always)]
pub(crate) fn plain_copy<S: Clone>(state: &S) -> Option<S> {
    (!needs_drop::<S>()).then(|| state.clone())
}

/// A step whose result has been looked up.
pub(crate) struct Step<S, C> {
    pub(crate) entry: Entry,
    pub(crate) arrival: Arrival<C>,
    /// The state as this step gave it. Where `Eq` merges symmetric states, it may differ from the stored one, and then replaces it.
    /// So each stored state is a successor of its stored parent, and a solution need not ask for its steps again. Jump point search relies on this
    /// too, since its states keep their heading outside `Eq`. It must be present if the set has kept only the state's key.
    pub(crate) copy: Option<S>,
    /// The total of its result, if another thread has worked that out.
    pub(crate) total: Option<Total<C>>,
}

/// If a step makes the first path to its state or the best so far, notes that path. It opens the state too, unless its total
/// shows that it leads to no solution.
#[inline(always)]
pub(crate) fn relax<S: Clone + Eq + Hash, C: Cost>(
    visited: &mut Visited<S, BestPath<C>>,
    open: &mut OpenList<C>,
    Step { entry, arrival: arrival @ Arrival { cost, parent }, copy, total }: Step<S, C>,
    rules: &impl Rules<S, C>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    let Some(id) = open.improved(visited.notes(), entry, arrival, monitor)? else { return Ok(()) };
    let state =
        || visited.states.get(id).or(copy.as_ref()).expect("a state that has been shed is given again");
    let total = if let Some(total) = total { total } else { rules.total(open.order, state(), cost) };
    let (problem, copy) = (rules.problem(), copy.filter(|_| matches!(entry, Entry::Known(_))));
    let (slack, ceiling) = (open.slack, problem.max_cost());
    let is_allowed = |cost, least| !slack.exceeds_ceiling(problem, cost) && !slack.rules_out(least, ceiling);
    open.has_reopened |= copy.is_some() && visited.notes()[id].status == Status::Closed;
    match (cost, total) {
        (Some(cost), Total::At { total, least }) if is_allowed(cost, least) => {
            let mut path = BestPath { cost, parent, status: Status::Open };
            if C::IS_REAL && open.gains_only_rounding(visited, id, path, total, problem, monitor) {
                path.status = Status::Closed;
            }
            if let Some(copy) = copy {
                visited.states.replace(id, copy, &mut monitor.memory)?;
            }
            open.set_path(visited.notes_mut(), id, path, total, monitor)?;
        }
        // No later path can improve on a cost of zero, so the dead end is never opened.
        (_, Total::DeadEnd) => {
            visited.notes_mut()[id] = BestPath { cost: C::ZERO, parent, status: Status::DeadEnd }
        }
        _ => {}
    }
    Ok(())
}
