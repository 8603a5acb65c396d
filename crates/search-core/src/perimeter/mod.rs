//! Perimeter search, after Dillenburg and Nelson (1994): iterative deepening that stops at what is known around the goals.
//!
//! Both ends begin as a breadth-first search, whose layers are kept exactly (`side.rs`). Where layers grow quickly, the
//! batched depth-first walk goes on outward from the last of them (`outward.rs`). From the goals it fills a Bloom filter
//! for each further layer. From the starts it follows a state with `d` steps to go only if filter `d` may hold it. A filter
//! that is wrong about a state only makes the walk go on beneath it, and the exact layers have the last word.
//!
//! `iterations.rs` runs the search, and `plan.rs` chooses what grows next. `descent.rs` makes the path.

pub(crate) mod around;
mod descent;
mod filter;
pub(crate) mod goal_side;
mod iterations;
pub(crate) mod outward;
mod plan;
mod recent;
mod side;
pub(crate) mod walker;

pub use around::Around;

use crate::engines::ceiling::OrCapped;
use crate::engines::{builtin, needs_reverse, with_reverse};
use crate::problem::{Cost, Problem};
use crate::run::{Limits, Monitor, Pausable, Resumed, Solution};
use goal_side::GoalSide;
use iterations::{Iterating, Iterations};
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

builtin!(Perimeter, "perimeter", FewestSteps, uses_estimate: true, applies_to: needs_reverse);

impl Perimeter {
    /// A search around the goals of `problem`, which keeps its filters from one start to the next.
    pub fn around<P: Problem<C>, C: Cost>(problem: P, limits: &Limits) -> Around<P, C> {
        Around::new(problem, limits, |_| None)
    }
}

/// A perimeter search under way, and what is known around its goals.
type PerimeterWork<S, C> = OrCapped<(Option<Box<Iterations<S>>>, Option<Box<GoalSide<S>>>), S, C>;

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Perimeter {
    type Work = PerimeterWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        with_reverse(problem.reverse(), |_| resume(work, problem, |_| None, monitor))
    }
}

fn resume<C: Cost, P: Problem<C>>(
    work: &mut PerimeterWork<P::State, C>,
    problem: &P,
    choose_threads: ChooseThreads<P, C>,
    monitor: &mut Monitor<C>,
) -> Resumed<P, C> {
    let search = |(iterations, goals): &mut (Option<Box<_>>, Option<Box<_>>), monitor: &mut Monitor<C>| {
        let iterations = if let Some(iterations) = iterations {
            iterations
        } else {
            // The goals may be many, and need not be listed for a start that is one.
            for start in problem.starts() {
                monitor.tick()?;
                if problem.is_goal(&start) {
                    return Ok(Some(Solution::new(vec![start], Vec::new(), C::ZERO)));
                }
            }
            iterations.insert(Box::new(Iterations::new(problem, monitor)?))
        };
        let goals = match goals {
            Some(goals) => goals,
            None => goals.insert(Box::new(GoalSide::new(problem, monitor)?)),
        };
        Iterating { search: iterations, goals, problem, threads: choose_threads(monitor), monitor }.resume()
    };
    // Where every step costs 1, a ceiling only bounds the steps, which the iterations do themselves.
    if problem.has_unit_costs() {
        search(&mut work.own, monitor)
    } else {
        work.unless_capped(problem, monitor, search)
    }
}
