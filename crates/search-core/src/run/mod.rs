//! Running a search: what an engine is, what it may spend, and what it gives back.

mod engine;
mod expansion;
mod guarantee;
mod limits;
mod merging;
mod monitor;
mod outcome;
mod polling;
mod reason;
mod search;
mod solution;
mod verdict;

pub use engine::{Engine, Promise, Strategy, Verdict};
pub(crate) use expansion::Tally;
pub(crate) use guarantee::title;
pub use guarantee::{BadWeight, Guarantee, Weight};
pub use limits::{Cancel, Limits};
pub(crate) use merging::Searched;
pub use monitor::Monitor;
pub use outcome::{NoSolution, Outcome, Report, Stats};
pub use reason::Reason;
pub use search::{Interrupt, Pausable, Resume, Resumed, Search};
pub(crate) use solution::{NamedStep, Overestimate};
pub use solution::{ReplayError, Solution};
pub(crate) use verdict::{Claims, run, verdict_without_search};
