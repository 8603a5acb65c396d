//! State-space search: describe a puzzle once, as a [`Problem`], and get its shortest labelled
//! solution from any [`Engine`].
//!
//! ```
//! use search_core::{Bfs, Engine, Outcome, Problem};
//!
//! /// Reach a number from 1 by adding one and doubling.
//! struct Reach(u32);
//!
//! impl Problem for Reach {
//!     type State = u32;
//!     type Label = &'static str;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = u32> { [1] }
//!     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
//!     fn successors(&self, &n: &u32, mut emit: impl FnMut(&'static str, u32)) {
//!         if n < self.0 {
//!             emit("+1", n + 1);
//!             emit("×2", n * 2);
//!         }
//!     }
//! }
//!
//! match Bfs.solve(&Reach(10)).outcome {
//!     Outcome::Solved(solution) => assert_eq!(solution.labels(), ["+1", "×2", "+1", "×2"]),
//!     Outcome::Unsolvable => panic!("proved impossible"),
//!     Outcome::Stopped(reason) => panic!("no answer: {reason}"),
//! }
//! ```
//!
//! # Solving
//!
//! [`Bfs`], [`Iddfs`], [`Bidirectional`] and [`Perimeter`] find the fewest steps. [`Dijkstra`], [`AStar`], [`IdaStar`]
//! and [`BidirectionalAStar`] find the least cost, and [`WeightedAStar`] and [`Beam`] a good solution sooner.
//! [`Greedy`] and [`Dfs`] find any solution, and [`Problem::with_dominance`] spares a search the states that others make needless.
//! [`Engines`] picks one by name, [`Limits`] bounds its work, and
//! [`weighted`], [`unweighted`] and [`from_fn`] make a problem from closures, and the adapters of
//! [`Problem`] change one. A [`Search`] runs a few expansions at a time. A [`Cost`] may be
//! any number, a `Duration`, a tuple or a type of your own. Where states own memory, [`Problem::fingerprinted`] keeps
//! less of them, and `ParBfs`, `ParDijkstra` and `ParAStar` use all cores.
//!
//! # Beyond one solution
//!
//! | call | gives |
//! | --- | --- |
//! | [`Bfs::reach`], [`Dijkstra::reach`] | the states near the starts, lazily, with their distances and paths |
//! | `all_optimal` | every optimal solution |
//! | [`best_solutions()`] | the next best solutions, lazily |
//! | [`best_reward()`] | the path with the greatest total reward |
//! | [`AStar::approach`] | the path to the nearest state so far, while a search is paused or after it has stopped |
//! | [`PatternDatabase`] | a strong estimate, from a smaller problem |
//! | [`Landmarks`] | many searches between any two states of one space, with an estimate that it builds itself |
//! | [`check()`] | the smallest state at which a problem breaks a promise of the trait |
//! | [`compare()`] | a table of engines on the same cases, with their answers cross-checked |
//! | `explore`, `layers` | the whole space: layers, dead states, distances, all optimal solutions |
//!
//! # Writing an engine
//!
//! Implement [`Strategy`] and [`Engine`], and report to the [`Monitor`]. [`Visited`] and [`Frontier`]
//! are the set and the queue of the built-in engines, and the memory limit sees both. [`plumbing`] has what
//! pausing takes.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `explore` (default) | `all_optimal`, `explore` and `layers` |
//! | `petgraph` | `GraphProblem` and `Space::to_petgraph` |
//! | `rayon` | `ParBfs`, `ParDijkstra`, `ParAStar`, `ParIdaStar`, `ParPerimeter`, `solve_batch`, `Landmarks::solve_batch`, `par_layers`, and pattern databases on all threads |
//! | `serde` | `Serialize` and `Deserialize` for [`Solution`], [`Stats`] and [`Report`], and `Serialize` for the rows of a comparison |

// Some code in the lower modules is there only for a feature. It is not marked piece by piece, so that they read the same
// with and without it. The build with all features still finds dead code.
#![cfg_attr(not(all(feature = "petgraph", feature = "rayon")), allow(dead_code, unused_imports))]

/// Implements `Debug` by the name alone, for types that hold closures or the states of a whole search.
macro_rules! opaque_debug {
    ($([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)?),*) => {$(
        impl<$($generics)*> std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

// Each module uses only those before it. `docs/architecture.md` has the map, and a path to read them in.
mod problem;

mod memory;

mod run;

mod store;

// The state of a paused search must be a public type, since it is an engine's `Pausable::Work`. Nobody need name it.
#[allow(unnameable_types, missing_debug_implementations)]
mod engines;

#[allow(unnameable_types, missing_debug_implementations)]
mod perimeter;

mod by_name;

#[cfg(feature = "rayon")]
mod parallel;

mod analysis;

pub use analysis::best_reward::{BestReward, RewardError, best_reward};
pub use analysis::best_solutions::best_solutions;
pub use analysis::check::{Checked, Coverage, Fault, check, check_within};
pub use analysis::compare::{Comparison, Run, Variant, compare, compare_variants};
#[cfg(all(feature = "explore", feature = "rayon"))]
pub use analysis::explore::par_layers;
#[cfg(feature = "explore")]
pub use analysis::explore::{Count, Distance, Layers, Optimal, Partial, Space, all_optimal, explore, layers};
pub use analysis::landmarks::Landmarks;
pub use analysis::patterns::PatternDatabase;
pub use by_name::{Engines, UnknownEngine};
pub use engines::{
    AStar, Approach, BatchedIdaStar, Beam, Bfs, Bidirectional, BidirectionalAStar, Dfs, Dijkstra,
    DistanceMap, Greedy, IdaStar, Iddfs, Reach, Reached, WeightedAStar,
};
#[cfg(feature = "rayon")]
pub use parallel::{ParAStar, ParBfs, ParDijkstra, ParIdaStar, ParPerimeter, solve_batch};
pub use perimeter::{Around, Perimeter};
pub use problem::adapters::{Keyed, with_heuristic};
#[cfg(feature = "petgraph")]
pub use problem::graph::GraphProblem;
pub use problem::{
    Cost, CostKind, Dominance, Failure, Fallible, Problem, Ranking, Reverse, compare_costs, from_fn, rank_by,
    try_unweighted, try_weighted, unweighted, weighted,
};
pub use run::{
    BadWeight, Cancel, Engine, Guarantee, Limits, Monitor, NoSolution, Outcome, Promise, Reason, ReplayError,
    Report, Search, Solution, Stats, Strategy, Verdict, Weight,
};
pub use store::{Entry, Frontier, Queued, Visited};

/// The types of the problems that closures, adapters and graphs make, and the traits in their bounds.
pub mod adapters {
    pub use crate::analysis::best_reward::{Reward, RewardSum};
    pub use crate::problem::adapters::{
        Adapted, Change, Fingerprint, Merged, Repriced, Reversed, Undoable, WithDominance, WithEnds,
        WithEstimate, WithEstimates, WithGoal, WithHeuristic, WithMaxCost, WithMoveRule, WithRanking,
        WithStarts, WithSymmetricHash, WithSymmetry,
    };
    #[cfg(feature = "petgraph")]
    pub use crate::problem::graph::GraphStep;
    pub use crate::problem::{Closures, CostBound, Integer, Real, source::Source};
}

/// The parts of what `check`, `compare`, `explore` and `best_solutions` give.
pub mod findings {
    pub use crate::analysis::compare::{Answer, Disagreement, Scoreboard, Summary, Trial};
    #[cfg(feature = "explore")]
    pub use crate::analysis::explore::{Hardest, TooLargeToDraw};
    pub use crate::analysis::{best_solutions::BestSolutions, check::Counterexample};
}

/// For engines that can be paused, and for tables of your own.
pub mod plumbing {
    #[doc(hidden)]
    pub use crate::analysis::landmarks::{Prepared, SharedLandmarks};
    #[cfg(feature = "rayon")]
    pub use crate::parallel::SharedPerimeter;
    #[cfg(feature = "rayon")]
    #[doc(hidden)]
    pub use crate::parallel::{always_share_on_this_thread, share_out};
    pub use crate::run::{Interrupt, Pausable, Resume, Resumed};
    pub use crate::store::LargeTable;
    #[doc(hidden)]
    pub use crate::{memory::heap_bytes, problem::adapters::Keying};
}
