//! The formats that most puzzles need, and the rules that they share.

mod columns;
mod grammar;
mod lettered;
mod numbered;
mod numbers;
mod text;

pub use columns::{column_named, columns_named, least_columns, words_of};
pub use lettered::LetteredBoards;
pub use numbered::NumberedBoards;
pub use numbers::Numbers;
pub use text::TextLines;
