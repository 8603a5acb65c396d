//! A thread keeps the tables of its last search, and nothing that a search reports depends on that.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use search_core::{AStar, Bfs, Dijkstra, Engine, Engines, Limits, Outcome, Problem, Reason, unweighted};

use crate::erased::erased;
use crate::problems::{Graph, Line, Scripted};

/// A tangle whose goal is the last node that BFS finds.
fn deep_tangle(nodes: usize, ranks: Option<usize>) -> Graph {
    let graph = Graph::tangle(nodes, 9);
    let last = pathfinding::prelude::bfs_reach(0, |&node| graph.from(node).map(|edge| edge.to)).last();
    Graph { goals: Vec::from_iter(last), ranks, ..graph }
}

fn report_of<P: Problem<State = usize, Label = usize>>(
    engine: &dyn Engine<P>,
    problem: &P,
    limits: &Limits,
) -> String {
    let mut report = engine.solve_within(problem, limits);
    report.stats.elapsed = Duration::ZERO;
    format!("{report:?}")
}

fn on_a_new_thread<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(job).join().unwrap())
}

#[test]
fn no_report_depends_on_earlier_searches() {
    let sizes = [(30_000, None), (40, None), (3000, None), (20_000, Some(1 << 18)), (300, Some(300))];
    let graphs = sizes.map(|(nodes, ranks)| deep_tangle(nodes, ranks));
    let mut stopped = 0;
    for graph in graphs.iter().chain(graphs.iter().rev()) {
        for memory in [2 << 30, 64 << 20, 900 << 10] {
            for name in ["bfs", "dijkstra", "bidirectional", "bidirectional-astar", "perimeter"] {
                let limits = Limits::default().memory(memory).nodes(100_000);
                let report = || report_of(Engines::all().named(name).unwrap(), graph, &limits);
                let (_warm_up, after_others) = (Dijkstra.solve(&graphs[0]), report());
                assert_eq!(after_others, on_a_new_thread(report), "{name}, {} nodes", graph.nodes);
                stopped += usize::from(after_others.contains("Stopped(Memory)"));
            }
        }
    }
    assert!(stopped > 0, "no search met its limit");
}

#[test]
fn nor_do_the_pauses() {
    let graph = deep_tangle(40_000, None);
    let pauses = || {
        let mut search = Dijkstra.start(erased(&graph), &Limits::default());
        std::iter::from_fn(|| search.advance(100).is_none().then(|| search.stats().expanded))
            .collect::<Vec<_>>()
    };
    assert!(Dijkstra.solve(&graph).solution().is_some());
    assert_eq!(pauses(), on_a_new_thread(pauses));
}

#[test]
fn a_search_may_run_inside_another() {
    let (inner, searches) = (deep_tangle(2000, None), AtomicU64::new(0));
    let expected = inner.distance(0);
    let successors = |node: i64, emit: &mut dyn FnMut(i64)| {
        if node % 1000 == 0 {
            assert_eq!(Dijkstra.solve(&inner).solution().map(search_core::Solution::cost), expected);
            searches.fetch_add(1, Relaxed);
        }
        emit(if node == 50_000 { -1 } else { node + 1 });
    };
    let outer = Scripted::new(&successors);
    assert_eq!(Dijkstra.solve(&outer).solution().unwrap().length(), 50_001);
    let mut paused = Dijkstra.start(outer, &Limits::default());
    let report = std::iter::repeat_with(|| paused.advance(300)).flatten().next().unwrap();
    assert_eq!(report.solution().unwrap().length(), 50_001);
    assert!(searches.load(Relaxed) >= 102);
}

/// The solution's last calls of `successors` come after its tables have been retired.
#[test]
fn a_paused_search_may_run_inside_another() {
    let successors = |node: i64, emit: &mut dyn FnMut(i64)| {
        if node == 0 {
            assert!(AStar.start(Line { length: 5 }, &Limits::default()).advance(10).is_some());
        }
        emit(if node == 50_000 { -1 } else { node + 1 });
    };
    let mut paused = Dijkstra.start(Scripted::new(&successors), &Limits::default());
    let report = std::iter::repeat_with(|| paused.advance(300)).flatten().next().unwrap();
    assert_eq!(report.solution().unwrap().length(), 50_001);
}

#[test]
fn a_panic_leaves_the_thread_fit_to_search() {
    let (graph, limits) = (deep_tangle(10_000, None), Limits::default());
    let successors = |node: i64, emit: &mut dyn FnMut(i64)| {
        assert!(node < 30_000, "this panic is part of the test");
        emit(node + 1);
    };
    let problem = Scripted::new(&successors);
    let whole = || drop(Dijkstra.solve(&problem));
    let sliced = || {
        let mut search = Dijkstra.start(problem, &limits);
        while search.advance(500).is_none() {}
    };
    for search in [&whole as &dyn Fn(), &sliced] {
        assert!(panic::catch_unwind(panic::AssertUnwindSafe(search)).is_err());
        let report = || report_of(&Dijkstra, &graph, &limits);
        assert_eq!(report(), on_a_new_thread(report));
    }
}

#[test]
fn a_paused_search_may_outlive_each_thread_that_has_run_it() {
    let mut search = AStar.start(Line { length: 60_000 }, &Limits::default());
    let report = std::iter::repeat_with(|| on_a_new_thread(|| search.advance(700))).flatten().next().unwrap();
    let whole = AStar.solve(search.problem());
    assert_eq!((report.outcome, report.stats.peak_bytes), (whole.outcome, whole.stats.peak_bytes));
}

#[test]
fn no_state_outlives_its_search() {
    let token = Arc::new(());
    let tree = unweighted(
        (1_u64, token.clone()),
        |(node, token): &(u64, Arc<()>)| [0, 1].map(|branch| (2 * node + branch, token.clone())),
        |_| false,
    );
    for engine in [&Bfs as &dyn Engine<_>, &Dijkstra] {
        let report = engine.solve_within(&tree, &Limits::default().nodes(20_000));
        assert!(report.outcome == Outcome::Stopped(Reason::Nodes));
        // One is ours, and one is the problem's start.
        assert_eq!(Arc::strong_count(&token), 2);
    }
}

#[test]
fn a_search_may_run_while_its_thread_ends() {
    struct SearchesWhenDropped;

    impl Drop for SearchesWhenDropped {
        fn drop(&mut self) {
            let mut search = AStar.start(Line { length: 30_000 }, &Limits::default());
            let report = std::iter::repeat_with(|| search.advance(700)).flatten().next().unwrap();
            assert_eq!(report.outcome, AStar.solve(search.problem()).outcome);
        }
    }

    thread_local!(static LAST: SearchesWhenDropped = const { SearchesWhenDropped });
    on_a_new_thread(|| {
        // Values are dropped in the reverse of the order in which they were first used, so the kept tables go before this.
        LAST.with(|_| ());
        drop(SearchesWhenDropped);
    });
}
