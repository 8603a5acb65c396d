//! Judging someone's answers.

use std::io::Read;
use std::slice;

use search_core::{Answer, Reason};

use crate::error::Excerpt;
use crate::lines::Lines;
use crate::{Heading, InputError, Notation};

/// The judgement on one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is a shortest solution, or rightly `impossible`.
    Right,
    /// It is wrong.
    Wrong(Mistake),
    /// Nothing in it is wrong on its face, but the search that would confirm it stopped.
    Unknown(Reason),
}

/// What is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Mistake {
    /// The answers ran out.
    #[error("no answer is given")]
    Missing,
    /// The answer does not begin with a number of steps or `impossible`.
    #[error("expected the number of steps or 'impossible', found {}", Excerpt(found))]
    NoCount { found: String },
    /// A line names no step that can be taken there.
    #[error("step {step}: unknown step {}; the steps there are {legal}", Excerpt(found))]
    UnknownStep { step: usize, found: String, legal: String },
    /// The first line does not count the lines after it.
    #[error("it announces {announced} steps but lists {listed}")]
    Miscounted { announced: usize, listed: usize },
    /// The steps end outside a goal.
    #[error("step {steps}: goal not reached; the steps end at {state}")]
    GoalNotReached { steps: usize, state: String },
    /// A shorter solution exists.
    #[error("step {}: longer than needed; it takes {steps} steps where {fewest} are enough", fewest + 1)]
    TooLong { steps: usize, fewest: usize },
    /// It says `impossible`, and a solution exists.
    #[error("solvable after all, in {fewest} steps")]
    Solvable { fewest: usize },
}

/// Reads answers in the judge's format and accepts any shortest solution. Letter case, spaces, blank
/// lines, comments and a heading make no difference.
pub struct Verifier<R> {
    lines: Lines<R>,
    /// The line read ahead. It is empty at the end of the answers.
    line: String,
    scratch: Vec<u8>,
}

/// The first line of an answer.
#[derive(Clone, Copy)]
enum Head {
    Steps(usize),
    Impossible,
    Stopped,
}

impl<R: Read> Verifier<R> {
    /// Reads the answers from `reader`, which needs no buffering.
    pub fn new(reader: R) -> Result<Self, InputError> {
        let mut verifier = Self { lines: Lines::new(reader), line: String::new(), scratch: Vec::new() };
        verifier.advance()?;
        while verifier.head().is_none() && Heading::of(&verifier.line).is_some() {
            verifier.advance()?;
        }
        Ok(verifier)
    }

    /// The line at which the next answer begins, if any is left.
    pub fn next_line(&self) -> Option<u64> {
        (!self.line.is_empty()).then(|| self.lines.number())
    }

    /// Judges the next answer. `solve` must find the fewest steps, and is called only if needed.
    pub fn judge<P: Notation>(
        &mut self,
        puzzle: &P,
        solve: impl FnOnce() -> Answer,
    ) -> Result<Ruling, InputError> {
        if self.line.is_empty() {
            return Ok(Ruling::Wrong(Mistake::Missing));
        }
        let head = self.head();
        let mut walk = match head {
            Some(Head::Steps(_) | Head::Impossible) => Ok(puzzle.starts().into_iter().collect()),
            Some(Head::Stopped) | None => Err(Mistake::NoCount { found: self.line.clone() }),
        };
        let mut listed = 0;
        self.advance()?;
        while !self.line.is_empty() && self.head().is_none() {
            listed += 1;
            walk = walk.and_then(|states: Vec<_>| self.follow(puzzle, &states, listed));
            self.advance()?;
        }
        let announced = if let Some(Head::Steps(steps)) = head { steps } else { 0 };
        let mistake = match (walk, head) {
            (Err(mistake), _) => mistake,
            _ if announced != listed => Mistake::Miscounted { announced, listed },
            (_, Some(Head::Impossible)) => return Ok(compare(None, solve())),
            (Ok(states), _) if states.iter().any(|state| puzzle.is_goal(state)) => {
                return Ok(compare(Some(listed), solve()));
            }
            (Ok(states), _) => {
                let state = states.first().map_or_else(String::new, |state| puzzle.caption(state));
                Mistake::GoalNotReached { steps: listed, state }
            }
        };
        Ok(Ruling::Wrong(mistake))
    }

    /// The states that the current line leads to. Several starts or equal labels can make it several.
    fn follow<P: Notation>(
        &mut self,
        puzzle: &P,
        states: &[P::State],
        step: usize,
    ) -> Result<Vec<P::State>, Mistake> {
        let mut reached = Vec::new();
        for state in states {
            puzzle.successors(state, |label, next| {
                self.scratch.clear();
                P::write_labels(slice::from_ref(&label), &mut self.scratch);
                if gist(&self.scratch).eq(gist(self.line.as_bytes())) && !reached.contains(&next) {
                    reached.push(next);
                }
            });
        }
        if reached.is_empty() {
            let mut legal = Vec::new();
            states
                .iter()
                .take(1)
                .for_each(|state| puzzle.successors(state, |label, _| legal.push(label.to_string())));
            return Err(Mistake::UnknownStep { step, found: self.line.clone(), legal: legal.join(", ") });
        }
        Ok(reached)
    }

    fn head(&self) -> Option<Head> {
        match self.line.parse() {
            Ok(steps) => Some(Head::Steps(steps)),
            Err(_) if self.line.eq_ignore_ascii_case("impossible") => Some(Head::Impossible),
            Err(_) => self.line.eq_ignore_ascii_case("stopped").then_some(Head::Stopped),
        }
    }

    fn advance(&mut self) -> Result<(), InputError> {
        self.line.clear();
        while self.line.is_empty() {
            if let Some(text) = self.lines.ready()? {
                let content = text.split('#').next().unwrap_or(&text);
                self.line.push_str(content.trim_matches([' ', '\t', ',', ';', '"']));
            } else if !self.lines.fill()? {
                break;
            }
        }
        Ok(())
    }
}

/// A label without its spaces and letter case.
fn gist(label: &[u8]) -> impl Iterator<Item = u8> {
    label.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase)
}

/// `steps` is the length of a valid solution, or `None` for `impossible`.
fn compare(steps: Option<usize>, truth: Answer) -> Ruling {
    match (steps, truth) {
        (_, Answer::Stopped(reason)) => Ruling::Unknown(reason),
        (None, Answer::Solved { length: fewest, .. }) => Ruling::Wrong(Mistake::Solvable { fewest }),
        (Some(steps), Answer::Solved { length: fewest, .. }) if fewest < steps => {
            Ruling::Wrong(Mistake::TooLong { steps, fewest })
        }
        _ => Ruling::Right,
    }
}
