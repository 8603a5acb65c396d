//! The rules that the ready formats share: a count on the first line, and a name or an index before each case.

use std::collections::VecDeque;
use std::mem;

use crate::{Cause, Cells, Lull};

/// Takes each whole case, and may refuse it.
pub(super) trait Done<R>: FnMut(R) -> Result<(), Cause> {}

impl<R, F: FnMut(R) -> Result<(), Cause>> Done<R> for F {}

/// How one kind of case is laid out over lines, with what has been read of an unfinished one.
pub(super) trait Layout: Clone {
    /// A whole case, before the puzzle has seen it.
    type Raw: PartialEq;

    /// Takes a line that holds nothing but cases or parts of one.
    fn read(&mut self, cells: Cells, done: &mut impl Done<Self::Raw>) -> Result<(), Cause>;

    /// Gives up the cases that it holds back. At the end it refuses an unfinished one.
    fn settle(&mut self, _lull: Lull, _done: &mut impl Done<Self::Raw>) -> Result<(), Cause> {
        Ok(())
    }

    /// Whether the first cell of this line could not be part of a case.
    fn can_spare_first(&self, _cells: Cells) -> bool {
        false
    }

    /// Whether the first line may be a count of cases.
    fn may_be_counted(&self) -> bool {
        true
    }

    /// Whether a first line that could begin a case could also be a title.
    fn may_be_title(&self, _cells: Cells) -> bool {
        false
    }

    /// The case, if this line is exactly one.
    fn only_case(&mut self, cells: Cells) -> Result<Self::Raw, Cause> {
        let mut only = None;
        let mut keep = |raw| only.replace(raw).map_or(Ok(()), |_| Err(Cause::NotLabelled));
        self.read(cells, &mut keep)?;
        self.settle(Lull::End, &mut keep).map_err(|_| Cause::NotLabelled)?;
        only.ok_or(Cause::NotLabelled)
    }
}

/// A spreadsheet's last row of sums looks just like a case with a name.
pub(super) fn refuse_total(name: &str) -> Result<(), Cause> {
    let name = name.trim_end_matches(':');
    let is_total = ["total", "totals", "grand total", "sum", "average", "mean"]
        .iter()
        .any(|word| name.eq_ignore_ascii_case(word));
    if is_total { Err(Cause::TotalRow { name: name.to_owned() }) } else { Ok(()) }
}

/// What the first cell of every line is. The first line of a case decides.
enum FirstCell<R> {
    Undecided,
    Data,
    Name,
    Index,
    /// The spare number could as well be the line's last, unless the next line counts on.
    IndexIfNext {
        next: u64,
        case: R,
        otherwise: Cause,
    },
}

#[derive(Clone, Copy)]
struct Count {
    announced: u64,
    line: u64,
}

/// The lines of the cases.
struct Body<L: Layout> {
    layout: L,
    first_cell: FirstCell<L::Raw>,
    count: Option<Count>,
    found: u64,
}

fn index(cell: &str) -> Option<u64> {
    cell.trim_end_matches(['.', ':', ')']).parse().ok()
}

impl<L: Layout> Body<L> {
    fn new(layout: L, count: Option<Count>) -> Self {
        Self { layout, first_cell: FirstCell::Undecided, count, found: 0 }
    }

    #[inline]
    fn read(&mut self, cells: Cells, mut done: impl Done<L::Raw>) -> Result<(), Cause> {
        if let Some(Count { announced, line }) = self.count.filter(|count| count.announced == self.found) {
            return Err(Cause::TooManyCases { announced, line });
        }
        if matches!(self.first_cell, FirstCell::Undecided) {
            self.first_cell = self.decide(cells);
            if matches!(self.first_cell, FirstCell::IndexIfNext { .. }) {
                return Ok(());
            }
        }
        let done = &mut counting(self.count, &mut self.found, &mut done);
        let first = cells.first();
        let is_label = match self.first_cell {
            FirstCell::Undecided | FirstCell::Data => return self.layout.read(cells, done),
            FirstCell::Name => first.contains(char::is_alphabetic) && self.layout.can_spare_first(cells),
            FirstCell::Index | FirstCell::IndexIfNext { .. } => index(first).is_some(),
        };
        let rest = cells.shortened().filter(|_| is_label).ok_or(Cause::NotLabelled);
        let own = rest.and_then(|[rest, _]| self.layout.only_case(rest));
        if matches!(self.first_cell, FirstCell::IndexIfNext { .. })
            && let FirstCell::IndexIfNext { next, case, otherwise } =
                mem::replace(&mut self.first_cell, FirstCell::Index)
        {
            if own.is_err() || index(first) != Some(next) {
                return Err(otherwise);
            }
            done(case)?;
        }
        refuse_total(first)?;
        done(own?)
    }

    /// The first cell is dropped only if the line cannot be read with it, and is one case without it.
    fn decide(&self, cells: Cells) -> FirstCell<L::Raw> {
        let Some([rest, front]) = cells.shortened().filter(|_| self.layout.can_spare_first(cells)) else {
            return FirstCell::Data;
        };
        let [rest, front] = [rest, front].map(|cells| self.layout.clone().only_case(cells));
        let (Err(objection), Ok(case)) = (self.layout.clone().read(cells, &mut |_| Ok(())), rest) else {
            return FirstCell::Data;
        };
        let first = cells.first();
        // The spare number could be an answer after the case.
        let may_be_last =
            front.is_ok() && cells.words().last().is_some_and(|last| last.parse::<f64>().is_ok());
        match index(first) {
            None if first.starts_with(char::is_alphabetic) => FirstCell::Name,
            Some(_) if first.ends_with([':', ')']) || !may_be_last => FirstCell::Index,
            Some(index @ (0 | 1)) => {
                FirstCell::IndexIfNext { next: index + 1, case, otherwise: objection.at(cells.line()) }
            }
            _ => FirstCell::Data,
        }
    }

    fn settle(&mut self, lull: Lull, mut done: impl Done<L::Raw>) -> Result<(), Cause> {
        self.layout.settle(lull, &mut counting(self.count, &mut self.found, &mut done))?;
        if lull != Lull::End {
            return Ok(());
        }
        match (mem::replace(&mut self.first_cell, FirstCell::Data), self.count) {
            (FirstCell::IndexIfNext { otherwise, .. }, _) => Err(otherwise),
            (_, Some(Count { announced, line })) if self.found < announced => {
                Err(Cause::TooFewCases { announced, line, found: self.found })
            }
            _ => Ok(()),
        }
    }
}

#[inline]
fn counting<R>(count: Option<Count>, found: &mut u64, done: &mut impl Done<R>) -> impl Done<R> {
    move |raw| {
        *found += 1;
        match count {
            Some(Count { announced, line }) if *found > announced => {
                Err(Cause::TooManyCases { announced, line })
            }
            _ => done(raw),
        }
    }
}

/// A layout under the shared rules.
pub(super) struct Grammar<L: Layout> {
    body: Body<L>,
    has_begun: bool,
    doubt: Option<Box<Doubt<L>>>,
}

/// The first line could be a count or a title, and could be part of a case. So the input is read without it too,
/// until one way fails. Meanwhile only the cases that both ways find are given out.
struct Doubt<L: Layout> {
    line: u64,
    without: Body<L>,
    /// What has been found with the line, and without it.
    held: [VecDeque<L::Raw>; 2],
}

impl<L: Layout> Grammar<L> {
    pub(super) fn new(layout: L) -> Self {
        Self { body: Body::new(layout, None), has_begun: false, doubt: None }
    }

    pub(super) fn layout(&self) -> &L {
        &self.body.layout
    }

    pub(super) fn layout_mut(&mut self) -> &mut L {
        &mut self.body.layout
    }

    /// Takes a line. `build` makes a case, or refuses it.
    #[inline]
    pub(super) fn read<C>(
        &mut self,
        cells: Cells,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        let is_first = !mem::replace(&mut self.has_begun, true);
        if is_first {
            let (layout, line) = (self.layout(), cells.line());
            let count = cells.lone_number().filter(|&count| count > 0 && layout.may_be_counted());
            if count.is_some() || layout.may_be_title(cells) {
                let without = Body::new(layout.clone(), count.map(|announced| Count { announced, line }));
                self.doubt = Some(Box::new(Doubt { line, without, held: Default::default() }));
            }
        }
        let Some(mut doubt) = self.doubt.take() else {
            return self.body.read(cells, |raw| build(&raw).map(|case| cases.push(case)));
        };
        let Doubt { without, held: [own, other], .. } = &mut *doubt;
        let results = [
            self.body.read(cells, holding(&build, own)),
            if is_first { Ok(()) } else { without.read(cells, holding(&build, other)) },
        ];
        self.resolve(doubt, results, build, cases)
    }

    /// Gives out what can be, since no more lines are coming for now.
    pub(super) fn settle<C>(
        &mut self,
        lull: Lull,
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        let Some(mut doubt) = self.doubt.take() else {
            return self.body.settle(lull, |raw| build(&raw).map(|case| cases.push(case)));
        };
        let Doubt { line, without, held: [own, other] } = &mut *doubt;
        let mut results =
            [self.body.settle(lull, holding(&build, own)), without.settle(lull, holding(&build, other))];
        let unclear = Err(Cause::UnclearCount { line: *line });
        // Someone who types waits for an answer, so the first way to have a case is taken.
        match (lull, &results) {
            (Lull::End, [Ok(()), Ok(())]) if own != other => return unclear,
            (Lull::TypedLine | Lull::TypedBlankLine, [Ok(()), _]) if !own.is_empty() => results[1] = unclear,
            (Lull::TypedBlankLine, [_, Ok(())]) if !other.is_empty() => results[0] = unclear,
            _ => {}
        }
        self.resolve(doubt, results, build, cases)
    }

    fn resolve<C>(
        &mut self,
        mut doubt: Box<Doubt<L>>,
        results: [Result<(), Cause>; 2],
        build: impl Fn(&L::Raw) -> Result<C, Cause>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        let [mut own, mut other] = mem::take(&mut doubt.held);
        let certain: Vec<L::Raw> = match results {
            [Err(cause), Err(_)] => return Err(cause),
            [Ok(()), Err(_)] => own.into(),
            [Err(_), Ok(())] => {
                self.body = doubt.without;
                other.into()
            }
            [Ok(()), Ok(())] => {
                let shared = own.iter().zip(&other).take_while(|(own, other)| own == other).count();
                other.drain(..shared);
                let certain = own.drain(..shared).collect();
                doubt.held = [own, other];
                self.doubt = Some(doubt);
                certain
            }
        };
        certain.iter().try_for_each(|raw| build(raw).map(|case| cases.push(case)))
    }
}

/// Keeps each case that the puzzle would take.
fn holding<R, C>(build: impl Fn(&R) -> Result<C, Cause>, held: &mut VecDeque<R>) -> impl Done<R> {
    move |raw| build(&raw).map(|_| held.push_back(raw))
}
