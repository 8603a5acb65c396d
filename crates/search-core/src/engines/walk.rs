//! The batched depth-first walk: which of some roots is the first to have a goal beneath it?
//!
//! It serves searches that judge a state by a lookup in a large table, which misses the cache. So the walk expands a
//! batch of states, and then has all their successors judged in one loop. The misses overlap, and none is followed by
//! a wrong guess about whether the successor is kept. It keeps no path. A [`Guide`] says what is searched.

use std::hash::Hash;
use std::ops::Range;

use crate::problem::Cost;
use crate::run::{Interrupt, List, Monitor, Reason};

/// The most nodes that a guide is asked to judge at once.
pub(super) const MOST_JUDGED: usize = 256;

pub(super) trait Node {
    /// The place of its root among the roots.
    fn root(&self) -> usize;

    /// The states that it holds, whose memory is counted.
    fn states(&self) -> impl Iterator<Item = &impl Hash>;

    #[inline(always)]
    fn keep(&self, monitor: &mut Monitor<impl Cost>) -> Result<(), Reason> {
        self.states().try_for_each(|state| monitor.keep(state).map(drop))
    }

    #[inline(always)]
    fn discard(&self, monitor: &mut Monitor<impl Cost>) {
        self.states().for_each(|state| monitor.discard(state));
    }
}

/// What a walk is looking for, and where.
pub(super) trait Guide {
    type Node: Node;
    /// A batch ends once it has this many successors.
    const BATCH: usize;

    fn root(&self, place: usize) -> Self::Node;

    /// What is to become of a node that was kept.
    fn arrive(&mut self, node: &Self::Node) -> Arrival;

    /// Emits each successor, or `None` for one that need not be judged.
    fn expand(&mut self, node: &Self::Node, emit: impl FnMut(Option<Self::Node>)) -> Result<(), Reason>;

    /// Says for each of `nodes` in turn whether it is kept. Those of one depth come in the order of their paths.
    fn judge(&mut self, nodes: &[Self::Node], keep: impl FnMut(bool));

    /// Whether the walk must be left [unfinished](Finding::Unfinished).
    fn gives_up(&self, _monitor: &Monitor<impl Cost>) -> bool {
        false
    }
}

pub(super) enum Arrival {
    Expand,
    /// There is nothing to be found beneath it.
    Leave,
    Goal,
}

/// Of the findings for several sets of roots, the least holds for them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    Unfinished,
    /// This is the place of the first root that has a goal beneath it.
    GoalUnder(usize),
    Nothing,
}

pub(super) struct Walk<N> {
    /// The places of those that it has not come to.
    roots: Range<usize>,
    stack: List<N>,
    /// Those of the current batch, still to be judged.
    successors: List<N>,
    /// Space for the places of those that are kept.
    kept: List<usize>,
    finding: Finding,
}

impl<N: Node> Walk<N> {
    pub(super) fn new() -> Self {
        Self {
            roots: 0..0,
            stack: List::new(),
            successors: List::new(),
            kept: List::new(),
            finding: Finding::Nothing,
        }
    }

    pub(super) fn free(&mut self, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        monitor.memory.free(&mut self.stack);
        monitor.memory.free(&mut self.successors);
        monitor.memory.free(&mut self.kept);
    }

    /// Makes it a new walk beneath `roots`.
    pub(super) fn begin(&mut self, roots: Range<usize>, monitor: &mut Monitor<impl Cost>) {
        self.drop_from(0, monitor);
        (self.roots, self.finding) = (roots, Finding::Nothing);
    }

    /// Goes on to its end, or to a pause.
    #[inline(never)]
    pub(super) fn resume<G: Guide<Node = N>>(
        &mut self,
        guide: &mut G,
        monitor: &mut Monitor<impl Cost>,
    ) -> Result<Finding, Interrupt> {
        loop {
            while self.successors.len() < G::BATCH {
                if let Some(node) = self.stack.last() {
                    match guide.arrive(node) {
                        Arrival::Expand => {
                            monitor.pause_or_expand()?;
                            Self::expand(guide, node, &mut self.successors, monitor)?;
                        }
                        Arrival::Leave => {}
                        Arrival::Goal => {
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
                    root.keep(monitor).and_then(|()| monitor.memory.push(&mut self.successors, root))?;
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

    /// Walks on all threads, each with a guide of its own, which it gives back. Each takes the next few roots, until
    /// one before those has a goal.
    #[cfg(feature = "rayon")]
    pub(super) fn on_all_threads<S, C: Cost, G: Guide<Node = N> + Send>(
        roots: Range<usize>,
        guide: impl Fn(&mut Monitor<C>) -> Result<G, Reason> + Sync,
        monitor: &mut Monitor<C>,
    ) -> Result<(Finding, Vec<G>), Reason> {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let threads = rayon::current_num_threads();
        let (unclaimed, end) = (AtomicUsize::new(roots.start), AtomicUsize::new(roots.end));
        let work = |_, monitor: &mut Monitor<C>| {
            let (mut walk, mut guide, mut finding) = (Self::new(), guide(monitor)?, Finding::Nothing);
            while finding == Finding::Nothing {
                // Portions shrink towards the end, so that the threads finish together.
                let size = (roots.end.saturating_sub(unclaimed.load(Relaxed)) / (8 * threads)).clamp(1, 32);
                let first = unclaimed.fetch_add(size, Relaxed);
                let portion = first..end.load(Relaxed).min(first + size);
                if portion.is_empty() {
                    break;
                }
                walk.begin(portion, monitor);
                finding = walk.resume(&mut guide, monitor).map_err(Interrupt::into_reason)?;
                if finding != Finding::Nothing {
                    end.fetch_min(first, Relaxed);
                }
            }
            Ok((finding, guide))
        };
        let (findings, guides): (Vec<_>, _) =
            monitor.on_all_threads::<S, _>(threads, work)?.into_iter().unzip();
        Ok((findings.into_iter().min().unwrap_or(Finding::Nothing), guides))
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
        let (mut generated, mut status) = (0, Ok(()));
        let listed = guide.expand(
            from,
            #[inline(always)]
            |node| {
                generated += 1;
                status = status.and_then(|()| monitor.within_step(generated));
                if let (Ok(()), Some(node)) = (status, node) {
                    status = node.keep(monitor).and_then(|()| monitor.memory.push(successors, node));
                }
            },
        );
        monitor.generated(generated);
        listed.and(status)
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
            guide.judge(
                nodes,
                #[inline(always)]
                |is_kept| {
                    places[kept] = place;
                    (place, kept) = (place + 1, kept + usize::from(is_kept));
                },
            );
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
