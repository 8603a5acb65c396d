//! Breadth-first search.

use std::mem;

use super::breadth_first::{BreadthFirst, Forward, Found, Note, Rules};
use crate::problem::{Problem, Ranking};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{BitMarks, ByteMarks, Parent, StateSet, Visited, hash, is_affordable};

/// Breadth-first search: fewest steps, and the engine to try first.
///
/// It keeps every state that it sees. With a [`Ranking`](crate::Ranking) it marks them in a bit
/// array, which is several times faster than the hash table that it uses otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

super::builtin!(Bfs, "bfs", FewestSteps, uses_estimate: false);

pub struct Work<P: Problem>(Option<Tree<P>>);

/// The search, over the visited set that suits its problem.
enum Tree<P: Problem> {
    Bytes(BreadthFirst<ByteMarks<P::State, P::Label>>),
    Bits(BreadthFirst<BitMarks<P::State>>),
    Hashed(BreadthFirst<Visited<P::State, Parent>>),
}

impl<P: Problem> Default for Work<P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P: Problem> Tree<P> {
    #[inline(always)]
    fn new(ranks: Option<usize>, monitor: &mut Monitor) -> Result<Self, Reason> {
        Ok(match ranks {
            Some(ranks) if ByteMarks::<P::State, P::Label>::suits(ranks, monitor) => {
                Self::Bytes(BreadthFirst::new(ByteMarks::new(ranks, monitor)?))
            }
            Some(ranks) if is_affordable(ranks, 1, monitor) => {
                Self::Bits(BreadthFirst::new(BitMarks::new(ranks, monitor)?))
            }
            _ => Self::Hashed(BreadthFirst::new(Visited::new())),
        })
    }
}

impl<P: Problem> Pausable<P> for Bfs {
    type Work = Work<P>;

    #[inline]
    fn resume(&self, Work(work): &mut Work<P>, problem: &P, monitor: &mut Monitor) -> Resumed<P> {
        let ranking = problem.ranking();
        let tree = match work {
            Some(tree) => tree,
            None => work.insert(Tree::new(ranking.as_ref().map(Ranking::count), monitor)?),
        };
        let found = match (&mut *tree, ranking) {
            (Tree::Hashed(search), _) => find_goal(search, problem, hash, monitor),
            (Tree::Bytes(search), Some(ranking)) => {
                find_goal(search, problem, super::rank_key(ranking), monitor)
            }
            (Tree::Bits(search), Some(ranking)) => {
                find_goal(search, problem, super::rank_key(ranking), monitor)
            }
            (_, None) => Err(Reason::RankOutOfRange.into()),
        };
        let Some(goal) = found? else { return Ok(None) };
        let path = match mem::take(work) {
            Some(Tree::Bytes(search)) => {
                return Ok(Some(search.visited.solution(goal, search.depth(), problem)?));
            }
            Some(Tree::Bits(search)) => search.visited.into_path(goal),
            Some(Tree::Hashed(search)) => search.visited.into_path(goal),
            None => unreachable!("the search has begun"),
        };
        Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?))
    }
}

#[inline(never)]
fn find_goal<P, V>(
    search: &mut BreadthFirst<V>,
    problem: &P,
    key: impl Fn(&P::State) -> u64,
    monitor: &mut Monitor,
) -> Result<Found, Interrupt>
where
    P: Problem,
    V: StateSet<State = P::State, Note: Note<P::Label>>,
{
    let rules = Rules { steps: Forward(problem), key, is_wanted: |state: &P::State| problem.is_goal(state) };
    let mut goal = None;
    if search.depth() == 0 {
        goal = search.add_starts(problem.starts(), &rules, monitor)?;
    }
    while goal.is_none() {
        if search.is_between_layers() {
            if search.queued() == 0 {
                break;
            }
            search.begin_layer();
            monitor.proved(search.depth() as u64);
            monitor.descend(search.depth())?;
        }
        goal = search.expand_layer(&rules, monitor)?;
    }
    Ok(goal)
}
