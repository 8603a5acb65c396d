//! Cube notation, facelets and nets, held to a model that knows only geometry: coloured squares in space, and layers that turn.

use std::collections::HashMap;

use judge_io::Notation;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::Problem;
use twisty::{Flaw, Scrambled, cube, pocket_cube};

use crate::answer;

/// x points right, y up, and z to the front. A cubie's coordinates are -2, 0 or 2, and a sticker lies 1 further out.
type Point = [i32; 3];

/// The place of each facelet, in the order U R F D L B.
fn places() -> Vec<Point> {
    let faces: [fn(i32, i32) -> Point; 6] = [
        |down, right| [right, 3, down],
        |down, right| [3, -down, -right],
        |down, right| [right, -down, 3],
        |down, right| [right, -3, -down],
        |down, right| [-3, -down, right],
        |down, right| [-right, -down, -3],
    ];
    faces.iter().flat_map(|face| (0..9).map(|square| face(square / 3 * 2 - 2, square % 3 * 2 - 2))).collect()
}

/// A name, its axis, the end of that axis from which it turns clockwise, and its layers, counted from that end.
type Turn = (&'static str, usize, i32, &'static [i32]);

#[rustfmt::skip]
const TURNS: [Turn; 24] = [
    ("R", 0, 1, &[0]), ("L", 0, -1, &[0]), ("U", 1, 1, &[0]), ("D", 1, -1, &[0]), ("F", 2, 1, &[0]), ("B", 2, -1, &[0]),
    ("x", 0, 1, &[0, 1, 2]), ("y", 1, 1, &[0, 1, 2]), ("z", 2, 1, &[0, 1, 2]),
    ("M", 0, -1, &[1]), ("E", 1, -1, &[1]), ("S", 2, 1, &[1]),
    ("Rw", 0, 1, &[0, 1]), ("Lw", 0, -1, &[0, 1]), ("Uw", 1, 1, &[0, 1]), ("Dw", 1, -1, &[0, 1]), ("Fw", 2, 1, &[0, 1]), ("Bw", 2, -1, &[0, 1]),
    ("r", 0, 1, &[0, 1]), ("l", 0, -1, &[0, 1]), ("u", 1, 1, &[0, 1]), ("d", 1, -1, &[0, 1]), ("f", 2, 1, &[0, 1]), ("b", 2, -1, &[0, 1]),
];
/// The pocket cube has only so many of the first.
const POCKET_TURNS: usize = 9;

/// The colour on each facelet, after these clockwise quarter turns of a cube with white on top and green in front.
fn colours_after(quarters: &[Turn]) -> Vec<char> {
    let (places, colours) = (places(), ['w', 'r', 'g', 'y', 'o', 'b']);
    let moved = |place: &Point| {
        quarters.iter().fold(*place, |mut point, &(_, axis, end, layers)| {
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            if layers.contains(&((2 - (end * point[axis]).clamp(-2, 2)) / 2)) {
                (point[a], point[b]) = (end * point[b], -end * point[a]);
            }
            point
        })
    };
    let on: HashMap<Point, char> =
        (0..).zip(&places).map(|(facelet, place)| (moved(place), colours[facelet / 9])).collect();
    places.iter().map(|place| on[place]).collect()
}

/// A scramble, and the quarter turns that it stands for.
type Scramble = (String, Vec<Turn>);

fn undone(quarters: &[Turn]) -> Vec<Turn> {
    quarters.iter().rev().flat_map(|&turn| [turn; 3]).collect()
}

/// Scrambles with the first so many of the turns.
fn scrambles(turns: usize) -> impl Strategy<Value = Scramble> {
    let suffixes = || prop::sample::select(vec![("", 1), ("'", 1), ("2", 2), ("2'", 2), ("3", 3), ("’", 1)]);
    let with_suffix = |((text, once), (suffix, times)): (Scramble, (&str, usize))| {
        // After a bracket, `x3` is refused as unclear.
        let (suffix, times) = if text == "x" && times == 3 { ("'", 1) } else { (suffix, times) };
        let all = once.repeat(times);
        (text + suffix, if suffix.ends_with(['\'', '’']) { undone(&all) } else { all })
    };
    let in_a_row = |parts: Vec<Scramble>| {
        let (texts, quarters): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        (texts.join(" "), quarters.concat())
    };
    let single = (0..turns).prop_map(|turn| (TURNS[turn].0.to_owned(), vec![TURNS[turn]]));
    let item = (single, suffixes()).prop_map(with_suffix).prop_recursive(3, 8, 3, move |inner| {
        let part = || prop::collection::vec(inner.clone(), 1..3).prop_map(in_a_row);
        let group = (part(), part(), 0..3).prop_map(|((a, first), (b, second), kind)| match kind {
            0 => (format!("({a} {b})"), [first, second].concat()),
            1 => (format!("[{a}: {b}]"), [&first[..], &second, &undone(&first)].concat()),
            _ => (format!("[{a},{b}]"), [&first[..], &second, &undone(&first), &undone(&second)].concat()),
        });
        (group, suffixes()).prop_map(with_suffix)
    });
    prop::collection::vec(item, 1..6).prop_map(in_a_row)
}

/// The net of these `colours`, in which each is shown as the face that `centres` gives it.
fn net(colours: &[char], centres: [char; 6], layers: &[usize]) -> String {
    let letter =
        |facelet: usize| char::from(b"URFDLB"[centres.iter().position(|&c| c == colours[facelet]).unwrap()]);
    let row = |face: usize, row: usize| {
        layers.iter().map(|column| letter(9 * face + 3 * row + column)).collect::<String>()
    };
    let alone =
        |face| layers.iter().map(move |&at| format!("{} {}", " ".repeat(layers.len()), row(face, at)));
    let band = layers.iter().map(|&at| [4, 2, 1, 5].map(|face| row(face, at)).join(" "));
    alone(0).chain(band).chain(alone(3)).collect::<Vec<_>>().join("\n")
}

fn picture(case: &Scrambled) -> String {
    case.picture(&case.position())
}

#[test]
fn a_scramble_leaves_the_stickers_where_the_model_does() {
    let (cube, pocket) = (cube(), pocket_cube());
    let config = || Config { rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() };
    proptest!(config(), |((text, quarters) in scrambles(TURNS.len()), (more, further) in scrambles(TURNS.len()))| {
        let (case, colours) = (cube.scramble(&text)?.then(&more)?, colours_after(&[quarters, further].concat()));
        prop_assert_eq!(picture(&case), net(&colours, [4, 13, 22, 31, 40, 49].map(|centre| colours[centre]), &[0, 1, 2]));
        for facelets in [colours.iter().collect(), case.caption(&case.position())] {
            let real = cube.facelets(&facelets)?;
            prop_assert_eq!((real.position(), real.known_unsolvable(), real.flaws()), (case.position(), false, vec![]));
        }
    });
    proptest!(config(), |((text, quarters) in scrambles(POCKET_TURNS))| {
        // The corner at DBL shows which colour belongs on which face.
        let colours = colours_after(&quarters);
        let [d, l, b] = [33, 42, 53].map(|facelet| colours[facelet]);
        let opposite = |colour| char::from(b"yobwrg"["wrgyob".find(colour).unwrap()]);
        prop_assert_eq!(picture(&pocket.scramble(&text)?), net(&colours, [opposite(d), opposite(l), opposite(b), d, l, b], &[0, 2]));
    });
}

#[test]
fn a_solution_is_for_the_cube_as_it_is_held() {
    let (cube, pocket) = (cube(), pocket_cube());
    assert_eq!(
        ["R y", "Rw", "M", "x2 y"].map(|text| answer(&cube.scramble(text).unwrap())),
        ["F'", "L'", "R' L", ""]
    );
    assert_eq!(
        ["D", "L2 B", "R L'"].map(|text| answer(&pocket.scramble(text).unwrap())),
        ["U'", "F' U2", ""]
    );
}

#[test]
fn a_cube_that_was_put_together_wrongly_says_how() {
    use Flaw::{FlippedEdge, SwappedPair, TwistedCorner};
    let cube = cube();
    let (twist, flip) = (vec![(8, 9), (9, 20)], vec![(5, 10)]);
    let tamperings = [
        (twist.clone(), vec![TwistedCorner]),
        (flip.clone(), vec![FlippedEdge]),
        (vec![(5, 7), (10, 19)], vec![SwappedPair]),
        (vec![(8, 6), (9, 18), (20, 38)], vec![SwappedPair]),
        ([twist, flip].concat(), vec![FlippedEdge, TwistedCorner]),
    ];
    for (swaps, flaws) in tamperings {
        let mut colours = colours_after(&TURNS[..14]);
        for (a, b) in swaps {
            colours.swap(a, b);
        }
        let case = cube.facelets(&colours.iter().collect::<String>()).unwrap();
        assert_eq!((case.known_unsolvable(), case.flaws()), (true, flaws.clone()));
        let turned = case.then("x M U").unwrap();
        assert_eq!((turned.known_unsolvable(), turned.flaws()), (true, flaws));
    }
}
