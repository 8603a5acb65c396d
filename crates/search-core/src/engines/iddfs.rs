//! Iterative deepening: a depth-first search of all paths within a bound, repeated with a higher bound until it finds a goal.
//!
//! A path's total is its cost plus the estimate of what is left, and must not exceed the bound. The loop here is therefore
//! also that of IDA*. IDDFS runs it on a view of the problem in which every step costs 1, so that the bound is a depth.
//!
//! The next bound is the least total that was cut off, which for IDDFS is one step more. No shorter solution is left
//! when an iteration begins, so its first goal is a shortest one. Where that would take very many iterations, a bound may
//! leap further. Such an iteration goes on past a goal that is not proved optimal, and is abandoned if it takes too long.
//!
//! The search keeps only its current path and the siblings that are still to be tried. `iddfs/pruning.rs` keeps it from
//! walking in circles or repeating itself, and `iddfs/bounds.rs` chooses each bound and weighs steps against it.

pub(crate) mod bounds;
mod probing;
mod pruning;
mod stack;

use std::hash::Hash;
use std::marker::PhantomData;

use super::ceiling::OrCapped;
use super::promises::confirm_steps;
use crate::problem::{Cost, Problem, forward, passable_steps, safe_estimate};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use bounds::{Bounds, Iteration, Weighed};
use pruning::Pruning;
use stack::Stack;
pub(super) use stack::Visit;

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search deeper each time. A transposition table of the best depths seen, of at
/// most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that fits it, and
/// so proves `Unsolvable` promptly: in 3 to 40 expansions for each state, or a few hundred if paths are very long. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

super::builtin!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Iddfs {
    type Work = OrCapped<Option<Box<Deepening<P::State, u64>>>, P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let prove = |steps, monitor: &mut Monitor<C>| {
            let steps = usize::try_from(steps).unwrap_or(usize::MAX);
            monitor.proved_steps(steps);
            monitor.descend(steps)
        };
        work.unless_capped(problem, monitor, |work, monitor| {
            let path =
                deepen(work, &ByStep(problem, PhantomData), prove, &mut DepthFirst::find_goal, monitor)?;
            Ok(path.map(|path| Solution::played(problem, path, Promise::FewestSteps)).transpose()?)
        })
    }
}

/// A view of a problem in which every step costs 1.
struct ByStep<'a, P, C>(&'a P, PhantomData<C>);

impl<C: Cost, P: Problem<C>> Problem for ByStep<'_, P, C> {
    type State = P::State;
    type Label = P::Label;

    // These two are those of the problem in field 0.
    forward!(0: starts, is_goal);

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        // A step of infinite cost is left out.
        passable_steps(self.0, state, emit);
    }

    /// A state that is no goal needs at least one more step. So an iteration never expands the states at its bound.
    fn estimate(&self, state: &P::State) -> u64 {
        u64::from(!self.is_goal(state))
    }
}

/// An iterative-deepening search under way. Its bounds are of type `B`, which for IDDFS is a number of steps.
pub struct Deepening<S, B> {
    bounds: Bounds<B>,
    /// It is absent between two iterations.
    iteration: Option<Iteration<B>>,
    search: DepthFirst<S, B>,
}

opaque_debug!([S, B] Deepening<S, B>);

/// [`DepthFirst::find_goal`], or a fast path that does the same.
type FindGoal<'a, P, B, C> = dyn FnMut(
        &mut DepthFirst<<P as Problem<B>>::State, B>,
        &P,
        &mut Iteration<B>,
        &mut Monitor<C>,
    ) -> Result<bool, Interrupt>
    + 'a;

/// Runs iterations until one finds a goal, and gives the states on the path there, or proves that there is none.
/// `prove` tells the monitor that no solution is below a bound. After a pause it can be called again.
pub(super) fn deepen<B: Cost, P: Problem<B>, C: Cost>(
    work: &mut Option<Box<Deepening<P::State, B>>>,
    problem: &P,
    prove: fn(B, &mut Monitor<C>) -> Result<(), Reason>,
    find_goal: &mut FindGoal<P, B, C>,
    monitor: &mut Monitor<C>,
) -> Result<Option<Vec<P::State>>, Interrupt> {
    let Deepening { bounds, iteration: current, search } = &mut **work.get_or_insert_with(|| {
        let search =
            DepthFirst { stack: Stack::new(), pruning: Pruning::new(monitor), met_depth_limit: false };
        Box::new(Deepening { bounds: Bounds::new(problem, monitor.limits()), iteration: None, search })
    });
    loop {
        let is_new = current.is_none();
        let iteration = current.get_or_insert_with(|| bounds.next_iteration(monitor.counts.expanded));
        if is_new {
            prove(iteration.proved, monitor)?;
            search.begin(problem, iteration, monitor)?;
        }
        let is_found = find_goal(search, problem, iteration, monitor)?;
        if bounds.start_over_for_rounding(search.pruning.deepest) {
            // With a cost such as `(f64, u64)`, rounding may have misled this iteration, so the bounds begin again.
        } else if is_found {
            return Ok(work.take().map(|work| work.search.pruning.path.into_states()).transpose()?);
        } else if search.met_depth_limit {
            return Err(Reason::Depth.into());
        } else if !bounds.raise(iteration, monitor.counts.expanded)? {
            // The bound cut off no path, apart from cycles and detours to states that are known to be nearer. So the search
            // has seen all that the starts reach, unless the problem's code gave its steps only the first time it was asked.
            if monitor.counts.generated > 0 {
                confirm_steps(problem, monitor)?;
            }
            return Ok(None);
        }
        *current = None;
    }
}

/// The depth-first search of one iteration. It uses a stack in place of recursion, so that it can pause.
pub(super) struct DepthFirst<S, B> {
    /// The states that are still to be entered, with the next on top.
    pub(super) stack: Stack<S, B>,
    /// The path to the current state, and the table of states that were entered before.
    pub(super) pruning: Pruning<S, B>,
    /// Whether the depth limit has barred a path within the bound. That happens only to IDA*, whose bound is no depth.
    met_depth_limit: bool,
}

impl<S: Clone + Eq + Hash, B: Cost> DepthFirst<S, B> {
    /// Begins an iteration, with the starts that are within the bound on the stack.
    pub(super) fn begin(
        &mut self,
        problem: &impl Problem<B, State = S>,
        iteration: &mut Iteration<B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        self.clear(monitor);
        for state in problem.starts() {
            match safe_estimate(problem, &state) {
                total if total == B::INFINITY => {}
                total if iteration.is_within(total) => {
                    self.stack.push(Visit { state, cost: B::ZERO, depth: 0 }, monitor)?;
                }
                total => iteration.cut_at(total),
            }
            monitor.tick()?;
        }
        self.stack.reverse_from(0);
        Ok(())
    }

    pub(super) fn clear(&mut self, monitor: &mut Monitor<impl Cost>) {
        while self.stack.pop(monitor).is_some() {}
        self.pruning.next_iteration();
    }

    /// Goes on until the path ends in an optimal goal, and says whether it does.
    #[inline(never)]
    pub(super) fn find_goal(
        &mut self,
        problem: &impl Problem<B, State = S>,
        iteration: &mut Iteration<B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<bool, Interrupt> {
        while let Some(visit) = self.enter_next(iteration, monitor)? {
            if !problem.is_goal(&visit.state) {
                self.expand(problem, &visit, iteration, monitor)?;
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
        iteration: &Iteration<B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Option<Visit<S, B>>, Interrupt> {
        while !iteration.is_abandoned(monitor.counts.expanded) {
            monitor.pause_point()?;
            let Some(visit) = self.stack.pop(monitor) else { break };
            // It refuses a repeated state. The slack is the tolerance for comparing rounded costs.
            if self.pruning.enter(&visit, iteration.slack, &mut self.stack, monitor)? {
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

    /// Stacks the successors of `from` that are within the bound. The least total beyond it will be the next bound.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        problem: &impl Problem<B, State = S>,
        from: &Visit<S, B>,
        iteration: &mut Iteration<B>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        monitor.expand()?;
        let Self { stack, pruning, .. } = self;
        let (parent, first, current) = (pruning.path.parent().clone(), stack.len(), *iteration);
        monitor.each_priced_successor(
            problem,
            &from.state,
            #[inline(always)]
            |step, state, monitor| {
                if state == parent || state == from.state {
                    return Ok(());
                }
                match current.weigh(problem, from, step, &state) {
                    // A cycle of free steps would never reach the bound, so the path is checked at each such step.
                    Weighed::Within { cost, is_free }
                        if !is_free || pruning.path.stays_simple(&state, monitor)? =>
                    {
                        stack.push(Visit { state, cost, depth: from.depth + 1 }, monitor)
                    }
                    // A cycle or a detour must not set the next bound, or the search would never end.
                    Weighed::Beyond { cost, total } if pruning.may_be_least_cut(total) => {
                        pruning.cut_off(state, cost, total, iteration, monitor)
                    }
                    _ => Ok(()),
                }
            },
        )?;
        stack.reverse_from(first);
        Ok(())
    }
}
