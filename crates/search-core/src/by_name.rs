//! Choosing an engine by name, at run time.

use std::ops::Deref;

use crate::engines::{
    AStar, Beam, Bfs, Bidirectional, BidirectionalAStar, Dfs, Dijkstra, Greedy, IdaStar, Iddfs, WeightedAStar,
};
use crate::perimeter::Perimeter;
use crate::problem::{Cost, Problem};
use crate::run::{Engine, Guarantee, Weight};

/// Engines to choose from at run time. It dereferences to a slice.
///
/// ```
/// use search_core::{Engines, from_fn};
///
/// let problem = from_fn(1_u32, |&n| [("+1", n + 1), ("×2", n * 2)], |&n| n == 10);
/// let report = Engines::builtin().named("iddfs")?.solve(&problem);
/// assert_eq!(report.solution().unwrap().length(), 4);
/// # Ok::<(), search_core::UnknownEngine>(())
/// ```
#[must_use]
pub struct Engines<'a, P, C = u64>(Vec<&'a dyn Engine<P, C>>);

opaque_debug!([P, C] Engines<'_, P, C>);

/// No engine has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no engine is called '{name}'; expected one of {}", known.join(", "))]
pub struct UnknownEngine {
    name: String,
    known: Vec<&'static str>,
}

impl<'a, C: Cost, P: Problem<C>> Engines<'a, P, C> {
    /// The optimal engines: `bfs`, `iddfs`, `dijkstra`, `astar`, `idastar`, `bidirectional`,
    /// `bidirectional-astar` and `perimeter`.
    pub fn builtin() -> Self {
        Self(vec![&Bfs, &Iddfs, &Dijkstra, &AStar, &IdaStar, &Bidirectional, &BidirectionalAStar, &Perimeter])
    }

    /// The [optimal engines](Self::builtin), and the four that trade quality for time: `weighted-astar`, with weight 2, `beam`, `greedy` and `dfs`.
    pub fn all() -> Self {
        Self::builtin().with(&WeightedAStar(Weight::TWO)).with(&Beam).with(&Greedy).with(&Dfs)
    }

    /// Adds an engine, in place of any that has its name. One that differs in its weight stays, so that weights can be compared.
    pub fn with(mut self, engine: &'a dyn Engine<P, C>) -> Self {
        self.0.retain(|other| match (other.guarantee(), engine.guarantee()) {
            (Guarantee::Within(old), Guarantee::Within(new)) if old != new => true,
            _ => other.name() != engine.name(),
        });
        self.0.push(engine);
        self
    }

    /// The engine with this name, in any letter case. Of several weights, it is the one that was added last.
    pub fn named(&self, name: &str) -> Result<&'a dyn Engine<P, C>, UnknownEngine> {
        let found = self.iter().rfind(|engine| engine.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownEngine { name: name.to_owned(), known: self.names() })
    }

    /// The names of the engines, each once.
    #[doc(hidden)]
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for engine in self.iter() {
            if !names.contains(&engine.name()) {
                names.push(engine.name());
            }
        }
        names
    }
}

impl<'a, P, C> Deref for Engines<'a, P, C> {
    type Target = [&'a dyn Engine<P, C>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
