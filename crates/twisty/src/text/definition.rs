//! Reading a definition.

use std::io::Read;
use std::mem;

use judge_io::plumbing::plain;
use judge_io::{Cause, InputError, read_lines};

use super::block::{Block, Content, Dialect, Progress};
use super::{number, unexpected, words};
use crate::definition::Definition;
use crate::error::Error;
use crate::limits::MOST_MOVES;
use crate::names::Role;
use crate::position::Layout;

const COMMANDS: &str =
    "Name, Set, Solved, StartState, Move, MoveTransformation, MoveAlias, MoveSequence or Illegal";

impl Definition {
    /// Reads a `.tws` file, in any of the encodings that cases may have.
    ///
    /// ```
    /// use twisty::{Definition, Twisty};
    ///
    /// let text = "Set TOKENS 4 1 \n Solved \n End \n Move R \n TOKENS \n 2 3 4 1 \n End";
    /// let ring = Twisty::new(Definition::read(text.as_bytes())?)?;
    /// assert_eq!(format!("{:?}", ring.moves()), "[R, R2, R']");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(reader: impl Read) -> Result<Self, InputError> {
        Self::read_within(reader, usize::MAX)
    }

    /// Reads a `.tws` file, and refuses it as soon as the text that must be kept takes more than `memory` bytes.
    pub fn read_within(reader: impl Read, memory: usize) -> Result<Self, InputError> {
        let mut file = File { memory, ..File::default() };
        read_lines(reader, |line, text| {
            Cause::check_encoding(text.split('#').next().unwrap_or(text))?;
            file.line = line;
            match &words(&plain(text))[..] {
                [] => Ok(()),
                words => file.read(words),
            }
        })?;
        let line = file.line.max(1);
        file.finish().map_err(|cause| InputError::new(line, cause))
    }
}

#[derive(Default)]
struct File {
    definition: Definition,
    line: u64,
    stage: Stage,
    open: Option<Open>,
    /// They may use moves that come later.
    sequences: Vec<Sequence>,
    /// The most bytes that those may take.
    memory: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// The first line may be a title.
    #[default]
    Top,
    Sets,
    Moves,
}

struct Open {
    block: Block,
    line: u64,
    /// The solved position has none.
    name: Option<String>,
}

struct Sequence {
    line: u64,
    name: String,
    moves: String,
    role: Role,
}

impl File {
    fn read(&mut self, words: &[&str]) -> Result<(), Cause> {
        let Some(mut open) = self.open.take() else { return Ok(self.command(words)?) };
        if open.block.read(words, &self.definition)? == Progress::Open {
            self.open = Some(open);
            return Ok(());
        }
        let definition = &mut self.definition;
        let closed = if let Some(name) = &open.name {
            definition.turns.add(name, &open.block.into_move(definition), Role::by_name(name))
        } else {
            definition.solved = open.block.pieces;
            Layout::of(definition).map(drop)
        };
        closed.map_err(|error| Cause::from(error).at(open.line))
    }

    fn command(&mut self, words: &[&str]) -> Result<(), Error> {
        let (command, line) = (words[0].to_ascii_lowercase(), self.line);
        let was_at_top = self.stage == Stage::Top;
        if was_at_top {
            self.stage = Stage::Sets;
        }
        let require =
            |stage, what| if self.stage == stage { Ok(()) } else { Err(Error::OutOfPlace { what }) };
        let dialect = if matches!(&command[..], "solved" | "move") { Dialect::Old } else { Dialect::New };
        let block = |content| {
            Block::new(dialect, content, self.definition.sets.iter().flat_map(|set| 1..=set.slots.len()))
        };
        match (&command[..], &words[1..]) {
            ("name", _) => require(Stage::Sets, "Name")?,
            ("set", [name, pieces, orientations]) => {
                require(Stage::Sets, "Set")?;
                self.definition =
                    mem::take(&mut self.definition).with_set(name, number(pieces)?, number(orientations)?)?;
            }
            ("solved" | "startstate", []) => {
                require(Stage::Sets, "the solved position")?;
                (self.open, self.stage) =
                    (Some(Open { block: block(Content::Position), line, name: None }), Stage::Moves);
            }
            ("move" | "movetransformation", &[name]) => {
                require(Stage::Moves, "a move")?;
                self.open = Some(Open { block: block(Content::Move), line, name: Some(name.to_owned()) });
            }
            ("movealias" | "movesequence", [name, moves @ ..]) if !moves.is_empty() => {
                require(Stage::Moves, "a move")?;
                if self.sequences.len() == MOST_MOVES {
                    return Err(Error::TooManyMoves { name: (*name).to_owned(), most: MOST_MOVES });
                }
                let role = if command == "movealias" { Role::Alias } else { Role::by_name(name) };
                let (name, moves) = ((*name).to_owned(), moves.join(" "));
                self.sequences.push(Sequence { line, name, moves, role });
                if self.sequences.iter().map(|kept| kept.name.len() + kept.moves.len()).sum::<usize>()
                    > self.memory
                {
                    return Err(Error::TooLarge { allowed: self.memory });
                }
            }
            ("illegal", [set, slot, pieces @ ..]) if !pieces.is_empty() => {
                require(Stage::Moves, "Illegal")?;
                for piece in pieces {
                    self.definition =
                        mem::take(&mut self.definition).with_illegal(set, number(slot)?, number(piece)?)?;
                }
            }
            _ if was_at_top && command != "set" => {}
            ("set", _) => return Err(unexpected(words, "Set, a name, the pieces and their orientations")),
            ("move" | "movetransformation", _) => return Err(unexpected(words, "one name after Move")),
            ("movealias" | "movesequence", _) => return Err(unexpected(words, "a name and its moves")),
            ("illegal", _) => return Err(unexpected(words, "Illegal, a set, a slot and some pieces")),
            ("solved" | "startstate", _) => return Err(unexpected(words, "nothing more on its line")),
            _ => return Err(unexpected(words, COMMANDS)),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Definition, Cause> {
        if self.open.is_some() {
            return Err(Error::CutShort { expected: "End" }.into());
        } else if self.stage != Stage::Moves {
            return Err(Error::CutShort { expected: "Set lines, a Solved block and moves" }.into());
        }
        let definition = &mut self.definition;
        while !self.sequences.is_empty() {
            let is_ready = |sequence: &Sequence| {
                definition.turns.words(&sequence.moves).all(|word| definition.turns.find(word).is_ok())
            };
            let Sequence { line, name, moves, role } =
                self.sequences.remove(self.sequences.iter().position(is_ready).unwrap_or(0));
            let added =
                definition.effect_of(&moves).and_then(|effect| definition.turns.add(&name, &effect, role));
            added.map_err(|error| Cause::from(error).at(line))?;
        }
        if definition.turns.moves().is_empty() {
            return Err(Error::NoMoves.into());
        }
        Layout::of(definition)?;
        Ok(self.definition)
    }
}
