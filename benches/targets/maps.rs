//! The rows of many queries on one map: their files, the commands that answer them, and the right answers.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzles::grid::{self, Map};
use search_benches::cases;
use search_benches::road_map::{self, RoadMap};
use search_core::{AStar, Engine};

use crate::commands::{data, outside, scratch};

/// Names the binary `warthog-jps`, by Daniel Harabor and others.
pub const WARTHOG: &str = "SHORTEST_WARTHOG";

/// A grid map with all its scenarios.
#[derive(Clone, Copy, PartialEq)]
pub enum Grid {
    Published(&'static str),
    /// 200 random pairs on a map of 1024×1024 cells, of which 30% are walls.
    Scattered,
}

impl Grid {
    /// The map is always a scratch file, since warthog writes its tables beside it.
    fn map(self) -> PathBuf {
        scratch(&format!("{}.map", if let Self::Published(name) = self { name } else { "scattered" }))
    }

    pub fn input(self) -> PathBuf {
        self.map().with_extension("map.scen")
    }

    /// Writes its files, and gives the length of each scenario, if it has a route.
    pub fn prepare(self) -> Vec<Option<f64>> {
        let write = |map: &str, scenarios: &str| {
            fs::write(self.map(), map)
                .and_then(|()| fs::write(self.input(), scenarios))
                .expect("they can be written");
        };
        if let Self::Published(name) = self {
            let [map, scenarios] = ["map", "map.scen"].map(|ending| {
                fs::read_to_string(data().join(format!("grids/{name}.{ending}"))).expect("it is in the data")
            });
            write(&map, &scenarios);
            return grid::scenarios(&scenarios)
                .expect("they are scenarios")
                .iter()
                .map(|row| Some(row.length))
                .collect();
        }
        let text = cases::scattered_text(1024, 3, 10);
        let map = text.parse::<Map>().expect("it is a map").named("scattered");
        let routes = cases::random_routes(&map, 200);
        write(&text, &routes.iter().map(grid::Route::line).collect::<Vec<_>>().join("\n"));
        routes.iter().map(|route| Some(grid::length(AStar.solve(route).solution()?.cost()))).collect()
    }

    pub fn ours(self, mut shortest: Command) -> Command {
        shortest.args(["-p", "grid", "--format", "cost", "--threads", "1", "--map"]).arg(self.map());
        shortest
    }

    pub fn warthog(self, algorithm: &str) -> Command {
        // Building its tables counts, as building ours does.
        let _ = fs::remove_file(self.map().with_extension("map.jps+"));
        let mut command = Command::new(outside(WARTHOG));
        // It may open the map by the name that the scenarios give.
        command.current_dir(scratch(""));
        command.args(["--alg", algorithm, "--map"]).arg(self.map()).arg("--scen").arg(self.input());
        command
    }
}

/// The lengths in the table that warthog prints.
pub fn lengths_of_warthog(mut lines: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let column = lines.next().and_then(|heading| heading.split('\t').position(|name| name == "pcost"));
    lines.filter_map(move |line| Some(line.split('\t').nth(column?)?.to_owned()))
}

/// Holds each of `lines` to its expected cost, as far as published lengths with two decimals allow.
pub fn assert_costs(lines: impl Iterator<Item = String>, expected: &[Option<f64>]) {
    let lines: Vec<String> = lines.collect();
    assert_eq!(lines.len(), expected.len());
    for (line, expected) in lines.iter().zip(expected) {
        let is_near = |cost: f64| line.parse().is_ok_and(|own: f64| (own - cost).abs() < 0.006);
        assert!(expected.map_or(line == "impossible", is_near), "{line} is not {expected:?}");
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Roads {
    Bremen,
    /// A generated map of 250,000 junctions.
    Lattice,
}

/// The first so many of a road map's queries.
#[derive(Clone, Copy, PartialEq)]
pub struct Queries(pub Roads, pub usize);

impl Queries {
    /// The roads, as a DIMACS file.
    fn edges(self) -> PathBuf {
        if self.0 == Roads::Bremen { data().join("roads/bremen.gr") } else { scratch("lattice.gr") }
    }

    pub fn input(self) -> PathBuf {
        scratch(&format!("{}.{}", if self.0 == Roads::Bremen { "bremen" } else { "lattice" }, self.1))
    }

    /// Writes its files, and gives the cost of each query, if it has a route.
    pub fn prepare(self) -> Vec<Option<f64>> {
        let [queries, costs] = match self.0 {
            Roads::Bremen => ["queries", "costs"].map(|ending| {
                fs::read_to_string(data().join(format!("roads/bremen.{ending}"))).expect("it is in the data")
            }),
            Roads::Lattice => {
                let (map, mut queries) = (RoadMap::new(500), String::new());
                for [from, to] in map.queries(10_000) {
                    writeln!(queries, "{} {}", from + 1, to + 1).expect("a string takes any text");
                }
                fs::write(self.edges(), map.dimacs()).expect("it can be written");
                let costs = road_map::by_fast_paths(&map.dimacs(), &queries);
                [queries, costs]
            }
        };
        let costs: Vec<&str> = costs.lines().take(self.1).collect();
        fs::write(self.input(), queries.lines().take(self.1).collect::<Vec<_>>().join("\n"))
            .and_then(|()| fs::write(self.answers(), costs.join("\n")))
            .expect("they can be written");
        costs.iter().map(|cost| cost.parse().ok()).collect()
    }

    fn answers(self) -> PathBuf {
        self.input().with_added_extension("costs")
    }

    pub fn ours(self, mut shortest: Command, threads: &str) -> Command {
        shortest.args(["-p", "graph", "--format", "cost", "--threads", threads, "--edges"]).arg(self.edges());
        shortest
    }

    /// The time of `fast_paths`, from reading the files to the text of the answers. Our side of the row has written those files.
    pub fn by_fast_paths(self) -> Duration {
        let (read, started) = (|path| fs::read_to_string(path).expect("it has been written"), Instant::now());
        let costs = road_map::by_fast_paths(&read(self.edges()), &read(self.input()));
        let time = started.elapsed();
        assert_eq!(costs.trim_end(), read(self.answers()));
        time
    }
}
