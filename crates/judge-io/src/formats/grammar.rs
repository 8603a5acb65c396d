//! The rules that the ready formats share: a count on the first line, and a name or an index before each case.

use std::mem;

use crate::count::Count;
use crate::{Cause, Cells, Format, Heading, Lull};

/// A format for lines that hold nothing but cases, which it gives as they are written. If it names one case, it names all, each
/// on a line of its own, though a name may be empty.
pub(super) trait Layout: Format<Case: PartialEq> + Clone {
    /// Whether the first cell of this line could not be part of a case.
    fn can_spare_first(&self, _cells: Cells) -> bool {
        false
    }

    /// Whether a first cell that is a number may be an index.
    fn is_index(&self, _cell: &str) -> bool {
        true
    }

    /// Whether all the cells of a first line that cannot be read could be a case of some other shape.
    fn may_be_misshapen(&self, _cells: Cells) -> bool {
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

    /// Whether the cases so far needed no size, so that a number above several of them is more likely their count.
    fn needs_no_size(&self) -> bool {
        false
    }

    /// The case, if this line is exactly one.
    fn only_case(&mut self, cells: Cells) -> Result<Self::Case, Cause> {
        let mut cases = Vec::new();
        self.read(cells, &mut cases)?;
        let is_whole = self.settle(Lull::End, &mut cases).is_ok() && cases.len() == 1;
        cases.pop().filter(|_| is_whole).ok_or(Cause::NotLabelled)
    }
}

/// Implements [`Format`] for a type with the fields `grammar` and `build`. `$make` hands a written case to `build`.
macro_rules! ready_format {
    ([$($generics:tt)*] $name:ty, ($($input:ty),*), |$build:ident, $case:ident| $make:expr) => {
        impl<$($generics)* B: Fn($($input),*) -> Result<C, E>, C, E: Into<crate::CaseError>> Format for $name {
            type Case = C;

            fn expected(&self) -> String {
                self.grammar.body.layout.expected()
            }

            fn syntax(&self) -> crate::Syntax {
                self.grammar.body.layout.syntax()
            }

            fn takes_hashes(&self, line: &str) -> bool {
                self.grammar.body.layout.takes_hashes(line)
            }

            fn skips(&mut self, heading: &Heading) -> bool {
                self.grammar.body.layout.skips(heading)
            }

            fn notes_comment(&mut self, heading: &Heading, line: u64) {
                self.grammar.notes_comment(heading, line);
            }

            #[inline]
            fn read(&mut self, cells: Cells, cases: &mut Vec<C>) -> Result<(), Cause> {
                let $build = &self.build;
                self.grammar.read(cells, |$case| $make, cases)
            }

            fn name(&self, place: usize) -> Option<&str> {
                self.grammar.names.get(place).map(String::as_str)
            }

            fn settle(&mut self, lull: Lull, cases: &mut Vec<C>) -> Result<(), Cause> {
                let $build = &self.build;
                self.grammar.settle(lull, |$case| $make, cases)
            }
        }
    };
}
pub(super) use ready_format;

/// A spreadsheet's last row of sums looks just like a case with a name.
pub(super) fn refuse_total(name: &str) -> Result<(), Cause> {
    let name = name.trim_end_matches(':');
    let totals = ["total", "totals", "grand total", "sum", "average", "mean"];
    let is_total = totals.iter().any(|word| name.eq_ignore_ascii_case(word));
    if is_total { Err(Cause::TotalRow { name: name.to_owned() }) } else { Ok(()) }
}

/// What the first cell of every line is. The first line of a case decides.
#[derive(Clone, Copy, PartialEq)]
enum FirstCell {
    Undecided,
    Data,
    Name,
    Index,
    /// The spare number could as well be the line's last, unless the next line begins with this one.
    IndexIfNext(u64),
}

/// The lines of the cases.
pub(super) struct Body<L: Layout> {
    pub(super) layout: L,
    first_cell: FirstCell,
    /// Why the first line is no case, while it is not known to have an index.
    objection: Option<Cause>,
    count: Option<Count>,
    /// How many cases have been given out, and those that have not.
    given: u64,
    held: Vec<L::Case>,
    /// The name of each held case, or none at all.
    names: Vec<String>,
}

/// A name or an index without the mark that may end it.
fn label(cell: &str) -> &str {
    cell.trim_end_matches(if cell.starts_with(char::is_numeric) { &['.', ':', ')'][..] } else { &[':'] })
}

fn index(cell: &str) -> Option<u64> {
    label(cell).parse().ok()
}

impl<L: Layout> Body<L> {
    fn new(layout: L, count: Option<Count>) -> Self {
        let (objection, given, held, names) = Default::default();
        Self { layout, first_cell: FirstCell::Undecided, objection, count, given, held, names }
    }

    fn found(&self) -> u64 {
        self.given + self.held.len() as u64
    }

    #[inline]
    fn read(&mut self, cells: Cells) -> Result<(), Cause> {
        self.check_count(self.found() + 1)?;
        match self.first_cell {
            FirstCell::Data => self.read_plain(cells),
            FirstCell::Undecided => self.decide(cells),
            _ => self.read_labelled(cells),
        }
    }

    #[inline]
    fn read_plain(&mut self, cells: Cells) -> Result<(), Cause> {
        self.layout.read(cells, &mut self.held)?;
        self.names.extend(self.layout.name(0).map(str::to_owned));
        Ok(())
    }

    fn read_labelled(&mut self, cells: Cells) -> Result<(), Cause> {
        let (first, earlier) = (cells.first(), self.objection.take());
        let is_label = match self.first_cell {
            FirstCell::Name => first.contains(char::is_alphabetic) && self.layout.can_spare_first(cells),
            FirstCell::IndexIfNext(next) => {
                self.first_cell = FirstCell::Index;
                index(first) == Some(next)
            }
            _ => index(first).is_some() && self.layout.is_index(first) && self.layout.can_spare_first(cells),
        };
        refuse_total(first)?;
        let rest = cells.shortened().filter(|_| is_label).ok_or(Cause::NotLabelled);
        let case = rest.and_then(|[rest, _]| self.layout.only_case(rest));
        self.held.push(case.map_err(|cause| earlier.unwrap_or(cause))?);
        self.names.push(label(first).to_owned());
        Ok(())
    }

    /// The first cell is dropped only if the line cannot be read with it, and is one case without it.
    fn decide(&mut self, cells: Cells) -> Result<(), Cause> {
        let (fresh, first) = (self.layout.clone(), cells.first());
        self.first_cell = FirstCell::Data;
        let Err(objection) = self.read_plain(cells) else { return Ok(()) };
        let shortened =
            cells.shortened().filter(|_| fresh.can_spare_first(cells) && !fresh.may_be_misshapen(cells));
        let Some([Ok(case), front]) = shortened.map(|both| both.map(|cells| fresh.clone().only_case(cells)))
        else {
            return Err(objection);
        };
        // The spare number could be an answer after the case.
        let may_be_last =
            front.is_ok() && cells.words().last().is_some_and(|last| last.parse::<f64>().is_ok());
        self.first_cell = match index(first) {
            None if first.starts_with(char::is_alphabetic) => FirstCell::Name,
            Some(_) if !fresh.is_index(first) => return Err(objection),
            Some(_) if first.ends_with([':', ')']) || !may_be_last => FirstCell::Index,
            Some(index @ (0 | 1)) => {
                self.objection = Some(objection.at(cells.line()));
                FirstCell::IndexIfNext(index + 1)
            }
            _ => return Err(objection),
        };
        (self.layout, self.held, self.names) = (fresh, vec![case], vec![label(first).to_owned()]);
        refuse_total(first)
    }

    fn settle(&mut self, lull: Lull) -> Result<(), Cause> {
        self.layout.settle(lull, &mut self.held)?;
        self.objection.take_if(|_| lull == Lull::End).map_or(Ok(()), Err)?;
        match self.count {
            Some(count) if lull == Lull::End => count.confirm(self.found()),
            _ => self.check_count(self.found()),
        }
    }

    fn check_count(&self, found: u64) -> Result<(), Cause> {
        self.count.map_or(Ok(()), |count| count.allow(found))
    }
}

/// A layout under the shared rules.
pub(super) struct Grammar<L: Layout> {
    pub(super) body: Body<L>,
    first_line: Option<u64>,
    /// The first line could be a count or a title, and could be part of a case. So the input is read without it
    /// too, until one way fails. Meanwhile only the cases that both ways find are given out.
    without: Option<Body<L>>,
    /// The names of the cases that were last given out.
    pub(super) names: Vec<String>,
}

impl<L: Layout> Grammar<L> {
    pub(super) fn new(layout: L) -> Self {
        Self { body: Body::new(layout, None), first_line: None, without: None, names: Vec::new() }
    }

    /// Shows a comment to both ways of reading the input, since it may stand below a count.
    pub(super) fn notes_comment(&mut self, heading: &Heading, line: u64) {
        for body in self.without.iter_mut().chain([&mut self.body]) {
            body.layout.notes_comment(heading, line);
        }
    }

    /// Takes a line. `build` makes a case, or refuses it.
    #[inline]
    pub(super) fn read<C>(
        &mut self,
        cells: Cells,
        build: impl Build<L, C>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        let (layout, line) = (&self.body.layout, cells.line());
        if self.first_line.is_none() {
            let count = cells.lone_number().filter(|&count| count > 0 && layout.may_be_counted());
            let count = count.map(|announced| Count { announced, line });
            self.without =
                (count.is_some() || layout.may_be_title(cells)).then(|| Body::new(layout.clone(), count));
        }
        let is_first = *self.first_line.get_or_insert(line) == line;
        self.advance(
            |body| body.read(cells),
            |without| if is_first { Ok(()) } else { without.read(cells) },
            &build,
        )?;
        self.give_out(build, cases)
    }

    /// Gives out what can be, since no more lines are coming for now.
    pub(super) fn settle<C>(
        &mut self,
        lull: Lull,
        build: impl Build<L, C>,
        cases: &mut Vec<C>,
    ) -> Result<(), Cause> {
        // The first line would also do as the size of the cases, but that must not hide a missing one.
        if let Some(counted @ Body { count: Some(count), .. }) = &self.without
            && lull == Lull::End
            && counted.layout.needs_no_size()
            && counted.found() == self.body.found()
            && counted.found() > 1
        {
            count.confirm(counted.found())?;
        }
        self.advance(|body| body.settle(lull), |without| without.settle(lull), &build)?;
        if let Some(without) = &mut self.without {
            if lull == Lull::End && without.held != self.body.held {
                return Err(Cause::UnclearCount { line: self.first_line.unwrap_or(1) });
            } else if lull == Lull::TypedBlankLine && self.body.held.is_empty() && !without.held.is_empty() {
                mem::swap(&mut self.body, without);
            }
            // Someone who types waits for an answer, so the first way to have a case is taken.
            self.without.take_if(|_| !self.body.held.is_empty());
        }
        self.give_out(build, cases)
    }

    #[inline]
    fn advance<C>(
        &mut self,
        own: impl Fn(&mut Body<L>) -> Result<(), Cause>,
        other: impl Fn(&mut Body<L>) -> Result<(), Cause>,
        build: &impl Build<L, C>,
    ) -> Result<(), Cause> {
        let Some(without) = &mut self.without else { return own(&mut self.body) };
        let attempt = |body: &mut Body<L>, step: &dyn Fn(&mut Body<L>) -> Result<(), Cause>| {
            let known = body.held.len();
            step(body)?;
            body.held[known..].iter().try_for_each(|case| build(case).map(drop))
        };
        match (attempt(&mut self.body, &own), attempt(without, &other)) {
            (Ok(()), Ok(())) => return Ok(()),
            (Err(_), Ok(())) => mem::swap(&mut self.body, without),
            (own, Err(_)) => own?,
        }
        self.without = None;
        Ok(())
    }

    #[inline]
    fn give_out<C>(&mut self, build: impl Build<L, C>, cases: &mut Vec<C>) -> Result<(), Cause> {
        let body = &mut self.body;
        body.check_count(body.found())?;
        let mut certain = if body.objection.is_some() { 0 } else { body.held.len() };
        if let Some(without) = &mut self.without {
            certain = body.held[..certain].iter().zip(&without.held).take_while(|(a, b)| a == b).count();
            without.held.drain(..certain);
            without.names.drain(..certain.min(without.names.len()));
            without.given += certain as u64;
        }
        body.given += certain as u64;
        self.names.clear();
        if !body.names.is_empty() {
            self.names.extend(body.names.drain(..certain));
        }
        body.held.drain(..certain).try_for_each(|case| build(&case).map(|case| cases.push(case)))?;
        if certain > 1 {
            body.held.shrink_to(1 << 10);
        }
        Ok(())
    }
}

/// Makes the puzzle's case from the written one, or refuses it.
pub(super) trait Build<L: Layout, C>: Fn(&L::Case) -> Result<C, Cause> {}

impl<L: Layout, C, F: Fn(&L::Case) -> Result<C, Cause>> Build<L, C> for F {}
