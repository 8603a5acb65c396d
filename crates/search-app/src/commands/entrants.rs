//! What the options ask to run: engines, crossed with heuristics and weights.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use search_core::{AStar, Cost, Engine, Guarantee, Limits, Strategy, WeightedAStar};

use crate::args::{AnswerFormat, Args, Command, Options, SolveFormat};
use crate::case::Case;
use crate::recording::Recorded;
use crate::setup::Setup;

/// The time for a case, unless one is given: of an engine that never stops by itself, and of each among several.
const ANYTIME: Duration = Duration::from_secs(3);
pub const ENTRANT_TIME: Duration = Duration::from_secs(5);

/// An engine with one heuristic and one weight.
pub struct Entrant<P: Case<C>, C: Cost> {
    pub engine: &'static dyn Engine<P, C>,
    pub recordable: Option<&'static dyn Engine<Recorded<C>, C>>,
    /// Its place among the puzzle's heuristics.
    pub heuristic: Option<usize>,
}

impl<P: Case<C>, C: Cost> Entrant<P, C> {
    /// `limits`, with the time that it gets if the options give none.
    pub fn timed(&self, limits: Limits, options: &Options, otherwise: Option<Duration>) -> Limits {
        let is_endless = self.engine.guarantee() == Guarantee::BestFound && options.max_nodes.is_none();
        match options.max_time.or(is_endless.then_some(ANYTIME)).or(otherwise) {
            Some(time) => limits.time(time),
            None => limits,
        }
    }
}

/// There is at least one, and `solve` and `verify` have just one.
pub fn entrants<P: Case<C>, C: Cost>(puzzle: &Setup<P, C>, args: &Args) -> Result<Vec<Entrant<P, C>>> {
    let Options { weights, .. } = &args.options;
    let engines = engines(puzzle, args)?;
    let heuristics = heuristics(puzzle, &args.options)?;
    let weighted = WeightedAStar::default().name();
    ensure!(
        weights.is_empty() || engines.iter().any(|engine| engine.name() == weighted),
        "--weight needs --engine {weighted}"
    );
    distinct(weights, |weight| format!("weight {weight}"))?;
    let mut entrants = Vec::new();
    for engine in engines {
        for &heuristic in if engine.uses_estimate() { &heuristics[..] } else { &[None] } {
            if engine.name() == weighted && !weights.is_empty() {
                entrants.extend(weights.iter().map(|&weight| {
                    // Like every other engine, it lasts until the program ends.
                    let engine = &*Box::leak(Box::new(WeightedAStar(weight)));
                    Entrant { engine, recordable: Some(engine), heuristic }
                }));
            } else {
                let recordable =
                    puzzle.recordable.iter().copied().find(|other| other.name() == engine.name());
                entrants.push(Entrant { engine, recordable, heuristic });
            }
        }
    }
    Ok(entrants)
}

fn engines<P: Case<C>, C: Cost>(puzzle: &Setup<P, C>, args: &Args) -> Result<Vec<&'static dyn Engine<P, C>>> {
    let named =
        |name: &str| puzzle.engines.named(name.trim()).with_context(|| format!("for {}", puzzle.name));
    let mut engines: Vec<_> = match (&args.options.engines[..], &args.command) {
        ([], Some(Command::Compare(_))) => {
            puzzle.engines.iter().copied().filter(|engine| engine.guarantee() == Guarantee::Optimal).collect()
        }
        ([], _) => vec![named(puzzle.default_engine())?],
        (asked, _) => asked.iter().map(|name| named(name)).collect::<Result<_>>()?,
    };
    let is_named = !args.options.engines.is_empty();
    let ignores_costs = |engine: &dyn Engine<P, C>| !puzzle.counts_cost(engine.promise());
    let is_about_cost = match &args.command {
        Some(Command::Verify(verify)) => verify.format == AnswerFormat::Cost,
        None => args.format == Some(SolveFormat::Cost) && !is_named,
        Some(_) => false,
    };
    if args.solutions.is_some() {
        ensure!(
            !is_named || (engines[0].guarantee() == Guarantee::Optimal && !ignores_costs(engines[0])),
            "--solutions gives the cheapest solutions, and {} does not; leave --engine out",
            engines[0].name()
        );
        // That search uses the heuristic as A* does.
        engines = vec![&AStar];
    } else if is_about_cost && ignores_costs(engines[0]) {
        engines = vec![named(puzzle.least_cost_engine())?];
    }
    distinct(&engines, |engine| engine.name().to_owned())?;
    Ok(engines)
}

/// Those that were asked for, or else the default, which is `None` if the puzzle offers none.
fn heuristics<P: Case<C>, C: Cost>(puzzle: &Setup<P, C>, options: &Options) -> Result<Vec<Option<usize>>> {
    let names: Vec<&str> = puzzle.heuristics.iter().map(|heuristic| heuristic.name).collect();
    let place = |name: &String| {
        names.iter().position(|other| other.eq_ignore_ascii_case(name.trim())).with_context(|| {
            match names[..] {
                [] => format!("{} has no heuristics to choose from", puzzle.name),
                _ => format!("no heuristic is called '{name}'; expected one of {}", names.join(", ")),
            }
        })
    };
    let places: Vec<usize> = options.heuristics.iter().map(place).collect::<Result<_>>()?;
    distinct(&places, |&place| names[place].to_owned())?;
    Ok(if places.is_empty() {
        vec![names.first().map(|_| 0)]
    } else {
        places.into_iter().map(Some).collect()
    })
}

fn distinct<T>(items: &[T], name: impl Fn(&T) -> String) -> Result<()> {
    let names: Vec<String> = items.iter().map(name).collect();
    for (place, name) in names.iter().enumerate() {
        ensure!(!names[..place].contains(name), "{name} is named twice");
    }
    Ok(())
}
