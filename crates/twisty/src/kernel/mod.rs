//! The inner loops, in portable code and with vector instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;

use crate::permutation::Permutation;
use crate::position::{Bytes, Layout, SMALL, added};

/// A byte for each slot of a small position, or for each of 64 symmetries.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [u8; SMALL]);

/// A permutation, as it is done to the bytes of a position.
pub(crate) struct Shuffle {
    changes: Vec<Change>,
    #[cfg(target_arch = "x86_64")]
    vectors: avx2::ShuffleLanes,
}

/// What becomes of one slot.
struct Change {
    to: u16,
    from: u16,
    step: u8,
    modulus: u8,
}

impl Shuffle {
    pub(crate) fn new(effect: &Permutation, layout: &Layout) -> Self {
        let changes = effect.changes().map(|(slot, source)| {
            let values = layout.values(slot);
            Change {
                to: slot as u16,
                from: source.slot,
                step: source.twist * values.oriented,
                modulus: values.modulus,
            }
        });
        let changes: Vec<Change> = changes.collect();
        Self {
            #[cfg(target_arch = "x86_64")]
            vectors: avx2::ShuffleLanes::new(&changes, effect.0.len()),
            changes,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.changes[..])
    }
}

/// Where each slot's values begin in a table of the values of all sets.
pub(crate) struct Firsts {
    pub(crate) of_slots: Vec<u32>,
    #[cfg(target_arch = "x86_64")]
    vectors: Lanes,
}

impl Firsts {
    pub(crate) fn new(of_slots: Vec<u32>) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            vectors: Lanes(std::array::from_fn(|slot| {
                of_slots.get(slot).map_or(u8::MAX, |&first| first as u8)
            })),
            of_slots,
        }
    }
}

/// The least of 64 sums, with a bit for each lane that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Least {
    pub(crate) sum: u8,
    pub(crate) lanes: u64,
}

/// Its default methods are the portable ones.
pub(crate) trait Kernel: Copy {
    fn shuffled<B: Bytes>(self, position: &B, shuffle: &Shuffle) -> B {
        let (old, mut next) = (position.as_ref(), position.clone());
        let new = next.as_mut();
        for change in &shuffle.changes {
            new[usize::from(change.to)] = added(old[usize::from(change.from)], change.step, change.modulus);
        }
        next
    }

    /// `position` with each value replaced by its entry in `names`, which is padded to a multiple of 16.
    fn renamed<B: Bytes>(self, mut position: B, names: &[u8], firsts: &Firsts) -> B {
        for (value, &first) in position.as_mut().iter_mut().zip(&firsts.of_slots) {
            *value = names[first as usize + usize::from(*value)];
        }
        position
    }

    /// Adds up `table[row + value]` for the row and the value of each slot, lane by lane. The slots come in fours. The lanes that are set in
    /// `unused` count as 255.
    fn least_sum(self, table: &[Lanes], rows: &[u32], values: &[u8], unused: &Lanes) -> Least {
        let mut sums = [0_u8; SMALL];
        for (&row, &value) in rows.iter().zip(values) {
            let terms = &table[row as usize + usize::from(value)].0;
            sums = std::array::from_fn(|lane| sums[lane].wrapping_add(terms[lane]));
        }
        let sums: [u8; SMALL] = std::array::from_fn(|lane| sums[lane] | unused.0[lane]);
        let sum = sums.into_iter().fold(u8::MAX, u8::min);
        Least { sum, lanes: sums.iter().rev().fold(0, |lanes, &other| lanes << 1 | u64::from(other == sum)) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {}
