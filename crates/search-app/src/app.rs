//! A program: its puzzles, its help, and one run of it.

use std::env;
use std::ffi::OsString;
use std::fmt;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};
use judge_io::CaseError;
use search_core::Cost;

use crate::args::Args;
use crate::case::Case;
use crate::commands::Invocation;
use crate::console::{Console, Status};
use crate::puzzle::{AnyPuzzle, Puzzle};
use crate::setup::Setup;

const EXIT_STATUS: &str = "\
Exit status: 0 every case answered; 1 a wrong answer, or engines disagree;
2 bad input, usage or I/O; 3 a case stopped at a limit.";

/// A command-line program for one or more puzzles.
#[must_use]
pub struct App {
    name: &'static str,
    command: Command,
    examples: Option<&'static str>,
    /// The first is the default.
    puzzles: Vec<Registered>,
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A puzzle, with its types put away.
struct Registered {
    name: &'static str,
    /// Its own options.
    options: Vec<Arg>,
    /// Its input, engines and heuristics, for the help.
    summary: String,
    run: Box<Run>,
}

type Run = dyn FnOnce(&Args, &ArgMatches, &mut Console) -> Result<()>;

/// Makes a puzzle from its options, and from the memory that it may take.
type Make = dyn FnOnce(&ArgMatches, usize) -> Result<AnyPuzzle>;

/// What the help says of a puzzle without options.
fn summary(expected: &str, engines: &[&str], default: &str, heuristics: &[&str]) -> String {
    let summary = format!("input: {expected}\nengines: {} [default: {default}]", engines.join(", "));
    if heuristics.is_empty() { summary } else { format!("{summary}\nheuristics: {}", heuristics.join(", ")) }
}

impl App {
    /// A program that calls itself `name` in its help and its messages.
    pub fn new(name: &'static str) -> Self {
        Self { name, command: Args::command().name(name), examples: None, puzzles: Vec::new() }
    }

    /// The first line of the help.
    pub fn about(self, text: &'static str) -> Self {
        Self { command: self.command.about(text), ..self }
    }

    /// What `--version` prints, such as `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &'static str) -> Self {
        Self { command: self.command.version(version), ..self }
    }

    /// Text for the end of the help.
    pub fn examples(self, text: &'static str) -> Self {
        Self { examples: Some(text), ..self }
    }

    /// Adds a puzzle. The first is the default, and `--puzzle` chooses among several.
    pub fn puzzle<P: Case<C>, C: Cost>(self, puzzle: Puzzle<P, C>) -> Self {
        let Setup { basics, engines, heuristics, .. } = &puzzle.setup;
        let heuristics: Vec<_> = heuristics.iter().map(|heuristic| heuristic.name).collect();
        let expected = puzzle.reader.as_ref().map_or("", |reader| &reader.expected);
        let (name, summary) =
            (basics.name, summary(expected, &engines.names(), basics.default_engine(), &heuristics));
        self.register(name, &summary, |command| command, Box::new(|_, _| Ok(puzzle.into())))
    }

    /// Adds a puzzle with options of its own. `make` is called only if the puzzle is chosen, and its error
    /// ends the program. `summary` describes the puzzle in the help.
    ///
    /// ```no_run
    /// use search_app::{App, Numbers, Puzzle, clap};
    /// use search_core::from_fn;
    ///
    /// #[derive(clap::Args)]
    /// struct Options {
    ///     /// What a step multiplies by
    ///     #[arg(long, default_value = "2")]
    ///     factor: u64,
    /// }
    ///
    /// App::new("reach").puzzle_with("reach", "a case is a number to reach from 1", |Options { factor }| {
    ///     let steps = move |&n: &u64| [("add", n.saturating_add(1)), ("multiply", n.saturating_mul(factor))];
    ///     Ok(Puzzle::new("reach", Numbers::infallible(["n"], move |[to]| from_fn(1, steps, move |&n| n == to))))
    /// }).run();
    /// ```
    pub fn puzzle_with<O: clap::Args, P: Case<C>, C: Cost>(
        self,
        name: &'static str,
        summary: &'static str,
        make: impl FnOnce(O) -> Result<Puzzle<P, C>, CaseError> + 'static,
    ) -> Self {
        self.puzzle_within(name, summary, |options, _| make(options))
    }

    /// The same for a puzzle that loads a large file. `make` also gets the bytes that `--max-memory` leaves, and says
    /// with [`Puzzle::holding`] how many it keeps. It gives a [`Puzzle`], or an [`AnyPuzzle`] if the file decides the type.
    pub fn puzzle_within<O: clap::Args, M: Into<AnyPuzzle>>(
        self,
        name: &'static str,
        summary: &'static str,
        make: impl FnOnce(O, usize) -> Result<M, CaseError> + 'static,
    ) -> Self {
        let make = move |matches: &ArgMatches, memory| {
            let options =
                O::from_arg_matches(matches).map_err(|error| anyhow!("{name}: {}", first_line(&error)))?;
            Ok(make(options, memory).map_err(|error| anyhow!(error))?.into())
        };
        self.register(name, summary, O::augment_args, Box::new(make))
    }

    /// Adds a puzzle, whose own options `add_options` adds to a command.
    fn register(
        mut self,
        name: &'static str,
        summary: &str,
        add_options: fn(Command) -> Command,
        make: Box<Make>,
    ) -> Self {
        // They may stand before or after a subcommand. Those that are required are asked for when the puzzle is made.
        let own = |option: &Arg| {
            option.clone().global(true).required(false).help_heading(format!("Options of {name}"))
        };
        let options: Vec<Arg> = add_options(Command::new(name)).get_arguments().map(own).collect();
        let ids: Vec<_> = options.iter().map(|option| option.get_id().clone()).collect();
        let run = move |args: &Args, matches: &ArgMatches, console: &mut Console| {
            // Any of their values may name a file, which no output must replace.
            let files: Vec<PathBuf> =
                ids.iter().filter_map(|id| matches.get_raw(id.as_str())).flatten().map(Into::into).collect();
            make(matches, args.options.working_memory())?.0(Invocation { args, files: &files, console })
        };
        let summary = format!("  {}", summary.replace('\n', "\n  "));
        self.puzzles.push(Registered { name, options, summary, run: Box::new(run) });
        self
    }

    /// Runs the command that the process's arguments give. Call it once, from `main`, and return the result.
    ///
    /// It sets up the global `rayon` pool.
    pub fn run(self) -> ExitCode {
        let mut console = Console::new(self.name);
        let words: Vec<OsString> = env::args_os().collect();
        let chosen = self.chosen(&words);
        let result = match self.command(chosen).map(|command| command.try_get_matches_from(words)) {
            Err(error) => Err(error),
            Ok(Ok(matches)) => self.run_puzzle(chosen, &matches, &mut console),
            Ok(Err(usage)) => {
                console.record(if usage.use_stderr() { Status::Refused } else { Status::Answered });
                usage.print().map_err(Into::into)
            }
        };
        if let Err(error) = result
            && error
                .downcast_ref::<std::io::Error>()
                .is_none_or(|error| error.kind() != ErrorKind::BrokenPipe)
        {
            console.note(format_args!("{error:#}"));
            console.record(Status::Refused);
        }
        console.finish()
    }

    /// The puzzle that the arguments name. It is needed before they can be parsed, since two puzzles may
    /// have options of the same name.
    fn chosen(&self, words: &[OsString]) -> usize {
        let words: Vec<_> =
            words.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--").collect();
        let name = words.iter().enumerate().rev().find_map(|(at, word)| {
            match word.strip_prefix("--puzzle").or_else(|| word.strip_prefix("-p"))? {
                "" => words.get(at + 1).map(AsRef::as_ref),
                value => Some(value.trim_start_matches('=')),
            }
        });
        name.and_then(|name| self.puzzles.iter().position(|puzzle| puzzle.name.eq_ignore_ascii_case(name)))
            .unwrap_or(0)
    }

    fn command(&self, chosen: usize) -> Result<Command> {
        let own_options = || self.puzzles.iter().flat_map(|puzzle| &puzzle.options);
        // The top of `args.rs` explains why some options of the commands give way to a puzzle's.
        let give_way = |option: Arg| {
            let id = option.get_id().to_string();
            let must = id.contains('-') && own_options().any(|own| shared_name(own, &option).is_some());
            if must { option.long(id) } else { option }
        };
        let command = self.command.clone().mut_subcommands(|subcommand| subcommand.mut_args(give_way));
        // Building adds `--help` and `--version`.
        let mut built = command.clone();
        built.build();
        for puzzle in &self.puzzles {
            let mut built_in = built.get_subcommands().chain([&built]).flat_map(Command::get_arguments);
            if let Some(name) =
                built_in.find_map(|other| puzzle.options.iter().find_map(|own| shared_name(own, other)))
            {
                bail!(
                    "the option {name} of {} is named like a built-in one; the program must rename it",
                    puzzle.name
                );
            }
        }
        let names = PossibleValuesParser::new(self.puzzles.iter().map(|puzzle| puzzle.name));
        let first = self.puzzles.first().map(|puzzle| puzzle.name);
        let mut command = command.mut_arg("puzzle", |option| {
            option.value_parser(names).default_value(first).hide(self.puzzles.len() == 1)
        });
        for option in
            self.puzzles.get(chosen).into_iter().chain(&self.puzzles).flat_map(|puzzle| &puzzle.options)
        {
            if command.get_arguments().all(|other| shared_name(option, other).is_none()) {
                command = command.arg(option.clone());
            }
        }
        let summaries = self.puzzles.iter().map(|puzzle| format!("{}:\n{}", puzzle.name, puzzle.summary));
        let endings: Vec<String> =
            summaries.chain(self.examples.into_iter().chain([EXIT_STATUS]).map(str::to_owned)).collect();
        Ok(command.after_help(endings.join("\n\n")))
    }

    fn run_puzzle(mut self, chosen: usize, matches: &ArgMatches, console: &mut Console) -> Result<()> {
        let args = Args::from_arg_matches(matches)?;
        args.validate()?;
        if chosen >= self.puzzles.len() {
            bail!("no puzzle is registered");
        }
        let puzzle = self.puzzles.remove(chosen);
        for other in &self.puzzles {
            for option in &other.options {
                let id = option.get_id();
                let is_given = matches.try_contains_id(id.as_str()).unwrap_or(false)
                    && matches.value_source(id.as_str()) == Some(clap::parser::ValueSource::CommandLine);
                if is_given && puzzle.options.iter().all(|own| own.get_id() != id) {
                    bail!("--{} needs --puzzle {}", option.get_long().unwrap_or(id.as_str()), other.name);
                }
            }
        }
        // A program that has set up a pool of its own keeps it.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(args.options.threads())
            .use_current_thread()
            .build_global();
        if let Err(error) = pool
            && std::error::Error::source(&error).is_some()
        {
            return Err(anyhow!(error).context("cannot start the threads"));
        }
        (puzzle.run)(&args, matches, console)
    }
}

/// A name that two options share, on the command line or as a field.
fn shared_name(a: &Arg, b: &Arg) -> Option<String> {
    let names = |option: &Arg| -> Vec<String> {
        let longs = option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
        let shorts = option.get_short().into_iter().chain(option.get_all_short_aliases().unwrap_or_default());
        let flags = longs.map(|long| format!("--{long}")).chain(shorts.map(|short| format!("-{short}")));
        flags.chain([format!("field '{}'", option.get_id())]).collect()
    };
    let others = names(b);
    names(a).into_iter().find(|name| others.contains(name))
}

fn first_line(error: &clap::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
}

#[cfg(test)]
mod tests {
    use search_core::from_fn;

    use crate::{App, Numbers, Puzzle};

    fn error<O: clap::Args>() -> String {
        let cases = Numbers::infallible(["n"], |[n]| from_fn(n, |&n| [("stay", n)], |_| true));
        let app = App::new("app").puzzle_with("own", "", |_: O| Ok(Puzzle::new("own", cases)));
        app.command(0).unwrap_err().to_string()
    }

    #[test]
    fn an_option_of_a_command_gives_way_to_a_puzzles_own() {
        #[derive(clap::Args)]
        struct Own {
            #[arg(long)]
            from: u8,
            #[arg(long)]
            seed: u8,
        }
        let cases = Numbers::infallible(["n"], |[n]| from_fn(n, |&n| [("stay", n)], |_| true));
        let app = App::new("app").puzzle_with("own", "", |_: Own| Ok(Puzzle::new("own", cases)));
        let words = "app generate --from 1 --seed 2 --generate-seed 3 --count 4".split(' ');
        let matches = app.command(0).unwrap().try_get_matches_from(words).unwrap();
        assert_eq!([matches.get_one("from"), matches.get_one("seed")], [Some(&1_u8), Some(&2)]);
        assert_eq!(matches.subcommand().unwrap().1.get_one("generate-seed"), Some(&3_u64));
    }

    #[test]
    fn an_option_named_like_a_built_in_one_is_refused() {
        #[derive(clap::Args)]
        struct Long {
            #[arg(long)]
            dot: bool,
        }
        #[derive(clap::Args)]
        struct Short {
            #[arg(short, long)]
            height: u8,
        }
        #[derive(clap::Args)]
        struct Field {
            #[arg(long = "maze")]
            file: String,
        }
        for (error, name) in
            [(error::<Long>(), "--dot"), (error::<Short>(), "-h"), (error::<Field>(), "field 'file'")]
        {
            assert!(
                error.starts_with(&format!("the option {name} of own is named like a built-in one")),
                "{error}"
            );
        }
    }
}
