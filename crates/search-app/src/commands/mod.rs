//! The commands, for any puzzle.

mod compare;
mod explore;
mod solve;
mod verify;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use search_core::{Engine, Limits, Reason};

use crate::args::{Args, Command, Options, SolveFormat};
use crate::console::Console;
use crate::input::Input;
use crate::output::Output;
use crate::puzzle::Text;
use crate::{Case, Preparation, Puzzle, TableError};

/// `files` are the values of the puzzle's own options.
pub fn run<P: Case>(puzzle: Puzzle<P>, args: &Args, files: &[PathBuf], console: &mut Console) -> Result<()> {
    let job = Job { puzzle, options: &args.options, files, console, table_bytes: 0 };
    match &args.command {
        None => job.solve(Input::new(args.file.as_deref()), args.format.unwrap_or(SolveFormat::Judge)),
        Some(Command::Verify(args)) => job.verify(args),
        Some(Command::Compare(args)) => job.compare(args),
        Some(Command::Explore(args)) => job.explore(args),
    }
}

/// One run of the program.
struct Job<'a, P: Case> {
    puzzle: Puzzle<P>,
    options: &'a Options,
    files: &'a [PathBuf],
    console: &'a mut Console,
    /// What the puzzle's tables hold so far.
    table_bytes: usize,
}

type AnyEngine<P> = &'static dyn Engine<P>;

impl<P: Case> Job<'_, P> {
    /// The cases, in the groups in which they arrive. There is at least one, or an error.
    fn cases<'i>(&mut self, input: Input<'i>) -> Result<impl Iterator<Item = Result<Vec<P>>> + use<'i, P>> {
        let text = if input.is_typed() {
            self.console.note(format_args!("type {}", self.puzzle.expected));
            Text::Typed(input.open()?)
        } else {
            Text::Stored(input.open()?)
        };
        let read = self.puzzle.read.take().context("the input has been read")?;
        Ok(read(text).map(move |cases| cases.map_err(|error| input.locate(&error))))
    }

    /// The only case, for `what` that takes just one.
    fn only_case(&mut self, input: Input, what: &str) -> Result<P> {
        let mut cases = Vec::new();
        for group in self.cases(input)? {
            cases.append(&mut group?);
            if cases.len() > 1 {
                bail!("{what} one case, and the input has more");
            }
        }
        cases.pop().context("the input has no case")
    }

    fn output(&self, path: Option<&Path>, input: Input) -> Result<Option<Output>> {
        path.map(|path| Output::new(path, input, self.files)).transpose()
    }

    /// The one engine of `solve` and `verify`.
    fn engine(&self) -> Result<AnyEngine<P>> {
        self.engine_named(self.options.engines.first().map_or(self.puzzle.default_engine, String::as_str))
    }

    fn engine_named(&self, name: &str) -> Result<AnyEngine<P>> {
        self.puzzle.engines.named(name.trim()).with_context(|| format!("for {}", self.puzzle.name))
    }

    /// Refuses an engine that was asked for and cannot run.
    fn require(&self, engine: &dyn Engine<P>, case: &P) -> Result<()> {
        engine
            .applies_to(case)
            .with_context(|| format!("{} cannot search {}", engine.name(), self.puzzle.name))
    }

    /// The places, among the puzzle's heuristics, of those that were asked for or of the default.
    fn heuristics(&self) -> Result<Vec<usize>> {
        let names: Vec<&str> = self.puzzle.heuristics.iter().map(|heuristic| heuristic.name).collect();
        let place = |name: &String| {
            names.iter().position(|other| other.eq_ignore_ascii_case(name.trim())).with_context(
                || match names[..] {
                    [] => format!("{} has no heuristics to choose from", self.puzzle.name),
                    _ => format!("no heuristic is called '{name}'; expected one of {}", names.join(", ")),
                },
            )
        };
        if self.options.heuristics.is_empty() {
            return Ok((0..names.len().min(1)).collect());
        }
        self.options.heuristics.iter().map(place).collect()
    }

    /// Gives `cases` a heuristic, up to the first for which building its tables is stopped.
    fn prepare(&mut self, heuristic: Option<usize>, cases: &mut [P]) -> Result<Option<Unprepared>> {
        let Some(heuristic) = heuristic else { return Ok(None) };
        let memory = self.options.working_memory();
        let preparation =
            Preparation { memory, limits: self.console.watch(Limits::default().memory(memory)) };
        let Self { puzzle, console, table_bytes, .. } = self;
        console.while_busy("building tables", || {
            for (index, case) in cases.iter_mut().enumerate() {
                match (puzzle.heuristics[heuristic].prepare)(case, &preparation) {
                    Ok(tables) => *table_bytes = tables.bytes.max(*table_bytes),
                    Err(TableError::Stopped(reason)) => return Ok(Some(Unprepared { index, reason })),
                    Err(TableError::Refused(error)) => return Err(anyhow!(error)),
                }
            }
            Ok(None)
        })
    }

    /// The limits of a search, beside the tables.
    fn limits(&self) -> Limits {
        self.console.watch(self.options.limits(self.table_bytes))
    }
}

/// A case whose tables could not be built.
#[derive(Clone, Copy)]
struct Unprepared {
    index: usize,
    reason: Reason,
}
