use judge_io::Format;
use puzzles::rush_hour::RushHour;

use super::{Kit, Options};

#[derive(Default)]
pub struct Setup;

impl Kit for Setup {
    type Puzzle = RushHour;

    fn format(_: &Options) -> impl Format<Case = RushHour> {
        puzzles::rush_hour::format()
    }
}
