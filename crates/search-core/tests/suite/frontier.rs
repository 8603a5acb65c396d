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

/// A turn pops once if it is `None`. Otherwise it pushes, at a total that follows from the last one popped and from `jump`.
type Turn<J> = Option<(J, u64)>;

fn turns<J: Strategy>(jump: J) -> impl Strategy<Value = Vec<Turn<J::Value>>> {
    prop::sample::select(&[1, 5, 1 << 20, u64::MAX][..]).prop_flat_map({
        let jump = std::sync::Arc::new(jump);
        move |costs| prop::collection::vec(prop::option::weighted(0.75, (jump.clone(), 0..costs)), 0..1500)
    })
}

/// Plays the `turns`, empties the queue, and compares each entry that comes out with the best of those that wait.
fn assert_pops_in_order<J: Copy + Sync>(turns: &[Turn<J>], total_after: impl Fn(u64, J) -> u64 + Sync) {
    with_monitor(|monitor| {
        let mut frontier = Frontier::new();
        let (mut pushed, mut waiting, mut last) = (Vec::new(), Vec::new(), 0);
        for turn in turns.iter().copied().chain(std::iter::repeat_n(None, turns.len())) {
            if let Some((jump, cost)) = turn {
                let total = total_after(last, jump);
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

/// Many entries share each total. Their costs lie in a range that is counted, just too wide for that, or at the far end.
#[test]
fn crowded_buckets_come_out_in_order() {
    for (least, range) in [(0, 2), (7, 1024), (7, 1025), (u64::MAX - 99, 100)] {
        let turn = |place: u64| Some((1 + place % 3, least + place * 611 % range));
        let turns: Vec<_> = [Some((0, 0))].into_iter().chain((0..3100).map(turn)).collect();
        assert_pops_in_order(&turns, |_, total| total);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each total is near the last one popped, and may be below it.
    #[test]
    fn pops_the_least_total_and_then_the_highest_cost(
        turns in turns(any::<u64>()),
        rise in prop::sample::select(&[1, 3, 64, 66, 1000, 1 << 20, 1 << 54][..]),
        fall in prop::sample::select(&[0, 0, 2, 5000][..]),
    ) {
        assert_pops_in_order(&turns, |last, jump| last.saturating_add(jump % rise).saturating_sub(fall));
    }

    /// The engines queue a real total by its bits. Each may be just below the last one popped, or far above it.
    #[test]
    fn pops_the_bits_of_real_totals_in_order(
        turns in turns((-1..40, 0..30)),
        powers in prop::sample::select(&[1, 3, 30][..]),
    ) {
        assert_pops_in_order(&turns, |last, (rise, power)| {
            (f64::from_bits(last) + f64::from(rise) * 10_f64.powi(power % powers - 1)).max(0.0).to_bits()
        });
    }
}
