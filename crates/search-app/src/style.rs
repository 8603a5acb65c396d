//! How a puzzle's states and labels are shown, chosen at run time.

use std::io::{self, Stdout};

use judge_io::{AnswerWriter, Notation};
use search_core::{Cost, Outcome, Problem};

use crate::Case;

pub(crate) type Draw<P, C> = fn(&P, &<P as Problem<C>>::State) -> String;
type Write<P, C> = fn(
    &mut AnswerWriter<Stdout>,
    &P,
    &Outcome<<P as Problem<C>>::State, <P as Problem<C>>::Label, C>,
) -> io::Result<()>;

pub(crate) struct Style<P: Problem<C>, C: Cost> {
    pub(crate) caption: Draw<P, C>,
    pub(crate) picture: Draw<P, C>,
    pub(crate) sketch: Draw<P, C>,
    reads_as: fn(&P, &str, &P::Label) -> Option<bool>,
    /// A puzzle's own [`Notation`] may write labels faster than `Display` does.
    pub(crate) write: Option<Write<P, C>>,
}

impl<P: Case<C>, C: Cost> Style<P, C> {
    pub(crate) fn by_debug() -> Self {
        let debug: Draw<P, C> = |_, state| format!("{state:?}");
        Self { caption: debug, picture: debug, sketch: debug, reads_as: |_, _, _| None, write: None }
    }

    pub(crate) fn by_notation() -> Self
    where
        P: Notation<C>,
    {
        Self {
            caption: P::caption,
            picture: P::picture,
            sketch: P::sketch,
            reads_as: P::reads_as,
            write: Some(AnswerWriter::write),
        }
    }

    pub(crate) fn of<'a>(&'a self, case: &'a P) -> Styled<'a, P, C> {
        Styled { case, style: self }
    }

    pub(crate) fn write(
        &self,
        writer: &mut AnswerWriter<Stdout>,
        case: &P,
        outcome: &Outcome<P::State, P::Label, C>,
    ) -> io::Result<()> {
        match self.write {
            Some(write) => write(writer, case, outcome),
            None => writer.write(&self.of(case), outcome),
        }
    }
}

/// The successors of `from`. With a trait object, all the callers share one compiled copy of the case's method.
#[inline(never)]
pub(crate) fn steps<P: Problem<C>, C: Cost>(
    case: &P,
    from: &P::State,
    emit: &mut dyn FnMut(P::Label, P::State),
) {
    case.successors(from, emit);
}

/// A case with its style, for showing and for following steps. It is never searched.
pub(crate) struct Styled<'a, P: Problem<C>, C: Cost> {
    case: &'a P,
    style: &'a Style<P, C>,
}

impl<P: Case<C>, C: Cost> Problem<C> for Styled<'_, P, C> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.case.starts()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.case.is_goal(state)
    }

    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
        steps(self.case, state, &mut emit);
    }

    fn cost(&self, from: &P::State, label: &P::Label) -> C {
        self.case.cost(from, label)
    }

    fn rounding(&self) -> f64 {
        self.case.rounding()
    }

    fn max_cost(&self) -> Option<C> {
        self.case.max_cost()
    }
}

impl<P: Case<C>, C: Cost> Notation<C> for Styled<'_, P, C> {
    fn caption(&self, state: &P::State) -> String {
        (self.style.caption)(self.case, state)
    }

    fn picture(&self, state: &P::State) -> String {
        (self.style.picture)(self.case, state)
    }

    fn sketch(&self, state: &P::State) -> String {
        (self.style.sketch)(self.case, state)
    }

    fn reads_as(&self, text: &str, label: &P::Label) -> Option<bool> {
        (self.style.reads_as)(self.case, text, label)
    }
}
