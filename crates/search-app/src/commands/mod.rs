//! The commands, for any puzzle. This file feeds each its cases.

// Each uses only those before it.
mod job;

mod choices;

mod entrants;

mod kind;

mod answers;
mod results;

mod compare;
mod explore;
mod generate;
mod merge;
mod solve;
mod verify;
mod watch;

mod group;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_io::InputError;
use search_core::{Cost, Strategy};

pub use group::{Narrowing, narrowing};

use crate::args::{Args, Command, Compare, Generate};
use crate::case::Case;
use crate::console::Console;
use crate::draw::Generator;
use crate::input::{Input, Text};
use crate::precompiled::precompiled;
use crate::setup::Setup;
use crate::watch::Quote;
use answers::Answers;
use compare::Comparison;
use entrants::Entrant;
use explore::Exploration;
use generate::Draft;
use group::Group;
use job::Job;
use kind::Kind;
use verify::Verification;

/// So many cases of a file are read ahead by `compare`, to tell how many are left.
const CASES_AHEAD: usize = 2000;

/// Lines that are not yet a case get this share of the memory, and at least a megabyte.
const READING_SHARE: usize = 8;

/// What the program was asked to do.
pub struct Invocation<'a> {
    pub args: &'a Args,
    /// The values of the puzzle's own options.
    pub files: &'a [PathBuf],
    pub console: &'a mut Console,
}

/// A puzzle's input format.
pub struct Reader<P> {
    /// What a case looks like.
    pub expected: String,
    /// It also gets the bytes that lines may take while they are not yet a case.
    pub open: Box<dyn FnOnce(Text, usize) -> CaseStream<P>>,
}

/// The cases of an input, as they arrive.
type CaseStream<P> = Box<dyn Iterator<Item = Result<Batch<P>, InputError>>>;

/// Cases that have arrived together, singly or in groups.
pub struct Batch<P> {
    pub cases: Vec<P>,
    /// The name of each single case.
    pub names: Vec<Option<String>>,
}

pub fn run<P: Case<C>, C: Cost>(
    mut setup: Setup<P, C>,
    reader: Option<Reader<P>>,
    narrowing: Option<Narrowing<P, C>>,
    held_bytes: usize,
    Invocation { args, files, console }: Invocation,
) -> Result<()> {
    let mut job = Job { options: &args.options, files, console, held_bytes, table_bytes: 0, engine_bytes: 0 };
    if let Some(args) = args.saved_rows() {
        let engines: Vec<&dyn Strategy> =
            setup.engines.iter().map(|&engine| engine as &dyn Strategy).collect();
        return merge::saved_rows(args, &engines, &mut job);
    }
    let generator = setup.generator.take();
    let Reader { expected, open } = reader.context("the puzzle has no input format")?;
    let grouping = narrowing.map(|narrowing| narrowing(args)).transpose()?;
    let kind = Kind::new(setup, args)?;
    // The note is about searches that may never end.
    let will_end =
        matches!(args.command, Some(Command::Explore(_))) || kind.entrants.iter().all(Entrant::uses_up_time);
    job.console.slow_note = kind.puzzle.slow_note.filter(|_| !will_end);
    let engine = kind.entrants.first().context("no engine is optimal")?.engine;
    let open = move |text, bytes| -> CaseStream<Box<dyn Group<C>>> {
        Box::new(open(text, bytes).map(move |batch| {
            let Batch { cases, names } = batch?;
            let cases = match &grouping {
                Some(grouping) => grouping(&kind, cases),
                None => vec![group::group(&kind, cases)],
            };
            Ok(Batch { cases, names })
        }))
    };
    precompiled!(dispatcher::<C>())(Reader { expected, open: Box::new(open) }, generator, args, engine, job)
}

type Dispatch<C> = fn(Reader<Box<dyn Group<C>>>, Option<Generator>, &Args, &dyn Strategy, Job) -> Result<()>;

fn dispatcher<C: Cost>() -> Dispatch<C> {
    dispatch
}

/// Runs the command that `args` give. `engine` is the first that will run.
fn dispatch<C: Cost>(
    reader: Reader<Box<dyn Group<C>>>,
    generator: Option<Generator>,
    args: &Args,
    engine: &dyn Strategy,
    mut job: Job,
) -> Result<()> {
    let job = &mut job;
    match &args.command {
        None => {
            let mut answers = Answers::new(args);
            groups(reader, Input::new(args.file.as_deref()), job)?
                .try_for_each(|group| group?.solve(job, &mut answers))
        }
        Some(Command::Verify(args)) => {
            let (input, answers) = (Input::new(Some(&args.input)), Input::new(Some(&args.answer)));
            ensure!(
                input.path().or(answers.path()).is_some(),
                "only one of the two files can be standard input"
            );
            verify::require_optimal(engine, "verify")?;
            let mut groups = groups(reader, input, job)?;
            let mut verification = Verification::new(answers, args.format, engine.promise())?;
            groups.try_for_each(|group| group?.verify(job, &mut verification))?;
            verification.finish(job)
        }
        Some(Command::Compare(args)) => compare(reader, args, job),
        Some(Command::Generate(args)) => {
            if args.exact {
                verify::require_optimal(engine, "--exact")?;
            }
            generate(reader, generator.context("this puzzle cannot generate cases")?, args, job)
        }
        Some(Command::Explore(args)) => {
            let input = Input::new(args.file.as_deref());
            let mut exploration = Exploration::new(args, input, job)?;
            if args.dot.is_some() {
                return only_case(groups(reader, input, job)?, "--dot draws")?.explore(job, &mut exploration);
            }
            groups(reader, input, job)?.try_for_each(|group| group?.explore(job, &mut exploration))
        }
        Some(Command::Watch(args)) => {
            let input = Input::new(args.file.as_deref());
            let output = job.output_ending_in(&["html", "htm"], "--html", &args.html, input)?;
            let (Reader { expected, open }, quote) = (reader, Quote::default());
            let copy = quote.clone();
            let reader = Reader { expected, open: Box::new(move |text, bytes| open(copy.of(text), bytes)) };
            let page = only_case(groups(reader, input, job)?, "watch records")?.watch(job)?;
            job.console.clear();
            output.write(&page.html(&quote)?)
        }
    }
}

fn compare<C: Cost>(reader: Reader<Box<dyn Group<C>>>, args: &Compare, job: &mut Job) -> Result<()> {
    let input = Input::new(args.file.as_deref());
    let mut comparison = Comparison::new(args, input, job)?;
    // A pipe is not read ahead, since its writer may be waiting for a row.
    let ahead = if input.path().is_some_and(Path::is_file) { CASES_AHEAD } else { 1 };
    let (mut batches, mut waiting) = (batches(reader, input, job)?.fuse(), VecDeque::new());
    loop {
        while comparison.waiting < ahead
            && waiting.back().is_none_or(Result::is_ok)
            && let Some(batch) = batches.next()
        {
            comparison.waiting += batch.as_ref().map_or(0, |batch| batch.names.len());
            waiting.push_back(batch);
        }
        let Some(batch) = waiting.pop_front() else { return comparison.finish(job) };
        let Batch { cases: groups, names } = batch?;
        let mut names = names.into_iter();
        for mut group in groups {
            for case in 0..group.len() {
                let mut trial = comparison.next_trial(names.next().flatten(), job);
                group.compare(case, job, &mut comparison, &mut trial)?;
                comparison.add(&trial, job)?;
            }
        }
    }
}

fn generate<C: Cost>(
    reader: Reader<Box<dyn Group<C>>>,
    generator: Generator,
    args: &Generate,
    job: &mut Job,
) -> Result<()> {
    const UNREADABLE: &str = "the generator has not written one case";
    // Typed text gives each case as soon as it ends, without waiting for the next.
    let draft = Draft::default();
    let mut batches = (reader.open)(Text::Typed(Box::new(draft.clone())), usize::MAX);
    let solve = &mut |steps, job: &mut Job| {
        let Batch { mut cases, names } = batches.next().context(UNREADABLE)?.context(UNREADABLE)?;
        ensure!(names.len() == 1, UNREADABLE);
        cases[0].has_length(steps, job)
    };
    generate::cases(args, generator, &draft, solve, job)
}

/// The cases, as they arrive. There is at least one, or an error.
fn batches<'i, G>(
    reader: Reader<G>,
    input: Input<'i>,
    job: &Job,
) -> Result<impl Iterator<Item = Result<Batch<G>>> + use<'i, G>> {
    let text = if input.is_typed() {
        job.console.note(format_args!("type {}", reader.expected));
        Text::Typed(input.open()?)
    } else {
        Text::Stored(input.open()?)
    };
    let stream = (reader.open)(text, (job.options.working_memory() / READING_SHARE).max(1 << 20));
    Ok(stream.map(move |batch| batch.map_err(|error| input.locate(&error))))
}

/// The groups of cases as they arrive, for a command that needs no names.
fn groups<'i, G>(
    reader: Reader<G>,
    input: Input<'i>,
    job: &Job,
) -> Result<impl Iterator<Item = Result<G>> + use<'i, G>> {
    Ok(batches(reader, input, job)?.flat_map(|batch| match batch {
        Ok(batch) => batch.cases.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }))
}

/// The only case, for `what` that takes just one.
fn only_case<C: Cost>(
    mut groups: impl Iterator<Item = Result<Box<dyn Group<C>>>>,
    what: &str,
) -> Result<Box<dyn Group<C>>> {
    let first = groups.next().context("the input has no case")??;
    if first.len() > 1 || groups.next().transpose()?.is_some() {
        bail!(
            "{what} one case, and the input has more; give just one, under its heading if it has one \
             (from a .scen file, `sed -n 5p FILE` picks line 5)"
        );
    }
    Ok(first)
}
