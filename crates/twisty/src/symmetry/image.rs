//! What one symmetry does to a position.

use crate::permutation::{Permutation, Source};
use crate::position::Layout;

/// A mirror turns clockwise twists into the others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handedness {
    Same,
    Mirrored,
}

impl Handedness {
    /// The twist of `source`, as it is on the other side of the symmetry.
    pub(super) fn twist_of(self, source: Source) -> u8 {
        if self == Self::Same { source.twist } else { source.opposite_twist() }
    }
}

/// Each slot gets the twisted piece of its source, and that is then renamed.
#[derive(Clone)]
pub(super) struct Image {
    pub(super) sources: Permutation,
    /// The new value for each old one, at its [place](Layout::place) in the set that it comes to.
    pub(super) names: Vec<u8>,
    pub(super) handedness: Handedness,
}

impl Image {
    /// What `slot` gets if its source has `value`.
    pub(super) fn value(&self, slot: usize, value: u8, layout: &Layout) -> u8 {
        self.names[layout.place(slot, layout.values(slot).twisted(value, self.sources.0[slot].twist))]
    }

    /// This and then `next`.
    pub(super) fn then(&self, next: &Self, layout: &Layout) -> Self {
        let mut names = self.names.clone();
        for (slot, between) in next.sources.0.iter().enumerate() {
            let is_first_of_set = slot == 0 || layout.set_of[slot] != layout.set_of[slot - 1];
            for value in (0..layout.values(slot).count() as u8).take_while(|_| is_first_of_set) {
                let renamed = self.names[layout.place(between.slot(), value)];
                names[layout.place(slot, value)] = next.names[layout.place(slot, renamed)];
            }
        }
        let source =
            |&between: &Source| self.sources.0[between.slot()].twisted(self.handedness.twist_of(between));
        let handedness =
            if self.handedness == next.handedness { Handedness::Same } else { Handedness::Mirrored };
        Self { sources: Permutation(next.sources.0.iter().map(source).collect()), names, handedness }
    }
}
