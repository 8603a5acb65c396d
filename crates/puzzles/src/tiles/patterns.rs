//! Additive pattern databases, after Korf and Felner (2002).
//!
//! The tiles are split into groups. A group's table holds, for every placing of its tiles, the fewest
//! slides of those tiles that bring them home. No slide counts in two tables, so the tables add up.

use std::fmt;

use search_core::Reason;
use search_core::plumbing::{LargeTable, share_out};
use web_time::Instant;

use super::frame::Cell;
use super::group_sweep::fewest_slides;
use super::sums::{Fields, Views};
use super::{Board, Frame};

const LARGEST_GROUP: usize = 6;
/// The group of each cell of a 4×4 goal with the blank first. With the blank's corner inside one
/// group, searches expand a third of the states that they do with its row as the small group.
#[rustfmt::skip]
const GROUPS_4X4: [usize; 16] = [
    0, 0, 1, 1,
    0, 0, 1, 1,
    0, 0, 1, 1,
    0, 2, 2, 2,
];

/// Fifteen tiles make three groups. A smaller board has empty ones.
const GROUPS: usize = 3;

pub(super) struct Patterns {
    /// Each is indexed by the cells of its group's tiles.
    slides: [LargeTable<u8>; GROUPS],
    /// Each view sums to the cells of all tiles, four bits a tile, group after group. On a square board whose
    /// blank ends on a diagonal the second is mirrored in that, which is just as far from the goal.
    views: Fields,
    /// The tiles, group after group.
    #[cfg(feature = "raw-tables")]
    tiles: Vec<u8>,
}

/// One of a board's pattern databases.
#[cfg(feature = "raw-tables")]
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// The tiles that it knows.
    pub tiles: &'a [u8],
    /// The fewest slides of theirs that bring them home, indexed by their cells: four bits each, first tile lowest.
    pub slides: &'a [u8],
}

impl Patterns {
    /// The memory that the tables keep.
    pub(super) fn bytes(frame: &Frame) -> usize {
        groups(frame).iter().map(|homes| 1 << (4 * homes.len())).sum()
    }

    /// A bound on the memory that building them takes: marks and two frontiers beside each table.
    pub(super) fn bytes_to_build(frame: &Frame) -> usize {
        Self::bytes(frame) * 5
    }

    /// The placings of all groups, each of which building them expands about once.
    pub(super) fn placings(frame: &Frame) -> u64 {
        groups(frame)
            .iter()
            .map(|homes| (0..homes.len()).map(|taken| (frame.cells - taken) as u64).product::<u64>())
            .sum()
    }

    pub(super) fn build(frame: &Frame, deadline: Option<Instant>) -> Result<Self, Reason> {
        let groups = groups(frame);
        let order = groups.concat();
        let (blank, width, last) = (frame.homes[0], frame.width, frame.width - 1);
        let plain = |cell: Cell| cell.row * width + cell.column;
        let mirrored = |cell: Cell| match width == frame.height {
            true if blank.row == blank.column => cell.column * width + cell.row,
            true if blank.row + blank.column == last => {
                (last - cell.column) * width + last - cell.row.min(last)
            }
            _ => plain(cell),
        };
        let views = Fields::new(|cell, tile| {
            let term = |view: &dyn Fn(Cell) -> usize| {
                let field = order.iter().position(|&home| home == view(frame.homes[tile]));
                let field = field.filter(|_| cell < frame.cells && tile < frame.cells);
                field.map_or(0, |field| {
                    (view(Cell { row: cell / width, column: cell % width }) as u64) << (4 * field)
                })
            };
            Views([term(&plain), term(&mirrored)])
        });
        let mut slides = <[LargeTable<u8>; GROUPS]>::default();
        let table = |group: usize| {
            groups
                .get(group)
                .map_or_else(|| LargeTable::new(1, 0), |homes| fewest_slides(frame, homes, deadline))
        };
        for (place, table) in slides.iter_mut().zip(share_out(GROUPS, table)) {
            *place = table?;
        }
        Ok(Self {
            slides,
            views,
            #[cfg(feature = "raw-tables")]
            tiles: order.iter().map(|&home| frame.solved.tile(home)).collect(),
        })
    }

    #[cfg(feature = "raw-tables")]
    pub(super) fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.tiles.chunks(LARGEST_GROUP).zip(&self.slides).map(|(tiles, slides)| Group { tiles, slides })
    }

    #[inline(always)]
    pub(super) fn estimate(&self, board: Board) -> u64 {
        let sum = |cells: u64| -> u64 {
            let slides = |(group, slides): (usize, &LargeTable<u8>)| {
                u64::from(slides[(cells >> (4 * LARGEST_GROUP * group)) as usize & (slides.len() - 1)])
            };
            self.slides.iter().enumerate().map(slides).sum()
        };
        let Views([plain, mirrored]) = self.views.sum(board);
        sum(plain).max(sum(mirrored))
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").finish_non_exhaustive()
    }
}

/// The home cells of each group.
fn groups(frame: &Frame) -> Vec<Vec<usize>> {
    let Frame { width, height, cells, .. } = *frame;
    let mut order: Vec<usize> = (0..cells).collect();
    match (width, height) {
        (4, 4) => order.sort_by_key(|&cell| GROUPS_4X4[cell]),
        // Other boards are cut into slices from the end that is far from the blank.
        _ if width > height => order.sort_by_key(|&cell| std::cmp::Reverse((cell % width, cell))),
        _ => order.reverse(),
    }
    // That order is for a blank in the top left corner, so it is flipped to the corner nearest the blank.
    let (blank, flip) = (
        frame.homes[0],
        |at: usize, blank: usize, side: usize| if 2 * blank < side { at } else { side - 1 - at },
    );
    let flipped =
        |cell: usize| flip(cell / width, blank.row, height) * width + flip(cell % width, blank.column, width);
    let homes: Vec<usize> =
        order.into_iter().map(flipped).filter(|&cell| cell != frame.solved.blank()).collect();
    homes.chunks(LARGEST_GROUP).map(<[usize]>::to_vec).collect()
}
