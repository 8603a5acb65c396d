//! Every engine against `pathfinding` and `petgraph`, on random graphs.

use petgraph::graph::{DiGraph, NodeIndex};
use proptest::prelude::*;
use search_core::{Bfs, Dijkstra, Engine, Iddfs, Limits, Outcome, Promise, Reason, Solution};

use crate::problems::{Graph, Owning, RANKS, conforming, graphs, seeded};

pub fn optimum(graph: &Graph, promise: Promise) -> Option<u64> {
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
fn verify(graph: &Graph, limits: &Limits) -> Vec<(&'static str, Reason)> {
    let mut stopped = Vec::new();
    for engine in conforming() {
        let (report, optimum) = (engine.solve_within(graph, limits), optimum(graph, engine.promise()));
        assert!(optimum.is_none_or(|optimum| report.stats.bound <= optimum), "{}: {report:?}", engine.name());
        match report.outcome {
            Outcome::Solved(solution) => {
                assert_eq!(solution.replay(graph), Ok(()), "{}", engine.name());
                assert_eq!(Some(engine.promise().measure(&solution)), optimum, "{}", engine.name());
            }
            Outcome::Unsolvable => assert_eq!(optimum, None, "{}", engine.name()),
            Outcome::Stopped(reason) => stopped.push((engine.name(), reason)),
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

    /// A limit stops exactly the searches that need more, and for its own reason.
    #[test]
    fn limits_never_make_an_answer_wrong(graph in graphs(20), nodes in 0..30_u64, depth in 0..5_usize, bytes in 0..9000_usize) {
        let engines = conforming();
        let needing_more = engines.iter().filter(|engine| engine.solve(&graph).stats.expanded > nodes);
        let expected: Vec<_> = needing_more.map(|engine| (engine.name(), Reason::Nodes)).collect();
        prop_assert_eq!(verify(&graph, &Limits::default().nodes(nodes)), expected);

        let stopped = verify(&graph, &Limits::default().depth(depth));
        prop_assert!(stopped.iter().all(|&(_, reason)| reason == Reason::Depth));
        if let Some(steps) = optimum(&graph, Promise::FewestSteps) {
            for engine in engines.iter().filter(|engine| engine.promise() == Promise::FewestSteps) {
                prop_assert_eq!(stopped.contains(&(engine.name(), Reason::Depth)), steps > depth as u64);
            }
        }
        prop_assert_eq!(verify(&graph, &Limits::default().depth(graph.nodes + 600)), []);

        prop_assert!(verify(&graph, &Limits::default().memory(bytes)).iter().all(|&(_, reason)| reason == Reason::Memory));
        prop_assert_eq!(verify(&graph, &Limits::default().memory(bytes + (64 << 10))), []);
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

/// The hash table grows at 256, 1,024, 4,096 and 16,384 states, and leaves the cache at 65,536. The tiny breadth-first
/// search serves up to 4,096 ranks. With costs of up to 1,000 each total has a bucket of its own in the queue, and
/// with larger ones totals share a bucket.
#[test]
fn sizes_on_both_sides_of_each_threshold_agree_with_the_oracles() {
    let sizes =
        [256, 1024, 4096, 16_384, 65_536].into_iter().flat_map(|size| [size, size + 1]).chain([140_000]);
    for (nodes, dearest) in sizes.zip([1, 1000, 2000, 1 << 40].into_iter().cycle()) {
        let mut graph = Graph::tangle(nodes, dearest);
        let successors = |&node: &usize| graph.from(node).map(|edge| edge.to);
        let last = pathfinding::prelude::bfs_reach(0, successors).last().unwrap();
        graph.goals = vec![last];
        let (steps, cost) = (optimum(&graph, Promise::FewestSteps), graph.distance(0));
        for ranks in [None, Some(nodes)] {
            graph.ranks = ranks;
            for engine in conforming() {
                let report = engine.solve(&graph);
                let solution = report.solution().unwrap();
                let expected = if engine.promise() == Promise::FewestSteps { steps } else { cost };
                assert_eq!(
                    Some(engine.promise().measure(solution)),
                    expected,
                    "{} on {nodes}",
                    engine.name()
                );
                assert_eq!(solution.replay(&graph), Ok(()));
            }
        }
        assert_eq!(Bfs.solve(&Owning(&graph)).solution().map(|solution| solution.length() as u64), steps);
        assert_eq!(Dijkstra.solve(&Owning(&graph)).solution().map(Solution::cost), cost);

        // A set that lost or doubled a state would expand another number of them.
        (graph.goals, graph.ranks) = (Vec::new(), None);
        let expanded =
            [Bfs.solve(&graph).stats, Dijkstra.solve(&graph).stats, Bfs.solve(&Owning(&graph)).stats];
        assert_eq!(expanded.map(|stats| stats.expanded), [nodes as u64; 3]);
    }
}
