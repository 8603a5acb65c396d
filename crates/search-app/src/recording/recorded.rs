//! The stand-in for a case, which notes what an engine asks of it.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hasher;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use search_core::{
    Cost, Dominance, Engine, Limits, Monitor, Outcome, Problem, Promise, Reverse, Stats, Strategy, Verdict,
};

use super::allowance::Allowance;
use super::dominance::ByNumber;
use super::tape::{Expansion, Tape};
use super::trace::{Coverage, Side, Trace};

/// A case whose states have numbers.
pub trait Numbered<C> {
    fn allowance(&self) -> &Allowance;
    /// The starts, or the goals.
    fn ends(&self, side: Side) -> Box<dyn Iterator<Item = u32> + '_>;
    fn successors(&self, state: u32, emit: &mut dyn FnMut(u32, C, &dyn fmt::Display));
    fn predecessors(&self, state: u32, emit: &mut dyn FnMut(u32));
    /// Of the cheapest step from a predecessor, which may turn out to have none.
    fn step_label(&self, from: u32, to: u32) -> Option<String>;
    fn step_cost(&self, from: u32, to: u32) -> Option<C>;
    fn is_goal(&self, state: u32) -> bool;
    fn estimate(&self, state: u32) -> C;
    fn estimate_to_goal(&self, state: u32) -> Option<C>;
    fn estimate_from_start(&self, state: u32) -> C;
    fn rounding(&self) -> f64;
    fn max_cost(&self) -> Option<C>;
    /// Whether its estimates are consistent, if it can be searched backwards at all.
    fn consistency(&self) -> Option<bool>;
    fn has_dominance(&self) -> bool;
    /// These three ask that dominance.
    fn hash_key(&self, state: u32, hasher: &mut dyn Hasher);
    fn share_key(&self, a: u32, b: u32) -> bool;
    fn is_as_good(&self, a: u32, b: u32) -> bool;
}

/// The problem that `watch` gives an engine in place of a case, to record what it does.
///
/// An engine that serves any [`Problem`] serves this one.
pub struct Recorded<C = u64> {
    case: Rc<dyn Numbered<C>>,
    /// The counts as the engine announced its next expansion. Without that, a call for steps is not one.
    announced: Arc<Mutex<Option<Stats>>>,
    tape: RefCell<Tape<C>>,
}

impl<C> fmt::Debug for Recorded<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded").finish_non_exhaustive()
    }
}

/// An engine whose solution is not held against the estimate afterwards. So each estimate on the tape is one that it used.
struct Unchecked<'a, C>(&'a dyn Engine<Recorded<C>, C>);

impl<C: Cost> Strategy for Unchecked<'_, C> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn promise(&self) -> Promise {
        self.0.promise()
    }

    fn uses_estimate(&self) -> bool {
        false
    }
}

impl<C: Cost> Engine<Recorded<C>, C> for Unchecked<'_, C> {
    fn search(&self, problem: &Recorded<C>, monitor: &mut Monitor<C>) -> Verdict<Recorded<C>, C> {
        self.0.search(problem, monitor)
    }
}

impl<C: Cost> Recorded<C> {
    /// Repeats the search that did `work`, as far as `limits` let it.
    pub(super) fn trace(
        case: Rc<dyn Numbered<C>>,
        engine: &dyn Engine<Self, C>,
        limits: Limits,
        work: &Stats<C>,
    ) -> Trace {
        let problem =
            Self { case, announced: Arc::default(), tape: RefCell::new(Tape::new(engine.promise())) };
        let announced = Arc::clone(&problem.announced);
        let announce =
            move |stats: &Stats| *announced.lock().unwrap_or_else(PoisonError::into_inner) = Some(*stats);
        let limits = limits.trace(announce);
        let repeated = Unchecked(engine).solve_within(&problem, &limits);
        let mut trace = problem.tape.into_inner().trace;
        let is_spent = problem.case.allowance().is_spent();
        // With the allowance spent, the last expansion may have lost some of its steps.
        trace.length = trace.states.len().saturating_sub(is_spent.into());
        trace.generated.push(repeated.stats.generated);
        let is_limited = is_spent
            || limits.max_nodes() == Some(repeated.stats.expanded)
            || matches!(repeated.outcome, Outcome::Stopped(_));
        trace.coverage = if (trace.length as u64, repeated.stats.generated) == (work.expanded, work.generated)
        {
            Coverage::Whole
        } else if is_limited && (trace.length as u64) < work.expanded {
            Coverage::Cut
        } else {
            Coverage::Unlike
        };
        trace
    }

    #[inline(never)]
    fn ends(&self, side: Side) -> Box<dyn Iterator<Item = u32> + '_> {
        let note = move |&state: &u32| _ = self.tape.borrow_mut().trace.ends[side as usize].insert(state);
        Box::new(self.case.ends(side).inspect(note))
    }

    fn expand(&self, state: u32, side: Side) -> Option<Expansion<C>> {
        let counts = self.announced.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.tape.borrow_mut().expand(state, side, &counts, self.case.allowance())
    }

    fn arrive(&self, expansion: Expansion<C>, cost: C, state: u32, label: &dyn Fn() -> Option<String>) {
        let tape = &mut *self.tape.borrow_mut();
        if let Some(path) = tape.better_path(expansion, cost, state, self)
            && let Some(label) = label()
        {
            tape.arrive(expansion, path, label, state, self, self.case.allowance());
        }
    }

    /// The problem's `successors`. Every engine calls that with closures of its own, and they all share this one copy.
    #[inline(never)]
    fn list_successors(&self, state: u32, emit: &mut dyn FnMut(C, u32)) {
        let expansion = self.expand(state, Side::Forward);
        self.case.successors(state, &mut |next, cost, label| {
            if let Some(expansion) = expansion {
                self.arrive(expansion, cost, next, &|| Some(label.to_string()));
            }
            emit(cost, next);
        });
    }

    #[inline(never)]
    fn list_predecessors(&self, state: u32, emit: &mut dyn FnMut(u32)) {
        let expansion = self.expand(state, Side::Backward);
        self.case.predecessors(state, &mut |from| {
            // Finding a step's cost or label may take a list of all successors, so it is done only where needed.
            if let Some(expansion) = expansion
                && let Some(cost) =
                    if expansion.counts_steps { Some(C::ZERO) } else { self.case.step_cost(from, state) }
            {
                self.arrive(expansion, cost, from, &|| self.case.step_label(from, state));
            }
            emit(from);
        });
    }

    #[inline(never)]
    fn estimated(&self, state: u32, side: Side, estimate: C) -> C {
        self.tape.borrow_mut().estimate(state, side, estimate, self.case.allowance());
        estimate
    }
}

impl<C: Cost> Problem<C> for Recorded<C> {
    type State = u32;
    /// The step's cost.
    type Label = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.tape.borrow_mut().starts_over = true;
        self.ends(Side::Forward)
    }

    fn is_goal(&self, &state: &u32) -> bool {
        self.case.is_goal(state)
    }

    fn successors(&self, &state: &u32, mut emit: impl FnMut(C, u32)) {
        self.list_successors(state, &mut emit);
    }

    fn cost(&self, _: &u32, &cost: &C) -> C {
        cost
    }

    fn estimate(&self, &state: &u32) -> C {
        self.estimated(state, Side::Forward, self.case.estimate(state))
    }

    fn rounding(&self) -> f64 {
        self.case.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.case.max_cost()
    }

    fn dominance(&self) -> Option<impl Dominance<u32>> {
        self.case.has_dominance().then(|| ByNumber(&*self.case))
    }

    fn reverse(&self) -> Option<&impl Reverse<u32, C>> {
        self.case.consistency().map(|_| self)
    }
}

impl<C: Cost> Reverse<u32, C> for Recorded<C> {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        self.ends(Side::Backward)
    }

    fn predecessors(&self, &state: &u32, mut emit: impl FnMut(u32)) {
        self.list_predecessors(state, &mut emit);
    }

    fn step_cost(&self, &from: &u32, &to: &u32) -> Option<C> {
        self.case.step_cost(from, to)
    }

    fn estimate_from_start(&self, &state: &u32) -> C {
        self.estimated(state, Side::Backward, self.case.estimate_from_start(state))
    }

    fn estimate_to_goal(&self, &state: &u32) -> Option<C> {
        Some(self.estimated(state, Side::Forward, self.case.estimate_to_goal(state)?))
    }

    fn has_consistent_estimates(&self) -> bool {
        self.case.consistency() == Some(true)
    }
}
