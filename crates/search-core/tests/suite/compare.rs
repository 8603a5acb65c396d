//! `compare` counts fairly, and catches engines that are wrong.

use search_core::findings::Disagreement;

use search_core::{
    Bfs, Dijkstra, Engine, Engines, Iddfs, Limits, Monitor, Promise, Reason, Solution, Strategy, Verdict,
    compare, from_fn,
};

use crate::erased::erased;
use crate::problems::{Graph, Line};

/// Promises the fewest steps, and answers as it is told.
struct Liar(fn(&Graph, &mut Monitor) -> Verdict<Graph>);

impl Strategy for Liar {
    fn name(&self) -> &'static str {
        "liar"
    }

    fn promise(&self) -> Promise {
        Promise::FewestSteps
    }
}

impl Engine<Graph> for Liar {
    fn search(&self, graph: &Graph, monitor: &mut Monitor) -> Verdict<Graph> {
        self.0(graph, monitor)
    }
}

fn cases() -> [Graph; 2] {
    [Graph::new(&[], 1), Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 5)], 2)]
}

#[test]
fn engines_with_different_promises_may_differ() {
    let comparison = compare(&Engines::builtin(), &cases(), &Limits::default());
    assert_eq!(comparison.disagreements(), []);
    assert_eq!(comparison.runs().len(), 16);
    let summaries = comparison.summaries();
    assert!(summaries.iter().all(|row| (row.solved, row.unsolvable, row.stopped) == (1, 1, 0)));
    assert_eq!(summaries.iter().filter_map(|row| row.ratio).reduce(f64::min), Some(1.0));
}

#[test]
fn each_kind_of_wrong_answer_is_reported_with_its_case() {
    let caught = |liar: Liar| {
        let comparison = compare(&[&Bfs, &liar], &cases(), &Limits::default());
        comparison.disagreements().last().map(Disagreement::to_string).unwrap()
    };
    let truth = "but bfs found length 1 at cost 5";
    let longer = Liar(|graph, monitor| Dijkstra.search(graph, monitor));
    assert_eq!(caught(longer), format!("case 2: liar found length 2 at cost 2, {truth}"));
    assert_eq!(caught(Liar(|_, _| Ok(None))), format!("case 2: liar called it unsolvable, {truth}"));
    let overconfident = Liar(|_, monitor| {
        monitor.proved(3);
        Err(Reason::Time)
    });
    assert_eq!(caught(overconfident), format!("case 2: liar ruled out a length below 3, {truth}"));
    let cheat = Liar(|_, _| Ok(Some(Solution::new(vec![0], vec![], 0))));
    assert_eq!(caught(cheat), "case 2: liar gave an invalid solution: it does not end in a goal");
}

#[test]
fn ratios_use_only_the_cases_that_every_engine_finished() {
    let cases = [Line { length: 3 }, Line { length: 50 }].map(erased);
    let comparison = compare(&[&Bfs, &Iddfs], &cases, &Limits::default().nodes(100));
    let [bfs, iddfs] = comparison.summaries()[..] else { panic!("two engines ran") };
    assert_eq!((bfs.solved, iddfs.solved, iddfs.stopped), (2, 1, 1));
    let first_case = |engine: usize| comparison.runs()[engine].stats.elapsed;
    assert_eq!(iddfs.ratio, Some(first_case(1).div_duration_f64(first_case(0).min(first_case(1)))));
    let table = comparison.to_string();
    assert!(table.contains("every engine finished: 1 of 2"), "{table}");
    assert!(table.contains("iddfs stopped, first on case 2: the node limit was reached"), "{table}");
    assert_eq!(compare(&[&Bfs], &cases, &Limits::default().nodes(0)).summaries()[0].ratio, None);
}

#[test]
fn an_engine_that_does_not_apply_is_left_out() {
    let comparison = compare(
        &Engines::builtin(),
        &[erased(from_fn(0, |&n| [((), n + 1)], |&n| n == 2))],
        &Limits::default(),
    );
    assert_eq!(comparison.summaries().len(), 5);
    assert!(comparison.to_string().contains("bidirectional was left out"));
}
