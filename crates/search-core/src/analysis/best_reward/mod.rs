//! The path with the greatest total reward.

mod reward;
mod search;

use std::fmt;
use std::hash::Hash;

pub use reward::{Reward, RewardSum};

use crate::run::{Limits, Monitor, Reason, Stats};
use search::BranchAndBound;

/// The path from `start` whose rewards have the greatest sum. It may end anywhere, even at the start.
///
/// `steps` gives each next state with the reward for going there, which may be negative. `most_left` must never be less than what
/// a path from that state can still gain. It need not be consistent, and the tighter it is, the fewer states are searched. If you know
/// no bound, give the `MAX` of any integer type, or `f64::INFINITY`. Real sums that differ only by rounding count as equal.
///
/// ```
/// use search_core::*;
///
/// // A knapsack of capacity 10. A state is the next item and the room that is left.
/// let items = [(5, 10), (4, 40), (6, 30), (3, 50)]; // weight and value
/// let steps = |&(next, room): &(usize, u32)| {
///     let choices = items.get(next).into_iter().flat_map(|&item| [item, (0, 0)]);
///     choices.filter_map(move |(weight, value)| Some(((next + 1, room.checked_sub(weight)?), value)))
/// };
/// let most_left = |&(next, _): &(usize, u32)| items[next..].iter().map(|item| item.1).sum::<u32>();
///
/// let best = best_reward((0, 10), steps, most_left, &Limits::default())?;
/// assert_eq!((best.reward(), best.states().last()), (90, Some(&(4, 3))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// At a limit, the error has the best path so far. It stops with [`Reason::Underestimate`] if that path shows `most_left` to be too
/// low, or if going round a cycle gains something.
pub fn best_reward<S, R, K, B, I>(
    start: S,
    steps: impl FnMut(&S) -> I,
    most_left: impl FnMut(&S) -> B,
    limits: &Limits,
) -> Result<BestReward<S, R>, RewardError<S, R>>
where
    S: Clone + Eq + Hash,
    R: RewardSum,
    K: Reward<R>,
    B: Reward<R>,
    I: IntoIterator<Item = (S, K)>,
{
    let mut monitor = Monitor::new::<S>(limits);
    let mut search = BranchAndBound::new(most_left, K::EPSILON.max(B::EPSILON));
    let ended = search.run(start.clone(), steps, &mut monitor);
    let ended = monitor.confirm_not_cancelled().and(search.confirm_bound()).and(ended);
    let (states, reward) = search.into_best().unwrap_or_else(|| (vec![start], R::default()));
    let best = BestReward { states, reward, stats: monitor.stats() };
    match ended {
        Ok(()) => Ok(best),
        Err(reason) => Err(RewardError { reason, best }),
    }
}

/// A path that [`best_reward()`] has found.
#[derive(Clone, Debug)]
pub struct BestReward<S, R = i64> {
    states: Vec<S>,
    reward: R,
    stats: Stats,
}

impl<S, R: Copy> BestReward<S, R> {
    /// The sum of its rewards.
    pub fn reward(&self) -> R {
        self.reward
    }

    /// The start, and then the state after each step.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The states by value.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The work of the search. Its `bound` is always zero.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// [`best_reward()`] stopped before it had proved a path the best.
#[derive(Clone, thiserror::Error)]
#[error("the search stopped: {reason}")]
#[non_exhaustive]
pub struct RewardError<S, R = i64> {
    /// Why it stopped.
    pub reason: Reason,
    /// The best path that it had found by then.
    pub best: BestReward<S, R>,
}

/// It leaves the path out, so that `unwrap` and `?` work whatever the states are.
impl<S, R: fmt::Debug> fmt::Debug for RewardError<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RewardError")
            .field("reason", &self.reason)
            .field("reward", &self.best.reward)
            .finish_non_exhaustive()
    }
}
