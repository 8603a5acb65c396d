//! Rush Hour, with any car as the red one.

use puzzles::rush_hour::{RushHour, format_with_red};
use search_app::{CaseError, Puzzle, clap};

pub const SUMMARY: &str = "\
input: a board of 36 characters on one line, or 6 rows of 6
engines: the built-in ones [default: bfs]";

#[derive(clap::Args, Clone, Copy)]
pub struct Options {
    /// The car that must reach the right edge [default: X or A, in the third row]
    #[arg(long, value_name = "LETTER")]
    red: Option<char>,
}

pub fn puzzle(Options { red }: Options) -> Result<Puzzle<RushHour>, CaseError> {
    if red.is_some_and(|letter| !letter.is_ascii_alphabetic()) {
        return Err("--red takes a letter from A to Z".into());
    }
    Ok(Puzzle::new("rush-hour", format_with_red(red))
        .unit_costs()
        .notation()
        .question(|board| format!("Slide the cars until {} is at the right edge", board.red())))
}
