use serde_json::json;

use crate::{JAM, run, run_with};

#[test]
fn a_space_as_json_and_as_text() {
    let records = run("explore --format json", "3 5 4\n2 2 1").json();
    let fields = |case: usize| {
        json!(
            ["states", "layers", "goals", "dead", "shortest_solutions", "hardest"]
                .map(|field| &records[case][field])
        )
    };
    assert_eq!(fields(0), json!([16, [1, 2, 3, 2, 2, 2, 2, 2], 2, 0, "1", ["(3, 0)"]]));
    assert_eq!(fields(1), json!([4, [1, 2, 1], 0, 4, "0", []]));
    let text = run("explore --layers-only", "2 2 1").clean();
    assert_eq!(text, "case 1\nstates: 4\nlayers: 3\n  0  1  #\n  1  2  ##\n  2  1  #\n");
    assert_eq!(run("explore --layers-only", "999 1000 1").clean().lines().count(), 3 + 100);
}

#[test]
fn the_hardest_starts_can_be_fed_back_in() {
    for (options, case, length) in
        [("-p rush-hour", JAM, "51\n"), ("-p tiles --width 3", "1 2 3 4 5 0", "21\n")]
    {
        let text = run(&format!("explore {options}"), case).clean();
        let hardest: Vec<_> = text
            .lines()
            .skip_while(|line| !line.starts_with("hardest"))
            .skip(1)
            .take_while(|line| line.starts_with(' '))
            .collect();
        assert_eq!(
            run(&format!("{options} --format count"), &hardest.join("\n")).clean(),
            length.repeat(hardest.len())
        );
    }
}

#[test]
fn a_stopped_exploration_gives_no_total() {
    for mode in ["", "--layers-only"] {
        let ran = run(&format!("explore --format json --max-nodes 4 {mode}"), "3 5 4");
        ran.assert_says(3, "case 1: stopped after 3 complete layers: the node limit was reached");
        let record = &ran.json()[0];
        assert_eq!(
            json!([record["outcome"], record["states"], record["layers"]]),
            json!(["stopped", null, [1, 2, 3]])
        );
    }
}

#[test]
fn dot_draws_one_small_case_and_refuses_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("space.dot");
    run_with("explore --dot", &[&path], "3 5 4\n3 5 4")
        .assert_says(2, "--dot draws one case, and the input has more");
    run_with("explore -p hanoi --dot", &[&path], "4 16").assert_says(2, "more than 5000 states");
    assert!(!path.exists());

    run_with("explore --dot", &[&path], "3 5 4").clean();
    let dot = std::fs::read_to_string(&path).unwrap();
    assert_eq!((dot.matches("[label=\"(").count(), dot.matches("penwidth").count()), (16, 6));
    run_with("explore --dot", &[&path, &path], "").assert_says(2, "would overwrite the input");
}
