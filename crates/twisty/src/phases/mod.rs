//! A good solution of any scramble, by Thistlethwaite's method with phases that are found from the moves alone.
//!
//! A subset of the moves generates a [subgroup]. A [plan] is a chain of ever smaller subgroups, from the whole puzzle down to the
//! solved position. A [phase] takes a position into the next subgroup with the moves of its own, and a [pass] goes through them all.

mod colouring;
mod cosets;
mod error;
mod forecast;
mod merge;
mod pass;
mod phase;
mod plan;
mod subgroup;
mod table;

use std::fmt;

use search_core::{
    Engine, Guarantee, Limits, Monitor, Problem, Promise, Reason, Solution, Strategy, Verdict,
};

use crate::permutation::Permutation;
use crate::position::{Bytes, SMALL};
use crate::puzzle::Twisty;
use crate::scrambled::Scrambled;
pub use error::PhasesError;
use pass::{IfStuck, Pass, Task};
use phase::Phase;
use subgroup::Members;

/// The work that each phase does in the first pass, which is enough to settle a short scramble, and in the second.
const QUICK_WORK: u64 = 1 << 14;
const USUAL_WORK: u64 = 1 << 22;
/// Under a time limit there are further passes, each with so many times the work of the last.
const WIDENING: u64 = 4;

/// An engine that solves any scramble of one puzzle quickly, though seldom in the fewest moves: a cube in about 20.
///
/// Choose it where a scramble is too deep for [`Perimeter`](search_core::Perimeter). Making it takes from a fraction of a second to
/// a few, so keep it for all cases. Threads can share it.
///
/// Without [`Limits::time`] it ends by itself, and gives the same answer on every run. With that limit it goes on
/// improving its answer until the time is up, or any other limit is reached, or it has nothing left to try. The answer is proved
/// shortest only if the report's [`bound`](search_core::Stats::bound) equals its length.
///
/// ```
/// use search_core::{Engine, Problem};
/// use twisty::Phases;
///
/// let cube = twisty::cube();
/// let phases = Phases::new(&cube)?;
/// let case = cube.scramble("D2 F' R2 U2 B L2 F' D2 F2 R2 U' L' B' D F U2 R' B2 L D' F")?;
/// let solution = phases.solve(&case).into_solution()?;
/// assert!(solution.length() <= 23 && solution.replay(&case).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A search stops with [`Reason::Unsupported`] for a case of another puzzle, or one that [`Phases::admits`] refuses.
pub struct Phases<'a, B = [u8; SMALL]> {
    puzzle: &'a Twisty<B>,
    /// The effect of each move.
    effects: Vec<&'a Permutation>,
    /// The group of all moves.
    whole: Members,
    plan: Vec<Phase<'a, B>>,
}

impl<B> fmt::Debug for Phases<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Phases").field("phases", &self.plan.len()).finish_non_exhaustive()
    }
}

impl<'a, B: Bytes> Phases<'a, B> {
    /// Finds the phases of `puzzle` and builds their tables, within the default [memory limit](Limits::memory).
    pub fn new(puzzle: &'a Twisty<B>) -> Result<Self, PhasesError> {
        Self::within(puzzle, Limits::default().max_memory())
    }

    /// Finds the phases of `puzzle`, with tables that take at most three quarters of `memory` bytes, which leaves the rest for
    /// searches. Smaller tables give longer solutions, and may leave a large puzzle with [no chain](PhasesError::NoChain).
    pub fn within(puzzle: &'a Twisty<B>, memory: usize) -> Result<Self, PhasesError> {
        if !puzzle.layout.banned.is_empty() {
            return Err(PhasesError::Illegal);
        }
        let effects: Vec<_> = puzzle.definition.turns.moves().iter().map(|turn| &turn.effect).collect();
        let whole = Members::of(&effects, puzzle.definition.pieces())?;
        let left = (memory / 4 * 3).checked_sub(whole.bytes()).ok_or(PhasesError::NoRoom)?;
        Ok(Self { puzzle, effects, whole, plan: plan::phases(puzzle, left)? })
    }

    /// About what its tables take. The memory limit of a search does not include them.
    pub fn bytes(&self) -> usize {
        self.whole.bytes() + self.plan.iter().map(Phase::bytes).sum::<usize>()
    }

    /// Whether it can solve `case`, and if not, why.
    ///
    /// It tells all pieces apart, so where some look alike it must know which is which. A scramble shows that, and a position does not.
    pub fn admits(&self, case: &Scrambled<B>) -> Result<(), PhasesError> {
        if case.is_goal(&case.position()) { Ok(()) } else { self.start_of(case).map(drop) }
    }

    fn start_of(&self, case: &Scrambled<B>) -> Result<Permutation, PhasesError> {
        let start = case.effect().ok_or(PhasesError::NoScramble)?;
        let is_own =
            std::ptr::eq(case.puzzle, self.puzzle) && (case.is_made_by_moves() || self.whole.include(&start));
        is_own.then_some(start).ok_or(PhasesError::NotByMoves)
    }

    /// Runs passes of more and more work from `start`, and keeps the `best` moves. `Ok` means that it has ended by itself.
    fn improve(
        &self,
        start: &Permutation,
        best: &mut Option<Vec<usize>>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let (is_timed, too_long) = (monitor.limits().max_time().is_some(), monitor.limits().max_depth());
        let too_long = too_long.map_or(usize::MAX, |depth| depth.saturating_add(1));
        let further =
            std::iter::successors(Some(USUAL_WORK), |work| work.checked_mul(WIDENING).filter(|_| is_timed));
        let mut bound = 0;
        for work in [QUICK_WORK].into_iter().chain(further) {
            let task = match best {
                Some(best) => Task { to_beat: best.len(), work, if_stuck: IfStuck::GiveUp },
                None => Task { to_beat: too_long, work, if_stuck: IfStuck::Persist },
            };
            let pass = Pass::run(&self.plan, start, task, monitor)?;
            if let Some(moves) = pass.moves {
                *best = Some(merge::merged(&moves, &self.effects));
            }
            bound = pass.bound.max(bound);
            // Pieces that look alike need not go back to their own places, so a shorter solution may exist than any pass can see.
            if !self.puzzle.layout.has_lookalikes() {
                monitor.proved_steps(bound);
            }
            if !pass.was_cut || best.as_ref().is_some_and(|best| best.len() <= bound) {
                break;
            }
        }
        Ok(())
    }

    /// Plays `moves` on the case itself, up to the first time that it is solved. It is an error if it never is.
    fn replayed<'c>(case: &Scrambled<'c, B>, moves: &[usize]) -> Verdict<Scrambled<'c, B>> {
        let (mut states, mut labels) = (vec![case.position()], Vec::new());
        let mut turns = moves.iter().map(|&place| &case.puzzle.moves()[place]);
        while !case.is_goal(&states[labels.len()]) {
            let turn = turns.next().ok_or(Reason::MissingStep)?;
            states.push(turn.applied_to(&states[labels.len()]));
            labels.push(turn);
        }
        let length = labels.len() as u64;
        Ok(Some(Solution::new(states, labels, length)))
    }
}

impl<B: Bytes> Strategy for Phases<'_, B> {
    fn name(&self) -> &'static str {
        "phases"
    }

    fn promise(&self) -> Promise {
        Promise::FewestSteps
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::BestFound
    }

    fn uses_estimate(&self) -> bool {
        false
    }
}

impl<'c, B: Bytes> Engine<Scrambled<'c, B>> for Phases<'_, B> {
    fn search(&self, case: &Scrambled<'c, B>, monitor: &mut Monitor) -> Verdict<Scrambled<'c, B>> {
        if case.is_goal(&case.position()) {
            return Self::replayed(case, &[]);
        }
        let (start, mut best) = (self.start_of(case).map_err(|_| Reason::Unsupported)?, None);
        let ended = self.improve(&start, &mut best, monitor);
        // Only a limit on the depth lets passes end without a solution.
        Self::replayed(case, &best.ok_or(ended.err().unwrap_or(Reason::Depth))?)
    }
}
