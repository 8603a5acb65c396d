//! The depth-first search that keeps its path and a transposition table.

use std::hash::Hash;

use super::Measure;
use super::bounds::Iteration;
use super::horizon::TopCensus;
use super::subtrees::{Root, Subtrees};
use crate::problem::{DEAD_END, Problem};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Path, Stack, Transpositions, Visit};

/// Depths beyond this are counted together.
const DEEPEST_COUNTED: usize = 4096;

/// Why the top has returned.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// Its path ends in an optimal goal.
    Goal,
    /// It has handed over enough subtrees, or used up the budget.
    Break,
    /// It has nothing left to visit.
    End,
}

pub(super) struct Top<S> {
    stack: Stack<S>,
    path: Path<S>,
    table: Transpositions<S>,
    horizon: usize,
    /// The one subtree that is known to have a goal. It is then searched here, and all others are skipped.
    wanted: Option<Root<S>>,
    /// A total that is cut off matters only if it is at most this, which is one less than the least so far.
    /// That makes the test a single comparison.
    cut_threshold: u64,
    entered: Vec<u64>,
    dropped: u64,
    met_depth_limit: bool,
    /// The callback of `successors` cannot return an error, so it is kept here.
    status: Result<(), Reason>,
}

impl<S: Clone + Eq + Hash> Top<S> {
    pub(super) fn new(monitor: &Monitor) -> Self {
        Self {
            stack: Stack::new(),
            path: Path::new(),
            table: Transpositions::new(monitor),
            horizon: usize::MAX,
            wanted: None,
            cut_threshold: u64::MAX,
            entered: Vec::new(),
            dropped: 0,
            met_depth_limit: false,
            status: Ok(()),
        }
    }

    pub(super) fn census(&self) -> TopCensus<'_> {
        let (table_states, is_table_full) = (self.table.capacity(), self.table.is_full());
        TopCensus { entered: &self.entered, dropped: self.dropped, table_states, is_table_full }
    }

    pub(super) fn into_path(self) -> Vec<S> {
        self.path.into_states()
    }

    /// Starts over, with the starts that are within the bound.
    pub(super) fn begin<P: Problem<State = S>, M: Measure<P>>(
        &mut self,
        problem: &P,
        iteration: &mut Iteration,
        horizon: Option<usize>,
        wanted: Option<Root<S>>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        while self.stack.pop(monitor).is_some() {}
        self.table.next_iteration();
        self.entered.clear();
        self.status = Ok(());
        if wanted.is_some() {
            (iteration.bound, iteration.budget_end) = (iteration.proved, u64::MAX);
        }
        (self.horizon, self.wanted, self.cut_threshold, self.dropped) =
            (horizon.unwrap_or(usize::MAX), wanted, u64::MAX, 0);
        for state in problem.starts() {
            match M::estimate(problem, &state) {
                DEAD_END => {}
                total if total <= iteration.bound => {
                    self.stack.push(Visit { state, cost: 0, depth: 0 }, monitor)?;
                }
                total => iteration.cut_at(total),
            }
            monitor.tick()?;
        }
        self.stack.order_from(0);
        Ok(())
    }

    pub(super) fn search<P: Problem<State = S>, M: Measure<P>>(
        &mut self,
        problem: &P,
        iteration: &mut Iteration,
        subtrees: &mut Subtrees<S>,
        monitor: &mut Monitor,
    ) -> Result<Event, Interrupt> {
        let has_table = !self.table.is_absent();
        while !iteration.is_over_budget(monitor) {
            monitor.pause_point()?;
            let Some(visit) = self.stack.pop(monitor) else {
                return match self.wanted {
                    _ if self.met_depth_limit => Err(Reason::Depth.into()),
                    Some(_) => Err(Reason::MissingStep.into()),
                    None => Ok(Event::End),
                };
            };
            let is_skipped = |root: &Root<S>| {
                visit.depth == self.horizon && (root.cost, &root.state) != (visit.cost, &visit.state)
            };
            if self.wanted.as_ref().is_some_and(is_skipped)
                || (has_table && !self.table.enter(&visit.state, visit.cost, monitor)?)
            {
                self.dropped += 1;
                monitor.tick()?;
                continue;
            }
            self.path.enter(visit.depth, &visit.state, monitor)?;
            if self.path.cycle_check_is_due()
                && let Some(repeat) = self.path.first_repeat(monitor)?
            {
                self.dropped += 1;
                self.stack.abandon(repeat, monitor);
                monitor.tick()?;
                continue;
            }
            self.count(visit.depth);
            if monitor.descend(visit.depth).is_err() {
                // A goal within this same bound is still optimal, so the iteration goes on.
                self.met_depth_limit = true;
                monitor.tick()?;
            } else if problem.is_goal(&visit.state) {
                if iteration.accepts(visit.cost) {
                    return Ok(Event::Goal);
                }
            } else if visit.depth != self.horizon || self.wanted.is_some() {
                self.expand::<P, M>(problem, &visit, iteration, monitor)?;
            } else if subtrees.add(
                Root { state: visit.state, parent: self.path.parent().clone(), cost: visit.cost },
                monitor,
            )? {
                break;
            }
        }
        Ok(Event::Break)
    }

    #[inline(always)]
    fn count(&mut self, depth: usize) {
        match self.entered.get_mut(depth.min(DEEPEST_COUNTED)) {
            Some(entered) => *entered += 1,
            None => self.entered.push(1),
        }
    }

    /// Stacks the successors that are within the bound.
    #[inline(always)]
    fn expand<P: Problem<State = S>, M: Measure<P>>(
        &mut self,
        problem: &P,
        from: &Visit<S>,
        iteration: &mut Iteration,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let (parent, siblings, bound) = (self.path.parent().clone(), self.stack.len(), iteration.bound);
        let (mut generated, mut status) = (0, Ok(()));
        problem.successors(
            &from.state,
            #[inline(always)]
            |label, state| {
                generated += 1;
                status = status.and_then(|()| monitor.within_step(generated));
                if status.is_err() || state == parent || state == from.state {
                    return;
                }
                self.table.prefetch(&state);
                let (step, estimate) = (M::cost(problem, &from.state, &label), M::estimate(problem, &state));
                if estimate == DEAD_END {
                    return;
                }
                let Some(cost) = from.cost.checked_add(step) else {
                    return self.cut_off(state, u64::MAX, u64::MAX, iteration, monitor);
                };
                let Some(total) = cost.checked_add(estimate) else {
                    return self.cut_off(state, cost, u64::MAX, iteration, monitor);
                };
                if total > bound {
                    if total <= self.cut_threshold {
                        self.cut_off(state, cost, total, iteration, monitor);
                    }
                // A cycle of free steps would never reach the bound.
                } else if step > 0 || self.is_new_on_path(&state, monitor) {
                    status = self.stack.push(Visit { state, cost, depth: from.depth + 1 }, monitor);
                }
            },
        );
        monitor.generated(generated);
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
    fn cut_off(&mut self, state: S, cost: u64, total: u64, iteration: &mut Iteration, monitor: &mut Monitor) {
        if total <= self.cut_threshold
            && !self.table.knows_cheaper(&state, cost)
            && self.is_new_on_path(&state, monitor)
        {
            iteration.cut_at(total);
            self.cut_threshold = total - 1;
        }
    }

    fn is_new_on_path(&mut self, state: &S, monitor: &mut Monitor) -> bool {
        self.path.stays_simple(state, monitor).inspect_err(|&reason| self.status = Err(reason)) == Ok(true)
    }
}
