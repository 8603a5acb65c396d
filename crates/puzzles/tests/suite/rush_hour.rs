use judge_io::Cases;
use puzzles::rush_hour::{self, BoardError, RushHour};
use search_core::{Bfs, Engine, Limits, Outcome, Promise, explore};

use crate::{assert_optimum, assert_sound};

/// The hardest board without walls in Michael Fogleman's database.
const HARDEST: &str = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo";
const WALLED: &str = "ooooxoooooBoAAooBoooooooooooCCoooooo";

fn board(text: &str) -> RushHour {
    text.parse().unwrap()
}

#[test]
fn the_hardest_board_has_its_known_figures() {
    let jam = board(HARDEST);
    assert_sound(&jam);
    let space = explore(&jam, &Limits::default()).unwrap();
    assert_eq!((space.states().len(), space.optimal().count().to_string()), (4780, "191226816".to_owned()));
    assert_optimum(jam, Promise::FewestSteps, 51);
}

#[test]
fn in_the_games_lettering_x_is_the_red_car() {
    // ThinkFun's first card.
    let card = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";
    assert_optimum(board(card), Promise::FewestSteps, 8);
    assert_eq!(board(&card.to_lowercase()), board(card));
    for unclear in ["XX....AA............................", "OOOOOOOOOOOOXXAAOOOOOOOOOOOOOOOOOOOO"] {
        assert_eq!(unclear.parse::<RushHour>(), Err(BoardError::UnclearRedCar));
    }
    assert_optimum(board("ooooooooooooxxAAoooooooooooooooooooo"), Promise::FewestSteps, 1);
}

#[test]
fn walls_block() {
    assert_optimum(board(WALLED), Promise::FewestSteps, 3);
    assert_eq!(Bfs.solve(&board("ooooooooooooAAooxooooooooooooooooooo")).outcome, Outcome::Unsolvable);
}

#[test]
fn spellings_of_a_board_are_one_board() {
    for text in [WALLED.replace('o', "."), WALLED.to_uppercase(), WALLED.to_lowercase()] {
        assert_eq!(board(&text), board(WALLED));
    }
    let rows = format!("######\n#hard1\nMoves Board States\n03 {WALLED} 12\n\"{WALLED}\"\n");
    let named = format!("easy,{WALLED}");
    assert_eq!(Cases::new(named.as_bytes(), rush_hour::format()).read_all().unwrap(), [board(WALLED)]);
    assert_eq!(
        Cases::new(rows.as_bytes(), rush_hour::format()).read_all().unwrap(),
        [board(WALLED), board(WALLED)]
    );
}

#[test]
fn bad_boards_are_refused() {
    for (start, error) in [
        ("AABBoooooB", BoardError::Shape('B')),
        ("AAoooBB", BoardError::Shape('B')),
        ("AABoB", BoardError::Shape('B')),
        ("AAB", BoardError::Shape('B')),
        ("BB", BoardError::NoRedCar),
        ("AoooooA", BoardError::NoRedCar),
        ("AAooooooooooPP", BoardError::NoRedCar),
        ("AA0", BoardError::Character('0')),
        ("AAé", BoardError::Character('é')),
    ] {
        assert_eq!(format!("{start:o<36}").parse::<RushHour>(), Err(error));
    }
}

#[test]
fn a_damaged_first_board_is_never_taken_for_a_heading() {
    for damaged in [
        &HARDEST[..25],
        "Easy AA...O",
        &format!("{WALLED},easy"),
        &WALLED.replace('x', "#"),
        &format!("{HARDEST} {HARDEST}"),
        &format!("#{}", &WALLED[1..]),
    ] {
        let text = format!("{damaged}\n{HARDEST}\n");
        assert_eq!(Cases::new(text.as_bytes(), rush_hour::format()).read_all().unwrap_err().line, 1);
    }
}
