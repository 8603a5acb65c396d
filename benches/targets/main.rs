//! The table of speed targets: `cargo bench --bench targets -- [--long] [--chart FILE.svg] [FILTER]`.
//!
//! Every run is a process of its own, so that its peak memory is its own. The sides of a row take
//! turns, and the fastest run of each counts.

mod chart;
mod commands;
mod contenders;
mod maps;
mod phases;
mod rows;
mod runner;
mod twisty;

use std::path::PathBuf;
use std::{env, fs};

use bytesize::ByteSize;
use clap::Parser;

use rows::{
    BOTH_REMEDIES, FIRST, FIRST_OWNING, LATER, LATER_OWNING, Length, Memory, ONE_THREAD, ROWS, RPID, Row,
    Side, TWO_THREADS, WHOLE_STATES,
};
use runner::{Runner, Sample};

/// Measures the speed targets, and prints them as a Markdown table.
#[derive(Parser)]
struct Args {
    /// Run only the rows whose work contains this
    filter: Option<String>,
    /// Run the long rows too
    #[arg(long)]
    long: bool,
    /// How many times each side runs
    #[arg(long, default_value = "5")]
    rounds: usize,
    /// Draw the ordinary programs against `pathfinding`
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Run each side once, as a smoke test
    #[arg(long)]
    test: bool,
    /// Cargo passes this when it wants figures
    #[arg(long, hide = true)]
    bench: bool,
    /// Run one side of one row in this process, and print its seconds
    #[arg(long, hide = true, num_args = 2, value_names = ["ROW", "SIDE"])]
    contender: Vec<usize>,
    /// Prepare the program that is one side of one row
    #[arg(long, hide = true, num_args = 2, value_names = ["ROW", "SIDE"])]
    prepare: Vec<usize>,
}

/// A row as measured, against the fastest of its rivals.
struct Measured {
    row: &'static Row,
    ours: Sample,
    rival: Sample,
    rival_with_huge_pages: Option<Sample>,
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
        let huge = self.rival_with_huge_pages.map(|rival| rival.time.div_duration_f64(self.ours.time));
        let huge = huge.map_or_else(String::new, |ratio| format!("{ratio:.2}×"));
        let decimals = if self.ratio() < 0.05 { 4 } else { 2 };
        format!(
            "**{:.decimals$}×** | {huge} | {:.1?} | {:.1?} | {memory} | {verdict}",
            self.ratio(),
            self.ours.time,
            self.rival.time
        )
    }
}

fn main() {
    let args = Args::parse();
    if let [row, side] = args.contender[..] {
        let Some(Side::Contender(search)) = ROWS[row].sides().nth(side) else {
            panic!("that is no contender")
        };
        return println!("{}", search().as_secs_f64());
    }
    if let [row, side] = args.prepare[..] {
        let Some(Side::Program(program)) = ROWS[row].sides().nth(side) else { panic!("that is no program") };
        return program.prepare();
    }
    let rounds = if args.bench && !args.test { args.rounds } else { 1 };

    let mut runner = Runner::default();
    let mut measured = Vec::new();
    println!(
        "| work | against | target | measured | rival on huge pages | our time | its time | our peak memory | |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (index, row) in ROWS.iter().enumerate() {
        if args.filter.as_ref().is_some_and(|filter| !row.work.contains(filter)) {
            continue;
        }
        let cells = if let Some(variable) = row.needs.iter().find(|variable| env::var_os(variable).is_none())
        {
            format!("skipped: set `{variable}` | | | | |")
        } else if row.length == Length::Long && !args.long {
            "skipped: pass `--long` | | | | |".to_owned()
        } else {
            measured.push_mut(runner.measure(index, rounds)).cells()
        };
        println!("| {} | {} | {}× | {cells} |", row.work, row.against, row.speed);
    }
    for against in
        [FIRST, FIRST_OWNING, LATER, LATER_OWNING, ONE_THREAD, TWO_THREADS, BOTH_REMEDIES, WHOLE_STATES, RPID]
    {
        let rows = measured.iter().filter(|measured| measured.row.against == against);
        let logarithms: Vec<f64> = rows.map(|measured| measured.ratio().ln()).collect();
        if logarithms.len() == ROWS.iter().filter(|row| row.against == against).count() {
            let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
            println!("\nThe geometric mean of the programs against {against}, is {mean:.2}×.");
        }
    }
    if let Some(path) = args.chart {
        let svg = chart::svg(&measured).expect("the chart can be drawn");
        fs::write(commands::workspace().join(path), svg).expect("the chart can be written");
    }
}
