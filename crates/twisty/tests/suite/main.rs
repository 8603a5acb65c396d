//! The tests of twisty puzzles.

mod cubes;
mod notation;
mod phases;
mod published;
mod random;
mod stickers;
mod text;

use judge_io::{Cases, InputError};
use search_core::{Engine, Perimeter};
use twisty::{Bytes, Scrambled, Twisty};

fn cases<'a, B: Bytes>(puzzle: &'a Twisty<B>, text: &str) -> Result<Vec<Scrambled<'a, B>>, InputError> {
    Cases::new(text.as_bytes(), twisty::format(puzzle)).read_all()
}

/// The solution as a scramble, or why there is none.
fn answer<B: Bytes>(case: &Scrambled<B>) -> String {
    let moves = |best: search_core::Solution<_, &twisty::Move>| {
        best.labels().iter().map(|turn| turn.name()).collect::<Vec<_>>().join(" ")
    };
    Perimeter.solve(case).into_solution().map_or_else(|none| none.to_string(), moves)
}
