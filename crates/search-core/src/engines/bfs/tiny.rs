//! The fast path of breadth-first search for a few thousand ranked states, as in a judge's batch of small cases. It gains
//! 2.3 times on the jugs.
//!
//! Such a search is over in a microsecond, and waits on instructions, not on memory. So it spends a byte on each
//! mark, never grows, and keeps the labels that larger searches work out again.

use super::Halt;
use crate::memory::List;
use crate::problem::{Cost, Problem, Ranking, may_exist};
use crate::run::{Monitor, Reason, Resumed, Solution};
use crate::store::Ranks;

const MOST_RANKS: usize = 4096;
/// A larger block would be a mapping of its own, which takes longer to make than the search does.
const MOST_BYTES: usize = 120 << 10;

pub struct TinyBfs<P: Problem<C>, C: Cost> {
    /// By rank. They begin true, since glibc is slower at small blocks of zeros.
    is_new: Vec<bool>,
    queue: List<Discovery<P::State, P::Label>>,
    /// The next state to expand, the end of its layer, and the steps to the layer after.
    next: usize,
    layer_end: usize,
    depth: usize,
}

/// A state, and the step by which it was found.
struct Discovery<S, L> {
    state: S,
    parent: u32,
    /// A start has none.
    label: Option<L>,
}

impl<P: Problem<C>, C: Cost> TinyBfs<P, C> {
    const STATE_BYTES: usize = size_of::<Discovery<P::State, P::Label>>() + size_of::<bool>();

    /// The states to make space for, if the problem has few enough ranks for this search.
    pub(crate) fn capacity(ranks: &impl Ranks<P::State>, monitor: &Monitor<C>) -> Option<usize> {
        // It is rounded so that search after search reuses the same blocks.
        let capacity = ranks.count().filter(|&count| count <= MOST_RANKS)?.next_multiple_of(512);
        (capacity * Self::STATE_BYTES <= (monitor.available() / 4).min(MOST_BYTES)).then_some(capacity)
    }

    /// The search that is under way in `search`, or a new one there if the problem suits it.
    pub(super) fn if_suitable<'a>(
        search: &'a mut Option<Self>,
        ranks: &impl Ranks<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<Option<&'a mut Self>, Reason> {
        // A problem may withdraw its ranking during a pause. The usual search then begins.
        let Some(count) = ranks.count() else { return Ok(None) };
        if let (None, Some(capacity)) = (&search, Self::capacity(ranks, monitor)) {
            monitor.reserve(capacity * Self::STATE_BYTES)?;
            let (mut is_new, queue) = (vec![true; capacity], List::with_capacity(capacity)?);
            is_new.truncate(count);
            *search = Some(Self { is_new, queue, next: 0, layer_end: 0, depth: 0 });
        }
        Ok(search.as_mut())
    }

    pub(super) fn resume<R: Ranking<P::State>>(
        &mut self,
        problem: &P,
        ranking: Option<R>,
        monitor: &mut Monitor<C>,
    ) -> Resumed<P, C> {
        match ranking {
            Some(ranking) if const { may_exist::<R>() } => match self.search(problem, ranking, monitor) {
                Ok(()) => Ok(None),
                Err(Halt::Found) => Ok(Some(self.solution(problem)?)),
                Err(Halt::Interrupted(interrupt)) => Err(interrupt),
            },
            _ => unreachable!("only a problem with a ranking is suitable"),
        }
    }

    #[inline(never)]
    #[allow(clippy::needless_pass_by_value, reason = "the loop then keeps its fields in registers")]
    fn search(
        &mut self,
        problem: &P,
        ranking: impl Ranking<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Halt> {
        let (is_new, queue) = (&mut self.is_new[..], &mut self.queue);
        if self.depth == 0 {
            for state in problem.starts() {
                let start = Discovery { state, parent: 0, label: None };
                Self::add(start, is_new, queue, problem, &ranking, monitor)?;
                monitor.tick()?;
            }
        }
        while self.next < queue.len() {
            if self.next == self.layer_end {
                (self.layer_end, self.depth) = (queue.len(), self.depth + 1);
                monitor.proved_steps(self.depth);
                monitor.descend(self.depth)?;
            }
            for next in std::mem::replace(&mut self.next, self.layer_end)..self.layer_end {
                let from = queue[next].state.clone();
                monitor.pause_or_expand().inspect_err(|_| self.next = next)?;
                monitor.each_successor(
                    problem,
                    &from,
                    #[inline(always)]
                    |label, state, monitor| {
                        if state == from {
                            return Ok(());
                        }
                        let found = Discovery { state, parent: next as u32, label: Some(label) };
                        Self::add(found, is_new, queue, problem, &ranking, monitor)
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Queues what was `found` if its state is new, and halts if that is a goal.
    #[inline(always)]
    fn add(
        found: Discovery<P::State, P::Label>,
        is_new: &mut [bool],
        queue: &mut List<Discovery<P::State, P::Label>>,
        problem: &P,
        ranking: &impl Ranking<P::State>,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Halt> {
        let is_new = is_new.get_mut(ranking.rank(&found.state)).ok_or(Reason::RankOutOfRange)?;
        if !*is_new {
            return Ok(());
        }
        *is_new = false;
        monitor.keep(&found.state)?;
        let is_goal = problem.is_goal(&found.state);
        // Each state took a mark, so there is space.
        queue.push_reserved(found);
        if is_goal { Err(Halt::Found) } else { Ok(()) }
    }

    /// The path to the newest state. Each state came from its parent by its label, so the labels can be played as they are.
    fn solution(&self, problem: &P) -> Result<Solution<P::State, P::Label, C>, Reason> {
        let mut found = &self.queue[self.queue.len() - 1];
        let mut states = vec![found.state.clone(); self.depth + 1];
        let mut labels = found.label.clone().map_or(Vec::new(), |label| vec![label; self.depth]);
        for (state, label) in states.iter_mut().zip(&mut labels).rev() {
            label.clone_from(found.label.as_ref().ok_or(Reason::MissingStep)?);
            found = &self.queue[found.parent as usize];
            state.clone_from(&found.state);
        }
        Solution::priced(problem, states, labels)
    }
}
