//! Many queries on one space.

use std::cell::Cell;
use std::time::Duration;

use proptest::prelude::*;
use search_core::{
    Cancel, Cost, Dijkstra, Engine, Landmarks, Limits, Outcome, Problem, Reason, Solution, compare_costs,
    from_fn, unweighted, weighted,
};

use crate::problems::{Graph, seeded};

/// Pairs of numbers below `count`, the same on every run.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut random = 3414_u64;
    let mut below = move || {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (random >> 33) as usize % count
    };
    std::iter::repeat_with(move || (below(), below()))
}

/// Edges among 40 nodes. Those of a node stay near it, so that there are long routes, and parts that others cannot reach.
fn edges<C: Cost>(costs: impl Strategy<Value = C>) -> impl Strategy<Value = Vec<(usize, usize, C)>> {
    let edge = (0..40_usize, 0..9_usize, costs)
        .prop_map(|(from, offset, cost)| (from, (from + 36 + offset) % 40, cost));
    prop::collection::vec(edge, 70..160)
}

/// Holds many queries to Dijkstra's algorithm, and their estimates too. Landmarks must have given a finite bound above zero.
fn assert_least_costs<C: Cost>(edges: &[(usize, usize, C)]) {
    let steps = |&node: &usize| {
        (0..edges.len()).filter(move |&edge| edges[edge].0 == node).map(|edge| (edge, edges[edge].1))
    };
    let graph = from_fn(0, steps, |_| false).with_any_cost(|_, &edge| edges[edge].2);
    let (mut landmarks, mut has_bound) = (Landmarks::new(&graph, &Limits::default()), false);
    for (from, to) in pairs(40).take(1200) {
        let (query, report) = ((&graph).with_ends(from, to), landmarks.solve(from, to));
        match (Dijkstra.solve(&query).outcome, report.outcome) {
            (Outcome::Solved(best), Outcome::Solved(found)) => {
                assert!(compare_costs(&query, best.cost(), found.cost(), 40).is_eq(), "{from} to {to}");
                assert_eq!(found.replay(&query), Ok(()));
                assert!(landmarks.estimate(&from, &to) <= best.cost(), "{from} to {to}");
            }
            (best, found) => {
                assert!(best == Outcome::Unsolvable && found == best, "{from} to {to}: {found:?}");
            }
        }
        has_bound |= landmarks.estimate(&from, &to) > C::ZERO && landmarks.estimate(&from, &to) < C::INFINITY;
    }
    assert!(has_bound);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whole_costs_are_the_least(edges in edges(prop_oneof![Just(0_u64), 1..10_u64, (0..57).prop_map(|bits| (1_u64 << bits) - 1_u64)])) {
        assert_least_costs(&edges);
    }

    #[test]
    fn real_costs_are_the_least(edges in edges(prop_oneof![Just(0.0), 0.1..1.0, (-20.0..20.0).prop_map(|power| 10_f64.powf(power))])) {
        assert_least_costs(&edges);
    }

    #[test]
    fn real_costs_may_all_be_tiny_or_huge(edges in edges(1.0..9.0), power in -322.0..306.0) {
        let scale = 10_f64.powf(power);
        assert_least_costs(&edges.into_iter().map(|(from, to, cost)| (from, to, cost * scale)).collect::<Vec<_>>());
    }
}

/// Square towns of 400 junctions each, with streets both ways, and these one-way bridges between their corners.
fn towns(count: usize, bridges: &[(usize, usize)]) -> Graph {
    let mut edges: Vec<_> = bridges.iter().map(|&(from, to)| (from * 400, to * 400, 5)).collect();
    for (from, (cost, _)) in (0..count * 400).zip(pairs(9)) {
        let ways = [(from % 20 < 19, from + 1), (from % 400 < 380, from + 20)];
        for (_, to) in ways.into_iter().filter(|way| way.0) {
            edges.extend([(from, to, 1 + cost as u64), (to, from, 1 + cost as u64)]);
        }
    }
    Graph::new(&edges, 0)
}

#[test]
fn pairs_without_a_route_come_to_need_no_search() {
    let diamond = [(0, 1), (0, 2), (1, 3), (2, 3)];
    for graph in [towns(2, &[(0, 1)]), towns(2, &[(1, 0)]), towns(4, &diamond), towns(12, &[])] {
        let mut landmarks = Landmarks::new(&graph, &Limits::default());
        let reports: Vec<_> =
            pairs(graph.nodes).take(1500).map(|(from, to)| landmarks.solve(from, to)).collect();
        let without_route: Vec<_> =
            reports[1000..].iter().filter(|report| report.outcome == Outcome::Unsolvable).collect();
        assert!(without_route.len() > 100 && without_route.iter().all(|report| report.stats.expanded == 0));
    }
}

#[test]
fn each_island_gets_landmarks() {
    let graph = Graph { starts: (0..40).map(|town| town * 400).collect(), ..towns(40, &[]) };
    let mut landmarks = Landmarks::new(&graph, &Limits::default());
    let queries =
        pairs(400).zip((0..40).cycle()).map(|((from, to), town)| (town * 400 + from, town * 400 + to));
    let work: Vec<u64> =
        queries.take(3000).map(|(from, to)| landmarks.solve(from, to).stats.expanded).collect();
    assert!(4 * work[2800..].iter().sum::<u64>() < work[..200].iter().sum());
}

#[test]
fn landmarks_that_do_not_pay_are_given_up() {
    let graph = Graph::tangle(3000, 100);
    let mut landmarks = Landmarks::new(&graph, &Limits::default());
    let (mut guided, mut plain) = (Vec::new(), Vec::new());
    for (from, to) in pairs(3000).take(2000) {
        guided.push(landmarks.solve(from, to).stats.expanded);
    }
    for (from, to) in pairs(3000).take(2000).skip(1900) {
        let trip = Graph { starts: vec![from], goals: vec![to], ..graph.clone() };
        plain.push(search_core::BidirectionalAStar.solve(&trip).stats.expanded);
    }
    // It has landmarks, and yet it does the work of a search without them, apart from the order of ties.
    assert!(pairs(3000).take(9).any(|(from, to)| landmarks.estimate(&from, &to) > 0));
    assert!(
        guided[1900..].iter().zip(&plain).filter(|(guided, plain)| guided.abs_diff(**plain) <= 2).count()
            > 90
    );
}

#[test]
fn a_query_that_needs_the_memory_of_the_copy_gets_it() {
    // There is a small ring of the numbers from 0, and an endless tree of those below.
    let steps = |&n: &i64| if n < 0 { [((), 2 * n), ((), 2 * n - 1)] } else { [((), (n + 1) % 9000); 2] };
    let (limits, far) = (Limits::default().memory(6 << 20), (-1, -85_000));
    let trained = || {
        let mut landmarks = Landmarks::new(from_fn(0, steps, |_| false), &limits);
        assert!(
            (0..40).all(|_| landmarks.solve(0, 8000).solution().is_some()) && landmarks.bytes() > 1 << 20
        );
        landmarks
    };
    let mut landmarks = trained();
    assert_eq!(
        (landmarks.solve(far.0, far.1).solution().map(Solution::length), landmarks.bytes()),
        (Some(16), 0)
    );
    #[cfg(feature = "rayon")]
    {
        let mut lengths = Vec::new();
        let delivered = trained().solve_batch(&[(0, 5), far, (0, 7)], |_, reports| {
            lengths.extend(reports.iter().map(|report| report.solution().map(Solution::length)));
            Ok::<(), ()>(())
        });
        assert_eq!((delivered, lengths), (Ok(()), [5, 16, 7].map(Some).to_vec()));
    }
}

#[test]
fn a_few_queries_never_wait_and_an_endless_space_is_never_copied() {
    let calls = Cell::new(0);
    let steps = |&(x, y): &(i32, i32)| {
        calls.set(calls.get() + 1);
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    };
    let (mut plane, mut plain) =
        (Landmarks::new(unweighted((0, 0), steps, |_| false), &Limits::default()), 0);
    for query in 1..=1000 {
        let report = plane.solve((query, 0), (query + 4, 5));
        assert_eq!(report.solution().map(Solution::length), Some(9));
        if query == 1 {
            plain = calls.get();
        }
        assert!(calls.get() <= plain * query * if query <= 10 { 4 } else { 5 } / 4);
    }
}

#[test]
fn costs_that_are_no_numbers_get_plain_searches() {
    let ring = weighted(0, |&n| [((n + 1) % 9, Duration::from_millis(1))], |_| false);
    let mut landmarks = Landmarks::new(ring, &Limits::default());
    for (from, to) in pairs(9).take(200) {
        assert_eq!(
            landmarks.solve(from, to).solution().unwrap().cost().as_millis() as usize,
            (to + 9 - from) % 9
        );
    }
}

#[test]
fn a_fault_that_no_query_meets_stops_none() {
    let line = weighted(0, |&n| (n < 30).then_some((n + 1, if n == 29 { -1 } else { 1 })), |_| false);
    let mut landmarks = Landmarks::new(line, &Limits::default());
    assert!((0..200).all(|_| landmarks.solve(0, 20).solution().is_some()));
    assert!(matches!(landmarks.solve(0, 30).outcome, Outcome::Stopped(Reason::Failed(_))));
}

#[test]
fn limits_and_ceilings_hold_once_there_are_landmarks() {
    let line = || unweighted(0, |&n| (n < 99).then_some(n + 1), |_| false);
    let cancel = Cancel::default();
    let limits = Limits::default().cancel(&cancel);
    for (limits, ceiling, outcome) in [
        (limits.clone().nodes(50), 99, Outcome::Stopped(Reason::Nodes)),
        (limits.clone().depth(50), 99, Outcome::Stopped(Reason::Depth)),
        (limits.clone(), 50, Outcome::Unsolvable),
        (limits, 99, Outcome::Stopped(Reason::Cancelled)),
    ] {
        let mut landmarks = Landmarks::new(line().with_max_cost(ceiling), &limits);
        assert!((0..200).all(|_| landmarks.solve(10, 50).solution().is_some()));
        assert_eq!(landmarks.estimate(&10, &50), 40);
        if outcome == Outcome::Stopped(Reason::Cancelled) {
            cancel.cancel();
        }
        assert_eq!(landmarks.solve(0, 90).outcome, outcome);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_gets_the_reports_of_single_queries_on_any_threads() {
    let graph = towns(3, &[(0, 1), (1, 2)]);
    let queries: Vec<_> = pairs(graph.nodes).take(600).collect();
    let mut single = Landmarks::new(&graph, &Limits::default());
    let essence =
        |report: &search_core::Report<usize, usize>| (report.outcome.clone(), report.stats.expanded);
    let expected: Vec<_> = queries.iter().map(|&(from, to)| essence(&single.solve(from, to))).collect();
    for (threads, portion) in [(1, 600), (2, 37), (5, 600)] {
        let (mut landmarks, mut got) = (Landmarks::new(&graph, &Limits::default()), Vec::new());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for (number, part) in queries.chunks(portion).enumerate() {
            let deliver = |first, reports: &[_]| {
                assert_eq!(number * portion + first, got.len());
                got.extend(reports.iter().map(essence));
                Ok::<(), ()>(())
            };
            pool.install(|| landmarks.solve_batch(part, deliver)).unwrap();
        }
        assert_eq!(got, expected);
    }
}

#[cfg(feature = "petgraph")]
#[test]
fn a_graph_of_petgraph_needs_no_reverse() {
    use petgraph::graph::DiGraph;

    let town = towns(1, &[]);
    let roads =
        DiGraph::<(), u64, usize>::from_edges(town.edges.iter().map(|edge| (edge.from, edge.to, edge.cost)));
    let problem = search_core::GraphProblem::new(&roads, 0.into(), |_| false, |road| *road.weight());
    let (mut landmarks, mut work) = (Landmarks::new(&problem, &Limits::default()), [0, 0]);
    for (from, to) in pairs(400).take(400) {
        let reports = [
            landmarks.solve(from.into(), to.into()),
            Dijkstra.solve(&(&problem).with_ends(from.into(), to.into())),
        ];
        assert_eq!(reports[0].solution().map(Solution::cost), reports[1].solution().map(Solution::cost));
        work = [0, 1].map(|side| work[side] + reports[side].stats.expanded);
    }
    assert!(3 * work[0] < work[1]);

    let mut landmarks = Landmarks::new((&problem).with_starts(roads.node_indices()), &Limits::default());
    let unknown = Outcome::Stopped(Reason::Failed(search_core::Failure::UnknownStart));
    assert!([1, 400].iter().all(|&to| landmarks.solve(400.into(), to.into()).outcome == unknown));
    assert!(landmarks.solve(0.into(), 1.into()).solution().is_some());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn other_ends_and_reversed_steps_give_the_distances_of_the_graph(graph in crate::problems::graphs(12), from in 0..12_usize, to in 0..12_usize) {
        let (from, to) = (from % graph.nodes, to % graph.nodes);
        let trip = Graph { starts: vec![from], goals: vec![to], estimates: Vec::new(), ..graph.clone() };
        let moved = (&graph).with_ends(from, to);
        // This reverse does not say that it is complete, so it may not hold for other starts.
        prop_assert!(moved.reverse().is_none() && moved.ranking().is_some() == graph.ranks.is_some());
        prop_assert_eq!(search_core::AStar.solve(&moved).solution().map(Solution::cost), trip.distance(from));

        let back = Dijkstra.solve(&(&trip).with_reversed_steps().unwrap()).into_solution().ok();
        prop_assert_eq!(back.as_ref().map(Solution::cost), trip.distance(from));
        prop_assert!(back.is_none_or(|back| back.states()[0] == to && back.states()[back.length()] == from));
    }
}
