//! A search as a value, which runs a few expansions at a time.

use super::{
    Claims, Engine, Guarantee, Limits, Monitor, Outcome, Promise, Reason, Report, Solution, Stats, Strategy,
    Verdict, verdict_without_search,
};
use crate::memory::{Retired, Slice};
use crate::problem::{Cost, Problem, Witness, forward};

/// Why an engine returned without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// It has made the expansions that it was given, and can go on from here.
    Paused,
    /// It can never go on.
    Stopped(Reason),
}

impl From<Reason> for Interrupt {
    fn from(reason: Reason) -> Self {
        std::hint::cold_path();
        Self::Stopped(reason)
    }
}

impl Interrupt {
    /// The reason, for a caller that never asks for a pause.
    pub(crate) fn into_reason(self) -> Reason {
        match self {
            Self::Stopped(reason) => reason,
            Self::Paused => Reason::CannotPause,
        }
    }
}

/// A [`Verdict`], unless the engine paused.
pub type Resumed<P, C = u64> =
    Result<Option<Solution<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>>, Interrupt>;

/// [`Pausable::resume`], with its work inside.
pub type Resume<'a, P, C = u64> = Box<dyn FnMut(&P, &mut Monitor<C>) -> Resumed<P, C> + 'a>;

/// An engine that keeps all that it knows in a value, and so can be left between two expansions.
///
/// [`Search::new`] then runs it in slices. The `own_engine` example implements it.
pub trait Pausable<P: Problem<C>, C: Cost = u64>: Engine<P, C> {
    /// All that the engine knows of one search. The default is a search that has not begun. It cannot borrow from the problem,
    /// since a [`Search`] owns both.
    type Work: Default;

    /// Goes on until the search ends, or until [`Monitor::pause_point`] says to pause.
    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C>;

    /// The whole search, for [`Engine::search`].
    fn run_to_end(&self, problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C> {
        self.resume(&mut Self::Work::default(), problem, monitor).map_err(Interrupt::into_reason)
    }

    /// A search that has not begun, for [`Engine::pausable`].
    fn boxed<'a>(&'a self) -> Resume<'a, P, C>
    where
        Self::Work: 'a,
    {
        let mut work = Self::Work::default();
        Box::new(move |problem, monitor| self.resume(&mut work, problem, monitor))
    }
}

impl<P: Problem<C>, C: Cost> Strategy for &dyn Engine<P, C> {
    forward!(* name() -> &'static str);
    forward!(* promise() -> Promise);
    forward!(* guarantee() -> Guarantee);
    forward!(* title(variant: Option<&str>) -> String);
    forward!(* uses_estimate() -> bool);
}

impl<P: Problem<C>, C: Cost> Engine<P, C> for &dyn Engine<P, C> {
    forward!(* search(problem: &P, monitor: &mut Monitor<C>) -> Verdict<P, C>);
    forward!(* applies_to(problem: &P) -> Result<(), Reason>);

    fn pausable<'a>(&'a self) -> Option<Resume<'a, P, C>>
    where
        P: 'a,
    {
        (**self).pausable()
    }
}

impl<'a, P: Problem<C>, C: Cost> Pausable<P, C> for &'a dyn Engine<P, C> {
    type Work = Option<Resume<'a, P, C>>;

    fn resume(&self, work: &mut Self::Work, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let resume = match work {
            Some(resume) => resume,
            None => work.insert((**self).pausable().ok_or(Reason::CannotPause)?),
        };
        resume(problem, monitor)
    }
}

/// A search that runs a few expansions at a time, such as some in each frame of a game.
///
/// An engine's `start` makes one. It owns its problem, which may be a reference, and is
/// `Send` if the problem, its states and its labels are. However it is sliced, it gives the solution
/// and the counts of [`solve_within`](Engine::solve_within). Time between calls is not counted.
///
/// ```
/// use search_core::{Bfs, Limits, from_fn};
///
/// let problem = from_fn(1_u32, |&n| [("+1", n + 1), ("×2", n * 2)], |&n| n == 100);
/// let mut search = Bfs.start(problem, &Limits::default());
/// assert!(search.advance(10).is_none());
/// assert_eq!(search.stats().expanded, 10);
///
/// let report = loop {
///     if let Some(report) = search.advance(10) {
///         break report;
///     }
/// };
/// assert_eq!(report.solution().unwrap().length(), 8);
/// ```
#[must_use = "a search does nothing until it is advanced"]
pub struct Search<E: Pausable<P, C>, P: Problem<C>, C: Cost = u64> {
    engine: E,
    problem: P,
    stage: Stage<E::Work, Report<P::State, P::Label, C>>,
    monitor: Monitor<'static, C>,
    retired: Retired,
}

opaque_debug!([E: Pausable<P, C>, P: Problem<C>, C: Cost] Search<E, P, C>);

enum Stage<W, R> {
    New,
    Running(W),
    Ended(R),
}

impl<E: Pausable<P, C>, P: Problem<C>, C: Cost> Search<E, P, C> {
    /// A search that has not begun.
    pub fn new(engine: E, problem: P, limits: &Limits) -> Self {
        let monitor = Monitor::owning::<P::State>(limits.clone());
        Self { engine, problem, stage: Stage::New, monitor, retired: Retired::default() }
    }

    /// Makes up to `expansions` more, and gives the report if the search has ended. Its memory is then
    /// freed, and later calls give the same report.
    ///
    /// So that no call takes much longer than the others, a large search spreads the growth and the freeing of its tables over
    /// several calls, which make few expansions or none. The first call never leaves such work for later, and nor does one of many
    /// thousand expansions.
    ///
    /// Each call asks the problem for its [`ranking`](Problem::ranking) again.
    pub fn advance(&mut self, expansions: u64) -> Option<Report<P::State, P::Label, C>> {
        self.advance_with(expansions, E::Work::default, drop)
    }

    /// [`advance`](Self::advance) for a caller that makes the engine's work when the search begins, and gets it when that ends.
    pub(crate) fn advance_with(
        &mut self,
        expansions: u64,
        begin: fn() -> E::Work,
        end: impl FnOnce(E::Work),
    ) -> Option<Report<P::State, P::Label, C>> {
        // The freeing is part of the search, whose memory may be measured from how the process grows and shrinks.
        if let Err(reason) = self.monitor.resume(expansions) {
            self.stage = Stage::Ended(Report { outcome: Outcome::Stopped(reason), stats: self.stats() });
        }
        if self.retired.free_some(expansions) {
            let _slice = Slice::begin(if matches!(self.stage, Stage::New) { u64::MAX } else { expansions });
            self.run_slice(begin, end);
            self.retired = Slice::take_retired();
        }
        self.monitor.pause();
        match &self.stage {
            Stage::Ended(report) if self.retired.is_empty() => Some(report.clone()),
            _ => None,
        }
    }

    fn run_slice(&mut self, begin: fn() -> E::Work, end: impl FnOnce(E::Work)) {
        let Self { engine, problem, stage, monitor, .. } = self;
        let _witness = Witness::begin();
        let verdict = loop {
            match stage {
                Stage::Ended(_) => return,
                Stage::New => match verdict_without_search(problem, engine.applies_to(problem)) {
                    Some(verdict) => break verdict,
                    None => *stage = Stage::Running(begin()),
                },
                Stage::Running(work) => match engine.resume(work, problem, monitor) {
                    Ok(solution) => break Ok(solution),
                    Err(Interrupt::Stopped(reason)) => break Err(reason),
                    Err(Interrupt::Paused) if monitor.confirm(problem).is_ok() => return,
                    // What the search has proved is in doubt, so it runs on until it notices that, and ends.
                    Err(Interrupt::Paused) => monitor.pause_after(u64::MAX),
                },
            }
        };
        if let Stage::Running(work) = std::mem::replace(stage, Stage::New) {
            end(work);
        }
        *stage = Stage::Ended(Claims::of(engine).conclude(problem, verdict, monitor));
    }

    /// The work so far, and the bound that it has proved.
    pub fn stats(&self) -> Stats<C> {
        match &self.stage {
            Stage::Ended(report) => report.stats,
            Stage::New | Stage::Running(_) => self.monitor.stats_at_pause(),
        }
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub(crate) fn limits(&self) -> &Limits {
        self.monitor.limits()
    }

    pub(crate) fn work(&self) -> Option<&E::Work> {
        if let Stage::Running(work) = &self.stage { Some(work) } else { None }
    }

    pub(crate) fn report(&self) -> Option<&Report<P::State, P::Label, C>> {
        if let Stage::Ended(report) = &self.stage { Some(report) } else { None }
    }
}
