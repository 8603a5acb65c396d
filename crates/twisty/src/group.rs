//! Proving that the moves cannot reach a position, by the Schreier–Sims algorithm in the form of Knuth (1991).
//!
//! With identical pieces a position stands for many permutations. So the group that is tested has the swaps of such
//! pieces among its generators. A position outside it is impossible, and one inside it may still be.

use crate::permutation::{Permutation, Source, orbits};
use crate::position::Layout;

/// About how many stickers all chains together may move while they are made. One that needs more proves nothing.
const EFFORT: usize = 600_000_000;
/// Keeping a sticker counts as moving so many, which bounds the memory.
const KEEPING: usize = 64;

/// A permutation of stickers, of which a piece has one for each orientation.
type Stickers = Vec<u16>;

pub(crate) struct Group {
    /// The slots of each orbit.
    orbits: Vec<Vec<usize>>,
    /// One for each orbit, and one for the whole puzzle, which sees the parities that tie orbits together.
    chains: Vec<(Vec<usize>, Chain)>,
}

impl Group {
    /// The most that it takes for a puzzle of so many stickers.
    pub(crate) fn most_bytes(stickers: usize) -> usize {
        stickers.saturating_pow(3).saturating_mul(4).min(2 * EFFORT / KEEPING)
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
        let mut permutation = identity.clone();
        for orbit in &self.orbits {
            let mut homes = orbit.clone();
            for &slot in orbit {
                let found = homes.iter().enumerate().find_map(|(place, &home)| {
                    Some((place, carried(home, position[slot], identity, layout)?))
                });
                let Some((place, source)) = found else { return true };
                homes.swap_remove(place);
                permutation.0[slot] = source;
            }
        }
        let is_outside = |(slots, chain): &(Vec<usize>, Chain)| {
            stickers(&permutation, slots).is_some_and(|stickers| !chain.holds(0, stickers, &mut 0))
        };
        self.chains.iter().any(is_outside)
    }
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

/// What `permutation` does to the stickers of `slots`, unless they are too many.
fn stickers(permutation: &Permutation, slots: &[usize]) -> Option<Stickers> {
    let (mut firsts, mut count) = (vec![0; permutation.0.len()], 0_u16);
    for &slot in slots {
        firsts[slot] = count;
        count = count.checked_add(permutation.0[slot].orientations.into())?;
    }
    let of_slot = |&slot: &usize| {
        let (source, firsts) = (permutation.0[slot], &firsts);
        (0..source.orientations)
            .map(move |twist| firsts[source.slot()] + u16::from(source.twisted(twist).twist))
    };
    Some(slots.iter().flat_map(of_slot).collect())
}

/// A stabiliser chain. The group of each level keeps the base stickers of those before it in place.
#[derive(Default)]
struct Chain(Vec<Level>);

struct Level {
    base: usize,
    generators: Vec<Stickers>,
    /// For each sticker that the level's group can send the base to, one element that does, and its inverse.
    cosets: Vec<Option<Box<[Stickers; 2]>>>,
}

/// `first`, and then `second`.
fn product(first: &[u16], second: &[u16]) -> Stickers {
    first.iter().map(|&sticker| second[usize::from(sticker)]).collect()
}

fn moved(element: &[u16]) -> Option<usize> {
    (0..element.len()).find(|&sticker| usize::from(element[sticker]) != sticker)
}

impl Chain {
    fn holds(&self, level: usize, mut element: Stickers, effort: &mut usize) -> bool {
        for Level { base, cosets, .. } in self.0.iter().skip(level) {
            let target = usize::from(element[*base]);
            if target != *base {
                let Some(coset) = &cosets[target] else { return false };
                for sticker in &mut element {
                    *sticker = coset[1][usize::from(*sticker)];
                }
                *effort += element.len();
            }
        }
        moved(&element).is_none()
    }

    fn add(&mut self, generator: Stickers, effort: &mut usize) -> Option<()> {
        self.add_at(0, generator, effort)
    }

    /// It gives `None` once the effort is spent. It calls itself once for each level, of which that allows a few hundred.
    fn add_at(&mut self, level: usize, generator: Stickers, effort: &mut usize) -> Option<()> {
        let size = generator.len();
        if self.holds(level, generator.clone(), effort) {
            return Some(());
        }
        if level == self.0.len() {
            let (base, identity) = (moved(&generator)?, (0..size as u16).collect::<Stickers>());
            let mut cosets = vec![None; size];
            cosets[base] = Some(Box::new([identity.clone(), identity]));
            self.0.push(Level { base, generators: Vec::new(), cosets });
            *effort += 6 * KEEPING * size;
        }
        let Level { base, generators, cosets } = &mut self.0[level];
        let (base, newest) = (*base, generators.len());
        let mut waiting: Vec<(usize, usize)> =
            (0..size).filter(|&target| cosets[target].is_some()).map(|target| (target, newest)).collect();
        generators.push(generator);
        *effort += KEEPING * size;
        while let Some((target, generator)) = waiting.pop() {
            let Level { generators, cosets, .. } = &mut self.0[level];
            let element = product(&cosets[target].as_ref()?[0], &generators[generator]);
            let target = usize::from(element[base]);
            *effort += 4 * size;
            if *effort > EFFORT {
                return None;
            } else if let Some(coset) = &cosets[target] {
                let stabiliser = product(&element, &coset[1]);
                self.add_at(level + 1, stabiliser, effort)?;
            } else {
                let mut inverse = vec![0; size];
                (0..).zip(&element).for_each(|(sticker, &to)| inverse[usize::from(to)] = sticker);
                cosets[target] = Some(Box::new([element, inverse]));
                waiting.extend((0..generators.len()).map(|generator| (target, generator)));
                *effort += 2 * KEEPING * size;
            }
        }
        Some(())
    }
}
