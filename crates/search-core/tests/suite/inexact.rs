//! The engines that trade quality for time keep their own promises.

use proptest::prelude::*;
use search_core::{
    AStar, Beam, Engine, Limits, Outcome, Problem, Promise, Reason, Weight, WeightedAStar, compare, from_fn,
};

use crate::erased::erased;
use crate::oracles::optimum;
use crate::problems::{Graph, graphs, seeded};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn weighted_astar_is_within_its_weight(graph in graphs(60), halves in 2..8_u32) {
        let report = WeightedAStar(Weight::new(f64::from(halves) / 2.0)?).solve(&graph);
        let Some(optimum) = optimum(&graph, Promise::LeastCost) else {
            prop_assert_eq!(report.outcome, Outcome::Unsolvable);
            return Ok(());
        };
        let solution = report.solution().unwrap();
        prop_assert_eq!(solution.replay(&graph), Ok(()));
        prop_assert!(report.stats.bound <= optimum && 2 * solution.cost() <= u64::from(halves) * optimum);
    }

    #[test]
    fn beam_proves_its_answer_or_gives_a_true_bound(graph in graphs(60), nodes in 0..60_u64, depth in 0..12_usize) {
        let (whole, optimum) = (Beam.solve(&graph), optimum(&graph, Promise::LeastCost));
        prop_assert_eq!(whole.solution().map(|solution| (solution.cost(), whole.stats.bound)), optimum.zip(optimum));
        let report = Beam.solve_within(&graph, &Limits::default().nodes(nodes).depth(depth));
        prop_assert!(optimum.is_none_or(|optimum| report.stats.bound <= optimum && report.outcome != Outcome::Unsolvable));
        prop_assert!(report.solution().is_none_or(|solution| solution.replay(&graph).is_ok() && solution.length() <= depth));
    }
}

#[test]
fn a_beam_that_fails_is_stopped() {
    let endless = from_fn(1_u64, |&n| [((), n.wrapping_mul(2)), ((), n.wrapping_mul(2) + 1)], |_| false);
    assert_eq!(
        Beam.solve_within(&erased(endless.with_estimate(|_| 1)), &Limits::default().nodes(5000)).outcome,
        Outcome::Stopped(Reason::Nodes)
    );
}

#[test]
fn compare_shows_quality_and_holds_each_engine_to_its_promise() {
    let graph = Graph { estimates: vec![0, 3, 0], ..Graph::new(&[(0, 1, 1), (1, 2, 3), (0, 2, 6)], 2) };
    let comparison =
        compare(&[&AStar, &WeightedAStar::default()], std::slice::from_ref(&graph), &Limits::default());
    assert_eq!(comparison.disagreements(), []);
    assert_eq!(comparison.summaries().iter().map(|row| row.quality).collect::<Vec<_>>(), [None, Some(1.5)]);

    let overestimated =
        Graph { estimates: vec![0, 30, 0], ..Graph::new(&[(0, 1, 1), (1, 2, 3), (0, 2, 9)], 2) };
    let comparison =
        compare(&[&search_core::Dijkstra, &WeightedAStar::default()], &[overestimated], &Limits::default());
    assert_eq!(comparison.disagreements().len(), 1);
}

/// The goal is queued after three steps. The cheaper way to node 1 then makes its path two steps longer.
#[test]
fn weighted_astar_gives_no_solution_beyond_the_depth_limit() {
    let graph = Graph::new(&[(0, 1, 10), (1, 4, 1), (0, 2, 1), (2, 3, 1), (3, 1, 1), (4, 5, 20)], 5);
    let graph = Graph { estimates: vec![0, 0, 15], ..graph };
    let report = WeightedAStar::default().solve_within(&graph, &Limits::default().depth(3));
    assert_eq!(report.outcome, Outcome::Stopped(Reason::Depth));
}
