//! Questions about a whole space, or about several engines.

mod check;
mod compare;
mod distances;
#[cfg(feature = "explore")]
mod explore;
mod graph;

pub use check::{Checked, Counterexample, Coverage, Fault, check, check_within};
pub use compare::{Answer, Comparison, Disagreement, Run, Scoreboard, Summary, Trial, compare};
#[cfg(all(feature = "explore", feature = "rayon"))]
pub use explore::par_layers;
#[cfg(feature = "explore")]
pub use explore::{
    Count, Distance, Hardest, Layers, Optimal, Partial, Space, TooLargeToDraw, all_optimal, explore, layers,
};
