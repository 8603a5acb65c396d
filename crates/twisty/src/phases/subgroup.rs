//! The subgroups that subsets of the moves generate. Such a subgroup is the set of positions that its moves can solve.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::colouring::colours;
use super::error::PhasesError;
use crate::chain::{Chain, EFFORT, Stickers, stickers};
use crate::definition::Definition;
use crate::permutation::Permutation;

/// The effort that all subgroups together may take, which is a few seconds. Only one of their chains is in memory at a time.
const MOST_EFFORT: usize = 40 * EFFORT;

/// A test of membership. It never admits an element that is no member. There is a very small chance that it refuses one that is.
pub(super) struct Members {
    chain: Chain,
    slots: Vec<usize>,
    effort: usize,
}

impl Members {
    /// The test for the group of `moves`, which act on so many `slots`.
    pub(super) fn of(moves: &[&Permutation], slots: usize) -> Result<Self, PhasesError> {
        let (slots, mut effort) = ((0..slots).collect::<Vec<_>>(), 0);
        let chain = Chain::sampled(moves, &slots, &mut effort).ok_or(PhasesError::TooLarge)?;
        Ok(Self { chain, slots, effort })
    }

    pub(super) fn include(&self, effect: &Permutation) -> bool {
        stickers(effect, &self.slots).is_some_and(|stickers| self.chain.holds(stickers))
    }

    /// Where `effect` takes each sticker.
    pub(super) fn destinations(&self, effect: &Permutation) -> Stickers {
        stickers(&effect.inverse(), &self.slots)
            .expect("the whole group has a chain, so its stickers are not too many")
    }

    /// One position that stands for all those that the same moves bring into the group. Both are given by their [destinations](Self::destinations).
    pub(super) fn coset_of(&self, position: Stickers) -> Stickers {
        self.chain.least_in_coset(position)
    }

    /// How many stickers [`coset_of`](Self::coset_of) moves.
    pub(super) fn coset_effort(&self) -> usize {
        self.chain.coset_effort()
    }

    pub(super) fn bytes(&self) -> usize {
        Chain::most_bytes(self.effort)
    }
}

/// What is needed of a subgroup in order to choose among them.
pub(super) struct Subgroup {
    /// The places of all moves that are its members, in order.
    pub(super) moves: Vec<usize>,
    /// The natural logarithm of the number of its members.
    log_order: f64,
    /// The natural logarithm of the number of permutations that its [`colours`] do not tell from the solved position.
    pub(super) log_lookalikes: f64,
    /// About how many times more members each further move reaches.
    pub(super) branching: f64,
}

/// The rounded `log_order` of a subgroup, and the number of its moves. Subgroups that agree in both are mostly alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Magnitude {
    order: i64,
    moves: usize,
}

/// A subgroup and a smaller one inside it, which is where a phase begins and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub(super) group: &'a Subgroup,
    pub(super) next: &'a Subgroup,
}

impl Link<'_> {
    /// How many times larger the first is. That is the number of cases that the phase has to tell apart.
    pub(super) fn index(self) -> f64 {
        (self.group.log_order - self.next.log_order).exp()
    }

    pub(super) fn magnitudes(self) -> [Magnitude; 2] {
        [self.group.magnitude(), self.next.magnitude()]
    }
}

fn effects<'a>(places: &[usize], definition: &'a Definition) -> Vec<&'a Permutation> {
    let turns = definition.turns.moves();
    places.iter().map(|&place| &turns[place].effect).collect()
}

impl Subgroup {
    /// The subgroup of the moves at these places. Its effort is added to what is `spent`.
    fn generated_by(
        generators: &[usize],
        definition: &Definition,
        spent: &mut usize,
    ) -> Result<Self, PhasesError> {
        let (turns, members) =
            (definition.turns.moves(), Members::of(&effects(generators, definition), definition.pieces())?);
        let is_member = |place: &usize| generators.contains(place) || members.include(&turns[*place].effect);
        let moves: Vec<usize> = (0..turns.len()).filter(is_member).collect();
        let own = effects(&moves, definition);
        *spent += members.effort;
        Ok(Self {
            log_order: members.chain.log_order(),
            log_lookalikes: log_lookalikes(&own, &definition.identity()),
            branching: branching(&own),
            moves,
        })
    }

    pub(super) fn effects<'a>(&self, definition: &'a Definition) -> Vec<&'a Permutation> {
        effects(&self.moves, definition)
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        other.moves.iter().all(|turn| self.moves.binary_search(turn).is_ok())
    }

    fn magnitude(&self) -> Magnitude {
        Magnitude { order: (self.log_order * 1e4).round() as i64, moves: self.moves.len() }
    }
}

/// Pieces of one colour can be arranged in any order, and twisted in any way if their orientation is free.
fn log_lookalikes(moves: &[&Permutation], identity: &Permutation) -> f64 {
    let mut counts = vec![0.0; identity.0.len()];
    colours(moves, identity).into_iter().zip(&identity.0).fold(0.0, |sum: f64, (piece, source)| {
        counts[piece.number] += 1.0;
        let twists = if piece.orientation.is_some() { 1 } else { source.orientations };
        sum + (counts[piece.number] * f64::from(twists)).ln()
    })
}

/// The number of members that take two moves, for each that takes one. It is judged by a few first moves, and is at least 1.
fn branching(moves: &[&Permutation]) -> f64 {
    const FIRSTS: usize = 32;
    let singles: HashSet<&Permutation> = moves.iter().copied().collect();
    let firsts: Vec<_> = moves.iter().step_by(moves.len() / FIRSTS + 1).collect();
    let weight = |first: &Permutation, second: &Permutation| match first.then(second) {
        pair if pair.is_identity() || singles.contains(&pair) => 0.0,
        // Moves that commute reach their member in either order.
        pair if pair == second.then(first) => 0.5,
        _ => 1.0,
    };
    let pairs: f64 = firsts.iter().flat_map(|first| moves.iter().map(|second| weight(first, second))).sum();
    (pairs / firsts.len() as f64).max(1.0)
}

/// Subgroups of the puzzle in order of size, from the one with no move up to that with all.
///
/// There are too many subsets to try them all. So a subgroup is grown by each further move in turn, and of all that have one
/// [`Magnitude`] only the cheapest is grown. `cost` is called for each in order, with those before it. It is infinite if no chain leads
/// down from that subgroup, which is then not grown.
pub(super) fn find(
    definition: &Definition,
    mut cost: impl FnMut(&Subgroup, &[Subgroup]) -> f64,
) -> Result<Vec<Subgroup>, PhasesError> {
    let (turns, mut spent) = (definition.turns.moves(), 0);
    // `R'` generates what `R` does, so of the powers of a move only those that divide its order are tried.
    let worth_trying =
        (0..turns.len()).filter(|&place| turns[place].order.is_multiple_of(turns[place].power));
    let (mut found, mut tried) = (Vec::new(), HashSet::default());
    let trivial = Subgroup::generated_by(&[], definition, &mut spent)?;
    let mut open = BTreeMap::from([(trivial.magnitude(), vec![trivial])]);
    while let Some((_, alike)) = open.pop_first() {
        let (mut least, mut cheapest) = (f64::INFINITY, None);
        for subgroup in alike {
            let own = cost(&subgroup, &found);
            if own < least {
                (least, cheapest) = (own, Some(subgroup.moves.clone()));
            }
            found.push(subgroup);
        }
        let Some(moves) = cheapest else { continue };
        if moves.len() == turns.len() {
            return Ok(found);
        }
        for further in worth_trying.clone().filter(|turn| !moves.contains(turn)) {
            let generators: Vec<usize> =
                worth_trying.clone().filter(|turn| *turn == further || moves.contains(turn)).collect();
            if spent > MOST_EFFORT {
                return Err(PhasesError::TooLarge);
            } else if tried.insert(generators.clone()) {
                let grown = Subgroup::generated_by(&generators, definition, &mut spent)?;
                let alike = open.entry(grown.magnitude()).or_default();
                if alike.iter().all(|other| other.moves != grown.moves) {
                    alike.push(grown);
                }
            }
        }
    }
    Err(PhasesError::NoChain)
}
