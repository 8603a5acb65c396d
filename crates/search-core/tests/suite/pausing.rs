//! A search that is advanced in slices is the search that `solve` runs.

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use search_core::plumbing::Pausable;
use search_core::{
    AStar, BatchedIdaStar, Beam, Bfs, Bidirectional, BidirectionalAStar, Dfs, Dijkstra, Engine, Engines,
    Greedy, IdaStar, Iddfs, Limits, Outcome, Perimeter, Problem, Ranking, Reason, Search, Stats,
    WeightedAStar, rank_by, unweighted,
};

use crate::erased::erased;
use crate::problems::{Endless, Graph, Line, Owning, graphs, seeded};

fn counts(stats: Stats) -> (u64, u64, usize, u64) {
    (stats.expanded, stats.generated, stats.peak_bytes, stats.bound)
}

macro_rules! assert_same_in_slices {
    ([$($engine:expr),*], $problem:expr, $limits:expr, $slices:expr) => {$({
        let whole = $engine.solve_within(&$problem, $limits);
        let (mut search, mut slices) = ($engine.start($problem, $limits), $slices.iter().cycle());
        let (mut idle, mut cut_short) = (0, 0);
        let sliced = loop {
            let (before, &slice) = (search.stats().expanded, slices.next().unwrap());
            if let Some(report) = search.advance(slice) {
                break report;
            }
            let made = search.stats().expanded - before;
            if made != slice {
                assert!(before > 500 && made < slice, "{made} of {slice} after {before}");
                // A slice makes no expansion while a large table is being rebuilt or freed. Otherwise only two may be cut
                // short: the one that ends the search, and the one that makes an array for a ranking.
                idle += u64::from(made == 0);
                cut_short += usize::from(made > 0 && before + made < whole.stats.expanded);
                let arrays = usize::from(search.problem().ranking().is_some());
                assert!(idle <= before / 8 && cut_short <= arrays, "{idle} and {cut_short} after {before}");
            }
        };
        assert_eq!((&sliced.outcome, counts(sliced.stats)), (&whole.outcome, counts(whole.stats)), "{:?}", $engine);
        assert_eq!(search.advance(1).map(|again| (again.outcome, again.stats)), Some((sliced.outcome, search.stats())));
    })*};
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn slicing_changes_nothing(
        graph in graphs(40),
        mut slices in prop::collection::vec(0..6_u64, 0..6),
        nodes in prop_oneof![0..40_u64, Just(u64::MAX)],
        depth in 0..40_usize,
    ) {
        slices.push(1);
        let limits = Limits::default().nodes(nodes).depth(depth);
        assert_same_in_slices!([Bfs, Iddfs, Dijkstra, AStar, IdaStar, Bidirectional, BidirectionalAStar, WeightedAStar::default(), Beam, Greedy, Dfs], erased(&graph), &limits, slices);
        assert_same_in_slices!([Bfs, Dijkstra], Owning(&graph), &limits, slices);
    }
}

#[test]
fn slicing_changes_nothing_where_successors_wait_in_batches() {
    let mut graph = Graph::tangle(100_000, 9);
    let successors = |&node: &usize| graph.from(node).map(|edge| edge.to);
    graph.goals = Vec::from_iter(pathfinding::prelude::bfs_reach(0, successors).nth(90_000));
    assert_same_in_slices!([Bfs, Dijkstra, Dfs], erased(&graph), &Limits::default(), [1, 7, 100]);
    let dominated = erased(&graph).with_dominance(|&node| node, |_, _| true);
    assert_same_in_slices!([Bfs, Dijkstra], &dominated, &Limits::default(), [1, 7, 100]);
}

/// Rebuilding a table hashes every state again, so the calls of `Hash` tell how much work a slice has done.
#[test]
fn no_slice_rebuilds_a_whole_table() {
    #[derive(Clone, PartialEq, Eq)]
    struct Counted(u32);

    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            HASHED.set(HASHED.get() + 1);
            self.0.hash(hasher);
        }
    }

    thread_local!(static HASHED: Cell<u64> = const { Cell::new(0) });
    let line = unweighted(Counted(0), |at: &Counted| [Counted(at.0 + 1)], |at| at.0 == 300_000);
    for engine in [&Bfs as &dyn Engine<_>, &Dijkstra] {
        let mut search = engine.start(&line, &Limits::default());
        let report = loop {
            let report = search.advance(1000);
            assert!(HASHED.take() <= 8000, "{} after {:?}", engine.name(), search.stats());
            let Some(report) = report else { continue };
            break report;
        };
        assert_eq!(counts(report.stats), counts(engine.solve(&&line).stats));
        assert!(HASHED.take() > 300_000);
    }
}

/// The move from a hash table to an array ranks every state, so here the calls of the ranking tell the work.
#[test]
fn no_slice_fills_a_whole_array() {
    thread_local!(static RANKED: Cell<u64> = const { Cell::new(0) });
    // The steps grow more numerous just after the move, which a search that still hashed would be charged for.
    let steps =
        |&at: &usize| std::iter::repeat_n(at + 1, if (at % 32_768) == 1 && at > 1 { at / 100 } else { 1 });
    let rank = |&at: &usize| {
        RANKED.set(RANKED.get() + 1);
        at
    };
    for (name, ranks) in [("bfs", 1 << 26), ("dijkstra", 1 << 21)] {
        let line = erased(unweighted(0, steps, |&at| at == 100_000).shared().with_ranking(ranks, rank));
        let (engines, limits) = (Engines::builtin(), Limits::default());
        let mut search = engines.named(name).unwrap().start(&line, &limits);
        let (mut report, mut ranked) = (None, Vec::new());
        while report.is_none() {
            report = search.advance(1000);
            ranked.push(RANKED.take());
        }
        assert!(
            ranked[..30].iter().all(|&calls| calls == 0) && ranked.iter().sum::<u64>() > 100_000,
            "{ranked:?}"
        );
        assert!(ranked.iter().all(|&calls| calls <= 8000), "{name}: {ranked:?}");
        assert_same_in_slices!([Bfs, Dijkstra], &line, &limits, [1000, 7, 300]);
        RANKED.set(0);
    }
}

/// One state has so many steps that the hash table cannot wait for the end of its expansion.
#[test]
fn slicing_changes_nothing_where_a_wide_step_forces_the_array() {
    let steps = |&at: &usize| at + 1..if at == 30_000 { 60_000 } else { at + 2 };
    let line = unweighted(0, steps, |&at| at == 70_000).shared();
    for ranks in [1 << 21, 1 << 26] {
        assert_same_in_slices!(
            [Bfs, Dijkstra],
            erased((&line).with_ranking(ranks, |&at| at)),
            &Limits::default(),
            [1000, 7]
        );
    }
}

#[test]
fn the_first_slice_and_a_long_one_leave_no_work_for_later() {
    let (line, limits) = (|length| Line { length }, Limits::default());
    assert!(AStar.start(line(16_000), &limits).advance(16_001).is_some());
    // These pauses come before, amid and after a rebuilding of the table, and at last while it is being freed.
    for slices in (15..24).chain(80..90) {
        let mut search = AStar.start(line(70_000), &limits);
        (0..slices).for_each(|_| drop(search.advance(1000)));
        assert_eq!(search.advance(u64::MAX).unwrap().solution().unwrap().length(), 70_000);
    }
}

/// One expansion moves the set to its array, fills the list of states to the brim, and then gives a known state.
#[test]
fn a_known_state_after_the_move_to_an_array_takes_no_space() {
    for states in 5022..5027 {
        let steps = |&[at, ..]: &[u32; 25]| {
            let (new, known) = match at {
                0 => (1..4076, None),
                4075 => (4076..states, Some(7)),
                _ => (0..0, None),
            };
            new.chain(known).map(|next| [next; 25])
        };
        let star = unweighted([0; 25], steps, |_| false).with_ranking(1 << 23, |&[at, ..]| at as usize);
        for limits in [Limits::default(), Limits::default().memory(4500 << 10)] {
            assert_same_in_slices!([Bfs], &star, &limits, [0, 100]);
        }
    }
}

#[test]
fn a_long_slice_finishes_the_move_to_an_array() {
    let line = erased(Line { length: 9000 }.with_ranking(1 << 18, |&at| at as usize));
    for made in 4094..4099 {
        let mut search = Dijkstra.start(&line, &Limits::default());
        while search.stats().expanded < made {
            search.advance(1);
        }
        assert_eq!(search.advance(u64::MAX).unwrap().solution().unwrap().length(), 9000);
    }
}

#[test]
fn a_search_lives_in_a_struct_and_moves_between_threads() {
    struct Game {
        search: Search<AStar, Line>,
    }
    let mut game = Game { search: AStar.start(Line { length: 50 }, &Limits::default()) };
    assert!(game.search.advance(20).is_none());
    assert_eq!((game.search.stats().bound, game.search.problem().length), (50, 50));
    let report = thread::spawn(move || game.search.advance(100)).join().unwrap().unwrap();
    assert_eq!(report.solution().unwrap().length(), 50);
}

#[test]
fn paused_time_does_not_count() {
    let limit = Duration::from_millis(200);
    let mut search = Bfs.start(erased(Endless), &Limits::default().time(limit).nodes(200));
    assert!(search.advance(100).is_none());
    thread::sleep(limit);
    assert_eq!(search.advance(1000).unwrap().outcome, Outcome::Stopped(Reason::Nodes));
}

#[test]
fn an_engine_chosen_at_run_time_pauses_or_says_that_it_cannot() {
    let line = || erased(Line { length: 50 });
    for engine in Engines::all().iter() {
        let mut search = engine.start(line(), &Limits::default());
        assert!(search.advance(20).is_none() && search.stats().expanded == 20, "{}", engine.name());
        assert_eq!(search.advance(u64::MAX).unwrap().outcome, engine.solve(&line()).outcome);
    }
    let mut search = <dyn Engine<_>>::start(&BatchedIdaStar, line(), &Limits::default());
    assert_eq!(search.advance(20).unwrap().outcome, Outcome::Stopped(Reason::CannotPause));
}

#[test]
fn a_tiny_search_goes_on_if_its_ranking_is_withdrawn_during_a_pause() {
    struct Fickle(Cell<bool>);

    impl Problem for Fickle {
        type State = u8;
        type Label = ();

        fn starts(&self) -> impl IntoIterator<Item = u8> {
            [0]
        }

        fn is_goal(&self, &n: &u8) -> bool {
            n == 9
        }

        fn successors(&self, &n: &u8, mut emit: impl FnMut((), u8)) {
            emit((), n + 1);
        }

        fn ranking(&self) -> Option<impl Ranking<u8>> {
            self.0.get().then(|| rank_by(10, |&n: &u8| n.into()))
        }
    }

    let mut search = Bfs.start(Fickle(true.into()), &Limits::default());
    assert!(search.advance(3).is_none());
    search.problem().0.set(false);
    assert_eq!(search.advance(100).unwrap().solution().unwrap().length(), 9);
}

#[test]
fn the_work_of_every_engine_can_be_shown() {
    fn shown<E: Pausable<Line, Work: Debug>>(_: E) -> String {
        format!("{:?}", E::Work::default())
    }
    let capped = [shown(Bfs), shown(Iddfs), shown(Bidirectional), shown(Perimeter)];
    assert_eq!(capped, ["OrCapped { .. }"; 4]);
    assert_eq!([shown(IdaStar), shown(BidirectionalAStar)], ["None"; 2]);
    assert_eq!(
        [shown(AStar), shown(Greedy), shown(Dfs)],
        ["BestFirstWork { .. }", "ThenBfs { .. }", "ThenBfs { .. }"]
    );
    assert_eq!(shown(Beam), "BeamWork { .. }");
}
