//! Breadth-first search with helpers, who list the successors of the rest of the current layer.

use std::hash::Hash;

use super::helpers::{Helpers, ListedAt};
use super::listing::{GivenUp, Lister};
use crate::engines::bfs::{BreadthFirst, TinyBfs};
use crate::engines::{Bfs, strategy};
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Interrupt, Monitor, Promise, Reason, Solution, Verdict};
use crate::store::{Load, Needs, Parent, Ranks, Visited};

/// [`Bfs`] on the threads of the current `rayon` pool, with the same solution and counts.
///
/// The threads work out successors ahead, and one loop decides. That gains most where the time goes into the problem's
/// own code, as it does where states own memory. The search measures its speed with and without the threads, so a small
/// one, or one with cheap steps, stays on the calling thread. So does one under a [ceiling](Problem::with_max_cost).
///
/// It may list the successors of some states that its twin would never expand. An error from a closure or a bad cost
/// there does not count, but a panic does, and so does a [`failure`](Problem::failure) that you implement. It cannot be paused.
///
/// ```
/// use search_core::*;
///
/// let grow = |word: &String| ['a', 'b'].map(|letter| format!("{word}{letter}"));
/// let words = unweighted(String::new(), grow, |word| word == "abbaabbaabba").per_thread();
/// assert_eq!(ParBfs.solve(&words).outcome, Bfs.solve(&words).outcome);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ParBfs;

strategy!(ParBfs, "bfs", FewestSteps, uses_estimate: false);

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> Engine<P, C> for ParBfs {
    fn search(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        let ranks = &problem.ranking();
        let has_own_loop = problem.max_cost().is_some() || problem.dominance().is_some();
        if has_own_loop || TinyBfs::<P, C>::capacity(ranks, monitor).is_some() {
            return Bfs.search(problem, monitor);
        }
        let (mut search, mut helpers) = (BreadthFirst::to_goal(problem, Needs::Marks), Helpers::new());
        let found = find_goal(&mut search, &mut helpers, problem, ranks, monitor);
        let path = match found.map_err(Interrupt::into_reason) {
            Ok(Some(goal)) if !helpers.have_made_states() => Some(search.visited.into_path(goal, problem)?),
            found => helpers.finish(found, search.visited, problem, monitor)?,
        };
        path.map(|path| Solution::played(problem, path, Promise::FewestSteps)).transpose()
    }
}

/// The loop of [`Bfs`], with a round wherever that is the quicker way to expand the next states.
fn find_goal<C: Cost, P: Problem<C, State: Send + Sync> + Sync>(
    search: &mut BreadthFirst<P::State>,
    helpers: &mut Helpers<P::State, ()>,
    problem: &P,
    ranks: &impl Ranks<P::State>,
    monitor: &mut Monitor<C>,
) -> Result<Option<usize>, Interrupt> {
    let mut goal = search.add_starts(problem, ranks, monitor)?;
    while goal.is_none() && search.has_layer(monitor)? {
        let (first, rest) = (search.expanded, search.layer_end - search.expanded);
        let mut alone = helpers.expansions_alone(monitor).try_into().unwrap_or(usize::MAX);
        if alone == 0 && helpers.is_worthwhile(rest) {
            let visited = &search.visited;
            helpers.run(rest, visited, monitor, |lister| list(lister, first, visited, problem))?;
            take_listed(helpers, search, ranks, monitor)?;
            // The helpers give up at a goal, at a failure, or at a state that has too many successors for them.
            alone = usize::from(search.expanded == first);
        } else if alone == 0 {
            alone = rest;
        }
        goal = search.expand_up_to(first + alone.min(rest), problem, ranks, monitor)?;
    }
    Ok(goal)
}

/// One thread's work in a round, whose roots are the states from the id `first` on.
fn list<C: Cost, P: Problem<C>>(
    lister: &mut Lister<P::State, (), C>,
    first: usize,
    visited: &Visited<P::State, Parent>,
    problem: &P,
) -> Result<(), GivenUp> {
    let ranks = &problem.ranking();
    loop {
        let root = lister.next_root();
        if let Some(id) = root.map(|root| first + root) {
            let parent = visited.parent_of(id);
            lister.expand(Some(id as u32), (), |place, pending, _, monitor| {
                Ok(monitor.each_successor(problem, &visited.states[id], |_, next, monitor| {
                    let is_back = parent == Some(&next);
                    if is_back { Ok(()) } else { pending.offer(next, (place, ()), visited, monitor) }
                })?)
            })?;
        }
        if root.is_none() || lister.is_due() {
            lister.keep_useful(visited, |hash, state, (), earlier| {
                // A thread takes its states in order, so of two equal successors it needs only the first.
                if visited.look_up(hash, state, ranks).is_some() || earlier().is_some() {
                    return Ok(None);
                }
                if problem.is_goal(state) { Err(GivenUp) } else { Ok(Some(())) }
            })?;
        }
        if root.is_none() {
            return Ok(());
        }
    }
}

/// Takes the expansions of the latest round in order, up to the first that is missing.
///
/// It takes them in just the batches that the twin would make, so that the counts are the same wherever the search ends.
/// For the same reason it leaves to the twin's code a batch that would make the pending list grow.
fn take_listed<S: Clone + Eq + Hash + Send, R: Ranks<S>>(
    helpers: &mut Helpers<S, ()>,
    search: &mut BreadthFirst<S>,
    ranks: &R,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let (mut next, mut batch) = (helpers.latest(), Vec::new());
    while !search.is_between_layers() {
        let (first, is_batched, mut load) =
            (search.expanded, !search.visited.is_direct(ranks), Load::default());
        batch.clear();
        for id in first..search.layer_end {
            let mut at = |place: ListedAt| {
                helpers.expansion(place).filter(|expansion| expansion.id == Some(id as u32))
            };
            let Some((turn, expansion)) =
                next.iter().enumerate().find_map(|(turn, &place)| Some((turn, at(place)?)))
            else {
                return Ok(());
            };
            // The same thread is likely to have the next state too.
            next.swap(0, turn);
            load = Load { successors: load.successors + expansion.load.successors, ..expansion.load };
            batch.push((next[0], expansion));
            next[0].expansion += 1;
            if !is_batched || search.is_batch_full(load) {
                break;
            }
        }
        if is_batched {
            if load.successors > search.pending.capacity() {
                return Ok(());
            }
            load.charge(monitor)?;
        }
        for (_, expansion) in &batch {
            monitor.expand()?;
            monitor.generated(expansion.generated);
            helpers.shed(search.expanded, &mut search.visited, &mut monitor.memory);
            search.expanded += 1;
        }
        for (id, (place, expansion)) in (first as u32..).zip(&batch) {
            for successor in expansion.successors.clone() {
                helpers.insert(*place, successor, &mut search.visited, Parent(id), ranks, monitor)?;
            }
        }
    }
    Ok(())
}
