//! Best-first branch and bound: expand the path whose reward, plus the most that is left, is greatest. That sum is its bound.
//!
//! The search ends when no bound is above the best reward so far. This is not the loop of A*, since a total may fall as well as
//! rise, and every state is a goal.
//!
//! By itself that order comes late to any long path. So now and then the search dives: it goes on from the best successor, out of
//! turn, again and again. That gives a good path to show at a limit, and fewer states need be stored to beat it.
//!
//! Under an inconsistent bound, or none, that order may expand each state very many times. If it does, the search goes on in order
//! of steps, as the algorithm of Bellman and Ford does. The bound then only prunes.

use std::hash::Hash;

use super::{Reward, RewardSum};
use crate::memory::List;
use crate::run::{Monitor, Reason, Tally};
use crate::store::{Entry, Frontier, HasParent, Pending, Queued, ROOT, UNRANKED, Visited, ids_to};

/// For each expansion of a dive, this many are made in turn before the next dive.
const TURNS_PER_DIVE_STEP: u64 = 32;
/// The search goes over to the order of steps once it has made this many expansions for each state that it knows.
const MOST_REPEATS: u64 = 2;
/// A path may be endless, so a dive makes at most this many expansions, plus as many as were made before it.
const FIRST_DIVE: u64 = 1024;

pub(super) struct BranchAndBound<S, R, F> {
    /// Each state with the place of its latest visit, which has the greatest reward.
    visited: Visited<S, u32>,
    /// A better path to a known state is a new visit. So a visit never changes its parent, even if a cycle gains something.
    visits: List<Visit<R>>,
    /// The places of the open visits.
    frontier: Frontier,
    order: Order,
    pending: Pending<S, Prospect<R>>,
    /// The place of the visit with the greatest reward, and that reward.
    best: usize,
    best_reward: R,
    most_left: F,
    /// The relative rounding error of the user's numbers, which is 0 for integers.
    epsilon: f64,
    /// If they are real, this has for each visit the greatest size of any sum along its path, on which its rounding depends.
    magnitudes: List<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    GreatestBound,
    FewestSteps,
}

impl Order {
    /// The total at which a visit waits. A frontier gives the least first, so the key of a `bound` is flipped.
    fn total(self, bound: u64, steps: u32) -> u64 {
        if self == Self::GreatestBound { !bound } else { steps.into() }
    }
}

/// A path, by its last step.
#[derive(Clone, Copy)]
struct Visit<R> {
    reward: R,
    id: u32,
    parent: u32,
    steps: u32,
    is_open: bool,
}

impl<R: Copy> HasParent for Visit<R> {
    fn parent(self) -> u32 {
        self.parent
    }
}

/// A path to a state that has not been looked up yet.
#[derive(Clone, Copy)]
struct Prospect<R> {
    reward: R,
    /// The [key](RewardSum::key) of its bound.
    bound: u64,
}

/// An open visit, by the key of its bound and its place.
#[derive(Clone, Copy)]
struct Candidate {
    bound: u64,
    place: usize,
}

impl<S: Clone + Eq + Hash, R: RewardSum, B: Reward<R>, F: FnMut(&S) -> B> BranchAndBound<S, R, F> {
    pub(super) fn new(most_left: F, epsilon: f64) -> Self {
        let (visited, visits, frontier, best, best_reward, magnitudes) = Default::default();
        Self {
            visited,
            visits,
            frontier,
            order: Order::GreatestBound,
            pending: Pending::new(),
            best,
            best_reward,
            most_left,
            epsilon,
            magnitudes,
        }
    }

    pub(super) fn run<K: Reward<R>, I: IntoIterator<Item = (S, K)>>(
        &mut self,
        start: S,
        mut steps: impl FnMut(&S) -> I,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let offer = Prospect::of(R::default(), (self.most_left)(&start))?;
        self.pending.offer(start, offer, &self.visited, monitor)?;
        let mut diving_to = self.add_pending(ROOT, 0, monitor)?;
        // The first two are counts of expansions. The third is the greatest bound of a path that the depth limit has cut off.
        let (mut next_dive, mut dive_end, mut too_deep) = (0, FIRST_DIVE, 0);
        loop {
            let is_diving = diving_to.is_some();
            let Some(Candidate { bound, place }) =
                diving_to.take().map_or_else(|| self.pop(monitor), |next| Ok(Some(next)))?
            else {
                break;
            };
            let visit = &mut self.visits[place];
            visit.is_open = false;
            let Visit { reward, id, steps: depth, .. } = *visit;
            if monitor.descend(depth as usize + 1).is_err() {
                too_deep = bound.max(too_deep);
                monitor.tick()?;
                continue;
            }
            monitor.expand()?;
            let listed = self.list(reward, steps(&self.visited.states()[id as usize]), monitor);
            // Even at a limit the pending successors are added, since the best path may end in one.
            let best_successor = self.add_pending(place as u32, depth + 1, monitor)?;
            listed?;
            let expanded = monitor.counts.expanded;
            let dives = if is_diving {
                next_dive += TURNS_PER_DIVE_STEP;
                expanded < dive_end
            } else {
                dive_end = 2 * expanded + FIRST_DIVE;
                expanded > next_dive
            };
            diving_to = best_successor.filter(|next| dives && next.bound > self.best_reward.key());
        }
        if too_deep > self.best_reward.key() { Err(Reason::Depth) } else { Ok(()) }
    }

    /// The next open visit whose bound is above the best reward. Among equals it has the greatest reward.
    #[inline(always)]
    fn pop(&mut self, monitor: &mut Monitor) -> Result<Option<Candidate>, Reason> {
        if self.order == Order::GreatestBound
            && monitor.counts.expanded > MOST_REPEATS * self.visited.len() as u64
        {
            self.order_by_steps(monitor)?;
        }
        let Self { visited, visits, frontier, most_left, .. } = self;
        let open_reward = |place: usize| visits[place].is_open.then(|| visits[place].reward.key());
        while let Some(Queued { total, id: place }) = frontier.pop(open_reward, monitor)? {
            let Visit { reward, id, .. } = visits[place];
            let bound = match self.order {
                Order::GreatestBound => !total,
                Order::FewestSteps => Prospect::of(reward, most_left(&visited.states()[id as usize]))?.bound,
            };
            if bound > self.best_reward.key() {
                return Ok(Some(Candidate { bound, place }));
            } else if self.order == Order::GreatestBound {
                break;
            }
            monitor.tick()?;
        }
        Ok(None)
    }

    #[cold]
    fn order_by_steps(&mut self, monitor: &mut Monitor) -> Result<(), Reason> {
        (self.order, self.frontier) = (Order::FewestSteps, Frontier::new());
        for (place, visit) in self.visits.iter().enumerate().filter(|(_, visit)| visit.is_open) {
            monitor.tick()?;
            self.frontier.push(place, self.order.total(0, visit.steps), visit.reward.key(), monitor)?;
        }
        Ok(())
    }

    /// Makes those `steps` pending that could lead to more than the best reward. The path so far has this `reward`.
    #[inline(always)]
    fn list<K: Reward<R>>(
        &mut self,
        reward: R,
        steps: impl IntoIterator<Item = (S, K)>,
        monitor: &mut Monitor,
    ) -> Result<(), Reason> {
        let mut tally = Tally::new();
        for (next, gain) in steps {
            if !tally.admits_next() {
                break;
            }
            let offered = gain.to_sum().and_then(|gain| {
                let offer =
                    Prospect::of(reward.plus(gain).ok_or(Reason::Overflow)?, (self.most_left)(&next))?;
                if offer.bound <= self.best_reward.key() {
                    return Ok(());
                }
                self.pending.offer(next, offer, &self.visited, monitor)
            });
            tally.note(offered, monitor);
        }
        tally.finish(monitor)
    }

    /// Makes a visit of each pending path that is the best so far to its state, and gives the one with the greatest bound.
    #[inline(always)]
    fn add_pending(
        &mut self,
        parent: u32,
        steps: u32,
        monitor: &mut Monitor,
    ) -> Result<Option<Candidate>, Reason> {
        let Self {
            visited, visits, frontier, order, pending, best, best_reward, epsilon, magnitudes, ..
        } = self;
        let mut greatest = None::<Candidate>;
        pending.flush(0, monitor, |hash, state, Prospect { reward, bound }, monitor| {
            let place = visits.len();
            let latest = u32::try_from(place).ok().filter(|&place| place < ROOT).ok_or(Reason::Memory)?;
            let magnitude = (*epsilon > 0.0)
                .then(|| reward.to_real().abs().max(magnitudes.get(parent as usize).copied().unwrap_or(0.0)));
            let id = match visited.insert_by_hash(hash, state, None, latest, &UNRANKED, monitor)? {
                Entry::New(id) => id,
                Entry::Known(id) => {
                    let known = &mut visits[visited.notes()[id] as usize];
                    if !exceeds(reward, known.reward, tolerance(*epsilon, magnitude, steps)) {
                        return Ok(());
                    }
                    // A path with more states than there are has come back to one of them, and with a gain.
                    if steps as usize >= visited.len() {
                        return Err(Reason::Underestimate);
                    }
                    (known.is_open, visited.notes_mut()[id]) = (false, latest);
                    id
                }
            };
            magnitude.map_or(Ok(()), |magnitude| monitor.push(magnitudes, magnitude))?;
            monitor.memory.push(visits, Visit { reward, id: id as u32, parent, steps, is_open: true })?;
            if reward > *best_reward {
                (*best, *best_reward) = (place, reward);
            }
            if greatest.is_none_or(|greatest| bound > greatest.bound) {
                greatest = Some(Candidate { bound, place });
            }
            frontier.push(place, order.total(bound, steps), reward.key(), monitor)
        })?;
        Ok(greatest.filter(|greatest| visits[greatest.place].is_open))
    }

    /// Stops if the best path gains more after one of its states than `most_left` says.
    pub(super) fn confirm_bound(&mut self) -> Result<(), Reason> {
        let mut place = self.best;
        let tolerance = tolerance(
            self.epsilon,
            self.magnitudes.get(place).copied(),
            self.visits.get(place).map_or(0, |best| best.steps),
        );
        while let Some(&Visit { reward, id, parent, .. }) = self.visits.get(place) {
            let bound = bound(reward, (self.most_left)(&self.visited.states()[id as usize]))?;
            if bound.is_some_and(|bound| exceeds(self.best_reward, bound, 4.0 * tolerance)) {
                return Err(Reason::Underestimate);
            }
            place = parent as usize;
        }
        Ok(())
    }

    /// The states of the best path and its reward, unless there was no memory even for the start.
    pub(super) fn into_best(self) -> Option<(Vec<S>, R)> {
        let Self { visited, visits, best, best_reward, .. } = self;
        let (visited, places) =
            (visited.without_index(), visits.get(best).and_then(|_| ids_to(&visits, best).ok())?);
        let states = places.into_iter().map(|place| visited.states()[visits[place].id as usize].clone());
        Some((states.collect(), best_reward))
    }
}

impl<R: RewardSum> Prospect<R> {
    #[inline(always)]
    fn of(reward: R, most_left: impl Reward<R>) -> Result<Self, Reason> {
        let is_barred = reward.to_real() == f64::NEG_INFINITY;
        let bound = if is_barred { 0 } else { bound(reward, most_left)?.map_or(u64::MAX, R::key) };
        Ok(Self { reward, bound })
    }
}

/// The bound of a path with this `reward`, or `None` if it is too large for its type. A path may end at once, so no less than
/// nothing is left.
#[inline(always)]
fn bound<R: RewardSum>(reward: R, most_left: impl Reward<R>) -> Result<Option<R>, Reason> {
    let most_left = most_left.to_bound()?;
    Ok(if most_left > R::default() { reward.plus(most_left) } else { Some(reward) })
}

/// How far rounding may have moved a sum of so many `steps`, none of whose parts was above this `magnitude`.
fn tolerance(epsilon: f64, magnitude: Option<f64>, steps: u32) -> f64 {
    magnitude.map_or(0.0, |magnitude| (2.0 * epsilon + f64::from(steps) * f64::EPSILON) * magnitude)
}

/// Whether `a` is above `b` by more than the `tolerance`. Without that, rounding could make a cycle seem to gain.
fn exceeds<R: RewardSum>(a: R, b: R, tolerance: f64) -> bool {
    a > b && (tolerance == 0.0 || a.to_real() - b.to_real() > tolerance)
}
