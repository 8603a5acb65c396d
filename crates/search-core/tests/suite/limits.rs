//! Limits, cancellation, progress and statistics, on every engine.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use search_core::{
    AStar, Bfs, Cancel, Dijkstra, Engine, IdaStar, Iddfs, Limits, Outcome, Reason, Solution, from_fn,
};

use crate::erased::erased;
use crate::problems::{Endless, Graph, Line, conforming};

#[test]
fn the_node_limit_is_exact() {
    for engine in conforming() {
        for nodes in [0, 1, 17, 10_000] {
            let report = engine.solve_within(&erased(Endless), &Limits::default().nodes(nodes));
            assert_eq!(report.outcome, Outcome::Stopped(Reason::Nodes));
            assert_eq!(
                (report.stats.expanded, report.stats.generated),
                (nodes, 2 * nodes),
                "{}",
                engine.name()
            );
        }
    }
}

#[test]
fn a_solution_that_was_reached_is_not_lost_to_the_node_limit() {
    for engine in conforming() {
        let needed = engine.solve(&erased(Line { length: 9 })).stats.expanded;
        assert!(
            engine
                .solve_within(&erased(Line { length: 9 }), &Limits::default().nodes(needed))
                .solution()
                .is_some()
        );
    }
    let fork = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1)], 3);
    assert!(Bfs.solve_within(&fork, &Limits::default().nodes(2)).solution().is_some());
}

#[test]
fn the_depth_limit_admits_a_solution_of_just_that_length() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 4, 1), (3, 5, 1), (1, 6, 1), (6, 7, 1)], 4);
    for engine in conforming() {
        let within = |steps| engine.solve_within(&graph, &Limits::default().depth(steps));
        assert_eq!(within(2).solution().map(Solution::length), Some(2), "{}", engine.name());
        assert_eq!(
            (within(1).outcome, within(1).stats.bound),
            (Outcome::Stopped(Reason::Depth), 2),
            "{}",
            engine.name()
        );
    }
}

#[test]
fn the_time_limit_stops_a_search() {
    for engine in conforming() {
        let report = engine.solve_within(&erased(Endless), &Limits::default().time(Duration::from_millis(5)));
        assert_eq!(report.outcome, Outcome::Stopped(Reason::Time));
    }
}

#[test]
fn slow_successors_do_not_delay_the_time_limit_by_thousands_of_expansions() {
    let successors = |&n: &u64| {
        thread::sleep(Duration::from_millis(2));
        [((), n + 1)]
    };
    let report = Bfs.solve_within(
        &erased(from_fn(0, successors, |_| false)),
        &Limits::default().time(Duration::from_millis(10)),
    );
    assert!(report.stats.expanded < 20, "{report:?}");
}

#[test]
fn another_thread_can_cancel_on_seeing_progress() {
    for engine in conforming() {
        let (cancel, (sender, receiver)) = (Cancel::default(), mpsc::channel());
        let limits =
            Limits::default().cancel(&cancel).progress(move |stats| sender.send(stats.expanded).unwrap());
        thread::scope(|scope| {
            let search = scope.spawn(|| engine.solve_within(&erased(Endless), &limits));
            let seen = receiver.recv().unwrap();
            cancel.cancel();
            let report = search.join().unwrap();
            assert_eq!(report.outcome, Outcome::Stopped(Reason::Cancelled));
            assert!(0 < seen && seen <= report.stats.expanded);
        });
    }
}

#[test]
fn the_memory_limit_counts_what_states_own() {
    let grow = |state: &Vec<u8>| [0, 1].map(|bit| ((), [state, &[bit][..]].concat()));
    let problem = from_fn(vec![0; 1000], grow, |_| false);
    let limits = Limits::default().memory(1 << 20).nodes(20_000);
    for engine in [&Bfs as &dyn Engine<_>, &Dijkstra, &AStar] {
        let report = engine.solve_within(&problem, &limits);
        assert_eq!(report.outcome, Outcome::Stopped(Reason::Memory));
        assert!((800..1100).contains(&report.stats.generated), "{}: {report:?}", engine.name());
    }
    for engine in [&Iddfs as &dyn Engine<_>, &IdaStar] {
        assert_eq!(engine.solve_within(&problem, &limits).outcome, Outcome::Stopped(Reason::Nodes));
    }
}

#[test]
fn a_very_wide_step_or_very_many_starts_take_no_more_memory_than_their_states_need() {
    let limits = Limits::default().memory(16 << 20);
    let fan = erased(from_fn(
        0_u64,
        |&n| (1..=200_000).filter(move |_| n == 0).map(|next| (next, next)),
        |&n| n == 200_000,
    ));
    assert_eq!(Bfs.solve_within(&fan, &limits).solution().map(Solution::labels), Some(&[200_000][..]));
    let crowd = Graph { starts: (0..200_000).collect(), ..Graph::new(&[(199_999, 200_000, 1)], 200_000) };
    assert_eq!(
        Bfs.solve_within(&crowd, &limits).solution().map(Solution::states),
        Some(&[199_999, 200_000][..])
    );
}
