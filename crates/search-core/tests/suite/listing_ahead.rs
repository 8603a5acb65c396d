//! A large best-first search lists the successors of several states at once, and still takes the steps of the plain loop.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::{
    AStar, Dijkstra, Engine, Limits, Outcome, Problem, Reason, Report, try_weighted, weighted,
};

use crate::erased::erased;
use crate::problems::{Graph, Scripted};

const NODES: usize = 330_000;

fn work<S, L>(report: Report<S, L>) -> (Outcome<S, L>, u64, u64, u64) {
    (report.outcome, report.stats.expanded, report.stats.generated, report.stats.bound)
}

/// With a ranking a search never lists ahead, so that gives the expected report.
#[test]
fn the_report_is_that_of_the_plain_loop() {
    let mut graph = Graph::tangle(NODES, 3);
    let successors = |&node: &usize| graph.from(node).map(|edge| (edge.to, edge.cost));
    let goal = pathfinding::prelude::dijkstra_reach(&0, successors).nth(NODES - 5000).unwrap().node;
    // No step is free, so an estimate of 0 or 1 is never too high.
    graph.estimates = (0..NODES).map(|node| if node == goal { 0 } else { node as u64 % 2 }).collect();
    graph.goals = vec![goal];
    let (ranked, calls) = (Graph { ranks: Some(NODES), ..graph.clone() }, AtomicU64::new(0));
    // This one is far too high for some states, which are then reopened. The two loops must agree on that too.
    let wild = |&node: &usize| if node % 5 == 0 && node != goal { 4 } else { 0 };
    for limits in [Limits::default(), Limits::default().nodes(250_000)] {
        let [hashed, ranked] = [&graph, &ranked].map(erased);
        assert_eq!(work(AStar.solve_within(&hashed, &limits)), work(AStar.solve_within(&ranked, &limits)));
        let [hashed, ranked] = [hashed, ranked].map(|problem| erased(problem.with_estimate(wild)));
        assert_eq!(work(AStar.solve_within(&hashed, &limits)), work(AStar.solve_within(&ranked, &limits)));
    }

    // The search ends with some states listed that have not had their turn.
    let steps = |node: i64, emit: &mut dyn FnMut(i64)| {
        calls.fetch_add(1, Relaxed);
        (1..=2).for_each(|branch| emit(2 * node + branch));
    };
    let surplus = |nodes| {
        let expanded =
            Dijkstra.solve_within(&Scripted::new(&steps), &Limits::default().nodes(nodes)).stats.expanded;
        calls.swap(0, Relaxed) - expanded
    };
    assert_eq!(surplus(100_000), 0);
    assert!((1..128).contains(&surplus(200_000).max(surplus(200_007))));
}

#[test]
fn no_state_beyond_the_depth_limit_is_asked_about() {
    let steps = |node: i64, emit: &mut dyn FnMut(i64)| {
        assert!(node < (1 << 18) - 1, "{node} is more than 17 steps deep");
        (1..=2).for_each(|branch| emit(2 * node + branch));
    };
    // The estimate falls by 1 with each step, so that states of all depths tie.
    let problem = Scripted::new(&steps).with_estimate(|&node| 40 - (node + 1).ilog2());
    let report = AStar.solve_within(&erased(problem), &Limits::default().depth(17));
    assert_eq!(report.outcome, Outcome::Stopped(Reason::Depth));
}

#[test]
fn a_reach_never_calls_the_goal_test() {
    let tree = weighted(1_u32, |&node| [(2 * node, 1), (2 * node + 1, 1)], |_| unreachable!());
    let tree = erased(tree.shared());
    assert_eq!(Dijkstra.reach(&tree, &Limits::default()).take(NODES).flatten().count(), NODES);
}

#[cfg(feature = "rayon")]
#[test]
fn the_parallel_twin_has_the_same_peak() {
    let (graph, limits) = (Graph::tangle(NODES, 3), Limits::default());
    let (plain, parallel) = (Dijkstra.solve(&erased(&graph)), crate::parallel::on_pools());
    let twin = parallel.into_iter().rfind(|engine| engine.name() == "dijkstra").unwrap();
    let twin = twin.solve_within(&erased(&graph), &limits);
    assert_eq!((plain.stats.peak_bytes, work(plain)), (twin.stats.peak_bytes, work(twin)));
}

/// All leaves of a tree tie, and the search ends at one of them. Every leaf that is not expanded before it fails.
#[test]
fn an_error_at_a_state_whose_turn_never_comes_does_not_count() {
    let (expanded, limits) = (Mutex::new(Vec::new()), Limits::default());
    let children = |node: u32| [(2 * node, 1), (2 * node + 1, 1)];
    let noting = weighted(1, |&node| (expanded.lock().unwrap().push(node), children(node)).1, |_| false);
    let ranked = erased(noting.shared()).with_ranking(1 << 20, |&node| node);
    assert_eq!(
        Dijkstra.solve_within(&erased(ranked), &limits.clone().nodes(200_010)).stats.expanded,
        200_010
    );
    let expanded = expanded.lock().unwrap().clone();
    let (goal, allowed) = (expanded[200_009], expanded[..200_009].iter().collect::<HashSet<_>>());
    let steps = |node: &u32| if allowed.contains(node) { Ok(children(*node)) } else { Err("too far") };
    let report = Dijkstra.solve(&erased(try_weighted(1, steps, |&node| node == goal).shared()));
    assert_eq!((report.solution().unwrap().length(), report.stats.expanded), (17, 200_009));
    let report = Dijkstra.solve(&erased(try_weighted(1, steps, |_| false).shared()));
    assert!(matches!(report.outcome, Outcome::Stopped(Reason::Failed(_))));
}

/// Some states have so many steps that a listing of them would be dropped.
#[test]
fn a_closure_that_skips_what_it_has_given_gets_no_false_verdict() {
    let given = Mutex::new(HashSet::new());
    let steps = |node: i64, emit: &mut dyn FnMut(i64)| {
        let next = match node {
            0..150_000 => 2 * node + 1..2 * node + 3,
            280_000..280_100 => 400_000 + 200 * (node - 280_000)..400_200 + 200 * (node - 280_000),
            _ => 0..0,
        };
        next.filter(|&next| next < 400_000 || given.lock().unwrap().insert(next)).for_each(emit);
    };
    assert_eq!(Dijkstra.solve(&Scripted::new(&steps)).outcome, Outcome::Stopped(Reason::MissingStep));
}
