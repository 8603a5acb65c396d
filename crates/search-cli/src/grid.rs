//! Routes on a grid map.

use std::cell::LazyCell;
use std::path::PathBuf;

use puzzles::grid::{self, JumpPoints, Length, Map, Mismatch, Moves, Point, Route};
use search_app::{CaseError, Doubt, Draw, Layout, Puzzle, clap};

use crate::loading::load;

pub const SUMMARY: &str = "\
input: a Moving AI scenario file, for the map that --map names
engines: the built-in ones, and jump-points [default: jump-points]";

#[derive(clap::Args)]
pub struct Options {
    /// The Moving AI map that the scenarios are on
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The directions of a step
    #[arg(long, default_value = "8")]
    moves: Directions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Directions {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

pub fn puzzle(options: Options, memory: usize) -> Result<Puzzle<Route<'static>, Length>, CaseError> {
    let path = options.map.ok_or("--puzzle grid needs --map FILE")?;
    let moves = match options.moves {
        Directions::Four => Moves::Four,
        Directions::Eight => Moves::Eight,
    };
    let map = load(&path, |file| Map::read(file, memory))?.with_moves(moves).named(&path.to_string_lossy());
    // Every case borrows the map until the program ends.
    let map = &*Box::leak(Box::new(map));
    let puzzle = Puzzle::with_cheap_steps("grid", grid::format(map))
        .holding(map.bytes())
        .notation()
        .layout(|_| Layout::map(map.rows(), |&Point { x, y }| (x, y)))
        .generator(random_routes(map))
        .special_engine(&JumpPoints)
        .default_engine("jump-points")
        .watched_engine("astar");
    let puzzle = puzzle.cross_check(|route, least| match route.mismatch(least)? {
        mismatch @ Mismatch::Name => Some(Doubt::Suspicion(mismatch.to_string())),
        mismatch @ Mismatch::Length(_) => Some(Doubt::Conflict(mismatch.to_string())),
    });
    Ok(if moves == Moves::Four { puzzle.unit_costs() } else { puzzle })
}

/// Draws routes between two open cells, which need not be connected, or from one to the end of a walk.
fn random_routes(map: &'static Map) -> impl FnMut(&mut Draw) -> Result<String, CaseError> {
    let width = usize::from(map.width());
    let cell = move |index: usize| Point { x: (index % width) as u16, y: (index / width) as u16 };
    let cells = width * usize::from(map.height());
    let has_open_cell = LazyCell::new(move || (0..cells).any(|index| map.is_passable(cell(index))));
    let open_cell = move |draw: &mut Draw| loop {
        let point = cell(draw.index(cells));
        if map.is_passable(point) {
            return point;
        }
    };
    move |draw| {
        if !*has_open_cell {
            return Err("the map has no open cell".into());
        }
        let start = open_cell(draw);
        let goal = match draw.steps() {
            Some(steps) => draw.walk(&map.route(start, start)?, start, steps).end,
            None => open_cell(draw),
        };
        Ok(map.route(start, goal)?.line())
    }
}
