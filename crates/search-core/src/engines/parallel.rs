//! One breadth-first or best-first search on all threads.

use super::best_first::{Expander, Helped, Order};
use super::bfs::BfsWork;
use super::helpers::Helpers;
use super::{AStar, Dijkstra, astar, strategy};
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Interrupt, Monitor, Verdict};

/// [`Bfs`](crate::Bfs) on the threads of the current `rayon` pool, with the same solution and counts.
///
/// The threads work out successors ahead, and one loop decides. That gains most where the time goes into the problem's
/// own code, as it does where states own memory. The search measures its speed with and without the threads, so a small
/// one, or one with cheap steps, stays on the calling thread. So does one under a [ceiling](Problem::with_max_cost).
///
/// It may list the successors of some states that its twin would never expand. An error from a closure or a bad cost
/// there does not count, but a panic does, and so does a [`failure`](Problem::failure) that you implement. It cannot be paused.
///
/// ```
/// use search_core::*;
///
/// let grow = |word: &String| ['a', 'b'].map(|letter| format!("{word}{letter}"));
/// let words = unweighted(String::new(), grow, |word| word == "abbaabbaabba").per_thread();
/// assert_eq!(ParBfs.solve(&words).outcome, Bfs.solve(&words).outcome);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ParBfs;

/// [`Dijkstra`] on all threads, with the same solution and counts. See [`ParBfs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ParDijkstra;

/// [`AStar`] on all threads, with the same solution and counts. The threads work out the estimates too. See [`ParBfs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ParAStar;

strategy!(ParBfs, "bfs", FewestSteps, uses_estimate: false);
strategy!(ParDijkstra, "dijkstra", LeastCost, uses_estimate: false);
strategy!(ParAStar, "astar", LeastCost, uses_estimate: true);

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParBfs {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        let (mut work, mut helpers) = (BfsWork::default(), Helpers::new());
        let verdict = work.resume(problem, &mut helpers, monitor);
        if let Some(search) = work.usual {
            helpers.drop_states(search.visited, monitor);
        }
        verdict.map_err(Interrupt::into_reason)
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParDijkstra {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        best_first(problem, Dijkstra, monitor)
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParAStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        best_first(problem, AStar, monitor)
    }
}

fn best_first<C: Cost, P: Problem<C, State: Send + Sync> + Sync, O: Order<P, C> + Copy + Sync>(
    problem: &P,
    order: O,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    let (mut work, mut helped) = (None, Helped::new());
    let verdict = astar::resume(&mut work, problem, order, &mut helped, monitor);
    if let Some(mut search) = work {
        Expander::<P, O, C>::drop_states(&mut helped, search.take_visited(), monitor);
    }
    verdict.map_err(Interrupt::into_reason)
}
