//! A user's struct around one of our problems, which forwards only the three required methods.

use search_core::*;

use crate::calls::{CALLS, stop_of};
use crate::erased::erased;

struct Wrapper<P>(P);

impl<P: Problem> Problem for Wrapper<P> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        self.0.successors(state, emit);
    }
}

const FAILED: Reason = Reason::Failed(Failure::Closure);

/// A binary tree without a goal, whose closure fails at the node `broken`.
fn tree(broken: u32) -> impl Fallible<State = u32, Label = (), Error = u32> + Sync {
    let children = move |&node: &u32| {
        if node == broken {
            Err(node)
        } else {
            Ok([2 * node, 2 * node + 1].into_iter().filter(|&child| child < 1 << 14))
        }
    };
    try_unweighted(1, children, |_| false).shared()
}

#[test]
fn a_wrapper_hides_no_failure_from_any_call() {
    // The second node is in a layer that `par_layers` shares among threads.
    for broken in [5, 8000] {
        for call in CALLS.iter().filter(|call| !call.contains("bidirectional") && !call.contains("perimeter"))
        {
            let problem = erased(Wrapper(tree(broken)).with_ranking(1 << 14, |&node| node as usize));
            // The second search meets a problem that has already failed.
            assert_eq!(
                [(); 2].map(|()| stop_of(call, &problem, &Limits::default())),
                [Some(FAILED); 2],
                "{call}"
            );
        }
    }
    let negative = weighted(0, |&n| [(n + 1, if n == 3 { -1 } else { 1 })], |&n| n == 9);
    assert_eq!(
        Bfs.solve(&erased(Wrapper(negative.shared()))).outcome,
        Outcome::Stopped(Reason::Failed(Failure::NegativeCost))
    );
    let below_zero = erased(Wrapper(tree(0).with_max_cost(-1)));
    assert_eq!(Bfs.solve(&below_zero).outcome, Outcome::Stopped(Reason::Failed(Failure::NegativeCeiling)));
}

#[test]
fn a_failure_belongs_to_the_search_that_met_it() {
    let (broken, sound, limits) = (erased(Wrapper(tree(5))), erased(Wrapper(tree(0))), Limits::default());
    let (mut first, mut second) = (Bfs.start(erased(&broken), &limits), Bfs.start(erased(&sound), &limits));
    let (_, mut walk) = (second.advance(3), Bfs.reach(&sound, &limits));
    assert_eq!(first.advance(100).unwrap().outcome, Outcome::Stopped(FAILED));
    // A call outside any search is nobody's failure.
    broken.successors(&1, |_, _| {});
    assert_eq!(second.advance(u64::MAX).unwrap().outcome, Outcome::Unsolvable);
    assert!(walk.all(|reached| reached.is_ok()));

    let steps = |&n: &u32| (Bfs.solve(&broken).outcome == Outcome::Stopped(FAILED)).then_some(n + 1);
    assert!(Bfs.solve(&erased(unweighted(0, steps, |&n| n == 3).shared())).solution().is_some());
}

#[test]
fn an_error_that_the_wrapper_takes_is_its_own_to_deal_with() {
    let inner = tree(2);
    let steps = |node: &u32| {
        let mut children = Vec::new();
        inner.successors(node, |(), child| children.push(child));
        assert_eq!(inner.take_error(), (*node == 2).then_some(2));
        children
    };
    assert_eq!(
        Bfs.solve(&erased(unweighted(1, steps, |&node| node == 7).shared()))
            .into_solution()
            .unwrap()
            .states(),
        [1, 3, 7]
    );
}

#[test]
fn a_wrapper_hides_no_failure_from_a_search_from_both_ends() {
    for call in CALLS.iter().filter(|call| call.contains("bidirectional") || call.contains("perimeter")) {
        for broken in [1, 8] {
            let line = |&n: &i32| {
                if n == broken {
                    Err(())
                } else {
                    Ok([n - 1, n + 1].into_iter().filter(|n| (0..10).contains(n)))
                }
            };
            let problem = erased(Wrapper(try_unweighted(0, line, |&n| n == 9).shared()).undoable([9]));
            assert_eq!(stop_of(call, &problem, &Limits::default()), Some(FAILED), "{call}");
        }
    }
}

/// It asks the inner problem for steps on another thread, and keeps them from one search to the next.
struct Remote<P: Problem>(P, std::sync::Mutex<std::collections::HashMap<P::State, Vec<P::State>>>);

impl<P: Problem<State = u32, Label = ()> + Sync> Problem for Remote<P> {
    type State = u32;
    type Label = ();

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.0.starts()
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &u32, mut emit: impl FnMut((), u32)) {
        let list = || {
            let mut children = Vec::new();
            self.0.successors(node, |(), child| children.push(child));
            children
        };
        let fetch = || std::thread::scope(|scope| scope.spawn(list).join().unwrap());
        let children = self.1.lock().unwrap().entry(*node).or_insert_with(fetch).clone();
        for child in children {
            emit((), child);
        }
    }
}

#[test]
fn a_wrapper_hides_no_failure_on_another_thread_or_in_a_cache() {
    for call in CALLS.iter().filter(|call| !call.contains("bidirectional") && !call.contains("perimeter")) {
        let problem = erased(Remote(tree(5), std::sync::Mutex::default()));
        assert_eq!(
            [(); 2].map(|()| stop_of(call, &problem, &Limits::default())),
            [Some(FAILED); 2],
            "{call}"
        );
    }
}
