//! What a map knows of each cell: its terrain, its exits, and where jump points lie.
//!
//! A way is the place of a heading among the `STEPS`. Ways 0 to 3 are straight, and go clockwise from north. The diagonal `4 + way` lies between
//! that straight way and the next. Exits, and other sets of ways, have a bit for each.

use super::Heading::{East, North, South, West};

/// What a cell is. A step stays on one kind, and so do the two cells that a diagonal passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    Blocked,
    Ground,
    Water,
}

/// The upper half of this byte is the terrain. The lower has a bit for each straight way, which says whether that leads to a jump point
/// before it meets a wall. Most ways do not, and a search then need not walk them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u8);

impl Cell {
    pub(super) fn new(terrain: Terrain) -> Self {
        Self((terrain as u8) << 4)
    }

    pub(super) fn terrain(self) -> Terrain {
        [Terrain::Blocked, Terrain::Ground, Terrain::Water][usize::from(self.0 >> 4)]
    }

    /// Whether any of these straight `ways` leads to a jump point.
    #[inline]
    pub(super) fn leads_to_jump_point(self, ways: u8) -> bool {
        self.0 & ways != 0
    }

    /// Notes whether `way` leads to a jump point, which follows from the `next` cell that way. Both come with their exits.
    #[inline]
    fn mark(&mut self, exits: u8, way: usize, (next, next_exits): (Self, u8)) {
        self.0 |= exits & (next.0 | u8::from(is_jump_point(next_exits, way)) << way) & 1 << way;
    }
}

/// Whether a route that enters a cell with these `exits` by a straight `way` has just passed the end of a wall, on its right and on its left.
///
/// It has if it can step to that side, but not diagonally back on that side.
#[inline]
fn walls_passed(exits: u8, way: usize) -> [bool; 2] {
    let (right, back, left) = ((way + 1) % 4, (way + 2) % 4, (way + 3) % 4);
    [(right, 4 + right), (left, 4 + back)]
        .map(|(side, behind)| exits & (1 << side | 1 << behind) == 1 << side)
}

/// Whether a cell with these `exits` is a jump point for a route that enters it by a straight `way`.
#[inline]
pub(super) fn is_jump_point(exits: u8, way: usize) -> bool {
    let [on_right, on_left] = walls_passed(exits, way);
    on_right || on_left
}

/// The ways that such a route must try there, besides its own. Behind the end of a wall they are the step to that side and the diagonal that
/// leads on, since no route with an earlier diagonal step could get there.
#[inline]
pub(super) fn turns(exits: u8, way: usize) -> u8 {
    let ([on_right, on_left], right, left) =
        (walls_passed(exits, way).map(u8::from), (way + 1) % 4, (way + 3) % 4);
    (on_right * (1 << right | 1 << (4 + way))) | (on_left * (1 << left | 1 << (4 + left)))
}

/// The exits of `cells`, which must have no marks yet. They are put into the empty list `exits`.
#[allow(clippy::many_single_char_names, reason = "they are the points of the compass")]
pub(super) fn exits(cells: &[Cell], width: usize, mut exits: Vec<u8>) -> Vec<u8> {
    exits.reserve_exact(cells.len());
    // The row above, this one and the one below have a wall at each end. So the inner loop has no branch, and handles many cells at once.
    let wall = Cell::new(Terrain::Blocked);
    let mut rows = [(); 3].map(|()| vec![wall; width + 2]);
    rows[2][1..=width].copy_from_slice(&cells[..width]);
    for below in cells.chunks(width).skip(1).chain([&vec![wall; width][..]]) {
        rows.rotate_left(1);
        rows[2][1..=width].copy_from_slice(below);
        let [above, here, below] = rows.each_ref().map(|row| row.array_windows::<3>());
        exits.extend(above.zip(here).zip(below).map(|((&[nw, n, ne], &[w, own, e]), &[sw, s, se])| {
            let [n, e, s, w, ne, se, sw, nw] =
                [n, e, s, w, ne, se, sw, nw].map(|other| (other == own) & (own != wall));
            let ways = [n, e, s, w, n & ne & e, s & se & e, s & sw & w, n & nw & w];
            ways.iter().rev().fold(0, |bits, &is_open| bits << 1 | u8::from(is_open))
        }));
    }
    exits
}

/// Marks the ways that lead to a jump point. Each sweep goes against its way, so that a cell's mark follows from the next one's.
pub(super) fn mark_jumps(cells: &mut [Cell], exits: &[u8], width: usize) {
    let row = |y: usize| y * width..(y + 1) * width;
    let height = cells.len() / width;
    let mut mark_row = |y: usize, way: usize, next: usize| {
        let [cells, next_cells] = cells.get_disjoint_mut([row(y), row(next)]).expect("the rows differ");
        let next = next_cells.iter().copied().zip(exits[row(next)].iter().copied());
        cells
            .iter_mut()
            .zip(&exits[row(y)])
            .zip(next)
            .for_each(|((cell, &exits), next)| cell.mark(exits, way, next));
    };
    (1..height).for_each(|y| mark_row(y, North as usize, y - 1));
    (1..height).rev().for_each(|y| mark_row(y - 1, South as usize, y));
    // A cell at the edge has no exit beyond it, so it does not matter that the next in the list is on another row.
    let mark = |way| {
        move |next, (cell, &exits): (&mut Cell, &u8)| {
            cell.mark(exits, way, next);
            (*cell, exits)
        }
    };
    cells.iter_mut().zip(exits).rev().fold((Cell(0), 0), mark(East as usize));
    cells.iter_mut().zip(exits).fold((Cell(0), 0), mark(West as usize));
}
