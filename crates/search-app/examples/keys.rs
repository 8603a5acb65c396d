//! A maze with keys and doors, drawn in several lines. Try `printf '#a S A G#' | keys --format steps`.
//!
//! `#` is a wall, `S` the start and `G` the goal. The keys `a` to `f` open the doors `A` to `F`. A space or a `.` is
//! floor, and `~` is mud, which costs 3 to enter. Mazes are separated by empty lines.

use std::process::ExitCode;

use search_app::{App, Blocks, Layout, Puzzle};
use search_core::Problem;

struct Maze {
    rows: Vec<Vec<char>>,
    start: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place {
    row: usize,
    column: usize,
    /// A bit for each key that has been picked up.
    keys: u8,
}

const STEPS: [(&str, isize, isize); 4] = [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)];

fn bit(letter: char) -> u8 {
    1 << (letter.to_ascii_lowercase() as u8 - b'a')
}

impl Maze {
    fn parse(lines: &[&str]) -> Result<Self, String> {
        let rows: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
        if let Some(stray) = rows.iter().flatten().find(|cell| !"#SG .~abcdefABCDEF".contains(**cell)) {
            return Err(format!("the maze has the unknown character {stray:?}"));
        }
        let starts = rows.iter().enumerate().flat_map(|(row, cells)| {
            (0..cells.len()).filter(|&column| cells[column] == 'S').map(move |column| Place {
                row,
                column,
                keys: 0,
            })
        });
        match starts.collect::<Vec<_>>()[..] {
            [start] => Ok(Self { rows, start }),
            _ => Err("the maze needs exactly one S".to_owned()),
        }
    }

    /// Where a step leads, and what is there.
    fn step(&self, from: &Place, name: &str) -> Option<(Place, char)> {
        let &(_, down, right) = STEPS.iter().find(|step| step.0 == name)?;
        let (row, column) = (from.row.checked_add_signed(down)?, from.column.checked_add_signed(right)?);
        let cell = *self.rows.get(row)?.get(column)?;
        let keys = match cell {
            '#' => return None,
            'A'..='F' if from.keys & bit(cell) == 0 => return None,
            'a'..='f' => from.keys | bit(cell),
            _ => from.keys,
        };
        Some((Place { row, column, keys }, cell))
    }

    fn picture(&self, place: &Place) -> String {
        let mut rows = self.rows.clone();
        rows[place.row][place.column] = '@';
        rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
    }
}

impl Problem for Maze {
    type State = Place;
    type Label = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = Place> {
        [self.start]
    }

    fn is_goal(&self, place: &Place) -> bool {
        self.rows[place.row][place.column] == 'G'
    }

    fn successors(&self, place: &Place, mut emit: impl FnMut(&'static str, Place)) {
        for (name, ..) in STEPS {
            if let Some((next, _)) = self.step(place, name) {
                emit(name, next);
            }
        }
    }

    fn cost(&self, from: &Place, name: &&'static str) -> u64 {
        if matches!(self.step(from, name), Some((_, '~'))) { 3 } else { 1 }
    }
}

fn main() -> ExitCode {
    let mazes = Blocks::new("a maze", Maze::parse);
    let puzzle = Puzzle::new("keys", mazes).picture(Maze::picture).layout(|maze| {
        Layout::map(maze.rows.iter().map(String::from_iter), |place: &Place| (place.column, place.row))
    });
    App::new("keys").about("Finds the way through a maze with keys and doors.").puzzle(puzzle).run()
}
