//! The rows of twisty puzzles: their scrambles, and the commands that solve them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use search_benches::plain_cube;
use search_core::Limits;

use crate::commands::{outside, scratch};

/// Names the binary of twsearch.
pub const TWSEARCH: &str = "SHORTEST_TWSEARCH";
/// Names its folder `samples`.
pub const SAMPLES: &str = "SHORTEST_TWSEARCH_SAMPLES";
/// Names the folder of the other definitions, and of their scrambles.
pub const SCRAMBLES: &str = "SHORTEST_SCRAMBLES";

/// Five scrambles of one puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Scrambles {
    /// They stand in `{name}.txt`, beside `{puzzle}.tws` and `{name}.lengths`.
    Filed { puzzle: &'static str, name: &'static str },
    /// They are drawn at random for one of the samples, from its declared `moves`.
    Drawn { puzzle: &'static str, moves: &'static str, steps: usize, lengths: [usize; 5] },
}

/// Which definition twsearch gets. We get the plain one.
#[derive(Clone, Copy, PartialEq)]
pub enum Rotations {
    Declared,
    Absent,
}

impl Scrambles {
    fn definition(self, rotations: Rotations) -> PathBuf {
        match (self, rotations) {
            (Self::Filed { puzzle, .. }, Rotations::Absent) => {
                outside(SCRAMBLES).join(format!("{puzzle}.tws"))
            }
            (Self::Filed { puzzle, .. }, Rotations::Declared) => {
                outside(SCRAMBLES).join(format!("{puzzle}-sym.tws"))
            }
            (Self::Drawn { puzzle, .. }, Rotations::Absent) => {
                outside(SAMPLES).join(format!("main/{puzzle}.tws"))
            }
            (Self::Drawn { puzzle, .. }, Rotations::Declared) => {
                outside(SAMPLES).join(format!("symm/{puzzle}.tws"))
            }
        }
    }

    pub fn input(self) -> PathBuf {
        match self {
            Self::Filed { name, .. } => outside(SCRAMBLES).join(format!("{name}.txt")),
            Self::Drawn { puzzle, moves, steps, .. } => {
                let (moves, mut seed, mut last) = (moves.split(' ').collect::<Vec<_>>(), 3414_u64, 0);
                let mut draw = || {
                    seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    last = (last + 1 + (seed >> 33) as usize % (moves.len() - 1)) % moves.len();
                    format!("{}{}", moves[last], ["", "2", "'"][(seed >> 20) as usize % 3])
                };
                let lines = [(); 5].map(|()| (0..steps).map(|_| draw()).collect::<Vec<_>>().join(" ") + "\n");
                let path = scratch(&format!("{puzzle}.txt"));
                fs::write(&path, lines.concat()).expect("the input can be written");
                path
            }
        }
    }

    pub fn lengths(self) -> Vec<usize> {
        match self {
            Self::Filed { .. } => {
                let text = fs::read_to_string(self.input().with_extension("lengths"))
                    .expect("the lengths are there");
                text.lines().map(|length| length.parse().expect("it is a length")).collect()
            }
            Self::Drawn { lengths, .. } => lengths.to_vec(),
        }
    }

    pub fn ours(self, mut shortest: Command, threads: &str) -> Command {
        shortest.args(["-p", "twisty", "--format", "count", "--max-memory", "256MiB", "--threads", threads]);
        shortest.arg("--definition").arg(self.definition(Rotations::Absent));
        shortest
    }

    pub fn twsearch(self, rotations: Rotations, flags: &str) -> Command {
        let mut command = Command::new(outside(TWSEARCH));
        command.args(["--nowrite", "-t", "1", "-s"]).args(flags.split(' ')).arg(self.definition(rotations));
        command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        command
    }

    /// The time of [`plain_cube`], tables included.
    pub fn on_plain_cube(self) -> Duration {
        let (text, started) =
            (fs::read_to_string(self.input()).expect("the scrambles are there"), Instant::now());
        assert_eq!(plain_cube::lengths(&text, &Limits::default().memory(256 << 20)), self.lengths());
        started.elapsed()
    }
}

/// The length of a solution, if this line of twsearch's output gives one.
#[allow(clippy::needless_pass_by_value, reason = "it stands in for `Some`")]
pub fn length_in(line: String) -> Option<String> {
    line.strip_prefix("Found 1 solution max depth ")?.split(' ').next().map(str::to_owned)
}
