//! An engine of one's own, on the library's visited set and queue, so that the memory limit sees it.
//!
//! It is best-first search by the number of steps, and so breadth-first in effect. Another total makes
//! it another engine.

use search_core::{
    Engine, Entry, Frontier, Limits, Monitor, Problem, Promise, Queued, Solution, Strategy, Verdict, Visited,
    from_fn,
};

struct ByStep;

impl Strategy for ByStep {
    fn name(&self) -> &'static str {
        "by-step"
    }

    fn promise(&self) -> Promise {
        Promise::FewestSteps
    }
}

impl<P: Problem> Engine<P> for ByStep {
    fn search(&self, problem: &P, monitor: &mut Monitor) -> Verdict<P> {
        // Each state's note is the id of its parent.
        let (mut visited, mut frontier) = (Visited::new(), Frontier::new());
        for start in problem.starts() {
            if let Entry::New(id) = visited.insert(start, None, monitor)? {
                frontier.push(id, 0, 0, monitor)?;
            }
        }
        while let Some(Queued { total: steps, id }) = frontier.pop(|_| Some(0), monitor)? {
            let state = visited.states()[id].clone();
            monitor.proved(steps);
            monitor.descend(steps as usize)?;
            if problem.is_goal(&state) {
                let ids = std::iter::successors(Some(id), |&id| visited.notes()[id]);
                let mut path: Vec<_> = ids.map(|id| visited.states()[id].clone()).collect();
                path.reverse();
                return Solution::through(problem, path).map(Some);
            }
            monitor.expand()?;
            // The callback cannot return an error, so the first one is kept.
            let mut status = Ok(());
            problem.successors(&state, |_, next| {
                monitor.generated(1);
                status = status.and_then(|()| match visited.insert(next, Some(id), monitor)? {
                    Entry::New(child) => frontier.push(child, steps + 1, 0, monitor),
                    Entry::Known(_) => Ok(()),
                });
            });
            status?;
        }
        Ok(None)
    }
}

/// Spell `word` by adding letters to an empty string.
fn spell(word: &str) -> impl Problem<State = String, Label = char> {
    from_fn(
        String::new(),
        |text: &String| ['a', 'b'].map(|c| (c, format!("{text}{c}"))),
        move |text| text == word,
    )
}

fn main() {
    for word in ["abba", "cab"] {
        let report = ByStep.solve_within(&spell(word), &Limits::default().memory(16 << 20));
        println!("{word}: {:?} in {} bytes", report.outcome, report.stats.peak_bytes);
    }
}

#[test]
fn it_solves_and_the_memory_limit_stops_it() {
    use search_core::{Outcome, Reason};

    assert_eq!(ByStep.solve(&spell("abba")).solution().unwrap().labels(), ['a', 'b', 'b', 'a']);
    // A megabyte cannot hold the states of 50,000 expansions.
    let report = ByStep.solve_within(&spell("cab"), &Limits::default().memory(1 << 20).nodes(50_000));
    assert_eq!(report.outcome, Outcome::Stopped(Reason::Memory));
}
