//! Recording an engine at work.
//!
//! The engine is given a stand-in for the case, whose states are numbers. So nothing is added to any other search, and
//! each engine is compiled once more in all, not once more for each puzzle.

mod allowance;
mod dominance;
mod recorded;
mod recorders;
mod tape;
mod trace;

pub use allowance::{Allowance, BYTES_IN_MEMORY};
pub use recorded::{Numbered, Recorded};
pub use recorders::{Recordable, Recorders};
pub use trace::{Shown, Side, Trace};
