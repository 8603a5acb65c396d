//! The two water jugs.

use jugs::{Euclid, Jugs, Levels};
use search_app::{Layout, Puzzle};

pub fn puzzle() -> Puzzle<Jugs> {
    Puzzle::with_cheap_steps("jugs", jugs::format())
        .unit_costs()
        .notation()
        .special_engine(&Euclid)
        .layout(|_| {
            Layout::plane(["litres in jug 1", "litres in jug 2"], |&Levels { first, second }| (first, second))
        })
        .question(|case| {
            let (Levels { first, second }, target) = (case.capacity(), case.target());
            format!("With empty jugs of {first} and {second} litres, leave {target} in either")
        })
}
