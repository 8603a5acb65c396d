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
pub(crate) mod promises;
mod reach;
mod weighted_astar;

use std::ops::Deref;

pub use astar::{AStar, Dijkstra};
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use bidirectional_astar::BidirectionalAStar;
#[cfg(feature = "rayon")]
pub use deepening::ParIdaStar;
pub use deepening::{IdaStar, Iddfs};
pub use reach::{Reach, Reached};
pub use weighted_astar::WeightedAStar;

use crate::problem::{Cost, Problem, Ranking};
use crate::run::{Engine, Reason, Weight};

/// Makes a [`Pausable`](crate::run::Pausable) type an [`Engine`], and gives it `start`.
macro_rules! builtin {
    ($engine:ty, $name:literal, $promise:ident, uses_estimate: $informed:literal $(, applies_to: $applies:path)? $(, guarantee: $guarantee:expr)?) => {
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

        impl<C: crate::Cost, P: crate::Problem<C>> crate::Engine<P, C> for $engine {
            #[inline]
            fn search(&self, problem: &P, monitor: &mut crate::Monitor<C>) -> crate::Verdict<P, C> {
                self.run_to_end(problem, monitor)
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
use builtin;

fn needs_reverse<C: Cost>(problem: &impl Problem<C>) -> Result<(), Reason> {
    problem.reverse().map(drop).ok_or(Reason::NotReversible)
}

/// A state's rank, as its key in a visited set.
#[inline(always)]
pub(crate) fn rank_key<S>(ranking: impl Ranking<S>) -> impl Fn(&S) -> u64 {
    #[inline(always)]
    move |state| ranking.rank(state) as u64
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

/// No engine has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no engine is called '{name}'; expected one of {}", known.join(", "))]
pub struct UnknownEngine {
    name: String,
    known: Vec<&'static str>,
}

impl<'a, C: Cost, P: Problem<C>> Engines<'a, P, C> {
    /// The optimal engines: `bfs`, `iddfs`, `dijkstra`, `astar`, `idastar`, `bidirectional` and
    /// `bidirectional-astar`.
    pub fn builtin() -> Self {
        Self(vec![&Bfs, &Iddfs, &Dijkstra, &AStar, &IdaStar, &Bidirectional, &BidirectionalAStar])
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
