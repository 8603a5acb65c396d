//! The containers behind the engines. All of them count their memory with the `Monitor`.

mod bucket_table;
mod frontier;
mod fronts;
mod hashing;
mod heap;
mod index;
mod large_table;
mod path;
mod pending;
mod prefetch;
mod queue;
mod transpositions;
mod tree;
mod visited;

pub use frontier::{Frontier, Queued};
pub(crate) use fronts::{Fronts, Newcomer, Reopening, key_hash};
pub(crate) use hashing::hash;
pub(crate) use heap::Heap;
pub(crate) use index::{Needs, Ranks, UNRANKED, is_affordable};
pub use large_table::LargeTable;
pub(crate) use path::Path;
pub(crate) use pending::{Load, Pending};
pub(crate) use prefetch::{prefetch, prefetch_far};
pub(crate) use queue::Queue;
pub(crate) use transpositions::Transpositions;
pub(crate) use tree::{HasParent, Parent, ROOT, closes_cycle, ids_back, ids_to};
pub use visited::{Entry, Visited};
