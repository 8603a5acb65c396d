//! Iterative deepening: IDA*, and IDDFS as IDA* where every step costs 1.

use crate::store::{BestCosts, Path, Stack, hash};
use crate::{Engine, Monitor, Problem, Reason, Solution, Verdict};

/// Iterative-deepening depth-first search: fewest steps, in bounded memory.
///
/// It repeats a depth-first search one step deeper each time. A table of the best depths seen, of at
/// most [`Limits::table_size`](crate::Limits::table_size), keeps that polynomial on a space that
/// fits it, and so proves `Unsolvable` promptly. With a full table it is slower but still right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Iddfs;

/// IDA*: least cost, guided by [`Problem::estimate`], in bounded memory.
///
/// Pick it over [`AStar`](crate::AStar) for a huge space with a good estimate and few distinct
/// costs; each distinct cost takes an iteration. It has the same table as [`Iddfs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar;

super::strategy!(Iddfs, "iddfs", FewestSteps, uses_estimate: false);
super::strategy!(IdaStar, "idastar", LeastCost, uses_estimate: true);

/// What a bound is a bound on.
trait Measure<P: Problem> {
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64;
    fn estimate(problem: &P, state: &P::State) -> u64;
    /// The fewest steps that a solution of this measure can have.
    fn least_steps(bound: u64) -> usize;
}

impl<P: Problem> Measure<P> for Iddfs {
    fn cost(_: &P, _: &P::State, _: &P::Label) -> u64 {
        1
    }

    /// Spares each iteration the expansion of its deepest layer.
    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        u64::from(!problem.is_goal(state))
    }

    fn least_steps(bound: u64) -> usize {
        bound as usize
    }
}

impl<P: Problem> Measure<P> for IdaStar {
    #[inline(always)]
    fn cost(problem: &P, from: &P::State, label: &P::Label) -> u64 {
        problem.cost(from, label)
    }

    #[inline(always)]
    fn estimate(problem: &P, state: &P::State) -> u64 {
        problem.estimate(state)
    }

    fn least_steps(_: u64) -> usize {
        0
    }
}

impl<P: Problem> Engine<P> for Iddfs {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        deepen::<P, Self>(problem, monitor)
    }
}

impl<P: Problem> Engine<P> for IdaStar {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        deepen::<P, Self>(problem, monitor)
    }
}

fn deepen<P: Problem, M: Measure<P>>(problem: &P, monitor: &mut Monitor) -> Verdict<P> {
    let (mut stack, mut path, mut table) = (Stack::new(), Path::new(), BestCosts::new(monitor));
    let mut bound = 0;
    loop {
        monitor.proved(bound);
        monitor.descend(M::least_steps(bound))?;
        table.next_iteration();
        match sweep::<P, M>(problem, bound, &mut stack, &mut path, &mut table, monitor)? {
            Sweep::Found => return Solution::through(problem, path.into_states()).map(Some),
            Sweep::Cut(Cut::At(next)) => bound = next,
            Sweep::Cut(Cut::Overflow) => return Err(Reason::Overflow),
            Sweep::Cut(Cut::Nothing) => return Ok(None),
        }
    }
}

enum Sweep {
    /// The path ends in a goal.
    Found,
    Cut(Cut),
}

/// The most promising path that a sweep left unexplored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    At(u64),
    Overflow,
    Nothing,
}

/// One depth-first search of the paths whose cost plus estimate is within `bound`.
fn sweep<P: Problem, M: Measure<P>>(
    problem: &P,
    bound: u64,
    stack: &mut Stack<P::State>,
    path: &mut Path<P::State>,
    table: &mut BestCosts<P::State>,
    monitor: &mut Monitor,
) -> Result<Sweep, Reason> {
    let mut cut = Cut::Nothing;
    let mut within_depth = Ok(());
    for start in problem.starts() {
        match M::estimate(problem, &start) {
            total if total > bound => cut = cut.min(Cut::At(total)),
            _ => stack.push_if(true, start, 0, 0, monitor),
        }
    }
    stack.order_from(0)?;

    while let Some((state, cost, depth)) = stack.pop() {
        let key = hash(&state);
        path.truncate(depth);
        if !table.enter(key, &state, cost, monitor)? || !path.push_new(key, state, monitor)? {
            continue;
        }
        if let Err(reason) = monitor.descend(depth) {
            // A goal within this same bound is still optimal, so the sweep goes on.
            within_depth = Err(reason);
            continue;
        }
        let (state, parent) = path.last_two();
        if problem.is_goal(state) {
            return Ok(Sweep::Found);
        }
        monitor.expand()?;
        let siblings = stack.len();
        let mut generated = 0;
        problem.successors(
            state,
            #[inline(always)]
            |label, next| {
                generated += 1;
                if next == *parent {
                    return;
                }
                let cost = cost.checked_add(M::cost(problem, state, &label));
                let total = cost.and_then(|cost| cost.checked_add(M::estimate(problem, &next)));
                let total = total.map_or(Cut::Overflow, Cut::At);
                let within = total <= Cut::At(bound);
                // A detour to a known state is no reason for another iteration.
                if !within & (total < cut) && !is_detour(&next, cost, path, table) {
                    cut = total;
                }
                stack.push_if(within, next, cost.unwrap_or(0), depth + 1, monitor);
            },
        );
        monitor.generated(generated);
        stack.order_from(siblings)?;
    }
    within_depth.map(|()| Sweep::Cut(cut))
}

#[cold]
fn is_detour<S: Clone + Eq + std::hash::Hash>(
    state: &S,
    cost: Option<u64>,
    path: &Path<S>,
    table: &BestCosts<S>,
) -> bool {
    let key = hash(state);
    path.contains(key, state)
        || table.best(key, state).is_some_and(|best| cost.is_none_or(|cost| best <= cost))
}
