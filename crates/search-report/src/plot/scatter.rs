//! The work of the first row against that of each other, case by case.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Key, Label, Mark, Series};
use super::{Measure, PlotError, Sample, Tally};

/// The plane is cut into squares, with this many to a tenfold. Only the first case in each is drawn, since it hides the others. So
/// any number of cases takes the same memory.
const SQUARES_PER_DECADE: f64 = 64.0;

#[derive(Debug)]
pub(super) struct Scatter {
    measure: Measure,
    /// The points of each row but the first.
    rows: Vec<BTreeMap<Square, Case>>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    column: i32,
    row: i32,
    /// A hollow mark and a full one do not hide each other.
    is_bound: bool,
}

#[derive(Debug)]
struct Case {
    mark: Mark,
    name: Option<String>,
}

impl Scatter {
    pub(super) fn new(measure: Measure) -> Self {
        Self { measure, rows: Vec::new() }
    }

    /// The names of the cases, first those on which the two rows differ most.
    fn labels(&self) -> Vec<Label> {
        let cases = self.rows.iter().flat_map(BTreeMap::values);
        let mut labels: Vec<Label> =
            cases.filter_map(|case| Some(Label { at: case.mark.at, text: case.name.clone()? })).collect();
        let gap = |Label { at: (x, y), .. }: &Label| (x - y).abs();
        labels.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        labels
    }
}

impl Tally for Scatter {
    fn add(&mut self, samples: &[Sample], name: Option<&str>) {
        let Some((first, others)) = samples.split_first() else { return };
        self.rows.resize_with(others.len(), BTreeMap::new);
        for (cases, other) in self.rows.iter_mut().zip(others) {
            let at = (self.measure.power(first.work), self.measure.power(other.work));
            let [column, row] = [at.0, at.1].map(|power| (power * SQUARES_PER_DECADE).round() as i32);
            let is_bound = !(first.is_finished && other.is_finished);
            let case = || Case { mark: Mark { at, is_bound }, name: name.map(str::to_owned) };
            cases.entry(Square { column, row, is_bound }).or_insert_with(case);
        }
    }

    fn chart(&self, keys: Vec<Key>, _: usize) -> Result<Chart, PlotError> {
        let [first, second, rest @ ..] = &keys[..] else { return Err(PlotError::TooFewRows) };
        let marks = || self.rows.iter().flat_map(BTreeMap::values).map(|case| case.mark);
        // Both axes have one range, so that equal work lies on the diagonal.
        let axis = |title: &str| {
            let powers = marks().flat_map(|mark| [mark.at.0, mark.at.1]);
            Axis::of_work(&format!("{} of {title}", self.measure.noun()), self.measure, powers)
        };
        let (x, y) =
            (axis(&first.title), axis(if rest.is_empty() { &second.title } else { "each other row" }));
        let footnotes = [
            Some(format!("Below the diagonal a row does better than {}.", first.title)),
            (!first.note.is_empty()).then(|| format!("{}: {}.", first.title, first.note)),
            marks()
                .any(|mark| mark.is_bound)
                .then(|| "At a hollow mark one of the two searches stopped, or both did.".to_owned()),
        ];
        let footnotes = footnotes.into_iter().flatten().collect();
        let guide = [*x.range.start(), *x.range.end()].map(|power| (power, power)).to_vec();
        let series = keys.into_iter().skip(1).zip(&self.rows).map(|(key, cases)| Series {
            key,
            lines: Vec::new(),
            marks: cases.values().map(|case| case.mark).collect(),
        });
        Ok(Chart { x, y, series: series.collect(), guide, labels: self.labels(), footnotes })
    }
}
