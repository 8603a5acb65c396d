//! The batches, budgeted bounds and threads of iterative deepening change no solution.

use search_core::{
    BatchedIdaStar, Dijkstra, Engine, IdaStar, Iddfs, Limits, Outcome, Problem, Solution, from_fn,
};

use crate::erased::erased;
use crate::problems::{Line, Scripted};

/// A bushy space with few duplicates and many goals. Its steps cost from `cheapest` to `dearest`.
fn thicket(
    seed: u64,
    rarity: u64,
    cheapest: u64,
    dearest: u64,
) -> impl Problem<State = u64, Label = u64> + Sync {
    let mix = |n: u64| (n ^ n >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    from_fn(seed, move |&n| [1, 2, 3].map(|step| (step, mix(4 * n + step))), move |&n| n % rarity == 7)
        .with_cost(move |&n, &step| cheapest + mix(n + (step << 30)) % (dearest - cheapest + 1))
}

#[test]
fn every_form_gives_the_textbooks_solution() {
    // A depth limit keeps the search to the textbook's bounds.
    let textbook = Limits::default().depth(1000);
    let mut batched_runs = 0;
    for seed in 100..106 {
        for (rarity, cheapest, dearest) in [(200_000, 1, 1), (50_000, 1, 3), (2000, 100, 300), (20_000, 0, 9)]
        {
            let problem = erased(thicket(seed, rarity, cheapest, dearest));
            let expected = IdaStar.solve_within(&problem, &textbook).outcome;
            for limits in [Limits::default(), Limits::default().table_size(0)] {
                let report = IdaStar.solve_within(&problem, &limits);
                assert_eq!(report.outcome, expected);
                assert_eq!(
                    report.solution().map(Solution::cost),
                    Dijkstra.solve(&problem).solution().map(Solution::cost)
                );
            }
            let batched = BatchedIdaStar.solve(&problem);
            assert_eq!(batched.outcome, expected);
            batched_runs += usize::from(batched.stats.expanded != IdaStar.solve(&problem).stats.expanded);
            #[cfg(feature = "rayon")]
            {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
                assert_eq!(pool.install(|| search_core::ParIdaStar.solve(&problem)).outcome, expected);
            }
        }
    }
    assert!(batched_runs >= 6, "{batched_runs}");
}

#[test]
fn many_distinct_costs_and_long_paths_are_not_quadratic() {
    let problem = erased(thicket(100, 50_000, 1 << 20, 1 << 21));
    let (deepening, best_first) = (IdaStar.solve(&problem), Dijkstra.solve(&problem));
    assert!(
        deepening.stats.expanded < 60 * best_first.stats.expanded,
        "{:?} {:?}",
        deepening.stats,
        best_first.stats
    );
    assert!(Iddfs.solve(&erased(Line { length: 20_000 })).stats.expanded < 40 * 20_000);
}

#[test]
fn a_bushy_space_without_a_goal_is_proved_unsolvable() {
    let swaps = |order: &[u8; 8]| {
        [1, 3, 7].map(|other| {
            let mut next = *order;
            next[..=other].rotate_left(1);
            (other, next)
        })
    };
    let problem = erased(from_fn([0, 1, 2, 3, 4, 5, 6, 7], swaps, |_| false));
    assert_eq!(
        IdaStar.solve_within(&problem, &Limits::default().nodes(3_000_000)).outcome,
        Outcome::Unsolvable
    );
}

#[test]
fn slicing_changes_nothing_while_the_table_rests() {
    let problem = erased(thicket(101, 50_000, 1, 2));
    let (whole, mut search) = (IdaStar.solve(&problem), IdaStar.start(erased(&problem), &Limits::default()));
    let sliced = std::iter::repeat_with(|| search.advance(37)).flatten().next().unwrap();
    assert_eq!((sliced.outcome, sliced.stats.expanded), (whole.outcome, whole.stats.expanded));
}

/// At first both spaces look like trees, so the table has rested by the time that duplicates come.
#[test]
fn a_space_that_fits_the_table_takes_a_few_dozen_expansions_a_state() {
    let mix = |n: i64| ((n ^ n >> 29).wrapping_mul(0x1e37_79b9_7f4a_7c15) >> 20).rem_euclid(300_000);
    let tangle = |node: i64, emit: &mut dyn FnMut(i64)| (1..4).for_each(|step| emit(mix(4 * node + step)));
    // One leaf of a binary tree leads on to 50 forks, each of which closes twelve steps later.
    let forks = |node: i64, emit: &mut dyn FnMut(i64)| match (node, (node >> 1) % 12) {
        (..65_535, _) => [1, 2].into_iter().for_each(|branch| emit(2 * node + branch)),
        (70_000, _) => emit(240_000),
        (240_000..241_200, 0) => [2, 3].into_iter().for_each(|branch| emit(node + branch)),
        (240_000..241_200, 11) => emit((node | 1) + 1),
        (240_000..241_200, _) => emit(node + 2),
        _ => {}
    };
    for problem in [Scripted::new(&tangle), Scripted::new(&forks)].map(erased) {
        let states = Dijkstra.solve(&problem).stats.expanded;
        let engines: [(&dyn Engine<_>, u64); 3] = [(&Iddfs, 40), (&IdaStar, 40), (&BatchedIdaStar, 400)];
        for (engine, each) in engines {
            assert_eq!(
                engine.solve_within(&problem, &Limits::default().nodes(each * states)).outcome,
                Outcome::Unsolvable
            );
        }
    }
}

/// A number whose hash is salted.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Salted(u64, u64);

#[test]
fn no_count_depends_on_a_hash() {
    let counts = |salt| {
        let inner = thicket(101, 200_000, 1, 1);
        let steps = |&Salted(n, salt): &Salted| {
            let mut steps = Vec::new();
            inner.successors(&n, |step, next| steps.push((step, Salted(next, salt))));
            steps
        };
        let problem = from_fn(Salted(101, salt), steps, |state| inner.is_goal(&state.0));
        [IdaStar.solve(&problem), BatchedIdaStar.solve(&problem)]
            .map(|report| (report.stats.expanded, report.stats.peak_bytes))
    };
    assert_eq!([counts(1), counts(2)], [counts(0); 2]);
}
