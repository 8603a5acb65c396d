//! The cheapest route across a grid map, drawn on the map.

use std::error::Error;

use puzzles::grid::{self, Map, Point};
use search_core::{AStar, Engine};

const ROWS: [&str; 6] = [
    "......@.........",
    "......@...@@@@..",
    "..@...@......@..",
    "..@...@@@@...@..",
    "..@..........@..",
    "..@..........@..",
];

fn main() -> Result<(), Box<dyn Error>> {
    let map: Map = format!("type octile\nheight 6\nwidth 16\nmap\n{}", ROWS.join("\n")).parse()?;
    let report = AStar.solve(&map.route(Point { x: 0, y: 5 }, Point { x: 15, y: 5 })?);
    let solution = report.solution().ok_or("there is no route")?;
    for (y, row) in (0..).zip(ROWS) {
        let mark = |(x, cell)| if solution.states().contains(&Point { x, y }) { '*' } else { cell };
        println!("{}", (0..).zip(row.chars()).map(mark).collect::<String>());
    }
    println!("{} steps, {:.3} cells long", solution.length(), grid::length(solution.cost()));
    Ok(())
}
