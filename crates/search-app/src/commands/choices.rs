//! What the options ask to run: engines, crossed with heuristics and weights. It is the same code for every puzzle.

use anyhow::{Context, Result, ensure};
use search_core::{AStar, Guarantee, Strategy, UnknownEngine, Weight, WeightedAStar};

use crate::args::{AnswerFormat, Args, Command, Options, SolveFormat};
use crate::setup::{Basics, Swap};

/// What a puzzle has to choose from.
pub struct Menu<'a> {
    pub puzzle: &'a Basics,
    pub engines: Vec<&'static dyn Strategy>,
    pub named: &'a dyn Fn(&str) -> Result<&'static dyn Strategy, UnknownEngine>,
    pub heuristics: Vec<&'static str>,
}

impl Menu<'_> {
    /// The place of the heuristic that `engine` gets where the one at the place `asked` is chosen.
    fn heuristic_for(&self, engine: &dyn Strategy, asked: usize) -> Result<usize> {
        let mut swaps = self.puzzle.swaps.iter();
        let swap = swaps.find(|swap| (swap.engine, swap.asked) == (engine.name(), self.heuristics[asked]));
        swap.map_or(Ok(asked), |&Swap { used, .. }| {
            let place = self.heuristics.iter().position(|&name| name == used);
            place.with_context(|| {
                format!("{} is to use the heuristic {used}, which the puzzle lacks", engine.name())
            })
        })
    }
}

/// An engine with one heuristic and one weight.
#[derive(Clone, Copy)]
pub struct Choice {
    pub engine: Chosen,
    /// Its place among the puzzle's heuristics.
    pub heuristic: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Chosen {
    /// The puzzle's engine of this name.
    Named(&'static str),
    Weighted(Weight),
    /// The search of `--solutions`, which uses the heuristic as A* does.
    BestSolutions,
}

/// There is at least one, and `solve` and `verify` have just one.
pub fn choices(menu: &Menu, args: &Args) -> Result<Vec<Choice>> {
    let Options { weights, .. } = &args.options;
    let engines = engines(menu, args)?;
    let heuristics = heuristics(menu, &args.options)?;
    let weighted = WeightedAStar::default().name();
    ensure!(
        weights.is_empty() || engines.iter().any(|engine| engine.name() == weighted),
        "--weight needs --engine {weighted}"
    );
    distinct(weights, |weight| format!("weight {weight}"))?;
    let mut choices = Vec::new();
    for engine in engines {
        let forms = match engine.name() {
            _ if args.solutions.is_some() => vec![Chosen::BestSolutions],
            name if name == weighted && !weights.is_empty() => {
                weights.iter().copied().map(Chosen::Weighted).collect()
            }
            name => vec![Chosen::Named(name)],
        };
        let mut own = Vec::new();
        for &asked in if engine.uses_estimate() { &heuristics[..] } else { &[None] } {
            let heuristic = asked.map(|asked| menu.heuristic_for(engine, asked)).transpose()?;
            if !own.contains(&heuristic) {
                own.push(heuristic);
                choices.extend(forms.iter().map(|&engine| Choice { engine, heuristic }));
            }
        }
    }
    Ok(choices)
}

fn engines(menu @ Menu { puzzle, .. }: &Menu, args: &Args) -> Result<Vec<&'static dyn Strategy>> {
    let named = |name: &str| (menu.named)(name.trim()).with_context(|| format!("for {}", puzzle.name));
    let mut engines: Vec<_> = match (&args.options.engines[..], &args.command) {
        ([], Some(Command::Compare(_))) => {
            menu.engines.iter().copied().filter(|engine| engine.guarantee() == Guarantee::Optimal).collect()
        }
        ([], Some(Command::Watch(_))) if let Some(name) = puzzle.watched_engine => vec![named(name)?],
        ([], _) => vec![named(puzzle.default_engine())?],
        (asked, _) => asked.iter().map(|name| named(name)).collect::<Result<_>>()?,
    };
    let is_named = !args.options.engines.is_empty();
    let ignores_costs = |engine: &dyn Strategy| !puzzle.counts_cost(engine.promise());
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
        engines = vec![&AStar];
    } else if is_about_cost && ignores_costs(engines[0]) {
        engines = vec![named(puzzle.least_cost_engine())?];
    }
    distinct(&engines, |engine| engine.name().to_owned())?;
    Ok(engines)
}

/// Those that were asked for, or else the default, which is `None` if the puzzle offers none.
fn heuristics(
    Menu { puzzle, heuristics: names, .. }: &Menu,
    options: &Options,
) -> Result<Vec<Option<usize>>> {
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
