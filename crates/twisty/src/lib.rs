//! Permutation puzzles, such as Rubik's cube: declare the pieces and the moves, and get the fewest moves.
//!
//! ```
//! use search_core::{Engine, Perimeter};
//! use twisty::{Cycle, Definition, Twisty};
//!
//! // Two wheels of six beads each, which share two.
//! let wheels = Definition::new()
//!     .with_set("beads", 10, 1)?
//!     .with_move("L", [Cycle::of("beads", [1, 2, 3, 4, 5, 6])])?
//!     .with_move("R", [Cycle::of("beads", [6, 5, 7, 8, 9, 10])])?;
//! let wheels = Twisty::new(wheels)?;
//!
//! let best = Perimeter.solve(&wheels.scramble("L R2 R L'")?).into_solution()?;
//! assert_eq!(format!("{:?}", best.labels()), "[L, R3, L']");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Definition`] is written in code, or [read](Definition::read) from a `.tws` file of twsearch. [`Twisty`] finds its
//! move rule and its symmetries, and makes each scramble a `Problem` for any engine. [`cube`] and [`pocket_cube`] are
//! ready-made, and [`format()`] reads cases. Where a scramble is too deep for the fewest moves, [`Phases`] finds a good solution.

mod chain;
mod cube;
mod definition;
mod error;
mod group;
mod kernel;
mod limits;
mod names;
mod permutation;
mod phases;
mod position;
mod puzzle;
mod rule;
mod scrambled;
mod symmetry;
mod text;

pub use cube::{CubeError, Flaw, cube, pocket_cube};
pub use definition::{Cycle, Definition};
pub use error::Error;
pub use phases::{Phases, PhasesError};
pub use position::{Bytes, Position};
pub use puzzle::{Move, Twisty};
pub use scrambled::Scrambled;
pub use text::format;
