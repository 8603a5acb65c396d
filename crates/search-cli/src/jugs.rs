//! The two water jugs.

use jugs::{Euclid, Jugs, Levels};
use search_app::{CaseError, Draw, Layout, Puzzle, clap};

pub const SUMMARY: &str = "\
input: 3 whole numbers to a case: A B C
engines: the built-in ones, and euclid [default: bfs]";

#[derive(clap::Args, Clone, Copy)]
pub struct Options {
    /// The largest jug that generate draws
    #[arg(long, value_name = "LITRES", default_value = "100")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=u64::from(Jugs::MOST_LITRES)))]
    capacity: u64,
}

#[allow(clippy::unnecessary_wraps, reason = "`App::puzzle_with` calls it so")]
pub fn puzzle(Options { capacity }: Options) -> Result<Puzzle<Jugs>, CaseError> {
    Ok(Puzzle::with_cheap_steps("jugs", jugs::format())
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
        .generator(move |draw| Ok(random_case(draw, capacity))))
}

/// One of the judge's legal inputs, in which the target fits into a jug. Each is as likely as any other.
fn random_case(draw: &mut Draw, capacity: u64) -> String {
    loop {
        let [first, second, target] = [(); 3].map(|()| draw.number(1..=capacity));
        if target <= first.max(second) {
            return format!("{first} {second} {target}");
        }
    }
}
