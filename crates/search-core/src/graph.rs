//! The reachable states as an explicit graph, for `explore` and `check`.

use std::hash::Hash;
use std::ops::Range;

use crate::store::{BATCH, Entry, HashedStore, Inbox, Store, hash};
use crate::{Monitor, Problem, Reason};

/// States are numbered breadth-first, and a state's edges follow the order of its successors.
/// Labels are not kept, since the problem can give them again.
pub(crate) struct Graph<S> {
    store: HashedStore<S>,
    /// The sizes of the complete layers. The first holds the starts.
    pub(crate) layers: Vec<u64>,
    /// For each expanded state, where its edges end.
    ends: Vec<u32>,
    targets: Vec<u32>,
    /// The edges past the end of this list cost 1.
    costs: Vec<u64>,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub(crate) fn new() -> Self {
        Self {
            store: HashedStore::new(),
            layers: Vec::new(),
            ends: Vec::new(),
            targets: Vec::new(),
            costs: Vec::new(),
        }
    }

    /// Adds all that the starts reach. After an error, the expanded states still have all their edges.
    pub(crate) fn walk<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let walked = self.walk_layers(problem, monitor);
        self.ends.truncate(self.ends.partition_point(|&end| end as usize <= self.targets.len()));
        walked
    }

    fn walk_layers<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        for start in problem.starts() {
            self.store.intern(hash(&start), &start, monitor)?;
        }
        let mut inbox = Inbox::new();
        while self.expanded() < self.len() {
            let mut layer = self.expanded()..self.len();
            monitor.push(&mut self.layers, layer.len() as u64)?;
            monitor.descend(self.layers.len())?;
            while !layer.is_empty() {
                let listed =
                    layer.by_ref().take(BATCH).try_for_each(|id| self.list(problem, id, &mut inbox, monitor));
                inbox
                    .deliver(monitor, |key, next, &cost, monitor| self.add_edge(key, next, cost, monitor))?;
                listed?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn list<P>(
        &mut self,
        problem: &P,
        id: usize,
        inbox: &mut Inbox<S, u64>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason>
    where
        P: Problem<State = S>,
    {
        monitor.expand()?;
        let state = &self.store.states()[id];
        let mut end = self.ends.last().map_or(0, |&end| u64::from(end));
        problem.successors(state, |label, next| {
            end += 1;
            inbox.add(&self.store, next, problem.cost(state, &label), monitor);
        });
        monitor.push(&mut self.ends, u32::try_from(end).map_err(|_| Reason::Memory)?)
    }

    #[inline(always)]
    fn add_edge(&mut self, key: u64, target: &S, cost: u64, monitor: &mut Monitor) -> Result<(), Reason> {
        let (Entry::New(id) | Entry::Known(id)) = self.store.intern(key, target, monitor)?;
        if cost != 1 {
            while self.costs.len() < self.targets.len() {
                monitor.push(&mut self.costs, 1)?;
            }
            monitor.push(&mut self.costs, cost)?;
        }
        monitor.push(&mut self.targets, id)
    }

    pub(crate) fn states(&self) -> &[S] {
        self.store.states()
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.store.find(hash(state), state).map(|id| id as usize)
    }

    pub(crate) fn len(&self) -> usize {
        self.states().len()
    }

    /// The states below this id have their edges.
    pub(crate) fn expanded(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn starts(&self) -> Range<usize> {
        0..self.layers.first().map_or(self.len(), |&starts| starts as usize)
    }

    #[inline]
    pub(crate) fn edges(&self, id: usize) -> Range<usize> {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start as usize..self.ends[id] as usize
    }

    #[inline]
    pub(crate) fn target(&self, edge: usize) -> usize {
        self.targets[edge] as usize
    }

    #[inline]
    pub(crate) fn cost(&self, edge: usize) -> u64 {
        self.costs.get(edge).copied().unwrap_or(1)
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// The labels of the edges from `id`, in order.
    pub(crate) fn labels<P: Problem<State = S>>(&self, problem: &P, id: usize) -> Vec<P::Label> {
        let mut labels = Vec::new();
        problem.successors(&self.states()[id], |label, _| labels.push(label));
        labels
    }
}
