//! The slow but sure way through a phase: a search from both ends, over the cosets of the next subgroup.
//!
//! A coset is a set of positions that the same moves bring into the subgroup. A phase's colours may hardly tell its cosets apart,
//! and its depth-first search then comes to the same few again and again. This search sees each only once, so its work is bounded
//! by their number, and is as a rule near the square root of that. Each step is far slower, though, and it finds just one solution.

use search_core::{Bidirectional, Limits, Problem, Reason, from_fn};

use super::phase::TEST_WORK;
use super::subgroup::Members;
use crate::chain::{Stickers, product};
use crate::permutation::Permutation;

/// Moving so many stickers takes about as long as one successor of the depth-first search, which is the unit of work.
const STICKERS_IN_A_UNIT: u64 = 6;
/// A search needs about so much memory for a coset beside its stickers, and so much however few it sees.
const BYTES_BESIDE: usize = 128;
const LEAST_BYTES: usize = 1 << 16;

/// The work of making one coset of `subgroup` and looking it up.
fn step_work(subgroup: &Members) -> u64 {
    TEST_WORK + subgroup.coset_effort() as u64 / STICKERS_IN_A_UNIT
}

/// About the work of a search, if `subgroup` has so many cosets. Each half of it makes about twice the square root of that `count`.
pub(super) fn usual_work(subgroup: &Members, count: u64) -> u64 {
    4 * count.isqrt() * step_work(subgroup)
}

/// The cosets of a subgroup, and the moves between them.
pub(super) struct Cosets<'a> {
    subgroup: &'a Members,
    /// The label of each move, and where it takes each sticker. The inverse of each is among them.
    moves: Vec<(usize, Stickers)>,
}

impl<'a> Cosets<'a> {
    pub(super) fn new(subgroup: &'a Members, moves: impl Iterator<Item = (usize, &'a Permutation)>) -> Self {
        Self {
            subgroup,
            moves: moves.map(|(label, effect)| (label, subgroup.destinations(effect))).collect(),
        }
    }

    /// The work of expanding one coset.
    pub(super) fn expansion_work(&self) -> u64 {
        self.moves.len() as u64 * step_work(self.subgroup)
    }

    /// The memory that is enough for a search of so much `work`.
    pub(super) fn bytes(&self, work: u64) -> usize {
        let each = size_of_val(&self.moves[0].1[..]) + BYTES_BESIDE;
        ((work / step_work(self.subgroup)) as usize).saturating_mul(each).max(LEAST_BYTES)
    }

    /// The labels of the fewest moves that bring `start` into the subgroup, or `None` if finding them takes more `work` or `memory`.
    ///
    /// `expanding` is called before each expansion, and its error ends the search.
    pub(super) fn fewest_moves(
        &self,
        start: &Permutation,
        work: u64,
        memory: usize,
        mut expanding: impl FnMut() -> Result<(), Reason>,
    ) -> Result<Option<Vec<usize>>, Reason> {
        let Self { subgroup, moves } = self;
        let successors = |coset: &Stickers| {
            moves
                .iter()
                .map(|(label, turn)| (*label, subgroup.coset_of(product(coset, turn))))
                .collect::<Vec<_>>()
        };
        let [start, goal] =
            [start, &start.power(0)].map(|position| subgroup.coset_of(subgroup.destinations(position)));
        let problem = from_fn(start, successors, |coset| *coset == goal).undoable([goal.clone()]);
        let mut search = Bidirectional
            .start(problem, &Limits::default().nodes(work / self.expansion_work()).memory(memory));
        loop {
            expanding()?;
            if let Some(report) = search.advance(1) {
                return Ok(report.solution().map(|solution| solution.labels().to_vec()));
            }
        }
    }
}
