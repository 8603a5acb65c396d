//! Questions about a whole space, or about several engines.

pub(crate) mod best_reward;
pub(crate) mod best_solutions;
pub(crate) mod check;
pub(crate) mod compare;
mod distances;
#[cfg(feature = "explore")]
pub(crate) mod explore;
mod graph;
pub(crate) mod landmarks;
pub(crate) mod patterns;
