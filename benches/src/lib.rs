//! What the benchmarks share: their cases, and the rivals in their best form.
#![allow(clippy::missing_panics_doc, reason = "a benchmark with a wrong case or answer must not run")]
#![allow(missing_debug_implementations, reason = "only the benchmarks use these types")]

pub mod cases;
pub mod everyday;
pub mod heap_states;
pub mod jug_rivals;
pub mod large_spaces;
pub mod less;
pub mod owning;
pub mod plain_cube;
pub mod rivals;
pub mod road_map;
pub mod specialist;

use std::hint::black_box;

use search_core::{Cost, Engine, Limits, Outcome, Problem};

/// The optimal length or cost, in [whole units](Cost::to_units), or `None` where there is no solution.
pub type Optimum = Option<u64>;

/// Runs one of our engines, with limits and statistics on as always.
pub fn ours<P: Problem<C>, C: Cost>(engine: &impl Engine<P, C>, problem: &P, limits: &Limits) -> Optimum {
    match engine.solve_within(problem, limits).outcome {
        Outcome::Solved(solution) => Some(engine.promise().measure(&black_box(solution)).to_units()),
        Outcome::Unsolvable => None,
        Outcome::Stopped(reason) => panic!("{} stopped: {reason}", engine.name()),
    }
}

/// A problem without its ranking.
pub struct Unranked<P>(pub P);

impl<P: Problem> Problem for Unranked<P> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        self.0.successors(state, emit);
    }
}
