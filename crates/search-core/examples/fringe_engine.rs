//! An engine of one's own: `pathfinding`'s fringe search, entered in a comparison with the built-in ones.

use std::cell::Cell;

use search_core::{
    Comparison, Engine, Engines, Limits, Monitor, Problem, Promise, Solution, Strategy, Verdict, compare,
    from_fn,
};

struct Fringe;

impl Strategy for Fringe {
    fn name(&self) -> &'static str {
        "fringe"
    }

    fn promise(&self) -> Promise {
        Promise::LeastCost
    }
}

/// The search's own memory is out of the monitor's sight, so only the node and time limits bound it.
impl<P: Problem> Engine<P> for Fringe {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        // `fringe` takes one start, so `None` stands before all of them. It cannot be interrupted, so
        // after a limit every state passes for a goal. Costs are widened so that no sum wraps.
        let stopped = Cell::new(None);
        let successors = |node: &Option<P::State>| {
            let Some(state) = node else {
                return problem.starts().into_iter().map(|start| (Some(start), 0)).collect();
            };
            let mut all = Vec::new();
            match monitor.expand() {
                Ok(()) => problem.successors(state, |label, next| {
                    all.push((Some(next), u128::from(problem.cost(state, &label))));
                }),
                Err(reason) => stopped.set(Some(reason)),
            }
            monitor.generated(all.len() as u64);
            all
        };
        let found = pathfinding::prelude::fringe(
            &None,
            successors,
            |node| node.as_ref().map_or(0, |state| problem.estimate(state).into()),
            |node| stopped.get().is_some() || node.as_ref().is_some_and(|state| problem.is_goal(state)),
        );
        if let Some(reason) = stopped.get() {
            return Err(reason);
        }
        found.map(|(path, _)| Solution::through(problem, path.into_iter().flatten().collect())).transpose()
    }
}

fn race(limits: &Limits) -> Comparison {
    let reach = |goal: u64| from_fn(1, |&n| [("+1", n + 1), ("×3", n * 3)], move |&n| n == goal);
    compare(&Engines::builtin().with(&Fringe), &[100, 1000, 5000].map(reach), limits)
}

fn main() {
    println!("{}", race(&Limits::default()));
}

#[test]
fn it_agrees_with_the_others_and_obeys_limits() {
    let comparison = race(&Limits::default());
    assert_eq!(comparison.disagreements(), []);
    assert_eq!(comparison.summaries().pop().unwrap().solved, 3);
    assert_eq!(race(&Limits::default().nodes(5)).summaries().pop().unwrap().stopped, 3);
}
