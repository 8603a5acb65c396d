//! The ordinary programs against `pathfinding`, as a bar chart.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Measured;
use crate::rows::{FIRST, FIRST_OWNING, LATER, LATER_OWNING, ONE_THREAD};

/// These sizes are in pixels.
const WIDTH: i32 = 860;
const TOP: i32 = 85;
const PROGRAM_HEIGHT: i32 = 36;
const BAR_HEIGHT: i32 = 14;
/// Where the bars begin, and the length of one that is as fast as the rival.
const ORIGIN: i32 = 330;
const UNIT: i32 = 150;

const FIRST_RUN: RGBColor = RGBColor(0, 114, 178);
const LATER_RUNS: RGBColor = RGBColor(230, 159, 0);

pub fn svg(measured: &[Measured]) -> Result<String, Box<dyn std::error::Error>> {
    let is_drawn =
        |bar: &&Measured| [FIRST, FIRST_OWNING, LATER, LATER_OWNING, ONE_THREAD].contains(&bar.row.against);
    let bars: Vec<&Measured> = measured.iter().filter(is_drawn).collect();
    let programs: Vec<_> = bars.chunk_by(|one, next| one.row.work == next.row.work).collect();
    let bottom = TOP + PROGRAM_HEIGHT * i32::try_from(programs.len())?;
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH.try_into()?, (bottom + 30).try_into()?))
            .into_drawing_area();
        let write = |text: &str, at, side| {
            page.draw_text(text, &TextStyle::from(("sans-serif", 16)).pos(Pos::new(side, VPos::Center)), at)
        };
        let draw_bar = |left, top, length, colour: RGBColor| {
            page.draw(&Rectangle::new([(left, top), (left + length, top + BAR_HEIGHT)], colour.filled()))
        };
        page.fill(&WHITE)?;
        write("Times as fast as pathfinding, on one thread", (WIDTH / 2, 22), HPos::Center)?;
        for (left, colour, text) in
            [(ORIGIN, FIRST_RUN, "first run"), (ORIGIN + 110, LATER_RUNS, "later runs")]
        {
            draw_bar(left, 48, BAR_HEIGHT, colour)?;
            write(text, (left + BAR_HEIGHT + 6, 48 + BAR_HEIGHT / 2), HPos::Left)?;
        }
        for (bars, top) in programs.iter().zip((TOP..).step_by(PROGRAM_HEIGHT.try_into()?)) {
            write(bars[0].row.work, (ORIGIN - 10, top + BAR_HEIGHT / 2), HPos::Right)?;
            for ((bar, colour), place) in bars.iter().zip([FIRST_RUN, LATER_RUNS]).zip(0..) {
                let (top, length) = (top + place * BAR_HEIGHT, (bar.ratio() * f64::from(UNIT)) as i32);
                draw_bar(ORIGIN, top, length, colour)?;
                // The figure of a loss stands beyond the rival's line, which would otherwise cross it.
                let at = (ORIGIN + length.max(UNIT) + 6, top + BAR_HEIGHT / 2);
                write(&format!("{:.2}×", bar.ratio()), at, HPos::Left)?;
            }
        }
        page.draw(&PathElement::new([(ORIGIN + UNIT, TOP - 6), (ORIGIN + UNIT, bottom)], BLACK))?;
        write("as fast as pathfinding", (ORIGIN + UNIT, bottom + 12), HPos::Center)?;
        page.present()?;
    }
    Ok(svg)
}
