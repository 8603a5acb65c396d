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
        "case,engine,outcome,length,cost,reason,expanded,generated,peak_bytes,seconds,bound,heuristic,weight,table_seconds,quality,\
         name,cpu_seconds,spread_seconds,minimises,guarantee"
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

#[test]
fn a_row_names_the_heuristic_that_was_used() {
    let both_ends = |more: &str| run(&format!("compare -p tiles -e bidirectional-astar {more}"), "867254301");
    let table = both_ends("--heuristic linear-conflict,pdb").clean();
    assert_eq!(first_words(&table), ["bidirectional-astar"]);
    assert!(table.contains("cannot use the heuristic pdb") && !table.contains("tables"), "{table}");
    for options in ["", "--heuristic pdb"] {
        let rows = both_ends(&format!("{options} --format json")).json();
        assert!(
            rows.len() == 1 && rows[0]["heuristic"] == "linear-conflict" && rows[0]["table_seconds"] == 0.0
        );
    }
    let towers = run("compare -p hanoi -e astar --heuristic auto,pdb --format json", "4 6\n3 6").json();
    let outcomes: Vec<_> =
        towers.iter().map(|row| format!("{} {}", row["heuristic"], row["outcome"])).collect();
    assert_eq!(outcomes.join(", ").replace('"', ""), "auto solved, pdb solved, auto solved, pdb stopped");
}

#[test]
fn a_repeated_run_has_a_spread_and_repeats_can_be_switched_off() {
    let row = |more: &str| run(&format!("compare -e bfs --format json {more}"), "99 100 50").json().remove(0);
    assert!(row("")["spread_seconds"].is_f64() && row("--repeat 2")["spread_seconds"].is_f64());
    assert!(row("--repeat 1")["spread_seconds"].is_null() && row("--repeat 1")["cpu_seconds"].is_f64());
    run("compare --repeat 10001", "3 5 4").assert_says(2, "1..=10000");
    assert!(run("compare", "3 5 4").clean().contains("spread"));
    assert!(!run("compare --repeat 1", "3 5 4").clean().contains("spread"));
}

#[test]
fn a_case_keeps_its_name() {
    let names = |args: &str, cases: &str| {
        let rows = run(&format!("compare --format json --repeat 1 {args}"), cases).json();
        rows.iter().map(|row| row["name"].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names("-e bfs", "easy 3 5 4\nhard: 99 100 50"), "easy hard");
    assert_eq!(names("-e bfs", "A,B,name,C\n3,5,x,4\n3,5,,4\n3,5,007,4"), "x - 007");
    assert_eq!(names("-e bfs", "3 5 4"), "-");
    let large = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 0 24";
    assert_eq!(names("-p tiles -e astar", &format!("7: 123456708\n8: {large}\n9: 123456708")), "7 8 9");
    assert_eq!(names("-p twisty -e bfs", "ScrambleAlg two\nR\nEnd\nU\n3. F"), "two - 3");
    run("compare -e bfs --max-nodes 1", "easy 3 5 4").assert_says(3, "case 1 (easy): every engine stopped");
}

#[test]
fn a_name_stays_text_in_csv_and_svg() {
    let cases = "name,A,B,C\n\"=SUM(1,2)\",3,5,4\n'-x,7,11,6\n<b>&\u{1}x,99,100,50";
    let csv = run("compare -e bfs,iddfs --format csv", cases).clean();
    assert!(csv.contains(",\"'=SUM(1,2)\",") && csv.contains(",''-x,"), "{csv}");
    let rows = run("compare --from - --format json", &csv).json();
    assert!(rows[0]["name"] == "=SUM(1,2)" && rows[2]["name"] == "'-x");
    let svg = run("compare --from - --plot - --plot-kind scatter --plot-by expansions", &csv).out;
    assert!(svg.contains("&lt;b&gt;&amp;x") && !svg.contains("<b>"), "{svg}");
}

#[test]
fn each_kind_of_plot_counts_time_or_expansions() {
    for (options, caption) in [
        ("", "time allowed for each case"),
        ("--plot-by expansions", "expansions allowed for each case"),
        ("--plot-kind scatter", "time of iddfs"),
        ("--plot-kind scatter --plot-by expansions", "expansions of iddfs"),
        ("--plot-kind depth", "mean expansions"),
        ("--plot-kind depth --plot-by time", "mean time"),
    ] {
        for cases in ["3 5 4\n7 11 6", "2 2 1", "3 5 0"] {
            let ran = run(&format!("compare -e bfs,iddfs --plot - {options}"), cases);
            assert!(ran.status == 0 && ran.out.contains(caption), "{ran:?}");
        }
    }
    run("compare -e bfs --plot - --plot-kind scatter", "3 5 4").assert_says(2, "needs two engines");
    run("compare --plot-kind depth", "3 5 4").assert_says(2, "--plot <FILE.svg>");
}

#[test]
fn the_textbooks_experiment_runs_as_the_manual_prints_it() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/compare.md")).unwrap();
    let experiment = manual.split_once("## The textbook's experiment").unwrap().1.replace("\\\n", "");
    let mut lines = experiment.lines().skip_while(|line| !line.starts_with('$'));
    let [generate, compare] = [(); 2].map(|()| lines.next().unwrap().strip_prefix("$ shortest ").unwrap());
    let printed: Vec<&str> = lines.take(4).collect();

    let boards = run(generate.strip_suffix(" > boards.txt").unwrap(), "").clean();
    let ran = run(&compare.replace("boards.txt", "").replace("depth.svg", "-"), &boards);
    // The columns up to `generated` do not depend on the machine.
    let counts = |line: &str| line.split_whitespace().take(8).collect::<Vec<_>>().join(" ");
    assert_eq!(
        ran.err.lines().take(4).map(counts).collect::<Vec<_>>(),
        printed.into_iter().map(counts).collect::<Vec<_>>()
    );
    let depths = boards.lines().count() / 100;
    assert!(ran.status == 0 && ran.out.matches("<circle").count() == 3 * depths, "{ran:?}");
}
