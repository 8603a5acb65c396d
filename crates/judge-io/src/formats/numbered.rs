//! The format of puzzles whose case is a board of numbered tiles.

use super::grammar::{Grammar, Layout, ready_format};
use crate::cells::whole_number;
use crate::{Cause, Cells, Format, Heading, Lull};

/// What people write for the blank, beside 0.
const BLANKS: [char; 7] = ['x', 'X', '_', '.', '*', '-', '□'];
/// A longer line is never one row of a board.
const WIDEST: usize = 8;
/// No more lines than this are held back to see where a board ends.
const LOOKAHEAD: usize = 64;
const EXPECTED: &str = "a board on one line or in rows, with 0 for the blank";

/// Rectangles that hold each number from 0 up once, on one line or in rows.
///
/// The blank is 0, `x`, `_`, `.`, `*` or `-`, or the highest number of a square from 3×3 up that has no other.
/// Single digits need no separators, as in `867254301`. A count of cases may come first, a line with its size may
/// come before a board, and a board on one line may follow an index or a name. Such a board is square, unless a width
/// is given or the line shows its rows.
pub struct NumberedBoards<B> {
    grammar: Grammar<Boards>,
    build: B,
}

opaque_debug!([B] NumberedBoards<B>);

#[derive(Clone)]
struct Boards {
    most_cells: usize,
    width: Option<usize>,
    /// The lines that have not been given out as boards.
    lines: Vec<Line>,
    /// Whether a board so far has been in rows, or has had a line with its size.
    has_tall_board: bool,
}

#[derive(Clone)]
struct Line {
    tiles: Vec<u64>,
    /// The length of its rows, if it shows several.
    width: Option<usize>,
    /// The two sides, if it could be the size of a board.
    sides: Option<[usize; 2]>,
    number: u64,
}

#[derive(PartialEq)]
struct Board {
    tiles: Vec<u64>,
    width: usize,
    began: u64,
}

/// What some lines make, taken as one board.
struct Progress {
    /// The board, or why it is not whole.
    board: Result<Board, Cause>,
    can_grow: bool,
}

impl<B> NumberedBoards<B> {
    /// `build` gets the tiles row by row, at most `most_cells` of them, and the width. It turns them into
    /// a case or refuses them.
    pub fn new<C, E>(most_cells: usize, width: Option<usize>, build: B) -> Self
    where
        B: Fn(&[u64], usize) -> Result<C, E>,
    {
        Self {
            grammar: Grammar::new(Boards { most_cells, width, lines: Vec::new(), has_tall_board: false }),
            build,
        }
    }
}

ready_format!([] NumberedBoards<B>, (&[u64], usize), |build, board| {
    build(&board.tiles, board.width).map_err(|error| Cause::case(error).at(board.began))
});

fn is_tiles(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || BLANKS.contains(&c))
}

/// Whether `word` is a 3×3 board without separators, or one with a slip in it.
fn is_like_board(word: &str) -> bool {
    word.len() == 9 && word.chars().filter(char::is_ascii_digit).count() >= 8
}

/// The least number that `tiles` lack, of those that they should hold.
fn missing(tiles: &[u64]) -> Option<u64> {
    (0..tiles.len() as u64).find(|tile| !tiles.contains(tile))
}

impl Line {
    fn of(cells: Cells) -> Result<Self, Cause> {
        fn words(cell: &str) -> Vec<&str> {
            cell.split([' ', ',', '\t']).filter(|word| !word.is_empty()).collect()
        }
        let tile =
            |word: &str| if word.chars().all(|c| BLANKS.contains(&c)) { Ok(0) } else { whole_number(word) };
        // Rows are in brackets, or are cells of several tiles, as in `1,2;3,0`.
        let rows: Vec<Vec<&str>> = if cells.words().any(|cell| words(cell).len() > 1) {
            cells.words().map(words).collect()
        } else {
            cells.groups().map(|row| row.words().collect()).collect()
        };
        let all = rows.concat();
        let tiles: Vec<u64> = match all[..] {
            [word] if is_tiles(word) => word.chars().map(|c| c.to_digit(10).map_or(0, u64::from)).collect(),
            _ if all.iter().filter(|word| is_like_board(word)).count() > 1 => {
                return Err(Cause::SeveralBoards);
            }
            _ if rows.iter().any(|row| row.len() != rows[0].len()) => return Err(Cause::UnevenRows),
            _ => all.iter().copied().map(tile).collect::<Result<_, _>>()?,
        };
        let is_size = tiles.len() == all.len()
            && (1..=2).contains(&all.len())
            && tiles.iter().all(|side| (2..100).contains(side));
        let sides = is_size.then(|| [tiles[0], tiles[tiles.len() - 1]].map(|side| side as usize));
        Ok(Self { tiles, width: (rows.len() > 1).then(|| rows[0].len()), sides, number: cells.line() })
    }
}

impl Boards {
    /// `lines` as one board, whose first line may be its size.
    fn progress(&self, lines: &[Line]) -> Result<Progress, Cause> {
        let sides = lines[0].sides.filter(|[height, width]| height * width <= self.most_cells);
        let bare = self.rows(lines, None);
        let Some(sides) = sides else { return bare };
        let sized = match lines {
            [size] => Ok(Progress {
                board: Err(Cause::CutShort { began: size.number, expected: EXPECTED.to_owned() }),
                can_grow: true,
            }),
            _ => self.rows(&lines[1..], Some(sides)),
        };
        match (bare, sized) {
            (Ok(bare), Ok(sized)) => {
                Ok(Progress { board: sized.board.or(bare.board), can_grow: bare.can_grow || sized.can_grow })
            }
            (Ok(bare), Err(_)) => Ok(bare),
            (Err(_), sized) => sized,
        }
    }

    fn rows(&self, lines: &[Line], sides: Option<[usize; 2]>) -> Result<Progress, Cause> {
        let (first, most) = (&lines[0], self.most_cells);
        let (found, began) = (first.tiles.len(), first.number);
        if found > most {
            return Err(Cause::LargeBoard { most });
        }
        let told = first.width.or(self.width).or(sides.map(|[_, width]| width));
        let across = told.unwrap_or(found.isqrt());
        let is_one_line = lines.len() == 1
            && across >= 2
            && if told.is_some() {
                found >= 2 * across && found.is_multiple_of(across)
            } else {
                found == across * across
            };
        let is_row = (2..=WIDEST).contains(&found)
            && first.width.is_none()
            && self.width.is_none_or(|width| width == found);
        if !is_one_line && !is_row {
            return Err(told.map_or(Cause::NotSquare { found }, |width| Cause::NotRows { found, width }));
        }
        if !is_one_line && lines.len() > 1 && missing(&first.tiles).is_none() && lines[1].tiles.contains(&0) {
            return Err(Cause::NotSquare { found }.at(began));
        } else if let Some(line) = lines.iter().find(|line| line.tiles.len() != found) {
            return Err(Cause::RowLength { found: line.tiles.len(), width: found, began });
        }
        let mut tiles: Vec<u64> = lines.iter().flat_map(|line| &line.tiles).copied().collect();
        let (count, width) = (tiles.len(), if is_one_line { across } else { found });
        if let Some(at) = (0..count).find(|&at| tiles[..at].contains(&tiles[at])) {
            return Err(Cause::RepeatedTile { tile: tiles[at], began });
        } else if count > most || tiles.iter().any(|&tile| tile > most as u64) {
            return Err(Cause::LargeBoard { most });
        }
        let wanted = sides.map(|[height, width]| height * width);
        if let Some(sides) = sides.filter(|sides| {
            !sides.contains(&width) || Some(count) > wanted || (!is_row && Some(count) < wanted)
        }) {
            return Err(Cause::WrongSize { sides });
        }
        if width > 2 && count == width * width && !tiles.contains(&0) {
            tiles.iter_mut().filter(|tile| **tile == count as u64).for_each(|blank| *blank = 0);
        }
        let can_grow = is_row && count + found <= wanted.unwrap_or(most);
        let board = match missing(&tiles) {
            Some(tile) => Err(Cause::MissingTile { tile, began }),
            None if count == width => Err(Cause::NotSquare { found }),
            None if Some(count) < wanted => Err(Cause::CutShort { began, expected: EXPECTED.to_owned() }),
            None => Ok(Board { tiles, width, began }),
        };
        match board {
            Err(cause) if !can_grow => Err(cause),
            board => Ok(Progress { board, can_grow }),
        }
    }

    /// The lines at which a board that begins at `start` can end, and what all the lines from there make.
    fn ends(&self, start: usize) -> (Vec<usize>, Result<Progress, Cause>) {
        let (mut ends, mut end) = (Vec::new(), start);
        loop {
            end += 1;
            let progress = self.progress(&self.lines[start..end]);
            ends.extend(progress.as_ref().is_ok_and(|progress| progress.board.is_ok()).then_some(end));
            if end == self.lines.len() || progress.is_err() {
                return (ends, progress);
            }
        }
    }

    /// How many lines the first board has, once that is known. It must end where no later board is left unfinished.
    fn cut(&self, has_ended: bool) -> Result<Option<usize>, Cause> {
        let count = self.lines.len();
        let mut starts: Vec<_> = (0..count).map(|start| self.ends(start)).collect();
        let is_open =
            |progress: &Result<Progress, _>| !has_ended && progress.as_ref().is_ok_and(|rest| rest.can_grow);
        let mut can_begin = vec![true; count + 1];
        for (start, (ends, rest)) in starts.iter().enumerate().rev() {
            can_begin[start] = is_open(rest) || ends.iter().any(|&end| can_begin[end]);
        }
        let ends: Vec<usize> = starts[0].0.iter().copied().filter(|&end| can_begin[end]).collect();
        let only = |suits: &dyn Fn(usize) -> bool| {
            let mut suited = ends.iter().copied().filter(|&end| suits(end));
            suited.next().filter(|_| suited.next().is_none())
        };
        match ends[..] {
            _ if is_open(&starts[0].1) => Ok(None),
            [end] => Ok(Some(end)),
            [] => {
                let mut start = 0;
                while let Some(&end) = starts[start].0.last() {
                    start = end;
                }
                Err(starts
                    .swap_remove(start)
                    .1
                    .and_then(|rest| rest.board)
                    .err()
                    .unwrap_or(Cause::UnclearBoundary))
            }
            _ if !has_ended && count < LOOKAHEAD => Ok(None),
            _ => only(&|end| end == count || self.lines[end].number > self.lines[end - 1].number + 1)
                .or_else(|| only(&|end| starts.get(end).is_some_and(|(next, _)| next.contains(&(2 * end)))))
                .map(Some)
                .ok_or(Cause::UnclearBoundary),
        }
    }

    fn give_out(&mut self, has_ended: bool, cases: &mut Vec<Board>) -> Result<(), Cause> {
        while !self.lines.is_empty()
            && let Some(end) = self.cut(has_ended)?
        {
            cases.push(self.progress(&self.lines[..end])?.board?);
            self.lines.drain(..end);
            self.has_tall_board |= end > 1;
        }
        Ok(())
    }
}

impl Format for Boards {
    type Case = Board;

    fn expected(&self) -> String {
        EXPECTED.to_owned()
    }

    /// A row may begin with an `x` for the blank, and a board may follow a name.
    fn skips(&mut self, heading: &Heading) -> bool {
        // A board that has lost or gained a digit has more different ones than a date.
        let is_damaged =
            |word: &str| is_tiles(word) && ('0'..='9').filter(|&digit| word.contains(digit)).count() >= 7;
        !(heading.words().all(is_tiles)
            || heading.words().any(|word| is_like_board(word) || is_damaged(word)))
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<Board>) -> Result<(), Cause> {
        self.lines.push(Line::of(cells)?);
        self.give_out(false, cases)
    }

    /// At a terminal a whole board ends at once, unless it is in rows and wider than high.
    fn settle(&mut self, lull: Lull, cases: &mut Vec<Board>) -> Result<(), Cause> {
        let typed = (!self.lines.is_empty()).then(|| self.progress(&self.lines).and_then(|all| all.board));
        let is_over = match (lull, typed) {
            (Lull::End, _) | (Lull::TypedBlankLine, Some(Ok(_))) => true,
            (Lull::TypedLine, Some(Ok(board))) => board.tiles.len() >= board.width * board.width,
            _ => false,
        };
        if is_over { self.give_out(true, cases) } else { Ok(()) }
    }
}

impl Layout for Boards {
    /// It is neither a blank nor a board without separators, whole or damaged.
    fn can_spare_first(&self, cells: Cells) -> bool {
        let (first, rest) = (cells.first(), cells.words().skip(1));
        let is_like_next =
            rest.len() == 1 && first.len() >= 4 && rest.map(str::len).all(|next| first.len() + 1 >= next);
        let is_board = is_like_board(first) || (is_tiles(first) && (first.len() >= 8 || is_like_next));
        !(is_board || first.chars().all(|c| BLANKS.contains(&c)))
    }

    fn needs_no_size(&self) -> bool {
        !self.has_tall_board && self.lines.is_empty()
    }

    fn may_be_misshapen(&self, cells: Cells) -> bool {
        Line::of(cells)
            .is_ok_and(|line| line.tiles.len() <= self.most_cells + 1 && missing(&line.tiles).is_none())
    }
}
