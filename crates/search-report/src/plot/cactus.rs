//! Cases answered against the work allowed for each.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Key, Series};
use super::{Measure, PlotError, Sample, Tally};

/// Work is rounded to this many steps to a tenfold, which is finer than the plot shows. So any number
/// of cases takes the same memory.
const STEPS_PER_DECADE: f64 = 200.0;

#[derive(Debug)]
pub(super) struct Cactus {
    measure: Measure,
    /// For each row, how many cases it answered with each step of work.
    answered: Vec<BTreeMap<i32, usize>>,
}

impl Cactus {
    pub(super) fn new(measure: Measure) -> Self {
        Self { measure, answered: Vec::new() }
    }
}

fn power(step: i32) -> f64 {
    f64::from(step) / STEPS_PER_DECADE
}

impl Tally for Cactus {
    fn add(&mut self, samples: &[Sample], _: Option<&str>) {
        self.answered.resize_with(samples.len(), BTreeMap::new);
        for (answered, sample) in self.answered.iter_mut().zip(samples) {
            let step = (self.measure.power(sample.work) * STEPS_PER_DECADE).round() as i32;
            *answered.entry(step).or_default() += usize::from(sample.is_finished);
        }
    }

    fn chart(&self, keys: Vec<Key>, cases: usize) -> Result<Chart, PlotError> {
        let powers = self.answered.iter().flat_map(BTreeMap::keys).map(|&step| power(step));
        let x =
            Axis::of_work(&format!("{} allowed for each case", self.measure.noun()), self.measure, powers);
        let series = keys.into_iter().zip(&self.answered).map(|(key, answered)| {
            let (mut stairs, mut total) = (vec![(*x.range.start(), 0.0)], 0.0);
            for (&step, &count) in answered {
                stairs.extend([(power(step), total), (power(step), total + count as f64)]);
                total += count as f64;
            }
            stairs.push((*x.range.end(), total));
            Series { key, lines: vec![stairs], marks: Vec::new() }
        });
        let series = series.collect();
        Ok(Chart::new(x, Axis::of_counts(format!("cases answered, of {cases}"), cases), series))
    }
}
