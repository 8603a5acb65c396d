//! Breadth-first search.

use std::mem;

use super::breadth_first::{BreadthFirst, Found, Note, Rules, forward};
use super::capped::Capped;
use crate::problem::{Cost, Problem, Ranking};
use crate::run::{Interrupt, Monitor, Pausable, Promise, Reason, Resumed, Solution};
use crate::store::{BitMarks, ByteMarks, Parent, StateSet, Visited, hash, is_affordable};

/// Breadth-first search: fewest steps, and the engine to try first.
///
/// It keeps every state that it sees. With a [`Ranking`](crate::Ranking) it marks them in a bit
/// array, which is several times faster than the hash table that it uses otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

super::builtin!(Bfs, "bfs", FewestSteps, uses_estimate: false);

pub struct Work<P: Problem<C>, C: Cost>(Option<Tree<P, C>>);

/// The search, over the visited set that suits its problem.
enum Tree<P: Problem<C>, C: Cost> {
    Bytes(BreadthFirst<ByteMarks<P::State, P::Label>>),
    Bits(BreadthFirst<BitMarks<P::State>>),
    Hashed(BreadthFirst<Visited<P::State, Parent>>),
    Capped(Box<Capped<P::State, C>>),
}

impl<P: Problem<C>, C: Cost> Default for Work<P, C> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P: Problem<C>, C: Cost> Tree<P, C> {
    #[inline(always)]
    fn new(ranks: Option<usize>, monitor: &mut Monitor<C>) -> Result<Self, Reason> {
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

impl<C: Cost, P: Problem<C>> Pausable<P, C> for Bfs {
    type Work = Work<P, C>;

    #[inline]
    fn resume(&self, Work(work): &mut Work<P, C>, problem: &P, monitor: &mut Monitor<C>) -> Resumed<P, C> {
        let ranking = problem.ranking();
        let tree = match work {
            Some(tree) => tree,
            None if problem.max_cost().is_some() => work.insert(Tree::Capped(Box::default())),
            None => work.insert(Tree::new(ranking.as_ref().map(Ranking::count), monitor)?),
        };
        let found = match (&mut *tree, ranking) {
            (Tree::Capped(search), _) if problem.max_cost().is_some() => {
                return search.solve(problem, monitor);
            }
            (Tree::Hashed(search), _) => find_goal(search, problem, hash, monitor),
            (Tree::Bytes(search), Some(ranking)) => {
                find_goal(search, problem, super::rank_key(ranking), monitor)
            }
            (Tree::Bits(search), Some(ranking)) => {
                find_goal(search, problem, super::rank_key(ranking), monitor)
            }
            _ => Err(Reason::RankOutOfRange.into()),
        };
        let Some(goal) = found? else { return Ok(None) };
        let path = match mem::take(work) {
            Some(Tree::Bytes(search)) => {
                return Ok(Some(search.visited.solution(goal, search.depth(), problem)?));
            }
            Some(Tree::Bits(search)) => search.visited.into_path(goal),
            Some(Tree::Hashed(search)) => search.visited.into_path(goal),
            _ => unreachable!("the search has begun"),
        };
        Ok(Some(Solution::played(problem, path, Promise::FewestSteps)?))
    }
}

#[inline(never)]
fn find_goal<C: Cost, P, V>(
    search: &mut BreadthFirst<V>,
    problem: &P,
    key: impl Fn(&P::State) -> u64,
    monitor: &mut Monitor<C>,
) -> Result<Found, Interrupt>
where
    P: Problem<C>,
    V: StateSet<State = P::State, Note: Note<P::Label>>,
{
    let rules = Rules { steps: forward(problem), key, is_wanted: |state: &P::State| problem.is_goal(state) };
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
            monitor.proved_steps(search.depth());
            monitor.descend(search.depth())?;
        }
        goal = search.expand_layer(&rules, monitor)?;
    }
    Ok(goal)
}
