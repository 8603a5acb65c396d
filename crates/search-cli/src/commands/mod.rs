//! The commands, for any puzzle.

mod compare;
mod explore;
mod solve;
mod verify;

use anyhow::{Context, Result};
use search_core::{Engine, Limits};

use crate::args::{Args, Command, Options, SolveFormat};
use crate::console::Console;
use crate::input::Input;
use crate::puzzles::Kit;

pub fn run<K: Kit>(args: &Args, console: &mut Console) -> Result<()> {
    let job = Job { kit: K::default(), options: &args.options, console };
    match &args.command {
        None => job.solve(Input::new(args.file.as_deref()), args.format.unwrap_or(SolveFormat::Judge)),
        Some(Command::Verify(args)) => job.verify(args),
        Some(Command::Compare(args)) => job.compare(args),
        Some(Command::Explore(args)) => job.explore(args),
    }
}

/// One run of the program.
struct Job<'a, K> {
    kit: K,
    options: &'a Options,
    console: &'a mut Console,
}

type EngineFor<K> = &'static dyn Engine<<K as Kit>::Puzzle>;

impl<K: Kit> Job<'_, K> {
    /// The one engine of `solve` and `verify`.
    fn engine(&self) -> Result<EngineFor<K>> {
        self.engine_named(self.options.engines.first().map_or(K::DEFAULT_ENGINE, String::as_str))
    }

    fn engine_named(&self, name: &str) -> Result<EngineFor<K>> {
        K::engines().named(name.trim()).with_context(|| format!("for {}", self.options.puzzle))
    }

    /// Refuses an engine that was asked for and cannot run.
    fn require(&self, engine: EngineFor<K>, case: &K::Puzzle) -> Result<()> {
        engine
            .applies_to(case)
            .with_context(|| format!("{} cannot search {}", engine.name(), self.options.puzzle))
    }

    /// Builds the tables that `engines` need for `cases`, and gives the bytes that tables hold.
    fn prepare(&mut self, engines: &[EngineFor<K>], cases: &mut [K::Puzzle]) -> Result<usize> {
        if engines.iter().any(|engine| engine.uses_estimate()) {
            self.kit.prepare(cases, self.options)
        } else {
            Ok(0)
        }
    }

    fn limits(&self, table_bytes: usize) -> Limits {
        self.console.watch(self.options.limits(table_bytes))
    }
}
