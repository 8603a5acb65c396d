//! Judging someone's answers.

mod ruling;

use std::io::Read;
use std::slice;

use search_core::findings::Answer;
use search_core::{Cost, Promise, compare_costs};

pub use ruling::{Mistake, Ruling};

use crate::lines::{Lines, Source, plain};
use crate::{Amount, Detail, Heading, InputError, Notation};

/// Reads answers in the judge's format and accepts any best solution. Letter case, spaces, blank
/// lines, comments and a heading make no difference.
pub struct Verifier<R> {
    lines: Lines<R>,
    /// The line read ahead as it is written, and in its plain form. They are empty at the end of the answers.
    written: String,
    line: String,
    /// Whether a step has been seen whose label is a number.
    has_numeric_labels: bool,
    /// The first line, if every line was taken for a heading.
    unread: Option<String>,
    promise: Promise,
    detail: Detail,
    scratch: Vec<u8>,
}

opaque_debug!([R] Verifier<R>);

/// The first line of an answer.
#[derive(Clone, Copy, PartialEq)]
enum Head {
    Steps(usize),
    Impossible,
    Stopped,
}

/// A state that the steps so far lead to, and the least that they cost.
struct Place<S, C> {
    state: S,
    cost: C,
}

const PADDING: [char; 5] = [' ', '\t', ',', ';', '"'];

impl<R: Read> Verifier<R> {
    /// Reads the answers from `reader`, which needs no buffering.
    pub fn new(reader: R) -> Result<Self, InputError> {
        let mut verifier = Self {
            lines: Lines::new(reader, Source::File),
            written: String::new(),
            line: String::new(),
            has_numeric_labels: false,
            unread: None,
            promise: Promise::FewestSteps,
            detail: Detail::Labels,
            scratch: Vec::new(),
        };
        verifier.advance()?;
        let first = verifier.line.clone();
        while verifier.head().is_none() && Heading::of(&verifier.line).is_some() {
            verifier.advance()?;
        }
        verifier.unread = (verifier.line.is_empty() && !first.is_empty()).then_some(first);
        Ok(verifier)
    }

    /// Judges by this measure. By default it is the fewest steps.
    #[must_use]
    pub fn measuring(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }

    /// Expects answers with this detail: [`Detail::Count`], [`Detail::Cost`], or by default the labels.
    #[must_use]
    pub fn expecting(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The line at which the next answer begins, if any is left.
    pub fn next_line(&self) -> Option<u64> {
        (!self.line.is_empty()).then(|| self.lines.number())
    }

    /// Judges the next answer. `solve` must be optimal in the measure, and is called only if needed.
    pub fn judge<P: Notation<C>, C: Cost>(
        &mut self,
        puzzle: &P,
        solve: impl FnOnce() -> Answer<C>,
    ) -> Result<Ruling, InputError> {
        if self.line.is_empty() {
            return Ok(Ruling::Wrong(
                self.unread.take().map_or(Mistake::Missing, |found| Mistake::NoCount { found }),
            ));
        }
        let (head, first_line) = (self.head(), content(&self.line).to_owned());
        self.advance_past_blanks()?;
        if self.detail != Detail::Labels {
            self.skip_comments()?;
        }
        let is_text = matches!(Amount::of(C::ZERO), Amount::Text(_));
        let announced = match (head, self.detail) {
            (Some(Head::Impossible), Detail::Count | Detail::Cost) => return Ok(judge_impossible(solve())),
            (Some(Head::Steps(steps)), Detail::Count) => return Ok(judge_count(steps, solve())),
            (_, Detail::Cost) if is_text || first_line.parse::<f64>().is_ok_and(f64::is_finite) => {
                return Ok(judge_cost(puzzle, first_line, solve()));
            }
            (Some(Head::Steps(steps)), _) => steps,
            _ => 0,
        };
        let mut walk = match head {
            Some(Head::Stopped) | None => Err(Mistake::NoCount { found: first_line }),
            Some(_) => Ok(puzzle
                .starts()
                .into_iter()
                .map(|state| Place { state, cost: C::ZERO })
                .collect::<Vec<_>>()),
        };
        let mut listed = 0;
        while !self.line.is_empty() {
            // What looks like a comment or the next answer is a step, if one is owed and the puzzle's look so.
            if self.head().is_some() || content(&self.line).is_empty() {
                let owed = walk.as_ref().ok().filter(|_| listed < announced);
                let labels = owed.map_or_else(Vec::new, |places| labels(puzzle, places));
                self.has_numeric_labels |= labels.iter().any(|label| label.parse::<i64>().is_ok());
                let is_number = matches!(self.head(), Some(Head::Steps(_)));
                let is_step = (is_number && self.has_numeric_labels && listed < announced)
                    || labels.iter().any(|label| label.trim() == self.written);
                if !is_step && self.head().is_some() {
                    break;
                } else if !is_step {
                    self.advance_past_blanks()?;
                    continue;
                }
            }
            listed += 1;
            walk = walk.and_then(|places| self.follow(puzzle, &places, listed));
            self.advance_past_blanks()?;
        }
        let places = match walk {
            Err(mistake) => return Ok(Ruling::Wrong(mistake)),
            Ok(_) if listed == 0 && announced > 0 => {
                return Ok(Ruling::Wrong(Mistake::OnlyCount { announced }));
            }
            Ok(_) if listed != announced => {
                return Ok(Ruling::Wrong(Mistake::Miscounted { announced, listed }));
            }
            Ok(_) if head == Some(Head::Impossible) => return Ok(judge_impossible(solve())),
            Ok(places) => places,
        };
        let costs = places.iter().filter(|place| puzzle.is_goal(&place.state)).map(|place| place.cost);
        let Some(cost) = costs.min_by(|&a, &b| compare_costs(puzzle, a, b, listed)) else {
            let state = places.first().map_or_else(String::new, |place| puzzle.caption(&place.state));
            return Ok(Ruling::Wrong(Mistake::GoalNotReached { steps: listed, state }));
        };
        if let Some(ceiling) =
            puzzle.max_cost().filter(|&most| compare_costs(puzzle, cost, most, listed).is_gt())
        {
            let (cost, ceiling) = (puzzle.cost_text(cost), puzzle.cost_text(ceiling));
            return Ok(Ruling::Wrong(Mistake::AboveCeiling { cost, ceiling }));
        }
        Ok(match (solve(), self.promise) {
            (Answer::Stopped(reason), _) => Ruling::Unknown(reason),
            (Answer::Solved { length: fewest, .. }, Promise::FewestSteps) if fewest < listed => {
                Ruling::Wrong(Mistake::TooLong { steps: listed, fewest })
            }
            (Answer::Solved { cost: least, length }, Promise::LeastCost)
                if compare_costs(puzzle, least, cost, length.max(listed)).is_lt() =>
            {
                let [cost, least] = if puzzle.cost_text(cost) == puzzle.cost_text(least) {
                    [cost, least].map(|cost| format!("{cost:?}"))
                } else {
                    [cost, least].map(|cost| puzzle.cost_text(cost))
                };
                Ruling::Wrong(Mistake::TooDear { cost, least })
            }
            _ => Ruling::Right,
        })
    }

    /// The states that the current line leads to. Several starts or equal labels can make it several.
    fn follow<P: Notation<C>, C: Cost>(
        &mut self,
        puzzle: &P,
        places: &[Place<P::State, C>],
        step: usize,
    ) -> Result<Vec<Place<P::State, C>>, Mistake> {
        let content = content(&self.line);
        let typed = [gist(&self.line), gist(content)];
        // Labels may differ only in case or spaces, so one that is written exactly rules out the others.
        let mut is_exact = false;
        let mut reached: Vec<Place<P::State, C>> = Vec::new();
        for from in places {
            puzzle.successors(&from.state, |label, state| {
                self.scratch.clear();
                P::write_labels(slice::from_ref(&label), &mut self.scratch);
                let text = String::from_utf8_lossy(&self.scratch);
                let is_same = text.trim() == self.written;
                let is_alike =
                    || puzzle.reads_as(content, &label).unwrap_or_else(|| typed.contains(&gist(&text)));
                if (is_same || (!is_exact && is_alike())) && is_passable(puzzle, &from.state, &label) {
                    if is_same && !std::mem::replace(&mut is_exact, true) {
                        reached.clear();
                    }
                    let cost = puzzle.cost(&from.state, &label).plus(from.cost).unwrap_or(C::INFINITY);
                    match reached.iter_mut().find(|place| place.state == state) {
                        Some(place) if compare_costs(puzzle, cost, place.cost, step).is_lt() => {
                            place.cost = cost;
                        }
                        Some(_) => {}
                        None => reached.push(Place { state, cost }),
                    }
                }
            });
        }
        if !reached.is_empty() {
            return Ok(reached);
        }
        let (found, labels) = (content.to_owned(), labels(puzzle, places));
        let is_foreign = !labels.is_empty() && labels.iter().all(|label| shape(label) != shape(&found));
        let legal = labels.join(", ");
        Err(if is_foreign {
            Mistake::OtherNotation { step, found, legal }
        } else {
            Mistake::UnknownStep { step, found, legal }
        })
    }

    fn head(&self) -> Option<Head> {
        let content = content(&self.line);
        match content.parse() {
            Ok(steps) => Some(Head::Steps(steps)),
            Err(_) if content.eq_ignore_ascii_case("impossible") => Some(Head::Impossible),
            // This is how many judges spell it. Among labels it could be one.
            Err(_) if content == "-1" && self.detail != Detail::Labels => Some(Head::Impossible),
            Err(_) => content.eq_ignore_ascii_case("stopped").then_some(Head::Stopped),
        }
    }

    fn advance(&mut self) -> Result<(), InputError> {
        self.advance_past_blanks()?;
        self.skip_comments()
    }

    fn skip_comments(&mut self) -> Result<(), InputError> {
        while !self.line.is_empty() && content(&self.line).is_empty() {
            self.advance_past_blanks()?;
        }
        Ok(())
    }

    fn advance_past_blanks(&mut self) -> Result<(), InputError> {
        self.line.clear();
        while self.line.is_empty() {
            if let Some(text) = self.lines.ready()? {
                text.trim().clone_into(&mut self.written);
                self.line.push_str(plain(text).trim());
            } else if !self.lines.fill()? {
                break;
            }
        }
        Ok(())
    }
}

/// A step of infinite cost cannot be taken.
fn is_passable<P: Notation<C>, C: Cost>(puzzle: &P, from: &P::State, label: &P::Label) -> bool {
    puzzle.cost(from, label).to_step() != Ok(None)
}

/// The labels of the steps from the first of `places`.
fn labels<P: Notation<C>, C: Cost>(puzzle: &P, places: &[Place<P::State, C>]) -> Vec<String> {
    let mut labels = Vec::new();
    if let Some(place) = places.first() {
        puzzle.successors(&place.state, |label, _| {
            labels.extend(is_passable(puzzle, &place.state, &label).then(|| label.to_string()));
        });
    }
    labels
}

/// A label without its spaces, padding and letter case.
fn gist(label: &str) -> String {
    let mut gist: String = plain(label).trim().trim_matches(PADDING).to_owned();
    gist.retain(|c| !c.is_whitespace());
    gist.make_ascii_lowercase();
    gist
}

/// A label with each word as `a` and each number as `0`, so `POUR(2,1)` is `a(0,0)`.
fn shape(label: &str) -> Vec<char> {
    let kind = |c: char| {
        if c.is_alphabetic() {
            'a'
        } else if c.is_numeric() {
            '0'
        } else {
            c
        }
    };
    let mut shape: Vec<char> = gist(label).chars().map(kind).collect();
    shape.dedup();
    shape
}

fn judge_impossible(truth: Answer<impl Cost>) -> Ruling {
    match truth {
        Answer::Stopped(reason) => Ruling::Unknown(reason),
        Answer::Solved { length: fewest, .. } => Ruling::Wrong(Mistake::Solvable { fewest }),
        Answer::Unsolvable => Ruling::Right,
    }
}

fn judge_count(announced: usize, truth: Answer<impl Cost>) -> Ruling {
    match truth {
        Answer::Stopped(reason) => Ruling::Unknown(reason),
        Answer::Solved { length, .. } if length == announced => Ruling::Right,
        Answer::Solved { length, .. } => {
            Ruling::Wrong(Mistake::WrongCount { announced, fewest: Some(length) })
        }
        Answer::Unsolvable => Ruling::Wrong(Mistake::WrongCount { announced, fewest: None }),
    }
}

fn judge_cost<P: Notation<C>, C: Cost>(puzzle: &P, announced: String, truth: Answer<C>) -> Ruling {
    let least = match truth {
        Answer::Stopped(reason) => return Ruling::Unknown(reason),
        Answer::Unsolvable => None,
        Answer::Solved { cost, .. } => Some(cost),
    };
    let is_right = least.is_some_and(|least| {
        announced == puzzle.cost_text(least) || Amount::of(least).is_written_as(&announced)
    });
    let least = least.map(|least| puzzle.cost_text(least));
    if is_right { Ruling::Right } else { Ruling::Wrong(Mistake::WrongCost { announced, least }) }
}

/// The line without its comment.
fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_matches(PADDING)
}
