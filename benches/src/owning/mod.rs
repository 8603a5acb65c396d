//! Larger programs whose states own memory, as a first draft would write them. Each runs in several [ways](Way) around
//! the same successor function.

mod amphipods;
mod klotski;
mod planner;
mod protocol;
pub mod robots;
mod tiles;
pub mod water;

use std::hash::Hash;

use pathfinding::prelude::{astar, bfs, dijkstra};
use search_core::{
    AStar, Bfs, Dijkstra, Engine, Limits, ParAStar, ParBfs, ParDijkstra, Problem, unweighted, weighted,
};

use crate::{Optimum, ours};

/// How a program searches.
#[derive(Clone, Copy)]
pub enum Way {
    /// With the rival.
    Pathfinding,
    /// With our engine for one thread.
    Plain,
    /// The same on the `fingerprinted` problem.
    Fingerprinted,
    /// With its twin, on the threads of the global pool.
    Parallel,
    /// Both of those.
    ParallelFingerprinted,
}

/// A program with its answer.
pub struct Program {
    /// What it does.
    pub name: &'static str,
    /// Runs it.
    pub run: fn(Way) -> Optimum,
    /// What every way gives.
    pub answer: Optimum,
}

/// The whole group.
#[rustfmt::skip]
pub const PROGRAMS: [Program; 6] = [
    Program { name: "Klotski, BFS", run: klotski::run, answer: Some(116) },
    Program { name: "water sort, BFS", run: water::run, answer: Some(19) },
    Program { name: "two-phase commit, BFS", run: protocol::run, answer: None },
    Program { name: "amphipods, Dijkstra", run: amphipods::run, answer: Some(48_010) },
    Program { name: "a delivery planner, A*", run: planner::run, answer: Some(30) },
    Program { name: "the 15-puzzle as rows, A*", run: tiles::run, answer: Some(41) },
];

/// Runs the problem that `$make` gives in one of our ways.
macro_rules! solve {
    ($way:ident, $plain:ident, $parallel:ident, $make:expr, $finish:expr) => {
        match $way {
            Way::Plain => solve(&$plain, &$finish($make)),
            Way::Fingerprinted => solve(&$plain, &$finish($make).fingerprinted()),
            Way::Parallel => solve(&$parallel, &$finish($make.per_thread())),
            _ => solve(&$parallel, &$finish($make.per_thread()).fingerprinted()),
        }
    };
}

fn solve<P: Problem>(engine: &impl Engine<P>, problem: &P) -> Optimum {
    ours(engine, problem, &Limits::default())
}

trait State: Clone + Eq + Hash + Send + Sync {}
impl<S: Clone + Eq + Hash + Send + Sync> State for S {}

fn by_steps<S: State>(
    way: Way,
    start: S,
    steps: impl Fn(&S) -> Vec<S> + Clone + Send,
    is_goal: impl Fn(&S) -> bool + Clone + Send,
) -> Optimum {
    if let Way::Pathfinding = way {
        return bfs(&start, steps, is_goal).map(|path| path.len() as u64 - 1);
    }
    solve!(way, Bfs, ParBfs, unweighted(start, steps, is_goal), std::convert::identity)
}

fn by_cost<S: State>(
    way: Way,
    start: S,
    steps: impl Fn(&S) -> Vec<(S, u32)> + Clone + Send,
    is_goal: impl Fn(&S) -> bool + Clone + Send,
) -> Optimum {
    if let Way::Pathfinding = way {
        return dijkstra(&start, steps, is_goal).map(|(_, cost)| cost.into());
    }
    solve!(way, Dijkstra, ParDijkstra, weighted(start, steps, is_goal), std::convert::identity)
}

fn guided<S: State>(
    way: Way,
    start: S,
    steps: impl Fn(&S) -> Vec<(S, u32)> + Clone + Send,
    estimate: impl Fn(&S) -> u32 + Sync,
    is_goal: impl Fn(&S) -> bool + Clone + Send,
) -> Optimum {
    if let Way::Pathfinding = way {
        return astar(&start, steps, estimate, is_goal).map(|(_, cost)| cost.into());
    }
    solve!(way, AStar, ParAStar, weighted(start, steps, is_goal), |problem| Problem::with_estimate(
        problem, estimate
    ))
}
