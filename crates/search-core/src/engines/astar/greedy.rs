//! Greedy best-first search (Doran and Michie, 1966).

use super::{BestFirstWork, Order};
use crate::engines::second_pass::ThenBfs;
use crate::problem::{Cost, Problem};
use crate::run::{Guarantee, Monitor, Pausable, Resumed};

/// Greedy best-first search: any solution, by always expanding the state of least [estimate](Problem::estimate).
///
/// Here the estimate is only a score, and may overestimate. As everywhere, one below zero counts as zero, and
/// [`Cost::INFINITY`] marks a dead end. It keeps every state that it sees, so on a finite space it finds a solution or proves that
/// there is none. It proves no [`bound`](crate::Stats::bound).
///
/// ```
/// use search_core::*;
///
/// let line = unweighted(1_u32, |&n| [n + 1, n * 2], |&n| n == 100).with_estimate(|&n| 10 * n.abs_diff(100));
/// assert_eq!(Greedy.solve(&line).into_solution()?.states().last(), Some(&100));
/// # Ok::<(), NoSolution>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

crate::engines::builtin!(Greedy, "greedy", LeastCost, uses_estimate: true, guarantee: |_| Guarantee::Any);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Greedy {
    type Work = ThenBfs<BestFirstWork<P::State, C>, P, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume(problem, monitor, |work, monitor| work.resume(problem, Order::Greedy, monitor))
    }
}
