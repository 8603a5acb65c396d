use judge_io::Notation;
use puzzles::tiles::{Board, BoardError, Goal, Heuristic, LargeTiles, Slide, Tables, Tiles};
use search_core::{
    Engine, Engines, Fault, IdaStar, Limits, Outcome, Problem, Promise, Solution, check, explore, layers,
    par_layers,
};

use crate::{assert_optimum, assert_sound};

pub fn solved(width: usize, height: usize, goal: Goal) -> Tiles {
    let cells = (width * height) as u64;
    let tiles: Vec<_> = (0..cells).map(|cell| (cell + u64::from(goal == Goal::BlankLast)) % cells).collect();
    Tiles::new(&tiles, Some(width), goal).unwrap()
}

fn eight(tiles: [u64; 9]) -> Tiles {
    Tiles::new(&tiles, None, Goal::BlankLast).unwrap()
}

fn equipped(mut tiles: Tiles, heuristic: Heuristic) -> Tiles {
    Tables::default().equip(&mut tiles, heuristic).unwrap();
    tiles
}

#[test]
fn every_heuristic_passes_check() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        for goal in [Goal::BlankLast, Goal::BlankFirst] {
            for heuristic in [
                Heuristic::Misplaced,
                Heuristic::Manhattan,
                Heuristic::LinearConflict,
                Heuristic::PatternDatabases,
            ] {
                assert_sound(&equipped(solved(width, height, goal), heuristic));
            }
        }
    }
}

#[test]
fn every_heuristic_and_the_parity_suit_any_goal() {
    for (text, width) in
        [("1,2,3,8,0,4,7,6,5", 3), ("2 4 0 1 3 5 8 7 6", 3), ("301245876", 3), ("[[3, 0, 1], [2, 5, 4]]", 3)]
    {
        let goal: Goal = text.parse().unwrap();
        let mut tiles: Vec<u64> = text.chars().filter_map(|c| c.to_digit(10)).map(u64::from).collect();
        let at_goal = Tiles::new(&tiles, Some(width), goal).unwrap();
        assert_eq!(IdaStar.solve(&at_goal).solution().map(Solution::length), Some(0));
        for heuristic in [
            Heuristic::Misplaced,
            Heuristic::Manhattan,
            Heuristic::LinearConflict,
            Heuristic::PatternDatabases,
        ] {
            assert_sound(&equipped(at_goal.clone(), heuristic));
        }
        tiles.swap(0, 5);
        assert!(Tiles::new(&tiles, Some(width), goal).unwrap().known_unsolvable());
        assert_eq!(
            Tiles::new(&[1, 2, 3, 0], None, goal).unwrap_err(),
            BoardError::OtherGoal { cells: 4, goal: tiles.len() }
        );
    }
}

#[test]
fn large_boards_pass_check_near_the_goal() {
    for (width, height) in [(4, 3), (5, 3), (8, 2), (2, 8), (4, 4)] {
        let tiles = equipped(solved(width, height, Goal::BlankLast), Heuristic::LinearConflict);
        search_core::check_within(&tiles, &Limits::default().nodes(20_000)).unwrap();
    }
}

#[test]
fn a_stronger_heuristic_estimates_more() {
    // Three tiles in reverse: two must leave the row, not one for each of the three pairs.
    let board = eight([3, 2, 1, 4, 5, 6, 8, 7, 0]);
    let start = board.starts().into_iter().next().unwrap();
    let estimate = |heuristic| equipped(board.clone(), heuristic).estimate(&start);
    assert_eq!((estimate(Heuristic::Manhattan), estimate(Heuristic::LinearConflict)), (6, 12));
    assert!(estimate(Heuristic::PatternDatabases) > 12);
}

#[test]
fn every_engine_solves_the_hardest_eight_puzzle() {
    assert_optimum(eight([8, 6, 7, 2, 5, 4, 3, 0, 1]), Promise::FewestSteps, 31);
}

#[test]
fn auto_builds_tables_only_for_a_hard_board_and_only_if_they_fit() {
    // Board 1 of R. Korf's 100 (1985), which takes 57 slides.
    let mut hard =
        Tiles::new(&[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], None, Goal::BlankFirst).unwrap();
    let mut small = Tables::within(1 << 20);
    assert_eq!((small.equip(&mut hard, Heuristic::Auto), small.bytes()), (Ok(()), 0));
    assert!(small.equip(&mut hard, Heuristic::PatternDatabases).is_err());

    let mut tables = Tables::default();
    tables.equip(&mut solved(4, 4, Goal::BlankFirst), Heuristic::Auto).unwrap();
    assert_eq!(tables.bytes(), 0);
    tables.equip(&mut hard, Heuristic::Auto).unwrap();
    assert!(tables.bytes() > 0);
    assert_eq!(IdaStar.solve(&hard).solution().map(Solution::length), Some(57));
}

#[test]
fn parity_agrees_with_search_on_rectangles() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)] {
        let goal = solved(width, height, Goal::BlankLast);
        let space = explore(&goal, &Limits::default()).unwrap();
        assert_eq!(space.states().len(), (3..=width * height).product());
        for board in space.states() {
            let mut tiles: Vec<u64> = (0..width * height).map(|cell| board.tile(cell).into()).collect();
            assert!(!Tiles::new(&tiles, Some(width), Goal::BlankLast).unwrap().known_unsolvable());
            for tile in &mut tiles {
                *tile = if (1..=2).contains(tile) { 3 - *tile } else { *tile };
            }
            assert!(Tiles::new(&tiles, Some(width), Goal::BlankLast).unwrap().known_unsolvable());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    CountsTheBlank,
    WrapsRound,
}

/// The 8-puzzle with no parity test, and perhaps with a classic mistake.
struct Draft(Tiles, Bug);

impl Problem for Draft {
    type State = Board;
    type Label = Option<Slide>;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        self.0.starts()
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.0.is_goal(board)
    }

    fn successors(&self, board: &Board, mut emit: impl FnMut(Option<Slide>, Board)) {
        self.0.successors(board, |slide, next| emit(Some(slide), next));
        if self.1 == Bug::WrapsRound && [2, 5].contains(&board.blank()) {
            let mut tiles: Vec<_> = (0..9).map(|cell| board.tile(cell)).collect();
            tiles.swap(board.blank(), board.blank() + 1);
            emit(None, tiles.into_iter().collect());
        }
    }

    fn estimate(&self, board: &Board) -> u64 {
        let blank = (2 - board.blank() / 3 + 2 - board.blank() % 3) as u64;
        self.0.estimate(board) + if self.1 == Bug::CountsTheBlank { blank } else { 0 }
    }
}

#[test]
fn check_catches_the_classic_mistakes() {
    let draft = |bug| Draft(solved(3, 3, Goal::BlankLast), bug);
    let counted = check(&draft(Bug::CountsTheBlank)).unwrap_err();
    assert_eq!((counted.labels.len(), counted.fault), (1, Fault::Overestimate { estimate: 2, cost: 1 }));
    assert!(matches!(check(&draft(Bug::WrapsRound)).unwrap_err().fault, Fault::Overestimate { .. }));
}

#[test]
fn an_unsolvable_board_is_proved_so_with_or_without_parity() {
    let board = eight([1, 2, 3, 4, 5, 6, 8, 7, 0]);
    for engine in Engines::builtin().iter() {
        let report = engine.solve(&board);
        assert_eq!((report.outcome, report.stats.expanded), (Outcome::Unsolvable, 0));
    }
    let draft = Draft(board, Bug::None);
    for engine in Engines::builtin().iter().filter(|engine| engine.applies_to(&draft).is_ok()) {
        assert_eq!(
            engine.solve_within(&draft, &Limits::default().nodes(3_000_000)).outcome,
            Outcome::Unsolvable
        );
    }
}

#[test]
fn layers_are_the_same_however_they_are_counted() {
    let (tiles, limits) = (solved(3, 3, Goal::BlankLast), Limits::default());
    let space = explore(&tiles, &limits).unwrap();
    assert_eq!((space.states().len(), space.layers().len()), (181_440, 32));
    assert_eq!(layers(&tiles, &limits).unwrap().sizes, space.layers());
    assert_eq!(par_layers(&tiles, &limits).unwrap().sizes, space.layers());
    let mut hardest: Vec<_> =
        space.hardest().unwrap().states.into_iter().map(|board| tiles.caption(board)).collect();
    hardest.sort();
    assert_eq!(hardest, ["6 4 7 8 5 0 3 2 1", "8 6 7 2 5 4 3 0 1"]);
}

#[test]
fn bad_boards_are_refused() {
    let refusal = |tiles: &[u64], width| Tiles::new(tiles, width, Goal::BlankLast).unwrap_err();
    assert_eq!(refusal(&[1, 1, 2, 0], None), BoardError::Repeated { tile: 1 });
    assert_eq!(refusal(&[1, 2, 3, 4], None), BoardError::NoSuchTile { tile: 4, cells: 4 });
    assert_eq!(refusal(&[1, 2, 3, 4, 5, 0], None), BoardError::NotSquare { cells: 6 });
    assert_eq!(refusal(&[0], None), BoardError::NotSquare { cells: 1 });
    assert_eq!(refusal(&[0; 25], None), BoardError::TooLarge { cells: 25 });
    for width in [0, 1, 4, 6] {
        assert_eq!(refusal(&[1, 2, 3, 4, 5, 0], Some(width)), BoardError::NotRectangular { cells: 6, width });
    }
}

#[test]
fn large_tiles_are_the_same_puzzle() {
    for heuristic in [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict] {
        let mut large = LargeTiles::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1], None, Goal::BlankLast).unwrap();
        large.choose(heuristic).unwrap();
        let small = equipped(large.small().unwrap(), heuristic);
        let (wide, narrow) = (search_core::AStar.solve(&large), search_core::AStar.solve(&small));
        assert_eq!(wide.solution().unwrap().labels(), narrow.solution().unwrap().labels());
        assert_eq!(wide.stats.expanded, narrow.stats.expanded);
        for (width, cells) in [(5, 25), (12, 24), (2, 24), (6, 18)] {
            let mut tiles: Vec<u64> = (0..cells).collect();
            let mut large = LargeTiles::new(&tiles, Some(width), Goal::BlankFirst).unwrap();
            large.choose(heuristic).unwrap();
            assert!(large.small().is_none());
            search_core::check_within(&large, &Limits::default().nodes(5000)).unwrap();
            tiles.swap(1, 2);
            assert!(LargeTiles::new(&tiles, Some(width), Goal::BlankFirst).unwrap().known_unsolvable());
        }
    }
}

/// Board 12 of Korf's 100 (R. Korf, 1985), where nearly every path has a cost of its own.
#[test]
fn distinct_costs_take_idastar_few_expansions() {
    let board =
        Tiles::new(&[14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], None, Goal::BlankFirst).unwrap();
    let price = |tile: u8| 720_720 + 720_720 / (1 + u64::from(tile));
    let priced = board.with_cost(|_, slide| price(slide.tile)).with_estimate(|board| {
        let slides =
            |cell: usize, home: usize| ((cell / 4).abs_diff(home / 4) + (cell % 4).abs_diff(home % 4)) as u64;
        let tiles = (0..16).map(|cell| (cell, board.tile(cell))).filter(|&(_, tile)| tile != 0);
        tiles.map(|(cell, tile)| price(tile) * slides(cell, tile.into())).sum::<u64>()
    });
    let (deepening, best_first) = (IdaStar.solve(&priced).stats, search_core::AStar.solve(&priced).stats);
    assert_eq!(deepening.bound, best_first.bound);
    assert!(deepening.expanded <= 1_500_000, "{deepening:?} {best_first:?}");
}
