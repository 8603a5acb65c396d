//! A puzzle as it is declared.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::{Error, of_length, short_enough, within};
use crate::limits::{MOST_ORIENTATIONS, MOST_PIECES};
use crate::names::{Role, Turns};
use crate::permutation::{Permutation, Source};

/// Sets of pieces, and the moves that permute them. The [crate page](crate) has an example.
///
/// Slots and pieces are numbered from 1 in each set. The puzzle is solved when each piece is in the slot of its
/// number, in orientation 0. Declare the sets before the moves.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Definition {
    pub(crate) sets: Vec<Set>,
    /// The piece in each slot of all sets together.
    pub(crate) solved: Vec<Piece>,
    pub(crate) turns: Turns,
    pub(crate) bans: BTreeSet<Ban>,
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) slots: Range<usize>,
    pub(crate) orientations: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// Identical pieces have the same.
    pub(crate) number: usize,
    /// It is absent if it does not matter.
    pub(crate) orientation: Option<u8>,
}

/// No position may have a piece of this number in this slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ban {
    pub(crate) slot: usize,
    pub(crate) number: usize,
}

/// A part of a move: the piece in each of some slots goes to the next, and the last to the first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cycle<'a> {
    set: &'a str,
    slots: Vec<usize>,
    twists: Vec<usize>,
}

impl<'a> Cycle<'a> {
    /// The cycle of these `slots` of `set`.
    pub fn of(set: &'a str, slots: impl IntoIterator<Item = usize>) -> Self {
        let slots: Vec<usize> = slots.into_iter().collect();
        Self { set, twists: vec![0; slots.len()], slots }
    }

    /// The same, with these added to the orientations of the pieces that leave each slot.
    pub fn twisted(self, twists: impl IntoIterator<Item = usize>) -> Self {
        Self { twists: twists.into_iter().collect(), ..self }
    }
}

impl Definition {
    /// A puzzle with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a set of `pieces` that moves exchange among themselves, each of which can sit in so many `orientations`.
    pub fn with_set(mut self, name: &str, pieces: usize, orientations: usize) -> Result<Self, Error> {
        short_enough(name)?;
        if !self.turns.is_empty() {
            return Err(Error::OutOfPlace { what: "a set" });
        } else if self.sets.iter().any(|set| set.name == name) {
            return Err(Error::Repeated { name: name.to_owned() });
        } else if pieces == 0 || !(1..=MOST_ORIENTATIONS).contains(&orientations) {
            return Err(Error::BadSet);
        } else if pieces > MOST_PIECES - self.solved.len() {
            return Err(Error::TooManyPieces);
        }
        let slots = self.solved.len()..self.solved.len() + pieces;
        self.sets.push(Set { name: name.to_owned(), slots, orientations });
        self.solved.extend((1..=pieces).map(|number| Piece { number, orientation: Some(0) }));
        Ok(self)
    }

    /// Gives the piece that each slot of `set` has when it is solved. Those with one number are identical.
    pub fn with_pieces(mut self, set: &str, numbers: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let (slots, numbers) = (self.set(set)?.slots.clone(), Vec::from_iter(numbers));
        of_length(numbers.len(), slots.len())?;
        self.solved[slots].iter_mut().zip(numbers).for_each(|(piece, number)| piece.number = number);
        Ok(self)
    }

    /// Says that the orientation of the pieces with these `numbers` does not matter.
    pub fn with_any_orientation(
        mut self,
        set: &str,
        numbers: impl IntoIterator<Item = usize>,
    ) -> Result<Self, Error> {
        for number in numbers {
            let slots = self.set_with(set, number)?.slots.clone();
            self.solved[slots]
                .iter_mut()
                .filter(|piece| piece.number == number)
                .for_each(|piece| piece.orientation = None);
        }
        Ok(self)
    }

    /// Adds a move that makes these `cycles` at once, and its powers, such as `R2` and `R'`. Each is one step.
    pub fn with_move<'a>(
        mut self,
        name: &str,
        cycles: impl IntoIterator<Item = Cycle<'a>>,
    ) -> Result<Self, Error> {
        self.turns.add(name, &self.effect_of_cycles(cycles)?, Role::Move).map(|()| self)
    }

    /// Adds a rotation of the whole puzzle, and its powers. A scramble may use it, and a solution may not.
    pub fn with_rotation<'a>(
        mut self,
        name: &str,
        cycles: impl IntoIterator<Item = Cycle<'a>>,
    ) -> Result<Self, Error> {
        self.turns.add(name, &self.effect_of_cycles(cycles)?, Role::Rotation).map(|()| self)
    }

    fn effect_of_cycles<'a>(
        &self,
        cycles: impl IntoIterator<Item = Cycle<'a>>,
    ) -> Result<Permutation, Error> {
        let (mut effect, mut moved) = (self.identity(), BTreeSet::new());
        for Cycle { set, slots, twists } in cycles {
            let set = self.set(set)?;
            of_length(twists.len(), slots.len())?;
            let place =
                |slot| within(slot, "a slot", 1, set.slots.len()).map(|slot| set.slots.start + slot - 1);
            for ((&from, &to), twist) in slots.iter().zip(slots.iter().cycle().skip(1)).zip(twists) {
                if !moved.insert(place(from)?) {
                    return Err(Error::RepeatedSlot { slot: from });
                }
                let source = &mut effect.0[place(to)?];
                source.slot = place(from)? as u16;
                source.twist = within(twist, "a twist", 0, set.orientations)? as u8;
            }
        }
        Ok(effect)
    }

    /// Adds a move that does what these `moves` do, in one step.
    pub fn with_sequence(mut self, name: &str, moves: &str) -> Result<Self, Error> {
        self.turns.add(name, &self.effect_of(moves)?, Role::Move).map(|()| self)
    }

    /// Lets scrambles write `name` for these `moves`.
    pub fn with_alias(mut self, name: &str, moves: &str) -> Result<Self, Error> {
        self.turns.add(name, &self.effect_of(moves)?, Role::Alias).map(|()| self)
    }

    /// Forbids any move that would leave a piece with this `number` in `slot`, as on a bandaged puzzle.
    pub fn with_illegal(mut self, set: &str, slot: usize, number: usize) -> Result<Self, Error> {
        let slots = &self.set_with(set, number)?.slots;
        let slot = slots.start + within(slot, "a slot", 1, slots.len())? - 1;
        self.bans.insert(Ban { slot, number });
        Ok(self)
    }

    /// The pieces of all sets together.
    pub fn pieces(&self) -> usize {
        self.solved.len()
    }

    pub(crate) fn set(&self, name: &str) -> Result<&Set, Error> {
        let mut alike = self.sets.iter().filter(|set| set.name.eq_ignore_ascii_case(name));
        let exact = alike.clone().find(|set| set.name == name);
        exact
            .or(alike.next().filter(|_| alike.next().is_none()))
            .ok_or_else(|| Error::UnknownSet { name: name.to_owned() })
    }

    fn set_with(&self, name: &str, number: usize) -> Result<&Set, Error> {
        let set = self.set(name)?;
        let has_piece = self.solved[set.slots.clone()].iter().any(|piece| piece.number == number);
        has_piece.then_some(set).ok_or_else(|| Error::UnknownPiece { set: set.name.clone(), piece: number })
    }

    pub(crate) fn identity(&self) -> Permutation {
        let sources = |set: &Set| {
            let orientations = set.orientations as u8;
            set.slots.clone().map(move |slot| Source { slot: slot as u16, twist: 0, orientations })
        };
        Permutation(self.sets.iter().flat_map(sources).collect())
    }

    pub(crate) fn effect_of(&self, moves: &str) -> Result<Permutation, Error> {
        self.turns.words(moves).try_fold(self.identity(), |effect, word| {
            Ok(self.turns.find(word)?.map_or_else(|| effect.clone(), |turn| effect.then(&turn.effect)))
        })
    }
}
