use judge_io::Format;
use jugs::{Euclid, Jugs};
use search_core::Engines;

use super::{Kit, Options};

#[derive(Default)]
pub struct Setup;

impl Kit for Setup {
    type Puzzle = Jugs;

    fn format(_: &Options) -> impl Format<Case = Jugs> {
        jugs::format()
    }

    fn engines() -> Engines<'static, Jugs> {
        Engines::builtin().with(&Euclid)
    }
}
