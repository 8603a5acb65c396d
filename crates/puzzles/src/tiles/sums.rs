//! Sums over the tiles of a board, looked up several cells at a time.

use std::iter::Sum;

use super::Board;

/// Small terms, four cells to a lookup.
pub(super) type Distances = SumTable<u8, { 1 << 16 }, 4>;
/// Wide terms, two cells to a lookup, which keeps the table small.
pub(super) type Fields = SumTable<Views, { 1 << 8 }, 8>;

/// A term for each of two views of a board, which are added side by side.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Views(pub(super) [u64; 2]);

impl Sum for Views {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self([0; 2]), |Self([a, b]), Self([c, d])| Self([a + c, b + d]))
    }
}

/// A board is cut into `PARTS` parts, and each has a sum for the `SIZE` values that it can take.
pub(super) struct SumTable<T, const SIZE: usize, const PARTS: usize>(Box<[[T; SIZE]; PARTS]>);

impl<T: Copy + Sum, const SIZE: usize, const PARTS: usize> SumTable<T, SIZE, PARTS> {
    /// `term` is given a cell and the tile in it, and is not asked about the blank.
    pub(super) fn new(term: impl Fn(usize, usize) -> T) -> Self {
        let zero = std::iter::empty().sum();
        let mut parts = Vec::with_capacity(PARTS);
        for part in 0..PARTS {
            let mut sums = vec![zero];
            for cell in part * 16 / PARTS..(part + 1) * 16 / PARTS {
                let terms = (0..16).map(|tile| if tile == 0 { zero } else { term(cell, tile) });
                sums = terms
                    .flat_map(|term| sums.iter().map(move |&sum| [sum, term].into_iter().sum()))
                    .collect();
            }
            parts.push(std::array::from_fn(|value| sums[value]));
        }
        Self(parts.try_into().unwrap_or_else(|_| unreachable!("there is a table for each part")))
    }

    #[inline(always)]
    pub(super) fn sum(&self, board: Board) -> T {
        (0..PARTS).map(|part| self.0[part][(board.bits() >> (part * 64 / PARTS)) as usize % SIZE]).sum()
    }
}
