//! Ordinary programs, each written with both libraries around the same successor function.
//!
//! Each is a kind of work of its own, by the same algorithm on both sides. Their states have no ranking and no packing, and
//! those of the last four own memory. Each gives a
//! number, and the two versions must agree on it.

mod boards;
mod grids;
mod jugs;
mod mazes;
mod roads;
mod stacks;
mod texts;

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
#[rustfmt::skip]
pub const PROGRAMS: [Entry; 12] = [
    Entry { name: "three jugs, 2,000 tiny cases, Dijkstra", make: jugs::least_poured, answer: 346_070 },
    Entry { name: "a game's 1,000 short trips, A*", make: grids::short_trips, answer: 1_674_643 },
    Entry { name: "a knight's way, BFS", make: boards::knight, answer: 268 },
    Entry { name: "a map of tolls, all distances", make: grids::distance_map, answer: 24_037_849 },
    Entry { name: "a maze with turns, all best paths", make: mazes::best_cells, answer: 336 },
    Entry { name: "roads with real lengths, A*", make: roads::fastest, answer: 223_879 },
    Entry { name: "the 15-puzzle as an array, IDA*", make: boards::fifteen, answer: 45 },
    Entry { name: "ten pancakes, bidirectional BFS", make: boards::pancakes, answer: 10 },
    Entry { name: "tokens in stacks, Dijkstra", make: stacks::sorting, answer: 86 },
    Entry { name: "a small Sokoban, BFS", make: stacks::sokoban, answer: 27 },
    Entry { name: "a word ladder, A*", make: texts::ladder, answer: 12 },
    Entry { name: "sets of tasks, all states", make: texts::plans, answer: 20_736 },
];

/// `best_solutions` against `yen`.
pub const TWENTY_BEST: Entry =
    Entry { name: "200×200 grid, the 20 best routes", make: grids::twenty_best, answer: 28_320 };
