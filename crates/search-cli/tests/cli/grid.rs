//! A puzzle with real costs, through every command.

use std::fs;

use crate::{Ran, run_with};

/// Along the top row it is four steps. There is also a way of four steps through the rows below.
const SCENARIO: &str = "version 1\n0\ta.map\t5\t3\t0\t0\t4\t1\t4.41421\n";

fn run(args: &str, answers: Option<&str>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let (map, answer) = (folder.path().join("a.map"), folder.path().join("answers"));
    fs::write(&map, "type octile\nheight 3\nwidth 5\nmap\n.....\n..S..\n.....\n").unwrap();
    fs::write(&answer, answers.unwrap_or("")).unwrap();
    let paths = if answers.is_some() { vec![&*map, "-".as_ref(), &answer] } else { vec![&*map] };
    run_with(&format!("{args} -p grid --map"), &paths, SCENARIO)
}

#[test]
fn costs_and_bounds_are_shown_in_cells() {
    let record = &run("--format json", None).json()[0];
    assert!((record["cost"].as_f64().unwrap() - 3.0 - 2_f64.sqrt()).abs() < 1e-9 && record["length"] == 4);
    assert_eq!(run("--format cost", None).clean(), "4.414214\n");
    run("--max-nodes 1", None).assert_says(3, "no solution costs less than 4.414214");
    assert!(run("explore", None).clean().contains("least cost: 4.414214\nshortest solutions: 4"));
    assert!(run("compare -e astar --format csv", None).clean().contains("1,astar,solved,4,4.41421"));
}

#[test]
fn verify_judges_in_the_measure_of_the_engine() {
    let zigzag = Some("4\nSE\nSE\nNE\nE\n");
    assert_eq!(run("verify", Some("4\nE\nE\nSE\nE\n")).clean(), "1 of 1 right\n");
    assert!(
        run("verify", zigzag).out.starts_with("case 1: dearer than needed; it costs 5.242641 where 4.414214")
    );
    assert_eq!(run("verify -e bfs", zigzag).clean(), "1 of 1 right\n");
    assert_eq!(run("verify --format cost", Some("4.41")).clean(), "1 of 1 right\n");
}

#[test]
fn the_map_is_needed() {
    crate::run("-p grid", SCENARIO).assert_says(2, "--puzzle grid needs --map FILE");
}
