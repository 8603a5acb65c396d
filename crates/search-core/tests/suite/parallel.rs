//! `ParBfs`, `ParDijkstra` and `ParAStar` against their twins, in searches that are really shared.

use std::collections::HashSet;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Barrier, LazyLock, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use search_core::{
    AStar, Bfs, Cancel, Cost, Dijkstra, Engine, Fallible, Limits, Monitor, Outcome, ParAStar, ParBfs,
    ParDijkstra, Problem, Promise, Ranking, Reason, Stats, Verdict, from_fn, try_weighted, unweighted,
};

use crate::erased::erased;
use crate::perimeter::pancakes;
use crate::problems::{Disguised, Edge, Graph, seeded};

const THREADS: [usize; 3] = [1, 2, 5];

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// A pool whose searches work in rounds from their first state on. Those of the tests would otherwise end before any round.
fn sharing_pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.start_handler(|_| search_core::plumbing::always_share_on_this_thread()).build().unwrap()
}

/// An engine in the sharing pool at this place among [`THREADS`].
struct InPool<E>(E, usize);

impl<E: search_core::Strategy> search_core::Strategy for InPool<E> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn promise(&self) -> Promise {
        self.0.promise()
    }

    fn uses_estimate(&self) -> bool {
        self.0.uses_estimate()
    }
}

impl<P: Problem<State: Send, Label: Send> + Sync, E: Engine<P>> Engine<P> for InPool<E> {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| THREADS.map(sharing_pool));
        POOLS[self.1].install(|| self.0.search(problem, monitor))
    }
}

#[rustfmt::skip]
pub fn on_pools<'a, P: Problem<State: Send + Sync, Label: Send> + Sync>() -> Vec<&'a dyn Engine<P>> {
    vec![
        &InPool(ParBfs, 0), &InPool(ParDijkstra, 0), &InPool(ParAStar, 0),
        &InPool(ParBfs, 1), &InPool(ParDijkstra, 1), &InPool(ParAStar, 1),
        &InPool(ParBfs, 2), &InPool(ParDijkstra, 2), &InPool(ParAStar, 2),
        &InPool(search_core::ParPerimeter, 0), &InPool(search_core::ParPerimeter, 1), &InPool(search_core::ParPerimeter, 2),
    ]
}

#[test]
fn the_sharing_pools_work_in_rounds_on_a_tiny_problem() {
    /// A line of ten states. Each thread of each round asks for the ranking, and a search alone only as it begins.
    struct Line(AtomicU64);

    impl Problem for Line {
        type State = u8;
        type Label = ();

        fn starts(&self) -> impl IntoIterator<Item = u8> {
            [0, 100]
        }

        fn is_goal(&self, &n: &u8) -> bool {
            n == 10
        }

        fn successors(&self, &n: &u8, mut emit: impl FnMut((), u8)) {
            emit((), n + 1);
        }

        fn ranking(&self) -> Option<impl Ranking<u8>> {
            self.0.fetch_add(1, Relaxed);
            Some(search_core::rank_by(usize::MAX, |&n: &u8| n.into()))
        }
    }

    let asked = |engine: &dyn Engine<Line>| {
        let line = Line(0.into());
        assert_eq!(engine.solve(&line).solution().unwrap().length(), 10);
        line.0.into_inner()
    };
    let engines = on_pools();
    for (alone, shared) in engines[..3].iter().zip(&engines[3..6]) {
        assert!(asked(*shared) >= asked(*alone) + 2, "{}", shared.name());
    }
}

fn twins<'a, P: Problem<C>, C: Cost>() -> [&'a dyn Engine<P, C>; 3] {
    [&Bfs, &Dijkstra, &AStar]
}

fn parallel<'a, P: Problem<C, State: Send + Sync> + Sync, C: Cost>() -> [&'a dyn Engine<P, C>; 3] {
    [&ParBfs, &ParDijkstra, &ParAStar]
}

/// Counts the calls of `successors` in a pool, and their threads.
#[derive(Default)]
struct Calls {
    count: AtomicU64,
    threads: Mutex<HashSet<ThreadId>>,
}

impl Calls {
    /// The first calls are slow, so that the search calls for help. Later ones leave the helpers time to come.
    fn note(&self) -> u64 {
        if rayon::current_thread_index().is_none() {
            return 0;
        }
        self.threads.lock().unwrap().insert(thread::current().id());
        let count = self.count.fetch_add(1, Relaxed);
        match count {
            0..24 => thread::sleep(Duration::from_micros(400)),
            _ if count.is_multiple_of(32) => thread::sleep(Duration::from_micros(10)),
            _ => {}
        }
        count
    }

    /// Whether several threads have called since the last time.
    fn were_shared(&self) -> bool {
        self.count.store(0, Relaxed);
        self.threads.lock().unwrap().drain().count() > 1
    }
}

#[derive(Clone, Copy)]
struct Noted<'a>(&'a Graph, &'a Calls);

impl Problem for Noted<'_> {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize)) {
        self.1.note();
        self.0.successors(node, emit);
    }

    fn cost(&self, node: &usize, edge: &usize) -> u64 {
        self.0.cost(node, edge)
    }

    fn estimate(&self, node: &usize) -> u64 {
        self.0.estimate(node)
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        self.0.ranking()
    }
}

/// Gives the number of searches that were shared, of the six that could be.
fn assert_twins<P, C: Cost>(problem: &P, limits: &Limits, calls: &Calls, pools: &[ThreadPool]) -> usize
where
    P: Problem<C, State: Debug + Send + Sync, Label: Debug + PartialEq + Send> + Sync,
{
    let timeless = |mut stats: Stats<C>| {
        stats.elapsed = Duration::ZERO;
        format!("{stats:?}")
    };
    let mut shared = 0;
    for (twin, engine) in twins().into_iter().zip(parallel()) {
        let expected = twin.solve_within(problem, limits);
        for pool in pools {
            let report = pool.install(|| engine.solve_within(problem, limits));
            // The text shows the real states, where `Eq` sees only their keys.
            assert_eq!(
                format!("{:?}", report.outcome),
                format!("{:?}", expected.outcome),
                "{}",
                engine.name()
            );
            assert_eq!(timeless(report.stats), timeless(expected.stats), "{}", engine.name());
            shared += usize::from(calls.were_shared());
        }
    }
    shared
}

/// Graphs of some hundred nodes with free steps and steps back, and an estimate that is admissible and seldom consistent.
fn large_graphs() -> impl Strategy<Value = Graph> {
    let dearest = prop::sample::select(&[1_u64, 3, 200, 1 << 40][..]);
    (400..900_usize, dearest, 0..=4_u64, prop::sample::select(&[None, Some(5000), Some(20_000)][..]))
        .prop_perturb(|(nodes, dearest, strength, ranks), mut random| {
            let mut edges = Vec::new();
            for from in 0..nodes {
                for _ in 0..if from % 50 == 0 { 20 } else { 2 } {
                    let to = if random.random() {
                        random.random_range(0..nodes)
                    } else {
                        (from + random.random_range(0..9)) % nodes
                    };
                    edges.push(Edge { from, to, cost: random.random_range(0..=dearest) });
                    edges.extend(random.random_bool(0.3).then_some(Edge {
                        from: to,
                        to: from,
                        cost: dearest,
                    }));
                }
            }
            let graph = Graph { nodes, edges, starts: vec![0, 1], ranks, ..Graph::default() };
            let steps = |&node: &usize| graph.from(node).map(|edge| edge.to);
            let far = pathfinding::prelude::bfs_reach(0, steps)
                .take(random.random_range(nodes / 2..nodes))
                .last()
                .unwrap();
            let back = |&node: &usize| {
                graph.edges.iter().filter(move |edge| edge.to == node).map(|edge| (edge.from, edge.cost))
            };
            let distances = pathfinding::prelude::dijkstra_all(&far, back);
            let estimate = |node| {
                distances.get(&node).map_or(0, |&(_, cost)| cost * random.random_range(0..=strength) / 4)
            };
            let estimates = (0..nodes).map(estimate).collect();
            Graph { estimates, goals: Vec::from_iter(random.random_bool(0.8).then_some(far)), ..graph }
        })
}

fn any_limits() -> impl Strategy<Value = Limits> {
    prop_oneof![
        4 => Just(Limits::default()),
        1 => (50..500_u64).prop_map(|nodes| Limits::default().nodes(nodes)),
        1 => (3..9_usize).prop_map(|steps| Limits::default().depth(steps)),
    ]
}

/// `test` gets a graph and limits, and gives what [`assert_twins`] does.
fn on_large_graphs(test: impl Fn(Noted, &Limits, &[ThreadPool]) -> usize) {
    const CASES: u32 = 12;
    let (pools, calls, shared) = (THREADS.map(pool), Calls::default(), std::cell::Cell::new(0));
    let run = |(graph, limits)| {
        shared.set(shared.get() + test(Noted(&graph, &calls), &limits, &pools));
        Ok(())
    };
    TestRunner::new(seeded(CASES)).run(&(large_graphs(), any_limits()), run).unwrap();
    assert!(shared.get() >= 2 * CASES as usize, "only {} were shared", shared.get());
}

#[test]
fn plain_states_get_the_twin_s_report() {
    on_large_graphs(|graph, limits, pools| assert_twins(&erased(graph), limits, graph.1, pools));
}

#[test]
fn states_that_own_memory_get_the_twin_s_report() {
    on_large_graphs(|graph, limits, pools| assert_twins(&Disguised(erased(graph)), limits, graph.1, pools));
}

#[test]
fn merged_states_get_the_twin_s_report() {
    on_large_graphs(|graph, limits, pools| {
        assert_twins(&Disguised(erased(graph)).merged_by(|state| state.0), limits, graph.1, pools)
    });
}

#[test]
fn real_costs_get_the_twin_s_report() {
    on_large_graphs(|graph, limits, pools| {
        let tenths = graph.with_real_cost(|node, edge| graph.cost(node, edge) as f64 * 0.1);
        assert_twins(
            &erased(tenths.with_estimate(|node| graph.estimate(node) as f64 * 0.1)),
            limits,
            graph.1,
            pools,
        )
    });
}

#[test]
fn pairs_of_real_costs_get_the_twin_s_report() {
    on_large_graphs(|graph, limits, pools| {
        let pairs =
            graph.with_any_cost(|node, edge| (graph.cost(node, edge) as f32 * 0.1, (edge % 3) as u32));
        assert_twins(&erased(pairs), limits, graph.1, pools)
    });
}

/// Beyond 65,536 plain states, `Bfs` expands several at a time, and so some after the one that finds the goal.
#[test]
fn counts_are_the_same_where_states_are_expanded_in_batches() {
    let (calls, pools, mut graph) = (Calls::default(), [pool(3)], Graph::tangle(200_000, 5));
    graph.starts = (0..70_000).collect();
    for source in [1000, 1003, 2500] {
        let goal = graph.edges[3 * source..].iter().find(|edge| edge.to > 70_000).unwrap().to;
        graph.goals = vec![goal];
        assert!(
            assert_twins(&erased(Noted(&graph, &calls)), &Limits::default().nodes(5000), &calls, &pools) > 0
        );
    }
}

/// A problem that starts at 1, and whose states own memory. `steps` is boxed so that all such problems have one type.
fn owning<'a>(
    steps: Box<dyn Fn(u64) -> Vec<u64> + Sync + 'a>,
    goal: u64,
) -> impl Problem<State = Vec<u64>, Label = ()> + Sync {
    let steps = move |node: &Vec<u64>| steps(node[0]).into_iter().map(|next| ((), vec![next]));
    from_fn(vec![1], steps, move |node| node[0] == goal)
}

/// An endless binary tree that calls `visit` with the number of each call and its node.
fn tree<'a>(
    calls: &'a Calls,
    goal: u64,
    visit: impl Fn(u64, u64) + Sync + 'a,
) -> impl Problem<State = Vec<u64>, Label = ()> + Sync {
    let steps = move |node| {
        visit(calls.note(), node);
        vec![2 * node, 2 * node + 1]
    };
    owning(Box::new(steps), goal)
}

#[test]
fn each_thread_stops_within_a_few_dozen_expansions() {
    let (pool, calls) = (pool(5), Calls::default());
    for (place, reason) in (0..3).flat_map(|place| [(place, Reason::Cancelled), (place, Reason::Time)]) {
        let cancel = Cancel::default();
        let problem = tree(&calls, 0, |call, _| {
            if call >= 1000 {
                cancel.cancel();
                thread::sleep(Duration::from_millis(10));
            }
        });
        let limits = match reason {
            Reason::Time => Limits::default().time(Duration::from_millis(100)),
            _ => Limits::default().cancel(&cancel),
        };
        assert_eq!(
            pool.install(|| parallel()[place].solve_within(&problem, &limits)).outcome,
            Outcome::Stopped(reason)
        );
        assert!(calls.count.load(Relaxed) <= 1000 + 5 * (10 + 40));
        calls.were_shared();
    }
}

#[test]
fn a_panic_ends_the_search_promptly() {
    let (pool, calls) = (pool(5), Calls::default());
    let problem = tree(&calls, 0, |call, _| assert_ne!(call, 700, "once"));
    for engine in parallel() {
        let search = || pool.install(|| engine.solve_within(&problem, &Limits::default().nodes(100_000)));
        let payload = panic::catch_unwind(AssertUnwindSafe(search)).unwrap_err();
        assert!(payload.downcast_ref::<String>().unwrap().contains("once"));
        assert!(calls.count.load(Relaxed) < 5000, "{}", engine.name());
        calls.were_shared();
    }
}

#[test]
fn an_error_counts_only_at_a_state_that_the_twin_expands() {
    let (pools, calls, expanded) = (THREADS.map(pool), Calls::default(), Mutex::new(HashSet::new()));
    let is_known = |node: u64| expanded.lock().unwrap().contains(&node);
    for place in 0..3 {
        let problem = tree(&calls, 1400, |_, node| expanded.lock().unwrap().extend([node]));
        let expected = twins()[place].solve(&problem).into_solution().unwrap().cost();
        let steps = |&node: &u64| {
            calls.note();
            // Each state that the twin does not expand fails, in one of two ways.
            let cost = if is_known(node) { 1 } else { -1 };
            (cost > 0 || node % 2 == 0).then_some([(2 * node, cost), (2 * node + 1, cost)]).ok_or(node)
        };
        for pool in &pools {
            let problem = try_weighted(1, steps, |&node| node == 1400).per_thread();
            let report = pool.install(|| parallel()[place].solve(&erased(&problem)));
            assert_eq!(
                (report.into_solution().map(|best| best.cost()), problem.take_error()),
                (Ok(expected), None)
            );
            calls.were_shared();

            let problem = try_weighted(1, steps, |_| false).per_thread();
            let expected = (twins()[place].solve(&erased(&problem)), problem.take_error());
            let problem = try_weighted(1, steps, |_| false).per_thread();
            let report = pool.install(|| parallel()[place].solve(&erased(&problem)));
            assert!(matches!(report.outcome, Outcome::Stopped(Reason::Failed(_))));
            assert_eq!(
                (report.outcome, report.stats.generated, problem.take_error()),
                (expected.0.outcome, expected.0.stats.generated, expected.1)
            );
            calls.were_shared();
        }
        expanded.lock().unwrap().clear();
    }
}

#[test]
fn a_search_inside_the_problem_s_code_sees_its_own_errors() {
    let (pool, calls) = (pool(5), Calls::default());
    let problem = tree(&calls, 1400, |_, node| {
        let inner = try_weighted(0, |_| Err::<[(u64, u64); 0], _>(node), |_| false);
        assert_eq!(Dijkstra.try_solve(&inner).unwrap_err(), node);
    });
    assert!(pool.install(|| ParBfs.solve(&problem)).solution().is_some() && calls.were_shared());
}

#[test]
fn the_pool_does_other_work_during_a_search() {
    let (pool, calls, cancel) = (pool(2), Calls::default(), Cancel::default());
    // Only the pool can run the job that ends the search.
    let problem = tree(&calls, 0, |call, _| {
        thread::sleep(Duration::from_micros(100));
        if call == 500 {
            let cancel = cancel.clone();
            thread::scope(|scope| drop(scope.spawn(|| pool.spawn(move || cancel.cancel()))));
        }
    });
    let limits = Limits::default().cancel(&cancel).nodes(20_000);
    assert_eq!(
        pool.install(|| ParBfs.solve_within(&problem, &limits)).outcome,
        Outcome::Stopped(Reason::Cancelled)
    );
}

/// Each caller holds its problem's lock while it waits for the global pool, whose threads may wait for those locks.
#[test]
fn callers_outside_the_pool_leave_it_a_thread() {
    let search = || {
        let steps = |&node: &u64| {
            let ((), next) =
                rayon::join(|| thread::sleep(Duration::from_micros(200)), || [2 * node, 2 * node + 1]);
            next
        };
        ParBfs
            .solve(&erased(unweighted(1, steps, |&node| node == 600).shared()))
            .into_solution()
            .unwrap()
            .length()
    };
    thread::scope(|scope| {
        let searches = [(); 3].map(|()| scope.spawn(search));
        assert_eq!(searches.map(|search| search.join().unwrap()), [9; 3]);
    });
}

#[test]
fn a_small_search_stays_on_the_calling_thread() {
    let (pool, threads) = (pool(5), Mutex::new(HashSet::new()));
    let steps = |&node: &u32| {
        threads.lock().unwrap().insert(thread::current().id());
        [((), 2 * node), ((), 2 * node + 1)]
    };
    for engine in parallel() {
        assert!(
            pool.install(|| engine.solve(&erased(from_fn(1, steps, |&node| node == 15))))
                .solution()
                .is_some()
        );
        assert_eq!(threads.lock().unwrap().drain().count(), 1);
    }
}

#[test]
fn a_search_does_not_wait_for_threads_that_are_busy_elsewhere() {
    let (pool, calls, barrier) = (pool(2), Calls::default(), Barrier::new(2));
    let problem = tree(&calls, 3000, |_, _| ());
    let lengths = pool.broadcast(|context| {
        let length = (context.index() == 0).then(|| ParBfs.solve(&problem).into_solution().unwrap().length());
        barrier.wait();
        length
    });
    assert_eq!(lengths, [Some(11), None]);
}

#[test]
fn searches_and_their_successors_may_use_the_pool_themselves() {
    let solve = |goal: u64| {
        let calls = Calls::default();
        let problem = tree(&calls, goal, |_, node| {
            assert_eq!((0..4).into_par_iter().map(|_| node).sum::<u64>(), 4 * node);
        });
        parallel().map(|engine| engine.solve(&problem).into_solution().unwrap().length())
    };
    let lengths: Vec<_> = pool(5).install(|| [300, 600, 1200].into_par_iter().map(solve).collect());
    assert_eq!(lengths, [[8; 3], [9; 3], [10; 3]]);
}

#[test]
fn closures_that_are_copied_per_thread_run_at_the_same_time() {
    let (inside, most, mut scratch) = (&AtomicU64::new(0), &AtomicU64::new(0), Vec::new());
    let steps = move |&node: &u32| {
        most.fetch_max(inside.fetch_add(1, Relaxed) + 1, Relaxed);
        thread::sleep(Duration::from_micros(300));
        inside.fetch_sub(1, Relaxed);
        scratch.splice(.., [2 * node, 2 * node + 1]);
        scratch.clone()
    };
    let problem = unweighted(1, steps, |&node| node == 1000).per_thread();
    assert_eq!(pool(3).install(|| ParBfs.solve(&erased(&problem))).into_solution().unwrap().length(), 9);
    assert!(most.load(Relaxed) > 1);
}

/// That is what happens when the closure waits for the pool, and its thread takes up another case meanwhile.
#[test]
fn a_copied_closure_may_be_entered_again_on_its_own_thread() {
    let again: std::sync::OnceLock<&(dyn Fn() + Sync)> = std::sync::OnceLock::new();
    let (again, is_inside) = (&*Box::leak(Box::new(again)), &*Box::leak(Box::new(AtomicU64::new(0))));
    let steps = move |&node: &u32| {
        if is_inside.fetch_add(1, Relaxed) == 0 {
            again.get().unwrap()();
        }
        [node + 1]
    };
    let problem = &*Box::leak(Box::new(unweighted(0, steps, |&node| node == 3).per_thread()));
    let solve =
        Box::leak(Box::new(|| assert_eq!(Bfs.solve(&erased(problem)).into_solution().unwrap().length(), 3)));
    again.get_or_init(|| solve)();
    assert_eq!(is_inside.load(Relaxed), 12);
}

/// The search holds most while its list of pending successors grows for the one wide step, whose states own memory.
#[test]
fn the_peak_of_the_memory_is_the_twin_s_at_a_wide_step() {
    let (calls, pools) = (Calls::default(), [pool(3)]);
    for width in [13, 20, 50] {
        let steps = |node| {
            calls.note();
            match node {
                ..128 => vec![2 * node, 2 * node + 1],
                200 => vec![1; width],
                _ => Vec::new(),
            }
        };
        assert!(assert_twins(&owning(Box::new(steps), 0), &Limits::default(), &calls, &pools) > 0);
    }
}

#[test]
fn no_call_waits_for_threads_that_are_busy_elsewhere() {
    use search_core::{ParIdaStar, ParPerimeter, PatternDatabase, solve_batch};

    let cases = [(); 2].map(|()| pancakes(12, [1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10]));
    let (pool, barrier, limits) =
        (pool(2), Barrier::new(2), Limits::default().time(Duration::from_millis(300)));
    // The other thread stays busy until all these calls have returned, so one that waited for it would never end.
    let calls = || {
        let mut outcomes = vec![
            ParPerimeter.solve_within(&cases[0], &limits).outcome,
            ParIdaStar.solve_within(&cases[0], &limits).outcome,
            Outcome::Stopped(PatternDatabase::new(&cases[0], &limits).err()?),
        ];
        let deliver = |_, reports: &[search_core::Report<_, _>]| {
            outcomes.extend(reports.iter().map(|report| report.outcome.clone()));
            Ok::<_, ()>(())
        };
        solve_batch(&Bfs, &cases, &limits, deliver).ok().map(|()| outcomes)
    };
    let results = pool.broadcast(|context| ((context.index() == 0).then(calls), barrier.wait()).0);
    let outcomes = results[0].clone().flatten().unwrap();
    let is_in_time =
        |outcome: &Outcome<_, _>| matches!(outcome, Outcome::Solved(_) | Outcome::Stopped(Reason::Time));
    assert!(outcomes.len() == 5 && outcomes.iter().all(is_in_time), "{outcomes:?}");
}
