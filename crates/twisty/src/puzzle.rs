//! A puzzle that is ready to be searched, and its cases.

use std::fmt::{self, Write};
use std::sync::OnceLock;

use judge_io::Notation;
use search_core::{Problem, Reverse};

use crate::definition::{Definition, Piece};
use crate::error::Error;
use crate::group::Group;
#[cfg(target_arch = "x86_64")]
use crate::kernel::Avx2;
use crate::kernel::{Kernel, Portable, Shuffle};
use crate::names::Role;
use crate::position::{Bytes, Layout, Position, SMALL};
use crate::rule::{Detours, Rule};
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

/// A [`Definition`] with its move rule and its symmetries, which take some milliseconds to find.
pub struct Twisty<B = [u8; SMALL]> {
    pub(crate) definition: Definition,
    layout: Layout,
    solved: Position<B>,
    moves: Vec<Move>,
    rule: Rule,
    symmetries: Symmetries,
    /// It is made for the first position that moves alone did not lead to.
    group: OnceLock<Group>,
    /// The group of the moves and the rotations together. It is made for the first case that needs explaining.
    rotated_group: OnceLock<Group>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl<B> fmt::Debug for Twisty<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Twisty").field("moves", &self.moves).finish_non_exhaustive()
    }
}

/// A step of a solution. It shows as its name, such as `R'`.
pub struct Move {
    name: String,
    place: usize,
    shuffle: Shuffle,
}

impl Move {
    /// Its name, as a scramble has it.
    pub fn name(&self) -> &str {
        &self.name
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
            rule: Rule::learn(&turns, definition.identity(), detours),
            symmetries: Symmetries::find(&turns, &layout),
            group: OnceLock::new(),
            rotated_group: OnceLock::new(),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
            layout,
            definition,
        })
    }

    /// The case that needs no move. Give it to [`Perimeter::around`](search_core::Perimeter::around) to solve many.
    pub fn solved(&self) -> Scrambled<'_, B> {
        Scrambled { puzzle: self, start: self.solved.clone(), origin: Origin::Moves }
    }

    /// The case that these `moves` make of the solved puzzle, such as `R U2 F'`.
    pub fn scramble(&self, moves: &str) -> Result<Scrambled<'_, B>, Error> {
        self.solved().then(moves)
    }

    /// The case with these pieces in the slots.
    pub(crate) fn with_pieces(&self, pieces: &[Piece]) -> Result<Scrambled<'_, B>, Error> {
        let (bytes, mut start) = (self.layout.encode(pieces, &self.definition)?, self.solved.clone());
        self.layout.require_legal(&bytes, || "the position".to_owned(), &self.definition)?;
        start.0.as_mut()[..bytes.len()].copy_from_slice(&bytes);
        Ok(Scrambled { puzzle: self, origin: self.origin_of(&start), start })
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

    #[inline(always)]
    fn steps<'a>(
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

    fn origin_of(&self, position: &Position<B>) -> Origin {
        if self.is_outside(&self.group, &[Role::Move], position) { Origin::Impossible } else { Origin::Other }
    }

    /// Whether the turns of these `roles` surely cannot reach `position`. Their `group` is made on the first call.
    fn is_outside(&self, group: &OnceLock<Group>, roles: &[Role], position: &Position<B>) -> bool {
        let identity = self.definition.identity();
        let group = group.get_or_init(|| {
            let declared = roles.iter().flat_map(|&role| self.definition.turns.declared(role));
            Group::new(&declared.map(|turn| &turn.effect).collect::<Vec<_>>(), &identity, &self.layout)
        });
        group.rules_out(position.0.as_ref(), &identity, &self.layout)
    }
}

/// A position of a [`Twisty`], as the [`Problem`] of solving it in the fewest moves.
#[derive(Clone)]
pub struct Scrambled<'a, B = [u8; SMALL]> {
    puzzle: &'a Twisty<B>,
    start: Position<B>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// It is what some moves make of the solved position, and so can be solved.
    Moves,
    Impossible,
    Other,
}

impl<B: Bytes> fmt::Debug for Scrambled<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scrambled").field(&self.caption(&self.start)).finish()
    }
}

impl<B: Bytes> Scrambled<'_, B> {
    /// Where its pieces are.
    pub fn position(&self) -> Position<B> {
        self.start.clone()
    }

    /// This case after these further `moves`.
    pub fn then(mut self, moves: &str) -> Result<Self, Error> {
        let Twisty { definition, layout, .. } = self.puzzle;
        for word in definition.turns.words(moves) {
            let Some(turn) = definition.turns.find(word)? else { continue };
            self.start.0 = Portable.shuffled(&self.start.0, &Shuffle::new(&turn.effect, layout));
            layout.require_legal(
                self.start.0.as_ref(),
                || format!("the position after {}", turn.name.escape_debug()),
                definition,
            )?;
            if turn.role != Role::Move {
                self.origin = Origin::Other;
            }
        }
        if self.origin != Origin::Moves {
            self.origin = self.puzzle.origin_of(&self.start);
        }
        Ok(self)
    }

    /// For a case that has no solution, the names of the puzzle's rotations if they may be the reason. The list is empty
    /// if the case would be impossible even with those as moves.
    pub fn rotations_to_blame(&self) -> Vec<&str> {
        let Self { puzzle, start, origin } = self;
        let names: Vec<&str> =
            puzzle.definition.turns.declared(Role::Rotation).map(|turn| &turn.name[..]).collect();
        let is_blameless = names.is_empty()
            || *origin == Origin::Moves
            || puzzle.is_outside(&puzzle.rotated_group, &[Role::Move, Role::Rotation], start);
        if is_blameless { Vec::new() } else { names }
    }

    /// Each set with its pieces.
    fn rows(&self, position: &Position<B>) -> impl Iterator<Item = String> {
        let Twisty { definition, layout, .. } = self.puzzle;
        definition.sets.iter().zip(&layout.sets).map(|(set, values)| {
            position.0.as_ref()[set.slots.clone()].iter().fold(set.name.clone(), |mut row, &value| {
                let _ = match values.decode(value) {
                    Piece { number, orientation: Some(twist @ 1..) } => write!(row, " {number}+{twist}"),
                    Piece { number, .. } => write!(row, " {number}"),
                };
                row
            })
        })
    }
}

impl<'a, B: Bytes> Problem for Scrambled<'a, B> {
    type State = Position<B>;
    type Label = &'a Move;

    fn starts(&self) -> impl IntoIterator<Item = Position<B>> {
        [self.position()]
    }

    fn is_goal(&self, position: &Position<B>) -> bool {
        *position == self.puzzle.solved
    }

    #[inline(always)]
    fn successors(&self, position: &Position<B>, emit: impl FnMut(&'a Move, Position<B>)) {
        with_kernel!(self.puzzle, |kernel| self.puzzle.steps(position, kernel, emit));
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline(always)]
    fn move_rule(&self, history: u32, turn: &&'a Move) -> Option<u32> {
        self.puzzle.rule.after(history, turn.place)
    }

    #[inline(always)]
    fn representative(&self, position: &Position<B>) -> Option<Position<B>> {
        let Twisty { symmetries, layout, .. } = self.puzzle;
        if !symmetries.exist() {
            return None;
        }
        with_kernel!(self.puzzle, |kernel| symmetries.representative(&position.0, layout, kernel))
            .map(Position)
    }

    #[inline(always)]
    fn symmetric_hash(&self, position: &Position<B>) -> Option<u64> {
        let symmetries = &self.puzzle.symmetries;
        if !symmetries.exist() {
            return None;
        }
        Some(with_kernel!(self.puzzle, |kernel| symmetries.hash(position.0.as_ref(), kernel)))
    }

    fn reverse(&self) -> Option<&impl Reverse<Position<B>>> {
        Some(self)
    }

    fn known_unsolvable(&self) -> bool {
        self.origin == Origin::Impossible
    }
}

/// A move is undone by one of its powers.
impl<B: Bytes> Reverse<Position<B>> for Scrambled<'_, B> {
    fn goals(&self) -> impl IntoIterator<Item = Position<B>> {
        [self.puzzle.solved.clone()]
    }

    fn predecessors(&self, position: &Position<B>, mut emit: impl FnMut(Position<B>)) {
        self.successors(position, |_, previous| emit(previous));
    }

    fn step_cost(&self, _: &Position<B>, _: &Position<B>) -> Option<u64> {
        Some(1)
    }

    fn is_undoable(&self) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn rules_out(&self, start: &Position<B>) -> bool {
        Origin::Impossible == if *start == self.start { self.origin } else { self.puzzle.origin_of(start) }
    }
}

/// A piece is its number, with `+` and its orientation unless that is 0.
impl<B: Bytes> Notation for Scrambled<'_, B> {
    fn caption(&self, position: &Position<B>) -> String {
        self.rows(position).collect::<Vec<_>>().join(", ")
    }

    fn picture(&self, position: &Position<B>) -> String {
        self.rows(position).collect::<Vec<_>>().join("\n")
    }

    /// A move may be written as in a scramble.
    fn reads_as(&self, text: &str, turn: &&Move) -> Option<bool> {
        let effect = |name| self.puzzle.definition.turns.find(name).ok().flatten().map(|turn| &turn.effect);
        Some(effect(text) == effect(&turn.name))
    }
}
