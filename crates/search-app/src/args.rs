//! The command line.
//!
//! Puzzles may well have options of their own called `--from` or `--seed`. So such an option of a command has an id like
//! `generate-seed`, which no field can have, and which becomes its name if a puzzle takes the shorter one.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use search_core::{Limits, Weight};
use search_report::{Measure, PlotKind};

use crate::{container, units};

/// A thread's stack and the allocator's reserve for it take about a megabyte. So the threads get this
/// share of the memory limit, and are no more than it has megabytes.
const THREADS_SHARE: usize = 32;

/// Finds the shortest solution of each case of a puzzle.
#[derive(Parser)]
#[command(disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The cases [default: standard input]
    pub file: Option<PathBuf>,
    /// How answers are written [default: judge]
    #[arg(long, ignore_case = true)]
    pub format: Option<SolveFormat>,
    /// Give each case's K cheapest solutions that visit no state twice
    #[arg(long, value_name = "K")]
    pub solutions: Option<NonZero<usize>>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge someone's answers; any best solution is right
    Verify(Verify),
    /// Run several engines on the same cases, and cross-check them
    Compare(Compare),
    /// Write random cases, which the same options read back
    Generate(Generate),
    /// Describe each case's whole state space
    Explore(Explore),
    /// Record engines at work on one case, as a web page
    Watch(Watch),
}

#[derive(clap::Args)]
pub struct Watch {
    /// The case [default: standard input]
    pub file: Option<PathBuf>,
    /// The page to write; - for standard output
    #[arg(long, value_name = "PAGE")]
    pub html: PathBuf,
}

#[derive(clap::Args)]
pub struct Verify {
    /// The cases, or - for standard input
    pub input: PathBuf,
    /// Their answers, or - for standard input
    pub answer: PathBuf,
    /// How the answers are written
    #[arg(long, ignore_case = true, default_value = "judge")]
    pub format: AnswerFormat,
}

#[derive(clap::Args)]
pub struct Compare {
    /// The cases [default: standard input]
    pub file: Option<PathBuf>,
    /// A table of engines, or a row for each case and engine
    #[arg(long, ignore_case = true, default_value = "table")]
    pub format: CompareFormat,
    /// Make each run this many times, and keep the median time [default: several, if a run takes under a second]
    #[arg(id = "compare-repeat", long = "repeat", value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    pub repeat: Option<u16>,
    /// Search nothing, and merge the rows that --format csv has saved; -e, --heuristic and --weight choose among them
    #[arg(id = "compare-from", long = "from", value_name = "ROWS.csv", num_args = 1..)]
    #[arg(conflicts_with_all = ["file", "compare-repeat"])]
    pub from: Vec<PathBuf>,
    /// Draw a plot; - for standard output
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// What the plot shows [default: cactus]
    #[arg(
        id = "compare-plot-kind",
        long = "plot-kind",
        value_name = "KIND",
        ignore_case = true,
        requires = "plot"
    )]
    plot_kind: Option<PlotKindName>,
    /// How the plot counts work [default: expansions for depth, else time]
    #[arg(
        id = "compare-plot-by",
        long = "plot-by",
        value_name = "WORK",
        ignore_case = true,
        requires = "plot"
    )]
    plot_by: Option<MeasureName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlotKindName {
    /// Cases answered against the work allowed for each
    Cactus,
    /// The first row against each other, case by case
    Scatter,
    /// Mean work against the length of the solution
    Depth,
}

#[derive(Clone, Copy, ValueEnum)]
enum MeasureName {
    Time,
    Expansions,
}

impl Compare {
    pub fn plot_kind(&self) -> PlotKind {
        match self.plot_kind {
            None | Some(PlotKindName::Cactus) => PlotKind::Cactus,
            Some(PlotKindName::Scatter) => PlotKind::Scatter,
            Some(PlotKindName::Depth) => PlotKind::Depth,
        }
    }

    pub fn plot_measure(&self) -> Measure {
        match (self.plot_by, self.plot_kind) {
            (Some(MeasureName::Expansions), _) | (None, Some(PlotKindName::Depth)) => Measure::Expansions,
            _ => Measure::Time,
        }
    }
}

#[derive(clap::Args)]
pub struct Generate {
    /// How many cases to write, for each value of --steps
    #[arg(id = "generate-count", long = "count", value_name = "N", default_value = "10")]
    pub count: NonZero<usize>,
    /// A seed gives the same cases on every machine
    #[arg(id = "generate-seed", long = "seed", value_name = "S", default_value = "0")]
    pub seed: u64,
    /// Make each case by a random walk of this many steps; a comma list for several lengths
    #[arg(id = "generate-steps", long = "steps", value_name = "D", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub steps: Vec<u32>,
    /// Solve each case, and keep only those whose best solution has just that many steps
    #[arg(id = "generate-exact", long = "exact", requires = "generate-steps")]
    pub exact: bool,
}

#[derive(clap::Args)]
pub struct Explore {
    /// The cases [default: standard input]
    pub file: Option<PathBuf>,
    /// Text with a histogram, or an object for each case
    #[arg(long, ignore_case = true, default_value = "text")]
    pub format: ExploreFormat,
    /// Count only the layers, in far less memory
    #[arg(long)]
    pub layers_only: bool,
    /// Write one case's state graph for Graphviz; - for standard output
    #[arg(long, value_name = "FILE", conflicts_with = "layers_only")]
    pub dot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SolveFormat {
    Judge,
    Count,
    Cost,
    Steps,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AnswerFormat {
    Judge,
    Count,
    Cost,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CompareFormat {
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExploreFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Options {
    /// The puzzle that the cases are of
    #[arg(short, long, global = true, ignore_case = true)]
    puzzle: Option<String>,
    /// One of the puzzle's engines; a comma list for compare and watch [default: the puzzle's; all optimal ones for compare]
    #[arg(short, long = "engine", global = true, value_name = "ENGINE", value_delimiter = ',')]
    pub engines: Vec<String>,
    /// One of the puzzle's heuristics, for engines that use an estimate; a comma list for compare and watch [default: its first]
    #[arg(long = "heuristic", global = true, value_name = "NAME", value_delimiter = ',')]
    pub heuristics: Vec<String>,
    /// The factor by which weighted-astar may miss the optimum; a comma list for compare and watch [default: 2]
    #[arg(long = "weight", global = true, value_name = "W", value_delimiter = ',')]
    pub weights: Vec<Weight>,
    /// Threads for batches, single searches, layers and tables [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each case's statistics to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Expand at most this many states for a case
    #[arg(long, global = true, value_name = "N", help_heading = "Limits")]
    pub max_nodes: Option<u64>,
    /// Search a case for at most this long, such as 2s or 500ms [default: none; 3s for beam; 5s for compare and watch]
    #[arg(long, global = true, value_name = "TIME", value_parser = units::time, help_heading = "Limits")]
    pub max_time: Option<Duration>,
    /// Keep the whole process within this much memory [default: 2GiB, or three quarters of a smaller container]
    #[arg(long, global = true, value_name = "BYTES", value_parser = units::bytes, help_heading = "Limits")]
    max_memory: Option<usize>,
    /// The table of iddfs and idastar; 0 for the textbook algorithms [default: 128MiB]
    #[arg(long, global = true, value_name = "BYTES", value_parser = units::bytes, help_heading = "Limits")]
    table_size: Option<usize>,
}

impl Args {
    /// The options of `compare`, if it is to read saved rows.
    pub fn saved_rows(&self) -> Option<&Compare> {
        match &self.command {
            Some(Command::Compare(compare)) if !compare.from.is_empty() => Some(compare),
            _ => None,
        }
    }

    /// Refuses options that would otherwise be ignored.
    pub fn validate(&self) -> anyhow::Result<()> {
        let Options { engines, heuristics, weights, .. } = &self.options;
        ensure!(
            self.command.is_none() || (self.file.is_none() && self.format.is_none()),
            "the file and --format belong after the command's name"
        );
        ensure!(self.command.is_none() || self.solutions.is_none(), "--solutions is only for solving");
        let Options { max_nodes, max_time, table_size, .. } = self.options;
        ensure!(
            self.saved_rows().is_none() || (max_nodes, max_time, table_size) == (None, None, None),
            "reading saved rows runs no search, so it takes no limit for one"
        );
        let lists = [("engine", engines.len()), ("heuristic", heuristics.len()), ("weight", weights.len())];
        for (name, count) in lists {
            match self.command {
                Some(Command::Compare(_) | Command::Watch(_)) => {}
                Some(Command::Explore(_)) => ensure!(count == 0, "explore takes no --{name}"),
                _ => ensure!(count <= 1, "only compare and watch take several {name}s"),
            }
        }
        Ok(())
    }
}

impl Options {
    fn max_memory(&self) -> usize {
        self.max_memory.unwrap_or_else(container::default_memory)
    }

    /// What `--max-memory` leaves for tables and searches, after the program, its buffers and its threads.
    /// It does not depend on the number of threads, and so neither does any answer.
    pub fn working_memory(&self) -> usize {
        let limit = self.max_memory();
        // From 32 MiB up the limit holds for the whole process, whose code alone can take 10 MiB.
        let program = limit.saturating_sub(20 << 20).min(12 << 20);
        limit - program.max((limit / 4).min(8 << 20) + limit / THREADS_SHARE)
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, Into::into);
        self.threads.map_or_else(cores, usize::from).min(((self.max_memory() / THREADS_SHARE) >> 20).max(2))
    }

    /// The limits for searches, while a puzzle's files and tables hold `held_bytes`.
    pub fn limits(&self, held_bytes: usize) -> Limits {
        let mut limits = Limits::default().memory(self.working_memory().saturating_sub(held_bytes));
        if let Some(nodes) = self.max_nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time) = self.max_time {
            limits = limits.time(time);
        }
        if let Some(size) = self.table_size {
            limits = limits.table_size(size);
        }
        limits
    }
}
