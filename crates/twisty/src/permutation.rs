//! What a move does to the pieces, whichever they are.

use std::hash::{BuildHasher, Hash, Hasher};

use bytemuck::NoUninit;
use foldhash::quality::FixedState;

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

impl Hash for Permutation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(bytemuck::cast_slice(&self.0));
    }
}

impl Permutation {
    /// This and then `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self(next.0.iter().map(|source| self.0[source.slot()].twisted(source.twist)).collect())
    }

    /// The permutation that undoes it.
    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (slot, &source) in (0..).zip(&self.0) {
            inverse.0[source.slot()] = Source { slot, twist: source.opposite_twist(), ..source };
        }
        inverse
    }

    /// This permutation so many `times` over, by repeated squaring.
    pub(crate) fn power(&self, times: u32) -> Self {
        match times {
            0 => self.then(&self.inverse()),
            1 => self.clone(),
            _ if times.is_multiple_of(2) => self.then(self).power(times / 2),
            _ => self.power(times - 1).then(self),
        }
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

/// Endless random products of some `moves`, which are the same on every run. There must be at least one move.
///
/// A random walk would take long to stray far. So this keeps a pool of products and multiplies them with each other, which is
/// known as product replacement (Celler and others, 1995).
pub(crate) fn random_products(moves: &[&Permutation]) -> impl Iterator<Item = Permutation> + use<> {
    const SPARE: usize = 8;
    let mut pool: Vec<_> = moves.iter().copied().cycle().take(moves.len() + SPARE).cloned().collect();
    let (mut product, count) = (pool[0].clone(), pool.len() as u64);
    let products = (0_u64..).map(move |turn| {
        let random = FixedState::default().hash_one(turn);
        let (own, ahead) = (turn % count, 1 + random % (count - 1));
        pool[own as usize] = pool[own as usize].then(&pool[((own + ahead) % count) as usize]);
        product = product.then(&pool[own as usize]);
        product.clone()
    });
    // The first products are not yet random. Each round through the pool about doubles the number of its products that a move
    // is part of, so mixing takes a number of rounds that grows with the logarithm of its size.
    products.skip((2 * u64::from(count.ilog2()) * count) as usize)
}
