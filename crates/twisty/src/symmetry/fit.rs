//! Fitting slots and pieces to a choice of what each move becomes.

use super::image::{Handedness, Image};
use crate::names::Turn;
use crate::permutation::{Permutation, Source};
use crate::position::Layout;

/// About how many slots the whole search for symmetries may look at.
pub(super) const EFFORT: usize = 20_000_000;

pub(super) struct Puzzle<'a> {
    pub(super) moves: &'a [&'a Turn],
    /// For each move, the first that does the same.
    pub(super) alike: Vec<u16>,
    /// The places of the first powers.
    pub(super) declared: Vec<usize>,
    pub(super) orbits: Vec<Vec<usize>>,
    pub(super) layout: &'a Layout,
}

/// A symmetry in the making, orbit by orbit.
pub(super) struct Fit<'a> {
    puzzle: &'a Puzzle<'a>,
    chosen: &'a [usize],
    handedness: Handedness,
    sources: Vec<Option<Source>>,
    is_taken: Vec<bool>,
    /// For each set, the new set and value of each of its values.
    renaming: Renaming,
}

type Renaming = Vec<Vec<Option<(usize, u8)>>>;

impl<'a> Fit<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, chosen: &'a [usize], handedness: Handedness) -> Self {
        let slots = puzzle.layout.solved.len();
        let renaming = puzzle.layout.sets.iter().map(|values| vec![None; values.count()]).collect();
        Self {
            puzzle,
            chosen,
            handedness,
            sources: vec![None; slots],
            is_taken: vec![false; slots],
            renaming,
        }
    }

    pub(super) fn complete(mut self, effort: &mut usize) -> Option<Image> {
        let Puzzle { moves, orbits, layout, .. } = self.puzzle;
        let any_move = &moves[0].effect.0;
        for orbit in orbits {
            let orientations = any_move[orbit[0]].orientations;
            // To begin at the orbit itself keeps pieces that never move in their own set.
            let slots = (orbit[0]..any_move.len())
                .chain(0..orbit[0])
                .filter(|&slot| any_move[slot].orientations == orientations);
            let mut sources = slots.flat_map(|slot| {
                (0..orientations).map(move |twist| Source { slot: slot as u16, twist, orientations })
            });
            sources.find(|&source| *effort <= EFFORT && self.place_orbit(orbit, source, effort))?;
        }
        let sources = Permutation(self.sources.iter().copied().collect::<Option<_>>()?);
        let mut names = vec![0; self.renaming.iter().map(Vec::len).sum()];
        for (slot, source) in sources.0.iter().enumerate() {
            for (value, name) in (0..=u8::MAX).zip(&self.renaming[layout.set_of[source.slot()]]) {
                // A set must go to one set as a whole.
                names[layout.place(slot, value)] = name.filter(|&(set, _)| set == layout.set_of[slot])?.1;
                *effort += 1;
            }
        }
        let image = Image { sources, names, handedness: self.handedness };
        let stays_banned = |slot: usize| {
            let source = image.sources.0[slot].slot();
            let own = &layout.banned[layout.banned.partition_point(|&(other, _)| other < source)..];
            let mut values = own
                .iter()
                .take_while(|&&(other, _)| other == source)
                .map(|&(_, value)| image.value(slot, value, layout));
            values.all(|value| layout.banned.binary_search(&(slot, value)).is_ok())
        };
        (0..any_move.len()).all(stays_banned).then_some(image)
    }

    /// Gives the first slot of `orbit` this source, and the others those that follow from the moves, if all that fits.
    fn place_orbit(&mut self, orbit: &[usize], first: Source, effort: &mut usize) -> bool {
        let (mut placed, chosen, Puzzle { moves, declared, .. }) = (Vec::new(), self.chosen, self.puzzle);
        let mut fits = self.place(orbit[0], first, &mut placed);
        let mut steps =
            orbit.iter().flat_map(|&slot| declared.iter().zip(chosen).map(move |pair| (slot, pair)));
        fits = fits
            && steps.all(|(slot, (&own, &other))| {
                *effort += 1;
                self.sources[slot].is_some_and(|source| {
                    let (before, beside) = (moves[own].effect.0[slot], moves[other].effect.0[source.slot()]);
                    let back = self.handedness.twist_of(Source { twist: before.opposite_twist(), ..before });
                    self.place(before.slot(), beside.twisted(source.twist).twisted(back), &mut placed)
                })
            });
        *effort += 4;
        if fits && let Some(renaming) = self.renamed(orbit, effort) {
            self.renaming = renaming;
            return true;
        }
        for source in placed.into_iter().filter_map(|slot| self.sources[slot].take()) {
            self.is_taken[source.slot()] = false;
        }
        false
    }

    fn place(&mut self, slot: usize, source: Source, placed: &mut Vec<usize>) -> bool {
        if self.sources[slot].is_none() && !std::mem::replace(&mut self.is_taken[source.slot()], true) {
            self.sources[slot] = Some(source);
            placed.push(slot);
        }
        self.sources[slot] == Some(source)
    }

    /// The renaming with what it takes for the slots of `orbit` to be solved in the image of the solved position, if it
    /// still gives each value one of its own.
    fn renamed(&self, orbit: &[usize], effort: &mut usize) -> Option<Renaming> {
        let (layout, mut renaming) = (self.puzzle.layout, self.renaming.clone());
        *effort += renaming.iter().map(Vec::len).sum::<usize>();
        for &slot in orbit {
            let source = self.sources[slot]?;
            let (old, new) = (layout.values(source.slot()), layout.values(slot));
            for twist in 0..source.orientations {
                let seen = self.handedness.twist_of(Source { twist, ..source });
                let value = old.twisted(layout.solved[source.slot()], source.twisted(seen).twist);
                let wanted = Some((layout.set_of[slot], new.twisted(layout.solved[slot], twist)));
                let names = &mut renaming[layout.set_of[source.slot()]];
                if names[usize::from(value)].is_none()
                    && !names.contains(&wanted)
                    && old.count() == new.count()
                {
                    names[usize::from(value)] = wanted;
                }
                if names[usize::from(value)] != wanted {
                    return None;
                }
            }
        }
        Some(renaming)
    }
}
