//! How a puzzle is described.

mod adapters;
mod closures;
mod cost;
mod delegate;
mod directed;
mod failure;
mod fingerprint;
#[cfg(feature = "petgraph")]
mod graph;
mod labelled;
mod reference;
mod repriced;
mod slack;
mod source;
mod steps;
mod symmetry;
mod tentative;
mod witness;

use std::hash::Hash;
use std::sync::Mutex;

pub(crate) use adapters::FromStart;
pub use adapters::{
    Adapted, Change, Undoable, WithEstimate, WithEstimates, WithGoal, WithMaxCost, WithMoveRule, WithRanking,
    WithStarts, WithSymmetricHash, WithSymmetry,
};
pub use closures::{Closures, try_unweighted, try_weighted, unweighted, weighted};
pub(crate) use cost::Arithmetic;
pub use cost::{Cost, CostBound, CostKind, Integer, Real};
pub(crate) use delegate::delegate;
pub(crate) use directed::{Directed, Direction, step_costs};
pub use failure::{Failure, Fallible};
pub use fingerprint::Fingerprint;
#[cfg(feature = "petgraph")]
pub use graph::{GraphProblem, GraphStep};
pub use labelled::from_fn;
pub use repriced::Repriced;
pub(crate) use slack::Slack;
pub use slack::compare_costs;
pub use source::Source;
pub(crate) use steps::{passable_steps, priced_steps, safe_estimate, usable};
pub(crate) use symmetry::Sharing;
pub use symmetry::{Keyed, Keying, Merged};
#[cfg(feature = "rayon")]
pub(crate) use tentative::Tentative;
pub(crate) use tentative::end_tentative_calls;
pub(crate) use witness::{Incident, Witness};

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
pub trait Problem<C: Cost = u64> {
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

    /// The cost of a step, 1 by default. A step of infinite real cost is not taken, and a negative cost or a
    /// NaN stops a search by cost that meets it.
    fn cost(&self, _from: &Self::State, _label: &Self::Label) -> C {
        C::of_steps(1)
    }

    /// Whether every step costs 1, so that the estimate is a bound on steps too, which [`Perimeter`](crate::Perimeter)
    /// can use. [`from_fn`] and [`unweighted`] say so.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// The relative rounding error of a real cost or estimate, which decides what totals tie. A problem that
    /// works them out in `f32` gives `f32::EPSILON`.
    fn rounding(&self) -> f64 {
        C::ROUNDING
    }

    /// The most that a solution may cost, as [`with_max_cost`](Self::with_max_cost) sets it.
    fn max_cost(&self) -> Option<C> {
        None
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

    /// Lets engines keep the keys of [`merged_by`](Self::merged_by) without their states. Adapters pass it on.
    #[doc(hidden)]
    fn keying(&self) -> Option<Keying<Self::State, impl Eq + Hash, impl Clone + Eq + Hash>> {
        None::<Keying<Self::State, (), ()>>
    }

    /// `state` without any of those keys, for [`check`](crate::check()).
    #[doc(hidden)]
    fn unkeyed<'a>(&'a self, state: &'a Self::State) -> impl Eq + Hash {
        state
    }

    /// This problem with other costs, in whole numbers. It drops the estimate and the ceiling.
    ///
    /// ```
    /// use search_core::*;
    ///
    /// let reach = from_fn(1_u8, |&n| [(1_u8, n + 1), (9, n * 2)], |&n| n == 8);
    /// let cheapest = Dijkstra.solve(&reach.with_cost(|_from, &price| price.into())).into_solution().unwrap();
    /// assert_eq!(cheapest.labels(), [1; 7]);
    /// ```
    fn with_cost<F>(self, cost: F) -> Repriced<Self, F, C>
    where
        Self: Sized,
        F: Fn(&Self::State, &Self::Label) -> u64,
    {
        Repriced::new(self, cost)
    }

    /// The same with real costs. It also drops `reverse`, since a step of infinite cost is not taken.
    fn with_real_cost<F>(self, cost: F) -> Repriced<Self, F, C>
    where
        Self: Sized,
        F: Fn(&Self::State, &Self::Label) -> f64,
    {
        Repriced::new(self, cost)
    }

    /// The same with costs of whatever [`Cost`] the closure gives, such as a `Duration` or a tuple.
    fn with_any_cost<K: Cost<D>, D: Cost, F>(self, cost: F) -> Repriced<Self, F, C>
    where
        Self: Sized,
        F: Fn(&Self::State, &Self::Label) -> K,
    {
        Repriced::new(self, cost)
    }

    /// This problem without the paths that cost more than `ceiling`, so that `Unsolvable` means that no
    /// solution is within it. Nothing dearer is expanded, so a search ends even on an endless space.
    ///
    /// ```
    /// use search_core::*;
    ///
    /// let line = weighted(0, |&n| [(n + 1, 1.5), (n - 1, 1.5)], |&n| n == 9);
    /// assert_eq!(Dijkstra.solve(&(&line).with_max_cost(12.0)).outcome, Outcome::Unsolvable);
    /// assert_eq!(Dijkstra.solve(&line.with_max_cost(13.5)).solution().unwrap().length(), 9);
    /// ```
    fn with_max_cost<K: CostBound<C>>(self, ceiling: K) -> Adapted<Self, WithMaxCost<C>>
    where
        Self: Sized,
    {
        Adapted { inner: self, change: WithMaxCost { ceiling: ceiling.to_ceiling(), rounding: K::ERROR } }
    }

    /// This problem with an [`estimate`](Self::estimate), in the unit of its costs.
    ///
    /// Where costs are whole numbers a real estimate is rounded down, so it stays a lower bound. Infinity marks
    /// a dead end, and a NaN stops the search.
    fn with_estimate<E: CostBound<C>, F>(self, estimate: F) -> Adapted<Self, WithEstimate<F>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> E,
    {
        Adapted { inner: self, change: WithEstimate::new(estimate) }
    }

    /// The same for a closure that changes what it captures, such as a memo. It is called behind a lock.
    ///
    /// ```
    /// use search_core::*;
    ///
    /// let mut memo = std::collections::HashMap::new();
    /// let line = unweighted(0_u32, |&n| [n + 1, n * 2], |&n| n == 10)
    ///     .with_estimate_mut(|&n| *memo.entry(n).or_insert_with(|| u32::from(n != 10)));
    /// assert_eq!(AStar.solve(&line).solution().unwrap().length(), 5);
    /// ```
    #[allow(clippy::type_complexity, reason = "an alias cannot name the closure's type")]
    fn with_estimate_mut<E: CostBound<C>>(
        self,
        estimate: impl FnMut(&Self::State) -> E,
    ) -> Adapted<Self, WithEstimate<impl Fn(&Self::State) -> E>>
    where
        Self: Sized,
    {
        let estimate = Mutex::new(estimate);
        self.with_estimate(move |state| source::lock(&estimate)(state))
    }

    /// This problem with an estimate of the cost to the goals and one from the starts, which must both be
    /// [consistent](Reverse::has_consistent_estimates). They guide bidirectional A*, so add them after
    /// [`undoable`](Self::undoable).
    fn with_consistent_estimates<E: CostBound<C>, F, G>(
        self,
        to_goal: F,
        from_start: G,
    ) -> Adapted<Self, WithEstimates<F, G>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> E,
        G: Fn(&Self::State) -> E,
    {
        Adapted {
            inner: self,
            change: WithEstimates(WithEstimate::new(to_goal), WithEstimate::new(from_start)),
        }
    }

    /// This problem with these starts in place of its own. It drops the ranking, `reverse` and
    /// `known_unsolvable`, which need cover only what the old starts reach.
    fn with_starts(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Adapted<Self, WithStarts<Self::State>>
    where
        Self: Sized,
    {
        Adapted { inner: self, change: WithStarts(starts.into_iter().collect()) }
    }

    /// This problem with a [`move_rule`](Self::move_rule).
    ///
    /// ```
    /// use search_core::*;
    ///
    /// // The order of presses does not matter, and a second press undoes the first. So press from left to right.
    /// let press = |&lights: &u32| (1..=20).map(move |button| (button, lights ^ (0b11 << (button - 1))));
    /// let row = from_fn(0b1001_0110, press, |&lights| lights == 0)
    ///     .undoable([0])
    ///     .with_move_rule(|last, &button| (button > last).then_some(button));
    /// assert_eq!(Perimeter.solve(&row).solution().unwrap().labels(), [2, 5, 6, 7]);
    /// ```
    fn with_move_rule<F>(self, rule: F) -> Adapted<Self, WithMoveRule<F>>
    where
        Self: Sized,
        F: Fn(u32, &Self::Label) -> Option<u32>,
    {
        Adapted { inner: self, change: WithMoveRule(rule) }
    }

    /// This problem with a [`representative`](Self::representative) of each state, and without any hash for another symmetry.
    fn with_symmetry<F>(self, representative: F) -> Adapted<Self, WithSymmetry<F>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> Self::State,
    {
        Adapted { inner: self, change: WithSymmetry(representative) }
    }

    /// This problem with a [`symmetric_hash`](Self::symmetric_hash). It goes after [`with_symmetry`](Self::with_symmetry).
    ///
    /// ```
    /// use search_core::*;
    ///
    /// // Two heaps, whose order does not matter.
    /// let take = |&(a, b): &(u64, u64)| [("left", (a / 2, b)), ("right", (a, b / 2))];
    /// let heaps = from_fn((9, 20), take, |&heaps| heaps == (0, 0))
    ///     .with_symmetry(|&(a, b)| (a.min(b), a.max(b)))
    ///     .with_symmetric_hash(|&(a, b)| a.pow(3) + b.pow(3));
    /// assert!(check(&heaps).is_ok());
    /// ```
    fn with_symmetric_hash<F>(self, hash: F) -> Adapted<Self, WithSymmetricHash<F>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> u64,
    {
        Adapted { inner: self, change: WithSymmetricHash(hash) }
    }

    /// This problem with another goal test. It drops the estimate, the symmetry, `reverse` and `known_unsolvable`.
    fn with_goal<F>(self, is_goal: F) -> Adapted<Self, WithGoal<F>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> bool,
    {
        Adapted { inner: self, change: WithGoal(is_goal) }
    }

    /// This problem with a [`Ranking`]: `rank` gives each reachable state its own number below `count`.
    fn with_ranking<F>(self, count: usize, rank: F) -> Adapted<Self, WithRanking<F>>
    where
        Self: Sized,
        F: Fn(&Self::State) -> usize,
    {
        Adapted { inner: self, change: WithRanking { count, rank } }
    }

    /// This problem with the promise that every step can be undone by a step, and that these are all its
    /// goals. That gives it a [`reverse`](Self::reverse), for bidirectional search.
    ///
    /// What relies on the promise tests it on the first steps from the starts, and stops if it is broken
    /// there. [`check`](crate::check()) tests it on the whole space.
    fn undoable(self, goals: impl IntoIterator<Item = Self::State>) -> Adapted<Self, Undoable<Self::State>>
    where
        Self: Sized,
    {
        Adapted { inner: self, change: Undoable(goals.into_iter().collect()) }
    }

    /// This problem with symmetric states, those of equal `key`, searched only once. It drops the ranking, the move rule and the
    /// representatives.
    ///
    /// States of one key must be alike as goals, and have steps of the same costs to the same keys. A solution
    /// still has the real states, and labels that can be played from the real start. [`check`](crate::check())
    /// tests the key, on the real states.
    ///
    /// A search for one solution keeps only the key of a state that it has expanded, unless the state is plain and
    /// little larger than that. So a small key saves memory, even if it merges nothing. Adapters keep that and the test
    /// of the key, but a wrapper of your own hides both, so call this on the wrapper.
    ///
    /// ```
    /// use search_core::*;
    ///
    /// let raise = |&heights: &[u8; 2]| [(0, [heights[0] + 1, heights[1]]), (1, [heights[0], heights[1] + 1])];
    /// let towers = from_fn([0, 1], raise, |heights| *heights == [2, 2]).merged_by(|&[a, b]| [a.min(b), a.max(b)]);
    /// assert_eq!(Bfs.solve(&towers).solution().unwrap().labels(), [0, 0, 1]);
    /// ```
    fn merged_by<K: Clone + Eq + Hash, F>(self, key: F) -> Merged<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> K,
    {
        Merged { inner: self, key, sharing: Sharing::Symmetric }
    }

    /// This problem [`merged_by`](Self::merged_by) a 128-bit hash, so that 16 bytes stand for an expanded state, whatever
    /// it owned. Plain states of up to that size only grow. Model checkers call that hash compaction. It drops the ranking.
    ///
    /// Two states with one fingerprint count as one, so the search could miss the best solution, or all. Among `n`
    /// states that were not made to collide, the odds of that are about `n² / 2¹²⁹`: 1 in 10²⁰ for two billion.
    ///
    /// `Hash` must read the whole state, as a derived one does. [`check`](crate::check()) on the
    /// fingerprinted problem finds one that does not, among the states that it visits.
    ///
    /// ```
    /// use search_core::*;
    ///
    /// let grow = |word: &String| ['a', 'b'].map(|letter| (letter, format!("{word}{letter}")));
    /// let words = from_fn(String::new(), grow, |word| word == "abba").fingerprinted();
    /// let best = Bfs.solve(&words).into_solution().unwrap();
    /// assert_eq!(*best.states()[3], "abb");
    /// ```
    #[allow(clippy::type_complexity, reason = "users can name it without an alias")]
    fn fingerprinted(self) -> Merged<Self, fn(&Self::State) -> Fingerprint>
    where
        Self: Sized,
    {
        Merged { inner: self, key: Fingerprint::of, sharing: Sharing::Equal }
    }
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

impl<S, R: Ranking<S> + ?Sized> Ranking<S> for &R {
    fn count(&self) -> usize {
        R::count(self)
    }

    #[inline(always)]
    fn rank(&self, state: &S) -> usize {
        R::rank(self, state)
    }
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
/// States that no start can reach may be listed or left out, unless it says that it [is complete](Self::is_complete).
pub trait Reverse<S, C: Cost = u64> {
    /// The goal states.
    fn goals(&self) -> impl IntoIterator<Item = S>;

    /// Calls `emit` with each state that has a step to `state`.
    fn predecessors(&self, state: &S, emit: impl FnMut(S));

    /// The least cost of a step from a predecessor `from` to `to`. Without it, a backward search by cost
    /// finds that out from the successors of `from`, which is several times slower.
    fn step_cost(&self, _from: &S, _to: &S) -> Option<C> {
        None
    }

    /// A lower bound on the cost from the nearest start to `state`, for a backward search by cost.
    fn estimate_from_start(&self, _state: &S) -> C {
        C::ZERO
    }

    /// A consistent estimate to stand in for [`Problem::estimate`] in a search from both ends, where that one is not.
    fn estimate_to_goal(&self, _state: &S) -> Option<C> {
        None
    }

    /// Whether the estimates from the start and to the goal are both consistent: no step makes the one fall, or the other
    /// rise, by more than it costs. [`BidirectionalAStar`](crate::BidirectionalAStar) uses them only then, since
    /// no search could rule out an inconsistency among the steps that it never takes. `check` tests the claim.
    fn has_consistent_estimates(&self) -> bool {
        false
    }

    /// Whether the predecessors are just the successors, as after [`Problem::undoable`]. Engines then test
    /// that on the first steps.
    fn is_undoable(&self) -> bool {
        false
    }

    /// Whether it lists all goals and predecessors, even those that the problem's own starts cannot reach, as it does after
    /// [`Problem::undoable`]. Only then does it serve [other starts](crate::Around::solve_from).
    fn is_complete(&self) -> bool {
        false
    }

    /// What [`Problem::known_unsolvable`] would say of such another `start`. Only a search that is not quickly over asks.
    fn rules_out(&self, _start: &S) -> bool {
        false
    }

    /// Whether the problem's [`Ranking`] may be asked about the goals and all their predecessors, so that the
    /// bidirectional engines can use it. Those that no start reaches may get any number, but must not cause a panic.
    fn can_be_ranked(&self) -> bool {
        self.is_undoable()
    }
}

/// The type of an optional part that a problem does not have.
pub(crate) enum Absent {}

impl<S> Ranking<S> for Absent {
    fn count(&self) -> usize {
        match *self {}
    }

    fn rank(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<S, C: Cost> Reverse<S, C> for Absent {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        []
    }

    fn predecessors(&self, _: &S, _: impl FnMut(S)) {}
}
