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
//! # Writing an engine
//!
//! Implement [`Strategy`] and [`Engine`], and report to the [`Monitor`].

mod closures;
mod engine;
mod engines;
mod limits;
mod monitor;
mod outcome;
mod problem;
mod solution;
mod store;

pub use closures::from_fn;
pub use engine::{Engine, Promise, Strategy, Verdict};
pub use engines::{AStar, Bfs, Bidirectional, Dijkstra, Engines, IdaStar, Iddfs, UnknownEngine};
pub use limits::{Cancel, Limits};
pub use monitor::Monitor;
pub use outcome::{Outcome, Reason, Report, Stats};
pub use problem::{Problem, Ranking, Reverse, rank_by};
pub use solution::{ReplayError, Solution};
