//! Pattern databases hold exact distances, whichever table they use.

use proptest::prelude::*;
use search_core::{Fault, Limits, PatternDatabase, Problem, Reason, check, from_fn};

use crate::erased::erased;
use crate::problems::{Graph, graphs, seeded};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_table_has_the_oracles_distances(graph in graphs(40)) {
        let backwards = PatternDatabase::new(&graph, &Limits::default())?;
        // New starts drop `reverse`.
        let everywhere = erased((&graph).with_starts(0..graph.nodes));
        let mapped = PatternDatabase::new(&everywhere, &Limits::default())?;
        for node in 0..graph.nodes {
            let distance = graph.distance(node).unwrap_or(u64::MAX);
            prop_assert_eq!([backwards.estimate(&node), mapped.estimate(&node)], [distance; 2]);
        }
    }
}

#[test]
fn a_table_that_threads_share_is_exact_and_keeps_the_limits() {
    for ranks in [None, Some(60_000)] {
        let graph = Graph { goals: vec![7], ranks, ..Graph::tangle(60_000, 3) };
        let table = PatternDatabase::new(&graph, &Limits::default()).unwrap();
        for node in 0..graph.nodes {
            let by_a_step = graph.from(node).map(|edge| edge.cost + table.estimate(&edge.to)).min();
            assert_eq!(Some(table.estimate(&node)), if node == 7 { Some(0) } else { by_a_step });
        }
        assert!(ranks.is_none_or(|ranks| table.bytes() == ranks), "{}", table.bytes());
        assert_eq!(PatternDatabase::new(&graph, &Limits::default().nodes(100)).err(), Some(Reason::Nodes));
        assert_eq!(
            PatternDatabase::new(&graph, &Limits::default().memory(70_000)).err(),
            Some(Reason::Memory)
        );
    }
}

#[test]
fn check_catches_tables_that_count_a_step_twice() {
    let flips = |stack: &[u8; 5]| {
        [2_usize, 3, 4, 5].map(|count| {
            let mut next = *stack;
            next[..count].reverse();
            (count, next)
        })
    };
    let sorted = [0, 1, 2, 3, 4];
    let pancakes = from_fn([4, 1, 3, 0, 2], flips, |stack| *stack == sorted).undoable([sorted]);
    let small =
        PatternDatabase::blurred(&pancakes, |stack| stack.map(|size| size.min(2)), &Limits::default())
            .unwrap();
    let large =
        PatternDatabase::blurred(&pancakes, |stack| stack.map(|size| size.max(2)), &Limits::default())
            .unwrap();
    let check_joined = |join: fn(u64, u64) -> u64| {
        check(&erased((&pancakes).with_estimate(|stack| join(small.estimate(stack), large.estimate(stack)))))
    };
    check_joined(u64::max).unwrap();
    assert!(matches!(
        check_joined(|small, large| small + large).unwrap_err().fault,
        Fault::Overestimate { .. }
    ));
}
