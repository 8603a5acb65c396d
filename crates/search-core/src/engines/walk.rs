//! The batched depth-first walk: which of some roots is the first to have a goal beneath it?
//!
//! It serves searches that judge a state by a lookup in a large table, which misses the cache. So the walk expands a
//! batch of states, and then has all their successors judged in one loop. The misses overlap, and no
//! mispredicted branch waits on one. It keeps no path. A [`Guide`] says what is searched.

use std::hash::Hash;
use std::ops::Range;

use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Interrupt, Monitor, Reason, Tally};

/// The most nodes that a guide is asked to judge at once.
pub(crate) const MOST_JUDGED: usize = 256;

/// A state in a walk, with whatever its guide needs to know of the path there.
pub(crate) trait WalkNode {
    /// The place of its root among the roots.
    fn root(&self) -> usize;

    /// The states that it holds, whose memory is counted.
    fn states(&self) -> impl Iterator<Item = &impl Hash>;

    fn keep(&self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.states().try_for_each(|state| monitor.keep(state).map(drop))
    }

    fn discard(&self, monitor: &mut Monitor<impl Cost>) {
        self.states().for_each(|state| monitor.discard(state));
    }
}

/// What a walk is looking for, and where.
pub(crate) trait Guide {
    type Node: WalkNode;
    /// A batch ends once it has this many successors.
    const BATCH: usize;

    fn root(&self, place: usize) -> Self::Node;

    /// What is to become of a node that was kept.
    fn arrive(&mut self, node: &Self::Node) -> Action;

    /// Emits each successor, or `None` for one that need not be judged.
    fn expand(&mut self, node: &Self::Node, emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason>;

    /// Says for each of `nodes` in turn whether it is kept. Those of one depth come in the order of their paths.
    fn judge(&mut self, nodes: &[Self::Node], keep: impl FnMut(bool));

    /// Whether the walk must be left [unfinished](Finding::Unfinished).
    fn gives_up(&self, _monitor: &Monitor<impl Cost>) -> bool {
        false
    }
}

pub(crate) enum Action {
    Expand,
    /// There is nothing to be found beneath it.
    Leave,
    Goal,
}

/// The result of a walk. They are ordered so that the least of those for several sets of roots holds for all together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Finding {
    Unfinished,
    /// This is the place of the first root that has a goal beneath it.
    GoalUnder(usize),
    Nothing,
}

pub(crate) struct Walk<N> {
    /// The places of the roots that it has not come to.
    roots: Range<usize>,
    stack: List<N>,
    /// The successors in the current batch, which are still to be judged.
    successors: List<N>,
    /// Scratch space for the places of the successors that are kept.
    kept: List<usize>,
    finding: Finding,
}

impl<N: WalkNode> Walk<N> {
    pub(crate) fn new() -> Self {
        let (stack, successors, kept) = Default::default();
        Self { roots: 0..0, stack, successors, kept, finding: Finding::Nothing }
    }

    pub(crate) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        monitor.memory.free(&mut self.stack);
        monitor.memory.free(&mut self.successors);
        monitor.memory.free(&mut self.kept);
    }

    /// Makes it a new walk beneath `roots`.
    pub(crate) fn begin(&mut self, roots: Range<usize>, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        (self.roots, self.finding) = (roots, Finding::Nothing);
    }

    /// Goes on to its end, or to a pause.
    #[inline(never)]
    pub(crate) fn resume<G: Guide<Node = N>>(
        &mut self,
        guide: &mut G,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Finding, Interrupt> {
        loop {
            while self.successors.len() < G::BATCH {
                if let Some(node) = self.stack.last() {
                    match guide.arrive(node) {
                        Action::Expand => {
                            monitor.pause_or_expand()?;
                            Self::expand(guide, node, &mut self.successors, monitor)?;
                        }
                        Action::Leave => {}
                        Action::Goal => {
                            // Earlier subtrees may have a goal too, and the first one decides.
                            (self.finding, self.roots) = (Finding::GoalUnder(node.root()), 0..0);
                            self.drop_from(node.root(), monitor);
                            continue;
                        }
                    }
                    node.discard(monitor);
                    let left = self.stack.len() - 1;
                    self.stack.truncate(left);
                } else if let Some(place) = self.roots.next() {
                    let root = guide.root(place);
                    root.keep(monitor).and_then(|()| monitor.push(&mut self.successors, root))?;
                } else {
                    break;
                }
            }
            if self.successors.is_empty() {
                return Ok(self.finding);
            }
            if guide.gives_up(monitor) {
                return Ok(Finding::Unfinished);
            }
            self.keep_judged(guide, monitor)?;
        }
    }

    /// Drops what is left of the subtrees from this root on.
    fn drop_from(&mut self, root: usize, monitor: &mut Monitor<impl Cost>) {
        for nodes in [&mut self.stack, &mut self.successors] {
            nodes.iter().filter(|node| node.root() >= root).for_each(|node| node.discard(monitor));
            nodes.retain(|node| node.root() < root);
        }
    }

    #[inline(always)]
    fn expand(
        guide: &mut impl Guide<Node = N>,
        from: &N,
        successors: &mut List<N>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let mut tally = Tally::new();
        let listed = guide.expand(
            from,
            #[inline(always)]
            |node| {
                if tally.admits_next() {
                    let kept = match node {
                        Some(node) if let Err(reason) = node.keep(monitor) => Err(reason),
                        Some(node) => monitor.memory.push(successors, node).map_err(Reason::from),
                        None => Ok(()),
                    };
                    tally.note(kept, monitor);
                }
            },
        );
        listed.and(tally.finish(monitor))
    }

    /// Moves the successors that the guide keeps onto the stack, the first on top.
    #[inline(always)]
    fn keep_judged(
        &mut self,
        guide: &mut impl Guide<Node = N>,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<(), Reason> {
        let count = self.successors.len();
        monitor.memory.grow(&mut self.stack, count)?;
        if self.kept.len() <= count {
            let more = count + 1 - self.kept.len();
            monitor.memory.grow(&mut self.kept, more)?;
            self.kept.resize(count + 1, 0);
        }
        let (mut place, mut kept, places) = (0, 0, &mut self.kept[..]);
        for nodes in self.successors.chunks(MOST_JUDGED) {
            monitor.tick()?;
            // Every place is written, and overwritten unless it is kept. That spares a branch that cannot be predicted.
            guide.judge(nodes, |is_kept| {
                places[kept] = place;
                (place, kept) = (place + 1, kept + usize::from(is_kept));
            });
        }
        // Taking them from the end on leaves the earlier places as they are.
        for &place in places[..kept].iter().rev() {
            self.stack.push(self.successors.swap_remove(place));
        }
        self.successors.iter().for_each(|node| node.discard(monitor));
        self.successors.clear();
        Ok(())
    }
}
