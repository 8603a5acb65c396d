//! Whether landmarks pay. Where every state is a few steps from every other, as in a social network, their bounds are weak. A search that
//! reads them then expands hardly fewer states, and takes longer for each.

/// An expansion that reads the bounds takes about as long as so many that do not.
const SLOWDOWN: f64 = 2.0;

/// How the searches of a round go.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Guidance {
    #[default]
    None,
    Landmarks,
}

/// The work of each kind of search, in the last round that had that kind. If the queries change, so that the kind in use comes to
/// seem the dearer, the other gets a round, and is measured afresh.
#[derive(Default)]
pub(super) struct Payoff {
    pub(super) guidance: Guidance,
    /// The searches of this round, and their expansions.
    searches: u64,
    expanded: u64,
    /// The mean expansions of a search.
    plain_mean: f64,
    guided_mean: f64,
}

impl Payoff {
    pub(super) fn record(&mut self, expanded: u64) {
        self.searches += 1;
        self.expanded += expanded;
    }

    /// Ends a round, and chooses the guidance for the next, which has a table with so many `landmarks`, or none.
    pub(super) fn begin_round(&mut self, landmarks: Option<usize>) {
        if self.searches > 0 {
            let mean =
                if self.guidance == Guidance::None { &mut self.plain_mean } else { &mut self.guided_mean };
            *mean = self.expanded as f64 / self.searches as f64;
        }
        // The first few landmarks are weak on any graph, so they are not judged.
        let pays =
            landmarks.is_some_and(|count| count <= 12 || SLOWDOWN * self.guided_mean <= self.plain_mean);
        self.guidance = if pays { Guidance::Landmarks } else { Guidance::None };
        (self.searches, self.expanded) = (0, 0);
    }
}
