//! Well-known puzzles, written on the public API of `search-core` alone.
//!
//! ```
//! use puzzles::hanoi::Hanoi;
//! use search_core::{Bfs, Engine};
//!
//! let report = Bfs.solve(&Hanoi::new(4, 5)?);
//! assert_eq!(report.solution().unwrap().length(), 13);
//! # Ok::<(), puzzles::hanoi::HanoiError>(())
//! ```

mod direction;
pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod rush_hour;
pub mod tiles;
mod too_large;

pub use direction::Direction;
pub use too_large::TooLarge;
