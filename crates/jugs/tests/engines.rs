//! The engines against each other and against `pathfinding`.

use jugs::{Euclid, Jugs, Levels, TooLarge};
use search_core::{Bfs, Coverage, Engine, Engines, Iddfs, Limits, Outcome, Solution, check};

fn all_up_to(most: u64) -> impl Iterator<Item = Jugs> {
    let pairs = (0..=most).flat_map(move |a| (0..=most).map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| (0..=a.max(b) + 1).map(move |c| Jugs::new(a, b, c).unwrap()))
}

/// The fewest steps by `pathfinding`, with the rules written afresh.
fn oracle(jugs: &Jugs) -> Option<usize> {
    let (Levels { first: a, second: b }, c) = (jugs.capacity(), jugs.target());
    let successors = |&(x, y): &(u32, u32)| {
        let (right, left) = (x.min(b - y), y.min(a - x));
        [(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)]
    };
    pathfinding::prelude::bfs(&(0, 0), successors, |&(x, y)| x == c || y == c).map(|path| path.len() - 1)
}

#[test]
fn the_sample_has_the_judges_answer() {
    let report = Bfs.solve(&Jugs::new(3, 5, 4).unwrap());
    let labels: Vec<_> = report.solution().unwrap().labels().iter().map(ToString::to_string).collect();
    assert_eq!(labels, ["FILL(2)", "POUR(2,1)", "DROP(1)", "POUR(2,1)", "FILL(2)", "POUR(2,1)"]);
}

#[test]
fn bfs_and_euclid_agree_step_for_step_on_every_judge_input() {
    for jugs in all_up_to(100) {
        assert_eq!(Euclid.solve(&jugs).outcome, Bfs.solve(&jugs).outcome, "{jugs:?}");
    }
}

#[test]
fn iddfs_agrees_step_for_step_on_a_spread() {
    for jugs in all_up_to(100).step_by(499) {
        assert_eq!(Iddfs.solve(&jugs).outcome, Bfs.solve(&jugs).outcome, "{jugs:?}");
    }
}

#[test]
fn every_engine_agrees_with_pathfinding() {
    for jugs in all_up_to(14).chain(all_up_to(100).step_by(4999)) {
        for engine in Engines::builtin().with(&Euclid).iter() {
            match engine.solve(&jugs).outcome {
                Outcome::Solved(solution) => {
                    assert_eq!((Some(solution.length()), solution.replay(&jugs)), (oracle(&jugs), Ok(())));
                }
                other => assert_eq!((other, oracle(&jugs)), (Outcome::Unsolvable, None)),
            }
        }
    }
}

#[test]
fn the_ranking_and_predecessors_pass_check() {
    for jugs in all_up_to(12) {
        assert_eq!(check(&jugs).map(|checked| checked.coverage), Ok(Coverage::Whole), "{jugs:?}");
    }
}

#[test]
fn impossible_cases_are_proved_promptly() {
    for [a, b, c] in [[2, 2, 1], [98, 100, 7], [99, 100, 101]] {
        for engine in Engines::builtin().with(&Euclid).iter() {
            let report = engine.solve_within(&Jugs::new(a, b, c).unwrap(), &Limits::default().nodes(60_000));
            assert_eq!(report.outcome, Outcome::Unsolvable, "{}", engine.name());
        }
    }
    let textbook = Iddfs.solve_within(&Jugs::new(2, 2, 1).unwrap(), &Limits::default().table_size(0));
    assert_eq!(textbook.outcome, Outcome::Unsolvable);
}

#[test]
fn large_jugs_are_solved_and_larger_ones_refused() {
    let jugs = Jugs::new(999_911, 999_913, 1).unwrap();
    let report = Bfs.solve(&jugs);
    assert_eq!(report.solution().map(Solution::length), Some(1_999_820));
    assert!(report.outcome == Euclid.solve(&jugs).outcome);

    let largest = Jugs::new(10_000_000, 9_999_999, 9_999_998).unwrap();
    assert!(Euclid.solve(&largest).solution().is_some_and(|solution| solution.replay(&largest).is_ok()));
    assert_eq!(Jugs::new(1, 1, 10_000_001), Err(TooLarge(10_000_001)));
}
