//! The library's tests. Those of engines run on each of `Engines::builtin`, so a new engine is tested
//! as soon as it is listed there.

mod adapters;
#[cfg(feature = "rayon")]
mod batch;
#[cfg(feature = "petgraph")]
mod bridge;
#[path = "../support/calls.rs"]
mod calls;
mod check;
mod compare;
#[cfg(feature = "explore")]
mod explore;
mod limits;
mod oracles;
mod pausing;
mod problems;
mod promptness;
mod reach;
mod symmetry;
mod traps;
