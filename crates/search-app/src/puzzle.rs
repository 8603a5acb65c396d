//! A puzzle, as a program describes it.

use std::cell::{Cell, RefCell};
use std::{fmt, iter};

use anyhow::Result;
use judge_io::{CaseError, Cases, Format, Notation};
use search_core::plumbing::{SharedLandmarks, SharedPerimeter};
use search_core::{BidirectionalAStar, Cost, Engine, Strategy};

use crate::case::Case;
use crate::commands::{self, Batch, Invocation, Narrowing, Reader, narrowing};
use crate::doubt::Doubt;
use crate::draw::Draw;
use crate::input::Text;
use crate::layout::Layout;
use crate::learning::{ByPuzzle, Learner, Learning, OneMap};
use crate::recording::Recorded;
use crate::setup::{Form, Heuristic, Setup, Suits, Swap};
use crate::style::Style;
use crate::tables::{Preparation, TableError, Tables};

/// A puzzle's input format, engines and looks, to be registered with an [`App`](crate::App).
#[must_use]
pub struct Puzzle<P: Case<C>, C: Cost = u64> {
    pub(crate) setup: Setup<P, C>,
    /// The other type of problem in [`or_as`](Self::or_as) has none.
    pub(crate) reader: Option<Reader<P>>,
    narrowing: Option<Narrowing<P, C>>,
    held_bytes: usize,
}

impl<P: Case<C>, C: Cost> fmt::Debug for Puzzle<P, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("name", &self.setup.basics.name).finish_non_exhaustive()
    }
}

/// A [`Puzzle`] of any type, for a program whose files decide which it is. It is made with `into`.
pub struct AnyPuzzle(pub(crate) Box<dyn FnOnce(Invocation) -> Result<()>>);

impl fmt::Debug for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyPuzzle").finish_non_exhaustive()
    }
}

impl<P: Case<C>, C: Cost> From<Puzzle<P, C>> for AnyPuzzle {
    fn from(Puzzle { setup, reader, narrowing, held_bytes }: Puzzle<P, C>) -> Self {
        Self(Box::new(move |invocation| commands::run(setup, reader, narrowing, held_bytes, invocation)))
    }
}

impl<P: Case<C>, C: Cost> Puzzle<P, C> {
    /// A puzzle called `name`, whose cases `format` reads.
    ///
    /// It has the built-in engines, gives the least cost by `dijkstra`, and shows states by their `Debug` form.
    pub fn new(name: &'static str, format: impl Format<Case = P> + 'static) -> Self {
        Self::with_cheap_steps(name, format).with_parallel_engines()
    }

    /// [`new`](Self::new) for a puzzle whose steps are too cheap to share among threads. Each search stays on one, and the
    /// parallel engines are not compiled.
    #[doc(hidden)]
    pub fn with_cheap_steps(name: &'static str, format: impl Format<Case = P> + 'static) -> Self {
        let reader = Reader {
            expected: format.expected(),
            open: Box::new(|text, bytes| {
                let mut stream = match text {
                    Text::Stored(reader) => Cases::new(reader, format).holding_at_most(bytes),
                    Text::Typed(reader) => Cases::typed(reader, format),
                };
                Box::new(iter::from_fn(move || {
                    let names = |count, stream: &Cases<_, _>| {
                        (0..count).map(|place| stream.name(place).map(str::to_owned)).collect()
                    };
                    Some(stream.next()?.map(|cases| Batch { names: names(cases.len(), &stream), cases }))
                }))
            }),
        };
        Self { reader: Some(reader), ..Self::unread(name) }
    }

    fn unread(name: &'static str) -> Self {
        Self { setup: Setup::new(name), reader: None, narrowing: None, held_bytes: 0 }
    }

    fn with_parallel_engines(mut self) -> Self {
        self.setup.forms = Form::parallel();
        self
    }

    /// Promises that every step costs 1. Then the fewest steps are the least cost, and the default engine is `bfs`,
    /// which is quicker and smaller than `dijkstra`.
    pub fn unit_costs(mut self) -> Self {
        self.setup.basics.has_unit_costs = true;
        self
    }

    /// Promises that the cases differ only in their starts. Then `perimeter` keeps its filters from one to the next, if
    /// their `reverse` [is complete](search_core::Reverse::is_complete).
    pub fn same_goals(mut self) -> Self {
        // Like every other engine, it lasts until the program ends.
        let engine = &*Box::leak(Box::new(SharedPerimeter::default()));
        self.setup.forms.push(Form { engine, suits: Suits::SameGoals });
        self
    }

    /// Promises that all cases have the same steps, as trips on one map do, and adds the engine `landmarks`.
    ///
    /// That builds [`Landmarks`](search_core::Landmarks) for a case with one start, whose `reverse` lists one goal. They cover all that
    /// the cases' starts reach, and all that the listed `states` do. So the list may be empty, but a whole one is quickest. A case that they do not
    /// cover is searched in the memory that they leave, which is at least a quarter.
    pub fn same_steps<I: IntoIterator<Item = P::State>>(self, states: impl Fn() -> I + 'static) -> Self {
        // Like every other engine, it lasts until the program ends.
        let engine = &*Box::leak(Box::new(SharedLandmarks::default()));
        // `watch` has a single case, and so no landmarks.
        self.learning_engine(engine, BidirectionalAStar.name(), OneMap { engine, states })
    }

    /// Adds an engine whose tables all cases share, and which ends by itself, or with `--max-time` improves its answer until then.
    ///
    /// If the engine is chosen, `prepare` gets each case before its search, with the bytes that the tables may take. It builds them
    /// the first time, outside the time limit. Its error ends the command.
    #[doc(hidden)]
    pub fn prepared_engine(
        self,
        engine: &'static dyn Engine<P, C>,
        prepare: impl Fn(&P, usize) -> Result<Tables, CaseError> + 'static,
    ) -> Self {
        self.learning_engine(engine, engine.name(), ByPuzzle { prepare, bytes: Cell::new(0) })
    }

    fn learning_engine(
        self,
        engine: &'static dyn Engine<P, C>,
        watched_as: &'static str,
        learning: impl Learning<P, C> + 'static,
    ) -> Self {
        let mut puzzle = self.special_engine(engine);
        puzzle.setup.learners.push(Learner {
            engine: engine.name(),
            watched_as,
            learning: Box::leak(Box::new(learning)),
        });
        puzzle
    }

    /// The engine to use without `--engine`. `verify` judges in its measure.
    pub fn default_engine(mut self, name: &'static str) -> Self {
        self.setup.basics.default_engine = Some(name);
        self
    }

    /// The engine that `watch` uses without `--engine`, for a puzzle whose default it cannot see at work.
    #[doc(hidden)]
    pub fn watched_engine(mut self, name: &'static str) -> Self {
        self.setup.basics.watched_engine = Some(name);
        self
    }

    /// Counts `bytes` against `--max-memory`, for what all cases share, such as a map.
    pub fn holding(self, bytes: usize) -> Self {
        Self { held_bytes: bytes, ..self }
    }

    /// Holds each case against what its input says of it, such as a published answer. `check` gets the least cost if
    /// the command has proved it, and [`Cost::INFINITY`] for an impossible case.
    pub fn cross_check(mut self, check: fn(&P, Option<C>) -> Option<Doubt>) -> Self {
        self.setup.cross_check = check;
        self
    }

    /// Adds an engine that serves any problem, in place of any that has its name.
    pub fn engine<E: Engine<P, C> + Engine<Recorded<C>, C>>(self, engine: &'static E) -> Self {
        let mut puzzle = self.special_engine(engine);
        puzzle.setup.recorders.engines.push(engine);
        puzzle
    }

    /// The same for an engine that serves only this puzzle. `watch` shows its answer, but cannot see it work.
    pub fn special_engine(mut self, engine: &'static dyn Engine<P, C>) -> Self {
        self.setup.recorders.engines.retain(|other| other.name() != engine.name());
        self.setup.forms.retain(|form| form.engine.name() != engine.name());
        self.setup.learners.retain(|learner| learner.engine != engine.name());
        self.setup.engines = self.setup.engines.with(engine);
        self
    }

    /// Searches each case that `narrow` converts as that other problem, such as one with smaller states.
    /// `set_up` must give it the same engines and heuristics as this puzzle has, and the same ones [instead](Self::heuristic_instead).
    pub fn or_as<Q: Case<C>>(
        self,
        narrow: fn(&P) -> Option<Q>,
        set_up: impl FnOnce(Puzzle<Q, C>) -> Puzzle<Q, C>,
    ) -> Self {
        Self {
            narrowing: Some(narrowing(
                narrow,
                set_up(Puzzle::unread(self.setup.basics.name).with_parallel_engines()).setup,
            )),
            ..self
        }
    }

    /// Shows states by `draw`, on one line or several.
    pub fn picture(mut self, draw: fn(&P, &P::State) -> String) -> Self {
        let style = &mut self.setup.style;
        (style.picture, style.sketch, style.write) = (draw, draw, None);
        self
    }

    /// Shows states and labels by the problem's own [`Notation`].
    pub fn notation(mut self) -> Self
    where
        P: Notation<C>,
    {
        self.setup.style = Style::by_notation();
        self
    }

    /// Gives each state a place on a map or a chart, which `watch` then draws. [`Layout`] has an example.
    ///
    /// `layout` is called before the searches for the background, and after them for the places.
    pub fn layout(mut self, layout: impl Fn(&P) -> Layout<'_, P::State> + 'static) -> Self {
        self.setup.layout = Some(Box::new(layout));
        self
    }

    /// Says in a sentence what a case asks, as the heading of the page of `watch`.
    pub fn question(mut self, question: impl Fn(&P) -> String + 'static) -> Self {
        self.setup.question = Some(Box::new(question));
        self
    }

    /// Gives advice to someone who did not expect a case to be impossible.
    pub fn hint(mut self, hint: fn(&P) -> Option<String>) -> Self {
        self.setup.hint = hint;
        self
    }

    /// Gives advice in the progress line of an optimal search that runs long.
    pub fn slow_hint(mut self, hint: &'static str) -> Self {
        self.setup.slow_hint = Some(hint);
        self
    }

    /// Writes `note` to standard error, terminal or not, once a search has run for ten seconds. It is for a puzzle
    /// whose searches may never end.
    pub fn slow_note(mut self, note: &'static str) -> Self {
        self.setup.slow_note = Some(note);
        self
    }

    /// Offers a value of `--heuristic`. The first one offered is the default.
    ///
    /// `choose` makes a case's [`estimate`](search_core::Problem::estimate) that heuristic.
    pub fn heuristic(self, name: &'static str, choose: impl Fn(&mut P) + 'static) -> Self {
        self.heuristic_with_tables(name, move |case, _| {
            choose(case);
            Ok(Tables::default())
        })
    }

    /// The same for a heuristic that builds tables. `prepare` is called only for engines that use an
    /// estimate, and a progress line shows while it takes long. [`Preparation::charge`] says when its time counts.
    pub fn heuristic_with_tables(
        mut self,
        name: &'static str,
        prepare: impl FnMut(&mut P, &Preparation) -> Result<Tables, TableError> + 'static,
    ) -> Self {
        self.setup.heuristics.push(Heuristic { name, prepare: RefCell::new(Box::new(prepare)) });
        self
    }

    /// Gives `engine` the heuristic `used` wherever the heuristic `asked` is chosen, which it cannot use. Its rows then name the
    /// right one, and no tables are built for it in vain.
    pub fn heuristic_instead(
        mut self,
        engine: &'static str,
        asked: &'static str,
        used: &'static str,
    ) -> Self {
        self.setup.basics.swaps.push(Swap { engine, asked, used });
        self
    }

    /// Gives the puzzle the command `generate`. `case` writes one random case, as the puzzle's format reads it. If that text has a
    /// line end, an empty line is put after it, as [`Blocks`](crate::Blocks) needs.
    ///
    /// ```
    /// use search_app::{Numbers, Puzzle};
    /// use search_core::from_fn;
    ///
    /// let doubling = |from: u64, to: u64| from_fn(from, |&n| [("+1", n + 1), ("×2", n * 2)], move |&n| n == to);
    /// let cases = Numbers::infallible(["from", "to"], move |[from, to]| doubling(from, to));
    /// let puzzle = Puzzle::new("reach", cases).generator(move |draw| {
    ///     let from = draw.number(1..=9);
    ///     let to = match draw.steps() {
    ///         Some(steps) => draw.walk(&doubling(from, from), from, steps.min(50)).end,
    ///         None => draw.number(10..=1000),
    ///     };
    ///     Ok(format!("{from} {to}"))
    /// });
    /// ```
    pub fn generator(mut self, case: impl FnMut(&mut Draw) -> Result<String, CaseError> + 'static) -> Self {
        self.setup.generator = Some(Box::new(case));
        self
    }
}
