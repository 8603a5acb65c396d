//! Bidirectional A* with estimates.

use proptest::prelude::*;
use search_core::{BidirectionalAStar, Engine, Fault, Outcome, Problem, Promise, Reason, Solution, check};

use crate::erased::erased;
use crate::oracles::optimum;
use crate::problems::{Graph, graphs, seeded};

proptest! {
    #![proptest_config(seeded(1000))]

    /// A fixed share of the true distances is consistent, if it is rounded down and what is out of reach is far.
    #[test]
    fn consistent_estimates_keep_it_optimal(graph in graphs(30), ahead in 0..=4_u64, behind in 0..=4_u64) {
        let towards = |node| Graph { goals: vec![node], ..graph.clone() };
        let far = 1 << 58;
        let from_start: Vec<u64> = (0..graph.nodes).map(|node| optimum(&towards(node), Promise::LeastCost).unwrap_or(far)).collect();
        let guided = erased((&graph).with_consistent_estimates(
            |&node| graph.distance(node).unwrap_or(far) * ahead / 4,
            |&node| from_start[node] * behind / 4,
        ));
        let report = BidirectionalAStar.solve(&guided);
        prop_assert!(!matches!(report.outcome, Outcome::Stopped(_)), "{report:?}");
        prop_assert_eq!(report.solution().map(Solution::cost), optimum(&graph, Promise::LeastCost));
    }
}

#[test]
fn a_false_claim_of_consistency_stops_it_and_fails_check() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (4, 5, 1)], 5);
    let guided = erased((&graph).with_consistent_estimates(|&node| if node == 0 { 5 } else { 0 }, |_| 0));
    assert_eq!(BidirectionalAStar.solve(&guided).outcome, Outcome::Stopped(Reason::Inconsistent));
    assert!(matches!(check(&guided).unwrap_err().fault, Fault::InconsistentEstimate { .. }));
}
