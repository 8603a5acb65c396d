//! A search tests the key of `merged_by` on the first states that it merges.

use search_core::{
    Bfs, Dijkstra, Engine, Limits, Outcome, Problem, Reason, Solution, check, try_unweighted, unweighted,
    weighted,
};

use crate::calls::{CALLS, stop_of};
use crate::erased::{Number, erased};

const REFUSED: Reason = Reason::FalseSymmetry;

/// The neighbours of a place in a town of 12 × 12, each with a number from 1 to 9 for its street.
fn streets(place: i32, seed: i32) -> impl Iterator<Item = (i32, i32)> {
    let next = [
        (place + 12, place < 132),
        (place + 1, place % 12 < 11),
        (place - 12, place >= 12),
        (place - 1, place % 12 > 0),
    ];
    next.into_iter()
        .filter(|next| next.1)
        .map(move |(next, _)| (next, 1 + (place * 7919 + next * (31 + seed) + seed) % 97 % 9))
}

#[test]
fn a_timetable_that_is_merged_by_place_is_refused() {
    for seed in 0..50 {
        let rides = |&(place, time): &(i32, i32)| {
            streets(place, seed).map(move |(next, interval)| {
                let arrival = time + (-time).rem_euclid(interval) + 2;
                ((next, arrival), arrival - time)
            })
        };
        let report =
            Dijkstra.solve(&weighted((0, 0), rides, |state| state.0 == 143).merged_by(|state| state.0));
        assert_eq!((report.outcome, report.stats.bound), (Outcome::Stopped(REFUSED), 0));
    }
    assert!(REFUSED.to_string().contains("with_dominance"));
}

/// Near the start, all states of a place have the same steps.
#[test]
fn a_battery_that_is_merged_by_place_is_refused_or_makes_no_difference() {
    let mut refused = 0;
    for (seed, capacity) in (0..50).zip([90, 110, 130, 150].into_iter().cycle()) {
        let drives = |&(place, charge): &(i32, i32)| {
            let steps =
                streets(place, seed).map(move |(next, minutes)| ((next, charge - 10 + minutes), minutes));
            steps.filter(|((_, charge), _)| *charge >= 0)
        };
        let route = weighted((0, capacity), drives, |state| state.0 == 143);
        match Dijkstra.solve(&(&route).merged_by(|state| state.0)).outcome {
            Outcome::Stopped(REFUSED) => refused += 1,
            Outcome::Solved(solution) => {
                assert_eq!(Some(solution.cost()), Dijkstra.solve(&route).solution().map(Solution::cost));
            }
            outcome => panic!("{outcome:?}"),
        }
    }
    assert!(refused > 25, "{refused}");
}

#[test]
fn every_call_that_ends_tests_the_key() {
    // Two dials. Sorting them is a symmetry, and leaving one out is not, since it stops the other at 5.
    let turns = |&(a, b): &(u8, u8)| [(a + 1, b), (a, b + 1)].into_iter().filter(move |_| a < 5 && b < 5);
    let dials = erased(unweighted((0, 0), turns, |_| false).shared());
    let keys: [fn(&usize) -> usize; 2] = [
        |&dials| {
            let (a, b) = <(u8, u8)>::from_number(dials);
            (a.min(b), a.max(b)).to_number()
        },
        |&dials| <(u8, u8)>::from_number(dials).0.into(),
    ];
    let needs_reverse = |call: &str| call.starts_with("bidirectional") || call.ends_with("perimeter");
    for call in CALLS.iter().filter(|&&call| call != "check" && !needs_reverse(call)) {
        let stops = keys.map(|key| stop_of(call, &(&dials).merged_by(key), &Limits::default()));
        assert_eq!(stops, [None, Some(REFUSED)], "{call}");
    }
    assert_eq!(Bfs.solve(&(&dials).merged_by(keys[1]).fingerprinted()).outcome, Outcome::Stopped(REFUSED));
}

#[test]
fn a_true_symmetry_is_not_refused_for_what_the_search_does_not_rely_on() {
    // The steps of a negative number cost more, but only by rounding, or by much where only steps count.
    let line = |surcharge: f64| {
        let steps =
            move |&n: &i32| [n - 1, n + 1].map(|next| (next, if n < 0 { 1.0 + surcharge } else { 1.0 }));
        weighted(0, steps, |n| n.abs() == 9).merged_by(|n| n.abs())
    };
    assert!(Dijkstra.solve(&line(1e-11)).solution().is_some() && Bfs.solve(&line(1.0)).solution().is_some());
    assert_eq!(Dijkstra.solve(&line(1e-3)).outcome, Outcome::Stopped(REFUSED));

    // The problem serves nothing beyond its goals, and fails at a state that the search merges away.
    let steps = |&n: &i32| (assert!(n.abs() < 9), if n == 4 { Err(()) } else { Ok([n - 1, n + 1]) }).1;
    let fenced = try_unweighted(0, steps, |n| n.abs() == 9).merged_by(|n| n.abs());
    assert_eq!(Bfs.try_solve(&fenced).unwrap().solution().map(Solution::length), Some(9));

    let lopsided =
        unweighted(0_i32, |&n| [n - 1, n + 1].into_iter().filter(|next| next.abs() < 5), |&n| n == 3);
    assert_eq!(
        Bfs.reach(&lopsided.merged_by(|n| n.abs()), &Limits::default())
            .complete()
            .unwrap()
            .distances()
            .count(),
        5
    );
}

/// Two roads lead to town 1, and only the slower leaves charge for the quick last road.
#[test]
fn a_difference_that_shows_only_at_the_goal_is_found_whatever_the_node_limit() {
    for towns in [3, 130, 3000] {
        let roads = move |&(town, charge): &(u64, u32)| match town {
            0 => vec![((1, 0), 1), ((1, 1), 2)],
            _ if town == towns => vec![((town + 1, 0), if charge > 0 { 1 } else { 50 })],
            _ => vec![((town + 1, charge), 1)],
        };
        let merged = weighted((0, 0), roads, move |state| state.0 > towns).merged_by(|state| state.0);
        assert_eq!(
            Dijkstra.solve_within(&merged, &Limits::default().nodes(towns + 1)).outcome,
            Outcome::Stopped(REFUSED)
        );
    }
}

#[test]
fn a_very_dear_step_hides_no_difference_in_the_others_and_check_forgives_only_rounding() {
    // States 1 and -1 are merged. Each has a very dear step to the goal 3, and a cheap one to the goal 2.
    let fork = |surcharge: f64| {
        let steps = move |&n: &i32| match n {
            0 => vec![(-1, 1.0), (1, 1.0)],
            -1 | 1 => vec![(3, 1e12), (2, if n < 0 { 1.0 + surcharge } else { 1.0 })],
            _ => vec![],
        };
        weighted(0, steps, |&n| n > 1).merged_by(|n| n.abs())
    };
    assert_eq!(Dijkstra.solve(&fork(1.0)).outcome, Outcome::Stopped(REFUSED));
    assert!(check(&fork(1e-11)).is_err() && check(&fork(0.0)).is_ok());
}
