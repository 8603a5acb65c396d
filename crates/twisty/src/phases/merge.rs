//! Merging the moves where two phases meet.

use crate::permutation::Permutation;

/// `moves`, in which any two that equal one move or none have become that, as `R L R2` becomes `R' L`. They are places in `effects`.
pub(super) fn merged(moves: &[usize], effects: &[&Permutation]) -> Vec<usize> {
    let mut moves = moves.to_vec();
    while let Some(Merger { first, second, product }) = merger(&moves, effects) {
        moves.remove(second);
        moves.splice(first..=first, product);
    }
    moves
}

/// Two places in a solution, and the move that does what both of theirs do, unless they cancel.
struct Merger {
    first: usize,
    second: usize,
    product: Option<usize>,
}

/// A move can be taken back past those that it commutes with, to meet an earlier one.
fn merger(moves: &[usize], effects: &[&Permutation]) -> Option<Merger> {
    for second in 1..moves.len() {
        for first in (0..second).rev() {
            let (earlier, later) = (effects[moves[first]], effects[moves[second]]);
            let both = earlier.then(later);
            let product = effects.iter().position(|&effect| *effect == both).filter(|_| !both.is_identity());
            if product.is_some() || both.is_identity() {
                return Some(Merger { first, second, product });
            } else if both != later.then(earlier) {
                break;
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn moves_merge_across_those_that_they_commute_with() {
        let cube = crate::cube();
        let turns = cube.definition.turns.moves();
        let effects: Vec<_> = turns.iter().map(|turn| &turn.effect).collect();
        let merged = |text: &str| {
            let place = |name| turns.iter().position(|turn| turn.name == name).unwrap();
            let moves = super::merged(&text.split(' ').map(place).collect::<Vec<_>>(), &effects);
            moves.iter().map(|&place| &turns[place].name[..]).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(merged("R L R2"), "R' L");
        assert_eq!(merged("F U R R' D U' D' F"), "F2");
        assert_eq!(merged("R U R"), "R U R");
    }
}
