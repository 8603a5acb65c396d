//! `Dfs` and `Greedy` find a solution if there is one, and claim nothing more.

use proptest::prelude::*;
use search_core::{
    Bfs, Dfs, Dijkstra, Engine, Engines, Greedy, Limits, Outcome, Problem, Promise, Reason, Solution,
    WeightedAStar, compare, unweighted,
};

use crate::erased::erased;
use crate::oracles::optimum;
use crate::problems::{Graph, Line, Owning, graphs, seeded};

/// Graphs whose estimates have nothing to do with their costs.
fn scored() -> impl Strategy<Value = Graph> {
    let scores = prop::collection::vec(prop_oneof![0..5_u64, 0..1000_u64, Just(u64::MAX - 1)], 40);
    (graphs(40), scores).prop_map(|(graph, estimates)| Graph { estimates, ..graph })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn they_solve_what_can_be_solved_and_expand_no_state_twice(graph in scored()) {
        for engine in [&Dfs as &dyn Engine<_>, &Greedy] {
            let report = engine.solve(&graph);
            prop_assert!(report.stats.bound == 0 && report.stats.expanded <= graph.nodes as u64);
            prop_assert_eq!(report.outcome == Outcome::Unsolvable, optimum(&graph, Promise::LeastCost).is_none());
            prop_assert!(report.outcome == Outcome::Unsolvable || report.solution().unwrap().replay(&graph).is_ok());
        }
        prop_assert_eq!(Dfs.solve(&Owning(&graph)).stats.expanded, Dfs.solve(&graph).stats.expanded);
    }

    #[test]
    fn dfs_gives_the_path_that_pathfinding_does(graph in graphs(40), start in 0..40_usize) {
        let graph = Graph { starts: vec![start % graph.nodes], ..graph };
        let successors = |&node: &usize| graph.from(node).map(|edge| edge.to);
        let expected = pathfinding::prelude::dfs(graph.starts[0], successors, |node| graph.is_goal(node));
        prop_assert_eq!(Dfs.solve(&graph).into_solution().ok().map(Solution::into_states), expected);
    }

    #[test]
    fn a_ceiling_hides_no_solution_within_it(graph in scored(), ceiling in 0..8_u64) {
        let within = erased((&graph).with_max_cost(ceiling));
        let is_solvable = optimum(&graph, Promise::LeastCost).is_some_and(|least| least <= ceiling);
        for engine in [&Dfs as &dyn Engine<_>, &Greedy] {
            match engine.solve(&within).outcome {
                Outcome::Solved(solution) => prop_assert!(solution.cost() <= ceiling && solution.replay(&within).is_ok()),
                outcome => prop_assert!(outcome == Outcome::Unsolvable && !is_solvable),
            }
        }
    }

    #[test]
    fn both_limits_hold_together(graph in scored(), ceiling in prop::option::of(0..12_u64), depth in 0..5_usize) {
        let within = ceiling.map_or_else(|| erased(&graph), |ceiling| erased((&graph).with_max_cost(ceiling)));
        let fewest = Bfs.solve(&within).solution().map(Solution::length);
        for engine in [&Dfs as &dyn Engine<_>, &Greedy, &WeightedAStar::default()] {
            match engine.solve_within(&within, &Limits::default().depth(depth)).outcome {
                Outcome::Solved(solution) => prop_assert!(solution.length() <= depth && ceiling.is_none_or(|most| solution.cost() <= most)),
                // These estimates are too high for the weighted search to rule anything out by.
                Outcome::Unsolvable => prop_assert!(fewest.is_none() || engine.name() == "weighted-astar"),
                Outcome::Stopped(_) => prop_assert!(engine.name() == "weighted-astar" || fewest.is_none_or(|fewest| fewest > depth)),
            }
        }
    }
}

#[test]
fn a_path_of_a_million_steps_needs_no_stack() {
    assert_eq!(Dfs.solve(&Line { length: 1_000_000 }).solution().map(Solution::length), Some(1_000_000));
}

#[test]
fn greedy_follows_the_estimate_and_crosses_an_endless_plateau() {
    let graph = Graph {
        estimates: vec![0, 9, 1, 0],
        ..Graph::new(&[(0, 1, 1), (0, 2, 50), (1, 3, 1), (2, 3, 50)], 3)
    };
    assert_eq!(Greedy.solve(&graph).solution().map(Solution::cost), Some(100));
    let line = erased(unweighted(0_i32, |&n| [n - 1, n + 1], |&n| n == 3).shared());
    assert_eq!(
        Greedy.solve_within(&line, &Limits::default().nodes(7)).solution().map(Solution::length),
        Some(3)
    );
}

#[test]
fn compare_finds_no_fault_in_a_dear_solution_or_a_high_estimate() {
    let graph = Graph {
        estimates: vec![70, 90, 10, 5],
        ..Graph::new(&[(0, 2, 50), (0, 1, 1), (1, 3, 1), (2, 3, 50)], 3)
    };
    let comparison = compare(&[&Dijkstra, &Greedy, &Dfs], &[graph], &Limits::default());
    assert_eq!(comparison.disagreements(), []);
    let qualities: Vec<_> =
        comparison.summaries().iter().map(|row| (row.quality, row.proved_quality)).collect();
    assert_eq!(qualities, [(None, None), (Some(50.0), None), (Some(50.0), None)]);
    assert!(!comparison.to_string().contains('≤'), "{comparison}");
    assert!(["dfs", "greedy"].iter().all(|name| Engines::<Graph>::builtin().named(name).is_err()));
}

#[test]
fn a_cheap_path_that_is_too_long_does_not_hide_a_short_one_or_replace_it() {
    let edges = [(0, 1, 0), (1, 2, 0), (2, 3, 0), (3, 5, 1), (0, 5, 10), (5, 9, 5), (0, 4, 2), (4, 5, 2)];
    let solve = |edges| {
        Dfs.solve_within(&erased(Graph::new(edges, 9).with_max_cost(12)), &Limits::default().depth(3))
    };
    assert_eq!(solve(&edges).solution().unwrap().states(), [0, 4, 5, 9]);
    assert_eq!(solve(&edges[..6]).outcome, Outcome::Stopped(Reason::Depth));

    let detour = Graph::new(&[(0, 1, 10), (1, 4, 1), (0, 2, 1), (2, 3, 1), (3, 1, 1)], 4);
    let detour = Graph { estimates: vec![2, 1, 2, 2, 5], ..detour };
    assert_eq!(
        Greedy.solve_within(&detour, &Limits::default().depth(2)).solution().unwrap().states(),
        [0, 1, 4]
    );
}

#[test]
fn a_limit_that_never_binds_adds_little_work_and_no_bound() {
    let graph = Graph::tangle(5000, 9);
    for engine in [&Dfs as &dyn Engine<_>, &Greedy] {
        assert_eq!(
            engine.solve_within(&erased(&graph), &Limits::default().depth(1 << 30)).stats.expanded,
            5000
        );
        let report = engine.solve(&erased((&graph).with_max_cost(1_u64 << 50)));
        assert!(
            report.outcome == Outcome::Unsolvable
                && report.stats.expanded < 20_000
                && report.stats.bound == 0,
            "{report:?}"
        );
    }
}
