//! Where a puzzle's states lie.

use std::fmt;

use num_traits::AsPrimitive;

/// A place for each state of a case, which `watch` draws in place of its rows by distance. Give it to
/// [`Puzzle::layout`](crate::Puzzle::layout).
///
/// A place is a pair of finite numbers of any primitive types. States may share one.
///
/// ```
/// use search_app::{Layout, Numbers, Puzzle};
/// use search_core::from_fn;
///
/// let trips = Numbers::infallible(["x", "y"], |[x, y]| {
///     from_fn((0, 0), |&(x, y)| [("east", (x + 1, y)), ("north", (x, y + 1))], move |&at| at == (x, y))
/// });
/// let puzzle = Puzzle::new("walk", trips).layout(|_| Layout::plane(["x", "y"], |&at| at));
/// ```
pub struct Layout<'a, S> {
    pub(crate) place: Box<Place<'a, S>>,
    pub(crate) ground: Ground<'a>,
}

type Place<'a, S> = dyn Fn(&S) -> [f64; 2] + 'a;

pub(crate) enum Ground<'a> {
    Map(Box<dyn Iterator<Item = String> + 'a>),
    Plane([String; 2]),
}

impl<'a, S> Layout<'a, S> {
    /// A map of square cells, on which `place` gives a state's column and row, counted from 0 at the top left.
    ///
    /// The background is `rows` of text, with a character for each cell. `#` is a wall, `~` is shaded, and `.` and a space
    /// are floor. Any other character is written on the floor. Rows may be short, and there may be none.
    pub fn map<X: AsPrimitive<f64>, Y: AsPrimitive<f64>>(
        rows: impl IntoIterator<Item: Into<String> + 'a, IntoIter: 'a>,
        place: impl Fn(&S) -> (X, Y) + 'a,
    ) -> Self {
        Self::new(Ground::Map(Box::new(rows.into_iter().map(Into::into))), place)
    }

    /// A chart with two named `axes`, the first to the right and the second upwards. Each is scaled to fit.
    pub fn plane<X: AsPrimitive<f64>, Y: AsPrimitive<f64>>(
        axes: [&str; 2],
        place: impl Fn(&S) -> (X, Y) + 'a,
    ) -> Self {
        Self::new(Ground::Plane(axes.map(str::to_owned)), place)
    }

    fn new<X: AsPrimitive<f64>, Y: AsPrimitive<f64>>(
        ground: Ground<'a>,
        place: impl Fn(&S) -> (X, Y) + 'a,
    ) -> Self {
        let place = move |state: &S| {
            let (x, y) = place(state);
            [x.as_(), y.as_()]
        };
        Self { place: Box::new(place), ground }
    }
}

impl<S> fmt::Debug for Layout<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}
