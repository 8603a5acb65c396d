//! The engine that solves any scramble.

use std::cell::Cell;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::{Bidirectional, Cancel, Engine, Limits, Outcome, Reason, Report};
use twisty::{Bytes, Cycle, Definition, Error, Move, Phases, PhasesError, Position, Scrambled, Twisty, cube};

use crate::cases;
use crate::random::{self, Dice};

fn scramble<'a, B: Bytes>(puzzle: &'a Twisty<B>, moves: usize, dice: &mut Dice) -> Scrambled<'a, B> {
    let names: Vec<&str> =
        (0..moves).map(|_| puzzle.moves()[dice.below(puzzle.moves().len())].name()).collect();
    puzzle.scramble(&names.join(" ")).unwrap()
}

/// The length of the report's solution, which must solve `case`.
fn length<'a, B: Bytes>(case: &Scrambled<'a, B>, report: &Report<Position<B>, &'a Move>) -> u64 {
    let solution = report.solution().unwrap();
    assert_eq!(solution.replay(case), Ok(()));
    solution.cost()
}

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    in_several_phases: usize,
    proved: usize,
    unproved: usize,
}

fn hold_to_replay<B: Bytes>(puzzle: &Twisty<B>, memory: usize, dice: &mut Dice, seen: &mut Seen) {
    let phases = match Phases::within(puzzle, memory) {
        Err(PhasesError::Illegal) => return,
        phases => phases.unwrap(),
    };
    assert!(phases.bytes() <= memory);
    let count: usize = format!("{phases:?}").replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap();
    seen.in_several_phases += usize::from(count > 1);
    for moves in [3, 100] {
        let case = scramble(puzzle, moves, dice);
        let report = phases.solve_within(&case, &Limits::default().nodes(30_000));
        if report.outcome == Outcome::Stopped(Reason::Nodes) {
            continue;
        }
        let (length, exact) =
            (length(&case, &report), Bidirectional.solve_within(&case, &Limits::default().nodes(5000)));
        assert!(
            exact.solution().is_none_or(|best| (report.stats.bound..=length).contains(&best.cost())),
            "{case:?}"
        );
        *if report.stats.bound == length { &mut seen.proved } else { &mut seen.unproved } += 1;
    }
}

/// The puzzles are small, so little memory is what makes them take several phases.
#[test]
fn every_answer_on_a_random_puzzle_replays_and_no_bound_passes_the_optimum() {
    let config =
        Config { cases: 150, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() };
    let seen = Cell::new(Seen::default());
    proptest!(config, |(seed in any::<u64>().no_shrink(), memory in prop::sample::select(vec![1 << 20, 8 << 20]))| {
        let (dice, mut now) = (&mut Dice(seed), seen.get());
        match Definition::read(random::puzzle(dice).1.as_bytes()) {
            _ if seed % 3 == 0 => hold_to_replay(&random::ring(dice)?, 32 << 20, dice, &mut now),
            Ok(definition) if seed % 4 == 0 => hold_to_replay(&Twisty::large(definition)?, memory, dice, &mut now),
            Ok(definition) => hold_to_replay(&Twisty::new(definition)?, memory, dice, &mut now),
            Err(error) => prop_assert!(error.to_string().contains("no move that changes"), "{error}"),
        }
        seen.set(now);
    });
    let seen = seen.get();
    assert!(seen.in_several_phases > 20 && seen.proved > 50 && seen.unproved > 50, "{seen:?}");
}

#[test]
fn scrambled_cubes_take_about_twenty_moves_and_keep_every_limit() {
    let (cube, dice) = (cube(), &mut Dice(3414));
    let phases = Phases::new(&cube).unwrap();
    let cases = [(); 4].map(|()| scramble(&cube, 500, dice));
    let reports = cases.each_ref().map(|case| phases.solve(case));
    assert!(cases.iter().zip(&reports).map(|(case, report)| length(case, report)).sum::<u64>() <= 4 * 21);
    let (case, usual) = (&cases[0], &reports[0]);
    assert!(usual.stats.bound < 18 && phases.solve(case).outcome == usual.outcome);

    // A time limit lets it go on past its usual work, and then the node limit ends it.
    let (within, nodes) = (|limits| phases.solve_within(case, &limits), 8 * usual.stats.expanded);
    let longer = within(Limits::default().time(Duration::from_hours(1)).nodes(nodes));
    assert!(longer.stats.expanded == nodes && length(case, &longer) <= length(case, usual));
    let cancel = Cancel::default();
    cancel.cancel();
    let stops = [
        (Limits::default().nodes(5), Reason::Nodes),
        (Limits::default().depth(12), Reason::Depth),
        (Limits::default().memory(100), Reason::Memory),
        (Limits::default().time(Duration::ZERO), Reason::Time),
        (Limits::default().cancel(&cancel), Reason::Cancelled),
    ];
    for (limits, reason) in stops {
        assert_eq!(within(limits).outcome, Outcome::Stopped(reason));
    }

    // A short scramble is proved at once, however much time there is.
    let short = cube.scramble("R U2 F' L D").unwrap();
    let report = phases.solve_within(&short, &Limits::default().time(Duration::from_hours(1)));
    assert_eq!((length(&short, &report), report.stats.bound), (5, 5));
    assert_eq!(
        phases.solve(&twisty::cube().scramble("R").unwrap()).outcome,
        Outcome::Stopped(Reason::Unsupported)
    );
}

#[test]
fn what_it_cannot_serve_is_refused_with_the_reason() -> Result<(), Error> {
    let ring = |beads| {
        let ring =
            Definition::new().with_set("beads", beads, 1)?.with_move("R", [Cycle::of("beads", 1..=beads)])?;
        ring.with_move("S", [Cycle::of("beads", [1, 2])])
    };
    let refusal = |definition, memory| Phases::within(&Twisty::new(definition).unwrap(), memory).unwrap_err();
    assert_eq!(refusal(ring(5)?.with_illegal("beads", 3, 1)?, 1 << 30), PhasesError::Illegal);
    assert_eq!(refusal(ring(23)?, 1 << 30), PhasesError::NoChain);
    assert_eq!(refusal(ring(5)?, 100), PhasesError::NoRoom);
    let many = Definition::new().with_set("beads", 255, 1)?.with_move("R", [Cycle::of("beads", 1..=255)])?;
    let many = Twisty::large(many.with_move("S", [Cycle::of("beads", [1, 2])])?)?;
    assert_eq!(Phases::new(&many).unwrap_err(), PhasesError::TooLarge);

    let twins = Definition::new().with_set("beads", 4, 1)?.with_pieces("beads", [1, 1, 2, 3])?;
    let twins = twins
        .with_move("R", [Cycle::of("beads", 1..=4)])?
        .with_rotation("x", [Cycle::of("beads", [1, 2])])?;
    let twins = Twisty::new(twins)?;
    let phases = Phases::new(&twins).unwrap();
    let cases = cases(&twins, "R\nx\nScramble a\nbeads\n3 1 1 2\nEnd\nx R").unwrap();
    let admitted: Vec<_> = cases.iter().map(|case| phases.admits(case)).collect();
    assert_eq!(admitted, [Ok(()), Ok(()), Err(PhasesError::NoScramble), Err(PhasesError::NotByMoves)]);
    assert_eq!(phases.solve(&cases[2]).outcome, Outcome::Stopped(Reason::Unsupported));
    Ok(())
}

/// The subgroups of this puzzle have few cosets, which their colours hardly tell apart, and some of those are many moves away.
#[test]
fn a_phase_whose_colours_show_little_searches_its_cosets() -> Result<(), Error> {
    let text = "Set P 5 2;Set G 3 4;Solved;End;MoveTransformation A;P;0 2 4 1 3;0 0 0 1 1;End;\
        MoveTransformation B;P;1 0 2 3 4;0 0 0 0 1;G;0 1 2;0 0 1;End;MoveTransformation C;G;1 2 0;0 0 3;End;MoveSequence Q A C A";
    let puzzle = Definition::read(text.replace(';', "\n").as_bytes()).unwrap();
    let (puzzle, dice) = (Twisty::new(puzzle)?, &mut Dice(3414));
    let phases = Phases::new(&puzzle).unwrap();
    for _ in 0..8 {
        let case = scramble(&puzzle, 100, dice);
        let report = phases.solve_within(&case, &Limits::default().nodes(300_000));
        let best = Bidirectional.solve(&case).into_solution().unwrap().cost();
        assert!((report.stats.bound..=length(&case, &report)).contains(&best));
    }
    Ok(())
}

/// Random products of hundreds of moves must not miss the one that turns the last wheel.
#[test]
fn one_move_among_hundreds_is_part_of_the_group() -> Result<(), Error> {
    let mut wheels = Definition::new();
    for (name, beads) in [("a", 5), ("b", 11), ("c", 13), ("d", 2)] {
        wheels = wheels.with_set(name, beads, 1)?;
    }
    let wheels = wheels
        .with_move("A", [Cycle::of("a", 1..=5), Cycle::of("b", 1..=11), Cycle::of("c", 1..=13)])?
        .with_move("B", [Cycle::of("d", [1, 2])])?;
    let wheels = Twisty::new(wheels)?;
    let (phases, case) =
        (Phases::new(&wheels).unwrap(), &cases(&wheels, "Scramble a\nd\n2 1\nEnd").unwrap()[0]);
    let report = phases.solve(case);
    assert_eq!((length(case, &report), report.stats.bound), (1, 1));
    Ok(())
}
