//! Mean work against the length of the solution, as textbooks draw it.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Key, Mark, Series};
use super::{Measure, PlotError, Sample, Tally};

/// With more lengths than this, the lines have marks only where a search stopped.
const MOST_MARKED_LENGTHS: usize = 60;

#[derive(Debug)]
pub(super) struct Depth {
    measure: Measure,
    by_length: BTreeMap<usize, Group>,
    /// Whether some case has its length from an engine that is not optimal.
    has_unproved_length: bool,
}

/// The cases of one length.
#[derive(Debug, Default)]
struct Group {
    cases: usize,
    rows: Vec<Total>,
}

/// What one row did on them.
#[derive(Clone, Copy, Debug, Default)]
struct Total {
    work: f64,
    has_stopped: bool,
}

impl Depth {
    pub(super) fn new(measure: Measure) -> Self {
        Self { measure, by_length: BTreeMap::new(), has_unproved_length: false }
    }

    /// The mean work of the row at this `place`, at each length.
    fn means(&self, place: usize) -> Vec<Mark> {
        let mean = |(&length, Group { cases, rows }): (&usize, &Group)| Mark {
            at: (length as f64, self.measure.power(rows[place].work / *cases as f64)),
            is_bound: rows[place].has_stopped,
        };
        self.by_length.iter().map(mean).collect()
    }
}

impl Tally for Depth {
    /// A case has one length for all rows: the least that an optimal engine found, or else the least that any did.
    fn add(&mut self, samples: &[Sample], _: Option<&str>) {
        let lengths = samples.iter().filter_map(|sample| Some((!sample.is_optimal, sample.length?)));
        let Some((is_unproved, length)) = lengths.min() else { return };
        self.has_unproved_length |= is_unproved;
        let group = self.by_length.entry(length).or_default();
        group.cases += 1;
        group.rows.resize(samples.len(), Total::default());
        for (total, sample) in group.rows.iter_mut().zip(samples) {
            total.work += sample.work;
            total.has_stopped |= !sample.is_finished;
        }
    }

    fn chart(&self, keys: Vec<Key>, cases: usize) -> Result<Chart, PlotError> {
        let means: Vec<Vec<Mark>> = (0..keys.len()).map(|place| self.means(place)).collect();
        let powers = means.iter().flatten().map(|mark| mark.at.1);
        let y = Axis::of_work(&format!("mean {}", self.measure.noun()), self.measure, powers);
        let longest = self.by_length.last_key_value().map_or(0, |(&length, _)| length);
        let solved: usize = self.by_length.values().map(|group| group.cases).sum();
        let footnotes = [
            (solved < cases)
                .then(|| format!("Only the {solved} of {cases} cases that some row solved are shown.")),
            self.has_unproved_length
                .then(|| "Some lengths are the least found, and not proved optimal.".to_owned()),
            (means.iter().flatten().any(|mark| mark.is_bound))
                .then(|| "At a hollow mark some search stopped, so the true mean is higher.".to_owned()),
        ];
        let series = keys.into_iter().zip(means).map(|(key, mut marks)| {
            // A line joins only true means.
            let lines = marks
                .split(|mark| mark.is_bound)
                .map(|run| run.iter().map(|mark| mark.at).collect())
                .collect();
            marks.retain(|mark| mark.is_bound || self.by_length.len() <= MOST_MARKED_LENGTHS);
            Series { key, lines, marks }
        });
        let chart = Chart::new(Axis::of_counts("solution length".to_owned(), longest), y, series.collect());
        Ok(Chart { footnotes: footnotes.into_iter().flatten().collect(), ..chart })
    }
}
