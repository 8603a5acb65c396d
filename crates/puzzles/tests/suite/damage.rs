//! Random cases in every form, with other columns, and then with one cell or line lost or doubled.
//!
//! A careful person reads each cell of a case that is still there, and no other cell. So that is what the reader
//! must give, unless it refuses, or gives the cases as they were before the damage.

use judge_io::{Cases, Format, LetteredBoards, Notation, NumberedBoards, Numbers};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzles::graph::{self, AnyGraph, Options};
use puzzles::rush_hour::RushHour;
use search_core::{Problem, Reverse};

#[derive(Clone, Debug)]
enum Cell {
    /// With its place among the cells of its case that are on this line.
    Data(usize, String),
    Other(String),
}

type Lines = Vec<Vec<Cell>>;

fn data(cells: &[String]) -> Vec<Cell> {
    cells.iter().cloned().enumerate().map(|(place, cell)| Cell::Data(place, cell)).collect()
}

fn other(cells: &str) -> Vec<Cell> {
    cells.split(' ').map(|cell| Cell::Other(cell.to_owned())).collect()
}

fn text(lines: &Lines, separator: &str) -> String {
    let cell = |(Cell::Data(_, text) | Cell::Other(text)): &Cell| text.clone();
    lines.iter().map(|line| line.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n").collect()
}

fn careful(lines: &Lines) -> Vec<String> {
    let of_line = |line: &Vec<Cell>| {
        let mut cells: Vec<_> = line
            .iter()
            .filter_map(|cell| if let Cell::Data(at, text) = cell { Some((*at, text.clone())) } else { None })
            .collect();
        cells.sort_by_key(|cell| cell.0);
        cells.into_iter().map(|cell| cell.1)
    };
    lines.iter().flat_map(of_line).collect()
}

/// Each way to lose or double one cell or line.
fn damaged(lines: &Lines) -> Vec<Lines> {
    fn slips<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
        (0..items.len()).flat_map(|at| {
            [[&items[..at], &items[at + 1..]].concat(), [&items[..=at], &items[at..]].concat()]
        })
    }
    let in_line =
        |at: usize| slips(&lines[at]).map(move |line| [&lines[..at], &[line], &lines[at + 1..]].concat());
    slips(lines).chain((0..lines.len()).flat_map(in_line)).collect()
}

/// `read` gives the cells of the cases. `excused` knows damage that leaves a flawless file of other cases.
fn assert_careful(
    lines: &Lines,
    separator: &str,
    read: impl Fn(&str) -> Option<Vec<String>>,
    excused: impl Fn(&Lines, &[String]) -> bool,
) -> Result<(), TestCaseError> {
    let whole = text(lines, separator);
    prop_assert_eq!(read(&whole), Some(careful(lines)), "{}", whole);
    for damaged in damaged(lines) {
        let text = text(&damaged, separator);
        if let Some(cells) = read(&text) {
            let is_right = cells == careful(&damaged) || cells == careful(lines) || excused(&damaged, &cells);
            prop_assert!(is_right, "{whole}became\n{text}and was read as {cells:?}");
        }
    }
    Ok(())
}

/// Whether `cells` are all that the file has, below any lines of words.
fn are_all(lines: &Lines, cells: &[String]) -> bool {
    let text = text(lines, " ");
    text.lines()
        .skip_while(|line| line.starts_with(char::is_alphabetic))
        .flat_map(str::split_whitespace)
        .eq(cells)
}

fn cells_of(format: impl Format<Case = Vec<String>>, text: &str) -> Option<Vec<String>> {
    Cases::new(text.as_bytes(), format).read_all().ok().map(|cases| cases.concat())
}

fn strings<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// The forms that every puzzle has, for a case on one line.
fn one_line(form: usize, index: usize, case: &[String]) -> Vec<Cell> {
    let label = [String::new(), index.to_string(), format!("{index}:"), format!("case{index}")];
    [if form == 0 { Vec::new() } else { other(&label[form]) }, data(case)].concat()
}

fn separator() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&[" ", ",", ", ", ";", "\t"][..])
}

fn count(is_counted: bool, cases: usize) -> Lines {
    is_counted.then(|| other(&cases.to_string())).into_iter().collect()
}

proptest! {
    #![proptest_config(Config { cases: 250, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

    #[test]
    fn numbers(cases in prop::collection::vec([0..12_u64, 0..12, 0..12], 2..5), form in 0..9_usize, separator in separator(), is_counted in any::<bool>()) {
        let heading = ["", "", "", "", "", "A B C", "id A B C steps", "C A B", "name C note A B"][form];
        let mut lines = if form < 5 { count(is_counted, cases.len()) } else { vec![other(heading)] };
        for (case, index) in cases.iter().map(|case| strings(case)).zip(1..) {
            let [a, b, c]: [Cell; 3] = data(&case).try_into().unwrap();
            let extra = |text: &str| Cell::Other(format!("{text}{index}"));
            match form {
                0..4 => lines.push(one_line(form, index, &case)),
                4 => lines.extend(case.chunks(1).map(data)),
                5 => lines.push(vec![a, b, c]),
                6 => lines.push(vec![extra(""), a, b, c, extra("1")]),
                7 => lines.push(vec![c, a, b]),
                _ => lines.push(vec![extra("n"), c, extra("see"), a, b]),
            }
        }
        let read = |text: &str| cells_of(Numbers::infallible(["A", "B", "C"], |case| strings(&case)), text);
        // Without its heading a table is in the usual order, and a number on a line of its own may be a count.
        let excused = |damaged: &Lines, cells: &[String]| {
            let as_counted = || are_all(&damaged[1..].to_vec(), cells) && text(&damaged[..1].to_vec(), "").trim() == (cells.len() / 3).to_string();
            (form == 7 && damaged.len() == cases.len() && are_all(damaged, cells)) || (form == 4 && (are_all(damaged, cells) || as_counted()))
        };
        assert_careful(&lines, separator, read, excused)?;
    }

    #[test]
    fn tiles(
        (width, boards) in (3..5_usize).prop_flat_map(|width| {
            (Just(width), prop::collection::vec(Just((0..width * width).collect::<Vec<_>>()).prop_shuffle(), 2..4))
        }),
        form in 0..8_usize,
        separator in separator(),
        is_counted in any::<bool>(),
    ) {
        let mut lines = count(is_counted, boards.len());
        for (board, index) in boards.iter().map(|board| strings(board)).zip(1..) {
            match form {
                0..4 => lines.push(one_line(form, index, &board)),
                4 => lines.push(other(&width.to_string())),
                5 => lines.push(other(&format!("{width} {width}"))),
                6 => lines.push(Vec::new()),
                _ => {}
            }
            lines.extend(board.chunks(width).filter(|_| form >= 4).map(data));
        }
        let read = |text: &str| cells_of(NumberedBoards::new(25, None, |tiles, _| Ok::<_, String>(strings(tiles))), text);
        assert_careful(&lines, separator, read, |_, _| false)?;
        // An answer after each board is never taken for a tile.
        let answered: Lines = boards.iter().map(|board| [data(&strings(board)), other(&board[0].to_string())].concat()).collect();
        prop_assert!(read(&text(&answered, separator)).is_none() || boards[0][0] + 1 == boards[1][0] && boards[0][0] < 2);
    }

    #[test]
    fn rush_hour(
        boards in prop::collection::vec(prop::sample::select(&[
            "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.", "oBBBooooooooAAoCoooooCoooooDoooooDoo",
        ][..]), 2..4),
        form in 0..8_usize,
        separator in separator(),
        is_counted in any::<bool>(),
    ) {
        let mut lines = count(is_counted, boards.len());
        for (board, index) in boards.iter().zip(1..) {
            let letters = strings(&board.chars().collect::<Vec<_>>());
            let rows: Vec<String> = letters.chunks(6).map(<[String]>::concat).collect();
            match form {
                0..4 => lines.push(one_line(form, index, &[letters.concat()])),
                4 => lines.push([other("51"), data(&[letters.concat()]), other("4780")].concat()),
                5 => lines.push(data(&rows)),
                6 => lines.extend(rows.chunks(1).map(data)),
                _ => lines.extend(letters.chunks(6).map(data)),
            }
        }
        let length = [36, 6, 6, 1][form.max(4) - 4];
        let cut = |board: &str| board.parse::<RushHour>().map(|_| board.as_bytes().chunks(length).map(|cell| String::from_utf8_lossy(cell).into_owned()).collect());
        assert_careful(&lines, separator, |text| cells_of(LetteredBoards::new(6, 6, cut), text), |_, _| false)?;
    }

    #[test]
    fn edges(costs in prop::collection::vec(1..99_u64, 3..20), form in 0..6_usize, separator in separator(), is_named in any::<bool>()) {
        let name = |node: usize| if is_named { format!("town{}", char::from(b'a' + node as u8)) } else { (node + 100).to_string() };
        let heading = ["", "", "from to km", "u v w", "id weight target source", "from to note km"][form];
        let mut lines: Lines = (form >= 2).then(|| other(heading)).into_iter().collect();
        for (node, cost) in costs.iter().enumerate() {
            // A ring, so that each node has two edges.
            let [from, to, cost]: [Cell; 3] = data(&[name(node), name((node + 1) % costs.len()), cost.to_string()]).try_into().unwrap();
            lines.push(match form {
                0 => vec![from, to],
                1..4 => vec![from, to, cost],
                4 => vec![Cell::Other(node.to_string()), cost, to, from],
                _ => vec![from, to, Cell::Other("steep".to_owned()), cost],
            });
        }
        let read = |text: &str| {
            let AnyGraph::Whole(graph) = AnyGraph::read(text.as_bytes(), Options::default()).ok()? else { return None };
            let mut cells = Vec::new();
            for (from, trip) in (0..costs.len()).map(name).filter_map(|from| Some((from.clone(), graph.trip(&from, &from).ok()?))) {
                let start = trip.starts().into_iter().next().unwrap();
                trip.successors(&start, |hop, _| {
                    cells.extend([from.clone(), hop.to_string(), trip.cost(&start, &hop).to_string()].into_iter().take(if form == 0 { 2 } else { 3 }));
                });
            }
            Some(cells)
        };
        assert_careful(&lines, separator, read, |_, _| false)?;

        // The edges' ends serve as cases too.
        let Ok(AnyGraph::Whole(graph)) = AnyGraph::read(text(&lines, separator).as_bytes(), Options::default()) else { panic!() };
        let as_case = |cell: &Cell| if let Cell::Data(2, cost) = cell { Cell::Other(cost.clone()) } else { cell.clone() };
        let cases: Lines = lines.iter().map(|line| line.iter().map(as_case).collect()).collect();
        let read = |text: &str| {
            let trips = Cases::new(text.as_bytes(), graph::format(&graph)).read_all().ok()?;
            Some(trips.iter().flat_map(|trip| trip.starts().into_iter().chain(trip.goals()).map(|node| trip.caption(&node))).collect())
        };
        if [0, 2, 4, 5].contains(&form) {
            assert_careful(&cases, separator, read, |_, _| false)?;
        }
    }
}
