//! Walking a space lazily, nearest states first.

use std::iter::FusedIterator;

use super::best_first::{BestFirst, Rules};
use super::breadth_first::{BreadthFirst, Halt, forward};
use super::capped::Capped;
use super::{Bfs, Dijkstra};
use crate::problem::{Cost, Incident, Problem, Witness};
use crate::run::{Interrupt, Limits, List, Monitor, Promise, Reason, Solution, Stats};
use crate::store::{Needs, Ranks};

/// The states that a problem's starts reach, nearest first, made by [`Bfs::reach`] or [`Dijkstra::reach`].
///
/// It expands states only as it is iterated, so the space may be infinite, and it goes on through goals. A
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
    /// A walk holds the problem's ranking, whose type has no name.
    walk: Box<dyn Walk<P, C, D> + 'p>,
    stage: Stage,
    monitor: Monitor<'static, D>,
}

opaque_debug!([P: Problem<C>, C: Cost, D] Reach<'_, P, C, D>);

#[derive(Clone, Copy)]
enum Stage {
    Walking,
    /// The error has still to be given.
    Stopping(Reason),
    Stopped(Reason),
    Complete,
}

/// A state, as a [`Reach`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reached<S, D = u64> {
    /// The state.
    pub state: S,
    /// The fewest steps to it for [`Bfs`], and the least cost for [`Dijkstra`].
    pub distance: D,
    /// The same as [one real number](Cost::to_real).
    pub real_distance: f64,
}

trait Walk<P: Problem<C>, C: Cost, D> {
    /// The next state and its distance.
    fn next(&mut self, monitor: &mut Monitor<D>) -> Result<Option<(&P::State, D)>, Reason>;

    /// The id of a state that has been seen.
    fn id(&self, state: &P::State) -> Option<usize>;

    /// The state with this id and its distance, if it has been given.
    fn given(&self, id: usize) -> Option<(&P::State, D)>;

    /// The number of states that have been seen.
    fn seen(&self) -> usize;

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason>;

    fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason>;
}

impl Bfs {
    /// Walks from the starts in order of steps. See [`Reach`].
    pub fn reach<'p, P: Problem<C>, C: Cost>(self, problem: &'p P, limits: &Limits) -> Reach<'p, P, C, u64> {
        let ranks = problem.ranking();
        Reach::new(problem, limits, |_| match problem.max_cost() {
            Some(_) => Box::new(WithinCeiling { problem, ranks, search: Capped::default() }),
            None => Box::new(BySteps {
                problem,
                ranks,
                search: BreadthFirst::new(Needs::Ids),
                depths: List::new(),
                stop: None,
            }),
        })
    }
}

impl Dijkstra {
    /// Walks from the starts in order of cost. See [`Reach`].
    pub fn reach<'p, P: Problem<C>, C: Cost>(self, problem: &'p P, limits: &Limits) -> Reach<'p, P, C> {
        Reach::new(problem, limits, |monitor| {
            Box::new(ByCost {
                problem,
                ranks: problem.ranking(),
                search: BestFirst::new(Needs::Ids, problem, monitor),
                last: None,
            })
        })
    }
}

impl<'p, P: Problem<C>, C: Cost, D: Cost> Reach<'p, P, C, D> {
    fn new(
        problem: &'p P,
        limits: &Limits,
        begin: impl FnOnce(&Monitor<D>) -> Box<dyn Walk<P, C, D> + 'p>,
    ) -> Self {
        let (_witness, mut monitor) = (Witness::begin(), Monitor::owning::<P::State>(limits.clone()));
        let stage = monitor.confirm(problem).map_or_else(Stage::Stopping, |()| Stage::Walking);
        monitor.memory.expect_frequent_pauses();
        Self { problem, walk: begin(&monitor), stage, monitor }
    }

    /// Walks on to the end of the space, without copying its states, for a map of all distances.
    pub fn complete(mut self) -> Result<Self, Reason> {
        self.monitor.memory.resume();
        loop {
            match self.stage {
                Stage::Walking => drop(self.advance(|_, _| ())),
                Stage::Stopping(reason) | Stage::Stopped(reason) => return Err(reason),
                Stage::Complete => return Ok(self),
            }
        }
    }

    /// The distance to `state`, if the walk has given it. This takes constant time.
    pub fn distance(&self, state: &P::State) -> Option<D> {
        let walk = &self.walk;
        walk.given(walk.id(state)?).map(|(_, distance)| distance)
    }

    /// The same as [one real number](Cost::to_real).
    pub fn real_distance(&self, state: &P::State) -> Option<f64> {
        self.distance(state).map(D::to_real)
    }

    /// A best path to `state`, if the walk has given it. Its labels take one call of `successors` a step,
    /// so there is none either if the problem has failed or no longer gives those steps.
    pub fn path(&self, state: &P::State) -> Option<Solution<P::State, P::Label, C>> {
        let (_witness, walk) = (Witness::begin(), &self.walk);
        let id = walk.id(state).filter(|&id| walk.given(id).is_some())?;
        walk.path(id).ok().filter(|_| self.problem.failure().is_none() && Incident::reported().is_none())
    }

    /// Each state that the walk has given, with its distance, in the order in which they were first seen.
    pub fn distances(&self) -> impl Iterator<Item = (&P::State, D)> {
        (0..self.walk.seen()).filter_map(|id| self.walk.given(id))
    }

    /// The work so far.
    pub fn stats(&self) -> Stats<D> {
        self.monitor.stats()
    }

    #[inline]
    fn advance<T>(&mut self, item: impl FnOnce(&P::State, D) -> T) -> Option<T> {
        let (_witness, walk) = (Witness::begin(), &mut self.walk);
        match walk.next(&mut self.monitor) {
            Ok(Some((state, distance))) => return Some(item(state, distance)),
            Ok(None) => {
                self.stage = self
                    .monitor
                    .confirm_at_end(self.problem)
                    .map_or_else(Stage::Stopping, |()| Stage::Complete);
            }
            Err(reason) => {
                // If this fails too, lookups are still right, and only slower.
                let _ = walk.finish_index(&mut Monitor::new::<()>(&Limits::default().memory(usize::MAX)));
                self.stage = Stage::Stopping(reason);
            }
        }
        None
    }
}

impl<P: Problem<C>, C: Cost, D: Cost> Iterator for Reach<'_, P, C, D> {
    type Item = Result<Reached<P::State, D>, Reason>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.stage, Stage::Walking) {
            self.monitor.memory.resume();
            let reached = self.advance(|state, distance| Reached {
                state: state.clone(),
                distance,
                real_distance: distance.to_real(),
            });
            self.monitor.memory.pause();
            if let Some(reached) = reached {
                return Some(Ok(reached));
            }
        }
        let Stage::Stopping(reason) = self.stage else { return None };
        self.stage = Stage::Stopped(reason);
        Some(Err(reason))
    }
}

impl<P: Problem<C>, C: Cost, D: Cost> FusedIterator for Reach<'_, P, C, D> {}

struct BySteps<'p, P: Problem<C>, C: Cost, R> {
    problem: &'p P,
    ranks: R,
    search: BreadthFirst<P::State>,
    /// The distance of each state that has been given. They are given in the order of their ids.
    depths: List<u32>,
    /// Why the search ended, to be told after the states that it found before that.
    stop: Option<Reason>,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> Walk<P, C, u64> for BySteps<'_, P, C, R> {
    fn next(&mut self, monitor: &mut Monitor) -> Result<Option<(&P::State, u64)>, Reason> {
        let Self { problem, ranks, search, depths, stop } = self;
        while depths.len() == search.visited.states().len() {
            stop.map_or(Ok(()), Err)?;
            if depths.is_empty() {
                *stop = search
                    .along(&mut forward(*problem), ranks, |_| false)
                    .add_starts(problem.starts(), monitor)
                    .err();
            } else {
                if search.is_between_layers() {
                    search.begin_layer();
                    monitor.descend(search.depth)?;
                }
                let next = search.expanded;
                if let Err(Halt::Interrupted(interrupt)) =
                    search.along(&mut forward(*problem), ranks, |_| false).expand_some(next + 1, monitor)
                {
                    *stop = Some(interrupt.into_reason());
                }
            }
            monitor.confirm(*problem)?;
            if search.queued() == 0 && stop.is_none() {
                return Ok(None);
            }
        }
        let (id, depth) = (depths.len(), search.depth as u64);
        monitor.memory.push(depths, depth as u32)?;
        monitor.proved(depth);
        Ok(Some((&search.visited.states()[id], depth)))
    }

    fn id(&self, state: &P::State) -> Option<usize> {
        self.search.visited.find_with(state, &self.ranks)
    }

    fn given(&self, id: usize) -> Option<(&P::State, u64)> {
        self.depths.get(id).map(|&depth| (&self.search.visited.states()[id], depth.into()))
    }

    fn seen(&self) -> usize {
        self.depths.len()
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let visited = &self.search.visited;
        Solution::played(
            self.problem,
            visited.path_to(id, |parent| parent.0, self.problem)?,
            Promise::FewestSteps,
        )
    }

    fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        self.search.visited.finish_index(&self.ranks, monitor)
    }
}

struct ByCost<'p, P: Problem<C>, C: Cost, R> {
    problem: &'p P,
    ranks: R,
    search: BestFirst<P::State, C>,
    /// The state that was given last. It is expanded only when the next is asked for.
    last: Option<usize>,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> Walk<P, C, C> for ByCost<'_, P, C, R> {
    fn next(&mut self, monitor: &mut Monitor<C>) -> Result<Option<(&P::State, C)>, Reason> {
        let rules = &Rules { problem: self.problem, order: Dijkstra, ranks: &self.ranks };
        let expanded = match self.last {
            Some(id) => self.search.expand(id, rules, monitor),
            None => self.search.add_starts(rules, monitor),
        };
        monitor.confirm(self.problem).and(expanded)?;
        self.last = self.search.close_next(rules, monitor)?;
        let given = self.last.and_then(|id| self.search.visited().notes()[id].closed_cost());
        if given.is_some_and(C::is_saturated) {
            Err(Reason::Overflow)
        } else {
            Ok(self.last.and_then(|id| self.given(id)))
        }
    }

    fn id(&self, state: &P::State) -> Option<usize> {
        self.search.visited().find_with(state, &self.ranks)
    }

    #[inline]
    fn given(&self, id: usize) -> Option<(&P::State, C)> {
        let visited = self.search.visited();
        visited.notes()[id]
            .closed_cost()
            .filter(|&cost| !C::is_saturated(cost))
            .map(|cost| (&visited.states()[id], cost))
    }

    fn seen(&self) -> usize {
        self.search.visited().states().len()
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let visited = self.search.visited();
        Solution::played(
            self.problem,
            visited.path_to(id, |node| node.parent, self.problem)?,
            Promise::LeastCost,
        )
    }

    fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        self.search.finish_index(&self.ranks, monitor)
    }
}

/// By steps, among the paths within a ceiling on the cost.
struct WithinCeiling<'p, P: Problem<C>, C: Cost, R> {
    problem: &'p P,
    ranks: R,
    search: Capped<P::State, C>,
}

impl<C: Cost, P: Problem<C>, R: Ranks<P::State>> Walk<P, C, u64> for WithinCeiling<'_, P, C, R> {
    fn next(&mut self, monitor: &mut Monitor) -> Result<Option<(&P::State, u64)>, Reason> {
        let next = self.search.next(self.problem, &self.ranks, monitor).map_err(Interrupt::into_reason);
        Ok(monitor.confirm(self.problem).and(next)?.and_then(|id| self.given(id)))
    }

    fn id(&self, state: &P::State) -> Option<usize> {
        self.search.visited.find_with(state, &self.ranks)
    }

    fn given(&self, id: usize) -> Option<(&P::State, u64)> {
        (id < self.seen()).then(|| (&self.search.visited.states()[id], self.search.depth(id) as u64))
    }

    fn seen(&self) -> usize {
        self.search.given
    }

    fn path(&self, id: usize) -> Result<Solution<P::State, P::Label, C>, Reason> {
        self.search.solution(id, self.problem)
    }

    fn finish_index(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        self.search.visited.finish_index(&self.ranks, monitor)
    }
}
