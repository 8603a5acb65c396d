//! Threads change neither the order nor the content of reports.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use search_core::{Bfs, Cancel, Engine, Engines, Limits, Outcome, Reason, from_fn, solve_batch};

use crate::erased::erased;
use crate::problems::{Line, Scripted, named};

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

#[test]
fn every_case_gets_what_it_would_get_alone() {
    // Under this limit the long cases fit only one at a time, and the longest not at all.
    let limits = Limits::default().memory(1 << 20).nodes(100_000);
    let lengths = (0..600)
        .map(|case| if case % 50 < 4 { [20_000, 25_000, 9000, 90_000][case % 50] } else { case as u64 % 7 });
    let cases: Vec<_> = lengths.map(|length| erased(Line { length })).collect();
    for &engine in Engines::all().iter() {
        let alone: Vec<_> = cases.iter().map(|case| engine.solve_within(case, &limits)).collect();
        for threads in [1, 4] {
            on_threads(threads, || {
                let mut seen = 0;
                let finished = solve_batch(engine, &cases, &limits, |first, reports| {
                    assert_eq!(first, seen);
                    for (report, alone) in reports.iter().zip(&alone[first..]) {
                        assert!(report.outcome == alone.outcome, "{}, case {seen}", engine.name());
                        assert_eq!(
                            (report.stats.expanded, report.stats.peak_bytes),
                            (alone.stats.expanded, alone.stats.peak_bytes)
                        );
                        seen += 1;
                    }
                    Ok::<(), ()>(())
                });
                assert_eq!((finished, seen), (Ok(()), cases.len()));
            });
        }
    }
    assert!(Bfs.solve_within(&cases[1], &limits).stats.peak_bytes > 1 << 19);
    assert!(Bfs.solve_within(&cases[1], &limits).solution().is_some());
    assert_eq!(Bfs.solve_within(&cases[3], &limits).outcome, Outcome::Stopped(Reason::Memory));
}

#[test]
fn a_failed_delivery_ends_even_endless_searches() {
    let cases = [1, -1, -1]
        .map(|goal| erased(from_fn(1_i64, |&n| [((), 2 * n), ((), 2 * n + 1)], move |&n| n == goal)));
    on_threads(3, || {
        let result =
            solve_batch(&search_core::Iddfs, &cases, &Limits::default().table_size(0), |first, _| Err(first));
        assert_eq!(result, Err(0));
    });
}

#[test]
fn quick_cases_do_not_wait_for_a_slow_one_after_them() {
    for quick in 1..12 {
        let goals = (0..=quick).map(|case| if case < quick { 1 } else { u64::MAX });
        let cases: Vec<_> =
            goals.map(|goal| erased(from_fn(1, |&n| [((), n + 1)], move |&n| n == goal))).collect();
        let cancel = Cancel::default();
        // The last case ends by cancellation only if the others are delivered while it runs.
        on_threads(1, || {
            let delivered =
                solve_batch(&Bfs, &cases, &Limits::default().cancel(&cancel), |first, reports| {
                    if first + reports.len() == quick {
                        cancel.cancel();
                    }
                    reports
                        .iter()
                        .find(|report| report.solution().is_none())
                        .map_or(Ok(()), |report| Err(report.outcome.clone()))
                });
            assert_eq!(delivered, Err(Outcome::Stopped(Reason::Cancelled)));
        });
    }
}

#[test]
fn a_panic_in_one_case_ends_its_neighbours() {
    for name in ["bfs", "iddfs", "dijkstra", "astar", "idastar", "bidirectional"] {
        for panicking in [0, 1] {
            let expansions = AtomicU64::new(0);
            let slow = |node: i64, emit: &mut dyn FnMut(i64)| {
                expansions.fetch_add(1, Relaxed);
                thread::sleep(Duration::from_millis(1));
                emit(node + 1);
            };
            let broken = |_: i64, _: &mut dyn FnMut(i64)| panic::resume_unwind(Box::new("broken"));
            let mut cases = [Scripted::new(&slow); 2];
            cases[panicking] = Scripted::new(&broken);
            let cases = cases.map(erased);
            on_threads(2, || {
                let batch = || {
                    solve_batch(named(name), &cases, &Limits::default().nodes(2000), |_, _| Ok::<(), ()>(()))
                };
                let payload = panic::catch_unwind(AssertUnwindSafe(batch)).unwrap_err();
                assert_eq!(payload.downcast_ref(), Some(&"broken"));
            });
            assert!(expansions.load(Relaxed) < 2000, "{name}");
        }
    }
}
