//! The targets.

use crate::commands::{DATA, POTS_CPP, Program};

pub struct Row {
    pub work: &'static str,
    pub against: &'static str,
    pub ours: Side,
    pub rivals: &'static [Side],
    /// The least that the rival's time over ours may be.
    pub speed: f64,
    pub memory: Memory,
    pub length: Length,
    /// The environment variable that names its outside files.
    pub needs: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Side {
    /// A function of `contenders`, which times its search alone.
    Contender(&'static str),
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
    Row { work, against, ours, rivals, speed, memory: Memory::Any, length: Length::Quick, needs: None }
}

impl Row {
    const fn within(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    const fn long(self) -> Self {
        Self { length: Length::Long, ..self }
    }

    const fn needing(self, variable: &'static str) -> Self {
        Self { needs: Some(variable), ..self }
    }
}

const NO_MORE: Memory = Memory::Share(1.0);
const POTS: &[Side] = &[Side::Program(Program::Pots)];

const fn judge(engine: &'static str, threads: &'static str) -> Side {
    Side::Program(Program::Judge { engine, threads })
}

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    row("BFS, jugs up to 100", BFS, Contender("jugs"), &[Contender("jugs pathfinding")], 4.5),
    row("BFS, jugs up to 100", "a hand-written array BFS", Contender("jugs"), &[Contender("jugs array")], 0.87),
    row("IDDFS, jugs 99 100 50", "`pathfinding::iddfs`", Contender("iddfs"), &[Contender("iddfs pathfinding")], 500.0),
    row("BFS unranked, 2×5 tiles", BFS, Contender("2x5"), &[Contender("2x5 pathfinding")], 3.0).within(NO_MORE),
    row("BFS unranked, Hanoi 4×12", BFS, Contender("hanoi unranked"), &[Contender("hanoi pathfinding")], 3.0).within(NO_MORE).long(),
    row("BFS unranked, String states", BFS, Contender("string"), &[Contender("string pathfinding")], 1.0).within(NO_MORE),
    row("BFS unranked, Vec states", BFS, Contender("vec"), &[Contender("vec pathfinding")], 1.0).within(NO_MORE),
    row("BFS ranked, Hanoi 4×12", BFS, Contender("hanoi"), &[Contender("hanoi pathfinding")], 20.0).within(Memory::Share(0.25)).long(),
    row("IDA*, no table, Korf's board 2", "`pathfinding::idastar`", Contender("idastar"), &[Contender("idastar pathfinding")], 6.0),
    row("A*, Korf's board 2", "`pathfinding::astar`", Contender("astar"), &[Contender("astar pathfinding")], 3.0).within(Memory::Share(0.7)),
    row("A*, 512×512 maze", BOTH, Contender("maze astar"), &[Contender("maze astar pathfinding"), Contender("maze astar petgraph")], 2.0).needing(DATA),
    row("Dijkstra, 512×512 maze", BOTH, Contender("maze dijkstra"), &[Contender("maze dijkstra pathfinding"), Contender("maze dijkstra petgraph")], 2.0).needing(DATA),
    row("Korf's 100, two threads", "`pathfinding::idastar` on board 2 alone", Side::Program(Program::Korf), &[Contender("idastar pathfinding")], 0.2).within(Memory::MiB(1024)).needing(DATA).long(),
    row("All POJ inputs, bfs, one thread", "pots.cpp", judge("bfs", "1"), POTS, 2.0).needing(POTS_CPP),
    row("All POJ inputs, euclid, one thread", "pots.cpp", judge("euclid", "1"), POTS, 8.0).needing(POTS_CPP),
    row("All POJ inputs, bfs, two threads", "pots.cpp", judge("bfs", "2"), POTS, 5.0).within(Memory::MiB(16)).needing(POTS_CPP),
    row("Layers of 3×4 tiles, two threads", "itself on one thread", Side::Program(Program::Layers { threads: "2" }), &[Side::Program(Program::Layers { threads: "1" })], 1.6).within(Memory::MiB(512)).long(),
];
