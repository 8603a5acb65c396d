//! Writing answers.

use std::fmt::Display;
use std::io::{self, Write};

use search_core::{Cost, Outcome, Problem, Solution};

use crate::Amount;

/// How a puzzle's states and labels are shown. A label is one line.
pub trait Notation<C: Cost = u64>: Problem<C, Label: Display + PartialEq> {
    /// `state` on one line. If the puzzle's input can start from a state, this is that input.
    fn caption(&self, state: &Self::State) -> String;

    /// `state` as a small picture, on one line or several.
    fn picture(&self, state: &Self::State) -> String;

    /// `state` as a node of a drawn graph: the picture, unless the puzzle has something smaller.
    fn sketch(&self, state: &Self::State) -> String {
        self.picture(state)
    }

    /// `cost` as it is written.
    fn cost_text(&self, cost: C) -> String {
        Amount::of(cost).to_string()
    }

    /// Whether `text` in an answer stands for `label`, if the puzzle has its own rule for that. By default it does if the
    /// two differ only in letter case and spaces.
    fn reads_as(&self, _text: &str, _label: &Self::Label) -> Option<bool> {
        None
    }

    /// Appends each label and a line end. A puzzle may do this faster than `Display` does.
    fn write_labels(labels: &[Self::Label], text: &mut Vec<u8>) {
        for label in labels {
            writeln!(text, "{label}").expect("a vector takes any bytes");
        }
    }
}

/// How much of a solution is written after its number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Nothing.
    Count,
    /// Nothing, and the cost stands in place of the number of steps.
    Cost,
    /// One label a line, as a judge wants it.
    Labels,
    /// A picture of the start, and then each label with a picture.
    Pictures,
}

/// Writes answers through a buffer of bounded size. Call [`flush`](Self::flush) after the last.
#[derive(Debug)]
pub struct AnswerWriter<W> {
    out: W,
    detail: Detail,
    text: Vec<u8>,
}

const BUFFER: usize = 64 << 10;

impl<W: Write> AnswerWriter<W> {
    /// Writes to `out`, which needs no buffering.
    pub fn new(out: W, detail: Detail) -> Self {
        Self { out, detail, text: Vec::new() }
    }

    /// Writes the number of steps and their detail, or `impossible`, or `stopped`.
    pub fn write<P: Notation<C>, C: Cost>(
        &mut self,
        puzzle: &P,
        outcome: &Outcome<P::State, P::Label, C>,
    ) -> io::Result<()> {
        match outcome {
            Outcome::Unsolvable => self.text.extend_from_slice(b"impossible\n"),
            Outcome::Stopped(_) => self.text.extend_from_slice(b"stopped\n"),
            Outcome::Solved(solution) if self.detail == Detail::Cost => {
                writeln!(self.text, "{}", puzzle.cost_text(solution.cost()))?;
            }
            Outcome::Solved(solution) => {
                self.text.extend_from_slice(itoa::Buffer::new().format(solution.length()).as_bytes());
                self.text.push(b'\n');
                match self.detail {
                    Detail::Count | Detail::Cost => {}
                    Detail::Labels => {
                        for labels in solution.labels().chunks(1024) {
                            P::write_labels(labels, &mut self.text);
                            self.spill()?;
                        }
                    }
                    Detail::Pictures => self.pictures(puzzle, solution)?,
                }
            }
        }
        self.spill()
    }

    /// Sends on all that has been written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        self.out.flush()
    }

    fn spill(&mut self) -> io::Result<()> {
        if self.text.len() < BUFFER { Ok(()) } else { self.flush() }
    }

    /// Each picture stands to the right of its label.
    fn pictures<P: Notation<C>, C: Cost>(
        &mut self,
        puzzle: &P,
        solution: &Solution<P::State, P::Label, C>,
    ) -> io::Result<()> {
        let (length, cost) = (solution.length(), solution.cost());
        let label = |step: usize| solution.labels()[step].to_string();
        let picture = |place: usize| puzzle.picture(&solution.states()[place]);
        let has_cost = length > 0 && Amount::of(cost) != Amount::Whole(length as u64);
        self.rows(length, &label, &picture, has_cost.then(|| puzzle.cost_text(cost)))
    }

    /// The part of that which is the same for every puzzle. `label` and `picture` give the texts of a solution by their places.
    fn rows(
        &mut self,
        length: usize,
        label: &dyn Fn(usize) -> String,
        picture: &dyn Fn(usize) -> String,
        cost: Option<String>,
    ) -> io::Result<()> {
        let labels = || std::iter::once("start".to_owned()).chain((0..length).map(label));
        let width = labels().map(|label| label.chars().count()).max().unwrap_or(0);
        for (place, mut label) in labels().enumerate() {
            let picture = picture(place);
            for row in picture.lines() {
                writeln!(self.text, "{label:width$}  {}", row.trim_end())?;
                label.clear();
            }
            if picture.contains('\n') {
                self.text.push(b'\n');
            }
            self.spill()?;
        }
        cost.map_or(Ok(()), |cost| writeln!(self.text, "{:width$}  {cost}", "cost"))
    }
}
