//! Testing a problem against the promises of the trait.

mod dominance;
mod findings;
mod keys;
mod shortcuts;
mod states;

pub use findings::{Checked, Counterexample, Coverage, Fault};

use super::graph::Graph;
use crate::engines::AStar;
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Limits, Monitor, Overestimate, Reason};
use states::Examination;

type CheckResult<P, C> =
    Result<Checked<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>, Example<P, C>>;
type Example<P, C> = Counterexample<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>;

/// Looks for mistakes in a problem, among the million states nearest its starts.
///
/// It returns the [`Fault`] that the fewest steps lead to. Comparing engines' answers is no
/// substitute: an estimate can be wrong on many states and right on every case tried.
///
/// ```
/// use search_core::{Coverage, check, from_fn};
///
/// let clock = from_fn(0, |&hour| [("wait", (hour + 1) % 12)], |&hour| hour == 6);
/// assert_eq!(check(&clock).unwrap().coverage, Coverage::Whole);
/// ```
pub fn check<P: Problem<C, Label: PartialEq>, C: Cost>(problem: &P) -> CheckResult<P, C> {
    check_within(problem, &Limits::default().nodes(1_000_000))
}

/// [`check()`] on as many states as a walk under `limits` reaches. The walk gets a third of the
/// memory and of the time, and the rest is for examining what it saw. If that was not the whole space, it then
/// holds the estimate to the path that A* finds under the same limits. A [key](Problem::merged_by) is tested first, by
/// a walk of the real states.
pub fn check_within<P: Problem<C, Label: PartialEq>, C: Cost>(
    problem: &P,
    limits: &Limits,
) -> CheckResult<P, C> {
    let walk_limits =
        Limits { memory: limits.memory / 3, time: limits.time.map(|time| time / 3), ..limits.clone() };
    let mut walk = Monitor::<u64>::new::<P::State>(&walk_limits);
    let (mut graph, walked) = Graph::of(problem, None, &mut walk);

    let spent = walk.stats();
    let rest =
        Limits { memory: limits.memory - spent.peak_bytes, progress: None, ..limits.after(spent.elapsed) };
    let mut monitor = Monitor::<u64>::new::<P::State>(&rest);
    let coverage = walked.map_or_else(Coverage::Partial, |()| Coverage::Whole);
    let mut checked = Checked { states: 0, coverage, inconsistency: None };
    let mut has_estimate = false;
    let mut examine = || {
        if let Err(failed @ Reason::Failed(_)) = walked {
            return Err(failed);
        }
        graph.finish_index(&mut monitor)?;
        let limits = Limits { time: rest.time.map(|time| time / 2), ..rest.clone() };
        let stop = match keys::misjudged(problem, &graph, &limits) {
            Ok(Some(counterexample)) => return Ok(Some(counterexample)),
            other => other.err().filter(|_| coverage == Coverage::Whole),
        };
        let mut examination = Examination::new(problem, &graph, &mut monitor)?;
        let found = examination.run(&mut checked)?;
        (checked.coverage, has_estimate) =
            (stop.map_or(coverage, Coverage::Partial), examination.has_estimate);
        Ok(found)
    };
    let mut examined = examine();
    drop(graph);
    if matches!(examined, Ok(None)) && coverage != Coverage::Whole && has_estimate {
        examined = Ok(overestimate_on_path(problem, &rest.after(monitor.elapsed())));
    }

    // A cancelled problem may leave out steps, which would look like a fault.
    match monitor.confirm_at_end(problem).and(examined) {
        Ok(Some(counterexample)) => Err(counterexample),
        Ok(None) => Ok(checked),
        Err(Reason::Failed(failure)) if let Some(state) = problem.starts().into_iter().next() => {
            Err(Counterexample { labels: Vec::new(), state, fault: Fault::Failed(failure) })
        }
        Err(reason) => Ok(Checked { coverage: Coverage::Partial(reason), ..checked }),
    }
}

/// A large space has no goal near its starts. But A* may reach one, the sooner for an estimate that is too high.
fn overestimate_on_path<P: Problem<C>, C: Cost>(problem: &P, limits: &Limits) -> Option<Example<P, C>> {
    let solution = AStar.solve_within(problem, limits).into_solution().ok()?;
    let Overestimate { steps, estimate, rest } = solution.overestimate(problem)?;
    let fault = match solution.length() - steps {
        0 => Fault::EstimateAtGoal { estimate },
        _ => Fault::Overestimate { estimate, cost: rest },
    };
    let (labels, state) = (solution.labels()[..steps].to_vec(), solution.states()[steps].clone());
    Some(Counterexample { labels, state, fault })
}
