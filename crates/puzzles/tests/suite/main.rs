//! The puzzles' tests. Those in `published` read outside files, and run only when asked for.

mod clock;
mod damage;
mod forms;
mod graph;
mod graph_files;
mod grid;
mod hanoi;
mod published;
mod rush_hour;
mod tiles;

use search_core::{Cost, Coverage, Engines, Limits, Problem, Promise, check, compare};

/// The problem passes `check` on its whole space.
fn assert_sound<P: Problem<C, State: std::fmt::Debug, Label: PartialEq + std::fmt::Debug>, C: Cost>(
    problem: &P,
) {
    assert_eq!(check(problem).unwrap().coverage, Coverage::Whole);
}

/// Every engine that applies ends, none disagrees, and those with this promise give `optimum`.
fn assert_optimum<P: Problem<C, Label: PartialEq>, C: Cost>(problem: P, promise: Promise, optimum: C) {
    let comparison = compare(&Engines::builtin(), &[problem], &Limits::default());
    assert_eq!(comparison.disagreements(), []);
    for run in comparison.runs() {
        assert!(matches!(run.answer, search_core::findings::Answer::Solved { .. }), "{run:?}");
        assert!(run.promise != promise || run.stats.bound == optimum, "{run:?}");
    }
}
