//! A search moves to a ranking's array when that pays, and gives the same answer either way.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use search_core::{Engines, Limits, Problem, Ranking, Reverse, rank_by};

use crate::erased::erased;
use crate::problems::Graph;

/// A graph with a ranking of any quality, which counts its calls.
struct Ranked<'a> {
    graph: &'a Graph,
    count: usize,
    rank: fn(usize) -> usize,
    calls: AtomicUsize,
    is_total: bool,
}

impl<'a> Ranked<'a> {
    fn new(graph: &'a Graph, count: usize) -> Self {
        Self { graph, count, rank: |node| node, calls: 0.into(), is_total: true }
    }
}

impl Problem for Ranked<'_> {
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

    fn cost(&self, node: &usize, edge: &usize) -> u64 {
        self.graph.cost(node, edge)
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        Some(rank_by(self.count, |&node| {
            self.calls.fetch_add(1, Relaxed);
            (self.rank)(node)
        }))
    }

    fn reverse(&self) -> Option<&impl Reverse<usize>> {
        Some(self)
    }
}

impl Reverse<usize> for Ranked<'_> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.graph.goals()
    }

    fn predecessors(&self, node: &usize, emit: impl FnMut(usize)) {
        self.graph.predecessors(node, emit);
    }

    fn can_be_ranked(&self) -> bool {
        self.is_total
    }
}

const RANKING: [&str; 6] =
    ["bfs", "dijkstra", "astar", "weighted-astar", "bidirectional", "bidirectional-astar"];

/// Nodes `0..length` in a row. With `inlets`, two further nodes that no start reaches lead into each.
fn row(length: usize, inlets: bool) -> Graph {
    let inlets = (length..3 * length).filter(|_| inlets).map(|inlet| (inlet, inlet % length, 1));
    let branches = (1..length).flat_map(|node| [(node - 1, node, 1), (node - 1, 3 * length + node, 1)]);
    Graph::new(&branches.chain(inlets).collect::<Vec<_>>(), length - 1)
}

fn assert_as_if_unranked(name: &str, ranked: &Ranked) -> usize {
    let report = Engines::all().named(name).unwrap().solve(&erased(ranked));
    assert!(report.solution().is_some(), "{name}");
    assert_eq!(report.outcome, Engines::all().named(name).unwrap().solve(ranked.graph).outcome, "{name}");
    report.stats.peak_bytes
}

#[test]
fn a_short_search_makes_no_array_and_a_long_one_does() {
    for name in RANKING {
        let (short, long) = (row(20, false), row(60_000, false));
        let (short, long) = (Ranked::new(&short, 1 << 22), Ranked::new(&long, 1 << 19));
        assert!(assert_as_if_unranked(name, &short) < 32 << 10, "{name}");
        assert_as_if_unranked(name, &long);
        assert_eq!((short.calls.into_inner(), long.calls.into_inner() > 30_000), (0, true), "{name}");
    }
}

#[test]
fn states_that_no_start_reaches_may_have_any_rank() {
    const LENGTH: usize = 3000;
    let graph = row(LENGTH, true);
    let shared = |node| node % (3 * LENGTH) % LENGTH + node / (3 * LENGTH) * LENGTH;
    let out_of_range = |node| if (LENGTH..3 * LENGTH).contains(&node) { usize::MAX } else { node };
    for name in RANKING {
        for (count, rank) in [4 * LENGTH, 1 << 16]
            .into_iter()
            .flat_map(|count| [shared, out_of_range].map(|rank| (count, rank)))
        {
            assert_as_if_unranked(name, &Ranked { rank, ..Ranked::new(&graph, count) });
        }
        let partial = |node| Some(node).filter(|node| !(LENGTH..3 * LENGTH).contains(node)).unwrap();
        assert_as_if_unranked(
            name,
            &Ranked { rank: partial, is_total: false, ..Ranked::new(&graph, 4 * LENGTH) },
        );
    }
    // An array of so few ranks is in use from the start.
    let graph = row(40, true);
    for name in RANKING {
        assert_as_if_unranked(
            name,
            &Ranked { rank: |node| node % 40 + node / 120 * 40, ..Ranked::new(&graph, 80) },
        );
    }
}

#[test]
fn a_pause_changes_nothing_around_the_move() {
    let mut graph = Graph::tangle(100_000, 9);
    graph.goals = vec![99_999];
    let ranked = || erased(Ranked::new(&graph, 1 << 24));
    for name in RANKING {
        let engine = Engines::all().named(name).unwrap();
        let (whole, mut search) = (engine.solve(&ranked()), engine.start(ranked(), &Limits::default()));
        let sliced = std::iter::repeat_with(|| search.advance(7)).flatten().next().unwrap();
        assert_eq!((sliced.outcome, sliced.stats.expanded), (whole.outcome, whole.stats.expanded), "{name}");
    }
}

#[test]
fn a_ranking_takes_little_of_a_bidirectional_search_s_memory() {
    let (graph, limits) = (row(9000, false), Limits::default().memory(1 << 20));
    let engine = Engines::all().named("bidirectional-astar").unwrap();
    assert!(engine.solve_within(&erased(Ranked::new(&graph, usize::MAX)), &limits).solution().is_some());
    assert!(
        engine.solve_within(&erased(Ranked::new(&graph, 1 << 16)), &limits).stats.peak_bytes
            <= engine.solve_within(&erased(Ranked::new(&graph, usize::MAX)), &limits).stats.peak_bytes
    );
}
