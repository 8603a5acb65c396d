//! The fast path of IDA* for estimates from large tables: deep subtrees go to the batched [walk](crate::engines::walk).
//!
//! While the transposition table rests, the depth-first search does not go below the levels that it still probes. It
//! gathers the states there as roots, a lot at a time, and the walk tells which is the first to have a goal beneath it.
//! The walk keeps no path, so that one subtree is then searched again.

use std::hash::Hash;

use super::prove_cost;
use super::within_bound::{Costed, WithinBound};
use crate::engines::iddfs::bounds::{Iteration, asks_for_textbook};
use crate::engines::iddfs::{DepthFirst, Visit, deepen};
use crate::engines::strategy;
use crate::engines::walk::{Finding, Walk, WalkNode};
use crate::memory::{List, heap_bytes};
use crate::problem::{Arithmetic, Cost, Problem};
use crate::run::{Engine, Interrupt, Monitor, Promise, Reason, Solution, Verdict};

/// The walk holds many states, each with a copy of its parent. That does not pay for larger ones.
const LARGEST_STATE: usize = 512;
/// The roots in a lot, on one thread.
pub(crate) const ROOTS: usize = 128;
/// A lot of fewer roots is not worth waking other threads for.
const LEAST_SHARED: usize = 64;
/// The expansions that a thread may always spend on one lot of roots.
const LEAST_PATIENCE: u64 = 1 << 21;

/// [`IdaStar`](crate::IdaStar) for estimates that are read from large tables, such as pattern databases.
///
/// It estimates many states at a time, so that their cache misses overlap. With a cheap estimate it is slower than
/// `IdaStar`. It gives the same solution, and cannot be paused. It makes no batches under a depth limit, where the table
/// is off or pays all the way down, or where a state takes over 512 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct BatchedIdaStar;

strategy!(BatchedIdaStar, "idastar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Engine<P, C> for BatchedIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        solve(problem, ROOTS, None, monitor)
    }
}

/// Walks beneath all the roots of a guide on several threads. `parallel/idastar.rs` supplies it.
type SharedWalk<P, C> = fn(&mut WithinBound<P, C>, &mut Monitor<C>) -> Result<Finding, Reason>;

/// The whole search, in lots of up to `most_roots`. Large lots go to the `shared` walk, if there is one.
pub(crate) fn solve<P: Problem<C>, C: Cost>(
    problem: &P,
    most_roots: usize,
    shared: Option<SharedWalk<P, C>>,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    // Where rounding can decide the answer, its slack needs every path's length.
    let needs_depths = C::HAS_LOOSE_ORDER || !C::IS_EXACT && problem.max_cost().is_some();
    let is_bulky = |start: P::State| size_of::<P::State>() + heap_bytes(&start) > LARGEST_STATE;
    let mut is_allowed = !asks_for_textbook(monitor.limits())
        && !needs_depths
        && !problem.starts().into_iter().next().is_some_and(is_bulky);
    let mut lot = Lot { roots: List::new(), most_roots, trail: List::new(), walk: Walk::new() };
    let mut find_goal = |search: &mut _, problem: &P, iteration: &mut _, monitor: &mut Monitor<C>| {
        if is_allowed {
            let fresh = *iteration;
            match (Batches { search, problem, iteration, monitor, lot: &mut lot }).find_goal(shared) {
                // The walk holds many states at once, and the plain search only one path. That takes over for good.
                Ok(None) | Err(Interrupt::Stopped(Reason::Memory)) => lot.free(monitor),
                found => return found.map(|found| found == Some(true)),
            }
            (is_allowed, *iteration) = (false, fresh);
            search.begin(problem, iteration, monitor)?;
        }
        search.find_goal(problem, iteration, monitor)
    };
    let path =
        deepen(&mut None, problem, prove_cost, &mut find_goal, monitor).map_err(Interrupt::into_reason)?;
    path.map(|path| Solution::played(problem, path, Promise::LeastCost)).transpose()
}

/// The subtrees that are searched together.
struct Lot<S, C> {
    /// In the order of the depth-first search.
    roots: List<Costed<S, C>>,
    most_roots: usize,
    /// The paths to them. Each is stored only from where it forks off the path to the root before.
    trail: List<Waypoint<S>>,
    walk: Walk<Costed<S, C>>,
}

struct Waypoint<S> {
    state: S,
    depth: usize,
    /// The place of the first root that it leads to.
    root: usize,
}

impl<S: Clone + Eq + Hash, C: Cost> Lot<S, C> {
    fn clear(&mut self, monitor: &mut Monitor<C>) {
        self.trail.drain(..).for_each(|waypoint| monitor.discard(&waypoint.state));
        self.roots.drain(..).for_each(|root| root.discard(monitor));
    }

    fn free(&mut self, monitor: &mut Monitor<C>) {
        self.clear(monitor);
        monitor.memory.free(&mut self.roots);
        monitor.memory.free(&mut self.trail);
        self.walk.free(monitor);
    }
}

/// One iteration, with its deep subtrees searched in lots.
struct Batches<'a, 'm, P: Problem<C>, C: Cost> {
    search: &'a mut DepthFirst<P::State, C>,
    problem: &'a P,
    iteration: &'a mut Iteration<C>,
    monitor: &'a mut Monitor<'m, C>,
    lot: &'a mut Lot<P::State, C>,
}

impl<P: Problem<C>, C: Cost> Batches<'_, '_, P, C> {
    /// Does what [`DepthFirst::find_goal`] does, or gives `None` if the walk cannot.
    fn find_goal(mut self, shared: Option<SharedWalk<P, C>>) -> Result<Option<bool>, Interrupt> {
        loop {
            let is_at_goal = self.gather_roots()?;
            let Self { problem, iteration, monitor, lot: Lot { roots, most_roots, walk, .. }, .. } =
                &mut self;
            let mut guide =
                WithinBound { problem: *problem, roots, iteration: **iteration, met_free_step: false };
            // Roots that take far more than their share have duplicates beneath them, which only the table can drop.
            let (abandon_at, expanded) = (iteration.abandon_at, monitor.counts.expanded);
            guide.iteration.abandon_at = abandon_at.min(expanded + expanded / 16 + LEAST_PATIENCE);
            let finding = if let Some(shared) = shared.filter(|_| roots.len() >= LEAST_SHARED) {
                shared(&mut guide, monitor)?
            } else {
                walk.begin(0..roots.len(), monitor);
                walk.resume(&mut guide, monitor)?
            };
            **iteration = Iteration { abandon_at, ..guide.iteration };
            let goes_on = finding == Finding::Nothing && roots.len() == *most_roots;
            // The roots come before any goal that the search has met itself.
            let found = match finding {
                // Under the lower bound, rounding can hide the goal that the walk found.
                Finding::GoalUnder(root) => self.find_goal_under(root)?.then_some(true),
                Finding::Unfinished => iteration.is_abandoned(monitor.counts.expanded).then_some(false),
                Finding::Nothing => Some(is_at_goal),
            };
            self.lot.clear(self.monitor);
            if !goes_on {
                return Ok(found);
            }
        }
    }

    /// Searches until it has enough roots or nothing left, or its path ends in an optimal goal. It says if that is so.
    fn gather_roots(&mut self) -> Result<bool, Interrupt> {
        let Self { search, problem, iteration, monitor, lot: Lot { roots, most_roots, trail, .. } } = self;
        // Above this depth the path is the same as that to the last root.
        let mut fork = 0;
        while roots.len() < *most_roots
            && let Some(visit) = search.enter_next(iteration, monitor)?
        {
            fork = visit.depth.min(fork);
            if problem.is_goal(&visit.state) {
                if iteration.accepts(visit.cost) {
                    return Ok(true);
                }
            } else if search.pruning.probing.skips(visit.depth + 1, monitor.counts.expanded) {
                let (root, parent) = (roots.len(), search.pruning.path.parent().clone());
                for (depth, state) in search.pruning.path.states().iter().enumerate().skip(fork) {
                    monitor.keep(state)?;
                    monitor.push(trail, Waypoint { state: state.clone(), depth, root })?;
                }
                fork = visit.depth;
                let node = Costed { state: visit.state, parent, cost: visit.cost, root };
                node.keep(monitor).and_then(|()| monitor.push(roots, node))?;
            } else {
                search.expand(*problem, &visit, iteration, monitor)?;
            }
        }
        Ok(false)
    }

    /// Has the search go back to one of the roots, and look for an optimal goal beneath that alone.
    fn find_goal_under(&mut self, root: usize) -> Result<bool, Interrupt> {
        let Self { search, problem, iteration, monitor, lot } = self;
        for Waypoint { state, depth, .. } in lot.trail.iter().take_while(|waypoint| waypoint.root <= root) {
            search.pruning.path.enter(*depth, state, monitor)?;
        }
        let (Costed { state, cost, .. }, depth) =
            (lot.roots[root].clone(), search.pruning.path.states().len() - 1);
        (iteration.bound, iteration.abandon_at) = (iteration.proved, u64::MAX);
        search.clear(monitor);
        search.stack.push(Visit { state, cost, depth }, monitor)?;
        search.find_goal(*problem, iteration, monitor)
    }
}
