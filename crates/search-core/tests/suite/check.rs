//! `check` finds each kind of fault, at its smallest example.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use proptest::prelude::*;
use search_core::findings::Counterexample;
use search_core::{
    Coverage, Fault, Limits, Problem, Ranking, Reason, Reverse, check, check_within, from_fn, rank_by,
};

use crate::erased::erased;
use crate::problems::{Endless, Graph, graphs, seeded};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    RankTooHigh,
    RankShared,
    PredecessorMissing,
    PredecessorFalse,
    GoalUnlisted,
    GoalFalse,
    ClaimsUnsolvable,
    EstimateAtGoal,
    Overestimate,
    Inconsistent,
}

/// Count from 0 to 9. A bug shows from 3 on, if it has the choice.
struct Counter(Bug);

impl Counter {
    fn has(&self, bug: Bug, at: usize) -> bool {
        self.0 == bug && at >= 3
    }
}

impl Problem for Counter {
    type State = usize;
    type Label = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at == 9
    }

    fn successors(&self, &at: &usize, mut emit: impl FnMut(usize, usize)) {
        if at < 9 {
            emit(at, at + 1);
        }
    }

    fn estimate(&self, &at: &usize) -> u64 {
        match self.0 {
            Bug::EstimateAtGoal => 1,
            Bug::Overestimate if at == 3 || at == 5 => 7,
            Bug::Inconsistent if at > 3 => 0,
            _ => 9 - at as u64,
        }
    }

    fn ranking(&self) -> Option<impl Ranking<usize>> {
        let count = if self.0 == Bug::RankTooHigh { 3 } else { 10 };
        Some(rank_by(count, |&at| if self.has(Bug::RankShared, at) { 1 } else { at }))
    }

    fn reverse(&self) -> Option<&impl Reverse<usize>> {
        Some(self)
    }

    fn known_unsolvable(&self) -> bool {
        self.0 == Bug::ClaimsUnsolvable
    }
}

impl Reverse<usize> for Counter {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        (self.0 != Bug::GoalUnlisted).then_some(9).into_iter().chain((self.0 == Bug::GoalFalse).then_some(20))
    }

    fn predecessors(&self, &at: &usize, mut emit: impl FnMut(usize)) {
        if at > 0 && !self.has(Bug::PredecessorMissing, at) {
            emit(at - 1);
        }
        if self.has(Bug::PredecessorFalse, at) {
            emit(0);
        }
    }
}

fn at(state: usize, fault: Fault<usize>) -> Counterexample<usize, usize> {
    Counterexample { labels: (0..state).collect(), state, fault }
}

#[test]
fn each_fault_is_found_where_it_first_shows() {
    for (bug, expected) in [
        (Bug::RankTooHigh, at(3, Fault::RankOutOfRange { rank: 3, count: 3 })),
        (Bug::RankShared, at(3, Fault::SharedRank { rank: 1, other: 1 })),
        (Bug::PredecessorMissing, at(3, Fault::MissingPredecessor { predecessor: 2 })),
        (Bug::PredecessorFalse, at(3, Fault::FalsePredecessor { predecessor: 0 })),
        (Bug::GoalUnlisted, at(9, Fault::UnlistedGoal)),
        (Bug::GoalFalse, Counterexample { labels: Vec::new(), state: 20, fault: Fault::FalseGoal }),
        (Bug::ClaimsUnsolvable, at(9, Fault::SolvableAfterAll)),
        (Bug::EstimateAtGoal, at(9, Fault::EstimateAtGoal { estimate: 1 })),
        (Bug::Overestimate, at(3, Fault::Overestimate { estimate: 7, cost: 6 })),
    ] {
        assert_eq!(check(&erased(Counter(bug))), Err(expected));
    }
    let message = check(&erased(Counter(Bug::Overestimate))).unwrap_err().to_string();
    assert_eq!(message, "at 3, reached by [0, 1, 2]: its estimate is 7, but a goal can be reached at cost 6");
}

#[test]
fn an_inconsistency_is_reported_apart() {
    assert_eq!(check(&erased(Counter(Bug::None))).unwrap().inconsistency, None);
    let expected = at(3, Fault::InconsistentEstimate { successor: 4, drop: 6, cost: 1 });
    assert_eq!(check(&erased(Counter(Bug::Inconsistent))).unwrap().inconsistency, Some(expected));
}

#[test]
fn successors_or_labels_that_change_are_caught() {
    let calls = AtomicU8::new(0);
    let fickle = |at: u8| if at == 2 { calls.fetch_add(1, Relaxed) } else { 0 };
    let by_state =
        check(&erased(from_fn(0, |&at| [(0_u8, (at + 1 + fickle(at)) % 5)], |_| false))).unwrap_err();
    let by_label = check(&erased(from_fn(0, |&at| [(fickle(at), (at + 1) % 5)], |_| false))).unwrap_err();
    for found in [by_state, by_label] {
        assert_eq!(found, Counterexample { labels: vec![0, 0], state: 2, fault: Fault::UnstableSuccessors });
    }
}

#[test]
fn it_says_when_it_saw_only_part() {
    let problem = erased(from_fn(0_u64, |&n| [((), n + 1)], |_| false));
    let checked = check_within(&problem, &Limits::default().nodes(100)).unwrap();
    assert_eq!((checked.states, checked.coverage), (101, Coverage::Partial(Reason::Nodes)));
    let unmirrored = check_within(&erased(Endless), &Limits::default().nodes(100)).unwrap_err();
    assert_eq!(unmirrored.fault, Fault::FalsePredecessor { predecessor: 2 });
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_sound_problem_passes_under_any_limit(graph in graphs(20), nodes in 0..20_u64, bytes in 0..9000_usize) {
        prop_assert_eq!(check(&graph).unwrap().coverage, Coverage::Whole);
        prop_assert!(check_within(&graph, &Limits::default().nodes(nodes)).is_ok());
        prop_assert!(check_within(&graph, &Limits::default().memory(bytes)).is_ok());
    }

    #[test]
    fn the_least_overestimate_is_caught(graph in graphs(20)) {
        if let Some(&start) = graph.starts.first() && let Some(distance) = graph.distance(start) {
            let mut estimates = graph.estimates.clone();
            estimates[start] = distance + 1;
            prop_assert_eq!(check(&Graph { estimates, ..graph }).unwrap_err().state, start);
        }
    }
}
