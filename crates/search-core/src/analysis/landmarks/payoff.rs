//! Whether landmarks pay. Where every state is a few steps from every other, as in a social network, their bounds are weak. A search that
//! reads them then generates hardly fewer states, and takes longer for each.

/// A search that reads the bounds takes about so many times as long for each state that it generates.
const SLOWDOWN: f64 = 1.5;
/// Fewer landmarks than this make no search quicker, so they are not read.
const FEWEST_READ: usize = 8;
/// Fewer than this may be weak on any graph, so they are not judged.
const FEWEST_JUDGED: usize = 12;

/// What guides the searches of a round.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Guidance {
    #[default]
    None,
    Landmarks,
}

/// The work of each kind of search on one table, in the last round that had that kind. If the queries change, so that the kind in use
/// comes to seem the dearer, the other gets a round, and is measured afresh.
#[derive(Default)]
pub(super) struct Payoff {
    pub(super) guidance: Guidance,
    /// The searches of this round, and the states that they have generated.
    searches: u64,
    generated: u64,
    /// The mean of that count for one search.
    plain_mean: f64,
    guided_mean: f64,
}

impl Payoff {
    pub(super) fn record(&mut self, generated: u64) {
        self.searches += 1;
        self.generated += generated;
    }

    /// Ends a round, and says whether landmarks are worth having, to judge by the `count` so far.
    pub(super) fn end_round(&mut self, count: usize) -> bool {
        if self.searches > 0 {
            let mean =
                if self.guidance == Guidance::None { &mut self.plain_mean } else { &mut self.guided_mean };
            *mean = self.generated as f64 / self.searches as f64;
        }
        (self.guidance, self.searches, self.generated) = (Guidance::None, 0, 0);
        count < FEWEST_JUDGED || SLOWDOWN * self.guided_mean <= self.plain_mean
    }

    /// Lets the next round read the landmarks, if their `count` is enough.
    pub(super) fn offer(&mut self, count: usize) {
        if count >= FEWEST_READ {
            self.guidance = Guidance::Landmarks;
        }
    }
}
