//! IDA* on all threads, which share each lot of subtrees that the batched search gathers.

use crate::engines::idastar::batched::{ROOTS, solve};
use crate::engines::idastar::within_bound::WithinBound;
use crate::engines::walk::Finding;
use crate::engines::{BatchedIdaStar, strategy};
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Monitor, Reason, Verdict};

/// [`BatchedIdaStar`] with its batches shared among the threads of the current `rayon` pool.
///
/// It gives the solution of [`IdaStar`](crate::IdaStar), but its counts vary from run to run. Under a node limit it
/// stays on one thread, to keep that exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParIdaStar;

strategy!(ParIdaStar, "idastar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        let threads = rayon::current_num_threads();
        if threads == 1 || monitor.limits().max_nodes().is_some() {
            return BatchedIdaStar.search(problem, monitor);
        }
        // The threads wait for each other after each lot, so their lots are larger.
        solve(problem, 4 * ROOTS * threads, Some(walk_on_all_threads), monitor)
    }
}

/// Follows `guide` on all threads. Each has a copy of its iteration, and what they have learnt is merged afterwards.
fn walk_on_all_threads<P: Problem<C, State: Send + Sync> + Sync, C: Cost>(
    guide: &mut WithinBound<P, C>,
    monitor: &mut Monitor<C>,
) -> Result<Finding, Reason> {
    // Each thread counts its expansions from 0.
    let mut iteration = guide.iteration;
    iteration.abandon_at = iteration.abandon_at.saturating_sub(monitor.counts.expanded);
    let copy = |_: &mut Monitor<C>| Ok(WithinBound { iteration, ..*guide });
    let (finding, guides) = super::walk::on_all_threads(0..guide.roots.len(), copy, monitor)?;
    for WithinBound { iteration: own, .. } in guides {
        own.least_cut.into_iter().for_each(|total| guide.iteration.cut_at(total));
        own.cheapest_goal.into_iter().for_each(|cost| _ = guide.iteration.accepts(cost));
    }
    Ok(finding)
}
