//! Proving that the moves cannot reach a position, because it lies outside the group that they generate.
//!
//! With identical pieces a position stands for many permutations. So the group that is tested has the swaps of such
//! pieces among its generators. A position outside it is impossible, and one inside it may still be.

use crate::chain::{Chain, EFFORT, stickers};
use crate::permutation::{Permutation, Source, orbits};
use crate::position::Layout;

pub(crate) struct Group {
    /// The slots of each orbit.
    orbits: Vec<Vec<usize>>,
    /// One for each orbit, and one for the whole puzzle, which sees the parities that tie orbits together.
    chains: Vec<(Vec<usize>, Chain)>,
}

impl Group {
    /// The most that it takes for a puzzle of so many stickers.
    pub(crate) fn most_bytes(stickers: usize) -> usize {
        stickers.saturating_pow(3).saturating_mul(4).min(Chain::most_bytes(EFFORT))
    }

    pub(crate) fn new(moves: &[&Permutation], identity: &Permutation, layout: &Layout) -> Self {
        let (orbits, mut effort) = (orbits(identity.0.len(), moves), 0);
        // A piece that has no orientation and never moves is in its place in any position that has its orbits right.
        let mut views = orbits.clone();
        views.retain(|orbit| orbit.len() > 1 || identity.0[orbit[0]].orientations > 1);
        views.sort_by_key(Vec::len);
        views.extend((orbits.len() > 1).then(|| orbits.concat()));
        let chain = |slots: Vec<usize>| {
            let swaps = orbits
                .iter()
                .filter(|orbit| slots.contains(&orbit[0]))
                .flat_map(|orbit| swaps(orbit, identity, layout));
            let mut chain = Chain::default();
            for generator in moves.iter().map(|&turn| turn.clone()).chain(swaps) {
                effort += 2 * generator.0.len();
                if effort > EFFORT {
                    return None;
                }
                chain.add(stickers(&generator, &slots)?, &mut effort)?;
            }
            Some((slots, chain))
        };
        Self { chains: views.into_iter().map_while(chain).collect(), orbits }
    }

    pub(crate) fn rules_out(&self, position: &[u8], identity: &Permutation, layout: &Layout) -> bool {
        let Some(permutation) = effect_behind(position, &self.orbits, identity, layout) else { return true };
        let is_outside = |(slots, chain): &(Vec<usize>, Chain)| {
            stickers(&permutation, slots).is_some_and(|stickers| !chain.holds(stickers))
        };
        self.chains.iter().any(is_outside)
    }
}

/// A permutation that makes `position` of the solved one, if there is one that keeps each piece in its orbit. Where pieces are
/// identical or have no orientation there are several, and this is the first.
pub(crate) fn effect_behind(
    position: &[u8],
    orbits: &[Vec<usize>],
    identity: &Permutation,
    layout: &Layout,
) -> Option<Permutation> {
    let mut effect = identity.clone();
    for orbit in orbits {
        let mut homes = orbit.clone();
        for &slot in orbit {
            let (place, source) = homes
                .iter()
                .enumerate()
                .find_map(|(place, &home)| Some((place, carried(home, position[slot], identity, layout)?)))?;
            homes.swap_remove(place);
            effect.0[slot] = source;
        }
    }
    Some(effect)
}

/// How the solved piece of `home` becomes `value`, if that is the same piece.
fn carried(home: usize, value: u8, identity: &Permutation, layout: &Layout) -> Option<Source> {
    let source = identity.0[home];
    let twist = (0..source.orientations)
        .find(|&twist| layout.values(home).twisted(layout.solved[home], twist) == value)?;
    Some(Source { twist, ..source })
}

/// Generators of all that can be done within `orbit` to the solved position without changing it.
fn swaps<'a>(
    orbit: &'a [usize],
    identity: &'a Permutation,
    layout: &'a Layout,
) -> impl Iterator<Item = Permutation> {
    (0..orbit.len()).filter_map(move |place| {
        let (slot, mut swap) = (orbit[place], identity.clone());
        let twin = orbit[..place]
            .iter()
            .rev()
            .find_map(|&other| carried(other, layout.solved[slot], identity, layout));
        if let Some(twin) = twin {
            swap.0[twin.slot()] = Source { twist: twin.opposite_twist(), ..swap.0[slot] };
            swap.0[slot] = twin;
        } else if layout.solved[slot] >= layout.values(slot).modulus {
            swap.0[slot].twist = 1;
        }
        (!swap.is_identity()).then_some(swap)
    })
}
