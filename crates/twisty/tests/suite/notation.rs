//! The forms in which people write a cube down, and what is refused.

use twisty::{Twisty, cube, pocket_cube};

use crate::cases;

/// The cube after `R`.
const FACES: [&str; 6] = ["UUFUUFUUF", "RRRRRRRRR", "FFDFFDFFD", "DDBDDBDDB", "LLLLLLLLL", "UBBUBBUBB"];

fn assert_refused(puzzle: &Twisty, text: &str, message: &str) {
    let error = cases(puzzle, text).unwrap_err().to_string();
    assert!(error.starts_with(message), "{text}: {error}");
}

#[test]
fn brackets_and_facelets_are_read_as_people_write_them() {
    let (cube, facelets) = (cube(), FACES.concat());
    let in_colours = facelets.replace('U', "W").replace('F', "G").replace('D', "Y").replace('L', "O");
    let spaced = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let forms = [
        ("R U R' U'", "[R,U]"),
        ("R U R' U'", "Sexy move (CFOP)\n[ R , U ] // inspection"),
        ("R U R' U'", "[R U](R', U')// done"),
        ("R U R' U'", "\"[R, U]\""),
        ("R U R' U'", "ScrambleAlg a\n[R,\nU\n]\nEnd"),
        ("R U R U R U", "(R U)*3"),
        ("R U R U R U", "(U' R')'3"),
        ("R U R U F", "(R U)2F"),
        ("R U x2", "(R U) x2"),
        ("R U R U", "((R U)1000000)999979'((R U)1000000)999979 (R U)107"),
        ("R", &facelets),
        ("R", &format!("My cube\n1) {}", FACES.join(" ").to_lowercase())),
        ("R", &FACES.join("\r\n\r\n")),
        ("R", &FACES.join(",")),
        ("R", &in_colours),
        ("R", &spaced(&in_colours)),
    ];
    for (plain, text) in forms {
        let read: Vec<_> = cases(&cube, text).unwrap().iter().map(twisty::Scrambled::position).collect();
        assert_eq!(read, [cube.scramble(plain).unwrap().position()], "{text}");
    }

    // Face letters with spaces are moves too, in whatever lines they stand, and even with a slip.
    let in_lines = |width| {
        let rows = facelets.as_bytes().chunks(width).map(|row| spaced(str::from_utf8(row).unwrap()));
        rows.collect::<Vec<_>>().join("\n")
    };
    let unclear = [
        (in_lines(54), 1),
        (in_lines(9).to_lowercase(), 6),
        (in_lines(3), 18),
        (format!("[{}]", in_lines(9).replace('\n', "]\n[")), 6),
        (in_lines(9).replacen('U', "R", 1), 6),
        (spaced(&facelets[1..]), 1),
    ];
    for (text, line) in unclear {
        assert_refused(
            &cube,
            &text,
            &format!("line {line}: the letters up to here may be moves or the facelets"),
        );
    }
    let in_brackets = format!("({})", in_lines(54));
    assert_eq!(
        cases(&cube, &in_brackets).unwrap()[0].position(),
        cube.scramble(&in_lines(54)).unwrap().position()
    );
    assert_eq!(cases(&cube, &"R U R U R U R U F\n".repeat(6)).unwrap().len(), 6);
}

#[test]
fn a_title_is_skipped_and_a_table_or_a_slip_is_refused() {
    let titles = [
        "Scrambles for the 3 x 3 x 3",
        "Final round, group E",
        "M slice practice",
        "Good world",
        "FULL SCRAMBLES",
        "Alg(s) to test",
    ];
    for (puzzle, title) in
        titles.map(|title| (cube(), title)).into_iter().chain([(pocket_cube(), "Pocket scrambles, set B")])
    {
        let read = cases(&puzzle, &format!("{title}\nR U,,\n[R U, F] # one, two")).unwrap();
        assert_eq!(
            (read.len(), read[0].position()),
            (2, puzzle.scramble("R U").unwrap().position()),
            "{title}"
        );
    }
    for table in [
        "Setup,Solution\nR U,U' R'",
        "Case\tAlg\nE\tR",
        "Setup,Alg\n\"R,U\",\"F,D\"",
        "name;scramble\nF;[R, U]",
        "Case/Perm,Scramble\nF,R U",
        "Case#,Scramble\nF,R U",
        "Perm name #,Scramble\nF,R U",
        "Case,Number,Scramble\nF,#1,R U",
    ] {
        assert_refused(&cube(), table, "line 2: this line and the title have several columns");
    }
    for slip in ["Scramble: RUR'U'\nF", "Scramble 1: R2U2\nF", "Scramble 1: M2\nF", "Rw x oops\nF"] {
        assert_refused(&cube(), slip, "line 1: ");
    }
}

#[test]
fn a_position_of_the_pocket_cube_may_be_held_in_any_way() {
    let pocket = pocket_cube();
    let read = |corners| cases(&pocket, &format!("Scramble a\nCORNERS\n{corners}\nEnd")).unwrap().remove(0);
    assert_eq!(read("1 2 3 4 6 7 8 5").position(), pocket.scramble("D").unwrap().position());
    assert_eq!(read("1 2 3 4 5 6 7 8\n0 0 0 0 0 0 1 0").flaws(), [twisty::Flaw::TwistedCorner]);
}

#[test]
fn notation_that_is_unclear_or_beyond_a_limit_is_refused() {
    let (cube, nested) = (cube(), |depth| format!("{}R{}", "(".repeat(depth), ")2'".repeat(depth)));
    assert!(cube.scramble(&nested(100)).is_ok());
    let refusals = [
        (&nested(101)[..], "line 1: brackets are nested more than 100 deep"),
        ("(R U)1000001", "line 1: '1000001' is not a repeat"),
        ("(R U)''", "line 1: '''' is not a repeat"),
        ("(R U", "line 1: the bracket ( has no partner"),
        ("[R, U)", "line 1: the bracket ) has no partner"),
        ("ScrambleAlg a\n[R, U\nEnd", "line 3: the bracket [ has no partner"),
        ("[R, U, F]", "line 1: expected a commutator"),
        ("[R, ]", "line 1: expected a commutator"),
        ("R: U", "line 1: expected a commutator"),
        ("[R; U]", "line 1: expected a commutator"),
        ("[r] U", "line 1: in square brackets, one move or only lower-case ones"),
        ("[u' r2] R", "line 1: in square brackets, one move or only lower-case ones"),
        ("(R U)x2", "line 1: x2 may be a repeat or a rotation"),
        ("(R U)2x", "line 1: 2x may be a repeat or a rotation"),
        ("(R U) x3", "line 1: x3 may be a repeat or a rotation"),
        ("R U R' U' (x6)", "line 1: x6 may be a repeat or a rotation"),
        ("[R, U] sexy\nR", "line 1: 'sexy' is not a move"),
        ("RW", "line 1: 'RW' is not a move; letter case"),
        ("3Rw", "line 1: '3Rw' is not a move; expected such as"),
    ];
    for (text, message) in refusals {
        assert_refused(&cube, text, message);
    }
    for text in ["Rw", "r2", "M'"] {
        assert_refused(&pocket_cube(), text, &format!("line 1: '{text}' turns a middle layer"));
    }
    assert_refused(&pocket_cube(), "R Q", "line 1: 'Q' is not a move");
}

#[test]
fn facelets_that_no_cube_has_are_refused_with_the_reason() {
    let (cube, facelets) = (cube(), FACES.concat());
    let swapped = |swaps: &[(usize, usize)]| {
        let mut letters = facelets.clone().into_bytes();
        for &(a, b) in swaps {
            letters.swap(a, b);
        }
        String::from_utf8(letters).unwrap()
    };
    let refusals = [
        (facelets[1..].to_owned(), "line 1: there are 53 facelets; expected 54"),
        (FACES[..5].join("\n"), "line 5: there are 45 facelets; expected 54"),
        (FACES.join(" ").replacen('U', "o", 1) + "\nR", "line 1: 'O' is on 1 of the facelets"),
        (facelets.replacen('U', "R", 1), "line 1: 'U' is on 8 of the facelets"),
        (swapped(&[(4, 9)]), "line 1: two centres are R"),
        (swapped(&[(0, 36)]), "line 1: the piece at ULB reads LUB, which no piece of this cube does"),
        (swapped(&[(19, 52)]), "line 1: the piece UB is there twice, the second time at UB"),
    ];
    for (text, message) in refusals {
        assert_refused(&cube, &text, message);
    }
    assert_refused(&pocket_cube(), &facelets, "line 1: only the 3×3×3 cube");
}
