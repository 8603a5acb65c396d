//! Judge-style text for `search-core` puzzles: cases in, answers out, and answers checked.
//!
//! A puzzle brings a [`Format`], which turns cells into cases, and a [`Notation`], which shows its
//! states. Encodings, line ends, separators, comments, headings and errors are handled here, once.
//! The ready-made formats are [`Numbers`], [`NumberLines`], [`TextLines`], [`NumberedBoards`] and [`LetteredBoards`].
//!
//! ```
//! use judge_io::{Cases, Numbers};
//!
//! let pairs = Numbers::new(["width", "height"], |[width, height]| Ok::<_, std::fmt::Error>(width * height));
//! let text = "Rectangles\n2, 3\n4 5  # the large one\n";
//! assert_eq!(Cases::new(text.as_bytes(), pairs).read_all()?, [6, 20]);
//! # Ok::<(), judge_io::InputError>(())
//! ```

/// Implements `Debug` by the name alone, for types that hold closures or readers.
macro_rules! opaque_debug {
    ([$($generics:tt)*] $name:ident<$($argument:tt),*>) => {
        impl<$($generics)*> std::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

mod amount;
mod answers;
mod cases;
mod cells;
mod count;
mod error;
mod formats;
mod heading;
mod lines;
mod verify;

pub use amount::Amount;
pub use answers::{AnswerWriter, Detail, Notation};
pub use cases::{Cases, Format, Lull};
pub use cells::{Cells, Syntax};
pub use error::{CaseError, Cause, InputError};
pub use formats::{LetteredBoards, NumberLines, NumberedBoards, Numbers, TextLines};
pub use heading::Heading;
pub use lines::{read_lines, read_text};
pub use verify::{Mistake, Ruling, Verifier};

/// The parts of the ready formats, for a reader of some other kind of table.
pub mod plumbing {
    pub use crate::cases::is_spreadsheet_error;
    pub use crate::cells::{Splitter, separator, unquoted, whole_number};
    pub use crate::count::Count;
    pub use crate::error::Excerpt;
    pub use crate::formats::{column_named, columns_named, least_columns, name_column, words_of};
    pub use crate::heading::uncommented;
    pub use crate::lines::{LONGEST_LINE, plain};
}
