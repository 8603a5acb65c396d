//! The algorithms, one to a file and on one thread. A folder of the same name holds an algorithm's fast paths and fine points.

pub(crate) mod astar;
mod beam;
pub(crate) mod bfs;
mod bidirectional;
mod bidirectional_astar;
pub(crate) mod ceiling;
mod dfs;
pub(crate) mod idastar;
pub(crate) mod iddfs;
pub(crate) mod promises;
mod reach;
mod second_pass;
pub(crate) mod walk;

pub use astar::{AStar, Approach, Dijkstra, Greedy, WeightedAStar};
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use bidirectional_astar::BidirectionalAStar;
pub use dfs::Dfs;
pub use idastar::{BatchedIdaStar, IdaStar};
pub use iddfs::Iddfs;
pub use reach::{DistanceMap, Reach, Reached};

use crate::problem::{Cost, Problem, Ranking, Reverse, may_exist};
use crate::run::Reason;

/// Implements [`Strategy`](crate::Strategy). A generic engine names its parameters last, as in `for [S: Send]`.
macro_rules! strategy {
    ($engine:ty, $name:literal, $promise:ident, uses_estimate: $informed:literal $(, guarantee: $guarantee:expr)? $(, for [$($generics:tt)*])?) => {
        impl$(<$($generics)*>)? crate::Strategy for $engine {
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

/// Makes an engine of a type that implements [`Pausable`](crate::run::Pausable): it implements `Strategy` and `Engine`, and
/// adds the method `start`.
macro_rules! builtin {
    ($engine:ty, $name:literal, $promise:ident, uses_estimate: $informed:literal $(, applies_to: $applies:path)? $(, is_guided_on: $is_guided:path)? $(, guarantee: $guarantee:expr)?) => {
        crate::engines::strategy!($engine, $name, $promise, uses_estimate: $informed $(, guarantee: $guarantee)?);

        impl<C: crate::Cost, P: crate::Problem<C>> crate::Engine<P, C> for $engine {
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

            $(fn is_guided_on(&self, problem: &P) -> bool {
                $is_guided(problem)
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
pub(crate) use {builtin, strategy};

pub(crate) fn needs_reverse<C: Cost>(problem: &impl Problem<C>) -> Result<(), Reason> {
    problem.reverse().map(drop).ok_or(Reason::NotReversible)
}

/// Runs `search` with a problem's `reverse`. If the problem's type has none, that search is not even compiled.
pub(crate) fn with_reverse<R, T, E: From<Reason>>(
    reverse: Option<&R>,
    search: impl FnOnce(&R) -> Result<T, E>,
) -> Result<T, E> {
    match reverse {
        Some(reverse) if const { may_exist::<R>() } => search(reverse),
        _ => Err(Reason::NotReversible.into()),
    }
}

/// The ranking, if a search from both ends may ask it about the states that it meets on its way back.
fn ranking_of_both_sides<C: Cost, P: Problem<C>>(problem: &P) -> Option<impl Ranking<P::State>> {
    problem.ranking().filter(|_| problem.reverse().is_some_and(Reverse::can_be_ranked))
}
