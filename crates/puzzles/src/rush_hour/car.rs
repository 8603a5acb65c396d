//! One car, and where it can go.

use super::{SIDE, Slide};
use crate::Direction;

/// A bit for each cell, row by row and again column by column, so that any lane is six bits in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells([u64; 2]);

impl Cells {
    pub(super) fn new(by_row: u64) -> Self {
        let by_column =
            (0..SIDE * SIDE).map(|cell| (by_row >> cell & 1) << (cell % SIDE * SIDE + cell / SIDE)).sum();
        Self([by_row, by_column])
    }

    #[inline(always)]
    pub(super) fn by_row(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    pub(super) fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lane {
    Row,
    Column,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Car {
    pub(super) letter: char,
    pub(super) lane: Lane,
    /// Its position at the bottom or right end of the lane. At the other end it is 0.
    pub(super) last: u8,
    /// The lane's first bit, in the order of cells that runs along it.
    lane_shift: u8,
    /// Its cells at each position.
    cells: [Cells; 5],
}

impl Car {
    /// The car that covers `cells`, with its position, if they are two or more in an unbroken line.
    pub(super) fn covering(letter: char, cells: u64) -> Option<(Self, u8)> {
        let (first, length) = (cells.trailing_zeros() as u8, cells.count_ones() as u8);
        let (row, column) = (first / SIDE, first % SIDE);
        let lanes = [(Lane::Row, row, column, 1), (Lane::Column, column, row, SIDE)];
        let (lane, number, position, stride) = lanes.into_iter().find(|&(_, _, position, stride)| {
            length >= 2
                && position + length <= SIDE
                && (0..length).all(|i| cells >> (first + i * stride) & 1 == 1)
        })?;
        let cells = [0, 1, 2, 3, 4].map(|at| Cells::new(cells >> (position * stride) << (at * stride)));
        Some((Self { letter, lane, last: SIDE - length, lane_shift: number * SIDE, cells }, position))
    }

    #[inline(always)]
    pub(super) fn cells(&self, position: u8) -> Cells {
        self.cells[usize::from(position)]
    }

    /// A bit for each of its four other positions, set if it can slide there.
    #[inline(always)]
    pub(super) fn reach(&self, position: u8, occupied: &Cells) -> u8 {
        let lane = occupied.0[self.lane as usize] >> self.lane_shift;
        REACH[usize::from(self.last % 8)][usize::from(position % 8)][lane as usize % 64]
    }

    #[inline(always)]
    pub(super) fn slide(&self, from: u8, to: u8) -> Slide {
        let direction = match (self.lane, to < from) {
            (Lane::Row, true) => Direction::Left,
            (Lane::Row, false) => Direction::Right,
            (Lane::Column, true) => Direction::Up,
            (Lane::Column, false) => Direction::Down,
        };
        Slide { car: self.letter, direction, cells: to.abs_diff(from) }
    }
}

/// [`Car::reach`] for each last position, position and occupied cells of a lane.
static REACH: [[[u8; 64]; 8]; 8] = {
    let mut reach = [[[0; 64]; 8]; 8];
    let mut index = 0;
    while index < 5 * 8 * 64 {
        let (last, here, lane) = (index / 512, index / 64 % 8, index % 64);
        let (mut low, mut high) = (here, here);
        while low > 0 && lane >> (low - 1) & 1 == 0 {
            low -= 1;
        }
        while high < last && lane >> (high + SIDE as usize - last) & 1 == 0 {
            high += 1;
        }
        reach[last][here][lane] = (1 << high) - (1 << low);
        index += 1;
    }
    reach
};
