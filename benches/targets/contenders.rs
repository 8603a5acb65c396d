//! The library searches of the table. Each checks its answer, and prints the seconds that it took.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use jugs::{Euclid, Jugs};
use puzzles::grid::{self, Map, Point, Route};
use search_benches::heap_states::{EightPuzzle, Lock};
use search_benches::rivals::{self, Explicit};
use search_benches::{Optimum, Unranked, cases, jug_rivals, ours};
use search_core::{AStar, Bfs, Dijkstra, IdaStar, Iddfs, Limits};

use crate::commands::data;

pub fn run(name: &str) {
    let limits = Limits::default();
    let lock = Lock { wheels: 6 };
    let seconds = match name {
        "jugs" => many_jugs(|jugs| ours(&Bfs, jugs, &limits)),
        "jugs pathfinding" => many_jugs(jug_rivals::bfs),
        "jugs array" => many_jugs(jug_rivals::array_bfs),
        // It takes a millisecond, so it is averaged over many.
        "iddfs" => (0..100)
            .map(|_| once(&cases::jugs([99, 100, 50]), 196, |jugs| ours(&Iddfs, jugs, &limits)) / 100.0)
            .sum(),
        "iddfs pathfinding" => once(&cases::jugs([99, 100, 50]), 196, jug_rivals::iddfs),
        "2x5" => once(&Unranked(cases::hardest_2x5()), 55, |tiles| ours(&Bfs, tiles, &limits)),
        "2x5 pathfinding" => once(&cases::hardest_2x5(), 55, rivals::bfs::<3, _>),
        "hanoi" => once(&cases::hanoi(12), 81, |hanoi| ours(&Bfs, hanoi, &limits)),
        "hanoi unranked" => once(&Unranked(cases::hanoi(12)), 81, |hanoi| ours(&Bfs, hanoi, &limits)),
        "hanoi pathfinding" => once(&cases::hanoi(12), 81, rivals::bfs::<6, _>),
        "string" => once(&lock, 30, |lock| ours(&Bfs, lock, &limits)),
        "string pathfinding" => once(&lock, 30, rivals::bfs_owned::<12, _>),
        "vec" => once(&EightPuzzle, 31, |tiles| ours(&Bfs, tiles, &limits)),
        "vec pathfinding" => once(&EightPuzzle, 31, rivals::bfs_owned::<4, _>),
        "idastar" => {
            once(&cases::korf_2(), 55, |tiles| ours(&IdaStar, tiles, &Limits::default().table_size(0)))
        }
        "idastar pathfinding" => once(&cases::korf_2(), 55, rivals::idastar::<4, _>),
        "astar" => once(&cases::korf_2(), 55, |tiles| ours(&AStar, tiles, &limits)),
        "astar pathfinding" => once(&cases::korf_2(), 55, rivals::astar::<4, _>),
        "maze astar" => maze(|route, _, _| ours(&AStar, route, &limits)),
        "maze astar pathfinding" => maze(|route, _, _| rivals::astar::<8, _>(route)),
        "maze astar petgraph" => maze(|route, _, graph| graph.astar(route)),
        "maze dijkstra" => maze(|route, _, _| ours(&Dijkstra, route, &limits)),
        "maze dijkstra pathfinding" => maze(|route, _, _| rivals::dijkstra::<8, _>(route)),
        "maze dijkstra petgraph" => maze(|route, goal, graph| graph.dijkstra(route, goal)),
        _ => panic!("no contender is called {name}"),
    };
    println!("{seconds}");
}

#[inline(never)]
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed().as_secs_f64())
}

fn once<P>(case: &P, optimum: u64, solve: impl Fn(&P) -> Optimum) -> f64 {
    let (answer, seconds) = timed(|| solve(black_box(case)));
    assert_eq!(answer, Some(optimum));
    seconds
}

/// 100,000 of the judge's inputs, drawn at random.
fn many_jugs(solve: impl Fn(&Jugs) -> Optimum) -> f64 {
    let all: Vec<Jugs> = cases::judge_inputs().into_iter().take(100_000).map(cases::jugs).collect();
    let (answers, seconds) = timed(|| all.iter().map(solve).collect::<Vec<_>>());
    assert!(all.iter().map(|jugs| ours(&Euclid, jugs, &Limits::default())).eq(answers));
    seconds
}

/// Every 200th scenario, from the shortest to the longest.
fn maze(solve: impl Fn(&Route, Point, &Explicit<Point>) -> Optimum) -> f64 {
    let read = |name| fs::read_to_string(data().join("grids").join(name)).expect("the maze is in the data");
    let map: Map = read("maze512-32-9.map").parse().expect("it is a map");
    let scenarios = grid::scenarios(&read("maze512-32-9.map.scen")).expect("they are scenarios");
    let route =
        |scenario: &grid::Scenario| map.route(scenario.start, scenario.goal).expect("both ends are open");
    let graph = Explicit::of(&route(&scenarios[0]));
    let times = scenarios.iter().step_by(200).map(|scenario| {
        let (cost, seconds) = timed(|| solve(&route(scenario), scenario.goal, &graph));
        assert!((grid::length(cost.expect("there is a route")) - scenario.length).abs() < 1e-4);
        seconds
    });
    times.sum()
}
