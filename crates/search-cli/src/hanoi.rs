//! The Tower of Hanoi, with its heuristics.

use puzzles::hanoi::{self, Guided, Tables};
use search_app::Puzzle;

pub fn puzzle() -> Puzzle<Guided> {
    let mut tables = Tables::default();
    Puzzle::new("hanoi", hanoi::guided_format())
        .unit_costs()
        .notation()
        .question(|_| "Move the tower to the last peg, never putting a disc on a smaller one".to_owned())
        .heuristic_with_tables("pdb", move |case, preparation| {
            // The search needs at least as much of each limit as the tables.
            let memory = (preparation.memory / 2).saturating_sub(tables.bytes());
            let half = preparation.limits.clone().memory(memory).scaled(0.5);
            let earlier = tables.expanded();
            tables.equip(case, &half);
            if !case.has_table() {
                preparation.fall_back("misplaced");
            }
            preparation.charge(tables.expanded() - earlier);
            Ok(search_app::Tables { bytes: tables.bytes() })
        })
        .heuristic("misplaced", Guided::unequip)
}
