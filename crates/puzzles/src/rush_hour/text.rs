//! Boards as text, in the notation of Michael Fogleman's database.

use std::fmt;
use std::str::FromStr;

use judge_io::{Cause, Cells, Format, Heading, Notation};

use super::car::{self, Car, Lane};
use super::{Parking, RushHour, SIDE, Slide};

const CELLS: usize = 36;

/// Why a board was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// It does not have 36 characters.
    #[error("the board has {0} characters; expected 36, row by row")]
    Size(usize),
    /// A character stands for nothing.
    #[error(
        "the board has the character {0:?}; expected a letter for a car, 'o' or '.' for empty, or 'x' for a wall"
    )]
    Character(char),
    /// A car's cells are not two or more in an unbroken line.
    #[error("car {0} is bent, broken or too short; expected two or more cells in a straight line")]
    Shape(char),
    /// There is no car `A`.
    #[error("the board has no red car; expected one, marked A")]
    NoRedCar,
    /// Car `A` lies in a column.
    #[error("the red car A stands upright; expected it to lie in a row")]
    UprightRedCar,
    /// A line holds no board, several, or other words.
    #[error("expected one board of 36 characters, with nothing but numbers beside it")]
    NotOneBoard,
}

/// The input: a board on each line. Numbers beside it, as in Fogleman's rows, are ignored.
pub fn format() -> impl Format<Case = RushHour> {
    Rows
}

struct Rows;

impl Format for Rows {
    type Case = RushHour;

    fn expected(&self) -> String {
        "a board of 36 characters on each line".to_owned()
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<RushHour>) -> Result<(), Cause> {
        let mut words = cells.words().filter(|word| is_board_like(word) || word.parse::<u64>().is_err());
        let (Some(board), None) = (words.next(), words.next()) else {
            return Err(Cause::case(BoardError::NotOneBoard));
        };
        cases.push(board.parse().map_err(Cause::case)?);
        Ok(())
    }

    fn skips(&mut self, heading: &Heading) -> bool {
        !heading.words().any(is_board_like)
    }
}

/// A long word is taken for a board, so that a damaged one is refused rather than skipped.
fn is_board_like(word: &str) -> bool {
    word.chars().count() >= 25
}

impl FromStr for RushHour {
    type Err = BoardError;

    /// Cars' letters may be in either case. `O` and `X` are cars only on a board that marks its empty
    /// cells otherwise, so a board that was put into capitals means the same.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        if text.chars().count() != CELLS {
            return Err(BoardError::Size(text.chars().count()));
        }
        let capitals = !text.contains(['o', '.']);
        let (mut walls, mut letters) = (0, [0_u64; 26]);
        for (cell, c) in text.chars().enumerate() {
            match c {
                'o' | '.' => {}
                'O' if capitals => {}
                'x' => walls |= 1 << cell,
                'X' if capitals => walls |= 1 << cell,
                'a'..='z' | 'A'..='Z' => {
                    letters[usize::from(c.to_ascii_uppercase() as u8 - b'A')] |= 1 << cell;
                }
                _ => return Err(BoardError::Character(c)),
            }
        }
        if letters[0] == 0 {
            return Err(BoardError::NoRedCar);
        }
        let mut board = Self { cars: Vec::new(), walls: car::Cells::new(walls), start: Parking(0) };
        for (letter, cells) in ('A'..).zip(letters).filter(|&(_, cells)| cells != 0) {
            let (car, position) = Car::covering(letter, cells).ok_or(BoardError::Shape(letter))?;
            board.start.0 |= u64::from(position) << (3 * board.cars.len());
            board.cars.push(car);
        }
        if board.cars[0].lane == Lane::Row { Ok(board) } else { Err(BoardError::UprightRedCar) }
    }
}

impl RushHour {
    fn cells(&self, parking: Parking, empty: char) -> impl Iterator<Item = char> {
        (0..CELLS).map(move |cell| {
            let mut cars = self.cars.iter().enumerate();
            match cars.find(|(index, car)| car.cells(parking.of(*index)).by_row() >> cell & 1 == 1) {
                Some((_, car)) => car.letter,
                None if self.walls.by_row() >> cell & 1 == 1 => 'x',
                None => empty,
            }
        })
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.car, self.direction, self.cells)
    }
}

impl Notation for RushHour {
    fn caption(&self, &parking: &Parking) -> String {
        self.cells(parking, 'o').collect()
    }

    fn picture(&self, &parking: &Parking) -> String {
        let cells: Vec<String> = self.cells(parking, '.').map(String::from).collect();
        cells.chunks(SIDE.into()).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
    }
}
