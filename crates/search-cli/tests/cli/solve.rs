use serde_json::json;

use crate::{JAM, SAMPLE, run, run_with};

#[test]
fn the_sample_and_the_edge_cases() {
    for engine in ["", "-e iddfs", "-e EUCLID"] {
        let expected = format!("{SAMPLE}0\n1\nFILL(2)\nimpossible\nimpossible\n");
        assert_eq!(run(engine, "3 5 4\n3 5 0\n0 5 5\n0 0 1\n3 5 6").clean(), expected);
    }
}

#[test]
fn each_format() {
    assert_eq!(run("--format count", "3 5 4 2 2 1").clean(), "6\nimpossible\n");
    let steps =
        "2\nstart      [..] 0/2  [...] 0/3\nFILL(2)    [..] 0/2  [###] 3/3\nPOUR(2,1)  [##] 2/2  [#..] 1/3\n";
    assert_eq!(run("--format steps", "2 3 1").clean(), steps);
    assert_eq!(
        run("-p tiles --format steps", "1 2 0 3").clean(),
        "1\nstart   1 2\n        . 3\n\n3 left  1 2\n        3 .\n\n"
    );
    assert!(
        run("--format steps", "1 10000000 9999999")
            .clean()
            .contains("[#] 1/1  [###################.]  9999999/10000000")
    );

    let records = run("--format json --max-nodes 8", "2 3 1\n2 2 1\n3 5 4").json();
    let fields =
        |case: usize| json!(["outcome", "length", "cost", "labels"].map(|field| &records[case][field]));
    assert_eq!(fields(0), json!(["solved", 2, 2, ["FILL(2)", "POUR(2,1)"]]));
    assert_eq!(fields(1), json!(["unsolvable", null, null, null]));
    assert_eq!(fields(2), json!(["stopped", null, null, null]));
    assert_eq!((&records[2]["stats"]["expanded"], &records[2]["stats"]["bound"]), (&json!(8), &json!(5)));
}

#[test]
fn each_puzzle() {
    assert_eq!(run("-p hanoi", "3 2").clean(), "3\n1 A->B\n2 A->C\n1 B->C\n");
    assert_eq!(run("-p tiles --width 3 --goal blank-first", "3,1,2,0,4,5").clean(), "1\n3 down\n");
    assert_eq!(run("-p rush-hour --format count", &format!("51 {JAM} 4780")).clean(), "51\n");
    assert_eq!(run("-p hanoi --format count", "disks,pegs\n3,4").clean(), "5\n");
    assert_eq!(run("--goal 1,2,3,8,0,4,7,6,5 --format count -ptiles", "2 8 3\n1 6 4\n7 0 5").clean(), "5\n");
}

#[test]
fn goals_and_red_cars_can_be_chosen() {
    let snails =
        "1 2 3/ 8 4 0/ 7 6 5\n1 2 3 4/ 12 13 14 5/ 0 11 15 6/ 10 9 8 7\n1 2 3 4/ 0 7 6 5\n1 2/ 0 3/ 5 4";
    assert_eq!(run("-p tiles --goal snail --format count", snails).clean(), "1\n1\n0\n0\n");
    let board = "AA.......B..PP.B....................";
    run("-p rush-hour", board).assert_says(2, "no red car");
    assert_eq!(run("-p rush-hour --red p --format count", board).clean(), "2\n");
    assert_eq!(run("-p rush-hour --red A", board).clean(), "1\nA right 4\n");
    run("-p rush-hour --red B", board).assert_says(2, "stands upright");
    run("-p rush-hour --red Q", board).assert_says(2, "no red car");
}

#[test]
fn a_stopped_case_says_why_and_later_ones_still_run() {
    let ran = run("--format count --max-nodes 20", "99 100 50\n3 5 4");
    ran.assert_says(3, "case 1: the node limit was reached; no solution has fewer than 11 steps");
    assert_eq!(ran.out, "stopped\n6\n");
    run("-p hanoi --max-memory 1MiB", "4 10").assert_says(3, "the memory limit was reached");
    run("-p hanoi --max-time 1ms", "4 13").assert_says(3, "the time limit was reached");
}

#[test]
fn a_heading_that_hints_at_another_order_is_not_skipped() {
    run("", "measure,small,big\n4,3,5").assert_says(2, "measure,small,big");
    run("-p hanoi", "n,k\n4,3").assert_says(2, "n,k");
    assert_eq!(run("--format count", "small,big,measure\n3,5,4").clean(), "6\n");
    assert_eq!(run("-p hanoi --format count", "k,n\n3,4").clean(), "15\n");
}

#[test]
fn notes_go_to_standard_error() {
    run("--stats", "3 5 4").assert_says(0, "case 1: bound 6, 12 expanded, 72 generated");
    let ran = run("-p tiles", "0 1 2 3");
    ran.assert_says(0, "case 1: it can be solved with --goal blank-first");
    assert_eq!(ran.out, "impossible\n");
    let ran = run("-p tiles", "1 2 3 4 5 6 8 7 0");
    let hint = "shortest: case 1: it can be solved with --goal snail\n";
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "impossible\n", hint));
    assert_eq!(run("-p tiles", "2 1\n3 4\n5 0").clean(), "impossible\n");
    assert_eq!(run("", "2 2 1").clean(), "impossible\n");
}

#[test]
fn bad_input_names_its_file_and_line_after_earlier_answers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "3 5 4\n3 5 10000001\n3 5 4\n").unwrap();
    let ran = run_with("", &[file.path()], "");
    ran.assert_says(2, &format!("{}, line 2: 10000001 is too large", file.path().display()));
    assert_eq!((ran.out.as_str(), ran.err.lines().count()), (SAMPLE, 1));
    run("-p tiles", "\n1 1 2 0").assert_says(2, "standard input, line 2: tile 1 is repeated");
    run("no-such-file", "").assert_says(2, "cannot open no-such-file");
}

#[test]
fn bad_usage_is_explained() {
    run("-e fringe", "").assert_says(2, "no engine is called 'fringe'");
    run("-p hanoi -e euclid", "").assert_says(2, "for hanoi: no engine is called 'euclid'");
    run("-p rush-hour -e bidirectional", JAM)
        .assert_says(2, "needs a puzzle that lists its goals and predecessors");
    run("-e bfs,iddfs", "").assert_says(2, "only compare and watch take several engines");
    run("--width 3", "").assert_says(2, "--width needs --puzzle tiles");
    run("--max-time 1M", "").assert_says(2, "a capital M means months; for minutes write 1m");
    run("--max-memory 512", "").assert_says(2, "write a unit, such as 512MiB");
    run("--heuristic pdb", "3 5 4").assert_says(2, "jugs has no heuristics");
    run("--format json explore", "").assert_says(2, "belong after the command's name");
    run("-p tiles --heuristic pdb --max-memory 8MiB", "1 2 3 4 5 6 7 8 0")
        .assert_says(2, "the memory limit leaves less");
    assert!(run("--help", "").clean().contains("echo 3 5 4 | shortest"));
}

#[test]
fn threads_change_nothing() {
    let line = |case: u32| {
        if case.is_multiple_of(500) {
            "49999 50000 25000\n".to_owned()
        } else {
            format!("{} {} {}\n", case % 97, case % 89, case % 83)
        }
    };
    let input: String = (0..3000).map(line).collect();
    // Each large case fits this limit alone, and no two fit together.
    let alone = run("--threads 1 --max-memory 4MiB", &input).clean();
    assert!(alone == run("--threads 4 --max-memory 4MiB", &input).clean());
}

/// Both need far more than the address space that the shell allows them.
#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_stops_the_case() {
    for (options, case) in [
        ("-e euclid", "9999999 10000000 5000000"),
        ("-p tiles --heuristic pdb", "15 14 13 12 11 10 9 8 7 6 5 4 3 1 2 0"),
    ] {
        let script = format!("ulimit -v 100000; exec \"$0\" --threads 2 {options}");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_shortest")]).write_stdin(case);
        // Otherwise glibc briefly reserves 64 MiB for each new thread, and another that starts just then may get no stack.
        shell.env("MALLOC_ARENA_MAX", "1");
        shell.assert().code(3).stdout("stopped\n");
    }
}
