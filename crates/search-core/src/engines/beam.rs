//! Beam search that widens.

mod dominance;

use std::cmp::Ordering;
use std::hash::Hash;
use std::mem;

use super::promises::confirm_steps;
use crate::memory::List;
use crate::problem::{Arithmetic, Cost, Problem, Slack, safe_estimate};
use crate::run::{Guarantee, Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, HasParent, ROOT, Visited, closes_cycle};
use dominance::KeptFronts;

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

/// A beam search under way.
pub struct BeamWork<P: Problem<C>, C: Cost> {
    best: Option<Incumbent<P::State, C>>,
    pass: Option<Pass<P, C>>,
    width: usize,
}

opaque_debug!([P: Problem<C>, C: Cost] BeamWork<P, C>);

/// The cheapest solution that a beam search has found.
struct Incumbent<S, C> {
    cost: C,
    path: Vec<S>,
}

impl<P: Problem<C>, C: Cost> Default for BeamWork<P, C> {
    fn default() -> Self {
        Self { best: None, pass: None, width: FIRST_WIDTH }
    }
}

/// The cheapest step to a state so far.
#[derive(Clone, Copy)]
struct BestStep<C> {
    cost: C,
    parent: u32,
}

impl<C: Copy> HasParent for BestStep<C> {
    fn parent(self) -> u32 {
        self.parent
    }
}

/// A candidate's place in its layer. They are ordered by total, then by estimate, and then by age.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Standing<C> {
    total: C,
    estimate: C,
    id: usize,
}

/// One breadth-first search, of one width.
struct Pass<P: Problem<C>, C: Cost> {
    /// The states that have been in a layer.
    kept: Visited<P::State, BestStep<C>>,
    /// The ids in the current layer that are still to be expanded.
    layer: List<usize>,
    depth: usize,
    /// Their successors so far.
    candidates: Visited<P::State, BestStep<C>>,
    cuts: Cuts<C>,
    /// They stay empty unless the problem has a dominance.
    kept_fronts: KeptFronts<C>,
}

/// What a pass has dropped. It knows no states, so it is compiled once for each type of cost.
struct Cuts<C> {
    /// The least total of any state that was dropped.
    least_dropped: Option<C>,
    /// The limit at which states were dropped, unless one was dropped for lack of width. A wider pass would then be no use.
    barrier: Option<Reason>,
    least_estimate: C,
    layers_since_progress: usize,
    slack: Slack,
}

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Beam {
    type Work = BeamWork<P, C>;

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
        if monitor.counts.generated > 0 {
            confirm_steps(problem, monitor)?;
        }
        Ok(None)
    }
}

impl<P: Problem<C>, C: Cost> BeamWork<P, C> {
    /// Runs passes until one proves that nothing beats the best solution, or that there is none.
    fn widen(&mut self, problem: &P, monitor: &mut Monitor<C>) -> Result<(), Interrupt> {
        loop {
            let best_steps = self.best.as_ref().map_or(0, |best| best.path.len());
            let pass = match &mut self.pass {
                Some(pass) => pass,
                none => none.insert(Pass::new(problem, best_steps, monitor)?),
            };
            pass.expand_layer(problem, monitor)?;
            if pass.choose_layer(problem, self.width, &mut self.best, monitor)? {
                continue;
            }
            if pass.cuts.prove(self.best.as_ref().map(|best| best.cost), monitor)? {
                return Ok(());
            }
            if let Some(Pass { kept, candidates, mut layer, kept_fronts, .. }) = self.pass.take() {
                kept_fronts.fronts.free(monitor);
                kept.free(monitor);
                candidates.free(monitor);
                monitor.memory.free(&mut layer);
            }
            self.width = self.width.saturating_mul(2);
        }
    }
}

impl<P: Problem<C>, C: Cost> Pass<P, C> {
    fn new(problem: &P, best_steps: usize, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
        let (mut candidates, slack) = (Visited::new(), Slack::of(problem, best_steps));
        for start in problem.starts() {
            candidates.insert(start, BestStep { cost: C::ZERO, parent: ROOT }, monitor)?;
        }
        let (least_dropped, barrier, layers_since_progress) = Default::default();
        let cuts = Cuts { least_dropped, barrier, least_estimate: C::INFINITY, layers_since_progress, slack };
        Ok(Self {
            kept: Visited::new(),
            layer: List::new(),
            depth: 0,
            candidates,
            cuts,
            kept_fronts: KeptFronts::new(),
        })
    }

    fn expand_layer(&mut self, problem: &P, monitor: &mut Monitor<C>) -> Result<(), Interrupt> {
        while let Some(&id) = self.layer.last() {
            monitor.pause_or_expand()?;
            self.layer.pop();
            let (Self { kept, candidates, cuts: Cuts { slack, .. }, .. }, mut overflows) =
                (&mut *self, false);
            let (notes, parent) = (kept.notes(), id as u32);
            monitor.each_priced_successor(problem, &kept.states()[id], |step, next, monitor| {
                let sum = step.plus(notes[id].cost);
                let cost = sum.unwrap_or(C::INFINITY);
                let is_as_good = |known: usize| {
                    !slack.is_less(cost, notes[known].cost)
                        || closes_cycle(known, parent, cost, |id| (notes[id].cost, notes[id].parent))
                };
                if slack.exceeds_ceiling(problem, cost) || kept.find(&next).is_some_and(is_as_good) {
                    return Ok(());
                }
                overflows |= sum.is_none();
                sum.map_or(Ok(()), |cost| {
                    lower(candidates, next, BestStep { cost, parent }, *slack, monitor).map(drop)
                })
            })?;
            if overflows {
                self.cuts.drop_at_barrier(C::INFINITY, Reason::Overflow);
            }
        }
        Ok(())
    }

    /// Makes the best candidates the next layer, and says whether there is one.
    fn choose_layer(
        &mut self,
        problem: &P,
        width: usize,
        best: &mut Option<Incumbent<P::State, C>>,
        monitor: &mut Monitor<C>,
    ) -> Result<bool, Reason> {
        self.cuts.slack = self.cuts.slack.covering(self.depth + 1);
        let (candidates, slack) = (mem::take(&mut self.candidates), self.cuts.slack);
        let mut ranked = List::new();
        for (id, state) in candidates.states().iter().enumerate() {
            let BestStep { cost, parent } = candidates.notes()[id];
            monitor.tick()?;
            let estimate = safe_estimate(problem, state);
            let total = cost.saturating_plus(estimate);
            let is_beaten =
                best.as_ref().is_some_and(|best| !slack.of_choices::<C>().exceeds(best.cost, total));
            if estimate == C::INFINITY || is_beaten || slack.rules_out(total, problem.max_cost()) {
                continue;
            }
            if monitor.descend(self.depth).is_err() {
                self.cuts.drop_at_barrier(total, Reason::Depth);
            } else if problem.is_goal(state) {
                let mut path =
                    if parent == ROOT { Vec::new() } else { self.kept.path_to(parent as usize, problem)? };
                path.push(state.clone());
                if monitor.descend(path.len() - 1).is_ok() {
                    *best = Some(Incumbent { cost, path });
                } else {
                    self.cuts.drop_at_barrier(total, Reason::Depth);
                }
            } else {
                monitor.push(&mut ranked, Standing { total, estimate, id })?;
            }
        }
        if self.depth == 0 {
            let totals = ranked.iter().map(|standing| standing.total);
            let least = slack.least_of(totals.chain(best.as_ref().map(|best| best.cost)));
            monitor.proved(least.unwrap_or(C::ZERO).greater(monitor.counts.bound));
        }
        self.kept_fronts.thin(
            &mut ranked,
            &self.kept,
            &candidates,
            problem.dominance().as_ref(),
            slack,
            monitor,
        )?;
        self.cuts.keep_best(&mut ranked, width);
        for &Standing { id, .. } in ranked.iter().rev() {
            let (state, step) = (candidates.states()[id].clone(), candidates.notes()[id]);
            let id = lower(&mut self.kept, state, step, slack, monitor)?;
            monitor.push(&mut self.layer, id)?;
        }
        monitor.memory.free(&mut ranked);
        candidates.free(monitor);
        self.depth += 1;
        Ok(!self.layer.is_empty())
    }
}

impl<C: Cost> Cuts<C> {
    /// Sorts the candidates, and drops all but the best `width` of them, or all if the pass is lost.
    fn keep_best(&mut self, ranked: &mut List<Standing<C>>, width: usize) {
        let by_rank = |a: &Standing<C>, b: &Standing<C>| a.partial_cmp(b).unwrap_or(Ordering::Equal);
        let least_estimate = ranked.iter().map(|standing| standing.estimate).fold(C::INFINITY, C::lesser);
        self.layers_since_progress =
            if least_estimate < self.least_estimate { 0 } else { self.layers_since_progress + 1 };
        self.least_estimate = self.least_estimate.lesser(least_estimate);
        let is_lost =
            self.least_dropped.is_some() && self.layers_since_progress > PATIENCE.saturating_add(width);
        let width = if is_lost { 0 } else { width };
        if ranked.len() > width {
            ranked.select_nth_unstable_by(width, by_rank);
            for Standing { total, .. } in ranked.drain(width..) {
                self.least_dropped = Some(self.slack.least(self.least_dropped, total));
            }
            // Now a wider pass may see more.
            self.barrier = None;
        }
        ranked.sort_unstable_by(by_rank);
    }

    /// Tells the monitor what a pass has proved by its end, and says whether that settles the search. A solution that is
    /// cheaper than the `best` could only go through a state that was dropped.
    fn prove(&self, best: Option<C>, monitor: &mut Monitor<C>) -> Result<bool, Reason> {
        let may_beat = |total| best.is_none_or(|best| self.slack.of_choices::<C>().exceeds(best, total));
        let unseen = self.least_dropped.filter(|&total| may_beat(total));
        let (proved, earlier) = (unseen.or(best).unwrap_or(C::ZERO), monitor.counts.bound);
        let proved = if self.slack.is_less(proved, earlier) { earlier } else { proved };
        monitor.proved(proved);
        if unseen.is_none() || !may_beat(proved) {
            return Ok(true);
        }
        // A wider pass can get past a barrier only if this one dropped something before it.
        self.barrier.map_or(Ok(false), Err)
    }

    /// Drops a state that no width would help with.
    fn drop_at_barrier(&mut self, total: C, reason: Reason) {
        if self.least_dropped.is_none() {
            self.barrier = Some(reason);
        }
        self.least_dropped = Some(self.slack.least(self.least_dropped, total));
    }
}

/// Adds `state`, or gives it `step` if that is cheaper than its own.
fn lower<S: Eq + Hash, C: Cost>(
    set: &mut Visited<S, BestStep<C>>,
    state: S,
    step: BestStep<C>,
    slack: Slack,
    monitor: &mut Monitor<C>,
) -> Result<usize, Reason> {
    let (Entry::New(id) | Entry::Known(id)) = set.insert(state, step, monitor)?;
    let known = &mut set.notes_mut()[id];
    if slack.is_less(step.cost, known.cost) {
        *known = step;
    }
    Ok(id)
}
