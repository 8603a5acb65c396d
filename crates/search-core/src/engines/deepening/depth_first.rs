//! One iteration: a depth-first search of the paths within a bound, which drops cycles and duplicates.

use std::hash::Hash;

use super::bounds::Iteration;
use super::probing::Probing;
use crate::problem::{Arithmetic, Cost, Problem, Slack, priced_steps, safe_estimate};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Path, Stack, Transpositions, Visit};

pub(super) struct DepthFirst<S, A> {
    stack: Stack<S, A>,
    pub(super) path: Path<S>,
    table: Transpositions<S, A>,
    has_table: bool,
    pub(super) probing: Probing,
    /// A total that is cut off matters only if it is at most this: the least so far, or for whole numbers one less.
    /// That makes the test a single comparison.
    cut_threshold: A,
    /// The most steps of any path so far. It is kept only for costs that are rounded.
    pub(super) deepest: usize,
    pub(super) met_depth_limit: bool,
    /// The callback of `successors` cannot return an error, so it is kept here.
    status: Result<(), Reason>,
}

impl<S: Clone + Eq + Hash, A: Cost> DepthFirst<S, A> {
    pub(super) fn new(monitor: &mut Monitor<impl Cost>) -> Self {
        let table = Transpositions::new(monitor);
        Self {
            stack: Stack::new(),
            path: Path::new(),
            has_table: !table.is_absent(),
            table,
            probing: Probing::new(),
            cut_threshold: A::INFINITY,
            deepest: 0,
            met_depth_limit: false,
            status: Ok(()),
        }
    }

    /// Starts over, with the starts that are within the bound.
    #[inline(never)]
    pub(super) fn begin<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.reset(monitor);
        for state in problem.starts() {
            match safe_estimate(problem, &state) {
                total if total == A::INFINITY => {}
                total if iteration.is_within(total) => {
                    self.stack.push(Visit { state, cost: A::ZERO, depth: 0 }, monitor)?;
                }
                total => iteration.cut_at(total),
            }
            monitor.tick()?;
        }
        self.stack.order_from(0);
        Ok(())
    }

    /// Starts over, with only this visit to make. The path must lead there.
    pub(super) fn begin_at(
        &mut self,
        visit: Visit<S, A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.reset(monitor);
        self.stack.push(visit, monitor)
    }

    fn reset(&mut self, monitor: &mut Monitor<impl Cost>) {
        while self.stack.pop(monitor).is_some() {}
        self.table.next_iteration();
        (self.cut_threshold, self.status) = (A::INFINITY, Ok(()));
    }

    /// Goes on until the path ends in an optimal goal, and says whether it does. It gives up when the budget is spent.
    ///
    /// `problem` is a reference or the like. The loop gets it by value, which lets it keep its fields in registers.
    #[inline(never)]
    pub(super) fn find_goal<P: Problem<A, State = S>>(
        &mut self,
        problem: P,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Interrupt> {
        while let Some(visit) = self.enter_next(iteration, monitor)? {
            if !problem.is_goal(&visit.state) {
                self.expand(&problem, &visit, iteration, monitor)?;
            } else if iteration.accepts(visit.cost) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Backtracks to the next state that is worth a visit, and makes it the end of the path.
    #[inline(always)]
    pub(super) fn enter_next(
        &mut self,
        iteration: &Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Visit<S, A>>, Interrupt> {
        while !iteration.is_over_budget(monitor) {
            monitor.pause_point()?;
            let Some(visit) = self.stack.pop(monitor) else { break };
            if !self.is_duplicate(&visit, iteration.slack, monitor)? && !self.closes_cycle(&visit, monitor)? {
                if !A::IS_EXACT {
                    self.deepest = self.deepest.max(visit.depth);
                }
                if monitor.descend(visit.depth).is_ok() {
                    return Ok(Some(visit));
                }
                // A goal within this same bound is still optimal, so the iteration goes on.
                self.met_depth_limit = true;
            }
            monitor.tick()?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn is_duplicate(
        &mut self,
        visit: &Visit<S, A>,
        slack: Slack,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        let expanded = monitor.expanded();
        if !self.has_table || self.probing.skips(visit.depth, expanded) {
            return Ok(false);
        }
        let is_duplicate = !self.table.enter(&visit.state, visit.cost, slack, monitor)?;
        self.probing.record(visit.depth, is_duplicate, expanded);
        Ok(is_duplicate)
    }

    /// Appends the state to the path. If the path is found to repeat itself, all below the repeat is dropped.
    #[inline(always)]
    fn closes_cycle(
        &mut self,
        visit: &Visit<S, A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Reason> {
        self.path.enter(visit.depth, &visit.state, monitor)?;
        if self.path.cycle_check_is_due()
            && let Some(repeat) = self.path.first_repeat(monitor)?
        {
            self.stack.abandon(repeat, monitor);
            return Ok(true);
        }
        Ok(false)
    }

    /// Stacks the successors that are within the bound.
    #[inline(always)]
    pub(super) fn expand<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        from: &Visit<S, A>,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let (parent, siblings) = (self.path.parent().clone(), self.stack.len());
        let Iteration { bound, slack, .. } = *iteration;
        let (mut generated, mut status) = (0, Ok(()));
        let priced = priced_steps(
            problem,
            &from.state,
            #[inline(always)]
            |_, state, step| {
                generated += 1;
                status = status.and_then(|()| monitor.within_step(generated));
                if status.is_err() || state == parent || state == from.state {
                    return;
                }
                let estimate = safe_estimate(problem, &state);
                if estimate == A::INFINITY {
                    return;
                }
                let Some(cost) = step.plus(from.cost) else {
                    return self.cut_off(state, A::INFINITY, A::INFINITY, iteration, monitor);
                };
                if !A::IS_EXACT && Slack::of(problem, from.depth + 1).exceeds_ceiling(problem, cost) {
                    return;
                }
                let Some(total) = cost.plus(estimate) else {
                    return self.cut_off(state, cost, A::INFINITY, iteration, monitor);
                };
                if slack.exceeds(total, bound) {
                    if A::HAS_LOOSE_ORDER || total <= self.cut_threshold {
                        self.cut_off(state, cost, total, iteration, monitor);
                    }
                // A cycle of free steps would never reach the bound.
                } else if (if A::IS_EXACT { step > A::ZERO } else { slack.exceeds(cost, from.cost) })
                    || self.is_new_on_path(&state, monitor)
                {
                    status = self.stack.push(Visit { state, cost, depth: from.depth + 1 }, monitor);
                }
            },
        );
        monitor.generated(generated);
        priced?;
        status?;
        self.stack.order_from(siblings);
        self.status
    }

    /// Lets `total` set the next bound, unless it belongs to a detour. So a finite space runs out of bounds.
    #[cold]
    #[inline(never)]
    #[allow(
        clippy::needless_pass_by_value,
        reason = "a reference would force the caller's state into memory"
    )]
    fn cut_off(
        &mut self,
        state: S,
        cost: A,
        total: A,
        iteration: &mut Iteration<A>,
        monitor: &mut Monitor<impl Cost>,
    ) {
        if iteration.least_cut.is_none_or(|least| iteration.raised_to(total) < least)
            && !self.table.knows_cheaper(&state, cost, iteration.slack)
            && self.is_new_on_path(&state, monitor)
        {
            iteration.cut_at(total);
            self.cut_threshold = if A::IS_WHOLE { A::from_units(total.to_units() - 1) } else { total };
        }
    }

    fn is_new_on_path(&mut self, state: &S, monitor: &mut Monitor<impl Cost>) -> bool {
        self.path.stays_simple(state, monitor).inspect_err(|&reason| self.status = Err(reason)) == Ok(true)
    }
}
