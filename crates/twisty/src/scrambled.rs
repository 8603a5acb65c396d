//! A case of a puzzle, as a problem to search, and as it is shown.

use std::fmt::{self, Write};
use std::sync::OnceLock;

use judge_io::Notation;
use search_core::{Problem, Reverse};

use crate::cube::notation::Algorithm;
use crate::cube::{CubeError, Flaw, Size, facelets, flaw};
use crate::definition::{Piece, Set};
use crate::error::Error;
use crate::group::{Group, effect_behind};
use crate::kernel::{Kernel, Portable, Shuffle};
use crate::names::Role;
use crate::permutation::Permutation;
use crate::position::{Bytes, Position, SMALL};
use crate::puzzle::{Move, Twisty, with_kernel};

/// A position of a [`Twisty`], as the [`Problem`] of solving it in the fewest moves.
#[derive(Clone)]
pub struct Scrambled<'a, B = [u8; SMALL]> {
    pub(crate) puzzle: &'a Twisty<B>,
    start: Position<B>,
    origin: Origin,
    /// What the scramble did to each piece. It is kept only where the position does not show that, since pieces look alike.
    effect: Option<Permutation>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// It is what some moves make of the solved position, and so can be solved.
    Moves,
    Impossible,
    Other,
}

impl<B: Bytes> Twisty<B> {
    /// The case that needs no move. Give it to [`Perimeter::around`](search_core::Perimeter::around) to solve many.
    pub fn solved(&self) -> Scrambled<'_, B> {
        let effect = self.layout.has_lookalikes().then(|| self.definition.identity());
        Scrambled { puzzle: self, start: self.solved.clone(), origin: Origin::Moves, effect }
    }

    /// The case that these `moves` make of the solved puzzle, such as `R U2 F'`. The [`cube`](crate::cube) takes standard notation.
    pub fn scramble(&self, moves: &str) -> Result<Scrambled<'_, B>, Error> {
        self.solved().then(moves)
    }

    /// The [`cube`](crate::cube) with these 54 `facelets`: the faces in the order U R F D L B, each row by row as it lies in the net.
    ///
    /// The letter on each centre stands for its face, so they may be face letters or colours. Spaces and letter case do not matter.
    /// A cube that has the right pieces and cannot be solved is a case all the same, and has [`flaws`](Scrambled::flaws).
    ///
    /// ```
    /// let cube = twisty::cube();
    /// let case = cube.facelets("wwgwwgwwg rrrrrrrrr ggyggyggy yybyybyyb ooooooooo wbbwbbwbb")?;
    /// assert_eq!(case.position(), cube.scramble("R")?.position());
    /// # Ok::<(), twisty::Error>(())
    /// ```
    pub fn facelets(&self, facelets: &str) -> Result<Scrambled<'_, B>, Error> {
        self.cube.filter(|cube| cube.size == Size::Full).ok_or(CubeError::NotTheCube)?;
        self.with_pieces(&facelets::pieces(facelets)?)
    }

    /// The case with these pieces in the slots.
    pub(crate) fn with_pieces(&self, pieces: &[Piece]) -> Result<Scrambled<'_, B>, Error> {
        let (bytes, mut start) = (self.layout.encode(pieces, &self.definition)?, self.solved.clone());
        self.layout.require_legal(&bytes, || "the position".to_owned(), &self.definition)?;
        start.0.as_mut()[..bytes.len()].copy_from_slice(&bytes);
        let case = Scrambled { puzzle: self, start, origin: Origin::Other, effect: None };
        // A pocket cube has no centres, so its position may show it held in any way.
        match self.cube.filter(|cube| cube.size == Size::Pocket) {
            Some(pocket) => case.after(Algorithm::new(pocket)),
            None => Ok(case.with_fresh_origin()),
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

impl<B: Bytes> fmt::Debug for Scrambled<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scrambled").field(&self.rows(&self.start).join(", ")).finish()
    }
}

impl<B: Bytes> Scrambled<'_, B> {
    /// Where its pieces are.
    pub fn position(&self) -> Position<B> {
        self.start.clone()
    }

    /// This case after these further `moves`.
    pub fn then(mut self, moves: &str) -> Result<Self, Error> {
        let Twisty { definition, layout, cube, .. } = self.puzzle;
        if let Some(cube) = cube {
            let mut algorithm = Algorithm::new(cube);
            algorithm.read(moves)?;
            return self.after(algorithm);
        }
        for word in definition.turns.words(moves) {
            let Some(turn) = definition.turns.find(word)? else { continue };
            self.permute(&turn.effect);
            layout.require_legal(
                self.start.0.as_ref(),
                || format!("the position after {}", turn.name.escape_debug()),
                definition,
            )?;
            if turn.role != Role::Move {
                self.origin = Origin::Other;
            }
        }
        Ok(self.with_fresh_origin())
    }

    /// This case of a ready-made cube, as that is held after `algorithm`.
    pub(crate) fn after(mut self, algorithm: Algorithm) -> Result<Self, Error> {
        let held = algorithm.applied_to(&self.effect().expect("the pieces of a cube all differ"))?;
        self.start = self.puzzle.solved.clone();
        self.permute(&held);
        Ok(self.with_fresh_origin())
    }

    /// Tests again whether the position is impossible, unless moves alone have led to it.
    fn with_fresh_origin(mut self) -> Self {
        if self.origin != Origin::Moves {
            self.origin = self.puzzle.origin_of(&self.start);
        }
        self
    }

    fn permute(&mut self, effect: &Permutation) {
        self.start.0 = Portable.shuffled(&self.start.0, &Shuffle::new(effect, &self.puzzle.layout));
        self.effect = self.effect.as_ref().map(|before| before.then(effect));
    }

    /// Whether it is known that the puzzle's moves alone have led to it.
    pub(crate) fn is_made_by_moves(&self) -> bool {
        self.origin == Origin::Moves
    }

    /// Where each piece has come from, unless that is unknown because pieces look alike and no scramble was given.
    pub(crate) fn effect(&self) -> Option<Permutation> {
        let Twisty { definition, layout, .. } = self.puzzle;
        if layout.has_lookalikes() {
            return self.effect.clone();
        } else if self.is_goal(&self.start) {
            // Every scramble of a ready-made cube begins here, so this saves looking for each piece.
            return Some(definition.identity());
        }
        let sets: Vec<Vec<usize>> = definition.sets.iter().map(|set| set.slots.clone().collect()).collect();
        effect_behind(self.start.0.as_ref(), &sets, &definition.identity(), layout)
    }

    /// For a case that has no solution, the names of the puzzle's rotations if they may be the reason. The list is empty
    /// if the case would be impossible even with those as moves.
    pub fn rotations_to_blame(&self) -> Vec<&str> {
        let Self { puzzle, start, origin, .. } = self;
        let names: Vec<&str> =
            puzzle.definition.turns.declared(Role::Rotation).map(|turn| &turn.name[..]).collect();
        let is_blameless = names.is_empty()
            || *origin == Origin::Moves
            || puzzle.is_outside(&puzzle.rotated_group, &[Role::Move, Role::Rotation], start);
        if is_blameless { Vec::new() } else { names }
    }

    /// Why this case of a ready-made cube has no solution. The list is empty if it has one, and for any other puzzle.
    pub fn flaws(&self) -> Vec<Flaw> {
        self.puzzle
            .cube
            .map_or_else(Vec::new, |_| flaw::flaws(&self.pieces(&self.start), &self.puzzle.definition))
    }

    /// The piece in each slot.
    fn pieces(&self, position: &Position<B>) -> Vec<Piece> {
        let values = &position.0.as_ref()[..self.puzzle.definition.pieces()];
        (0..).zip(values).map(|(slot, &value)| self.puzzle.layout.values(slot).decode(value)).collect()
    }

    /// Each set with its pieces. A piece is its number, with `+` and its orientation unless that is 0.
    fn rows(&self, position: &Position<B>) -> Vec<String> {
        let pieces = self.pieces(position);
        let row = |set: &Set| {
            pieces[set.slots.clone()].iter().fold(set.name.clone(), |mut row, piece| {
                let _ = match piece {
                    Piece { number, orientation: Some(twist @ 1..) } => write!(row, " {number}+{twist}"),
                    Piece { number, .. } => write!(row, " {number}"),
                };
                row
            })
        };
        self.puzzle.definition.sets.iter().map(row).collect()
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

/// A ready-made cube is drawn as its net. Any other puzzle is shown as the pieces of each set.
impl<B: Bytes> Notation for Scrambled<'_, B> {
    fn caption(&self, position: &Position<B>) -> String {
        match self.puzzle.cube {
            Some(cube) if cube.size == Size::Full => {
                facelets::letters(&self.pieces(position)).iter().collect()
            }
            _ => self.rows(position).join(", "),
        }
    }

    fn picture(&self, position: &Position<B>) -> String {
        match self.puzzle.cube {
            Some(cube) => facelets::net(cube.size, &self.pieces(position)),
            None => self.rows(position).join("\n"),
        }
    }

    /// A move may be written as in a scramble.
    fn reads_as(&self, text: &str, turn: &&Move) -> Option<bool> {
        let effect = |name| self.puzzle.definition.turns.find(name).ok().flatten().map(|turn| &turn.effect);
        Some(effect(text) == effect(&turn.name))
    }
}
