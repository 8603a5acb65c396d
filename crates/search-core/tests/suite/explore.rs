//! `explore` and `layers` against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use search_core::findings::TooLargeToDraw;
use search_core::{Count, Distance, Limits, Reason, all_optimal, explore, from_fn, layers};

use crate::erased::erased;
use crate::problems::{Endless, Graph, Line, graphs, seeded};

/// The nodes at each distance from the starts.
fn brute_layers(graph: &Graph) -> Vec<BTreeSet<usize>> {
    let mut layers = vec![graph.starts.iter().copied().collect::<BTreeSet<_>>()];
    while let Some(last) = layers.last().filter(|last| !last.is_empty()) {
        let next = last.iter().flat_map(|&node| graph.from(node)).map(|edge| edge.to);
        layers.push(next.filter(|node| layers.iter().all(|layer| !layer.contains(node))).collect());
    }
    layers.pop();
    layers
}

struct Walk {
    nodes: Vec<usize>,
    labels: Vec<usize>,
    cost: u64,
}

/// Every walk that ends at its first goal and has no node more than twice, in order.
fn brute_walks(graph: &Graph, walk: Walk, found: &mut Vec<Walk>) {
    let last = walk.nodes[walk.nodes.len() - 1];
    if graph.goals.contains(&last) {
        return found.push(walk);
    }
    for (label, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| edge.from == last) {
        if walk.nodes.iter().filter(|&&node| node == edge.to).count() < 2 {
            let (nodes, labels) =
                ([&walk.nodes[..], &[edge.to]].concat(), [&walk.labels[..], &[label]].concat());
            brute_walks(graph, Walk { nodes, labels, cost: walk.cost + edge.cost }, found);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn layers_goals_and_distances_are_right(graph in graphs(25)) {
        let (space, expected) = (explore(&graph, &Limits::default()).unwrap(), brute_layers(&graph));
        let sizes: Vec<u64> = expected.iter().map(|layer| layer.len() as u64).collect();
        prop_assert_eq!(space.layers(), &sizes);
        prop_assert_eq!(layers(&graph, &Limits::default()).unwrap().sizes, sizes);

        let reached: BTreeSet<usize> = expected.into_iter().flatten().collect();
        let those = |wanted: &dyn Fn(usize) -> bool| reached.iter().filter(|&&node| wanted(node)).collect::<BTreeSet<_>>();
        prop_assert_eq!(space.goals().collect::<BTreeSet<_>>(), those(&|node| graph.goals.contains(&node)));
        prop_assert_eq!(space.dead().collect::<BTreeSet<_>>(), those(&|node| graph.distance(node).is_none()));
        for node in 0..graph.nodes {
            let distance = graph.distance(node).map_or(Distance::Dead, Distance::ToGoal);
            prop_assert_eq!(space.distance(&node), if reached.contains(&node) { distance } else { Distance::Unreached });
        }
        let farthest = reached.iter().filter_map(|&node| graph.distance(node)).max();
        let hardest = space.hardest().map(|hardest| (hardest.distance, hardest.states.into_iter().collect()));
        prop_assert_eq!(hardest, farthest.map(|distance| (distance, those(&|node| graph.distance(node) == farthest))));
    }

    #[test]
    fn optimal_solutions_are_right(graph in graphs(5)) {
        let mut walks = Vec::new();
        for (index, &start) in graph.starts.iter().enumerate() {
            if !graph.starts[..index].contains(&start) {
                brute_walks(&graph, Walk { nodes: vec![start], labels: Vec::new(), cost: 0 }, &mut walks);
            }
        }
        let least = walks.iter().map(|walk| walk.cost).min();
        walks.retain(|walk| Some(walk.cost) == least);

        let space = explore(&graph, &Limits::default()).unwrap();
        for optimal in [space.optimal(), all_optimal(&graph, &Limits::default()).unwrap()] {
            prop_assert_eq!(optimal.cost(), least);
            if walks.iter().any(|walk| walk.nodes.iter().collect::<BTreeSet<_>>().len() < walk.nodes.len()) {
                prop_assert_eq!(optimal.count(), &Count::Infinite);
                let some: std::collections::HashSet<_> = optimal.solutions().take(20).collect();
                prop_assert_eq!(some.len(), 20);
                prop_assert!(some.iter().all(|solution| solution.replay(&graph).is_ok() && Some(solution.cost()) == least));
            } else {
                prop_assert_eq!(optimal.count(), &Count::Finite(walks.len().into()));
                let listed: Vec<_> = optimal.solutions().map(|solution| solution.labels().to_vec()).collect();
                prop_assert_eq!(listed, walks.iter().map(|walk| walk.labels.clone()).collect::<Vec<_>>());
                let on_any: BTreeSet<_> = walks.iter().flat_map(|walk| &walk.nodes).collect();
                prop_assert_eq!(optimal.states().collect::<BTreeSet<_>>(), on_any);
            }
        }
    }

    #[test]
    fn all_optimal_agrees_with_the_whole_space(graph in graphs(40), nodes in 0..40_u64, depth in 0..8_usize) {
        let space = explore(&graph, &Limits::default()).unwrap();
        let summary = |optimal: &search_core::Optimal<_>| (optimal.cost(), optimal.count().clone(), optimal.states().copied().collect::<BTreeSet<_>>());
        let expected = summary(&space.optimal());
        prop_assert_eq!(&summary(&all_optimal(&graph, &Limits::default()).unwrap()), &expected);
        for (limits, reason) in [(Limits::default().nodes(nodes), Reason::Nodes), (Limits::default().depth(depth), Reason::Depth)] {
            let limited = all_optimal(&graph, &limits).map(|optimal| summary(&optimal));
            prop_assert!(limited == Ok(expected.clone()) || limited == Err(reason));
        }
    }

    #[test]
    fn a_stopped_exploration_reports_only_complete_layers(graph in graphs(25), nodes in 0..20_u64, bytes in 0..4000_usize) {
        let sizes = layers(&graph, &Limits::default()).unwrap().sizes;
        for limits in [Limits::default().nodes(nodes), Limits::default().memory(bytes)] {
            for result in [explore(&graph, &limits).map(|space| space.layers().to_vec()), layers(&graph, &limits).map(|all| all.sizes)] {
                match result {
                    Ok(all) => prop_assert_eq!(&all, &sizes),
                    Err(partial) => prop_assert!(sizes.starts_with(&partial.layers)),
                }
            }
        }
    }
}

#[test]
fn parallel_edges_are_two_solutions() {
    let graph = Graph::new(&[(0, 1, 1), (0, 1, 1)], 1);
    assert_eq!(explore(&graph, &Limits::default()).unwrap().optimal().count().to_string(), "2");
}

#[test]
fn an_endless_space_gives_its_complete_layers() {
    let partial = explore(&erased(Endless), &Limits::default().nodes(10)).err().unwrap();
    assert_eq!((partial.reason, partial.layers), (Reason::Nodes, vec![1, 2, 4, 8]));
    assert_eq!(layers(&erased(Endless), &Limits::default().depth(2)).unwrap_err().layers, [1, 2, 4]);
}

#[test]
fn a_distance_that_overflows_is_not_taken_for_death() {
    let graph = Graph::new(&[(0, 1, u64::MAX), (1, 2, 1)], 2);
    assert_eq!(explore(&graph, &Limits::default()).err().unwrap().reason, Reason::Overflow);
}

#[test]
fn memory_grows_in_step_with_the_space() {
    let peak = |length| explore(&erased(Line { length }), &Limits::default()).unwrap().stats().peak_bytes;
    assert!(peak(500_000) < 13 * peak(50_000));
}

#[test]
fn a_drawing_marks_its_states_and_keeps_text_as_text() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (2, 2, 1)], 1);
    let space = explore(&graph, &Limits::default()).unwrap();
    let dot = space.dot(usize::to_string, |_| "a\"]; \\N &lt;\nb\0".to_owned()).unwrap();
    let line = |start: &str| dot.lines().find(|line| line.trim_start().starts_with(start)).unwrap_or("");
    assert!(line("0 -> 1").contains(r#"[label="a\"]; \\N &amp;lt;\nb ", color"#), "{dot}");
    assert!(line("0 -> 1").contains("penwidth") && !line("0 -> 2").contains("penwidth"));
    assert!(
        line("0 [").contains("fillcolor")
            && line("1 [").contains("peripheries")
            && line("2 [").contains("dashed")
    );
    assert_eq!(line("2 -> 2"), "");
}

#[test]
fn a_large_space_is_not_drawn() {
    let draw = |states: u32| {
        let ring = erased(from_fn(0, move |&n: &u32| [((), (n + 1) % states)], |_| false));
        explore(&ring, &Limits::default()).unwrap().dot(usize::to_string, |_| String::new()).map(drop)
    };
    assert_eq!((draw(5000), draw(5001)), (Ok(()), Err(TooLargeToDraw)));
}
