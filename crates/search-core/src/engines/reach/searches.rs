//! The three searches that a [`Reach`](super::Reach) can run, each made to give one state at a time.

use std::hash::Hash;

use super::map::{DistanceMap, End, Step};
use crate::engines::astar::{BestFirst, Plain};
use crate::engines::bfs::BreadthFirst;
use crate::engines::ceiling::Capped;
use crate::memory::List;
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Promise, Reason, Solution};
use crate::store::{HasParent, Ranks, Visited};

/// A search that gives states nearest first, with distances of type `D`.
pub(super) trait LazySearch<P: Problem<C>, C: Cost, D> {
    /// The next state and its distance.
    fn next(&mut self, monitor: &mut Monitor<D>) -> Result<Option<(&P::State, D)>, Reason>;

    /// Goes on until no state is left, in one virtual call.
    fn run_out(&mut self, monitor: &mut Monitor<D>) -> Result<(), Reason> {
        while self.next(monitor)?.is_some() {}
        Ok(())
    }

    /// The state with this id and its distance, if it has been given.
    fn given(&self, id: usize) -> Option<(&P::State, D)>;

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason>;

    fn into_map(self: Box<Self>, monitor: &mut Monitor) -> Result<DistanceMap<P::State, D>, Reason>;

    /// The id of a state that has been seen.
    fn id(&self, state: &P::State) -> Option<usize>;

    /// The number of states that have been seen.
    fn seen(&self) -> usize;

    fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason>;
}

/// Implements the last three of those methods, which only ask the visited set at this place in the search.
macro_rules! by_visited_set {
    ($($field:ident).+) => {
        fn id(&self, state: &P::State) -> Option<usize> {
            self.$($field).+.find_with(state, &self.ranks)
        }

        fn seen(&self) -> usize {
            self.$($field).+.len()
        }

        fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
            self.$($field).+.finish_index(&self.ranks, monitor)
        }
    };
}

/// The paths that the parents in `visited` spell, to each state that has a `distance`.
fn by_parents<S: Eq + Hash, D: Cost>(
    visited: &Visited<S, impl HasParent>,
    distance: impl Fn(usize) -> Option<D>,
    monitor: &mut Monitor,
) -> Result<DistanceMap<S, D>, Reason> {
    let ends = (0..visited.len()).map(|id| distance(id).map(|distance| End { place: id as u32, distance }));
    let steps =
        visited.notes().iter().enumerate().map(|(id, note)| Step { id: id as u32, parent: note.parent() });
    DistanceMap::new(ends, steps, monitor)
}

/// A search with its problem, and that problem's ranking.
pub(super) struct Reaching<'p, P, R, T> {
    pub(super) problem: &'p P,
    pub(super) ranks: R,
    pub(super) search: T,
}

pub(super) struct BySteps<S> {
    pub(super) search: BreadthFirst<S>,
    /// The distance of each state that has been given. They are given in the order of their ids.
    pub(super) depths: List<u32>,
    /// Why the search ended, to be told after the states that it found before that.
    pub(super) stop: Option<Reason>,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> LazySearch<P, C, u64>
    for Reaching<'_, P, R, BySteps<P::State>>
{
    fn next(&mut self, monitor: &mut Monitor) -> Result<Option<(&P::State, u64)>, Reason> {
        let Self { problem, ranks, search: BySteps { search, depths, stop } } = self;
        while depths.len() == search.visited.len() {
            stop.map_or(Ok(()), Err)?;
            if depths.is_empty() {
                *stop = search.add_starts(*problem, ranks, monitor).err();
            } else {
                if search.is_between_layers() {
                    search.begin_layer();
                    monitor.descend(search.depth)?;
                }
                *stop = search
                    .expand_up_to(search.expanded + 1, *problem, ranks, monitor)
                    .err()
                    .map(Interrupt::into_reason);
            }
            monitor.confirm(*problem)?;
            if search.queued() == 0 && stop.is_none() {
                return Ok(None);
            }
        }
        let (id, depth) = (depths.len(), search.depth as u64);
        monitor.push(depths, depth as u32)?;
        monitor.proved(depth);
        Ok(Some((&search.visited.states()[id], depth)))
    }

    fn given(&self, id: usize) -> Option<(&P::State, u64)> {
        let BySteps { search, depths, .. } = &self.search;
        depths.get(id).map(|&depth| (&search.visited.states()[id], depth.into()))
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let path = self.search.search.visited.path_to(id, self.problem)?;
        Solution::played(self.problem, path, Promise::FewestSteps)
    }

    fn into_map(self: Box<Self>, monitor: &mut Monitor) -> Result<DistanceMap<P::State, u64>, Reason> {
        let paths = by_parents(&self.search.search.visited, |id| Some(self.given(id)?.1), monitor)?;
        paths.among(self.search.search.visited, monitor)
    }

    by_visited_set!(search.search.visited);
}

pub(super) struct ByCost<S, C> {
    pub(super) search: BestFirst<S, C>,
    /// The state that was given last. It is expanded only when the next is asked for.
    pub(super) last: Option<usize>,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> LazySearch<P, C, C>
    for Reaching<'_, P, R, ByCost<P::State, C>>
{
    #[inline(always)]
    fn next(&mut self, monitor: &mut Monitor<C>) -> Result<Option<(&P::State, C)>, Reason> {
        let (rules, ByCost { search, last }) =
            (&Plain { problem: self.problem, ranks: &self.ranks }, &mut self.search);
        let expanded = match *last {
            Some(id) => search.relax_steps(id, rules, monitor),
            None => search.add_starts(rules, monitor),
        };
        monitor.confirm(self.problem).and(expanded)?;
        *last = search.open.close_next(search.visited.notes_mut(), monitor)?;
        // A closed state is withheld only if a later part of its cost has overflowed.
        self.search.last.map(|id| self.given(id).ok_or(Reason::Overflow)).transpose()
    }

    #[inline]
    fn given(&self, id: usize) -> Option<(&P::State, C)> {
        let visited = &self.search.search.visited;
        let cost = visited.notes()[id].closed_cost().filter(|&cost| !C::is_saturated(cost))?;
        Some((&visited.states()[id], cost))
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let path = self.search.search.visited.path_to(id, self.problem)?;
        Solution::played(self.problem, path, Promise::LeastCost)
    }

    fn into_map(self: Box<Self>, monitor: &mut Monitor) -> Result<DistanceMap<P::State, C>, Reason> {
        let paths = by_parents(&self.search.search.visited, |id| Some(self.given(id)?.1), monitor)?;
        paths.among(self.search.search.visited, monitor)
    }

    by_visited_set!(search.search.visited);
}

/// By steps, among the paths within a ceiling on the cost.
impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> LazySearch<P, C, u64>
    for Reaching<'_, P, R, Capped<P::State, C>>
{
    fn next(&mut self, monitor: &mut Monitor) -> Result<Option<(&P::State, u64)>, Reason> {
        let next = self.search.next(self.problem, &self.ranks, monitor).map_err(Interrupt::into_reason);
        Ok(monitor.confirm(self.problem).and(next)?.and_then(|id| self.given(id)))
    }

    fn given(&self, id: usize) -> Option<(&P::State, u64)> {
        (id < self.search.given).then(|| (&self.search.visited.states()[id], self.search.depth(id) as u64))
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        self.search.solution(id, self.problem)
    }

    fn into_map(self: Box<Self>, monitor: &mut Monitor) -> Result<DistanceMap<P::State, u64>, Reason> {
        let Capped { visits, first_visits, .. } = &self.search;
        let end = |id| Some(End { distance: self.given(id)?.1, place: first_visits[id] });
        let steps = visits.iter().map(|visit| Step { id: visit.id, parent: visit.parent() });
        DistanceMap::new((0..self.search.visited.len()).map(end), steps, monitor)?
            .among(self.search.visited, monitor)
    }

    by_visited_set!(search.visited);
}
