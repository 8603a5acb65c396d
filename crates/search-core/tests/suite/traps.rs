//! Cases that other search code has got wrong.

use std::hash::{Hash, Hasher};
use std::thread;

use search_core::Promise::{FewestSteps, LeastCost};
use search_core::{
    AStar, Dijkstra, Engine, Engines, Fault, IdaStar, Limits, Outcome, Problem, Ranking, Reason, ReplayError,
    Reverse, Solution, check, from_fn, rank_by,
};

use crate::erased::erased;
use crate::problems::{Graph, Line, RANKS, STORING, conforming, engines, named};

/// Runs `test` on the outcome of each engine, with and without a ranking, with and without a table.
fn on_each(engines: &[&dyn Engine<Graph>], graph: &Graph, test: impl Fn(&Outcome<usize, usize>) -> bool) {
    for engine in engines {
        for (ranks, table_size) in RANKS.into_iter().zip([1 << 20, 0, 100]) {
            let report = engine
                .solve_within(&Graph { ranks, ..graph.clone() }, &Limits::default().table_size(table_size));
            assert!(test(&report.outcome), "{}: {report:?}", engine.name());
        }
    }
}

fn takes(labels: &[usize]) -> impl Fn(&Outcome<usize, usize>) -> bool {
    move |outcome| matches!(outcome, Outcome::Solved(solution) if solution.labels() == labels)
}

#[test]
fn a_state_first_met_by_a_longer_path_is_entered_again() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 4, 1), (0, 3, 1), (3, 4, 1), (4, 5, 1)], 5);
    on_each(&conforming(), &graph, takes(&[3, 4, 5]));
}

#[test]
fn a_finite_space_with_very_many_simple_paths_is_proved_unsolvable() {
    let edges: Vec<_> = (0..30).flat_map(|from| (0..30).map(move |to| (from, to, 1))).collect();
    for engine in conforming() {
        let report = engine.solve_within(&Graph::new(&edges, 30), &Limits::default().nodes(2000));
        assert_eq!(report.outcome, Outcome::Unsolvable, "{}", engine.name());
    }
}

#[test]
fn a_long_path_needs_no_call_stack() {
    let search = || {
        for engine in conforming() {
            let length = if engine.name() == "iddfs" { 5000 } else { 1_000_000 };
            assert_eq!(
                engine.solve(&erased(Line { length })).solution().map(Solution::cost),
                Some(length),
                "{}",
                engine.name()
            );
        }
    };
    thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_state_may_be_its_own_successor() {
    on_each(&conforming(), &Graph::new(&[(0, 1, 1), (1, 1, 0), (1, 2, 1)], 2), takes(&[0, 2]));
}

#[test]
fn a_grid_of_free_steps_ends_promptly() {
    let pairs = (0..64_usize).flat_map(|a| (0..64_usize).map(move |b| (a, b)));
    let mut edges: Vec<_> = pairs
        .filter(|(a, b)| (a / 8).abs_diff(b / 8) + (a % 8).abs_diff(b % 8) == 1)
        .map(|(a, b)| (a, b, 0))
        .collect();
    let limits = Limits::default().nodes(5000);
    for engine in conforming() {
        assert_eq!(engine.solve_within(&Graph::new(&edges, 64), &limits).outcome, Outcome::Unsolvable);
    }
    edges.push((63, 64, 2));
    for engine in conforming() {
        assert_eq!(
            engine.solve_within(&Graph::new(&edges, 64), &limits).solution().map(Solution::cost),
            Some(2)
        );
    }
}

#[test]
fn a_cost_never_wraps() {
    let half = u64::MAX / 2 + 1;
    let edges = [(0, 1, half), (1, 2, half), (0, 2, u64::MAX - 1)];
    on_each(&conforming(), &Graph::new(&edges, 2), takes(&[2]));
    on_each(&conforming(), &Graph::new(&edges[..2], 2), |outcome| {
        *outcome == Outcome::Stopped(Reason::Overflow)
    });
    on_each(&conforming(), &Graph::new(&[(0, 1, u64::MAX)], 1), takes(&[0]));
}

#[test]
fn an_overflowing_detour_does_not_spoil_a_proof() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, u64::MAX), (1, 3, 1), (3, 2, 1), (2, 1, u64::MAX)], 4);
    for engine in conforming() {
        assert_eq!(engine.solve(&graph).outcome, Outcome::Unsolvable, "{}", engine.name());
    }
}

#[test]
fn an_inconsistent_estimate_still_gives_the_least_cost() {
    let graph = Graph::new(&[(0, 2, 3), (0, 1, 1), (1, 2, 1), (2, 3, 3)], 3);
    on_each(&engines(LeastCost), &Graph { estimates: vec![0, 4, 0, 0], ..graph }, takes(&[1, 2, 3]));
}

#[test]
fn each_engine_minimises_what_it_promises() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 5)], 2);
    on_each(&engines(FewestSteps), &graph, takes(&[2]));
    on_each(&engines(LeastCost), &graph, takes(&[0, 1]));
}

#[test]
fn of_parallel_edges_the_first_best_is_taken() {
    let graph = Graph::new(&[(0, 1, 2), (0, 1, 1), (0, 1, 1)], 1);
    on_each(&engines(FewestSteps), &graph, takes(&[0]));
    on_each(&engines(LeastCost), &graph, takes(&[1]));
}

#[test]
fn a_start_may_be_a_goal_and_there_may_be_no_start() {
    on_each(&conforming(), &Graph::new(&[(0, 1, 1)], 0), takes(&[]));
    let graph = Graph { starts: Vec::new(), ..Graph::new(&[(0, 1, 1)], 1) };
    on_each(&conforming(), &graph, |outcome| *outcome == Outcome::Unsolvable);
}

#[test]
fn falling_totals_are_taken_in_order() {
    // Each rung `i` can be climbed by two cheap steps through `21 + i`, or by one dear step.
    let mut edges = Vec::new();
    for rung in 0..20 {
        edges.extend([
            (rung, 21 + rung, 1),
            (21 + rung, rung + 1, 1),
            (rung, rung + 1, 2 + (1 << (20 - rung))),
        ]);
    }
    edges.push((20, 41, 1 << 23));
    for ranks in RANKS {
        let report = AStar.solve(&Graph { estimates: vec![1 << 23], ranks, ..Graph::new(&edges, 41) });
        assert_eq!(
            (report.solution().map(Solution::cost), report.stats.expanded),
            (Some(40 + (1 << 23)), 41)
        );
    }
}

#[test]
fn an_estimate_that_is_exact_only_at_the_start_costs_nothing() {
    let (side, mut edges) = (60, Vec::new());
    for cell in 0..side * side {
        let neighbours = [cell + 1, cell + side].into_iter().filter(|&next| next < side * side);
        for next in neighbours.filter(|&next| next == cell + side || next % side > 0) {
            let cost = 1 + (cell * next * 7919 % 97) as u64;
            edges.extend([(cell, next, cost), (next, cell, cost)]);
        }
    }
    let grid = Graph::new(&edges, side * side - 1);
    let grid = Graph { estimates: Vec::from_iter(grid.distance(0)), ..grid };
    assert!(AStar.solve(&grid).stats.expanded <= Dijkstra.solve(&grid).stats.expanded);
}

#[test]
fn among_equal_totals_the_highest_cost_so_far_is_first() {
    // Both steps from the start lie on a best path. The dearer is listed first, and is one from the goal.
    let graph = Graph::new(&[(0, 1, 3), (0, 2, 1), (1, 4, 1), (2, 3, 1), (3, 4, 2)], 4);
    assert_eq!(AStar.solve(&Graph { estimates: vec![4, 1, 3, 2, 0], ..graph }).stats.expanded, 2);
}

#[test]
fn the_greatest_estimate_marks_a_dead_end() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, u64::MAX)], 3);
    for estimates in [vec![0, u64::MAX], vec![u64::MAX], vec![0, 0, u64::MAX]] {
        let graph = Graph { estimates, ..graph.clone() };
        on_each(&[&AStar, &IdaStar], &graph, |outcome| *outcome == Outcome::Unsolvable);
        assert_eq!(check(&graph).map(|checked| checked.inconsistency), Ok(None));
    }
    let wrong = Graph { estimates: vec![u64::MAX], ..Graph::new(&[(0, 1, u64::MAX)], 1) };
    assert!(matches!(check(&wrong).unwrap_err().fault, Fault::Overestimate { .. }));
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Colliding(u64);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

struct Collisions(Line);

impl Problem for Collisions {
    type State = Colliding;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = Colliding> {
        [Colliding(0)]
    }

    fn is_goal(&self, at: &Colliding) -> bool {
        self.0.is_goal(&at.0)
    }

    fn successors(&self, at: &Colliding, mut emit: impl FnMut((), Colliding)) {
        self.predecessors(at, |next| emit((), next));
    }

    fn reverse(&self) -> Option<&impl Reverse<Colliding>> {
        Some(self)
    }
}

impl Reverse<Colliding> for Collisions {
    fn goals(&self) -> impl IntoIterator<Item = Colliding> {
        [Colliding(self.0.length)]
    }

    fn predecessors(&self, at: &Colliding, mut emit: impl FnMut(Colliding)) {
        self.0.predecessors(&at.0, |next| emit(Colliding(next)));
    }
}

#[test]
fn states_with_one_hash_are_told_apart() {
    for engine in conforming() {
        assert_eq!(
            engine.solve(&Collisions(Line { length: 300 })).solution().map(Solution::length),
            Some(300)
        );
    }
}

struct Miscounted {
    count: usize,
}

impl Problem for Miscounted {
    type State = usize;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at == 200
    }

    fn successors(&self, &at: &usize, mut emit: impl FnMut((), usize)) {
        emit((), at + 1);
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        Some(rank_by(self.count, |&at| at))
    }
}

#[test]
fn a_rank_out_of_range_is_reported_and_a_huge_ranking_is_ignored() {
    for name in STORING {
        assert_eq!(
            named(name).solve(&erased(Miscounted { count: 10 })).outcome,
            Outcome::Stopped(Reason::RankOutOfRange)
        );
        assert_eq!(
            named(name).solve(&erased(Miscounted { count: usize::MAX })).solution().map(Solution::length),
            Some(200)
        );
    }
}

#[test]
fn an_engine_that_cannot_run_or_does_not_exist_says_so() {
    let problem = erased(from_fn(0, |&n| [((), n + 1)], |&n| n == 1));
    let Outcome::Stopped(reason) = named("Bidirectional").solve(&problem).outcome else { panic!("it ran") };
    assert_eq!(reason.to_string(), "the engine needs a puzzle that lists its goals and predecessors");
    let unknown = Engines::<Graph>::builtin().named("dfs").map(|_| ()).unwrap_err();
    assert!(unknown.to_string().starts_with("no engine is called 'dfs'; expected one of bfs, iddfs"));
}

#[test]
fn replaying_finds_each_kind_of_wrong_solution() {
    let graph = Graph::new(&[(0, 1, 2), (1, 2, 3)], 2);
    let replay = |states: &[usize], labels: &[usize], cost| {
        Solution::new(states.into(), labels.into(), cost).replay(&graph)
    };
    assert_eq!(replay(&[0, 1, 2], &[0, 1], 5), Ok(()));
    assert_eq!(replay(&[1, 2], &[1], 3), Err(ReplayError::NotAStart));
    assert_eq!(replay(&[0, 1, 2], &[0, 0], 5), Err(ReplayError::IllegalStep { step: 2 }));
    assert_eq!(replay(&[0, 1], &[0], 2), Err(ReplayError::NotAGoal));
    assert_eq!(replay(&[0, 1, 2], &[0, 1], 4), Err(ReplayError::WrongCost));
    assert_eq!(Solution::through(&graph, vec![0, 2]), Err(Reason::MissingStep));
}
