//! The puzzles of the binary. A new one is a module with a `Setup` that implements [`Kit`], and a line
//! in the list below.

use anyhow::{Result, bail};
use judge_io::{Format, Notation};
use search_core::Engines;

pub use tiles::TileOptions;

use crate::args::{Args, Options};
use crate::commands;
use crate::console::Console;

macro_rules! puzzles {
    ($($name:literal => $module:ident,)*) => {
        $(mod $module;)*

        pub const NAMES: &[&str] = &[$($name),*];

        /// Runs the command on the puzzle that the arguments name.
        pub fn run(args: &Args, console: &mut Console) -> Result<()> {
            match args.options.puzzle.to_ascii_lowercase().as_str() {
                $($name => commands::run::<$module::Setup>(args, console),)*
                other => bail!("no puzzle is called '{other}'"),
            }
        }
    };
}

puzzles! {
    "jugs" => jugs,
    "tiles" => tiles,
    "rush-hour" => rush_hour,
    "hanoi" => hanoi,
}

/// What the commands need to know about a puzzle.
pub trait Kit: Default {
    type Puzzle: Notation<State: Send + Sync, Label: Send> + Sync + 'static;

    const DEFAULT_ENGINE: &str = "bfs";

    fn format(options: &Options) -> impl Format<Case = Self::Puzzle>;

    fn engines() -> Engines<'static, Self::Puzzle> {
        Engines::builtin()
    }

    /// Readies cases for an engine that uses estimates, and gives the bytes that tables now hold.
    fn prepare(&mut self, _cases: &mut [Self::Puzzle], _options: &Options) -> Result<usize> {
        Ok(0)
    }

    /// Advice for someone who did not expect this case to be impossible.
    fn hint(_case: &Self::Puzzle) -> Option<&'static str> {
        None
    }
}
