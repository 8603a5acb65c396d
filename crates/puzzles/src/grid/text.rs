//! Routes and their errors as text.

use std::fmt;

use judge_io::Notation;

use super::{Heading, Length, Point, Route};

/// Why a map, a scenario or a route was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// A line is not what the format has there.
    #[error("line {line}: expected {expected}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// What should be there.
        expected: &'static str,
    },
    /// An end of a route is off the map or on an obstacle.
    #[error("({}, {}) is off the map or not passable", .0.x, .0.y)]
    Blocked(Point),
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "E", "S", "W", "NE", "SE", "SW", "NW"][*self as usize])
    }
}

impl Notation<Length> for Route<'_> {
    fn caption(&self, point: &Point) -> String {
        format!("({}, {})", point.x, point.y)
    }

    fn picture(&self, point: &Point) -> String {
        self.caption(point)
    }
}
