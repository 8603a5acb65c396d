//! What a problem must be to get a command line.

use std::fmt::{Debug, Display};

use search_core::{Cost, Problem};

/// A [`Problem`] that the commands can show, and share among threads. It is implemented for all that qualify.
///
/// The steps of `unweighted` have no labels that an answer could list, so such a problem is none:
///
/// ```compile_fail,E0277
/// use search_app::{Numbers, Puzzle};
/// use search_core::unweighted;
///
/// let cases = Numbers::infallible(["n"], |[to]| unweighted(1, |&n| [n + 1], move |&n| n == to).shared());
/// let _ = Puzzle::new("count", cases);
/// ```
#[diagnostic::on_unimplemented(
    message = "this problem cannot have a command line as it is",
    label = "its steps need labels that can be printed, and threads must be able to share it",
    note = "`unweighted` gives its steps no labels: write `from_fn` in its place, and add a label to each step, as in `(\"+1\", n + 1)`",
    note = "a problem from `weighted` needs `.shared()` after it",
    note = "the labels of `weighted` are its costs, so for costs that are not `Display`, such as tuples, write `from_fn(..).with_any_cost(..)`",
    note = "states must be `Debug + Send + Sync`, labels `Display + PartialEq + Send`, and the problem `Sync + 'static`"
)]
pub trait Case<C: Cost = u64>:
    Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static
{
}

#[diagnostic::do_not_recommend]
impl<C: Cost, P: Problem<C, State: Debug + Send + Sync, Label: Display + PartialEq + Send> + Sync + 'static>
    Case<C> for P
{
}
