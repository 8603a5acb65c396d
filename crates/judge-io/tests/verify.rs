//! Judging answers to a puzzle with costs, whose labels are bare numbers.

use judge_io::{Detail, Notation, Ruling, Verifier};
use search_core::findings::Answer;
use search_core::{Bfs, Dijkstra, Engine, Problem, Promise};

/// Pay exactly this much in coins. A 4 costs 2.5, a 1 or a 3 costs 0.5, and a 6 cannot be had. At most 2.5 may be spent.
struct Coins(u32);

impl Problem<f64> for Coins {
    type State = u32;
    type Label = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &paid: &u32) -> bool {
        paid == self.0
    }

    fn successors(&self, &paid: &u32, mut emit: impl FnMut(u32, u32)) {
        [1, 3, 4, 6]
            .into_iter()
            .filter(|coin| paid + coin <= self.0)
            .for_each(|coin| emit(coin, paid + coin));
    }

    fn cost(&self, _: &u32, &coin: &u32) -> f64 {
        match coin {
            4 => 2.5,
            6 => f64::INFINITY,
            _ => 0.5,
        }
    }

    fn max_cost(&self) -> Option<f64> {
        Some(2.5)
    }
}

impl Notation<f64> for Coins {
    fn caption(&self, paid: &u32) -> String {
        paid.to_string()
    }

    fn picture(&self, paid: &u32) -> String {
        self.caption(paid)
    }
}

/// The rulings on answers to the cases 4 and 6.
fn rulings(answers: &str, promise: Promise, detail: Detail) -> [String; 2] {
    let mut verifier = Verifier::new(answers.as_bytes()).unwrap().measuring(promise).expecting(detail);
    let engine: &dyn Engine<Coins, f64> = if promise == Promise::LeastCost { &Dijkstra } else { &Bfs };
    [Coins(4), Coins(6)].map(|case| {
        match verifier.judge(&case, || Answer::from(&engine.solve(&case).outcome)).unwrap() {
            Ruling::Wrong(mistake) => mistake.to_string(),
            other => format!("{other:?}"),
        }
    })
}

#[test]
fn labels_may_be_bare_numbers() {
    let judged = |answers| rulings(answers, Promise::FewestSteps, Detail::Labels);
    assert_eq!(judged("1\n4\n2\n3\n3\n"), ["Right", "Right"]);
    assert_eq!(
        judged("2\n2\n2\n2\n3\n3\n"),
        ["step 1: unknown step '2'; the steps there are 1, 3, 4", "Right"]
    );
}

#[test]
fn answers_are_judged_in_the_measure_that_is_asked_for() {
    let judged = |answers| rulings(answers, Promise::LeastCost, Detail::Labels);
    assert_eq!(judged("2\n1\n3\n2\n3\n3\n"), ["Right", "Right"]);
    assert_eq!(judged("1\n4\n2\n3\n3\n"), ["dearer than needed; it costs 2.5 where 1 is enough", "Right"]);
}

#[test]
fn counts_and_costs_are_judged_alone_when_asked() {
    let counts = rulings("1\n3\n", Promise::FewestSteps, Detail::Count);
    assert_eq!(counts, ["Right", "it says 3 steps, but the best solution has 2"]);
    let costs = rulings("1.00\n1.5\n", Promise::LeastCost, Detail::Cost);
    assert_eq!(costs, ["Right", "it says 1.5, but the best solution costs 1"]);
}

#[test]
fn an_answer_keeps_within_the_ceiling_and_takes_no_infinite_step() {
    let second =
        |answer: &str| rulings(&format!("1\n4\n{answer}"), Promise::FewestSteps, Detail::Labels)[1].clone();
    assert_eq!(second("1\n6\n"), "step 1: unknown step '6'; the steps there are 1, 3, 4");
    assert_eq!(second("3\n4\n1\n1\n"), "it costs 3.5, and at most 2.5 is allowed");
}
