//! Twisty puzzles, through every command.

use crate::{run, run_on};

const RING: &str = "Set T 4 1\nSolved\nT\n1 2 1 3\nEnd\nMove R\nT\n2 3 4 1\nEnd\n";

#[test]
fn the_cubes_need_no_file() {
    assert_eq!(run("-p twisty", "R U2 F'\nR L R'").clean(), "3\nF\nU2\nR'\n1\nL'\n");
    assert_eq!(run("-p twisty --definition pocket --format count", "R2 F2 R2 F2 R2 F2").clean(), "0\n");
    let swapped = run("-p twisty", "Scramble a\nCORNERS\n2 1 3 4 5 6 7 8\nEnd");
    swapped.assert_says(0, "case 1: two edges or two corners are swapped");
    assert_eq!(swapped.out, "impossible\n");
    assert_eq!(run("-p twisty --definition pocket", "R D").clean(), "2\nU'\nF'\n");
    run("-p twisty --definition pocket", "R M").assert_says(2, "line 1: 'M' turns a middle layer");
}

#[test]
fn later_cases_use_the_filters_of_earlier_ones_on_any_threads() {
    let cases = "R U2 F' L D B2 R' F\n".repeat(2);
    let answers = run("-p twisty --threads 1 --format json", &cases).json();
    let expanded = |case: usize| answers[case]["stats"]["expanded"].as_u64().unwrap();
    assert!(expanded(1) < expanded(0), "{answers:?}");
    assert_eq!(
        run("-p twisty --threads 3", &cases).clean(),
        run("-p twisty -e bidirectional", &cases).clean()
    );
    run("-p twisty --max-nodes 10", &cases).assert_says(3, "case 2: the node limit was reached");
}

#[test]
fn a_definition_serves_every_command() {
    let on_ring =
        |args: &str, cases| run_on(&format!("{args} -p twisty --definition"), "ring.tws", RING, cases);
    assert_eq!(on_ring("--format steps", "R").clean(), "1\nstart  T 2 1 3 1\nR'     T 1 2 1 3\n");
    assert!(on_ring("compare", "R\nR2").clean().contains("perimeter"));
    assert!(on_ring("explore", "R").clean().contains("states: 4"));
    assert!(on_ring("watch --html -", "R").clean().contains("perimeter"));
    assert_eq!(run_on("verify -p twisty -", "answers", "2\nU'\nR'\n", "R U").clean(), "1 of 1 right\n");
    assert_eq!(run_on("verify -p twisty -", "answers", "2\nU2'\nR3\n", "R U2").clean(), "1 of 1 right\n");
    assert!(run_on("verify -p twisty -", "answers", "1\nr'\n", "R").out.ends_with("0 of 1 right\n"));
    assert!(run_on("verify -p twisty -", "answers", "2\nU\nU2\n", "U").out.contains("longer than needed"));
    run_on("-p twisty --definition", "bad.tws", &RING.replace("4 1\nEnd", "4\nEnd"), "R")
        .assert_says(2, "bad.tws, line 8: there are 3 values; expected 4");
}

#[test]
fn a_definition_may_have_more_than_64_pieces() {
    let row = (2..=70).chain([1]).map(|slot| slot.to_string()).collect::<Vec<_>>().join(" ");
    let ring = format!("Set T 70 1\nSolved\nEnd\nMove R\nT\n{row}\nEnd");
    assert_eq!(run_on("-p twisty --definition", "ring.tws", &ring, "R30 R30").clean(), "1\nR10\n");
}

#[test]
fn an_impossible_that_comes_from_a_rotation_says_so() {
    let beads = "Set T 4 1\nSolved\nEnd\nMove S\nT\n2 1 3 4\nEnd\nMove x\nT\n2 3 1 4\nEnd\n";
    let on_beads = |cases| run_on("-p twisty --definition", "beads.tws", beads, cases);
    for cases in ["S x", "Scramble a\nT\n3 2 1 4\nEnd"] {
        let ran = on_beads(cases);
        ran.assert_says(
            0,
            "case 1: a solution may use no rotation, and by their names these are rotations: x;",
        );
        assert_eq!(ran.out, "impossible\n");
    }
    assert_eq!(on_beads("Scramble a\nT\n4 2 3 1\nEnd").clean(), "impossible\n");
}

#[test]
fn a_definition_counts_against_the_memory_limit() {
    let many_pieces = "Set T 200 1\nSet U 4 1\nSolved\nEnd\nMove R\nU\n2 3 4 1\nEnd";
    run_on("-p twisty --max-memory 8MiB --definition", "wide.tws", many_pieces, "R")
        .assert_says(2, "needs more than");
    let aliases: Vec<_> =
        (0..40).map(|alias| format!("MoveAlias A{alias}A {}\n", "R ".repeat(30_001))).collect();
    let large = RING.to_owned() + &aliases.concat();
    run_on("-p twisty --max-memory 2MiB --definition", "large.tws", &large, "R")
        .assert_says(2, "the definition needs more than the 1 MiB that the memory limit leaves");
    run_on(
        "-p twisty --definition",
        "long.tws",
        &RING.replace("Move R", &format!("Move {}", "R".repeat(256))),
        "R",
    )
    .assert_says(2, "has more than 255 bytes");
}

#[test]
fn a_real_cube_is_read_by_its_colours_and_drawn_as_a_net() {
    let steps =
        run("-p twisty --format steps", "wwgwwgwwg rrrrrrrrr ggyggyggy yybyybyyb ooooooooo wbbwbbwbb");
    let lines: Vec<&str> = steps.out.lines().map(str::trim).collect();
    assert_eq!(
        lines[1..6],
        ["start      UUF", "UUF", "UUF", "LLL FFD RRR UBB", "LLL FFD RRR UBB"],
        "{}",
        steps.out
    );
    assert!(run("watch -p twisty --html -", "Rw U").clean().contains("LLL FFF RRR BBB"));
    let twisted = run("-p twisty", "UUUUUUUUF URRRRRRRR FFRFFFFFF DDDDDDDDD LLLLLLLLL BBBBBBBBB");
    twisted.assert_says(0, "case 1: a corner is twisted");
    assert_eq!(twisted.out, "impossible\n");
}

#[test]
fn phases_solves_a_scrambled_cube_and_calls_only_a_proved_answer_optimal() {
    let deep = "D2 F' R2 U2 B L2 F' D2 F2 R2 U' L' B' D F U2 R' B2 L D' F Rw [M, U]";
    let ran = run("-p twisty -e phases --max-memory 256MiB --format json", &format!("{deep}\n[R, U]"));
    ran.assert_says(0, "case 1: not proved shortest");
    let answers: Vec<serde_json::Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&answers[0]["optimal"], &answers[1]["optimal"]), (&false.into(), &true.into()));
    let moves: Vec<&str> =
        answers[0]["labels"].as_array().unwrap().iter().map(|label| label.as_str().unwrap()).collect();
    assert!(moves.len() <= 24, "{moves:?}");
    assert_eq!(run("-p twisty", &format!("{deep} {}", moves.join(" "))).clean(), "0\n");
}

#[test]
fn phases_serves_every_command_and_says_what_it_cannot_do() {
    let on =
        |ring, args: &str, cases| run_on(&format!("{args} -p twisty --definition"), "ring.tws", ring, cases);
    assert!(on(RING, "compare -e phases,bfs", "R\nR2").clean().contains("phases"));
    assert!(on(RING, "watch -e phases --html -", "R").clean().contains("phases"));
    let position = on(RING, "-e phases", "R\nScramble a\nT\n2 1 3 1\nEnd");
    position.assert_says(
        2,
        "case 2: where pieces are identical or have the orientation ?, phases needs a scramble",
    );
    assert_eq!(position.out, "1\nR'\n");
    let bandaged = RING.replace("1 2 1 3", "1 2 3 4") + "Illegal T 1 3\n";
    on(&bandaged, "-e phases", "R").assert_says(2, "phases cannot solve a puzzle that has Illegal positions");
}
