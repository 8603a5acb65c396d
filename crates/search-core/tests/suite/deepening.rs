//! The tiers, budgeted bounds and threads of iterative deepening change no solution.

use search_core::{Dijkstra, Engine, IdaStar, Iddfs, Limits, Outcome, Problem, Solution, from_fn};

use crate::problems::Line;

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
    // A depth limit keeps the search to one tier and the textbook's bounds.
    let textbook = Limits::default().depth(1000);
    for seed in 100..106 {
        for (rarity, cheapest, dearest) in [(200_000, 1, 1), (50_000, 1, 3), (2000, 100, 300), (20_000, 0, 9)]
        {
            let problem = thicket(seed, rarity, cheapest, dearest);
            let expected = IdaStar.solve_within(&problem, &textbook).outcome;
            for limits in [Limits::default(), Limits::default().table_size(0)] {
                let report = IdaStar.solve_within(&problem, &limits);
                assert_eq!(report.outcome, expected);
                assert_eq!(
                    report.solution().map(Solution::cost),
                    Dijkstra.solve(&problem).solution().map(Solution::cost)
                );
            }
            #[cfg(feature = "rayon")]
            {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
                assert_eq!(pool.install(|| search_core::ParIdaStar.solve(&problem)).outcome, expected);
            }
        }
    }
}

#[test]
fn many_distinct_costs_and_long_paths_are_not_quadratic() {
    let problem = thicket(100, 50_000, 1 << 20, 1 << 21);
    let (deepening, best_first) = (IdaStar.solve(&problem), Dijkstra.solve(&problem));
    assert!(
        deepening.stats.expanded < 60 * best_first.stats.expanded,
        "{:?} {:?}",
        deepening.stats,
        best_first.stats
    );
    assert!(Iddfs.solve(&Line { length: 20_000 }).stats.expanded < 40 * 20_000);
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
    let problem = from_fn([0, 1, 2, 3, 4, 5, 6, 7], swaps, |_| false);
    assert_eq!(
        IdaStar.solve_within(&problem, &Limits::default().nodes(3_000_000)).outcome,
        Outcome::Unsolvable
    );
}

#[test]
fn slicing_changes_nothing_below_the_horizon() {
    let problem = thicket(101, 50_000, 1, 2);
    let (whole, mut search) = (IdaStar.solve(&problem), IdaStar.start(&problem, &Limits::default()));
    let sliced = std::iter::repeat_with(|| search.advance(37)).flatten().next().unwrap();
    assert_eq!((sliced.outcome, sliced.stats.expanded), (whole.outcome, whole.stats.expanded));
}
