//! A count of cases on the first line.

use crate::Cause;

/// How many cases a line announces.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    /// The number of cases.
    pub announced: u64,
    /// The line that gives it.
    pub line: u64,
}

impl Count {
    /// Refuses more cases than were announced.
    #[inline]
    pub fn allow(self, found: u64) -> Result<(), Cause> {
        let Self { announced, line } = self;
        if found > announced { Err(Cause::TooManyCases { announced, line }) } else { Ok(()) }
    }

    /// Refuses fewer too, at the end of the input.
    pub fn confirm(self, found: u64) -> Result<(), Cause> {
        let Self { announced, line } = self;
        if found < announced { Err(Cause::TooFewCases { announced, line, found }) } else { self.allow(found) }
    }
}
