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

    /// Numbers that are the same for two images just if those do the same to every position. A twist of all pieces of a
    /// set can stand in the sources or in the names, so the twists are taken relative to the first of their set.
    pub(super) fn action(&self, layout: &Layout) -> Vec<u16> {
        let (mut action, mut back) = (Vec::new(), 0);
        for (slot, source) in self.sources.0.iter().enumerate() {
            if layout.is_first_of_set(slot) {
                back = source.opposite_twist();
                action.extend(
                    (0..layout.values(slot).count() as u8)
                        .map(|value| u16::from(self.value(slot, value, layout))),
                );
            }
            let twist = if layout.values(slot).oriented == 0 { 0 } else { source.twisted(back).twist };
            action.extend([source.slot, twist.into()]);
        }
        action
    }

    /// This and then `next`.
    pub(super) fn then(&self, next: &Self, layout: &Layout) -> Self {
        let mut names = self.names.clone();
        for (slot, between) in next.sources.0.iter().enumerate() {
            for value in (0..layout.values(slot).count() as u8).take_while(|_| layout.is_first_of_set(slot)) {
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
