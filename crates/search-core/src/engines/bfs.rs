//! Breadth-first search.

use crate::store::{HashedTree, InlineTree, RankedTree, SmallTree, Tree, affordable_ranking};
use crate::{Engine, Monitor, Problem, Reason, Verdict};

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
            Some(ranking) if SmallTree::<P, _>::suits(&ranking, monitor) => {
                breadth_first(problem, |monitor| SmallTree::new(ranking, monitor), monitor)
            }
            Some(ranking) => breadth_first(problem, |monitor| RankedTree::new(ranking, monitor), monitor),
            None if InlineTree::<P::State>::suits(monitor) => {
                breadth_first(problem, |_| Ok(InlineTree::new()), monitor)
            }
            None => breadth_first(problem, |_| Ok(HashedTree::new()), monitor),
        }
    }
}

/// A tree lists its states in the order found, so a layer is a range of ids. The tree is made here,
/// in a function of its own, so that its fields can stay in registers.
#[inline(never)]
fn breadth_first<P: Problem, T: Tree<P>>(
    problem: &P,
    new_tree: impl FnOnce(&mut Monitor) -> Result<T, Reason>,
    monitor: &mut Monitor,
) -> Verdict<P> {
    let mut tree = new_tree(monitor)?;
    let mut goal = tree.plant(problem, monitor)?;
    let mut layer = 0..0;
    let mut depth = 0;
    loop {
        if let Some(goal) = goal {
            return tree.into_solution(goal, depth, problem).map(Some);
        }
        layer = layer.end..tree.len();
        if layer.is_empty() {
            return Ok(None);
        }
        depth += 1;
        monitor.proved(depth as u64);
        monitor.descend(depth)?;
        goal = tree.expand(layer.clone(), problem, monitor)?;
    }
}
