//! Choosing the chain of subgroups, and building its phases.
//!
//! Fewer and larger phases give shorter solutions, and take more work. The chain whose [forecast](super::forecast) is best is found
//! by dynamic programming, from the smallest subgroup up. A forecast can be far out, so each phase must then solve a few random
//! positions of its subgroup. If one takes too long, the chain is chosen again without any phase between subgroups of those sizes.

use foldhash::HashMap;

use super::colouring::Coloured;
use super::error::PhasesError;
use super::forecast::Shape;
use super::phase::Phase;
use super::subgroup::{self, Link, Magnitude, Subgroup};
use super::table::Table;
use crate::permutation::random_products;
use crate::position::Bytes;
use crate::puzzle::Twisty;

/// A phase solves so many positions on its trial, since one may take a hundred times the work of another.
const TRIAL_POSITIONS: usize = 3;
/// The most work that a phase may take on its trial, for each chain that is tried. Later ones get less, so that a refusal is quick.
const TRIAL_WORK: [u64; 4] = [1 << 27, 1 << 26, 1 << 26, 1 << 26];
/// After so many probes, which take about a second, further phases get none, and the forecast assumes the best of them.
const MOST_PROBES: usize = 2000;
/// A table has whole layers, so as a rule it has only about one in so many of the positions that it has room for.
const UNUSED_ROOM: f64 = 4.0;

struct Planner<'a, B> {
    puzzle: &'a Twisty<B>,
    /// About how many positions a table will have.
    table: f64,
    /// The sizes of the subgroups at both ends of each phase that has failed its trial.
    failed: Vec<[Magnitude; 2]>,
    /// What the probes have shown, by the places of both subgroups. A phase whose colours do not fit in bytes has no shape.
    probes: HashMap<[usize; 2], Option<Shape>>,
    /// The cheapest chain down from each subgroup so far.
    chains: Vec<Descent>,
}

/// A chain of subgroups, by its first step.
#[derive(Clone, Copy)]
struct Descent {
    cost: f64,
    /// The place of the next subgroup. The subgroup with no move has none.
    next: Option<usize>,
}

impl<B: Bytes> Planner<'_, B> {
    /// Notes the cheapest chain down from `group` through the `smaller` subgroups, whose own are known, and gives its cost.
    fn add(&mut self, group: &Subgroup, smaller: &[Subgroup]) -> f64 {
        let link = |place: usize| Link { group, next: &smaller[place] };
        let Self { puzzle, table, failed, probes, chains } = self;
        let cost = |place: usize, shape: Shape| chains[place].cost + shape.cost(link(place), *table);
        let is_open =
            |&place: &usize| group.contains(&smaller[place]) && !failed.contains(&link(place).magnitudes());
        let mut hopes: Vec<(f64, usize)> = (0..smaller.len())
            .filter(is_open)
            .map(|place| (cost(place, Shape::at_best(link(place))), place))
            .collect();
        hopes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = Descent { cost: if smaller.is_empty() { 0.0 } else { f64::INFINITY }, next: None };
        // A probe takes time, so only those phases get one that could beat the best so far.
        for (hope, place) in hopes {
            if hope >= best.cost {
                break;
            }
            let (may_probe, at_best) = (probes.len() < MOST_PROBES, Shape::at_best(link(place)));
            let shape = *probes.entry([smaller.len(), place]).or_insert_with(|| {
                let coloured = Coloured::new(puzzle, link(place))?;
                Some(if may_probe { at_best.probed(&coloured) } else { at_best })
            });
            if let Some(cost) = shape.map(|shape| cost(place, shape)).filter(|&cost| cost < best.cost) {
                best = Descent { cost, next: Some(place) };
            }
        }
        self.chains.push(best);
        best.cost
    }

    /// Chooses all chains again, without any phase like the one that has `failed`.
    fn choose_without(&mut self, failed: Link, subgroups: &[Subgroup]) {
        self.failed.push(failed.magnitudes());
        self.chains.clear();
        for (place, group) in subgroups.iter().enumerate() {
            self.add(group, &subgroups[..place]);
        }
    }

    /// The phases of the cheapest chain from the last of the `subgroups`.
    fn links<'s>(&self, subgroups: &'s [Subgroup]) -> Vec<Link<'s>> {
        let places: Vec<usize> =
            std::iter::successors(Some(subgroups.len() - 1), |&place| self.chains[place].next).collect();
        places.windows(2).map(|pair| Link { group: &subgroups[pair[0]], next: &subgroups[pair[1]] }).collect()
    }
}

/// The phases that solve `puzzle`, in order, which take at most so much `memory` together.
pub(super) fn phases<B: Bytes>(puzzle: &Twisty<B>, memory: usize) -> Result<Vec<Phase<'_, B>>, PhasesError> {
    let definition = &puzzle.definition;
    // Most chains have no more than four phases that need a large table.
    let table = Table::<B>::room(definition.pieces(), memory / 4) as f64 / UNUSED_ROOM;
    let mut planner =
        Planner { puzzle, table, failed: Vec::new(), probes: HashMap::default(), chains: Vec::new() };
    let subgroups = subgroup::find(definition, |group, smaller| planner.add(group, smaller))?;
    'plan: for trial_work in TRIAL_WORK {
        let (links, mut phases, mut left) = (planner.links(&subgroups), Vec::new(), memory);
        if links.is_empty() {
            break;
        }
        for (done, &link) in links.iter().enumerate() {
            let phase = Phase::new(puzzle, link, left / (links.len() - done))?;
            left = left.checked_sub(phase.bytes()).ok_or(PhasesError::NoRoom)?;
            let mut starts = random_products(&link.group.effects(definition)).take(TRIAL_POSITIONS);
            let mut work = trial_work;
            if !starts.all(|start| phase.solves(&start, &mut work, left)) {
                planner.choose_without(link, &subgroups);
                continue 'plan;
            }
            phases.push(phase);
        }
        return Ok(phases);
    }
    Err(PhasesError::NoChain)
}
