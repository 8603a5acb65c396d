//! The whole programs of the table, their inputs, and their right answers.

use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jugs::Euclid;
use search_benches::cases;
use search_core::Engine;

use crate::maps::{self, Grid, Queries};
use crate::phases::Deep;
use crate::twisty::{self, Rotations, Scrambles};

/// Names the folder of published cases.
pub const DATA: &str = "SHORTEST_DATA";
/// Names the source of the classic C++ solution of POJ 3414.
pub const POTS_CPP: &str = "SHORTEST_POTS_CPP";

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    Pots,
    Judge { engine: &'static str, threads: &'static str },
    Korf,
    Hardest { line: usize },
    Layers { threads: &'static str },
    Twisty { scrambles: Scrambles, threads: &'static str },
    Twsearch { scrambles: Scrambles, rotations: Rotations, flags: &'static str },
    Phases(Deep),
    Grid { grid: Grid, flags: &'static [&'static str] },
    Warthog { grid: Grid, algorithm: &'static str },
    Graph { queries: Queries, threads: &'static str, flags: &'static [&'static str] },
}

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the benchmarks are in a workspace")
}

pub fn outside(variable: &str) -> PathBuf {
    workspace().join(env::var_os(variable).expect("rows without their files are skipped"))
}

pub fn data() -> PathBuf {
    outside(DATA)
}

/// One of the 17 boards of the 15-puzzle that take 80 slides, counted from 1.
pub fn hardest_board(line: usize) -> String {
    let boards = fs::read_to_string(data().join("tiles/hardest17.txt")).expect("the boards are in the data");
    boards.lines().nth(line - 1).expect("there are 17").to_owned()
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}

impl Program {
    /// Builds the program, writes its input, and checks its output in a run that is not timed.
    pub fn prepare(self) {
        if self == Self::Pots {
            succeed(
                Command::new("c++").args(["-O2", "-w", "-o"]).arg(scratch("pots")).arg(outside(POTS_CPP)),
            );
        } else if !matches!(self, Self::Twsearch { .. } | Self::Warthog { .. }) {
            succeed(
                Command::new(env!("CARGO"))
                    .args(["build", "--quiet", "--release", "--package", "shortest"])
                    .current_dir(workspace()),
            );
        }
        let expected: Box<dyn Iterator<Item = String>> = match self {
            Self::Pots | Self::Judge { .. } => {
                let inputs = cases::judge_inputs();
                let mut file = BufWriter::new(File::create(self.input()).expect("the input can be written"));
                inputs
                    .iter()
                    .try_for_each(|[a, b, c]| writeln!(file, "{a} {b} {c}"))
                    .and_then(|()| file.flush())
                    .expect("the input can be written");
                Box::new(inputs.into_iter().flat_map(judge_lines))
            }
            Self::Korf => {
                let lengths = fs::read_to_string(data().join("tiles/korf100.lengths"))
                    .expect("the lengths are in the data");
                Box::new(lengths.lines().map(str::to_owned).collect::<Vec<_>>().into_iter())
            }
            Self::Hardest { line } => {
                fs::write(self.input(), hardest_board(line)).expect("the input can be written");
                Box::new(["80".to_owned()].into_iter())
            }
            Self::Layers { .. } => {
                fs::write(self.input(), "1 2 3 4 5 6 7 8 9 10 11 0").expect("the input can be written");
                // Half of 12! states, in the 54 layers of OEIS A090166.
                Box::new(["case 1", "states: 239500800", "layers: 54"].into_iter().map(str::to_owned))
            }
            Self::Twisty { scrambles, .. } | Self::Twsearch { scrambles, .. } => {
                Box::new(scrambles.lengths().into_iter().map(|length| length.to_string()))
            }
            Self::Grid { grid, .. } | Self::Warthog { grid, .. } => return self.check_costs(&grid.prepare()),
            Self::Phases(deep) => {
                deep.prepare();
                return self.check(|lines| deep.check(lines));
            }
            Self::Graph { queries, .. } => return self.check_costs(&queries.prepare()),
        };
        self.check(|lines| {
            expected.for_each(|line| assert_eq!(lines.next(), Some(line)));
            lines.for_each(drop);
        });
    }

    fn check_costs(self, expected: &[Option<f64>]) {
        self.check(|lines| maps::assert_costs(lines, expected));
    }

    /// Runs the program, and gives the lines of its answers to `check`.
    fn check(self, check: impl FnOnce(&mut dyn Iterator<Item = String>)) {
        let mut child = self.command().stdout(Stdio::piped()).spawn().expect("the program starts");
        let mut lines =
            BufReader::new(child.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
        match self {
            Self::Twsearch { .. } => check(&mut lines.filter_map(twisty::length_in)),
            Self::Warthog { .. } => check(&mut maps::lengths_of_warthog(lines)),
            _ => check(&mut lines),
        }
        assert!(child.wait().is_ok_and(|status| status.success()));
    }

    pub fn command(self) -> Command {
        let shortest = |args: &[&str]| {
            let mut command = Command::new(scratch("../release/shortest"));
            command.args(args);
            command
        };
        let mut command = match self {
            Self::Pots => Command::new(scratch("pots")),
            Self::Judge { engine, threads } => shortest(&["--engine", engine, "--threads", threads]),
            Self::Korf | Self::Hardest { .. } => {
                shortest(&["-p", "tiles", "--goal", "blank-first", "--format", "count", "--threads", "2"])
            }
            Self::Layers { threads } => {
                shortest(&["explore", "-p", "tiles", "--width", "4", "--layers-only", "--threads", threads])
            }
            Self::Twisty { scrambles, threads } => scrambles.ours(shortest(&[]), threads),
            Self::Twsearch { scrambles, rotations, flags } => scrambles.twsearch(rotations, flags),
            Self::Phases(deep) => {
                let mut command = deep.shortest(&["--engine", "phases"]);
                // Each answer comes with a note that it is not proved shortest.
                command.stderr(Stdio::null());
                command
            }
            Self::Grid { grid, flags } => grid.ours(shortest(flags)),
            Self::Warthog { grid, algorithm } => grid.warthog(algorithm),
            Self::Graph { queries, threads, flags } => queries.ours(shortest(flags), threads),
        };
        command.stdin(File::open(self.input()).expect("the input exists"));
        command
    }

    fn input(self) -> PathBuf {
        match self {
            Self::Pots | Self::Judge { .. } => scratch("judge.txt"),
            Self::Korf => data().join("tiles/korf100.txt"),
            Self::Hardest { line } => scratch(&format!("hardest{line}.txt")),
            Self::Layers { .. } => scratch("3x4.txt"),
            Self::Twisty { scrambles, .. } | Self::Twsearch { scrambles, .. } => scrambles.input(),
            Self::Grid { grid, .. } | Self::Warthog { grid, .. } => grid.input(),
            Self::Phases(deep) => deep.input(),
            Self::Graph { queries, .. } => queries.input(),
        }
    }
}

fn judge_lines(input: [u8; 3]) -> Vec<String> {
    match Euclid.solve(&cases::jugs(input)).solution() {
        Some(solution) => [solution.length().to_string()]
            .into_iter()
            .chain(solution.labels().iter().map(ToString::to_string))
            .collect(),
        None => vec!["impossible".to_owned()],
    }
}
