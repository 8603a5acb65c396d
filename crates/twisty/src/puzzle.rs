//! A puzzle that is ready to be searched.

use std::fmt;
use std::sync::OnceLock;

use crate::cube::Cube;
use crate::definition::Definition;
use crate::error::Error;
use crate::group::Group;
#[cfg(target_arch = "x86_64")]
use crate::kernel::Avx2;
use crate::kernel::{Kernel, Portable, Shuffle};
use crate::names::Role;
use crate::position::{Bytes, Layout, Position, SMALL};
use crate::rule::{Detours, MOST_SEQUENCES, Rule};
use crate::symmetry::Symmetries;

/// Works out `job` with the best kernel that the processor has.
macro_rules! with_kernel {
    ($puzzle:expr, |$kernel:ident| $job:expr) => {
        match $puzzle {
            #[cfg(target_arch = "x86_64")]
            &Twisty { avx2: Some($kernel), .. } => $kernel.run(
                #[inline(always)]
                || $job,
            ),
            _ => {
                let $kernel = Portable;
                $job
            }
        }
    };
}
pub(crate) use with_kernel;

/// A [`Definition`] with its move rule and its symmetries, which take some milliseconds to find.
pub struct Twisty<B = [u8; SMALL]> {
    pub(crate) definition: Definition,
    pub(crate) layout: Layout,
    pub(crate) solved: Position<B>,
    moves: Vec<Move>,
    /// Only the ready-made cubes have it.
    pub(crate) cube: Option<&'static Cube>,
    pub(crate) rule: Rule,
    pub(crate) symmetries: Symmetries,
    /// It is made for the first position that moves alone did not lead to.
    pub(crate) group: OnceLock<Group>,
    /// The group of the moves and the rotations together. It is made for the first case that needs explaining.
    pub(crate) rotated_group: OnceLock<Group>,
    #[cfg(target_arch = "x86_64")]
    pub(crate) avx2: Option<Avx2>,
}

impl<B> fmt::Debug for Twisty<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Twisty").field("moves", &self.moves).finish_non_exhaustive()
    }
}

/// A step of a solution. It shows as its name, such as `R'`.
pub struct Move {
    pub(crate) name: String,
    pub(crate) place: usize,
    shuffle: Shuffle,
}

impl Move {
    /// Its name, as a scramble has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn applied_to<B: Bytes>(&self, position: &Position<B>) -> Position<B> {
        Position(Portable.shuffled(&position.0, &self.shuffle))
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Twisty {
    /// A puzzle of up to 64 pieces, whose moves are vector instructions.
    pub fn new(definition: Definition) -> Result<Self, Error> {
        Self::build(definition)
    }
}

impl Twisty<Box<[u8]>> {
    /// A puzzle of any size. Its positions own memory, which makes a search several times slower.
    pub fn large(definition: Definition) -> Result<Self, Error> {
        Self::build(definition)
    }
}

impl<B: Bytes> Twisty<B> {
    fn build(definition: Definition) -> Result<Self, Error> {
        let (turns, pieces) = (definition.turns.moves(), definition.pieces());
        let mut solved = B::zeros(pieces).ok_or(Error::NotSmall { pieces })?;
        if turns.is_empty() {
            return Err(Error::NoMoves);
        }
        let layout = Layout::of(&definition)?;
        solved.as_mut()[..pieces].copy_from_slice(&layout.solved);
        let moves = turns.iter().enumerate().map(|(place, turn)| Move {
            name: turn.name.clone(),
            place,
            shuffle: Shuffle::new(&turn.effect, &layout),
        });
        let detours = if layout.banned.is_empty() { Detours::Any } else { Detours::SingleMoves };
        Ok(Self {
            solved: Position(solved),
            moves: moves.collect(),
            cube: None,
            rule: Rule::learn(&turns, definition.identity(), detours, MOST_SEQUENCES),
            symmetries: Symmetries::find(&turns, &layout),
            group: OnceLock::new(),
            rotated_group: OnceLock::new(),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
            layout,
            definition,
        })
    }

    /// The steps of a solution, in the order in which a search tries them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many symmetries a search uses, with the one that changes nothing.
    pub fn symmetries(&self) -> usize {
        self.symmetries.count()
    }

    /// About what its tables take, with the most that the test for impossible positions may add.
    pub fn bytes(&self) -> usize {
        let moves: usize =
            self.moves.iter().map(|turn| turn.shuffle.bytes() + 4 * self.definition.pieces()).sum();
        let stickers = self.definition.sets.iter().map(|set| set.slots.len() * set.orientations).sum();
        let groups = 1 + usize::from(self.definition.turns.declared(Role::Rotation).next().is_some());
        moves + self.rule.bytes() + self.symmetries.bytes() + groups * Group::most_bytes(stickers)
    }

    /// Gives what each of the `shuffles` makes of `position`, with the item that it came with.
    #[inline(always)]
    pub(crate) fn shuffle_each<'a, T>(
        &self,
        position: &Position<B>,
        shuffles: impl Iterator<Item = (T, &'a Shuffle)>,
        mut emit: impl FnMut(T, Position<B>),
    ) {
        with_kernel!(self, |kernel| {
            for (item, shuffle) in shuffles {
                emit(item, Position(kernel.shuffled(&position.0, shuffle)));
            }
        });
    }

    #[inline(always)]
    pub(crate) fn steps<'a>(
        &'a self,
        position: &Position<B>,
        kernel: impl Kernel,
        mut emit: impl FnMut(&'a Move, Position<B>),
    ) {
        for turn in &self.moves {
            let next = kernel.shuffled(&position.0, &turn.shuffle);
            if self.layout.banned.is_empty() || self.layout.illegal_slot(next.as_ref()).is_none() {
                emit(turn, Position(next));
            }
        }
    }
}
