//! POJ 3414 "Pots": leave exactly C litres in either of two jugs, in the fewest steps.
//!
//! [`Jugs`] is the problem, for any engine of `search-core`, and [`Euclid`] is an engine for it alone.
//! [`format()`] reads the judge's input; `judge-io` writes and checks the answers.
//!
//! ```
//! use judge_io::{AnswerWriter, Cases, Detail};
//! use search_core::{Bfs, Engine};
//!
//! let mut text = Vec::new();
//! let mut answers = AnswerWriter::new(&mut text, Detail::Labels);
//! for jugs in Cases::new("3 5 2\n2 4 3".as_bytes(), jugs::format()).read_all()? {
//!     answers.write(&jugs, &Bfs.solve(&jugs).outcome)?;
//! }
//! answers.flush()?;
//! assert_eq!(text, b"2\nFILL(2)\nPOUR(2,1)\nimpossible\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod euclid;
mod problem;
mod text;

pub use euclid::Euclid;
pub use problem::{Jugs, Levels, Step, TooLarge};
pub use text::format;
