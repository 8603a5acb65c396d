//! Many queries at once, on several threads.

use super::{Landmarks, Learner};
use crate::engines::strategy;
use crate::parallel::solve_batch;
use crate::problem::adapters::WithEnds;
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Limits, Monitor, Report, Verdict};

/// So many queries are held at once, with their counts.
const MOST_QUERIES: usize = 4096;

impl<P: Problem<C, State: Send + Sync, Label: Send> + Sync, C: Cost> Landmarks<P, C> {
    /// Solves each of `pairs`, from its first state to its second, on all threads of the `rayon` pool.
    ///
    /// `deliver` is called as by [`solve_batch`]. It gets the very reports that [`solve`](Self::solve) would give, except that no time limit
    /// cuts building short.
    pub fn solve_batch<E: Send>(
        &mut self,
        pairs: &[(P::State, P::State)],
        mut deliver: impl FnMut(usize, &[Report<P::State, P::Label, C>]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut done = 0;
        while done < pairs.len() {
            let part = pairs[done..].iter().take(self.learner.left_in_round().min(MOST_QUERIES));
            let queries: Vec<_> =
                part.map(|(from, to)| (&self.problem).with_ends(from.clone(), to.clone())).collect();
            let mut results = Vec::new();
            // The error is `None` if the batch ends at a query that needs the learner's memory.
            let ended =
                solve_batch(&Informed(&self.learner), &queries, &self.search_limits(), |first, reports| {
                    let count = reports.iter().take_while(|report| !self.is_crowded_out(report)).count();
                    results.extend(
                        reports[..count].iter().map(|report| ((&report.outcome).into(), report.stats)),
                    );
                    if count > 0 {
                        deliver(done + first, &reports[..count]).map_err(Some)?;
                    }
                    if count == reports.len() { Ok(()) } else { Err(None) }
                });
            for (query, (answer, stats)) in queries.into_iter().zip(&results) {
                self.learner.record(Some(query.from), answer, stats);
            }
            done += results.len();
            if self.learner.left_in_round() == 0 {
                self.learn(&Limits { time: None, ..self.limits.clone() });
            }
            match ended {
                Ok(()) => {}
                Err(None) => self.learner.give_up(),
                Err(Some(error)) => return Err(error),
            }
        }
        Ok(())
    }
}

/// The search of [`Landmarks::solve`], as an engine.
struct Informed<'a, S, C>(&'a Learner<S, C>);

strategy!(Informed<'_, S, C>, "landmarks", LeastCost, uses_estimate: true, for [S: Sync, C: Cost]);

impl<P: Problem<C, State: Sync>, C: Cost> Engine<WithEnds<&P, P::State>, C> for Informed<'_, P::State, C> {
    fn search(&self, query: &WithEnds<&P, P::State>, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        super::search(self.0, query, monitor)
    }
}
