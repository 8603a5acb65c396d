//! One pass through all phases, which is a beam search.
//!
//! The shortest solution of one phase seldom begins the shortest whole one, as Kociemba (1992) found. So each phase hands on as
//! many solutions as it finds within its share of work, shortest first. The next searches from all of them at once, in order of
//! total length. That takes it no more work than to search from one, since each sequence that it tries is as likely to succeed.

use std::ops::ControlFlow;

use search_core::{Entry, Monitor, Reason, Visited};

use super::phase::{Event, Phase};
use crate::permutation::Permutation;
use crate::position::Bytes;

/// What a pass has found.
pub(super) struct Pass {
    /// The places of the moves of its solution.
    pub(super) moves: Option<Vec<usize>>,
    /// It has tried every sequence of fewer moves than this.
    pub(super) bound: usize,
    /// Whether any phase has run out of work, so that a pass with more might do better.
    pub(super) was_cut: bool,
}

/// Members of a subgroup, each with the moves that have led to it from the case.
type Beam = Visited<Permutation, Vec<usize>>;

/// What a note in a [`Beam`] owns, with what the allocator adds, and its entry in a list of lengths.
fn bytes(moves: &[usize]) -> usize {
    size_of_val(moves) + 3 * size_of::<usize>()
}

impl Pass {
    /// Looks for a solution from `start` with fewer moves than `to_beat`. A phase stops once it has a solution and has done its `work`.
    pub(super) fn run<B: Bytes>(
        phases: &[Phase<B>],
        start: &Permutation,
        to_beat: usize,
        work: u64,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        let (mut pass, mut beam) = (Self { moves: None, bound: to_beat, was_cut: false }, Beam::new());
        monitor.reserve(bytes(&[]))?;
        beam.insert(start.clone(), Vec::new(), monitor)?;
        for (number, phase) in (1..).zip(phases) {
            // The first solution of the last phase is the shortest.
            let is_last = number == phases.len();
            let (next, stop) =
                pass.advance(phase, &beam, to_beat, if is_last { 0 } else { work }, monitor)?;
            pass.bound = pass.bound.min(stop.unwrap_or(to_beat));
            pass.was_cut |= stop.is_some() && !is_last;
            free(std::mem::replace(&mut beam, next), monitor);
        }
        pass.moves = beam.notes().first().cloned();
        free(beam, monitor);
        Ok(pass)
    }

    /// The solutions of `phase` from the members of `beam`, and the total length at which it has stopped, unless that is `to_beat`.
    fn advance<B: Bytes>(
        &mut self,
        phase: &Phase<B>,
        beam: &Beam,
        to_beat: usize,
        work: u64,
        monitor: &mut Monitor,
    ) -> Result<(Beam, Option<usize>), Reason> {
        let starts = || beam.states().iter().zip(beam.notes());
        let mut fewest = Vec::with_capacity(beam.states().len());
        for (start, before) in starts() {
            monitor.tick()?;
            fewest.push(before.len().saturating_add(phase.fewest_moves(start)));
        }
        let (mut next, mut done) = (Beam::new(), 0);
        for total in fewest.iter().copied().min().unwrap_or(to_beat)..to_beat {
            for ((start, before), _) in starts().zip(&fewest).filter(|&(_, &fewest)| fewest <= total) {
                let mut record = |event: Event| {
                    done += event.work();
                    match event {
                        Event::Expanded(successors) => {
                            monitor.expand()?;
                            monitor.generated(successors);
                        }
                        Event::Solved { moves, member } => {
                            let moves = [before, moves].concat();
                            let bytes = bytes(&moves);
                            if let Entry::New(_) = next.insert(member, moves, monitor)? {
                                monitor.reserve(bytes)?;
                            }
                        }
                        // A refusal is very likely to be right, and that is no proof.
                        Event::Refused => self.bound = self.bound.min(total),
                    }
                    Ok(done >= work && !next.states().is_empty())
                };
                let flow = phase.search(start, total - before.len(), |event| match record(event) {
                    Ok(false) => ControlFlow::Continue(()),
                    ended => ControlFlow::Break(ended),
                });
                if let ControlFlow::Break(ended) = flow {
                    return ended.map(|_| (next, Some(total)));
                }
            }
        }
        Ok((next, None))
    }
}

fn free(beam: Beam, monitor: &mut Monitor) {
    monitor.release(beam.notes().iter().map(|moves| bytes(moves)).sum());
    beam.free(monitor);
}
