//! The nearest state of a search that has no solution yet.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use search_core::{AStar, Dijkstra, Engine, Greedy, Limits, Outcome, Problem, Reason, Solution, unweighted};

use crate::problems::{Graph, graphs, seeded};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn it_is_a_real_path_whose_estimate_only_falls_and_asking_changes_nothing(graph in graphs(30)) {
        let (mut search, mut least) = (AStar.approach(&graph, &Limits::default()), u64::MAX);
        prop_assert!(search.nearest().is_none());
        let report = loop {
            let report = search.advance(1);
            if let Some(path) = search.nearest() {
                let end = *path.states().last().unwrap();
                prop_assert_eq!(path.replay(&Graph { goals: vec![end], ..graph.clone() }), Ok(()));
                prop_assert!(graph.estimate(&end) <= std::mem::replace(&mut least, graph.estimate(&end)));
            }
            if let Some(report) = report {
                break report;
            }
        };
        prop_assert_eq!(&report.outcome, &AStar.solve(&graph).outcome);
        if let Some(solution) = report.solution() {
            prop_assert_eq!(&search.nearest().unwrap(), solution);
        } else {
            let reached = Dijkstra.reach(&graph, &Limits::default()).complete()?.into_map()?;
            prop_assert_eq!(reached.distances().map(|(node, _)| graph.estimate(node)).min().unwrap_or(u64::MAX), least);
        }
    }
}

fn end<S: Clone, L>(path: Option<Solution<S, L>>) -> S {
    path.unwrap().into_states().pop().unwrap()
}

#[test]
fn it_stays_within_the_limits_that_stopped_the_search() {
    let road = unweighted(0_u32, |&n| [n + 1], |&n| n == 100).with_estimate(|&n| 100 - n);
    for (limits, reason) in
        [(Limits::default().nodes(7), Reason::Nodes), (Limits::default().depth(7), Reason::Depth)]
    {
        let mut search = AStar.approach(&road, &limits);
        assert_eq!(search.advance(u64::MAX).unwrap().outcome, Outcome::Stopped(reason));
        assert_eq!(end(search.nearest()), 7);
    }
    let mut search = Greedy.approach((&road).with_max_cost(7), &Limits::default());
    assert_eq!((search.advance(u64::MAX).unwrap().outcome, end(search.nearest())), (Outcome::Unsolvable, 7));
}

#[test]
fn it_serves_keys_and_a_dominance_and_estimates_each_state_once() {
    let calls = AtomicU64::new(0);
    let grow = |word: &String| (word.len() < 50).then(|| format!("{word}a"));
    let distance = |word: &String| (calls.fetch_add(1, Relaxed), word.len().abs_diff(30) + 1).1;
    let words = unweighted(String::new(), grow, |_| false).shared().with_estimate(distance);
    let mut keyed = Dijkstra.approach((&words).fingerprinted(), &Limits::default());
    while keyed.advance(3).is_none() {
        assert!(keyed.nearest().is_some());
    }
    assert_eq!((end(keyed.nearest()).len(), calls.load(Relaxed)), (30, 51));

    let mut pruned = Greedy.approach(words.with_dominance(String::len, |_, _| true), &Limits::default());
    assert!(pruned.advance(40).is_none());
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(move || end(pruned.nearest())).join().unwrap()).len(),
        30
    );
}

#[test]
fn under_a_dominance_it_takes_the_cheapest_path_too() {
    let graph = Graph { estimates: vec![2, 2, 1, 0], ..Graph::new(&[(0, 2, 10), (0, 1, 1), (1, 2, 1)], 3) };
    let mut search = AStar.approach(graph.with_dominance(|&node| node, |_, _| true), &Limits::default());
    assert_eq!(search.advance(9).unwrap().outcome, Outcome::Unsolvable);
    assert_eq!(search.nearest().unwrap().cost(), 2);
}
