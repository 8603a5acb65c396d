//! One line of saved CSV as a row. The file may have been saved again by a spreadsheet or a data frame.

use judge_io::plumbing::{Excerpt, Splitter, separator, whole_number};
use judge_io::{Amount, Cause, Syntax};
use search_core::findings::Answer;
use search_core::{Guarantee, Promise, Reason, ReplayError, Strategy, Weight};
use search_report::plumbing::{Details, Ending, Figure, Head, Row, Word, Work, unescaped};

/// The columns that are read. The first format has only the first `REQUIRED`.
const COLUMNS: [&str; 20] = [
    "case",
    "engine",
    "outcome",
    "length",
    "cost",
    "reason",
    "expanded",
    "generated",
    "peak_bytes",
    "seconds",
    "bound",
    "heuristic",
    "weight",
    "table_seconds",
    "quality",
    "name",
    "cpu_seconds",
    "spread_seconds",
    "minimises",
    "guarantee",
];
const REQUIRED: usize = 15;
/// No run takes so many seconds. The limit keeps totals from overflowing.
const MOST_SECONDS: f64 = 1e9;

/// A row, with the values that its words stand for.
pub struct SavedRow {
    pub row: Row,
    pub line: u64,
    pub promise: Promise,
    pub guarantee: Guarantee,
    /// Its outcome. Only the row has the cost, or the reason for a stop.
    pub answer: Answer<()>,
    pub replay: Result<(), ReplayError>,
}

impl SavedRow {
    /// What tells it from the other rows of its case.
    pub fn entrant(&self) -> (&str, Option<&str>, Guarantee) {
        (&self.row.head.engine, self.row.details.heuristic.as_deref(), self.guarantee)
    }

    pub fn shares_case_with(&self, other: &Self) -> bool {
        self.row.head.case == other.row.head.case
            && self.row.details.name == other.row.details.name
            && self.entrant() != other.entrant()
    }
}

/// What a heading says about the rows under it.
pub struct Table {
    separator: u8,
    width: usize,
    /// Where each of the `COLUMNS` is.
    places: [Option<usize>; COLUMNS.len()],
}

/// Refuses a row above the first heading. Any other line there is a title.
pub fn refuse_headless(text: &str) -> Result<(), Cause> {
    let is_row = text.matches(char::from(separator(text))).count() + 1 >= REQUIRED
        && ["solved", "unsolvable", "stopped"].iter().any(|outcome| text.to_lowercase().contains(outcome));
    if is_row {
        Err(Cause::case("expected the heading of `compare --format csv` above the rows"))
    } else {
        Ok(())
    }
}

impl Table {
    /// The table under `text`, if that is a heading.
    pub fn under(text: &str, splitter: &mut Splitter) -> Result<Option<Self>, Cause> {
        let separator = separator(text);
        let Ok(Some(cells)) = splitter.split(text, Syntax::Columns(separator), 0) else { return Ok(None) };
        let headed = |column: &'static str| {
            cells
                .words()
                .enumerate()
                .filter(move |(_, cell)| cell.eq_ignore_ascii_case(column))
                .map(|(place, _)| place)
        };
        let places = COLUMNS.map(|column| headed(column).next());
        if places.iter().flatten().count() < REQUIRED / 2 {
            return Ok(None);
        } else if let Some(missing) = places[..REQUIRED].iter().position(Option::is_none) {
            return Err(Cause::case(format!("the heading has no column '{}'", COLUMNS[missing])));
        } else if let Some(twice) = COLUMNS.iter().find(|column| headed(column).count() > 1) {
            return Err(Cause::case(format!("the heading has two columns '{twice}'")));
        }
        Ok(Some(Self { separator, width: cells.columns(), places }))
    }

    /// The row that `text` is, unless that is empty or a comment.
    pub fn row(
        &self,
        text: &str,
        line: u64,
        splitter: &mut Splitter,
        engines: &[&dyn Strategy],
    ) -> Result<Option<SavedRow>, Cause> {
        let text = if text.starts_with("# ") || text.starts_with("```") { "" } else { text };
        let Some(cells) = splitter.split(text, Syntax::Columns(self.separator), line)? else {
            return Ok(None);
        };
        let words: Vec<&str> = cells.words().collect();
        // Empty cells at the end are dropped from `words`. A row may have more of them than its heading, but no fewer.
        if words.len() > self.width
            || cells.columns() <= self.places.iter().flatten().copied().max().unwrap_or(0)
        {
            return Err(Cause::RowWidth { found: cells.columns(), width: self.width });
        }
        let cells = std::array::from_fn(|column| {
            let text = self.places[column].map(|place| words.get(place).copied().unwrap_or_default());
            Cell {
                column: COLUMNS[column],
                text: text.unwrap_or_default(),
                has_decimal_comma: self.separator != b',',
            }
        });
        parse(&cells, line, engines).map(Some)
    }
}

fn parse(cells: &[Cell; COLUMNS.len()], line: u64, engines: &[&dyn Strategy]) -> Result<SavedRow, Cause> {
    let [
        case,
        engine,
        outcome,
        length,
        cost,
        reason,
        expanded,
        generated,
        peak_bytes,
        seconds,
        bound,
        rest @ ..,
    ] = *cells;
    let [heuristic, weight, table_seconds, quality, name, cpu_seconds, spread_seconds, minimises, guarantee] =
        rest;

    let solved = Answer::Solved { length: length.optional(Cell::count)?.unwrap_or(0), cost: () };
    let answer = outcome.one_of(&[solved, Answer::Unsolvable, Answer::Stopped(Reason::Unsupported)])?;
    let is_solved = answer == solved;
    if let Some(misfit) = [length, cost].into_iter().find(|cell| cell.is_empty() == is_solved) {
        return Err(misfit.refusal(if is_solved {
            "a value, since the case is solved"
        } else {
            "nothing, since the case is not solved"
        }));
    }
    let replay = if is_solved { reason.optional(Cell::replay_error)?.map_or(Ok(()), Err) } else { Ok(()) };

    let factor =
        weight.optional(|cell| Weight::new(cell.real()?).map_err(|_| cell.refusal("a weight from 1 up")))?;
    let (promise, guarantee) = if minimises.is_empty() && guarantee.is_empty() {
        let known = engines.iter().find(|known| known.name().eq_ignore_ascii_case(engine.text));
        let known = known.ok_or_else(|| {
            engine.refusal("an engine of this puzzle, since the row does not say what it minimises")
        })?;
        (known.promise(), factor.map_or(known.guarantee(), Guarantee::Within))
    } else {
        let unweighted = [Guarantee::Optimal, Guarantee::BestFound, Guarantee::Any];
        let guarantee = match factor {
            Some(factor) => guarantee.one_of(&[Guarantee::Within(factor)]),
            None => guarantee.one_of(&unweighted),
        };
        (minimises.one_of(&[Promise::FewestSteps, Promise::LeastCost])?, guarantee?)
    };

    let row = Row {
        head: Head { case: case.count()?, engine: engine.words()? },
        ending: Ending {
            outcome: answer.word(),
            length: length.optional(Cell::count)?,
            cost: cost.optional(Cell::figure)?,
            reason: if matches!(answer, Answer::Stopped(_)) {
                Some(reason.words()?)
            } else {
                reason.optional(Cell::words)?
            },
        },
        stats: Work {
            expanded: expanded.whole()?,
            generated: generated.whole()?,
            peak_bytes: peak_bytes.count()?,
            seconds: seconds.seconds()?,
            bound: if promise == Promise::FewestSteps { bound.number()? } else { bound.figure()? },
        },
        details: Details {
            heuristic: heuristic.optional(Cell::words)?,
            weight: factor.map(Weight::get),
            table_seconds: table_seconds.seconds()?,
            quality: quality.optional(Cell::real)?,
            name: name.words().ok(),
            cpu_seconds: cpu_seconds.optional(Cell::seconds)?,
            spread_seconds: spread_seconds.optional(Cell::seconds)?,
            minimises: promise.word(),
            guarantee: guarantee.word(),
        },
    };
    Ok(SavedRow { row, line, promise, guarantee, answer, replay })
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    column: &'static str,
    text: &'a str,
    /// Whether a comma may stand for the decimal point, as it does where a spreadsheet separates cells by something else.
    has_decimal_comma: bool,
}

impl Cell<'_> {
    fn refusal(self, expected: &str) -> Cause {
        let found =
            if self.text.is_empty() { "is empty".to_owned() } else { format!("has {}", Excerpt(self.text)) };
        Cause::case(format!("the column '{}' {found}; expected {expected}", self.column))
    }

    /// R writes an empty cell as `NA`.
    fn is_empty(self) -> bool {
        matches!(self.text, "" | "NA")
    }

    fn optional<T>(self, read: impl FnOnce(Self) -> Result<T, Cause>) -> Result<Option<T>, Cause> {
        if self.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    fn words(self) -> Result<String, Cause> {
        if self.text.is_empty() {
            Err(self.refusal("some text"))
        } else {
            Ok(unescaped(self.text).to_owned())
        }
    }

    fn one_of<T: Word + Copy>(self, values: &[T]) -> Result<T, Cause> {
        let found = values.iter().find(|value| value.word().eq_ignore_ascii_case(self.text));
        found
            .copied()
            .ok_or_else(|| self.refusal(&values.iter().map(T::word).collect::<Vec<_>>().join(" or ")))
    }

    fn whole(self) -> Result<u64, Cause> {
        whole_number(self.text).map_err(|_| self.refusal("a whole number"))
    }

    fn count(self) -> Result<usize, Cause> {
        self.whole()?.try_into().map_err(|_| self.refusal("a smaller number"))
    }

    fn parsed(self) -> Option<f64> {
        let with_point = || self.has_decimal_comma.then(|| self.text.replace(',', ".").parse().ok())?;
        self.text.parse().ok().or_else(with_point)
    }

    fn real(self) -> Result<f64, Cause> {
        self.parsed().filter(|&real| real >= 0.0).ok_or_else(|| self.refusal("a number from 0 up"))
    }

    fn seconds(self) -> Result<f64, Cause> {
        self.real()
            .ok()
            .filter(|&seconds| seconds < MOST_SECONDS)
            .ok_or_else(|| self.refusal("a number of seconds"))
    }

    fn number(self) -> Result<Figure, Cause> {
        self.text.parse().map(Amount::Whole).or_else(|_| self.real().map(Amount::Real)).map(Figure)
    }

    /// A cost: a number, or the text of some other type.
    fn figure(self) -> Result<Figure, Cause> {
        if self.parsed().is_some() {
            self.number()
        } else {
            self.words().map(|text| Figure(Amount::Text(text)))
        }
    }

    /// The reason in the row of a solution, which says why that is invalid.
    fn replay_error(self) -> Result<ReplayError, Cause> {
        let step = self.text.split(' ').find_map(|word| word.parse().ok()).unwrap_or(0);
        let errors = [
            ReplayError::NotAStart,
            ReplayError::IllegalStep { step },
            ReplayError::NotAGoal,
            ReplayError::WrongCost,
        ];
        let found = errors.into_iter().find(|error| error.to_string() == self.text);
        found.ok_or_else(|| self.refusal("nothing, or why the solution is invalid"))
    }
}
