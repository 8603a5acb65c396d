//! The rules of the puzzle.

use search_core::{Problem, Ranking, Reverse, rank_by};

/// Two empty jugs, and the amount to leave in either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jugs {
    pub(crate) capacity: Levels,
    pub(crate) target: u32,
}

/// The litres in each jug.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Levels {
    /// In jug 1.
    pub first: u32,
    /// In jug 2.
    pub second: u32,
}

/// A step, which displays as the judge spells it. Steps are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// `FILL(1)`
    FillFirst,
    /// `FILL(2)`
    FillSecond,
    /// `POUR(1,2)`, until jug 2 is full or jug 1 is empty.
    PourFirst,
    /// `POUR(2,1)`, until jug 1 is full or jug 2 is empty.
    PourSecond,
    /// `DROP(1)`
    DropFirst,
    /// `DROP(2)`
    DropSecond,
}

/// A number is above [`Jugs::MOST_LITRES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is too large; expected a whole number from 0 to {most}", most = Jugs::MOST_LITRES)]
pub struct TooLarge(pub u64);

impl Jugs {
    /// The largest capacity or target.
    pub const MOST_LITRES: u32 = 10_000_000;

    /// Jugs that hold `first` and `second` litres, with `target` litres wanted.
    #[inline]
    pub fn new(first: u64, second: u64, target: u64) -> Result<Self, TooLarge> {
        let litres = |n: u64| if n <= Self::MOST_LITRES.into() { Ok(n as u32) } else { Err(TooLarge(n)) };
        Ok(Self {
            capacity: Levels { first: litres(first)?, second: litres(second)? },
            target: litres(target)?,
        })
    }

    /// What each jug holds when full.
    pub fn capacity(&self) -> Levels {
        self.capacity
    }

    /// The litres wanted.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The levels after `step`.
    #[inline(always)]
    pub fn apply(&self, levels: Levels, step: Step) -> Levels {
        let Levels { first, second } = levels;
        let total = first + second;
        match step {
            Step::FillFirst => Levels { first: self.capacity.first, second },
            Step::FillSecond => Levels { first, second: self.capacity.second },
            Step::PourFirst => {
                let second = total.min(self.capacity.second);
                Levels { first: total - second, second }
            }
            Step::PourSecond => {
                let first = total.min(self.capacity.first);
                Levels { first, second: total - first }
            }
            Step::DropFirst => Levels { first: 0, second },
            Step::DropSecond => Levels { first, second: 0 },
        }
    }

    /// Every step leaves a jug empty or full, so only the rim of the rectangle of levels is reached.
    /// These are its states with `first` litres in jug 1.
    fn rim_at_first(&self, first: u32) -> impl Iterator<Item = Levels> {
        rim(first, self.capacity.first, self.capacity.second).map(move |second| Levels { first, second })
    }

    fn rim_at_second(&self, second: u32) -> impl Iterator<Item = Levels> {
        rim(second, self.capacity.second, self.capacity.first).map(move |first| Levels { first, second })
    }
}

/// What the other jug can hold while this one holds `level`.
fn rim(level: u32, capacity: u32, other: u32) -> impl Iterator<Item = u32> {
    let stride = if level == 0 || level == capacity { 1 } else { other.max(1) };
    (0..=other).step_by(stride as usize).take_while(move |_| level <= capacity)
}

impl Problem for Jugs {
    type State = Levels;
    type Label = Step;

    fn starts(&self) -> impl IntoIterator<Item = Levels> {
        [Levels::default()]
    }

    #[inline(always)]
    fn is_goal(&self, levels: &Levels) -> bool {
        levels.first == self.target || levels.second == self.target
    }

    #[inline(always)]
    fn successors(&self, &levels: &Levels, mut emit: impl FnMut(Step, Levels)) {
        emit(Step::FillFirst, self.apply(levels, Step::FillFirst));
        emit(Step::FillSecond, self.apply(levels, Step::FillSecond));
        emit(Step::PourFirst, self.apply(levels, Step::PourFirst));
        emit(Step::PourSecond, self.apply(levels, Step::PourSecond));
        emit(Step::DropFirst, self.apply(levels, Step::DropFirst));
        emit(Step::DropSecond, self.apply(levels, Step::DropSecond));
    }

    /// The rim is two paths from empty to full, and along each the total rises by one litre a state.
    #[inline(always)]
    fn ranking(&self) -> Option<impl Ranking<Levels>> {
        let full = self.capacity;
        Some(rank_by(2 * (full.first + full.second + 1) as usize, move |levels: &Levels| {
            let path = (levels.first == 0) | (levels.second == full.second);
            2 * (levels.first + levels.second) as usize + usize::from(path)
        }))
    }

    fn reverse(&self) -> Option<&impl Reverse<Levels>> {
        Some(self)
    }
}

impl Reverse<Levels> for Jugs {
    fn goals(&self) -> impl IntoIterator<Item = Levels> {
        self.rim_at_first(self.target).chain(self.rim_at_second(self.target))
    }

    fn predecessors(&self, levels: &Levels, mut emit: impl FnMut(Levels)) {
        // Filling or emptying a jug keeps the other's level.
        if levels.first == 0 || levels.first == self.capacity.first {
            self.rim_at_second(levels.second).for_each(&mut emit);
        }
        if levels.second == 0 || levels.second == self.capacity.second {
            self.rim_at_first(levels.first).for_each(&mut emit);
        }
        // The rim has two states with each total, and pouring leads from either to the other.
        emit(self.apply(*levels, Step::PourFirst));
        emit(self.apply(*levels, Step::PourSecond));
    }

    fn can_be_ranked(&self) -> bool {
        true
    }
}
