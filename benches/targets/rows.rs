//! The targets.

use std::time::Duration;

use jugs::Jugs;
use puzzles::tiles::Heuristic::{Manhattan, PatternDatabases};
use puzzles::tiles::Tiles;
use search_benches::cases::{self, hanoi, hardest_2x5, hundred_states, korf_2};
use search_benches::everyday::{PROGRAMS, TWENTY_BEST};
use search_benches::heap_states::{EightPuzzle, Lock};
use search_benches::large_spaces::{Towns, ranked_trip, unranked_trip};
use search_benches::less::any::{self, Library};
use search_benches::less::geodes::{self, Bound};
use search_benches::less::routes::{Battery, Route, Timetable};
use search_benches::less::tours::Instance;
use search_benches::owning::robots::{self, Remedy};
use search_benches::owning::water::{self, Symmetry};
use search_benches::owning::{self, Way};
use search_benches::road_map::{self, RoadMap};
use search_benches::{Optimum, Unranked, jug_rivals, ours, rivals, specialist};
use search_core::{
    AStar, BatchedIdaStar, Bfs, Cost, Dijkstra, Engine, IdaStar, Iddfs, Limits, ParAStar, ParBfs,
    ParDijkstra, Problem,
};

use crate::commands::{DATA, POTS_CPP, Program};
use crate::contenders::{
    among_blocks, first, hardest, in_way, korf, later, loading, many_jugs, maze, on_roads, once, repeated,
    slice_at, steady, tour,
};
use crate::maps::Roads::{Bremen, Lattice};
use crate::maps::{Grid, Queries, WARTHOG};
use crate::phases::{CUBES, Deep, MEGAMINXES, OCTAHEDRA, cubes_by_min2phase};
use crate::twisty::Rotations::{self, Absent, Declared};
use crate::twisty::{SAMPLES, SCRAMBLES, Scrambles, TWSEARCH};

pub struct Row {
    pub work: &'static str,
    pub against: &'static str,
    pub ours: Side,
    pub rivals: &'static [Side],
    /// The least that the rival's time over ours may be.
    pub speed: f64,
    pub memory: Memory,
    pub length: Length,
    /// The environment variables that name its outside files.
    pub needs: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub enum Side {
    /// A library search, which times itself.
    Contender(fn() -> Duration),
    /// A whole program, timed from outside.
    Program(Program),
}

#[derive(Clone, Copy)]
pub enum Memory {
    Any,
    /// At most this share of the rival's.
    Share(f64),
    MiB(u64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Quick,
    Long,
}

use Side::Contender;

const BFS: &str = "`pathfinding::bfs`";
const BOTH: &str = "the faster of `pathfinding` and `petgraph`";

const fn row(
    work: &'static str,
    against: &'static str,
    ours: Side,
    rivals: &'static [Side],
    speed: f64,
) -> Row {
    Row { work, against, ours, rivals, speed, memory: Memory::Any, length: Length::Quick, needs: &[] }
}

impl Row {
    /// Ours, and then the rivals.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        [self.ours].into_iter().chain(self.rivals.iter().copied())
    }

    const fn within(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    const fn long(self) -> Self {
        Self { length: Length::Long, ..self }
    }

    const fn needing(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }
}

const NO_MORE: Memory = Memory::Share(1.0);
const A_THIRD: Memory = Memory::Share(0.35);
const POTS: &[Side] = &[Side::Program(Program::Pots)];

const fn judge(engine: &'static str, threads: &'static str) -> Side {
    Side::Program(Program::Judge { engine, threads })
}

const MAZE: Grid = Grid::Published("maze512-32-9");
const BATTLEGROUND: Grid = Grid::Published("battleground");
const BY_CELLS: &str = "`-e astar`";

const fn on_grid(grid: Grid, flags: &'static [&'static str]) -> Side {
    Side::Program(Program::Grid { grid, flags })
}

const fn warthog(algorithm: &'static str) -> Side {
    Side::Program(Program::Warthog { grid: MAZE, algorithm })
}

const fn on_graph(queries: Queries, threads: &'static str, flags: &'static [&'static str]) -> Side {
    Side::Program(Program::Graph { queries, threads, flags })
}

/// A row of `-p graph` with its default engine, on so many queries.
macro_rules! queries {
    ($work:literal, $roads:ident, $count:literal, fast_paths, $speed:literal) => {
        row(
            $work,
            "`fast_paths`",
            on_graph(Queries($roads, $count), "1", &[]),
            &[Contender(|| Queries($roads, $count).by_fast_paths())],
            $speed,
        )
    };
    ($work:literal, $roads:ident, $count:literal, plain) => {
        row(
            $work,
            "`-e bidirectional-astar`",
            on_graph(Queries($roads, $count), "1", &[]),
            &[on_graph(Queries($roads, $count), "1", &["-e", "bidirectional-astar"])],
            0.95,
        )
    };
    ($work:literal, $roads:ident, $count:literal, two_threads) => {
        row(
            $work,
            "itself on one thread",
            on_graph(Queries($roads, $count), "2", &[]),
            &[on_graph(Queries($roads, $count), "1", &[])],
            1.6,
        )
    };
}

const CUBE_13: Scrambles = Scrambles::Filed { puzzle: "cube", name: "cube-13" };
const CUBE_14: Scrambles = Scrambles::Filed { puzzle: "cube", name: "cube-14" };
const CUBE_15: Scrambles = Scrambles::Filed { puzzle: "cube", name: "cube-15" };
const TOPSPIN: Scrambles = Scrambles::Filed { puzzle: "topspin16", name: "topspin16" };
const PANCAKES: Scrambles = Scrambles::Filed { puzzle: "burnt12", name: "burnt12" };
const MEGAMINX: Scrambles = Scrambles::Drawn {
    puzzle: "megaminx",
    moves: "U D F BF L E BL C BR A R I",
    steps: 10,
    lengths: [9, 10, 10, 10, 9],
};
const REVENGE: Scrambles = Scrambles::Drawn {
    puzzle: "4x4x4",
    moves: "F 2F 2B B D 2D 2U U L 2L 2R R",
    steps: 10,
    lengths: [10, 8, 10, 10, 10],
};
const CUBE_14_WITHOUT_SYMMETRY: Side =
    twsearch(CUBE_14, Absent, "-M 256 --startprunedepth 7 --microthreads 16");

const fn twisty(scrambles: Scrambles, threads: &'static str) -> Side {
    Side::Program(Program::Twisty { scrambles, threads })
}

const fn twsearch(scrambles: Scrambles, rotations: Rotations, flags: &'static str) -> Side {
    Side::Program(Program::Twsearch { scrambles, rotations, flags })
}

/// No rival solves the other puzzles, so the time of `min2phase` on the cubes is the yardstick for all. Where that is 34 ms, the targets
/// are about 0.3 s for a cube, 5 s for a megaminx and 1 s for an FTO.
const fn phases(work: &'static str, deep: Deep, speed: f64) -> Row {
    const RIVAL: &[Side] = &[Contender(cubes_by_min2phase)];
    row(work, "`min2phase` on the 20 cubes", Side::Program(Program::Phases(deep)), RIVAL, speed)
}

const fn beside_twsearch(
    work: &'static str,
    scrambles: Scrambles,
    rivals: &'static [Side],
    speed: f64,
) -> Row {
    let needs: &[&str] = if matches!(scrambles, Scrambles::Filed { .. }) {
        &[TWSEARCH, SCRAMBLES]
    } else {
        &[TWSEARCH, SAMPLES]
    };
    row(work, "twsearch", twisty(scrambles, "1"), rivals, speed)
        .within(Memory::MiB(256))
        .needing(needs)
        .long()
}

/// One of our engines as a user gets it.
fn by_default<P: Problem<C>, C: Cost>(engine: impl Engine<P, C>) -> impl Fn(&P) -> Optimum {
    let limits = Limits::default();
    move |problem| ours(&engine, problem, &limits)
}

/// A depth-first engine without its table, as the rival is.
fn without_table<P: Problem>(engine: impl Engine<P>) -> impl Fn(&P) -> Optimum {
    let limits = Limits::default().table_size(0);
    move |problem| ours(&engine, problem, &limits)
}

fn long_jugs() -> Jugs {
    cases::jugs([99, 100, 50])
}

/// What the two rows of an everyday program are against.
pub const FIRST: &str = "`pathfinding`, first run with plain states";
pub const FIRST_OWNING: &str = "`pathfinding`, first run with states that own memory";
pub const LATER: &str = "`pathfinding`, later runs with plain states";
pub const LATER_OWNING: &str = "`pathfinding`, later runs with states that own memory";

/// The row of one of the everyday programs.
macro_rules! program {
    ($index:literal, $time:ident, $against:ident, $speed:literal) => {
        row(
            PROGRAMS[$index].name,
            $against,
            Contender(|| $time(&PROGRAMS[$index], |program| (program.ours)())),
            &[Contender(|| $time(&PROGRAMS[$index], |program| (program.theirs)()))],
            $speed,
        )
        .within(Memory::Share(1.25))
    };
}

/// What the rows of a program whose states own memory are against. Each also says how ours runs.
pub const ONE_THREAD: &str = "`pathfinding`, ours on one thread";
pub const TWO_THREADS: &str = "`pathfinding`, ours on two threads";
pub const BOTH_REMEDIES: &str = "`pathfinding`, ours on two threads and `fingerprinted`";
pub const WHOLE_STATES: &str = "itself without `fingerprinted`";
const NO_REMEDY: &str = "the robots by plain BFS";

/// One row of such a program.
macro_rules! ways {
    ($index:literal, $ours:ident, $theirs:ident, $against:ident, $speed:literal) => {
        row(
            owning::PROGRAMS[$index].name,
            $against,
            Contender(|| in_way(&owning::PROGRAMS[$index], Way::$ours)),
            &[Contender(|| in_way(&owning::PROGRAMS[$index], Way::$theirs))],
            $speed,
        )
    };
}

/// The row of one remedy in the manual's example.
macro_rules! remedy {
    ($work:literal, $remedy:ident) => {
        row(
            $work,
            NO_REMEDY,
            Contender(|| once(&Remedy::$remedy, 39, |&remedy| robots::run(remedy))),
            &[Contender(|| once(&Remedy::None, 39, |&remedy| robots::run(remedy)))],
            1.0,
        )
        .within(Memory::Share(1.05))
        .long()
    };
}

/// The row of a key for water sort, against sorting the states themselves.
macro_rules! key {
    ($work:literal, $symmetry:ident) => {
        row(
            $work,
            "sorting inside `successors`",
            Contender(|| once(&Symmetry::$symmetry, 21, |&symmetry| water::symmetric(symmetry))),
            &[Contender(|| once(&Symmetry::SortedInside, 21, |&symmetry| water::symmetric(symmetry)))],
            0.95,
        )
        .within(NO_MORE)
    };
}

/// The row of an engine on two threads, against its twin.
macro_rules! twins {
    ($work:literal, $parallel:ident, $plain:ident, $time:ident($case:expr, $optimum:literal), $speed:literal) => {
        row(
            $work,
            "its twin on one thread",
            Contender(|| $time(&$case, $optimum, by_default($parallel))),
            &[Contender(|| $time(&$case, $optimum, by_default($plain)))],
            $speed,
        )
    };
}

#[allow(clippy::unnecessary_wraps, reason = "every contender gives an `Optimum`")]
fn by_hand(board: &Tiles) -> Optimum {
    Some(specialist::solve(board).length)
}

/// The row of a board that takes 80 slides.
const fn eighty<const LINE: usize>(work: &'static str) -> Row {
    let theirs: &[Side] = const { &[Contender(|| hardest(LINE, by_hand))] };
    row(work, "the specialist, on one thread", Side::Program(Program::Hardest { line: LINE }), theirs, 1.2)
        .needing(&[DATA])
        .long()
}

/// The row of IDA* with its default table, against itself without one.
macro_rules! table_row {
    ($work:literal, $time:ident($case:expr, $optimum:literal)) => {
        row(
            $work,
            "itself with the table off",
            Contender(|| $time(&$case, $optimum, by_default(IdaStar))),
            &[Contender(|| $time(&$case, $optimum, without_table(IdaStar)))],
            0.9,
        )
    };
}

/// What the rows of the travelling salesman with time windows are against.
pub const RPID: &str = "the A* of `rpid`, with the same dominance";

/// The row of one of its instances.
macro_rules! tours {
    ($name:literal, $least:literal) => {
        row(
            concat!("dominance, tour with time windows `", $name, "`"),
            RPID,
            Contender(|| tour($name, $least, Instance::ours)),
            &[Contender(|| tour($name, $least, Instance::by_rpid))],
            2.0,
        )
        .needing(&[DATA])
    };
}

/// The row of a route with one resource. Both sides must find the same cost, and ours in at most twice the expansions.
macro_rules! routes {
    ($work:literal, $route:expr) => {
        row(
            $work,
            "a hand-written label-setting search",
            Contender(|| {
                let (route, by_hand) = ($route, $route.by_hand());
                assert!(route.ours().expanded <= 2 * by_hand.expanded);
                steady(&route, by_hand.cost, |route| Some(route.ours().cost))
            }),
            &[Contender(|| steady(&$route, $route.ours().cost, |route| Some(route.by_hand().cost)))],
            0.5,
        )
    };
}

/// The row of a puzzle for which any solution will do. All of its solutions have so many `steps`.
macro_rules! any_solution {
    ($work:literal, $puzzle:ident, $steps:literal) => {
        row(
            $work,
            "`pathfinding::dfs`",
            Contender(|| steady(&Library::Ours, $steps, |&library| Some(any::$puzzle(library)))),
            &[Contender(|| steady(&Library::Pathfinding, $steps, |&library| Some(any::$puzzle(library))))],
            1.5,
        )
    };
}

/// The row of the geode robots under one bound.
macro_rules! robots {
    ($work:literal, $bound:ident) => {
        row(
            $work,
            "a hand-written branch and bound",
            Contender(|| steady(&geodes::tasks(), GEODES, |tasks| Some(geodes::ours(tasks, Bound::$bound)))),
            &[Contender(|| {
                steady(&geodes::tasks(), GEODES, |tasks| Some(geodes::by_hand(tasks, Bound::$bound)))
            })],
            1.0,
        )
    };
}

const GEODES: u64 = 224;
const LOCK: Lock = Lock { wheels: 6 };
const JUGS: Side = Contender(|| many_jugs(by_default(Bfs)));
const IDDFS: &[Side] = &[Contender(|| once(&long_jugs(), 196, jug_rivals::iddfs))];
const HANOI_12: &[Side] = &[Contender(|| once(&hanoi(12), 81, rivals::bfs::<6, _>))];
const IDASTAR: &[Side] = &[Contender(|| once(&korf_2(), 55, rivals::idastar::<4, _>))];
const SPECIALIST: &[Side] = &[Contender(|| korf(80, PatternDatabases, by_hand))];
const NEAR: [u32; 2] = [1_500_000, 1_500_010];
const FAR: [u32; 2] = [0, 1_234_567];

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    program!(0, first, FIRST, 1.0), program!(0, later, LATER, 1.3),
    program!(1, first, FIRST, 1.0), program!(1, later, LATER, 1.3),
    program!(2, first, FIRST, 1.0), program!(2, later, LATER, 1.3),
    program!(3, first, FIRST, 1.0), program!(3, later, LATER, 1.3),
    program!(4, first, FIRST, 1.0), program!(4, later, LATER, 1.3),
    program!(5, first, FIRST, 1.0), program!(5, later, LATER, 1.3),
    program!(6, first, FIRST, 1.0), program!(6, later, LATER, 1.3),
    program!(7, first, FIRST, 1.0), program!(7, later, LATER, 1.3),
    program!(8, first, FIRST_OWNING, 1.0), program!(8, later, LATER_OWNING, 1.0),
    program!(9, first, FIRST_OWNING, 1.0), program!(9, later, LATER_OWNING, 1.0),
    program!(10, first, FIRST_OWNING, 1.0), program!(10, later, LATER_OWNING, 1.0),
    program!(11, first, FIRST_OWNING, 1.0), program!(11, later, LATER_OWNING, 1.0),
    ways!(0, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(0, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(0, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(0, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    ways!(1, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(1, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(1, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(1, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    ways!(2, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(2, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(2, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(2, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    ways!(3, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(3, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(3, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(3, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    ways!(4, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(4, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(4, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(4, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    ways!(5, Plain, Pathfinding, ONE_THREAD, 1.0), ways!(5, Parallel, Pathfinding, TWO_THREADS, 1.2),
    ways!(5, Fingerprinted, Plain, WHOLE_STATES, 1.15).within(A_THIRD), ways!(5, ParallelFingerprinted, Pathfinding, BOTH_REMEDIES, 1.2).long(),
    key!("water sort, `merged_by` the sorted tubes", MergedBySorted),
    key!("water sort, `merged_by` sorted numbers", MergedByPacked),
    twins!("`ParBfs`, unranked Hanoi 4×12", ParBfs, Bfs, once(Unranked(hanoi(12)), 81), 1.3).long(),
    twins!("`ParAStar`, Korf's board 2", ParAStar, AStar, once(korf_2(), 55), 1.3).long(),
    twins!("`ParBfs`, 100 states", ParBfs, Bfs, steady(hundred_states(), 18), 0.9),
    twins!("`ParDijkstra`, 100 states", ParDijkstra, Dijkstra, steady(hundred_states(), 18), 0.9),
    twins!("`ParAStar`, 100 states", ParAStar, AStar, steady(hundred_states(), 18), 0.9),
    remedy!("robots, an estimate", Estimate), remedy!("robots, symmetry", Symmetry), remedy!("robots, both ends", BothEnds),
    remedy!("robots, a ranking", Ranking), remedy!("robots, fingerprints", Fingerprints), remedy!("robots, two threads", Threads),
    row("BFS ranked, jugs up to 100", BFS, JUGS, &[Contender(|| many_jugs(jug_rivals::bfs))], 4.5),
    row("BFS ranked, jugs up to 100", "a hand-written array BFS", JUGS, &[Contender(|| many_jugs(jug_rivals::array_bfs))], 0.87),
    row("IDDFS with its table, jugs 99 100 50", "`pathfinding::iddfs`, which has none",
        Contender(|| repeated(&long_jugs(), 196, by_default(Iddfs))), IDDFS, 500.0),
    row("IDDFS, table off, jugs 99 100 50", "`pathfinding::iddfs`",
        Contender(|| once(&long_jugs(), 196, without_table(Iddfs))), IDDFS, 1.0),
    row("BFS unranked, 2×5 tiles", BFS,
        Contender(|| once(&Unranked(hardest_2x5()), 55, by_default(Bfs))),
        &[Contender(|| once(&hardest_2x5(), 55, rivals::bfs::<3, _>))], 3.0).within(NO_MORE),
    row("BFS unranked, Hanoi 4×12", BFS,
        Contender(|| once(&Unranked(hanoi(12)), 81, by_default(Bfs))), HANOI_12, 3.0).within(NO_MORE).long(),
    row("BFS unranked, String states", BFS,
        Contender(|| once(&LOCK, 30, by_default(Bfs))),
        &[Contender(|| once(&LOCK, 30, rivals::bfs_owned::<12, _>))], 1.0).within(NO_MORE),
    row("BFS unranked, Vec states", BFS,
        Contender(|| once(&EightPuzzle, 31, by_default(Bfs))),
        &[Contender(|| once(&EightPuzzle, 31, rivals::bfs_owned::<4, _>))], 1.0).within(NO_MORE),
    row("BFS ranked, Hanoi 4×9", BFS,
        Contender(|| once(&hanoi(9), 41, by_default(Bfs))),
        &[Contender(|| once(&hanoi(9), 41, rivals::bfs::<6, _>))], 1.0),
    row("BFS ranked, Hanoi 4×12", BFS,
        Contender(|| once(&hanoi(12), 81, by_default(Bfs))), HANOI_12, 20.0).within(Memory::Share(0.25)).long(),
    row("IDA* with its table, Korf's board 2", "`pathfinding::idastar`, which has none",
        Contender(|| once(&korf_2(), 55, by_default(IdaStar))), IDASTAR, 1.0),
    row("IDA*, table off, Korf's board 2", "`pathfinding::idastar`",
        Contender(|| once(&korf_2(), 55, without_table(IdaStar))), IDASTAR, 6.0),
    row("A*, Korf's board 2", "`pathfinding::astar`",
        Contender(|| once(&korf_2(), 55, by_default(AStar))),
        &[Contender(|| once(&korf_2(), 55, rivals::astar::<4, _, _>))], 3.0).within(Memory::Share(0.7)),
    row("A* ranked, 512×512 maze", BOTH,
        Contender(|| maze(|route, _, _| by_default(AStar)(route))),
        &[Contender(|| maze(|route, _, _| rivals::astar::<8, _, _>(route))),
          Contender(|| maze(|route, _, graph| graph.astar(route)))], 2.0).needing(&[DATA]),
    row("Dijkstra ranked, 512×512 maze", BOTH,
        Contender(|| maze(|route, _, _| by_default(Dijkstra)(route))),
        &[Contender(|| maze(|route, _, _| rivals::dijkstra::<8, _, _>(route))),
          Contender(|| maze(|route, goal, graph| graph.dijkstra(route, goal)))], 2.0).needing(&[DATA]),
    row("Korf's 100, two threads", "`pathfinding::idastar` on board 2 alone",
        Side::Program(Program::Korf), IDASTAR, 0.2).within(Memory::MiB(1024)).needing(&[DATA]).long(),
    row("All POJ inputs, bfs, one thread", "pots.cpp", judge("bfs", "1"), POTS, 4.0).needing(&[POTS_CPP]),
    row("All POJ inputs, euclid, one thread", "pots.cpp", judge("euclid", "1"), POTS, 8.0).needing(&[POTS_CPP]),
    row("All POJ inputs, bfs, two threads", "pots.cpp", judge("bfs", "2"), POTS, 5.0).within(Memory::MiB(16)).needing(&[POTS_CPP]),
    row("Layers of 3×4 tiles, two threads", "itself on one thread", Side::Program(Program::Layers { threads: "2" }), &[Side::Program(Program::Layers { threads: "1" })], 1.6).within(Memory::MiB(512)).long(),
    table_row!("IDA*'s table, Korf's board 2", once(korf_2(), 55)),
    table_row!("IDA*'s table, Hanoi 4×4", repeated(hanoi(4), 9)),
    table_row!("IDA*'s table, jugs 19 20 10", repeated(cases::jugs([19, 20, 10]), 36)),
    row("Batched IDA*, Korf's 100, search alone, one thread", "the specialist",
        Contender(|| korf(80, PatternDatabases, by_default(BatchedIdaStar))), SPECIALIST, 0.8).needing(&[DATA]).long(),
    row("IDA*, Korf's 100, search alone, one thread", "the specialist",
        Contender(|| korf(80, PatternDatabases, by_default(IdaStar))), SPECIALIST, 0.8).needing(&[DATA]).long(),
    row("A*, Korf's 17 easiest boards", "`pathfinding::astar`", Contender(|| korf(47, Manhattan, by_default(AStar))),
        &[Contender(|| korf(47, Manhattan, rivals::astar::<4, _, _>))], 3.0).needing(&[DATA]).long(),
    row("IDA*, Korf's 17 easiest boards", "`pathfinding::idastar`", Contender(|| korf(47, Manhattan, by_default(IdaStar))),
        &[Contender(|| korf(47, Manhattan, rivals::idastar::<4, _>))], 3.0).needing(&[DATA]).long(),
    eighty::<6>("80 slides, board 6, two threads"),
    eighty::<13>("80 slides, board 13, two threads"),
    eighty::<16>("80 slides, board 16, two threads"),
    row("A* ranked, 20 steps on a 2048×2048 grid", "itself without the ranking",
        Contender(|| steady(&(), 20, |()| ranked_trip())), &[Contender(|| steady(&(), 20, |()| unranked_trip()))], 0.9),
    row("The longest `advance(1000)`, all of a 1024×1024 map", "its median",
        Contender(|| slice_at(100)), &[Contender(|| slice_at(50))], 0.2),
    row("`GraphProblem`, 10 steps among 2 million nodes", "`petgraph`", Contender(|| steady(&Towns::default(), 10, |towns| towns.ours(NEAR))),
        &[Contender(|| steady(&Towns::default(), 10, |towns| towns.theirs(NEAR)))], 0.33),
    row("`GraphProblem`, a long way among 2 million nodes", "`petgraph`", Contender(|| once(&Towns::default(), 116, |towns| towns.ours(FAR))),
        &[Contender(|| once(&Towns::default(), 116, |towns| towns.theirs(FAR)))], 1.0),
    row("`-p graph`, 100 queries among a million junctions", "`petgraph::algo::astar`, on its faster graph",
        Contender(|| on_roads(|map| road_map::load(&map.text()), road_map::ours)),
        &[Contender(|| on_roads(RoadMap::compact, |graph, queries| Some(road_map::theirs(graph, queries)))),
          Contender(|| on_roads(RoadMap::linked, |graph, queries| Some(road_map::theirs(graph, queries))))], 2.0).long(),
    row("`-p graph`, loading 3 million edges", "ten loadings of a tenth",
        Contender(|| loading(1000, 1)), &[Contender(|| loading(316, 10))], 0.7),
    row("one map: all of `maze512-32-9`", "warthog's JPS2", on_grid(MAZE, &[]), &[warthog("jps2")], 1.5).needing(&[DATA, WARTHOG]),
    row("one map: all of `maze512-32-9`", "warthog's JPS2+", on_grid(MAZE, &[]), &[warthog("jps2+")], 1.0).needing(&[DATA, WARTHOG]),
    row("one map: all of `battleground`", BY_CELLS, on_grid(BATTLEGROUND, &[]), &[on_grid(BATTLEGROUND, &["-e", "astar"])], 3.0).needing(&[DATA]),
    row("one map: 200 routes among 30% walls", BY_CELLS, on_grid(Grid::Scattered, &[]), &[on_grid(Grid::Scattered, &["-e", "astar"])], 1.0),
    queries!("one map: Bremen, 1 query", Bremen, 1, plain).needing(&[DATA]),
    queries!("one map: Bremen, 10 queries", Bremen, 10, plain).needing(&[DATA]),
    queries!("one map: Bremen, 1,000 queries", Bremen, 1000, fast_paths, 2.0).needing(&[DATA]),
    queries!("one map: Bremen, 10,000 queries", Bremen, 10_000, fast_paths, 0.5).needing(&[DATA]),
    queries!("one map: Bremen, 10,000 queries, two threads", Bremen, 10_000, two_threads).needing(&[DATA]),
    queries!("one map: 250,000 junctions, 1 query", Lattice, 1, plain).long(),
    queries!("one map: 250,000 junctions, 10 queries", Lattice, 10, plain).long(),
    queries!("one map: 250,000 junctions, 1,000 queries", Lattice, 1000, fast_paths, 2.0).long(),
    queries!("one map: 250,000 junctions, 10,000 queries", Lattice, 10_000, fast_paths, 1.0).long(),
    queries!("one map: 250,000 junctions, 10,000 queries, two threads", Lattice, 10_000, two_threads).long(),
    row("BFS to a limit of 8 MiB, in a fragmented heap of 900 MB", "itself in an empty heap",
        Contender(|| among_blocks(4_000_000)), &[Contender(|| among_blocks(0))], 0.9).long(),
    beside_twsearch("twisty: cube, 13 moves", CUBE_13, &[twsearch(CUBE_13, Declared, "-M 8 --startprunedepth 7")], 4.0),
    beside_twsearch("twisty: cube, 14 moves", CUBE_14,
        &[twsearch(CUBE_14, Declared, "-M 256 --startprunedepth 8 --microthreads 16"), CUBE_14_WITHOUT_SYMMETRY], 4.0),
    beside_twsearch("twisty: TopSpin (16, 4)", TOPSPIN, &[twsearch(TOPSPIN, Declared, "-M 256 --startprunedepth 9")], 1.5),
    beside_twsearch("twisty: 12 burnt pancakes", PANCAKES,
        &[twsearch(PANCAKES, Absent, "-M 256 --startprunedepth 8 --microthreads 16")], 2.5),
    beside_twsearch("twisty: megaminx, 10 moves", MEGAMINX,
        &[twsearch(MEGAMINX, Declared, "-M 256 --microthreads 16"), twsearch(MEGAMINX, Absent, "-M 256 --microthreads 16")], 1.0),
    beside_twsearch("twisty: 4×4×4, 10 moves", REVENGE,
        &[twsearch(REVENGE, Declared, "-M 256 --startprunedepth 6 --microthreads 16")], 1.0),
    row("twisty: cube, 14 moves, as a plain `from_fn`", "twsearch, no symmetry", Contender(|| CUBE_14.on_plain_cube()),
        &[CUBE_14_WITHOUT_SYMMETRY], 1.2).within(Memory::MiB(256)).needing(&[TWSEARCH, SCRAMBLES]).long(),
    row("twisty: cube, 15 moves, two threads", "itself on one thread", twisty(CUBE_15, "2"), &[twisty(CUBE_15, "1")], 1.6)
        .within(Memory::MiB(256)).needing(&[SCRAMBLES]).long(),
    phases("phases: 20 scrambled cubes", CUBES, 0.006),
    phases("phases: 10 scrambled megaminxes", MEGAMINXES, 0.0007).needing(&[DATA]).long(),
    phases("phases: 10 scrambled FTOs", OCTAHEDRA, 0.0034).needing(&[DATA]).long(),
    row(TWENTY_BEST.name, "`pathfinding::yen`",
        Contender(|| first(&TWENTY_BEST, |program| (program.ours)())),
        &[Contender(|| first(&TWENTY_BEST, |program| (program.theirs)()))], 1.0).long(),
    tours!("n20w200", 233), tours!("n40w120", 434), tours!("n60w100", 515),
    routes!("dominance, 200×200 timetable", Timetable::new(200)),
    routes!("dominance, 40×40 route on one battery", Battery::new(40)),
    row("dominance, 60×60 timetable", "itself without the dominance",
        Contender(|| once(&Timetable::new(60), Timetable::new(60).by_hand().cost, |route| Some(route.ours().cost))),
        &[Contender(|| once(&Timetable::new(60), Timetable::new(60).by_hand().cost, Route::without_dominance))], 1.0).within(NO_MORE),
    row("dominance, `ParAStar`, tour with time windows `n60w140`", "its twin on one thread",
        Contender(|| tour("n60w140", 423, Instance::on_all_threads)), &[Contender(|| tour("n60w140", 423, Instance::ours))], 0.9).within(Memory::MiB(2048)).needing(&[DATA]).long(),
    any_solution!("`Dfs`, peg solitaire", peg_solitaire, 31),
    any_solution!("`Dfs`, 24 queens in bit sets", queens, 24),
    any_solution!("`Dfs`, 24 queens in a `Vec`", queens_in_a_vec, 24).long(),
    robots!("`best_reward`, geode robots, a tight bound", Tight),
    robots!("`best_reward`, geode robots, a loose bound", Loose).long(),
];
