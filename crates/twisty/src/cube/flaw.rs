//! Why a cube that has the right pieces cannot be solved.

use std::fmt;

use crate::definition::{Definition, Piece};

/// Something that no turning does to a cube. It comes of taking one apart, or of a slip in writing it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The twists of the corners do not add up to whole turns.
    TwistedCorner,
    /// An odd number of edges are flipped.
    FlippedEdge,
    /// The edges and the corners together need an odd number of swaps.
    SwappedPair,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TwistedCorner => "a corner is twisted",
            Self::FlippedEdge => "an edge is flipped",
            Self::SwappedPair => "two edges or two corners are swapped",
        })
    }
}

/// The flaws of these `pieces`, of the cube that has this `definition`.
pub(crate) fn flaws(pieces: &[Piece], definition: &Definition) -> Vec<Flaw> {
    let (mut flaws, mut inversions) = (Vec::new(), 0);
    for set in &definition.sets {
        let own = &pieces[set.slots.clone()];
        let twists: usize = own.iter().filter_map(|piece| piece.orientation).map(usize::from).sum();
        if !twists.is_multiple_of(set.orientations) {
            flaws.push(if set.orientations == 2 { Flaw::FlippedEdge } else { Flaw::TwistedCorner });
        }
        for (slot, piece) in own.iter().enumerate() {
            inversions += own[..slot].iter().filter(|earlier| earlier.number > piece.number).count();
        }
    }
    // The pocket cube has no edges, so its corners may be in any order.
    flaws.extend((definition.sets.len() > 1 && inversions % 2 == 1).then_some(Flaw::SwappedPair));
    flaws
}
