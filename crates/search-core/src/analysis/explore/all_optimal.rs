//! Every optimal solution, without mapping the whole space.

use super::optimal::HeldSpace;
use super::{Optimal, Space};
use crate::analysis::graph::{Graph, Part};
use crate::engines::astar::{BestFirst, BestPath, Order, Plain, Tie};
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Problem, safe_estimate};
use crate::run::{Interrupt, Limits, Monitor, Reason, Searched};
use crate::store::{Needs, ROOT};

/// Finds all solutions of least cost: their number, the states on them, and each in turn.
///
/// It is an A* search that goes on until no total is within the optimal cost, so the space may be infinite,
/// and an [`estimate`](Problem::estimate) saves work. The states on those solutions are then expanded once
/// more. The error is the limit that stopped it, or an estimate that they show to be too high. A problem
/// without a solution has a count of 0.
///
/// ```
/// use search_core::*;
///
/// let grid = unweighted((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)], |&at| at == (3, 2));
/// let all = all_optimal(&grid, &Limits::default())?;
/// assert_eq!((all.count().to_string(), all.states().count()), ("10".to_owned(), 12));
/// # Ok::<(), Reason>(())
/// ```
pub fn all_optimal<'a, P: Problem<C> + 'a, C: Cost>(
    problem: P,
    limits: &Limits,
) -> Result<Optimal<'a, P, C>, Reason> {
    let mut monitor = Monitor::new::<P::State>(limits);
    monitor.confirm(&problem)?;
    let graph = map_best_paths(&problem, &mut monitor);
    let graph = monitor.confirm_at_end(&problem).and(graph)?;
    let space = Space::new(problem, (graph, Ok(())), &mut monitor).map_err(|partial| partial.reason)?;
    let Space { problem, graph, distances, .. } = &space;
    let least = graph.starts().filter_map(|id| distances.get(id)).reduce(C::lesser);
    if !problem.known_unsolvable() {
        monitor.confirm_merging(problem, Searched::up_to(least))?;
    }
    let whole = least.unwrap_or(C::ZERO);
    let is_too_high =
        |state, rest| distances.slack().overestimates(safe_estimate(problem, state), rest, whole);
    let is_overestimated = |(id, state)| distances.get(id).is_some_and(|rest| is_too_high(state, rest));
    if graph.states().iter().enumerate().any(is_overestimated) {
        return Err(Reason::Overestimate);
    }
    Ok(Optimal::new(HeldSpace::Owned(Box::new(space))))
}

/// A graph that has all optimal solutions, and little else.
fn map_best_paths<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Result<Graph<P::State, C>, Reason> {
    let rules = Plain { problem, ranks: &problem.ranking() };
    let (mut search, mut goals) =
        (BestFirst::new(problem, Order::AllOptimal, Needs::Ids, monitor), List::new());
    // Each call goes on from the last goal, up to the next of the same cost.
    while !problem.known_unsolvable()
        && let Some(id) = search.find_goal(&rules, monitor).map_err(Interrupt::into_reason)?
    {
        search.open.is_last_bound = true;
        monitor.push(&mut goals, id as u32)?;
    }
    let (is_solvable, BestFirst { visited, open, .. }) = (!goals.is_empty(), &mut search);
    let is_marked = mark_back_from(goals, visited.notes(), &mut open.ties, monitor)?;
    let has_state = &|state: &P::State| visited.find_with(state, rules.ranks).is_some_and(|id| is_marked[id]);
    let cost_to = &|state: &P::State| (!problem.is_goal(state)).then_some(C::ZERO);
    let (graph, walked) = Graph::of(problem, Some(Part { has_state, cost_to, slack: open.slack }), monitor);
    walked?;
    // A closure that skips what it has given before has no steps left for this second walk.
    let has_goal = graph.states().iter().any(|state| problem.is_goal(state));
    if has_goal == is_solvable { Ok(graph) } else { Err(Reason::MissingStep) }
}

/// Marks the states from which best paths and ties lead to the `unmarked` ones. A tie that was later beaten marks some
/// states in vain, which is harmless.
fn mark_back_from<C: Cost>(
    mut unmarked: List<u32>,
    paths: &[BestPath<C>],
    ties: &mut [Tie],
    monitor: &mut Monitor<C>,
) -> Result<List<bool>, Reason> {
    sort_by_child(ties);
    let mut is_marked = monitor.memory.zeroed::<bool>(paths.len())?;
    while let Some(id) = unmarked.pop() {
        monitor.tick()?;
        if id != ROOT && !std::mem::replace(&mut is_marked[id as usize], true) {
            let own =
                ties[ties.partition_point(|tie| tie.child < id)..].iter().take_while(|tie| tie.child == id);
            for parent in own.map(|tie| tie.parent).chain([paths[id as usize].parent]) {
                monitor.push(&mut unmarked, parent)?;
            }
        }
    }
    Ok(is_marked)
}

/// A sort is much code, and this one is compiled once for all problems.
fn sort_by_child(ties: &mut [Tie]) {
    ties.sort_unstable_by_key(|tie| tie.child);
}
