//! The lines up to `End` that give a position or a move: for each set its name, its pieces and perhaps their orientations.

use std::collections::BTreeSet;

use crate::definition::{Definition, Piece, Set};
use crate::error::{Error, of_length, within};
use crate::permutation::Permutation;

/// The format has two dialects. The newer numbers from 0, and gives a move's twists by the slots that pieces come to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Old,
    New,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Position,
    Move,
}

pub(super) struct Block {
    dialect: Dialect,
    content: Content,
    /// For each slot, with numbers from 1.
    pub(super) pieces: Vec<Piece>,
    named: BTreeSet<usize>,
    next: Next,
}

enum Next {
    Name,
    Pieces(Set),
    Orientations(Set),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Open,
    Ended,
}

impl Block {
    /// The sets that it leaves out have these `numbers`, in orientation 0.
    pub(super) fn new(dialect: Dialect, content: Content, numbers: impl Iterator<Item = usize>) -> Self {
        let pieces = numbers.map(|number| Piece { number, orientation: Some(0) }).collect();
        Self { dialect, content, pieces, named: BTreeSet::new(), next: Next::Name }
    }

    pub(super) fn read(&mut self, words: &[&str], definition: &Definition) -> Result<Progress, Error> {
        let is_row = words[0].starts_with(|c: char| c.is_ascii_digit() || matches!(c, '?' | '-'));
        match (std::mem::replace(&mut self.next, Next::Name), words) {
            (Next::Pieces(set), _) if is_row => {
                self.read_pieces(words, &set)?;
                self.next = Next::Orientations(set);
            }
            (Next::Orientations(set), _) if is_row => self.read_orientations(words, &set)?,
            (Next::Pieces(_), _) => return Err(super::unexpected(words, "a row of pieces")),
            (_, [end]) if end.eq_ignore_ascii_case("End") => return Ok(Progress::Ended),
            (_, [name]) if !is_row => {
                let set = definition.set(name)?;
                if !self.named.insert(set.slots.start) {
                    return Err(Error::Repeated { name: set.name.clone() });
                }
                self.next = Next::Pieces(set.clone());
            }
            _ => return Err(super::unexpected(words, "the name of a set, or End")),
        }
        Ok(Progress::Open)
    }

    fn read_pieces(&mut self, words: &[&str], set: &Set) -> Result<(), Error> {
        of_length(words.len(), set.slots.len())?;
        let (least, mut seen) = (usize::from(self.dialect == Dialect::Old), BTreeSet::new());
        for (piece, word) in self.pieces[set.slots.clone()].iter_mut().zip(words) {
            let number = match self.content {
                Content::Position => {
                    within(super::number(word)?, "a piece", least, set.slots.len().max(255))?
                }
                Content::Move => within(super::number(word)?, "a slot", least, set.slots.len())?,
            };
            if self.content == Content::Move && !seen.insert(number) {
                return Err(Error::RepeatedSlot { slot: number });
            }
            piece.number = number + 1 - least;
        }
        Ok(())
    }

    fn read_orientations(&mut self, words: &[&str], set: &Set) -> Result<(), Error> {
        of_length(words.len(), set.slots.len())?;
        for (piece, &word) in self.pieces[set.slots.clone()].iter_mut().zip(words) {
            piece.orientation = match word {
                "?" if self.content == Content::Position => None,
                _ => Some(within(super::number(word)?, "an orientation", 0, set.orientations)? as u8),
            };
        }
        Ok(())
    }

    pub(super) fn into_move(self, definition: &Definition) -> Permutation {
        let mut effect = definition.identity();
        for set in &definition.sets {
            for slot in set.slots.clone() {
                let from = set.slots.start + self.pieces[slot].number - 1;
                let twisted = if self.dialect == Dialect::Old { from } else { slot };
                (effect.0[slot].slot, effect.0[slot].twist) =
                    (from as u16, self.pieces[twisted].orientation.unwrap_or(0));
            }
        }
        effect
    }
}
