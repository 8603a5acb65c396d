//! What the commands need to know about a puzzle.

use std::fmt::{Debug, Display};
use std::io::Read;

use judge_io::{CaseError, Cases, Format, InputError, Notation};
use search_core::{Engine, Engines, Limits, Problem, Reason};

use crate::style::Style;

/// A [`Problem`] that the commands can show, and share among threads. It is implemented for all that qualify.
pub trait Case:
    Problem<State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static
{
}

impl<P: Problem<State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static> Case for P {}

/// The cases of an input, in the groups in which they arrive.
pub(crate) type Groups<P> = Box<dyn Iterator<Item = Result<Vec<P>, InputError>>>;

/// A reader of cases, and whether someone types them.
pub(crate) enum Text {
    Stored(Box<dyn Read>),
    Typed(Box<dyn Read>),
}

/// A puzzle's input format, engines and looks, to be registered with an [`App`](crate::App).
#[must_use]
pub struct Puzzle<P: Case> {
    pub(crate) name: &'static str,
    pub(crate) expected: String,
    pub(crate) read: Option<Box<dyn FnOnce(Text) -> Groups<P>>>,
    pub(crate) engines: Engines<'static, P>,
    pub(crate) default_engine: &'static str,
    pub(crate) style: Style<P>,
    pub(crate) hint: fn(&P) -> Option<String>,
    /// The first is the default.
    pub(crate) heuristics: Vec<Heuristic<P>>,
}

pub(crate) struct Heuristic<P> {
    pub(crate) name: &'static str,
    pub(crate) prepare: Box<Prepare<P>>,
}

type Prepare<P> = dyn FnMut(&mut P, &Preparation) -> Result<Tables, TableError>;

/// What a heuristic may spend on its tables.
#[non_exhaustive]
pub struct Preparation {
    /// The bytes that all of the puzzle's tables may take together.
    pub memory: usize,
    /// Limits with that memory and the command's progress display, and no others.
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

impl<P: Case> Puzzle<P> {
    /// A puzzle called `name`, whose cases `format` reads.
    ///
    /// It has the built-in engines, with `bfs` as the default, and shows states by their `Debug` form.
    pub fn new(name: &'static str, format: impl Format<Case = P> + 'static) -> Self {
        Self {
            name,
            expected: format.expected(),
            read: Some(Box::new(|text| match text {
                Text::Stored(reader) => Box::new(Cases::new(reader, format)),
                Text::Typed(reader) => Box::new(Cases::typed(reader, format)),
            })),
            engines: Engines::builtin(),
            default_engine: "bfs",
            style: Style::by_debug(),
            hint: |_| None,
            heuristics: Vec::new(),
        }
    }

    /// Adds an engine, in place of any that has its name.
    pub fn engine(self, engine: &'static dyn Engine<P>) -> Self {
        Self { engines: self.engines.with(engine), ..self }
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
        P: Notation,
    {
        Self { style: Style::by_notation(), ..self }
    }

    /// Gives advice to someone who did not expect a case to be impossible.
    pub fn hint(self, hint: fn(&P) -> Option<String>) -> Self {
        Self { hint, ..self }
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
        self.heuristics.push(Heuristic { name, prepare: Box::new(prepare) });
        self
    }
}
