use crate::{JAM, run, run_with};

fn first_words(table: &str) -> Vec<&str> {
    table.lines().skip(1).map_while(|row| row.split_whitespace().next()).collect()
}

#[test]
fn by_default_every_engine_that_applies_runs() {
    let jugs = run("compare", "3 5 4\n2 2 1").clean();
    assert_eq!(
        first_words(&jugs),
        [
            "bfs",
            "iddfs",
            "dijkstra",
            "astar",
            "idastar",
            "bidirectional",
            "bidirectional-astar",
            "perimeter",
            "euclid"
        ]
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
    assert_eq!(
        rows[0],
        "case,engine,outcome,length,cost,reason,expanded,generated,peak_bytes,seconds,bound,heuristic,weight,table_seconds,quality"
    );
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

#[test]
fn engines_are_crossed_with_heuristics_and_weights() {
    let args = "compare -p tiles -e bfs,astar,weighted-astar --heuristic misplaced,pdb --weight 1,2.5";
    let rows = run(&format!("{args} --format json"), "8 6 7 2 5 4 3 0 1").json();
    let names = rows
        .iter()
        .map(|row| format!("{} {} {}", row["engine"], row["heuristic"], row["weight"]).replace('"', ""));
    assert_eq!(
        names.collect::<Vec<_>>().join(", "),
        "bfs null null, astar misplaced null, astar pdb null, weighted-astar misplaced 1.0, \
         weighted-astar misplaced 2.5, weighted-astar pdb 1.0, weighted-astar pdb 2.5"
    );
    assert!(rows[1]["stats"]["expanded"].as_u64() > rows[2]["stats"]["expanded"].as_u64());
    assert!(rows[1]["table_seconds"] == 0.0 && rows[2]["table_seconds"] != 0.0 && rows[3]["quality"] == 1.0);
    let both = run(&format!("{args} --plot -"), "8 6 7 2 5 4 3 0 1");
    assert!(both.out.contains("weighted-astar ×2.5 (pdb)") && both.out.contains("quality 1."));
    assert!(
        ["heuristic", "quality", "tables"].iter().all(|column| both.err.contains(column)),
        "{}",
        both.err
    );
    run("compare --weight 2", "3 5 4").assert_says(2, "--weight needs --engine weighted-astar");
    run("compare -p tiles --heuristic pdb,PDB", "1 2 3 0").assert_says(2, "pdb is named twice");
}
