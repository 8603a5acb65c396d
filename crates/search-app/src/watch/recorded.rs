//! The stand-in for a case, which notes what an engine asks of it.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use search_core::{Cost, Engine, Limits, Problem, Promise, Reverse, Stats};

use super::page::{Side, Step, Trace};
use crate::records::{Figure, bound};

pub type Steps<C> = Rc<[Step<C>]>;

/// A case whose states have numbers.
pub trait Numbered<C> {
    /// The starts, or the goals.
    fn ends(&self, side: Side) -> Box<dyn Iterator<Item = u32> + '_>;
    /// The steps from a state, or those to it.
    fn steps(&self, state: u32, side: Side) -> Steps<C>;
    fn is_goal(&self, state: u32) -> bool;
    fn estimate(&self, state: u32) -> C;
    fn estimate_to_goal(&self, state: u32) -> Option<C>;
    fn estimate_from_start(&self, state: u32) -> C;
    fn rounding(&self) -> f64;
    fn max_cost(&self) -> Option<C>;
    /// Whether its estimates are consistent, if it can be searched backwards at all.
    fn consistency(&self) -> Option<bool>;
}

/// The problem that `watch` gives an engine in place of a case, to record what it does.
///
/// An engine that serves any [`Problem`] serves this one.
pub struct Recorded<C = u64> {
    case: Rc<dyn Numbered<C>>,
    promise: Promise,
    /// The counts as the engine announced its next expansion. Without that, a call for steps is not one.
    announced: Arc<Mutex<Option<Stats>>>,
    /// Whether it has asked for the starts since its last expansion.
    starts_over: Cell<bool>,
    trace: RefCell<Trace>,
}

impl<C> fmt::Debug for Recorded<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded").finish_non_exhaustive()
    }
}

impl<C: Cost> Recorded<C> {
    pub(super) fn trace(
        case: Rc<dyn Numbered<C>>,
        engine: &dyn Engine<Self, C>,
        limits: Limits,
        promise: Promise,
    ) -> Trace {
        let problem = Self {
            case,
            promise,
            announced: Arc::default(),
            starts_over: Cell::new(false),
            trace: RefCell::default(),
        };
        let announced = Arc::clone(&problem.announced);
        let announce =
            move |stats: &Stats| *announced.lock().unwrap_or_else(PoisonError::into_inner) = Some(*stats);
        let _ = engine.solve_within(&problem, &limits.trace(announce));
        problem.trace.into_inner()
    }

    fn ends(&self, side: Side) -> impl Iterator<Item = u32> {
        self.case
            .ends(side)
            .inspect(move |&state| _ = self.trace.borrow_mut().ends[side as usize].insert(state))
    }

    fn steps(&self, state: u32, side: Side) -> Steps<C> {
        if let Some(stats) = self.announced.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let Trace { states, sides, bounds, generated, restarts, .. } = &mut *self.trace.borrow_mut();
            if self.starts_over.take() && !states.is_empty() {
                restarts.push(states.len());
            }
            states.push(state);
            sides.push(side as u8);
            bounds.push(Figure(bound(&stats, self.promise)));
            generated.push(stats.generated);
        }
        self.case.steps(state, side)
    }
}

impl<C: Cost> Problem<C> for Recorded<C> {
    type State = u32;
    /// The step's cost.
    type Label = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.starts_over.set(true);
        self.ends(Side::Forward)
    }

    fn is_goal(&self, &state: &u32) -> bool {
        self.case.is_goal(state)
    }

    fn successors(&self, &state: &u32, mut emit: impl FnMut(C, u32)) {
        for step in &*self.steps(state, Side::Forward) {
            emit(step.cost.unwrap_or(C::ZERO), step.other);
        }
    }

    fn cost(&self, _: &u32, &cost: &C) -> C {
        cost
    }

    fn estimate(&self, &state: &u32) -> C {
        self.case.estimate(state)
    }

    fn rounding(&self) -> f64 {
        self.case.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.case.max_cost()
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
        for step in &*self.steps(state, Side::Backward) {
            emit(step.other);
        }
    }

    fn step_cost(&self, &from: &u32, &to: &u32) -> Option<C> {
        self.case.steps(to, Side::Backward).iter().find(|step| step.other == from)?.cost
    }

    fn estimate_from_start(&self, &state: &u32) -> C {
        self.case.estimate_from_start(state)
    }

    fn estimate_to_goal(&self, &state: &u32) -> Option<C> {
        self.case.estimate_to_goal(state)
    }

    fn has_consistent_estimates(&self) -> bool {
        self.case.consistency() == Some(true)
    }
}
