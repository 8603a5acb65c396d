use search_core::*;
use serde_json::{Value, json};

use super::{Page, Quote, Recorded, Recorder};
use crate::setup::Setup;
use crate::{Case, Layout};

fn page<P: Case<C>, C: Cost>(
    case: P,
    puzzle: &Setup<P, C>,
    engine: &(impl Engine<P, C> + Engine<Recorded<C>, C>),
    memory: usize,
) -> anyhow::Result<Page> {
    let report = engine.solve(&case);
    let mut recorder = Recorder::new(case, puzzle, memory, 1);
    recorder.record(puzzle.basics.name.to_owned(), engine, Some(engine), &report, &Limits::default());
    recorder.into_page(false, &Limits::default())
}

fn panel<P: Case<C>, C: Cost>(case: P, engine: &(impl Engine<P, C> + Engine<Recorded<C>, C>)) -> Value {
    json!(page(case, &Setup::new("test"), engine, 1 << 26).unwrap())["panels"][0].take()
}

#[test]
fn users_text_cannot_end_the_script() {
    const TEXT: &str = "</script><!-- /* script */ /* data */";
    let case = from_fn("start", |_| [(TEXT, TEXT)], |&state| state == TEXT);
    let html = page(case, &Setup::new(TEXT), &Bfs, 1 << 20).unwrap().html(&Quote::default()).unwrap();
    assert_eq!((html.matches("</script>").count(), html.matches("<!--").count()), (2, 0));
    assert_eq!(html.matches(&TEXT.replace('<', "\\u003c")).count(), 6);
}

#[test]
fn paths_are_compared_by_their_whole_cost() {
    let case =
        from_fn(0, |_| [(9_u8, 1), (2, 1), (5, 1)], |&n| n == 1).with_any_cost(|_, &toll| (1_u8, toll));
    assert_eq!(panel(case, &Dijkstra)["trace"]["arrivals"]["costs"], json!(["(1, 9)", "(1, 2)"]));
    let dear = from_fn(0, |_| [("on", 1)], |&n| n == 1).with_cost(|_, _| (1 << 53) + 1);
    assert_eq!(panel(dear, &Dijkstra)["ending"]["cost"], "9007199254740993");
}

#[test]
fn a_step_of_infinite_cost_reaches_nothing() {
    let case = from_fn(0, |_| [("shut", 1), ("open", 2)], |&n| n == 2)
        .with_real_cost(|_, &door| if door == "shut" { f64::INFINITY } else { 1.0 });
    assert_eq!(panel(case, &Bfs)["trace"]["labels"], json!(["open"]));
}

#[test]
fn a_search_from_both_ends_that_cannot_use_the_estimate_shows_none() {
    let line = from_fn(0_i32, |&n| [("+", n + 1), ("-", n - 1)], |&n| n == 4).undoable([4]);
    let trace = &panel(line.with_estimate(|&n| (4 - n).abs()), &BidirectionalAStar)["trace"];
    assert_eq!((&trace["estimates"], trace["meetings"].as_array().unwrap().len()), (&json!([{}, {}]), 1));
}

#[test]
fn a_solution_has_the_pictures_of_its_real_states() {
    #[derive(Clone, Debug, Eq)]
    struct Size(i32);
    impl PartialEq for Size {
        fn eq(&self, other: &Self) -> bool {
            self.0.abs() == other.0.abs()
        }
    }
    impl std::hash::Hash for Size {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.abs().hash(hasher);
        }
    }
    let case =
        from_fn(Size(0), |size| [("-", Size(size.0 - 1)), ("+", Size(size.0 + 1))], |size| *size == Size(2));
    let pictures = &panel(case.undoable([Size(2)]), &Bfs)["solution"]["pictures"];
    assert_eq!(*pictures, json!(["Size(0)", "Size(-1)", "Size(-2)"]));
}

#[test]
fn a_recording_that_ends_sooner_than_its_search_is_not_called_cut() {
    let tree = from_fn(1_u64, |&n| [('l', 2 * n), ('r', 2 * n + 1)], |&n| n == 66);
    let (report, puzzle) = (Iddfs.solve(&tree), Setup::new("tree"));
    let mut recorder = Recorder::new(tree, &puzzle, 1 << 26, 1);
    recorder.record(String::new(), &Iddfs, Some(&Bfs), &report, &Limits::default());
    let panel = &json!(recorder.into_page(false, &Limits::default()).unwrap())["panels"][0];
    assert!(panel["trace"]["length"].as_u64() < panel["work"]["expanded"].as_u64());
    assert_eq!(panel["trace"]["coverage"], "Unlike");
}

#[test]
fn a_small_search_that_keeps_only_keys_is_recorded_whole() {
    let tree = from_fn([1_u64; 8], |&[n, ..]| [('l', [2 * n; 8]), ('r', [2 * n + 1; 8])], |&[n, ..]| n == 66);
    assert_eq!(panel(tree.merged_by(|&[n, ..]| n), &Bfs)["trace"]["coverage"], "Whole");
}

#[test]
fn little_memory_cuts_the_recording_after_a_whole_expansion() {
    for memory in (0..8000).step_by(97) {
        let tree = from_fn(1_u32, |&n| [('l', 2 * n), ('r', 2 * n + 1)], |&n| n == 500);
        let trace = &json!(page(tree, &Setup::new("tree"), &Bfs, memory).unwrap())["panels"][0]["trace"];
        let whole = &trace["arrivalCounts"].as_array().unwrap()[..trace["length"].as_u64().unwrap() as usize];
        assert!(trace["coverage"] == "Cut" && whole.iter().all(|count| count == 2), "{trace}");
    }
}

#[test]
fn an_endless_map_is_left_out_and_a_place_must_be_finite() {
    let line = || from_fn(0, |&n: &i32| [("+", n + 1)], |&n| n == 2);
    let mut puzzle = Setup::new("line");
    puzzle.layout = Some(Box::new(|_| Layout::map(std::iter::repeat("..."), |&n| (n, 0))));
    assert_eq!(json!(page(line(), &puzzle, &Bfs, 1 << 26).unwrap())["background"], json!({"rows": null}));
    puzzle.layout = Some(Box::new(|_| Layout::plane(["x", "y"], |&n| (1.0 / f64::from(n), 0))));
    let error = page(line(), &puzzle, &Bfs, 1 << 26).err().unwrap();
    assert_eq!(error.to_string(), "the layout puts 0 at [inf, 0.0], which is not finite");
}

#[test]
fn a_solution_that_does_not_fit_keeps_its_labels_and_the_search() {
    let line = from_fn(0, |&n| [('+', n + 1)], |&n| n == 1000);
    let panel = &json!(page(line, &Setup::new("line"), &Bfs, 400_000).unwrap())["panels"][0];
    assert_eq!(
        (panel["solution"]["labels"].as_array().unwrap().len(), &panel["solution"]["states"]),
        (1000, &json!([]))
    );
    assert!(panel["trace"]["length"].as_u64() > Some(100));
}

#[test]
fn a_state_beyond_a_ceiling_is_not_called_unreachable() {
    let line = from_fn(0, |&n| [('+', n + 1)], |&n| n == 9).with_max_cost(2);
    let states = &json!(page(line, &Setup::new("line"), &Dijkstra, 1 << 20).unwrap())["states"];
    assert_eq!((&states["captions"][3], &states["layersAreComplete"]), (&json!("3"), &json!(false)));
}

#[test]
fn a_search_under_a_dominance_is_recorded_as_it_ran() {
    let steps = |&(stop, time): &(u32, u32)| [2_u32, 1].map(|minutes| (minutes, (stop + 1, time + minutes)));
    let buses =
        from_fn((0, 0), steps, |state| state.0 == 9).with_dominance(|state| state.0, |a, b| a.1 <= b.1);
    let trace = &panel(buses, &Dijkstra)["trace"];
    assert_eq!((&trace["coverage"], &trace["length"]), (&json!("Whole"), &json!(9)));
}
