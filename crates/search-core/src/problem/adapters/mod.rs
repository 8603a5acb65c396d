//! Problems made from other problems. The methods that make them, in `methods.rs`, say what each does.

mod adapted;
mod changes;
mod ends;
mod fingerprint;
mod heuristic;
mod likeness;
mod merged;
mod methods;
mod repriced;
mod reversed;

pub use adapted::{Adapted, Change};
pub use changes::*;
pub use ends::WithEnds;
pub use fingerprint::Fingerprint;
pub use heuristic::{WithHeuristic, with_heuristic};
pub(crate) use likeness::{Compared, have_like_steps};
pub(crate) use merged::Sharing;
pub use merged::{Keyed, Keying, Merged};
pub(super) use methods::adapter_methods;
pub use repriced::Repriced;
pub use reversed::Reversed;
