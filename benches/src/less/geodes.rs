//! The robots of Advent of Code 2022, day 19: build one a minute, so as to crack the most geodes.

use search_core::{Limits, best_reward};

use crate::cases::Random;

/// What each robot costs in ore, clay and obsidian. The robots collect those three, and the last cracks geodes.
#[derive(Clone, Copy)]
pub struct Blueprint {
    prices: [[u16; 3]; 4],
    /// No more robots of a kind are of use than the dearest price in their mineral.
    enough: [u16; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mine {
    minutes: u16,
    robots: [u16; 3],
    stock: [u16; 3],
}

/// An upper bound on the geodes that further robots can crack.
#[derive(Clone, Copy)]
pub enum Bound {
    /// As if a geode robot could be built in each minute. Most published solutions use it.
    Loose,
    /// As if ore were free, and one robot of each kind could be built in each minute.
    Tight,
}

/// A blueprint, and the minutes that it is given.
pub type Task = (Blueprint, u16);

/// As in the puzzle: thirty blueprints for 24 minutes, and the first three for 32. The prices are drawn from its ranges.
pub fn tasks() -> Vec<Task> {
    let mut random = Random(19);
    let mut price = |least: u16, most: u16| least + random.below(usize::from(most - least) + 1) as u16;
    let mut blueprint = |_| {
        let prices = [
            [price(2, 4), 0, 0],
            [price(2, 4), 0, 0],
            [price(2, 4), price(5, 20), 0],
            [price(2, 4), 0, price(7, 20)],
        ];
        Blueprint {
            prices,
            enough: [prices[1][0].max(prices[2][0]).max(prices[3][0]), prices[2][1], prices[3][2]],
        }
    };
    let all: Vec<Blueprint> = (0..30).map(&mut blueprint).collect();
    all.iter().map(|&one| (one, 24)).chain(all[..3].iter().map(|&one| (one, 32))).collect()
}

impl Blueprint {
    /// The mine once it has saved up for a robot of this `kind` and built it, with the geodes which that robot will crack.
    #[inline(always)]
    fn build(&self, mine: &Mine, kind: usize) -> Option<(Mine, u16)> {
        if kind < 3 && mine.robots[kind] >= self.enough[kind] {
            return None;
        }
        let mut wait = 0;
        for ((&price, stock), robots) in self.prices[kind].iter().zip(mine.stock).zip(mine.robots) {
            if price > stock {
                wait = wait.max((price - stock + robots - 1).checked_div(robots)?);
            }
        }
        let minutes = mine.minutes.checked_sub(wait + 1).filter(|&minutes| minutes > 0)?;
        let Mine { mut robots, mut stock, .. } = *mine;
        for mineral in 0..3 {
            stock[mineral] = stock[mineral] + robots[mineral] * (wait + 1) - self.prices[kind][mineral];
            robots[mineral] += u16::from(mineral == kind);
        }
        Some((Mine { minutes, robots, stock }, if kind == 3 { minutes } else { 0 }))
    }

    #[inline(always)]
    fn steps(&self, mine: Mine) -> impl Iterator<Item = (Mine, u16)> + use<> {
        [self.build(&mine, 3), self.build(&mine, 2), self.build(&mine, 1), self.build(&mine, 0)]
            .into_iter()
            .flatten()
    }

    #[inline]
    fn most_left(&self, mine: &Mine, bound: Bound) -> u16 {
        if let Bound::Loose = bound {
            return mine.minutes * (mine.minutes - 1) / 2;
        }
        let (Mine { mut robots, mut stock, .. }, mut geodes) = (*mine, 0);
        for left in (1..mine.minutes).rev() {
            let (can_dig, can_crack) = (stock[1] >= self.prices[2][1], stock[2] >= self.prices[3][2]);
            stock[1] = stock[1] + robots[1] - u16::from(can_dig) * self.prices[2][1];
            stock[2] = stock[2] + robots[2] - u16::from(can_crack) * self.prices[3][2];
            (robots[1], robots[2]) = (robots[1] + 1, robots[2] + u16::from(can_dig));
            geodes += u16::from(can_crack) * left;
        }
        geodes
    }

    /// The best robots come first, which lets it find a good plan early.
    fn branch_and_bound(&self, mine: &Mine, geodes: u16, best: &mut u16, bound: Bound) {
        *best = geodes.max(*best);
        for kind in [3, 2, 1, 0] {
            if let Some((next, gain)) = self.build(mine, kind)
                && geodes + gain + self.most_left(&next, bound) > *best
            {
                self.branch_and_bound(&next, geodes + gain, best, bound);
            }
        }
    }
}

fn start(minutes: u16) -> Mine {
    Mine { minutes, robots: [1, 0, 0], stock: [0; 3] }
}

/// The geodes of all `tasks`, by `best_reward`.
pub fn ours(tasks: &[Task], bound: Bound) -> u64 {
    let most = |(blueprint, minutes): &Task| {
        let (steps, most_left) =
            (|&mine: &Mine| blueprint.steps(mine), |mine: &Mine| blueprint.most_left(mine, bound));
        best_reward(start(*minutes), steps, most_left, &Limits::default())
            .expect("it ends")
            .reward()
            .unsigned_abs()
    };
    tasks.iter().map(most).sum()
}

/// The geodes of all `tasks`, by a recursive branch and bound, which keeps no state and no path.
pub fn by_hand(tasks: &[Task], bound: Bound) -> u64 {
    let most = |(blueprint, minutes): &Task| {
        let mut best = 0;
        blueprint.branch_and_bound(&start(*minutes), 0, &mut best, bound);
        u64::from(best)
    };
    tasks.iter().map(most).sum()
}
