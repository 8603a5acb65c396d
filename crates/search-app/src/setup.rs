//! What the commands need to know about a puzzle, apart from its input.

use std::cell::RefCell;

use search_core::{Cost, Engine, Engines, ParAStar, ParBfs, ParDijkstra, ParIdaStar, ParPerimeter, Promise};

use crate::case::Case;
use crate::doubt::Doubt;
use crate::draw::Generator;
use crate::layout::Layout;
use crate::learning::Learner;
use crate::recording::Recorders;
use crate::style::Style;
use crate::tables::{Preparation, TableError, Tables};

pub(crate) struct Setup<P: Case<C>, C: Cost> {
    pub(crate) basics: Basics,
    pub(crate) engines: Engines<'static, P, C>,
    /// Those of them that `watch` can record.
    pub(crate) recorders: Recorders<C>,
    pub(crate) forms: Vec<Form<P, C>>,
    /// The engines that keep tables from one case for the next.
    pub(crate) learners: Vec<Learner<P, C>>,
    pub(crate) style: Style<P, C>,
    pub(crate) layout: Option<Box<LayOut<P, P::State>>>,
    pub(crate) question: Option<Box<Question<P>>>,
    pub(crate) hint: fn(&P) -> Option<String>,
    pub(crate) slow_hint: Option<&'static str>,
    pub(crate) slow_note: Option<&'static str>,
    pub(crate) cross_check: CrossCheck<P, C>,
    /// The first is the default.
    pub(crate) heuristics: Vec<Heuristic<P>>,
    pub(crate) generator: Option<Generator>,
}

/// The part of a setup that does not depend on the puzzle's types.
pub(crate) struct Basics {
    pub(crate) name: &'static str,
    pub(crate) default_engine: Option<&'static str>,
    /// The default of `watch`, if that is another.
    pub(crate) watched_engine: Option<&'static str>,
    /// Whether the puzzle has promised that every step costs 1.
    pub(crate) has_unit_costs: bool,
    pub(crate) swaps: Vec<Swap>,
}

/// An engine cannot use the heuristic that is `asked` for, and has another in its place.
pub(crate) struct Swap {
    pub(crate) engine: &'static str,
    pub(crate) asked: &'static str,
    pub(crate) used: &'static str,
}

type LayOut<P, S> = dyn Fn(&P) -> Layout<'_, S>;
type Question<P> = dyn Fn(&P) -> String;
pub(crate) type CrossCheck<P, C> = fn(&P, Option<C>) -> Option<Doubt>;

/// An engine that gives the solutions of the one that has its name, sooner in some circumstances.
pub(crate) struct Form<P: Case<C>, C: Cost> {
    pub(crate) engine: &'static dyn Engine<P, C>,
    pub(crate) suits: Suits,
}

impl<P: Case<C>, C: Cost> Form<P, C> {
    /// The twins of the built-in engines that use several threads.
    pub(crate) fn parallel() -> Vec<Self> {
        vec![
            Self { engine: &ParBfs, suits: Suits::SpareThreads },
            Self { engine: &ParDijkstra, suits: Suits::SpareThreads },
            Self { engine: &ParAStar, suits: Suits::SpareThreads },
            Self { engine: &ParIdaStar, suits: Suits::AllThreads },
            Self { engine: &ParPerimeter, suits: Suits::AllThreads },
        ]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suits {
    /// There are fewer cases than threads. They run side by side, and get the help of the threads that are left.
    SpareThreads,
    /// There are fewer cases than threads. They run in turn, each on all of them.
    AllThreads,
    /// All cases have the same goals. They run in turn, each with what the earlier ones have learnt.
    SameGoals,
}

pub(crate) struct Heuristic<P> {
    pub(crate) name: &'static str,
    pub(crate) prepare: RefCell<Box<Prepare<P>>>,
}

type Prepare<P> = dyn FnMut(&mut P, &Preparation) -> Result<Tables, TableError>;

impl<P: Case<C>, C: Cost> Setup<P, C> {
    pub(crate) fn new(name: &'static str) -> Self {
        Self {
            basics: Basics {
                name,
                default_engine: None,
                watched_engine: None,
                has_unit_costs: false,
                swaps: Vec::new(),
            },
            engines: Engines::all(),
            recorders: Recorders::new(),
            forms: Vec::new(),
            learners: Vec::new(),
            style: Style::by_debug(),
            layout: None,
            question: None,
            hint: |_| None,
            slow_hint: None,
            slow_note: None,
            cross_check: |_, _| None,
            heuristics: Vec::new(),
            generator: None,
        }
    }
}

impl Basics {
    /// Whether an engine with this `promise` minimises the puzzle's cost.
    pub(crate) fn counts_cost(&self, promise: Promise) -> bool {
        promise == Promise::LeastCost || self.has_unit_costs
    }

    /// An engine that gives the least cost, whatever the estimate is.
    pub(crate) fn least_cost_engine(&self) -> &'static str {
        if self.has_unit_costs { "bfs" } else { "dijkstra" }
    }

    pub(crate) fn default_engine(&self) -> &'static str {
        self.default_engine.unwrap_or(self.least_cost_engine())
    }
}
