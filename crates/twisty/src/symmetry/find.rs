//! Finding symmetries from the moves alone.
//!
//! It backtracks over the move that each declared one could become, where products of moves must keep their cycles.
//! For each such choice it looks for a rearrangement of the slots that fits, and a renaming of the pieces that restores the
//! solved position. What passes is a symmetry by construction. A search that is cut short only finds fewer.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashMapExt};

use super::fit::{EFFORT, Fit, Puzzle};
use super::image::{Handedness, Image};
use crate::names::Turn;
use crate::permutation::{Permutation, Source, orbits};
use crate::position::Layout;

/// A symmetry, with the place of the move that each move becomes.
#[derive(Clone)]
struct Symmetry {
    moves: Vec<u16>,
    image: Image,
}

/// A group of at most `most` symmetries, unless that is 0. Each is listed once, which their shared hash needs.
pub(super) fn group(moves: &[&Turn], layout: &Layout, most: usize) -> Vec<Image> {
    let slots = layout.solved.len();
    let first_alike =
        |turn: &&Turn| moves.iter().position(|other| other.effect == turn.effect).unwrap_or(0) as u16;
    let alike: Vec<u16> = moves.iter().map(first_alike).collect();
    let sources = (0..).zip(&moves[0].effect.0).map(|(slot, &source)| Source { slot, twist: 0, ..source });
    let names = layout.sets.iter().flat_map(|values| 0..values.count() as u8).collect();
    let image = Image { sources: Permutation(sources.collect()), names, handedness: Handedness::Same };
    let identity = Symmetry { moves: alike.clone(), image };
    let declared = in_telling_order(moves);
    let orbits = orbits(slots, &declared.iter().map(|&place| &moves[place].effect).collect::<Vec<_>>());
    let products = [identity.image.sources.clone(), identity.image.sources.clone()];
    let mut finder = Finder {
        puzzle: Puzzle { moves, alike, declared, orbits, layout },
        shapes: HashMap::new(),
        generators: Vec::new(),
        group: vec![identity],
        most,
        effort: 0,
    };
    finder.extend(&mut Vec::new(), &products);
    finder.group.into_iter().map(|symmetry| symmetry.image).collect()
}

/// The places of the declared moves, each of which shares a slot with the one before if any does. Moves that are apart say
/// little about each other's images.
fn in_telling_order(moves: &[&Turn]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..moves.len()).filter(|&place| moves[place].power == 1).collect();
    for done in 1..order.len() {
        let slots: Vec<usize> = moves[order[done - 1]].effect.changes().map(|(slot, _)| slot).collect();
        let is_near = |&other: &usize| slots.iter().any(|&slot| moves[other].effect.0[slot].slot() != slot);
        let next = order[done..].iter().position(is_near).unwrap_or(0);
        order[done..=done + next].rotate_right(1);
    }
    order
}

struct Finder<'a> {
    puzzle: Puzzle<'a>,
    /// The [`shape`] of a move, or of its product with another.
    shapes: HashMap<(usize, Option<usize>), u64>,
    generators: Vec<Symmetry>,
    group: Vec<Symmetry>,
    most: usize,
    effort: usize,
}

impl Finder<'_> {
    /// Tries every way to go on from `chosen`, which has a move for each of the first declared ones. The `products` are
    /// those of all these declared moves, and of all the chosen.
    fn extend(&mut self, chosen: &mut Vec<usize>, products: &[Permutation; 2]) {
        let Puzzle { moves, ref declared, .. } = self.puzzle;
        let Some(&own) = declared.get(chosen.len()) else { return self.try_choice(chosen) };
        let product = products[0].then(&moves[own].effect);
        let wanted = shape(&product);
        for (other, turn) in moves.iter().enumerate() {
            if self.effort > EFFORT || 2 * self.group.len() > self.most {
                return;
            }
            let fits = usize::from(self.puzzle.alike[other]) == other
                && moves[own].order == turn.order / gcd(turn.order, turn.power)
                && self.shape(own, None) == self.shape(other, None)
                && (0..chosen.len()).rev().all(|earlier| {
                    self.shape(own, Some(self.puzzle.declared[earlier]))
                        == self.shape(other, Some(chosen[earlier]))
                });
            if fits {
                let products = [product.clone(), products[1].then(&turn.effect)];
                self.effort += 4 * product.0.len();
                if shape(&products[1]) == wanted {
                    chosen.push(other);
                    self.extend(chosen, &products);
                    chosen.pop();
                }
            }
        }
    }

    fn shape(&mut self, first: usize, second: Option<usize>) -> u64 {
        let effect = |place: usize| &self.puzzle.moves[place].effect;
        self.effort += 8;
        *self.shapes.entry((first, second)).or_insert_with(|| {
            self.effort += 2 * effect(first).0.len();
            second.map_or_else(|| shape(effect(first)), |second| shape(&effect(first).then(effect(second))))
        })
    }

    fn try_choice(&mut self, chosen: &[usize]) {
        let Puzzle { moves, alike, declared, .. } = &self.puzzle;
        let mut images = alike.clone();
        for (&own, &other) in declared.iter().zip(chosen) {
            let powers = (1..moves[own].order).filter_map(|times| moves[other].place_of_power(other, times));
            images[own..].iter_mut().zip(powers).for_each(|(image, place)| *image = alike[place]);
        }
        self.effort += images.len() + self.group.len();
        if self.group.iter().any(|known| known.moves == images) {
            return;
        }
        let fitting = |handedness| Fit::new(&self.puzzle, chosen, handedness).complete(&mut self.effort);
        let Some(image) = [Handedness::Same, Handedness::Mirrored].into_iter().find_map(fitting) else {
            return;
        };
        self.generators.push(Symmetry { moves: images, image });
        match self.closure() {
            Some(group) => self.group = group,
            None => drop(self.generators.pop()),
        }
    }

    /// All products of the generators, unless they are too many.
    fn closure(&mut self) -> Option<Vec<Symmetry>> {
        let (mut group, mut done, layout) = (self.group.clone(), 0, self.puzzle.layout);
        let mut known: foldhash::HashSet<Vec<u16>> =
            group.iter().map(|known| known.image.action(layout)).collect();
        while done < group.len() {
            for generator in &self.generators {
                let image = group[done].image.then(&generator.image, layout);
                let action = image.action(layout);
                self.effort += action.len();
                if known.insert(action) {
                    let moves =
                        generator.moves.iter().map(|&place| group[done].moves[usize::from(place)]).collect();
                    group.push(Symmetry { moves, image });
                }
            }
            done += 1;
            if group.len() > self.most {
                return None;
            }
        }
        Some(group)
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A hash of what no symmetry changes: the length of each cycle, and how often it must be run to undo its twist.
fn shape(permutation: &Permutation) -> u64 {
    let (mut is_seen, mut shape) = (vec![false; permutation.0.len()], 0_u64);
    for first in 0..is_seen.len() {
        let (mut at, mut length) = (Source { slot: first as u16, twist: 0, ..permutation.0[first] }, 0);
        while !std::mem::replace(&mut is_seen[at.slot()], true) {
            (at, length) = (permutation.0[at.slot()].twisted(at.twist), length + 1);
        }
        if length > 0 {
            let cycle = (length, at.orientations, gcd(at.orientations.into(), at.twist.into()));
            shape = shape.wrapping_add(foldhash::quality::FixedState::default().hash_one(cycle));
        }
    }
    shape
}
