//! The states that A* has expanded, as a graph that grows. Its states and steps keep their numbers.

use std::ops::Range;

use crate::engines::astar::{BestFirst, Order, Plain};
use crate::memory::List;
use crate::problem::{Cost, Problem, Slack, priced_steps};
use crate::run::{Monitor, NamedStep, Reason, Solution};
use crate::store::{Needs, Ranks};

type SolutionOf<P, C> = Solution<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>;

/// A region, and the search that makes it grow.
pub(super) struct Mapping<P: Problem<C>, C: Cost> {
    search: BestFirst<P::State, C>,
    pub(super) region: Region<C>,
}

/// The graph so far. It knows states only by their ids.
pub(super) struct Region<C> {
    /// The number of states that the search has seen, its bound, and its slack, as they stood when it last stopped.
    pub(super) len: usize,
    bound: C,
    pub(super) slack: Slack,
    /// What is known of each state, by id. The newest states may be missing.
    known: List<Known>,
    /// The first of them lead to the starts, from no state and at no cost.
    pub(super) steps: List<Step<C>>,
    starts: usize,
    /// How the search has ended, once it has. After `Ok` the region has every solution, and after `Overflow` every one whose
    /// cost does not overflow.
    ending: Option<Result<(), Reason>>,
}

#[derive(Clone)]
enum Known {
    Seen,
    Goal,
    /// It has the steps of these numbers.
    Expanded(Range<u32>),
}

#[derive(Clone, Copy)]
pub(super) struct Step<C> {
    pub(super) to: u32,
    pub(super) cost: C,
}

impl<C: Cost> Region<C> {
    /// Whether a solution of this cost may be given: none that lies outside the region is cheaper.
    pub(super) fn vouches_for(&self, cost: C) -> bool {
        let is_whole = matches!(self.ending, Some(Ok(()) | Err(Reason::Overflow)));
        is_whole || !self.slack.of_choices::<C>().exceeds(cost, self.bound)
    }

    pub(super) fn is_goal(&self, id: usize) -> bool {
        matches!(self.known.get(id), Some(Known::Goal))
    }

    /// The numbers of the steps from a state, or of those to the starts.
    pub(super) fn steps_from(&self, id: Option<usize>) -> Range<usize> {
        match id.map(|id| self.known.get(id)) {
            None => 0..self.starts,
            Some(Some(Known::Expanded(steps))) => steps.start as usize..steps.end as usize,
            Some(_) => 0..0,
        }
    }
}

impl<P: Problem<C>, C: Cost> Mapping<P, C> {
    pub(super) fn new(problem: &P, monitor: &Monitor<C>) -> Self {
        let search = BestFirst::new(problem, Order::AStar, Needs::Ids, monitor);
        let (slack, (known, steps)) = (search.open.slack, Default::default());
        let region = Region { len: 0, bound: C::ZERO, slack, known, steps, starts: 0, ending: None };
        Self { search, region }
    }

    /// Grows up to the first goal, and on each later call to twice its size. It says whether it grew. A limit that
    /// cuts that short is the error of the next call, so that the solutions found by then are given first.
    pub(super) fn grow(&mut self, problem: &P, monitor: &mut Monitor<C>) -> Result<bool, Reason> {
        if let Some(ending) = self.region.ending {
            return ending.map(|()| false);
        }
        self.region.ending = match self.expand_more(problem, monitor) {
            Ok(true) => None,
            ended => Some(ended.map(drop)),
        };
        let Self { search, region } = self;
        (region.len, region.bound, region.slack) =
            (search.visited.len(), search.open.bound, search.open.slack);
        Ok(true)
    }

    /// Expands the states for one call of `grow`, and says whether the search can go on.
    fn expand_more(&mut self, problem: &P, monitor: &mut Monitor<C>) -> Result<bool, Reason> {
        let rules = Plain { problem, ranks: &problem.ranking() };
        let (is_new, enough) = (self.region.len == 0, 2 * monitor.counts.expanded);
        if is_new {
            self.search.add_starts(&rules, monitor)?;
            for start in 0..self.search.visited.len() {
                monitor.push(&mut self.region.steps, Step { to: start as u32, cost: C::ZERO })?;
            }
            self.region.starts = self.search.visited.len();
        }
        while let Some(id) = self.search.open.close_next(self.search.visited.notes_mut(), monitor)? {
            while self.region.known.len() <= id {
                monitor.push(&mut self.region.known, Known::Seen)?;
            }
            if problem.is_goal(&self.search.visited.states()[id]) {
                self.region.known[id] = Known::Goal;
            } else {
                let before = monitor.counts.generated;
                self.search.relax_steps(id, &rules, monitor)?;
                self.list_steps(id, problem, rules.ranks, monitor)?;
                if self.region.steps_from(Some(id)).len() as u64 != monitor.counts.generated - before {
                    return Err(Reason::MissingStep);
                }
            }
            if if is_new { self.region.is_goal(id) } else { monitor.counts.expanded > enough } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks again for the steps from `id`, which has just been expanded, and stores them unless they are known.
    fn list_steps(
        &mut self,
        id: usize,
        problem: &P,
        ranks: &impl Ranks<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let (visited, Region { known, steps, .. }) = (&self.search.visited, &mut self.region);
        if !matches!(known[id], Known::Seen) {
            return Ok(());
        }
        let (first, mut status) = (steps.len() as u32, Ok(()));
        priced_steps(problem, &visited.states()[id], |_, next, cost| {
            let to = visited.find_with(&next, ranks).ok_or(Reason::MissingStep);
            status = status.and(to).and_then(|to| monitor.push(steps, Step { to: to as u32, cost }));
        })?;
        status?;
        known[id] = Known::Expanded(first..steps.len().try_into().map_err(|_| Reason::Memory)?);
        Ok(())
    }

    /// The solution that takes the steps of these numbers, the first of which leads to its start.
    pub(super) fn solution(&self, steps: &[usize], problem: &P) -> Result<SolutionOf<P, C>, Reason> {
        let (states, all) = (self.search.visited.states(), &self.region.steps);
        let mut named = steps.array_windows().map(|&[before, step]| {
            let Step { to, cost } = all[step];
            let siblings = &all[self.region.steps_from(Some(all[before].to as usize)).start..step];
            let earlier = siblings.iter().filter(|other| other.to == to && other.cost == cost).count();
            NamedStep { to: &states[to as usize], cost, earlier }
        });
        Solution::along(problem, states[all[steps[0]].to as usize].clone(), &mut named)
    }
}
