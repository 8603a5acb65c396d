//! Keeping the rounding of real costs from making A* do more work than it would in exact arithmetic.

use super::{BestPath, OpenList, Order};
use crate::problem::{Arithmetic, Cost, Problem, Slack, usable};
use crate::run::Monitor;
use crate::store::{ROOT, Visited};

impl<C: Cost> OpenList<C> {
    /// `total`, or the current bound if only rounding tells them apart. The two then tie, and the precedence can prefer the
    /// state that is nearer to a goal.
    ///
    /// It allows only for the steps of the path to the state of `id`. That may be a goal, and must tie with the best by its own length.
    pub(super) fn snapped(&self, total: C, id: usize) -> C {
        let ties = C::IS_REAL
            && !matches!(self.order, Order::Dijkstra)
            && Slack::of_rounding::<C>(0.0, self.depth(id)).ties(total, self.bound);
        if ties { self.bound } else { total }
    }

    /// Whether the state of `id` is closed, and only rounding makes a new path there cheaper, so that it need not be reopened.
    ///
    /// With a consistent estimate A* closes each state at its least cost, so any later gain is a rounding error. Once the
    /// estimate has proved inconsistent, small gains may be real and add up. A ceiling or a depth limit needs each one too.
    #[inline]
    pub(super) fn gains_only_rounding<P: Problem<C>>(
        &mut self,
        visited: &Visited<P::State, BestPath<C>>,
        id: usize,
        BestPath { cost, parent, .. }: BestPath<C>,
        total: C,
        problem: &P,
        monitor: &Monitor<C>,
    ) -> bool {
        let may_skip = total < self.bound
            && matches!(self.order, Order::AStar)
            && !self.is_inconsistent
            && parent != ROOT;
        if !may_skip || problem.max_cost().is_some() || monitor.limits().depth.is_some() {
            return false;
        }
        let (paths, [real_cost, total]) = (visited.notes(), [cost, total].map(C::to_real));
        let before = usable(problem.estimate(&visited.states[parent as usize])).to_real();
        let step = real_cost - { paths[parent as usize].cost }.to_real();
        self.is_inconsistent = !self.slack.is_consistent(before, step, total - real_cost, total);
        let ties = |known: C| self.slack.may_tie(total, total + (known.to_real() - real_cost));
        !self.is_inconsistent && paths[id].closed_cost().is_some_and(ties)
    }
}
