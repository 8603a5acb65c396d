//! The priority queue, as an engine of one's own uses it.

use std::cmp::Reverse;

use proptest::prelude::*;
use search_core::{Engine, Frontier, Monitor, Outcome, Promise, Verdict};

use crate::problems::{Line, seeded};

struct Job<F>(F);

impl<F: Sync> search_core::Strategy for Job<F> {
    fn name(&self) -> &'static str {
        "job"
    }

    fn promise(&self) -> Promise {
        Promise::LeastCost
    }
}

impl<F: Fn(&mut Monitor) + Sync> Engine<Line> for Job<F> {
    fn search(&self, _: &Line, monitor: &mut Monitor) -> Verdict<Line> {
        self.0(monitor);
        Ok(None)
    }
}

fn with_monitor(job: impl Fn(&mut Monitor) + Sync) {
    assert_eq!(Job(job).solve(&Line { length: 0 }).outcome, Outcome::Unsolvable);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each turn pops once or pushes, at a total that is near the last one popped, and may be below it.
    #[test]
    fn pops_the_least_total_and_then_the_highest_cost(
        turns in prop::collection::vec((0..4, any::<u64>(), any::<u64>()), 0..1500),
        rise in prop::sample::select(&[1, 3, 64, 66, 1000, 1 << 20, 1 << 54][..]),
        fall in prop::sample::select(&[0, 0, 2, 5000][..]),
        costs in prop::sample::select(&[1, 5, 1 << 20, u64::MAX][..]),
    ) {
        with_monitor(|monitor| {
            let mut frontier = Frontier::new();
            let (mut pushed, mut waiting, mut last) = (Vec::new(), Vec::new(), 0_u64);
            let draining = std::iter::repeat_n((0, 0, 0), turns.len());
            for (kind, total, cost) in turns.iter().copied().chain(draining) {
                if kind > 0 {
                    let (total, cost) = (last.saturating_add(total % rise).saturating_sub(fall), cost % costs);
                    frontier.push(pushed.len(), total, cost, monitor).unwrap();
                    waiting.push(pushed.len());
                    pushed.push((total, Reverse(cost)));
                    continue;
                }
                let popped = frontier.pop(|id| Some(pushed[id].1.0), monitor).unwrap();
                let best = waiting.iter().map(|&id| pushed[id]).min();
                assert_eq!(popped.map(|popped| (popped.total, pushed[popped.id].1)), best);
                waiting.retain(|&id| popped.is_none_or(|popped| popped.id != id));
                last = popped.map_or(last, |popped| popped.total);
            }
            assert!(waiting.is_empty());
        });
    }
}
