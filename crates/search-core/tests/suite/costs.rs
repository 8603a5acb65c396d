//! Real costs, tuples and ceilings, on cases whose answers are known.

use std::f64::consts::SQRT_2;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use search_core::adapters::CostBound;
use search_core::*;

use crate::erased::{Number, erased, relabelled};

/// From node 0 to `goal`, along edges given as (from, to, cost), in either direction.
pub fn roads<K: Cost<C>, C: Cost>(
    edges: &[(usize, usize, K)],
    goal: usize,
) -> impl Problem<C, State = usize, Label = K> + Sync {
    let steps = |&at: &usize| {
        let both_ways = edges.iter().flat_map(|&(from, to, cost)| [(from, to, cost), (to, from, cost)]);
        both_ways.filter(move |&(from, ..)| from == at).map(|(_, to, cost)| (to, cost))
    };
    weighted(0, steps, move |&at| at == goal).shared().undoable([goal])
}

/// The cost that every engine proves least.
fn least<C: Cost>(problem: &(impl Problem<C, State: Number, Label: PartialEq + Send> + Sync)) -> C {
    let problem = &relabelled(problem);
    let least = Dijkstra.solve(problem).into_solution().unwrap().cost();
    for engine in [&AStar as &dyn Engine<_, C>, &IdaStar, &BidirectionalAStar, &Beam] {
        let report = engine.solve(problem);
        assert_eq!(report.solution().map(Solution::cost), Some(report.stats.bound), "{}", engine.name());
        assert!(compare_costs(problem, report.stats.bound, least, 100).is_eq(), "{}", engine.name());
    }
    least
}

#[test]
#[allow(clippy::float_cmp, reason = "these sums are exact")]
fn huge_costs_beside_small_ones() {
    for wall in [1e9, 1e18, f64::MAX] {
        let cost = |from: usize, to: usize| match from.abs_diff(to) {
            1 => 0.5,
            19 => 12.0,
            _ => wall,
        };
        let matrix = weighted(0, |&from| (0..20).map(move |to| (to, cost(from, to))), |&at| at == 19);
        assert_eq!(least(&matrix.shared().undoable([19])), 9.5);
    }

    // A wall stands in column 1, up to the last row.
    let around = |&(x, y): &(i32, i32)| {
        let cells = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            .into_iter()
            .filter(|cell| (0..3).contains(&cell.0) && (0..5).contains(&cell.1));
        cells.map(|cell| (cell, if cell.0 == 1 && cell.1 < 4 { f32::MAX } else { 0.5 }))
    };
    assert_eq!(least(&weighted((0, 0), around, |&at| at == (2, 0)).shared().undoable([(2, 0)])), 5.0);

    let edges = [(0, 1, 1e-9), (1, 2, 1000.0)];
    for engine in Engines::all().iter() {
        assert_eq!(engine.solve(&erased(roads(&edges, 2))).into_solution().unwrap().cost(), 1e-9 + 1000.0);
    }
}

#[test]
fn short_steps_are_cheapest_at_the_fourth_power() {
    let steps = |&from: &i32| (from + 1..1000).map(move |to| (to, (f64::from(to - from) / 999.0).powi(4)));
    let row = erased(weighted(0, steps, |&at| at == 999).shared());
    assert_eq!(Dijkstra.solve(&row).into_solution().unwrap().length(), 999);
}

#[test]
fn a_pattern_database_is_in_the_unit_of_the_costs() {
    let trip = roads(&[(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.0), (0, 3, 10.0)], 3);
    let table = PatternDatabase::blurred(&trip, |&town| town, &Limits::default()).unwrap();
    assert_eq!(
        [table.estimate(&0), least(&(&trip).with_estimate(|town| table.estimate(town)))].map(f64::to_bits),
        [3_f64.to_bits(); 2]
    );
}

#[test]
#[cfg(feature = "explore")]
fn totals_tie_as_far_as_rounding_explains() {
    /// The best routes, where one takes `steps` and another the single step `direct`.
    fn routes<K: Cost<f64>>(steps: &[K], direct: K) -> [Option<u64>; 2] {
        let edges: Vec<_> = (0..)
            .zip(steps)
            .map(|(at, &cost)| (at, at + 1, cost))
            .chain([(0, steps.len(), direct)])
            .collect();
        let (trip, limits) = (relabelled(roads(&edges, steps.len())), Limits::default());
        [
            all_optimal(&trip, &limits).unwrap().count().to_u64(),
            explore(&trip, &limits).unwrap().optimal().count().to_u64(),
        ]
    }
    let ties = [
        routes(&[1.0 / 3.0; 3], 1.0),
        routes(&[SQRT_2; 2], 8_f64.sqrt()),
        routes(&[0.1_f32, 0.2], 0.3),
        routes(&[0.1; 1000], 100.0),
    ];
    assert_eq!(ties, [[Some(2); 2]; 4]);
    let apart =
        [routes(&[0.5; 2], 1.000_001), routes(&[0.5_f32; 2], 1.000_001), routes(&[0.5; 2], 1.0 + 1e-13)];
    assert_eq!(apart, [[Some(1); 2]; 3]);

    // The rounding of a toll that every route pays excuses no detour.
    let toll = erased(roads(&[(0, 1, 1.0_f32), (1, 2, 1.0), (0, 2, 1.0), (2, 3, 1e9)], 3));
    assert_eq!(all_optimal(&toll, &Limits::default()).unwrap().count().to_u64(), Some(1));
}

#[test]
fn rounded_straight_lines_are_consistent() {
    const SIDE: i32 = 40;
    let line = |a: (i32, i32), b: (i32, i32)| (0.1 * (a.0 - b.0) as f32).hypot(0.7 * (a.1 - b.1) as f32);
    for goal in [(39, 39), (39, 13), (20, 39), (39, 0)] {
        let expansions = Mutex::new(Vec::new());
        let steps = |&(x, y): &(i32, i32)| {
            expansions.lock().unwrap().push((x, y));
            let near = (-3..=3).flat_map(move |dx| (-3..=3).map(move |dy| (x + dx, y + dy)));
            near.filter(|to| (0..SIDE).contains(&to.0) && (0..SIDE).contains(&to.1))
                .map(move |to| (to, line((x, y), to)))
        };
        let plane = erased(
            weighted((0, 0), steps, |&at| at == goal)
                .shared()
                .undoable([goal])
                .with_consistent_estimates(|&at| line(at, goal), |&at| line((0, 0), at)),
        );
        let report = AStar.solve(&plane);
        let mut expanded = expansions.lock().unwrap()[..report.stats.expanded as usize].to_vec();
        expanded.sort_unstable();
        assert!(expanded.array_windows().all(|[a, b]| a != b), "a state was reopened");
        let both = BidirectionalAStar.solve(&plane);
        let least = Dijkstra.solve(&plane).into_solution().unwrap().cost();
        for report in [report, both] {
            assert_eq!(report.solution().map(Solution::cost), Some(report.stats.bound));
            assert!(compare_costs(&plane, report.stats.bound, least, 40).is_eq());
        }
        assert_eq!(check(&plane).unwrap().inconsistency, None);
    }
}

#[test]
fn both_ends_meet_above_half_the_greatest_cost() {
    let edges = [(0, 1, 1 << 62), (1, 2, 1 << 62), (2, 3, 1 << 62), (0, 3, u64::MAX - 1)];
    for share in [0, 1 << 61, 1 << 62] {
        let trip = roads(&edges, 3)
            .with_consistent_estimates(|&at| (3 - at as u64) * share, |&at| at as u64 * share);
        assert_eq!(least(&trip), 3 << 62);
    }
}

#[test]
fn a_path_has_the_type_of_its_steps() {
    let minutes = |count: u64| Duration::from_secs(60 * count);
    assert_eq!(least(&roads(&[(0, 1, minutes(2)), (1, 2, minutes(2)), (0, 2, minutes(5))], 2)), minutes(4));
    assert_eq!(
        least(&roads(&[(0, 1, (1_u8, 2, 1_i32)), (1, 2, (1, 2, 1)), (0, 2, (2, 4, 3))], 2)),
        (2, 4, 2)
    );
    // The lengths tie, though 0.1 + 0.2 is more than 0.3.
    assert_eq!(least(&roads(&[(0, 1, (0.1, 0)), (1, 2, (0.2, 0)), (0, 2, (0.3, 1))], 2)).1, 0);

    let labelled = from_fn(0_i8, |&n| [(1_i8, n + 1), (-1, n + 2)], |&n| n == 2);
    let report = Dijkstra.solve(&labelled.with_any_cost(|_, &cost| (0, cost)));
    assert_eq!(report.outcome, Outcome::Stopped(Reason::Failed(Failure::NegativeCost)));
}

#[test]
fn a_problem_written_by_hand_may_give_any_real_number() {
    /// One step to the goal at this cost, and two at 1 each, with an estimate of NaN.
    struct Shortcut(f64);

    impl Problem<f64> for Shortcut {
        type State = u8;
        type Label = f64;

        fn starts(&self) -> impl IntoIterator<Item = u8> {
            [0]
        }

        fn is_goal(&self, &at: &u8) -> bool {
            at == 2
        }

        fn successors(&self, &at: &u8, mut emit: impl FnMut(f64, u8)) {
            [(self.0, 2), (1.0, at + 1)].into_iter().filter(|_| at < 2).for_each(|(cost, to)| emit(cost, to));
        }

        fn cost(&self, _: &u8, &cost: &f64) -> f64 {
            cost
        }

        fn estimate(&self, _: &u8) -> f64 {
            f64::NAN
        }
    }

    for engine in Engines::all().iter().filter(|engine| engine.applies_to(&erased(Shortcut(0.0))).is_ok()) {
        let length = |cost| engine.solve(&erased(Shortcut(cost))).into_solution().map(|best| best.length());
        let failed = |failure| Err(NoSolution::Stopped(Reason::Failed(failure)));
        let expected = [Ok(2), failed(Failure::NegativeCost), failed(Failure::NotANumber)];
        assert_eq!([f64::INFINITY, -1.0, f64::NAN].map(length), expected, "{}", engine.name());
    }
    assert_eq!(check(&erased(Shortcut(-1.0))).unwrap_err().fault, Fault::Failed(Failure::NegativeCost));
}

#[test]
fn a_ceiling_ends_an_endless_space() {
    let farthest = AtomicI32::new(0);
    let steps = |&n: &i32| {
        farthest.fetch_max(n.abs(), Relaxed);
        [(n + 1, 0.1), (n - 1, 0.1)]
    };
    let line = |goal: i32| weighted(0, steps, move |&n| n == goal).shared().with_max_cost(0.3);
    for engine in Engines::all().iter() {
        let length = |goal| {
            engine.solve(&erased(line(goal).undoable([goal]))).into_solution().map(|best| best.length())
        };
        assert_eq!([3, 4].map(length), [Ok(3), Err(NoSolution::Unsolvable)], "{}", engine.name());
        assert!(
            farthest.swap(0, Relaxed) <= 3 || engine.name() == "bidirectional-astar",
            "{}",
            engine.name()
        );
    }
    let (far, limits) = (erased(line(9)), Limits::default());
    assert_eq!([Bfs.reach(&far, &limits).count(), Dijkstra.reach(&far, &limits).count()], [7; 2]);
    assert_eq!(best_solutions(&far, &limits).count(), 0);
    #[cfg(feature = "explore")]
    {
        assert_eq!(explore(&far, &limits).unwrap().states().len(), 7);
        assert_eq!(layers(&far, &limits).unwrap().sizes, [1, 2, 2, 2]);
        assert_eq!(all_optimal(&far, &limits).unwrap().cost(), None);
    }
    assert_eq!(
        Bfs.solve(&erased(line(0).with_max_cost(-1))).outcome,
        Outcome::Stopped(Reason::Failed(Failure::NegativeCeiling))
    );
}

#[test]
fn the_best_solutions_come_lazily_from_an_endless_space() {
    let plane =
        unweighted((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)], |&at| at == (1, 1));
    let plane = erased(plane.shared());
    let mut best = best_solutions(&plane, &Limits::default().nodes(500));
    let lengths: Vec<_> = best.by_ref().take(7).map(|solution| solution.unwrap().length()).collect();
    assert_eq!(lengths, [2, 2, 4, 4, 4, 4, 6]);
    assert!(best.stats().expanded < 200);

    // The only solution is given before the search for a second meets the limit.
    let line = erased(unweighted(0, |&n| [n - 1, n + 1], |&n| n == 5).shared());
    let items: Vec<_> = best_solutions(&line, &Limits::default().nodes(99))
        .map(|item| item.map(|best| best.length()))
        .collect();
    assert_eq!(items, [Ok(5), Err(Reason::Nodes)]);
}

#[test]
fn a_ceiling_is_neither_lowered_nor_raised() {
    fn is_within<K: Cost<C>, C: Cost>(step: K, ceiling: impl CostBound<C>) -> bool {
        let edges = [(0, 1, step)];
        let road = relabelled(roads(&edges, 1).with_max_cost(ceiling));
        let verdicts: Vec<_> =
            Engines::all().iter().map(|engine| engine.solve(&road).into_solution().map(drop)).collect();
        assert!(
            verdicts
                .iter()
                .all(|verdict| *verdict == verdicts[0] && !matches!(verdict, Err(NoSolution::Stopped(_))))
        );
        verdicts[0].is_ok()
    }
    assert!(
        is_within(5_000_000, 5e6_f32) && is_within(100_000_000_000_000_u64, 1e14) && is_within(0.7, 0.7_f32)
    );
    assert!(is_within((1000.0, 5), (1000.001, 0)) && is_within((12.0, 5), (12.0, u64::MAX)));
    assert!(!is_within(5, 4.99) && !is_within(0.7, 0.699_999_999) && !is_within((12.0, 1), (12.0, 0)));
    assert!(is_within(9_999_999.0, 9_999_999_f32) && !is_within(10_000_000.0, 9_999_999_f32));
}

#[test]
fn a_ceiling_in_f32_makes_no_costs_tie() {
    let edges = [(0, 1, 1.0), (0, 1, 1.000_000_1)];
    let road = roads(&edges, 1).with_max_cost(5_f32);
    assert!(compare_costs(&road, 1.000_000_1, 1.0, 1).is_gt());
}

#[test]
fn other_costs_never_drop_a_ceiling_in_silence() {
    let line = unweighted(0, |&n| [n + 1, n - 1], |&n| n == 6).shared().undoable([6]);
    let refused = Outcome::Stopped(Reason::Failed(Failure::CeilingBeforeCosts));
    for engine in Engines::all().iter() {
        let outcome = |problem| engine.solve(&problem).outcome;
        assert_eq!(outcome(erased((&line).with_max_cost(10).with_cost(|_, ()| 2))), refused);
        assert_eq!(outcome(erased((&line).with_cost(|_, ()| 2).with_max_cost(10))), Outcome::Unsolvable);
    }
    let repriced = (&line).with_max_cost(10).with_real_cost(|_, ()| 2.0);
    assert_eq!(check(&repriced).unwrap_err().fault, Fault::Failed(Failure::CeilingBeforeCosts));
}

#[test]
fn a_ceiling_costs_a_visit_to_a_state_in_each_layer_at_most() {
    let chain = weighted(0, |&n| [(n + 1, 1_u64 << (40 - n)), (n + 1, 0)], |&n| n == 40)
        .shared()
        .with_max_cost(1_u64 << 50);
    assert_eq!(Bfs.solve(&erased(chain)).stats.expanded, 40);
}

#[test]
fn an_estimate_just_below_in_its_first_part_is_not_too_high() {
    let edges = [(0, 1, (1000_f32, 0))];
    let trip =
        relabelled(roads(&edges, 1).with_estimate(|&at| if at == 0 { (999.9995_f32, 3) } else { (0.0, 0) }));
    assert_eq!(AStar.solve(&trip).stats.bound, (1000.0, 0));
    assert_eq!(check(&trip).unwrap().inconsistency, None);
}

#[test]
#[cfg(feature = "explore")]
fn a_step_above_the_ceiling_is_in_no_layer() {
    let edges = [(0, 2, 10), (0, 1, 1), (1, 2, 1)];
    let (trip, limits) = (erased(roads(&edges, 2).with_max_cost(5)), Limits::default());
    let space = explore(&trip, &limits).unwrap();
    assert_eq!([space.layers(), &layers(&trip, &limits).unwrap().sizes], [[1, 1, 1]; 2]);
    assert!(!space.dot(usize::to_string, usize::to_string).unwrap().contains("\"10\""));

    let line = weighted(0, |&n| [(n + 1, 1), (n + 2, 3)], |_| false).shared().with_max_cost(999);
    assert_eq!(explore(&erased(line), &limits).unwrap().stats().expanded, 2000);
}

/// Every engine finds a solution within `ceiling`.
fn assert_within<C: Cost>(
    problem: impl Problem<C, State: Number, Label: PartialEq + Send> + Sync,
    ceiling: C,
) {
    let (problem, limits) = (relabelled(problem.with_max_cost(ceiling)), Limits::default().nodes(100_000));
    for engine in Engines::all().iter().filter(|engine| engine.applies_to(&problem).is_ok()) {
        assert_eq!(engine.solve_within(&problem, &limits).into_solution().err(), None, "{}", engine.name());
    }
    assert!(best_solutions(&problem, &limits).next().unwrap().is_ok());
}

#[test]
fn an_estimate_hides_no_solution_at_the_ceiling() {
    for (length, step) in [(53, 0.1), (100, 0.1), (41, SQRT_2)] {
        let line = weighted(0, |&n| [(n + 1, step)], |&n| n == length)
            .shared()
            .with_estimate(|&n| f64::from(length - n) * step);
        assert_within(&line, Dijkstra.solve(&erased(&line)).into_solution().unwrap().cost());
    }

    // Lengths in tenths, and turns. The shortest way takes the last three edges.
    let chain = [
        (0, 0),
        (3, 0),
        (2, 1),
        (2, 2),
        (1, 0),
        (3, 2),
        (2, 1),
        (3, 1),
        (1, 2),
        (3, 2),
        (0, 1),
        (0, 2),
        (2, 2),
        (3, 1),
        (3, 2),
        (0, 1),
        (0, 0),
        (3, 1),
        (0, 2),
        (0, 0),
    ];
    let edges: Vec<_> = (0..)
        .zip(chain)
        .map(|(from, cost)| (from, from + 1, cost))
        .chain([(7, 9, (4, 0)), (11, 13, (0, 1)), (8, 11, (4, 1))])
        .collect();
    let left = [29, 29, 26, 24, 22, 21, 18, 16, 13, 12, 9, 9, 11, 9, 6, 3, 3, 3, 0, 0, 0];
    let steps = |&at: &usize| {
        edges
            .iter()
            .filter(move |edge| edge.0 == at)
            .map(|&(_, to, (tenths, turns))| (to, (f64::from(tenths) / 10.0, turns)))
    };
    assert_within(
        weighted(0, steps, |&at| at == 20).shared().with_estimate(|&at| (f64::from(left[at]) / 10.0, 0)),
        (2.9, 16),
    );
}

#[test]
#[allow(clippy::float_cmp, reason = "these sums are exact")]
fn small_gains_behind_a_toll_are_not_taken_for_rounding() {
    // The estimate makes each dearer way straight on close its state first.
    let steps = |&at: &u32| match at {
        0 => vec![(1, 1e6_f32)],
        _ if at % 2 == 1 => vec![(at + 2, 1.125), (at + 1, 0.5)],
        _ => vec![(at + 1, 0.5)],
    };
    let trip = erased(
        weighted(0, steps, |&at| at == 41)
            .shared()
            .with_estimate(|&at| if at % 2 == 0 && at > 0 { (41 - at) as f32 / 2.0 } else { 0.0 }),
    );
    let stopped = AStar.solve_within(&trip, &Limits::default().nodes(60));
    assert!(stopped.stats.bound <= 1_000_020.0);
    assert_eq!(AStar.solve(&trip).into_solution().unwrap().cost(), 1_000_020.0);
    assert_within(trip, 1_000_020.0);
}

#[test]
fn a_later_part_that_overflows_does_not_hide_its_path() {
    let edges = [(0, 1, (1_u64, u64::MAX)), (1, 2, (1, 1)), (0, 2, (5, 0))];
    let cheap = [(0, 1, (1_u64, 1_u64)), (1, 2, (1, 1)), (0, 2, (5, 0))];
    for engine in [&AStar as &dyn Engine<_, _>, &IdaStar, &Beam] {
        let cost = |edges| {
            let trip = roads(edges, 2).with_estimate(|&at| if at == 1 { (0, u64::MAX) } else { (0, 0) });
            engine.solve(&trip).into_solution().map(|best| best.cost())
        };
        assert_eq!([&edges[..], &cheap].map(cost), [Err(NoSolution::Stopped(Reason::Overflow)), Ok((2, 2))]);
    }
}

#[test]
fn a_beam_proves_a_pair_whose_estimate_is_rounded_up() {
    let edges = [(0, 1, (7.2, 195)), (1, 2, (17.4, 58))];
    assert_eq!(least(&roads(&edges, 2).with_estimate(|&at| ([24.6, 17.4, 0.0][at], 0))).1, 253);
}

#[test]
fn a_bad_cost_stops_a_beam_that_has_a_solution() {
    /// The goal is one step away, and the way round by 1 ends in a negative cost.
    struct Rebate;

    impl Problem<f64> for Rebate {
        type State = u8;
        type Label = f64;

        fn starts(&self) -> impl IntoIterator<Item = u8> {
            [0]
        }

        fn is_goal(&self, &at: &u8) -> bool {
            at == 2
        }

        fn successors(&self, &at: &u8, mut emit: impl FnMut(f64, u8)) {
            emit(if at == 0 { 5.0 } else { -1.0 }, 2);
            emit(1.0, 1);
        }

        fn cost(&self, _: &u8, &cost: &f64) -> f64 {
            cost
        }
    }

    assert_eq!(Beam.solve(&erased(Rebate)).outcome, Outcome::Stopped(Reason::Failed(Failure::NegativeCost)));
}

/// Each state has a step back, which leads nowhere. Barring the way there anew for each would take 10¹¹ steps.
#[test]
fn a_long_corridor_has_one_best_solution() {
    let corridor = erased(crate::problems::Line { length: 500_000 });
    assert_eq!(best_solutions(&corridor, &Limits::default()).map(Result::unwrap).count(), 1);
}

#[test]
fn in_a_tuple_an_f32_part_ties_only_within_the_rounding_of_sums() {
    // After the toll, each choice is one step of 1.125 or two of 0.5. An eighth is within the rounding of 1e6 in `f32`.
    let steps = |&at: &u32| match at {
        0 => vec![(1, (1e6_f32, 1))],
        2001.. => Vec::new(),
        _ if at % 2 == 1 => vec![(at + 2, (1.125, 1)), (at + 1, (0.5, 1))],
        _ => vec![(at + 1, (0.5, 1))],
    };
    let road = weighted(0, steps, |&at| at == 2001).shared();
    let guided =
        relabelled((&road).with_estimate(|&at| (2001_u32.saturating_sub(at.max(1)) as f32 / 2.0, 0)));
    for engine in [&Dijkstra as &dyn Engine<_, _>, &AStar, &IdaStar, &Beam] {
        let report = engine.solve(&guided);
        let least = (1_001_000.0, 2001);
        assert_eq!(
            (report.solution().map(Solution::cost), report.stats.bound),
            (Some(least), least),
            "{}",
            engine.name()
        );
    }
    let within = |ceiling: f32| {
        Dijkstra.solve(&relabelled((&road).with_max_cost((ceiling, u64::MAX)))).solution().is_some()
    };
    assert_eq!([1_001_000.0, 1_000_999.9].map(within), [true, false]);
}

#[test]
fn an_estimate_that_f32_has_rounded_up_loses_no_later_part_of_a_tuple() {
    // A state is a cell and the way that it was entered. A step costs its length and its turns.
    const SIDE: u8 = 40;
    let steps = |&[x, y, across, down]: &[u8; 4]| {
        let ways = [(1, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter(move |way| x + way.0 <= SIDE && y + way.1 <= SIDE / 2);
        let length = |way| if way == (1, 1) { 0.1 * std::f32::consts::SQRT_2 } else { 0.1_f32 };
        ways.map(move |way| {
            ([x + way.0, y + way.1, way.0, way.1], (length(way), u32::from(way != (across, down))))
        })
    };
    let walk = weighted([0, 0, 1, 0], steps, |&[x, y, ..]| (x, y) == (SIDE, SIDE / 2))
        .shared()
        .with_estimate(|&[x, y, ..]| {
            let (far, near) =
                (f32::from((SIDE - x).max(SIDE / 2 - y)), f32::from((SIDE - x).min(SIDE / 2 - y)));
            (0.1 * (far - near) + 0.1 * std::f32::consts::SQRT_2 * near, 0)
        });
    let walk = relabelled(walk);
    let (blind, guided) = (Dijkstra.solve(&walk), AStar.solve(&walk));
    assert_eq!([blind.stats.bound.1, guided.stats.bound.1, IdaStar.solve(&walk).stats.bound.1], [1; 3]);
    assert!(guided.stats.expanded < blind.stats.expanded && check(&walk).is_ok());
}

#[test]
fn a_long_way_elsewhere_does_not_widen_the_ties_of_a_short_solution() {
    // The direct road from 0 to 1 is dearer by 600 epsilons than the way round. At each end a long free lane leads nowhere.
    let free = (2..9).chain(1000..1500).chain(2000..2500).map(|node| (node, node + 1, 0.0));
    let ends = [(0, 1, 1.0 + 600.0 * f64::EPSILON), (0, 2, 0.5), (9, 1, 0.5), (0, 1000, 0.0), (1, 2000, 0.0)];
    let roads: Vec<(u32, u32, f64)> =
        ends.into_iter().chain(free).flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]).collect();
    let steps = |&node: &u32| roads.iter().filter(move |road| road.0 == node).map(|road| (road.1, road.2));
    let trip = weighted(0, steps, |&node| node == 1).undoable([1]);
    assert_eq!(
        search_core::BidirectionalAStar.solve(&trip).solution().map(search_core::Solution::cost),
        Some(1.0)
    );

    // Here A* meets the dearer step when its bound is 1 already, and while the cheaper way still waits.
    let roads = [(0, 2, 1.0), (2, 3, 0.0), (2, 1, 200.0 * f64::EPSILON), (3, 1, 0.0), (0, 4, 0.0)];
    let steps = |&node: &u32| {
        let own = roads.into_iter().filter(move |road| road.0 == node).map(|road| (road.1, road.2));
        own.chain((4..1004).contains(&node).then_some((node + 1, 0.0)))
    };
    assert_eq!(
        AStar.solve(&weighted(0, steps, |&node| node == 1)).solution().map(search_core::Solution::cost),
        Some(1.0)
    );
}
