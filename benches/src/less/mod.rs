//! Programs that search less than the whole space: by a dominance, for any solution, or for the greatest reward.
//!
//! Both sides of each share one model, and give the same number.

pub mod any;
pub mod geodes;
pub mod routes;
pub mod tours;
