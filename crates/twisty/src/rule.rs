//! The move rule: which sequences of moves do the same as a shorter one, or as an earlier one of their length.
//!
//! Sequences are compared as permutations of distinct pieces, so the rule holds in every position.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashMapExt};

use crate::names::Turn;
use crate::permutation::{Permutation, Source};

/// Sequences are tried length by length, while they stay within these numbers, in all and times their slots.
pub(crate) const MOST_SEQUENCES: usize = 1 << 18;
const MOST_SLOTS: usize = 5 << 20;
const LONGEST: usize = 16;
const FORBIDDEN: u32 = u32::MAX;

/// An automaton. A history is the place of a row, which has the next history for each move.
pub(crate) struct Rule(Vec<u32>);

/// An allowed sequence, as one move after a shorter one.
#[derive(Clone, Copy, Default)]
struct Sequence {
    prefix: u32,
    turn: u32,
    /// The longest allowed sequence that it ends in, which stands in for it if it is too long to be extended.
    suffix: u32,
}

/// Which sequences can replace another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detours {
    Any,
    /// Some positions are illegal, and a sequence of several moves might pass through one.
    SingleMoves,
}

impl Rule {
    /// The rule that comparing at most so many `sequences` shows.
    pub(crate) fn learn(moves: &[&Turn], identity: Permutation, detours: Detours, sequences: usize) -> Self {
        let (slots, width) = (identity.0.len(), moves.len());
        let most = sequences.min(MOST_SLOTS / slots).max(width);
        let longest = if detours == Detours::Any { LONGEST } else { 2 };
        let hash =
            |effect: &[Source]| FixedState::default().hash_one(bytemuck::cast_slice::<_, u8>(effect)) as u32;
        // The first sequences have been extended by each move. For those there is what they do, and what they become.
        let (mut known, mut effects) = (HashMap::from_iter([(hash(&identity.0), 0)]), identity.0);
        let (mut sequences, mut table, mut new) = (vec![Sequence::default()], Vec::<u32>::new(), Vec::new());
        let effect = |Sequence { prefix, turn, .. }, effects: &[Source], slot: usize| {
            let source = moves[turn as usize].effect.0[slot];
            effects[prefix as usize * slots + source.slot()].twisted(source.twist)
        };
        for length in 1..=longest {
            if sequences.len() * width > most {
                break;
            }
            for prefix in table.len() / width..sequences.len() {
                let extended = sequences[prefix];
                for slot in (0..slots).filter(|_| length > 1) {
                    effects.push(effect(extended, &effects, slot));
                }
                for turn in 0..width {
                    let suffix = if length == 1 { 0 } else { table[extended.suffix as usize * width + turn] };
                    table.push(FORBIDDEN);
                    if suffix == FORBIDDEN {
                        continue;
                    }
                    let sequence = Sequence { prefix: prefix as u32, turn: turn as u32, suffix };
                    new.splice(.., (0..slots).map(|slot| effect(sequence, &effects, slot)));
                    let does_the_same = |other: u32| match other {
                        0 => new == effects[..slots],
                        _ => (0..slots)
                            .all(|slot| new[slot] == effect(sequences[other as usize], &effects, slot)),
                    };
                    match known.entry(hash(&new)) {
                        Entry::Occupied(other) if does_the_same(*other.get()) => continue,
                        Entry::Vacant(entry) if detours == Detours::Any || length == 1 => {
                            entry.insert(sequences.len() as u32);
                        }
                        _ => {}
                    }
                    table[prefix * width + turn] = sequences.len() as u32;
                    sequences.push(sequence);
                }
            }
        }
        let extended = table.len() / width;
        for next in table.iter_mut().filter(|next| **next != FORBIDDEN && **next as usize >= extended) {
            *next = sequences[*next as usize].suffix;
        }
        drop((known, effects, sequences));
        Self::smallest(&table, width)
    }

    /// Merges the rows that forbid the same from there on, by Moore's algorithm, so that the table stays in the cache.
    fn smallest(rows: &[u32], width: usize) -> Self {
        let mut histories = vec![0; rows.len() / width];
        loop {
            let renamed: Vec<u32> =
                rows.iter().map(|&next| *histories.get(next as usize).unwrap_or(&FORBIDDEN)).collect();
            let (mut table, mut places) = (Vec::new(), HashMap::new());
            let refined = renamed.chunks(width).map(|row| {
                *places.entry(row).or_insert_with(|| {
                    table.extend_from_slice(row);
                    (table.len() - width) as u32
                })
            });
            let refined: Vec<u32> = refined.collect();
            if refined == histories {
                return Self(table);
            }
            histories = refined;
        }
    }

    #[inline(always)]
    pub(crate) fn after(&self, history: u32, turn: usize) -> Option<u32> {
        Some(self.0[history as usize + turn]).filter(|&next| next != FORBIDDEN)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
