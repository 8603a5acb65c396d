//! Puzzles for which any solution will do, by our `Dfs` and by `pathfinding::dfs`. Both find the same one.

use search_core::{Dfs, Engine, unweighted};

/// Who searches.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "they are the two libraries")]
pub enum Library {
    Ours,
    Pathfinding,
}

/// The states of the first solution.
fn solve<S: Clone + Eq + std::hash::Hash, I: IntoIterator<Item = S>>(
    library: Library,
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Vec<S> {
    match library {
        Library::Ours => Dfs
            .solve(&unweighted(start, successors, is_goal))
            .into_solution()
            .ok()
            .map(search_core::Solution::into_states),
        Library::Pathfinding => pathfinding::prelude::dfs(start, successors, is_goal),
    }
    .expect("there is a solution")
}

/// The jumps that leave one peg in the middle of the English board. A state has a bit for each hole of a 7×7 square.
pub fn peg_solitaire(library: Library) -> u64 {
    let bit = |row: i32, column: i32| {
        let is_hole = (0..7).contains(&row)
            && (0..7).contains(&column)
            && ((2..5).contains(&row) || (2..5).contains(&column));
        is_hole.then(|| 1_u64 << (row * 7 + column))
    };
    let holes = || (0..49).map(|hole| (hole / 7, hole % 7));
    // Each jump has the two holes that must be full, and the one that must be empty.
    let jump = |(row, column), (down, right)| {
        Some((bit(row, column)? | bit(row + down, column + right)?, bit(row + 2 * down, column + 2 * right)?))
    };
    let ways = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let jumps: Vec<(u64, u64)> = holes().flat_map(|hole| ways.map(|way| jump(hole, way))).flatten().collect();
    let (all, middle) = (holes().filter_map(|(row, column)| bit(row, column)).sum::<u64>(), 1 << 24);
    let successors = |&pegs: &u64| {
        let legal = jumps.iter().filter(move |&&(full, empty)| pegs & (full | empty) == full);
        legal.map(move |&(full, empty)| pegs ^ full ^ empty)
    };
    solve(library, all ^ middle, successors, |&pegs| pegs == middle).len() as u64 - 1
}

/// The columns and the two kinds of diagonal that the queens so far attack in the next row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Attacks {
    columns: u32,
    left: u32,
    right: u32,
}

/// The rows that are filled with 24 queens, of which none attacks another.
pub fn queens(library: Library) -> u64 {
    const ALL: u32 = (1 << 24) - 1;
    let successors = |&Attacks { columns, left, right }: &Attacks| {
        let mut free = ALL & !(columns | left | right);
        std::iter::from_fn(move || {
            let queen = 1_u32.checked_shl(free.trailing_zeros())?;
            free ^= queen;
            Some(Attacks {
                columns: columns | queen,
                left: (left | queen) << 1 & ALL,
                right: (right | queen) >> 1,
            })
        })
    };
    solve(library, Attacks::default(), successors, |attacks| attacks.columns == ALL).len() as u64 - 1
}

/// The rows that are filled with 24 queens, where a state is a `Vec` with the column of each queen so far.
pub fn queens_in_a_vec(library: Library) -> u64 {
    let successors = |placed: &Vec<u8>| {
        let is_free = |column: &u8| {
            (1..).zip(placed.iter().rev()).all(|(rows, other)| ![0, rows].contains(&other.abs_diff(*column)))
        };
        (0..24).filter(is_free).map(|column| [placed, &[column][..]].concat()).collect::<Vec<_>>()
    };
    solve(library, Vec::new(), successors, |placed| placed.len() == 24).len() as u64 - 1
}
