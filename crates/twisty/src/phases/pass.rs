//! One pass through all phases, which is a beam search.
//!
//! The shortest solution of one phase seldom begins the shortest whole one, as Kociemba (1992) found. So each phase hands on as
//! many solutions as it finds within its share of work, shortest first. The next searches from all of them at once, in order of
//! total length. Many starts cost no more than one, since a short sequence from a new start is as likely to succeed as a long one
//! from an old start.
//!
//! A pass also proves a lower bound. Any solution can be cut into one part for each phase, where a part ends with the last move that
//! the next subgroup lacks. A move rule forbids a part only if another with the same effect is no longer. So as long as every
//! phase has tried all totals below some length, the pass has seen a solution of fewer moves if there is one.

use std::ops::ControlFlow;

use search_core::{Entry, Monitor, Reason, Visited};

use super::phase::{Event, Phase};
use crate::permutation::Permutation;
use crate::position::Bytes;

/// What a pass is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// A solution must have fewer moves than this.
    pub(super) to_beat: usize,
    /// A phase stops once it has a solution and has done this much.
    pub(super) work: u64,
    pub(super) if_stuck: IfStuck,
}

/// What a phase does when its depth-first search has long found nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfStuck {
    /// It searches its [cosets](super::cosets) and depth first by turns, since either way can be by far the quicker.
    Persist,
    GiveUp,
}

/// What a pass has found.
pub(super) struct Pass {
    /// The places of the moves of its solution.
    pub(super) moves: Option<Vec<usize>>,
    /// No solution has fewer moves than this.
    pub(super) bound: usize,
    /// Whether any phase has run out of work, so that a pass with more might do better.
    pub(super) was_cut: bool,
}

/// Members of a subgroup, each with the moves that have led to it from the case.
type Beam = Visited<Permutation, Vec<usize>>;

/// Why a phase has broken off its depth-first search.
enum Halt {
    HasEnough,
    IsStuck,
    Stopped(Reason),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

impl Pass {
    /// Looks for a solution from `start`.
    pub(super) fn run<B: Bytes>(
        phases: &[Phase<B>],
        start: &Permutation,
        task: Task,
        monitor: &mut Monitor,
    ) -> Result<Self, Reason> {
        let (mut pass, mut beam) = (Self { moves: None, bound: task.to_beat, was_cut: false }, Beam::new());
        add(&mut beam, start.clone(), Vec::new(), monitor)?;
        for phase in phases {
            let next = pass.advance(phase, &beam, task, monitor)?;
            free(std::mem::replace(&mut beam, next), monitor);
        }
        pass.moves = beam.notes().first().cloned();
        free(beam, monitor);
        Ok(pass)
    }

    /// The solutions of `phase` from the members of `beam`.
    fn advance<B: Bytes>(
        &mut self,
        phase: &Phase<B>,
        beam: &Beam,
        task: Task,
        monitor: &mut Monitor,
    ) -> Result<Beam, Reason> {
        for patience in phase.patience(task.work) {
            let next = self.depth_first(phase, beam, task, patience, monitor)?;
            if next.is_some() || task.if_stuck == IfStuck::GiveUp {
                return Ok(next.unwrap_or_else(Beam::new));
            }
            let (start, before) = (&beam.states()[0], &beam.notes()[0]);
            // That search has limits of its own, so its memory is reserved beforehand.
            let cosets = phase.cosets();
            let memory = cosets.bytes(patience).min(monitor.available());
            monitor.reserve(memory)?;
            let moves = cosets.fewest_moves(start, patience, memory, || monitor.expand())?;
            monitor.release(memory);
            if let Some(moves) = moves {
                let mut next = Beam::new();
                if before.len() + moves.len() < task.to_beat {
                    add(&mut next, phase.after(start, &moves), [&before[..], &moves].concat(), monitor)?;
                }
                return Ok(next);
            }
        }
        // The work has become too much to count.
        Err(Reason::Nodes)
    }

    /// The solutions that the depth-first search of `phase` finds, or `None` if it has found none within the work of `patience`.
    fn depth_first<B: Bytes>(
        &mut self,
        phase: &Phase<B>,
        beam: &Beam,
        Task { to_beat, work, .. }: Task,
        patience: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<Beam>, Reason> {
        let starts = || beam.states().iter().zip(beam.notes());
        let mut fewest = Vec::with_capacity(beam.states().len());
        for (start, before) in starts() {
            monitor.tick()?;
            fewest.push(before.len().saturating_add(phase.fewest_moves(start)));
        }
        // The first solution of the last phase is the shortest, so it needs no other.
        let (mut next, mut done, work) = (Beam::new(), 0, if phase.is_last { 0 } else { work });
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
                            add(&mut next, member, [before, moves].concat(), monitor)?;
                        }
                        // The test of membership rests on sampling, so a refusal is no proof.
                        Event::Refused => self.bound = self.bound.min(total),
                    }
                    match next.states() {
                        [] if done >= patience => Err(Halt::IsStuck),
                        [_, ..] if done >= work => Err(Halt::HasEnough),
                        _ => Ok(()),
                    }
                };
                let listen =
                    |event: Event| record(event).map_or_else(ControlFlow::Break, ControlFlow::Continue);
                let ControlFlow::Break(halt) = phase.search(start, total - before.len(), listen) else {
                    continue;
                };
                self.bound = self.bound.min(total);
                self.was_cut |= !phase.is_last || matches!(halt, Halt::IsStuck);
                return match halt {
                    Halt::HasEnough => Ok(Some(next)),
                    Halt::IsStuck => Ok(None),
                    Halt::Stopped(reason) => Err(reason),
                };
            }
        }
        Ok(Some(next))
    }
}

/// The memory that a member of a [`Beam`] needs for its `moves`. The three words are the allocator's overhead, and the length
/// that a search lists for it.
fn bytes(moves: &[usize]) -> usize {
    size_of_val(moves) + 3 * size_of::<usize>()
}

/// Adds `member` to `beam` with the `moves` that lead to it, unless it is there already.
fn add(beam: &mut Beam, member: Permutation, moves: Vec<usize>, monitor: &mut Monitor) -> Result<(), Reason> {
    let bytes = bytes(&moves);
    if let Entry::New(_) = beam.insert(member, moves, monitor)? { monitor.reserve(bytes) } else { Ok(()) }
}

fn free(beam: Beam, monitor: &mut Monitor) {
    monitor.release(beam.notes().iter().map(|moves| bytes(moves)).sum());
    beam.free(monitor);
}
