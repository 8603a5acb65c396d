//! How a puzzle is described.

mod closures;
#[cfg(feature = "petgraph")]
mod graph;
mod reference;

use std::hash::Hash;

pub use closures::from_fn;
#[cfg(feature = "petgraph")]
pub use graph::{GraphProblem, GraphStep};

/// The [`estimate`](Problem::estimate) of a state from which no goal can be reached.
pub(crate) const DEAD_END: u64 = u64::MAX;

/// A puzzle: where it starts, which steps lead where, and when it is solved.
///
/// The first three methods are enough for every engine but [`Bidirectional`](crate::Bidirectional).
/// The others are optional, and engines use what is there. The [crate page](crate) has a complete
/// example, and [`check`](crate::check()) tests an implementation against the promises made here.
pub trait Problem {
    /// A position. Engines store and compare whole states, so a small `Copy` type is fastest.
    ///
    /// `Eq` and `Hash` may treat symmetric states as one. Solutions are played from the real start, so
    /// their labels and states still follow each other.
    type State: Clone + Eq + Hash;
    /// The name of a step. It is no part of a state's identity.
    type Label: Clone;

    /// The states that a solution may begin in.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a solution may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with the label and result of each step from `state`.
    ///
    /// Every call for a state must emit the same steps in the same order. That order decides
    /// between equally good solutions. No limit can interrupt a call, so each must end.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Label, Self::State));

    /// The cost of a step, 1 by default. Scale real-valued costs to integers, which keeps ties exact.
    fn cost(&self, _from: &Self::State, _label: &Self::Label) -> u64 {
        1
    }

    /// A lower bound on the cost from `state` to the nearest goal, for A* and IDA*.
    ///
    /// This is the heuristic. It must never overestimate, but need not be consistent. `u64::MAX` says
    /// that no goal can be reached from `state`, which is then never expanded.
    fn estimate(&self, _state: &Self::State) -> u64 {
        0
    }

    /// A numbering of the states, which lets engines replace hash tables by arrays.
    fn ranking(&self) -> Option<impl Ranking<Self::State>> {
        None::<Absent>
    }

    /// The goals and predecessors, for bidirectional search. A problem that implements [`Reverse`]
    /// returns `Some(self)`.
    fn reverse(&self) -> Option<&impl Reverse<Self::State>> {
        None::<&Absent>
    }

    /// Whether an argument, such as parity, proves that no goal can be reached. Engines then answer
    /// [`Unsolvable`](crate::Outcome::Unsolvable) without a search.
    fn known_unsolvable(&self) -> bool {
        false
    }

    /// What has gone wrong in the problem itself, if anything. It is asked before and after each
    /// search, which is then [`Stopped`](crate::Outcome::Stopped), whatever the engine found.
    ///
    /// A problem that fails during a search should emit no more successors, so that the search ends.
    fn failure(&self) -> Option<Failure> {
        None
    }
}

/// Why a [`Problem`] cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A start is no state of the problem, such as a node that was removed from its graph.
    #[error("the start is not in the graph")]
    UnknownStart,
}

/// Gives each state that the starts can reach a number of its own in `0..count`.
///
/// Breadth-first search then needs one bit a rank to remember where it has been. Gaps are allowed
/// but cost memory, and engines ignore a ranking too large for their memory limit. Most rankings
/// are made with [`rank_by`].
pub trait Ranking<S> {
    /// One more than the largest rank.
    fn count(&self) -> usize;

    /// The number of `state`.
    fn rank(&self, state: &S) -> usize;
}

/// A [`Ranking`] made from its count and a function.
///
/// ```
/// use search_core::{Ranking, rank_by};
///
/// let squares = rank_by(64, |&(row, column): &(usize, usize)| row * 8 + column);
/// assert_eq!(squares.rank(&(7, 7)), 63);
/// ```
pub fn rank_by<S>(count: usize, rank: impl Fn(&S) -> usize) -> impl Ranking<S> {
    RankBy { count, rank }
}

struct RankBy<F> {
    count: usize,
    rank: F,
}

impl<S, F: Fn(&S) -> usize> Ranking<S> for RankBy<F> {
    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn rank(&self, state: &S) -> usize {
        (self.rank)(state)
    }
}

/// A problem seen from its goals. [`Problem::reverse`] hands it to the engines.
///
/// Steps need no inverse: emptying a jug cannot be undone, yet an empty jug has predecessors.
/// States that no start can reach may be listed or left out.
pub trait Reverse<S> {
    /// The goal states.
    fn goals(&self) -> impl IntoIterator<Item = S>;

    /// Calls `emit` with each state that has a step to `state`.
    fn predecessors(&self, state: &S, emit: impl FnMut(S));
}

/// The type of an optional part that a problem does not have.
enum Absent {}

impl<S> Ranking<S> for Absent {
    fn count(&self) -> usize {
        match *self {}
    }

    fn rank(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<S> Reverse<S> for Absent {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        []
    }

    fn predecessors(&self, _: &S, _: impl FnMut(S)) {}
}
