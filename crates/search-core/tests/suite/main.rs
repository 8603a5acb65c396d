//! The library's tests. Those of engines run on each of `Engines::builtin` and their twins for several threads, so a new engine is tested
//! as soon as it is listed there.

mod adapters;
mod any_cost;
mod any_solution;
#[cfg(feature = "rayon")]
mod batch;
mod both_ends;
#[cfg(feature = "petgraph")]
mod bridge;
#[path = "../support/calls.rs"]
mod calls;
mod check;
mod compare;
mod costs;
mod deepening;
mod dominance;
mod erased;
#[cfg(feature = "explore")]
mod explore;
mod frontier;
mod inexact;
mod keys;
mod labels;
mod landmarks;
mod limits;
mod listing_ahead;
mod merging;
mod nearest;
mod oracles;
#[cfg(feature = "rayon")]
mod parallel;
mod patterns;
mod pausing;
mod perimeter;
mod problems;
mod promptness;
mod ranking;
mod reach;
mod reuse;
mod reward;
mod symmetry;
mod traps;
mod verdicts;
mod wrappers;
