//! `shortest`: the puzzles, registered with `search-app`.

mod graph;
mod grid;
mod hanoi;
mod heap;
mod jugs;
mod loading;
mod rush_hour;
mod tiles;
mod twisty;

use std::process::ExitCode;

use search_app::App;

const EXAMPLES: &str = "\
Examples:
  echo 3 5 4 | shortest                       two jugs, in the judge's format
  echo 3 5 4 | shortest --format steps        with a picture of each step
  echo 8 6 7 2 5 4 3 0 1 | shortest -p tiles  the 8-puzzle
  echo R U2 F B2 L | shortest -p twisty       Rubik's cube, in the fewest moves
  echo A B | shortest -p graph --edges roads.csv --solutions 3
  echo 4 8 | shortest compare -p hanoi        every engine on one case
  shortest generate --count 100 | shortest compare -e bfs,iddfs --plot jugs.svg
  echo 3 5 4 | shortest explore               the whole state space
  echo 3 5 4 | shortest watch -e bfs,iddfs --html jugs.html
  shortest verify cases.txt answers.txt       judge someone's answers";

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: this is the first thing that the program does.
    unsafe { heap::return_large_blocks() };
    App::new("shortest")
        .version(env!("CARGO_PKG_VERSION"))
        .examples(EXAMPLES)
        .puzzle_with("jugs", jugs::SUMMARY, jugs::puzzle)
        .puzzle_with("tiles", tiles::SUMMARY, tiles::puzzle)
        .puzzle_with("rush-hour", rush_hour::SUMMARY, rush_hour::puzzle)
        .puzzle(hanoi::puzzle())
        .puzzle_within("grid", grid::SUMMARY, grid::puzzle)
        .puzzle_within("graph", graph::SUMMARY, graph::puzzle)
        .puzzle_within("twisty", twisty::SUMMARY, twisty::puzzle)
        .run()
}
