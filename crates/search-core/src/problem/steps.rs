//! A problem's steps and estimates as engines may use them. A hand-written problem can give any real number.

use super::{Arithmetic, Cost, Failure, Problem, forward};

/// Emits each step that can be taken, with its cost. The error is that of a cost that no step may have.
///
/// Here and in the callers, each closure is moved into the next. If the user's iterator is not inlined, it then finds all
/// that they need in one place, and not behind a chain of references.
#[inline(always)]
pub(crate) fn priced_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
    mut emit: impl FnMut(P::Label, P::State, C),
) -> Result<(), Failure> {
    let mut status = Ok(());
    let failed = &mut status;
    problem.successors(
        from,
        #[inline(always)]
        move |label, next| match problem.cost(from, &label).to_step() {
            Ok(Some(cost)) => emit(label, next, cost),
            Ok(None) => {}
            Err(failure) => *failed = Err(failure),
        },
    );
    status
}

/// Emits each step that is not of infinite cost, for a search that only counts steps.
#[inline(always)]
pub(crate) fn passable_steps<C: Cost, P: Problem<C>>(
    problem: &P,
    from: &P::State,
    mut emit: impl FnMut(P::Label, P::State),
) {
    if C::IS_EXACT {
        return problem.successors(from, emit);
    }
    problem.successors(from, |label, next| {
        if problem.cost(from, &label).to_step() != Ok(None) {
            emit(label, next);
        }
    });
}

/// A view of a problem that hands out its steps through a trait object. Code that is not hot lists steps through this, so
/// that a program compiles the problem's `successors` once for all of it, and not once for each closure.
pub(crate) struct Indirect<'a, P>(pub(crate) &'a P);

impl<C: Cost, P: Problem<C>> Problem<C> for Indirect<'_, P> {
    type State = P::State;
    type Label = P::Label;

    forward!(0: starts, is_goal, cost);

    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        list(self.0, state, &mut emit);
    }
}

#[inline(never)]
fn list<C: Cost, P: Problem<C>>(problem: &P, from: &P::State, emit: &mut dyn FnMut(P::Label, P::State)) {
    problem.successors(from, emit);
}

/// An estimate that is negative or NaN says nothing, and so counts as zero.
pub(crate) fn usable<C: Cost>(estimate: C) -> C {
    estimate.to_estimate().unwrap_or(C::ZERO)
}

/// The estimate of `state` by which an engine may order and prune its paths.
///
/// An estimate that was worked out in `f32` can be too high by its rounding. In a tuple that is more than a tie, and
/// would put the best path behind one that is worse in a later part. So there its real parts are lowered a little.
/// Lowering them by the square root of the rounding error, about 0.03%, is more than safety needs. It also keeps a
/// consistent estimate consistent on paths of thousands of steps, so that A* need not expand states again.
#[inline(always)]
pub(crate) fn safe_estimate<C: Cost, P: Problem<C>>(problem: &P, state: &P::State) -> C {
    let estimate = usable(problem.estimate(state));
    if C::HAS_LOOSE_ORDER && problem.rounding() > f64::EPSILON {
        C::scale_reals(estimate, 1.0 - problem.rounding().sqrt())
    } else {
        estimate
    }
}
