//! The search that follows every performance of a trick at once. Nothing in it knows any particular trick.
//!
//! Performances that have come to the same state merge, and their weights add. Much makes states the same that would not
//! be. `lowering` takes folds apart. `liveness`, `sweeper` and `flow` find what the script can never find out, and
//! `symmetry` renames the cards that are interchangeable. `mixing` leaves a shuffle or a riffle open until a card is
//! looked at, and `aggregate` draws a hand without its order. A loop that ends by luck is summed in `cycles`.
//!
//! The search only proposes a failure: the plain simulator performs it before it is shown. That it misses none is tested
//! against plain enumeration.

mod aggregate;
mod analysis;
mod compiled;
pub mod coverage;
mod cycles;
mod exploration;
mod flow;
mod fork;
mod frontier;
mod guess;
mod hands;
mod index;
mod key;
mod liveness;
mod lowering;
mod markov;
mod matches;
mod mixing;
mod normal;
mod outcome;
mod placings;
mod program;
mod questions;
mod rounds;
mod shuffles;
mod slot;
mod state;
mod step;
mod sweeper;
mod symmetry;
mod totals;
mod trace;
mod uses;
mod view;
mod worker;

pub use analysis::Analysis;
pub use flow::Classes;
pub use rounds::search;
