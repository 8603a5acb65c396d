//! Breadth-first search: expand all states that are 0 steps from a start, then all that are 1 step away, and so on.
//!
//! A visited set lists its states in the order found, so it is also the queue, and a layer is a range of ids. Each state
//! notes only its parent. The labels of a solution are worked out afterwards, as a rule by asking again for its steps.
//!
//! Two fast paths find the same solution: `bfs/tiny.rs` for spaces of a few thousand ranked states, and
//! `bfs/prefetching.rs` for large sets and for states that own memory. `Bidirectional`, `reach`, `explore`, `layers` and
//! `check` run this search too.

mod dominance;
mod prefetching;
mod tiny;

use std::hash::Hash;
use std::mem;

use super::ceiling::OrCapped;
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, Needs, Parent, Pending, ROOT, Ranks, Visited};
use dominance::DominatingBfs;
pub(crate) use tiny::TinyBfs;

/// Breadth-first search: fewest steps, and the engine to try first.
///
/// It keeps every state that it sees. With a [`Ranking`](crate::Ranking) a large search marks them
/// in a bit array, which is several times faster than a hash table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

super::builtin!(Bfs, "bfs", FewestSteps, uses_estimate: false);

/// One of these is under way, or none has begun.
pub struct Searches<P: Problem<C>, C: Cost> {
    plain: Option<BreadthFirst<P::State>>,
    tiny: Option<TinyBfs<P, C>>,
    dominating: Option<Box<DominatingBfs<P::State, C>>>,
}

impl<P: Problem<C>, C: Cost> Default for Searches<P, C> {
    fn default() -> Self {
        Self { plain: None, tiny: None, dominating: None }
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bfs {
    type Work = OrCapped<Searches<P, C>, P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        if let Some(resumed) =
            DominatingBfs::resume_under(problem.dominance(), &mut work.own.dominating, problem, monitor)
        {
            return resumed;
        }
        work.unless_capped(problem, monitor, |Searches { tiny, plain: search, .. }, monitor| {
            let ranks = problem.ranking();
            if search.is_none()
                && let Some(tiny) = TinyBfs::if_suitable(tiny, &ranks, monitor)?
            {
                return tiny.resume(problem, ranks, monitor);
            }
            // It needs to know only whether a state is new, and never the id of a known one.
            let search = search.get_or_insert_with(|| BreadthFirst::to_goal(problem, Needs::Marks));
            let Some(goal) = search.find_goal(problem, &ranks, monitor)? else { return Ok(None) };
            let path = mem::take(&mut search.visited).into_path(goal, problem)?;
            // A state is stored as its parent gave it.
            let known_cost = |_| problem.has_unit_costs().then(|| C::of_steps(1));
            Ok(Some(Solution::played_with(problem, path, Promise::FewestSteps, &known_cost)?))
        })
    }
}

/// A breadth-first search under way. `L` is kept with each step until its result is looked up: the cost for `explore`,
/// and otherwise `()`.
pub struct BreadthFirst<S, L = ()> {
    pub(crate) visited: Visited<S, Parent>,
    /// How many states have been expanded. They are those with the lowest ids, and the rest are the queue.
    pub(crate) expanded: usize,
    /// The id after the last state of the layer that is being expanded.
    pub(crate) layer_end: usize,
    /// The steps to the successors of that layer. It is 0 until the first layer begins.
    pub(crate) depth: usize,
    stops_at_goal: bool,
    /// Only the prefetching fast path uses it.
    pub(crate) pending: Pending<S, (Parent, L)>,
}

/// Why the expansion of a layer ends early.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    /// The newest state is a goal.
    Found,
    Interrupted(Interrupt),
}

impl<E: Into<Interrupt>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Interrupted(error.into())
    }
}

impl<S: Clone + Eq + Hash> BreadthFirst<S> {
    /// Goes on until it finds a goal, and gives its id, or until no state is left. After a pause it can be called again.
    fn find_goal<C: Cost>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<usize>, Interrupt> {
        self.visited.grow_in_slices(ranks, monitor)?;
        let mut goal = if self.depth == 0 { self.add_starts(problem, ranks, monitor)? } else { None };
        while goal.is_none() && self.has_layer(monitor)? {
            goal = self.expand_up_to(self.layer_end, problem, ranks, monitor)?;
        }
        Ok(goal)
    }

    /// Expands the states below the id `end`, and gives the id of the first goal among their successors.
    #[inline(never)]
    pub(crate) fn expand_up_to<C: Cost>(
        &mut self,
        end: usize,
        problem: &impl Problem<C, State = S>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<usize>, Interrupt> {
        while self.expanded < end {
            let expanded = if self.visited.is_direct(ranks) {
                self.expand_next(problem, ranks, monitor)
            } else {
                // A step back to the parent needs no lookup.
                let unless_back = |_, is_back: bool| (!is_back).then_some(());
                self.expand_batch(problem, ranks, unless_back, |_, (), _, _| Ok(()), monitor)
            };
            match expanded {
                Ok(()) => {}
                Err(Halt::Found) => return Ok(Some(self.visited.len() - 1)),
                Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
            }
        }
        Ok(None)
    }

    /// Takes the first state off the queue, and puts its new successors at the end.
    ///
    /// A state is tested as soon as it is found, which saves expanding the rest of its layer.
    #[inline(always)]
    fn expand_next<C: Cost, R: Ranks<S>>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        ranks: &R,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Halt> {
        monitor.pause_or_expand()?;
        let (id, stops_at_goal, visited) = (self.expanded, self.stops_at_goal, &mut self.visited);
        self.expanded += 1;
        // The state is copied, since the set that holds it may grow.
        let from = visited.states()[id].clone();
        // In most puzzles a step can be undone. Comparing with the parent is quicker than hashing, though not than ranking.
        let parent = if R::MAY_EXIST { None } else { visited.parent_of(id).cloned() };
        monitor.each_successor(
            problem,
            &from,
            #[inline(always)]
            |_, next, monitor| {
                if !R::MAY_EXIST && (next == from || parent.as_ref() == Some(&next)) {
                    return Ok(());
                }
                match visited.insert_directly(next, Parent(id as u32), ranks, monitor)? {
                    Entry::New(new) if stops_at_goal && problem.is_goal(&visited.states()[new]) => {
                        Err(Halt::Found)
                    }
                    _ => Ok(()),
                }
            },
        )
    }
}

impl<S: Clone + Eq + Hash, L> BreadthFirst<S, L> {
    /// A search that goes on through goals.
    pub(crate) fn new(needs: Needs) -> Self {
        let (visited, pending) = (Visited::with(needs), Pending::new());
        Self { visited, expanded: 0, layer_end: 0, depth: 0, stops_at_goal: false, pending }
    }

    /// A search that stops at the first goal. Under [`merged_by`](Problem::merged_by) it keeps only the key of an expanded state.
    pub(crate) fn to_goal<C: Cost>(problem: &impl Problem<C, State = S>, needs: Needs) -> Self {
        let mut search = Self { stops_at_goal: true, ..Self::new(needs) };
        search.visited.states.use_keys_of(problem);
        search
    }

    /// Queues the starts, and gives the id of the first that is a goal.
    pub(crate) fn add_starts<C: Cost>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<usize>, Reason> {
        for start in problem.starts() {
            if let Entry::New(id) = self.visited.insert_with(start, Parent(ROOT), ranks, monitor)?
                && self.stops_at_goal
                && problem.is_goal(&self.visited.states[id])
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Whether there is a layer to expand. If the last one is finished, the whole queue becomes the next.
    pub(crate) fn has_layer(&mut self, monitor: &mut Monitor<impl Cost>) -> Result<bool, Reason> {
        if self.is_between_layers() && self.queued() > 0 {
            self.begin_layer();
            // No state so far is a goal, so a solution needs at least one step more than they do.
            monitor.proved_steps(self.depth);
            monitor.descend(self.depth)?;
        }
        Ok(self.queued() > 0)
    }

    pub(crate) fn begin_layer(&mut self) {
        (self.layer_end, self.depth) = (self.visited.len(), self.depth + 1);
    }

    pub(crate) fn is_between_layers(&self) -> bool {
        self.expanded == self.layer_end
    }

    /// How many states have been found and not expanded.
    pub(crate) fn queued(&self) -> usize {
        self.visited.len() - self.expanded
    }
}
