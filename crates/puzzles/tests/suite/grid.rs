use puzzles::grid::{self, GridError, Map, Point, Scenario};
use search_core::{AStar, Engine, Outcome, Promise};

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
