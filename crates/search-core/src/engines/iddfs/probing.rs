//! Which states are looked up in the transposition table. Any choice gives the same solution.
//!
//! A probe costs several times an expansion. That is well spent near the start, where it can save a large subtree, and
//! wherever duplicates are common. So the first levels are always probed, and the deeper ones for as long as their
//! probes find duplicates. When they do not, the table rests, and then has another trial.

/// A probe costs one credit, and a duplicate earns this many.
const DUPLICATE_CREDIT: u32 = 6;
/// The credit of a trial, and the most that can be saved up. A search begins with that, so a small one never rests.
const TRIAL_CREDIT: u32 = 1 << 10;
const MOST_CREDIT: u32 = 1 << 14;
/// The expansions of a rest.
const SHORTEST_REST: u64 = 1 << 10;
const LONGEST_REST: u64 = 1 << 17;
/// During a rest, the levels are probed down to the first that has had more than one probe for every so many expansions.
const LEVEL_SHARE: u64 = 512;
/// Levels beyond this are counted together.
const DEEPEST_COUNTED: usize = 4096;

pub(crate) struct Probing {
    credit: u32,
    /// The length of the last rest, and the count of expansions at which it ends.
    rest: u64,
    rest_end: u64,
    /// The last level that is probed during a rest, and the probes so far at each level.
    horizon: usize,
    visits: Vec<u64>,
}

impl Probing {
    pub(super) fn new() -> Self {
        Self { credit: MOST_CREDIT, rest: 8 * SHORTEST_REST, rest_end: 0, horizon: 0, visits: Vec::new() }
    }

    /// Whether a state at `depth` is left alone, after so many expansions.
    #[inline]
    pub(crate) fn skips(&self, depth: usize, expanded: u64) -> bool {
        depth > self.horizon && expanded < self.rest_end
    }

    /// Takes note of a probe, which decides when the table rests.
    #[inline]
    pub(super) fn record(&mut self, depth: usize, is_duplicate: bool, expanded: u64) {
        match self.visits.get_mut(depth.min(DEEPEST_COUNTED)) {
            Some(visits) => *visits += 1,
            None => self.visits.resize(depth.min(DEEPEST_COUNTED) + 1, 1),
        }
        if expanded < self.rest_end {
            return;
        }
        if self.credit == 0 {
            // If duplicates are common when the table is probed again, they were probably common while it rested.
            self.rest =
                if is_duplicate { self.rest / 4 } else { self.rest * 2 }.clamp(SHORTEST_REST, LONGEST_REST);
            self.credit = TRIAL_CREDIT;
        }
        self.credit = (self.credit - 1 + DUPLICATE_CREDIT * u32::from(is_duplicate)).min(MOST_CREDIT);
        if self.credit == 0 {
            self.begin_rest(expanded);
        }
    }

    #[cold]
    fn begin_rest(&mut self, expanded: u64) {
        self.rest_end = expanded + self.rest;
        self.horizon =
            self.visits.iter().position(|&visits| visits > expanded / LEVEL_SHARE).unwrap_or(usize::MAX);
    }
}
