//! A*: expand the state of least total, which is the cost of the path there plus the estimate of what is left.
//!
//! Dijkstra's algorithm is the same loop without an estimate, and weighted A* multiplies the estimate. They differ only in
//! their [`Order`], so a program that uses several compiles the loop once. `BidirectionalAStar`, `reach`, `all_optimal`
//! and `best_solutions` run it too.
//!
//! `astar/open_list.rs` keeps the frontier and the limits on paths, `astar/rounding.rs` deals with real costs, and
//! `astar/ranked.rs` is the fast path for ranked states.

mod open_list;
mod order;
mod ranked;
mod rounding;
mod weighted;

use std::hash::Hash;

use crate::problem::{Arithmetic, Cost, Problem};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, Needs, Pending, ROOT, Ranks, Visited};
use open_list::Status;
pub(crate) use open_list::{Arrival, BestPath, OpenList, Tie};
pub(crate) use order::{Order, Plain, Rules, Total};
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
    type Work = Option<BestFirst<P::State, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, Order::Dijkstra, monitor)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for AStar {
    type Work = Option<BestFirst<P::State, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, Order::AStar, monitor)
    }
}

fn resume<C: Cost, P: Problem<C>>(
    work: &mut Option<BestFirst<P::State, C>>,
    problem: &P,
    order: Order,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    let search = work.get_or_insert_with(|| BestFirst::to_goal(problem, order, Needs::Ids, monitor));
    let Some(goal) = search.find_goal(&Plain { problem, ranks: &problem.ranking() }, monitor)? else {
        return Ok(None);
    };
    if let Order::Weighted(_) = order {
        weighted::prove_bound(search, goal, problem, monitor);
    }
    // All but the states is dropped first, to make space for the path.
    let visited = work.take().map(|search| search.visited.without_index()).unwrap_or_default();
    let path = visited.path_to(goal, problem)?;
    drop(visited);
    Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
}

/// A best-first search under way.
pub struct BestFirst<S, C> {
    /// Every state that it has seen, with the best path there so far.
    pub(crate) visited: Visited<S, BestPath<C>>,
    /// Those that wait to be expanded.
    pub(crate) open: OpenList<C>,
    /// The successors of the state that is being expanded.
    pub(crate) pending: Pending<S, Arrival<C>>,
}

opaque_debug!([S, C] BestFirst<S, C>);

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    pub(crate) fn new(problem: &impl Problem<C>, order: Order, needs: Needs, monitor: &Monitor<C>) -> Self {
        Self {
            visited: Visited::with(needs),
            open: OpenList::new(problem, order, monitor),
            pending: Pending::new(),
        }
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
    pub(crate) fn find_goal(
        &mut self,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        if self.visited.len() == 0 {
            self.add_starts(rules, monitor)?;
        }
        loop {
            monitor.pause_point()?;
            let Some(id) = self.open.close_next(self.visited.notes_mut(), monitor)? else { return Ok(None) };
            if rules.problem().is_goal(&self.visited.states[id]) {
                return Ok(Some(id));
            }
            self.relax_steps(id, rules, monitor)?;
        }
    }

    pub(crate) fn add_starts(
        &mut self,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        for start in rules.problem().starts() {
            let arrival = Arrival { cost: Some(C::ZERO), parent: ROOT };
            self.pending.offer(start, arrival, &self.visited, monitor)?;
            self.relax_pending(rules, monitor)?;
            monitor.tick()?;
        }
        Ok(())
    }

    /// Takes the open state of least total, and gives its id. This and `expand` are the forms that are not inlined, so that
    /// the analyses share one compiled copy of each. The engines call the inlined forms, which are faster.
    pub(crate) fn close_next(&mut self, monitor: &mut Monitor<C>) -> Result<Option<usize>, Reason> {
        self.open.close_next(self.visited.notes_mut(), monitor)
    }

    pub(crate) fn expand(
        &mut self,
        id: usize,
        rules: &impl Rules<S, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        self.relax_steps(id, rules, monitor)
    }

    /// Relaxes each step from the state of `id`. The successors are listed first, so that their lookups overlap.
    #[inline(always)]
    pub(crate) fn relax_steps<T: Rules<S, C>>(
        &mut self,
        id: usize,
        rules: &T,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        if T::Ranks::MAY_EXIST && self.visited.is_ranked() {
            return self.expand_ranked(id, rules, monitor);
        }
        let Self { ref visited, ref open, ref mut pending } = *self;
        let (so_far, parent) = (visited.notes()[id].cost, open.parent_to_skip(visited, id));
        let listed = monitor.each_priced_successor(
            rules.problem(),
            &visited.states[id],
            #[inline(always)]
            move |step, next, monitor| {
                if parent == Some(&next) {
                    return Ok(());
                }
                pending.offer(next, Arrival { cost: step.plus(so_far), parent: id as u32 }, visited, monitor)
            },
        );
        let relaxed = self.relax_pending(rules, monitor);
        self.visited.states.shed(id, &mut monitor.memory);
        listed.and(relaxed)
    }

    #[inline(never)]
    fn relax_pending(&mut self, rules: &impl Rules<S, C>, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        let Self { visited, open, pending } = self;
        pending.flush(monitor, |hash, state, arrival, monitor| {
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
            if let Some(id) = open.improved(visited.notes(), entry, arrival, monitor)? {
                let total = rules.total(open.order, &visited.states[id], arrival.cost);
                relax(visited, open, id, arrival, total, rules.problem(), monitor)?;
            }
            Ok(())
        })
    }
}

/// Makes a path the best one to the state of `id`, and opens that state, unless its `total` shows that it leads to no solution.
#[inline(always)]
pub(crate) fn relax<P: Problem<C>, C: Cost>(
    visited: &mut Visited<P::State, BestPath<C>>,
    open: &mut OpenList<C>,
    id: usize,
    Arrival { cost, parent }: Arrival<C>,
    total: Total<C>,
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    let (slack, ceiling) = (open.slack, problem.max_cost());
    let is_allowed = |cost, least| !slack.exceeds_ceiling(problem, cost) && !slack.rules_out(least, ceiling);
    match (cost, total) {
        (Some(cost), Total::At { total, least }) if is_allowed(cost, least) => {
            let mut path = BestPath { cost, parent, status: Status::Open };
            if C::IS_REAL && open.gains_only_rounding(visited, id, path, total, problem, monitor) {
                path.status = Status::Closed;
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
