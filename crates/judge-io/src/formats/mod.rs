//! The formats that most puzzles need, and the rules that they share.

mod columns;
mod grammar;
mod lettered;
mod number_lines;
mod numbered;
mod numbers;
mod text;

pub use columns::{column_named, columns_named, least_columns, name_column, words_of};
pub use lettered::LetteredBoards;
pub use number_lines::NumberLines;
pub use numbered::NumberedBoards;
pub use numbers::Numbers;
pub use text::TextLines;
