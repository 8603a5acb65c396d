//! Perimeter search on spaces that are large enough for its filters, and what a problem can tell it.

use search_core::findings::Counterexample;
use search_core::{
    Bfs, Bidirectional, Cancel, Engine, Fault, Limits, Outcome, Perimeter, Problem, Reason, Reverse,
    Solution, check, from_fn,
};

use crate::erased::erased;
use crate::problems::{Graph, Scripted};

type Stack = [u8; 12];
const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const HARD: Stack = [7, 0, 10, 3, 6, 11, 2, 9, 4, 1, 8, 5];

/// The top `count` of the pancakes can be flipped.
pub fn pancakes(count: usize, start: Stack) -> impl Problem<State = Stack, Label = usize> + Sync {
    let flips = move |&stack: &Stack| {
        (2..=count).map(move |top| {
            let mut next = stack;
            next[..top].reverse();
            (top, next)
        })
    };
    from_fn(start, flips, |stack| *stack == SORTED).undoable([SORTED])
}

fn shuffled(count: usize, mut seed: u64) -> Stack {
    let mut stack = SORTED;
    for place in 1..count {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        stack.swap(place, (seed >> 33) as usize % (place + 1));
    }
    stack
}

fn gaps(stack: &Stack) -> u64 {
    stack.array_windows().filter(|[a, b]| a.abs_diff(*b) > 1).count() as u64
}

#[test]
fn it_gives_the_solution_of_bfs_in_any_memory_that_is_enough() {
    let mut searches = [2 << 30, 1 << 20, 200 << 10]
        .map(|bytes| Perimeter::around(pancakes(9, SORTED), &Limits::default().memory(bytes)));
    for start in (0..6).map(|seed| shuffled(9, seed)) {
        let expected = Bfs.solve(&pancakes(9, start)).outcome;
        assert_eq!(Perimeter.solve(&pancakes(9, start)).outcome, expected);
        for near in &mut searches {
            assert_eq!(near.solve_from(start).outcome, expected);
        }
    }
}

/// The ratio is 4.26, and no clock or thread moves it. It would be 10 if an exact layer always had the same price in the
/// plan. But the price falls where a walk meets many duplicates, so that a space that fills up is soon seen whole, and
/// the pancakes have enough duplicates for that to buy exact layers where filters would do.
#[test]
fn filters_take_a_fraction_of_the_memory_of_both_ends() {
    let (ours, theirs) = (Perimeter.solve(&pancakes(12, HARD)), Bidirectional.solve(&pancakes(12, HARD)));
    assert_eq!(ours.solution().unwrap().replay(&pancakes(12, HARD)), Ok(()));
    assert_eq!(ours.stats.bound, theirs.stats.bound);
    assert!(17 * ours.stats.peak_bytes < 4 * theirs.stats.peak_bytes, "{ours:?}");
}

#[test]
fn slices_and_threads_change_no_solution() {
    let whole = Perimeter.solve(&pancakes(12, HARD));
    let mut search = Perimeter.start(pancakes(12, HARD), &Limits::default());
    let sliced = std::iter::repeat_with(|| search.advance(7)).flatten().next().unwrap();
    assert_eq!((&sliced.outcome, sliced.stats.generated), (&whole.outcome, whole.stats.generated));
    #[cfg(feature = "rayon")]
    for threads in [2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut near = search_core::ParPerimeter::around(pancakes(12, SORTED), &Limits::default());
        assert_eq!(pool.install(|| near.solve_from(HARD)).outcome, whole.outcome);
        // In this memory two threads can share every large walk, and five only some.
        let tight = Limits::default().memory(1 << 20);
        let shared = pool.install(|| search_core::ParPerimeter.solve_within(&pancakes(12, HARD), &tight));
        assert_eq!(shared.outcome, whole.outcome);
    }
}

/// The memory is enough for the walk of one thread, and not for those of all. In 256 KiB, with 11 pancakes that happens to a walk
/// that fills a filter too, and with 12 to walks of many lots.
#[test]
#[cfg(feature = "rayon")]
fn a_walk_that_threads_have_no_memory_for_is_made_again_by_one() {
    // In 208 KiB every run must make walks twice. In 256 KiB it depends on the scheduler how much is made twice, so there every
    // run must be right, and one of several must show the fallback.
    for (kibibytes, tries) in [(208, 1), (256, 50)] {
        let tight = Limits::default().memory(kibibytes << 10);
        for problem in [11, 12].map(|count| pancakes(count, shuffled(count, 1))) {
            let (whole, alone) = (Perimeter.solve(&problem), Perimeter.solve_within(&problem, &tight));
            assert!(whole.solution().is_some());
            for threads in [2, 5] {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let makes_walks_twice = || {
                    let shared = pool.install(|| search_core::ParPerimeter.solve_within(&problem, &tight));
                    assert_eq!([&shared.outcome, &alone.outcome], [&whole.outcome; 2]);
                    // Sharing alone adds a few percent to the work, so this much more shows that walks were made twice.
                    shared.stats.expanded > alone.stats.expanded * 5 / 4
                };
                assert!(
                    (0..tries).any(|_| makes_walks_twice()),
                    "{kibibytes} KiB, {threads} threads: {alone:?}"
                );
            }
        }
    }
}

#[test]
fn later_starts_gain_from_earlier_ones_and_easy_ones_never_wait() {
    let mut near = Perimeter::around(pancakes(12, SORTED), &Limits::default());
    let mut easy = SORTED;
    easy[..5].reverse();
    assert!(near.solve_from(easy).stats.expanded < 10);
    let first = near.solve_from(HARD).stats.expanded;
    assert!(near.solve_from(HARD).stats.expanded < first * 3 / 4);
    assert_eq!(near.solve_from(easy).stats.expanded, 0);
}

#[test]
fn a_filter_that_a_limit_interrupts_is_finished_by_later_searches() {
    let whole = Perimeter.solve(&pancakes(12, HARD));
    let mut near =
        Perimeter::around(pancakes(12, SORTED), &Limits::default().nodes(whole.stats.expanded * 2 / 3));
    assert_eq!(near.solve_from(HARD).outcome, Outcome::Stopped(Reason::Nodes));
    assert!((0..5).any(|_| near.solve_from(HARD).outcome == whole.outcome));
}

#[test]
fn what_was_learnt_while_the_problem_failed_is_forgotten() {
    let is_broken = std::cell::Cell::new(true);
    let steps = |&n: &i32| if n == 3 && is_broken.replace(false) { Err(()) } else { Ok([n - 1, n + 1]) };
    let line = search_core::try_unweighted(0, steps, |&n| n == 0).undoable([0]);
    let mut near = Perimeter::around(line, &Limits::default());
    assert!(matches!(near.solve_from(20).outcome, Outcome::Stopped(Reason::Failed(_))));
    assert_eq!(search_core::Fallible::take_error(near.problem()), Some(()));
    assert_eq!(near.solve_from(20).solution().map(Solution::length), Some(20));
}

#[test]
fn an_estimate_prunes_only_where_costs_are_steps() {
    let plain = Perimeter.solve(&pancakes(12, HARD));
    let guided = Perimeter.solve(&pancakes(12, HARD).with_estimate(gaps));
    assert_eq!(guided.outcome, plain.outcome);
    assert!(20 * guided.stats.expanded < plain.stats.expanded, "{guided:?}");

    let dear = pancakes(12, HARD).with_cost(|_, _| 3).with_estimate(|stack| 3 * gaps(stack));
    assert_eq!(
        Perimeter.solve(&dear).solution().map(Solution::labels),
        plain.solution().map(Solution::labels)
    );
}

#[test]
fn a_ceiling_on_steps_needs_no_more_memory() {
    let (limits, steps) =
        (Limits::default().memory(16 << 20), Perimeter.solve(&pancakes(12, HARD)).stats.bound);
    let within = |most: u64| Perimeter.solve_within(&pancakes(12, HARD).with_max_cost(most), &limits);
    assert_eq!((within(steps - 1).outcome, within(steps).stats.bound), (Outcome::Unsolvable, steps));
}

#[test]
fn either_side_that_runs_out_proves_that_there_is_no_solution() {
    let tree =
        |node: i64, emit: &mut dyn FnMut(i64)| [1, 2].into_iter().for_each(|branch| emit(2 * node + branch));
    let few_predecessors = Scripted {
        predecessors: &|node, emit| (node > -50).then_some(node - 1).into_iter().for_each(emit),
        ..Scripted::new(&tree)
    };
    assert_eq!(Perimeter.solve(&erased(few_predecessors)).outcome, Outcome::Unsolvable);

    let mut apart = SORTED;
    apart.swap(10, 11);
    let mut near = Perimeter::around(pancakes(9, SORTED), &Limits::default());
    assert_eq!(near.solve_from(apart).outcome, Outcome::Unsolvable);
    assert_eq!(near.solve_from(shuffled(9, 1)).outcome, Bfs.solve(&pancakes(9, shuffled(9, 1))).outcome);
}

#[test]
fn a_space_without_a_solution_that_fits_the_memory_is_soon_seen_whole() {
    let cycles = |&ring: &[u8; 9]| {
        (0..18).map(move |step| {
            let (mut next, [a, b, c]) =
                (ring, [0, 1 + step % 2, 2 - step % 2].map(|place| (step / 2 + place) % 9));
            (next[a], next[b], next[c]) = (ring[b], ring[c], ring[a]);
            (step, next)
        })
    };
    let sorted = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    let odd = from_fn([1, 0, 2, 3, 4, 5, 6, 7, 8], cycles, |ring| *ring == sorted).undoable([sorted]);
    let limits = Limits::default().nodes(8 * Bidirectional.solve(&odd).stats.expanded);
    assert_eq!(Perimeter.solve_within(&odd, &limits).outcome, Outcome::Unsolvable);
}

#[test]
fn a_goal_that_is_left_out_stops_a_search_that_meets_it() {
    let steps =
        |&n: &u32| [n.wrapping_sub(2), n + 2].into_iter().filter(|&n| n < 30_000 || n % 2 == 0 && n < 90_000);
    let line = search_core::unweighted(0, steps, |n| [29_998, 29_999].contains(n));
    let mut near = Perimeter::around(erased(line.shared().undoable([29_998])), &Limits::default());
    assert_eq!(near.solve_from(1).outcome, Outcome::Stopped(Reason::WrongGoals));
}

#[test]
fn a_cancel_is_not_taken_for_an_answer() {
    let cancel = Cancel::default();
    cancel.cancel();
    let mut near = Perimeter::around(pancakes(9, SORTED), &Limits::default().cancel(&cancel));
    assert_eq!(near.solve_from(shuffled(9, 1)).outcome, Outcome::Stopped(Reason::Cancelled));
}

/// A graph whose predecessors leave out the nodes from 3 on, which its start cannot reach.
struct Partial(Graph);

impl Problem for Partial {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize)) {
        self.0.successors(node, emit);
    }

    fn reverse(&self) -> Option<&impl Reverse<usize>> {
        Some(self)
    }
}

impl Reverse<usize> for Partial {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.0.goals()
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize)) {
        self.0.predecessors(node, |previous| {
            (previous < 3).then_some(previous).into_iter().for_each(&mut emit);
        });
    }
}

#[test]
fn predecessors_that_suit_only_the_problem_s_own_start_mislead_no_other() {
    let graph = Partial(Graph::new(&[(0, 1, 1), (1, 2, 1), (3, 0, 1), (3, 4, 1), (4, 2, 1), (5, 4, 1)], 2));
    assert!(check(&erased(&graph)).is_ok());
    let mut near = Perimeter::around(erased(graph), &Limits::default());
    let lengths = [0, 3, 5, 0].map(|start| near.solve_from(start).solution().map(Solution::length));
    assert_eq!(lengths, [Some(2); 4]);
}

/// A ring of lights, in which a button toggles three.
fn lights(count: u32, start: u32) -> impl Problem<State = u32, Label = u32> + Sync {
    let press = move |&lit: &u32| (1..=count).map(move |button| (button, lit ^ turned(0b111, button, count)));
    from_fn(start, press, |&lit| lit == 0).undoable([0])
}

fn turned(lit: u32, by: u32, count: u32) -> u32 {
    ((u64::from(lit) << by | u64::from(lit) << by >> count) & ((1 << count) - 1)) as u32
}

fn least_turn(lit: u32, count: u32) -> u32 {
    (0..count).map(|by| turned(lit, by, count)).min().unwrap()
}

#[test]
fn a_move_rule_and_a_symmetry_save_work_and_change_no_solution() {
    let start = (0..12).fold(0, |lit, press| lit ^ turned(0b111, press * 7 % 25, 25));
    let plain = Perimeter.solve(&erased(lights(25, start)));
    assert_eq!(plain.stats.bound, 12);
    let in_order = |last, &button: &u32| (button > last).then_some(button);
    let ruled = Perimeter.solve(&erased(lights(25, start).with_move_rule(in_order)));
    let symmetric = Perimeter
        .solve(&erased(lights(25, start).with_move_rule(in_order).with_symmetry(|&lit| least_turn(lit, 25))));
    assert_eq!([&ruled.outcome, &symmetric.outcome], [&plain.outcome; 2]);
    assert!(symmetric.stats.expanded < ruled.stats.expanded && ruled.stats.expanded < plain.stats.expanded);

    let backwards = |last, &button: &u32| (last == 0 || button < last).then_some(button);
    assert_eq!(
        Perimeter.solve(&erased(lights(25, start).with_move_rule(backwards))).outcome,
        Outcome::Stopped(Reason::BadMoveRule)
    );
}

#[test]
fn check_tests_move_rules_and_symmetries() {
    let fault = |checked: Result<_, Counterexample<usize, usize>>| checked.err().map(|found| found.fault);
    let ruled = |rule: fn(u32, &u32) -> Option<u32>| fault(check(&erased(lights(7, 1).with_move_rule(rule))));
    assert_eq!(ruled(|last, &button| (button > last).then_some(button)), None);
    assert!(matches!(
        ruled(|last, &button| (button > last + 1).then_some(button)),
        Some(Fault::LostPath { .. })
    ));

    let symmetric = |key: fn(&u32) -> u32| fault(check(&erased(lights(7, 1).with_symmetry(key))));
    assert_eq!(symmetric(|&lit| least_turn(lit, 7)), None);
    assert!(matches!(symmetric(|&lit| (1 << lit.count_ones()) - 1), Some(Fault::FalseRepresentative { .. })));
}

#[test]
fn a_poor_symmetric_hash_costs_only_work_and_check_finds_a_false_one() {
    let ring = |count, start| lights(count, start).with_symmetry(move |&lit| least_turn(lit, count));
    let start = (0..12).fold(0, |lit, press| lit ^ turned(0b111, press * 7 % 25, 25));
    let plain = Perimeter.solve(&erased(ring(25, start)));
    let poor = Perimeter
        .solve(&erased(ring(25, start).with_symmetric_hash(|&lit| (least_turn(lit, 25) % 50_021).into())));
    assert_eq!(poor.outcome, plain.outcome);
    assert!(poor.stats.expanded > plain.stats.expanded);

    assert!(check(&erased(ring(7, 1).with_symmetric_hash(|lit| lit.count_ones().into()))).is_ok());
    let unequal = ring(7, 1).with_symmetric_hash(|&lit| lit.into());
    assert!(matches!(check(&erased(&unequal)).unwrap_err().fault, Fault::UnequalHashes { .. }));
    assert!(
        check(&erased(unequal.with_symmetry(|&lit| least_turn(lit, 7)))).is_ok(),
        "a new symmetry drops the hash"
    );
}

#[test]
fn another_goal_drops_the_symmetry() {
    let other = erased(
        lights(7, 1).with_symmetry(|&lit| least_turn(lit, 7)).with_goal(|&lit| lit == 2).undoable([2]),
    );
    assert_eq!(Perimeter.solve(&other).outcome, Bfs.solve(&other).outcome);
}
