//! Named inputs, so that every message can say which file it is about.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use judge_io::{InputError, read_text};

/// A longer input is not quoted.
const LONGEST_QUOTE: usize = 2000;

/// A reader of cases, and whether someone types them.
pub enum Text {
    Stored(Box<dyn Read>),
    Typed(Box<dyn Read>),
}

/// A copy of an input, made as it is read.
#[derive(Clone, Default)]
pub struct Quote(Rc<RefCell<Vec<u8>>>);

struct Quoting(Box<dyn Read>, Quote);

impl Quote {
    pub fn of(&self, text: Text) -> Text {
        match text {
            Text::Stored(reader) => Text::Stored(Box::new(Quoting(reader, self.clone()))),
            Text::Typed(reader) => Text::Typed(Box::new(Quoting(reader, self.clone()))),
        }
    }

    /// All that was read, unless that is long.
    pub fn text(&self) -> Option<String> {
        let bytes = self.0.borrow();
        read_text(&bytes[..]).ok().filter(|_| bytes.len() <= LONGEST_QUOTE)
    }
}

impl Read for Quoting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut copy) = (self.0.read(buffer)?, self.1.0.borrow_mut());
        if copy.len() <= LONGEST_QUOTE {
            copy.extend(&buffer[..count]);
        }
        Ok(count)
    }
}

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    /// `None` for standard input.
    pub fn path(self) -> Option<&'a Path> {
        self.0
    }

    pub fn is_typed(self) -> bool {
        self.0.is_none() && io::stdin().is_terminal()
    }

    pub fn open(self) -> Result<Box<dyn Read>> {
        Ok(match self.0 {
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
            }
            None => Box::new(io::stdin()),
        })
    }

    pub fn locate(self, error: &InputError) -> anyhow::Error {
        anyhow!("{}, {error}", self.0.unwrap_or(Path::new("standard input")).display())
    }
}
