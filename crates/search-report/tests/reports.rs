//! What a library's comparison is written as.

use search_core::{BatchedIdaStar, Bfs, Comparison, IdaStar, Iddfs, Limits, compare, from_fn};
use search_report::{Measure, PlotError, PlotKind, plot, write_csv};

/// BFS and IDDFS on a line, with goals so many steps away.
fn lines(goals: &[u32], limits: &Limits) -> Comparison {
    let line = |&goal: &u32| from_fn(0_u32, |&n| [('+', n + 1)], move |&n| n == goal);
    compare(&[&Bfs, &Iddfs], &goals.iter().map(line).collect::<Vec<_>>(), limits)
}

/// The centre of each circle, and whether it is filled.
fn circles(svg: &str) -> Vec<(i32, i32, bool)> {
    let number = |line: &str, place| line.split('"').nth(place).unwrap().parse().unwrap();
    let lines = svg.lines().filter(|line| line.starts_with("<circle"));
    lines.map(|line| (number(line, 1), number(line, 3), !line.contains(r#"fill="none""#))).collect()
}

#[test]
fn the_rows_are_those_of_the_command_and_engines_of_one_name_stay_apart() {
    let cases = [from_fn(0_u32, |&n| [('+', n + 1)], |&n| n == 3)];
    let mut csv = Vec::new();
    write_csv(&compare(&[&Bfs, &IdaStar, &BatchedIdaStar], &cases, &Limits::default()), &mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let starts =
        ["case,engine,outcome,", "1,bfs,solved,3,3,,3,3,", "1,idastar,solved,", "1,idastar #2,solved,"];
    assert!(
        csv.lines().count() == 4 && csv.lines().zip(starts).all(|(row, start)| row.starts_with(start)),
        "{csv}"
    );
    assert!(csv.lines().nth(1).unwrap().ends_with(",length,optimal"));
}

#[test]
fn the_depth_plot_has_mean_work_on_a_log_scale_and_marks_stops() {
    let comparison = lines(&[1, 10, 10, 100], &Limits::default().nodes(150));
    let marks = circles(&plot(&comparison, PlotKind::Depth, Measure::Expansions).unwrap());
    let [(_, one, true), (_, ten, true), (right, hundred, true), .., (stopped, _, false)] = marks[..] else {
        panic!("{marks:?}")
    };
    assert!(
        marks.len() == 6 && stopped == right && ten < one && (one - ten).abs_diff(ten - hundred) <= 1,
        "{marks:?}"
    );
}

#[test]
fn the_scatter_plot_has_a_point_for_each_different_case() {
    let comparison = lines(&[5, 5, 50], &Limits::default());
    let marks = circles(&plot(&comparison, PlotKind::Scatter, Measure::Expansions).unwrap());
    // The last circle is in the legend.
    assert!(marks.len() == 3 && marks[0].0 < marks[1].0 && marks[0].1 > marks[1].1, "{marks:?}");
}

#[test]
fn a_comparison_of_no_case_is_an_empty_plot_or_an_error() {
    let drawn = |kind| plot(&lines(&[], &Limits::default()), kind, Measure::Time).map(|svg| circles(&svg));
    assert_eq!([PlotKind::Cactus, PlotKind::Depth].map(drawn), [Ok(vec![]), Ok(vec![])]);
    assert_eq!(drawn(PlotKind::Scatter), Err(PlotError::TooFewRows));
}
