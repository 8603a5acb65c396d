use anyhow::Result;
use clap::{ValueEnum, value_parser};
use judge_io::Format;
use puzzles::tiles::{self, NoRoom, Shortage, Tables, Tiles};

use super::{Kit, Options};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Tiles")]
pub struct TileOptions {
    /// Where the blank ends up [default: blank-last]
    #[arg(long, global = true, ignore_case = true)]
    goal: Option<Goal>,
    /// The cells in a row [default: a square board]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u8).range(2..=8))]
    width: Option<u8>,
    /// The estimate for astar and idastar [default: auto]
    #[arg(long, global = true, ignore_case = true)]
    heuristic: Option<Heuristic>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Goal {
    BlankLast,
    BlankFirst,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Heuristic {
    Auto,
    Manhattan,
    LinearConflict,
    Pdb,
}

#[derive(Default)]
pub struct Setup {
    tables: Option<Tables>,
}

impl Kit for Setup {
    type Puzzle = Tiles;

    const DEFAULT_ENGINE: &str = "idastar";

    fn format(options: &Options) -> impl Format<Case = Tiles> {
        let goal = match options.tiles.goal {
            None | Some(Goal::BlankLast) => tiles::Goal::BlankLast,
            Some(Goal::BlankFirst) => tiles::Goal::BlankFirst,
        };
        tiles::format(options.tiles.width.map(usize::from), goal)
    }

    fn prepare(&mut self, cases: &mut [Tiles], options: &Options) -> Result<usize> {
        let heuristic = match options.tiles.heuristic {
            None | Some(Heuristic::Auto) => tiles::Heuristic::Auto,
            Some(Heuristic::Manhattan) => tiles::Heuristic::Manhattan,
            Some(Heuristic::LinearConflict) => tiles::Heuristic::LinearConflict,
            Some(Heuristic::Pdb) => tiles::Heuristic::PatternDatabases,
        };
        let tables = self.tables.get_or_insert_with(|| Tables::within(options.working_memory()));
        match cases.iter_mut().try_for_each(|case| tables.equip(case, heuristic)) {
            // The tables would take all that there is, which leaves the searches nothing, and they stop.
            Err(NoRoom { shortage: Shortage::System, .. }) => Ok(usize::MAX),
            equipped => Ok(equipped.map(|()| tables.bytes())?),
        }
    }

    fn hint(case: &Tiles) -> Option<&'static str> {
        if case.can_reach(tiles::Goal::BlankFirst) {
            Some("it can be solved with --goal blank-first")
        } else {
            case.can_reach(tiles::Goal::BlankLast).then_some("it can be solved with --goal blank-last")
        }
    }
}
