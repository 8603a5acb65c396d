use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzles::grid::{self, GridError, JumpPoints, Map, Moves, Point, Scenario};
use search_core::{AStar, Dijkstra, Engine, Limits, Outcome, Problem, Promise, Reason, Report, Solution};

use crate::{assert_optimum, assert_sound};

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.T.@.\n.T.@.\nG..@.\n";

#[test]
fn routes_go_round_corners_and_not_through_walls() {
    let map: Map = MAP.parse().unwrap();
    let from_origin = |x, y| map.route(Point::default(), Point { x, y });
    let route = from_origin(2, 0).unwrap();
    let cost = AStar.solve(&route).solution().unwrap().cost();
    assert!((grid::length(cost) - 6.0).abs() < 1e-9);
    assert_sound(&route);
    assert_optimum(route, Promise::LeastCost, cost);
    assert_eq!(AStar.solve(&from_origin(4, 0).unwrap()).outcome, Outcome::Unsolvable);
    assert_eq!(from_origin(1, 0).unwrap_err(), GridError::Blocked(Point { x: 1, y: 0 }));
    assert_eq!(from_origin(5, 0).unwrap_err(), GridError::Blocked(Point { x: 5, y: 0 }));
}

#[test]
fn swamp_is_ground_and_water_joins_only_water() {
    let map: Map = "type octile\nheight 2\nwidth 5\nmap\n.S.W.\nTTWWW".parse().unwrap();
    let steps = |(x, y), to: (u16, u16)| {
        let route = map.route(Point { x, y }, Point { x: to.0, y: to.1 }).unwrap();
        AStar.solve(&route).solution().map(search_core::Solution::length)
    };
    assert_eq!(
        [steps((0, 0), (2, 0)), steps((2, 1), (3, 0)), steps((2, 0), (4, 0))],
        [Some(2), Some(2), None]
    );
}

#[test]
fn maps_may_be_saved_in_other_ways() {
    for text in
        [MAP.replace('\n', "\r\n"), MAP.replace('\n', "\r"), format!("\u{feff}{MAP}\n\n"), MAP.to_uppercase()]
    {
        assert_eq!(text.parse::<Map>(), MAP.parse());
    }
}

#[test]
fn a_bad_map_is_refused_at_its_line() {
    for (from, to, line) in [
        ("octile", "hex", 1),
        ("3", "70000", 2),
        ("G..@.", "G..@", 7),
        ("G", "?", 7),
        ("3", "4", 8),
        ("3", "2", 7),
    ] {
        assert!(
            matches!(MAP.replace(from, to).parse::<Map>(), Err(GridError::Syntax { line: at, .. }) if at == line),
            "{to}"
        );
    }
}

#[test]
fn scenarios_are_read_or_refused() {
    let expected = Scenario { start: Point { x: 1, y: 2 }, goal: Point { x: 3, y: 4 }, length: 2.5 };
    assert_eq!(
        grid::scenarios("version 1\r\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.5\r\n\r\n"),
        Ok(vec![expected])
    );
    assert!(grid::scenarios("0 a.map 9 9 1 2 3 4 NaN").is_err());
    assert!(matches!(
        grid::scenarios("version 1\n0 a.map 9 9 1 2 3 2.5"),
        Err(GridError::Syntax { line: 2, .. })
    ));
}

fn map_of(rows: &[String]) -> Map {
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", rows.len(), rows[0].len(), rows.join("\n"))
        .parse()
        .unwrap()
}

/// Ground with rectangles of walls, swamp and water. Some maps are crowded, and some have room for the longest jumps.
fn maps() -> impl Strategy<Value = Vec<String>> {
    let sides = prop_oneof![3 => (1..14_usize, 1..14_usize, Just(3_usize)), 1 => (60..150_usize, 60..150_usize, 2..90_usize)];
    sides.prop_flat_map(|(width, height, longest)| {
        let patch = (0..width, 0..height, 1..longest, 1..longest, prop::sample::select(&b"@T@SWW."[..]));
        prop::collection::vec(patch, 0..50).prop_map(move |patches| {
            let mut rows = vec![vec![b'.'; width]; height];
            for (x, y, across, down, letter) in patches {
                rows.iter_mut().skip(y).take(down).for_each(|row| row[x..width.min(x + across)].fill(letter));
            }
            rows.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

    #[test]
    fn jump_points_give_the_least_cost_cell_by_cell(rows in maps(), ends in prop::collection::vec(any::<[u16; 4]>(), 12), moves in prop::sample::select(&[Moves::Eight, Moves::Eight, Moves::Four][..])) {
        let map = map_of(&rows).with_moves(moves);
        let point = |x, y| Point { x: x % map.width(), y: y % map.height() };
        for route in ends.into_iter().flat_map(|[a, b, c, d]| map.route(point(a, b), point(c, d))) {
            let [found, best] = [JumpPoints.solve(&route), Dijkstra.solve(&route)].map(Report::into_solution);
            prop_assert_eq!(found.as_ref().map(Solution::cost), best.as_ref().map(Solution::cost));
            prop_assert!(found.iter().all(|found| found.replay(&route).is_ok()));
        }
    }

    #[test]
    fn a_step_stays_on_one_terrain_and_cuts_no_corner(rows in maps().prop_filter("small", |rows| rows.len() < 14)) {
        let map = map_of(&rows);
        let terrain = |x: u16, y: u16| match rows.get(usize::from(y)).and_then(|row| row.as_bytes().get(usize::from(x))) {
            Some(b'.' | b'S') => 1,
            Some(b'W') => 2,
            _ => 0,
        };
        for (x, y) in (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y))).filter(|&(x, y)| terrain(x, y) > 0) {
            let (at, mut steps) = (Point { x, y }, Vec::new());
            map.route(at, at).unwrap().successors(&at, |_, next| steps.push((next.x, next.y)));
            steps.sort_unstable();
            let around = (x.saturating_sub(1)..x + 2).flat_map(|a| (y.saturating_sub(1)..y + 2).map(move |b| (a, b)));
            let is_open = |&(a, b): &(u16, u16)| (a, b) != (x, y) && [terrain(a, b), terrain(a, y), terrain(x, b)] == [terrain(x, y); 3];
            prop_assert_eq!(steps, around.filter(is_open).collect::<Vec<_>>());
        }
    }
}

#[test]
fn jumps_pass_many_cells_and_limits_count_each() {
    let map = map_of(&vec![".".repeat(usize::from(u16::MAX)); 2]);
    let route = map.route(Point { x: u16::MAX - 1, y: 1 }, Point::default()).unwrap();
    let report = JumpPoints.solve(&route);
    assert!(report.stats.expanded < 2000 && report.solution().unwrap().replay(&route).is_ok());
    let within = |limits: Limits| JumpPoints.solve_within(&route, &limits).outcome;
    assert_eq!(within(Limits::default().depth(60_000)), Outcome::Stopped(Reason::Depth));
    assert_eq!(within(Limits::default().memory(300_000)), Outcome::Stopped(Reason::Memory));
}
