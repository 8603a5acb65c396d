//! A whole command line for any `search-core` puzzle: solving cases, and `verify`, `compare`, `generate`,
//! `explore` and `watch`, with their limits, formats, plots and progress displays.
//!
//! Register each [`Puzzle`] with an [`App`], and run it:
//!
//! ```no_run
//! use search_app::{App, Numbers, Puzzle};
//! use search_core::from_fn;
//!
//! fn main() -> std::process::ExitCode {
//!     let cases = Numbers::infallible(["from", "to"], |[from, to]| {
//!         from_fn(from, |&n| [("+1", n.saturating_add(1)), ("×2", n.saturating_mul(2))], move |&n| n == to)
//!     });
//!     App::new("reach").puzzle(Puzzle::new("reach", cases).unit_costs()).run()
//! }
//! ```
//!
//! The input formats of `judge-io` are here too, and so is [`clap`] for a puzzle's own options, so a
//! program needs no dependency but this and `search-core`.

mod app;
mod args;
mod blocks;
mod case;
mod commands;
mod console;
mod container;
mod doubt;
mod draw;
mod input;
mod layout;
mod learning;
mod output;
mod precompiled;
mod puzzle;
mod recording;
mod records;
mod saved;
mod setup;
mod style;
mod survey;
mod tables;
mod titles;
mod units;
mod watch;

pub use app::App;
pub use blocks::Blocks;
pub use case::Case;
pub use clap;
pub use doubt::Doubt;
pub use draw::{Draw, Walk};
pub use judge_io::{
    CaseError, Cases, Cause, Cells, Format, Heading, InputError, LetteredBoards, Lull, Notation, NumberLines,
    NumberedBoards, Numbers, Syntax, TextLines, read_lines, read_text,
};
pub use layout::Layout;
pub use puzzle::{AnyPuzzle, Puzzle};
pub use recording::Recorded;
pub use tables::{Preparation, TableError, Tables};
