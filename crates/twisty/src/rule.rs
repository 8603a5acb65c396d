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
const MOST_SEQUENCES: usize = 1 << 18;
const MOST_SLOTS: usize = 5 << 20;
const LONGEST: usize = 16;
const FORBIDDEN: u32 = u32::MAX;

/// An automaton. A history is the place of a row, which has the next history for each move.
pub(crate) struct Rule(Vec<u32>);

/// An allowed sequence.
struct Sequence {
    /// The longest allowed sequence that it ends in, which stands in for it if it is too long to be extended.
    suffix: usize,
    /// What it becomes with each move.
    extensions: Vec<Option<usize>>,
}

/// Which sequences can replace another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detours {
    Any,
    /// Some positions are illegal, and a sequence of several moves might pass through one.
    SingleMoves,
}

impl Rule {
    pub(crate) fn learn(moves: &[&Turn], identity: Permutation, detours: Detours) -> Self {
        let slots = identity.0.len();
        let most = MOST_SEQUENCES.min(MOST_SLOTS / slots).max(moves.len());
        let longest = if detours == Detours::Any { LONGEST } else { 2 };
        let (mut sequences, mut extended) = (vec![Sequence { suffix: 0, extensions: Vec::new() }], 0);
        let hash = |effect: &[Source]| FixedState::default().hash_one(bytemuck::cast_slice::<_, u8>(effect));
        // What each sequence does, one after another, and where those begin that may replace another.
        let (mut known, mut effects) = (HashMap::from_iter([(hash(&identity.0), 0)]), identity.0);
        for length in 1..=longest {
            if sequences.len() * moves.len() > most {
                break;
            }
            for from in std::mem::replace(&mut extended, sequences.len())..extended {
                for (place, turn) in moves.iter().enumerate() {
                    let suffix = if length == 1 {
                        Some(0)
                    } else {
                        sequences[sequences[from].suffix].extensions[place]
                    };
                    let extension = suffix.and_then(|suffix| {
                        let end = effects.len();
                        for source in &turn.effect.0 {
                            effects.push(effects[from * slots + source.slot()].twisted(source.twist));
                        }
                        match known.entry(hash(&effects[end..])) {
                            Entry::Occupied(other) if effects[*other.get()..][..slots] == effects[end..] => {
                                effects.truncate(end);
                                return None;
                            }
                            Entry::Vacant(entry) if detours == Detours::Any || length == 1 => {
                                entry.insert(end);
                            }
                            _ => {}
                        }
                        sequences.push(Sequence { suffix, extensions: Vec::new() });
                        Some(sequences.len() - 1)
                    });
                    sequences[from].extensions.push(extension);
                }
            }
        }
        let stand_in =
            |sequence: usize| if sequence < extended { sequence } else { sequences[sequence].suffix };
        let rows = sequences[..extended]
            .iter()
            .map(|sequence| sequence.extensions.iter().map(|next| next.map(stand_in)).collect());
        Self::smallest(&rows.collect::<Vec<_>>())
    }

    /// Merges the rows that forbid the same from there on, by Moore's algorithm, so that the table stays in the cache.
    fn smallest(rows: &[Vec<Option<usize>>]) -> Self {
        let mut histories = vec![0; rows.len()];
        loop {
            let (mut table, mut places) = (Vec::new(), HashMap::new());
            let refined = rows.iter().map(|row| {
                let row: Vec<u32> =
                    row.iter().map(|next| next.map_or(FORBIDDEN, |next| histories[next])).collect();
                *places.entry(row).or_insert_with_key(|row| {
                    table.extend_from_slice(row);
                    (table.len() - row.len()) as u32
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
