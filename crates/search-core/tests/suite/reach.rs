//! `reach` against `pathfinding`.

use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use search_core::{Bfs, Dijkstra, Limits, Problem, Promise, Reach, Reason, Solution, unweighted};

use crate::erased::erased;
use crate::problems::{Graph, graphs, seeded};

fn reach<'p>(graph: &'p Graph, promise: Promise, limits: &Limits) -> Reach<'p, Graph> {
    if promise == Promise::FewestSteps { Bfs.reach(graph, limits) } else { Dijkstra.reach(graph, limits) }
}

/// `None` stands before all the starts.
fn oracle(graph: &Graph, promise: Promise) -> BTreeMap<usize, u64> {
    let cost = |cost| if promise == Promise::FewestSteps { 1 } else { cost };
    let successors = |node: &Option<usize>| match *node {
        None => graph.starts.iter().map(|&start| (Some(start), 0)).collect::<Vec<_>>(),
        Some(node) => graph.from(node).map(|edge| (Some(edge.to), cost(edge.cost))).collect(),
    };
    let all = pathfinding::prelude::dijkstra_all(&None, successors);
    all.into_iter().map(|(node, (_, distance))| (node.unwrap(), distance)).collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn it_gives_each_state_once_nearest_first_and_knows_the_way(graph in graphs(40)) {
        for promise in [Promise::FewestSteps, Promise::LeastCost] {
            let (mut reach, expected) = (reach(&graph, promise, &Limits::default()), oracle(&graph, promise));
            let (mut given, mut last) = (BTreeMap::new(), 0);
            while let Some(reached) = reach.next().transpose()? {
                prop_assert!(reached.distance >= last && given.insert(reached.state, reached.distance).is_none());
                last = reached.distance;
                prop_assert!((0..graph.nodes).all(|node| reach.distance(&node) == given.get(&node).copied()));
            }
            prop_assert_eq!(&given, &expected);
            prop_assert_eq!(&reach.distances().map(|(&node, distance)| (node, distance)).collect::<BTreeMap<_, _>>(), &expected);
            for (node, distance) in expected {
                let path = reach.path(&node).unwrap();
                prop_assert_eq!(promise.measure(&path), distance);
                prop_assert_eq!(path.replay(&Graph { goals: vec![node], ..graph.clone() }), Ok(()));
            }
        }
    }

    #[test]
    fn a_map_knows_what_its_walk_knew(graph in graphs(40), items in 0..50_usize, ceiling in prop::option::of(0..9_u64)) {
        let problem = ceiling.map_or_else(|| erased(&graph), |ceiling| erased((&graph).with_max_cost(ceiling)));
        for mut reach in [Bfs.reach(&problem, &Limits::default()), Dijkstra.reach(&problem, &Limits::default())] {
            (&mut reach).take(items).try_for_each(|reached| reached.map(drop))?;
            let known = |node| (reach.distance(&node), reach.path(&node).map(Solution::into_states));
            let expected: Vec<_> = (0..graph.nodes).map(known).collect();
            let listed: Vec<_> = reach.distances().map(|(&node, distance)| (node, distance)).collect();
            let map = reach.into_map()?;
            prop_assert_eq!((0..graph.nodes).map(|node| (map.distance(&node), map.path(&node))).collect::<Vec<_>>(), expected);
            prop_assert!(map.distances().map(|(&node, distance)| (node, distance)).eq(listed));
        }
    }

    #[test]
    fn a_limit_is_an_error_and_never_a_quiet_end(graph in graphs(30), nodes in 0..30_u64, depth in 0..6_usize, bytes in 0..6000_usize) {
        for promise in [Promise::FewestSteps, Promise::LeastCost] {
            let expected = oracle(&graph, promise);
            for limits in [Limits::default().nodes(nodes), Limits::default().depth(depth), Limits::default().memory(bytes)] {
                let mut items: Vec<_> = reach(&graph, promise, &limits).collect();
                let stop = items.pop_if(|item| item.is_err());
                prop_assert!(items.iter().all(|item| item.is_ok_and(|reached| expected[&reached.state] == reached.distance)));
                prop_assert!(stop.is_some() || items.len() == expected.len());
            }
        }
    }
}

#[test]
fn it_expands_only_as_it_is_asked() {
    let calls = Cell::new(0);
    let plane = unweighted(
        (0, 0),
        |&(x, y): &(i32, i32)| {
            calls.set(calls.get() + 1);
            [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        },
        |_| true,
    );
    assert_eq!((Bfs.reach(&plane, &Limits::default()).take(5).count(), calls.take()), (5, 1));
    assert_eq!((Dijkstra.reach(&plane, &Limits::default()).take(5).count(), calls.take()), (5, 4));
    let within: Vec<_> = Bfs.reach(&plane, &Limits::default().depth(2)).collect();
    assert_eq!((within.len(), within[13]), (14, Err(Reason::Depth)));
}

#[test]
fn a_large_map_outlives_its_problem_and_is_shared_by_threads() {
    let map = |ranks| {
        let graph = Graph { ranks, ..Graph::tangle(20_000, 9) };
        let map = Dijkstra.reach(&graph, &Limits::default()).complete().unwrap().into_map().unwrap();
        (map, oracle(&graph, Promise::LeastCost))
    };
    for (map, expected) in [None, Some(20_000)].map(map) {
        let is_right = || expected.iter().all(|(node, &distance)| map.distance(node) == Some(distance));
        assert!(std::thread::scope(|scope| scope.spawn(is_right).join().unwrap()));
    }
}

#[test]
fn a_map_must_fit_beside_its_walk() {
    let tree = unweighted(1_u64, |&node| [2 * node, 2 * node + 1], |_| false);
    let mut reach = Dijkstra.reach(&tree, &Limits::default().memory(1 << 20));
    assert_eq!(reach.find_map(Result::err), Some(Reason::Memory));
    assert_eq!(reach.into_map().err(), Some(Reason::Memory));
}
