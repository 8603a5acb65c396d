//! Tiles, Rush Hour, Hanoi and grids: our engines beside `pathfinding`.

mod race;

use criterion::Criterion;
use puzzles::grid::Point;
use puzzles::rush_hour::RushHour;
use puzzles::tiles::{Goal, Tiles};
use search_benches::{Unranked, cases, ours, rivals};
use search_core::{AStar, Bfs, Dijkstra, IdaStar, Limits};

use race::Race;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let limits = Limits::default();
    let textbook = Limits::default().table_size(0);

    let eight = Tiles::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1], None, Goal::BlankLast).expect("it is a board");
    Race::new(&mut criterion, "tiles 3x3", &eight, Some(31))
        .enter("bfs", |tiles| ours(&Bfs, tiles, &limits))
        .enter("pathfinding bfs", rivals::bfs::<4, _>)
        .enter("astar", |tiles| ours(&AStar, tiles, &limits))
        .enter("pathfinding astar", rivals::astar::<4, _, _>)
        .enter("idastar", |tiles| ours(&IdaStar, tiles, &limits))
        .enter("idastar without table", |tiles| ours(&IdaStar, tiles, &textbook))
        .enter("pathfinding idastar", rivals::idastar::<4, _>);

    // The hardest board without walls in Michael Fogleman's database.
    let jam: RushHour = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo".parse().expect("it is a board");
    Race::new(&mut criterion, "rush hour", &jam, Some(51))
        .enter("bfs", |jam| ours(&Bfs, jam, &limits))
        .enter("pathfinding bfs", rivals::bfs::<48, _>);

    Race::new(&mut criterion, "hanoi 4 pegs 9 discs", &cases::hanoi(9), Some(41))
        .enter("bfs ranked", |hanoi| ours(&Bfs, hanoi, &limits))
        .enter("bfs hashed", |hanoi| ours(&Bfs, &Unranked(*hanoi), &limits))
        .enter("pathfinding bfs", rivals::bfs::<6, _>);

    let map = cases::scattered_map(256);
    let route = map.route(Point { x: 0, y: 0 }, Point { x: 255, y: 255 }).expect("the edges are clear");
    Race::new(&mut criterion, "grid 256x256", &route, rivals::dijkstra::<8, _, _>(&route))
        .enter("dijkstra", |route| ours(&Dijkstra, route, &limits))
        .enter("pathfinding dijkstra", rivals::dijkstra::<8, _, _>)
        .enter("astar", |route| ours(&AStar, route, &limits))
        .enter("pathfinding astar", rivals::astar::<8, _, _>);

    criterion.final_summary();
}
