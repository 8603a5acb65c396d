//! A hand-written IDA* for the 15-puzzle with the blank first, on the same pattern databases as ours.
//!
//! It moves tiles in place, carries the tables' keys and values from state to state so that a slide costs one
//! lookup, begins the lookups of all children together, and skips the mirrored one once over the bound.

use puzzles::tiles::{Group, Tiles};
use search_core::Problem;

/// The neighbours of each cell, in our order of slides, and how many they are.
const NEIGHBOURS: [([usize; 4], usize); 16] = {
    let (mut all, mut cell) = ([([0; 4], 0); 16], 0_usize);
    while cell < 16 {
        let (others, mut side) = ([cell.wrapping_sub(4), cell.wrapping_sub(1), cell + 1, cell + 4], 0);
        while side < 4 {
            if others[side] < 16 && (side % 3 == 0 || others[side] / 4 == cell / 4) {
                all[cell].0[all[cell].1] = others[side];
                all[cell].1 += 1;
            }
            side += 1;
        }
        cell += 1;
    }
    all
};

/// With the blank first, a tile's number is its home, so this mirrors cells and tiles alike.
const MIRRORED: [usize; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];

/// Where a tile is in the tables.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    slides: &'a [u8],
    group: usize,
    shift: usize,
}

/// The board, or its mirror image, as the tables see it.
#[derive(Default)]
struct View {
    keys: [usize; 4],
    values: [u32; 4],
}

struct Specialist<'a> {
    places: [Place<'a>; 16],
    tiles: [usize; 16],
    views: [View; 2],
    expanded: u64,
}

/// What the specialist found.
pub struct Solved {
    /// The fewest slides.
    pub length: u64,
    /// The states that it expanded.
    pub expanded: u64,
}

/// Solves a board that has a solution and has been given its pattern databases.
pub fn solve(case: &Tiles) -> Solved {
    let board = case.starts().into_iter().next().expect("a case has a start");
    let mut search = Specialist {
        places: Default::default(),
        tiles: std::array::from_fn(|cell| board.tile(cell).into()),
        views: Default::default(),
        expanded: 0,
    };
    let groups = case.groups();
    for (group, &Group { tiles, slides }) in groups.iter().enumerate() {
        for (field, &tile) in tiles.iter().enumerate() {
            search.places[usize::from(tile)] = Place { slides, group, shift: 4 * field };
        }
    }
    for (view, turn) in search.views.iter_mut().zip([std::array::from_fn(|cell| cell), MIRRORED]) {
        for (cell, &tile) in search.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let Place { group, shift, .. } = search.places[turn[tile]];
            view.keys[group] |= turn[cell] << shift;
        }
        for (group, table) in groups.iter().enumerate() {
            view.values[group] = table.slides[view.keys[group]].into();
        }
    }
    let [plain, mirrored] = search.views.each_ref().map(|view| view.values.iter().sum::<u32>());
    // Every slide changes a total by an even number.
    let mut bound = plain.max(mirrored);
    while bound > 0 && !search.visit(board.blank(), usize::MAX, bound, plain, mirrored) {
        bound += 2;
    }
    Solved { length: bound.into(), expanded: search.expanded }
}

impl Specialist<'_> {
    /// Whether the board can be solved in `left` slides, which is at least both its estimates and not 0.
    fn visit(&mut self, blank: usize, previous: usize, left: u32, plain: u32, mirrored: u32) -> bool {
        self.expanded += 1;
        let (neighbours, count) = NEIGHBOURS[blank % 16];
        let (mut children, mut kept) = ([(0, 0, 0); 4], 0);
        for &cell in &neighbours[..count] {
            let Place { slides, group, shift } = self.places[self.tiles[cell % 16] % 16];
            let key = self.views[0].keys[group % 4] ^ (cell ^ blank) << shift;
            let value = u32::from(slides[key]);
            children[kept % 4] = (cell, key, value);
            kept +=
                usize::from((cell != previous) & (plain - self.views[0].values[group % 4] + value < left));
        }
        for &(cell, key, value) in &children[..kept] {
            let tile = self.tiles[cell % 16] % 16;
            let (own, Place { slides, group, shift }) =
                (self.places[tile].group % 4, self.places[MIRRORED[tile] % 16]);
            let ([view, mirror], group) = (&mut self.views, group % 4);
            let mirror_key = mirror.keys[group] ^ (MIRRORED[cell % 16] ^ MIRRORED[blank % 16]) << shift;
            let mirror_value = u32::from(slides[mirror_key]);
            let (plain, mirrored) =
                (plain - view.values[own] + value, mirrored - mirror.values[group] + mirror_value);
            if mirrored >= left {
                continue;
            }
            let before = (view.keys[own], view.values[own], mirror.keys[group], mirror.values[group]);
            (view.keys[own], view.values[own], mirror.keys[group], mirror.values[group]) =
                (key, value, mirror_key, mirror_value);
            self.tiles[blank % 16] = tile;
            if plain == 0 || self.visit(cell, blank, left - 1, plain, mirrored) {
                return true;
            }
            self.tiles[cell % 16] = tile;
            let [view, mirror] = &mut self.views;
            (view.keys[own], view.values[own], mirror.keys[group], mirror.values[group]) = before;
        }
        false
    }
}
