use serde_json::Value;

use crate::run;

fn recording(args: &str, input: &str) -> Value {
    let page = run(&format!("watch --html - {args}"), input).out;
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    assert!(!data.split_once("</script>").unwrap().0.contains('<'));
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn every_engine_is_recorded_to_its_last_expansion() {
    let engines =
        "bfs,iddfs,dijkstra,astar,idastar,bidirectional,bidirectional-astar,weighted-astar,beam,greedy";
    for (puzzle, input) in
        [("jugs", "3 5 4"), ("jugs", "2 4 3"), ("tiles", "1 6 0 5 7 2 4 8 3"), ("hanoi", "4 4")]
    {
        // On the tiles `dfs` goes on for longer than any recording.
        let dfs = if puzzle == "tiles" { "" } else { ",dfs" };
        for panel in recording(&format!("-p {puzzle} -e {engines}{dfs}"), input)["panels"].as_array().unwrap()
        {
            let (trace, title) = (&panel["trace"], &panel["title"]);
            assert_eq!(panel["work"]["expanded"], trace["states"].as_array().unwrap().len(), "{title}");
            assert_eq!(trace["coverage"], "Whole", "{title}");
        }
    }
    assert!(recording("-e euclid", "3 5 4")["panels"][0]["trace"].is_null());
}

#[test]
fn iterations_start_over_and_long_recordings_are_cut() {
    assert_eq!(recording("-e iddfs", "3 5 4")["panels"][0]["trace"]["restarts"].as_array().unwrap().len(), 5);
    let panel = &recording("-p hanoi -e bfs", "4 8")["panels"][0];
    assert_eq!(panel["trace"]["states"].as_array().unwrap().len(), 25_000);
    assert!(panel["work"]["expanded"].as_u64() > Some(25_000));
    assert_eq!(panel["trace"]["coverage"], "Cut");
}

#[test]
fn tables_are_owned_up_to() {
    let has_tables = |heuristic| {
        recording(&format!("-p hanoi -e astar --heuristic {heuristic}"), "4 6")["hasTables"].take()
    };
    assert_eq!(["pdb", "misplaced"].map(has_tables), [true, false]);
}

#[test]
fn a_shortest_solution_alone_has_a_row_for_each_state() {
    let page = recording("-p twisty", "R U F");
    let rows: Vec<_> =
        page["states"]["layers"].as_array().unwrap().iter().map(|row| row[0].clone()).collect();
    assert_eq!((rows.len(), &Value::from(rows)), (4, &page["panels"][0]["solution"]["states"]));
}

#[test]
fn several_cases_and_other_endings_are_refused() {
    let several = run("watch --html -", "3 5 4\n2 2 1");
    several.assert_says(2, "watch records one case");
    several.assert_says(2, "from a .scen file, `sed -n 5p FILE` picks line 5");
    run("watch --html cases.txt", "3 5 4").assert_says(2, "ends in .html");
}
