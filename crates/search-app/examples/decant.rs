//! A whole command line for a puzzle of one's own. Try `echo 8 5 3 4 | decant`, and `decant --help`.
//!
//! A case is the sizes of three jugs and a target. The first jug starts full, and each step pours one jug
//! into another until that is full or this is empty.

use std::fmt;
use std::process::ExitCode;

use search_app::{App, Numbers, Puzzle};
use search_core::Problem;

struct Decant {
    sizes: [u64; 3],
    target: u64,
}

#[derive(Clone, PartialEq)]
struct Pour {
    from: usize,
    to: usize,
}

impl fmt::Display for Pour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pour {} into {}", self.from + 1, self.to + 1)
    }
}

impl Problem for Decant {
    type State = [u64; 3];
    type Label = Pour;

    fn starts(&self) -> impl IntoIterator<Item = [u64; 3]> {
        [[self.sizes[0], 0, 0]]
    }

    fn is_goal(&self, jugs: &[u64; 3]) -> bool {
        jugs.contains(&self.target)
    }

    fn successors(&self, jugs: &[u64; 3], mut emit: impl FnMut(Pour, [u64; 3])) {
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let (litres, mut next) = (jugs[from].min(self.sizes[to] - jugs[to]), *jugs);
            (next[from], next[to]) = (jugs[from] - litres, jugs[to] + litres);
            if litres > 0 {
                emit(Pour { from, to }, next);
            }
        }
    }
}

fn main() -> ExitCode {
    let cases = Numbers::infallible(["A", "B", "C", "target"], |[a, b, c, target]| Decant {
        sizes: [a, b, c],
        target,
    });
    let puzzle = Puzzle::new("decant", cases).unit_costs().generator(|draw| {
        let [b, c] = [draw.number(1..=20), draw.number(1..=20)];
        Ok(format!("{} {b} {c} {}", b + c, draw.number(1..=b + c)))
    });
    App::new("decant").about("Measures out water with three jugs.").puzzle(puzzle).run()
}
