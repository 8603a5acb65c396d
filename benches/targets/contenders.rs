//! Timing the library searches of the table. Each way of timing checks the answers too.

use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use jugs::{Euclid, Jugs};
use puzzles::grid::{self, Length, Map, Point, Route};
use puzzles::tiles::{Goal, Heuristic, Tables, Tiles};
use search_benches::everyday::{Entry, Program};
use search_benches::rivals::Explicit;
use search_benches::{Optimum, cases, ours};
use search_core::{Cost, Limits};

use crate::commands::{data, hardest_board};

#[inline(never)]
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed())
}

pub fn once<P>(case: &P, optimum: u64, solve: impl Fn(&P) -> Optimum) -> Duration {
    let (answer, time) = timed(|| solve(black_box(case)));
    assert_eq!(answer, Some(optimum));
    time
}

/// The mean of a hundred runs, for a search of about a millisecond.
pub fn repeated<P>(case: &P, optimum: u64, solve: impl Fn(&P) -> Optimum) -> Duration {
    (0..100).map(|_| once(case, optimum, &solve)).sum::<Duration>() / 100
}

/// The mean of as many runs of an everyday program as fit in a fifth of a second, from the first on.
pub fn everyday(entry: &Entry, version: fn(&Program) -> u64) -> Duration {
    let (program, mut runs, mut total) = ((entry.make)(), 0, Duration::ZERO);
    while total < Duration::from_millis(200) {
        total += once(&program, entry.answer, |program| Some(version(program)));
        runs += 1;
    }
    total / runs
}

/// 100,000 of the judge's inputs, drawn at random.
pub fn many_jugs(solve: impl Fn(&Jugs) -> Optimum) -> Duration {
    let all: Vec<Jugs> = cases::judge_inputs().into_iter().take(100_000).map(cases::jugs).collect();
    let (answers, time) = timed(|| all.iter().map(solve).collect::<Vec<_>>());
    assert!(all.iter().map(|jugs| ours(&Euclid, jugs, &Limits::default())).eq(answers));
    time
}

/// Every 200th scenario, from the shortest to the longest.
pub fn maze(solve: impl Fn(&Route, Point, &Explicit<Point>) -> Optimum) -> Duration {
    let read = |name| fs::read_to_string(data().join("grids").join(name)).expect("the maze is in the data");
    let map: Map = read("maze512-32-9.map").parse().expect("it is a map");
    let scenarios = grid::scenarios(&read("maze512-32-9.map.scen")).expect("they are scenarios");
    let route =
        |scenario: &grid::Scenario| map.route(scenario.start, scenario.goal).expect("both ends are open");
    let graph = Explicit::of(&route(&scenarios[0]));
    let times = scenarios.iter().step_by(200).map(|scenario| {
        let (cost, time) = timed(|| solve(&route(scenario), scenario.goal, &graph));
        assert!(
            (grid::length(Length::from_units(cost.expect("there is a route"))) - scenario.length).abs()
                < 1e-4
        );
        time
    });
    times.sum()
}

fn with_tables(line: &str, tables: &mut Tables) -> Tiles {
    let tiles: Vec<u64> = line.split_whitespace().map(|tile| tile.parse().expect("it is a tile")).collect();
    let mut board = Tiles::new(&tiles, None, Goal::BlankFirst).expect("it is a board");
    tables.equip(&mut board, Heuristic::PatternDatabases).expect("the tables fit");
    board
}

/// Korf's 100 boards, without the time to build their tables.
pub fn korf_100(solve: impl Fn(&Tiles) -> Optimum) -> Duration {
    let read =
        |name| fs::read_to_string(data().join("tiles").join(name)).expect("the boards are in the data");
    let (boards, lengths, mut tables) = (read("korf100.txt"), read("korf100.lengths"), Tables::default());
    let time = |(line, length): (&str, &str)| {
        once(&with_tables(line, &mut tables), length.parse().expect("it is a length"), &solve)
    };
    boards.lines().zip(lengths.lines()).map(time).sum()
}

/// One of the boards that take 80 slides, with the time to build its tables.
pub fn hardest(line: usize, solve: impl Fn(&Tiles) -> Optimum) -> Duration {
    once(&hardest_board(line), 80, |board| solve(&with_tables(board, &mut Tables::default())))
}
