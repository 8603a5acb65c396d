//! Ordinary programs, each written with both libraries around the same successor function.
//!
//! Their states are tuples, structs, arrays and `Vec`s, with no ranking and no packing. Each gives a
//! number, and the two versions must agree on it.

mod grids;
mod jugs;
mod mazes;
mod roads;
mod stacks;

/// One program, ready to run.
pub struct Program {
    /// With our library.
    pub ours: Box<dyn Fn() -> u64>,
    /// With `pathfinding`.
    pub theirs: Box<dyn Fn() -> u64>,
}

impl Program {
    /// Both versions get the same input, which is made before any clock starts.
    fn new<T: 'static>(input: T, ours: fn(&T) -> u64, theirs: fn(&T) -> u64) -> Self {
        let input: &T = Box::leak(Box::new(input));
        Self {
            ours: Box::new(move || ours(std::hint::black_box(input))),
            theirs: Box::new(move || theirs(std::hint::black_box(input))),
        }
    }
}

/// A program's name, and how to make it.
pub struct Entry {
    /// What it does.
    pub name: &'static str,
    /// Makes its input.
    pub make: fn() -> Program,
    /// What both versions give.
    pub answer: u64,
}

/// The whole group.
pub const PROGRAMS: [Entry; 10] = [
    Entry { name: "three jugs, least poured, 2,000 times", make: jugs::least_poured, answer: 346_070 },
    Entry { name: "three small jugs, all states, 2,000 times", make: jugs::flood, answer: 21_543 },
    Entry { name: "maze with turns, best cost", make: mazes::best_cost, answer: 42_312 },
    Entry { name: "maze with turns, cells on any best path", make: mazes::best_cells, answer: 336 },
    Entry { name: "maze, distance map", make: mazes::distance_map, answer: 1_661_730 },
    Entry { name: "maze, nearest of many starts", make: mazes::many_starts, answer: 138 },
    Entry { name: "maze, fewest steps", make: mazes::fewest_steps, answer: 276 },
    Entry { name: "sorting tokens between stacks", make: stacks::sorting, answer: 86 },
    Entry { name: "a small Sokoban", make: stacks::sokoban, answer: 27 },
    Entry { name: "roads, A* with real costs", make: roads::fastest, answer: 223_879 },
];

/// A thousand short A* searches with real costs.
pub const SHORT_TRIPS: Entry =
    Entry {
        name: "grid with √2 diagonals, 1,000 short trips", make: grids::short_trips, answer: 1_674_643
    };
/// `best_solutions` against `yen`.
pub const TWENTY_BEST: Entry =
    Entry { name: "200×200 grid, the 20 best routes", make: grids::twenty_best, answer: 28_320 };
