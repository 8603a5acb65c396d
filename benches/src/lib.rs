//! What the benchmarks share: their cases, and the rivals in their best form.
#![allow(clippy::missing_panics_doc, reason = "a benchmark with a wrong case or answer must not run")]

pub mod cases;
pub mod everyday;
pub mod heap_states;
pub mod jug_rivals;
pub mod rivals;
pub mod specialist;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use search_core::{Engine, Limits, Outcome, Problem};

/// The optimal length or cost, or `None` where there is no solution.
pub type Optimum = Option<u64>;

/// Runs one of our engines, with limits and statistics on as always.
pub fn ours<P: Problem>(engine: &impl Engine<P>, problem: &P, limits: &Limits) -> Optimum {
    match engine.solve_within(problem, limits).outcome {
        Outcome::Solved(solution) => Some(engine.promise().measure(&black_box(solution))),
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

/// A Criterion group whose members all solve one case.
pub struct Race<'a, P> {
    group: BenchmarkGroup<'a, WallTime>,
    case: &'a P,
    optimum: Optimum,
}

impl<'a, P> Race<'a, P> {
    /// A group called `name`, in which every answer must be `optimum`.
    pub fn new(criterion: &'a mut Criterion, name: &str, case: &'a P, optimum: Optimum) -> Self {
        let mut group = criterion.benchmark_group(name);
        group
            .sample_size(10)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        Self { group, case, optimum }
    }

    /// Checks the answer of `solve`, and then times it.
    pub fn enter(&mut self, name: &str, solve: impl Fn(&P) -> Optimum) -> &mut Self {
        let mut checked = false;
        self.group.bench_function(name, |bencher| {
            if !std::mem::replace(&mut checked, true) {
                assert_eq!(solve(self.case), self.optimum, "{name} gave a wrong answer");
            }
            bencher.iter(|| solve(black_box(self.case)));
        });
        self
    }
}
