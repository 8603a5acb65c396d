//! Timing the library searches of the table. Each way of timing checks the answers too.

use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use jugs::{Euclid, Jugs};
use puzzles::grid::{self, Length, Map, Point, Route};
use puzzles::tiles::{Goal, Heuristic, Tables, Tiles};
use search_benches::everyday::{Entry, Program};
use search_benches::less::tours::Instance;
use search_benches::owning::{self, Way};
use search_benches::rivals::Explicit;
use search_benches::road_map::{self, RoadMap};
use search_benches::{Optimum, cases, ours};
use search_core::{Bfs, Cost, Dijkstra, Engine, Limits, Outcome, Reason, Solution, unweighted, weighted};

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

/// The first run of an everyday program in its process.
pub fn first(entry: &Entry, version: fn(&Program) -> u64) -> Duration {
    once(&(entry.make)(), entry.answer, |program| Some(version(program)))
}

/// The later runs of an everyday program.
pub fn later(entry: &Entry, version: fn(&Program) -> u64) -> Duration {
    steady(&(entry.make)(), entry.answer, |program| Some(version(program)))
}

/// One run of a program whose states own memory.
pub fn in_way(program: &owning::Program, way: Way) -> Duration {
    let (answer, time) = timed(|| (program.run)(way));
    assert_eq!(answer, program.answer);
    time
}

/// The mean of as many runs as fit in a fifth of a second, after one that does not count.
pub fn steady<P>(case: &P, optimum: u64, solve: impl Fn(&P) -> Optimum) -> Duration {
    once(case, optimum, &solve);
    let (mut runs, mut total) = (0, Duration::ZERO);
    while total < Duration::from_millis(200) {
        total += once(case, optimum, &solve);
        runs += 1;
    }
    total / runs
}

/// A search that stops at a memory limit of 8 MiB, in a program that holds half of so many `blocks` of 200 bytes.
pub fn among_blocks(blocks: usize) -> Duration {
    let mut host: Vec<Vec<u8>> = (0..blocks).map(|_| vec![1; 200]).collect();
    host.iter_mut().step_by(2).for_each(|block| *block = Vec::new());
    let (tree, limits) =
        (unweighted(1_u64, |&node| [2 * node, 2 * node + 1], |_| false), Limits::default().memory(8 << 20));
    let is_stopped = |tree: &_| {
        Some(u64::from(Bfs.solve_within(tree, &limits).outcome == Outcome::Stopped(Reason::Memory)))
    };
    let time = steady(&tree, 1, is_stopped);
    black_box(host);
    time
}

/// This `percentile` of the times that `advance(1000)` takes, in a search from corner to corner that sees a million cells.
pub fn slice_at(percentile: usize) -> Duration {
    let toll = |(x, y): (i32, i32)| 1 + (x * 7919 + y * 104_729 + x * y).unsigned_abs() % 9;
    let steps = |&(x, y): &(i32, i32)| {
        let is_inside = |&(x, y): &(i32, i32)| (0..1024).contains(&x) && (0..1024).contains(&y);
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(is_inside)
            .map(move |next| (next, toll(next)))
    };
    let route = weighted((0, 0), steps, |&at| at == (1023, 1023));
    let (mut search, mut times) = (Dijkstra.start(&route, &Limits::default()), Vec::with_capacity(4096));
    let report = loop {
        let (report, time) = timed(|| search.advance(1000));
        times.push(time);
        if let Some(report) = report {
            break report;
        }
    };
    let expected = pathfinding::prelude::dijkstra(&(0, 0), steps, |&at| at == (1023, 1023));
    assert_eq!(report.solution().map(Solution::cost), expected.map(|(_, cost)| cost.into()));
    times.sort_unstable();
    times[(times.len() - 1) * percentile / 100]
}

/// A hundred queries on a map of a million junctions, without the time to make its graph.
pub fn on_roads<G>(make: impl Fn(&RoadMap) -> G, solve: impl Fn(&G, &[[u32; 2]]) -> Optimum) -> Duration {
    let map = RoadMap::new(1000);
    let queries = map.queries(100);
    once(&make(&map), 3_887_066, |graph| solve(graph, &queries))
}

/// Loading the edge list of a map with this `side`, so many `times`.
pub fn loading(side: u32, times: u32) -> Duration {
    let map = RoadMap::new(side);
    let (text, query) = (map.text(), &map.queries(100)[..1]);
    let load = |_| {
        let (graph, time) = timed(|| road_map::load(&text));
        assert_eq!(road_map::ours(&graph, query), Some(road_map::theirs(&map.compact(), query)));
        time
    };
    (0..times).map(load).sum()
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

/// The instance of the travelling salesman with time windows that has this `name`.
pub fn tour(name: &str, least: u64, solve: impl Fn(&Instance) -> Optimum) -> Duration {
    let text = fs::read_to_string(data().join("tsptw").join(name).with_extension("txt"));
    once(&Instance::parse(&text.expect("the instance is in the data")), least, solve)
}

fn equipped(line: &str, heuristic: Heuristic, tables: &mut Tables) -> Tiles {
    let tiles: Vec<u64> = line.split_whitespace().map(|tile| tile.parse().expect("it is a tile")).collect();
    let mut board = Tiles::new(&tiles, None, Goal::BlankFirst).expect("it is a board");
    tables.equip(&mut board, heuristic).expect("the tables fit");
    board
}

/// Those of Korf's 100 boards that take at most `slides`, without the time to build any tables.
pub fn korf(slides: u64, heuristic: Heuristic, solve: impl Fn(&Tiles) -> Optimum) -> Duration {
    let read =
        |name| fs::read_to_string(data().join("tiles").join(name)).expect("the boards are in the data");
    let (boards, lengths, mut tables) = (read("korf100.txt"), read("korf100.lengths"), Tables::default());
    let cases = boards.lines().zip(lengths.lines().map(|length| length.parse().expect("it is a length")));
    let time = |(line, length)| once(&equipped(line, heuristic, &mut tables), length, &solve);
    cases.filter(|&(_, length)| length <= slides).map(time).sum()
}

/// One of the boards that take 80 slides, with the time to build its tables.
pub fn hardest(line: usize, solve: impl Fn(&Tiles) -> Optimum) -> Duration {
    once(&hardest_board(line), 80, |board| {
        solve(&equipped(board, Heuristic::PatternDatabases, &mut Tables::default()))
    })
}
