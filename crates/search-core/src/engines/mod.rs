//! The built-in engines, and choosing one by name.

mod astar;
mod beam;
pub(crate) mod best_first;
mod bfs;
mod bidirectional;
mod bidirectional_astar;
pub(crate) mod breadth_first;
mod capped;
mod deepening;
#[cfg(feature = "rayon")]
mod helpers;
#[cfg(feature = "rayon")]
mod parallel;
mod perimeter;
pub(crate) mod promises;
mod reach;
mod tiny_bfs;
mod walk;
mod weighted_astar;

use std::ops::Deref;

pub use astar::{AStar, Dijkstra};
pub use beam::{Beam, BeamWork};
pub use best_first::BestFirst;
pub use bfs::{Bfs, BfsWork};
pub use bidirectional::{Bidirectional, BidirectionalWork};
pub use bidirectional_astar::{BidirectionalAStar, Sides};
pub use capped::Capped;
#[cfg(feature = "rayon")]
pub use deepening::ParIdaStar;
pub use deepening::{BatchedIdaStar, Deepening, IdaStar, Iddfs};
#[cfg(feature = "rayon")]
pub use parallel::{ParAStar, ParBfs, ParDijkstra};
pub use perimeter::{Around, Perimeter, PerimeterWork};
#[cfg(feature = "rayon")]
pub use perimeter::{ParPerimeter, SharedPerimeter};
pub use reach::{Reach, Reached};
pub use weighted_astar::WeightedAStar;

use crate::problem::{Cost, Problem, Reverse};
use crate::run::{Engine, Reason, Weight};

/// Implements [`Strategy`](crate::Strategy).
macro_rules! strategy {
    ($engine:ty, $name:literal, $promise:ident, uses_estimate: $informed:literal $(, guarantee: $guarantee:expr)?) => {
        impl crate::Strategy for $engine {
            fn name(&self) -> &'static str {
                $name
            }

            fn promise(&self) -> crate::Promise {
                crate::Promise::$promise
            }

            fn uses_estimate(&self) -> bool {
                $informed
            }

            $(fn guarantee(&self) -> crate::Guarantee {
                ($guarantee)(self)
            })?
        }
    };
}

/// The same for a [`Pausable`](crate::run::Pausable) type, which it also makes an [`Engine`] with `start`.
macro_rules! builtin {
    ($engine:ty, $name:literal, $promise:ident, uses_estimate: $informed:literal $(, applies_to: $applies:path)? $(, guarantee: $guarantee:expr)?) => {
        crate::engines::strategy!($engine, $name, $promise, uses_estimate: $informed $(, guarantee: $guarantee)?);

        impl<C: crate::Cost, P: crate::Problem<C>> crate::Engine<P, C> for $engine {
            #[inline]
            fn search(&self, problem: &P, monitor: &mut crate::Monitor<C>) -> crate::Verdict<P, C> {
                self.run_to_end(problem, monitor)
            }

            fn pausable<'a>(&'a self) -> Option<crate::run::Resume<'a, P, C>>
            where
                P: 'a,
            {
                Some(self.boxed())
            }

            $(fn applies_to(&self, problem: &P) -> Result<(), crate::Reason> {
                $applies(problem)
            })?
        }

        impl $engine {
            /// A search of `problem` that runs as it is [advanced](crate::Search::advance).
            pub fn start<P: crate::Problem<C>, C: crate::Cost>(self, problem: P, limits: &crate::Limits) -> crate::Search<Self, P, C> {
                crate::Search::new(self, problem, limits)
            }
        }
    };
}
use {builtin, strategy};

/// A search without helpers.
pub(crate) struct Alone;

fn needs_reverse<C: Cost>(problem: &impl Problem<C>) -> Result<(), Reason> {
    problem.reverse().map(drop).ok_or(Reason::NotReversible)
}

/// The ranking, if a search from both ends may ask it about the states that it meets on its way back.
fn ranking_of_both_sides<C: Cost, P: Problem<C>>(problem: &P) -> Option<impl crate::Ranking<P::State>> {
    problem.ranking().filter(|_| problem.reverse().is_some_and(Reverse::can_be_ranked))
}

/// Engines to choose from at run time. It dereferences to a slice.
///
/// ```
/// use search_core::{Engines, from_fn};
///
/// let problem = from_fn(1_u32, |&n| [("+1", n + 1), ("×2", n * 2)], |&n| n == 10);
/// let report = Engines::builtin().named("iddfs")?.solve(&problem);
/// assert_eq!(report.solution().unwrap().length(), 4);
/// # Ok::<(), search_core::UnknownEngine>(())
/// ```
#[must_use]
pub struct Engines<'a, P, C = u64>(Vec<&'a dyn Engine<P, C>>);

opaque_debug!([P, C] Engines<'_, P, C>);

/// No engine has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no engine is called '{name}'; expected one of {}", known.join(", "))]
pub struct UnknownEngine {
    name: String,
    known: Vec<&'static str>,
}

impl<'a, C: Cost, P: Problem<C>> Engines<'a, P, C> {
    /// The optimal engines: `bfs`, `iddfs`, `dijkstra`, `astar`, `idastar`, `bidirectional`,
    /// `bidirectional-astar` and `perimeter`.
    pub fn builtin() -> Self {
        Self(vec![&Bfs, &Iddfs, &Dijkstra, &AStar, &IdaStar, &Bidirectional, &BidirectionalAStar, &Perimeter])
    }

    /// Those, and the two that trade quality for time: `weighted-astar`, with weight 2, and `beam`.
    pub fn all() -> Self {
        Self::builtin().with(&WeightedAStar(Weight::TWO)).with(&Beam)
    }

    /// Adds an engine, in place of any that has its name.
    pub fn with(mut self, engine: &'a dyn Engine<P, C>) -> Self {
        self.0.retain(|other| other.name() != engine.name());
        self.0.push(engine);
        self
    }

    /// The engine with this name, in any letter case.
    pub fn named(&self, name: &str) -> Result<&'a dyn Engine<P, C>, UnknownEngine> {
        let found = self.iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownEngine {
            name: name.to_owned(),
            known: self.iter().map(|engine| engine.name()).collect(),
        })
    }
}

impl<'a, P, C> Deref for Engines<'a, P, C> {
    type Target = [&'a dyn Engine<P, C>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
