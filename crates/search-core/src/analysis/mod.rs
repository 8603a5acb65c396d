//! Questions about a whole space, or about several engines.

mod best_solutions;
mod check;
mod compare;
mod distances;
#[cfg(feature = "explore")]
mod explore;
mod graph;
mod patterns;

pub use best_solutions::{BestSolutions, best_solutions};
pub use check::{Checked, Counterexample, Coverage, Fault, check, check_within};
pub use compare::{
    Answer, Comparison, Disagreement, Run, Scoreboard, Summary, Trial, Variant, compare, compare_variants,
};
#[cfg(all(feature = "explore", feature = "rayon"))]
pub use explore::par_layers;
#[cfg(feature = "explore")]
pub use explore::{
    Count, Distance, Hardest, Layers, Optimal, Partial, Space, TooLargeToDraw, all_optimal, explore, layers,
};
pub use patterns::PatternDatabase;
