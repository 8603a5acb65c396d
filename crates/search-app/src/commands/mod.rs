//! The commands, for any puzzle.

mod compare;
mod entrants;
mod explore;
mod group;
mod solve;
mod verify;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_io::InputError;
use search_core::{Cost, Limits, Strategy};

pub use group::{Narrowing, narrowing};

use crate::args::{Args, Command, Options, SolveFormat};
use crate::console::Console;
use crate::input::Input;
use crate::output::Output;
use crate::puzzle::Text;
use crate::{Case, Puzzle};
use group::{Group, Kind};

/// `files` are the values of the puzzle's own options.
pub fn run<P: Case<C>, C: Cost>(
    mut puzzle: Puzzle<P, C>,
    args: &Args,
    files: &[PathBuf],
    console: &mut Console,
) -> Result<()> {
    let read = puzzle.read.take().context("the puzzle has no input format")?;
    let narrow = puzzle.narrowing.take().map(|narrowing| narrowing(args)).transpose()?;
    let kind = Kind::new(puzzle, args)?;
    let (expected, engine) =
        (kind.puzzle.expected.clone(), kind.entrants.first().context("no engine is optimal")?.engine);
    let read = move |text| -> Groups<C> {
        Box::new(read(text).flat_map(move |cases| match cases {
            Ok(cases) => kind.groups(cases, narrow.as_ref()).into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }))
    };
    Job { options: &args.options, files, console, expected, read: Some(Box::new(read)), table_bytes: 0 }
        .run(args, engine)
}

type Groups<C> = Box<dyn Iterator<Item = Result<Box<dyn Group<C>>, InputError>>>;

/// One run of the program.
pub struct Job<'a, C: Cost> {
    options: &'a Options,
    files: &'a [PathBuf],
    console: &'a mut Console,
    /// What a case looks like.
    expected: String,
    read: Option<Box<dyn FnOnce(Text) -> Groups<C>>>,
    /// What the puzzle's tables hold so far.
    table_bytes: usize,
}

impl<C: Cost> Job<'_, C> {
    /// `engine` is the first that will run.
    fn run(self, args: &Args, engine: &dyn Strategy) -> Result<()> {
        match &args.command {
            None => self.solve(Input::new(args.file.as_deref()), args.format.unwrap_or(SolveFormat::Judge)),
            Some(Command::Verify(args)) => self.verify(args, engine),
            Some(Command::Compare(args)) => self.compare(args),
            Some(Command::Explore(args)) => self.explore(args),
            Some(Command::Watch(args)) => self.watch(args),
        }
    }

    /// The cases, in the groups in which they arrive. There is at least one, or an error.
    fn groups<'i>(
        &mut self,
        input: Input<'i>,
    ) -> Result<impl Iterator<Item = Result<Box<dyn Group<C>>>> + use<'i, C>> {
        let text = if input.is_typed() {
            self.console.note(format_args!("type {}", self.expected));
            Text::Typed(input.open()?)
        } else {
            Text::Stored(input.open()?)
        };
        let read = self.read.take().context("the input has been read")?;
        Ok(read(text).map(move |group| group.map_err(|error| input.locate(&error))))
    }

    /// The only case, for `what` that takes just one.
    fn only_case(&mut self, input: Input, what: &str) -> Result<Box<dyn Group<C>>> {
        let mut groups = self.groups(input)?;
        let first = groups.next().context("the input has no case")??;
        if first.len() > 1 || groups.next().transpose()?.is_some() {
            bail!("{what} one case, and the input has more");
        }
        Ok(first)
    }

    fn output(&self, path: &Path, input: Input) -> Result<Output> {
        Output::new(path, input, self.files)
    }

    /// The same for a file whose name must have one of these endings, so that a slip replaces no other.
    fn output_ending_in(&self, endings: &[&str], option: &str, path: &Path, input: Input) -> Result<Output> {
        let has_ending = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        ensure!(
            path.as_os_str() == "-" || endings.iter().any(has_ending),
            "{option} writes {}; expected a name that ends in .{}",
            endings[0].to_uppercase(),
            endings[0]
        );
        self.output(path, input)
    }

    /// The limits of a search, beside the tables.
    fn limits(&self) -> Limits {
        self.console.watch(self.options.limits(self.table_bytes))
    }
}
