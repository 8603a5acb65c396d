//! The rows of `-e phases`: fully scrambled puzzles, and `min2phase`, which solves only the cube.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::commands::{data, scratch};

/// Scrambles of 500 random moves.
#[derive(Clone, Copy, PartialEq)]
pub struct Deep {
    /// `cube`, or the name of a definition in the data.
    puzzle: &'static str,
    count: usize,
    /// The most that the mean length of their solutions may be.
    mean_length: usize,
}

pub const CUBES: Deep = Deep { puzzle: "cube", count: 20, mean_length: 23 };
pub const MEGAMINXES: Deep = Deep { puzzle: "megaminx", count: 10, mean_length: 95 };
pub const OCTAHEDRA: Deep = Deep { puzzle: "FTO", count: 10, mean_length: 65 };

impl Deep {
    pub fn input(self) -> PathBuf {
        scratch(&format!("deep-{}.txt", self.puzzle))
    }

    /// The command for this puzzle, after these `args`.
    pub fn shortest(self, args: &[&str]) -> Command {
        let definition =
            if self == CUBES { "cube".into() } else { data().join(format!("twisty/{}.tws", self.puzzle)) };
        let mut command = Command::new(scratch("../release/shortest"));
        command.args(args).args(["-p", "twisty", "--threads", "1", "--definition"]).arg(definition);
        command
    }

    /// Writes the scrambles.
    pub fn prepare(self) {
        let count = self.count.to_string();
        let scrambles =
            self.shortest(&["generate", "--count", &count, "--steps", "500", "--seed", "3414"]).output();
        fs::write(self.input(), scrambles.expect("the program starts").stdout)
            .expect("the input can be written");
    }

    /// Holds the `answers` to the mean length, and has an optimal engine confirm that they leave nothing to solve.
    pub fn check(self, answers: &mut dyn Iterator<Item = String>) {
        let (mut solved, mut total) = (Vec::new(), 0);
        for scramble in self.scrambles() {
            let length = answers.next().and_then(|line| line.parse().ok()).expect("each case has an answer");
            solved.push(answers.take(length).fold(scramble, |moves, turn| moves + " " + &turn));
            total += length;
        }
        let path = scratch("solved.txt");
        fs::write(&path, solved.join("\n")).expect("the input can be written");
        let left = self.shortest(&["--max-nodes", "1"]).arg(path).output().expect("the program starts");
        assert_eq!(String::from_utf8_lossy(&left.stdout), "0\n".repeat(self.count));
        assert!(total <= self.mean_length * self.count, "{total} moves for {} cases", self.count);
    }

    fn scrambles(self) -> Vec<String> {
        fs::read_to_string(self.input())
            .expect("the scrambles are there")
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

/// The time that `min2phase` takes for the [`CUBES`], with its tables, and with the limit of 21 moves that its docs recommend.
pub fn cubes_by_min2phase() -> Duration {
    CUBES.prepare();
    let (scrambles, started) = (CUBES.scrambles(), Instant::now());
    let cubes = scrambles.iter().map(|scramble| min2phase::from_moves(scramble).expect("it is a scramble"));
    let solved: Vec<_> =
        cubes.map(|cube| min2phase::apply_moves(&cube, &min2phase::solve(&cube, 21))).collect();
    let time = started.elapsed();
    assert_eq!(solved, vec![min2phase::from_moves(&String::new()); CUBES.count]);
    time
}
