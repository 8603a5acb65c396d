//! Two jugs: our engines beside `pathfinding`, `petgraph` and a specialist's solver.

mod race;

use criterion::Criterion;
use jugs::Euclid;
use search_benches::{Unranked, cases, jug_rivals, ours};
use search_core::{Bfs, Iddfs, Limits};

use race::Race;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let limits = Limits::default();
    for size in [10, 25, 50, 100] {
        // Neighbouring capacities reach every amount, and half of them takes longest. An amount above
        // both makes a search see the whole space.
        for (kind, target) in [("solvable", size / 2), ("unsolvable", size + 1)] {
            let jugs = cases::jugs([size - 1, size, target]);
            let optimum = jug_rivals::bfs(&jugs);
            assert_eq!(optimum.is_some(), target < size);
            let mut race = Race::new(&mut criterion, &format!("jugs {size} {kind}"), &jugs, optimum);
            race.enter("bfs ranked", |jugs| ours(&Bfs, jugs, &limits))
                .enter("bfs hashed", |jugs| ours(&Bfs, &Unranked(*jugs), &limits))
                .enter("iddfs", |jugs| ours(&Iddfs, jugs, &limits))
                .enter("euclid", |jugs| ours(&Euclid, jugs, &limits))
                .enter("array bfs", jug_rivals::array_bfs)
                .enter("petgraph", jug_rivals::petgraph)
                .enter("pathfinding bfs", jug_rivals::bfs);
            // Without a solution it walks every simple path, which is practical only for small jugs.
            if optimum.is_some() || size <= 25 {
                race.enter("pathfinding iddfs", jug_rivals::iddfs);
            }
        }
    }
    criterion.final_summary();
}
