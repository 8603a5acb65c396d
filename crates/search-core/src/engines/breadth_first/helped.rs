//! The breadth-first loop with [helpers](crate::engines::helpers), who list the successors of the rest of a layer.

use std::hash::Hash;

use super::{BreadthFirst, Found, Halt, LayerExpander, Steps, forward, parent_of};
use crate::engines::helpers::{GivenUp, Helpers, Lister, Place};
use crate::problem::{Cost, Problem};
use crate::run::{Interrupt, Monitor, Reason};
use crate::store::{Intake, Load, Parent, Ranks, Visited};

impl<C: Cost, P: Problem<C, State: Send + Sync> + Sync> LayerExpander<P, C> for Helpers<P::State, ()> {
    fn expand(
        &mut self,
        search: &mut BreadthFirst<P::State>,
        problem: &P,
        ranks: &impl Ranks<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<Found, Interrupt> {
        while !search.is_between_layers() {
            let (first, rest) = (search.expanded, search.layer_end - search.expanded);
            let mut alone = self.expansions_alone(monitor).try_into().unwrap_or(usize::MAX);
            if alone == 0 && self.is_worthwhile(rest) {
                let visited = &search.visited;
                self.run(rest, visited, monitor, |lister| list(lister, first, visited, problem))?;
                take_listed(self, search, ranks, monitor)?;
                // The helpers give up at a goal, at a failure, or at a state that has too many successors for them.
                alone = usize::from(search.expanded == first);
            } else if alone == 0 {
                alone = rest;
            }
            if alone > 0 {
                let (steps, is_goal) = (&mut forward(problem), |state: &P::State| problem.is_goal(state));
                match search.along(steps, ranks, is_goal).expand_some(first + alone.min(rest), monitor) {
                    Ok(()) => {}
                    Err(Halt::Found) => return Ok(Some(search.visited.len() - 1)),
                    Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
                }
            }
        }
        Ok(None)
    }

    fn path(
        &mut self,
        visited: Visited<P::State, Parent>,
        goal: usize,
        problem: &P,
        monitor: &mut Monitor<C>,
    ) -> Result<Vec<P::State>, Reason> {
        if !self.have_made_states() {
            return visited.into_path(goal, problem);
        }
        let visited = visited.without_index();
        let path = visited.path_to(goal, |parent| parent.0, problem);
        self.drop_states(visited, monitor);
        path
    }
}

/// A thread takes its states in order, so of two equal successors it needs only the first.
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
            let ((mut offers, _), parent) = (lister.begin(Some(id as u32), ())?, parent_of(visited, id));
            forward(problem).from(
                visited.state(id),
                #[inline(always)]
                |(), state| offers.offer(state, (), parent, visited),
            );
        }
        if root.is_none() || lister.is_due() {
            lister.keep_useful(visited, |hash, state, (), earlier| {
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

/// Takes the expansions of the latest round in order, up to the first that is missing. It takes them in just the batches
/// that [`expand_some`](super::Along::expand_some) would make, so that the counts are the same wherever the search ends.
/// For the same reason it leaves to that loop a batch that would make the pending list grow.
fn take_listed<S: Clone + Eq + Hash + Send>(
    helpers: &mut Helpers<S, ()>,
    BreadthFirst { visited, pending, expanded, layer_end, .. }: &mut BreadthFirst<S>,
    ranks: &impl Ranks<S>,
    monitor: &mut Monitor<impl Cost>,
) -> Result<(), Reason> {
    let (mut next, mut batch) = (helpers.latest(), Vec::new());
    while expanded < layer_end {
        let (first, is_batched, mut load) = (*expanded, visited.intake() == Intake::Pending, Load::default());
        batch.clear();
        for id in first..*layer_end {
            let mut at =
                |place: Place| helpers.expansion(place).filter(|expansion| expansion.id == Some(id as u32));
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
            if !is_batched || load.is_due::<S>() {
                break;
            }
        }
        if is_batched {
            if !pending.has_space_for(load) {
                return Ok(());
            }
            load.charge(monitor)?;
        }
        for (_, expansion) in &batch {
            monitor.expand()?;
            monitor.generated(expansion.generated);
            helpers.shed(*expanded, visited, monitor);
            *expanded += 1;
        }
        for (id, (place, expansion)) in (first as u32..).zip(&batch) {
            for successor in expansion.successors.clone() {
                helpers.insert(*place, successor, visited, Parent(id), ranks, monitor)?;
            }
        }
    }
    Ok(())
}
