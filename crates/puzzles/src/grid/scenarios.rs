//! Moving AI `.scen` files.

use judge_io::plumbing::{Excerpt, plain};
use judge_io::{Cause, Cells, Format, Syntax};
use search_core::Cost;

use super::{GridError, Length, Map, Moves, Point, Route, length};

const SCENARIO: &str =
    "bucket, map, width, height, start x and y, goal x and y, and a length that is a number";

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

/// What a route's scenario says of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    length: f64,
    /// How far the length may have been rounded.
    tolerance: f64,
    names_another_map: bool,
}

/// A sign that a scenario was made for another map.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    /// The scenario's own length is not the least one on this map.
    #[error(
        "the scenario gives the length {0}, which is not the least on this map; was it made for another?"
    )]
    Length(f64),
    /// The scenario names another file, and no length shows whether that is the same map.
    #[error("the scenario names another map file than this one")]
    Name,
}

impl Route<'_> {
    /// The row of a `.scen` file for this route. It gives the length 0, which claims nothing.
    pub fn line(&self) -> String {
        let Self { map: Map { width, height, name, .. }, start, goal, .. } = self;
        let name = name.as_deref().map_or("map".to_owned(), stem);
        format!("0\t{name}.map\t{width}\t{height}\t{}\t{}\t{}\t{}\t0", start.x, start.y, goal.x, goal.y)
    }

    /// How the route's scenario disagrees with its map. `least` is the least cost if that is known, and infinite if
    /// there is no route. A length that no map could give, such as 0, claims nothing.
    pub fn mismatch(&self, least: Option<Length>) -> Option<Mismatch> {
        let claim = self.claim?;
        let is_possible = claim.length + claim.tolerance >= length(self.map.distance(self.start, self.goal));
        match least.filter(|_| is_possible && self.map.moves == Moves::Eight) {
            Some(least)
                if least != Length::INFINITY && (length(least) - claim.length).abs() <= claim.tolerance =>
            {
                None
            }
            Some(_) => Some(Mismatch::Length(claim.length)),
            None => claim.names_another_map.then_some(Mismatch::Name),
        }
    }
}

/// The scenarios in the text of a Moving AI `.scen` file.
pub fn scenarios(text: &str) -> Result<Vec<Scenario>, GridError> {
    let rows = super::lines(text).filter(|(_, line)| !is_remark(line));
    rows.map(|(line, row)| {
        Row::of(row).map(|row| row.scenario).ok_or(GridError::Syntax { line, expected: SCENARIO })
    })
    .collect()
}

fn fields(row: &str) -> Vec<&str> {
    row.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty()).collect()
}

fn is_remark(line: &str) -> bool {
    fields(line).first().is_none_or(|word| {
        ["version", "#"].iter().any(|mark| word.eq_ignore_ascii_case(mark)) || word.starts_with("```")
    })
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

/// The name of a map's file, without its folders and its ending. What could separate the fields of a row becomes `_`.
fn stem(path: &str) -> String {
    let name = plain(path.rsplit(['/', '\\']).next().unwrap_or(path)).to_lowercase();
    fields(name.strip_suffix(".map").unwrap_or(&name)).join("_")
}

struct Row {
    scenario: Scenario,
    /// The name, and the width and height, of the map that it is for.
    map: String,
    size: Point,
    decimals: usize,
}

impl Row {
    /// Fields are counted from the end, since the map's name may hold spaces.
    fn of(row: &str) -> Option<Self> {
        // A spreadsheet that separates by semicolons or tabs writes its decimals with a comma.
        let row = if row.contains([';', '\t']) { row.replace(',', ".") } else { row.to_owned() };
        let [_, ref name @ .., width, height, start_x, start_y, goal_x, goal_y, length] = fields(&row)[..]
        else {
            return None;
        };
        // Numbers in its place are a field too many, or another row.
        let is_name = match name {
            [] => false,
            [_] => true,
            [.., last] => {
                !is_number(last) && !name.array_windows().any(|&[a, b]| is_number(a) && is_number(b))
            }
        };
        let point = |x: &str, y: &str| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? });
        let decimals = length.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let length = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0)?;
        let scenario = Scenario { start: point(start_x, start_y)?, goal: point(goal_x, goal_y)?, length };
        is_name.then_some(Self {
            scenario,
            map: stem(&name.join(" ")),
            size: point(width, height)?,
            decimals,
        })
    }
}

/// The input: a Moving AI scenario file, whose rows become routes on `map`.
pub fn format(map: &Map) -> impl Format<Case = Route<'_>> {
    Routes { map, named: None }
}

struct Routes<'a> {
    map: &'a Map,
    /// The map that the first row names.
    named: Option<String>,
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
        let line: String = cells.words().map(plain).collect();
        let words = fields(&line);
        let is_title = || !is_number(words[0]) && words.iter().filter(|word| is_number(word)).count() < 4;
        if is_remark(&line) || (self.named.is_none() && is_title()) {
            return Ok(());
        }
        let Row { scenario, map, size, decimals } =
            Row::of(&line).ok_or_else(|| Cause::case(format!("expected {SCENARIO}")))?;
        let (&Map { width, height, .. }, first) = (self.map, self.named.get_or_insert_with(|| map.clone()));
        if size != (Point { x: width, y: height }) {
            let Point { x, y } = size;
            return Err(Cause::case(format!(
                "the scenario is for a map of {x}×{y}, and this one is {width}×{height}"
            )));
        } else if map != *first {
            let (map, first) = (Excerpt(&map), Excerpt(first));
            return Err(Cause::case(format!(
                "the row is for the map {map}, and those before it for {first}"
            )));
        }
        let claim = Claim {
            length: scenario.length,
            // Some files add up a shortened √2.
            tolerance: 0.6 / 10_f64.powi(decimals.clamp(1, 9).try_into().unwrap_or(1))
                + 1e-5 * scenario.length,
            names_another_map: self.map.name.as_deref().is_some_and(|name| stem(name) != map),
        };
        let route = self.map.route(scenario.start, scenario.goal).map_err(Cause::case)?;
        cases.push(Route { claim: Some(claim), ..route });
        Ok(())
    }

    fn finish(&self) -> Result<(), Cause> {
        self.named
            .as_ref()
            .map(drop)
            .ok_or_else(|| Cause::case(format!("no line is a scenario; expected {SCENARIO}")))
    }
}
