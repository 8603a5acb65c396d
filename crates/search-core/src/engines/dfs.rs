//! Depth-first search: follow the first step from each state that leads to a new one, and go back when there is none.
//!
//! A successor is looked up only when its turn comes. So those that still wait when a goal is found are never stored.

use std::hash::Hash;
use std::mem;

use super::promises::Extent;
use super::second_pass::ThenBfs;
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Problem, Slack};
use crate::run::{Guarantee, Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, Needs, Ranks, Visited, hash};

/// Depth-first search: any solution, and often a long one. It suits puzzles whose solutions are all deep, such as peg solitaire.
///
/// It tries the steps in the order of the successors, and uses no recursion. It keeps every state that it has entered, so on a
/// finite space it finds a solution or proves that there is none. On an endless one, give it a [depth limit](crate::Limits::depth).
/// It proves no [`bound`](crate::Stats::bound).
///
/// ```
/// use search_core::*;
///
/// let line = unweighted(1_u32, |&n| [n + 1, n * 2].into_iter().filter(|&next| next <= 6), |&n| n == 6);
/// assert_eq!(Dfs.solve(&line).into_solution()?.states(), [1, 2, 3, 4, 5, 6]);
/// # Ok::<(), NoSolution>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Dfs;

super::builtin!(Dfs, "dfs", LeastCost, uses_estimate: false, guarantee: |_| Guarantee::Any);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Dfs {
    type Work = ThenBfs<Option<Descent<P::State, C>>, P, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, monitor, |work, monitor| {
            let search = match work {
                Some(search) => search,
                None => work.insert(Descent::new(problem, monitor)?),
            };
            if !search.find_goal(problem, &problem.ranking(), monitor)? {
                return if search.met_depth_limit { Err(Reason::Depth.into()) } else { Ok(None) };
            }
            let visited = mem::take(&mut search.visited).without_index();
            let path = visited.states.extend_path(Vec::new(), &search.path, problem)?;
            drop(visited);
            Ok(Some(Solution::played(problem, path, Promise::LeastCost)?))
        })
    }
}

/// A depth-first search under way.
pub struct Descent<S, C> {
    visited: Visited<S>,
    /// The states that wait for their turn, with the next on top.
    stack: List<Waiting<S, C>>,
    /// The ids from a start to the state that was entered last.
    path: List<usize>,
    met_depth_limit: bool,
}

struct Waiting<S, C> {
    state: S,
    hash: u64,
    extent: Extent<C>,
}

impl<S: Clone + Eq + Hash, C: Cost> Descent<S, C> {
    fn new(problem: &impl Problem<C, State = S>, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        let mut search = Self {
            visited: Visited::with(Needs::Marks),
            stack: List::new(),
            path: List::new(),
            met_depth_limit: false,
        };
        search.visited.states.use_keys_of(problem);
        for start in problem.starts() {
            monitor.tick()?;
            push(&mut search.stack, start, Extent { cost: C::ZERO, steps: 0 }, &search.visited, monitor)?;
        }
        search.stack.reverse();
        Ok(search)
    }

    /// Goes on until the path ends in a goal, and says whether it does.
    #[inline(never)]
    fn find_goal<R: Ranks<S>>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        ranks: &R,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Interrupt> {
        self.visited.grow_in_slices(ranks, monitor)?;
        loop {
            monitor.pause_point()?;
            let Some(Waiting { state, hash, extent }) = self.stack.pop() else { return Ok(false) };
            monitor.discard(&state);
            let entry = if R::MAY_EXIST && self.visited.is_ranked() {
                self.visited.insert_by_rank(state, (), ranks, monitor)?
            } else {
                self.visited.insert_by_hash(hash, state, None, (), ranks, monitor)?
            };
            let Entry::New(id) = entry else {
                monitor.tick()?;
                continue;
            };
            self.path.truncate(extent.steps);
            monitor.memory.push(&mut self.path, id).map_err(Reason::from)?;
            if problem.is_goal(&self.visited.states[id]) {
                return Ok(true);
            }
            if monitor.descend(extent.steps + 1).is_ok() {
                self.expand(id, extent, problem, monitor)?;
            } else {
                self.met_depth_limit = true;
                monitor.tick()?;
            }
        }
    }

    /// Stacks the successors of the state of `id`, with the first on top.
    #[inline(always)]
    fn expand(
        &mut self,
        id: usize,
        extent: Extent<C>,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let (Self { visited, stack, .. }, steps) = (self, extent.steps + 1);
        let (first, slack) = (stack.len(), Slack::of(problem, steps));
        monitor.each_priced_successor(
            problem,
            &visited.states[id],
            #[inline(always)]
            |step, next, monitor| match step.saturating_plus(extent.cost) {
                cost if slack.exceeds_ceiling(problem, cost) => Ok(()),
                cost => push(stack, next, Extent { steps, cost }, visited, monitor),
            },
        )?;
        stack[first..].reverse();
        visited.states.shed(id, &mut monitor.memory);
        Ok(())
    }
}

/// Stacks `state`, and starts to fetch its place in the table, so that its lookup need not wait for memory.
#[inline(always)]
fn push<S: Hash, C: Cost>(
    stack: &mut List<Waiting<S, C>>,
    state: S,
    extent: Extent<C>,
    visited: &Visited<S>,
    monitor: &mut Monitor<C>,
) -> Result<(), Reason> {
    let hash = hash(&state);
    visited.prefetch(hash);
    monitor.keep(&state)?;
    Ok(monitor.memory.push(stack, Waiting { state, hash, extent })?)
}
