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
use std::marker::PhantomData;

use super::capped::Capped;
use super::promises::confirm_steps;
use crate::problem::{Arithmetic, Cost, Problem, Slack, passable_steps};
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

/// A problem in which every step costs 1.
struct ByStep<'a, P, C>(&'a P, PhantomData<C>);

impl<P, C> Clone for ByStep<'_, P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, C> Copy for ByStep<'_, P, C> {}

impl<C: Cost, P: Problem<C>> Problem for ByStep<'_, P, C> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        passable_steps(self.0, state, emit);
    }

    /// Spares each iteration the expansion of its deepest layer.
    #[inline(always)]
    fn estimate(&self, state: &P::State) -> u64 {
        u64::from(!self.is_goal(state))
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Iddfs {
    type Work = (Work<P::State, u64>, Option<Box<Capped<P::State, C>>>);

    fn resume(
        &self,
        (work, capped): &mut Self::Work,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        if problem.max_cost().is_some() {
            return capped.get_or_insert_default().solve(problem, monitor);
        }
        let announce = |steps, monitor: &mut Monitor<C>| {
            monitor.proved_steps(steps as usize);
            monitor.descend(steps as usize)
        };
        let task = Task {
            problem: ByStep(problem, PhantomData),
            threads: 1,
            search_subtrees: Subtrees::search,
            announce,
        };
        let path = work.resume(&task, monitor)?;
        Ok(path.map(|path| Solution::played(problem, path, Promise::FewestSteps)).transpose()?)
    }
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for IdaStar {
    type Work = Work<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        work.resume_by_cost(problem, 1, Subtrees::search, monitor)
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
impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> crate::Engine<P, C> for ParIdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> crate::Verdict<P, C> {
        let threads = rayon::current_num_threads();
        if threads == 1 || monitor.limits().nodes < u64::MAX {
            return IdaStar.search(problem, monitor);
        }
        let resumed = Work::default().resume_by_cost(problem, threads, Subtrees::share, monitor);
        resumed.map_err(Interrupt::into_reason)
    }
}

/// Searches the subtrees that the top has handed over.
type SearchSubtrees<P, A, C> = fn(
    &mut Subtrees<<P as Problem<A>>::State, A>,
    P,
    &mut Iteration<A>,
    &mut Monitor<C>,
) -> Result<(), Interrupt>;

/// What one search is about. Its bounds are of type `A`, and those of its monitor of type `C`.
struct Task<P: Problem<A>, A: Cost, C> {
    /// A reference or a [`ByStep`]. The loops get it by value, which lets them keep its fields in registers.
    problem: P,
    threads: usize,
    search_subtrees: SearchSubtrees<P, A, C>,
    /// Tells the monitor what is proved as an iteration begins.
    announce: fn(A, &mut Monitor<C>) -> Result<(), Reason>,
}

pub struct Work<S, A>(Option<Box<Deepening<S, A>>>);

impl<S, A> Default for Work<S, A> {
    fn default() -> Self {
        Self(None)
    }
}

struct Deepening<S, A> {
    bounds: Bounds<A>,
    horizon: Horizon,
    iteration: Iteration<A>,
    top: Top<S, A>,
    subtrees: Subtrees<S, A>,
    /// What the top last reported. It is acted on once the subtrees before it have been searched.
    event: Option<Event>,
    /// The steps of a path for which the slack allows.
    covered_steps: usize,
}

impl<S: Clone + Eq + Hash, A: Cost> Work<S, A> {
    fn resume_by_cost<P: Problem<A, State = S> + Copy>(
        &mut self,
        problem: P,
        threads: usize,
        search_subtrees: SearchSubtrees<P, A, A>,
        monitor: &mut Monitor<A>,
    ) -> Resumed<P, A> {
        let announce = |cost, monitor: &mut Monitor<A>| {
            monitor.proved(cost);
            Ok(())
        };
        let path = self.resume(&Task { problem, threads, search_subtrees, announce }, monitor)?;
        Ok(path.map(|path| Solution::played(&problem, path, Promise::LeastCost)).transpose()?)
    }

    /// Gives the states of an optimal solution.
    fn resume<P: Problem<A, State = S> + Copy, C: Cost>(
        &mut self,
        task: &Task<P, A, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<Vec<S>>, Interrupt> {
        let search = match &mut self.0 {
            Some(search) => search,
            none => {
                let search = none.insert(Box::new(Deepening::new(&task.problem, task.threads, monitor)));
                search.begin_iteration(task, monitor)?;
                search
            }
        };
        loop {
            match search.find_goal(task, monitor) {
                Ok(true) => return Ok(self.0.take().map(|search| search.top.into_path())),
                // The lower tier holds many states at once, and the top alone only one path. And under a lower
                // bound, rounding can hide from the top the goal that the lower tier found.
                Err(Interrupt::Stopped(Reason::Memory | Reason::MissingStep))
                    if search.horizon.depth().is_some() =>
                {
                    search.remove_horizon(task, monitor)?;
                }
                Ok(false) if monitor.stats_at_pause().generated > 0 => {
                    return Ok(confirm_steps(&task.problem, monitor).map(|()| None)?);
                }
                ended => return ended.map(|_| None),
            }
        }
    }
}

impl<S: Clone + Eq + Hash, A: Cost> Deepening<S, A> {
    fn new(problem: &impl Problem<A, State = S>, threads: usize, monitor: &Monitor<impl Cost>) -> Self {
        // A depth limit needs every path's length and the textbook's bounds, and no table asks for the textbook.
        let is_textbook = monitor.limits().depth.is_some() || monitor.limits().table_size == 0;
        // Where rounding can decide the answer, its slack needs every path's length too.
        let needs_depths = A::HAS_LOOSE_ORDER || !A::IS_EXACT && problem.max_cost().is_some();
        let is_bulky = |start: S| size_of::<S>() + heap_bytes(&start) > LARGEST_BATCHED_STATE;
        let has_tiers =
            !is_textbook && !needs_depths && !problem.starts().into_iter().next().is_some_and(is_bulky);
        let bounds = Bounds::new(problem.max_cost(), !is_textbook);
        Self {
            iteration: bounds.iteration(0, Slack::default()),
            bounds,
            horizon: Horizon::new(has_tiers),
            top: Top::new(monitor),
            subtrees: Subtrees::new(threads),
            event: None,
            covered_steps: Slack::least_steps::<A>(),
        }
    }

    #[inline(never)]
    fn begin_iteration<P: Problem<A, State = S> + Copy, C: Cost>(
        &mut self,
        task: &Task<P, A, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        let slack = Slack::of(&task.problem, self.covered_steps);
        self.iteration = self.bounds.iteration(monitor.stats_at_pause().expanded, slack);
        (task.announce)(self.iteration.proved, monitor)?;
        self.subtrees.begin(&self.horizon, monitor);
        Ok(self.top.begin(&task.problem, &mut self.iteration, self.horizon.depth(), None, monitor)?)
    }

    /// Begins the iteration again, and leaves all from now on to the top.
    fn remove_horizon<P: Problem<A, State = S> + Copy, C: Cost>(
        &mut self,
        task: &Task<P, A, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        self.subtrees.free(monitor);
        (self.horizon, self.event) = (Horizon::new(false), None);
        self.begin_iteration(task, monitor)
    }

    /// Runs iterations until the top's path ends in an optimal goal, or it is proved that there is none.
    fn find_goal<P: Problem<A, State = S> + Copy, C: Cost>(
        &mut self,
        task: &Task<P, A, C>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Interrupt> {
        let problem = task.problem;
        loop {
            let event = match self.event {
                Some(event) => event,
                None => *self.event.insert(self.top.search(
                    problem,
                    &mut self.iteration,
                    &mut self.subtrees,
                    monitor,
                )?),
            };
            if self.subtrees.has_work() {
                (task.search_subtrees)(&mut self.subtrees, problem, &mut self.iteration, monitor)?;
            }
            self.event = None;
            let has_outgrown_slack = self.top.deepest > self.covered_steps;
            if has_outgrown_slack {
                self.covered_steps = 2 * self.top.deepest;
            }
            match (self.subtrees.take_findings(monitor), event) {
                // With too little slack, rounding may have settled a tie that a later part of the cost should have.
                _ if A::HAS_LOOSE_ORDER && has_outgrown_slack => {
                    self.bounds.reset();
                    self.begin_iteration(task, monitor)?;
                }
                (Findings::GoalUnder(root), _) => {
                    self.top.begin(
                        &problem,
                        &mut self.iteration,
                        self.horizon.depth(),
                        Some(root),
                        monitor,
                    )?;
                }
                (Findings::FreeStep, _) => self.remove_horizon(task, monitor)?,
                (Findings::Nothing, Event::Goal) => return Ok(true),
                (Findings::Nothing, _) if self.iteration.is_over_budget(monitor) => {
                    self.bounds.abandon(&self.iteration);
                    self.begin_iteration(task, monitor)?;
                }
                (Findings::Nothing, Event::End) => {
                    let expanded = monitor.stats_at_pause().expanded;
                    if !self.bounds.complete(
                        &self.iteration,
                        expanded,
                        Slack::of(&problem, self.covered_steps),
                    )? {
                        return Ok(false);
                    }
                    self.horizon.adjust(
                        &self.top.census(),
                        &mut self.subtrees.census,
                        expanded - self.iteration.began,
                    );
                    self.begin_iteration(task, monitor)?;
                }
                (Findings::Nothing, Event::Break) => {}
            }
        }
    }
}
