//! When to build a table and its landmarks: once the searches so far have done about as much work as that takes.
//!
//! Queries come in rounds, and the table changes only between two rounds. Where a round ends depends only on the number of queries, and
//! what is built then depends only on the counts of all those before. So the queries of a round can run on any number of threads, and arrive
//! in any portions, and each gets the same solution.

use std::hash::Hash;

use super::bounds::COLUMNS;
use super::payoff::Payoff;
use super::table::Table;
use crate::analysis::compare::Answer;
use crate::memory::heap_bytes;
use crate::problem::{Arithmetic, Cost, Problem};
use crate::run::{Limits, Monitor, Reason, Stats, Verdict};

/// The queries of the first round.
const FIRST_ROUND: usize = 16;
/// A later round has a quarter of all the queries before it, and at least so many.
const SHORTEST_ROUND: usize = 8;
/// For each state of the space, a copy takes about as long as so many expansions, and a set of four landmarks so many.
const COPY_PRICE: u64 = 5;
const SET_PRICE: u64 = 4;
/// The most starts of plain searches that each copy adds.
const MOST_STARTS: usize = 64;

pub(super) struct Learner<S, C> {
    table: Option<Table<S, C>>,
    payoff: Payoff,
    /// The number of queries so far, and that at which the round ends.
    answered: usize,
    round_end: usize,
    /// The expansions that may still be spent on the table's landmarks.
    credit: u64,
    /// The expansions of the searches outside the table since it was copied, and the number that they must reach before another copy is tried.
    plain_work: u64,
    next_attempt: u64,
    /// The starts of some such searches. The first so many are in the table already, and are kept for the next copy.
    starts: Vec<S>,
    copied_starts: usize,
    /// The memory that it held when the round began.
    bytes: usize,
}

impl<S, C> Default for Learner<S, C> {
    fn default() -> Self {
        let (table, payoff, answered, credit, plain_work, starts, copied_starts, bytes) = Default::default();
        Self {
            table,
            payoff,
            answered,
            round_end: FIRST_ROUND,
            credit,
            plain_work,
            next_attempt: 1,
            starts,
            copied_starts,
            bytes,
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Learner<S, C> {
    pub(super) fn table(&self) -> Option<&Table<S, C>> {
        self.table.as_ref()
    }

    /// The verdict on `problem`, whose only start is `from` and whose only goal is `to`, if the table has the first.
    pub(super) fn search<P: Problem<C, State = S>>(
        &self,
        problem: &P,
        from: &S,
        to: &S,
        monitor: &mut Monitor<C>,
    ) -> Option<Verdict<P, C>> {
        self.table.as_ref()?.search(problem, from, to, self.payoff.guidance, monitor)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many more queries may run before [`begin_round`](Self::begin_round) must be called.
    pub(super) fn left_in_round(&self) -> usize {
        self.round_end.saturating_sub(self.answered)
    }

    /// Notes that a query has ended in `answer`. It has no `start` if it is of a kind that no table can serve.
    pub(super) fn record(&mut self, start: Option<S>, answer: &Answer<C>, stats: &Stats<C>) {
        self.answered += 1;
        // The clock must not decide what is built, so the counts of a search that it has cut short are left out.
        let is_counted = C::IS_NUMBER && !matches!(answer, Answer::Stopped(Reason::Time | Reason::Cancelled));
        let Some(start) = start.filter(|_| is_counted && self.next_attempt < u64::MAX) else { return };
        if self.table.as_ref().is_some_and(|table| table.has(&start)) {
            self.payoff.record(stats.generated);
            self.credit += stats.expanded;
        } else {
            self.plain_work += stats.expanded;
            // A start is kept only if its search has expanded more states than have been kept. So tiny searches cannot fill the list.
            if self.starts.len() - self.copied_starts < MOST_STARTS.min(stats.expanded as usize) {
                self.starts.push(start);
            }
        }
    }

    /// Frees all that it holds, and never builds again.
    pub(super) fn give_up(&mut self) {
        *self = Self { next_attempt: u64::MAX, ..Self::default() };
    }

    /// Builds what has been paid for, and says whether there was any such thing. A table has the steps of `problem`, and all that
    /// can be reached from `seeds`.
    ///
    /// Of the `limits`, those on nodes and depth do not apply. Whatever another one stops is left for a later round.
    pub(super) fn begin_round(
        &mut self,
        problem: &impl Problem<C, State = S>,
        seeds: &mut dyn Iterator<Item = S>,
        limits: &Limits,
    ) -> bool {
        self.round_end = self.answered + (self.answered / 4).max(SHORTEST_ROUND);
        // The last quarter is for the searches outside the table.
        let memory = (limits.memory / 4 * 3).saturating_sub(self.held());
        let limits = Limits { nodes: u64::MAX, depth: None, trace: None, memory, ..limits.clone() };
        // The size of the space is unknown, so a copy gives up once it has more states than are paid for, with a first set of landmarks.
        let most = self.plain_work / (COPY_PRICE + SET_PRICE);
        let is_copy_due = self.plain_work >= self.next_attempt && seeds.size_hint().0 as u64 <= most;
        // The first round on a new table has no landmarks, and so shows what a search costs without them.
        let has_built = if is_copy_due {
            self.copy(problem, seeds, &limits.nodes(most));
            true
        } else {
            self.add_landmarks(&limits)
        };
        self.bytes = self.held();
        has_built
    }

    /// Replaces the table, unless a limit stops the new one.
    fn copy(
        &mut self,
        problem: &impl Problem<C, State = S>,
        seeds: &mut dyn Iterator<Item = S>,
        limits: &Limits,
    ) {
        // The list of starts counts too. It needs less than half of the memory, since the table will hold them again.
        let mut bytes = 0;
        let fits = |start: &S| {
            bytes += 2 * size_of::<S>() + heap_bytes(start);
            bytes <= limits.memory / 2
        };
        let starts: Vec<S> =
            self.starts.iter().cloned().chain(seeds.take(limits.nodes as usize)).take_while(fits).collect();
        self.next_attempt = 2 * self.plain_work;
        let limits = limits.clone().memory(limits.memory.saturating_sub(bytes));
        if let Ok(table) = Table::new(&problem.with_starts(starts), &limits) {
            self.credit = self.plain_work - COPY_PRICE * table.len() as u64;
            (self.table, self.payoff) = (Some(table), Payoff::default());
            (self.plain_work, self.copied_starts) = (0, self.starts.len());
        }
    }

    /// Adds the landmarks that are due, and says whether there were any.
    fn add_landmarks(&mut self, limits: &Limits) -> bool {
        let Some(table) = &mut self.table else { return false };
        let (before, price) = (table.landmarks(), SET_PRICE * table.len() as u64);
        if self.payoff.end_round(before) {
            let monitor = &mut Monitor::new::<u32>(limits);
            while table.landmarks() < COLUMNS
                && self.credit >= price
                && table.add_four_landmarks(monitor).is_ok()
            {
                self.credit -= price;
            }
            self.payoff.offer(table.landmarks());
        }
        table.landmarks() > before
    }

    fn held(&self) -> usize {
        let starts = size_of_val(&self.starts[..]) + self.starts.iter().map(heap_bytes).sum::<usize>();
        self.table.as_ref().map_or(0, |table| table.bytes) + starts
    }
}
