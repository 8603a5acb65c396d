//! Every engine and walk on random graphs with each type of cost, against brute force in exact arithmetic.

use std::fmt::Debug;
use std::ops::Add;
use std::time::Duration;

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::strategy::Strategy;
use search_core::*;

use crate::erased::{Erased, erased};
use crate::problems::{Graph, graphs, seeded};

/// A graph with other costs and estimates, as a problem written by hand.
#[derive(Debug)]
struct Priced<C> {
    graph: Graph,
    costs: Vec<C>,
    estimates: Vec<C>,
    rounding: f64,
}

impl<C: Cost> Problem<C> for Priced<C> {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.graph.starts()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.graph.is_goal(node)
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize)) {
        self.graph.successors(node, emit);
    }

    fn cost(&self, _: &usize, &edge: &usize) -> C {
        self.costs[edge]
    }

    fn rounding(&self) -> f64 {
        self.rounding
    }

    fn estimate(&self, &node: &usize) -> C {
        self.estimates[node]
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        self.graph.ranking()
    }

    fn reverse(&self) -> Option<&impl Reverse<usize, C>> {
        Some(self)
    }
}

impl<C: Cost> Reverse<usize, C> for Priced<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.graph.goals()
    }

    fn predecessors(&self, node: &usize, emit: impl FnMut(usize)) {
        self.graph.predecessors(node, emit);
    }
}

/// The edges of each path from `start` that visits no node twice, and ends at the first goal that it meets.
fn simple_paths(graph: &Graph, start: usize) -> Vec<Vec<usize>> {
    let (mut paths, mut stack) = (Vec::new(), vec![(vec![start], Vec::new())]);
    while let Some((nodes, edges)) = stack.pop() {
        let last = nodes[nodes.len() - 1];
        if graph.is_goal(&last) {
            paths.push(edges);
            continue;
        }
        graph.successors(&last, |edge, next| {
            if !nodes.contains(&next) {
                stack.push(([&nodes[..], &[next]].concat(), [&edges[..], &[edge]].concat()));
            }
        });
    }
    paths
}

/// Holds every call to brute force. `exact` gives each edge's cost without rounding, and `is_near` says whether
/// the first of two such totals is as good as the second. The path numbered `pick` sets a ceiling.
fn assert_exact<C: Cost, E: Clone + Ord + Default + Debug + Add<Output = E>>(
    graph: Graph,
    costs: &[C],
    rounding: f64,
    exact: &[E],
    is_near: impl Fn(&E, &E) -> bool,
    pick: usize,
) {
    let exactly = |edges: &[usize]| edges.iter().fold(E::default(), |sum, &edge| sum + exact[edge].clone());
    let added = |edges: &[usize]| edges.iter().try_fold(C::ZERO, |sum, &edge| costs[edge].plus(sum));
    // The estimate is exact, half of that, or nothing, so it is seldom consistent.
    let estimate = |node: usize| match simple_paths(&graph, node).iter().min_by_key(|edges| exactly(edges)) {
        None if node.is_multiple_of(2) => C::INFINITY,
        Some(edges) if !(node + pick).is_multiple_of(3) => {
            added(&edges[..edges.len() / ((node + pick) % 3)]).unwrap_or(C::ZERO)
        }
        _ => C::ZERO,
    };
    let estimates = (0..graph.nodes).map(estimate).collect();
    let starts: std::collections::BTreeSet<_> = graph.starts.iter().copied().collect();
    let mut paths: Vec<_> = starts.iter().flat_map(|&start| simple_paths(&graph, start)).collect();
    paths.sort_by_key(|edges| exactly(edges));
    let overflows = added(&(0..costs.len()).collect::<Vec<_>>()).is_none();
    let ceiling =
        paths.get(pick % paths.len().max(1)).and_then(|edges| Some((added(edges)?, exactly(edges))));
    let priced = Priced { graph, costs: costs.to_vec(), estimates, rounding };
    let (problem, graph) = (erased(&priced), &priced.graph);
    let (limits, least) = (Limits::default(), paths.first().map(|edges| exactly(edges)));

    for engine in Engines::all().iter() {
        let (report, takes_any) = (engine.solve(&problem), engine.guarantee() == search_core::Guarantee::Any);
        match &report.outcome {
            Outcome::Solved(solution) => {
                assert_eq!(solution.replay(&problem), Ok(()));
                let is_proved = report.stats.bound == engine.promise().measure(solution);
                assert!(
                    is_proved || takes_any || engine.name() == "weighted-astar",
                    "{}: {report:?}",
                    engine.name()
                );
                if engine.promise() == Promise::FewestSteps {
                    assert_eq!(Some(solution.length()), paths.iter().map(Vec::len).min());
                } else if is_proved {
                    assert!(
                        is_near(&exactly(solution.labels()), least.as_ref().unwrap()),
                        "{}: {report:?}",
                        engine.name()
                    );
                }
            }
            Outcome::Unsolvable => assert_eq!(least, None, "{}", engine.name()),
            Outcome::Stopped(reason) => {
                let may_overflow = takes_any
                    || engine.promise() == Promise::FewestSteps
                    || paths
                        .first()
                        .is_none_or(|edges| added(edges).is_none_or(|cost| cost.plus(cost).is_none()));
                assert!(
                    *reason == Reason::Overflow && overflows && may_overflow,
                    "{}: {reason}",
                    engine.name()
                );
            }
        }
    }
    assert_eq!(
        compare(
            &Engines::all(),
            std::slice::from_ref(&problem),
            &limits.clone().time(Duration::from_mins(1))
        )
        .disagreements(),
        []
    );
    if overflows {
        return;
    }
    assert_eq!(check(&problem).unwrap().coverage, Coverage::Whole);

    let is_as_good = |found: &[usize], other: &[usize]| is_near(&exactly(found), &exactly(other));
    assert_lists(&problem, &paths, is_as_good);

    let table = PatternDatabase::new(&problem, &limits).unwrap();
    let guided =
        IdaStar.solve(&erased((&problem).with_estimate(|node| table.estimate(node)))).into_solution().ok();
    let map = Dijkstra.reach(&problem, &limits).complete().unwrap();
    let nearest = graph.goals.iter().filter_map(|goal| Some(exactly(map.path(goal)?.labels()))).min();
    for found in [guided.map(|solution| exactly(solution.labels())), nearest] {
        assert!(found == least || is_near(found.as_ref().unwrap(), least.as_ref().unwrap()));
    }
    #[cfg(feature = "explore")]
    assert_counts(&problem, graph, &paths, &|edges| Some(exactly(edges)) == least, &|edges| {
        is_near(&exactly(edges), least.as_ref().unwrap())
    });

    let Some((ceiling, most)) = ceiling else { return };
    let capped = erased((&problem).with_max_cost(ceiling));
    let surely_within = || paths.iter().filter(|edges| exactly(edges) <= most);
    for engine in Engines::all().iter() {
        let solution =
            engine.solve(&capped).into_solution().unwrap_or_else(|why| panic!("{}: {why}", engine.name()));
        assert!(is_near(&exactly(solution.labels()), &most), "{}", engine.name());
        assert!(
            engine.promise() == Promise::LeastCost
                || Some(solution.length()) <= surely_within().map(Vec::len).min()
        );
    }
    let within = best_solutions(&capped, &limits).map(Result::unwrap).count();
    assert!(
        (surely_within().count()..=paths.iter().filter(|edges| is_near(&exactly(edges), &most)).count())
            .contains(&within)
    );
}

/// The optimal solutions include all that tie with the best of `paths`, and only such as nearly tie. Where costs are
/// exact those are the same, so the count must be exact too.
#[cfg(feature = "explore")]
fn assert_counts<C: Cost>(
    problem: &Erased<C>,
    graph: &Graph,
    paths: &[Vec<usize>],
    ties: &dyn Fn(&[usize]) -> bool,
    nearly_ties: &dyn Fn(&[usize]) -> bool,
) {
    let limits = Limits::default();
    let (all, space) = (all_optimal(problem, &limits).unwrap(), explore(problem, &limits).unwrap());
    let expected = count_solutions(graph, paths, ties)..=count_solutions(graph, paths, nearly_ties);
    for optimal in [&all, &space.optimal()] {
        let count = match optimal.count() {
            Count::Infinite => ENDLESS,
            finite @ Count::Finite(_) => finite.to_u64().unwrap(),
        };
        assert!(expected.contains(&count), "{count} is not in {expected:?}");
        for solution in optimal.solutions().take(20) {
            assert!(nearly_ties(solution.labels()), "{solution:?}");
        }
    }
}

/// It stands for infinitely many solutions.
#[cfg(feature = "explore")]
const ENDLESS: u64 = u64::MAX;

/// How many of `paths` have edges that are `good`, or [`ENDLESS`] if one of them is still good with a cycle added.
#[cfg(feature = "explore")]
fn count_solutions(graph: &Graph, paths: &[Vec<usize>], good: impl Fn(&[usize]) -> bool) -> u64 {
    // A solution ends at the first goal that it meets, so no cycle may pass through one.
    let cycles_through = |node: usize| {
        let back = Graph { goals: [&graph.goals[..], &[node]].concat(), ..graph.clone() };
        let mut cycles = Vec::new();
        graph.successors(&node, |edge, next| {
            cycles.extend(simple_paths(&back, next).iter().map(|rest| [&[edge], &rest[..]].concat()));
        });
        cycles.retain(|cycle| graph.edges[cycle[cycle.len() - 1]].to == node);
        cycles
    };
    let has_good_cycle = |path: &[usize]| {
        let mut cycles = path.iter().flat_map(|&edge| cycles_through(graph.edges[edge].from));
        cycles.any(|cycle| good(&[path, &cycle].concat()))
    };
    let good_paths = || paths.iter().filter(|path| good(path));
    if good_paths().any(|path| has_good_cycle(path)) { ENDLESS } else { good_paths().count() as u64 }
}

/// `best_solutions` gives each of `paths` once, and in their order as far as `is_as_good` can tell.
fn assert_lists<C: Cost>(
    problem: &Erased<C>,
    paths: &[Vec<usize>],
    is_as_good: impl Fn(&[usize], &[usize]) -> bool,
) {
    let listed: Vec<_> = best_solutions(problem, &Limits::default()).map(Result::unwrap).collect();
    assert_eq!(listed.len(), paths.len());
    for (solution, path) in listed.iter().zip(paths) {
        assert_eq!(solution.replay(problem), Ok(()));
        assert!(is_as_good(solution.labels(), path), "{solution:?} is listed in place of {path:?}");
    }
    let mut edges: Vec<_> = listed.iter().map(|solution| solution.labels().to_vec()).collect();
    let mut expected = paths.to_vec();
    edges.sort();
    expected.sort();
    assert_eq!(edges, expected);
}

/// A real number as a multiple of the least `f64`.
fn units(real: f64) -> BigUint {
    let (exponent, mantissa) = (real.to_bits() >> 52, real.to_bits() & ((1 << 52) - 1));
    if exponent == 0 { mantissa.into() } else { BigUint::from(mantissa | 1 << 52) << (exponent - 1) }
}

/// Over 30 orders of magnitude, with zeros and huge values anywhere, and near each other too.
fn reals(huge: f64) -> impl Strategy<Value = Vec<f64>> {
    let wide = (1.0..10.0, -15..15).prop_map(|(digits, power): (f64, i32)| digits * 10_f64.powi(power));
    let near = (1..9_u8).prop_map(|ninths| f64::from(ninths) / 9.0);
    prop::collection::vec(
        prop_oneof![6 => wide, 4 => near, 1 => Just(0.0), 1 => Just(1e18), 1 => Just(huge)],
        21,
    )
}

/// Pairs that add part by part.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(u64, u64);

impl Add for Pair {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn doubles(graph in graphs(7), costs in prop_oneof![reals(1e300), reals(f64::MAX)], pick: u8) {
        let exact: Vec<_> = costs.iter().map(|&cost| units(cost)).collect();
        assert_exact(graph, &costs, f64::EPSILON, &exact, |found, least| *found <= least + (least >> 45), pick.into());
    }

    #[test]
    fn singles(graph in graphs(7), costs in reals(f32::MAX.into()), pick: u8) {
        let costs: Vec<f64> = costs.iter().map(|&cost| (cost as f32).into()).collect();
        let exact: Vec<_> = costs.iter().map(|&cost| units(cost)).collect();
        assert_exact(graph, &costs, f32::EPSILON.into(), &exact, |found, least| *found <= least + (least >> 20), pick.into());
    }

    #[test]
    fn integers(graph in graphs(7), pick: u8) {
        let costs: Vec<u64> = graph.edges.iter().map(|edge| edge.cost).collect();
        assert_exact(graph, &costs, 0.0, &costs, |found, least| found <= least, pick.into());
    }

    #[test]
    fn durations(graph in graphs(7), pick: u8) {
        let nanoseconds: Vec<u64> = graph.edges.iter().map(|edge| edge.cost << 7).collect();
        let costs: Vec<_> = nanoseconds.iter().map(|&cost| Duration::from_nanos(cost)).collect();
        assert_exact(graph, &costs, 0.0, &nanoseconds, |found, least| found <= least, pick.into());
    }

    /// Lengths in tenths, which binary cannot hold, and then turns.
    #[test]
    fn pairs(graph in graphs(7), parts in prop::collection::vec((0..4_u64, 0..3_u64), 21), pick: u8) {
        let costs: Vec<_> = parts.iter().map(|&(tenths, turns)| (tenths as f64 / 10.0, turns)).collect();
        let exact: Vec<_> = parts.iter().map(|&(tenths, turns)| Pair(tenths, turns)).collect();
        assert_exact(graph, &costs, f64::EPSILON, &exact, |found, least| found <= least, pick.into());
    }
}
