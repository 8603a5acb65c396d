//! `compare` counts fairly, and catches engines that are wrong.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use search_core::findings::{Disagreement, Trial};
use search_core::{
    AStar, Bfs, BidirectionalAStar, Dijkstra, Engine, Engines, Iddfs, Limits, Monitor, Problem, Promise,
    Reason, Run, Solution, Strategy, Variant, Verdict, Weight, WeightedAStar, compare, compare_variants,
    from_fn, with_heuristic,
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

#[test]
fn two_weights_of_one_engine_both_run() {
    let [low, high] = [1.5, 3.0].map(|factor| WeightedAStar(Weight::new(factor).unwrap()));
    let engines = Engines::builtin().with(&low).with(&high).with(&low);
    let comparison = compare(&engines, &cases()[..1], &Limits::default());
    let titles: Vec<_> = comparison.runs()[8..].iter().map(Run::title).collect();
    assert_eq!(titles, ["weighted-astar ×3", "weighted-astar ×1.5"]);
    assert_eq!(engines.named("weighted-astar").unwrap().guarantee(), low.guarantee());
}

#[test]
fn heuristics_may_be_different_closures_and_a_row_names_only_one_that_it_uses() {
    let (cases, scale) = (cases(), 0.5_f32);
    let variants = [
        Variant { name: "none", cases: &with_heuristic(&cases, |_, _| 0_usize) },
        Variant {
            name: "half",
            cases: &with_heuristic(&cases, |graph, state| scale * f32::from(!graph.is_goal(state))),
        },
        Variant { name: "broken", cases: &with_heuristic(&cases, |_, _| f64::NAN) },
    ];
    let comparison = compare_variants(&[&AStar, &BidirectionalAStar], &variants, &Limits::default());
    let rows: Vec<_> = comparison.summaries().iter().map(|row| (row.variant, row.stopped)).collect();
    assert_eq!(rows, [(Some("none"), 0), (Some("half"), 0), (Some("broken"), 2), (None, 0)]);
    assert!(comparison.to_string().contains("bidirectional-astar cannot use the heuristic half"));
}

#[test]
fn a_slow_first_run_is_repeated_unless_the_count_or_the_clock_forbids() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let calls = |engine: &Liar, count| {
        Trial::new(0).repeating(NonZero::new(count)).run(engine, &cases()[1], &Limits::default());
        CALLS.swap(0, Ordering::Relaxed)
    };
    let pre_empted = Liar(|graph, monitor| {
        if CALLS.fetch_add(1, Ordering::Relaxed) == 0 {
            std::thread::sleep(Duration::from_millis(14));
        }
        Bfs.search(graph, monitor)
    });
    assert!(calls(&pre_empted, 0) >= 5);
    assert_eq!([1, 7].map(|count| calls(&pre_empted, count)), [1, 7]);
    let late = Liar(|_, _| {
        CALLS.fetch_add(1, Ordering::Relaxed);
        Err(Reason::Time)
    });
    assert_eq!(calls(&late, 7), 1);
}

#[cfg(feature = "serde")]
#[test]
fn reports_and_rows_can_be_serialised() {
    use search_core::Report;

    let report = Bfs.solve(&from_fn((0, 0), |&(x, y)| [('x', (x + 1, y))], |&(x, _)| x == 1));
    let text = serde_json::to_string(&report).unwrap();
    assert!(text.contains(r#"{"states":[[0,0],[1,0]],"labels":["x"],"cost":1}"#), "{text}");
    let read = serde_json::from_str::<Report<(i32, i32), char>>;
    assert_eq!(
        read(&text).map(|again| (again.outcome, again.stats)).unwrap(),
        (report.outcome, report.stats)
    );
    let lacking = text.replace(r#"["x"]"#, "[]");
    assert!(read(&lacking).unwrap_err().to_string().contains("one more state than labels"));

    let comparison = compare(&[&Bfs], &cases(), &Limits::default());
    let rows = serde_json::to_value((comparison.runs(), comparison.summaries())).unwrap();
    assert!(rows[0][1]["answer"]["Solved"]["cost"] == 5 && rows[1][0]["solved"] == 1, "{rows}");
}
