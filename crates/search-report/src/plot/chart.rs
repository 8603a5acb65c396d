//! A picture of lines and points between two axes, and its drawing as SVG.

use std::error::Error;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const GRID: RGBColor = RGBColor(221, 221, 221);
const FAINT: RGBColor = RGBColor(102, 102, 102);

/// The edges of the area between the axes, and where the legend begins, in pixels. The legend has a strip of its own, so
/// that it never covers a line.
const LEFT: i32 = 90;
const RIGHT: i32 = 630;
const TOP: i32 = 25;
const BOTTOM: i32 = 405;
const LEGEND: i32 = 660;
/// About the width of a character of the legend, and of a label.
const WIDE_CHARACTER: i32 = 8;
const NARROW_CHARACTER: i32 = 7;
/// A chart shows no more labels than this, and no more of a label than so many characters.
const MOST_LABELS: usize = 12;
const LONGEST_LABEL: usize = 24;
/// Each label that is tried is held against every mark, so only so many are.
const MOST_TRIED_LABELS: usize = 500;

/// A place along each of the two axes.
pub(super) type Point = (f64, f64);
type Pixel = (i32, i32);
type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

pub(super) struct Chart {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) series: Vec<Series>,
    /// A grey line that is no row's, as its corners.
    pub(super) guide: Vec<Point>,
    /// Names for points, the most wanted first. One that finds no free place is left out.
    pub(super) labels: Vec<Label>,
    /// Sentences for under the chart.
    pub(super) footnotes: Vec<String>,
}

/// What is drawn of one row.
pub(super) struct Series {
    pub(super) key: Key,
    pub(super) lines: Vec<Vec<Point>>,
    pub(super) marks: Vec<Mark>,
}

/// A row's entry in the legend.
pub(super) struct Key {
    pub(super) title: String,
    pub(super) note: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) at: Point,
    /// Whether a search stopped, so that the true work is more. The mark is then hollow.
    pub(super) is_bound: bool,
}

pub(super) struct Label {
    pub(super) at: Point,
    pub(super) text: String,
}

/// How the row at some place is drawn. Once the colours run out, dashes and squares tell the rows apart.
#[derive(Clone, Copy)]
struct Pen(usize);

impl Pen {
    fn colour(self) -> RGBColor {
        COLOURS[self.0 % COLOURS.len()]
    }

    fn line(self, page: &Page, corners: Vec<Pixel>, width: u32) -> Drawn {
        let style = self.colour().stroke_width(width);
        Ok(match self.0 / COLOURS.len() {
            0 => page.draw(&PathElement::new(corners, style)),
            round => page.draw(&DashedPathElement::new(corners, if round == 1 { 8 } else { 2 }, 4, style)),
        }?)
    }

    fn mark(self, page: &Page, (x, y): Pixel, is_hollow: bool) -> Drawn {
        let style = if is_hollow { self.colour().stroke_width(1) } else { self.colour().mix(0.75).filled() };
        Ok(match self.0 / COLOURS.len() % 2 {
            0 => page.draw(&Circle::new((x, y), 4, style)),
            _ => page.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style)),
        }?)
    }
}

fn font(size: i32, alignment: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size)).pos(Pos::new(alignment, VPos::Center))
}

/// The library escapes markup in `text`. It passes on the characters that XML does not allow at all, so they are dropped here.
fn write(page: &Page, text: &str, style: &TextStyle, at: Pixel) -> Drawn {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "");
    Ok(page.draw_text(&text, style, at)?)
}

fn characters(text: &str) -> i32 {
    text.chars().count().try_into().unwrap_or(i32::MAX).min(1000)
}

impl Chart {
    /// A chart of only `series`.
    pub(super) fn new(x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self { x, y, series, guide: Vec::new(), labels: Vec::new(), footnotes: Vec::new() }
    }

    pub(super) fn svg(&self) -> Result<String, Box<dyn Error>> {
        let keys = || self.series.iter().map(|series| &series.key);
        let longest = keys().map(|key| characters(&key.title).max(characters(&key.note))).max().unwrap_or(0);
        let spacing = if keys().all(|key| key.note.is_empty()) { 26 } else { 42 };
        let width = u32::try_from(LEGEND + 45 + WIDE_CHARACTER * longest)?;
        let height =
            (usize::try_from(BOTTOM)? + 65 + 20 * self.footnotes.len()).max(60 + spacing * self.series.len());
        let mut svg = String::new();
        let page = SVGBackend::with_string(&mut svg, (width, height.try_into()?)).into_drawing_area();
        page.fill(&WHITE)?;
        self.draw_axes(&page)?;
        for ((place, series), y) in self.series.iter().enumerate().zip((40..).step_by(spacing)) {
            self.draw_series(&page, series, Pen(place), y)?;
        }
        self.draw_labels(&page)?;
        for (footnote, y) in self.footnotes.iter().zip((BOTTOM + 70..).step_by(20)) {
            write(&page, footnote, &font(14, HPos::Left).color(&FAINT), (LEFT, y))?;
        }
        page.present()?;
        drop(page);
        Ok(svg)
    }

    fn pixel(&self, (x, y): Point) -> Pixel {
        let along = |axis: &Axis, place, length: i32| (axis.share(place) * f64::from(length)).round() as i32;
        (LEFT + along(&self.x, x, RIGHT - LEFT), BOTTOM - along(&self.y, y, BOTTOM - TOP))
    }

    fn pixels(&self, corners: &[Point]) -> Vec<Pixel> {
        let mut pixels: Vec<Pixel> = corners.iter().map(|&point| self.pixel(point)).collect();
        pixels.dedup();
        pixels
    }

    fn draw_axes(&self, page: &Page) -> Drawn {
        let rule = |corners: Vec<Pixel>, colour: RGBColor| page.draw(&PathElement::new(corners, colour));
        for tick in &self.x.ticks {
            let (x, _) = self.pixel((tick.at, 0.0));
            rule(vec![(x, TOP), (x, BOTTOM + 5)], GRID)?;
            write(page, &tick.label, &font(16, HPos::Center), (x, BOTTOM + 17))?;
        }
        for tick in &self.y.ticks {
            let (_, y) = self.pixel((0.0, tick.at));
            rule(vec![(LEFT - 5, y), (RIGHT, y)], GRID)?;
            write(page, &tick.label, &font(16, HPos::Right), (LEFT - 9, y))?;
        }
        rule(vec![(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], BLACK)?;
        rule(self.pixels(&self.guide), FAINT)?;
        write(page, &self.x.caption, &font(16, HPos::Center), (LEFT.midpoint(RIGHT), BOTTOM + 42))?;
        let upright = font(16, HPos::Center).transform(FontTransform::Rotate270);
        write(page, &self.y.caption, &upright, (16, TOP.midpoint(BOTTOM)))
    }

    /// Draws a row, and its key at the height `y` of the legend.
    fn draw_series(&self, page: &Page, Series { key, lines, marks }: &Series, pen: Pen, y: i32) -> Drawn {
        lines.iter().try_for_each(|line| pen.line(page, self.pixels(line), 2))?;
        marks.iter().try_for_each(|mark| pen.mark(page, self.pixel(mark.at), mark.is_bound))?;
        if lines.is_empty() {
            pen.mark(page, (LEGEND + 12, y), false)?;
        } else {
            pen.line(page, vec![(LEGEND, y), (LEGEND + 24, y)], 3)?;
        }
        write(page, &key.title, &font(17, HPos::Left), (LEGEND + 32, y))?;
        write(page, &key.note, &font(14, HPos::Left), (LEGEND + 32, y + 17))
    }

    /// Puts each label to the right of its point or else to the left, where it covers no mark and no other label.
    fn draw_labels(&self, page: &Page) -> Drawn {
        let marks = self.series.iter().flat_map(|series| &series.marks).map(|mark| self.pixel(mark.at));
        let mut taken: Vec<Strip> = marks.map(|(x, y)| Strip { left: x - 4, right: x + 4, y }).collect();
        let most = taken.len() + MOST_LABELS;
        for Label { at, text } in self.labels.iter().take(MOST_TRIED_LABELS) {
            let rest = if text.chars().count() > LONGEST_LABEL { "…" } else { "" };
            let text: String = text.chars().take(LONGEST_LABEL).chain(rest.chars()).collect();
            let ((x, y), width) = (self.pixel(*at), NARROW_CHARACTER * characters(&text));
            let places = [x + 8, x - 8 - width].map(|left| Strip { left, right: left + width, y });
            let is_free = |place: &Strip| {
                place.left > LEFT && place.right < LEGEND && !taken.iter().any(|other| other.touches(*place))
            };
            if let Some(place) = places.into_iter().find(is_free).filter(|_| taken.len() < most) {
                let (side, anchor) =
                    if place.left > x { (HPos::Left, place.left) } else { (HPos::Right, place.right) };
                write(page, &text, &font(14, side), (anchor, y))?;
                taken.push(place);
            }
        }
        Ok(())
    }
}

/// The pixels that a mark or a label covers, which are as high as a line of text.
#[derive(Clone, Copy)]
struct Strip {
    left: i32,
    right: i32,
    y: i32,
}

impl Strip {
    fn touches(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right && self.y.abs_diff(other.y) <= 10
    }
}
