//! All that is known around the goals, which is the same for every start.

use std::collections::VecDeque;
use std::hash::Hash;

use super::filter::Filter;
use super::side::{Root, Side};
use crate::engines::promises::confirm_goal;
use crate::problem::{Cost, Direction, Problem, Reverse};
use crate::run::{Interrupt, Monitor, Reason};

pub struct GoalSide<S> {
    pub(super) side: Side<S>,
    /// One for each layer beyond the exact ones. It holds every state of that layer.
    pub(super) filters: VecDeque<Filter>,
    /// The next filter, while it is being filled.
    pub(super) filling: Option<Filling>,
    /// The states that were generated for the last layer.
    pub(super) last_work: f64,
    /// How many more states have been generated from the starts than from the goals, in all searches so far.
    pub(super) credit: f64,
    /// What it is charged against the memory limit.
    pub(super) bytes: usize,
}

pub(super) struct Filling {
    pub(super) filter: Filter,
    /// The roots beneath which it is complete, and the states that were generated for them.
    pub(super) done: usize,
    pub(super) work: f64,
}

impl<S: Clone + Eq + Hash> GoalSide<S> {
    pub(super) fn new<C: Cost>(
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let (reverse, available) = (problem.reverse().ok_or(Reason::NotReversible)?, monitor.available());
        let goals = reverse.goals().into_iter().map(|goal| confirm_goal(problem, &goal).map(|()| goal));
        let side = Side::new(Direction::Backward, goals, problem, monitor)?;
        let (last_work, bytes) = (side.roots.len() as f64, available.saturating_sub(monitor.available()));
        Ok(Self { side, filters: VecDeque::new(), filling: None, last_work, credit: 0.0, bytes })
    }

    /// Charges it to a further search, and says whether that can use it. It cannot if the first goal is no goal of
    /// `problem`, or if it does not fit in the memory.
    pub(super) fn take_up<C: Cost>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        if !self.side.keys().first().is_some_and(|goal| problem.is_goal(goal))
            || monitor.reserve(self.bytes).is_err()
        {
            return Ok(false);
        }
        // A limit may have stopped the last search while the index was being rebuilt.
        self.charging(monitor, |goals, monitor| goals.side.finish_index(monitor)).map(|()| true)
    }

    /// The steps to the furthest layer that is known, exactly or by a filter.
    pub(super) fn depth(&self) -> usize {
        self.side.depth() + self.filters.len()
    }

    /// The filter of the layer at `distance`, unless that is exact or unknown.
    pub(super) fn filter(&self, distance: usize) -> Option<&Filter> {
        self.filters.get(distance.wrapping_sub(self.side.depth() + 1))
    }

    /// Adds an exact layer, which replaces its filter if it has one.
    pub(super) fn grow<C: Cost>(
        &mut self,
        problem: &impl Problem<C, State = S>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        self.charging(monitor, |goals, monitor| {
            goals.side.grow(problem, monitor)?;
            match goals.filters.pop_front() {
                Some(filter) => filter.free(&mut monitor.memory),
                None => goals.last_work = goals.side.roots.len() as f64,
            }
            Ok(())
        })
    }

    /// The roots of the next filter, and that filter. A new one has so many `bytes`.
    pub(super) fn filling(
        &mut self,
        bytes: usize,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(&[Root<S>], &mut Filling), Reason> {
        let filling = if let Some(filling) = self.filling.take() {
            filling
        } else {
            let filter = self.charging(monitor, |_, monitor| Filter::new(bytes, &mut monitor.memory))?;
            Filling { filter, done: 0, work: 0.0 }
        };
        Ok((&self.side.roots, self.filling.insert(filling)))
    }

    /// Counts so many generated states towards the filter that is being filled.
    pub(super) fn book_filling(&mut self, work: f64) {
        self.credit -= work;
        self.filling.iter_mut().for_each(|filling| filling.work += work);
    }

    pub(super) fn finish_filter(&mut self) {
        if let Some(Filling { filter, work, .. }) = self.filling.take() {
            self.filters.push_back(filter);
            self.last_work = work;
        }
    }

    /// Runs `job`, and counts the memory that this reserves or releases as this side's.
    fn charging<C: Cost, T>(
        &mut self,
        monitor: &mut Monitor<C>,
        job: impl FnOnce(&mut Self, &mut Monitor<C>) -> T,
    ) -> T {
        let available = monitor.available();
        let result = job(self, monitor);
        self.bytes = (self.bytes.saturating_add(available)).saturating_sub(monitor.available());
        result
    }
}
