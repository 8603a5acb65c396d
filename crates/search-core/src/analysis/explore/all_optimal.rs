//! Every optimal solution, without mapping the whole space.

use super::part::Part;
use super::{Optimal, Space};
use crate::analysis::graph::Graph;
use crate::engines::best_first::{BestFirst, Order, Rules, Total};
use crate::problem::{Arithmetic, Cost, Problem, safe_estimate};
use crate::run::{Limits, List, Monitor, Reason};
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
    let space = Space::new(problem, graph, &mut monitor).map_err(|partial| partial.reason)?;
    let Space { problem, graph, distances, .. } = &space;
    let whole = graph.starts().filter_map(|id| distances.get(id)).reduce(C::lesser).unwrap_or(C::ZERO);
    let is_overestimated = |(id, state)| {
        distances
            .get(id)
            .is_some_and(|rest| distances.slack().overestimates(safe_estimate(problem, state), rest, whole))
    };
    if graph.states().iter().enumerate().any(is_overestimated) {
        return Err(Reason::Overestimate);
    }
    Ok(Optimal::owning(space))
}

/// A*, which also notes each further step that reaches a state at its best cost so far.
struct AllTies;

impl<C: Cost, P: Problem<C>> Order<P, C> for AllTies {
    const KEEPS_TIES: bool = true;

    /// All equal totals are expanded, so their order does not matter.
    #[inline(always)]
    fn precedence(_: C) -> u64 {
        0
    }

    #[inline(always)]
    fn total(&self, problem: &P, state: &P::State, cost: Option<C>) -> Total<C> {
        Total::of(cost, safe_estimate(problem, state))
    }
}

/// A graph that has all optimal solutions, and little else.
fn map_best_paths<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Result<Graph<P::State, C>, Reason> {
    let ranks = &problem.ranking();
    let (mut search, rules) =
        (BestFirst::new(Needs::Ids, problem, monitor), Rules { problem, order: AllTies, ranks });
    if !problem.known_unsolvable() {
        search.add_starts(&rules, monitor)?;
    }
    let mut unmarked = List::new();
    while let Some(id) = search.close_next(&rules, monitor)? {
        if problem.is_goal(&search.visited().states()[id]) {
            search.end_at_bound();
            monitor.memory.push(&mut unmarked, id as u32)?;
        } else {
            search.expand(id, &rules, monitor)?;
        }
    }

    let is_solvable = !unmarked.is_empty();

    // Walk back from the goals. A tie that was later beaten marks some states in vain, which is harmless.
    let mut ties = search.take_ties();
    ties.sort_unstable();
    let visited = search.visited();
    let mut is_marked = monitor.memory.zeroed::<bool>(visited.states().len())?;
    while let Some(id) = unmarked.pop() {
        monitor.tick()?;
        if id != ROOT && !std::mem::replace(&mut is_marked[id as usize], true) {
            let own_ties =
                ties[ties.partition_point(|tie| tie.child < id)..].iter().take_while(|tie| tie.child == id);
            for parent in own_ties.map(|tie| tie.parent).chain([visited.notes()[id as usize].parent]) {
                monitor.memory.push(&mut unmarked, parent)?;
            }
        }
    }
    let is_kept = |state: &P::State| visited.find_with(state, ranks).is_some_and(|id| is_marked[id]);
    let (graph, walked) = Graph::of(
        &Part {
            problem,
            has_state: is_kept,
            slack: search.slack(),
            cost_to: |state: &P::State| (!problem.is_goal(state)).then_some(C::ZERO),
        },
        monitor,
    );
    walked?;
    // A closure that skips what it has given before has no steps left for this second walk.
    let has_goal = graph.states().iter().any(|state| problem.is_goal(state));
    if has_goal == is_solvable { Ok(graph) } else { Err(Reason::MissingStep) }
}
