//! Filling the pattern database of one group of tiles.
//!
//! This is a breadth-first search back from the goal. The other tiles slide for free, so a state is a
//! placing of the group's tiles and the region of free cells that holds the blank.

use std::mem;

use search_core::Reason;
use search_core::plumbing::LargeTable;
use web_time::Instant;

use super::Frame;

/// A layer is kept in bins by the cells of the last tiles. Neighbours of one bin's placings then lie
/// in a few short stretches of the tables, which stay in the cache.
const BIN_SHIFT: u32 = 12;

#[derive(Clone, Copy)]
struct Placing {
    /// The cell of each tile, in four bits.
    cells: u32,
    /// A bit for each cell.
    occupied: u16,
    region: u16,
}

/// For each placing of the tiles that belong in `homes`, the fewest slides of theirs that bring them there.
pub(super) fn fewest_slides(
    frame: &Frame,
    homes: &[usize],
    deadline: Option<Instant>,
) -> Result<LargeTable<u8>, Reason> {
    let neighbours: [u16; 16] = std::array::from_fn(|cell| neighbours(frame, cell));
    let regions = regions(frame, homes.len(), &neighbours)?;
    let mut slides = LargeTable::new(1 << (4 * homes.len()), u8::MAX)?;
    // For each placing, the cells where the blank has been.
    let mut seen = LargeTable::new(slides.len(), 0_u16)?;
    let mut layer = LargeTable::new((slides.len() >> BIN_SHIFT) + 1, Vec::new())?;
    let mut next = LargeTable::new(layer.len(), Vec::new())?;

    let cells = homes.iter().rev().fold(0, |cells, &home| cells << 4 | home as u32);
    let occupied = homes.iter().map(|home| 1 << home).sum();
    let region = regions[usize::from(occupied)][frame.solved.blank()];
    seen[cells as usize] = region;
    layer[0].push(Placing { cells, occupied, region });

    let mut depth = 0;
    while layer.iter().any(|bin| !bin.is_empty()) {
        let is_in_time =
            |bin: &&mut Vec<_>| bin.is_empty() || deadline.is_none_or(|end| Instant::now() < end);
        for placing in layer.iter_mut().take_while(is_in_time).flat_map(mem::take) {
            let fewest = &mut slides[placing.cells as usize];
            *fewest = depth.min(*fewest);
            // One word holds every tile's targets, so one loop runs over all the slides.
            let from = |tile: u32| placing.cells >> (4 * tile) & 15;
            let targets = |tile| u128::from(neighbours[from(tile) as usize] & placing.region) << (16 * tile);
            let mut slides_here: u128 = (0..homes.len() as u32).map(targets).sum();
            while slides_here != 0 {
                let (tile, to) = (slides_here.trailing_zeros() / 16, slides_here.trailing_zeros() % 16);
                slides_here &= slides_here - 1;
                let cells = placing.cells ^ (from(tile) ^ to) << (4 * tile);
                let marks = &mut seen[cells as usize];
                if *marks >> from(tile) & 1 == 0 {
                    let occupied = placing.occupied ^ (1 << from(tile) | 1 << to);
                    let region = regions[usize::from(occupied)][from(tile) as usize];
                    *marks |= region;
                    let bin = &mut next[(cells >> BIN_SHIFT) as usize];
                    bin.try_reserve(1).map_err(|_| Reason::Memory)?;
                    bin.push(Placing { cells, occupied, region });
                }
            }
        }
        if layer.iter().any(|bin| !bin.is_empty()) {
            return Err(Reason::Time);
        }
        mem::swap(&mut layer, &mut next);
        depth += 1;
    }
    Ok(slides)
}

fn neighbours(frame: &Frame, cell: usize) -> u16 {
    let apart = |other: usize| {
        (cell / frame.width).abs_diff(other / frame.width)
            + (cell % frame.width).abs_diff(other % frame.width)
    };
    (0..frame.cells).filter(|&other| apart(other) == 1).map(|other| 1 << other).sum()
}

/// For each set of `tiles` occupied cells and each other cell, the free cells connected to that one.
fn regions(frame: &Frame, tiles: usize, neighbours: &[u16; 16]) -> Result<LargeTable<[u16; 16]>, Reason> {
    let mut regions = LargeTable::new(1 << frame.cells, [0; 16])?;
    for (occupied, regions) in
        regions.iter_mut().enumerate().filter(|(occupied, _)| occupied.count_ones() as usize == tiles)
    {
        for (blank, region) in regions.iter_mut().enumerate() {
            let mut unvisited: u16 = 1 << blank;
            while unvisited != 0 {
                let cell = unvisited.trailing_zeros() as usize;
                *region |= 1 << cell;
                unvisited = (unvisited | neighbours[cell]) & !*region & !(occupied as u16);
            }
        }
    }
    Ok(regions)
}
