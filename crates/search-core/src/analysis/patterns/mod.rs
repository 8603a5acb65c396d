//! Pattern databases (Culberson and Schaeffer, 1998): the exact goal distances of a smaller problem, as an
//! estimate for a larger one.

mod blurred;
mod entries;
mod sweep;

use std::sync::atomic::{AtomicU8, AtomicU64};

use super::distances::Distances;
use super::graph::Graph;
use crate::engines::promises::{MANY_STEPS, confirm_goal, steps_from, test_steps, test_undoable};
use crate::problem::{Arithmetic, Cost, Problem, Ranking, Reverse, Slack, step_costs};
use crate::run::{Limits, Monitor, Reason, Stats};
use crate::store::Visited;
use blurred::Blurred;
use entries::{Entries, Hashed, Ranked};

/// The least cost to a goal from every state of a small problem, to use in a large one's
/// [`estimate`](Problem::estimate).
///
/// If each step of the large problem is a step of the small one, or no step, and costs no less there, the table
/// never overestimates. The greatest of several such tables is an estimate too. So is their sum, if each step
/// costs something in only one of them. [`check`](crate::check()) finds an estimate that is too high.
///
/// ```
/// use search_core::*;
///
/// // Three dials turn either way. The table knows only the first two.
/// let turn = |&dials: &[u8; 3]| [0, 1, 2, 3, 4, 5].map(|step| {
///     let mut next = dials;
///     next[step / 2] = (next[step / 2] + [1, 9][step % 2]) % 10;
///     (step, next)
/// });
/// let safe = from_fn([3, 8, 5], turn, |dials| *dials == [0; 3]).undoable([[0; 3]]);
/// let table = PatternDatabase::blurred(&safe, |&[a, b, _]| [a, b, 0], &Limits::default())?;
/// assert_eq!(table.estimate(&[3, 8, 5]), 5);
///
/// let guided = (&safe).with_estimate(|dials| table.estimate(dials));
/// assert_eq!(AStar.solve(&guided).solution().unwrap().length(), 10);
/// # Ok::<(), Reason>(())
/// ```
pub struct PatternDatabase<P: Problem<C>, F = NoBlur<<P as Problem>::State>, C: Cost = u64> {
    problem: P,
    blur: Option<F>,
    table: Table<P::State, C>,
    stats: Stats<C>,
    bytes: usize,
}

opaque_debug!([P: Problem<C>, F, C: Cost] PatternDatabase<P, F, C>);

/// How many steps from either end a blur is tested on.
const BLUR_STEPS: usize = 2048;

type NoBlur<S> = fn(&S) -> S;

enum Table<S, C> {
    Bytes(Ranked<AtomicU8>),
    /// For distances that a byte cannot hold.
    Words(Ranked<AtomicU64>),
    Hashed(Hashed<S, C>),
    /// All that the starts reach, for a problem that cannot be searched backwards.
    Mapped(Box<Graph<S, C>>, Distances<C>),
}

impl<P: Problem<C, State: Send + Sync> + Sync, C: Cost> PatternDatabase<P, NoBlur<P::State>, C> {
    /// The table of a smaller problem. The error is the limit that stopped its building.
    ///
    /// With a [`reverse`](Problem::reverse), it is built back from the goals, on all threads of the `rayon` pool
    /// if that feature is on. With a [`ranking`](Problem::ranking) too, which must then cover every state that
    /// has a path to a goal, it takes a byte for each rank, or eight if a distance is real or above 254. Otherwise, and for
    /// costs that are no single number, it is a hash table. Without a `reverse` it maps all that the starts reach, as `explore` does.
    pub fn new(problem: P, limits: &Limits) -> Result<Self, Reason> {
        let mut monitor = Monitor::new::<P::State>(limits);
        test_reverse(&problem, &mut monitor)?;
        let table = Table::of(&problem, &mut monitor)?;
        let (stats, bytes) = (monitor.stats(), limits.memory - monitor.available());
        Ok(Self { problem, blur: None, table, stats, bytes })
    }
}

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync, F: Fn(&P::State) -> P::State + Sync>
    PatternDatabase<P, F, C>
{
    /// The table of `problem` with its states blurred, as by making some pieces all alike.
    ///
    /// The problem needs a [`reverse`](Problem::reverse), which [`undoable`](Problem::undoable) gives. The blur must
    /// lose no step: where a state has a step to another, its blur needs a step that costs no more, to a state with
    /// that other's blur, unless the two blurs are equal. Making pieces alike does that, and rounding a position to
    /// a coarser grid does not. This is tested on the first steps from either end, and the error is then
    /// [`Reason::BadBlur`].
    pub fn blurred(problem: P, blur: F, limits: &Limits) -> Result<Self, Reason> {
        let mut monitor = Monitor::new::<P::State>(limits);
        problem.reverse().ok_or(Reason::NotReversible)?;
        test_reverse(&problem, &mut monitor)?;
        let table = Table::of(&Blurred { problem: &problem, blur: &blur }, &mut monitor)?;
        let (stats, bytes) = (monitor.stats(), limits.memory - monitor.available());
        let database = Self { problem, blur: Some(blur), table, stats, bytes };
        database.test_blur(&mut monitor).map(|()| database)
    }

    /// A blur that loses no step gives a table that falls by no more than a step costs.
    fn test_blur(&self, monitor: &mut Monitor<C>) -> Result<(), Reason> {
        let (problem, reverse) = (&self.problem, self.problem.reverse().ok_or(Reason::NotReversible)?);
        // A table of numbers holds the least of the sums as they were rounded, so their order needs no slack.
        let slack = Slack::of(problem, if C::HAS_LOOSE_ORDER { self.stats.expanded as usize } else { 0 });
        let test = |from: &P::State, to: &P::State, cost: C| {
            let is_lost = slack.surely_exceeds(self.estimate(from), self.estimate(to).saturating_plus(cost));
            if is_lost { Err(Reason::BadBlur) } else { Ok(0) }
        };
        let steps_to = |state: &P::State, most: usize| {
            let mut all = Vec::new();
            reverse.predecessors(state, |previous| all.extend((all.len() < most).then_some(previous)));
            let priced =
                |previous| Ok(step_costs(problem, &previous, state)?.to_target.map(|cost| (previous, cost)));
            all.into_iter().filter_map(|previous| priced(previous).transpose()).collect()
        };
        let list = |state: &P::State, most| steps_from(problem, state, most);
        test_steps(problem.starts(), list, BLUR_STEPS, |_| true, test, monitor)?;
        let test_back = |to: &P::State, from: &P::State, cost| test(from, to, cost);
        test_steps(reverse.goals(), steps_to, BLUR_STEPS, |_| true, test_back, monitor)
    }
}

/// Holds a problem to what it promised with `undoable`, if it did.
fn test_reverse<C: Cost, P: Problem<C>>(problem: &P, monitor: &mut Monitor<C>) -> Result<(), Reason> {
    let goals =
        problem.reverse().filter(|reverse| reverse.is_undoable()).into_iter().flat_map(Reverse::goals);
    goals.into_iter().try_for_each(|goal| confirm_goal(problem, &goal).and_then(|()| monitor.tick()))?;
    test_undoable(problem, MANY_STEPS, &|_| true, monitor)
}

impl<C: Cost, P: Problem<C>, F: Fn(&P::State) -> P::State> PatternDatabase<P, F, C> {
    /// The least cost from `state` to a goal of the small problem, or [`Cost::INFINITY`] if it has no path there. A
    /// [`blurred`](Self::blurred) table blurs the state first. One that maps what the starts reach gives 0 for
    /// any other state.
    #[inline(always)]
    pub fn estimate(&self, state: &P::State) -> C {
        let blurred = self.blur.as_ref().map(|blur| blur(state));
        let state = blurred.as_ref().unwrap_or(state);
        let rank = || self.problem.ranking().map_or(usize::MAX, |ranking| ranking.rank(state)) as u64;
        match &self.table {
            Table::Bytes(table) => table.get(rank(), state).unwrap_or(C::INFINITY),
            Table::Words(table) => table.get(rank(), state).unwrap_or(C::INFINITY),
            Table::Hashed(table) => table.get(crate::store::hash(state), state).unwrap_or(C::INFINITY),
            Table::Mapped(graph, distances) => {
                graph.find(state).map_or(C::ZERO, |id| distances.get(id).unwrap_or(C::INFINITY))
            }
        }
    }

    /// The work that building it took.
    pub fn stats(&self) -> Stats<C> {
        self.stats
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync, C: Cost> Table<S, C> {
    fn of<P: Problem<C, State = S> + Sync>(problem: &P, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        monitor.confirm(problem)?;
        let table = Self::build(problem, monitor);
        monitor.confirm_at_end(problem).and(table)
    }

    fn build<P: Problem<C, State = S> + Sync>(problem: &P, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        if problem.reverse().is_none() {
            let (graph, walked) = Graph::of(problem, None, monitor);
            let (distances, _) = walked.and_then(|()| Distances::of(problem, &graph, monitor))?;
            let is_whole = !distances.overflowed;
            return is_whole.then(|| Self::Mapped(Box::new(graph), distances)).ok_or(Reason::Overflow);
        }
        let ranks = problem.ranking().map(|ranking| ranking.count());
        let Some(ranks) = ranks.filter(|&ranks| C::IS_NUMBER && ranks <= monitor.available()) else {
            let mut table = Hashed(Visited::new());
            return sweep::fill(&mut table, problem, monitor).map(|()| Self::Hashed(table));
        };
        let (before, mut bytes) = (monitor.memory.mark(), Ranked(monitor.memory.zeroed(ranks)?));
        match sweep::fill(&mut bytes, problem, monitor) {
            Err(Reason::Overflow) => {
                drop(bytes);
                monitor.memory.release_to(before);
                let mut words = Ranked(monitor.memory.zeroed(ranks)?);
                sweep::fill(&mut words, problem, monitor).map(|()| Self::Words(words))
            }
            filled => filled.map(|()| Self::Bytes(bytes)),
        }
    }
}
