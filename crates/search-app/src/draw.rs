//! The random choices of a generator.

use std::cell::Cell;
use std::ops::RangeInclusive;

use judge_io::CaseError;
use oorandom::Rand64;
use search_core::{Cost, Problem};

use crate::style::steps;

/// Writes one random case.
pub(crate) type Generator = Box<dyn FnMut(&mut Draw) -> Result<String, CaseError>>;

/// What a [generator](crate::Puzzle::generator) draws a case with. Its choices depend only on `--seed`, and so are the same
/// on every machine.
#[derive(Debug)]
pub struct Draw {
    random: Rand64,
    pub(crate) steps: Option<usize>,
    /// Whether the generator has asked for the steps. If not, it would ignore `--steps`.
    pub(crate) has_read_steps: Cell<bool>,
}

/// A random walk through a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walk<S, L> {
    /// The labels of its steps.
    pub labels: Vec<L>,
    /// The state that they lead to.
    pub end: S,
}

impl Draw {
    pub(crate) fn new(seed: u64) -> Self {
        Self { random: Rand64::new(seed.into()), steps: None, has_read_steps: Cell::new(false) }
    }

    /// A number in `range`, each as likely as any other.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn number(&mut self, range: RangeInclusive<u64>) -> u64 {
        assert!(!range.is_empty(), "there is no number to draw from {range:?}");
        match (range.end() - range.start()).checked_add(1) {
            Some(count) => range.start() + self.random.rand_range(0..count),
            None => self.random.rand_u64(),
        }
    }

    /// An index into a list of this `length`.
    ///
    /// # Panics
    ///
    /// If the length is 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.number(1..=length as u64) as usize - 1
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// The steps that `--steps` asks of this case. If a generator never calls this, the option is refused.
    pub fn steps(&self) -> Option<usize> {
        self.has_read_steps.set(true);
        self.steps
    }

    /// A walk of `length` random steps of `problem`, or fewer if it meets a state that has none.
    ///
    /// Where it has the choice, it neither goes straight back nor breaks the problem's [move rule](Problem::move_rule). If
    /// steps can be undone, a walk `from` a goal ends in a start whose solution has at most `length` steps.
    pub fn walk<P: Problem<C>, C: Cost>(
        &mut self,
        problem: &P,
        from: P::State,
        length: usize,
    ) -> Walk<P::State, P::Label> {
        let (mut walk, mut previous, mut history) = (Walk { labels: Vec::new(), end: from }, None, 0);
        let (mut onward, mut others) = (Vec::new(), Vec::new());
        while walk.labels.len() < length {
            steps(problem, &walk.end, &mut |label, next| {
                if next != walk.end && problem.cost(&walk.end, &label) < C::INFINITY {
                    match problem.move_rule(history, &label).filter(|_| previous.as_ref() != Some(&next)) {
                        Some(history) => onward.push((label, next, history)),
                        None => others.push((label, next, 0)),
                    }
                }
            });
            let choices = if onward.is_empty() { &mut others } else { &mut onward };
            if choices.is_empty() {
                break;
            }
            let (label, next, later_history) = choices.swap_remove(self.index(choices.len()));
            walk.labels.push(label);
            (previous, history) = (Some(std::mem::replace(&mut walk.end, next)), later_history);
            onward.clear();
            others.clear();
        }
        walk
    }
}
