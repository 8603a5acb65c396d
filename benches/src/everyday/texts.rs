//! States that are strings and sets.

use std::collections::{BTreeSet, HashSet};

use pathfinding::prelude::{astar, bfs_reach};
use search_core::{AStar, Bfs, Engine, Limits, Problem, unweighted, weighted};

use super::Program;
use crate::cases::Random;

const LETTERS: &[u8] = b"adeilnorst";
const ENDS: [&str; 2] = ["insert", "ladles"];

/// The words that differ from `word` in one letter.
fn rungs(words: &HashSet<String>, word: &str) -> Vec<(String, u32)> {
    let changes =
        (0..word.len()).flat_map(|place| LETTERS.iter().map(move |&letter| (place, char::from(letter))));
    let others = changes.map(|(place, letter)| format!("{}{letter}{}", &word[..place], &word[place + 1..]));
    others.filter(|other| other != word && words.contains(other)).map(|other| (other, 1)).collect()
}

#[allow(clippy::ptr_arg, reason = "both libraries pass the state")]
fn wrong_letters(word: &String) -> u32 {
    word.chars().zip(ENDS[1].chars()).map(|(a, b)| u32::from(a != b)).sum()
}

/// Among 60,000 words drawn at random.
pub fn ladder() -> Program {
    fn ours(words: &HashSet<String>) -> u64 {
        let ladder = weighted(ENDS[0].to_owned(), |word| rungs(words, word), |word| word == ENDS[1]);
        AStar.solve(&ladder.with_estimate(wrong_letters)).into_solution().unwrap().cost()
    }
    fn theirs(words: &HashSet<String>) -> u64 {
        astar(&ENDS[0].to_owned(), |word| rungs(words, word), wrong_letters, |word| word == ENDS[1])
            .unwrap()
            .1
            .into()
    }
    let mut random = Random(6);
    let word = |_| (0..6).map(|_| char::from(LETTERS[random.below(LETTERS.len())])).collect::<String>();
    Program::new((0..60_000).map(word).chain(ENDS.map(str::to_owned)).collect(), ours, theirs)
}

/// The tasks that are done.
type Done = BTreeSet<usize>;

/// `needs` has the one task that must come before each, if any.
fn next_tasks(needs: &[Option<usize>], done: &Done) -> Vec<Done> {
    let is_ready =
        |task: &usize| !done.contains(task) && needs[*task].is_none_or(|need| done.contains(&need));
    let with = |task| {
        let mut more = done.clone();
        more.insert(task);
        more
    };
    (0..needs.len()).filter(is_ready).map(with).collect()
}

pub fn plans() -> Program {
    fn ours(needs: &[Option<usize>; 20]) -> u64 {
        let project = unweighted(Done::new(), |done| next_tasks(needs, done), |_| false);
        Bfs.reach(&project, &Limits::default()).count() as u64
    }
    fn theirs(needs: &[Option<usize>; 20]) -> u64 {
        bfs_reach(Done::new(), |done| next_tasks(needs, done)).count() as u64
    }
    Program::new(std::array::from_fn(|task| (task >= 8).then(|| task - 8)), ours, theirs)
}
