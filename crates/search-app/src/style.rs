//! How a puzzle's states and labels are shown, chosen at run time.

use std::io::{self, Stdout};

use judge_io::{AnswerWriter, Notation};
use search_core::{Outcome, Problem};

use crate::Case;

pub(crate) type Draw<P> = fn(&P, &<P as Problem>::State) -> String;
type Write<P> = fn(
    &mut AnswerWriter<Stdout>,
    &P,
    &Outcome<<P as Problem>::State, <P as Problem>::Label>,
) -> io::Result<()>;

pub(crate) struct Style<P: Problem> {
    pub(crate) caption: Draw<P>,
    pub(crate) picture: Draw<P>,
    pub(crate) sketch: Draw<P>,
    /// A puzzle's own [`Notation`] may write labels faster than `Display` does.
    pub(crate) write: Option<Write<P>>,
}

impl<P: Case> Style<P> {
    pub(crate) fn by_debug() -> Self {
        let debug: Draw<P> = |_, state| format!("{state:?}");
        Self { caption: debug, picture: debug, sketch: debug, write: None }
    }

    pub(crate) fn by_notation() -> Self
    where
        P: Notation,
    {
        Self { caption: P::caption, picture: P::picture, sketch: P::sketch, write: Some(AnswerWriter::write) }
    }

    pub(crate) fn of<'a>(&'a self, case: &'a P) -> Styled<'a, P> {
        Styled { case, style: self }
    }

    pub(crate) fn write(
        &self,
        writer: &mut AnswerWriter<Stdout>,
        case: &P,
        outcome: &Outcome<P::State, P::Label>,
    ) -> io::Result<()> {
        match self.write {
            Some(write) => write(writer, case, outcome),
            None => writer.write(&self.of(case), outcome),
        }
    }
}

/// A case with its style, for showing and for following steps. It is never searched.
pub(crate) struct Styled<'a, P: Problem> {
    case: &'a P,
    style: &'a Style<P>,
}

impl<P: Case> Problem for Styled<'_, P> {
    type State = P::State;
    type Label = P::Label;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.case.starts()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.case.is_goal(state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        self.case.successors(state, emit);
    }

    fn cost(&self, from: &P::State, label: &P::Label) -> u64 {
        self.case.cost(from, label)
    }

    fn cost_scale(&self) -> Option<f64> {
        self.case.cost_scale()
    }
}

impl<P: Case> Notation for Styled<'_, P> {
    fn caption(&self, state: &P::State) -> String {
        (self.style.caption)(self.case, state)
    }

    fn picture(&self, state: &P::State) -> String {
        (self.style.picture)(self.case, state)
    }

    fn sketch(&self, state: &P::State) -> String {
        (self.style.sketch)(self.case, state)
    }
}
