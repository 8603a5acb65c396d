//! The table of speed targets: `cargo bench --bench targets -- [--long] [--chart FILE.svg] [FILTER]`.
//!
//! Every run is a process of its own, so that its peak memory is its own. The sides of a row take
//! turns, and the fastest run of each counts.

mod chart;
mod commands;
mod contenders;
mod rows;
mod runner;

use std::{env, fs};

use bytesize::ByteSize;

use rows::{Length, Memory, Row};
use runner::{Runner, Sample};

/// A row as measured, against the fastest of its rivals.
struct Measured {
    row: &'static Row,
    ours: Sample,
    rival: Sample,
}

impl Measured {
    fn ratio(&self) -> f64 {
        self.rival.time.div_duration_f64(self.ours.time)
    }

    fn memory_share(&self) -> f64 {
        self.ours.peak_bytes as f64 / self.rival.peak_bytes as f64
    }

    fn is_met(&self) -> bool {
        self.ratio() >= self.row.speed
            && match self.row.memory {
                Memory::Any => true,
                Memory::Share(share) => self.memory_share() <= share,
                Memory::MiB(limit) => self.ours.peak_bytes <= limit << 20,
            }
    }

    fn cells(&self) -> String {
        let peak = ByteSize(self.ours.peak_bytes);
        let memory = match self.row.memory {
            Memory::Any => String::new(),
            Memory::Share(share) => {
                format!("{peak}, {:.0}% (≤ {:.0}%)", 100.0 * self.memory_share(), 100.0 * share)
            }
            Memory::MiB(limit) => format!("{peak} (≤ {limit} MiB)"),
        };
        let verdict = if self.is_met() { "met" } else { "**short**" };
        format!(
            "**{:.2}×** | {:.1?} | {:.1?} | {memory} | {verdict}",
            self.ratio(),
            self.ours.time,
            self.rival.time
        )
    }
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let value = |flag: &str| args.iter().skip_while(|arg| *arg != flag).nth(1);
    if let Some(name) = value("--contender") {
        return contenders::run(name);
    }
    let chart = value("--chart");
    let filter = args.iter().find(|arg| !arg.starts_with('-') && Some(*arg) != chart);
    // Cargo passes `--bench` when it wants figures, and `--test` asks for a smoke test.
    let rounds = if has("--bench") && !has("--test") { 5 } else { 1 };

    let mut runner = Runner::default();
    let mut measured = Vec::new();
    println!("| work | against | target | measured | our time | its time | our peak memory | |");
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for row in rows::ROWS.iter().filter(|row| filter.is_none_or(|filter| row.work.contains(filter.as_str())))
    {
        let cells = if let Some(variable) = row.needs.filter(|variable| env::var_os(variable).is_none()) {
            format!("skipped: set `{variable}` | | | |")
        } else if row.length == Length::Long && !has("--long") {
            "skipped: pass `--long` | | | |".to_owned()
        } else {
            measured.push(runner.measure(row, rounds));
            measured[measured.len() - 1].cells()
        };
        println!("| {} | {} | {}× | {cells} |", row.work, row.against, row.speed);
    }
    if let Some(path) = chart {
        let svg = chart::svg(&measured).expect("the chart can be drawn");
        fs::write(commands::workspace().join(path), svg).expect("the chart can be written");
    }
}
