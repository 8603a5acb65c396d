//! A whole command line for any `search-core` puzzle: solving cases, and `verify`, `compare`,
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
//!     App::new("reach").puzzle(Puzzle::new("reach", cases)).run()
//! }
//! ```
//!
//! The input formats of `judge-io` are here too, and so is [`clap`] for a puzzle's own options, so a
//! program needs no dependency but this and `search-core`.

mod app;
mod args;
mod commands;
mod console;
mod input;
mod output;
mod plot;
mod puzzle;
mod records;
mod style;
mod survey;
mod units;
mod watch;

pub use app::App;
pub use clap;
pub use judge_io::{
    CaseError, Cause, Cells, Format, LetteredBoards, Notation, NumberedBoards, Numbers, TextLines, read_text,
};
pub use puzzle::{Case, Preparation, Puzzle, TableError, Tables};
pub use watch::Recorded;
