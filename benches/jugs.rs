//! Search strategies on two jugs, against the jugs' capacity: our engines beside `pathfinding`, `petgraph` and a specialist.
//!
//! Criterion's report draws a line for each, in `target/criterion/GROUP/report/index.html`. At the end comes a table of time,
//! expansions and memory at the largest capacity.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode};
use jugs::{Euclid, Jugs};
use search_benches::{Optimum, Unranked, cases, jug_rivals, ours};
use search_core::{
    AStar, Bfs, Bidirectional, BidirectionalAStar, Dijkstra, Engines, IdaStar, Iddfs, Limits, Perimeter,
    compare,
};

/// How many cases each capacity has.
const SAMPLE: usize = 100;
/// An IDDFS without a table walks every simple path of an unsolvable case. Beyond this capacity that would take most of the time.
const MOST_WITHOUT_TABLE: u8 = 40;

/// Some of the judge's legal inputs up to one capacity, solvable or not, with their answers.
struct Sample {
    capacity: u8,
    cases: Vec<Jugs>,
    answers: Vec<Optimum>,
}

/// Holds the solver that gives the samples their answers to cases whose outcome is known without a search. Neighbouring
/// capacities reach every amount, and no jug holds an amount above both.
fn check_oracle() {
    for size in [10, 25, 50, 100] {
        for target in [size / 2, size + 1] {
            let optimum = jug_rivals::bfs(&cases::jugs([size - 1, size, target]));
            assert_eq!(optimum.is_some(), target < size);
        }
    }
}

/// The first inputs of a seeded shuffle of them all, so each is as likely as any other, and every run has the same.
fn samples() -> Vec<Sample> {
    let all = cases::judge_inputs();
    let sample = |capacity| {
        let fitting = all.iter().filter(|[first, second, _]| *first.max(second) <= capacity);
        let cases: Vec<Jugs> = fitting.take(SAMPLE).copied().map(cases::jugs).collect();
        let answers: Vec<Optimum> = cases.iter().map(jug_rivals::bfs).collect();
        assert!(
            answers.contains(&None) && answers.iter().any(Option::is_some),
            "a sample has both kinds of case"
        );
        Sample { capacity, cases, answers }
    };
    (10..=100).step_by(10).map(sample).collect()
}

/// A group whose chart has a logarithmic scale. Its runs are short, since there are over a hundred of them.
fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group
        .plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic))
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    group
}

/// Checks the answers of `solve` on each sample, and then times it on the whole sample.
fn enter(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    samples: &[Sample],
    solve: impl Fn(&Jugs) -> Optimum,
) {
    for Sample { capacity, cases, answers } in samples {
        let mut checked = false;
        group.bench_function(BenchmarkId::new(name, capacity), |bencher| {
            if !std::mem::replace(&mut checked, true) {
                assert_eq!(
                    &cases.iter().map(&solve).collect::<Vec<_>>(),
                    answers,
                    "{name} gave a wrong answer"
                );
            }
            bencher.iter(|| black_box(cases).iter().filter_map(&solve).sum::<u64>());
        });
    }
}

fn main() {
    check_oracle();
    let mut criterion = Criterion::default().configure_from_args();
    let (all, limits, no_table) = (&samples()[..], &Limits::default(), &Limits::default().table_size(0));
    let small = &all[..all.partition_point(|sample| sample.capacity <= MOST_WITHOUT_TABLE)];

    // The report has eight colours, so no group has more lines.
    let mut rivals = group(&mut criterion, "jugs");
    enter(&mut rivals, "bfs", all, |jugs| ours(&Bfs, jugs, limits));
    enter(&mut rivals, "bfs, no ranking", all, |jugs| ours(&Bfs, &Unranked(*jugs), limits));
    enter(&mut rivals, "iddfs", all, |jugs| ours(&Iddfs, jugs, limits));
    enter(&mut rivals, "iddfs, no table", small, |jugs| ours(&Iddfs, jugs, no_table));
    enter(&mut rivals, "pathfinding bfs", all, jug_rivals::bfs);
    enter(&mut rivals, "pathfinding iddfs", small, jug_rivals::iddfs);
    enter(&mut rivals, "petgraph", all, jug_rivals::petgraph);
    enter(&mut rivals, "hand-written bfs", all, jug_rivals::array_bfs);
    rivals.finish();

    let mut engines = group(&mut criterion, "jug-engines");
    enter(&mut engines, "bfs", all, |jugs| ours(&Bfs, jugs, limits));
    enter(&mut engines, "dijkstra", all, |jugs| ours(&Dijkstra, jugs, limits));
    enter(&mut engines, "astar", all, |jugs| ours(&AStar, jugs, limits));
    enter(&mut engines, "idastar", all, |jugs| ours(&IdaStar, jugs, limits));
    enter(&mut engines, "bidirectional", all, |jugs| ours(&Bidirectional, jugs, limits));
    enter(&mut engines, "bidirectional-astar", all, |jugs| ours(&BidirectionalAStar, jugs, limits));
    enter(&mut engines, "perimeter", all, |jugs| ours(&Perimeter, jugs, limits));
    enter(&mut engines, "euclid", all, |jugs| ours(&Euclid, jugs, limits));
    engines.finish();
    criterion.final_summary();

    let Sample { capacity, cases, .. } = &all[all.len() - 1];
    println!(
        "{SAMPLE} cases of up to {capacity} litres:\n{}",
        compare(&Engines::builtin().with(&Euclid), cases, limits)
    );
}
