//! Beam search that widens.

use std::cmp::Ordering;
use std::hash::Hash;
use std::mem;

use super::promises::confirm_steps;
use crate::problem::{Arithmetic, Cost, Problem, Slack, priced_steps, safe_estimate};
use crate::run::{Guarantee, Interrupt, List, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, ROOT, Visited, closes_cycle, path_to};

const FIRST_WIDTH: usize = 4;
/// A pass that has dropped states gives up after this many layers, plus its width, without a lower estimate.
const PATIENCE: usize = 32;

/// Beam search: the best solution that it can find within the limits, where optimal search cannot finish.
///
/// A pass is breadth-first, but keeps only the states of least total in each layer. Each pass is twice as wide
/// as the last, until a limit is reached or one drops nothing that could matter, which proves its answer. So set
/// [`Limits::time`](crate::Limits::time) or [`Limits::nodes`](crate::Limits::nodes). It is `Solved` if it has any
/// solution by then, with a [`bound`](crate::Stats::bound) that tells how far from optimal that can be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beam;

super::builtin!(Beam, "beam", LeastCost, uses_estimate: true, guarantee: |_| Guarantee::BestFound);

/// The [work](Pausable::Work) of [`Beam`].
pub struct BeamWork<S, C> {
    /// The cheapest solution so far.
    best: Option<Best<S, C>>,
    pass: Option<Pass<S, C>>,
    width: usize,
}

opaque_debug!([S, C] BeamWork<S, C>);

struct Best<S, C> {
    cost: C,
    path: Vec<S>,
}

impl<S, C> Default for BeamWork<S, C> {
    fn default() -> Self {
        Self { best: None, pass: None, width: FIRST_WIDTH }
    }
}

/// The cheapest step to a state so far.
#[derive(Clone, Copy)]
struct Arrival<C> {
    cost: C,
    parent: u32,
}

struct Pass<S, C> {
    /// The states that have been in a layer.
    kept: Visited<S, Arrival<C>>,
    /// The ids in the current layer that are still to be expanded.
    layer: List<usize>,
    depth: usize,
    /// Their successors so far.
    candidates: Visited<S, Arrival<C>>,
    /// The least total of any state that was dropped, and why the pass may not see beyond its last layer.
    least_dropped: Option<C>,
    barrier: Option<Reason>,
    least_estimate: C,
    layers_since_progress: usize,
    slack: Slack,
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Beam {
    type Work = BeamWork<P::State, C>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let ended = work.widen(problem, monitor);
        // A bad cost voids the bound, so it stops even a search that has a solution.
        if let Err(interrupt @ (Interrupt::Paused | Interrupt::Stopped(Reason::Failed(_)))) = ended {
            return Err(interrupt);
        }
        if let Some(best) = mem::take(work).best {
            return Ok(Some(Solution::played(problem, best.path, Promise::LeastCost)?));
        }
        ended?;
        if monitor.stats_at_pause().generated > 0 {
            confirm_steps(problem, monitor)?;
        }
        Ok(None)
    }
}

impl<S: Clone + Eq + Hash, C: Cost> BeamWork<S, C> {
    /// Runs passes until one proves that nothing beats the best solution, or that there is none.
    fn widen<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        loop {
            let pass = match &mut self.pass {
                Some(pass) => pass,
                none => none.insert(Pass::new(
                    problem,
                    self.best.as_ref().map_or(0, |best| best.path.len()),
                    monitor,
                )?),
            };
            loop {
                pass.expand_layer(problem, monitor)?;
                if !pass.choose_layer(problem, self.width, &mut self.best, monitor)? {
                    break;
                }
            }
            let best = self.best.as_ref().map(|best| best.cost);
            let unseen = pass
                .least_dropped
                .filter(|&total| best.is_none_or(|best| pass.slack.of_choices::<C>().exceeds(best, total)));
            let (proved, earlier) = (unseen.or(best).unwrap_or(C::ZERO), monitor.stats_at_pause().bound);
            let proved = if pass.slack.is_less(proved, earlier) { earlier } else { proved };
            monitor.proved(proved);
            if unseen.is_none()
                || best.is_some_and(|best| !pass.slack.of_choices::<C>().exceeds(best, proved))
            {
                return Ok(());
            }
            // A wider pass can get past a barrier only if this one dropped something before it.
            if let Some(reason) = pass.barrier {
                return Err(reason.into());
            }
            if let Some(Pass { kept, candidates, mut layer, .. }) = self.pass.take() {
                kept.free(monitor);
                candidates.free(monitor);
                monitor.memory.free(&mut layer);
            }
            self.width = self.width.saturating_mul(2);
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Pass<S, C> {
    fn new<P: Problem<C, State = S>>(
        problem: &P,
        best_steps: usize,
        monitor: &mut Monitor<C>,
    ) -> Result<Self, Reason> {
        let (mut candidates, slack) = (Visited::new(), Slack::of(problem, best_steps));
        for start in problem.starts() {
            candidates.insert(start, Arrival { cost: C::ZERO, parent: ROOT }, monitor)?;
        }
        Ok(Self {
            kept: Visited::new(),
            layer: List::new(),
            depth: 0,
            candidates,
            least_dropped: None,
            barrier: None,
            least_estimate: C::INFINITY,
            layers_since_progress: 0,
            slack,
        })
    }

    fn expand_layer<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Interrupt> {
        while let Some(&id) = self.layer.last() {
            monitor.pause_or_expand()?;
            self.layer.pop();
            let (from, so_far, mut status) = (&self.kept.states()[id], self.kept.notes()[id].cost, Ok(()));
            let (slack, mut overflows) = (self.slack, false);
            let priced = priced_steps(problem, from, |_, next, step| {
                monitor.generated(1);
                let notes = self.kept.notes();
                let is_known = |cost| {
                    self.kept.find(&next).is_some_and(|known| {
                        !slack.is_less(cost, notes[known].cost)
                            || closes_cycle(known, id as u32, cost, |id| (notes[id].cost, notes[id].parent))
                    })
                };
                let is_useless = |cost| slack.exceeds_ceiling(problem, cost) || is_known(cost);
                match step.plus(so_far) {
                    cost if status.is_err() || is_useless(cost.unwrap_or(C::INFINITY)) => {
                        status = status.and(monitor.tick());
                    }
                    Some(cost) => {
                        let arrival = Arrival { cost, parent: id as u32 };
                        status = lower(&mut self.candidates, next, arrival, slack, monitor).map(drop);
                    }
                    None => overflows = true,
                }
            });
            priced.map_err(Reason::from).and(status)?;
            if overflows {
                self.drop_at_barrier(C::INFINITY, Reason::Overflow);
            }
        }
        Ok(())
    }

    /// Makes the best candidates the next layer, and says whether there is one.
    fn choose_layer<P: Problem<C, State = S>>(
        &mut self,
        problem: &P,
        width: usize,
        best: &mut Option<Best<S, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        self.slack = self.slack.covering(self.depth + 1);
        let (candidates, slack) = (mem::take(&mut self.candidates), self.slack);
        // Sorting these orders the candidates by total, then by estimate, then by age.
        let mut ranked: List<(C, C, usize)> = List::new();
        let by_rank = |a: &(C, C, usize), b: &(C, C, usize)| a.partial_cmp(b).unwrap_or(Ordering::Equal);
        for (id, (state, &Arrival { cost, parent })) in
            candidates.states().iter().zip(candidates.notes()).enumerate()
        {
            monitor.tick()?;
            let estimate = safe_estimate(problem, state);
            let total = cost.saturating_plus(estimate);
            let is_beaten =
                best.as_ref().is_some_and(|best| !slack.of_choices::<C>().exceeds(best.cost, total));
            if estimate == C::INFINITY || is_beaten || slack.rules_out(total, problem.max_cost()) {
                continue;
            }
            if monitor.descend(self.depth).is_err() {
                self.drop_at_barrier(total, Reason::Depth);
            } else if problem.is_goal(state) {
                let (notes, states) = (self.kept.notes(), self.kept.states());
                let mut path = if parent == ROOT {
                    Vec::new()
                } else {
                    path_to(parent as usize, |id| notes[id].parent, |id| states[id].clone())?
                };
                path.push(state.clone());
                if monitor.descend(path.len() - 1).is_ok() {
                    *best = Some(Best { cost, path });
                } else {
                    self.drop_at_barrier(total, Reason::Depth);
                }
            } else {
                monitor.memory.push(&mut ranked, (total, estimate, id))?;
            }
        }
        if self.depth == 0 {
            let totals = ranked.iter().map(|&(total, ..)| total);
            let least = slack.least_of(totals.chain(best.as_ref().map(|best| best.cost)));
            monitor.proved(least.unwrap_or(C::ZERO).greater(monitor.stats_at_pause().bound));
        }
        let least_estimate = ranked.iter().map(|&(_, estimate, _)| estimate).fold(C::INFINITY, C::lesser);
        self.layers_since_progress =
            if least_estimate < self.least_estimate { 0 } else { self.layers_since_progress + 1 };
        self.least_estimate = self.least_estimate.lesser(least_estimate);
        let is_lost =
            self.least_dropped.is_some() && self.layers_since_progress > PATIENCE.saturating_add(width);
        let width = if is_lost { 0 } else { width };
        if ranked.len() > width {
            ranked.select_nth_unstable_by(width, by_rank);
            for (total, ..) in ranked.drain(width..) {
                self.least_dropped = Some(slack.least(self.least_dropped, total));
            }
            // Now a wider pass may see more.
            self.barrier = None;
        }
        ranked.sort_unstable_by(by_rank);
        for &(.., id) in ranked.iter().rev() {
            let id = lower(
                &mut self.kept,
                candidates.states()[id].clone(),
                candidates.notes()[id],
                slack,
                monitor,
            )?;
            monitor.memory.push(&mut self.layer, id)?;
        }
        monitor.memory.free(&mut ranked);
        candidates.free(monitor);
        self.depth += 1;
        Ok(!self.layer.is_empty())
    }

    /// Drops a state that no width would help with.
    fn drop_at_barrier(&mut self, total: C, reason: Reason) {
        if self.least_dropped.is_none() {
            self.barrier = Some(reason);
        }
        self.least_dropped = Some(self.slack.least(self.least_dropped, total));
    }
}

/// Adds `state`, or gives it `arrival` if that is cheaper than its own.
fn lower<S: Eq + Hash, C: Cost>(
    set: &mut Visited<S, Arrival<C>>,
    state: S,
    arrival: Arrival<C>,
    slack: Slack,
    monitor: &mut Monitor<C>,
) -> Result<usize, Reason> {
    let (Entry::New(id) | Entry::Known(id)) = set.insert(state, arrival, monitor)?;
    let known = &mut set.notes_mut()[id];
    if slack.is_less(arrival.cost, known.cost) {
        *known = arrival;
    }
    Ok(id)
}
