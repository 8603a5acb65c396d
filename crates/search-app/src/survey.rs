//! What `explore` found out about one case, as text and as JSON.

use std::fmt;

use judge_io::Notation;
use search_core::{Cost, Layers, Optimal, Partial, Problem, Space, Stats};
use search_report::plumbing::Figure;
use serde::Serialize;

/// More layers than this share the histogram's rows.
const MOST_ROWS: usize = 100;
const LONGEST_BAR: u64 = 50;
/// The text names this many of the hardest states, and the JSON all.
const HARDEST_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Survey {
    outcome: &'static str,
    reason: Option<String>,
    /// Unknown if the exploration stopped.
    states: Option<u64>,
    layers: Vec<u64>,
    #[serde(flatten)]
    paths: Option<Paths>,
    #[serde(skip)]
    pub stats: Stats,
}

/// What takes the edges of the whole space to know.
#[derive(Serialize)]
struct Paths {
    goals: usize,
    dead: usize,
    /// The steps and the cost of a best solution.
    length: Option<u64>,
    cost: Option<Figure>,
    shortest_solutions: String,
    states_on_shortest: usize,
    /// The length is known only where every step costs 1.
    hardest_length: Option<u64>,
    hardest_cost: Option<Figure>,
    hardest: Vec<String>,
}

impl Survey {
    pub fn of_layers(layers: Layers) -> Self {
        let states = Some(layers.states());
        Self {
            outcome: "complete",
            reason: None,
            states,
            layers: layers.sizes,
            paths: None,
            stats: layers.stats,
        }
    }

    pub fn of_part(Partial { reason, layers, stats }: Partial) -> Self {
        Self {
            outcome: "stopped",
            reason: Some(reason.to_string()),
            states: None,
            layers,
            paths: None,
            stats,
        }
    }

    pub fn of_space<P: Problem<C>, C: Cost>(
        case: &impl Notation<C, State = P::State>,
        space: &Space<P, C>,
        optimal: &Optimal<P, C>,
    ) -> Self {
        let hardest = space.hardest();
        let farthest = hardest.as_ref().map(|hardest| hardest.distance);
        let steps = |cost: C| u64::from_real(cost.to_real());
        let paths = Paths {
            goals: space.goals().count(),
            dead: space.dead().count(),
            length: if space.has_costs() {
                optimal.solutions().next().map(|solution| solution.length() as u64)
            } else {
                optimal.cost().map(steps)
            },
            cost: optimal.cost().map(Figure::of),
            shortest_solutions: optimal.count().to_string(),
            states_on_shortest: optimal.states().len(),
            hardest_length: farthest.filter(|_| !space.has_costs()).map(steps),
            hardest_cost: farthest.map(Figure::of),
            hardest: hardest
                .iter()
                .flat_map(|hardest| &hardest.states)
                .map(|state| case.caption(state))
                .collect(),
        };
        Self {
            paths: Some(paths),
            ..Self::of_layers(Layers { sizes: space.layers().to_vec(), stats: space.stats().rounded() })
        }
    }

    fn histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = self.layers.len().div_ceil(MOST_ROWS).max(1);
        let rows: Vec<(String, u64)> = (0..)
            .step_by(span)
            .zip(self.layers.chunks(span))
            .map(|(first, sizes)| {
                let name = if sizes.len() == 1 {
                    first.to_string()
                } else {
                    format!("{first}-{}", first + sizes.len() - 1)
                };
                (name, sizes.iter().sum())
            })
            .collect();
        let largest = rows.iter().map(|(_, size)| *size).max().unwrap_or(1);
        let name_width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 2;
        let size_width = largest.to_string().len();
        rows.iter().try_for_each(|(name, size)| {
            let bar = "#".repeat((size * LONGEST_BAR.min(largest)).div_ceil(largest) as usize);
            writeln!(f, "{name:>name_width$}  {size:size_width$}  {bar}")
        })
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.states {
            Some(states) => writeln!(f, "states: {states}")?,
            None => writeln!(f, "stopped: the number of states is unknown; only complete layers follow")?,
        }
        if let Some(paths) = &self.paths {
            paths.fmt(f)?;
        }
        writeln!(f, "layers: {}", self.layers.len())?;
        self.histogram(f)
    }
}

impl fmt::Display for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "goals: {}\ndead states: {}", self.goals, self.dead)?;
        let (Some(Figure(cost)), Some(Figure(farthest))) = (&self.cost, &self.hardest_cost) else {
            return writeln!(f, "shortest solutions: 0");
        };
        let (measure, needs) = match self.hardest_length {
            Some(steps) => ("fewest steps", format!("needing {steps} steps")),
            None => ("least cost", format!("costing {farthest}")),
        };
        writeln!(f, "{measure}: {cost}\nshortest solutions: {}", self.shortest_solutions)?;
        writeln!(f, "states on them: {}", self.states_on_shortest)?;
        writeln!(f, "hardest starts: {}, {needs}", self.hardest.len())?;
        self.hardest.iter().take(HARDEST_SHOWN).try_for_each(|state| writeln!(f, "  {state}"))?;
        match self.hardest.len().saturating_sub(HARDEST_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  # and {more} more, which --format json lists"),
        }
    }
}
