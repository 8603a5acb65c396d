use crate::{JAM, Ran, SAMPLE, run, run_with};

fn verify(options: &str, cases: &str, answers: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, answers).unwrap();
    run_with(&format!("verify {options} -"), &[file.path()], cases)
}

#[test]
fn any_shortest_sequence_is_right_however_it_is_typed() {
    let answers = "Sample Output\r\n1\r\nfill( 2 )  # not the first choice\r\n\r\nIMPOSSIBLE\r\n0";
    assert_eq!(verify("", "4 4 4\n2 2 1\n3 5 0", answers).clean(), "3 of 3 right\n");
}

#[test]
fn every_puzzles_own_answers_are_right() {
    for (puzzle, case) in
        [("jugs", "7 11 6"), ("tiles", "8 6 7 2 5 4 3 0 1"), ("rush-hour", JAM), ("hanoi", "4 5")]
    {
        let answers = run(&format!("-p {puzzle} -e astar"), case).clean();
        assert_eq!(verify(&format!("-p {puzzle}"), case, &answers).clean(), "1 of 1 right\n");
    }
}

#[test]
fn a_fault_is_named_with_its_case_and_step_and_later_cases_are_still_judged() {
    for (answer, fault) in [
        ("2\nFILL(2)\nPOUR(2,3)\n", "step 2: unknown step 'POUR(2,3)'"),
        ("1\nFILL(2)\n", "step 1: goal not reached; the steps end at (0, 3)"),
        (
            "3\nDROP(1)\nFILL(2)\nPOUR(2,1)\n",
            "step 3: longer than needed; it takes 3 steps where 2 are enough",
        ),
        ("impossible\n", "solvable after all, in 2 steps"),
        ("1\nFILL(2)\nPOUR(2,1)\n", "it announces 1 steps but lists 2"),
        ("stopped\n", "expected the number of steps or 'impossible', found 'stopped'"),
    ] {
        let ran = verify("", "3 5 4\n2 3 1\n3 5 4", &format!("{SAMPLE}{answer}{SAMPLE}"));
        assert!(ran.status == 1 && ran.out.starts_with(&format!("case 2: {fault}")), "{ran:?}");
        assert!(ran.out.ends_with("\n2 of 3 right\n"));
    }
}

#[test]
fn too_few_or_too_many_answers_are_wrong() {
    let (few, many) = (verify("", "3 5 4 3 5 4", SAMPLE), verify("", "3 5 4", &SAMPLE.repeat(2)));
    assert!(few.status == 1 && few.out.starts_with("case 2: no answer is given"));
    assert!(many.status == 1 && many.out.starts_with("the answers go on after the last case, at line 8"));
}

#[test]
fn an_answer_that_cannot_be_confirmed_is_not_called_right() {
    let ran = verify("--max-nodes 2", "3 5 4", SAMPLE);
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (3, "case 1: not judged: the node limit was reached\n0 of 1 right\n")
    );
}

#[test]
fn counts_are_judged_when_asked_for_and_other_notations_are_named() {
    assert_eq!(verify("--format count", "3 5 4\n2 2 1", "6\n-1").clean(), "2 of 2 right\n");
    for (answer, remark) in [
        ("6\n", "such answers are judged with --format count"),
        ("1\nfill B\n", "'fill B' is in another notation; the steps there are written FILL(1), FILL(2)"),
        ("FILL(2)\nPOUR(2,1)\n", "found 'FILL(2)'; are the answers in another notation?"),
    ] {
        let ran = verify("", "3 5 4", answer);
        assert!(ran.status == 1 && ran.out.contains(remark), "{ran:?}");
    }
}
