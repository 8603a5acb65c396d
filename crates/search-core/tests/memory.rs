//! The memory limit, measured from outside: each search runs in a process of its own, whose peak
//! resident set the kernel reports, and whose allocator counts.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

#[path = "support/calls.rs"]
mod calls;
#[path = "support/counting.rs"]
mod counting;

use std::collections::{BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, thread};

use search_core::{
    AStar, Bfs, Bidirectional, Dijkstra, Engine, Limits, Outcome, Problem, Ranking, Reason, Reverse,
    WeightedAStar, from_fn, rank_by,
};

use calls::{CALLS, stop_of};
use counting::most_held;

const LIMIT: usize = 24 << 20;
const CASE: &str = "MEMORY_TEST_CASE";

fn status_bytes(field: &str) -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
}

/// Runs the calling test again for each case, in a new process. There `test` gets the case, and a
/// function that tells the most that the process has grown by.
fn in_own_processes(cases: &[&str], test: impl Fn(&str, &dyn Fn() -> usize)) {
    if let Ok(case) = env::var(CASE) {
        let before = status_bytes("VmRSS:");
        return test(&case, &|| status_bytes("VmHWM:") - before);
    }
    for case in cases {
        let mut command = Command::new(env::current_exe().unwrap());
        let output =
            command.args(["--exact", thread::current().name().unwrap()]).env(CASE, case).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && printed.contains("1 passed"), "{case}: {printed}");
    }
}

/// Two binary trees that never meet. Each node carries a payload.
struct Trees<T> {
    payload: fn() -> T,
    branches: i64,
    ranks: Option<usize>,
}

impl<T: Clone + Eq + Hash> Problem for Trees<T> {
    type State = (i64, T);
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = (i64, T)> {
        [(1, (self.payload)())]
    }

    fn is_goal(&self, state: &(i64, T)) -> bool {
        state.0 == -1
    }

    fn successors(&self, (node, _): &(i64, T), mut emit: impl FnMut((), (i64, T))) {
        if *node < 0 {
            return emit((), (node / self.branches, (self.payload)()));
        }
        // Only a beam goes deep enough to wrap.
        let child = |branch| node.wrapping_mul(self.branches).wrapping_add(branch) & i64::MAX;
        (0..self.branches).for_each(|branch| emit((), (child(branch), (self.payload)())));
    }

    fn ranking(&self) -> Option<impl Ranking<(i64, T)>> {
        self.ranks.map(|count| rank_by(count, |state: &(i64, T)| state.0.unsigned_abs() as usize))
    }

    fn reverse(&self) -> Option<&impl Reverse<(i64, T)>> {
        (self.branches == 2).then_some(self)
    }
}

impl<T> Reverse<(i64, T)> for Trees<T> {
    fn goals(&self) -> impl IntoIterator<Item = (i64, T)> {
        [(-1, (self.payload)())]
    }

    fn predecessors(&self, (node, _): &(i64, T), mut emit: impl FnMut((i64, T))) {
        match *node {
            1 => {}
            2.. => emit((node / 2, (self.payload)())),
            _ => [0, 1].into_iter().for_each(|branch| emit((2 * node - branch, (self.payload)()))),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Payload {
    Sets(Vec<BTreeSet<usize>>),
    Board(Unhashed),
    Queues(Vec<VecDeque<u8>>),
    Shared(Arc<Vec<u8>>),
    Tour(Vec<u32>),
}

#[derive(Clone, PartialEq, Eq)]
struct Unhashed(Vec<u8>);

impl Hash for Unhashed {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

fn assert_within_limit<T: Clone + Eq + Hash + Send + Sync>(trees: &Trees<T>, nodes: u64, tolerance: usize) {
    let calls: Vec<_> = CALLS
        .iter()
        .copied()
        .filter(|&call| {
            !call.starts_with("bidirectional") && !call.ends_with("perimeter") || trees.branches == 2
        })
        .collect();
    in_own_processes(&calls, |call, growth| {
        // A depth-first engine stops filling its table, and runs on.
        let is_depth_first = ["iddfs", "idastar"].contains(&call) && trees.branches == 2;
        let limits = Limits::default().memory(LIMIT).nodes(if is_depth_first { nodes } else { 4 * nodes });
        let reason = stop_of(call, trees, &limits);
        assert!(growth() <= LIMIT + tolerance, "it grew by {}", growth());
        if call.ends_with("perimeter") {
            // It goes on with filters, unless its exact layers turn out larger than their states' `Hash` shows.
            return assert!(matches!(reason, Some(Reason::Nodes | Reason::Memory)));
        }
        assert_eq!(reason, Some(if is_depth_first { Reason::Nodes } else { Reason::Memory }));
        assert!(is_depth_first || call == "check" || growth() >= LIMIT / 2, "it grew by only {}", growth());
    });
}

fn assert_owning_states_within_limit(payload: fn() -> Payload) {
    assert_within_limit(&Trees { payload, branches: 2, ranks: None }, 60_000, LIMIT / 4);
}

#[test]
fn plain_states() {
    assert_within_limit(&Trees { payload: || (), branches: 2, ranks: None }, 1_000_000, LIMIT / 8);
}

#[test]
fn states_of_sets() {
    assert_owning_states_within_limit(|| Payload::Sets((0..12).map(|item| BTreeSet::from([item])).collect()));
}

#[test]
fn states_hashed_by_their_key_alone() {
    assert_owning_states_within_limit(|| Payload::Board(Unhashed(vec![1; 2000])));
}

#[test]
fn states_of_queues() {
    assert_owning_states_within_limit(|| {
        let queue = |_| {
            let mut queue = VecDeque::from(vec![1; 300]);
            queue.truncate(2);
            queue
        };
        Payload::Queues((0..6).map(queue).collect())
    });
}

#[test]
fn shared_states_with_spare_capacity() {
    assert_owning_states_within_limit(|| {
        let mut items = vec![1; 2000];
        items.truncate(3);
        Payload::Shared(Arc::new(items))
    });
}

#[test]
fn states_behind_fingerprints() {
    let calls = [
        "bfs",
        "astar",
        "bidirectional",
        #[cfg(feature = "rayon")]
        "parallel bfs",
    ];
    in_own_processes(&calls, |call, growth| {
        let trees = Trees { payload: || Payload::Tour(vec![1; 500]), branches: 2, ranks: None };
        let engine: &dyn Engine<_> = match call {
            "bfs" => &Bfs,
            "astar" => &AStar,
            "bidirectional" => &Bidirectional,
            #[cfg(feature = "rayon")]
            "parallel bfs" => &search_core::ParBfs,
            _ => unreachable!("{call}"),
        };
        let report = engine.solve_within(&trees.fingerprinted(), &Limits::default().memory(LIMIT));
        assert!(report.outcome == Outcome::Stopped(Reason::Memory));
        assert!((LIMIT / 2..=LIMIT + LIMIT / 4).contains(&growth()), "it grew by {}", growth());
    });
}

#[test]
fn an_expanded_state_takes_only_its_key() {
    /// It names its engines, since `stop_of` would compile every call for each of these problems.
    fn held_by<P: Problem>(name: &str, problem: &P) -> usize {
        let engines: [&dyn Engine<P>; 4] = [&Bfs, &Dijkstra, &AStar, &WeightedAStar::default()];
        let engine = engines.into_iter().find(|engine| engine.name() == name).unwrap();
        let limits = Limits::default().nodes(20_000);
        most_held(|| {
            assert!(matches!(engine.solve_within(problem, &limits).outcome, Outcome::Stopped(Reason::Nodes)));
        })
    }
    in_own_processes(&["bfs", "dijkstra", "astar", "weighted-astar"], |call, _| {
        let owning =
            from_fn(vec![0_u32; 500], |state| [((), vec![state[0] + 1; 500])], |_| false).fingerprinted();
        let plain =
            from_fn([0_u32; 500], |state| [((), [state[0] + 1; 500])], |_| false).merged_by(|state| state[0]);
        let held = [held_by(call, &(&owning).with_estimate(|_| 0)), held_by(call, &plain)];
        assert!(held.iter().all(|&held| held < 20_000 * 200), "{held:?}");
    });
}

#[test]
fn ranked_states_that_own_memory() {
    let payload = || Payload::Board(Unhashed(vec![1; 2000]));
    assert_within_limit(&Trees { payload, branches: 2, ranks: Some(1 << 20) }, 60_000, LIMIT / 4);
}

#[test]
fn a_burst_of_large_states_among_small_ones() {
    in_own_processes(&["3000", "3011", "3022"], |first_large, growth| {
        let first_large: u32 = first_large.parse().unwrap();
        let state = |node| (node, Unhashed(vec![1; if node < first_large { 8 } else { 512 << 10 }]));
        let corridor = search_core::unweighted(state(0), |&(node, _)| [state(node + 1)], |_| false);
        let report = Bfs.solve_within(&corridor, &Limits::default().memory(8 << 20));
        assert!(matches!(report.outcome, Outcome::Stopped(Reason::Memory)));
        assert!(growth() <= 10 << 20, "it grew by {}", growth());
    });
}

/// As many steps as there are 2-opt moves of a tour of 300 cities.
#[test]
fn wide_steps_of_states_that_own_memory() {
    let payload = || Payload::Tour((0..300).collect());
    assert_within_limit(&Trees { payload, branches: 44_850, ranks: None }, 1000, LIMIT / 4);
}

#[test]
fn one_search_after_another_stays_within_the_limit() {
    in_own_processes(&["bfs", "astar"], |call, growth| {
        let plain = Trees { payload: || (), branches: 2, ranks: None };
        for _ in 0..3 {
            assert_eq!(stop_of(call, &plain, &Limits::default().memory(LIMIT)), Some(Reason::Memory));
        }
        assert!(growth() <= LIMIT + LIMIT / 8, "it grew by {}", growth());
        let trees = Trees { payload: || Payload::Board(Unhashed(vec![1; 100])), branches: 2, ranks: None };
        for _ in 0..4 {
            assert_eq!(stop_of(call, &trees, &Limits::default().memory(LIMIT)), Some(Reason::Memory));
        }
        assert!(growth() <= LIMIT + LIMIT / 4, "it grew by {}", growth());
    });
}

#[test]
fn what_searches_hold_is_within_a_sixteenth_of_the_limit() {
    in_own_processes(&["bfs", "astar", "bidirectional", "dijkstra reach", "beam"], |call, _| {
        let (plain, tours) = (
            Trees { payload: || (), branches: 2, ranks: None },
            Trees { payload: || Payload::Tour(vec![0; 50]), branches: 2, ranks: None },
        );
        for limit in [4 << 20, 16 << 20, 4 << 20, 64 << 20] {
            let (limits, memory) = (Limits::default().memory(limit), Some(Reason::Memory));
            let plain = most_held(|| assert_eq!(stop_of(call, &plain, &limits), memory));
            let owning = most_held(|| assert_eq!(stop_of(call, &tours, &limits), memory));
            for held in [plain, owning] {
                assert!((limit / 2..=limit + limit / 16).contains(&held), "{held} of {limit}");
            }
        }
    });
}

#[test]
fn a_second_search_takes_the_tables_of_the_first() {
    in_own_processes(&["bfs", "astar", "bidirectional"], |call, _| {
        let (plain, limits) =
            (Trees { payload: || (), branches: 2, ranks: None }, Limits::default().nodes(10_000));
        let [first, second] =
            [(); 2].map(|()| most_held(|| assert_eq!(stop_of(call, &plain, &limits), Some(Reason::Nodes))));
        assert!(first > 300 << 10 && second < first / 3, "{first}, then {second}");
    });
}

#[test]
fn a_small_result_does_not_hold_on_to_the_tables_of_a_larger_search() {
    in_own_processes(&["bfs"], |_, growth| {
        let line =
            |length: u32| from_fn(0, move |&at: &u32| (at < length).then_some(((), at + 1)), |_| false);
        let (long, short, limits) = (line(50_000), line(10), Limits::default());
        let after_a_search = |_| {
            assert_eq!(Bfs.solve(&long).outcome, Outcome::Unsolvable);
            Bfs.reach(&short, &limits).complete().unwrap()
        };
        let kept: Vec<_> = (0..100).map(after_a_search).collect();
        assert!(growth() < (4 << 20) + kept.len() * (100 << 10), "it grew by {}", growth());
    });
}

#[test]
fn a_paused_search_has_freed_its_tables_when_it_reports() {
    in_own_processes(&["bfs"], |_, growth| {
        let (plain, resident) =
            (Trees { payload: || (), branches: 2, ranks: None }, status_bytes("RssAnon:"));
        let mut search = Bfs.start(plain, &Limits::default().memory(LIMIT));
        let report = std::iter::repeat_with(|| search.advance(1000)).flatten().next().unwrap();
        assert_eq!(report.outcome, Outcome::Stopped(Reason::Memory));
        assert!((LIMIT / 2..=LIMIT + LIMIT / 8).contains(&growth()), "it grew by {}", growth());
        assert!(status_bytes("RssAnon:") < resident + (1 << 20));
    });
}

#[test]
fn searches_leave_the_program_s_heap_as_it_was() {
    in_own_processes(&["bfs", "astar"], |call, _| {
        let (plain, resident) =
            (Trees { payload: || (), branches: 2, ranks: None }, status_bytes("RssAnon:"));
        // A thread keeps up to 4 MiB of tables, and frees them when it ends.
        let search = |sizes: &[u64]| {
            for &nodes in sizes {
                assert_eq!(stop_of(call, &plain, &Limits::default().nodes(nodes)), Some(Reason::Nodes));
                assert!(status_bytes("RssAnon:") < resident + (4 << 20) + (512 << 10));
            }
        };
        let on_a_thread =
            |sizes: &[u64]| thread::scope(|scope| scope.spawn(|| search(sizes)).join().unwrap());
        // The resident set counts code too, which the first search loads.
        on_a_thread(&[10_000]);
        let with_code = status_bytes("VmRSS:");
        on_a_thread(&[10_000, 100_000, 2_000_000, 30_000, 100_000]);
        assert!(status_bytes("VmRSS:") < with_code + (2 << 20));
        assert!(status_bytes("RssAnon:") < resident + (512 << 10));
        let maps = fs::read_to_string("/proc/self/smaps").unwrap();
        assert!(!maps.lines().any(|line| line.starts_with("VmFlags:") && line.contains(" hg")));
        // glibc gives a block of this size a mapping of its own, just past the page's start, until it has freed a larger one.
        if cfg!(target_env = "gnu") {
            let block = black_box(vec![1_u8; 300 << 10]);
            assert_eq!(block.as_ptr().addr() % 4096, 16);
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_shares_the_limit() {
    in_own_processes(&["bfs"], |_, growth| {
        let case = || Trees { payload: || Payload::Board(Unhashed(vec![1; 2000])), branches: 2, ranks: None };
        let stopped = |_, reports: &[search_core::Report<_, _>]| {
            reports
                .iter()
                .all(|report| report.outcome == Outcome::Stopped(Reason::Memory))
                .then_some(())
                .ok_or(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let batch = || {
            search_core::solve_batch(
                &Bfs,
                &[case(), case(), case()],
                &Limits::default().memory(LIMIT),
                stopped,
            )
        };
        assert_eq!(pool.install(batch), Ok(()));
        assert!(growth() <= LIMIT + LIMIT / 4, "it grew by {}", growth());
    });
}

#[test]
fn landmarks_are_built_only_within_the_limit() {
    in_own_processes(&["25000", "40000", "100000", "200000"], |states, growth| {
        let states: u32 = states.parse().unwrap();
        let ring = from_fn(0, |&node| [((), (node + 1) % states)], |_| false);
        let mut landmarks = search_core::Landmarks::new(ring, &Limits::default().memory(LIMIT));
        assert!((0..48).all(|_| landmarks.solve(0, states / 2).solution().is_some()));
        assert!(growth() <= LIMIT, "it grew by {}", growth());
        assert_eq!(landmarks.estimate(&0, &9) > 0, states < 100_000);
    });
}

#[test]
fn a_second_copy_of_states_that_own_memory_keeps_within_the_limit() {
    in_own_processes(&["landmarks"], |_, growth| {
        // There are two rings of 3,500 states of 4 KB, and one copy fits.
        let state = |node: u32| (node, vec![1_u8; 4000]);
        let rings = from_fn(state(0), |&(node, _)| [((), state((node + 2) % 7000))], |_| false);
        let mut landmarks = search_core::Landmarks::new(rings, &Limits::default().memory(LIMIT));
        for (from, to, queries) in [(0, 5000, 17), (1, 1001, 400)] {
            assert!((0..queries).all(|_| landmarks.solve(state(from), state(to)).solution().is_some()));
            assert!(from > 0 || landmarks.bytes() > LIMIT / 2);
        }
        assert!(growth() <= LIMIT + LIMIT / 8, "it grew by {}", growth());
    });
}

#[test]
fn what_other_threads_allocate_stops_no_search() {
    in_own_processes(&["bfs"], |_, growth| {
        let allocate_at = |node: u32| {
            if node == 30_000 {
                thread::spawn(|| std::mem::forget(black_box(vec![1_u8; 3 * LIMIT]))).join().unwrap();
            }
            node + 1
        };
        let limits = Limits::default().memory(LIMIT);
        let plain = from_fn(0, |&node| [((), allocate_at(node))], |&node| node == 60_000);
        assert!(Bfs.solve_within(&plain, &limits).solution().is_some());
        let owning = from_fn(vec![0], |node| [((), vec![allocate_at(node[0])])], |node| node[0] == 60_000);
        assert!(Bfs.solve_within(&owning, &limits).solution().is_some());
        assert!(growth() > 6 * LIMIT);
        #[cfg(feature = "rayon")]
        {
            let steps =
                |node: &Vec<u32>| [0, 1].map(|branch| ((), vec![allocate_at(2 * node[0] + branch) - 1]));
            assert!(
                search_core::ParBfs
                    .solve_within(&from_fn(vec![1], steps, |node| node[0] == 120_000), &limits)
                    .solution()
                    .is_some()
            );
        }
    });
}

#[test]
fn a_search_that_fits_is_not_stopped_in_a_large_program() {
    in_own_processes(&["bfs", "astar"], |call, _| {
        let _host = black_box(vec![1_u8; 500 << 20]);
        for ranks in [None, Some(1 << 22), Some(1 << 27)] {
            let trees = Trees { payload: || Payload::Tour(Vec::new()), branches: 2, ranks };
            assert_eq!(
                stop_of(call, &trees, &Limits::default().memory(72 << 20).nodes(200_000)),
                Some(Reason::Nodes)
            );
        }
    });
}

#[test]
fn a_transposition_table_keeps_to_its_size() {
    in_own_processes(&["iddfs"], |call, _| {
        for size in [64 << 10, 1 << 20, 3 << 20] {
            let (plain, limits) = (
                Trees { payload: || (), branches: 2, ranks: None },
                Limits::default().table_size(size).nodes(3_000_000),
            );
            let held = most_held(|| assert_eq!(stop_of(call, &plain, &limits), Some(Reason::Nodes)));
            assert!(held <= size + (16 << 10), "{held} for {size}");
        }
    });
}

#[test]
fn a_paused_search_is_charged_for_its_own_memory_only() {
    in_own_processes(&["bfs"], |_, growth| {
        let trees = Trees { payload: || Payload::Board(Unhashed(vec![1; 2000])), branches: 2, ranks: None };
        let mut search = Bfs.start(trees, &Limits::default().memory(LIMIT));
        assert!(search.advance(1000).is_none());
        let _elsewhere = black_box(vec![1_u8; 2 * LIMIT]);
        assert!(search.advance(1000).is_none());
        let report = std::iter::repeat_with(|| search.advance(10)).flatten().next().unwrap();
        assert!(report.outcome == Outcome::Stopped(Reason::Memory) && growth() <= 3 * LIMIT + LIMIT / 4);
    });
}

#[test]
fn what_a_loop_over_reach_keeps_is_not_the_walk_s() {
    in_own_processes(&["bfs", "dijkstra"], |engine, _| {
        let line = from_fn(
            vec![0_u32; 16],
            |state| (state[0] < 30_000).then(|| ((), vec![state[0] + 1; 16])),
            |_| false,
        );
        let (limits, mut kept) = (Limits::default().memory(64 << 20), Vec::new());
        let reach = if engine == "bfs" { Bfs.reach(&line, &limits) } else { Dijkstra.reach(&line, &limits) };
        for reached in reach {
            kept.push(black_box(vec![reached.unwrap().distance; 500]));
        }
        assert_eq!(kept.len(), 30_001);
    });
}
