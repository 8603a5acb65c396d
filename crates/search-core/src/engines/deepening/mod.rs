//! Iterative deepening: IDA*, and IDDFS as IDA* where every step costs 1.
//!
//! Each iteration is a depth-first search of the paths whose total, cost plus estimate, is within a bound.
//! [`bounds`] chooses the bounds. An iteration has two tiers:
//!
//! - [`top`] is the textbook search with a transposition table. It keeps the path, and drops duplicates.
//! - [`subtrees`] takes over at a depth called the horizon. It keeps no path and no table, is several times
//!   as quick for each state, and can be shared among threads. It only tells which subtree has a goal, and
//!   the top then searches that one again for the path.
//!
//! [`horizon`] moves the horizon between iterations, or removes it where the table pays all the way down.

mod bounds;
mod horizon;
mod subtrees;
mod top;

use std::hash::Hash;

use crate::problem::Problem;
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution, heap_bytes};
use bounds::{Bounds, Iteration};
use horizon::Horizon;
use subtrees::{Findings, Subtrees};
use top::{Event, Top};

/// The lower tier holds batches of states, each with a copy of its parent. That does not pay for larger ones.
const LARGEST_BATCHED_STATE: usize = 512;

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search deeper each time. A transposition table of the best depths seen, of at
/// most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that fits it, and
/// so proves `Unsolvable` promptly. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate. It has the same table as
/// [`Iddfs`], and uses it only as deep as that pays. Where many distinct costs would each take an iteration, it
/// raises the bound by as much as doubles the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::builtin!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);
super::builtin!(IdaStar, "idastar", LeastCost, uses_estimate: true);

/// What a bound is a bound on.
trait Measure<P: Problem> {
    const PROMISE: Promise;
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64;
    fn estimate(problem: &P, state: &P::State) -> u64;
}

impl<P: Problem> Measure<P> for Iddfs {
    const PROMISE: Promise = Promise::FewestSteps;

    fn cost(_: &P, _: &P::State, _: &P::Label) -> u64 {
        1
    }

    /// Spares each iteration the expansion of its deepest layer.
    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        u64::from(!problem.is_goal(state))
    }
}

impl<P: Problem> Measure<P> for IdaStar {
    const PROMISE: Promise = Promise::LeastCost;

    #[inline(always)]
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64 {
        problem.cost(from, label)
    }

    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        problem.estimate(state)
    }
}

impl<P: Problem> Pausable<P> for Iddfs {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume::<P, Self>(problem, 1, Subtrees::search::<P, Self>, monitor)
    }
}

impl<P: Problem> Pausable<P> for IdaStar {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        work.resume::<P, Self>(problem, 1, Subtrees::search::<P, Self>, monitor)
    }
}

/// [`IdaStar`] on all threads of the current `rayon` pool.
///
/// It gives the same solution as on one thread, but its counts vary from run to run. Under a node limit it
/// stays on one thread, to keep that exact, and so it does where the table is off or pays all the way down, or a
/// state takes over 512 bytes.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct ParIdaStar;

#[cfg(feature = "rayon")]
impl crate::Strategy for ParIdaStar {
    fn name(&self) -> &'static str {
        "idastar"
    }

    fn promise(&self) -> Promise {
        Promise::LeastCost
    }
}

#[cfg(feature = "rayon")]
impl<P: Problem<State: Send + Sync> + Sync> crate::Engine<P> for ParIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> crate::Verdict<P> {
        let threads = rayon::current_num_threads();
        if threads == 1 || monitor.limits().nodes < u64::MAX {
            return IdaStar.search(problem, monitor);
        }
        let resumed =
            Work::default().resume::<P, IdaStar>(problem, threads, Subtrees::share::<P, IdaStar>, monitor);
        resumed.map_err(Interrupt::into_reason)
    }
}

/// Searches the subtrees that the top has handed over.
type SearchSubtrees<P> =
    fn(&mut Subtrees<<P as Problem>::State>, &P, &mut Iteration, &mut Monitor) -> Result<(), Interrupt>;

pub struct Work<S>(Option<Box<Deepening<S>>>);

impl<S> Default for Work<S> {
    fn default() -> Self {
        Self(None)
    }
}

struct Deepening<S> {
    bounds: Bounds,
    horizon: Horizon,
    iteration: Iteration,
    top: Top<S>,
    subtrees: Subtrees<S>,
    /// What the top last reported. It is acted on once the subtrees before it have been searched.
    event: Option<Event>,
}

impl<S: Clone + Eq + Hash> Work<S> {
    fn resume<P: Problem<State = S>, M: Measure<P>>(
        &mut self,
        problem: &P,
        threads: usize,
        search_subtrees: SearchSubtrees<P>,
        monitor: &mut Monitor,
    ) -> Resumed<P> {
        let search = match &mut self.0 {
            Some(search) => search,
            none => {
                let search = none.insert(Box::new(Deepening::new(problem, threads, monitor)));
                search.begin_iteration::<P, M>(problem, monitor)?;
                search
            }
        };
        loop {
            match search.find_goal::<P, M>(problem, search_subtrees, monitor) {
                Ok(true) => break,
                // The lower tier holds many states at once, and the top alone only one path.
                Err(Interrupt::Stopped(Reason::Memory)) if search.horizon.depth().is_some() => {
                    search.remove_horizon::<P, M>(problem, monitor)?;
                }
                ended => return ended.map(|_| None),
            }
        }
        let path = self.0.take().map(|search| search.top.into_path());
        Ok(path.map(|path| Solution::played(problem, path, M::PROMISE)).transpose()?)
    }
}

impl<S: Clone + Eq + Hash> Deepening<S> {
    fn new(problem: &impl Problem<State = S>, threads: usize, monitor: &Monitor) -> Self {
        // A depth limit needs every path's length and the textbook's bounds, and no table asks for the textbook.
        let is_textbook = monitor.limits().depth.is_some() || monitor.limits().table_size == 0;
        let is_bulky = |start: S| size_of::<S>() + heap_bytes(&start) > LARGEST_BATCHED_STATE;
        let has_tiers = !is_textbook && !problem.starts().into_iter().next().is_some_and(is_bulky);
        let bounds = Bounds::new(!is_textbook);
        Self {
            iteration: bounds.iteration(0),
            bounds,
            horizon: Horizon::new(has_tiers),
            top: Top::new(monitor),
            subtrees: Subtrees::new(threads),
            event: None,
        }
    }

    #[inline(never)]
    fn begin_iteration<P, M>(&mut self, problem: &P, monitor: &mut Monitor) -> Result<(), Interrupt>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        self.iteration = self.bounds.iteration(monitor.stats_at_pause().expanded);
        monitor.proved(self.iteration.proved);
        if M::PROMISE == Promise::FewestSteps {
            monitor.descend(self.iteration.bound as usize)?;
        }
        self.subtrees.begin(&self.horizon, monitor);
        Ok(self.top.begin::<P, M>(problem, &mut self.iteration, self.horizon.depth(), None, monitor)?)
    }

    /// Begins the iteration again, and leaves all from now on to the top.
    fn remove_horizon<P, M>(&mut self, problem: &P, monitor: &mut Monitor) -> Result<(), Interrupt>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        self.subtrees.free(monitor);
        (self.horizon, self.event) = (Horizon::new(false), None);
        self.begin_iteration::<P, M>(problem, monitor)
    }

    /// Runs iterations until the top's path ends in an optimal goal, or it is proved that there is none.
    fn find_goal<P, M>(
        &mut self,
        problem: &P,
        search_subtrees: SearchSubtrees<P>,
        monitor: &mut Monitor,
    ) -> Result<bool, Interrupt>
    where
        P: Problem<State = S>,
        M: Measure<P>,
    {
        loop {
            let event = match self.event {
                Some(event) => event,
                None => *self.event.insert(self.top.search::<P, M>(
                    problem,
                    &mut self.iteration,
                    &mut self.subtrees,
                    monitor,
                )?),
            };
            if self.subtrees.has_work() {
                search_subtrees(&mut self.subtrees, problem, &mut self.iteration, monitor)?;
            }
            self.event = None;
            match (self.subtrees.take_findings(monitor), event) {
                (Findings::GoalUnder(root), _) => {
                    self.top.begin::<P, M>(
                        problem,
                        &mut self.iteration,
                        self.horizon.depth(),
                        Some(root),
                        monitor,
                    )?;
                }
                (Findings::FreeStep, _) => self.remove_horizon::<P, M>(problem, monitor)?,
                (Findings::Nothing, Event::Goal) => return Ok(true),
                (Findings::Nothing, _) if self.iteration.is_over_budget(monitor) => {
                    self.bounds.abandon(&self.iteration);
                    self.begin_iteration::<P, M>(problem, monitor)?;
                }
                (Findings::Nothing, Event::End) => {
                    let expanded = monitor.stats_at_pause().expanded;
                    if !self.bounds.complete(&self.iteration, expanded)? {
                        return Ok(false);
                    }
                    self.horizon.adjust(
                        &self.top.census(),
                        &mut self.subtrees.census,
                        expanded - self.iteration.began,
                    );
                    self.begin_iteration::<P, M>(problem, monitor)?;
                }
                (Findings::Nothing, Event::Break) => {}
            }
        }
    }
}
