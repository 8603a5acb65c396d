//! The Moving AI file formats.

use std::fmt;
use std::str::FromStr;

use judge_io::{Cause, Cells, Format, Notation, Syntax};

use super::{Heading, Length, Map, Point, Route, Terrain};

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

        let mut terrain = Vec::new();
        for _ in 0..height {
            let (row, error) = next("a row as wide as the map, of the characters . G @ O T S W");
            if row.len() != usize::from(width)
                || !row.bytes().all(|cell| b".G@OTSW".contains(&cell.to_ascii_uppercase()))
            {
                return Err(error);
            }
            terrain.extend(row.bytes().map(|cell| match cell.to_ascii_uppercase() {
                b'.' | b'G' | b'S' => Terrain::Ground,
                b'W' => Terrain::Water,
                _ => Terrain::Blocked,
            }));
        }
        match next("no more rows than the height") {
            ("", _) => Ok(Self::new(width, height, terrain)),
            (_, error) => Err(error),
        }
    }
}

const SCENARIO: &str =
    "bucket, map, width, height, start x and y, goal x and y, and a length that is a number";

/// The scenarios in the text of a Moving AI `.scen` file.
pub fn scenarios(text: &str) -> Result<Vec<Scenario>, GridError> {
    let rows = lines(text).filter(|(_, line)| !is_version(line));
    rows.map(|(line, row)| {
        Row::of(row).map(|row| row.scenario).ok_or(GridError::Syntax { line, expected: SCENARIO })
    })
    .collect()
}

fn fields(row: &str) -> Vec<&str> {
    row.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty()).collect()
}

fn is_version(line: &str) -> bool {
    fields(line).first().is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

struct Row {
    scenario: Scenario,
    /// The width and height of the map that it is for.
    size: Point,
}

impl Row {
    /// Fields are counted from the end, since the map's name may hold spaces.
    fn of(row: &str) -> Option<Self> {
        // A spreadsheet that separates by semicolons or tabs writes its decimals with a comma.
        let row = if row.contains([';', '\t']) { row.replace(',', ".") } else { row.to_owned() };
        let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields(&row)[..] else {
            return None;
        };
        let point = |x: &str, y: &str| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? });
        let length = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0)?;
        let scenario = Scenario { start: point(start_x, start_y)?, goal: point(goal_x, goal_y)?, length };
        Some(Self { scenario, size: point(width, height)? })
    }
}

/// The input: a Moving AI scenario file, whose rows become routes on `map`.
pub fn format(map: &Map) -> impl Format<Case = Route<'_>> {
    Routes { map, has_begun: false }
}

struct Routes<'a> {
    map: &'a Map,
    has_begun: bool,
}

impl<'a> Format for Routes<'a> {
    type Case = Route<'a>;

    fn expected(&self) -> String {
        SCENARIO.to_owned()
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<Route<'a>>) -> Result<(), Cause> {
        let line: String = cells.words().collect();
        let numbers = fields(&line).iter().filter(|field| field.parse::<f64>().is_ok()).count();
        if is_version(&line) || fields(&line).is_empty() || (!self.has_begun && numbers < 4) {
            return Ok(());
        }
        self.has_begun = true;
        let Row { scenario, size } =
            Row::of(&line).ok_or_else(|| Cause::case(format!("expected {SCENARIO}")))?;
        let Map { width, height, .. } = *self.map;
        if size != (Point { x: width, y: height }) {
            return Err(Cause::case(format!(
                "the scenario is for a map of {}×{}, and this one is {width}×{height}",
                size.x, size.y
            )));
        }
        cases.push(self.map.route(scenario.start, scenario.goal).map_err(Cause::case)?);
        Ok(())
    }

    fn finish(&self) -> Result<(), Cause> {
        if self.has_begun {
            Ok(())
        } else {
            Err(Cause::case(format!("no line is a scenario; expected {SCENARIO}")))
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "E", "S", "W", "NE", "SE", "SW", "NW"][*self as usize])
    }
}

impl Notation<Length> for Route<'_> {
    fn caption(&self, point: &Point) -> String {
        format!("({}, {})", point.x, point.y)
    }

    fn picture(&self, point: &Point) -> String {
        self.caption(point)
    }
}
