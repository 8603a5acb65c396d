//! A position as one byte for each slot.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::definition::{Definition, Piece, Set};
use crate::error::Error;
use crate::limits::MOST_VALUES;

/// The most pieces of a position that owns no memory.
pub(crate) const SMALL: usize = 64;

/// The bytes of a [`Position`]: `[u8; 64]`, or `Box<[u8]>` for more pieces.
pub trait Bytes: Clone + Eq + AsRef<[u8]> + AsMut<[u8]> + Send + Sync + 'static {
    /// Space for so many pieces and on to a multiple of four, if the type has it.
    #[doc(hidden)]
    fn zeros(pieces: usize) -> Option<Self>;

    /// The bytes, if the type is the array.
    #[doc(hidden)]
    fn small(&self) -> Option<&[u8; SMALL]>;

    #[doc(hidden)]
    fn from_small(bytes: [u8; SMALL]) -> Self;
}

impl Bytes for [u8; SMALL] {
    fn zeros(pieces: usize) -> Option<Self> {
        (pieces <= SMALL).then_some([0; SMALL])
    }

    #[inline(always)]
    fn small(&self) -> Option<&[u8; SMALL]> {
        Some(self)
    }

    #[inline(always)]
    fn from_small(bytes: [u8; SMALL]) -> Self {
        bytes
    }
}

impl Bytes for Box<[u8]> {
    fn zeros(pieces: usize) -> Option<Self> {
        Some(vec![0; pieces.next_multiple_of(4)].into())
    }

    #[inline(always)]
    fn small(&self) -> Option<&[u8; SMALL]> {
        None
    }

    fn from_small(bytes: [u8; SMALL]) -> Self {
        bytes.into()
    }
}

/// Where the pieces of a [`Twisty`](crate::Twisty) are. It has a meaning only for the puzzle that made it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub struct Position<B = [u8; SMALL]>(pub(crate) B);

impl<B: Bytes> Hash for Position<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Some(bytes) = self.0.small() else { return hasher.write(self.0.as_ref()) };
        let [a, b, c, d]: [u128; 4] = bytemuck::cast(*bytes);
        (a, b).hash(hasher);
        // Most puzzles leave the second half at zero.
        if c | d != 0 {
            (c, d).hash(hasher);
        }
    }
}

impl<B: Bytes> fmt::Debug for Position<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0.as_ref();
        write!(
            f,
            "Position({:?})",
            &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
        )
    }
}

/// The values of the bytes of one set. First come all oriented pieces in orientation 0, then all in 1, and so on, so a
/// twist is an addition. The pieces whose orientation does not matter come last.
#[derive(Clone)]
pub(crate) struct Values {
    /// The numbers of the distinct pieces, the oriented ones first.
    numbers: Vec<usize>,
    pub(crate) oriented: u8,
    /// The first value that no twist changes.
    pub(crate) modulus: u8,
}

impl Values {
    pub(crate) fn of(set: &Set, definition: &Definition) -> Result<Self, Error> {
        let is_wild = |piece: &Piece| piece.orientation.is_none() && set.orientations > 1;
        let mut kinds: Vec<_> =
            definition.solved[set.slots.clone()].iter().map(|piece| (is_wild(piece), piece.number)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let (oriented, wild) = kinds.split_at(kinds.partition_point(|&(is_wild, _)| !is_wild));
        let modulus = oriented.len() * set.orientations;
        if modulus + wild.len() > MOST_VALUES {
            return Err(Error::TooManyValues { set: set.name.clone(), values: modulus + wild.len() });
        } else if wild.iter().any(|&(_, number)| oriented.contains(&(false, number))) {
            return Err(Error::MixedWildcards { set: set.name.clone() });
        }
        let numbers = kinds.iter().map(|&(_, number)| number).collect();
        Ok(Self { numbers, oriented: oriented.len() as u8, modulus: modulus as u8 })
    }

    pub(crate) fn count(&self) -> usize {
        usize::from(self.modulus - self.oriented) + self.numbers.len()
    }

    /// It is `None` if the set has no such piece, or if the piece lacks an orientation that matters.
    pub(crate) fn encode(&self, piece: Piece) -> Option<u8> {
        let kind = self.numbers.iter().position(|&number| number == piece.number)? as u8;
        if kind >= self.oriented || self.modulus == self.oriented {
            Some(self.modulus - self.oriented + kind)
        } else {
            Some(piece.orientation? * self.oriented + kind)
        }
    }

    pub(crate) fn decode(&self, value: u8) -> Piece {
        let (kind, orientation) = match value.checked_sub(self.modulus) {
            Some(wild) => (self.oriented + wild, None),
            None => (value % self.oriented, Some(value / self.oriented)),
        };
        Piece { number: self.numbers[usize::from(kind)], orientation }
    }

    pub(crate) fn twisted(&self, value: u8, twist: u8) -> u8 {
        added(value, twist * self.oriented, self.modulus)
    }
}

/// `value + step` below `modulus`. A value that is not below it stays as it is.
#[inline(always)]
pub(crate) fn added(value: u8, step: u8, modulus: u8) -> u8 {
    let step = if value < modulus - step { step } else { step.wrapping_sub(modulus) };
    if value < modulus { value.wrapping_add(step) } else { value }
}

/// How the positions of one puzzle are written.
pub(crate) struct Layout {
    pub(crate) sets: Vec<Values>,
    /// The set of each slot.
    pub(crate) set_of: Vec<usize>,
    /// Where each slot's values begin, in a table of the values of all sets.
    firsts: Vec<usize>,
    pub(crate) solved: Vec<u8>,
    /// Each slot with a value that it must not have, in order.
    pub(crate) banned: Vec<(usize, u8)>,
}

impl Layout {
    pub(crate) fn of(definition: &Definition) -> Result<Self, Error> {
        let sets: Vec<Values> =
            definition.sets.iter().map(|set| Values::of(set, definition)).collect::<Result<_, _>>()?;
        let (mut set_of, mut firsts, mut first) = (Vec::new(), Vec::new(), 0);
        for (place, set) in definition.sets.iter().enumerate() {
            set_of.resize(set.slots.end, place);
            firsts.resize(set.slots.end, first);
            first += sets[place].count();
        }
        let mut layout = Self { sets, set_of, firsts, solved: Vec::new(), banned: Vec::new() };
        for ban in &definition.bans {
            let values = layout.values(ban.slot).clone();
            let banned = (0..values.count() as u8).filter(|&value| values.decode(value).number == ban.number);
            layout.banned.extend(banned.map(|value| (ban.slot, value)));
        }
        layout.banned.sort_unstable();
        layout.solved = layout.encode(&definition.solved, definition)?;
        layout.require_legal(&layout.solved, || "the solved position".to_owned(), definition)?;
        Ok(layout)
    }

    pub(crate) fn values(&self, slot: usize) -> &Values {
        &self.sets[self.set_of[slot]]
    }

    /// Whether some pieces are identical, or have an orientation that does not matter.
    pub(crate) fn has_lookalikes(&self) -> bool {
        self.sets.iter().map(|set| usize::from(set.oriented)).sum::<usize>() < self.solved.len()
    }

    pub(crate) fn is_first_of_set(&self, slot: usize) -> bool {
        slot == 0 || self.set_of[slot] != self.set_of[slot - 1]
    }

    /// The place of a slot's `value` among the values of all sets.
    pub(crate) fn place(&self, slot: usize, value: u8) -> usize {
        self.firsts[slot] + usize::from(value)
    }

    pub(crate) fn encode(&self, pieces: &[Piece], definition: &Definition) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        for (Set { name, slots, .. }, values) in definition.sets.iter().zip(&self.sets) {
            let numbers = |pieces: &[Piece]| {
                let mut numbers: Vec<usize> =
                    pieces[slots.clone()].iter().map(|piece| piece.number).collect();
                numbers.sort_unstable();
                numbers
            };
            if numbers(pieces) != numbers(&definition.solved) {
                return Err(Error::OtherPieces { set: name.clone() });
            }
            for &piece in &pieces[slots.clone()] {
                bytes.push(values.encode(piece).ok_or_else(|| Error::MixedWildcards { set: name.clone() })?);
            }
        }
        Ok(bytes)
    }

    /// The first slot that has an illegal piece.
    #[inline(always)]
    pub(crate) fn illegal_slot(&self, bytes: &[u8]) -> Option<usize> {
        self.banned.iter().find(|&&(slot, value)| bytes[slot] == value).map(|&(slot, _)| slot)
    }

    pub(crate) fn require_legal(
        &self,
        bytes: &[u8],
        what: impl FnOnce() -> String,
        definition: &Definition,
    ) -> Result<(), Error> {
        let Some(slot) = self.illegal_slot(bytes) else { return Ok(()) };
        let set = &definition.sets[self.set_of[slot]];
        Err(Error::Illegal { what: what(), set: set.name.clone(), slot: slot - set.slots.start + 1 })
    }
}
