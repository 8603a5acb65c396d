//! IDA* that hands its deep subtrees to the batched [walk](crate::engines::walk), on one thread or on all.
//!
//! Where the transposition table rests, the depth-first search does not go below the levels that it still probes. It
//! gathers the states there as roots, and the walk tells which is the first to have a goal beneath it. That one
//! subtree is then searched again, for the path.

use std::hash::Hash;

use super::bounds::Iteration;
use super::depth_first::DepthFirst;
use super::within_bound::{self, Costed};
use super::{asks_for_textbook, deepen, prove_cost};
use crate::engines::strategy;
use crate::engines::walk::{Finding, Node, Walk};
use crate::problem::{Arithmetic, Cost, Problem};
use crate::run::{Engine, Interrupt, List, Monitor, Promise, Reason, Solution, Verdict, heap_bytes};
use crate::store::Visit;

/// The walk holds many states, each with a copy of its parent. That does not pay for larger ones.
const LARGEST_STATE: usize = 512;
/// The roots that are gathered for one thread. Several threads wait for each other after each lot, so theirs are larger.
const ROOTS: usize = 128;
/// The expansions that a thread may always spend on one lot of roots.
const LEAST_PATIENCE: u64 = 1 << 21;

/// [`IdaStar`](crate::IdaStar) for estimates that are read from large tables, such as pattern databases.
///
/// It estimates many states at a time, so that their cache misses overlap. With a cheap estimate it is slower than
/// `IdaStar`. It gives the same solution, and cannot be paused. It makes no batches under a depth limit, where the table
/// is off or pays all the way down, or where a state takes over 512 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct BatchedIdaStar;

/// [`BatchedIdaStar`] with its batches shared among the threads of the current `rayon` pool.
///
/// It gives the solution of [`IdaStar`](crate::IdaStar), but its counts vary from run to run. Under a node limit it
/// stays on one thread, to keep that exact.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct ParIdaStar;

strategy!(BatchedIdaStar, "idastar", LeastCost, uses_estimate: true);
#[cfg(feature = "rayon")]
strategy!(ParIdaStar, "idastar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Engine<P, C> for BatchedIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        solve(problem, ROOTS, within_bound::search, monitor)
    }
}

#[cfg(feature = "rayon")]
impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        let threads = rayon::current_num_threads();
        if threads == 1 || monitor.limits().max_nodes().is_some() {
            return BatchedIdaStar.search(problem, monitor);
        }
        solve(problem, 4 * ROOTS * threads, within_bound::search_on_all_threads, monitor)
    }
}

type SearchRoots<P, C> = fn(
    &mut Walk<Costed<<P as Problem<C>>::State, C>>,
    &P,
    &[Costed<<P as Problem<C>>::State, C>],
    &mut Iteration<C>,
    &mut Monitor<C>,
) -> Result<Finding, Reason>;

fn solve<P: Problem<C>, C: Cost>(
    problem: &P,
    most_roots: usize,
    search_roots: SearchRoots<P, C>,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    // Where rounding can decide the answer, its slack needs every path's length.
    let needs_depths = C::HAS_LOOSE_ORDER || !C::IS_EXACT && problem.max_cost().is_some();
    let is_bulky = |start: P::State| size_of::<P::State>() + heap_bytes(&start) > LARGEST_STATE;
    let mut is_allowed = !asks_for_textbook(monitor)
        && !needs_depths
        && !problem.starts().into_iter().next().is_some_and(is_bulky);
    let mut lot = Lot { roots: List::new(), trail: List::new(), walk: Walk::new() };
    let find_goal =
        |search: &mut DepthFirst<_, _>, problem, iteration: &mut Iteration<C>, monitor: &mut Monitor<C>| {
            if is_allowed {
                let fresh = *iteration;
                match (Pass { search, problem, iteration, monitor, lot: &mut lot })
                    .find_goal(most_roots, search_roots)
                {
                    // The walk holds many states at once, and the plain search only one path. That takes over for good.
                    Ok(None) | Err(Interrupt::Stopped(Reason::Memory)) => lot.free(monitor),
                    found => return found.map(|found| found == Some(true)),
                }
                (is_allowed, *iteration) = (false, fresh);
                search.begin(problem, iteration, monitor)?;
            }
            search.find_goal(problem, iteration, monitor)
        };
    let path = deepen(&mut None, problem, prove_cost, find_goal, monitor).map_err(Interrupt::into_reason)?;
    path.map(|path| Solution::played(problem, path, Promise::LeastCost)).transpose()
}

/// The subtrees that are searched together.
struct Lot<S, C> {
    /// In the order of the depth-first search.
    roots: List<Costed<S, C>>,
    /// The paths to them. Each goes on from where it leaves the one before.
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

/// One iteration in batches.
struct Pass<'a, 'm, P: Problem<C>, C: Cost> {
    search: &'a mut DepthFirst<P::State, C>,
    problem: &'a P,
    iteration: &'a mut Iteration<C>,
    monitor: &'a mut Monitor<'m, C>,
    lot: &'a mut Lot<P::State, C>,
}

impl<P: Problem<C>, C: Cost> Pass<'_, '_, P, C> {
    /// Does what [`DepthFirst::find_goal`] does, or gives `None` if the walk cannot.
    fn find_goal(
        mut self,
        most_roots: usize,
        search_roots: SearchRoots<P, C>,
    ) -> Result<Option<bool>, Interrupt> {
        loop {
            let is_at_goal = self.gather_roots(most_roots)?;
            let Self { problem, iteration, monitor, lot, .. } = &mut self;
            // Roots that take far more than their share have duplicates beneath them, which only the table can drop.
            let (budget_end, expanded) = (iteration.budget_end, monitor.expanded());
            iteration.budget_end = budget_end.min(expanded + expanded / 16 + LEAST_PATIENCE);
            let finding = search_roots(&mut lot.walk, problem, &lot.roots, iteration, monitor)?;
            iteration.budget_end = budget_end;
            let goes_on = finding == Finding::Nothing && lot.roots.len() == most_roots;
            // The roots come before any goal that the search has met itself.
            let found = match finding {
                // Under the lower bound, rounding can hide the goal that the walk found.
                Finding::GoalUnder(root) => self.find_goal_under(root)?.then_some(true),
                Finding::Unfinished => iteration.is_over_budget(monitor).then_some(false),
                Finding::Nothing => Some(is_at_goal),
            };
            self.lot.clear(self.monitor);
            if !goes_on {
                return Ok(found);
            }
        }
    }

    /// Searches until it has enough roots or nothing left, or its path ends in an optimal goal. It says if that is so.
    fn gather_roots(&mut self, most_roots: usize) -> Result<bool, Interrupt> {
        let Self { search, problem, iteration, monitor, lot: Lot { roots, trail, .. } } = self;
        // The path is the same as the last root's above this depth.
        let mut fork = 0;
        while roots.len() < most_roots
            && let Some(visit) = search.enter_next(iteration, monitor)?
        {
            fork = visit.depth.min(fork);
            if problem.is_goal(&visit.state) {
                if iteration.accepts(visit.cost) {
                    return Ok(true);
                }
            } else if search.probing.skips(visit.depth + 1, monitor.expanded()) {
                let (root, parent) = (roots.len(), search.path.parent().clone());
                for (depth, state) in search.path.states().iter().enumerate().skip(fork) {
                    monitor.keep(state)?;
                    monitor.memory.push(trail, Waypoint { state: state.clone(), depth, root })?;
                }
                fork = visit.depth;
                let node = Costed { state: visit.state, parent, cost: visit.cost, root };
                node.keep(monitor).and_then(|()| monitor.memory.push(roots, node))?;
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
            search.path.enter(*depth, state, monitor)?;
        }
        let (Costed { state, cost, .. }, depth) = (lot.roots[root].clone(), search.path.states().len() - 1);
        (iteration.bound, iteration.budget_end) = (iteration.proved, u64::MAX);
        search.begin_at(Visit { state, cost, depth }, monitor)?;
        search.find_goal(*problem, iteration, monitor)
    }
}
