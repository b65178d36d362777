//! The search that settles a trick's `find` lines. Nothing in it knows any particular trick.
//!
//! It is lazy clause generation. The performances form a graph of states, which is built only as far as the present
//! candidate reaches. A state forks where the spectator chooses, and asks where it needs an unknown; each of its edges
//! becomes a clause for a SAT solver, which learns from every failure. A card of an unknown stack stays symbolic until
//! the script asks something of it, and then only the answer is decided, such as "red".
//!
//! The search only proposes. [`settled`] writes a proposal into the script, and the ordinary check decides. That the
//! search rules out no solution is tested against brute force.

mod branches;
mod graph;
mod operands;
mod picks;
mod program;
mod proposal;
mod reader;
mod sat;
mod search;
mod settled;
mod solution;
mod stacks;
mod state;
mod step;
mod symbolic;
mod terms;
mod unknowns;

pub use program::Program;
pub use search::{GaveUp, Limits, Search};
pub use settled::settled;
pub use solution::Solution;
