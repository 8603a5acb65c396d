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

/// Odd numbers with mixed bits, which scramble a byte in a [tally](Kernel::tally).
const FACTORS: [u16; 2] = [0x9E3B, 0x85EB];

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

    /// Adds up `table[row + value]` for the row and the value of each slot, lane by lane. The slots come in fours.
    #[inline(always)]
    fn sums(self, table: &[Lanes], rows: &[u32], values: &[u8]) -> Lanes {
        let mut sums = [0_u8; SMALL];
        for (&row, &value) in rows.iter().zip(values) {
            let terms = &table[row as usize + usize::from(value)].0;
            sums = std::array::from_fn(|lane| sums[lane].wrapping_add(terms[lane]));
        }
        Lanes(sums)
    }

    /// Adds the bytes to `hash` in a way that is blind to their order: as sums of products, whose factors are a byte scrambled.
    #[inline(always)]
    fn tally(self, lanes: &Lanes, hash: [i32; 2]) -> [i32; 2] {
        lanes.0.into_iter().fold(hash, |sums, byte| {
            let once = u16::from(byte).wrapping_mul(FACTORS[0]);
            let twice = (once ^ once >> 7).wrapping_mul(FACTORS[1]);
            let [once, twice] = [once, twice].map(|word| i32::from(word.cast_signed()));
            [sums[0].wrapping_add(once * twice), sums[1].wrapping_add(twice * twice)]
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {}
