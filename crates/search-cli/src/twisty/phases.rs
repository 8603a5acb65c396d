//! The engine `phases`, whose tables are built only if it is chosen.

use std::sync::OnceLock;

use search_app::{CaseError, Tables};
use search_core::{Engine, Guarantee, Monitor, Problem, Promise, Reason, Strategy, Verdict};
use twisty::{Bytes, Phases, PhasesError, Scrambled, Twisty};

pub struct LazyPhases<B: 'static> {
    puzzle: &'static Twisty<B>,
    built: OnceLock<Result<Phases<'static, B>, PhasesError>>,
}

impl<B: Bytes> LazyPhases<B> {
    pub fn new(puzzle: &'static Twisty<B>) -> Self {
        Self { puzzle, built: OnceLock::new() }
    }

    /// Builds the tables within `memory` on the first call, and refuses a `case` that they cannot solve.
    pub fn prepare(&self, case: &Scrambled<B>, memory: usize) -> Result<Tables, CaseError> {
        let phases = self
            .built
            .get_or_init(|| Phases::within(self.puzzle, memory))
            .as_ref()
            .map_err(|&error| error)?;
        if !case.known_unsolvable() {
            phases.admits(case)?;
        }
        Ok(Tables { bytes: phases.bytes() })
    }
}

impl<B: Bytes> Strategy for LazyPhases<B> {
    fn name(&self) -> &'static str {
        "phases"
    }

    fn promise(&self) -> Promise {
        Promise::FewestSteps
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::BestFound
    }

    fn uses_estimate(&self) -> bool {
        false
    }
}

impl<'a, B: Bytes> Engine<Scrambled<'a, B>> for LazyPhases<B> {
    fn search(&self, case: &Scrambled<'a, B>, monitor: &mut Monitor) -> Verdict<Scrambled<'a, B>> {
        let Some(Ok(phases)) = self.built.get() else { return Err(Reason::Unsupported) };
        phases.search(case, monitor)
    }
}
