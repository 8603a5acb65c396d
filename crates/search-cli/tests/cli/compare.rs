use crate::{JAM, run, run_with};

fn first_words(table: &str) -> Vec<&str> {
    table.lines().skip(1).map_while(|row| row.split_whitespace().next()).collect()
}

#[test]
fn by_default_every_engine_that_applies_runs() {
    let jugs = run("compare", "3 5 4\n2 2 1").clean();
    assert_eq!(
        first_words(&jugs),
        ["bfs", "iddfs", "dijkstra", "astar", "idastar", "bidirectional", "euclid"]
    );
    assert!(jugs.contains("every engine finished: 2 of 2"));
    assert!(run("compare -p rush-hour", JAM).clean().contains("bidirectional was left out"));
    run("compare -p rush-hour -e bfs,bidirectional", JAM)
        .assert_says(2, "bidirectional cannot search rush-hour");
}

#[test]
fn csv_and_json_have_a_row_for_each_case_and_engine() {
    let csv = run("compare -e bfs,iddfs --format csv --max-nodes 20", "3 5 4\n2 2 1").clean();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows[0], "case,engine,outcome,length,cost,reason,expanded,generated,peak_bytes,seconds,bound");
    let starts = [
        "1,bfs,solved,6,6,,12,72,",
        "1,iddfs,stopped,,,the node limit",
        "2,bfs,unsolvable,",
        "2,iddfs,unsolvable,",
    ];
    assert!(
        rows.len() == 5 && rows[1..].iter().zip(starts).all(|(row, start)| row.starts_with(start)),
        "{csv}"
    );

    let record = &run("compare -e bfs,euclid --format json", "3 5 4").json()[1];
    assert!(
        record["case"] == 1
            && record["engine"] == "euclid"
            && record["length"] == 6
            && record["stats"]["expanded"] == 6
    );
}

#[test]
fn a_case_that_no_engine_answers_is_a_stop() {
    run("compare --max-nodes 1", "3 5 4").assert_says(3, "case 1: every engine stopped");
}

#[test]
fn the_plot_has_a_line_for_each_engine_for_any_number_of_cases() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for cases in [1, 100] {
        run_with("compare -e bfs,euclid --plot", &[&path], &"3 5 4\n".repeat(cases)).clean();
        let svg = std::fs::read_to_string(&path).unwrap();
        assert!(svg.contains("euclid") && svg.contains(&format!("cases answered, of {cases}")));
        assert_eq!(svg.lines().filter(|line| line.contains(r#"stroke-width="2""#)).count(), 2);
    }
    run("compare --plot plot.png", "3 5 4").assert_says(2, "ends in .svg");
}
