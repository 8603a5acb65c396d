//! Perimeter search, after Dillenburg and Nelson (1994): iterative deepening that stops at what is known around the goals.
//!
//! Both ends begin as a breadth-first search, in an exact [`side`]. Where layers grow quickly, the batched walk goes
//! on [`outward`] from the last of them: from the goals to fill a Bloom filter for each further layer, and from the
//! starts to look states up in those. A filter that is wrong about a state only makes the walk go on beneath it, and
//! the exact layers have the last word. [`plan`] chooses what grows, and [`search`] runs the iterations.

mod around;
mod descent;
mod goal_side;
mod outward;
mod plan;
mod recent;
mod search;
#[cfg(feature = "rayon")]
mod shared;
mod side;
mod walker;

pub use around::Around;
#[cfg(feature = "rayon")]
pub use shared::SharedPerimeter;

use super::capped::Capped;
use crate::problem::{Cost, Problem};
use crate::run::{Limits, Monitor, Pausable, Resumed, Solution};
use goal_side::GoalSide;
use search::Search;
use walker::ChooseThreads;

/// Perimeter search: fewest steps in a huge space, with no heuristic. It needs [`Problem::reverse`].
///
/// It keeps Bloom filters of the states at each distance from the goals, at about two bytes a state, and deepens from
/// the starts until it meets them. Pick it where states branch widely and [`Bidirectional`](crate::Bidirectional)
/// is slow or runs out of memory. It gives the solution of [`Bfs`](crate::Bfs).
///
/// It gains from a [move rule](Problem::move_rule), from [symmetry](Problem::representative), and from an estimate
/// if the problem [has unit costs](Problem::has_unit_costs).
///
/// ```
/// use search_core::*;
///
/// let flips = |stack: &[u8; 9]| {
///     let stack = *stack;
///     (2..=9).map(move |top| (top, std::array::from_fn(|i| stack[if i < top { top - 1 - i } else { i }])))
/// };
/// let sorted = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/// let pancakes = from_fn(sorted, flips, move |stack| *stack == sorted).undoable([sorted]);
///
/// let mut near = Perimeter::around(pancakes, &Limits::default());
/// assert_eq!(near.solve_from([1, 5, 2, 7, 4, 9, 6, 3, 8]).into_solution()?.length(), 10);
/// assert_eq!(near.solve_from([2, 1, 3, 4, 5, 6, 7, 8, 9]).into_solution()?.labels(), [2]);
/// # Ok::<(), NoSolution>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Perimeter;

super::builtin!(Perimeter, "perimeter", FewestSteps, uses_estimate: true, applies_to: super::needs_reverse);

impl Perimeter {
    /// A search around the goals of `problem`, which keeps its filters from one start to the next.
    pub fn around<P: Problem<C>, C: Cost>(problem: P, limits: &Limits) -> Around<P, C> {
        Around::new(problem, limits, |_| None)
    }
}

/// [`Perimeter`] on the threads of the current `rayon` pool.
///
/// It gives the same solution, but its counts vary from run to run, and it cannot be paused. Under a node limit it stays
/// on one thread, to keep that exact.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct ParPerimeter;

#[cfg(feature = "rayon")]
super::strategy!(ParPerimeter, "perimeter", FewestSteps, uses_estimate: true);

#[cfg(feature = "rayon")]
impl ParPerimeter {
    /// [`Perimeter::around`] on all threads.
    pub fn around<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
        problem: P,
        limits: &Limits,
    ) -> Around<P, C> {
        Around::new(problem, limits, walker::all_threads)
    }
}

#[cfg(feature = "rayon")]
impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> crate::Engine<P, C> for ParPerimeter {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> crate::Verdict<P, C> {
        around::search_beside(&mut None, problem, walker::all_threads, monitor)
    }

    fn applies_to(&self, problem: &P) -> Result<(), crate::Reason> {
        super::needs_reverse(problem)
    }
}

/// The [work](Pausable::Work) of [`Perimeter`].
pub struct PerimeterWork<S, C> {
    /// Under a ceiling on costs that are not steps, this searches in place of the rest.
    capped: Option<Box<Capped<S, C>>>,
    search: Option<Box<Search<S>>>,
    goals: Option<Box<GoalSide<S>>>,
}

opaque_debug!([S, C] PerimeterWork<S, C>);

impl<S, C> Default for PerimeterWork<S, C> {
    fn default() -> Self {
        Self { capped: None, search: None, goals: None }
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Perimeter {
    type Work = PerimeterWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        resume(work, problem, |_| None, monitor)
    }
}

fn resume<C: Cost, P: Problem<C>>(
    work: &mut PerimeterWork<P::State, C>,
    problem: &P,
    choose_threads: ChooseThreads<P, C>,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    if problem.max_cost().is_some() && !problem.has_unit_costs() {
        return work.capped.get_or_insert_default().solve(problem, monitor);
    }
    let search = if let Some(search) = &mut work.search {
        search
    } else {
        // The goals may be many, and need not be listed for a start that is one.
        for start in problem.starts() {
            monitor.tick()?;
            if problem.is_goal(&start) {
                return Ok(Some(Solution::new(vec![start], Vec::new(), C::ZERO)));
            }
        }
        work.search.insert(Box::new(Search::new(problem, monitor)?))
    };
    let goals = match &mut work.goals {
        Some(goals) => goals,
        None => work.goals.insert(Box::new(GoalSide::new(problem, monitor)?)),
    };
    search.resume(goals, problem, choose_threads(monitor).as_ref(), monitor)
}
