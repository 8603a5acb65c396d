//! Turning what an engine asks of a case into a trace, with the best path that it has seen to each state.

use std::collections::HashMap;

use search_core::{Cost, Problem, Promise, Stats, compare_costs};
use search_report::plumbing::bound;

use super::allowance::Allowance;
use super::trace::{Meeting, Shown, Side, Trace};

/// What an expansion, an arrival, an estimate and a label add to the page, besides text.
const EXPANSION_BYTES: usize = 26;
const ARRIVAL_BYTES: usize = 22;
const ESTIMATE_BYTES: usize = 24;
const LABEL_BYTES: usize = 16;

#[derive(Clone, Copy)]
pub struct Path<C> {
    steps: usize,
    /// It stays zero for an engine that counts steps.
    cost: C,
}

/// The expansion under way.
#[derive(Clone, Copy)]
pub struct Expansion<C> {
    side: Side,
    path: Path<C>,
    pub counts_steps: bool,
}

impl<C: Cost> Expansion<C> {
    fn prefers(self, new: Path<C>, old: Path<C>, problem: &impl Problem<C>) -> bool {
        let by_cost = compare_costs(problem, new.cost, old.cost, new.steps.max(old.steps));
        if self.counts_steps { new.steps < old.steps } else { by_cost.is_lt() }
    }
}

pub struct Tape<C> {
    pub trace: Trace,
    promise: Promise,
    /// For each side, the best path to each state since the engine last started over.
    paths: [HashMap<u32, Path<C>>; 2],
    /// The best path through a state that both sides have.
    meeting: Option<Path<C>>,
    /// Whether it has asked for the starts since its last expansion.
    pub starts_over: bool,
}

impl<C: Cost> Tape<C> {
    const EMPTY: Path<C> = Path { steps: 0, cost: C::ZERO };

    pub fn new(promise: Promise) -> Self {
        Self {
            trace: Trace::default(),
            promise,
            paths: Default::default(),
            meeting: None,
            starts_over: false,
        }
    }

    fn path(&self, state: u32, side: Side) -> Option<Path<C>> {
        let is_end = self.trace.ends[side as usize].contains(&state);
        if is_end { Some(Self::EMPTY) } else { self.paths[side as usize].get(&state).copied() }
    }

    /// Notes an expansion, with the `counts` before it. It gives nothing if no path to `state` is known.
    pub fn expand(
        &mut self,
        state: u32,
        side: Side,
        counts: &Stats,
        allowance: &Allowance,
    ) -> Option<Expansion<C>> {
        let trace = &mut self.trace;
        allowance.spend(EXPANSION_BYTES);
        if std::mem::take(&mut self.starts_over) && !trace.states.is_empty() {
            trace.restarts.push(trace.states.len());
            (self.paths, self.meeting) = Default::default();
        }
        trace.states.push(state);
        trace.sides.push(side as u8);
        trace.bounds.push(Shown::from(bound(counts, self.promise)));
        trace.generated.push(counts.generated);
        trace.arrival_counts.push(0);
        Some(Expansion {
            side,
            path: self.path(state, side)?,
            counts_steps: self.promise == Promise::FewestSteps,
        })
    }

    /// The path that a step of this `cost` makes to `state`, if it is the best so far.
    pub fn better_path(
        &self,
        expansion: Expansion<C>,
        cost: C,
        state: u32,
        problem: &impl Problem<C>,
    ) -> Option<Path<C>> {
        let cost = match cost.to_step() {
            Ok(None) => return None,
            _ if expansion.counts_steps => C::ZERO,
            cost => cost.ok()??.plus(expansion.path.cost)?,
        };
        let path = Path { steps: expansion.path.steps + 1, cost };
        self.path(state, expansion.side)
            .is_none_or(|old| expansion.prefers(path, old, problem))
            .then_some(path)
    }

    /// Notes such a `path`, which ends in `label`.
    pub fn arrive(
        &mut self,
        expansion: Expansion<C>,
        path: Path<C>,
        label: String,
        state: u32,
        problem: &impl Problem<C>,
        allowance: &Allowance,
    ) {
        self.paths[expansion.side as usize].insert(state, path);
        let whole = self
            .path(state, expansion.side.opposite())
            .and_then(|rest| Some(Path { steps: path.steps + rest.steps, cost: path.cost.plus(rest.cost)? }));
        let trace = &mut self.trace;
        if whole.is_some_and(|whole| self.meeting.is_none_or(|old| expansion.prefers(whole, old, problem))) {
            self.meeting = whole;
            trace.meetings.push(Meeting { state, expanded: trace.states.len() });
        }
        let (label, is_new) = trace.labels.insert_full(label);
        let cost = (!expansion.counts_steps).then(|| Shown::of(path.cost));
        let label_bytes = if is_new { LABEL_BYTES + trace.labels[label].len() } else { 0 };
        allowance.spend(ARRIVAL_BYTES + label_bytes + cost.as_ref().map_or(0, Shown::text_bytes));
        trace.arrival_counts[trace.states.len() - 1] += 1;
        trace.arrivals.states.push(state);
        trace.arrivals.labels.push(label as u32);
        trace.arrivals.costs.extend(cost);
    }

    /// Notes an estimate of what is left for a `side` to cover.
    pub fn estimate(&mut self, state: u32, side: Side, estimate: C, allowance: &Allowance) {
        self.trace.estimates[side as usize].entry(state).or_insert_with(|| {
            let estimate = estimate.to_estimate().unwrap_or(C::ZERO);
            let shown = (estimate < C::INFINITY).then(|| Shown::of(estimate));
            allowance.spend(ESTIMATE_BYTES + shown.as_ref().map_or(0, Shown::text_bytes));
            shown
        });
    }
}
