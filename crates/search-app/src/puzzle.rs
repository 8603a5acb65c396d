//! What the commands need to know about a puzzle.

use std::cell::RefCell;
use std::fmt::{self, Debug, Display};
use std::io::Read;

use judge_io::{CaseError, Cases, Format, InputError, Notation};
use search_core::{BatchedIdaStar, Cost, Engine, Engines, Limits, ParIdaStar, Problem, Reason};

use crate::Recorded;
use crate::commands::{Narrowing, narrowing};
use crate::style::Style;

/// A [`Problem`] that the commands can show, and share among threads. It is implemented for all that qualify.
pub trait Case<C: Cost = u64>:
    Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static
{
}

impl<C: Cost, P: Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static>
    Case<C> for P
{
}

/// The cases of an input, in the groups in which they arrive.
pub(crate) type Groups<P> = Box<dyn Iterator<Item = Result<Vec<P>, InputError>>>;

/// A reader of cases, and whether someone types them.
pub(crate) enum Text {
    Stored(Box<dyn Read>),
    Typed(Box<dyn Read>),
}

/// A puzzle's input format, engines and looks, to be registered with an [`App`](crate::App).
#[must_use]
pub struct Puzzle<P: Case<C>, C: Cost = u64> {
    pub(crate) name: &'static str,
    pub(crate) expected: String,
    pub(crate) read: Option<Box<dyn FnOnce(Text) -> Groups<P>>>,
    pub(crate) engines: Engines<'static, P, C>,
    /// Those of them that `watch` can record.
    pub(crate) recordable: Vec<&'static dyn Engine<Recorded<C>, C>>,
    pub(crate) forms: Vec<Form<P, C>>,
    pub(crate) narrowing: Option<Narrowing<P, C>>,
    pub(crate) slow_hint: Option<&'static str>,
    pub(crate) default_engine: &'static str,
    pub(crate) style: Style<P, C>,
    pub(crate) hint: fn(&P) -> Option<String>,
    /// The first is the default.
    pub(crate) heuristics: Vec<Heuristic<P>>,
}

impl<P: Case<C>, C: Cost> fmt::Debug for Puzzle<P, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("name", &self.name).finish_non_exhaustive()
    }
}

/// An engine that gives the solutions of the one that has its name, sooner in some circumstances.
pub(crate) struct Form<P: Case<C>, C: Cost> {
    pub(crate) engine: &'static dyn Engine<P, C>,
    pub(crate) suits: Suits,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suits {
    /// There are fewer cases than threads.
    IdleThreads,
    /// The estimate is read from tables.
    Tables,
}

pub(crate) struct Heuristic<P> {
    pub(crate) name: &'static str,
    pub(crate) prepare: RefCell<Box<Prepare<P>>>,
}

type Prepare<P> = dyn FnMut(&mut P, &Preparation) -> Result<Tables, TableError>;

/// What a heuristic may spend on its tables.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preparation {
    /// The bytes that all of the puzzle's tables may take together.
    pub memory: usize,
    /// The command's limits, with that memory and its progress display.
    pub limits: Limits,
}

/// What a puzzle's tables hold, once a heuristic has prepared a case. The searches get the rest of the memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tables {
    /// The bytes of all tables so far, for every heuristic of the puzzle.
    pub bytes: usize,
}

/// Why a heuristic could not prepare a case.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// Building was stopped. The case is answered `stopped`, and the next one is tried.
    #[error(transparent)]
    Stopped(#[from] Reason),
    /// It cannot be done with these options. The program ends with this message.
    #[error(transparent)]
    Refused(CaseError),
}

impl<P: Case<C>, C: Cost> Puzzle<P, C> {
    /// A puzzle called `name`, whose cases `format` reads.
    ///
    /// It has the built-in engines, with `bfs` as the default, and shows states by their `Debug` form.
    pub fn new(name: &'static str, format: impl Format<Case = P> + 'static) -> Self {
        let expected = format.expected();
        let read = |text| -> Groups<P> {
            match text {
                Text::Stored(reader) => Box::new(Cases::new(reader, format)),
                Text::Typed(reader) => Box::new(Cases::typed(reader, format)),
            }
        };
        Self { expected, read: Some(Box::new(read)), ..Self::unread(name) }
    }

    fn unread(name: &'static str) -> Self {
        Self {
            name,
            expected: String::new(),
            read: None,
            engines: Engines::all(),
            recordable: Engines::all().to_vec(),
            forms: vec![
                Form { engine: &ParIdaStar, suits: Suits::IdleThreads },
                Form { engine: &BatchedIdaStar, suits: Suits::Tables },
            ],
            narrowing: None,
            slow_hint: None,
            default_engine: "bfs",
            style: Style::by_debug(),
            hint: |_| None,
            heuristics: Vec::new(),
        }
    }

    /// Adds an engine that serves any problem, in place of any that has its name.
    pub fn engine<E: Engine<P, C> + Engine<Recorded<C>, C>>(self, engine: &'static E) -> Self {
        let mut puzzle = self.special_engine(engine);
        puzzle.recordable.push(engine);
        puzzle
    }

    /// The same for an engine that serves only this puzzle. `watch` shows its answer, but cannot see it work.
    pub fn special_engine(mut self, engine: &'static dyn Engine<P, C>) -> Self {
        self.recordable.retain(|other| other.name() != engine.name());
        self.forms.retain(|form| form.engine.name() != engine.name());
        Self { engines: self.engines.with(engine), ..self }
    }

    /// Searches each case that `narrow` converts as that other problem, such as one with smaller states.
    /// `set_up` must give it the same engines and heuristics as this puzzle has.
    pub fn or_as<Q: Case<C>>(
        self,
        narrow: fn(&P) -> Option<Q>,
        set_up: impl FnOnce(Puzzle<Q, C>) -> Puzzle<Q, C>,
    ) -> Self {
        Self { narrowing: Some(narrowing(narrow, set_up(Puzzle::unread(self.name)))), ..self }
    }

    /// The engine to use without `--engine`. `verify` judges in its measure, so a puzzle with costs
    /// should name `dijkstra` or `astar`.
    pub fn default_engine(self, name: &'static str) -> Self {
        Self { default_engine: name, ..self }
    }

    /// Shows states by `draw`, on one line or several.
    pub fn picture(mut self, draw: fn(&P, &P::State) -> String) -> Self {
        (self.style.picture, self.style.sketch, self.style.write) = (draw, draw, None);
        self
    }

    /// Shows states and labels by the problem's own [`Notation`].
    pub fn notation(self) -> Self
    where
        P: Notation<C>,
    {
        Self { style: Style::by_notation(), ..self }
    }

    /// Gives advice to someone who did not expect a case to be impossible.
    pub fn hint(self, hint: fn(&P) -> Option<String>) -> Self {
        Self { hint, ..self }
    }

    /// Gives advice in the progress line of an optimal search that runs long.
    pub fn slow_hint(self, hint: &'static str) -> Self {
        Self { slow_hint: Some(hint), ..self }
    }

    /// Offers a value of `--heuristic`. The first one offered is the default.
    ///
    /// `choose` makes a case's [`estimate`](Problem::estimate) that heuristic.
    pub fn heuristic(self, name: &'static str, choose: impl Fn(&mut P) + 'static) -> Self {
        self.heuristic_with_tables(name, move |case, _| {
            choose(case);
            Ok(Tables::default())
        })
    }

    /// The same for a heuristic that builds tables. `prepare` is called only for engines that use an
    /// estimate, outside the searches' time, and a progress line shows while it takes long.
    pub fn heuristic_with_tables(
        mut self,
        name: &'static str,
        prepare: impl FnMut(&mut P, &Preparation) -> Result<Tables, TableError> + 'static,
    ) -> Self {
        self.heuristics.push(Heuristic { name, prepare: RefCell::new(Box::new(prepare)) });
        self
    }
}
