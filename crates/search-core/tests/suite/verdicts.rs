//! A problem that breaks a promise gets a reason, and not a false verdict.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use search_core::*;

use crate::erased::erased;

fn stopped<S, L, C>(report: Report<S, L, C>) -> Option<Reason> {
    if let Err(NoSolution::Stopped(reason)) = report.into_solution() { Some(reason) } else { None }
}

fn line() -> impl Problem<State = i32, Label = ()> + Sync {
    unweighted(0, |&n: &i32| [n - 1, n + 1].into_iter().filter(|next| (0..=20).contains(next)), |&n| n == 10)
        .shared()
}

#[test]
fn a_stop_cannot_pass_for_no_solution() {
    let limited = Bfs.solve_within(&erased(line()), &Limits::default().nodes(3));
    assert_eq!(limited.into_solution(), Err(NoSolution::Stopped(Reason::Nodes)));
    assert_eq!(Bfs.solve(&erased(line().with_goal(|&n| n < 0))).into_solution(), Err(NoSolution::Unsolvable));
}

#[test]
fn a_closure_that_skips_what_it_has_given() {
    let skipping = || {
        let mut given = HashSet::from([0]);
        let steps = move |&n: &i32| {
            [n - 1, n + 1]
                .into_iter()
                .filter(|&next| (-50..=50).contains(&next) && given.insert(next))
                .map(|next| (next, 0.5))
                .collect::<Vec<_>>()
        };
        erased(weighted(0, steps, |&n| n == 30).shared().undoable([30]))
    };
    for engine in Engines::all().iter() {
        assert!(
            matches!(stopped(engine.solve(&skipping())), Some(Reason::MissingStep | Reason::NotUndoable)),
            "{}",
            engine.name()
        );
    }
    assert_eq!(
        best_solutions(&skipping(), &Limits::default()).next().unwrap().err(),
        Some(Reason::MissingStep)
    );
    #[cfg(feature = "explore")]
    assert_eq!(all_optimal(&skipping(), &Limits::default()).err(), Some(Reason::MissingStep));
}

#[test]
fn a_search_that_has_panicked_does_not_go_on() {
    fn after_a_panic<T>(mut call: impl FnMut() -> T) -> T {
        assert!(catch_unwind(AssertUnwindSafe(|| (0..100).for_each(|_| drop(call())))).is_err());
        call()
    }
    let faulty = || {
        let mut is_first = true;
        let steps = move |&n: &i32| {
            assert!(n != 4 || !std::mem::take(&mut is_first), "this panic is part of the test");
            [n - 1, n + 1].into_iter().filter(|next| (0..=20).contains(next))
        };
        erased(unweighted(0, steps, |&n| n == 10).shared().undoable([10]))
    };
    let limits = Limits::default();
    for engine in Engines::all().iter() {
        let mut search = engine.start(faulty(), &limits);
        assert_eq!(
            after_a_panic(|| search.advance(3)).and_then(stopped),
            Some(Reason::Panicked),
            "{}",
            engine.name()
        );
    }
    let problems = [faulty(), faulty()];
    for mut reach in [Bfs.reach(&problems[0], &limits), Dijkstra.reach(&problems[1], &limits)] {
        assert_eq!(after_a_panic(|| reach.next()).unwrap().err(), Some(Reason::Panicked));
    }
    let mut best = best_solutions(faulty(), &limits);
    assert_eq!(after_a_panic(|| best.next()).unwrap().err(), Some(Reason::Panicked));
}

#[test]
fn listed_goals_must_be_the_goals() {
    for goals in [vec![4], vec![4, 10], vec![99], vec![]] {
        let problem = erased(line().undoable(goals));
        assert_eq!(
            [stopped(Bidirectional.solve(&problem)), stopped(BidirectionalAStar.solve(&problem))],
            [Some(Reason::WrongGoals); 2]
        );
        assert_eq!(PatternDatabase::new(&problem, &Limits::default()).err(), Some(Reason::WrongGoals));
        assert_eq!(Bfs.solve(&problem).into_solution().unwrap().length(), 10);
    }
}

#[test]
fn steps_must_be_undoable() {
    // Only the step from this state is one way.
    for one_way in [0, 250, 499] {
        let steps = move |&n: &i32| {
            [n - 1, n + 1, -n].into_iter().filter(move |&next| {
                (-500..=500).contains(&next) && (next.abs(), n.abs()) != (one_way, one_way + 1)
            })
        };
        let problem = erased(unweighted(0, steps, |&n| n == 500).shared().undoable([500]));
        for report in [Bidirectional.solve(&problem), BidirectionalAStar.solve(&problem)] {
            assert_eq!(stopped(report), Some(Reason::NotUndoable), "{one_way}");
        }
    }
    let climb = erased(unweighted(0, |&n| (n < 10).then_some(n + 1), |&n| n == 10).shared().undoable([10]));
    assert_eq!(
        [stopped(Bidirectional.solve(&climb)), stopped(BidirectionalAStar.solve(&climb))],
        [Some(Reason::NotUndoable); 2]
    );
    assert_eq!(PatternDatabase::blurred(&climb, |&n| n, &Limits::default()).err(), Some(Reason::NotUndoable));
}

#[test]
fn a_blur_must_lose_no_step() {
    let blurred = |blur: fn(&i32) -> i32| {
        PatternDatabase::blurred(line().undoable([10]), blur, &Limits::default())
            .map(|table| table.estimate(&0))
    };
    assert_eq!([blurred(|n| n / 4 * 4), blurred(|&n| n.max(6))], [Err(Reason::BadBlur), Ok(4)]);
}

#[test]
fn an_estimate_that_its_own_path_refutes_proves_nothing() {
    let plane = unweighted(
        (0_i32, 0_i32),
        |&(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)],
        |&at| at == (90, 90),
    )
    .shared();
    let guided =
        |factor| erased((&plane).with_estimate(move |&(x, y)| factor * (x.abs_diff(90) + y.abs_diff(90))));
    for engine in [&AStar as &dyn Engine<_>, &IdaStar, &WeightedAStar::default(), &Beam] {
        let proof = |factor| {
            let report = engine.solve(&guided(factor));
            (report.solution().is_some(), report.stats.bound)
        };
        assert_eq!([proof(1), proof(3)], [(true, 180), (true, 0)], "{}", engine.name());
    }
    let few = Limits::default().nodes(1000);
    assert_eq!(check_within(&guided(1), &few).unwrap().coverage, Coverage::Partial(Reason::Nodes));
    let found = check_within(&guided(3), &few).unwrap_err();
    assert_eq!((found.fault, found.labels.len()), (Fault::Overestimate { estimate: 3, cost: 1 }, 179));
    assert_eq!(best_solutions(&guided(3), &few).next().unwrap().err(), Some(Reason::Overestimate));
    #[cfg(feature = "explore")]
    assert_eq!(all_optimal(&guided(3), &Limits::default()).err(), Some(Reason::Overestimate));
}

#[test]
fn testing_a_promise_asks_only_what_a_search_might() {
    // The closure fails below 0, and cannot be called from within itself.
    let calls = std::cell::RefCell::new(0);
    let steps = |&n: &u8| {
        let mut calls = calls.borrow_mut();
        [n - 1, n + 1].into_iter().inspect(move |_| *calls += 1)
    };
    assert_eq!(
        Bidirectional
            .solve(&unweighted(10, steps, |&n| n == 13).undoable([13]))
            .into_solution()
            .unwrap()
            .length(),
        3
    );

    let calls = std::cell::Cell::new(0);
    let steps = |&n: &i32| {
        calls.set(calls.get() + 1);
        [n - 2, n + 2].into_iter().filter(move |_| n != 1)
    };
    let walled = unweighted(0, steps, |&n| n == 1).undoable([1]);
    assert_eq!(Bidirectional.solve_within(&walled, &Limits::default().nodes(9)).outcome, Outcome::Unsolvable);
    assert!(calls.get() <= 10, "{}", calls.get());
}

#[test]
fn a_one_way_shortcut_is_not_passed_over() {
    // The way round by 1, 2 and 3 has two-way steps, and that by 5 ends in a one-way step.
    let roads = [vec![1, 5, 6, 7], vec![0, 2], vec![1, 3], vec![2, 4], vec![3], vec![0, 4], vec![0], vec![0]];
    let trip = erased(unweighted(0, |&at: &usize| roads[at].clone(), |&at| at == 4).shared().undoable([4]));
    for report in [Bidirectional.solve(&trip), BidirectionalAStar.solve(&trip)] {
        let length = report.into_solution().map(|best| best.length());
        assert!(matches!(length, Ok(2) | Err(NoSolution::Stopped(Reason::NotUndoable))), "{length:?}");
    }
}
