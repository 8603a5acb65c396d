//! Published cases with known answers, from the folder that `SHORTEST_DATA` names.

use std::path::Path;
use std::{env, fs};

use judge_io::Cases;
use puzzles::grid::{self, Map};
use puzzles::hanoi::Hanoi;
use puzzles::rush_hour;
use puzzles::tiles::{self, Goal, Heuristic, Tables};
use search_core::{
    AStar, Beam, Bfs, BidirectionalAStar, Cost, Dijkstra, Engine, IdaStar, Limits, Problem, WeightedAStar,
    explore, par_layers,
};

use crate::tiles::solved;

fn read(file: &str) -> String {
    let folder = env::var_os("SHORTEST_DATA").expect("SHORTEST_DATA must name the folder of published cases");
    // Cargo runs tests in the crate's folder, and a relative path is meant from the workspace's.
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(file);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn sequence(name: &str) -> Vec<u64> {
    let text = read("layers/published.txt");
    let terms = text.lines().find(|line| line.starts_with(name)).and_then(|line| line.split(' ').next_back());
    terms.unwrap().split(',').map(|term| term.parse().unwrap()).collect()
}

fn replayed_cost<P: Problem<C, Label: PartialEq>, C: Cost>(engine: &dyn Engine<P, C>, problem: &P) -> C {
    let report = engine.solve(problem);
    let solution = report.solution().unwrap();
    assert_eq!(solution.replay(problem), Ok(()));
    solution.cost()
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn korfs_hundred_boards() {
    let boards =
        Cases::new(read("tiles/korf100.txt").as_bytes(), tiles::format(None, Goal::BlankFirst)).read_all();
    let mut tables = Tables::default();
    let lengths = boards.unwrap().into_iter().map(|mut board| {
        tables.equip(&mut board, Heuristic::Auto).unwrap();
        replayed_cost(&IdaStar, &board).to_string()
    });
    assert_eq!(lengths.collect::<Vec<_>>(), read("tiles/korf100.lengths").lines().collect::<Vec<_>>());
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn foglemans_rush_hour_rows() {
    let text = read("rush-hour/boards.txt");
    let boards = Cases::new(text.as_bytes(), rush_hour::format()).read_all().unwrap();
    assert_eq!(boards.len(), 1003);
    for (board, row) in boards.iter().zip(text.lines()) {
        let figures: Vec<u64> = row.split(' ').step_by(2).map(|figure| figure.parse().unwrap()).collect();
        let states = explore(board, &Limits::default()).unwrap().states().len() as u64;
        assert_eq!(figures, [replayed_cost(&Bfs, board), states], "{row}");
        assert_eq!(figures[0], replayed_cost(&AStar, board), "{row}");
    }
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn the_games_rush_hour_cards() {
    let text = read("rush-hour/cards.txt");
    let boards = Cases::new(text.as_bytes(), rush_hour::format()).read_all().unwrap();
    let moves: Vec<u64> = text.split_whitespace().step_by(2).map(|moves| moves.parse().unwrap()).collect();
    assert_eq!(boards.iter().map(|board| replayed_cost(&Bfs, board)).collect::<Vec<_>>(), moves);
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn moving_ai_scenarios() {
    // The lengths for `battleground` have two decimals.
    for (name, stride, count, tolerance) in
        [("arena", 1, 160, 1e-4), ("maze512-32-9", 40, 8010, 1e-4), ("battleground", 1, 98, 0.006)]
    {
        let map: Map = read(&format!("grids/{name}.map")).parse().unwrap();
        let scenarios = grid::scenarios(&read(&format!("grids/{name}.map.scen"))).unwrap();
        assert_eq!(scenarios.len(), count);
        for scenario in &scenarios {
            let cost = replayed_cost(&grid::JumpPoints, &map.route(scenario.start, scenario.goal).unwrap());
            assert!((grid::length(cost) - scenario.length).abs() < tolerance, "{scenario:?}");
        }
        for scenario in scenarios.iter().step_by(stride) {
            let route = map.route(scenario.start, scenario.goal).unwrap();
            let cost = replayed_cost(&AStar, &route);
            assert!((grid::length(cost) - scenario.length).abs() < tolerance, "{scenario:?}");
            assert_eq!(
                [replayed_cost(&Dijkstra, &route), replayed_cost(&BidirectionalAStar, &route)],
                [cost; 2]
            );
        }
    }
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn four_peg_hanoi() {
    for (discs, moves) in (0..=12).zip(sequence("hanoi4_moves")) {
        assert_eq!(replayed_cost(&Bfs, &Hanoi::new(4, discs).unwrap()), moves);
    }
    let counts = (1..=11).map(|discs| {
        explore(&Hanoi::new(4, discs).unwrap(), &Limits::default())
            .unwrap()
            .optimal()
            .count()
            .to_string()
            .parse()
            .unwrap()
    });
    assert_eq!(counts.collect::<Vec<u64>>(), sequence("hanoi4_number_of_shortest_solutions"));
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn layers_of_sliding_tiles() {
    for (height, width) in [(2, 3), (3, 3), (2, 5), (3, 4)] {
        let (tiles, published) =
            (solved(width, height, Goal::BlankLast), sequence(&format!("tiles_{height}x{width}")));
        assert_eq!(par_layers(&tiles, &Limits::default()).unwrap().sizes, published);
        if width * height <= 10 {
            assert_eq!(explore(&tiles, &Limits::default()).unwrap().layers(), published);
        }
    }
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn good_enough_answers_on_the_published_boards() {
    let optima = |file| read(file).lines().map(|line| line.parse().unwrap()).collect::<Vec<u64>>();
    let boards =
        Cases::new(read("tiles/korf100.txt").as_bytes(), tiles::format(None, Goal::BlankFirst)).read_all();
    let lengths = boards.unwrap().into_iter().map(|board| replayed_cost(&WeightedAStar::default(), &board));
    assert!(lengths.sum::<u64>() <= 6350);

    let text = read("tiles/korf-felner50.txt");
    let boards = Cases::new(text.as_bytes(), tiles::large_format(None, Goal::BlankFirst)).read_all().unwrap();
    for (board, optimum) in boards.iter().zip(optima("tiles/korf-felner50.lengths")) {
        let report = Beam.solve_within(board, &Limits::default().nodes(200_000));
        assert_eq!(report.solution().unwrap().replay(board), Ok(()));
        assert!(report.stats.bound <= optimum);
    }
}
