//! What can be wrong with input.

use std::error::Error;
use std::{fmt, io};

/// Input that was refused, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct InputError {
    /// Counted from 1.
    pub line: u64,
    /// What was wrong, and what was expected.
    pub cause: Cause,
}

impl InputError {
    /// Bytes that are no text explain whatever else is wrong with their line.
    pub(crate) fn on(line: u64, text: &str, cause: Cause) -> Self {
        Self::new(line, Cause::check_encoding(text).err().unwrap_or(cause))
    }

    /// The error of this line, or of the [earlier](Cause::Earlier) one that `cause` names.
    pub fn new(line: u64, cause: Cause) -> Self {
        match cause {
            Cause::Earlier { line, cause } => Self::new(line, *cause),
            cause => Self { line, cause },
        }
    }
}

/// A puzzle's own reason to refuse a case. Any error type converts into it, and so does a string.
pub type CaseError = Box<dyn Error + Send + Sync>;

/// Why input was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant's fields")]
pub enum Cause {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is over the limit.
    #[error("the line is longer than 64 KiB; expected one case or a few to a line")]
    LongLine,
    /// Too many lines wait to become a case.
    #[error(
        "the lines that are not yet a case pass the memory limit; is one case that large, or could a lone number at the top be a count?"
    )]
    TooMuchHeld,
    /// The bytes are binary, or in another encoding.
    #[error("this is not readable text; expected UTF-8, or UTF-16 with a byte-order mark")]
    Encoding,
    /// The input has only blank lines and comments.
    #[error("the input is empty, but for any comments; expected {expected}")]
    NoCase { expected: String },
    /// Every line was taken for a heading.
    #[error("{} reads as a heading, and nothing follows it; expected {expected}", Excerpt(heading))]
    OnlyHeading { heading: String, expected: String },
    /// A heading puts some column out of its usual place, and does not name the others.
    #[error(
        "the heading {} may mean another order of columns, and does not name each one; expected {expected}",
        Excerpt(heading)
    )]
    UnclearHeading { heading: String, expected: String },
    /// A comment names the columns, and not as they would be read without it.
    #[error(
        "the comment could be a heading that puts the columns in another order; remove the '#', or the line"
    )]
    CommentedHeading,
    /// A row has nothing in a column that the heading names.
    #[error("the row has no value in the column for {name}")]
    MissingColumn { name: &'static str },
    /// A row does not match its heading.
    #[error("the row has {found} cells, and its heading has {width}")]
    RowWidth { found: usize, width: usize },
    /// A line lacks the index or name that those before it have, or a whole case after that.
    #[error("the line is not an index or a name and then one case, as those before it are")]
    NotLabelled,
    /// A row is named like a spreadsheet's totals.
    #[error("the row {} looks like totals, not a case; remove or rename it", Excerpt(name))]
    TotalRow { name: String },
    /// There are more cases than the count says.
    #[error("there are more cases than the {announced} that line {line} announces")]
    TooManyCases { announced: u64, line: u64 },
    /// There are fewer.
    #[error("line {line} announces {announced} cases, but the input ends after {found}")]
    TooFewCases { announced: u64, line: u64, found: u64 },
    /// The first line would do as a case, and as a count or a title.
    #[error(
        "line {line} could be a count of cases or a case, or else a title; remove a count or a title, write each case on one line, or put the cases in another order"
    )]
    UnclearCount { line: u64 },
    /// Rows can be grouped into boards in two ways.
    #[error("it is unclear where one board ends and the next begins; put an empty line between boards")]
    UnclearBoundary,
    /// A line is neither a board nor a row of one.
    #[error("the line has {found} characters, and a space is none; expected {expected}")]
    BoardLine { found: usize, expected: String },
    /// A line is neither a square board nor a row.
    #[error("the line has {}, which is neither a square board nor one row; write a rectangle in rows, and nothing after a board", Tiles(*found))]
    NotSquare { found: usize },
    /// A line has several boards, such as a start and a goal.
    #[error("the line has more than one board; expected one to a line, without its goal")]
    SeveralBoards,
    /// The rows on one line differ in length.
    #[error("the rows on this line differ in length; expected one kind of separator within rows")]
    UnevenRows,
    /// A line is not whole rows of the given width.
    #[error("the line has {}, which is not whole rows of a board {width} wide", Tiles(*found))]
    NotRows { found: usize, width: usize },
    /// A board has too many cells, or a tile that no board has.
    #[error("the board is too large; expected at most {most} cells, with tiles below {most}")]
    LargeBoard { most: usize },
    /// A row is not as long as those before it.
    #[error("the row has {}, but the unfinished board that begins on line {began} is {width} wide", Tiles(*found))]
    RowLength { found: usize, width: usize, began: u64 },
    /// A tile comes twice before its board is whole.
    #[error(
        "tile {tile} is repeated in the board that begins on line {began}; expected each tile from 0 up once"
    )]
    RepeatedTile { tile: u64, began: u64 },
    /// The input ends before a board has all its tiles.
    #[error(
        "the board that begins on line {began} has no tile {tile}; expected each from 0 up, with 0 for the blank"
    )]
    MissingTile { tile: u64, began: u64 },
    /// A board is not of the size that stands before it.
    #[error("the board is not {}×{}, as the line before it says", sides[0], sides[1])]
    WrongSize { sides: [usize; 2] },
    /// Two separators have nothing between them.
    #[error("cell {position} is empty; expected a value between separators")]
    EmptyCell { position: usize },
    /// A quote is not closed, or is in the middle of a cell.
    #[error("a quote is out of place; expected one on each side of a cell")]
    StrayQuote,
    /// A cell is not a number that the puzzle can take.
    #[error("{} {problem}; expected plain digits", Excerpt(cell))]
    NotANumber { cell: String, problem: &'static str },
    /// A case has too few numbers by the end of the input.
    #[error("the input ends inside the case that begins on line {began}; expected {expected}")]
    CutShort { began: u64, expected: String },
    /// A line has numbers left over after its whole cases.
    #[error("the line has {found} number{}; expected {expected}", if *found == 1 { "" } else { "s" })]
    LeftOver { found: usize, expected: String },
    /// A case that runs over several lines ends in the middle of one.
    #[error(
        "the case that begins on line {began} would end in the middle of this line; expected {expected} \
         (is a number missing on line {began}?)"
    )]
    Shifted { began: u64, expected: String },
    /// An earlier line is at fault, as only a later one showed. An [`InputError`] gives that line instead.
    #[error("{cause}")]
    Earlier { line: u64, cause: Box<Self> },
    /// The cells are readable, but the puzzle refuses them.
    #[error(transparent)]
    Case(CaseError),
}

impl Cause {
    /// Wraps a puzzle's own error.
    pub fn case(error: impl Into<CaseError>) -> Self {
        Self::Case(error.into())
    }

    /// The same cause, as a fault of an earlier line.
    #[must_use]
    pub fn at(self, line: u64) -> Self {
        Self::Earlier { line, cause: Box::new(self) }
    }

    /// Refuses text in which the decoder has met bytes that it could not read.
    pub fn check_encoding(text: &str) -> Result<(), Self> {
        if text.contains(['\0', char::REPLACEMENT_CHARACTER]) { Err(Self::Encoding) } else { Ok(()) }
    }
}

/// A number of tiles, in words.
struct Tiles(usize);

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 1 { f.write_str("a single number") } else { write!(f, "{} tiles", self.0) }
    }
}

/// Input as a message quotes it: short, and with no control characters.
#[derive(Debug)]
pub struct Excerpt<'a>(pub &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.floor_char_boundary(40);
        let parts: Vec<String> =
            self.0[..end].split('\'').map(|part| part.escape_debug().to_string()).collect();
        write!(f, "'{}{}'", parts.join("'"), if end < self.0.len() { "…" } else { "" })
    }
}
