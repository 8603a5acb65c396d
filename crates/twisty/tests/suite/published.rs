//! Definitions of twsearch with known answers, from the folder that `SHORTEST_DATA` names.

use std::path::Path;
use std::{env, fs};

use search_core::{Limits, Perimeter, layers};
use twisty::{Definition, Twisty};

use crate::cases;

fn read(file: &str) -> String {
    let folder = env::var_os("SHORTEST_DATA").expect("SHORTEST_DATA must name the folder of published cases");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join("twisty").join(file);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn puzzle(name: &str) -> Twisty {
    Twisty::new(Definition::read(read(&format!("{name}.tws")).as_bytes()).unwrap()).unwrap()
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn scrambles_have_the_lengths_that_twsearch_finds() {
    for name in ["4x4x4", "FTO", "lo33", "megaminx", "skewb"] {
        let puzzle = puzzle(name);
        let mut near = Perimeter::around(puzzle.solved(), &Limits::default());
        let lengths = cases(&puzzle, &read(&format!("{name}.txt"))).unwrap().into_iter().map(|case| {
            let best = near.solve_from(case.position()).into_solution().unwrap();
            assert_eq!(best.replay(&case), Ok(()));
            best.length().to_string()
        });
        assert_eq!(
            lengths.collect::<Vec<_>>(),
            read(&format!("{name}.lengths")).lines().collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "reads SHORTEST_DATA"]
fn layers_have_the_sizes_that_twsearch_finds() {
    for (name, sizes) in read("layers.tsv").lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let found = layers(&puzzle(name).solved(), &Limits::default()).unwrap().sizes;
        assert_eq!(found.iter().map(u64::to_string).collect::<Vec<_>>().join(","), sizes);
    }
}
