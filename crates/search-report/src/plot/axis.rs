//! The two kinds of axis: for counts, and for work on a logarithmic scale.

use std::ops::RangeInclusive;

use super::Measure;

/// An axis has at most about so many labels.
const MOST_TICKS: usize = 12;

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) caption: String,
    pub(super) range: RangeInclusive<f64>,
    pub(super) ticks: Vec<Tick>,
}

#[derive(Clone)]
pub(super) struct Tick {
    pub(super) at: f64,
    pub(super) label: String,
}

impl Axis {
    /// An axis from 0 to a little beyond `most`, with a label at every 1, 2 or 5 times some power of ten.
    pub(super) fn of_counts(caption: String, most: usize) -> Self {
        let steps = (0..19)
            .flat_map(|power| [1, 2, 5].map(|digit| 10_usize.saturating_pow(power).saturating_mul(digit)));
        let step = steps.into_iter().find(|step| most / step <= MOST_TICKS).unwrap_or(usize::MAX);
        let ticks = (0..=most).step_by(step).map(|count| Tick { at: count as f64, label: count.to_string() });
        Self { caption, range: 0.0..=most.max(1) as f64 * 1.04, ticks: ticks.collect() }
    }

    /// An axis whose places are [powers](Measure::power) of ten. It runs from one whole power to another, and covers `powers`.
    pub(super) fn of_work(caption: &str, measure: Measure, powers: impl Iterator<Item = f64>) -> Self {
        let ends = powers.map(|power| (power, power)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        let (first, last) = (low.floor() as i32, high.floor() as i32 + 1);
        let step = (last.abs_diff(first) as usize).div_ceil(MOST_TICKS);
        let ticks =
            (first..=last).step_by(step).map(|power| Tick { at: power.into(), label: label(measure, power) });
        Self {
            caption: format!("{caption} (log scale)"),
            range: first.into()..=last.into(),
            ticks: ticks.collect(),
        }
    }

    /// How far along the axis `place` is, from 0 to 1.
    pub(super) fn share(&self, place: f64) -> f64 {
        (place - self.range.start()) / (self.range.end() - self.range.start())
    }
}

/// Ten to this `power`, such as `10ms` or `100k`.
fn label(measure: Measure, power: i32) -> String {
    let (units, lowest) = match measure {
        Measure::Time => (["ns", "µs", "ms", "s"], -9),
        Measure::Expansions => (["", "k", "M", "G"], 0),
    };
    let above = power.abs_diff(lowest) as usize;
    let unit = (above / 3).min(units.len() - 1);
    format!("1{}{}", "0".repeat(above - 3 * unit), units[unit])
}
