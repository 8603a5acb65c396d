//! Pattern databases (Culberson and Schaeffer, 1998): the exact goal distances of a smaller problem, as an
//! estimate for a larger one.

mod blurred;
mod entries;
mod sweep;

use std::sync::atomic::{AtomicU8, AtomicU64};

use super::distances::{Distances, Incoming};
use super::graph::Graph;
use crate::problem::{DEAD_END, Problem, Ranking};
use crate::run::{Limits, Monitor, Reason, Stats};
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
pub struct PatternDatabase<P: Problem, F = fn(&<P as Problem>::State) -> <P as Problem>::State> {
    problem: P,
    blur: Option<F>,
    table: Table<P::State>,
    stats: Stats,
    bytes: usize,
}

enum Table<S> {
    Bytes(Ranked<AtomicU8>),
    /// For distances that a byte cannot hold.
    Words(Ranked<AtomicU64>),
    Hashed(Hashed<S>),
    /// All that the starts reach, for a problem that cannot be searched backwards.
    Mapped(Graph<S>, Distances),
}

impl<P: Problem<State: Send + Sync> + Sync> PatternDatabase<P> {
    /// The table of a smaller problem. The error is the limit that stopped its building.
    ///
    /// With a [`reverse`](Problem::reverse), it is built back from the goals, on all threads of the `rayon` pool
    /// if that feature is on. With a [`ranking`](Problem::ranking) too, which must then cover every state that
    /// has a path to a goal, it takes a byte for each rank, or eight if a distance is above 254. Otherwise it is a
    /// hash table. Without a `reverse` it maps all that the starts reach, as `explore` does.
    pub fn new(problem: P, limits: &Limits) -> Result<Self, Reason> {
        let mut monitor = Monitor::new::<P::State>(limits);
        let table = Table::of(&problem, &mut monitor)?;
        Ok(Self {
            stats: monitor.stats(),
            bytes: limits.memory - monitor.memory.available(),
            problem,
            blur: None,
            table,
        })
    }
}

impl<P: Problem<State: Send + Sync> + Sync, F: Fn(&P::State) -> P::State + Sync> PatternDatabase<P, F> {
    /// The table of `problem` with its states blurred, as by making some pieces all alike.
    ///
    /// The problem needs a [`reverse`](Problem::reverse), which [`undoable`](Problem::undoable) gives, and its
    /// steps must work on blurred states.
    pub fn blurred(problem: P, blur: F, limits: &Limits) -> Result<Self, Reason> {
        let mut monitor = Monitor::new::<P::State>(limits);
        problem.reverse().ok_or(Reason::NotReversible)?;
        let table = Table::of(&Blurred { problem: &problem, blur: &blur }, &mut monitor)?;
        Ok(Self {
            stats: monitor.stats(),
            bytes: limits.memory - monitor.memory.available(),
            problem,
            blur: Some(blur),
            table,
        })
    }
}

impl<P: Problem, F: Fn(&P::State) -> P::State> PatternDatabase<P, F> {
    /// The least cost from `state` to a goal of the small problem, or `u64::MAX` if it has no path there. A
    /// [`blurred`](Self::blurred) table blurs the state first. One that maps what the starts reach gives 0 for
    /// any other state.
    #[inline(always)]
    pub fn estimate(&self, state: &P::State) -> u64 {
        let blurred = self.blur.as_ref().map(|blur| blur(state));
        let state = blurred.as_ref().unwrap_or(state);
        let rank = || self.problem.ranking().map_or(usize::MAX, |ranking| ranking.rank(state)) as u64;
        match &self.table {
            Table::Bytes(table) => table.get(rank(), state).unwrap_or(DEAD_END),
            Table::Words(table) => table.get(rank(), state).unwrap_or(DEAD_END),
            Table::Hashed(table) => table.get(crate::store::hash(state), state).unwrap_or(DEAD_END),
            Table::Mapped(graph, distances) => {
                graph.find(state).map_or(0, |id| distances.get(id).unwrap_or(DEAD_END))
            }
        }
    }

    /// The work that building it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Table<S> {
    fn of<P: Problem<State = S> + Sync>(problem: &P, monitor: &mut Monitor) -> Result<Self, Reason> {
        monitor.confirm(problem)?;
        let table = Self::build(problem, monitor);
        monitor.confirm(problem).and(table)
    }

    fn build<P: Problem<State = S> + Sync>(problem: &P, monitor: &mut Monitor) -> Result<Self, Reason> {
        if problem.reverse().is_none() {
            let (graph, walked) = Graph::of(problem, monitor);
            let incoming = walked.and_then(|()| Incoming::of(&graph, monitor))?;
            let distances =
                Distances::to_goals(&incoming, |id| problem.is_goal(&graph.states()[id]), monitor)?;
            return if distances.overflowed {
                Err(Reason::Overflow)
            } else {
                Ok(Self::Mapped(graph, distances))
            };
        }
        let Some(ranks) = problem
            .ranking()
            .map(|ranking| ranking.count())
            .filter(|&ranks| ranks <= monitor.memory.available())
        else {
            let mut table = Hashed::default();
            return sweep::fill(&mut table, problem, monitor).map(|()| Self::Hashed(table));
        };
        let (mut bytes, available) = (Ranked::new(ranks, monitor)?, monitor.memory.available() + ranks);
        match sweep::fill(&mut bytes, problem, monitor) {
            Err(Reason::Overflow) => {
                drop(bytes);
                monitor.release(available - monitor.memory.available());
                let mut words = Ranked::new(ranks, monitor)?;
                sweep::fill(&mut words, problem, monitor).map(|()| Self::Words(words))
            }
            filled => filled.map(|()| Self::Bytes(bytes)),
        }
    }
}

/// A vector of `len` copies of `blank`, for a table that is read all over. On Linux it asks for huge pages,
/// which spare most misses of the TLB, as a [`PatternDatabase`] does.
pub fn large_table<T: Clone>(len: usize, blank: T) -> Result<Vec<T>, Reason> {
    Monitor::new::<()>(&Limits::default().memory(usize::MAX)).memory.filled(len, blank)
}
