use judge_io::Format;
use puzzles::hanoi::Hanoi;

use super::{Kit, Options};

#[derive(Default)]
pub struct Setup;

impl Kit for Setup {
    type Puzzle = Hanoi;

    fn format(_: &Options) -> impl Format<Case = Hanoi> {
        puzzles::hanoi::format()
    }
}
