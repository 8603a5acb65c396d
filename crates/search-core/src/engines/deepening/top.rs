//! The depth-first search that keeps its path and a transposition table.

use std::hash::Hash;

use super::bounds::Iteration;
use super::horizon::TopCensus;
use super::subtrees::{Root, Subtrees};
use crate::problem::{Arithmetic, Cost, Problem, Slack, priced_steps, usable};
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

pub(super) struct Top<S, A> {
    stack: Stack<S, A>,
    path: Path<S>,
    table: Transpositions<S, A>,
    horizon: usize,
    /// The one subtree that is known to have a goal. It is then searched here, and all others are skipped.
    wanted: Option<Root<S, A>>,
    /// A total that is cut off matters only if it is at most this: the least so far, or for whole numbers one less.
    /// That makes the test a single comparison.
    cut_threshold: A,
    /// The most steps of any path so far. It is kept only for costs that are rounded.
    pub(super) deepest: usize,
    entered: Vec<u64>,
    dropped: u64,
    met_depth_limit: bool,
    /// The callback of `successors` cannot return an error, so it is kept here.
    status: Result<(), Reason>,
}

impl<S: Clone + Eq + Hash, A: Cost> Top<S, A> {
    pub(super) fn new(monitor: &Monitor<impl Cost>) -> Self {
        Self {
            stack: Stack::new(),
            path: Path::new(),
            table: Transpositions::new(monitor),
            horizon: usize::MAX,
            wanted: None,
            cut_threshold: A::INFINITY,
            deepest: 0,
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
    pub(super) fn begin<P: Problem<A, State = S>>(
        &mut self,
        problem: &P,
        iteration: &mut Iteration<A>,
        horizon: Option<usize>,
        wanted: Option<Root<S, A>>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        while self.stack.pop(monitor).is_some() {}
        self.table.next_iteration();
        self.entered.clear();
        self.status = Ok(());
        if wanted.is_some() {
            (iteration.bound, iteration.budget_end) = (iteration.proved, u64::MAX);
        }
        (self.horizon, self.wanted, self.cut_threshold, self.dropped) =
            (horizon.unwrap_or(usize::MAX), wanted, A::INFINITY, 0);
        for state in problem.starts() {
            match usable(problem.estimate(&state)) {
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

    pub(super) fn search<P: Problem<A, State = S>>(
        &mut self,
        problem: P,
        iteration: &mut Iteration<A>,
        subtrees: &mut Subtrees<S, A>,
        monitor: &mut Monitor<impl Cost>,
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
            let is_skipped = |root: &Root<S, A>| {
                visit.depth == self.horizon && (root.cost, &root.state) != (visit.cost, &visit.state)
            };
            if self.wanted.as_ref().is_some_and(is_skipped)
                || (has_table && !self.table.enter(&visit.state, visit.cost, iteration.slack, monitor)?)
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
                self.expand(&problem, &visit, iteration, monitor)?;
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
        if !A::IS_EXACT {
            self.deepest = self.deepest.max(depth);
        }
        match self.entered.get_mut(depth.min(DEEPEST_COUNTED)) {
            Some(entered) => *entered += 1,
            None => self.entered.push(1),
        }
    }

    /// Stacks the successors that are within the bound.
    #[inline(always)]
    fn expand<P: Problem<A, State = S>>(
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
                self.table.prefetch(&state);
                let estimate = usable(problem.estimate(&state));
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
