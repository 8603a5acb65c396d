//! The part of a space that lies within a ceiling on the cost.

use crate::analysis::graph::{Graph, Part, Walked};
use crate::engines::astar::{BestFirst, Order, Plain};
use crate::problem::{Cost, Problem};
use crate::run::Monitor;
use crate::store::Needs;

/// [`Graph::of`] the steps that some path within the problem's ceiling takes, or of all if it has none.
pub(super) fn within_ceiling<C: Cost, P: Problem<C>>(
    problem: &P,
    monitor: &mut Monitor<C>,
) -> Walked<P::State, C> {
    if problem.max_cost().is_none() {
        return Graph::of(problem, None, monitor);
    }
    // A step is within the ceiling if it is so after the cheapest path to its state, which Dijkstra's algorithm finds.
    let rules = Plain { problem, ranks: &problem.ranking() };
    let mut search = BestFirst::new(problem, Order::Dijkstra, Needs::Ids, monitor);
    let walked = search.add_starts(&rules, monitor).and_then(|()| {
        while let Some(id) = search.open.close_next(search.visited.notes_mut(), monitor)? {
            search.relax_steps(id, &rules, monitor)?;
        }
        Ok(())
    });
    // After a stop no layer is known to be complete, so the graph is left empty.
    let id = |state: &P::State| walked.ok().and_then(|()| search.visited.find_with(state, rules.ranks));
    let cost_to = &|state: &P::State| search.visited.notes()[id(state)?].closed_cost();
    let part = Part { has_state: &|state| cost_to(state).is_some(), cost_to, slack: search.open.slack };
    let (graph, mapped) = Graph::of(problem, Some(part), monitor);
    (graph, walked.and(mapped))
}
