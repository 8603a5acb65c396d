//! The Moving AI file formats.

use std::str::FromStr;

use super::{Map, Point};

/// Why a map, a scenario or a route was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// A line is not what the format has there.
    #[error("line {line}: expected {expected}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// What should be there.
        expected: &'static str,
    },
    /// An end of a route is off the map or on an obstacle.
    #[error("({}, {}) is off the map or not passable", .0.x, .0.y)]
    Blocked(Point),
}

/// A row of a Moving AI `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// Where the route begins.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The published optimal length, in cell widths.
    pub length: f64,
}

/// The lines that are not blank, trimmed and numbered.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end().split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// What follows `keyword` on a line that begins with it, in any letter case.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(keyword).then_some(rest.trim())
}

impl FromStr for Map {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let end = lines(text).last().map_or(1, |(number, _)| number + 1);
        let mut lines = lines(text);
        let mut next = |expected| {
            let (line, text) = lines.next().unwrap_or((end, ""));
            (text, GridError::Syntax { line, expected })
        };
        let (line, error) = next("'type octile'");
        after("type", line).filter(|kind| kind.eq_ignore_ascii_case("octile")).ok_or(error)?;
        let mut side = |keyword, expected| {
            let (line, error) = next(expected);
            after(keyword, line)
                .and_then(|size| size.parse::<u16>().ok())
                .filter(|&size| size > 0)
                .ok_or(error)
        };
        let height = side("height", "'height' and a number from 1 to 65535")?;
        let width = side("width", "'width' and a number from 1 to 65535")?;
        let (line, error) = next("'map'");
        after("map", line).filter(|rest| rest.is_empty()).ok_or(error)?;

        let mut passable = Vec::new();
        for _ in 0..height {
            let (row, error) = next("a row as wide as the map, of the characters . G @ O T S W");
            if row.len() != usize::from(width)
                || !row.bytes().all(|cell| b".G@OTSW".contains(&cell.to_ascii_uppercase()))
            {
                return Err(error);
            }
            passable.extend(row.bytes().map(|cell| b".Gg".contains(&cell)));
        }
        match next("no more rows than the height") {
            ("", _) => Ok(Self::new(width, height, passable)),
            (_, error) => Err(error),
        }
    }
}

/// The scenarios in the text of a Moving AI `.scen` file.
pub fn scenarios(text: &str) -> Result<Vec<Scenario>, GridError> {
    let expected = "bucket, map, width, height, start x and y, goal x and y, and length";
    let rows = lines(text).skip_while(|(_, line)| after("version", line).is_some());
    rows.map(|(line, row)| scenario(row).ok_or(GridError::Syntax { line, expected })).collect()
}

/// Fields are counted from the end, since the map's name may hold spaces.
fn scenario(row: &str) -> Option<Scenario> {
    let fields: Vec<_> = row.split_whitespace().collect();
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields[..] else { return None };
    let point = |x: &str, y: &str| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? });
    point(width, height)?;
    Some(Scenario {
        start: point(start_x, start_y)?,
        goal: point(goal_x, goal_y)?,
        length: length.parse().ok()?,
    })
}
