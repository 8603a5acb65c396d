//! An engine of one's own, with all that the built-in ones have. The memory limit sees its set and its queue, the set
//! uses a problem's ranking, and the search can be paused.
//!
//! It is best-first search by the number of steps, and so breadth-first in effect. Another total makes
//! it another engine.

use search_core::plumbing::{Pausable, Resume, Resumed};
use search_core::{
    Engine, Entry, Frontier, Limits, Monitor, Problem, Promise, Queued, Search, Solution, Strategy, Verdict,
    Visited, from_fn,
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
        self.run_to_end(problem, monitor)
    }

    fn pausable<'a>(&'a self) -> Option<Resume<'a, P>>
    where
        P: 'a,
    {
        Some(self.boxed())
    }
}

impl<P: Problem> Pausable<P> for ByStep {
    /// Each state's note is the id of its parent.
    type Work = (Visited<P::State, Option<usize>>, Frontier);

    fn resume(&self, (visited, frontier): &mut Self::Work, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        let ranking = problem.ranking();
        if visited.states().is_empty() {
            for start in problem.starts() {
                if let Entry::New(id) = visited.insert_ranked(start, None, ranking.as_ref(), monitor)? {
                    frontier.push(id, 0, 0, monitor)?;
                }
            }
        }
        loop {
            // Here all that the search knows is in its work.
            monitor.pause_point()?;
            let Some(Queued { total: steps, id }) = frontier.pop(|_| Some(0), monitor)? else {
                return Ok(None);
            };
            let state = visited.states()[id].clone();
            monitor.proved(steps);
            monitor.descend(steps as usize)?;
            if problem.is_goal(&state) {
                let ids = std::iter::successors(Some(id), |&id| visited.notes()[id]);
                let mut path: Vec<_> = ids.map(|id| visited.states()[id].clone()).collect();
                path.reverse();
                return Ok(Some(Solution::through(problem, path)?));
            }
            monitor.expand()?;
            // The callback cannot return an error, so the first one is kept.
            let mut status = Ok(());
            problem.successors(&state, |_, next| {
                monitor.generated(1);
                status = status.and_then(|()| {
                    match visited.insert_ranked(next, Some(id), ranking.as_ref(), monitor)? {
                        Entry::New(child) => frontier.push(child, steps + 1, 0, monitor),
                        Entry::Known(_) => Ok(()),
                    }
                });
            });
            status?;
        }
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
    let mut search = Search::new(ByStep, spell("abba"), &Limits::default());
    while search.advance(5).is_none() {
        println!("no way has fewer than {} steps", search.stats().bound);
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

#[test]
fn it_pauses_as_a_trait_object_and_uses_a_ranking() {
    let ranked = std::cell::Cell::new(0);
    let line = from_fn(0, |&n| [((), n + 1)], |&n| n == 9).with_ranking(10, |&n| {
        ranked.set(n);
        n
    });
    let mut search = <dyn Engine<_>>::start(&ByStep, line, &Limits::default());
    assert!(search.advance(4).is_none());
    assert_eq!((search.stats().expanded, ranked.get()), (4, 4));
    assert_eq!(search.advance(10).unwrap().solution().unwrap().length(), 9);
}
