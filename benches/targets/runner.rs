//! Running the sides of a row in turn.

use std::env;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Measured;
use crate::commands::{Program, succeed};
use crate::rows::{Memory, ROWS, Side};

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    /// The process's largest resident set.
    pub peak_bytes: u64,
}

/// One side of a row, as it is run.
#[derive(Clone, Copy)]
struct Entry {
    row: usize,
    /// Its place among the row's sides.
    place: usize,
    side: Side,
    pages: Pages,
}

#[derive(Clone, Copy, PartialEq)]
enum Pages {
    Default,
    /// glibc asks for huge pages behind all that it allocates.
    Huge,
}

#[derive(Default)]
pub struct Runner {
    prepared: Vec<Program>,
}

impl Runner {
    /// Measures `ROWS[index]`.
    pub fn measure(&mut self, index: usize, rounds: usize) -> Measured {
        let row = &ROWS[index];
        let mut entries: Vec<Entry> = row
            .sides()
            .zip(0..)
            .map(|(side, place)| Entry { row: index, place, side, pages: Pages::Default })
            .collect();
        // Our large tables ask for huge pages, so where the rival's memory is large it gets a turn with them.
        if matches!(row.memory, Memory::Share(_)) {
            entries.push(Entry { pages: Pages::Huge, ..entries[1] });
        }
        let mut best: Vec<Sample> = entries.iter().map(|&entry| self.run(entry)).collect();
        for _ in 1..rounds {
            for (best, &entry) in best.iter_mut().zip(&entries) {
                let sample = self.run(entry);
                *best = Sample {
                    time: best.time.min(sample.time),
                    peak_bytes: best.peak_bytes.max(sample.peak_bytes),
                };
            }
        }
        let rival =
            *best[1..=row.rivals.len()].iter().min_by_key(|sample| sample.time).expect("a row has a rival");
        Measured { row, ours: best[0], rival, rival_with_huge_pages: best.get(row.rivals.len() + 1).copied() }
    }

    #[allow(clippy::zombie_processes, reason = "`wait4` reaps the child")]
    fn run(&mut self, Entry { row, place, side, pages }: Entry) -> Sample {
        let this_program = |option: &str| {
            let mut command = Command::new(env::current_exe().expect("this program has a path"));
            command.arg(option).args([row.to_string(), place.to_string()]);
            command
        };
        let mut command = match side {
            Side::Contender(_) => {
                let mut command = this_program("--contender");
                command.stdout(Stdio::piped()).env("RAYON_NUM_THREADS", "2");
                if pages == Pages::Huge {
                    command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
                }
                command
            }
            Side::Program(program) => {
                if !self.prepared.contains(&program) {
                    // On Linux a child's peak memory starts from its parent's, so this process must never grow large.
                    succeed(&mut this_program("--prepare"));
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
