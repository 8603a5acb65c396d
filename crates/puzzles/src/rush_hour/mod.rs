//! Rush Hour: slide cars along their lanes on a 6×6 board until the red one reaches the right edge.
//!
//! ```
//! use puzzles::rush_hour::RushHour;
//! use search_core::{Bfs, Engine};
//!
//! let board: RushHour = "..........B.AA..B...................".parse()?;
//! let report = Bfs.solve(&board);
//! let labels: Vec<_> = report.solution().unwrap().labels().iter().map(ToString::to_string).collect();
//! assert_eq!(labels, ["B up 1", "A right 4"]);
//! # Ok::<(), puzzles::rush_hour::BoardError>(())
//! ```

mod car;
mod text;

use search_core::Problem;

pub use text::{BoardError, format, format_with_red};

use crate::Direction;
use car::{Car, Cells};

const SIDE: u8 = 6;

/// A board: its walls, its cars' lanes, and where the cars start. It parses from 36 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RushHour {
    /// The red car, and then the others in alphabetical order. Eighteen fill the board.
    cars: Vec<Car>,
    walls: Cells,
    start: Parking,
}

/// Where each car is along its lane, in three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parking(u64);

/// One car slides any distance. It displays like `B up 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The car's letter.
    pub car: char,
    /// The way that it goes.
    pub direction: Direction,
    /// How far.
    pub cells: u8,
}

impl RushHour {
    /// The letter of the car that must reach the right edge.
    pub fn red(&self) -> char {
        self.cars[0].letter
    }
}

impl Parking {
    #[inline(always)]
    fn of(self, car: usize) -> u8 {
        (self.0 >> (3 * car) & 7) as u8
    }
}

impl Problem for RushHour {
    type State = Parking;
    type Label = Slide;

    fn starts(&self) -> impl IntoIterator<Item = Parking> {
        [self.start]
    }

    #[inline(always)]
    fn is_goal(&self, parking: &Parking) -> bool {
        parking.of(0) == self.cars[0].last
    }

    #[inline(always)]
    fn successors(&self, &parking: &Parking, mut emit: impl FnMut(Slide, Parking)) {
        let cars = || self.cars.iter().enumerate();
        let occupied =
            cars().fold(self.walls, |cells, (index, car)| cells.with(car.cells(parking.of(index))));
        // The slides of up to 16 cars are gathered first, so that only their number is hard to predict.
        for first in (0..self.cars.len()).step_by(16) {
            let group = cars().skip(first).take(16);
            let mut slides = group.rfold(0_u64, |slides, (index, car)| {
                slides << 4 | u64::from(car.reach(parking.of(index), &occupied))
            });
            while slides != 0 {
                let (index, other) =
                    (first + slides.trailing_zeros() as usize / 4, slides.trailing_zeros() as u8 % 4);
                slides &= slides - 1;
                let from = parking.of(index);
                let to = other + u8::from(other >= from);
                emit(
                    self.cars[index].slide(from, to),
                    Parking(parking.0 ^ u64::from(from ^ to) << (3 * index)),
                );
            }
        }
    }

    /// The red car must move, and so must each car in its way.
    #[inline]
    fn estimate(&self, parking: &Parking) -> u64 {
        let red = &self.cars[0];
        let way =
            (parking.of(0) + 1..=red.last).fold(0, |cells, position| cells | red.cells(position).by_row());
        let cars = self.cars.iter().enumerate();
        cars.filter(|(index, car)| car.cells(parking.of(*index)).by_row() & way != 0).count() as u64
    }
}
