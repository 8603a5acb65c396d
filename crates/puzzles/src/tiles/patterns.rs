//! Additive pattern databases, after Korf and Felner (2002).
//!
//! The tiles are split into groups. A group's table holds, for every placing of its tiles, the fewest
//! slides of those tiles that bring them home. No slide counts in two tables, so the tables add up.

use std::collections::TryReserveError;
use std::fmt;

use rayon::prelude::*;

use super::frame::Cell;
use super::group_sweep::fewest_slides;
use super::sums::Fields;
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

pub(super) struct Patterns {
    groups: Vec<Group>,
    /// Each sums to the cells of all tiles, four bits a tile, group after group. A square board whose
    /// blank ends on a diagonal has a second view, mirrored in that, which is just as far from the goal.
    views: Vec<Fields>,
}

struct Group {
    /// Where the group's tiles begin in the sum of a view.
    shift: u32,
    /// Indexed by the cells of the group's tiles.
    slides: Vec<u8>,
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

    pub(super) fn build(frame: &Frame) -> Result<Self, TryReserveError> {
        let groups = groups(frame);
        let order = groups.concat();
        let field = |home: usize| order.iter().position(|&other| other == home).map(|field| 4 * field);
        let view = |turn: &dyn Fn(Cell) -> usize| {
            Fields::new(|cell, tile| {
                let here = turn(Cell { row: cell / frame.width, column: cell % frame.width });
                let field =
                    field(turn(frame.homes[tile])).filter(|_| cell < frame.cells && tile < frame.cells);
                field.map_or(0, |shift| (here as u64) << shift)
            })
        };
        let mut views = vec![view(&|cell| cell.row * frame.width + cell.column)];
        let (blank, last) = (frame.homes[0], frame.width - 1);
        if frame.width == frame.height && blank.row == blank.column {
            views.push(view(&|cell| cell.column * frame.width + cell.row));
        } else if frame.width == frame.height && blank.row + blank.column == last {
            views.push(view(&|cell| (last - cell.column) * frame.width + last - cell.row.min(last)));
        }
        let groups = groups.par_iter().map(|homes| {
            Ok(Group { shift: field(homes[0]).unwrap_or(0) as u32, slides: fewest_slides(frame, homes)? })
        });
        Ok(Self { groups: groups.collect::<Result<_, TryReserveError>>()?, views })
    }

    #[inline]
    pub(super) fn estimate(&self, board: Board) -> u64 {
        let sum = |cells: u64| {
            let slides =
                |group: &Group| group.slides[(cells >> group.shift) as usize & (group.slides.len() - 1)];
            self.groups.iter().map(|group| u64::from(slides(group))).sum()
        };
        self.views.iter().map(|view| sum(view.sum(board))).max().unwrap_or(0)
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
