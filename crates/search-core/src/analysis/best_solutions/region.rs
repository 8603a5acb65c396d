//! The states that A* has expanded, as a graph that grows. Its states and steps keep their numbers.

use std::hash::Hash;
use std::ops::Range;

use crate::engines::AStar;
use crate::engines::best_first::{BestFirst, Rules};
use crate::problem::{Cost, Problem, Slack, priced_steps};
use crate::run::{List, Monitor, NamedStep, Reason, Solution};
use crate::store::{Needs, Ranks};

pub(super) struct Region<S: Clone + Eq + Hash, C> {
    search: BestFirst<S, C>,
    /// What is known of each state, by id. The newest states may be missing.
    places: List<Place>,
    /// The first of them lead to the starts, from no state and at no cost.
    pub(super) steps: List<Step<C>>,
    starts: usize,
    stage: Stage,
}

#[derive(Clone)]
enum Place {
    Seen,
    Goal,
    Expanded(Range<u32>),
}

#[derive(Clone, Copy)]
pub(super) struct Step<C> {
    pub(super) to: u32,
    pub(super) cost: C,
}

#[derive(Clone, Copy)]
enum Stage {
    New,
    Growing,
    Stopped(Reason),
    /// It has every solution, or every one whose cost does not overflow.
    Whole(Result<(), Reason>),
}

impl<S: Clone + Eq + Hash, C: Cost> Region<S, C> {
    pub(super) fn new(problem: &impl Problem<C>, monitor: &Monitor<C>) -> Self {
        let search = BestFirst::new(Needs::Ids, problem, monitor);
        Self { search, places: List::new(), steps: List::new(), starts: 0, stage: Stage::New }
    }

    pub(super) fn len(&self) -> usize {
        self.search.visited().states().len()
    }

    pub(super) fn slack(&self) -> Slack {
        self.search.slack()
    }

    /// Whether a solution of this cost may be given: none that lies outside the region is cheaper.
    pub(super) fn vouches_for(&self, cost: C) -> bool {
        matches!(self.stage, Stage::Whole(_))
            || !self.slack().of_choices::<C>().exceeds(cost, self.search.bound())
    }

    pub(super) fn is_goal(&self, id: usize) -> bool {
        matches!(self.places.get(id), Some(Place::Goal))
    }

    /// The numbers of the steps from a state, or of those to the starts.
    pub(super) fn steps_from(&self, id: Option<usize>) -> Range<usize> {
        match id.map(|id| self.places.get(id)) {
            None => 0..self.starts,
            Some(Some(Place::Expanded(steps))) => steps.start as usize..steps.end as usize,
            Some(_) => 0..0,
        }
    }

    /// Grows up to the first goal, and on each later call to twice its size. It says whether it grew. A limit that
    /// cuts that short is the error of the next call, so that the solutions found by then are given first.
    pub(super) fn grow<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        match self.stage {
            Stage::Stopped(reason) => return Err(reason),
            Stage::Whole(ending) => return ending.map(|()| false),
            Stage::New | Stage::Growing => {}
        }
        self.stage = match self.expand_more(problem, monitor) {
            Ok(stage) => stage,
            Err(Reason::Overflow) => Stage::Whole(Err(Reason::Overflow)),
            Err(reason) => Stage::Stopped(reason),
        };
        Ok(true)
    }

    fn expand_more<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<Stage, Reason> {
        let ranks = &problem.ranking();
        let (rules, is_new) = (Rules { problem, order: AStar, ranks }, matches!(self.stage, Stage::New));
        if is_new {
            self.search.add_starts(&rules, monitor)?;
            for start in 0..self.len() {
                monitor.memory.push(&mut self.steps, Step { to: start as u32, cost: C::ZERO })?;
            }
            self.starts = self.len();
        }
        let enough = 2 * monitor.expanded();
        while let Some(id) = self.search.close_next(&rules, monitor)? {
            while self.places.len() <= id {
                monitor.memory.push(&mut self.places, Place::Seen)?;
            }
            if problem.is_goal(&self.search.visited().states()[id]) {
                self.places[id] = Place::Goal;
            } else {
                let before = monitor.stats_at_pause().generated;
                self.search.expand(id, &rules, monitor)?;
                self.list_steps(id, problem, ranks, monitor)?;
                if self.steps_from(Some(id)).len() as u64 != monitor.stats_at_pause().generated - before {
                    return Err(Reason::MissingStep);
                }
            }
            if if is_new { self.is_goal(id) } else { monitor.expanded() > enough } {
                return Ok(Stage::Growing);
            }
        }
        Ok(Stage::Whole(Ok(())))
    }

    fn list_steps<P: Problem<C, State = S>>(
        &mut self,
        id: usize,
        problem: &P,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        if !matches!(self.places[id], Place::Seen) {
            return Ok(());
        }
        let (visited, first, mut status) = (self.search.visited(), self.steps.len() as u32, Ok(()));
        priced_steps(problem, &visited.states()[id], |_, next, cost| {
            status = status.and_then(|()| {
                let to = visited.find_with(&next, ranks).ok_or(Reason::MissingStep)? as u32;
                monitor.memory.push(&mut self.steps, Step { to, cost })
            });
        })?;
        status?;
        self.places[id] = Place::Expanded(first..self.steps.len().try_into().map_err(|_| Reason::Memory)?);
        Ok(())
    }

    /// The solution that takes the steps of these numbers, the first of which leads to its start.
    pub(super) fn solution<P>(&self, steps: &[usize], problem: &P) -> Result<Solution<S, P::Label, C>, Reason>
    where
        P: Problem<C, State = S>,
    {
        let states = self.search.visited().states();
        let named = steps.array_windows().map(|&[before, step]| {
            let Step { to, cost } = self.steps[step];
            let siblings = &self.steps[self.steps_from(Some(self.steps[before].to as usize)).start..step];
            let earlier = siblings.iter().filter(|other| other.to == to && other.cost == cost).count();
            NamedStep { to: &states[to as usize], cost, earlier }
        });
        Solution::along(problem, states[self.steps[steps[0]].to as usize].clone(), named)
    }
}
