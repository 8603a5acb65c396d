//! Beam search that widens.

use std::hash::Hash;
use std::mem;

use crate::problem::{DEAD_END, Problem};
use crate::run::{Guarantee, Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{Entry, ROOT, Visited, path_to};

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

pub struct Work<S> {
    /// The cheapest solution so far.
    best: Option<Best<S>>,
    pass: Option<Pass<S>>,
    width: usize,
}

struct Best<S> {
    cost: u64,
    path: Vec<S>,
}

impl<S> Default for Work<S> {
    fn default() -> Self {
        Self { best: None, pass: None, width: FIRST_WIDTH }
    }
}

/// The cheapest step to a state so far.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    parent: u32,
}

struct Pass<S> {
    /// The states that have been in a layer.
    kept: Visited<S, Arrival>,
    /// The ids in the current layer that are still to be expanded.
    layer: Vec<usize>,
    depth: usize,
    /// Their successors so far.
    candidates: Visited<S, Arrival>,
    /// The least total of any state that was dropped, and why the pass may not see beyond its last layer.
    least_dropped: Option<u64>,
    barrier: Option<Reason>,
    least_estimate: u64,
    layers_since_progress: usize,
}

impl<P: Problem> Pausable<P> for Beam {
    type Work = Work<P::State>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        match work.widen(problem, monitor) {
            Err(Interrupt::Paused) => Err(Interrupt::Paused),
            ended => match mem::take(work).best {
                Some(best) => Ok(Some(Solution::played(problem, best.path, Promise::LeastCost)?)),
                None => ended.map(|()| None),
            },
        }
    }
}

impl<S: Clone + Eq + Hash> Work<S> {
    /// Runs passes until one proves that nothing beats the best solution, or that there is none.
    fn widen<P: Problem<State = S>>(&mut self, problem: &P, monitor: &mut Monitor) -> Result<(), Interrupt> {
        loop {
            let pass = match &mut self.pass {
                Some(pass) => pass,
                none => none.insert(Pass::new(problem, monitor)?),
            };
            loop {
                pass.expand_layer(problem, monitor)?;
                if !pass.choose_layer(problem, self.width, &mut self.best, monitor)? {
                    break;
                }
            }
            let best = self.best.as_ref().map(|best| best.cost);
            let unseen = pass.least_dropped.filter(|&total| best.is_none_or(|best| total < best));
            let proved = unseen.or(best).unwrap_or(0).max(monitor.stats_at_pause().bound);
            monitor.proved(proved);
            if unseen.is_none() || best == Some(proved) {
                return Ok(());
            }
            // A wider pass can get past a barrier only if this one dropped something before it.
            if let Some(reason) = pass.barrier {
                return Err(reason.into());
            }
            if let Some(Pass { kept, candidates, layer, .. }) = self.pass.take() {
                kept.free(monitor);
                candidates.free(monitor);
                monitor.memory.free(layer);
            }
            self.width = self.width.saturating_mul(2);
        }
    }
}

impl<S: Clone + Eq + Hash> Pass<S> {
    fn new<P: Problem<State = S>>(problem: &P, monitor: &mut Monitor) -> Result<Self, Reason> {
        let mut candidates = Visited::new();
        for start in problem.starts() {
            candidates.insert(start, Arrival { cost: 0, parent: ROOT }, monitor)?;
        }
        Ok(Self {
            kept: Visited::new(),
            layer: Vec::new(),
            depth: 0,
            candidates,
            least_dropped: None,
            barrier: None,
            least_estimate: u64::MAX,
            layers_since_progress: 0,
        })
    }

    fn expand_layer<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<(), Interrupt> {
        while let Some(&id) = self.layer.last() {
            monitor.pause_or_expand()?;
            self.layer.pop();
            let (from, so_far, mut status) = (&self.kept.states()[id], self.kept.notes()[id].cost, Ok(()));
            let mut overflows = false;
            problem.successors(from, |label, next| {
                monitor.generated(1);
                let is_known =
                    |cost| self.kept.find(&next).is_some_and(|id| self.kept.notes()[id].cost <= cost);
                match so_far.checked_add(problem.cost(from, &label)) {
                    cost if status.is_err() || is_known(cost.unwrap_or(u64::MAX)) => {
                        status = status.and(monitor.tick());
                    }
                    Some(cost) => {
                        status =
                            lower(&mut self.candidates, next, Arrival { cost, parent: id as u32 }, monitor)
                                .map(drop);
                    }
                    None => overflows = true,
                }
            });
            status?;
            if overflows {
                self.drop_at_barrier(u64::MAX, Reason::Overflow);
            }
        }
        Ok(())
    }

    /// Makes the best candidates the next layer, and says whether there is one.
    fn choose_layer<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        width: usize,
        best: &mut Option<Best<S>>,
        monitor: &mut Monitor,
    ) -> Result<bool, Reason> {
        let candidates = mem::take(&mut self.candidates);
        // Sorting these orders the candidates by total, then by estimate, then by age.
        let mut ranked: Vec<(u64, u64, usize)> = Vec::new();
        for (id, (state, &Arrival { cost, parent })) in
            candidates.states().iter().zip(candidates.notes()).enumerate()
        {
            monitor.tick()?;
            let estimate = problem.estimate(state);
            let total = cost.saturating_add(estimate);
            if estimate == DEAD_END || best.as_ref().is_some_and(|best| total >= best.cost) {
                continue;
            }
            if monitor.descend(self.depth).is_err() {
                self.drop_at_barrier(total, Reason::Depth);
            } else if problem.is_goal(state) {
                let (notes, states) = (self.kept.notes(), self.kept.states());
                let mut path = if parent == ROOT {
                    Vec::new()
                } else {
                    path_to(parent as usize, |id| notes[id].parent, |id| &states[id])?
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
            let least =
                ranked.iter().map(|&(total, ..)| total).chain(best.as_ref().map(|best| best.cost)).min();
            monitor.proved(least.unwrap_or(0).max(monitor.stats_at_pause().bound));
        }
        let least_estimate = ranked.iter().map(|&(_, estimate, _)| estimate).min().unwrap_or(u64::MAX);
        self.layers_since_progress =
            if least_estimate < self.least_estimate { 0 } else { self.layers_since_progress + 1 };
        self.least_estimate = self.least_estimate.min(least_estimate);
        let is_lost =
            self.least_dropped.is_some() && self.layers_since_progress > PATIENCE.saturating_add(width);
        let width = if is_lost { 0 } else { width };
        if ranked.len() > width {
            let (_, &mut (total, ..), _) = ranked.select_nth_unstable(width);
            self.least_dropped = Some(self.least_dropped.map_or(total, |least| least.min(total)));
            // Now a wider pass may see more.
            self.barrier = None;
            ranked.truncate(width);
        }
        ranked.sort_unstable();
        for &(.., id) in ranked.iter().rev() {
            let id = lower(&mut self.kept, candidates.states()[id].clone(), candidates.notes()[id], monitor)?;
            monitor.memory.push(&mut self.layer, id)?;
        }
        monitor.memory.free(ranked);
        candidates.free(monitor);
        self.depth += 1;
        Ok(!self.layer.is_empty())
    }

    /// Drops a state that no width would help with.
    fn drop_at_barrier(&mut self, total: u64, reason: Reason) {
        if self.least_dropped.is_none() {
            self.barrier = Some(reason);
        }
        self.least_dropped = Some(self.least_dropped.map_or(total, |least| least.min(total)));
    }
}

/// Adds `state`, or gives it `arrival` if that is cheaper than its own.
fn lower<S: Eq + Hash>(
    set: &mut Visited<S, Arrival>,
    state: S,
    arrival: Arrival,
    monitor: &mut Monitor,
) -> Result<usize, Reason> {
    let (Entry::New(id) | Entry::Known(id)) = set.insert(state, arrival, monitor)?;
    let known = &mut set.notes_mut()[id];
    if arrival.cost < known.cost {
        *known = arrival;
    }
    Ok(id)
}
