//! The engines that can be recorded.

use std::rc::Rc;

use search_core::{
    AStar, Beam, Bfs, Bidirectional, BidirectionalAStar, Cost, Dfs, Dijkstra, Engine, Greedy, IdaStar, Iddfs,
    Limits, Stats, Weight, WeightedAStar,
};

use super::{Numbered, Recorded, Trace};
use crate::precompiled::precompiled;

pub type Recordable<C> = &'static dyn Engine<Recorded<C>, C>;

/// Repeats a search that did some work, as far as the limits let it.
type Repeat<C> = fn(Rc<dyn Numbered<C>>, &dyn Engine<Recorded<C>, C>, Limits, &Stats<C>) -> Trace;

/// All the code that runs on the stand-in for a case.
pub struct Recorders<C: Cost> {
    pub engines: Vec<Recordable<C>>,
    pub weighted: fn(Weight) -> Recordable<C>,
    pub repeat: Repeat<C>,
}

impl<C: Cost> Recorders<C> {
    pub fn new() -> Self {
        precompiled!(builtin::<C>())
    }
}

/// Perimeter search is left out. The stand-in has no move rule and no symmetry, so its search would be another.
fn builtin<C: Cost>() -> Recorders<C> {
    // Like every other engine, a weighted one lasts until the program ends.
    let weighted = |weight| -> Recordable<C> { Box::leak(Box::new(WeightedAStar(weight))) };
    let mut engines: Vec<Recordable<C>> = vec![
        &Bfs,
        &Iddfs,
        &Dijkstra,
        &AStar,
        &IdaStar,
        &Bidirectional,
        &BidirectionalAStar,
        &Beam,
        &Greedy,
        &Dfs,
    ];
    engines.push(weighted(WeightedAStar::default().0));
    Recorders { engines, weighted, repeat: Recorded::trace }
}
