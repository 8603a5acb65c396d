//! When to build a table and its landmarks: once the searches so far have done about as much work as that takes.
//!
//! Queries come in rounds, and the table changes only between two rounds. Where a round ends depends only on the number of queries, and
//! what is built then depends only on the counts of all those before. So the queries of a round can run on any number of threads, and arrive
//! in any portions, and each gets the same solution.

use std::hash::Hash;

use super::bounds::COLUMNS;
use super::payoff::{Guidance, Payoff};
use super::table::Table;
use crate::analysis::compare::Answer;
use crate::memory::heap_bytes;
use crate::problem::{Arithmetic, Cost, Problem};
use crate::run::{Limits, Monitor, Reason, Stats, Verdict};

/// The queries of the first round. Each later round has half as many, or a quarter of all so far if that is more.
const FIRST_ROUND: usize = 16;
/// For each state of the space, a copy takes about as long as so many expansions, and a set of four landmarks so many.
const COPY_PRICE: u64 = 5;
const SET_PRICE: u64 = 4;
/// A single set makes a search no quicker, so a copy waits until so many are paid for too.
const FIRST_SETS: u64 = 2;
/// The most starts of plain searches that are kept for the next copy.
const MOST_STARTS: usize = 64;

pub(super) struct Learner<S, C> {
    table: Option<Table<S, C>>,
    payoff: Payoff,
    /// The number of queries so far, and that at which the round ends.
    answered: usize,
    round_end: usize,
    /// The expansions of the searches that landmarks have guided, less what those landmarks have cost.
    credit: u64,
    /// The expansions of the searches outside the table since the last copy, and the number that they must reach before the next is tried.
    plain_work: u64,
    next_attempt: u64,
    /// The starts of some of those searches.
    starts: Vec<S>,
    /// The memory that it held when the round began.
    bytes: usize,
}

impl<S, C> Default for Learner<S, C> {
    fn default() -> Self {
        let (table, payoff, answered, credit, plain_work, starts, bytes) = Default::default();
        Self {
            table,
            payoff,
            answered,
            round_end: FIRST_ROUND,
            credit,
            plain_work,
            next_attempt: 1,
            starts,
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

    /// Notes that a query from `start` has ended in `answer`.
    pub(super) fn record(&mut self, start: Option<S>, answer: &Answer<C>, stats: &Stats<C>) {
        self.answered += 1;
        // The clock must not decide what is built, so the counts of a search that it has cut short are left out.
        let is_counted = C::IS_NUMBER && !matches!(answer, Answer::Stopped(Reason::Time | Reason::Cancelled));
        let Some(start) = start.filter(|_| is_counted) else { return };
        let is_covered = self.table.as_ref().is_some_and(|table| table.has(&start));
        if is_covered || self.table.is_none() {
            self.payoff.record(stats.expanded);
        }
        if !is_covered {
            self.plain_work += stats.expanded;
            // Small searches get only the first places, which leaves some for those that matter.
            if self.starts.len() < MOST_STARTS.min(stats.expanded as usize) {
                self.starts.push(start);
            }
        } else if self.payoff.guidance == Guidance::Landmarks {
            self.credit += stats.expanded;
        }
    }

    /// Builds what has been paid for. The table is to have the steps of `problem`, and all that can be reached from `seeds`.
    ///
    /// Of the `limits`, those on nodes and depth do not apply. Whatever another one stops is left for a later round.
    pub(super) fn begin_round(
        &mut self,
        problem: &impl Problem<C, State = S>,
        seeds: &mut dyn Iterator<Item = S>,
        limits: &Limits,
    ) {
        self.round_end = self.answered + (self.answered / 4).max(FIRST_ROUND / 2);
        // A search of the copy takes less than a third of what the table does, even if it sees every state.
        let memory = limits.memory / 4 * 3;
        let beside = |held: usize| Limits {
            nodes: u64::MAX,
            depth: None,
            trace: None,
            memory: memory.saturating_sub(held),
            ..limits.clone()
        };
        // The size of the space is unknown, so the copy gives up once it has more states than are paid for, with their first landmarks.
        let most = self.plain_work / (COPY_PRICE + FIRST_SETS * SET_PRICE);
        if self.plain_work >= self.next_attempt && seeds.size_hint().0 as u64 <= most {
            let known = self.table.iter().flat_map(Table::states).chain(&self.starts).cloned();
            let starts: Vec<S> = seeds.chain(known).take(most as usize + MOST_STARTS).collect();
            let limits = beside(self.held() + bytes_of(&starts)).nodes(most);
            self.next_attempt = 2 * self.plain_work;
            if let Ok(table) = Table::new(&problem.with_starts(starts), &limits) {
                self.credit = self.plain_work - COPY_PRICE * table.states().len() as u64;
                (self.table, self.plain_work, self.starts) = (Some(table), 0, Vec::new());
            }
        }
        self.bytes = self.held();
        let limits = beside(self.bytes);
        let monitor = &mut Monitor::new::<u32>(&limits);
        while let Some(table) = self.table.as_mut().filter(|table| table.landmarks() < COLUMNS)
            && let Some(left) = self.credit.checked_sub(SET_PRICE * table.states().len() as u64)
        {
            self.credit = left;
            if table.add_four_landmarks(monitor).is_err() {
                break;
            }
        }
        self.payoff.begin_round(self.table.as_ref().map(Table::landmarks));
    }

    fn held(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.bytes) + bytes_of(&self.starts)
    }
}

fn bytes_of<S: Hash>(states: &[S]) -> usize {
    size_of_val(states) + states.iter().map(heap_bytes).sum::<usize>()
}
