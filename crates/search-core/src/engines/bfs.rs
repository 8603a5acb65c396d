//! Breadth-first search.

use crate::store::{Forward, HashedTree, RankedTree, Tree, affordable_ranking};
use crate::{Engine, Monitor, Problem, Solution, Verdict};

/// Breadth-first search: fewest steps, and the engine to try first.
///
/// It keeps every state that it sees. With a [`Ranking`](crate::Ranking) it marks them in a bit
/// array, which is several times faster than the hash table that it uses otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

super::strategy!(Bfs, "bfs", FewestSteps, uses_estimate: false);

impl<P: Problem> Engine<P> for Bfs {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        match affordable_ranking(problem, 1, monitor) {
            Some(ranking) => breadth_first(problem, RankedTree::new(ranking, monitor)?, monitor),
            None => breadth_first(problem, HashedTree::new(), monitor),
        }
    }
}

/// The tree lists states in the order found, so it is its own queue.
#[inline(always)]
fn breadth_first<P: Problem>(
    problem: &P,
    mut tree: impl Tree<P::State>,
    monitor: &mut Monitor,
) -> Verdict<P> {
    let mut growth = tree.plant(problem.starts(), monitor);
    let mut tested = 0;
    let mut layer = 0..0;
    let mut depth = 0;
    loop {
        // New states are tested before a limit is obeyed, so that none loses a solution.
        while tested < tree.len() {
            if problem.is_goal(tree.state(tested)) {
                return Solution::through(problem, tree.into_path(tested)).map(Some);
            }
            tested += 1;
        }
        growth?;
        if layer.is_empty() {
            layer.end = tree.len();
            if layer.is_empty() {
                return Ok(None);
            }
            depth += 1;
            monitor.proved(depth as u64);
            monitor.descend(depth)?;
        }
        growth = tree.expand_some(&mut layer, &Forward(problem), monitor);
    }
}
