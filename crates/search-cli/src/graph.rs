//! Trips through a graph from a file.

use std::path::PathBuf;

use puzzles::graph::{self, AnyGraph, Columns, Graph, Spelling, Ways};
use search_app::{AnyPuzzle, CaseError, Puzzle, clap};
use search_core::{Cost, Problem};

use crate::loading::load;

pub const SUMMARY: &str = "\
input: two nodes on each line, of the graph that --edges names
engines: the built-in ones, and landmarks [default: landmarks]";

#[derive(clap::Args)]
pub struct Options {
    /// The graph: DIMACS, Matrix Market, a networkx edge list, or rows of `from to [cost]`
    #[arg(long, value_name = "FILE")]
    edges: Option<PathBuf>,
    /// The columns of the edges, by heading or by number from 1; the others are ignored
    #[arg(long, value_name = "FROM,TO[,COST]")]
    columns: Option<Columns>,
    /// Give each edge its way back
    #[arg(long)]
    undirected: bool,
    /// Take names such as Port and port, or 7 and 007, for different nodes
    #[arg(long)]
    exact_names: bool,
}

pub fn puzzle(options: Options, memory: usize) -> Result<AnyPuzzle, CaseError> {
    let path = options.edges.ok_or("--puzzle graph needs --edges FILE")?;
    let ways = if options.undirected { Ways::Both } else { Ways::One };
    let spelling = if options.exact_names { Spelling::Exact } else { Spelling::Loose };
    let reading = graph::Options { ways, spelling, memory };
    Ok(match load(&path, |file| AnyGraph::read_columns(file, reading, options.columns))? {
        AnyGraph::Whole(graph) => trips(graph),
        AnyGraph::Real(graph) => trips(graph),
    })
}

fn trips<C: Cost>(graph: Graph<C>) -> AnyPuzzle {
    // Every case borrows the graph until the program ends.
    let graph = &*Box::leak(Box::new(graph));
    Puzzle::with_cheap_steps("graph", graph::format(graph))
        .holding(graph.bytes())
        .notation()
        .same_steps(|| graph.nodes())
        .default_engine("landmarks")
        .generator(move |draw| {
            let trip = graph.picked_trip(|nodes| draw.index(nodes));
            let (Some(steps), Some(start)) = (draw.steps(), trip.starts().into_iter().next()) else {
                return Ok(trip.line());
            };
            Ok(trip.ending_at(draw.walk(&trip, start, steps).end).line())
        })
        .into()
}
