//! Running the sides of a row in turn.

use std::env;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Measured;
use crate::commands::Program;
use crate::rows::{Row, Side};

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    /// The process's largest resident set.
    pub peak_bytes: u64,
}

#[derive(Default)]
pub struct Runner {
    prepared: Vec<Program>,
}

impl Runner {
    pub fn measure(&mut self, row: &'static Row, rounds: usize) -> Measured {
        let sides = || [row.ours].into_iter().chain(row.rivals.iter().copied());
        let mut best: Vec<Sample> = sides().map(|side| self.run(side)).collect();
        for _ in 1..rounds {
            for (best, side) in best.iter_mut().zip(sides()) {
                let sample = self.run(side);
                *best = Sample {
                    time: best.time.min(sample.time),
                    peak_bytes: best.peak_bytes.max(sample.peak_bytes),
                };
            }
        }
        let rival = *best[1..].iter().min_by_key(|sample| sample.time).expect("a row has a rival");
        Measured { row, ours: best[0], rival }
    }

    #[allow(clippy::zombie_processes, reason = "`wait4` reaps the child")]
    fn run(&mut self, side: Side) -> Sample {
        let mut command = match side {
            Side::Contender(name) => {
                let mut command = Command::new(env::current_exe().expect("this program has a path"));
                command.args(["--contender", name]).stdout(Stdio::piped());
                command
            }
            Side::Program(program) => {
                if !self.prepared.contains(&program) {
                    program.prepare();
                    self.prepared.push(program);
                }
                let mut command = program.command();
                command.stdout(Stdio::null());
                command
            }
        };
        let started = Instant::now();
        let mut child = command.spawn().expect("the program starts");
        let report = child.stdout.take().map(|out| read_to_string(out).expect("it prints text"));
        let usage = child.wait4().expect("the program ends");
        let whole = started.elapsed();
        assert!(usage.status.success(), "{command:?} failed");
        let time = report
            .map_or(whole, |text| Duration::from_secs_f64(text.trim().parse().expect("it prints seconds")));
        Sample { time, peak_bytes: usage.rusage.maxrss }
    }
}
