//! The engines and the machinery for several threads. Nothing outside this folder starts a thread or waits for one.
//!
//! # One breadth-first or best-first search: rounds
//!
//! Threads work out successors ahead, and one loop decides. So `ParBfs`, `ParDijkstra` and `ParAStar` give exactly the
//! solution and the counts of their twins, on any number of threads. The search alternates between two phases:
//!
//! 1. **A round** (`helpers.rs`, `round.rs`). The visited set stands still, and all threads may read it. The states that are
//!    next in turn are the round's roots. Each thread takes a few roots at a time, runs the problem's code on them, hashes the
//!    successors, drops those that are known, and writes the rest to a listing of its own (`listing.rs`). A round lasts
//!    about 300 µs.
//! 2. **Taking the results** (`bfs.rs`, `best_first.rs`). The calling thread goes on with its twin's loop. When it comes to a
//!    state that a listing has, it inserts the listed successors, and counts the expansion as if it had made it. Any other
//!    state it expands itself.
//!
//! So a listing can be thrown away at any time. A thread gives up at a goal, a failure or a limit, and leaves that state to
//! the loop. Rounds do not pay for cheap steps, so the search times itself with and without them (`speeds.rs`).
//!
//! The second phase runs on one thread, and so bounds the gain, by Amdahl's law. Where states own memory it was measured at about 5% of
//! the work of BFS, and 20% of a best-first search. For small, plain states it was 27% to 44%.
//!
//! # The others
//!
//! - `ParIdaStar` and `ParPerimeter` share out the subtrees of a depth-first walk (`walk.rs`). Their counts vary from run to run.
//! - `solve_batch` gives each thread whole cases (`batch.rs`), under one memory limit (`pool.rs`).
//! - `team.rs` runs any job on all threads under a search's limits. Pattern databases and `par_layers` use it too.
//! - `standby.rs` is how all of these get threads, without ever waiting for one that is busy elsewhere.

mod batch;
mod best_first;
mod bfs;
mod delivery;
mod helpers;
mod idastar;
mod intake;
mod listing;
mod lookahead;
mod makers;
mod per_thread;
mod perimeter;
mod pool;
mod round;
mod speeds;
mod standby;
mod team;
mod walk;

pub use batch::solve_batch;
pub use best_first::{ParAStar, ParDijkstra};
pub use bfs::ParBfs;
pub use idastar::ParIdaStar;
pub use perimeter::{ParPerimeter, SharedPerimeter};
pub use speeds::always_share_on_this_thread;
pub use standby::share_out;
