//! The input, for the page to state its case.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;

use judge_io::read_text;

use crate::input::Text;

/// A longer input is not quoted.
const LONGEST_QUOTE: usize = 2000;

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
