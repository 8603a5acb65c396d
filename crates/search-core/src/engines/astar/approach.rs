//! A paused best-first search that can give the path to the state that is nearest to a goal.

use std::borrow::{Borrow, BorrowMut};

use super::{AStar, BestFirstWork, Dijkstra, Greedy, WeightedAStar};
use crate::problem::{Cost, Problem, Witness, failure_of, usable};
use crate::run::{Limits, Pausable, Promise, Report, Search, Solution, Stats};
use crate::store::ids_back;

/// A [`Search`] that can also say which way to go while it has no solution, as a unit in a game needs.
///
/// The `approach` of [`AStar`], [`WeightedAStar`], [`Greedy`] or [`Dijkstra`] makes one. If it ends without a solution, it keeps its
/// states until it is dropped. It keeps them whole, even if the problem has [keys](Problem::merged_by).
///
/// ```
/// use search_core::*;
///
/// let road = unweighted(0_u32, |&n| (n < 70).then_some(n + 1), |&n| n == 100).with_estimate(|&n| 100 - n);
/// let mut search = AStar.approach(road, &Limits::default());
/// assert!(search.advance(10).is_none());
/// assert_eq!(search.nearest().unwrap().length(), 10);
///
/// assert_eq!(search.advance(1000).unwrap().outcome, Outcome::Unsolvable);
/// assert_eq!(search.nearest().unwrap().states().last(), Some(&70));
/// ```
#[must_use = "a search does nothing until it is advanced"]
pub struct Approach<E: Pausable<P, C>, P: Problem<C>, C: Cost = u64> {
    search: Search<E, P, C>,
    /// The search's work, once it has ended.
    ended: Option<E::Work>,
    scan: Scan<C>,
}

opaque_debug!([E: Pausable<P, C>, P: Problem<C>, C: Cost] Approach<E, P, C>);

/// The least estimate among the states below the id `end`, and the first of them that has it.
struct Scan<C> {
    end: usize,
    least: C,
    nearest: Option<usize>,
}

impl<C: Cost> Scan<C> {
    const NEW: Self = Self { end: 0, least: C::INFINITY, nearest: None };
}

macro_rules! approach {
    ($($engine:ty),*) => {$(
        impl $engine {
            /// [`start`](Self::start), for a caller that wants the [nearest state so far](Approach::nearest).
            pub fn approach<P: Problem<C>, C: Cost>(self, problem: P, limits: &Limits) -> Approach<Self, P, C> {
                Approach { search: self.start(problem, limits), ended: None, scan: Scan::NEW }
            }
        }
    )*};
}

approach!(AStar, WeightedAStar, Greedy, Dijkstra);

impl<E: Pausable<P, C, Work: BorrowMut<BestFirstWork<P::State, C>>>, P: Problem<C>, C: Cost>
    Approach<E, P, C>
{
    /// See [`Search::advance`].
    pub fn advance(&mut self, expansions: u64) -> Option<Report<P::State, P::Label, C>> {
        let begin = || {
            let mut work = E::Work::default();
            work.borrow_mut().keeps_states = true;
            work
        };
        self.search.advance_with(expansions, begin, |work| self.ended = Some(work))
    }

    /// The best path so far to the state with the least [estimate](Problem::estimate), or the solution once there is one.
    ///
    /// Of several such states it takes the one that was found first. There is none before the first `advance`, if all states so far
    /// are dead ends, or if the problem has failed. A call estimates only the states that are new since the last, unless
    /// there is a ceiling or a depth limit.
    pub fn nearest(&mut self) -> Option<Solution<P::State, P::Label, C>> {
        if let Some(solution) = self.search.report().and_then(Report::solution) {
            return Some(solution.clone());
        }
        let (Self { search, ended, scan }, _witness) = (self, Witness::begin());
        let work: &BestFirstWork<P::State, C> = search.work().or(ended.as_ref())?.borrow();
        let visited = &work.search.as_ref()?.visited;
        let (problem, most_steps) = (search.problem(), search.limits().depth);
        // Under a limit on paths, a state that was beyond it at the last call may be within it now.
        if problem.max_cost().is_some() || most_steps.is_some() {
            *scan = Scan::NEW;
        }
        let (states, paths) = (visited.states(), visited.notes());
        for id in scan.end..paths.len() {
            let Some(cost) = paths[id].known_cost() else { continue };
            let estimate = usable(problem.estimate(&states[id]));
            // Under a dominance, a cheaper path to a known state has an id of its own.
            let is_cheaper_way =
                |old: usize| states[old] == states[id] && Some(cost) < paths[old].known_cost();
            if (estimate < scan.least || estimate == scan.least && scan.nearest.is_some_and(is_cheaper_way))
                && most_steps.is_none_or(|most| ids_back(paths, id).count() - 1 <= most)
            {
                (scan.least, scan.nearest) = (estimate, Some(id));
            }
        }
        scan.end = visited.len();
        let path =
            Solution::played(problem, visited.path_to(scan.nearest?, problem).ok()?, Promise::LeastCost);
        path.ok().filter(|_| failure_of(problem).is_none())
    }

    /// See [`Search::stats`].
    pub fn stats(&self) -> Stats<C> {
        self.search.stats()
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        self.search.problem()
    }
}
