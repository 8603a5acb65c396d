//! Moving AI `.map` files.

use std::io::Read;
use std::str::FromStr;

use judge_io::{Cause, InputError, read_lines};

use super::{Cell, GridError, Map, Terrain};
use crate::too_large::{TooLarge, out_of_memory};

/// A cell's terrain, and its exits.
const CELL_BYTES: usize = 2;

/// What the lines before the rows must be.
const HEADER: [&str; 4] = [
    "'type octile'",
    "'height' and a number from 1 to 65535",
    "'width' and a number from 1 to 65535",
    "'map'",
];
const ROW: &str = "a row as wide as the map, of the characters . G @ O T S W";

/// A map, as far as it has been read.
#[derive(Default)]
struct Draft {
    /// How many lines that are not blank have been read, and the number of the last.
    filled: usize,
    line: usize,
    height: u16,
    width: u16,
    terrain: Vec<Cell>,
    /// Empty room for the exits of the cells.
    exits: Vec<u8>,
}

impl Draft {
    fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    fn is_whole(&self) -> bool {
        self.filled == HEADER.len() + usize::from(self.height)
    }

    fn error(&self, line: usize) -> GridError {
        let row = if self.is_whole() { "no more rows than the height" } else { ROW };
        GridError::Syntax { line, expected: HEADER.get(self.filled).unwrap_or(&row) }
    }

    fn read(&mut self, line: usize, text: &str) -> Result<(), GridError> {
        let (text, error) = (text.trim(), self.error(line));
        if text.is_empty() {
            return Ok(());
        }
        let after = |keyword: &str| {
            let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            word.eq_ignore_ascii_case(keyword).then_some(rest.trim())
        };
        let side = |keyword| after(keyword)?.parse::<u16>().ok().filter(|&side| side > 0);
        match self.filled {
            0 if after("type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile")) => {}
            1 => self.height = side("height").ok_or(error)?,
            2 => self.width = side("width").ok_or(error)?,
            3 if after("map") == Some("") => {}
            4.. if text.len() == usize::from(self.width) && !self.is_whole() => {
                for cell in text.bytes() {
                    self.terrain.push(Cell::new(match cell.to_ascii_uppercase() {
                        b'.' | b'G' | b'S' => Terrain::Ground,
                        b'W' => Terrain::Water,
                        b'@' | b'O' | b'T' => Terrain::Blocked,
                        _ => return Err(error),
                    }));
                }
            }
            _ => return Err(error),
        }
        (self.filled, self.line) = (self.filled + 1, line);
        Ok(())
    }

    fn finish(self) -> Result<Map, GridError> {
        if self.is_whole() {
            Ok(Map::new(self.width, self.height, self.terrain, self.exits))
        } else {
            Err(self.error(self.line + 1))
        }
    }
}

impl FromStr for Map {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let mut draft = Draft::default();
        super::lines(text).try_for_each(|(line, text)| draft.read(line, text))?;
        draft.finish()
    }
}

impl Map {
    /// Reads a `.map` file. One that needs more than `memory` bytes is refused as soon as its size is read.
    pub fn read(reader: impl Read, memory: usize) -> Result<Self, InputError> {
        let mut draft = Draft::default();
        read_lines(reader, |line, text| {
            draft.read(line as usize, text).map_err(GridError::into_cause)?;
            let cells = draft.cells();
            TooLarge::check(cells.saturating_mul(CELL_BYTES), memory).map_err(Cause::case)?;
            draft.terrain.try_reserve_exact(cells - draft.terrain.len()).map_err(out_of_memory)?;
            draft.exits.try_reserve_exact(cells).map_err(out_of_memory)
        })?;
        let end = draft.line as u64 + 1;
        draft.finish().map_err(|error| InputError::new(end, error.into_cause()))
    }
}

impl GridError {
    /// The same without its line, which an [`InputError`] gives.
    fn into_cause(self) -> Cause {
        match self {
            Self::Syntax { expected, .. } => Cause::case(format!("expected {expected}")),
            Self::Blocked(_) => Cause::case(self),
        }
    }
}
