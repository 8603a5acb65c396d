//! Timing several solvers of one case with Criterion.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use search_benches::Optimum;

/// A Criterion group whose members all solve one case.
pub struct Race<'a, P> {
    group: BenchmarkGroup<'a, WallTime>,
    case: &'a P,
    optimum: Optimum,
}

impl<'a, P> Race<'a, P> {
    /// A group called `name`, in which every answer must be `optimum`.
    pub fn new(criterion: &'a mut Criterion, name: &str, case: &'a P, optimum: Optimum) -> Self {
        let mut group = criterion.benchmark_group(name);
        group
            .sample_size(10)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        Self { group, case, optimum }
    }

    /// Checks the answer of `solve`, and then times it.
    pub fn enter(&mut self, name: &str, solve: impl Fn(&P) -> Optimum) -> &mut Self {
        let mut checked = false;
        self.group.bench_function(name, |bencher| {
            if !std::mem::replace(&mut checked, true) {
                assert_eq!(solve(self.case), self.optimum, "{name} gave a wrong answer");
            }
            bencher.iter(|| solve(black_box(self.case)));
        });
        self
    }
}
