//! Iterative deepening: IDA*, and IDDFS as IDA* where every step costs 1.

use std::hash::Hash;

use crate::problem::{DEAD_END, Problem};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Path, Stack, Transpositions, Visit};

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search one step deeper each time. A transposition table of the best
/// depths seen, of at most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that
/// fits it, and so proves `Unsolvable` promptly. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate and few distinct
/// costs; each distinct cost takes an iteration. It has the same table as [`Iddfs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::builtin!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);
super::builtin!(IdaStar, "idastar", LeastCost, uses_estimate: true);

/// What a bound is a bound on.
trait Measure<P: Problem> {
    const PROMISE: Promise;
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64;
    fn estimate(problem: &P, state: &P::State) -> u64;
}

impl<P: Problem> Measure<P> for Iddfs {
    const PROMISE: Promise = Promise::FewestSteps;

    fn cost(_: &P, _: &P::State, _: &P::Label) -> u64 {
        1
    }

    /// Spares each iteration the expansion of its deepest layer.
    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        u64::from(!problem.is_goal(state))
    }
}

impl<P: Problem> Measure<P> for IdaStar {
    const PROMISE: Promise = Promise::LeastCost;

    #[inline(always)]
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64 {
        problem.cost(from, label)
    }

    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        problem.estimate(state)
    }
}

impl<P: Problem> Pausable<P> for Iddfs {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume::<P, Self>(problem, monitor)
    }
}

impl<P: Problem> Pausable<P> for IdaStar {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume::<P, Self>(problem, monitor)
    }
}

pub struct Work<S>(Option<DepthFirst<S>>);

impl<S> Default for Work<S> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S: Clone + Eq + Hash> Work<S> {
    fn resume<P: Problem<State = S>, M: Measure<P>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Resumed<P> {
        let search = match &mut self.0 {
            Some(search) => search,
            none => {
                let search = none.insert(DepthFirst::new(monitor));
                search.begin_iteration::<P, M>(problem, 0, monitor)?;
                search
            }
        };
        let iterate = if search.table.is_absent() {
            DepthFirst::iterate::<P, M, false>
        } else {
            DepthFirst::iterate::<P, M, true>
        };
        while !iterate(search, problem, monitor)? {
            match search.next_bound.least {
                None => return Ok(None),
                Some(next) if next > search.bound => {
                    search.begin_iteration::<P, M>(problem, next, monitor)?;
                }
                Some(_) => return Err(Reason::Overflow.into()),
            }
        }
        let path = self.0.take().map(|search| search.path.into_states());
        Ok(path.map(|path| Solution::played(problem, path, M::PROMISE)).transpose()?)
    }
}

/// One depth-first search of the paths whose total, cost plus estimate, is within `bound`.
struct DepthFirst<S> {
    stack: Stack<S>,
    path: Path<S>,
    table: Transpositions<S>,
    bound: u64,
    next_bound: NextBound,
    met_depth_limit: bool,
    /// The callback of `successors` cannot return an error, so it is kept here.
    status: Result<(), Reason>,
}

/// The least total that an iteration has met beyond its bound. One that overflows counts as `u64::MAX`.
struct NextBound {
    least: Option<u64>,
    /// A total matters only if it is at most this, which is one less than `least`. That makes the
    /// test a single comparison, whether or not there is a `least` yet.
    threshold: u64,
}

impl NextBound {
    const NONE: Self = Self { least: None, threshold: u64::MAX };

    fn at(total: u64) -> Self {
        Self { least: Some(total), threshold: total - 1 }
    }
}

impl<S: Clone + Eq + Hash> DepthFirst<S> {
    fn new(monitor: &Monitor) -> Self {
        Self {
            stack: Stack::new(),
            path: Path::new(),
            table: Transpositions::new(monitor),
            bound: 0,
            next_bound: NextBound::NONE,
            met_depth_limit: false,
            status: Ok(()),
        }
    }

    /// Stacks the starts that are within `bound`.
    fn begin_iteration<P, M>(&mut self, problem: &P, bound: u64, monitor: &mut Monitor) -> Result<(), Reason>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        monitor.proved(bound);
        if M::PROMISE == Promise::FewestSteps {
            monitor.descend(bound as usize)?;
        }
        self.table.next_iteration();
        (self.bound, self.next_bound) = (bound, NextBound::NONE);
        for state in problem.starts() {
            match M::estimate(problem, &state) {
                DEAD_END => {}
                total if total <= bound => self.stack.push(Visit { state, cost: 0, depth: 0 }, monitor)?,
                total if total <= self.next_bound.threshold => self.next_bound = NextBound::at(total),
                _ => {}
            }
            monitor.tick()?;
        }
        self.stack.order_from(0);
        Ok(())
    }

    /// Runs the rest of the iteration, and says whether the path now ends in a goal.
    #[inline(never)]
    fn iterate<P, M, const TABLE: bool>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<bool, Interrupt>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        let bound = self.bound;
        loop {
            monitor.pause_point()?;
            let Some(visit) = self.stack.pop(monitor) else { break };
            if TABLE && !self.table.enter(&visit.state, visit.cost, monitor)? {
                monitor.tick()?;
                continue;
            }
            self.path.enter(visit.depth, &visit.state, monitor)?;
            if self.path.cycle_check_is_due()
                && let Some(repeat) = self.path.first_repeat(monitor)?
            {
                self.stack.abandon(repeat, monitor);
                monitor.tick()?;
            } else if monitor.descend(visit.depth).is_err() {
                // A goal within this same bound is still optimal, so the iteration goes on.
                self.met_depth_limit = true;
                monitor.tick()?;
            } else if problem.is_goal(&visit.state) {
                return Ok(true);
            } else {
                self.expand::<P, M, TABLE>(problem, &visit, bound, monitor)?;
            }
        }
        if self.met_depth_limit { Err(Reason::Depth.into()) } else { Ok(false) }
    }

    /// Stacks the successors that are within the bound.
    #[inline(always)]
    fn expand<P, M, const TABLE: bool>(
        &mut self,
        problem: &P,
        from: &Visit<S>,
        bound: u64,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        monitor.expand()?;
        let parent = self.path.parent().clone();
        let siblings = self.stack.len();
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
                if TABLE {
                    self.table.prefetch(&state);
                }
                let (step, estimate) = (M::cost(problem, &from.state, &label), M::estimate(problem, &state));
                if estimate == DEAD_END {
                    return;
                }
                let Some(cost) = from.cost.checked_add(step) else {
                    return self.cut_off(state, u64::MAX, u64::MAX, monitor);
                };
                let Some(total) = cost.checked_add(estimate) else {
                    return self.cut_off(state, cost, u64::MAX, monitor);
                };
                if total > bound {
                    if total <= self.next_bound.threshold {
                        self.cut_off(state, cost, total, monitor);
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
    fn cut_off(&mut self, state: S, cost: u64, total: u64, monitor: &mut Monitor) {
        if total <= self.next_bound.threshold
            && self.table.improves(&state, cost)
            && self.is_new_on_path(&state, monitor)
        {
            self.next_bound = NextBound::at(total);
        }
    }

    fn is_new_on_path(&mut self, state: &S, monitor: &mut Monitor) -> bool {
        self.path.stays_simple(state, monitor).inspect_err(|&reason| self.status = Err(reason)) == Ok(true)
    }
}
