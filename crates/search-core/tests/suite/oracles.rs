//! Every engine against `pathfinding` and `petgraph`, on random graphs.

use petgraph::graph::{DiGraph, NodeIndex};
use proptest::prelude::*;
use search_core::{Bfs, Engine, Engines, Iddfs, Limits, Outcome, Promise};

use crate::problems::{Graph, RANKS, graphs, seeded};

fn optimum(graph: &Graph, promise: Promise) -> Option<u64> {
    let from = |&start: &usize| match promise {
        Promise::FewestSteps => {
            let path = pathfinding::prelude::bfs(
                &start,
                |&node| graph.from(node).map(|edge| edge.to),
                |node| graph.goals.contains(node),
            );
            path.map(|path| path.len() as u64 - 1)
        }
        Promise::LeastCost => {
            assert_eq!(graph.distance(start), by_petgraph(graph, start));
            graph.distance(start)
        }
    };
    graph.starts.iter().filter_map(from).min()
}

fn by_petgraph(graph: &Graph, start: usize) -> Option<u64> {
    let mut copy = DiGraph::<(), u64, usize>::default();
    for _ in 0..graph.nodes {
        copy.add_node(());
    }
    copy.extend_with_edges(graph.edges.iter().map(|edge| (edge.from, edge.to, edge.cost)));
    let costs = petgraph::algo::dijkstra(&copy, NodeIndex::new(start), None, |edge| *edge.weight());
    graph.goals.iter().filter_map(|&goal| costs.get(&NodeIndex::new(goal)).copied()).min()
}

/// Whatever the limits, an answer is right and a bound is true. Gives the engines that stopped.
fn verify(graph: &Graph, limits: &Limits) -> Vec<&'static str> {
    let mut stopped = Vec::new();
    for engine in Engines::builtin().iter() {
        let (report, optimum) = (engine.solve_within(graph, limits), optimum(graph, engine.promise()));
        assert!(optimum.is_none_or(|optimum| report.stats.bound <= optimum), "{}: {report:?}", engine.name());
        match report.outcome {
            Outcome::Solved(solution) => {
                assert_eq!(solution.replay(graph), Ok(()), "{}", engine.name());
                assert_eq!(Some(engine.promise().measure(&solution)), optimum, "{}", engine.name());
            }
            Outcome::Unsolvable => assert_eq!(optimum, None, "{}", engine.name()),
            Outcome::Stopped(_) => stopped.push(engine.name()),
        }
    }
    stopped
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_agree_with_the_oracles(graph in graphs(60)) {
        prop_assert!(verify(&graph, &Limits::default()).is_empty());
    }

    #[test]
    fn a_tiny_table_changes_no_answer(graph in graphs(12), bytes in 0..400_usize) {
        prop_assert!(verify(&graph, &Limits::default().table_size(bytes)).is_empty());
    }

    #[test]
    fn limits_never_make_an_answer_wrong(graph in graphs(20), nodes in 0..30_u64, depth in 0..5_usize, bytes in 0..9000_usize) {
        verify(&graph, &Limits::default().nodes(nodes));
        verify(&graph, &Limits::default().depth(depth));
        verify(&graph, &Limits::default().memory(bytes));
    }

    #[test]
    fn ties_fall_the_same_way_for_any_store_or_table(graph in graphs(12), bytes in 0..400_usize) {
        let expected = Bfs.solve(&graph).outcome;
        for ranks in RANKS {
            prop_assert_eq!(&Bfs.solve(&Graph { ranks, ..graph.clone() }).outcome, &expected);
        }
        prop_assert_eq!(&Iddfs.solve_within(&graph, &Limits::default().table_size(bytes)).outcome, &expected);
    }
}
