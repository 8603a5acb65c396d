//! The Tower of Hanoi, with its heuristics.

use std::cell::RefCell;
use std::rc::Rc;

use puzzles::hanoi::{self, Guided, Tables};
use search_app::{Preparation, Puzzle};
use search_core::Reason;

pub fn puzzle() -> Puzzle<Guided> {
    let tables: Rc<RefCell<Tables>> = Rc::default();
    let shared = Rc::clone(&tables);
    Puzzle::new("hanoi", hanoi::guided_format())
        .unit_costs()
        .notation()
        .question(|_| "Move the tower to the last peg, never putting a disc on a smaller one".to_owned())
        .heuristic_with_tables("auto", move |case, preparation| {
            Ok(equip(&mut shared.borrow_mut(), case, preparation))
        })
        .heuristic_with_tables("pdb", move |case, preparation| {
            let held = equip(&mut tables.borrow_mut(), case, preparation);
            // `compare` and `watch` have asked for it by name, and must not give that name to a search without a table.
            let is_lacking = preparation.cases == usize::MAX && !case.has_table();
            if is_lacking { Err(Reason::Unsupported.into()) } else { Ok(held) }
        })
        .heuristic("misplaced", Guided::unequip)
}

/// Gives `case` a table, if one pays and fits.
fn equip(tables: &mut Tables, case: &mut Guided, preparation: &Preparation) -> search_app::Tables {
    // The search needs at least as much of each limit as the tables.
    let memory = (preparation.memory / 2).saturating_sub(tables.bytes());
    let half = preparation.limits.clone().memory(memory).scaled(0.5);
    let earlier = tables.expanded();
    tables.equip(case, &half);
    preparation.charge(tables.expanded() - earlier);
    search_app::Tables { bytes: tables.bytes() }
}
