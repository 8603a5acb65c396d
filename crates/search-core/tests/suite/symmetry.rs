//! States whose `Eq` merges symmetric ones still get labels that can be played.

use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{Engines, Problem, ReplayError, Reverse, Solution};

use crate::problems::seeded;

/// Three interchangeable tokens on a ring of seven places.
#[derive(Clone, Copy, Debug, Eq)]
struct Tokens([u8; 3]);

impl Tokens {
    fn sorted(mut self) -> [u8; 3] {
        self.0.sort_unstable();
        self.0
    }

    fn moved(mut self, (token, places): (usize, u8)) -> Self {
        self.0[token] = (self.0[token] + places) % 7;
        self
    }
}

impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Hash for Tokens {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

struct Ring {
    start: Tokens,
    goal: Tokens,
}

impl Problem for Ring {
    type State = Tokens;
    /// A token's index, and how far it goes.
    type Label = (usize, u8);

    fn starts(&self) -> impl IntoIterator<Item = Tokens> {
        [self.start]
    }

    fn is_goal(&self, tokens: &Tokens) -> bool {
        *tokens == self.goal
    }

    fn successors(&self, tokens: &Tokens, mut emit: impl FnMut((usize, u8), Tokens)) {
        for step in (0..3).flat_map(|token| [(token, 3), (token, 1), (token, 6), (token, 4)]) {
            emit(step, tokens.moved(step));
        }
    }

    fn cost(&self, _: &Tokens, &(_, places): &(usize, u8)) -> u64 {
        if places == 3 || places == 4 { 5 } else { 1 }
    }

    fn reverse(&self) -> Option<&impl Reverse<Tokens>> {
        Some(self)
    }
}

impl Reverse<Tokens> for Ring {
    fn goals(&self) -> impl IntoIterator<Item = Tokens> {
        [self.goal]
    }

    fn predecessors(&self, tokens: &Tokens, mut emit: impl FnMut(Tokens)) {
        self.successors(tokens, |_, previous| emit(previous));
    }
}

fn assert_playable(ring: &Ring, solution: &Solution<Tokens, (usize, u8)>) {
    let mut tokens = ring.start;
    assert_eq!(solution.states()[0].0, tokens.0);
    for (&step, state) in solution.steps() {
        tokens = tokens.moved(step);
        assert_eq!(state.0, tokens.0);
    }
    assert!(ring.is_goal(&tokens) && solution.replay(ring).is_ok());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn labels_played_from_the_real_start_reach_a_goal(start in [0..7_u8, 0..7, 0..7], goal in [0..7_u8, 0..7, 0..7]) {
        let ring = Ring { start: Tokens(start), goal: Tokens(goal) };
        for engine in Engines::builtin().iter() {
            let report = engine.solve(&ring);
            let solution = report.solution().unwrap();
            assert_playable(&ring, solution);
            let canonical = solution.states().iter().map(|tokens| Tokens(tokens.sorted())).collect();
            assert_playable(&ring, &Solution::through(&ring, canonical).unwrap());
        }
        #[cfg(feature = "explore")]
        {
            let space = search_core::explore(&ring, &search_core::Limits::default()).unwrap();
            let all: Vec<_> = space.optimal().solutions().collect();
            for solution in &all {
                assert_playable(&ring, solution);
            }
            let distinct: std::collections::HashSet<_> = all.iter().map(Solution::labels).collect();
            prop_assert_eq!(distinct.len().to_string(), space.optimal().count().to_string());
        }
    }
}

#[test]
fn replay_refuses_labels_that_fit_only_a_symmetric_state() {
    let ring = Ring { start: Tokens([0, 2, 4]), goal: Tokens([1, 2, 5]) };
    let states = vec![Tokens([0, 2, 4]), Tokens([4, 2, 1]), Tokens([5, 2, 1])];
    let mixed = Solution::new(states, vec![(0, 1), (0, 1)], 2);
    assert_eq!(mixed.replay(&ring), Err(ReplayError::IllegalStep { step: 2 }));
}
