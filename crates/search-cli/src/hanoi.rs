//! The Tower of Hanoi, with its heuristics.

use puzzles::hanoi::{self, Guided, Tables};
use search_app::Puzzle;

pub fn puzzle() -> Puzzle<Guided> {
    let mut tables = Tables::default();
    Puzzle::new("hanoi", hanoi::guided_format())
        .notation()
        .heuristic_with_tables("pdb", move |case, preparation| {
            // The search needs at least as much memory as the tables.
            let memory = (preparation.memory / 2).saturating_sub(tables.bytes());
            tables.equip(case, &preparation.limits.clone().memory(memory));
            Ok(search_app::Tables { bytes: tables.bytes() })
        })
        .heuristic("misplaced", Guided::unequip)
}
