//! Landmarks: A* with the triangle inequality, known as ALT (Goldberg and Harrelson, 2005) or as differential heuristics.
//!
//! A landmark is a state whose distance to every other state, or from it, is stored. No way from `a` to `b` costs less than
//! `d(landmark, b) − d(landmark, a)`, or than `d(a, landmark) − d(b, landmark)`. The greatest of these bounds is the estimate.
//!
//! Each file here uses only those above it:
//!
//! - `network.rs` is a copy of the space's steps between numbered states, which can be followed either way.
//! - `reachability.rs` rules out pairs of states that have no route.
//! - `unit.rs` rounds costs down, so that distances are exact in a small number.
//! - `tree.rs` finds the distances in those units.
//! - `choice.rs` chooses a landmark.
//! - `bounds.rs` holds the distances of all landmarks.
//! - `payoff.rs` tells whether they are worth reading.
//! - `table.rs` puts those together, and searches the copy.
//! - `learner.rs` decides when the searches have paid for building any of it.
//! - This file and `batch.rs` give a learner pairs of states, and `shared.rs` gives it whole problems.

#[cfg(feature = "rayon")]
mod batch;
mod bounds;
mod choice;
mod learner;
mod network;
mod payoff;
mod reachability;
mod shared;
mod table;
mod tree;
mod unit;

use web_time::Instant;

use crate::engines::{BidirectionalAStar, Dijkstra};
use crate::problem::adapters::WithEnds;
use crate::problem::{Cost, Problem};
use crate::run::{Claims, Engine, Limits, Monitor, Outcome, Reason, Report, Verdict, verdict_without_search};
use learner::Learner;
pub use shared::{Prepared, SharedLandmarks};

/// Finds the least cost between any two states of one finite space, and gets quicker as it is asked more.
///
/// It needs no estimate from you. The first searches are plain ones, so a few queries never wait. Later it copies the space's steps and
/// picks up to 32 landmarks, whose distances then guide a search from both ends. It builds each of these only once the searches so far
/// have done about as much work. With the copy, most pairs without a route are answered with no search at all.
///
/// ```
/// use search_core::*;
///
/// // Streets on a lattice, of which every tenth is quick.
/// let minutes = |street: u32| if street.is_multiple_of(10) { 1 } else { 4 };
/// let streets = |&(x, y): &(u32, u32)| {
///     let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
///     around.into_iter().filter(|&(x, y)| x < 50 && y < 50).map(move |to| (to, minutes(if to.0 == x { x } else { y })))
/// };
/// let mut town = Landmarks::new(weighted((0, 0), streets, |_| false), &Limits::default());
///
/// let first = town.solve((3, 4), (45, 38));
/// for n in 0..500 {
///     assert!(town.solve((n % 50, n % 47), (n % 43, n % 41)).solution().is_some());
/// }
/// let later = town.solve((3, 4), (45, 38));
/// assert_eq!(later.solution().unwrap().cost(), first.solution().unwrap().cost());
/// assert!(later.stats.expanded < first.stats.expanded / 5);
/// ```
///
/// - A query searches the problem [`with_ends`](Problem::with_ends) of its own. So the problem's goal and estimate are not used, and its
///   ranking, if it has one, must number every state that a query reaches. Its steps must not change.
/// - It copies what the problem's starts reach, and the starts of the first queries. A query from any other state is a plain
///   search, until such queries have paid for a new copy. To have all of a graph from the outset, make each node a start.
/// - Costs must be [whole or real numbers](crate::CostKind). With any others, or in an endless space, every search is a plain one.
/// - Of several equally cheap solutions, which one it gives depends on the queries before.
///
/// The memory limit covers all that it keeps, which is about 170 bytes a state and 24 a step. It makes no copy unless that, and 128 more
/// bytes a state, fit in three quarters of the limit, and drops the copy for good if a query needs its memory. The other limits are for each query. Building
/// reports its [progress](Limits::progress), and is no part of a report's counts.
pub struct Landmarks<P: Problem<C>, C: Cost = u64> {
    problem: P,
    limits: Limits,
    learner: Learner<P::State, C>,
}

opaque_debug!([P: Problem<C>, C: Cost] Landmarks<P, C>);

impl<P: Problem<C>, C: Cost> Landmarks<P, C> {
    /// Queries on the steps of `problem`. This builds nothing yet.
    pub fn new(problem: P, limits: &Limits) -> Self {
        Self { problem, limits: limits.clone(), learner: Learner::default() }
    }

    /// A cheapest solution that leads from the state `from` to the state `to`.
    ///
    /// Under a time limit, building takes only the time that the search has left of it. What that cuts short is tried again later,
    /// so the choice among equally cheap solutions may then depend on the clock.
    pub fn solve(&mut self, from: P::State, to: P::State) -> Report<P::State, P::Label, C> {
        let (query, began) = ((&self.problem).with_ends(from, to), Instant::now());
        let mut report = answer(&self.learner, &query, &self.search_limits());
        if self.is_crowded_out(&report) {
            self.learner.give_up();
            report = answer(&self.learner, &query, &self.limits.after(began.elapsed()));
        }
        self.learner.record(Some(query.from), &(&report.outcome).into(), &report.stats);
        if self.learner.left_in_round() == 0 {
            self.learn(&self.limits.after(began.elapsed()));
        }
        report
    }

    /// A lower bound on the cost between two states, from the landmarks so far. It is [`Cost::INFINITY`] if they show that there is no route.
    pub fn estimate(&self, from: &P::State, to: &P::State) -> C {
        self.learner.table().and_then(|table| table.estimate(from, to)).unwrap_or(C::ZERO)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.learner.bytes()
    }

    /// The problem that it was made with.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn search_limits(&self) -> Limits {
        self.limits.clone().memory(self.limits.memory.saturating_sub(self.bytes()))
    }

    /// Whether a search may have stopped only because the learner holds some of the memory.
    fn is_crowded_out(&self, report: &Report<P::State, P::Label, C>) -> bool {
        matches!(report.outcome, Outcome::Stopped(Reason::Memory)) && self.bytes() > 0
    }

    /// Begins a round, and builds what is due within `limits`.
    fn learn(&mut self, limits: &Limits) {
        self.learner.begin_round(&self.problem, &mut self.problem.starts().into_iter(), limits);
    }
}

/// The report of one query.
fn answer<P: Problem<C>, C: Cost>(
    learner: &Learner<P::State, C>,
    query: &WithEnds<&P, P::State>,
    limits: &Limits,
) -> Report<P::State, P::Label, C> {
    let monitor = &mut Monitor::new::<P::State>(limits);
    let verdict = verdict_without_search(query, Ok(())).unwrap_or_else(|| search(learner, query, monitor));
    Claims::of(&Dijkstra).conclude(query, verdict, monitor)
}

/// Searches with the learner's table if that has the start, and otherwise with the best engine that needs no estimate.
fn search<P: Problem<C>, C: Cost>(
    learner: &Learner<P::State, C>,
    query: &WithEnds<&P, P::State>,
    monitor: &mut Monitor<C>,
) -> Verdict<P, C> {
    match learner.search(query, &query.from, &query.to, monitor) {
        Some(verdict) => verdict,
        None if query.reverse().is_some() => BidirectionalAStar.search(query, monitor),
        None => Dijkstra.search(query, monitor),
    }
}
