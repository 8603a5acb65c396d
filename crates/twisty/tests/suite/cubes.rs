//! The ready-made puzzles, and others that are declared in code.

use search_core::{Bidirectional, Engine, Limits, Outcome, Perimeter, Problem, check, layers};
use twisty::{Cycle, Definition, Error, Twisty, cube, pocket_cube};

use crate::{answer, cases};

#[test]
fn the_cube_has_the_published_layers_and_symmetries() {
    // OEIS A080601.
    let cube = cube();
    let partial = layers(&cube.solved(), &Limits::default().depth(4)).unwrap_err();
    assert_eq!(partial.layers[..5], [1, 18, 243, 3240, 43_239]);
    assert_eq!((cube.symmetries(), pocket_cube().symmetries()), (48, 6));
}

#[test]
fn more_symmetries_than_one_vector_has_lanes_share_a_hash() -> Result<(), Error> {
    let mut swaps = Definition::new().with_set("cards", 5, 1)?;
    for (a, b) in (1..=5).flat_map(|b| (1..b).map(move |a| (a, b))) {
        swaps = swaps.with_move(&format!("S{a}{b}S"), [Cycle::of("cards", [a, b])])?;
    }
    let swaps = Twisty::new(swaps)?;
    assert_eq!(swaps.symmetries(), 120);
    assert_eq!(check(&swaps.solved()).map(drop), Ok(()));
    Ok(())
}

#[test]
fn a_corner_cycle_moves_three_corners_and_nothing_else() {
    let cube = cube();
    let case = cube.scramble("R' F R' B2 R F' R' B2 R2").unwrap();
    assert_eq!(
        format!("{case:?}"),
        "Scrambled(\"EDGES 1 2 3 4 5 6 7 8 9 10 11 12, CORNERS 4 2 1 3 5 6 7 8\")"
    );
    assert!(cube.solved().is_goal(&case.clone().then(&answer(&case)).unwrap().position()));
    assert_eq!(answer(&case).split(' ').count(), 9);
}

#[test]
fn filters_of_symmetric_positions_give_the_lengths_of_a_plain_search() {
    let (cube, mut seed) = (cube(), 3414_u64);
    let mut near = Perimeter::around(cube.solved(), &Limits::default());
    for _ in 0..4 {
        let moves = (0..12).map(|_| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            cube.moves()[(seed >> 33) as usize % 18].name()
        });
        let case = cube.scramble(&moves.collect::<Vec<_>>().join(" ")).unwrap();
        let best = near.solve_from(case.position()).into_solution().unwrap();
        assert_eq!((best.replay(&case), best.cost()), (Ok(()), Bidirectional.solve(&case).stats.bound));
    }
}

#[test]
fn a_cube_that_was_put_together_wrongly_is_impossible_at_once() {
    let cube = cube();
    let twisted = "Scramble a\nCORNERS\n1 2 3 4 5 6 7 8\n1 0 0 0 0 0 0 0\nEnd\n";
    let flipped = "Scramble b\nEDGES\n1 2 3 4 5 6 7 8 9 10 11 12\n0 0 0 0 0 0 0 0 0 0 0 1\nEnd\n";
    let swapped = "Scramble c\nCORNERS\n2 1 3 4 5 6 7 8\nEnd\n";
    let mut near = Perimeter::around(cube.solved(), &Limits::default().nodes(10_000));
    for case in cases(&cube, &[twisted, flipped, swapped].concat()).unwrap() {
        assert!(case.known_unsolvable());
        assert_eq!(near.solve_from(case.position()).outcome, Outcome::Unsolvable);
    }
    let both = "Scramble d\nCORNERS\n2 1 3 4 5 6 7 8\nEDGES\n2 1 3 4 5 6 7 8 9 10 11 12\nEnd\n";
    assert!(!cases(&cube, both).unwrap()[0].known_unsolvable());
}

fn ring(beads: usize) -> Result<Definition, Error> {
    Definition::new().with_set("beads", beads, 1)?.with_move("R", [Cycle::of("beads", 1..=beads)])
}

#[test]
fn powers_have_their_usual_names() {
    let names = |beads| format!("{:?}", Twisty::new(ring(beads).unwrap()).unwrap().moves());
    assert_eq!([names(2), names(5), names(6)], ["[R]", "[R, R2, R2', R']", "[R, R2, R3, R2', R']"]);
}

#[test]
fn identical_pieces_and_free_orientations_shorten_a_solution() -> Result<(), Error> {
    let coins = Definition::new().with_set("coins", 4, 2)?.with_pieces("coins", [1, 2, 1, 2])?;
    let turning = |coins: Definition| {
        Twisty::new(coins.with_move("R", [Cycle::of("coins", 1..=4).twisted([1, 0, 0, 0])])?)
    };
    assert_eq!(answer(&turning(coins.clone())?.scramble("R2")?), "R2'");
    assert_eq!(answer(&turning(coins.with_any_orientation("coins", [1, 2])?)?.scramble("R2")?), "");
    Ok(())
}

#[test]
fn an_illegal_position_is_neither_passed_nor_a_start() -> Result<(), Error> {
    let swap = |slots| [Cycle::of("cars", slots)];
    let cars = Definition::new()
        .with_set("cars", 3, 1)?
        .with_move("A", swap([1, 2]))?
        .with_move("B", swap([2, 3]))?;
    assert_eq!(answer(&Twisty::new(cars.clone())?.scramble("B A B")?), "A B A");
    let narrow = Twisty::new(cars.with_illegal("cars", 1, 2)?)?;
    assert_eq!(answer(&narrow.scramble("B A B")?), "B A B");
    assert!(matches!(narrow.scramble("A"), Err(Error::Illegal { slot: 1, .. })));
    Ok(())
}

#[test]
fn a_large_puzzle_needs_large_positions() {
    assert_eq!(Twisty::new(ring(65).unwrap()).unwrap_err(), Error::NotSmall { pieces: 65 });
    assert_eq!(answer(&Twisty::large(ring(255).unwrap()).unwrap().scramble("R100 R60").unwrap()), "R95");
    assert!(matches!(Twisty::large(ring(256).unwrap()), Err(Error::TooManyValues { .. })));
    assert!(matches!(ring(1026), Err(Error::TooManyMoves { .. })));
    assert_eq!(ring(4097).unwrap_err(), Error::TooManyPieces);
}

#[test]
fn in_code_only_with_rotation_makes_a_rotation() -> Result<(), Error> {
    let (swap, turn) = (|| [Cycle::of("beads", [1, 2])], || [Cycle::of("beads", [1, 2, 3])]);
    let beads = Definition::new().with_set("beads", 3, 1)?.with_move("S", swap())?;
    let length = |puzzle: &Twisty, moves| {
        Perimeter.solve(&puzzle.scramble(moves).unwrap()).solution().map(search_core::Solution::length)
    };
    assert_eq!(length(&Twisty::new(beads.clone().with_move("x", turn())?)?, "x"), Some(1));
    let aliased = beads.clone().with_alias("T", "S")?.with_rotation("W", turn())?;
    assert_eq!(length(&Twisty::new(aliased.with_sequence("Uv", "W S")?)?, "Uv"), Some(1));
    let rotated = Twisty::new(beads.with_rotation("W", turn())?)?;
    assert_eq!((length(&rotated, "W"), rotated.scramble("W")?.rotations_to_blame()), (None, vec!["W"]));
    Ok(())
}
