//! To `petgraph` and back.

use std::cell::Cell;

use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, UnGraph};
use petgraph::graphmap::DiGraphMap;
use petgraph::matrix_graph::DiMatrix;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::{EdgeRef, NodeFiltered, Reversed, UndirectedAdaptor};
use proptest::prelude::*;
use search_core::{
    Bfs, Dijkstra, Engine, Failure, Fault, GraphProblem, Limits, NoSolution, Reason, Solution, check, explore,
};

use crate::calls::{CALLS, stop_of};
use crate::erased::relabelled;
use crate::problems::{graphs, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_round_trip_keeps_edges_and_costs(graph in graphs(20).prop_filter("a start", |graph| !graph.starts.is_empty())) {
        let space = explore(&graph, &Limits::default()).unwrap();
        let copy = space.to_petgraph();
        prop_assert_eq!(copy.edge_count(), space.states().iter().flat_map(|&node| graph.from(node)).count());
        for edge in copy.edge_references() {
            let original = graph.edges[*edge.weight()];
            prop_assert_eq!((copy[edge.source()], copy[edge.target()]), (original.from, original.to));
        }
        let problem = relabelled(GraphProblem::new(&copy, 0.into(), |node| graph.goals.contains(&copy[node]), |edge| graph.edges[*edge.weight()].cost));
        prop_assert_eq!(Dijkstra.solve(&problem).solution().map(Solution::cost), graph.distance(graph.starts[0]));
    }
}

#[test]
fn undirected_graphs_and_graph_maps_are_problems_too() {
    let path = UnGraph::<(), ()>::from_edges([(1, 0), (1, 2)]);
    let problem = relabelled(GraphProblem::new(&path, 0.into(), |node| node.index() == 2, |_| 1));
    assert!(check(&problem).is_ok());
    assert_eq!(Bfs.solve(&problem).solution().map(Solution::length), Some(2));

    let map = DiGraphMap::<&str, ()>::from_edges([("a", "b"), ("b", "c")]);
    let problem = GraphProblem::new(&map, "a", |node| node == "c", |_| 1);
    assert_eq!(Bfs.solve(&problem).solution().unwrap().states(), ["a", "b", "c"]);
}

#[test]
fn a_start_that_is_not_in_the_graph_is_one_error_everywhere() {
    let mut stable = StableDiGraph::<(), ()>::from_edges([(0, 1), (1, 2)]);
    stable.remove_node(1.into());
    let map = DiGraphMap::<u8, ()>::from_edges([(0, 1)]);
    let (limits, expected) = (Limits::default(), Some(Reason::Failed(Failure::UnknownStart)));
    for call in CALLS {
        for start in [1, 7] {
            let problem =
                relabelled(GraphProblem::new(&stable, start.into(), |node| node.index() > 0, |_| 1));
            assert_eq!(stop_of(call, &problem, &limits), expected, "{call}");
        }
    }
    let problem = relabelled(GraphProblem::new(&map, 7, |_| true, |_| 1));
    assert_eq!(Bfs.solve(&problem).outcome, search_core::Outcome::Stopped(expected.unwrap()));
    assert_eq!(check(&problem).unwrap_err().fault, Fault::Failed(Failure::UnknownStart));
    for rows in [Csr::<(), ()>::new(), Csr::from_sorted_edges(&[(0, 1), (1, 2)]).unwrap()] {
        let problem = GraphProblem::new(&rows, 3, |_| true, |_| 1);
        assert_eq!(search_core::Problem::failure(&problem), Some(Failure::UnknownStart));
    }
}

#[test]
fn a_short_query_looks_at_few_nodes() {
    let (road, looks) =
        (DiGraph::<(), ()>::from_edges((0..100_000).map(|town| (town, town + 1))), Cell::new(0));
    let watched = NodeFiltered::from_fn(&road, |_| looks.replace(looks.get() + 1) >= 0);
    let report =
        Dijkstra.solve(&GraphProblem::new(&watched, 90_000.into(), |town| town.index() == 90_010, |_| 1));
    assert_eq!(report.solution().map(Solution::cost), Some(10));
    assert!(looks.get() < 100 && report.stats.peak_bytes < 16 << 10, "{looks:?} {report:?}");
}

#[test]
fn edges_may_have_any_cost() {
    let least = |direct: f32| {
        let roads = DiGraph::<(), f32>::from_edges([(0, 1, 0.25), (1, 2, 0.5), (0, 2, direct)]);
        let trip =
            relabelled(GraphProblem::new(&roads, 0.into(), |town| town.index() == 2, |road| *road.weight()));
        Dijkstra.solve(&trip).into_solution().map(|best| best.cost())
    };
    let negative = Err(NoSolution::Stopped(Reason::Failed(Failure::NegativeCost)));
    assert_eq!([0.5, f32::INFINITY, -1.0].map(least), [Ok(0.5), Ok(0.75), negative]);
}

#[test]
fn an_edge_that_a_graph_lists_the_wrong_way_round_never_makes_it_unsolvable() {
    let (rows, list) = ([(0, 1), (1, 2)], DiGraph::<(), ()>::from_edges([(0, 1), (1, 2)]));
    let matrix = DiMatrix::<(), ()>::from_edges(rows);
    let back = |graph| {
        Bfs.solve(&relabelled(GraphProblem::new(graph, 2.into(), |node| node == 0.into(), |_| 1)))
            .into_solution()
    };
    let stopped = Err(NoSolution::Stopped(Reason::Failed(Failure::BackwardEdge)));
    assert_eq!(back(Reversed(&matrix)).map(|best| best.length()), stopped);
    let either_way =
        relabelled(GraphProblem::new(UndirectedAdaptor(&matrix), 2.into(), |node| node == 0.into(), |_| 1));
    assert_eq!(Bfs.solve(&either_way).into_solution().map(|best| best.length()), stopped);

    let reversed = relabelled(GraphProblem::new(Reversed(&list), 2.into(), |node| node.index() == 0, |_| 1));
    let either_way =
        relabelled(GraphProblem::new(UndirectedAdaptor(&list), 2.into(), |node| node.index() == 0, |_| 1));
    assert_eq!([Bfs.solve(&reversed).stats.bound, Bfs.solve(&either_way).stats.bound], [2, 2]);
}

#[test]
fn a_start_is_found_whatever_its_id_hashes() {
    for ids in [[1_u32, 2, 3, 4], [9, 0, 1, 3], [0, 1, 9, 3]] {
        let (map, looks) =
            (DiGraphMap::<_, ()>::from_edges(ids.array_windows().map(|&[a, b]| (a, b))), Cell::new(0));
        let watched = NodeFiltered::from_fn(&map, |_| looks.replace(looks.get() + 1) >= 0);
        let failure =
            |start| search_core::Problem::failure(&GraphProblem::new(&watched, start, |_| true, |_| 1));
        assert_eq!((failure(ids[2]), looks.get()), (None, 2), "{ids:?}");
        assert_eq!(failure(10), Some(Failure::UnknownStart));
    }
    let rows = Csr::<(), ()>::from_sorted_edges(&[(0, 1), (1, 2)]).unwrap();
    assert_eq!(
        search_core::Problem::failure(&GraphProblem::new(&rows, 99, |_| true, |_| 1)),
        Some(Failure::UnknownStart)
    );
}
