//! A puzzle with real costs, through every command.

use std::fs;

use crate::{Ran, run_on, run_with};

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
    run("-e astar --max-nodes 1", None).assert_says(3, "no solution costs less than 4.414214");
    run("--max-nodes 0", None).assert_says(3, "no solution costs less than 4.414214");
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

#[test]
fn four_moves_go_round_every_corner() {
    assert_eq!(run("--moves 4 --format cost", None).clean(), "5\n");
    assert!(run("compare --moves 4", None).clean().contains("every engine finished: 1 of 1"));
}

#[test]
fn a_scenario_for_another_map_is_never_answered_in_silence() {
    let fenced = "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n";
    let on =
        |name, args: &str, scenario: &str| run_on(&format!("{args} -p grid --map"), name, fenced, scenario);
    on("a.map", "", SCENARIO)
        .assert_says(1, "case 1: the scenario gives the length 4.41421, which is not the least");
    for args in ["compare", "explore", "watch --html -"] {
        on("a.map", args, SCENARIO).assert_says(1, "the scenario gives the length 4.41421");
    }
    for args in ["--moves 4", "-e bfs", "explore --layers-only"] {
        on("b.map", args, SCENARIO).assert_says(0, "case 1: the scenario names another map");
    }
    assert_eq!(on("b.map", "--format count", "0 a.map 5 3 0 0 1 0 1").clean(), "1\n");
    assert_eq!(on("a.map", "--format count", "0 a.map 5 3 0 0 1 0 0").clean(), "1\n");
    let row = "0 a.map 5 3 0 0 1 0 1";
    on("a.map", "", &format!("{row}\n0 b.map 5 3 0 0 1 0 1"))
        .assert_says(2, "line 2: the row is for the map 'b'");
    for damaged in [format!("{row} {row}"), format!("0 a.map 5\n{row}"), row.replace('3', "3 3")] {
        on("a.map", "", &damaged).assert_says(2, "line 1: expected bucket");
    }
}

#[test]
fn a_map_beyond_the_memory_limit_is_refused_by_its_size() {
    run_on("--max-memory 64MiB -p grid --map", "a.map", "type octile\nheight 8000\nwidth 8000\n", SCENARIO)
        .assert_says(2, "line 3: it needs at least 123 MiB, and the memory limit leaves 52");
}

#[test]
fn jump_points_are_the_default_and_watch_says_what_it_cannot_show() {
    let expanded =
        |args: &str| run(&format!("{args} --format json"), None).json()[0]["stats"]["expanded"].clone();
    assert_eq!([expanded(""), expanded("-e jump-points"), expanded("-e astar")], [1, 1, 4]);
    assert!(run("compare", None).clean().contains("\njump-points "));
    let has_search =
        |args: &str| !run(&format!("watch --html - {args}"), None).clean().contains(r#""trace":null"#);
    assert!(has_search("") && !has_search("-e jump-points"));
}
