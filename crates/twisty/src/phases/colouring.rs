//! What a phase looks at.
//!
//! To bring a position into a subgroup, it does not matter which of two pieces is where if the subgroup's moves exchange them.
//! Nor does the orientation matter of a piece that those moves can twist in its place. So a phase paints such pieces alike. It is
//! then the same puzzle with identical pieces and free orientations, which has far fewer positions and equally quick moves.
//!
//! Every member of the subgroup looks solved in those colours. Some other positions may look so too, such as those of another parity.

use search_core::Problem;

use super::subgroup::Link;
use crate::definition::{Definition, Piece};
use crate::kernel::Shuffle;
use crate::permutation::{Permutation, orbits};
use crate::position::{Bytes, Layout, Position};
use crate::puzzle::Twisty;

/// The solved position with as many colours as it can have, if none of the `moves` is to change it. A colour is a piece's number.
pub(super) fn colours(moves: &[&Permutation], identity: &Permutation) -> Vec<Piece> {
    let slots = identity.0.len();
    let mut pieces = vec![Piece { number: 0, orientation: None }; slots];
    for (number, orbit) in orbits(slots, moves).into_iter().enumerate() {
        // The first slot has orientation 0. Each other gets the one from which a move brings its piece rightly to an earlier slot.
        // If two moves need different ones, the pieces can be twisted in their places.
        pieces[orbit[0]].orientation = Some(0);
        let mut is_free = false;
        for &slot in &orbit {
            let own = pieces[slot].orientation.unwrap_or(0);
            for source in moves.iter().map(|turn| turn.0[slot]) {
                let needed = (own + source.opposite_twist()) % source.orientations;
                is_free |= *pieces[source.slot()].orientation.get_or_insert(needed) != needed;
            }
        }
        for slot in orbit {
            pieces[slot] = Piece { number, orientation: pieces[slot].orientation.filter(|_| !is_free) };
        }
    }
    pieces
}

/// The puzzle with the moves of one subgroup, in the colours of the next. As a [`Problem`] it leads out from its solved position.
pub(super) struct Coloured<'a, B> {
    pub(super) puzzle: &'a Twisty<B>,
    layout: Layout,
    pub(super) steps: Vec<Step>,
}

/// A move, as it acts on the colours.
pub(super) struct Step {
    /// Its place among the moves of the puzzle.
    pub(super) place: usize,
    pub(super) shuffle: Shuffle,
    /// Whether the next subgroup has it too.
    pub(super) is_in_next: bool,
}

impl<'a, B: Bytes> Coloured<'a, B> {
    /// It is `None` if the colours of some set do not fit in a byte.
    pub(super) fn new(puzzle: &'a Twisty<B>, Link { group, next }: Link) -> Option<Self> {
        let definition = &puzzle.definition;
        let solved = colours(&next.effects(definition), &definition.identity());
        let layout =
            Layout::of(&Definition { sets: definition.sets.clone(), solved, ..Definition::new() }).ok()?;
        let steps = group.moves.iter().zip(group.effects(definition)).map(|(&place, effect)| Step {
            place,
            shuffle: Shuffle::new(effect, &layout),
            is_in_next: next.moves.contains(&place),
        });
        Some(Self { puzzle, steps: steps.collect(), layout })
    }

    /// What `effect` makes of the solved colours.
    pub(super) fn after(&self, effect: &Permutation) -> Position<B> {
        let (layout, mut position) = (&self.layout, self.puzzle.solved.clone());
        for (value, source) in position.0.as_mut().iter_mut().zip(&effect.0) {
            *value = layout.values(source.slot()).twisted(layout.solved[source.slot()], source.twist);
        }
        position
    }
}

impl<B: Bytes> Problem for Coloured<'_, B> {
    type State = Position<B>;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = Position<B>> {
        [self.after(&self.puzzle.definition.identity())]
    }

    fn is_goal(&self, _: &Position<B>) -> bool {
        false
    }

    fn successors(&self, position: &Position<B>, emit: impl FnMut((), Position<B>)) {
        self.puzzle.shuffle_each(position, self.steps.iter().map(|step| ((), &step.shuffle)), emit);
    }
}
