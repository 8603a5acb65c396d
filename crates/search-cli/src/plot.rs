//! The plot of a comparison: cases answered against time.

use std::time::Duration;

use plotters::prelude::*;
use search_core::Comparison;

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

/// Each engine's line shows how many cases it would answer if given that long for each.
pub fn svg(comparison: &Comparison) -> anyhow::Result<String> {
    let seconds = |run: &search_core::Run| run.stats.elapsed.as_secs_f64().max(1e-9);
    let powers = || comparison.runs().iter().map(|run| seconds(run).log10());
    let first = 10_f64.powf(powers().fold(f64::MAX, f64::min).floor());
    let last = 10_f64.powf(powers().fold(f64::MIN, f64::max).floor() + 1.0);
    let cases = comparison.cases().len();

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (800, 440)).into_drawing_area();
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
    for ((summary, colour), y) in
        comparison.summaries().iter().zip(COLOURS.iter().cycle()).zip((40..).step_by(26))
    {
        let answered =
            comparison.runs().iter().filter(|run| run.engine == summary.engine && run.answer.is_finished());
        let mut times: Vec<f64> = answered.map(seconds).collect();
        times.sort_by(f64::total_cmp);
        let stairs = times.iter().zip(0..).flat_map(|(&time, before)| [(time, before), (time, before + 1)]);
        let line = [(first, 0)].into_iter().chain(stairs).chain([(last, times.len())]);
        chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
        legend.draw(&PathElement::new([(0, y), (24, y)], colour.stroke_width(3)))?;
        legend.draw(&Text::new(summary.engine, (32, y - 6), (FONT, 17)))?;
    }
    page.present()?;
    drop((chart, area, legend, page));
    Ok(svg)
}
