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
//! [`Bfs`], [`Iddfs`] and [`Bidirectional`] find the fewest steps. [`Dijkstra`], [`AStar`] and
//! [`IdaStar`] find the least cost. [`Engines`] picks one by name, [`Limits`] bounds its work, and
//! [`from_fn`] makes a problem from closures.
//!
//! # Beyond one solution
//!
//! | call | gives |
//! | --- | --- |
//! | [`check()`] | the smallest state at which a problem breaks a promise of the trait |
//! | [`compare()`] | a table of engines on the same cases, with their answers cross-checked |
//! | `explore`, `layers` | the whole space: layers, dead states, distances, all optimal solutions |
//!
//! # Writing an engine
//!
//! Implement [`Strategy`] and [`Engine`], and report to the [`Monitor`].
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `explore` (default) | `explore` and `layers` |
//! | `petgraph` | `GraphProblem` and `Space::to_petgraph` |
//! | `rayon` | `solve_batch` and `par_layers` |

#[cfg(feature = "rayon")]
mod batch;
#[cfg(feature = "petgraph")]
mod bridge;
mod check;
mod closures;
mod compare;
mod distances;
mod engine;
mod engines;
#[cfg(feature = "explore")]
mod explore;
mod graph;
mod limits;
mod monitor;
mod outcome;
mod problem;
mod solution;
mod store;

#[cfg(feature = "rayon")]
pub use batch::solve_batch;
#[cfg(feature = "petgraph")]
pub use bridge::{GraphProblem, GraphStep};
pub use check::{Checked, Counterexample, Coverage, Fault, check, check_within};
pub use closures::from_fn;
pub use compare::{Answer, Comparison, Disagreement, Run, Summary, compare};
pub use engine::{Engine, Promise, Strategy, Verdict};
pub use engines::{AStar, Bfs, Bidirectional, Dijkstra, Engines, IdaStar, Iddfs, UnknownEngine};
#[cfg(all(feature = "explore", feature = "rayon"))]
pub use explore::par_layers;
#[cfg(feature = "explore")]
pub use explore::{
    Count, Distance, Hardest, Layers, Optimal, Partial, Space, TooLargeToDraw, explore, layers,
};
pub use limits::{Cancel, Limits};
pub use monitor::Monitor;
pub use outcome::{Outcome, Reason, Report, Stats};
pub use problem::{Problem, Ranking, Reverse, rank_by};
pub use solution::{ReplayError, Solution};
