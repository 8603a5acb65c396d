//! Problems from closures, and each adapter, against `pathfinding` and brute force.

use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Bidirectional, Dijkstra, Engine, Failure, Fallible, Limits, Outcome, Problem, Reason,
    Solution, check, try_unweighted, unweighted, weighted,
};

use crate::erased::{erased, relabelled};
use crate::problems::{Edge, Graph, graphs, seeded};

/// The least cost from any start, by `pathfinding`.
fn least(graph: &Graph) -> Option<u64> {
    graph.starts.iter().filter_map(|&start| graph.distance(start)).min()
}

/// A* finds `expected`, and whatever the adapter kept is still true.
fn assert_least<P: Problem<State: std::fmt::Debug, Label: PartialEq + std::fmt::Debug>>(
    problem: &P,
    expected: Option<u64>,
) {
    check(problem).unwrap();
    let report = AStar.solve(problem);
    assert_eq!(report.solution().map(Solution::cost), expected);
    assert!(
        report.solution().map_or(matches!(report.outcome, Outcome::Unsolvable), |solution| solution
            .replay(problem)
            .is_ok())
    );
}

fn with_edges(graph: &Graph, edges: impl Iterator<Item = Edge>) -> Graph {
    Graph { edges: edges.collect(), index: std::sync::OnceLock::new(), ..graph.clone() }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_adapter_gives_the_problem_that_it_describes(graph in graphs(20), other in 0..20_usize) {
        let other = other % graph.nodes;
        let cheaper = with_edges(&graph, graph.edges.iter().map(|&edge| Edge { cost: edge.cost % 3, ..edge }));
        assert_least(&erased((&graph).with_cost(|_, &edge| cheaper.edges[edge].cost)), least(&cheaper));
        assert_least(&erased((&graph).with_starts([other])), graph.distance(other));
        assert_least(&erased((&graph).with_goal(|&node| node == other)), least(&Graph { goals: vec![other], ..graph.clone() }));
        assert_least(&erased((&graph).with_ranking(graph.nodes, |&node| graph.nodes - 1 - node)), least(&graph));
        assert_least(&erased((&graph).with_estimate(|&node| graph.distance(node).unwrap_or(u64::MAX))), least(&graph));
    }

    #[test]
    fn undoable_steps_can_be_searched_from_both_ends(graph in graphs(20)) {
        let both_ways = with_edges(&graph, graph.edges.iter().flat_map(|&edge| [edge, Edge { from: edge.to, to: edge.from, ..edge }]));
        let around = |&node: &usize| both_ways.from(node).map(|edge| edge.to);
        let is_goal = |node: &usize| graph.goals.contains(node);
        let problem = erased(unweighted(0, around, is_goal).shared().undoable(graph.goals.clone()));
        let expected = pathfinding::prelude::bfs(&0, around, is_goal).map(|path| path.len() - 1);
        prop_assert_eq!(Bidirectional.solve(&problem).solution().map(Solution::length), expected);
    }

    /// Two tokens walk one graph, and either may reach a goal.
    #[test]
    fn merging_symmetric_states_changes_no_cost(graph in graphs(7), second in 0..7_usize) {
        let moves = |&[a, b]: &[usize; 2]| {
            let first = graph.from(a).map(move |edge| ([edge.to, b], edge.cost));
            first.chain(graph.from(b).map(move |edge| ([a, edge.to], edge.cost)))
        };
        let (start, is_goal) = ([0, second % graph.nodes], |tokens: &[usize; 2]| tokens.iter().all(|node| graph.goals.contains(node)));
        let merged = weighted(start, moves, is_goal).merged_by(|&[a, b]| [a.min(b), a.max(b)]);
        assert_least(&merged, pathfinding::prelude::dijkstra(&start, moves, is_goal).map(|(_, cost)| cost));
        for [from, to] in AStar.solve(&merged).solution().iter().flat_map(|solution| solution.states().array_windows()) {
            prop_assert!(moves(from).any(|(next, _)| next == to.state));
        }
    }

    #[test]
    fn real_costs_of_any_size_keep_their_estimate_admissible(graph in graphs(20), power in -20..20_i32) {
        let graph = with_edges(&graph, graph.edges.iter().map(|&edge| Edge { cost: edge.cost % 1000, ..edge }));
        let unit = 7_f64.powi(power) / 3.0;
        let steps = |&node: &usize| graph.from(node).map(|edge| (edge.to, edge.cost as f64 * unit));
        let exact = |&node: &usize| graph.distance(node).map_or(f64::INFINITY, |cost| cost as f64 * unit);
        let closures = erased(weighted(0, steps, |node| graph.goals.contains(node)).shared().with_estimate(exact));
        let adapted = erased((&graph).with_starts([0]).with_real_cost(|_, &edge| graph.edges[edge].cost as f64 * unit));
        check(&closures).unwrap();
        for found in [AStar.solve(&closures).solution().map(Solution::real_cost), Dijkstra.solve(&adapted).solution().map(Solution::real_cost)] {
            let (found, expected) = (found.unwrap_or(f64::INFINITY), exact(&0));
            prop_assert!(found.total_cmp(&expected).is_eq() || (found - expected).abs() <= 1e-6 * expected, "{} {}", found, expected);
        }
    }
}

#[test]
#[cfg(feature = "explore")]
fn decimal_costs_tie_exactly() {
    let steps = |&node: &u8| {
        [vec![(1, 0.1), (2, 0.3), (3, f64::INFINITY)], vec![(2, 0.2)]]
            .into_iter()
            .nth(node.into())
            .unwrap_or_default()
    };
    let problem = erased(weighted(0, steps, |&node| node >= 2).shared());
    let all = search_core::all_optimal(&problem, &Limits::default()).unwrap();
    assert_eq!((all.count().to_u64(), all.real_cost()), (Some(2), Some(0.3)));
}

#[test]
fn a_bad_cost_or_estimate_stops_the_search_with_its_reason() {
    fn failure<S, L, C>(outcome: &Outcome<S, L, C>) -> Option<Failure> {
        if let &Outcome::Stopped(Reason::Failed(failure)) = outcome { Some(failure) } else { None }
    }
    // The other step leads on for ever.
    let with_cost = |bad: f64| {
        weighted(0, move |&n| [(n + 1, 1.0), (-1, if n == 50 { bad } else { 99.0 })], |&n| n == -1).shared()
    };
    assert_eq!(failure(&Dijkstra.solve(&erased(with_cost(-0.5))).outcome), Some(Failure::NegativeCost));
    assert_eq!(failure(&Dijkstra.solve(&erased(with_cost(f64::NAN))).outcome), Some(Failure::NotANumber));
    let lost = erased(with_cost(99.0).with_estimate(|&n| if n == 9 { f32::NAN } else { -1.0 }));
    assert_eq!(failure(&AStar.solve(&lost).outcome), Some(Failure::NotANumber));

    let integer = |cost: i128| relabelled(weighted(0, move |&n| [(n + 1, cost)], |&n| n == 1).shared());
    assert_eq!(
        [-1, 1 << 64, 5].map(|cost| failure(&Dijkstra.solve(&integer(cost)).outcome)),
        [Some(Failure::NegativeCost), Some(Failure::HugeCost), None]
    );
}

#[test]
fn a_closure_may_keep_scratch_space_and_fail() {
    let mut failures_left = 1;
    let successors = |&n: &u32| {
        if n == 5 && std::mem::take(&mut failures_left) == 1 { Err("the line is down") } else { Ok([n + 1]) }
    };
    let line = try_unweighted(0, successors, |&n| n == 9).with_estimate(|&n| 9 - n);
    let items: Vec<_> =
        Bfs.reach(&line, &Limits::default()).map(|item| item.map(|reached| reached.state)).collect();
    assert_eq!(items[5..], [Ok(5), Err(Reason::Failed(Failure::Closure))]);
    assert_eq!(AStar.try_solve(&line).unwrap_err(), "the line is down");
    assert_eq!(
        (line.take_error(), AStar.try_solve(&line).unwrap().into_solution().map(|best| best.length())),
        (None, Ok(9))
    );
}

#[test]
fn a_shared_problem_serves_several_threads() {
    let line = unweighted(0, |&n| [n + 1], |&n| n == 1000).shared();
    std::thread::scope(|scope| {
        for search in
            [(); 2].map(|()| scope.spawn(|| Bfs.solve(&line).into_solution().unwrap().into_labels().len()))
        {
            assert_eq!(search.join().unwrap(), 1000);
        }
    });
}
