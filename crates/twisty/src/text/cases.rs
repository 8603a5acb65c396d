//! Reading cases.

use judge_io::plumbing::{Count, plain};
use judge_io::{Cause, Cells, Format, Syntax};

use super::block::{Block, Content, Dialect, Progress};
use super::title::{Title, is_move};
use super::words;
use crate::cube::CubeError;
use crate::cube::facelets::{FACELETS, LoneLetters, ON_FACE, look_like_facelets};
use crate::cube::notation::Algorithm;
use crate::error::Error;
use crate::names::Turns;
use crate::position::Bytes;
use crate::puzzle::Twisty;
use crate::scrambled::Scrambled;

/// The cases of `puzzle`: scrambles, one to a line, or `Scramble`, `ScrambleState` and `ScrambleAlg` blocks. For the
/// [`cube`](crate::cube), a case may also be its [facelets](Twisty::facelets).
///
/// ```
/// use judge_io::Cases;
/// use search_core::{Engine, Perimeter};
///
/// let cube = twisty::cube();
/// let cases = Cases::new("R U\nScrambleAlg two\nF\nB2\nEnd\n".as_bytes(), twisty::format(&cube)).read_all()?;
/// assert_eq!(format!("{:?}", Perimeter.solve(&cases[1]).solution().unwrap().labels()), "[F', B2]");
/// # Ok::<(), judge_io::InputError>(())
/// ```
pub fn format<B: Bytes>(puzzle: &Twisty<B>) -> impl Format<Case = Scrambled<'_, B>> {
    Scrambles {
        puzzle,
        open: None,
        count: None,
        found: 0,
        title: None,
        name: None,
        lone_letters: LoneLetters::default(),
    }
}

struct Scrambles<'a, B> {
    puzzle: &'a Twisty<B>,
    open: Option<Open<'a, B>>,
    count: Option<Count>,
    found: u64,
    title: Option<Title>,
    lone_letters: LoneLetters,
    /// The name of the last block, or the index of the last scramble.
    name: Option<String>,
}

enum Open<'a, B> {
    Position {
        block: Block,
        line: u64,
    },
    Moves(Scrambled<'a, B>),
    /// The moves of a ready-made cube, whose brackets may span lines.
    Algorithm(Algorithm<'a>),
    /// Some whole faces of the cube.
    Facelets(String),
}

impl<'a, B: Bytes> Scrambles<'a, B> {
    /// Reads a line that is in no block.
    fn begin(&mut self, text: &str, words: &[&str], line: u64) -> Result<Option<Scrambled<'a, B>>, Error> {
        let definition = &self.puzzle.definition;
        let position = |dialect| {
            let block =
                Block::new(dialect, Content::Position, definition.solved.iter().map(|piece| piece.number));
            Some(Open::Position { block, line })
        };
        self.name = None;
        if is_move(words[0], &definition.turns) || (!is_index(words[0]) && self.are_facelets(words)) {
            return self.case(text, words);
        }
        match (&words[0].to_ascii_lowercase()[..], words.len()) {
            ("scramble", 2) => self.open = position(Dialect::Old),
            ("scramblestate" | "startstate", 2) => self.open = position(Dialect::New),
            ("scramblealg", 1 | 2) => {
                let algorithm = self.puzzle.cube.map(Algorithm::new);
                self.open =
                    Some(algorithm.map_or_else(|| Open::Moves(self.puzzle.solved()), Open::Algorithm));
            }
            (word, 1) if let (0, None, Ok(announced)) = (self.found, self.count, word.parse()) => {
                self.count = Some(Count { announced, line });
            }
            (word, 2..) if is_index(word) => {
                self.name = Some(word[..word.len() - 1].to_owned());
                return self.case(text.split_once(words[0]).map_or(text, |(_, rest)| rest), &words[1..]);
            }
            _ if let (0, None) = (self.found, &self.title)
                && let Some(title) = Title::read(text, &definition.turns, self.turns()) =>
            {
                self.title = Some(title);
            }
            _ => return self.case(text, words),
        }
        self.name = words.get(1).map(|&name| name.to_owned());
        Ok(None)
    }

    /// All that a scramble may name.
    fn turns(&self) -> &'a Turns {
        &self.puzzle.cube.map_or(&self.puzzle.definition, |cube| &cube.model).turns
    }

    fn are_facelets(&self, words: &[&str]) -> bool {
        self.puzzle.cube.is_some()
            && look_like_facelets(words)
            && words.iter().any(|word| self.turns().find(word).is_err())
    }

    /// Reads a `text` that has a scramble or facelets, and consists of these `words`.
    fn case(&mut self, text: &str, words: &[&str]) -> Result<Option<Scrambled<'a, B>>, Error> {
        if self.are_facelets(words) {
            return self.facelets(words.concat());
        } else if self.title.as_ref().is_some_and(|title| title.is_heading_of(text)) {
            return Err(Error::Columns);
        } else if self.puzzle.cube.is_some() {
            self.lone_letters.count(words)?;
        }
        self.puzzle.scramble(text).map(Some)
    }

    /// The case with these `letters` on its facelets. If they are only some whole faces, the next line must have more.
    fn facelets(&mut self, letters: String) -> Result<Option<Scrambled<'a, B>>, Error> {
        match self.puzzle.facelets(&letters) {
            Err(Error::Cube(CubeError::FaceletCount { found }))
                if found < FACELETS && found % ON_FACE == 0 =>
            {
                self.open = Some(Open::Facelets(letters));
                Ok(None)
            }
            case => case.map(Some),
        }
    }
}

/// Timers number their scrambles `1.` or `1)`.
fn is_index(word: &str) -> bool {
    word.strip_suffix(['.', ')', ':']).is_some_and(|digits| digits.parse::<u64>().is_ok())
}

impl<'a, B: Bytes> Format for Scrambles<'a, B> {
    type Case = Scrambled<'a, B>;

    fn expected(&self) -> String {
        "a scramble on each line, as moves with spaces between".to_owned()
    }

    fn syntax(&self) -> Syntax {
        Syntax::WholeLine
    }

    fn read(&mut self, cells: Cells, cases: &mut Vec<Self::Case>) -> Result<(), Cause> {
        let text = plain(cells.words().next().unwrap_or_default());
        // A spreadsheet puts quotes around a cell. Any others may be slips for a prime.
        let text = if text.trim_start().starts_with('"') { text.replace('"', " ").into() } else { text };
        let words = words(&text);
        let Some(first) = words.first() else { return Ok(()) };
        words.iter().try_for_each(|word| Cause::check_encoding(word))?;
        let turns = &self.puzzle.definition.turns;
        let is_end =
            |word: &str| word == "End" || word.eq_ignore_ascii_case("End") && turns.find(word).is_err();
        let case = match self.open.take() {
            None => self.begin(&text, &words, cells.line())?,
            Some(Open::Moves(case)) if words.len() == 1 && is_end(first) => Some(case),
            Some(Open::Moves(case)) => {
                self.open = Some(Open::Moves(case.then(&text)?));
                None
            }
            Some(Open::Algorithm(algorithm)) if words.len() == 1 && is_end(first) => {
                Some(self.puzzle.solved().after(algorithm)?)
            }
            Some(Open::Algorithm(mut algorithm)) => {
                algorithm.read(&text)?;
                self.open = Some(Open::Algorithm(algorithm));
                None
            }
            Some(Open::Facelets(letters)) => self.facelets(letters + &words.concat())?,
            Some(Open::Position { mut block, line }) => match block.read(&words, &self.puzzle.definition)? {
                Progress::Ended => Some(
                    self.puzzle.with_pieces(&block.pieces).map_err(|error| Cause::from(error).at(line))?,
                ),
                Progress::Open => {
                    self.open = Some(Open::Position { block, line });
                    None
                }
            },
        };
        self.found += u64::from(case.is_some());
        cases.extend(case);
        self.count.map_or(Ok(()), |count| count.allow(self.found))
    }

    fn name(&self, _: usize) -> Option<&str> {
        self.name.as_deref()
    }

    fn finish(&self) -> Result<(), Cause> {
        match &self.open {
            Some(Open::Facelets(letters)) => {
                Err(Error::from(CubeError::FaceletCount { found: letters.chars().count() }).into())
            }
            Some(_) => Err(Error::CutShort { expected: "End" }.into()),
            None => self.count.map_or(Ok(()), |count| count.confirm(self.found)),
        }
    }
}
