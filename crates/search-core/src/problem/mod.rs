//! How a puzzle is described: the [`Problem`] trait, its costs, and the ways to make and change one.

mod absent;
pub(crate) mod adapters;
mod closures;
mod cost;
mod directed;
mod dominance;
mod failure;
mod forward;
#[cfg(feature = "petgraph")]
pub(crate) mod graph;
mod labelled;
mod ranking;
mod reverse;
mod slack;
pub(crate) mod source;
mod steps;
mod witness;

use std::hash::Hash;

pub(crate) use absent::{Absent, may_exist};
#[allow(clippy::wildcard_imports, reason = "the adapter methods name nearly all of them")]
use adapters::*;
pub use closures::{Closures, try_unweighted, try_weighted, unweighted, weighted};
pub(crate) use cost::Arithmetic;
pub use cost::{Cost, CostBound, CostKind, Integer, Real};
pub(crate) use directed::{Directed, Direction, step_costs};
pub use dominance::Dominance;
pub use failure::{Failure, Fallible};
pub(crate) use forward::forward;
pub use labelled::from_fn;
pub use ranking::{Ranking, rank_by};
pub use reverse::Reverse;
pub(crate) use slack::Slack;
pub use slack::compare_costs;
pub(crate) use steps::{Indirect, passable_steps, priced_steps, safe_estimate, usable};
pub(crate) use witness::{Incident, Witness, failure_of};

/// A puzzle: where it starts, which steps lead where, and when it is solved.
///
/// The first three methods are enough for every engine but those that search from both ends.
/// The others are optional, and engines use what is there. The [crate page](crate) has a complete
/// example, and [`check`](crate::check()) tests an implementation against the promises made here.
///
/// Paths cost `u64`, unless you name another [`Cost`], as in `impl Problem<f64> for Trip`.
///
/// The methods from [`with_cost`](Self::with_cost) on are adapters, as `Iterator` has them. Each gives a problem
/// with one thing changed, and drops whatever that could make false, so add an estimate or a ranking last.
/// Call them on a reference to keep the original.
pub trait Problem<C: Cost = u64>: Sized {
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

    // The optional methods that several engines read.

    /// The cost of a step, 1 by default. A step of infinite real cost is not taken, and a negative cost or a
    /// NaN stops a search by cost that meets it.
    fn cost(&self, _from: &Self::State, _label: &Self::Label) -> C {
        C::of_steps(1)
    }

    /// A lower bound on the cost from `state` to the nearest goal, for A* and IDA*.
    ///
    /// This is the heuristic. It must never overestimate, but need not be consistent. [`Cost::INFINITY`], which
    /// for integers is `u64::MAX`, says that no goal can be reached from `state`, which is then never expanded.
    fn estimate(&self, _state: &Self::State) -> C {
        C::ZERO
    }

    /// A numbering of the states, which lets engines replace hash tables by arrays.
    fn ranking(&self) -> Option<impl Ranking<Self::State>> {
        None::<Absent>
    }

    /// The goals and predecessors, for bidirectional search. A problem that implements [`Reverse`]
    /// returns `Some(self)`.
    fn reverse(&self) -> Option<&impl Reverse<Self::State, C>> {
        None::<&Absent>
    }

    /// Which states make others needless, as [`with_dominance`](Self::with_dominance) sets it. A problem that implements
    /// [`Dominance`] returns `Some(self)`.
    fn dominance(&self) -> Option<impl Dominance<Self::State>> {
        None::<Absent>
    }

    /// The ceiling: the most that a solution may cost, as [`with_max_cost`](Self::with_max_cost) sets it.
    fn max_cost(&self) -> Option<C> {
        None
    }

    /// The relative rounding error of a real cost or estimate, which decides what totals tie. A problem that
    /// works them out in `f32` gives `f32::EPSILON`.
    fn rounding(&self) -> f64 {
        C::ROUNDING
    }

    /// Whether an argument, such as parity, proves that no goal can be reached. Engines then answer
    /// [`Unsolvable`](crate::Outcome::Unsolvable) without a search.
    fn known_unsolvable(&self) -> bool {
        false
    }

    /// What has gone wrong in the problem itself, if anything. It is asked before and after each
    /// search, which is then [`Stopped`](crate::Outcome::Stopped), whatever the engine found.
    ///
    /// A problem that fails during a search should emit no more successors, so that the search ends. The problems and
    /// adapters of this crate also tell the search directly, so a wrapper that forwards the three required methods need not
    /// forward this one.
    fn failure(&self) -> Option<Failure> {
        None
    }

    // The hooks that only perimeter search reads. A newcomer can stop reading here.

    /// Whether every step costs 1, so that the estimate is a bound on steps too, which [`Perimeter`](crate::Perimeter)
    /// can use. [`from_fn`] and [`unweighted`] say so.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// Forbids sequences of steps that [`Perimeter`](crate::Perimeter) need not try, which is known as move pruning.
    ///
    /// `history` is 0 before the first step, and after that whatever this gave for the step before: a number that stands
    /// for the last labels. `None` forbids the step. From any state, it must allow the shortest path to each other
    /// state that comes first in the order of the successors. So of two steps that can be swapped, allow the order in
    /// which they are emitted. [`check`](crate::check()) tests that from the starts, and from the goals if it sees the
    /// whole space. A search tests it near both ends, and stops if it is broken.
    fn move_rule(&self, _history: u32, _label: &Self::Label) -> Option<u32> {
        Some(0)
    }

    /// One of the states that are symmetric to `state`, and the same one for all of them, so that
    /// [`Perimeter`](crate::Perimeter) keeps a single entry. `None` stands for `state` itself.
    ///
    /// Symmetric states must be alike as goals, and their steps must lead to and from symmetric states, which
    /// [`check`](crate::check()) tests. It is used only if the [`Reverse`] [is complete](Reverse::is_complete). Unlike the key of
    /// [`merged_by`](Self::merged_by), it leaves the states as they are, and so goes with a move rule.
    fn representative(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// A number that `state` shares with all states that are equal or [symmetric](Self::representative) to it, and seldom
    /// with others. Give one for every state, or for none.
    ///
    /// [`Perimeter`](crate::Perimeter) then makes few representatives, so give it where it is the quicker of the two. A number
    /// that too many states share costs only time. One that differs between symmetric states can hide the shortest
    /// solution, which only [`check`](crate::check()) finds out.
    fn symmetric_hash(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    // A hook that only saves time.

    /// The label of a step of this `cost`, if all such steps have the same one, as where the label is the cost. A search by cost can
    /// then label its solution without a second call of `successors` for each step, which matters if those calls are slow.
    fn label_of_cost(&self, _cost: C) -> Option<Self::Label> {
        None
    }

    // The hooks that only the problems and adapters of this crate implement.

    /// Whether `state` is sure to be no state of this problem, as a node that its graph lacks. [`with_ends`](Self::with_ends) asks that of its start.
    #[doc(hidden)]
    fn is_unknown_state(&self, _state: &Self::State) -> bool {
        false
    }

    /// How to take the key of [`merged_by`](Self::merged_by) out of a state, so that a search can keep the key alone.
    #[doc(hidden)]
    fn keying(&self) -> Option<Keying<Self::State, impl Eq + Hash, impl Clone + Eq + Hash>> {
        None::<Keying<Self::State, Absent, Absent>>
    }

    /// The real state inside any such keys, by which [`check`](crate::check()) tells merged states apart.
    #[doc(hidden)]
    fn unkeyed<'a>(&'a self, state: &'a Self::State) -> impl Eq + Hash {
        state
    }

    // `with_estimate`, `merged_by` and the other adapters are in `adapters/methods.rs`.
    adapter_methods!();
}
