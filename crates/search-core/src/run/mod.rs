//! Running a search: what an engine is, what it may spend, and what it gives back.

#[cfg(feature = "rayon")]
mod batch;
mod budget;
#[cfg(feature = "rayon")]
mod delivery;
mod engine;
mod footprint;
mod guarantee;
mod limits;
mod list;
mod monitor;
mod outcome;
mod pages;
#[cfg(feature = "rayon")]
mod pool;
mod resident;
mod search;
mod solution;
#[cfg(feature = "rayon")]
mod standby;
mod system;
#[cfg(feature = "rayon")]
mod team;

#[cfg(feature = "rayon")]
pub use batch::solve_batch;
pub(crate) use budget::{Budget, Mark};
pub use engine::{Engine, Promise, Strategy, Verdict};
pub(crate) use engine::{conclude, verdict_without_search};
pub use footprint::heap_bytes;
pub(crate) use guarantee::title;
pub use guarantee::{BadWeight, Guarantee, Weight};
pub use limits::{Cancel, Limits};
pub(crate) use list::List;
pub use monitor::Monitor;
pub use outcome::{NoSolution, Outcome, Reason, Report, Stats};
pub use search::{Interrupt, Pausable, Resume, Resumed, Search};
pub(crate) use solution::{NamedStep, Overestimate, try_with_capacity};
pub use solution::{ReplayError, Solution};
#[cfg(feature = "rayon")]
pub use standby::share_out;
#[cfg(feature = "rayon")]
pub(crate) use {standby::Standby, system::faults_of_thread};
