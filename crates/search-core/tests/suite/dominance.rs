//! A true dominance changes no answer, and `check` finds a false one.

use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{
    AStar, Beam, Bfs, Cost, Coverage, Dijkstra, Dominance, Engine, Engines, Fault, Greedy, Guarantee, Limits,
    Outcome, Problem, Promise, Reason, Report, Solution, WeightedAStar, best_solutions, check, check_within,
    compare_costs, weighted,
};

use crate::problems::{Graph, graphs, seeded};

/// A node, and how much of each resource has been used.
type State = (usize, [u8; 2]);

/// A graph whose edges use up two resources. Having used less is never worse.
#[derive(Clone, Debug)]
struct Trip {
    graph: Graph,
    /// For each edge, what it uses of each resource. A negative amount gives some back.
    uses: Vec<[i8; 2]>,
    capacity: [u8; 2],
    /// Whether a step also costs what it uses of the first resource, which is then a time, with waiting.
    is_timed: bool,
    rule: Rule,
    ceiling: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    None,
    NoMore,
    Less,
    /// It is true, but not transitive.
    LittleLess,
    /// It is false.
    Always,
}

impl Trip {
    fn after(&self, used: [u8; 2], edge: usize) -> [u8; 2] {
        let mut after = [0, 1].map(|at| used[at].saturating_add_signed(self.uses[edge][at]));
        if self.is_timed {
            after[0] = used[0].next_multiple_of(1 + edge as u8 % 3) + self.uses[edge][0].unsigned_abs();
        }
        after
    }

    fn without(&self) -> Self {
        Self { rule: Rule::None, ..self.clone() }
    }
}

impl Problem for Trip {
    type State = State;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.graph.starts.iter().map(|&node| (node, [0; 2]))
    }

    fn is_goal(&self, (node, _): &State) -> bool {
        self.graph.is_goal(node)
    }

    fn successors(&self, &(node, used): &State, mut emit: impl FnMut(usize, State)) {
        self.graph.successors(&node, |edge, next| {
            let used = self.after(used, edge);
            if used[0] <= self.capacity[0] && used[1] <= self.capacity[1] {
                emit(edge, (next, used));
            }
        });
    }

    fn cost(&self, &(_, used): &State, &edge: &usize) -> u64 {
        if self.is_timed { (self.after(used, edge)[0] - used[0]).into() } else { self.graph.edges[edge].cost }
    }

    fn estimate(&self, (node, _): &State) -> u64 {
        if self.is_timed { 0 } else { self.graph.estimate(node) }
    }

    fn max_cost(&self) -> Option<u64> {
        self.ceiling
    }

    fn dominance(&self) -> Option<impl Dominance<State>> {
        (self.rule != Rule::None).then_some(self)
    }
}

/// A key whose hash is often that of another.
#[derive(PartialEq, Eq)]
struct Crowded(usize);

impl Hash for Crowded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 / 3).hash(hasher);
    }
}

impl Dominance<State> for Trip {
    type Key = Crowded;

    fn key(&self, &(node, _): &State) -> Crowded {
        Crowded(node)
    }

    fn is_as_good(&self, &(node, a): &State, &(other, b): &State) -> bool {
        assert_eq!(node, other, "only states with one key compete");
        let uses_no_more = a[0] <= b[0] && a[1] <= b[1];
        match self.rule {
            Rule::None | Rule::Always => true,
            Rule::NoMore => uses_no_more,
            Rule::Less => uses_no_more && a != b,
            Rule::LittleLess => uses_no_more && b[0] - a[0] <= 1,
        }
    }
}

fn trips() -> impl Strategy<Value = Trip> {
    let rules = prop::sample::select(&[Rule::NoMore, Rule::NoMore, Rule::Less, Rule::LittleLess][..]);
    let uses = prop::collection::vec([-1..4_i8, -1..4_i8], 45);
    let ceilings = prop::option::weighted(0.3, 0..12_u64);
    (graphs(15), uses, [0..14_u8, 0..9], any::<[bool; 2]>(), rules, ceilings).prop_map(
        |(graph, mut uses, capacity, [has_two, is_timed], rule, ceiling)| {
            for amounts in &mut uses {
                amounts[1] *= i8::from(has_two);
            }
            Trip { graph, uses, capacity, is_timed, rule, ceiling }
        },
    )
}

fn optimum(trip: &Trip, promise: Promise) -> Option<u64> {
    let engine: &dyn Engine<Trip> = if promise == Promise::LeastCost { &Dijkstra } else { &Bfs };
    engine.solve(&trip.without()).solution().map(|best| promise.measure(best))
}

/// Whatever the limits, an answer is right and a bound is true. Without any, each engine ends.
fn verify(trip: &Trip, limits: Option<&Limits>) {
    let engines = Engines::all();
    for engine in engines.iter().filter(|engine| engine.applies_to(trip).is_ok()) {
        let (name, optimum) = (engine.name(), optimum(trip, engine.promise()));
        let Report { outcome, stats } = engine.solve_within(trip, &limits.cloned().unwrap_or_default());
        assert!(optimum.is_none_or(|optimum| stats.bound <= optimum), "{name}");
        match outcome {
            Outcome::Solved(solution) => {
                assert_eq!(solution.replay(trip), Ok(()), "{name}");
                assert!(limits.and_then(Limits::max_depth).is_none_or(|most| solution.length() <= most));
                let measure = engine.promise().measure(&solution);
                match engine.guarantee() {
                    Guarantee::Optimal => assert_eq!(Some(measure), optimum, "{name}"),
                    Guarantee::Within(_) => assert!(measure <= 2 * optimum.unwrap(), "{name}"),
                    Guarantee::BestFound => assert!(limits.is_some() || Some(measure) == optimum, "{name}"),
                    Guarantee::Any => {
                        assert!(trip.ceiling.is_none_or(|ceiling| measure <= ceiling), "{name}");
                    }
                }
            }
            Outcome::Unsolvable => assert_eq!(optimum, None, "{name}"),
            Outcome::Stopped(reason) => assert!(limits.is_some(), "{name}: {reason}"),
        }
    }
}

fn assert_same_cost<C: Cost>(priced: impl Problem<C, State = State>, trip: &Trip) {
    let (plain, pruned) = (&priced, (&priced).with_dominance(|state| state.0, |a, b| trip.is_as_good(a, b)));
    let expected = Dijkstra.solve(plain).solution().map(Solution::cost);
    for engine in [&Dijkstra as &dyn Engine<_, C>, &Beam] {
        let found = engine.solve(&pruned).solution().map(Solution::cost);
        assert_eq!(found.is_some(), expected.is_some());
        assert!(
            found.zip(expected).is_none_or(|(a, b)| compare_costs(plain, a, b, 100).is_eq()),
            "{found:?} {expected:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_engine_gives_the_answer_that_it_gives_without(trip in trips(), nodes in 0..40_u64, depth in 0..8_usize) {
        verify(&trip, None);
        verify(&trip, Some(&Limits::default().nodes(nodes)));
        verify(&trip, Some(&Limits::default().depth(depth)));
        prop_assert_eq!(check(&trip).map(|checked| checked.coverage), Ok(Coverage::Whole));
        prop_assert!(check_within(&trip, &Limits::default().nodes(nodes)).is_ok());
    }

    #[test]
    fn any_type_of_cost_will_do(trip in trips()) {
        let trip = Trip { is_timed: false, ..trip };
        let toll = |edge: usize| trip.graph.edges[edge].cost % 7;
        assert_same_cost((&trip).with_any_cost(|_, &edge| toll(edge) as f64 / 10.0), &trip);
        assert_same_cost((&trip).with_any_cost(|_, &edge| (toll(edge) as f64 / 10.0, edge % 3)), &trip);
    }

    #[test]
    fn slices_and_threads_change_nothing(trip in trips()) {
        let summary = |report: Report<State, usize>| (report.outcome, report.stats.expanded, report.stats.generated, report.stats.peak_bytes);
        let (engines, limits) = (Engines::all(), Limits::default());
        for name in ["bfs", "dijkstra", "astar", "weighted-astar", "beam", "greedy"] {
            let mut search = engines.named(name)?.start(trip.clone(), &limits);
            let sliced = std::iter::repeat_with(|| search.advance(1)).flatten().next().unwrap();
            prop_assert_eq!(summary(sliced), summary(engines.named(name)?.solve(&trip)));
        }
        #[cfg(feature = "rayon")]
        for twin in crate::parallel::on_pools().into_iter().filter(|twin| twin.name() != "perimeter") {
            prop_assert_eq!(summary(twin.solve(&trip)), summary(engines.named(twin.name())?.solve(&trip)));
        }
    }

    #[test]
    fn lists_of_solutions_lose_none(trip in trips()) {
        let (without, limits) = (trip.without(), Limits::default());
        prop_assert!(best_solutions(&trip, &limits).take(20).eq(best_solutions(&without, &limits).take(20)));
        #[cfg(feature = "explore")]
        {
            let count = |trip| search_core::all_optimal(trip, &limits).unwrap().count().clone();
            prop_assert_eq!(count(&trip), count(&without));
        }
    }

    #[test]
    fn check_finds_a_false_dominance_that_misleads_a_search(trip in trips()) {
        let trip = Trip { rule: Rule::Always, ceiling: None, ..trip };
        let is_right = |engine: &dyn Engine<Trip>| {
            engine.solve(&trip).solution().map(|best| engine.promise().measure(best)) == optimum(&trip, engine.promise())
        };
        if !(is_right(&Dijkstra) && is_right(&Bfs)) {
            let is_found = matches!(check(&trip).unwrap_err().fault, Fault::FalseDominance { .. });
            prop_assert!(is_found);
        }
    }
}

/// A ferry leaves the quay at time 5. If `waits`, waiting is a step of its own.
fn ferry(waits: bool) -> impl Problem<State = (char, u32), Label = u32> {
    let steps = move |&(place, time): &(char, u32)| {
        let wait = (waits && place == 'Q').then_some((('Q', time + 1), 1));
        let may_board = place == 'Q' && (time == 5 || !waits && time < 5);
        wait.into_iter().chain(may_board.then(|| (('I', 9), 9 - time)))
    };
    weighted(('Q', 0), steps, |state| state.0 == 'I').with_dominance(|state| state.0, |a, b| a.1 <= b.1)
}

#[test]
fn check_finds_the_trap_of_a_waiting_step_even_in_an_endless_space() {
    assert_eq!(Dijkstra.solve(&ferry(false)).solution().map(Solution::cost), Some(9));
    assert!(check(&ferry(false)).is_ok());
    let found = check_within(&ferry(true), &Limits::default().nodes(1000)).unwrap_err();
    assert_eq!(
        (found.state, found.fault),
        (('Q', 5), Fault::FalseDominance { other: ('Q', 0), steps: 1, cost: 4 })
    );
}

/// A row of 200 stops, with three lines between each and the next. The time tells 200 or more states apart at most of them.
fn buses() -> impl Problem<State = (u32, u32), Label = u32> {
    let steps = |&(stop, time): &(u32, u32)| [3, 2, 1].map(|minutes| ((stop + 1, time + minutes), minutes));
    weighted((0, 0), steps, |state| state.0 == 200)
}

#[test]
fn a_dominated_state_is_never_expanded() {
    let pruned = buses().with_dominance(|state| state.0, |a, b| a.1 <= b.1);
    for engine in [&Dijkstra as &dyn Engine<_>, &AStar, &WeightedAStar::default(), &Greedy, &Beam, &Bfs] {
        let report = engine.solve(&pruned);
        assert_eq!(
            (report.solution().map(|best| engine.promise().measure(best)), report.stats.expanded),
            (Some(200), 200),
            "{}",
            engine.name()
        );
    }
    assert_eq!(Dijkstra.solve(&(&pruned).with_estimate(|_| 0).fingerprinted()).stats.expanded, 200);
    assert!(Dijkstra.solve(&buses()).stats.expanded > 10_000);
}

#[test]
fn adapters_drop_a_dominance_that_they_could_make_false() {
    let pruned = buses().with_dominance(|state| state.0, |a, b| a.1 <= b.1);
    assert!((&pruned).with_cost(|_, _| 1).dominance().is_none());
    assert!((&pruned).with_goal(|_| true).dominance().is_none());
    assert!((&pruned).with_starts([(0, 5)]).dominance().is_none());
    assert!((&pruned).with_max_cost(5).dominance().is_some());
}

#[test]
fn a_cost_that_overflows_is_not_taken_for_no_solution() {
    let dear = weighted(0, |&n| [(n + 1, u64::MAX / 2)], |&n| n == 3).with_dominance(|&n| n, |_, _| true);
    for engine in [&Dijkstra as &dyn Engine<_>, &Greedy, &Beam, &Bfs] {
        assert_eq!(engine.solve(&dear).outcome, Outcome::Stopped(Reason::Overflow), "{}", engine.name());
    }
}

#[test]
fn check_tries_a_state_at_a_cost_that_only_a_greedy_search_would_pay() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 9), (0, 4, 5), (3, 5, 1), (5, 9, 1)], 9);
    let pruned = graph.with_dominance(|&node| if node == 5 { 4 } else { node }, |a, b| a <= b);
    assert_eq!(check(&pruned).unwrap_err().fault, Fault::FalseDominance { other: 4, steps: 1, cost: 1 });
}

#[test]
fn bfs_is_not_stopped_by_an_overflow_beside_its_path() {
    let graph = Graph::new(&[(0, 1, u64::MAX), (1, 2, 1), (0, 3, 1), (3, 4, 1), (4, 5, 1)], 5);
    assert_eq!(
        Bfs.solve(&graph.with_dominance(|&node| node, |_, _| true)).solution().map(Solution::cost),
        Some(3)
    );
}
