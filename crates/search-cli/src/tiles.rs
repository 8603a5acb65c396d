//! Sliding tiles, with their goal and their heuristics.

use std::cell::RefCell;
use std::rc::Rc;

use puzzles::tiles::{self, Goal, Heuristic, LargeTiles, NoRoom, Shortage, Tables, Tiles};
use search_app::{Case, CaseError, Draw, Puzzle, TableError, clap};
use search_core::{Problem, Reason, Reverse};

pub const SUMMARY: &str = "\
input: a board on one line or in rows, with 0 for the blank
engines: the built-in ones [default: idastar]
heuristics: auto, misplaced, manhattan, linear-conflict, pdb";

const DEFAULT_ENGINE: &str = "idastar";

const HEURISTICS: [(&str, Heuristic); 5] = [
    ("auto", Heuristic::Auto),
    ("misplaced", Heuristic::Misplaced),
    ("manhattan", Heuristic::Manhattan),
    ("linear-conflict", Heuristic::LinearConflict),
    ("pdb", Heuristic::PatternDatabases),
];

#[derive(clap::Args, Clone, Copy)]
pub struct Options {
    /// blank-last, blank-first, snail, or a board such as 1,2,3,8,0,4,7,6,5
    #[arg(long, default_value = "blank-last")]
    goal: Goal,
    /// The cells in a row, for a board on one line [default: a square board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=12))]
    width: Option<u8>,
    /// The rows of a board that generate draws [default: as many as --width, or 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=12))]
    height: Option<u8>,
}

#[allow(clippy::unnecessary_wraps, reason = "`App::puzzle_with` calls it so")]
pub fn puzzle(options: Options) -> Result<Puzzle<LargeTiles>, CaseError> {
    let format = tiles::large_format(options.width.map(usize::from), options.goal);
    let mut puzzle = without_tables_from_both_ends(Puzzle::new("tiles", format))
        .generator(move |draw| random_board(draw, options))
        .unit_costs()
        .notation()
        .default_engine(DEFAULT_ENGINE)
        .hint(|case| hint(|goal| case.can_reach(goal)))
        .slow_hint("-e beam gives a good answer in seconds");
    for (name, heuristic) in HEURISTICS {
        puzzle = puzzle.heuristic_with_tables(name, move |case, _| {
            case.choose(heuristic).map_err(|error| TableError::Refused(error.into()))?;
            Ok(search_app::Tables::default())
        });
    }
    Ok(puzzle.or_as(LargeTiles::small, small_boards))
}

fn small_boards(puzzle: Puzzle<Tiles>) -> Puzzle<Tiles> {
    let mut puzzle = without_tables_from_both_ends(puzzle)
        .unit_costs()
        .notation()
        .default_engine(DEFAULT_ENGINE)
        .hint(|case| hint(|goal| case.can_reach(goal)));
    let shared: Rc<RefCell<Option<Tables>>> = Rc::default();
    for (name, heuristic) in HEURISTICS {
        let shared = Rc::clone(&shared);
        puzzle = puzzle.heuristic_with_tables(name, move |case, preparation| {
            let mut shared = shared.borrow_mut();
            let tables = shared.get_or_insert_with(|| Tables::within(preparation.memory));
            match tables.equip_within(case, heuristic, &preparation.shared_limits()) {
                Ok(expansions) => {
                    if preparation.cases == 1 {
                        preparation.charge(expansions);
                    }
                    Ok(search_app::Tables { bytes: tables.bytes() })
                }
                Err(NoRoom { shortage: Shortage::System, .. }) => Err(Reason::Memory.into()),
                Err(error) => Err(TableError::Refused(error.into())),
            }
        });
    }
    puzzle
}

/// The pattern databases are not consistent, which `bidirectional-astar` needs an estimate to be.
fn without_tables_from_both_ends<P: Case>(puzzle: Puzzle<P>) -> Puzzle<P> {
    ["auto", "pdb"].into_iter().fold(puzzle, |puzzle, asked| {
        puzzle.heuristic_instead("bidirectional-astar", asked, "linear-conflict")
    })
}

/// A board that can reach the goal: the end of a walk from there, or else any one, each as likely as any other.
fn random_board(draw: &mut Draw, Options { goal, width, height }: Options) -> Result<String, CaseError> {
    // A side that is not given is the one that a goal of one's own leaves, or else makes the board a square.
    let other_side = |side: usize| goal.cells().map_or(side, |cells| cells / side);
    let (width, height) = (width.map(usize::from), height.map(usize::from));
    let width = width.or(height.map(other_side)).unwrap_or(goal.cells().map_or(3, usize::isqrt)).max(2);
    let height = height.unwrap_or(other_side(width));
    let mut tiles: Vec<u64> = (0..(width * height) as u64).collect();
    let case = |tiles: &[u64]| LargeTiles::new(tiles, Some(width), goal);
    if let Some(steps) = draw.steps() {
        let any = case(&tiles)?;
        let solved = any.goals().into_iter().next().ok_or("the puzzle has no goal")?;
        let end = draw.walk(&any, solved, steps).end;
        tiles = (0..tiles.len()).map(|cell| end.tile(cell).into()).collect();
    } else {
        draw.shuffle(&mut tiles);
        while case(&tiles)?.known_unsolvable() {
            draw.shuffle(&mut tiles);
        }
    }
    // A board on one line is read as a square, unless it shows its rows.
    let rows = tiles.chunks(width).map(|row| row.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
    Ok(rows.collect::<Vec<_>>().join(if width == height { " " } else { " / " }))
}

fn hint(can_reach: impl Fn(Goal) -> bool) -> Option<String> {
    let goals = [
        (Goal::BlankFirst, "--goal blank-first"),
        (Goal::BlankLast, "--goal blank-last"),
        (Goal::Snail, "--goal snail"),
    ];
    let options: Vec<&str> =
        goals.into_iter().filter(|&(goal, _)| can_reach(goal)).map(|(_, option)| option).collect();
    (!options.is_empty()).then(|| format!("it can be solved with {}", options.join(" or ")))
}
