//! Small random puzzles, held to breadth-first search.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use search_core::{Bfs, Bidirectional, Engine, Limits, Outcome, Perimeter, Problem, check_within};
use twisty::{Bytes, Cycle, Definition, Error, Twisty};

use crate::cases;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// The numbers below `count`, after so many swaps.
    fn mixed(&mut self, count: usize, swaps: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..count).collect();
        (0..swaps).for_each(|_| numbers.swap(self.below(count), self.below(count)));
        numbers
    }
}

pub struct Set {
    orientations: usize,
    /// The number of the piece in each slot, and whether its orientation is free.
    pieces: Vec<(usize, bool)>,
}

fn rows(text: &mut String, set: usize, pieces: impl Iterator<Item = (usize, String)>) {
    let (numbers, orientations): (Vec<_>, Vec<_>) =
        pieces.map(|(number, twist)| (number.to_string(), twist)).unzip();
    writeln!(text, "S{set}\n{}\n{}", numbers.join(" "), orientations.join(" ")).unwrap();
}

fn position(sets: &[Set], swaps: usize, dice: &mut Dice) -> String {
    let mut text = String::new();
    for (place, set) in sets.iter().enumerate() {
        let pieces = dice.mixed(set.pieces.len(), swaps).into_iter().map(|slot| match set.pieces[slot] {
            (number, true) => (number, "?".to_owned()),
            (number, false) => {
                (number, if dice.below(4) == 0 { dice.below(set.orientations) } else { 0 }.to_string())
            }
        });
        rows(&mut text, place, pieces);
    }
    text + "End\n"
}

/// Its moves are a few, each with its images as the sets are turned or mirrored, so it often has symmetries. The
/// identical pieces and the illegal places often break them.
pub fn puzzle(dice: &mut Dice) -> (Vec<Set>, String) {
    let set = |dice: &mut Dice, size: usize| {
        let (kinds, free) = ([size, size, 2, 3][dice.below(4)], dice.below(3 * size));
        let pieces = (0..size).map(|slot| (slot % kinds, slot % kinds == free)).collect();
        Set { orientations: 1 + dice.below(if size > 4 { 2 } else { 4 }), pieces }
    };
    let sizes: &[usize] = [&[7][..], &[6], &[4], &[3, 3], &[4, 2], &[4, 4], &[2, 2, 2]][dice.below(7)];
    let sets: Vec<Set> = sizes.iter().map(|&size| set(dice, size)).collect();
    let mut text = String::new();
    for (place, set) in sets.iter().enumerate() {
        writeln!(text, "Set S{place} {} {}", set.pieces.len(), set.orientations).unwrap();
    }
    write!(text, "StartState\n{}", position(&sets, 0, dice)).unwrap();
    let (turns, mirrors) = (1 + dice.below(sizes[0]), 1 + dice.below(2));
    for first in 0..=dice.below(2) {
        let effect = |set: &Set| {
            let twists: Vec<usize> =
                set.pieces.iter().map(|_| dice.below(set.orientations) * dice.below(2)).collect();
            (dice.mixed(set.pieces.len(), 2), twists)
        };
        let effects: Vec<_> = sets.iter().map(effect).collect();
        for (turn, mirror) in (0..turns).flat_map(|turn| (0..mirrors).map(move |mirror| (turn, mirror == 1)))
        {
            writeln!(text, "MoveTransformation M{first}{turn}{mirror}").unwrap();
            for (place, ((sources, twists), set)) in effects.iter().zip(&sets).enumerate() {
                let flip = |value: usize, count: usize| if mirror { (count - value) % count } else { value };
                let image = |slot: usize| (flip(slot, sources.len()) + turn) % sources.len();
                let mut moved: Vec<_> = (0..sources.len())
                    .map(|slot| (image(slot), image(sources[slot]), flip(twists[slot], set.orientations)))
                    .collect();
                moved.sort_unstable();
                rows(
                    &mut text,
                    place,
                    moved.into_iter().map(|(_, source, twist)| (source, twist.to_string())),
                );
            }
            text += "End\n";
        }
    }
    if dice.below(4) == 0 {
        text += "Illegal S0 1 2\n";
    }
    (sets, text)
}

#[derive(Debug, Default)]
struct Seen {
    symmetric: usize,
    proved_impossible: usize,
    solved: usize,
}

fn hold_to_bfs<B: Bytes>(puzzle: &Twisty<B>, sets: &[Set], dice: &mut Dice, seen: &mut Seen) {
    let moves = puzzle.moves().len() as u64;
    let limits = Limits::default().nodes(30_000 / (moves * moves));
    assert_eq!(check_within(&puzzle.solved(), &limits).map(drop), Ok(()));
    let mut near = Perimeter::around(puzzle.solved(), &Limits::default());
    let is_small = Bfs.reach(&puzzle.solved(), &limits.clone().nodes(60_000 / moves)).complete().is_ok();
    seen.symmetric += usize::from(puzzle.symmetries() > 2);
    for round in 0..if is_small { 8 } else { 4 } {
        let moves: Vec<&str> =
            (0..round).map(|_| puzzle.moves()[dice.below(puzzle.moves().len())].name()).collect();
        let text = if is_small && round % 2 == 0 {
            format!("ScrambleState a\n{}", position(sets, round, dice))
        } else {
            moves.join(" ")
        };
        // An illegal position is refused.
        let Ok(cases) = cases(puzzle, &text) else { continue };
        let expected = Bfs.solve(&(&cases[0]).with_starts([cases[0].position()])).outcome;
        assert_eq!(Perimeter.solve(&cases[0]).outcome, expected, "{text}");
        assert_eq!(near.solve_from(cases[0].position()).outcome, expected, "{text}");
        if round == 2 {
            assert_eq!(check_within(&cases[0], &limits).map(drop), Ok(()), "{text}");
        }
        seen.proved_impossible += usize::from(cases[0].known_unsolvable());
        seen.solved += usize::from(expected != Outcome::Unsolvable);
    }
}

#[test]
fn perimeter_with_its_rules_and_symmetries_gives_the_answers_of_bfs() {
    let config =
        Config { cases: 200, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() };
    let seen = std::cell::RefCell::new(Seen::default());
    let run = TestRunner::new(config).run(&any::<u64>().no_shrink(), |seed| {
        let dice = &mut Dice(seed);
        let (sets, text) = puzzle(dice);
        match Definition::read(text.as_bytes()) {
            Ok(definition) if seed % 4 == 0 => {
                hold_to_bfs(&Twisty::large(definition)?, &sets, dice, &mut seen.borrow_mut());
            }
            Ok(definition) => hold_to_bfs(&Twisty::new(definition)?, &sets, dice, &mut seen.borrow_mut()),
            Err(error) => prop_assert!(error.to_string().contains("no move that changes"), "{error}"),
        }
        Ok(())
    });
    run.unwrap();
    let seen = seen.into_inner();
    assert!(seen.symmetric > 40 && seen.proved_impossible > 50 && seen.solved > 500, "{seen:?}");
}

/// A ring with one random move at each of its places, and perhaps with identical pieces.
pub fn ring(dice: &mut Dice) -> Result<Twisty, Error> {
    let (orientations, kinds) = (1 + dice.below(3), [12, 12, 6, 5][dice.below(4)]);
    let ring = Definition::new()
        .with_set("S", 12, orientations)?
        .with_pieces("S", (0..12).map(|slot| slot % kinds))?;
    let (slots, twist) = (dice.mixed(6, 6), dice.below(orientations));
    let ring = (0..12).try_fold(ring, |ring, turn| {
        let swap = |pair: &[usize]| Cycle::of("S", pair.iter().map(|slot| (slot + turn) % 12 + 1));
        let twists = [twist, (orientations - twist) % orientations];
        ring.with_move(&format!("M{turn}M"), [swap(&slots[..2]).twisted(twists), swap(&slots[2..4])])
    });
    Twisty::new(ring?)
}

/// Layers of more than a few thousand classes of symmetric positions are filters.
#[test]
fn long_scrambles_of_larger_puzzles_have_the_lengths_of_a_plain_search() {
    let (mut filtered, mut symmetric) = (0, 0);
    for seed in 0..64 {
        let dice = &mut Dice(seed);
        let puzzle = ring(dice).unwrap();
        let scramble: Vec<&str> = (0..20).map(|_| puzzle.moves()[dice.below(12)].name()).collect();
        let case = puzzle.scramble(&scramble.join(" ")).unwrap();
        let report = Bidirectional.solve_within(&case, &Limits::default().nodes(120_000));
        let Some(best) = report.solution() else { continue };
        let found = Perimeter.solve(&case).into_solution().unwrap();
        assert_eq!((found.replay(&case), found.length()), (Ok(()), best.length()), "seed {seed}");
        let has_filters = report.stats.expanded > 2000 * puzzle.symmetries() as u64;
        filtered += usize::from(has_filters);
        symmetric += usize::from(has_filters && puzzle.symmetries() > 1);
    }
    assert!(filtered >= 6 && symmetric >= 3, "{filtered}, {symmetric}");
}
