//! Sliding tiles, with their goal and their heuristics.

use std::cell::RefCell;
use std::rc::Rc;

use puzzles::tiles::{self, Goal, Heuristic, LargeTiles, NoRoom, Shortage, Tables, Tiles};
use search_app::{CaseError, Puzzle, TableError, clap};
use search_core::Reason;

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

#[derive(clap::Args)]
pub struct Options {
    /// blank-last, blank-first, snail, or a board such as 1,2,3,8,0,4,7,6,5
    #[arg(long, default_value = "blank-last")]
    goal: Goal,
    /// The cells in a row, for a board on one line [default: a square board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=12))]
    width: Option<u8>,
}

#[allow(clippy::unnecessary_wraps, clippy::needless_pass_by_value, reason = "`App::puzzle_with` calls it so")]
pub fn puzzle(options: Options) -> Result<Puzzle<LargeTiles>, CaseError> {
    let mut puzzle = Puzzle::new("tiles", tiles::large_format(options.width.map(usize::from), options.goal))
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
    let mut puzzle = puzzle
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
