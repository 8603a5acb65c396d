//! An arrangement of tiles in one machine word.

const ONES: u64 = 0x1111_1111_1111_1111;

/// The tile in each cell, in four bits, first cell lowest. The blank and unused cells are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(u64);

impl FromIterator<u8> for Board {
    fn from_iter<I: IntoIterator<Item = u8>>(tiles: I) -> Self {
        Self(tiles.into_iter().zip(0..16).map(|(tile, cell)| u64::from(tile & 15) << (4 * cell)).sum())
    }
}

impl Board {
    /// The tile in `cell`, which is counted row by row from 0.
    #[inline(always)]
    pub fn tile(self, cell: usize) -> u8 {
        (self.0 >> (4 * (cell % 16)) & 15) as u8
    }

    /// The cell of the blank.
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.zeros().trailing_zeros() as usize / 4
    }

    /// The lowest bit set is the top one of the first field that is 0: subtracting 1 from every field
    /// first borrows there.
    #[inline(always)]
    fn zeros(self) -> u64 {
        self.0.wrapping_sub(ONES) & (!self.0 & ONES << 3)
    }

    /// The four bits of the blank's cell.
    #[inline(always)]
    pub(super) fn blank_field(self) -> u64 {
        let top = self.zeros() & self.zeros().wrapping_neg();
        (top << 1).wrapping_sub(top >> 3)
    }

    /// Slides in the tile that is `bits` before the `blank` field, and gives it with the result.
    #[inline(always)]
    pub(super) fn pull_from_before(self, blank: u64, bits: u32) -> (u8, Self) {
        let (from, to) = (self.0 & blank >> bits, self.0 << bits & blank);
        ((to >> blank.trailing_zeros()) as u8, Self(self.0 ^ from ^ to))
    }

    #[inline(always)]
    pub(super) fn pull_from_after(self, blank: u64, bits: u32) -> (u8, Self) {
        let (from, to) = (self.0 & blank << bits, self.0 >> bits & blank);
        ((to >> blank.trailing_zeros()) as u8, Self(self.0 ^ from ^ to))
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        self.0
    }

    /// A number below `cells! / 2`, distinct among boards of one parity: the Lehmer code of the tiles
    /// without the last two, which parity decides, and then the blank's cell. With the blank last, a
    /// sideways slide stays within a cache line.
    #[inline(always)]
    pub(super) fn rank(self, cells: usize) -> usize {
        let blank = self.blank();
        let before = (1 << (4 * (blank % 16))) - 1;
        let mut tiles = self.0 & before | self.0 >> 4 & !before;
        // Field `t` counts the unused tiles below `t`.
        let mut below: u64 = 0xedcb_a987_6543_2100;
        let mut code = 0;
        for choices in (3..cells).rev() {
            let shift = 4 * (tiles & 15);
            code = code * choices + (below >> shift & 15) as usize;
            below = below.wrapping_sub(ONES << 4 << shift);
            tiles >>= 4;
        }
        code * cells + blank
    }
}
