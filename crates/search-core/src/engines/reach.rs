//! Walking a space lazily, nearest states first.

mod map;
mod searches;

use std::iter::FusedIterator;

use super::astar::{BestFirst, Order};
use super::bfs::BreadthFirst;
use super::ceiling::Capped;
use super::{Bfs, Dijkstra};
use crate::memory::List;
use crate::problem::{Cost, Problem, Witness, failure_of};
use crate::run::{Limits, Monitor, Promise, Reason, Searched, Solution, Stats};
use crate::store::Needs;
pub use map::DistanceMap;
use searches::{ByCost, BySteps, LazySearch, Reaching};

/// The states that a problem's starts reach, nearest first, made by [`Bfs::reach`] or [`Dijkstra::reach`].
///
/// It searches only as it is iterated, so the space may be infinite, and it goes on through goals. A
/// limit is an `Err` item, and the last. During the walk or after it, it knows the distance and the path to
/// each state that it has given. The time limit and the clock run from its making. `D` is the type of its
/// distances, which for [`Bfs`] are numbers of steps.
///
/// ```
/// use search_core::*;
///
/// let line = unweighted(0_i32, |&n| [n - 1, n + 1], |_| false);
/// let mut reach = Bfs.reach(&line, &Limits::default());
/// for reached in &mut reach {
///     if reached?.distance > 2 {
///         break;
///     }
/// }
/// assert_eq!((reach.distance(&2), reach.distance(&9)), (Some(2), None));
/// assert_eq!(reach.path(&-2).unwrap().states(), [0, -1, -2]);
/// # Ok::<(), Reason>(())
/// ```
#[must_use = "a walk does nothing until it is iterated"]
pub struct Reach<'p, P: Problem<C>, C: Cost = u64, D = C> {
    problem: &'p P,
    /// It is boxed because it holds the problem's ranking, whose type has no name.
    walk: Box<dyn LazySearch<P, C, D> + 'p>,
    /// What its distances measure.
    promise: Promise,
    /// How the walk has ended, once it has, and whether the iterator has come to that.
    ending: Option<Result<(), Reason>>,
    has_given_ending: bool,
    monitor: Monitor<'static, D>,
}

opaque_debug!([P: Problem<C>, C: Cost, D] Reach<'_, P, C, D>);

/// A state, as a [`Reach`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reached<S, D = u64> {
    /// The state.
    pub state: S,
    /// The fewest steps to it for [`Bfs`], and the least cost for [`Dijkstra`].
    pub distance: D,
    /// That distance as [one real number](Cost::to_real).
    pub real_distance: f64,
}

impl Bfs {
    /// Walks from the starts in order of steps. See [`Reach`].
    pub fn reach<'p, P: Problem<C>, C: Cost>(self, problem: &'p P, limits: &Limits) -> Reach<'p, P, C, u64> {
        let ranks = problem.ranking();
        Reach::new(problem, Promise::FewestSteps, limits, |_| {
            if problem.max_cost().is_some() {
                return Box::new(Reaching { problem, ranks, search: Capped::new() });
            }
            let search = BySteps { search: BreadthFirst::new(Needs::Ids), depths: List::new(), stop: None };
            Box::new(Reaching { problem, ranks, search })
        })
    }
}

impl Dijkstra {
    /// Walks from the starts in order of cost. See [`Reach`].
    pub fn reach<'p, P: Problem<C>, C: Cost>(self, problem: &'p P, limits: &Limits) -> Reach<'p, P, C> {
        Reach::new(problem, Promise::LeastCost, limits, |monitor| {
            let mut search = BestFirst::new(problem, Order::Dijkstra, Needs::Ids, monitor);
            search.ahead.stops_at_goal = false;
            Box::new(Reaching { problem, ranks: problem.ranking(), search: ByCost { search, last: None } })
        })
    }
}

impl<'p, P: Problem<C>, C: Cost, D: Cost> Reach<'p, P, C, D> {
    fn new(
        problem: &'p P,
        promise: Promise,
        limits: &Limits,
        begin: impl FnOnce(&Monitor<D>) -> Box<dyn LazySearch<P, C, D> + 'p>,
    ) -> Self {
        let (_witness, mut monitor) = (Witness::begin(), Monitor::owning::<P::State>(limits.clone()));
        let ending = monitor.confirm(problem).err().map(Err);
        monitor.memory.expect_frequent_pauses();
        Self { problem, walk: begin(&monitor), promise, ending, has_given_ending: false, monitor }
    }

    /// Walks on to the end of the space, without copying its states, for a map of all distances.
    pub fn complete(mut self) -> Result<Self, Reason> {
        if self.ending.is_none() {
            let _witness = Witness::begin();
            self.monitor.memory.resume();
            self.walk.run_out(&mut self.monitor)?;
            self.end(Ok(()));
        }
        self.ending.transpose().map(|_| self)
    }

    /// The distance to `state`, if the walk has given it. This takes constant time.
    pub fn distance(&self, state: &P::State) -> Option<D> {
        let walk = &self.walk;
        walk.given(walk.id(state)?).map(|(_, distance)| distance)
    }

    /// [`distance`](Self::distance) as [one real number](Cost::to_real).
    pub fn real_distance(&self, state: &P::State) -> Option<f64> {
        self.distance(state).map(D::to_real)
    }

    /// A best path to `state`, if the walk has given it. Its labels take one call of `successors` a step,
    /// so there is none either if the problem has failed or no longer gives those steps.
    pub fn path(&self, state: &P::State) -> Option<Solution<P::State, P::Label, C>> {
        let (_witness, walk) = (Witness::begin(), &self.walk);
        let id = walk.id(state).filter(|&id| walk.given(id).is_some())?;
        walk.path(id).ok().filter(|_| failure_of(self.problem).is_none())
    }

    /// Each state that the walk has given, with its distance, in the order in which they were first seen.
    pub fn distances(&self) -> impl Iterator<Item = (&P::State, D)> {
        (0..self.walk.seen()).filter_map(|id| self.walk.given(id))
    }

    /// The distances and paths of the states that the walk has given, in a value that does not borrow the problem.
    ///
    /// The states are moved, and not copied. The error is [`Reason::Memory`], if the map's own lists do not fit in what the
    /// walk has left of its limit.
    pub fn into_map(self) -> Result<DistanceMap<P::State, D>, Reason> {
        let limits = Limits::default().memory(self.monitor.available());
        self.walk.into_map(&mut Monitor::new::<P::State>(&limits))
    }

    /// The work so far.
    pub fn stats(&self) -> Stats<D> {
        self.monitor.stats()
    }

    /// Notes how the search has `ended`.
    fn end(&mut self, ended: Result<(), Reason>) {
        // If this fails too, lookups are still right, and only slower.
        let limits = Limits::default().memory(self.monitor.limits().memory);
        let _ = self.walk.finish_index(&mut Monitor::new::<P::State>(&limits));
        let ended = ended.and_then(|()| self.monitor.confirm_at_end(self.problem));
        self.ending =
            Some(ended.and_then(|()| {
                self.monitor.confirm_merging(self.problem, Searched::everywhere(self.promise))
            }));
    }
}

impl<P: Problem<C>, C: Cost, D: Cost> Iterator for Reach<'_, P, C, D> {
    type Item = Result<Reached<P::State, D>, Reason>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ending.is_none() {
            let _witness = Witness::begin();
            self.monitor.memory.resume();
            // This stays only if the problem's code panics.
            self.ending = Some(Err(Reason::Panicked));
            let next = self.walk.next(&mut self.monitor);
            self.ending = None;
            if let Ok(Some((state, distance))) = next {
                let reached = Reached { state: state.clone(), distance, real_distance: distance.to_real() };
                self.monitor.memory.pause();
                return Some(Ok(reached));
            }
            let ended = next.map(drop);
            self.end(ended);
        }
        if std::mem::replace(&mut self.has_given_ending, true) { None } else { self.ending?.err().map(Err) }
    }
}

impl<P: Problem<C>, C: Cost, D: Cost> FusedIterator for Reach<'_, P, C, D> {}
