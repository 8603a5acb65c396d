//! Numbering a problem's states, so that arrays can stand in for hash tables.

/// Gives each state that the starts can reach a number of its own in `0..count`.
///
/// Breadth-first search then needs one bit a rank to remember where it has been. Gaps are allowed
/// but cost memory, and engines ignore a ranking too large for their memory limit. Most rankings
/// are made with [`rank_by`].
pub trait Ranking<S> {
    /// One more than the largest rank.
    fn count(&self) -> usize;

    /// The number of `state`.
    fn rank(&self, state: &S) -> usize;
}

/// A [`Ranking`] made from its count and a function.
///
/// ```
/// use search_core::{Ranking, rank_by};
///
/// let squares = rank_by(64, |&(row, column): &(usize, usize)| row * 8 + column);
/// assert_eq!(squares.rank(&(7, 7)), 63);
/// ```
pub fn rank_by<S>(count: usize, rank: impl Fn(&S) -> usize) -> impl Ranking<S> {
    RankBy { count, rank }
}

impl<S, R: Ranking<S> + ?Sized> Ranking<S> for &R {
    fn count(&self) -> usize {
        R::count(self)
    }

    fn rank(&self, state: &S) -> usize {
        R::rank(self, state)
    }
}

struct RankBy<F> {
    count: usize,
    rank: F,
}

impl<S, F: Fn(&S) -> usize> Ranking<S> for RankBy<F> {
    fn count(&self) -> usize {
        self.count
    }

    fn rank(&self, state: &S) -> usize {
        (self.rank)(state)
    }
}
