//! Ordinary programs, with our library and with `pathfinding`.

mod race;

use criterion::Criterion;
use search_benches::everyday::PROGRAMS;

use race::Race;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for entry in PROGRAMS {
        let program = (entry.make)();
        Race::new(&mut criterion, entry.name, &program, Some(entry.answer))
            .enter("ours", |program| Some((program.ours)()))
            .enter("pathfinding", |program| Some((program.theirs)()));
    }
    criterion.final_summary();
}
