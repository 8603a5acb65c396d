use crate::run;

const NEARLY_SOLVED: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 0 23 24";
const REVERSED: &str = "0 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";

#[test]
fn one_input_may_have_boards_of_any_size() {
    let input = format!("8 6 7 2 5 4 3 0 1\n{NEARLY_SOLVED}\n1 2 0 3\n");
    assert_eq!(run("-p tiles --format count", &input).clean(), "31\n2\n1\n");
    assert!(run("compare -p tiles -e astar,idastar", &input).clean().contains("finished: 3 of 3"));
    run("-p tiles --heuristic pdb", NEARLY_SOLVED).assert_says(2, "up to 16 cells");
}

#[test]
fn an_answer_that_is_not_proved_says_so() {
    let ran = run("-p tiles -e beam --max-nodes 30000 --format json", REVERSED);
    ran.assert_says(0, "case 1: not proved shortest; no solution costs less than");
    assert_eq!(ran.json()[0]["optimal"], false);
    assert_eq!(run("-e beam --format json", "3 5 4").json()[0]["optimal"], true);
    run("-p tiles -e beam --max-nodes 10", REVERSED).assert_says(3, "the node limit");
    run("verify -e beam - answers.txt", "3 5 4").assert_says(2, "verify needs an optimal engine");
}

#[test]
fn an_engine_for_any_solution_claims_no_bound() {
    for engine in ["dfs", "greedy"] {
        let ran = run(&format!("-e {engine} --stats --format json"), "3 5 4\n2 4 3");
        ran.assert_says(0, "case 1: not proved shortest\n");
        assert!(!ran.err.contains("bound"), "{}", ran.err);
        assert_eq!(
            (&ran.json()[0]["optimal"], &ran.json()[1]["outcome"]),
            (&false.into(), &"unsolvable".into())
        );
        run(&format!("-e {engine} --max-nodes 2"), "3 5 4").assert_says(3, "the node limit was reached\n");
    }
    let table = run("compare -p tiles -e astar,greedy,dfs", "8 6 7 2 5 4 3 0 1").clean();
    assert!(table.contains("nothing") && !table.contains('≤') && !table.contains("Disagreement"), "{table}");
}

#[test]
fn threads_change_no_solution() {
    let solve = |threads| {
        run(
            &format!("-p tiles --heuristic manhattan --threads {threads}"),
            "5 7 2 4 15 9 14 12 1 3 0 6 13 11 10 8",
        )
    };
    assert_eq!(solve(1), solve(3));
}

#[test]
fn tables_count_against_the_limits_of_their_case() {
    let built = |args: &str, case| run(&format!("compare {args}"), case).err.contains("of tables");
    let hard = "15 14 13 12 11 10 9 8 7 6 5 4 3 1 2 0";
    assert!(
        !built("-p tiles -e idastar --max-nodes 10", hard)
            && !built("-p tiles -e idastar --max-time 9ms", hard)
    );
    assert!(!built("-p hanoi -e astar --max-nodes 1000", "4 16") && built("-p hanoi -e astar", "4 8"));
    let ran = run("-p hanoi -e astar --max-nodes 140000 --format json", "4 16");
    assert!(ran.json()[0]["stats"]["expanded"].as_u64().unwrap() <= 140_000 - 4_u64.pow(8), "{ran:?}");
}

#[test]
fn the_tile_tables_need_the_memory_that_the_manual_says() {
    let pdb = |memory| {
        run(
            &format!("-p tiles --heuristic pdb --max-nodes 9 --max-memory {memory}"),
            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        )
    };
    pdb("173MiB").assert_says(2, "the memory limit leaves less");
    assert_eq!(pdb("174MiB").clean(), "1\n15 left\n");
}
