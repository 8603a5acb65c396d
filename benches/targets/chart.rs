//! The rows that race a library on the same work, as a bar chart.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Measured;
use crate::rows::{FIRST, MEDIAN_SLICE, Side, WHOLE_STATES};

const WIDTH: i32 = 1080;
const ROW: i32 = 30;
const TOP: i32 = 50;
/// Where the bars begin, and the length of a tenfold ratio.
const ORIGIN: i32 = 560;
const DECADE: f64 = 105.0;

pub fn svg(measured: &[Measured]) -> Result<String, Box<dyn std::error::Error>> {
    // An everyday program is drawn once, by the lower of its two ratios.
    let is_lower = |own: &Measured| {
        let is_twin = |other: &&Measured| {
            other.row.work == own.row.work && [own, other].iter().any(|side| side.row.against == FIRST)
        };
        measured.iter().filter(is_twin).all(|twin| own.ratio() <= twin.ratio())
    };
    let rows: Vec<_> = measured
        .iter()
        .filter(|measured| matches!(measured.row.ours, Side::Contender(_)) && is_lower(measured))
        .filter(|measured| ![WHOLE_STATES, MEDIAN_SLICE].contains(&measured.row.against))
        .collect();
    let bottom = TOP + ROW * i32::try_from(rows.len())?;
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH.try_into()?, (bottom + 15).try_into()?))
            .into_drawing_area();
        let write = |text: &str, at, side| {
            page.draw_text(text, &TextStyle::from(("sans-serif", 16)).pos(Pos::new(side, VPos::Center)), at)
        };
        page.fill(&WHITE)?;
        write(
            "Times as fast as pathfinding, or the rival named (log scale)",
            (WIDTH / 2, TOP / 2),
            HPos::Center,
        )?;
        for (measured, top) in rows.iter().zip((TOP..).step_by(ROW.try_into()?)) {
            let (row, ratio, middle) = (measured.row, measured.ratio(), top + ROW / 2);
            let rival = if let Some((_, threads)) = row.against.split_once("ours on") {
                format!(",{threads}")
            } else if row.against.contains("pathfinding") {
                String::new()
            } else {
                format!(" / {}", row.against)
            };
            let end = ORIGIN + (ratio.log10() * DECADE) as i32;
            let colour = if ratio >= 1.0 { RGBColor(0, 114, 178) } else { RGBColor(213, 94, 0) };
            write(&format!("{}{rival}", row.work).replace('`', ""), (ORIGIN - 30, middle), HPos::Right)?;
            page.draw(&Rectangle::new(
                [(ORIGIN.min(end), top + 5), (ORIGIN.max(end), top + ROW - 5)],
                colour.filled(),
            ))?;
            let decimals = usize::from(ratio < 100.0);
            write(&format!("{ratio:.decimals$}×"), (ORIGIN.max(end) + 8, middle), HPos::Left)?;
        }
        page.draw(&PathElement::new([(ORIGIN, TOP), (ORIGIN, bottom)], BLACK))?;
        page.present()?;
    }
    Ok(svg)
}
