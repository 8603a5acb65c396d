//! Definitions and cases as files have them.

use twisty::{Definition, Twisty, cube};

use crate::{answer, cases};

const WHEEL: &str =
    "Name wheel\nSet W 3 3\nSolved\nEnd\nMove A\nW\n2 3 1\n1 0 0\nEnd\nMove B\nW\n2 1 3\nEnd\n";

fn read(text: &str) -> Twisty {
    Twisty::new(Definition::read(text.as_bytes()).unwrap()).unwrap()
}

fn shown(definition: &str, scramble: &str) -> String {
    format!("{:?}", read(definition).scramble(scramble).unwrap())
}

#[test]
fn the_old_dialect_twists_a_piece_as_it_leaves_and_the_new_as_it_comes() {
    assert_eq!(shown(WHEEL, "A"), "Scrambled(\"W 2 3 1+1\")");
    assert_eq!(
        shown("Set W 3 3\nStartState\nW\n0 1 2\nEnd\nMoveTransformation A\nW\n1 2 0\n0 0 1\nEnd", "A"),
        shown(WHEEL, "A")
    );
}

#[test]
fn a_definition_may_be_saved_in_other_ways() {
    let others = [
        WHEEL.replace('\n', "\r\n\r\n"),
        WHEEL.replace(' ', ","),
        WHEEL.replace('\n', "\t# a remark\n"),
        WHEEL.to_uppercase(),
        format!("\u{feff}My first wheel\n{WHEEL}"),
    ];
    for text in others {
        assert_eq!(shown(&text, "A B A"), shown(WHEEL, "A B A"), "{text}");
    }
}

#[test]
fn a_sequence_is_a_step_and_an_alias_or_a_rotation_is_not() {
    let puzzle = read(&format!("{WHEEL}MoveSequence S T A\nMoveAlias T B\nMoveSequence x A B A"));
    assert_eq!(answer(&puzzle.scramble("B A").unwrap()), "S'");
    assert_eq!(answer(&puzzle.scramble("T").unwrap()), "B");
    assert_eq!(puzzle.scramble("x").unwrap().position(), puzzle.scramble("A B A").unwrap().position());
    assert!(puzzle.moves().iter().all(|turn| turn.name().starts_with(['A', 'B', 'S'])));
}

#[test]
fn a_damaged_definition_gets_its_line_and_cause() {
    let damages = [
        ("Set W 3 3", "Set W 3", "line 2: found 'Set W 3'; expected Set, a name"),
        ("Set W 3 3", "Set W 3 128", "line 2: a set needs"),
        ("Set W 3 3", "Set W 5000 1", "line 2: the puzzle has more than 4096 pieces"),
        ("Set W 3 3", "Set W 3 100", "line 3: the distinct pieces of 'W' times their orientations are 300"),
        ("Solved\nEnd\n", "", "line 3: a move is out of place"),
        ("Solved\n", "Solved\nW\n1 1 2\n? 0 0\n", "line 3: a piece of 'W' has the orientation ?"),
        ("2 3 1", "2 3", "line 7: there are 2 values; expected 3"),
        ("2 3 1", "2 3 3", "line 7: slot 3 comes twice"),
        ("2 3 1", "2 0 1", "line 7: '0' is not a slot; expected a number from 1 to 3"),
        ("1 0 0", "3 0 0", "line 8: '3' is not an orientation"),
        ("1 0 0", "? 0 0", "line 8: found '?'; expected a whole number"),
        ("0\nEnd", "0", "line 9: found 'Move B'; expected the name of a set, or End"),
        ("Move B", "Move A2", "line 10: 'A2' is defined twice"),
        ("Move B", "Mvoe B", "line 10: found 'Mvoe B'"),
        ("B\nW", "B\nV", "line 11: no set is called 'V'"),
        ("3\nEnd", "3", "line 12: the text ends too soon"),
        ("Move B", "MoveAlias C D\nMove B", "line 10: 'D' is not a move"),
        ("Move B", "Illegal W 1 4\nMove B", "line 10: 'W' has no piece 4"),
    ];
    for (clean, damaged, message) in damages {
        let error = Definition::read(WHEEL.replace(clean, damaged).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn scrambles_may_be_typed_in_other_ways() {
    let cube = cube();
    let others = [
        "R U2 F'\nB",
        "2\r\nR, U2, F'\r\n\r\nB\r\n",
        "Some scrambles\n1. (R U2') F’ // a remark\n2. B5",
        "scramble\n\"R U2 F'\"\n# another\nB",
        "ScrambleAlg one\n R U2\n F'\nEnd\nB",
    ];
    for text in others {
        assert_eq!(
            cases(&cube, text).unwrap().iter().map(answer).collect::<Vec<_>>(),
            ["F U2 R'", "B'"],
            "{text}"
        );
    }
}

#[test]
fn a_case_that_is_unclear_is_refused() {
    let cube = cube();
    let refusals = [
        ("m e\nR", "line 1: 'm' is not a move; letter case tells moves apart, so it is not read as 'M'"),
        ("RURU\nR", "line 1: 'RURU' is not a move"),
        ("flipp\nR", "line 1: 'flipp' is not a move"),
        ("R\" U\"", "line 1: 'R\\\"' is not a move"),
        ("U''", "line 1: 'U''' is not a move"),
        ("R\nanother one", "line 2: 'another' is not a move"),
        ("2\nR", "line 2: line 1 announces 2 cases"),
        ("ScrambleAlg a\nR", "line 2: the text ends too soon"),
        ("R\nScramble a\nCORNERS\n1 1 3 4 5 6 7 8\nEnd", "line 2: the pieces of 'CORNERS' are not those"),
        (
            "Scramble a\nCORNERS\n1 2 3 4 5 6 7 8\n? 0 0 0 0 0 0 0\nEnd",
            "line 1: a piece of 'CORNERS' has the orientation ?",
        ),
    ];
    for (text, message) in refusals {
        let error = cases(&cube, text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_definition_has_only_its_own_moves_and_no_cube_notation() {
    let text = "Set T 4 1\nSolved\nEnd\nMove R\nT\n2 3 1 4\nEnd\nMove U\nT\n1 3 4 2\nEnd\n";
    let puzzle = Twisty::new(Definition::read(text.as_bytes()).unwrap()).unwrap();
    let refusals = [
        ("r u\nR", "line 1: 'r' is not a move; letter case tells moves apart, so it is not read as 'R'"),
        ("M E\nR", "line 1: 'M' is not a move; expected some of R U"),
        ("(R U)2", "line 1: '2' is not a move"),
        ("[R, U] sexy\nR", "line 1: '[R' is not a move"),
    ];
    for (text, message) in refusals {
        let error = cases(&puzzle, text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
