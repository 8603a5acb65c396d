//! Turn one word into another a letter at a time, through words only. States are `String`s, and the
//! number of wrong letters is an estimate for A*.

use std::collections::HashSet;

use search_core::{AStar, Engine, Problem};

const WORDS: &str = "bold bolt card care cart cold colt cord core corm farm form gold harm \
                     hold ward ware warm wart wold word wore work worm";

struct Ladder {
    words: HashSet<&'static str>,
    from: &'static str,
    to: &'static str,
}

impl Problem for Ladder {
    type State = String;
    type Label = char;

    fn starts(&self) -> impl IntoIterator<Item = String> {
        [self.from.to_owned()]
    }

    fn is_goal(&self, word: &String) -> bool {
        word == self.to
    }

    fn successors(&self, word: &String, mut emit: impl FnMut(char, String)) {
        for (at, old) in word.char_indices() {
            for new in ('a'..='z').filter(|&new| new != old) {
                let next = format!("{}{new}{}", &word[..at], &word[at + old.len_utf8()..]);
                if self.words.contains(next.as_str()) {
                    emit(new, next);
                }
            }
        }
    }

    fn estimate(&self, word: &String) -> u64 {
        word.chars().zip(self.to.chars()).filter(|(have, want)| have != want).count() as u64
    }
}

fn ladder() -> Ladder {
    Ladder { words: WORDS.split(' ').collect(), from: "cold", to: "warm" }
}

fn main() {
    let report = AStar.solve(&ladder());
    match report.solution() {
        Some(solution) => println!("{}", solution.states().join(" → ")),
        None => println!("{:?}", report.outcome),
    }
}

#[test]
fn the_ladder_is_sound_and_has_four_rungs() {
    search_core::check(&ladder()).unwrap();
    assert_eq!(AStar.solve(&ladder()).solution().unwrap().length(), 4);
}
