//! What a move does to the pieces, whichever they are.

use bytemuck::NoUninit;

/// Where the piece in one slot comes from, and what is added to its orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub(crate) struct Source {
    pub(crate) slot: u16,
    pub(crate) twist: u8,
    /// How many orientations the piece has.
    pub(crate) orientations: u8,
}

impl Source {
    pub(crate) fn slot(self) -> usize {
        self.slot.into()
    }

    pub(crate) fn twisted(self, twist: u8) -> Self {
        let sum = self.twist + twist;
        Self { twist: if sum < self.orientations { sum } else { sum - self.orientations }, ..self }
    }

    pub(crate) fn opposite_twist(self) -> u8 {
        (self.orientations - self.twist) % self.orientations
    }
}

/// A source for each slot of all sets together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Permutation(pub(crate) Vec<Source>);

impl Permutation {
    /// This and then `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self(next.0.iter().map(|source| self.0[source.slot()].twisted(source.twist)).collect())
    }

    /// The slots whose pieces it moves or twists, with their sources.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (usize, Source)> {
        self.0
            .iter()
            .copied()
            .enumerate()
            .filter(|(slot, source)| source.slot() != *slot || source.twist != 0)
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.changes().next().is_none()
    }
}

/// The groups of slots between which `moves` carry pieces. Each slot is the source of an earlier one, or the first.
pub(crate) fn orbits(slots: usize, moves: &[&Permutation]) -> Vec<Vec<usize>> {
    let (mut orbits, mut is_seen) = (Vec::new(), vec![false; slots]);
    for first in 0..slots {
        let (mut orbit, mut done) = (vec![first], 0);
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        while let Some(&slot) = orbit.get(done) {
            let sources = moves.iter().map(|turn| turn.0[slot].slot());
            orbit.extend(sources.filter(|&source| !std::mem::replace(&mut is_seen[source], true)));
            done += 1;
        }
        orbits.push(orbit);
    }
    orbits
}
