//! Leaving the dominated states out of a beam's layers.

use std::hash::Hash;

use super::{BestStep, Standing};
use crate::memory::List;
use crate::problem::{Cost, Dominance, Slack, may_exist};
use crate::run::{Monitor, Reason};
use crate::store::{Fronts, Newcomer, Reopening, Visited, key_hash};

/// The fronts of the states that a pass has kept.
pub(super) struct KeptFronts<C> {
    pub(super) fronts: Fronts<C>,
    /// The kept states below this id have been offered to them.
    len: usize,
}

impl<C: Cost> KeptFronts<C> {
    pub(super) fn new() -> Self {
        Self { fronts: Fronts::default(), len: 0 }
    }

    /// Removes from `ranked` each of the `candidates` that another of them dominates, or one of the `kept` states.
    ///
    /// The candidate that dominates may yet be dropped for lack of width. Its total is then noted, and is a bound for both.
    pub(super) fn thin<S: Eq + Hash, D: Dominance<S>>(
        &mut self,
        ranked: &mut List<Standing<C>>,
        kept: &Visited<S, BestStep<C>>,
        candidates: &Visited<S, BestStep<C>>,
        dominance: Option<&D>,
        slack: Slack,
        monitor: &mut Monitor<C>,
    ) -> Result<(), Reason> {
        let dominance = match dominance {
            Some(dominance) if const { may_exist::<D>() } => dominance,
            _ => return Ok(()),
        };
        let newcomer = |set, id| newcomer(set, id, dominance, slack);
        for id in std::mem::replace(&mut self.len, kept.len())..kept.len() {
            monitor.tick()?;
            self.fronts.admit(&newcomer(kept, id), id, drop, monitor)?;
        }
        let (mut layer, mut stays) = (Fronts::default(), monitor.memory.filled(candidates.len(), false)?);
        for &Standing { id, .. } in ranked.iter() {
            monitor.tick()?;
            let candidate = newcomer(candidates, id);
            stays[id] = !self.fronts.has_dominator(&Newcomer { states: kept.states(), ..candidate })
                && layer.admit(&candidate, id, |beaten| stays[beaten] = false, monitor)?;
        }
        ranked.retain(|standing| stays[standing.id]);
        layer.free(monitor);
        monitor.memory.free(&mut stays);
        Ok(())
    }
}

/// The state of `id`, to be held against others of its `set`.
fn newcomer<'a, S: Eq + Hash, C: Cost, D: Dominance<S>>(
    set: &'a Visited<S, BestStep<C>>,
    id: usize,
    dominance: &'a D,
    slack: Slack,
) -> Newcomer<'a, S, C, D> {
    let (states, cost) = (set.states(), set.notes()[id].cost);
    let (state, key_hash) = (&states[id], key_hash(dominance, &states[id]));
    Newcomer { state, key_hash, cost, dominance, states, slack, reopening: Reopening::IfCheaper }
}
