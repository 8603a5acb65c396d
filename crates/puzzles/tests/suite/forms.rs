//! Boards written in every form are read back the same.

use judge_io::{Cases, Notation};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzles::rush_hour::{self, RushHour};
use puzzles::tiles::{self, Goal, Tiles};

fn pictures<P: Notation>(boards: &[P]) -> Vec<String> {
    boards.iter().flat_map(|board| board.starts().into_iter().map(|start| board.picture(&start))).collect()
}

fn read_tiles(text: &str) -> Result<Vec<String>, String> {
    let boards = Cases::new(text.as_bytes(), tiles::format(None, Goal::BlankLast)).read_all();
    boards.map(|boards| pictures(&boards)).map_err(|error| error.to_string())
}

/// A board of this shape, shuffled only in its first `mixed` cells, so that its top may be a board too.
fn board(width: usize, height: usize) -> impl Strategy<Value = Vec<u64>> {
    let cells = (width * height) as u64;
    prop_oneof![2 => Just(cells), 1 => (1..=height as u64).prop_map(move |rows| rows * width as u64)]
        .prop_flat_map(move |mixed| {
            Just((0..mixed).collect::<Vec<_>>())
                .prop_shuffle()
                .prop_map(move |top| top.into_iter().chain(mixed..cells).collect())
        })
}

fn boards() -> impl Strategy<Value = (usize, Vec<Vec<u64>>)> {
    let shapes = prop::sample::select(
        &[(2, 2), (3, 3), (3, 3), (4, 4), (4, 4), (3, 2), (2, 3), (4, 3), (3, 4), (5, 2)][..],
    );
    shapes.prop_flat_map(|(width, height)| (Just(width), prop::collection::vec(board(width, height), 1..5)))
}

fn config() -> Config {
    Config { cases: 1500, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn tiles_in_every_form(
        (width, boards) in boards(),
        form in 0..9,
        separator in prop::sample::select(&[" ", "  ", ",", ", ", ";", "\t"][..]),
        blank in prop::sample::select(&["0", "0", "x", "X", "_", "."][..]),
        preamble in prop::sample::select(&["", "Boards, week 7\n\n", "# tiles\n"][..]),
        is_counted in any::<bool>(),
    ) {
        let (cells, height) = (boards[0].len(), boards[0].len() / width);
        let join = |tiles: &[u64], separator: &str| {
            tiles.iter().map(|&tile| if tile == 0 { blank.to_owned() } else { tile.to_string() }).collect::<Vec<_>>().join(separator)
        };
        let rows = |board: &[u64], separator: &str| board.chunks(width).map(|row| join(row, separator)).collect::<Vec<_>>();
        let written = boards.iter().zip(1..).map(|(board, index)| match form {
            0 if width == height => join(board, separator),
            1 if width == height => format!("{index}{separator}{}", join(board, separator)),
            2 if width == height => format!("{width}\n{}", rows(board, separator).join("\n")),
            3 if cells == 9 => join(board, ""),
            4 => format!("[[{}]]", rows(board, ", ").join("], [")),
            5 => format!("[[{}]]", rows(board, " ").join("]\n [")),
            6 => format!("{}\n", rows(board, separator).join("\n")),
            7 => format!("{height} {width}\n{}", rows(board, separator).join("\n")),
            _ => rows(board, separator).join("\n"),
        });
        let count = if is_counted { format!("{}\n", boards.len()) } else { String::new() };
        let text = format!("{preamble}{count}{}", written.collect::<Vec<_>>().join("\n"));
        let expected: Vec<_> = boards.iter().map(|board| Tiles::new(board, Some(width), Goal::BlankLast).unwrap()).collect();
        // A lone line that ends as it begins could as well be a board and its answer.
        if form == 1 && width == height && boards.len() == 1 && boards[0][cells - 1] == 1 {
            prop_assert!(read_tiles(&text).is_err(), "{}", text);
        } else {
            prop_assert_eq!(read_tiles(&text), Ok(pictures(&expected)), "{}", text);
        }
    }

    #[test]
    fn rush_hour_in_every_form(
        cars in prop::collection::vec(prop::collection::vec((0..36_usize, any::<bool>(), 2..4_usize), 0..20), 1..4),
        red in prop::sample::select(&['X', 'A'][..]),
        form in 0..6,
        is_counted in any::<bool>(),
    ) {
        let lay_out = |cars: &Vec<(usize, bool, usize)>| {
            let mut cells = ['.'; 36];
            cells[12..14].fill(red);
            let mut letters = ('A'..='W').filter(|&letter| letter != red);
            for &(first, is_upright, length) in cars {
                let covered: Vec<_> = (0..length).map(|at| first + at * if is_upright { 6 } else { 1 }).collect();
                if covered.iter().all(|&cell| cells.get(cell) == Some(&'.')) && (is_upright || first % 6 + length <= 6) {
                    let letter = letters.next().unwrap();
                    for cell in covered { cells[cell] = letter; }
                }
            }
            cells.map(String::from)
        };
        let boards: Vec<_> = cars.iter().map(lay_out).collect();
        let rows = |board: &[String], separator| board.chunks(6).map(|row| row.join(separator)).collect::<Vec<_>>();
        let written = boards.iter().zip(1..).map(|(board, index)| match form {
            0 => format!("{index} {} 99", board.concat()),
            1 => format!("card{index},{}", board.concat()),
            2 => rows(board, "").join("\n"),
            3 => rows(board, " ").join("\n") + "\n",
            4 => rows(board, ",").join("\n"),
            _ => rows(board, "").join(" "),
        });
        let count = if is_counted { format!("{}\n", boards.len()) } else { "Puzzle\n".repeat(usize::from(form >= 2)) };
        let text = count + &written.collect::<Vec<_>>().join("\n");
        let expected: Vec<RushHour> = boards.iter().map(|board| board.concat().parse().unwrap()).collect();
        let read = Cases::new(text.as_bytes(), rush_hour::format()).read_all().map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(expected), "{}", text);
    }
}

#[test]
fn a_board_that_cannot_be_read_gets_its_cause() {
    for (text, message) in [
        ("7", "line 1 announces 7 cases, but the input ends after 0"),
        (
            "1 2 3 4 5 0",
            "line 1: the line has 6 tiles, which is neither a square board nor one row; write a rectangle in rows",
        ),
        ("1 2 3 4 5 0\n1 2 3 4 5 0", "line 1: the line has 6 tiles, which is neither a square board"),
        ("9 1 2 3 4 5 6 7 8 0", "the line has 10 tiles, which is neither a square board nor one row"),
        ("5 1 2 3 4 0 6 7 8 5", "the line has 10 tiles"),
        ("4 1 3\n7 2 6", "the board that begins on line 1 has no tile 0"),
        (
            "4 1 3\n7 2\n0 5 8",
            "line 2: the row has 2 tiles, but the unfinished board that begins on line 1 is 3 wide",
        ),
        ("4 1 3\n7 1 6\n0 5 8", "line 2: tile 1 is repeated"),
        ("5\n4 1 3\n7 2 6\n0 5 8", "line 1 announces 5 cases, but the input ends after 1"),
        ("start,goal\n867254301,123456780", "line 2: the line has more than one board"),
        ("Easy 12340578\nHard 413726580", "line 1: 'Easy' is not a number"),
        ("name,board\nEasy,\nHard,413726580", "line 2: 'Easy' is not a number"),
        ("x123,123x", "line 1: 'x123' is not a number"),
        ("1 867254301\n867254301 123456780", "line 2: the line is not an index or a name"),
        ("86725431,123456780", "line 1: the board is too large"),
        ("1 2 3 4 5 6 7 0 8 1", "line 1: the line has 10 tiles"),
        ("1,2,3;4,5;6,7,8,0", "the rows on this line differ in length"),
        ("1 2 3\n4 5 0\n7 8 6\n1 2 3\n4 5 0", "it is unclear where one board ends"),
        ("x12345677\n123456780", "line 1: tile 7 is repeated"),
    ] {
        let error = read_tiles(text).unwrap_err();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_board_is_the_same_however_its_rows_and_its_blank_are_shown() {
    for text in
        ["1 2 3\n4 5 6\n7 9 8", "1,2,3;4,5,6;7,X,8", "board = [[1,2,3],[4,5,6],[7,0,8]]", "17 123456708"]
    {
        assert_eq!(read_tiles(text), read_tiles("1 2 3 4 5 6 7 0 8"), "{text}");
    }
}

#[test]
fn a_stray_empty_line_does_not_end_a_board() {
    assert_eq!(read_tiles("1 2 3\n4 5 0\n\n7 8 6"), read_tiles("1 2 3 4 5 0 7 8 6"));
    let two = read_tiles("1 2 3\n4 5 0\n\n7 8 6\n1 2 3\n4 5 0").unwrap();
    assert_eq!(two, ["1 2 3\n4 5 .", "7 8 6\n1 2 3\n4 5 ."]);
}

#[test]
fn a_number_above_too_few_boards_on_one_line_is_their_count() {
    let board = "4 1 3 7 2 5 0 8 6\n";
    let count = |text: String| read_tiles(&text).map(|boards| boards.len());
    assert!(
        count(format!("3\n{board}{board}"))
            .unwrap_err()
            .contains("announces 3 cases, but the input ends after 2")
    );
    assert_eq!(count(format!("3\n{board}")), Ok(1));
    assert_eq!(count(format!("3\n{board}3\n{board}")), Ok(2));
    assert_eq!(count(format!("2\n3\n{board}{board}")), Ok(2));
    assert_eq!(count(format!("3\n{}", board.repeat(4))), Ok(4));
}

#[test]
fn a_board_with_spaces_for_its_empty_cells_is_no_title() {
    let board = "BB...C.D...C.DXX.C.E....FE.GG.F.....";
    let read =
        |text: String| Cases::new(text.as_bytes(), rush_hour::format()).read_all().map(|boards| boards.len());
    let spaced = board.replace('.', " ");
    let rows = |cell: &str, end: &str| {
        let row = |row: &[u8]| row.iter().map(|&c| char::from(c).to_string()).collect::<Vec<_>>().join(cell);
        spaced.as_bytes().chunks(6).map(row).collect::<Vec<_>>().join(end)
    };
    for first in [
        spaced.clone(),
        spaced.to_lowercase(),
        format!("easy {spaced}"),
        rows("", "\n"),
        rows(" ", "\n"),
        rows(",", "\n"),
        rows("", ","),
    ] {
        let error = read(format!("{first}\n{board}")).unwrap_err();
        assert_eq!(error.line, 1, "{first}: {error}");
    }
    for title in [
        "Easy",
        "board",
        "Card 1",
        "RUSH HOUR PUZZLES",
        "Puzzles 2024-01-15",
        "Good boards for a rainy afternoon",
    ] {
        assert_eq!(read(format!("{title}\n{board}")).unwrap(), 1, "{title}");
    }
}
