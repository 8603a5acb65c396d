//! `merged_by` and `fingerprinted`, where searches keep only the keys of expanded states.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use search_core::adapters::Merged;
use search_core::{
    AStar, Bfs, Coverage, Dijkstra, Engine, Engines, Fault, Guarantee, Limits, Outcome, Problem, Report,
    Solution, WeightedAStar, check, check_within, from_fn, unweighted,
};

use crate::erased::{Erased, Number, erased};
use crate::oracles::optimum;
use crate::problems::{Disguised, Graph, graphs, seeded};

fn assert_solves<P: Problem<Label = usize>>(problem: &P, graph: &Graph) {
    for engine in Engines::all().iter() {
        let (report, optimum) = (engine.solve(problem), optimum(graph, engine.promise()));
        assert!(optimum.is_none_or(|optimum| report.stats.bound <= optimum), "{}", engine.name());
        let Outcome::Solved(solution) = report.outcome else {
            assert!(report.outcome == Outcome::Unsolvable && optimum.is_none(), "{}", engine.name());
            continue;
        };
        assert_eq!(solution.replay(problem), Ok(()), "{}", engine.name());
        if engine.guarantee() == Guarantee::Optimal {
            assert_eq!(Some(engine.promise().measure(&solution)), optimum, "{}", engine.name());
        }
    }
}

/// The reports of the engines that keep only the keys of expanded states.
fn solve_keeping_keys<P: Problem>(problem: &P) -> [Report<P::State, P::Label>; 4] {
    [
        Bfs.solve(problem),
        Dijkstra.solve(problem),
        AStar.solve(problem),
        WeightedAStar::default().solve(problem),
    ]
}

proptest! {
    #![proptest_config(seeded(500))]

    /// The estimates are inconsistent, so A* opens states again that it has shed.
    #[test]
    fn engines_agree_with_the_oracles(graph in graphs(40)) {
        let merged = Disguised(erased(&graph)).merged_by(|&(node, _)| vec![node]);
        assert_solves(&merged, &graph);
        prop_assert!(check(&merged).is_ok());
    }

    #[test]
    fn fingerprints_change_no_solution_and_no_count(graph in graphs(40)) {
        let (plain, fingerprinted) = (Disguised(erased(&graph)), Disguised(erased(&graph)).fingerprinted());
        for (expected, report) in solve_keeping_keys(&plain).into_iter().zip(solve_keeping_keys(&fingerprinted)) {
            let states = report.solution().map(|best| best.states().iter().map(|keyed| keyed.state.clone()).collect());
            prop_assert_eq!(states, expected.solution().map(|best| best.states().to_vec()));
            prop_assert_eq!(report.solution().map(Solution::labels), expected.solution().map(Solution::labels));
            prop_assert_eq!(report.stats.expanded, expected.stats.expanded);
        }
    }
}

#[test]
fn each_key_is_worked_out_once() {
    let (graph, keys) = (Graph::tangle(5000, 9), AtomicU64::new(0));
    let merged = Disguised(erased(&graph)).merged_by(|&(node, _)| (keys.fetch_add(1, Relaxed), node).1);
    for engine in [&Bfs as &dyn Engine<_>, &AStar] {
        // The limit stops it at its last state, since a search that has an answer goes on to test the key.
        let report = engine.solve_within(&merged, &Limits::default().nodes(4999));
        assert_eq!((report.stats.expanded, keys.swap(0, Relaxed)), (4999, report.stats.generated + 1));
    }
}

#[test]
fn a_ranking_that_is_added_later_is_used() {
    let mut graph = Graph { goals: vec![3999], ..Graph::tangle(4000, 9) };
    // A step straight back to a parent is dropped without a lookup, so this graph has none.
    let pairs: std::collections::HashSet<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
    graph.edges.retain(|edge| edge.to == (edge.from + 1) % 4000 || !pairs.contains(&(edge.to, edge.from)));
    let ranks = AtomicU64::new(0);
    let ranked = Disguised(erased(&graph))
        .merged_by(|&(node, _)| node)
        .with_ranking(4000, |keyed| (ranks.fetch_add(1, Relaxed), keyed.0).1);
    let report = AStar.solve(&ranked);
    assert_eq!(report.solution().map(Solution::cost), graph.distance(0));
    // An array of so few ranks is in use from the start, so each successor is looked up by its rank.
    assert!(ranks.load(Relaxed) >= report.stats.generated, "{ranks:?} {:?}", report.stats);
}

#[test]
fn a_paused_search_may_have_keys_that_borrow_and_is_still_send() {
    let mut words = vec!["a".to_owned(), "b".to_owned()];
    let grow = |state: &Vec<usize>| [0, 1].map(|word| (word, [state, &[word][..]].concat()));
    let spelt = |state: &Vec<usize>| state.iter().map(|&word| words[word].as_str()).collect::<Vec<_>>();
    let problem = from_fn(Vec::new(), grow, |state| *state == [1, 0, 1, 1]).merged_by(spelt);
    let mut search = Bfs.start(&problem, &Limits::default());
    assert!(search.advance(5).is_none());
    let finish = || search.advance(100).unwrap().into_solution().unwrap().into_labels();
    assert_eq!(std::thread::scope(|scope| scope.spawn(finish).join().unwrap()), [1, 0, 1, 1]);
    drop(search);
    drop(problem);

    // A set that is not used again borrows nothing.
    let set = search_core::Visited::<&str>::new();
    assert_eq!(set.find(&words[0].as_str()), None);
    words.clear();
}

#[test]
fn every_state_and_key_is_dropped() {
    let token = Rc::new(());
    let problem = unweighted(
        (0, token.clone()),
        |(n, token)| [1, 3].map(|step| (n + step, token.clone())),
        |state| state.0 == 500,
    );
    let merged = problem.merged_by(Clone::clone);
    assert!(Bfs.solve(&merged).solution().is_some() && AStar.solve(&merged).solution().is_some());
    assert!(AStar.start(&merged, &Limits::default()).advance(50).is_none());
    assert_eq!(Rc::strong_count(&token), 2);
}

/// The bytes that `Hash` reads are hashed 512 at a time.
#[test]
fn fingerprints_tell_long_states_apart_wherever_they_differ() {
    let mut states = vec![(Vec::new(), Vec::new())];
    for length in [1, 255, 256, 257, 600, 1500] {
        for place in 0..length {
            let items = || (0..length).map(|other| other == place);
            states.push((items().map(|item| (item, 0_u8)).collect(), Vec::new()));
            states.push((Vec::new(), items().map(u8::from).collect::<Vec<_>>()));
        }
    }
    let problem = unweighted(states[0].clone(), |_| [], |_| false).fingerprinted();
    let count = states.len();
    assert_eq!(states.into_iter().map(|state| problem.keyed(state)).collect::<HashSet<_>>().len(), count);
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Car {
    place: u8,
    fuel: u8,
}

impl Hash for Car {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place.hash(hasher);
    }
}

/// It can fill up at place 1, and must to reach place 4.
fn drive() -> impl Problem<State = Car, Label = &'static str> {
    let steps = |&Car { place, fuel }: &Car| {
        let on = (fuel > 0 && place < 4).then(|| ("on", Car { place: place + 1, fuel: fuel - 1 }));
        on.into_iter().chain((place == 1).then_some(("fill", Car { place, fuel: 3 })))
    };
    from_fn(Car { place: 0, fuel: 1 }, steps, |car| car.place == 4)
}

#[test]
fn check_finds_a_hash_that_reads_only_part_of_the_state() {
    assert!(check(&drive()).is_ok());
    let found = check(&drive().with_starts(drive().starts()).fingerprinted()).unwrap_err();
    let Fault::SharedFingerprint { other } = &found.fault else { panic!("{found}") };
    assert_eq!((found.labels, found.state.fuel, other.fuel), (vec!["on", "fill"], 3, 0));

    let starts = drive().with_starts([3, 0].map(|fuel| Car { place: 2, fuel })).fingerprinted();
    assert!(matches!(check(&starts).unwrap_err().fault, Fault::SharedFingerprint { .. }));
}

/// `problem` merged by `key`, in a type that all such problems share.
fn merged(problem: Erased<'_>, key: fn(&usize) -> usize) -> Merged<Erased<'_>, fn(&usize) -> usize> {
    problem.merged_by(key)
}

#[test]
fn check_finds_a_key_that_merges_states_that_are_not_alike() {
    let check_merged = |key: fn(&Car) -> (u8, u8)| check(&drive().merged_by(key));
    assert!(check_merged(|car| (car.place, car.fuel)).is_ok());
    let is_false = |fault| matches!(fault, Fault::FalseSymmetry { .. });
    assert!(is_false(check_merged(|car| (car.place, 0)).unwrap_err().fault));

    let fork = |goal, cost| Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, cost)], goal);
    let fault =
        |graph: Graph| check(&merged(erased(graph), |&node| node.div_ceil(2))).err().map(|found| found.fault);
    assert!(matches!(fault(fork(3, 2)), Some(Fault::FalseSymmetry { .. })));
    assert!(matches!(fault(fork(2, 1)), Some(Fault::FalseSymmetry { .. })));
    assert!(fault(fork(3, 1)).is_none());
}

/// No state that a merged walk keeps, and none of their successors, is the goal or differs from its like.
#[test]
fn check_walks_the_real_states() {
    let dials = |goal| {
        let turns = |&(a, b): &(u8, u8)| [((a + 1) % 9, b), (a, (b + 1) % 9)];
        erased(unweighted((0, 0), turns, move |&dials| dials == goal).shared())
    };
    let sorted = |&dials: &usize| {
        let (a, b) = <(u8, u8)>::from_number(dials);
        (a.min(b), a.max(b)).to_number()
    };
    let found = check(&merged(dials((2, 7)), sorted)).unwrap_err();
    assert!(matches!(found.fault, Fault::FalseSymmetry { .. }) && found.labels.len() == 9);
    assert!(matches!(
        check(&merged(dials((2, 7)), sorted).fingerprinted()).unwrap_err().fault,
        Fault::FalseSymmetry { .. }
    ));

    // It has 45 keys and 81 states.
    let coverage = |nodes| {
        check_within(&merged(dials((7, 7)), sorted), &Limits::default().nodes(nodes)).unwrap().coverage
    };
    assert_eq!(
        [coverage(60), coverage(81)],
        [Coverage::Partial(search_core::Reason::Nodes), Coverage::Whole]
    );
}

/// A search that ends asks for further states to test the key, and each of those gets its key once too.
#[test]
fn each_key_is_worked_out_once_in_a_search_that_ends() {
    let (graph, given, keys) = (Graph::tangle(5000, 9), AtomicU64::new(0), AtomicU64::new(0));
    let steps =
        |&node: &usize| graph.from(node).map(|edge| (given.fetch_add(1, Relaxed), (edge.from, edge.to)).1);
    let counted = Disguised(erased(from_fn(0, steps, |_| false)));
    let merged = counted.merged_by(|&(node, _)| (keys.fetch_add(1, Relaxed), node).1);
    for engine in [&Bfs as &dyn Engine<_>, &AStar] {
        let report = engine.solve(&merged);
        // The search and the test each key the start.
        assert_eq!((report.stats.expanded, keys.swap(0, Relaxed)), (5000, given.swap(0, Relaxed) + 2));
    }
}
