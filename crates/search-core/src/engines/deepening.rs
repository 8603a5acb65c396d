//! Iterative deepening: IDA*, and IDDFS as IDA* where every step costs 1.

use std::hash::Hash;

use crate::store::{BestCosts, Path, Stack, Visit};
use crate::{Engine, Monitor, Problem, Promise, Reason, Solution, Verdict};

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search one step deeper each time. A table of the best depths seen, of at
/// most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that
/// fits it, and so proves `Unsolvable` promptly. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate and few distinct
/// costs; each distinct cost takes an iteration. It has the same table as [`Iddfs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::strategy!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);
super::strategy!(IdaStar, "idastar", LeastCost, uses_estimate: true);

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

impl<P: Problem> Engine<P> for Iddfs {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        deepen::<P, Self>(problem, monitor)
    }
}

impl<P: Problem> Engine<P> for IdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        deepen::<P, Self>(problem, monitor)
    }
}

fn deepen<P: Problem, M: Measure<P>>(problem: &P, monitor: &mut Monitor) -> Verdict<P> {
    let mut search = Search {
        stack: Stack::new(),
        path: Path::new(),
        table: BestCosts::new(monitor),
        cut: Cut::NONE,
        room: Ok(()),
    };
    let sweep =
        if search.table.is_absent() { Search::sweep::<P, M, false> } else { Search::sweep::<P, M, true> };
    let mut bound = 0;
    loop {
        monitor.proved(bound);
        if M::PROMISE == Promise::FewestSteps {
            monitor.descend(bound as usize)?;
        }
        if sweep(&mut search, problem, bound, monitor)? {
            return Solution::labelled(problem, search.path.into_states(), M::PROMISE).map(Some);
        }
        bound = match search.cut.least {
            None => return Ok(None),
            Some(next) if next > bound => next,
            Some(_) => return Err(Reason::Overflow),
        };
    }
}

struct Search<S> {
    stack: Stack<S>,
    path: Path<S>,
    table: BestCosts<S>,
    cut: Cut,
    /// A successor callback cannot fail, so its failure waits here.
    room: Result<(), Reason>,
}

/// The least total that a sweep met beyond its bound. One that overflows counts as `u64::MAX`.
struct Cut {
    least: Option<u64>,
    /// The greatest total that could replace it, so that one comparison rules out most.
    rival: u64,
}

impl Cut {
    const NONE: Self = Self { least: None, rival: u64::MAX };

    fn at(total: u64) -> Self {
        Self { least: Some(total), rival: total - 1 }
    }
}

impl<S: Clone + Eq + Hash> Search<S> {
    /// One depth-first search of the paths whose total, cost plus estimate, is within `bound`. Says
    /// whether the path now ends in a goal.
    #[inline(never)]
    fn sweep<P, M, const TABLE: bool>(
        &mut self,
        problem: &P,
        bound: u64,
        monitor: &mut Monitor,
    ) -> Result<bool, Reason>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        self.table.next_iteration();
        self.cut = Cut::NONE;
        for state in problem.starts() {
            match M::estimate(problem, &state) {
                total if total <= bound => self.stack.push(Visit { state, cost: 0, depth: 0 }, monitor)?,
                total if total <= self.cut.rival => self.cut = Cut::at(total),
                _ => {}
            }
        }
        self.stack.order_from(0);

        let mut within_depth = Ok(false);
        while let Some(visit) = self.stack.pop(monitor) {
            if TABLE && !self.table.enter(&visit.state, visit.cost, monitor)? {
                continue;
            }
            self.path.enter(visit.depth, &visit.state, monitor)?;
            if self.path.look_is_due()
                && let Some(repeat) = self.path.first_repeat(monitor)?
            {
                self.stack.abandon(repeat, monitor);
            } else if let Err(reason) = monitor.descend(visit.depth) {
                // A goal within this same bound is still optimal, so the sweep goes on.
                within_depth = Err(reason);
            } else if problem.is_goal(&visit.state) {
                return Ok(true);
            } else {
                self.expand::<P, M, TABLE>(problem, &visit, bound, monitor)?;
            }
        }
        within_depth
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
        let mut generated = 0;
        problem.successors(
            &from.state,
            #[inline(always)]
            |label, state| {
                generated += 1;
                if state == parent || state == from.state {
                    return;
                }
                if TABLE {
                    self.table.prefetch(&state);
                }
                let step = M::cost(problem, &from.state, &label);
                let Some(cost) = from.cost.checked_add(step) else {
                    return self.cut_off(state, u64::MAX, u64::MAX, monitor);
                };
                let Some(total) = cost.checked_add(M::estimate(problem, &state)) else {
                    return self.cut_off(state, cost, u64::MAX, monitor);
                };
                if total > bound {
                    if total <= self.cut.rival {
                        self.cut_off(state, cost, total, monitor);
                    }
                // A circle of free steps would never reach the bound.
                } else if (step > 0 || self.is_new_on_path(&state, monitor))
                    && let Err(reason) =
                        self.stack.push(Visit { state, cost, depth: from.depth + 1 }, monitor)
                {
                    self.room = Err(reason);
                }
            },
        );
        monitor.generated(generated);
        self.stack.order_from(siblings);
        self.room
    }

    /// Lets `total` set the next bound, unless it belongs to a detour. So a finite space runs out of bounds.
    #[cold]
    #[inline(never)]
    #[allow(
        clippy::needless_pass_by_value,
        reason = "a reference would force the caller's state into memory"
    )]
    fn cut_off(&mut self, state: S, cost: u64, total: u64, monitor: &mut Monitor) {
        if total <= self.cut.rival
            && self.table.improves(&state, cost)
            && self.is_new_on_path(&state, monitor)
        {
            self.cut = Cut::at(total);
        }
    }

    fn is_new_on_path(&mut self, state: &S, monitor: &mut Monitor) -> bool {
        self.path.stays_simple(state, monitor).inspect_err(|&reason| self.room = Err(reason)) == Ok(true)
    }
}
