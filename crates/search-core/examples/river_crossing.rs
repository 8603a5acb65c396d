//! A farmer must ferry a wolf, a goat and a cabbage over a river, one at a time, and never leave the
//! goat alone with either of the others.

use search_core::{Bfs, Engine, Outcome, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bank {
    Near,
    Far,
}

const FARMER: usize = 0;
const WOLF: usize = 1;
const GOAT: usize = 2;
const CABBAGE: usize = 3;
const CROSSINGS: [&str; 4] = ["alone", "with the wolf", "with the goat", "with the cabbage"];

struct River;

impl Problem for River {
    type State = [Bank; 4];
    type Label = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = [Bank; 4]> {
        [[Bank::Near; 4]]
    }

    fn is_goal(&self, banks: &[Bank; 4]) -> bool {
        *banks == [Bank::Far; 4]
    }

    fn successors(&self, banks: &[Bank; 4], mut emit: impl FnMut(&'static str, [Bank; 4])) {
        let across = if banks[FARMER] == Bank::Near { Bank::Far } else { Bank::Near };
        for passenger in (0..4).filter(|&passenger| banks[passenger] == banks[FARMER]) {
            let mut next = *banks;
            (next[FARMER], next[passenger]) = (across, across);
            if next[GOAT] == across || (next[GOAT] != next[WOLF] && next[GOAT] != next[CABBAGE]) {
                emit(CROSSINGS[passenger], next);
            }
        }
    }
}

fn main() {
    match Bfs.solve(&River).outcome {
        Outcome::Solved(solution) => {
            for (crossing, banks) in solution.steps() {
                println!("cross {crossing} to the {:?} bank", banks[FARMER]);
            }
        }
        Outcome::Unsolvable => println!("it cannot be done"),
        Outcome::Stopped(reason) => println!("no answer: {reason}"),
    }
}

#[test]
fn it_takes_seven_crossings() {
    assert_eq!(Bfs.solve(&River).solution().unwrap().length(), 7);
}
