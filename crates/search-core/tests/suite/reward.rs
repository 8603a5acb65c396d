//! `best_reward` against brute force.

use proptest::prelude::*;
use search_core::{BestReward, Cancel, Failure, Limits, Reason, RewardError, best_reward};

use crate::problems::seeded;

/// A graph in which no cycle gains anything. It is searched from node 0.
#[derive(Clone, Debug)]
struct Rewards {
    edges: Vec<(usize, usize, i64)>,
    /// For each node, how far its bound is above the truth.
    surplus: Vec<i64>,
}

impl Rewards {
    fn steps(&self, node: usize) -> impl Iterator<Item = (usize, i64)> {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
    }

    /// The greatest reward of any path from `node` that avoids the nodes in the bit set `seen`.
    fn brute_force(&self, node: usize, seen: u32) -> i64 {
        let (seen, steps) = (seen | 1 << node, self.steps(node));
        steps
            .filter(|step| seen >> step.0 & 1 == 0)
            .map(|(next, gain)| gain + self.brute_force(next, seen))
            .fold(0, i64::max)
    }

    fn most_left(&self, node: usize) -> i64 {
        self.brute_force(node, 0).saturating_add(self.surplus[node])
    }

    /// What the best steps along `states` gain.
    fn along(&self, states: &[usize]) -> i64 {
        let best = |&[from, to]: &[usize; 2]| {
            self.steps(from).filter(|step| step.0 == to).map(|step| step.1).max().unwrap()
        };
        assert_eq!(states[0], 0);
        states.array_windows().map(best).sum()
    }
}

/// A step gains the rise in its nodes' heights, less a toll that is often 0. So many cycles gain exactly nothing.
fn rewards() -> impl Strategy<Value = Rewards> {
    let edges = prop::collection::vec((0..9_usize, 0..9_usize, prop_oneof![Just(0), 0..9_i64]), 0..24);
    let surplus = prop::collection::vec(prop_oneof![Just(0), 0..30_i64, Just(i64::MAX)], 9);
    (edges, prop::collection::vec(-9..30_i64, 9), surplus).prop_map(|(edges, heights, surplus)| Rewards {
        edges: edges
            .into_iter()
            .map(|(from, to, toll)| (from, to, heights[to] - heights[from] - toll))
            .collect(),
        surplus,
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn it_finds_what_brute_force_does(graph in rewards(), nodes in 0..8_u64, depth in 0..4_usize) {
        let most = graph.brute_force(0, 0);
        let search = |limits| best_reward(0, |&node| graph.steps(node), |&node| graph.most_left(node), &limits);
        let best = search(Limits::default())?;
        prop_assert_eq!((best.reward(), graph.along(best.states())), (most, most));
        for (limits, limit) in [(Limits::default().nodes(nodes), Reason::Nodes), (Limits::default().depth(depth), Reason::Depth)] {
            match search(limits) {
                Ok(best) => prop_assert_eq!(best.reward(), most),
                Err(RewardError { reason, best, .. }) => {
                    prop_assert_eq!((reason, best.reward()), (limit, graph.along(best.states())));
                    prop_assert!(limit == Reason::Nodes || best.states().len() <= depth + 1);
                }
            }
        }
    }

    #[test]
    fn rounding_makes_no_cycle_gain(graph in rewards()) {
        let (most, limits) = (graph.brute_force(0, 0) as f64 / 10.0, Limits::default());
        let steps = |&node: &usize| graph.steps(node).map(|(next, gain)| (next, gain as f64 / 10.0));
        let exact = best_reward(0, steps, |&node| graph.most_left(node) as f64 / 10.0, &limits)?;
        let rough = best_reward(0, |node| steps(node).map(|(next, gain)| (next, gain as f32)), |_| f32::INFINITY, &limits)?;
        prop_assert!((exact.reward() - most).abs() < 1e-12 && (rough.reward() - most).abs() < 1e-4);
    }
}

fn reason<S, R>(result: Result<BestReward<S, R>, RewardError<S, R>>) -> Option<Reason> {
    result.err().map(|error| error.reason)
}

#[test]
fn what_it_cannot_answer_is_an_error() {
    let (limits, line) = (&Limits::default(), |gain| move |&n: &u32| (n < 5).then_some((n + 1, gain)));
    assert_eq!(reason(best_reward(0, line(2_u64), |_| 3, limits)), Some(Reason::Underestimate));
    assert_eq!(
        reason(best_reward(0, |&n| [((n + 1) % 3, 1)], |_| u32::MAX, limits)),
        Some(Reason::Underestimate)
    );
    assert_eq!(reason(best_reward(0, line(u64::MAX / 4), |_| u64::MAX, limits)), Some(Reason::Overflow));
    assert_eq!(reason(best_reward(0, |_| [(1, u64::MAX)], |_| u64::MAX, limits)), Some(Reason::Overflow));
    assert_eq!(
        reason(best_reward(0, |_| [(1, f64::NAN)], |_| 1.0, limits)),
        Some(Failure::NotANumber.into())
    );
    assert_eq!(
        best_reward(0, |_| [(1, f64::NEG_INFINITY)], |_| f64::INFINITY, limits).unwrap().states(),
        [0]
    );

    let cancel = Cancel::default();
    let give_up = |_: &u32| (cancel.cancel(), None::<(u32, u32)>).1;
    assert_eq!(
        reason(best_reward(0, give_up, |_| 1, &Limits::default().cancel(&cancel))),
        Some(Reason::Cancelled)
    );
}

#[test]
fn at_a_limit_it_has_a_long_path_even_under_a_loose_bound() {
    // A state is its depth and all its choices, so no two paths meet.
    let steps = |&(depth, choices): &(u32, u64)| {
        (0..2).filter(move |_| depth < 60).map(move |choice| ((depth + 1, 2 * choices + choice), choice))
    };
    for limits in [Limits::default().nodes(100), Limits::default().memory(1 << 20)] {
        let error = best_reward((0, 0), steps, |&(depth, _)| 1000 * (60 - depth), &limits).unwrap_err();
        assert_eq!((error.best.reward(), error.best.states().len()), (60, 61));
        assert!(error.best.stats().peak_bytes <= limits.max_memory());
    }
    assert_eq!(
        best_reward((0, 0), steps, |_| 9, &Limits::default().memory(0)).unwrap_err().best.states(),
        [(0, 0)]
    );
}

#[test]
fn no_bound_makes_it_expand_a_state_many_times() {
    let gain = |(x, y): (u32, u32)| (x * 7919 + y * 104_729 + x * y) % 10;
    let steps = |&(x, y): &(u32, u32)| {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| x < 100 && y < 100)
            .map(|next| (next, gain(next)))
    };
    let best = best_reward((0, 0), steps, |&(x, y)| 100 * (198 - x - y), &Limits::default()).unwrap();
    assert!(best.stats().expanded <= 10_500, "{:?}", best.stats());
    let constant = best_reward((0, 0), steps, |_| 2000, &Limits::default()).unwrap();
    let absent = best_reward((0, 0), steps, |_| u8::MAX, &Limits::default()).unwrap();
    for other in [constant, absent] {
        assert!(other.reward() == best.reward() && other.stats().expanded <= 32_000, "{:?}", other.stats());
    }
}

#[test]
fn neither_a_huge_penalty_nor_an_endless_path_hides_the_best_one() {
    let edges = [(0, 7, -1e9_f32), (0, 2, 1.0), (0, 1, 0.5), (1, 2, 100.0)];
    let steps =
        |&node: &u32| edges.into_iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
    assert_eq!(best_reward(0, steps, |_| f32::MAX, &Limits::default()).unwrap().states(), [0, 1, 2]);

    // The first dive goes by 1 into the endless chain from 10 on, which gains nothing.
    let steps = |&node: &u32| match node {
        0 => vec![(1, 0), (2, 0)],
        1 => vec![(10, 0)],
        2 => vec![(3, 10)],
        3 => vec![],
        _ => vec![(node + 1, 0)],
    };
    let most_left = |&node: &u32| [20, 20, 10, 0].get(node as usize).copied().unwrap_or(5);
    assert_eq!(best_reward(0, steps, most_left, &Limits::default().nodes(10_000)).unwrap().reward(), 10);
}
