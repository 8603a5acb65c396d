//! Rubik's cube as a newcomer would write it: an array, a table of moves, and `undoable`.

use search_core::{Limits, Perimeter, Problem, from_fn};

/// Eight corners and twelve edges, each as four times its number plus its orientation.
type Cube = [u8; 20];

/// Where each slot gets its piece, and what is added to its orientation.
#[derive(Clone, Copy)]
struct Turn {
    sources: Cube,
    twists: Cube,
}

const FACES: &str = "URFDLB";
/// The corners and the edges of each face, clockwise.
const RINGS: [[[usize; 4]; 2]; 6] = [
    [[0, 1, 2, 3], [8, 9, 10, 11]],
    [[0, 3, 7, 4], [8, 19, 12, 16]],
    [[1, 0, 4, 5], [9, 16, 13, 17]],
    [[4, 7, 6, 5], [13, 12, 15, 14]],
    [[2, 1, 5, 6], [10, 17, 14, 18]],
    [[3, 2, 6, 7], [11, 18, 15, 19]],
];

fn turned(cube: &Cube, turn: &Turn) -> Cube {
    std::array::from_fn(|slot| {
        let (piece, orientations) = (cube[usize::from(turn.sources[slot])], if slot < 8 { 3 } else { 2 });
        let twist = piece % 4 + turn.twists[slot];
        piece - piece % 4 + if twist < orientations { twist } else { twist - orientations }
    })
}

/// Each face by a quarter, a half and three quarters.
fn turns(solved: Cube) -> [Turn; 18] {
    std::array::from_fn(|place| {
        let (face, mut quarter) =
            (place / 3, Turn { sources: solved.map(|piece| piece / 4), twists: [0; 20] });
        for (ring, twists) in
            RINGS[face].iter().zip([[[0; 4], [1, 2, 1, 2], [1, 2, 1, 2]], [[0; 4], [0; 4], [1; 4]]])
        {
            for (step, &from) in ring.iter().enumerate() {
                let to = ring[(step + 1) % 4];
                (quarter.sources[to], quarter.twists[to]) = (from as u8, twists[face % 3][step]);
            }
        }
        let cube = (0..=place % 3).fold(solved, |cube, _| turned(&cube, &quarter));
        Turn { sources: cube.map(|piece| piece / 4), twists: cube.map(|piece| piece % 4) }
    })
}

/// The fewest moves for each line of `scrambles`.
pub fn lengths(scrambles: &str, limits: &Limits) -> Vec<usize> {
    let solved: Cube = std::array::from_fn(|slot| 4 * slot as u8);
    let turns = &turns(solved);
    let moves = |&cube: &Cube| turns.iter().map(move |turn| turned(&cube, turn)).enumerate();
    let mut near =
        Perimeter::around(from_fn(solved, moves, |cube| *cube == solved).undoable([solved]), limits);
    let turn = |cube: Cube, name: &str| {
        let power = ["", "2", "'"].iter().position(|&suffix| suffix == &name[1..]);
        turned(
            &cube,
            &turns[3 * FACES.find(&name[..1]).expect("it is a face") + power.expect("it is a power")],
        )
    };
    let starts = scrambles.lines().map(|line| line.split(' ').fold(solved, turn));
    starts.map(|start| near.solve_from(start).into_solution().expect("it can be solved").length()).collect()
}
