//! One type that stands for any problem with small states.
//!
//! An engine is compiled anew for each type of problem, and each closure has a type of its own. So a test that is not
//! about the type of its states hands the engines an [`Erased`] problem, and the suite builds several times faster.
//! Every public method of `Problem` and `Reverse` but `dominance` is passed on, so the adapters inside are tested as they are.
//!
//! It does not suit a test of states that own memory or have an `Eq` or `Hash` of their own, and as any wrapper
//! it hides the hooks of `merged_by` and `fingerprinted`. So call those, and `with_dominance`, on the erased problem.

use std::sync::Mutex;

use petgraph::graph::{IndexType, NodeIndex};
use search_core::{Cost, Failure, Problem, Ranking, Reverse, rank_by};

/// A problem whose states and labels are given as numbers.
pub struct Erased<'a, C = u64>(Box<dyn Dynamic<C> + Sync + 'a>);

/// `problem` with each state and label as its [`Number`].
pub fn erased<'a, C: Cost>(
    problem: impl Problem<C, State: Number, Label: Number> + Sync + 'a,
) -> Erased<'a, C> {
    Erased(Box::new(Numbered { problem, labels: AsNumbers }))
}

/// `problem` with each state as its [`Number`], and its labels numbered in the order met. It is for labels that are too
/// large for a number, and slow if there are many.
pub fn relabelled<'a, C: Cost>(
    problem: impl Problem<C, State: Number, Label: PartialEq + Send> + Sync + 'a,
) -> Erased<'a, C> {
    Erased(Box::new(Numbered { problem, labels: Mutex::new(Vec::new()) }))
}

/// A value that fits in a `usize`. An integer that is not negative stands for itself.
pub trait Number {
    fn to_number(&self) -> usize;
    fn from_number(number: usize) -> Self;
}

const _: () = assert!(usize::BITS >= 64, "an `i64` must fit");

macro_rules! numbers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        #[allow(clippy::cast_sign_loss, clippy::cast_possible_wrap, reason = "the way back restores the sign")]
        impl Number for $type {
            fn to_number(&self) -> usize {
                $to(*self)
            }

            fn from_number(number: usize) -> Self {
                $from(number)
            }
        }
    )*};
}

numbers! {
    (): |()| 0, |_| ();
    bool: usize::from, |number| number != 0;
    u8: usize::from, |number| number as u8;
    u32: |value| value as usize, |number| number as u32;
    i32: |value| value as usize, |number| number as i32;
    u64: |value| value as usize, |number| number as u64;
    i64: |value| value as usize, |number| number as i64;
    usize: |value| value, |number| number;
    f32: |value| f32::to_bits(value) as usize, |number| f32::from_bits(number as u32);
    f64: |value| f64::to_bits(value) as usize, |number| f64::from_bits(number as u64);
    (u8, u8): |(x, y)| usize::from(x) << 8 | usize::from(y), |number| ((number >> 8) as u8, number as u8);
    (i32, i32): |(x, y)| (x as usize) << 32 | y as u32 as usize, |number| ((number >> 32) as i32, number as i32);
}

/// Up to eight bytes fit.
impl<const N: usize> Number for [u8; N] {
    fn to_number(&self) -> usize {
        const { assert!(N <= 8) };
        self.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    fn from_number(number: usize) -> Self {
        std::array::from_fn(|place| (number >> (8 * place)) as u8)
    }
}

impl<I: IndexType> Number for NodeIndex<I> {
    fn to_number(&self) -> usize {
        self.index()
    }

    fn from_number(number: usize) -> Self {
        Self::new(number)
    }
}

/// How labels become numbers, and numbers labels again.
trait Labels<L> {
    fn number(&self, label: L) -> usize;
    fn label(&self, number: usize) -> L;
}

struct AsNumbers;

impl<L: Number> Labels<L> for AsNumbers {
    fn number(&self, label: L) -> usize {
        label.to_number()
    }

    fn label(&self, number: usize) -> L {
        L::from_number(number)
    }
}

impl<L: Clone + PartialEq> Labels<L> for Mutex<Vec<L>> {
    fn number(&self, label: L) -> usize {
        let mut met = self.lock().unwrap();
        met.iter().position(|other| *other == label).unwrap_or_else(|| {
            met.push(label);
            met.len() - 1
        })
    }

    fn label(&self, number: usize) -> L {
        self.lock().unwrap()[number].clone()
    }
}

/// They are listed lazily, since a problem may have more starts or goals than a search has time for.
type States<'a> = Box<dyn Iterator<Item = usize> + 'a>;

/// The methods of `Problem`, `Ranking` and `Reverse`, in a form that `dyn` allows.
trait Dynamic<C> {
    fn starts(&self) -> States<'_>;
    fn is_goal(&self, state: usize) -> bool;
    fn successors(&self, state: usize, emit: &mut dyn FnMut(usize, usize));
    fn cost(&self, from: usize, label: usize) -> C;
    fn has_unit_costs(&self) -> bool;
    fn rounding(&self) -> f64;
    fn max_cost(&self) -> Option<C>;
    fn estimate(&self, state: usize) -> C;
    fn move_rule(&self, history: u32, label: usize) -> Option<u32>;
    fn representative(&self, state: usize) -> Option<usize>;
    fn symmetric_hash(&self, state: usize) -> Option<u64>;
    fn known_unsolvable(&self) -> bool;
    fn failure(&self) -> Option<Failure>;

    fn rank_count(&self) -> Option<usize>;
    fn rank(&self, state: usize) -> usize;

    fn has_reverse(&self) -> bool;
    fn goals(&self) -> States<'_>;
    fn predecessors(&self, state: usize, emit: &mut dyn FnMut(usize));
    fn step_cost(&self, from: usize, to: usize) -> Option<C>;
    fn estimate_from_start(&self, state: usize) -> C;
    fn estimate_to_goal(&self, state: usize) -> Option<C>;
    fn has_consistent_estimates(&self) -> bool;
    fn is_undoable(&self) -> bool;
    fn is_complete(&self) -> bool;
    fn rules_out(&self, start: usize) -> bool;
    fn can_be_ranked(&self) -> bool;
}

struct Numbered<P, L> {
    problem: P,
    labels: L,
}

fn real<S: Number>(state: usize) -> S {
    S::from_number(state)
}

impl<C: Cost, P: Problem<C, State: Number>, L: Labels<P::Label>> Dynamic<C> for Numbered<P, L> {
    fn starts(&self) -> States<'_> {
        Box::new(self.problem.starts().into_iter().map(|start| start.to_number()))
    }

    fn is_goal(&self, state: usize) -> bool {
        self.problem.is_goal(&real(state))
    }

    fn successors(&self, state: usize, emit: &mut dyn FnMut(usize, usize)) {
        self.problem
            .successors(&real(state), |label, next| emit(self.labels.number(label), next.to_number()));
    }

    fn cost(&self, from: usize, label: usize) -> C {
        self.problem.cost(&real(from), &self.labels.label(label))
    }

    fn has_unit_costs(&self) -> bool {
        self.problem.has_unit_costs()
    }

    fn rounding(&self) -> f64 {
        self.problem.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.problem.max_cost()
    }

    fn estimate(&self, state: usize) -> C {
        self.problem.estimate(&real(state))
    }

    fn move_rule(&self, history: u32, label: usize) -> Option<u32> {
        self.problem.move_rule(history, &self.labels.label(label))
    }

    fn representative(&self, state: usize) -> Option<usize> {
        self.problem.representative(&real(state)).map(|other| other.to_number())
    }

    fn symmetric_hash(&self, state: usize) -> Option<u64> {
        self.problem.symmetric_hash(&real(state))
    }

    fn known_unsolvable(&self) -> bool {
        self.problem.known_unsolvable()
    }

    fn failure(&self) -> Option<Failure> {
        self.problem.failure()
    }

    fn rank_count(&self) -> Option<usize> {
        self.problem.ranking().map(|ranking| ranking.count())
    }

    fn rank(&self, state: usize) -> usize {
        self.problem.ranking().unwrap().rank(&real(state))
    }

    fn has_reverse(&self) -> bool {
        self.problem.reverse().is_some()
    }

    fn goals(&self) -> States<'_> {
        Box::new(self.problem.reverse().unwrap().goals().into_iter().map(|goal| goal.to_number()))
    }

    fn predecessors(&self, state: usize, emit: &mut dyn FnMut(usize)) {
        self.problem.reverse().unwrap().predecessors(&real(state), |previous| emit(previous.to_number()));
    }

    fn step_cost(&self, from: usize, to: usize) -> Option<C> {
        self.problem.reverse().unwrap().step_cost(&real(from), &real(to))
    }

    fn estimate_from_start(&self, state: usize) -> C {
        self.problem.reverse().unwrap().estimate_from_start(&real(state))
    }

    fn estimate_to_goal(&self, state: usize) -> Option<C> {
        self.problem.reverse().unwrap().estimate_to_goal(&real(state))
    }

    fn has_consistent_estimates(&self) -> bool {
        self.problem.reverse().unwrap().has_consistent_estimates()
    }

    fn is_undoable(&self) -> bool {
        self.problem.reverse().unwrap().is_undoable()
    }

    fn is_complete(&self) -> bool {
        self.problem.reverse().unwrap().is_complete()
    }

    fn rules_out(&self, start: usize) -> bool {
        self.problem.reverse().unwrap().rules_out(&real(start))
    }

    fn can_be_ranked(&self) -> bool {
        self.problem.reverse().unwrap().can_be_ranked()
    }
}

impl<C: Cost> Problem<C> for Erased<'_, C> {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn is_goal(&self, &state: &usize) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, &state: &usize, mut emit: impl FnMut(usize, usize)) {
        self.0.successors(state, &mut emit);
    }

    fn cost(&self, &from: &usize, &label: &usize) -> C {
        self.0.cost(from, label)
    }

    fn has_unit_costs(&self) -> bool {
        self.0.has_unit_costs()
    }

    fn rounding(&self) -> f64 {
        self.0.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.0.max_cost()
    }

    fn estimate(&self, &state: &usize) -> C {
        self.0.estimate(state)
    }

    fn move_rule(&self, history: u32, &label: &usize) -> Option<u32> {
        self.0.move_rule(history, label)
    }

    fn representative(&self, &state: &usize) -> Option<usize> {
        self.0.representative(state)
    }

    fn symmetric_hash(&self, &state: &usize) -> Option<u64> {
        self.0.symmetric_hash(state)
    }

    fn known_unsolvable(&self) -> bool {
        self.0.known_unsolvable()
    }

    fn failure(&self) -> Option<Failure> {
        self.0.failure()
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        self.0.rank_count().map(|count| rank_by(count, |&state| self.0.rank(state)))
    }

    fn reverse(&self) -> Option<&impl Reverse<usize, C>> {
        self.0.has_reverse().then_some(self)
    }
}

/// Every method is named here, so Clippy tells when the trait gains one.
#[warn(clippy::missing_trait_methods)]
impl<C: Cost> Reverse<usize, C> for Erased<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.0.goals()
    }

    fn predecessors(&self, &state: &usize, mut emit: impl FnMut(usize)) {
        self.0.predecessors(state, &mut emit);
    }

    fn step_cost(&self, &from: &usize, &to: &usize) -> Option<C> {
        self.0.step_cost(from, to)
    }

    fn estimate_from_start(&self, &state: &usize) -> C {
        self.0.estimate_from_start(state)
    }

    fn estimate_to_goal(&self, &state: &usize) -> Option<C> {
        self.0.estimate_to_goal(state)
    }

    fn has_consistent_estimates(&self) -> bool {
        self.0.has_consistent_estimates()
    }

    fn is_undoable(&self) -> bool {
        self.0.is_undoable()
    }

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    fn rules_out(&self, &start: &usize) -> bool {
        self.0.rules_out(start)
    }

    fn can_be_ranked(&self) -> bool {
        self.0.can_be_ranked()
    }
}
