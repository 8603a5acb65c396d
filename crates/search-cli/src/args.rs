//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use bytesize::ByteSize;
use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use search_core::Limits;

use crate::puzzles::{self, TileOptions};

const EXAMPLES: &str = "\
Examples:
  echo 3 5 4 | shortest                       two jugs, in the judge's format
  echo 3 5 4 | shortest --format steps        with a picture of each step
  echo 8 6 7 2 5 4 3 0 1 | shortest -p tiles  the 8-puzzle
  echo 4 8 | shortest compare -p hanoi        every engine on one case
  echo 3 5 4 | shortest explore               the whole state space
  shortest verify cases.txt answers.txt       judge someone's answers

Exit status: 0 every case answered; 1 a wrong answer, or engines disagree;
2 bad input, usage or I/O; 3 a case stopped at a limit.";

/// Finds the shortest solution of each case of a puzzle.
#[derive(Parser)]
#[command(name = "shortest", version, after_help = EXAMPLES, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The cases [default: standard input]
    pub file: Option<PathBuf>,
    /// How answers are written [default: judge]
    #[arg(long, ignore_case = true)]
    pub format: Option<SolveFormat>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge someone's answers; any shortest solution is right
    Verify(Verify),
    /// Run several engines on the same cases, and cross-check them
    Compare(Compare),
    /// Describe each case's whole state space
    Explore(Explore),
}

#[derive(clap::Args)]
pub struct Verify {
    /// The cases, or - for standard input
    pub input: PathBuf,
    /// Their answers in the judge's format, or - for standard input
    pub answer: PathBuf,
}

#[derive(clap::Args)]
pub struct Compare {
    /// The cases [default: standard input]
    pub file: Option<PathBuf>,
    /// A table of engines, or a row for each case and engine
    #[arg(long, ignore_case = true, default_value = "table")]
    pub format: CompareFormat,
    /// Draw cases answered against time
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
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
    /// Write one case's state graph for Graphviz
    #[arg(long, value_name = "FILE", conflicts_with = "layers_only")]
    pub dot: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SolveFormat {
    Judge,
    Count,
    Steps,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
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
    #[arg(short, long, global = true, ignore_case = true, default_value = "jugs", value_parser = PossibleValuesParser::new(puzzles::NAMES))]
    pub puzzle: String,
    /// bfs, iddfs, dijkstra, astar, idastar, bidirectional, or euclid for jugs; a comma list for compare
    /// [default: idastar for tiles, else bfs; all for compare]
    #[arg(short, long = "engine", global = true, value_name = "ENGINE", value_delimiter = ',')]
    pub engines: Vec<String>,
    /// Threads for batches, layers and tables [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Write each case's statistics to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Expand at most this many states for a case
    #[arg(long, global = true, value_name = "N", help_heading = "Limits")]
    max_nodes: Option<u64>,
    /// Search a case for at most this long, such as 2s or 500ms [default: none; 5s for compare]
    #[arg(long, global = true, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = "Limits")]
    pub max_time: Option<Duration>,
    /// Keep the whole process within this much memory
    #[arg(long, global = true, value_name = "BYTES", default_value = "2GiB", help_heading = "Limits")]
    max_memory: ByteSize,
    /// The table of iddfs and idastar; 0 for the textbook algorithms [default: 128MiB]
    #[arg(long, global = true, value_name = "BYTES", help_heading = "Limits")]
    table_size: Option<ByteSize>,
    #[command(flatten)]
    pub tiles: TileOptions,
}

impl Args {
    /// Refuses options that would otherwise be ignored.
    pub fn validate(&self) -> anyhow::Result<()> {
        let Options { puzzle, engines, tiles, .. } = &self.options;
        ensure!(
            self.command.is_none() || (self.file.is_none() && self.format.is_none()),
            "the file and --format belong after the command's name"
        );
        ensure!(
            puzzle.eq_ignore_ascii_case("tiles") || *tiles == TileOptions::default(),
            "--goal, --width and --heuristic need --puzzle tiles"
        );
        match self.command {
            Some(Command::Compare(_)) => {}
            Some(Command::Explore(_)) => ensure!(engines.is_empty(), "explore takes no --engine"),
            _ => ensure!(engines.len() <= 1, "only compare takes several engines"),
        }
        Ok(())
    }
}

impl Options {
    /// What `--max-memory` leaves for tables and searches, after the program and its buffers.
    pub fn working_memory(&self) -> usize {
        let limit = bytes(self.max_memory);
        limit - (limit / 4).min(8 << 20)
    }

    /// The limits for searches, while a puzzle's tables hold `table_bytes`.
    pub fn limits(&self, table_bytes: usize) -> Limits {
        let mut limits = Limits::default().memory(self.working_memory().saturating_sub(table_bytes));
        if let Some(nodes) = self.max_nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time) = self.max_time {
            limits = limits.time(time);
        }
        if let Some(size) = self.table_size {
            limits = limits.table_size(bytes(size));
        }
        limits
    }
}

fn bytes(size: ByteSize) -> usize {
    usize::try_from(size.as_u64()).unwrap_or(usize::MAX)
}
