//! `shortest`: arguments in, library calls, text out.

mod args;
mod commands;
mod console;
mod heap;
mod input;
mod plot;
mod puzzles;
mod records;
mod survey;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use args::Args;
use console::{Console, Status};

fn main() -> ExitCode {
    heap::return_large_blocks();
    let args = Args::parse();
    let mut console = Console::default();
    if let Err(error) = run(&args, &mut console)
        && !is_closed_pipe(&error)
    {
        console.note(format_args!("{error:#}"));
        console.record(Status::Refused);
    }
    console.finish()
}

fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    args.validate()?;
    let threads = args.options.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    puzzles::run(args, console)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
