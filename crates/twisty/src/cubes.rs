//! The puzzles that need no file.

use crate::definition::{Cycle, Definition};
use crate::error::Error;
use crate::puzzle::Twisty;

/// A clockwise quarter turn.
struct Face {
    name: &'static str,
    corners: [usize; 4],
    twists: [usize; 4],
    edges: [usize; 4],
    flip: usize,
}

const FACES: [Face; 6] = [
    Face { name: "U", corners: [1, 2, 3, 4], twists: [0; 4], edges: [1, 2, 3, 4], flip: 0 },
    Face { name: "R", corners: [1, 4, 8, 5], twists: [1, 2, 1, 2], edges: [1, 12, 5, 9], flip: 0 },
    Face { name: "F", corners: [2, 1, 5, 6], twists: [1, 2, 1, 2], edges: [2, 9, 6, 10], flip: 1 },
    Face { name: "D", corners: [5, 8, 7, 6], twists: [0; 4], edges: [6, 5, 8, 7], flip: 0 },
    Face { name: "L", corners: [3, 2, 6, 7], twists: [1, 2, 1, 2], edges: [3, 10, 7, 11], flip: 0 },
    Face { name: "B", corners: [4, 3, 7, 8], twists: [1, 2, 1, 2], edges: [4, 11, 8, 12], flip: 1 },
];

impl Face {
    fn corners(&self) -> Cycle<'static> {
        Cycle::of("CORNERS", self.corners).twisted(self.twists)
    }

    fn edges(&self) -> Cycle<'static> {
        Cycle::of("EDGES", self.edges).twisted([self.flip; 4])
    }
}

/// Rubik's cube, with the moves `U R F D L B`. A half turn is one move.
///
/// Its `EDGES` are UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR, and its `CORNERS` are URF, UFL, ULB, UBR, DFR, DLF,
/// DBL and DRB. That order and the orientations are Herbert Kociemba's.
pub fn cube() -> Twisty {
    built(|| {
        let sets = Definition::new().with_set("EDGES", 12, 2)?.with_set("CORNERS", 8, 3)?;
        FACES.iter().try_fold(sets, |cube, face| cube.with_move(face.name, [face.edges(), face.corners()]))
    })
}

/// The 2×2×2 cube: the corners of [`cube`], with the moves `U R F`, which leave one of them in place.
pub fn pocket_cube() -> Twisty {
    built(|| {
        let sets = Definition::new().with_set("CORNERS", 8, 3)?;
        FACES[..3].iter().try_fold(sets, |cube, face| cube.with_move(face.name, [face.corners()]))
    })
}

fn built(define: fn() -> Result<Definition, Error>) -> Twisty {
    define().and_then(Twisty::new).expect("the definition is valid")
}
