//! Iterative deepening: IDA*, and IDDFS as IDA* where every step costs 1.
//!
//! Each iteration is a [depth-first search](depth_first) of the paths whose total, cost plus estimate, is within a
//! bound. [`bounds`] chooses the bounds, and [`probing`] where the transposition table is used.
//!
//! The engines in [`batched`] run the same iterations, but hand the deep subtrees to a [walk](super::walk) of another kind.

mod batched;
mod bounds;
mod depth_first;
mod probing;
mod within_bound;

use std::hash::Hash;
use std::marker::PhantomData;

use super::capped::Capped;
use super::promises::confirm_steps;
use crate::problem::{Arithmetic, Cost, Problem, Slack, delegate, passable_steps};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
pub use batched::BatchedIdaStar;
#[cfg(feature = "rayon")]
pub use batched::ParIdaStar;
use bounds::{Bounds, Iteration};
use depth_first::DepthFirst;

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search deeper each time. A transposition table of the best depths seen, of at
/// most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that fits it, and
/// so proves `Unsolvable` promptly. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate. It has the same table as
/// [`Iddfs`], and uses it only where that pays. Where many distinct costs would each take an iteration, it
/// raises the bound by as much as doubles the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::builtin!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);
super::builtin!(IdaStar, "idastar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for IdaStar {
    type Work = Option<Box<Deepening<P::State, C>>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let path = deepen(work, problem, prove_cost, DepthFirst::find_goal, monitor)?;
        Ok(path.map(|path| Solution::played(problem, path, Promise::LeastCost)).transpose()?)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Iddfs {
    type Work = (Option<Box<Deepening<P::State, u64>>>, Option<Box<Capped<P::State, C>>>);

    fn resume(
        &self,
        (work, capped): &mut Self::Work,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        if problem.max_cost().is_some() {
            return capped.get_or_insert_default().solve(problem, monitor);
        }
        let path = deepen(work, ByStep(problem, PhantomData), prove_steps, DepthFirst::find_goal, monitor)?;
        Ok(path.map(|path| Solution::played(problem, path, Promise::FewestSteps)).transpose()?)
    }
}

#[allow(clippy::unnecessary_wraps, reason = "`prove_steps` can fail")]
fn prove_cost<C: Cost>(cost: C, monitor: &mut Monitor<C>) -> Result<(), Reason> {
    monitor.proved(cost);
    Ok(())
}

fn prove_steps(steps: u64, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
    let steps = usize::try_from(steps).unwrap_or(usize::MAX);
    monitor.proved_steps(steps);
    monitor.descend(steps)
}

/// The [work](Pausable::Work) of [`IdaStar`] and [`Iddfs`].
pub struct Deepening<S, A> {
    bounds: Bounds<A>,
    /// It is absent between two iterations.
    iteration: Option<Iteration<A>>,
    search: DepthFirst<S, A>,
    /// The steps of a path for which the slack allows.
    covered_steps: usize,
}

opaque_debug!([S, A] Deepening<S, A>);

/// Gives the states of an optimal solution. `prove` tells the monitor what is proved as an iteration begins, and
/// `find_goal` is [`DepthFirst::find_goal`] or does the same.
fn deepen<S: Clone + Eq + Hash, A: Cost, P: Problem<A, State = S> + Copy, C: Cost>(
    work: &mut Option<Box<Deepening<S, A>>>,
    problem: P,
    prove: fn(A, &mut Monitor<C>) -> Result<(), Reason>,
    mut find_goal: impl FnMut(
        &mut DepthFirst<S, A>,
        P,
        &mut Iteration<A>,
        &mut Monitor<C>,
    ) -> Result<bool, Interrupt>,
    monitor: &mut Monitor<C>,
) -> Result<Option<Vec<S>>, Interrupt> {
    let Deepening { bounds, iteration: current, search, covered_steps } =
        &mut **work.get_or_insert_with(|| {
            let bounds = Bounds::new(problem.max_cost(), !asks_for_textbook(monitor));
            let (search, covered_steps) = (DepthFirst::new(monitor), Slack::least_steps::<A>());
            Box::new(Deepening { bounds, iteration: None, search, covered_steps })
        });
    loop {
        let iteration = if let Some(iteration) = current {
            iteration
        } else {
            let iteration =
                current.insert(bounds.iteration(monitor.expanded(), Slack::of(&problem, *covered_steps)));
            prove(iteration.proved, monitor)?;
            search.begin(&problem, iteration, monitor)?;
            iteration
        };
        let is_found = find_goal(search, problem, iteration, monitor)?;
        let has_outgrown_slack = search.deepest > *covered_steps;
        if has_outgrown_slack {
            *covered_steps = 2 * search.deepest;
        }
        if A::HAS_LOOSE_ORDER && has_outgrown_slack {
            // With too little slack, rounding may have settled a tie that a later part of the cost should have.
            bounds.reset();
        } else if is_found {
            return Ok(work.take().map(|work| work.search.path.into_states()).transpose()?);
        } else if search.met_depth_limit {
            return Err(Reason::Depth.into());
        } else if iteration.is_over_budget(monitor) {
            bounds.abandon(iteration);
        } else if !bounds.complete(iteration, monitor.expanded(), Slack::of(&problem, *covered_steps))? {
            if monitor.stats_at_pause().generated > 0 {
                confirm_steps(&problem, monitor)?;
            }
            return Ok(None);
        }
        *current = None;
    }
}

/// A depth limit needs every path's length and the textbook's bounds, and no table asks for the textbook.
fn asks_for_textbook(monitor: &Monitor<impl Cost>) -> bool {
    monitor.limits().depth.is_some() || monitor.limits().table_size == 0
}

/// A problem in which every step costs 1.
struct ByStep<'a, P, C>(&'a P, PhantomData<C>);

impl<P, C> Clone for ByStep<'_, P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, C> Copy for ByStep<'_, P, C> {}

impl<C: Cost, P: Problem<C>> Problem for ByStep<'_, P, C> {
    type State = P::State;
    type Label = P::Label;

    delegate!(0: starts, is_goal);

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        passable_steps(self.0, state, emit);
    }

    /// Spares each iteration the expansion of its deepest layer.
    #[inline(always)]
    fn estimate(&self, state: &P::State) -> u64 {
        u64::from(!self.is_goal(state))
    }
}
