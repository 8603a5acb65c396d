//! The plot of a comparison: cases answered against time.

use std::collections::BTreeMap;
use std::time::Duration;

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use search_core::findings::Summary;
use search_core::{Cost, Run};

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
const FONT: &str = "sans-serif";

/// Times are rounded to this many steps to a tenfold, which is finer than the plot shows. So any number
/// of cases takes the same memory.
const STEPS_PER_DECADE: f64 = 200.0;

#[derive(Default)]
pub struct Plot {
    cases: usize,
    lines: Vec<Line>,
}

struct Line {
    name: String,
    /// How many cases were answered in each time.
    answered: BTreeMap<i32, usize>,
}

fn seconds(step: i32) -> f64 {
    10_f64.powf(f64::from(step) / STEPS_PER_DECADE)
}

impl Plot {
    /// Adds the runs of one case.
    pub fn add(&mut self, runs: &[Run<impl Cost>]) {
        self.cases += 1;
        let new_lines = runs.iter().skip(self.lines.len());
        self.lines.extend(new_lines.map(|run| Line { name: run.title(), answered: BTreeMap::new() }));
        for (line, run) in self.lines.iter_mut().zip(runs) {
            let step = (run.stats.elapsed.as_secs_f64().max(1e-9).log10() * STEPS_PER_DECADE) as i32;
            *line.answered.entry(step).or_default() += usize::from(run.answer.is_finished());
        }
    }

    /// Each engine's line shows how many cases it would answer if given that long for each.
    pub fn svg(&self, summaries: &[Summary]) -> anyhow::Result<String> {
        let powers =
            || self.lines.iter().flat_map(|line| line.answered.keys()).map(|&step| seconds(step).log10());
        let first = 10_f64.powf(powers().fold(0.0, f64::min).floor());
        let last = 10_f64.powf(powers().fold(-9.0, f64::max).floor() + 1.0);
        let cases = self.cases;

        let mut svg = String::new();
        let notes: Vec<String> = summaries.iter().map(note).collect();
        let longest =
            self.lines.iter().map(|line| &line.name).chain(&notes).map(|text| text.chars().count()).max();
        let spacing = if notes.iter().all(String::is_empty) { 26 } else { 42 };
        let size = (700 + 8 * longest.unwrap_or(0) as u32, 440.max(60 + (spacing * notes.len()) as u32));
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        // The legend has a strip of its own, so that it never covers a line.
        let (area, legend) = page.split_horizontally(650);
        let mut chart = ChartBuilder::on(&area)
            .margin(25)
            .x_label_area_size(45)
            .y_label_area_size(65)
            .build_cartesian_2d((first..last).log_scale(), 0..cases + cases.div_ceil(20))?;
        chart
            .configure_mesh()
            .x_desc("time allowed for each case (log scale)")
            .y_desc(format!("cases answered, of {cases}"))
            .x_label_formatter(&|&seconds| format!("{:.0?}", Duration::from_secs_f64(seconds)))
            .label_style((FONT, 16))
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .draw()?;
        for ((place, (line, note)), y) in
            self.lines.iter().zip(&notes).enumerate().zip((40..).step_by(spacing))
        {
            let (mut stairs, mut total) = (vec![(first, 0)], 0);
            for (&step, &count) in &line.answered {
                stairs.extend([(seconds(step), total), (seconds(step), total + count)]);
                total += count;
            }
            stairs.push((last, total));
            // Once the colours run out, dashes tell the lines apart.
            let (style, round) =
                (COLOURS[place % COLOURS.len()].stroke_width(2), (place / COLOURS.len()) as u32);
            let (key, dash) = ([(0, y), (24, y)], if round == 1 { 8 } else { 2 });
            if round == 0 {
                chart.draw_series(LineSeries::new(stairs, style))?;
                legend.draw(&PathElement::new(key, style.stroke_width(3)))?;
            } else {
                chart.draw_series(DashedLineSeries::new(stairs, dash, 4, style))?;
                legend.draw(&DashedPathElement::new(key, dash, 4, style.stroke_width(3)))?;
            }
            if !note.is_empty() {
                legend.draw(&Text::new(note.as_str(), (32, y + 11), (FONT, 14)))?;
            }
            legend.draw(&Text::new(line.name.as_str(), (32, y - 6), (FONT, 17)))?;
        }
        page.present()?;
        drop((chart, area, legend, page));
        Ok(svg)
    }
}

/// What the times of a line leave out.
fn note(summary: &Summary) -> String {
    let tables = summary.table_time.map(|time| format!("tables {time:.1?}"));
    let quality = summary.quality.map(|quality| format!("quality {quality:.3}"));
    tables.into_iter().chain(quality).collect::<Vec<_>>().join(", ")
}
