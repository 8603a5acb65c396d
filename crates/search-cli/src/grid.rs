//! Routes on a grid map.

use std::error::Error;
use std::fs::File;
use std::path::PathBuf;

use puzzles::grid::{self, Length, Map, Route};
use search_app::{CaseError, Puzzle, clap, read_text};

pub const SUMMARY: &str = "\
input: a Moving AI scenario file, for the map that --map names
engines: the built-in ones [default: astar]";

#[derive(clap::Args)]
pub struct Options {
    /// The Moving AI map that the scenarios are on
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

pub fn puzzle(options: Options) -> Result<Puzzle<Route<'static>, Length>, CaseError> {
    let path = options.map.ok_or("--puzzle grid needs --map FILE")?;
    let about = |error: &dyn Error| format!("{}, {error}", path.display());
    let text = File::open(&path)
        .and_then(read_text)
        .map_err(|error| format!("cannot open {}: {error}", path.display()))?;
    let map: Map = text.parse().map_err(|error| about(&error))?;
    // Every case borrows the map until the program ends.
    Ok(Puzzle::new("grid", grid::format(Box::leak(Box::new(map)))).notation().default_engine("astar"))
}
