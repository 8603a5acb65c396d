//! What a problem must be to get a command line.

use std::fmt::{Debug, Display};

use search_core::{Cost, Problem};

/// A [`Problem`] that the commands can show, and share among threads. It is implemented for all that qualify.
pub trait Case<C: Cost = u64>:
    Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static
{
}

impl<C: Cost, P: Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static>
    Case<C> for P
{
}
