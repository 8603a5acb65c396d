//! Every way to run a search under limits, so that a test of a limit can try them all.

use search_core::findings::Counterexample;

use search_core::{Coverage, Engine, Engines, Fault, Limits, Outcome, Problem, Reason};

pub const CALLS: &[&str] = &[
    "bfs",
    "iddfs",
    "dijkstra",
    "astar",
    "idastar",
    "bidirectional",
    "bidirectional-astar",
    "perimeter",
    "weighted-astar",
    "beam",
    "greedy",
    "dfs",
    "astar under a dominance",
    "bfs under a dominance",
    "check",
    "bfs reach",
    "dijkstra reach",
    "best_solutions",
    "bfs under a ceiling",
    #[cfg(feature = "explore")]
    "all_optimal",
    #[cfg(feature = "explore")]
    "explore",
    #[cfg(feature = "explore")]
    "layers",
    #[cfg(all(feature = "explore", feature = "rayon"))]
    "par_layers",
    #[cfg(feature = "rayon")]
    "batch",
    #[cfg(feature = "rayon")]
    "parallel bfs",
    #[cfg(feature = "rayon")]
    "parallel astar",
    #[cfg(feature = "rayon")]
    "parallel perimeter",
];

/// Why the call stopped, if it did.
pub fn stop_of<P>(call: &str, problem: &P, limits: &Limits) -> Option<Reason>
where
    P: Problem<State: Send + Sync, Label: Send + PartialEq> + Sync,
{
    let reason =
        |outcome: &Outcome<_, _>| if let &Outcome::Stopped(reason) = outcome { Some(reason) } else { None };
    let dominated = problem.with_dominance(Clone::clone, |_, _| true);
    match call {
        "astar under a dominance" => reason(&search_core::AStar.solve_within(&dominated, limits).outcome),
        "bfs under a dominance" => reason(&search_core::Bfs.solve_within(&dominated, limits).outcome),
        "check" => match search_core::check_within(problem, limits).map(|checked| checked.coverage) {
            Ok(Coverage::Partial(reason)) => Some(reason),
            Err(Counterexample { fault: Fault::Failed(failure), .. }) => Some(Reason::Failed(failure)),
            _ => None,
        },
        "bfs reach" => search_core::Bfs.reach(problem, limits).complete().err(),
        "dijkstra reach" => search_core::Dijkstra.reach(problem, limits).find_map(Result::err),
        "best_solutions" => search_core::best_solutions(problem, limits).next()?.err(),
        "bfs under a ceiling" => {
            reason(&search_core::Bfs.solve_within(&problem.with_max_cost(u64::MAX), limits).outcome)
        }
        #[cfg(feature = "explore")]
        "all_optimal" => search_core::all_optimal(problem, limits).err(),
        #[cfg(feature = "explore")]
        "explore" => search_core::explore(problem, limits).err().map(|partial| partial.reason),
        #[cfg(feature = "explore")]
        "layers" => search_core::layers(problem, limits).err().map(|partial| partial.reason),
        #[cfg(all(feature = "explore", feature = "rayon"))]
        "par_layers" => search_core::par_layers(problem, limits).err().map(|partial| partial.reason),
        #[cfg(feature = "rayon")]
        "batch" => {
            let first = |_, reports: &[search_core::Report<_, _>]| Err(reason(&reports[0].outcome));
            search_core::solve_batch(&search_core::Bfs, std::slice::from_ref(problem), limits, first)
                .unwrap_err()
        }
        #[cfg(feature = "rayon")]
        "parallel bfs" => reason(&search_core::ParBfs.solve_within(problem, limits).outcome),
        #[cfg(feature = "rayon")]
        "parallel astar" => reason(&search_core::ParAStar.solve_within(problem, limits).outcome),
        #[cfg(feature = "rayon")]
        "parallel perimeter" => reason(&search_core::ParPerimeter.solve_within(problem, limits).outcome),
        engine => reason(&Engines::all().named(engine).unwrap().solve_within(problem, limits).outcome),
    }
}
