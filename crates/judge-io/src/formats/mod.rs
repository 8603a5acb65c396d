//! The formats that most puzzles need, and the rules that they share.

mod columns;
mod lettered;
mod numbered;
mod numbers;
mod readings;
mod text;

pub use lettered::LetteredBoards;
pub use numbered::NumberedBoards;
pub use numbers::Numbers;
pub use text::TextLines;
