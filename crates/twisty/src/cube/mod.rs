//! The two cubes, which need no file, and which are read and drawn as cubers do.

mod error;
pub(crate) mod facelets;
pub(crate) mod flaw;
pub(crate) mod notation;

use std::ops::Range;
use std::sync::LazyLock;

use crate::definition::{Cycle, Definition};
use crate::error::Error;
use crate::permutation::Permutation;
use crate::puzzle::Twisty;
pub use error::CubeError;
pub use flaw::Flaw;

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

/// A quarter turn of a middle layer, which flips the four edges that it moves. Centres are numbered in the order of the faces.
struct Slice {
    name: &'static str,
    edges: [usize; 4],
    centres: [usize; 4],
}

/// `M` turns as `L` does, `E` as `D`, and `S` as `F`.
const SLICES: [Slice; 3] = [
    Slice { name: "M", edges: [2, 6, 8, 4], centres: [1, 3, 4, 6] },
    Slice { name: "E", edges: [10, 9, 12, 11], centres: [3, 2, 6, 5] },
    Slice { name: "S", edges: [3, 1, 5, 7], centres: [1, 2, 4, 5] },
];

/// The slice that turns with each of the faces, in their order.
const BEHIND: [&str; 6] = ["E'", "M'", "S", "E", "M", "S'"];
/// Each rotation, with the place of the face that it turns as. The opposite face is three places on.
const ROTATIONS: [(&str, usize); 3] = [("x", 1), ("y", 0), ("z", 2)];

/// Rubik's cube, with the moves `U R F D L B`. A half turn is one move.
///
/// A [scramble](Twisty::scramble) may be in standard notation, with wide moves, slices, rotations and brackets. A solution has only
/// face turns, of the cube as it is held after the scramble. [`Twisty::facelets`] takes the colours of a real cube.
///
/// Its `EDGES` are UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR, and its `CORNERS` are URF, UFL, ULB, UBR, DFR, DLF,
/// DBL and DRB. That order and the orientations are Herbert Kociemba's.
pub fn cube() -> Twisty {
    built(Size::Full, &FACES)
}

/// The 2×2×2 cube: the corners of [`cube`], with the moves `U R F`, which leave one of them in place.
///
/// A scramble may also have the other three faces, rotations and brackets. Like a position that moves that corner, it is solved as the
/// cube is then held.
pub fn pocket_cube() -> Twisty {
    built(Size::Pocket, &FACES[..3])
}

fn built(size: Size, faces: &[Face]) -> Twisty {
    let puzzle = size.sets().and_then(|sets| size.with_faces(sets, faces)).and_then(Twisty::new);
    let mut puzzle = puzzle.expect("the definition is valid");
    puzzle.cube = Some(Cube::of(size));
    puzzle
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Full,
    Pocket,
}

impl Size {
    fn sets(self) -> Result<Definition, Error> {
        let edges =
            if self == Self::Full { Definition::new().with_set("EDGES", 12, 2)? } else { Definition::new() };
        edges.with_set("CORNERS", 8, 3)
    }

    fn with_faces(self, sets: Definition, faces: &[Face]) -> Result<Definition, Error> {
        faces.iter().try_fold(sets, |cube, face| {
            cube.with_move(
                face.name,
                (self == Self::Full).then(|| face.edges()).into_iter().chain([face.corners()]),
            )
        })
    }

    /// The definition that is the [model](Cube::model) of this size.
    fn model(self) -> Result<Definition, Error> {
        let sets = if self == Self::Full { self.sets()?.with_set("CENTRES", 6, 1)? } else { self.sets()? };
        let mut model = self.with_faces(sets, &FACES)?;
        if self == Self::Full {
            for Slice { name, edges, centres } in SLICES {
                model = model.with_move(
                    name,
                    [Cycle::of("EDGES", edges).twisted([1; 4]), Cycle::of("CENTRES", centres)],
                )?;
            }
            for (Face { name, .. }, slice) in FACES.iter().zip(BEHIND) {
                let moves = format!("{name} {slice}");
                model = model
                    .with_alias(&format!("{name}w"), &moves)?
                    .with_alias(&name.to_lowercase(), &moves)?;
            }
        }
        ROTATIONS.into_iter().try_fold(model, |model, (name, face)| {
            let slice = if self == Self::Full { BEHIND[face] } else { "" };
            model.with_alias(name, &format!("{} {slice} {}'", FACES[face].name, FACES[face + 3].name))
        })
    }

    /// The slots of the model that no move of a solution changes: the centres, or the corner DBL.
    fn anchors(self) -> Range<usize> {
        if self == Self::Full { 20..26 } else { 6..7 }
    }
}

/// What a ready-made cube knows beyond its definition.
pub(crate) struct Cube {
    pub(crate) size: Size,
    /// The cube in the hand, with every move that a scramble may have. Its first slots are those of the puzzle.
    pub(crate) model: Definition,
    /// The 24 ways to hold it.
    rotations: Vec<Permutation>,
}

impl Cube {
    fn of(size: Size) -> &'static Self {
        static FULL: LazyLock<Cube> = LazyLock::new(|| Cube::new(Size::Full).expect("the model is valid"));
        static POCKET: LazyLock<Cube> =
            LazyLock::new(|| Cube::new(Size::Pocket).expect("the model is valid"));
        if size == Size::Full { &FULL } else { &POCKET }
    }

    fn new(size: Size) -> Result<Self, Error> {
        let model = size.model()?;
        // Any face can be on top, and then any of four in front.
        let holds =
            ["", "x", "x2", "x'", "z", "z'"].map(|top| [0, 1, 2, 3].map(|turns| format!("{top} y{turns}")));
        let rotations =
            holds.as_flattened().iter().map(|hold| model.effect_of(hold)).collect::<Result<_, _>>()?;
        Ok(Self { size, model, rotations })
    }

    /// The puzzle's permutation `start`, after a `scramble` of the model, as the cube is then held.
    ///
    /// Where the anchors end up shows how the cube has been rotated. A piece now belongs where that rotation would have
    /// taken it from its old place, so each piece is renamed by the inverse of the rotation.
    fn held_after(&self, start: &Permutation, scramble: &Permutation) -> Permutation {
        let (mut whole, slots) = (self.model.identity(), start.0.len());
        whole.0[..slots].copy_from_slice(&start.0);
        let (whole, anchors) = (whole.then(scramble), self.size.anchors());
        let rotation =
            self.rotations.iter().find(|rotation| rotation.0[anchors.clone()] == whole.0[anchors.clone()]);
        let mut held = rotation.expect("a rotation takes the anchors anywhere").inverse().then(&whole);
        held.0.truncate(slots);
        held
    }
}
