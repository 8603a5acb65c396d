//! Testing what lets perimeter search skip work: the move rule, and the representatives and hashes of symmetric states.

use std::collections::HashSet;

use super::Fault;
use crate::analysis::graph::Graph;
use crate::memory::List;
use crate::problem::{Cost, Indirect, Problem, Reverse, passable_steps};
use crate::run::{Monitor, Reason};

/// A fault, with the id of the state that has it.
type FaultAt<S, C> = (usize, Fault<S, C>);

/// The first step that the move rule forbids on the first shortest path from `sources` to some state.
///
/// It walks breadth-first, and so takes each state's first shortest path, as far as the graph has steps.
///
/// This is not the loop of `Bfs`. The states already have dense numbers, and each must carry the history of its first path.
pub(super) fn lost_path<C: Cost, P: Problem<C>>(
    problem: &P,
    graph: &Graph<P::State, C>,
    sources: impl IntoIterator<Item = usize>,
    monitor: &mut Monitor,
) -> Result<Option<FaultAt<P::State, C>>, Reason> {
    let (mut is_seen, mut queue) = (monitor.memory.zeroed::<bool>(graph.len())?, List::new());
    for id in sources {
        if !std::mem::replace(&mut is_seen[id], true) {
            monitor.push(&mut queue, (id as u32, 0))?;
        }
    }
    let mut done = 0;
    while let Some(&(from, history)) = queue.get(done).filter(|(id, _)| (*id as usize) < graph.expanded()) {
        monitor.tick()?;
        let from = from as usize;
        for (edge, label) in graph.edges(from).zip(graph.labels(problem, from)) {
            let to = graph.target(edge);
            if !std::mem::replace(&mut is_seen[to], true) {
                let Some(history) = problem.move_rule(history, &label) else {
                    return Ok(Some((from, Fault::LostPath { successor: graph.states()[to].clone() })));
                };
                monitor.push(&mut queue, (to as u32, history))?;
            }
        }
        done += 1;
    }
    Ok(None)
}

/// A state is symmetric to its representative if the two are alike as goals, and their neighbours have the same
/// representatives. They must then share their hash.
pub(super) fn symmetry<C: Cost, P: Problem<C>>(
    problem: &P,
    state: &P::State,
) -> Result<(), Fault<P::State, C>> {
    let Some(other) = problem.representative(state) else { return Ok(()) };
    if problem.symmetric_hash(state) != problem.symmetric_hash(&other) {
        return Err(Fault::UnequalHashes { other });
    }
    if other == *state {
        return Ok(());
    }
    let key = |state: P::State| problem.representative(&state).unwrap_or(state);
    let neighbours = |state: &P::State| {
        let (mut after, mut before) = (HashSet::new(), HashSet::new());
        passable_steps(&Indirect(problem), state, |_, next| _ = after.insert(key(next)));
        if let Some(reverse) =
            problem.reverse().filter(|reverse| reverse.is_complete() && !reverse.is_undoable())
        {
            reverse.predecessors(state, |previous| _ = before.insert(key(previous)));
        }
        (after, before)
    };
    let is_alike =
        problem.is_goal(state) == problem.is_goal(&other) && neighbours(state) == neighbours(&other);
    if is_alike { Ok(()) } else { Err(Fault::FalseRepresentative { other }) }
}
