//! How deep the transposition table is used.
//!
//! A probe costs several times an expansion. Near the start it can save a whole subtree, and near the bound
//! almost nothing. So where duplicates are rare, the table is used only for the top few percent of an iteration.
//! Where they are common it is used throughout. The last iteration tells which is the case.

/// Smaller iterations are not worth two tiers.
const LEAST_EXPANSIONS: u64 = 500;
/// Nor are those with fewer expansions than this for each step of their depth.
const LEAST_WIDTH: u64 = 20;
/// The table is kept throughout while one in this many visits is a duplicate.
const DUPLICATE_SHARE: u64 = 5;
/// It comes back once each state is expanded this many times on average.
const MOST_REDUNDANCY: f64 = 2.5;
/// The top's share of the expansions is one in this many, or in the second if it is beyond the table's size.
const TOP_SHARE: u64 = 100;
const LEAST_TOP_SHARE: u64 = 10_000;
/// About this many expansions of an iteration are sampled.
const SAMPLES: u64 = 256;

/// What the top saw in one iteration.
pub(super) struct TopCensus<'a> {
    /// How many states it entered at each depth.
    pub(super) entered: &'a [u64],
    /// How many visits it dropped as duplicates or cycles.
    pub(super) dropped: u64,
    /// How many states its table takes, and whether it has that many.
    pub(super) table_states: u64,
    pub(super) is_table_full: bool,
}

/// The hashes of a fixed share of all states, once for each time that one was expanded.
#[derive(Default)]
pub(super) struct Sample {
    /// A state is in the sample if its hash is at most this.
    pub(super) threshold: u64,
    pub(super) hashes: Vec<u64>,
}

impl Sample {
    pub(super) const MOST: usize = 1 << 15;

    /// How many times each state was expanded on average.
    fn redundancy(&mut self) -> f64 {
        let expansions = self.hashes.len();
        self.hashes.sort_unstable();
        self.hashes.dedup();
        expansions as f64 / self.hashes.len().max(1) as f64
    }
}

pub(super) struct Horizon {
    mode: Mode,
    last_expansions: u64,
}

#[derive(Clone, Copy)]
enum Mode {
    /// There must be none.
    Forbidden,
    /// There is none, until duplicates prove rare.
    Undecided,
    /// There is none, since duplicates proved common.
    Removed,
    At(usize),
}

impl Horizon {
    pub(super) fn new(is_allowed: bool) -> Self {
        Self { mode: if is_allowed { Mode::Undecided } else { Mode::Forbidden }, last_expansions: 0 }
    }

    /// The depth at which the top hands over.
    pub(super) fn depth(&self) -> Option<usize> {
        if let Mode::At(depth) = self.mode { Some(depth) } else { None }
    }

    pub(super) fn sample_threshold(&self) -> u64 {
        u64::MAX / (self.last_expansions / SAMPLES).max(1)
    }

    pub(super) fn last_expansions(&self) -> u64 {
        self.last_expansions
    }

    /// Follows a complete iteration of so many expansions.
    pub(super) fn adjust(&mut self, top: &TopCensus, sample: &mut Sample, expansions: u64) {
        self.last_expansions = expansions;
        let is_bushy = expansions >= LEAST_EXPANSIONS.max(LEAST_WIDTH * top.entered.len() as u64);
        let has_few_duplicates = top.dropped * DUPLICATE_SHARE < expansions + top.dropped;
        self.mode = match self.mode {
            Mode::Undecided if is_bushy && has_few_duplicates => {
                Mode::At(deepest_within_share(top, expansions))
            }
            Mode::Removed if is_bushy && has_few_duplicates && top.is_table_full => {
                Mode::At(deepest_within_share(top, expansions))
            }
            Mode::At(depth) => {
                let redundancy = sample.redundancy();
                if redundancy > MOST_REDUNDANCY
                    && expansions as f64 / redundancy < top.table_states as f64 / 4.0
                {
                    Mode::Removed
                } else {
                    Mode::At(deepest_within_share(top, expansions).min(depth + 2))
                }
            }
            mode => mode,
        };
    }
}

/// The depth above which the top has its share. The share keeps growing with the iterations, so on a finite
/// space the horizon sinks below every path without a cycle, and the search ends.
fn deepest_within_share(top: &TopCensus, expansions: u64) -> usize {
    let share = (expansions / TOP_SHARE).min(top.table_states / 4).max(expansions / LEAST_TOP_SHARE).max(8);
    let sums = top.entered.iter().scan(0, |sum, &entered| {
        *sum += entered;
        Some(*sum)
    });
    let within = sums.take_while(|&sum| sum <= share).count();
    within.max(1) + usize::from(within == top.entered.len())
}
