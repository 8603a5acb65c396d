//! Additive pattern databases, after Korf and Felner (2002).
//!
//! The tiles are split into groups. A group's table holds, for every placing of its tiles, the fewest
//! slides of those tiles that bring them home. No slide counts in two tables, so the tables add up.

use std::fmt;

use rayon::prelude::*;

use super::frame::{Cell, PairTable};
use super::{Board, Frame, Goal};

const LARGEST_GROUP: usize = 6;
/// The group of each cell of a 4×4 goal with the blank first. Compact groups catch more conflicts.
const GROUPS_4X4: [usize; 16] = [2, 2, 2, 2, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1];

pub(super) struct Patterns {
    groups: Vec<Group>,
    /// Each sums to the cells of all tiles, four bits a tile, group after group. A square board has a
    /// second view, mirrored in the diagonal, which is just as far from the goal.
    views: Vec<PairTable<u64>>,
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

    pub(super) fn build(frame: &Frame) -> Self {
        let groups = groups(frame);
        let order = groups.concat();
        let field = |home: usize| order.iter().position(|&other| other == home).map(|field| 4 * field);
        let view = |turn: &dyn Fn(Cell) -> usize| {
            PairTable::new(|cell, tile| {
                let here = turn(Cell { row: cell / frame.width, column: cell % frame.width });
                let field =
                    field(turn(frame.homes[tile])).filter(|_| cell < frame.cells && tile < frame.cells);
                field.map_or(0, |shift| (here as u64) << shift)
            })
        };
        let mut views = vec![view(&|cell| cell.row * frame.width + cell.column)];
        if frame.width == frame.height {
            views.push(view(&|cell| cell.column * frame.width + cell.row));
        }
        let groups = groups.par_iter().map(|homes| Group {
            shift: field(homes[0]).unwrap_or(0) as u32,
            slides: Sweep::new(frame, homes.len()).run(homes, frame.solved.blank()),
        });
        Self { groups: groups.collect(), views }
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
    let mut order: Vec<usize> = (1..cells).collect();
    match (width, height) {
        (4, 4) => order.sort_by_key(|&cell| GROUPS_4X4[cell]),
        // Other boards are cut into slices from the end that is far from the blank.
        _ if width > height => order.sort_by_key(|&cell| std::cmp::Reverse((cell % width, cell))),
        _ => order.reverse(),
    }
    let turned = |&cell: &usize| if frame.goal == Goal::BlankFirst { cell } else { cells - 1 - cell };
    order.chunks(LARGEST_GROUP).map(|group| group.iter().map(turned).collect()).collect()
}

/// A breadth-first search back from the goal, over placings of one group and the region of free cells
/// that holds the blank. The other tiles slide for free, so the blank is anywhere in its region.
struct Sweep {
    tiles: usize,
    width: usize,
    board: u32,
    /// The cells that are not in the first column, and those not in the last.
    not_first: u32,
    not_last: u32,
}

#[derive(Clone, Copy)]
struct Placing {
    /// The cell of each tile, in four bits.
    cells: u32,
    occupied: u16,
    region: u16,
}

impl Sweep {
    fn new(frame: &Frame, tiles: usize) -> Self {
        let cells_where = |wanted: &dyn Fn(usize) -> bool| {
            (0..frame.cells).filter(|&cell| wanted(cell % frame.width)).map(|cell| 1 << cell).sum()
        };
        Self {
            tiles,
            width: frame.width,
            board: cells_where(&|_| true),
            not_first: cells_where(&|column| column != 0),
            not_last: cells_where(&|column| column + 1 != frame.width),
        }
    }

    fn run(&self, homes: &[usize], blank: usize) -> Vec<u8> {
        let mut slides = vec![u8::MAX; 1 << (4 * self.tiles)];
        // For each placing, the cells where the blank has been.
        let mut seen = vec![0_u16; slides.len()];
        let cells = homes.iter().rev().fold(0, |cells, &home| cells << 4 | home as u32);
        let occupied = homes.iter().map(|home| 1 << home).sum();
        let mut layer = vec![Placing { cells, occupied, region: self.region(occupied, blank as u32) }];
        (slides[cells as usize], seen[cells as usize]) = (0, layer[0].region);
        for depth in 1.. {
            let mut next = Vec::new();
            for placing in &layer {
                for tile in 0..self.tiles {
                    let from = placing.cells >> (4 * tile) & 15;
                    let mut targets = self.around(1 << from) & u32::from(placing.region);
                    while targets != 0 {
                        let to = targets.trailing_zeros();
                        targets &= targets - 1;
                        let cells = placing.cells ^ (from ^ to) << (4 * tile);
                        let marks = &mut seen[cells as usize];
                        if *marks >> from & 1 == 0 {
                            let occupied = placing.occupied ^ (1 << from | 1 << to);
                            let region = self.region(occupied, from);
                            if *marks == 0 {
                                slides[cells as usize] = depth;
                            }
                            *marks |= region;
                            next.push(Placing { cells, occupied, region });
                        }
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        slides
    }

    #[inline(always)]
    fn around(&self, cells: u32) -> u32 {
        (cells << 1 & self.not_first)
            | (cells >> 1 & self.not_last)
            | cells << self.width
            | cells >> self.width
    }

    /// The free cells connected to `blank`.
    #[inline(always)]
    fn region(&self, occupied: u16, blank: u32) -> u16 {
        let free = self.board & !u32::from(occupied);
        let mut region = 1 << blank;
        loop {
            let grown = region | (self.around(region) & free);
            if grown == region {
                return region as u16;
            }
            region = grown;
        }
    }
}
