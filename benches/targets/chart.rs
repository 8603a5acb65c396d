//! The ordinary programs against `pathfinding`, as a bar chart.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Measured;
use crate::rows::{FIRST, LATER, LATER_OWNING, ONE_THREAD};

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
    let is_drawn = |bar: &&Measured| [FIRST, LATER, LATER_OWNING, ONE_THREAD].contains(&bar.row.against);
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
        let draw_bar = |(left, top), length, colour: RGBColor, text: &str| {
            page.draw(&Rectangle::new([(left, top), (left + length, top + BAR_HEIGHT)], colour.filled()))?;
            write(text, (left + length + 6, top + BAR_HEIGHT / 2), HPos::Left)
        };
        page.fill(&WHITE)?;
        write("Times as fast as pathfinding, on one thread", (WIDTH / 2, 22), HPos::Center)?;
        draw_bar((ORIGIN, 48), BAR_HEIGHT, FIRST_RUN, "first run")?;
        draw_bar((ORIGIN + 110, 48), BAR_HEIGHT, LATER_RUNS, "later runs")?;
        for (bars, top) in programs.iter().zip((TOP..).step_by(PROGRAM_HEIGHT.try_into()?)) {
            write(bars[0].row.work, (ORIGIN - 10, top + BAR_HEIGHT / 2), HPos::Right)?;
            for ((bar, colour), place) in bars.iter().zip([FIRST_RUN, LATER_RUNS]).zip(0..) {
                let length = (bar.ratio() * f64::from(UNIT)) as i32;
                draw_bar(
                    (ORIGIN, top + place * BAR_HEIGHT),
                    length,
                    colour,
                    &format!("{:.2}×", bar.ratio()),
                )?;
            }
        }
        page.draw(&PathElement::new([(ORIGIN + UNIT, TOP - 6), (ORIGIN + UNIT, bottom)], BLACK))?;
        write("as fast as pathfinding", (ORIGIN + UNIT, bottom + 12), HPos::Center)?;
        page.present()?;
    }
    Ok(svg)
}
