//! Breadth-first search under a ceiling on the cost, for every engine and walk that counts steps.
//!
//! The fewest steps to a state may cost too much to go on from. So a state is entered again whenever more steps
//! reach it for less, as in the algorithm of Bellman and Ford.

use std::hash::Hash;

use crate::memory::List;
use crate::problem::{Cost, Problem, Slack};
use crate::run::{Interrupt, Monitor, NamedStep, Reason, Resumed, Solution};
use crate::store::{Entry, HasParent, ROOT, Ranks, Visited, ids_to};

/// The [work](crate::run::Pausable::Work) of an engine that counts steps: its own, or else a search under a ceiling.
pub struct OrCapped<W, S, C> {
    pub(crate) own: W,
    capped: Option<Box<Capped<S, C>>>,
}

opaque_debug!([W, S, C] OrCapped<W, S, C>);

impl<W: Default, S, C> Default for OrCapped<W, S, C> {
    fn default() -> Self {
        Self { own: W::default(), capped: None }
    }
}

impl<W, S: Clone + Eq + Hash, C: Cost> OrCapped<W, S, C> {
    /// Goes on with the engine's own `search`, unless `problem` has a ceiling. Then a [`Capped`] search runs in its place.
    pub(crate) fn unless_capped<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
        search: impl FnOnce(&mut W, &mut Monitor<C>) -> Resumed<P, C>,
    ) -> Resumed<P, C> {
        match problem.max_cost() {
            None => search(&mut self.own, monitor),
            Some(_) => Capped::solve(&mut self.capped, problem, monitor),
        }
    }
}

/// A breadth-first search that leaves out the paths above the ceiling. It gives states one at a time, by fewest steps.
pub(crate) struct Capped<S, C> {
    /// Each state with its latest visit, which costs least.
    pub(crate) visited: Visited<S, u32>,
    /// In the order of their steps.
    pub(crate) visits: List<CappedPath<C>>,
    /// For each state, its first visit, which has the fewest steps.
    pub(crate) first_visits: List<u32>,
    /// How many visits have been expanded.
    expanded: usize,
    /// How many states have been given.
    pub(crate) given: usize,
}

/// A path to a state, by its last step.
#[derive(Clone, Copy)]
pub(crate) struct CappedPath<C> {
    pub(crate) id: u32,
    /// The place among the visits of the path that it extends.
    parent: u32,
    depth: u32,
    step: C,
    cost: C,
}

impl<C: Copy> HasParent for CappedPath<C> {
    fn parent(self) -> u32 {
        self.parent
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Capped<S, C> {
    pub(crate) fn new() -> Self {
        let (visited, visits, first_visits) = Default::default();
        Self { visited, visits, first_visits, expanded: 0, given: 0 }
    }

    /// The solution of fewest steps among those within the ceiling.
    #[inline(never)]
    fn solve<P: Problem<C, State = S>>(
        work: &mut Option<Box<Self>>,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        let (search, ranks) = (work.get_or_insert_with(|| Box::new(Self::new())), &problem.ranking());
        search.visited.grow_in_slices(ranks, monitor)?;
        while let Some(id) = search.next(problem, ranks, monitor)? {
            if problem.is_goal(&search.visited.states()[id]) {
                return Ok(Some(search.solution(id, problem)?));
            }
        }
        Ok(None)
    }

    /// The id of the next state within the ceiling, by fewest steps.
    pub(crate) fn next(
        &mut self,
        problem: &impl Problem<C, State = S>,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<usize>, Interrupt> {
        if self.visits.is_empty() {
            let visit = CappedPath { id: 0, parent: ROOT, depth: 0, step: C::ZERO, cost: C::ZERO };
            for start in problem.starts() {
                self.enter(start, visit, Slack::default(), ranks, monitor)?;
            }
        }
        while self.given == self.first_visits.len() {
            let Some(&CappedPath { id, depth, cost, .. }) = self.visits.get(self.expanded) else {
                return Ok(None);
            };
            let (depth, parent) = (depth + 1, self.expanded as u32);
            monitor.proved_steps(depth as usize);
            monitor.descend(depth as usize)?;
            monitor.pause_or_expand()?;
            let (from, slack) =
                (self.visited.states()[id as usize].clone(), Slack::of(problem, depth as usize));
            self.expanded += 1;
            monitor.each_priced_successor(problem, &from, |step, next, monitor| match step.plus(cost) {
                cost if slack.exceeds_ceiling(problem, cost.unwrap_or(C::INFINITY)) => Ok(()),
                Some(cost) => {
                    self.enter(next, CappedPath { id, parent, depth, step, cost }, slack, ranks, monitor)
                }
                None => Err(Reason::Overflow),
            })?;
        }
        self.given += 1;
        Ok(Some(self.given - 1))
    }

    /// Queues `visit` to `state`, unless an earlier visit there cost no more.
    fn enter(
        &mut self,
        state: S,
        visit: CappedPath<C>,
        slack: Slack,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let place = u32::try_from(self.visits.len() + 1).map_err(|_| Reason::Memory)? - 1;
        monitor.memory.grow(&mut self.visits, 1)?;
        let id = match self.visited.insert_with(state, place, ranks, monitor)? {
            Entry::New(id) => monitor.push(&mut self.first_visits, place).map(|()| id)?,
            Entry::Known(id) => {
                let latest = &mut self.visits[self.visited.notes()[id] as usize];
                if !slack.is_less(visit.cost, latest.cost) {
                    return Ok(());
                }
                // One visit in each layer is enough, and those of this layer have not been expanded.
                if latest.depth == visit.depth {
                    *latest = CappedPath { id: id as u32, ..visit };
                    return Ok(());
                }
                id
            }
        };
        self.visited.notes_mut()[id] = place;
        self.visits.push(CappedPath { id: id as u32, ..visit });
        Ok(())
    }

    /// The fewest steps to a state that has been given.
    pub(crate) fn depth(&self, id: usize) -> usize {
        self.visits[self.first_visits[id] as usize].depth as usize
    }

    /// The path of fewest steps to a state that has been given.
    pub(crate) fn solution<P>(&self, id: usize, problem: &P) -> Result<Solution<S, P::Label, C>, Reason>
    where
        P: Problem<C, State = S>,
    {
        let path = ids_to(&self.visits, self.first_visits[id] as usize)?;
        let state = |place: usize| &self.visited.states()[self.visits[place].id as usize];
        let step = |&place: &usize| NamedStep { to: state(place), cost: self.visits[place].step, earlier: 0 };
        Solution::along(problem, state(path[0]).clone(), &mut path[1..].iter().map(step))
    }
}
