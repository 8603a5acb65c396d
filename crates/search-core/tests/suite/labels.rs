//! Where a step's label is `()` or its cost, a solution gets it without a second call of the closure.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{AStar, Bfs, Dijkstra, Engine, Problem, WeightedAStar, unweighted, weighted};

use crate::problems::{Graph, graphs, seeded};

#[test]
fn only_the_first_step_is_asked_for_again() {
    let calls = Cell::new(0);
    let next = |&n: &u32| (calls.set(calls.get() + 1), n + 1).1;
    let report = Bfs.solve(&unweighted(0, |n| [next(n)], |&n| n == 50));
    assert_eq!((report.solution().unwrap().length(), calls.take()), (50, 51));
    let report = Dijkstra.solve(&weighted(0, |n| [(next(n), 7 + n % 2)], |&n| n == 50));
    assert_eq!((&report.solution().unwrap().labels()[..3], calls.take()), (&[7, 8, 7][..], 51));
}

/// A node with a tint, which depends on the path there, and which `Eq` ignores.
#[derive(Clone, Copy, Debug, Eq)]
struct Tinted(usize, u64);

impl PartialEq for Tinted {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Tinted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn steps(graph: &Graph, &Tinted(node, tint): &Tinted) -> Vec<(Tinted, u64)> {
    let tinted = |cost: u64| tint.wrapping_mul(31).wrapping_add(cost + 1);
    graph.from(node).map(|edge| (Tinted(edge.to, tinted(edge.cost)), edge.cost)).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// The estimates are seldom consistent, so states are reopened, and cheaper paths replace the twins that came first.
    #[test]
    fn each_step_is_one_that_the_closure_gives(graph in graphs(25)) {
        let problem = weighted(Tinted(0, 0), |from| steps(&graph, from), |at| graph.goals.contains(&at.0))
            .with_estimate(|at| graph.estimates[at.0]);
        for engine in [&Dijkstra as &dyn Engine<_>, &AStar, &WeightedAStar::default()] {
            let solution = engine.solve(&problem).into_solution().ok();
            if engine.name() != "weighted-astar" {
                prop_assert_eq!(solution.as_ref().map(search_core::Solution::cost), graph.distance(0));
            }
            let Some(solution) = solution else { continue };
            prop_assert_eq!(solution.labels().iter().sum::<u64>(), solution.cost());
            for ([from, to], &cost) in solution.states().array_windows().zip(solution.labels()) {
                let is_this = |step: &(Tinted, u64)| (step.0.0, step.0.1, step.1) == (to.0, to.1, cost);
                prop_assert!(steps(&graph, from).iter().any(is_this), "{}", engine.name());
            }
        }
    }
}
