//! IDA* (Korf, 1985): the iterative deepening of `iddfs.rs`, on the problem's own costs and estimate.

pub(crate) mod batched;
pub(crate) mod within_bound;

use super::iddfs::{Deepening, DepthFirst, deepen};
use crate::problem::{Cost, Problem};
use crate::run::{Monitor, Pausable, Promise, Reason, Resumed, Solution};
pub use batched::BatchedIdaStar;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate. It has the same table as
/// [`Iddfs`](crate::Iddfs), and uses it only where that pays. Where many distinct costs would each take an iteration, it
/// raises the bound by as much as doubles the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::builtin!(IdaStar, "idastar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C>> Pausable<P, C> for IdaStar {
    type Work = Option<Box<Deepening<P::State, C>>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let path = deepen(work, problem, prove_cost, &mut DepthFirst::find_goal, monitor)?;
        Ok(path.map(|path| Solution::played(problem, path, Promise::LeastCost)).transpose()?)
    }
}

#[allow(clippy::unnecessary_wraps, reason = "what IDDFS passes in its place can fail")]
fn prove_cost<C: Cost>(cost: C, monitor: &mut Monitor<C>) -> Result<(), Reason> {
    monitor.proved(cost);
    Ok(())
}
