//! The time limit and cancellation stop every call promptly, whatever the problem's code does.
//! Promptness is measured in calls of that code, so a busy machine cannot fail these tests.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use search_core::{Cancel, Engines, Limits, Outcome, Reason};

use crate::calls::{CALLS, stop_of};
use crate::erased::erased;
use crate::problems::Scripted;

#[test]
fn a_problem_that_cancels_and_falls_silent_is_not_unsolvable() {
    for call in CALLS {
        for ranks in [None, Some(100), Some(5000)] {
            let cancel = Cancel::default();
            let successors = |node: i64, emit: &mut dyn FnMut(i64)| {
                if node < 5 { emit(node + 1) } else { cancel.cancel() }
            };
            let problem = erased(Scripted { ranks, ..Scripted::new(&successors) });
            assert_eq!(
                stop_of(call, &problem, &Limits::default().cancel(&cancel)),
                Some(Reason::Cancelled),
                "{call}"
            );
        }
    }
}

#[test]
fn what_is_found_after_a_cancel_is_not_called_shortest() {
    for name in ["bfs", "iddfs", "dijkstra", "astar", "idastar"] {
        let cancel = Cancel::default();
        // The goal is one step from 1, which falls silent, and three from 2.
        let successors = |node: i64, emit: &mut dyn FnMut(i64)| match node {
            0 => [1, 2].into_iter().for_each(emit),
            1 => cancel.cancel(),
            _ => emit(if node == 4 { -1 } else { node + 1 }),
        };
        let limits = Limits::default().cancel(&cancel);
        let report =
            Engines::all().named(name).unwrap().solve_within(&erased(Scripted::new(&successors)), &limits);
        assert!(
            report.outcome == Outcome::Stopped(Reason::Cancelled) && report.stats.bound <= 2,
            "{name}: {report:?}"
        );
    }
}

#[test]
fn expansions_that_turn_slow_are_stopped_within_a_few_dozen() {
    let try_call = |call: &str, reason: Reason| {
        let (calls, cancel) = (AtomicU64::new(0), Cancel::default());
        let successors = |node: i64, emit: &mut dyn FnMut(i64)| {
            if calls.fetch_add(1, Relaxed) >= 600 {
                cancel.cancel();
                thread::sleep(Duration::from_millis(5));
            }
            emit(node + 1);
        };
        let limits = match reason {
            Reason::Time => Limits::default().time(Duration::from_millis(50)),
            _ => Limits::default().cancel(&cancel),
        };
        // Half of the expansions of perimeter search go to the chain that leads into the goal.
        let limits = limits.nodes(if call.ends_with("perimeter") { 1800 } else { 900 });
        assert_eq!(stop_of(call, &erased(Scripted::new(&successors)), &limits), Some(reason), "{call}");
        assert!(calls.into_inner() <= 600 + 10 + 40, "{call}");
    };
    thread::scope(|scope| {
        for call in CALLS {
            scope.spawn(move || [Reason::Time, Reason::Cancelled].map(|reason| try_call(call, reason)));
        }
    });
}

#[test]
fn endless_starts_or_goals_do_not_outlast_the_time_limit() {
    // An engine that did not watch the clock would end at the memory limit, or never.
    let limits = Limits::default().time(Duration::from_millis(2));
    let dead_end = Scripted { predecessors: &|_, _| {}, ..Scripted::new(&|_, _| {}) };
    for call in CALLS {
        for ranks in [None, Some(1 << 27)] {
            let problem = erased(Scripted { starts: 1 << 26, ranks, ..dead_end });
            assert_eq!(stop_of(call, &problem, &limits.clone().depth(0)), Some(Reason::Time), "{call}");
        }
    }
    for call in ["bidirectional", "check"] {
        assert_eq!(
            stop_of(call, &erased(Scripted { goals: 1 << 26, ..dead_end }), &limits),
            Some(Reason::Time),
            "{call}"
        );
    }
}

#[test]
fn one_wide_step_is_abandoned_at_a_cancel() {
    for call in CALLS {
        for ranks in [None, Some(1 << 21)] {
            let cancel = Cancel::default();
            let successors = |_: i64, emit: &mut dyn FnMut(i64)| {
                (1..1000).for_each(&mut *emit);
                cancel.cancel();
                (1000..1 << 20).for_each(emit);
            };
            // Keeping the successors that follow the cancel would take more than this.
            let limits = Limits::default().cancel(&cancel).memory(64 << 20);
            let problem = erased(Scripted { ranks, ..Scripted::new(&successors) });
            if let Ok(engine) = Engines::all().named(call) {
                let report = engine.solve_within(&problem, &limits);
                assert_eq!(report.outcome, Outcome::Stopped(Reason::Cancelled), "{call}");
                assert!(report.stats.peak_bytes < 9 << 20, "{call}: {report:?}");
            } else {
                assert_eq!(stop_of(call, &problem, &limits), Some(Reason::Cancelled), "{call}");
            }
        }
    }
}
