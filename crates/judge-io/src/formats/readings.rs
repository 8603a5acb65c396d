//! The ways that an input can be read, all followed until one is left.
//!
//! A first line `2` may be a count of cases or the start of one. A first column may be an index. The row
//! `1 2 3 0` may be a board or the top of a larger one. So each possibility is a reading of its own, which
//! dies when a line does not fit it. A case is given out as soon as all living readings agree on it.

use std::collections::VecDeque;
use std::mem;

use crate::{Cause, Cells, Lull};

/// More readings than this at once mean that the input has no structure that can be trusted.
const MOST_READINGS: usize = 32;

/// How one kind of case is laid out over lines.
pub(super) trait Layout {
    /// What has been read of an unfinished case. The default is nothing.
    type Partial: Clone + Default + PartialEq;
    /// A whole case, before the puzzle has seen it.
    type Raw: Clone + PartialEq;
    /// One way to take a line.
    type Way: Copy + Default + 'static;

    /// The ways to take this line, likeliest first. If it is empty, there is only the default way.
    fn ways(&self, _partial: &Self::Partial, _cells: Cells) -> &'static [Self::Way] {
        &[]
    }

    /// Takes a line, and hands the cases that it completes to `done`.
    fn read(
        &self,
        way: Self::Way,
        partial: &mut Self::Partial,
        cells: Cells,
        done: impl FnMut(Self::Raw) -> Result<(), Cause>,
    ) -> Result<Fit, Cause>;

    /// Refuses a case that the end of the input leaves unfinished.
    fn finish(&self, partial: &Self::Partial) -> Result<(), Cause>;

    /// Whether the first line may be a count of cases.
    fn may_be_counted(&self) -> bool {
        true
    }

    /// Whether the first cell of each line may be an index or a name.
    fn may_be_labelled(&self) -> bool {
        true
    }

    /// Whether a first cell with letters in it may be a name, and not a case of its own.
    fn can_be_name(&self, _cell: &str) -> bool {
        true
    }

    /// Whether this line alone shows that its first number is an index, given that the rest is a case.
    fn proves_index(&self, _cells: Cells) -> bool {
        false
    }
}

/// How well a line suits a reading. Of two readings that both survive, the less strained one is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// The line does not suit it at all, for no reason worth telling.
    None,
    Strained,
    Natural,
}

/// A spreadsheet's last row of sums looks just like a case with a name.
pub(super) fn refuse_total(name: &str) -> Result<(), Cause> {
    let name = name.trim_end_matches(':');
    let is_total = ["total", "totals", "grand total", "sum", "average", "mean"]
        .iter()
        .any(|word| name.eq_ignore_ascii_case(word));
    if is_total { Err(Cause::TotalRow { name: name.to_owned() }) } else { Ok(()) }
}

/// What the first cell of each line is.
#[derive(Clone, Copy, PartialEq)]
enum FirstColumn {
    /// No line of a case has come yet.
    Undecided,
    Data,
    Names,
    Index,
    /// It is an index only if the next line begins with this number.
    IndexIfNext(u64),
}

#[derive(Clone, Copy, PartialEq)]
struct Count {
    announced: u64,
    line: u64,
    found: u64,
}

struct Reading<L: Layout> {
    partial: L::Partial,
    count: Option<Count>,
    first_column: FirstColumn,
    /// The cases that it has found and that have not been given out.
    held: VecDeque<L::Raw>,
    strain: u32,
}

impl<L: Layout> Clone for Reading<L> {
    fn clone(&self) -> Self {
        Self { partial: self.partial.clone(), held: self.held.clone(), ..*self }
    }
}

impl<L: Layout> Reading<L> {
    fn new(count: Option<Count>) -> Self {
        let (partial, held) = (L::Partial::default(), VecDeque::new());
        Self { partial, count, first_column: FirstColumn::Undecided, held, strain: 0 }
    }

    /// Takes a line in one way, and says whether the reading lives on. `accept` sees each new case.
    #[inline]
    fn read(
        &mut self,
        layout: &L,
        way: L::Way,
        cells: Cells,
        mut accept: impl FnMut(L::Raw, &mut VecDeque<L::Raw>) -> Result<(), Cause>,
    ) -> Result<bool, Cause> {
        let mut found = 0;
        let fit = layout.read(way, &mut self.partial, cells, |raw| {
            found += 1;
            if let Some(count) = &mut self.count {
                count.found += 1;
                if count.found > count.announced {
                    return Err(Cause::TooManyCases { announced: count.announced, line: count.line });
                }
            }
            accept(raw, &mut self.held)
        })?;
        if let Some(Count { announced, line, found }) = self.count
            && found == announced
            && self.partial != L::Partial::default()
        {
            return Err(Cause::TooManyCases { announced, line });
        }
        self.strain += u32::from(fit == Fit::Strained);
        if self.first_column != FirstColumn::Data && (found != 1 || self.partial != L::Partial::default()) {
            return Err(Cause::NotLabelled);
        }
        Ok(fit != Fit::None)
    }

    /// The cells of a line that belong to its case.
    fn without_first_column<'a>(&mut self, layout: &L, cells: Cells<'a>) -> Result<Cells<'a>, Cause> {
        if self.first_column == FirstColumn::Data {
            return Ok(cells);
        }
        let (first, rest) = cells.split_first().ok_or(Cause::NotLabelled)?;
        refuse_total(first)?;
        let index = first.trim_end_matches(['.', ':', ')']).parse::<u64>().ok();
        self.first_column = match (self.first_column, index) {
            (FirstColumn::Names, None)
                if first.contains(char::is_alphabetic) && layout.can_be_name(first) =>
            {
                FirstColumn::Names
            }
            (FirstColumn::Index, Some(_)) => FirstColumn::Index,
            (FirstColumn::IndexIfNext(next), Some(index)) if index == next => FirstColumn::Index,
            (FirstColumn::Undecided, Some(_))
                if first.ends_with([':', ')']) || layout.proves_index(cells) =>
            {
                FirstColumn::Index
            }
            (FirstColumn::Undecided, Some(index @ (0 | 1))) => FirstColumn::IndexIfNext(index + 1),
            (FirstColumn::Undecided, None)
                if first.starts_with(char::is_alphabetic) && layout.can_be_name(first) =>
            {
                FirstColumn::Names
            }
            _ => return Err(Cause::NotLabelled),
        };
        Ok(rest)
    }

    fn is_unproved(&self) -> bool {
        matches!(self.first_column, FirstColumn::IndexIfNext(_))
    }

    fn finish(&self, layout: &L) -> Result<(), Cause> {
        layout.finish(&self.partial)?;
        match self.count {
            Some(Count { announced, line, found }) if found < announced => {
                Err(Cause::TooFewCases { announced, line, found })
            }
            _ => Ok(()),
        }
    }
}

pub(super) struct Readings<L: Layout> {
    pub(super) layout: L,
    /// The likeliest first. There are none before the first line.
    living: Vec<Reading<L>>,
    /// Why the plain reading died, kept for as long as the only other one rests on an unproved index.
    objection: Option<Cause>,
}

impl<L: Layout> Readings<L> {
    pub(super) fn new(layout: L) -> Self {
        Self { layout, living: Vec::new(), objection: None }
    }

    /// Takes a line. `build` makes a case, and its refusal is the death of a reading.
    #[inline]
    pub(super) fn read<C>(
        &mut self,
        cells: Cells,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        if let [only] = &mut self.living[..]
            && only.first_column == FirstColumn::Data
            && self.layout.ways(&only.partial, cells).is_empty()
        {
            let give_out = |raw, _: &mut _| build(&raw).map(|case| cases.push(case));
            return only.read(&self.layout, L::Way::default(), cells, give_out).map(drop);
        }
        self.fork(cells, &build)?;
        self.give_out(&build, cases)
    }

    /// Replaces each reading by the ways in which it can take this line.
    fn fork<C>(&mut self, cells: Cells, build: impl Fn(&L::Raw) -> Result<C, Cause>) -> Result<(), Cause> {
        let is_first_line = self.living.is_empty();
        let parents = if is_first_line { vec![Reading::new(None)] } else { mem::take(&mut self.living) };
        let mut objection = self.objection.take();
        for mut parent in parents {
            let is_undecided = parent.first_column == FirstColumn::Undecided;
            let labelled = (is_undecided && self.layout.may_be_labelled()).then(|| parent.clone());
            if is_undecided {
                parent.first_column = FirstColumn::Data;
            }
            for mut reading in [parent].into_iter().chain(labelled) {
                let outcomes = match reading.without_first_column(&self.layout, cells) {
                    Ok(cells) => self.follow(reading, cells, &build),
                    Err(cause) => vec![Err(cause)],
                };
                for outcome in outcomes {
                    match outcome {
                        Ok(reading) => self.admit(reading),
                        Err(cause) => objection = objection.or(Some(cause)),
                    }
                }
            }
        }
        if let Some(announced) =
            cells.lone_number().filter(|&count| count > 0 && is_first_line && self.layout.may_be_counted())
        {
            self.living.push(Reading::new(Some(Count { announced, line: cells.line(), found: 0 })));
        }
        if self.living.len() > MOST_READINGS {
            return Err(Cause::UnclearBoundary);
        }
        match objection {
            Some(cause) if self.living.is_empty() => return Err(cause),
            None if self.living.is_empty() => return Err(Cause::UnclearBoundary),
            Some(cause) if self.living.iter().all(Reading::is_unproved) => {
                self.objection = Some(Cause::Earlier { line: cells.line(), cause: Box::new(cause) });
            }
            _ => {}
        }
        Ok(())
    }

    /// What becomes of `reading` in each way of taking the line.
    fn follow<C>(
        &self,
        reading: Reading<L>,
        cells: Cells,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
    ) -> Vec<Result<Reading<L>, Cause>> {
        let (ways, default) = (self.layout.ways(&reading.partial, cells), [L::Way::default()]);
        let ways = if ways.is_empty() { &default } else { ways };
        let hold = |raw, held: &mut VecDeque<_>| build(&raw).map(|_| held.push_back(raw));
        let outcomes = std::iter::repeat_n(reading, ways.len()).zip(ways).map(|(mut reading, &way)| {
            reading.read(&self.layout, way, cells, hold).map(|lives| lives.then_some(reading)).transpose()
        });
        outcomes.flatten().collect()
    }

    /// Adds a reading. If another is in the same position, no later line can tell them apart, so only
    /// the less strained one is kept.
    fn admit(&mut self, reading: Reading<L>) {
        let is_twin = |twin: &&mut Reading<L>| {
            (twin.count, twin.first_column) == (reading.count, reading.first_column)
                && twin.partial == reading.partial
                && (twin.strain != reading.strain || twin.held == reading.held)
        };
        match self.living.iter_mut().find(is_twin) {
            None => self.living.push(reading),
            Some(twin) if reading.strain < twin.strain => *twin = reading,
            Some(_) => {}
        }
    }

    fn give_out<C>(
        &mut self,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        while let Some(raw) = self.living.first().and_then(|first| first.held.front())
            && self.living.iter().all(|reading| reading.held.front() == Some(raw) && !reading.is_unproved())
        {
            cases.push(build(raw)?);
            for reading in &mut self.living {
                reading.held.pop_front();
            }
        }
        Ok(())
    }

    /// Settles on a reading, since no more lines are coming for now.
    pub(super) fn settle<C>(
        &mut self,
        lull: Lull,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        let has_case = |reading: &Reading<L>| !reading.held.is_empty() && !reading.is_unproved();
        let chosen = match lull {
            Lull::TypedLine => self.living.first().is_some_and(has_case).then_some(0),
            Lull::TypedBlankLine => self.living.iter().position(has_case),
            Lull::End => Some(self.best_at_end()?),
        };
        if let Some(chosen) = chosen {
            self.living = vec![self.living.swap_remove(chosen)];
        }
        self.give_out(build, cases)
    }

    fn best_at_end(&mut self) -> Result<usize, Cause> {
        let (mut best, mut objection) = (Vec::new(), self.objection.take());
        for (index, reading) in self.living.iter().enumerate().filter(|(_, reading)| !reading.is_unproved()) {
            match reading.finish(&self.layout) {
                Ok(()) => best.push((reading, index)),
                Err(cause) => objection = objection.or(Some(cause)),
            }
        }
        let Some(&(first, index)) = best.iter().min_by_key(|(reading, _)| reading.strain) else {
            return Err(objection.unwrap_or(Cause::NotLabelled));
        };
        match best.iter().find(|(other, _)| other.strain == first.strain && other.held != first.held) {
            None => Ok(index),
            Some((other, _)) => Err(match other.count.xor(first.count) {
                Some(Count { line, .. }) => Cause::UnclearCount { line },
                None => Cause::UnclearBoundary,
            }),
        }
    }
}
