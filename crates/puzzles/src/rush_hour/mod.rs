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

mod text;

use search_core::Problem;

pub use text::{BoardError, format};

use crate::Direction;

const SIDE: u8 = 6;

/// A board: its walls, its cars' lanes, and where the cars start. It parses from 36 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RushHour {
    /// In alphabetical order, so the red car is first. Eighteen fill the board.
    cars: Vec<Car>,
    /// A bit for each cell, row by row.
    walls: u64,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Car {
    letter: u8,
    /// Its cells when it is at the top or left end of its lane.
    shape: u64,
    /// From one cell of the lane to the next: 1 or `SIDE`.
    stride: u8,
    /// Its position at the other end.
    last: u8,
}

impl Car {
    #[inline(always)]
    fn cells(self, position: u8) -> u64 {
        self.shape << (position * self.stride)
    }
}

impl Parking {
    #[inline(always)]
    fn of(self, car: usize) -> u8 {
        (self.0 >> (3 * car) & 7) as u8
    }
}

impl RushHour {
    #[inline(always)]
    fn occupied(&self, parking: Parking) -> u64 {
        self.cars
            .iter()
            .enumerate()
            .fold(self.walls, |cells, (index, car)| cells | car.cells(parking.of(index)))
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
        let occupied = self.occupied(parking);
        for (index, car) in self.cars.iter().enumerate() {
            let here = parking.of(index);
            let others = occupied ^ car.cells(here);
            let (back, forth) = if car.stride == 1 {
                (Direction::Left, Direction::Right)
            } else {
                (Direction::Up, Direction::Down)
            };
            let slide = |direction, cells| Slide { car: car.letter.into(), direction, cells };
            let mut cells = 1;
            while cells <= here && car.cells(here - cells) & others == 0 {
                emit(slide(back, cells), Parking(parking.0 - (u64::from(cells) << (3 * index))));
                cells += 1;
            }
            let mut cells = 1;
            while here + cells <= car.last && car.cells(here + cells) & others == 0 {
                emit(slide(forth, cells), Parking(parking.0 + (u64::from(cells) << (3 * index))));
                cells += 1;
            }
        }
    }

    /// The red car must move, and so must each car in its way.
    #[inline]
    fn estimate(&self, parking: &Parking) -> u64 {
        let red = self.cars[0];
        let way = (parking.of(0) + 1..=red.last).fold(0, |cells, position| cells | red.cells(position));
        let cars = self.cars.iter().enumerate();
        cars.filter(|(index, car)| car.cells(parking.of(*index)) & way != 0).count() as u64
    }
}
