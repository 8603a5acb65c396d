//! Boards as text, in the game's own lettering or in that of Michael Fogleman's database.

use std::fmt;
use std::str::FromStr;

use judge_io::{Format, LetteredBoards, Notation};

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
    /// The third row has no car `X` or `A`, or the board lacks the car that was named as the red one.
    #[error("the board has no red car; expected X or A in the third row, or the letter that --red gives")]
    NoRedCar,
    /// The red car lies in a column.
    #[error("the red car stands upright; expected it to lie in a row")]
    UprightRedCar,
    /// Both `X` and `A` could be the red car.
    #[error(
        "it is unclear whether X or A is the red car; write empty cells as '.' and the red car as X, in the third row"
    )]
    UnclearRedCar,
}

/// The input: boards on one line or in six. Numbers beside a board, as in Fogleman's rows, are ignored.
pub fn format() -> impl Format<Case = RushHour> {
    format_with_red(None)
}

/// The same, where a given letter names the red car, in whatever row it lies.
pub fn format_with_red(red: Option<char>) -> impl Format<Case = RushHour> {
    LetteredBoards::new(SIDE.into(), SIDE.into(), move |text| RushHour::read(text, red)).without_hashes()
}

/// The cells of the row that has the exit, on the game's board.
const THIRD_ROW: u64 = 0b11_1111 << (2 * SIDE);

/// The cells of each letter, in either case, and of the walls.
struct Lettering {
    cars: [u64; 26],
    walls: u64,
}

impl Lettering {
    /// In Fogleman's lettering `o` is empty and `x` a wall. In the game's, `.` is empty, and `O` and `X` are
    /// cars. A board that is all in one case does not show which it uses, so there the shapes decide.
    fn of(text: &str, red: Option<char>) -> Result<Self, BoardError> {
        if let Some(stray) = text.chars().find(|&c| !c.is_ascii_alphabetic() && !['.', '_', '-'].contains(&c))
        {
            return Err(BoardError::Character(stray));
        }
        let cells =
            |wanted: char| text.chars().zip(0..).map(|(c, cell)| u64::from(c == wanted) << cell).sum::<u64>();
        let mut cars: [u64; 26] = std::array::from_fn(|index| {
            let capital = char::from(b'A' + index as u8);
            cells(capital) | cells(capital.to_ascii_lowercase())
        });
        let has_dots = !text.chars().all(|c| c.is_ascii_alphabetic());
        let is_small = !text.contains(|c: char| c.is_ascii_uppercase());
        let is_capitals = !has_dots && cells('o') == 0 && red != Some('O');
        if is_capitals {
            cars[index('O')] = 0;
        } else if !(is_small && has_dots && Car::covering('O', cells('o')).is_some()) {
            cars[index('O')] = cells('O');
        }
        let walls = if is_small || is_capitals {
            match (lies_in_third_row(cars[index('X')]), lies_in_third_row(cars[index('A')])) {
                _ if red == Some('X') => 0,
                _ if red.is_some() => cars[index('X')],
                (true, true) => return Err(BoardError::UnclearRedCar),
                (true, false) => 0,
                (false, _) => cars[index('X')],
            }
        } else {
            cells('x')
        };
        cars[index('X')] &= !walls;
        Ok(Self { cars, walls })
    }

    fn red_car(&self) -> Result<char, BoardError> {
        let (a, x) = (self.cars[index('A')], self.cars[index('X')]);
        let is_level = |cells| Car::covering('X', cells).is_some_and(|(car, _)| car.lane == Lane::Row);
        if lies_in_third_row(x) {
            Ok('X')
        } else if a != 0 && is_level(x) {
            Err(BoardError::UnclearRedCar)
        } else if lies_in_third_row(a) {
            Ok('A')
        } else {
            Err(BoardError::NoRedCar)
        }
    }
}

fn index(capital: char) -> usize {
    usize::from(capital as u8 - b'A')
}

fn lies_in_third_row(cells: u64) -> bool {
    cells & !THIRD_ROW == 0 && Car::covering('X', cells).is_some()
}

impl FromStr for RushHour {
    type Err = BoardError;

    /// The red car is `X` if that lies in the third row, as on the game's cards, and otherwise `A` if that does.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::read(text, None)
    }
}

impl RushHour {
    fn read(text: &str, red: Option<char>) -> Result<Self, BoardError> {
        let red = red.map(|letter| letter.to_ascii_uppercase());
        if text.chars().count() != CELLS {
            return Err(BoardError::Size(text.chars().count()));
        }
        let lettering = Lettering::of(text, red)?;
        let mut cars = Vec::new();
        for (letter, cells) in ('A'..).zip(lettering.cars).filter(|&(_, cells)| cells != 0) {
            cars.push(Car::covering(letter, cells).ok_or(BoardError::Shape(letter))?);
        }
        let red = red.map_or_else(|| lettering.red_car(), Ok)?;
        if cars.iter().all(|(car, _)| car.letter != red) {
            return Err(BoardError::NoRedCar);
        }
        cars.sort_by_key(|(car, _)| car.letter != red);
        let start =
            cars.iter().zip(0..).map(|(&(_, position), index)| u64::from(position) << (3 * index)).sum();
        let cars: Vec<Car> = cars.into_iter().map(|(car, _)| car).collect();
        if cars[0].lane != Lane::Row {
            return Err(BoardError::UprightRedCar);
        }
        Ok(Self { cars, walls: car::Cells::new(lettering.walls), start: Parking(start) })
    }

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
