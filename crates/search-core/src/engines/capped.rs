//! Breadth-first search under a ceiling on the cost, for every engine and walk that counts steps.
//!
//! The fewest steps to a state may cost too much to go on from. So a state is entered again whenever more steps
//! reach it for less, as in the algorithm of Bellman and Ford.

use std::hash::Hash;

use crate::problem::{Cost, Problem, Slack, priced_steps};
use crate::run::{Interrupt, List, Monitor, NamedStep, Reason, Resumed, Solution};
use crate::store::{Entry, ROOT, Ranks, Visited, path_to};

/// The [work](crate::run::Pausable::Work) of an engine that counts steps, under a ceiling on the cost.
pub struct Capped<S, C> {
    /// Each state with its latest visit, which costs least.
    pub(crate) visited: Visited<S, u32>,
    /// In the order of their steps.
    visits: List<Visit<C>>,
    /// For each state, its first visit, which has the fewest steps.
    first_visits: List<u32>,
    has_starts: bool,
    /// How many visits have been expanded.
    expanded: usize,
    /// How many states have been given.
    pub(crate) given: usize,
}

opaque_debug!([S, C] Capped<S, C>);

#[derive(Clone, Copy)]
struct Visit<C> {
    id: u32,
    parent: u32,
    depth: u32,
    step: C,
    cost: C,
}

impl<S, C> Default for Capped<S, C> {
    fn default() -> Self {
        let (visits, first_visits) = (List::new(), List::new());
        Self { visited: Visited::default(), visits, first_visits, has_starts: false, expanded: 0, given: 0 }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Capped<S, C> {
    /// The solution of fewest steps among those within the ceiling.
    #[inline(never)]
    pub(crate) fn solve<P>(&mut self, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C>
    where
        P: Problem<C, State = S>,
    {
        let ranks = &problem.ranking();
        while let Some(id) = self.next(problem, ranks, monitor)? {
            if problem.is_goal(&self.visited.states()[id]) {
                return Ok(Some(self.solution(id, problem)?));
            }
        }
        Ok(None)
    }

    /// The id of the next state within the ceiling, by fewest steps.
    pub(crate) fn next<P>(
        &mut self,
        problem: &P,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<usize>, Interrupt>
    where
        P: Problem<C, State = S>,
    {
        if !std::mem::replace(&mut self.has_starts, true) {
            let visit = Visit { id: 0, parent: ROOT, depth: 0, step: C::ZERO, cost: C::ZERO };
            problem
                .starts()
                .into_iter()
                .try_for_each(|start| self.enter(start, visit, Slack::default(), ranks, monitor))?;
        }
        while self.given == self.first_visits.len() {
            let Some(&Visit { id, depth, cost, .. }) = self.visits.get(self.expanded) else {
                return Ok(None);
            };
            monitor.proved_steps(depth as usize + 1);
            monitor.descend(depth as usize + 1)?;
            monitor.pause_or_expand()?;
            let (from, parent) = (self.visited.states()[id as usize].clone(), self.expanded as u32);
            let (slack, mut status) = (Slack::of(problem, depth as usize + 1), Ok(()));
            self.expanded += 1;
            let priced = priced_steps(problem, &from, |_, next, step| {
                monitor.generated(1);
                status = status.and_then(|()| match step.plus(cost) {
                    cost if slack.exceeds_ceiling(problem, cost.unwrap_or(C::INFINITY)) => monitor.tick(),
                    Some(cost) => self.enter(
                        next,
                        Visit { id, parent, depth: depth + 1, step, cost },
                        slack,
                        ranks,
                        monitor,
                    ),
                    None => Err(Reason::Overflow),
                });
            });
            priced.map_err(Reason::from).and(status)?;
        }
        self.given += 1;
        Ok(Some(self.given - 1))
    }

    fn enter(
        &mut self,
        state: S,
        visit: Visit<C>,
        slack: Slack,
        ranks: &impl Ranks<S>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let place = u32::try_from(self.visits.len() + 1).map_err(|_| Reason::Memory)? - 1;
        monitor.memory.grow(&mut self.visits, 1)?;
        let id = match self.visited.insert_with(state, place, ranks, monitor)? {
            Entry::New(id) => monitor.memory.push(&mut self.first_visits, place).map(|()| id)?,
            Entry::Known(id) => {
                let latest = &mut self.visits[self.visited.notes()[id] as usize];
                if !slack.is_less(visit.cost, latest.cost) {
                    return Ok(());
                }
                // One visit in each layer is enough, and those of this layer have not been expanded.
                if latest.depth == visit.depth {
                    *latest = Visit { id: id as u32, ..visit };
                    return Ok(());
                }
                id
            }
        };
        self.visited.notes_mut()[id] = place;
        self.visits.push(Visit { id: id as u32, ..visit });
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
        let path = path_to(
            self.first_visits[id] as usize,
            |place| self.visits[place].parent,
            |place| self.visits[place],
        )?;
        let state = |visit: &Visit<C>| &self.visited.states()[visit.id as usize];
        let steps =
            path[1..].iter().map(|visit| NamedStep { to: state(visit), cost: visit.step, earlier: 0 });
        Solution::along(problem, state(&path[0]).clone(), steps)
    }
}
