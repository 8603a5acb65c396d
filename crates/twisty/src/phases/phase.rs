//! One phase: the sequences of a subgroup's moves that bring a position into the next subgroup.
//!
//! A depth-first search goes out from the [coloured](super::colouring) position, and turns back where the [`Table`] shows that the
//! moves that are left cannot solve it. Each sequence that solves the colours is then tested for membership of the next subgroup.

use std::ops::ControlFlow;

use super::colouring::Coloured;
use super::cosets::{Cosets, usual_work};
use super::error::PhasesError;
use super::subgroup::{Link, Members};
use super::table::Table;
use crate::permutation::Permutation;
use crate::position::{Bytes, Position};
use crate::puzzle::Twisty;
use crate::rule::{Detours, Rule};

/// The move rule of a phase compares so many sequences.
const RULE_SEQUENCES: usize = 1 << 14;
/// Work is counted in successors. Testing a sequence for membership, and keeping it, takes about as long as making so many.
pub(super) const TEST_WORK: u64 = 128;
/// Each further try at a phase that is stuck has so many times the work of the last.
const MORE_PATIENCE: u64 = 4;
/// A table is large enough once one position in so many is in it, since testing solutions is then much of the work.
const SPARSEST: f64 = 1000.0;
/// A table of this size takes no time worth saving.
const SMALL_TABLE: usize = 20_000;

pub(super) struct Phase<'a, B> {
    coloured: Coloured<'a, B>,
    /// The effect of each move of the puzzle.
    effects: Vec<&'a Permutation>,
    /// The puzzle's own rule would not do, since it may forbid a sequence in favour of one with moves that this phase lacks.
    rule: Rule,
    table: Table<B>,
    next: Members,
    /// The number of its [`Cosets`].
    index: u64,
    /// Whether the next subgroup has only the solved position.
    pub(super) is_last: bool,
}

/// What a search tells its caller.
pub(super) enum Event<'a> {
    /// It has expanded a position, which had so many successors.
    Expanded(u64),
    /// These moves, by their places in the puzzle, lead to a member of the next subgroup.
    Solved { moves: &'a [usize], member: Permutation },
    /// Some moves solve the colours, yet lead to no member.
    Refused,
}

impl Event<'_> {
    pub(super) fn work(&self) -> u64 {
        if let Self::Expanded(successors) = *self { successors + 1 } else { TEST_WORK }
    }
}

/// A position that the search has still to look at.
struct Node<B> {
    position: Position<B>,
    /// The number of moves that lead to it, and the last of them.
    depth: usize,
    last_move: Option<usize>,
    /// The state of the move rule.
    history: u32,
}

impl<'a, B: Bytes> Phase<'a, B> {
    /// The phase of `link`, whose table takes at most so much `memory`.
    pub(super) fn new(puzzle: &'a Twisty<B>, link: Link, memory: usize) -> Result<Self, PhasesError> {
        let (definition, coloured) =
            (&puzzle.definition, Coloured::new(puzzle, link).ok_or(PhasesError::TooLarge)?);
        let turns = definition.turns.moves();
        let own: Vec<_> = link.group.moves.iter().map(|&place| turns[place]).collect();
        #[allow(clippy::cast_sign_loss, reason = "an index is positive")]
        let (index, wanted) = (link.index() as u64, SMALL_TABLE.max((link.index() / SPARSEST) as usize));
        Ok(Self {
            effects: turns.iter().map(|turn| &turn.effect).collect(),
            rule: Rule::learn(&own, definition.identity(), Detours::Any, RULE_SEQUENCES),
            table: Table::new(&coloured, wanted, memory).map_err(|_| PhasesError::NoRoom)?,
            next: Members::of(&link.next.effects(definition), definition.pieces())?,
            index,
            is_last: link.next.moves.is_empty(),
            coloured,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let steps: usize = self.coloured.steps.iter().map(|step| step.shuffle.bytes()).sum();
        self.table.bytes + self.rule.bytes() + self.next.bytes() + steps
    }

    /// No solution of this phase from `start` has fewer moves.
    pub(super) fn fewest_moves(&self, start: &Permutation) -> usize {
        self.table.fewest_moves(&self.coloured.after(start))
    }

    /// Looks for the solutions from `start` that have exactly `length` moves, which must be at least its
    /// [`fewest_moves`](Self::fewest_moves). It goes on until `listen` breaks off.
    pub(super) fn search<T>(
        &self,
        start: &Permutation,
        length: usize,
        mut listen: impl FnMut(Event) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Self { coloured: coloured @ Coloured { puzzle, steps, .. }, rule, table, next, .. } = self;
        let mut open = vec![Node { position: coloured.after(start), depth: 0, last_move: None, history: 0 }];
        let mut moves = Vec::new();
        while let Some(Node { position, depth, last_move, history }) = open.pop() {
            moves.truncate(depth.saturating_sub(1));
            moves.extend(last_move);
            let Some(left) = length.checked_sub(depth + 1) else {
                let member = self.after(start, &moves);
                listen(if next.include(&member) {
                    Event::Solved { moves: &moves, member }
                } else {
                    Event::Refused
                })?;
                continue;
            };
            // A phase need not end with a move that the next one could begin with.
            let useful = steps.iter().enumerate().filter(|(_, step)| left > 0 || !step.is_in_next);
            let allowed = useful
                .filter_map(|(own, step)| Some(((step.place, rule.after(history, own)?), &step.shuffle)));
            let mut successors = 0;
            puzzle.shuffle_each(&position, allowed, |(turn, history), position| {
                successors += 1;
                if left >= table.horizon || table.fewest_moves(&position) <= left {
                    open.push(Node { position, depth: depth + 1, last_move: Some(turn), history });
                }
            });
            listen(Event::Expanded(successors))?;
        }
        ControlFlow::Continue(())
    }

    /// What these `moves`, by their places in the puzzle, make of `start`.
    pub(super) fn after(&self, start: &Permutation, moves: &[usize]) -> Permutation {
        moves.iter().fold(start.clone(), |effect, &turn| effect.then(self.effects[turn]))
    }

    /// Its cosets, whose labels are the places of the moves in the puzzle.
    pub(super) fn cosets(&self) -> Cosets<'_> {
        Cosets::new(&self.next, self.coloured.steps.iter().map(|step| (step.place, self.effects[step.place])))
    }

    /// The work that the depth-first search may do without a solution before it counts as stuck, for each try in turn.
    ///
    /// The first is about what a search of the cosets takes, and is more than the `share` that the phase would do anyway.
    pub(super) fn patience(&self, share: u64) -> impl Iterator<Item = u64> + use<B> {
        let first = usual_work(&self.next, self.index).max(share.saturating_mul(MORE_PATIENCE));
        std::iter::successors(Some(first), |work| work.checked_mul(MORE_PATIENCE))
    }

    /// Whether it finds a solution from `start` within so much `memory`, and within the work that is `left`. It takes what it has
    /// done from that. As in a pass, it searches depth first and its cosets by turns.
    pub(super) fn solves(&self, start: &Permutation, left: &mut u64, memory: usize) -> bool {
        let cosets = self.cosets();
        for patience in self.patience(0) {
            let stuck_at = left.saturating_sub(patience);
            let mut listen = |event: Event| {
                *left = left.saturating_sub(event.work());
                let is_solved = matches!(event, Event::Solved { .. });
                if is_solved || *left <= stuck_at {
                    ControlFlow::Break(is_solved)
                } else {
                    ControlFlow::Continue(())
                }
            };
            let mut lengths = self.fewest_moves(start)..usize::MAX;
            if lengths.try_for_each(|length| self.search(start, length, &mut listen))
                == ControlFlow::Break(true)
            {
                return true;
            }
            let moves = cosets.fewest_moves(start, patience.min(*left), memory, || {
                *left = left.saturating_sub(cosets.expansion_work());
                Ok(())
            });
            if matches!(moves, Ok(Some(_))) {
                return true;
            } else if *left == 0 {
                break;
            }
        }
        false
    }
}
